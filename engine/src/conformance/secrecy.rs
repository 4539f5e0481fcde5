//! Shuffle the faces that a viewer cannot see, and nothing that reaches that viewer may change.

use super::playout::Entry;
use super::views::{newly_shown, viewers};
use super::{Check, actions, json};
use crate::{Chance, Recall, State, View, Viewer};

/// The secrecy checks of one match, with the proof that they had something to find.
#[derive(Default)]
pub(super) struct Secrecy {
    /// How many shuffles were of a board with more hidden faces than a game's marked cards account for.
    shuffles: u32,
    /// How many of those moved a face.
    changes: u32,
}

/// The same match with the same dice to come, and other faces where the viewer cannot see.
fn shuffled(state: &State, viewer: Viewer, recall: Recall, chance: &mut Chance) -> State {
    let mut twin = state.redeal(viewer, recall, chance);
    twin.chance = state.chance.clone();
    twin
}

/// The seat to act, who is told the most, and one other viewer.
fn some_viewers(state: &State, chance: &mut Chance) -> impl Iterator<Item = Viewer> + use<> {
    let mover = state.turn().map(Viewer::Seat);
    let others: Vec<Viewer> = viewers(state).into_iter().filter(|&viewer| Some(viewer) != mover).collect();
    mover.into_iter().chain(chance.pick(&others))
}

impl Secrecy {
    pub(super) fn check_views(&mut self, state: &State, chance: &mut Chance) -> Check {
        let truth = state.view(Viewer::AllSeeing);
        for viewer in some_viewers(state, chance) {
            let view = state.view(viewer);
            for recall in [Recall::InSight, Recall::Seen] {
                let twin = shuffled(state, viewer, recall, chance);
                // A result may count hidden faces.
                let seen = View { result: view.result.clone(), ..twin.view(viewer) };
                ensure!(seen == view, "the view leaks to {viewer:?}: {} becomes {}", json(&view), json(&seen));
                if state.turn().map(Viewer::Seat) == Some(viewer) {
                    same_choices(state, &twin, chance)?;
                }
                let [one, other] = [state, &twin]
                    .map(|state| state.redeal(viewer, recall, &mut chance.clone()).view(Viewer::AllSeeing));
                ensure!(one.cells == other.cells, "a redeal of {recall:?} for {viewer:?} depends on the hidden faces");
                let hidden = view.cells.iter().filter(|(_, piece)| piece.face.is_none() && piece.mark.is_none());
                if recall == Recall::InSight && hidden.count() >= 8 {
                    self.shuffles += 1;
                    self.changes += u32::from(twin.view(Viewer::AllSeeing).cells != truth.cells);
                }
            }
        }
        Ok(())
    }

    /// The diff of an entry may depend on a hidden face only by showing it.
    pub(super) fn check_entry(&self, before: &State, entry: Entry, after: &State, chance: &mut Chance) -> Check {
        let mover = Viewer::Seat(before.turn().unwrap());
        for viewer in some_viewers(before, chance) {
            let mut twin = shuffled(before, viewer, Recall::InSight, chance);
            let mover_knew = twin.view(mover) != before.view(mover);
            if let Err(failure) = entry.apply(&mut twin) {
                ensure!(mover_knew, "after a shuffle for {viewer:?}, {failure}");
                continue;
            }
            let shows_others = |viewer| {
                let old = before.view(viewer);
                newly_shown(&old, &after.view(viewer)) != newly_shown(&old, &twin.view(viewer))
            };
            let (old, real, mut other) = (before.view(viewer), after.view(viewer), twin.view(viewer));
            // What a player's own secret makes happen on the table is for all to see.
            let played_out =
                (mover_knew || shows_others(mover)) && (&real.cells, real.turn) != (&other.cells, other.turn);
            if shows_others(viewer) || played_out {
                continue;
            }
            if real.result.is_some() && other.result.is_some() {
                other.result.clone_from(&real.result);
            }
            let [real, other] = [real, other].map(|new| json(&old.patch_to(&new)));
            ensure!(real == other, "the diff leaks to {viewer:?}: {real} becomes {other}");
        }
        Ok(())
    }

    pub(super) fn shuffled_something(&self) -> Check {
        let Self { shuffles, changes } = *self;
        ensure!(changes >= shuffles / 2, "only {changes} shuffles of {shuffles} move a hidden face");
        Ok(())
    }
}

fn same_choices(state: &State, twin: &State, chance: &mut Chance) -> Check {
    let (real, other) = (state.legal(), twin.legal());
    ensure!(real == other, "the legal actions leak: {real:?} become {other:?}");
    for action in actions::strays(state, chance) {
        let (real, other) = (state.game.explain(action), twin.game.explain(action));
        ensure!(real == other, "the refusal of {action} leaks: {real:?} becomes {other:?}");
    }
    Ok(())
}
