//! The positions that a match has been through, for a viewer who steps back during play.

use std::collections::BTreeSet;

use igroteka_engine::{Face, View, Viewer};
use igroteka_protocol::Positions;

use super::faces::{cover, pieces};
use super::replay::patches;
use super::{Logged, Play, Summary};

/// Each as the viewer saw it, less the faces that they may since have lost sight of. A match that has not started,
/// or whose log cannot be played again, has none.
pub(crate) fn positions(summary: &Summary, log: &[Logged], viewer: Viewer) -> Positions {
    let mut views = seen(summary, log, viewer).unwrap_or_default();
    let now = views.last().filter(|now| now.result.is_none() && pieces(now).any(|piece| piece.face.is_none()));
    // Only what the viewer knows decides this: whether a card that went out of sight is still in the game is secret.
    let in_sight: Option<BTreeSet<Face>> = now.map(|now| faces(now).collect());
    let mut concealed = Vec::new();
    for (seq, view) in (0..).zip(&mut views) {
        view.events.clear();
        if let Some(in_sight) = in_sight.as_ref().filter(|it| !faces(view).all(|face| it.contains(&face))) {
            cover(view, |face| !in_sight.contains(&face));
            concealed.push(seq);
        }
    }
    filled!(Positions { frames: patches(&views), concealed })
}

fn seen(summary: &Summary, log: &[Logged], viewer: Viewer) -> Option<Vec<View>> {
    log.first()?;
    let mut play = Play::as_dealt(summary).ok()?;
    let mut views = vec![play.view(viewer)];
    for logged in log {
        let step = play.step(logged.by, logged.action.parse().ok()?).ok()?;
        play.advance(step, Vec::new());
        views.push(play.view(viewer));
    }
    Some(views)
}

fn faces(view: &View) -> impl Iterator<Item = Face> {
    pieces(view).filter_map(|piece| piece.face).chain(view.shown.iter().map(|shown| Face::Card(shown.face)))
}
