//! Every game there is.

use crate::{Descriptor, cards, classics};

/// Every game: the card games by number, then the classics.
pub fn catalogue() -> impl Iterator<Item = &'static Descriptor> + Clone {
    cards::GAMES.iter().chain(classics::GAMES).copied()
}

/// The game with this id.
pub fn find(id: &str) -> Option<&'static Descriptor> {
    catalogue().find(|descriptor| descriptor.id == id)
}
