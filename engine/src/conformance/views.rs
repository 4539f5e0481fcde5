//! Each viewer's diffs add up to their view, and the views agree with each other.

use serde_json::{Value, to_value};

use super::{Check, json};
use crate::{Card, Event, Face, Piece, Seat, State, View, Viewer, apply_patch};

/// The spectators, and then each seat.
pub(super) fn viewers(state: &State) -> Vec<Viewer> {
    [Viewer::Spectator].into_iter().chain(Seat::all(state.seats()).map(Viewer::Seat)).collect()
}

/// The cards whose faces lie in a viewer's sight.
pub(super) fn in_sight(view: &View) -> impl Iterator<Item = Card> {
    let pieces = view.cells.iter().map(|(_, piece)| piece).chain(view.hand);
    pieces.filter_map(|piece| if let Some(Face::Card(card)) = piece.face { Some(card) } else { None })
}

/// The faces that an entry showed to a viewer who could not see them before it.
pub(super) fn newly_shown(before: &View, after: &View) -> Vec<Card> {
    let known: Vec<Card> = in_sight(before).collect();
    in_sight(after).chain(after.shown.iter().map(|shown| shown.face)).filter(|card| !known.contains(card)).collect()
}

/// Everyone who follows a match, each with the JSON that a client would hold.
pub(super) struct Audience(Vec<Client>);

struct Client {
    viewer: Viewer,
    view: View,
    held: Value,
}

impl Audience {
    pub(super) fn new(state: &State) -> Self {
        let client = |viewer| {
            let view = state.view(viewer);
            Client { viewer, held: to_value(&view).unwrap(), view }
        };
        Self(viewers(state).into_iter().map(client).collect())
    }

    /// Sends everyone the diff of the entry that has just been played.
    pub(super) fn follow(&mut self, state: &State) -> Check {
        for Client { viewer, view, held } in &mut self.0 {
            let new = state.view(*viewer);
            apply_patch(held, &to_value(view.patch_to(&new)).unwrap());
            if !state.revealed() {
                let shown = newly_shown(view, &new);
                ensure!(shown.is_empty(), "revealed() is false, but {viewer:?} is shown {shown:?}");
                ensure!(view.stocks == new.stocks || new.result.is_some(), "revealed() is false, but a card is drawn");
                let rolled = new.events.iter().any(|event| matches!(event, Event::Rolled { .. }));
                ensure!(!rolled, "revealed() is false, but a die is rolled");
            }
            *view = new;
        }
        Ok(())
    }

    /// Writing a whole view is slow, so the clients take turns to be compared with a fresh one.
    pub(super) fn check(&self, state: &State, step: u32) -> Check {
        let all = state.view(Viewer::AllSeeing);
        let is_card = |piece: &Piece| piece.owner.is_some() != piece.deck.is_some();
        ensure!(all.cells.iter().all(|(_, piece)| is_card(&piece)), "a piece has both an owner and a deck, or neither");
        for (index, Client { viewer, view, held }) in self.0.iter().enumerate() {
            ensure!(is_part_of(view, &all), "{viewer:?} sees {}, but all there is, is {}", json(view), json(&all));
            ensure!(is_part_of(&self.0[0].view, view), "spectators see more than {viewer:?}");
            if step as usize % (2 * self.0.len()) == index || state.turn().is_none() {
                let fresh = to_value(view).unwrap();
                ensure!(!has_null(&fresh), "the view of {viewer:?} holds a null: {fresh}");
                ensure!(*held == fresh, "the diffs give {viewer:?} {held}, but the view is {fresh}");
            }
        }
        Ok(())
    }
}

/// Whether two views have the same table, and the second every face that the first has.
fn is_part_of(part: &View, whole: &View) -> bool {
    let fits = |part: Piece, whole: Piece| {
        (part.owner, part.deck, part.mark) == (whole.owner, whole.deck, whole.mark)
            && (part.face.is_none() || part.face == whole.face)
    };
    part.cells.iter().map(|(spot, _)| spot).eq(whole.cells.iter().map(|(spot, _)| spot))
        && part.cells.iter().zip(whole.cells.iter()).all(|(part, whole)| fits(part.1, whole.1))
        && part.hand.is_some() == whole.hand.is_some()
        && part.hand.zip(whole.hand).is_none_or(|(part, whole)| fits(part, whole))
        && part.shown.iter().all(|shown| whole.shown.contains(shown))
        && part.stocks == whole.stocks
}

fn has_null(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_null),
        Value::Object(members) => members.values().any(has_null),
        _ => value.is_null(),
    }
}
