//! What each entry did, beyond its action: how it is written, and what it took off the board.

use igroteka_engine::{Face, Piece, View, Viewer};
use igroteka_protocol::{Story, Telling, ToldEntry};
use serde_json::json;

use super::faces::{cover, pieces};
use super::play::Step;
use super::{EntryKind, Logged, Play, Summary};

/// All that an entry did. It holds faces that may be secret, so it is sent only as one viewer saw it.
#[derive(Default)]
pub(crate) struct Deed {
    notation: Option<String>,
    gone: Vec<Piece>,
}

impl Play {
    /// What a step from the present position does.
    pub fn deed(&self, step: &Step) -> Deed {
        let EntryKind::Act(action) = step.kind else { return Deed::default() };
        let [before, after] = [&self.state, &step.state].map(|state| state.view(Viewer::AllSeeing));
        Deed { notation: self.state.notation(action), gone: gone(&before, &after) }
    }
}

impl Deed {
    /// As it was seen by the viewer who had these views.
    pub fn seen(&self, before: &View, after: &View) -> Telling {
        let as_seen = |&(mut piece): &Piece| {
            piece.down = false;
            piece.face = piece.face.filter(|&face| shows(before, face, false) || shows(after, face, true));
            json!(piece)
        };
        filled!(Telling { notation: self.notation.clone(), taken: self.gone.iter().map(as_seen).collect() })
    }
}

/// `in_passing` counts the faces that the view's entry showed for a moment.
fn shows(view: &View, face: Face, in_passing: bool) -> bool {
    pieces(view).any(|piece| piece.face == Some(face))
        || (in_passing && view.shown.iter().any(|shown| Face::Card(shown.face) == face))
}

/// No two cards have one face. A piece may change its face, so one is gone only if its side has fewer.
fn gone(before: &View, after: &View) -> Vec<Piece> {
    let is_card = |piece: &Piece| matches!(piece.face, Some(Face::Card(_)));
    if !pieces(before).any(|piece| is_card(&piece)) && pieces(before).count() == pieces(after).count() {
        return Vec::new();
    }
    let side = |view, piece: &Piece| pieces(view).filter(|other| other.owner == piece.owner).count();
    let mut left: Vec<Piece> = pieces(after).collect();
    let is_gone = |piece: &Piece| {
        let same = left.iter().position(|it| it.face == piece.face && (is_card(it) || it.owner == piece.owner));
        same.map(|index| left.remove(index)).is_none() && (is_card(piece) || side(after, piece) < side(before, piece))
    };
    pieces(before).filter(is_gone).collect()
}

/// A match's entries as one viewer may know them now. A log that cannot be played again is told bare.
pub(crate) fn story(summary: &Summary, log: &[Logged], viewer: Viewer) -> Story {
    told(summary, log, viewer).unwrap_or_else(|| {
        let bare = log.iter().map(|logged| ToldEntry::new(logged.entry(), Telling::default()));
        filled!(Story { entries: bare.collect() })
    })
}

fn told(summary: &Summary, log: &[Logged], viewer: Viewer) -> Option<Story> {
    log.first()?;
    let mut play = Play::as_dealt(summary).ok()?;
    let is_open = summary.progress.status.is_over() && !summary.is_sealed;
    let witness = if is_open { Viewer::AllSeeing } else { viewer };
    let (mut entries, mut before, mut seen) = (Vec::new(), None, play.view(witness));
    for logged in log {
        let step = play.step(logged.by, logged.action.parse().ok()?).ok()?;
        let deed = play.deed(&step);
        before = (logged.seq as usize == log.len()).then(|| play.view(viewer));
        play.advance(step, Vec::new());
        let earlier = std::mem::replace(&mut seen, play.view(witness));
        entries.push(ToldEntry::new(logged.entry(), deed.seen(&earlier, &seen)));
    }
    let before = before.map(|before| if is_open { before } else { covered(before, &play, viewer) });
    Some(filled!(Story { entries, before: before.map(|view| json!(view)) }))
}

/// An earlier view, less the faces that are still in the game and that its viewer no longer sees.
fn covered(mut view: View, play: &Play, viewer: Viewer) -> View {
    let (all, now) = (play.view(Viewer::AllSeeing), play.view(viewer));
    cover(&mut view, |face| shows(&all, face, false) && !shows(&now, face, true));
    view.shown.clear();
    view
}
