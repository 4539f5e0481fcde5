//! Who sees which face, who has seen it, and the views and redeals that follow from that.

use super::house::Mode;
use super::rules::SIDES;
use super::table::{Id, Ids, Table};
use crate::{Card, Cell, Chance, Deal, Face, Piece, Recall, Seat, Shown, Stacks, View, Viewer};

/// What has been shown to whom. Only a table of one or two shows anything in private.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sight {
    /// In everyone's sight now, and as the last entry began.
    now: Ids,
    before: Ids,
    /// In everyone's sight at some moment of the last entry, and where.
    glimpsed: Ids,
    last_seen_on: [Option<Cell>; 64],
    /// The card that the last entry opened for one seat alone.
    confided: Option<(Seat, Id)>,
    /// By seat: the covered cards that it sees under `peek=own`.
    peeked: [Ids; 2],
    peeked_anew: bool,
    /// Shown to anyone, ever.
    ever: Ids,
    /// What everyone has seen or can read from the rules, and what each seat has seen besides.
    public: Ids,
    private: [Ids; 2],
    /// What was public as the last entry began.
    public_before: Ids,
}

impl Default for Sight {
    fn default() -> Self {
        Self {
            now: 0,
            before: 0,
            glimpsed: 0,
            last_seen_on: [None; 64],
            confided: None,
            peeked: [0; 2],
            peeked_anew: false,
            ever: 0,
            public: 0,
            private: [0; 2],
            public_before: 0,
        }
    }
}

impl Sight {
    pub(super) fn show(&mut self, id: Id, cell: Option<Cell>) {
        self.now |= id.bit();
        self.glimpsed |= id.bit();
        self.last_seen_on[id.index()] = cell;
    }

    pub(super) fn hide(&mut self, id: Id) {
        self.now &= !id.bit();
    }

    /// What the last entry brought into a viewer's sight.
    fn newly_shown(&self, viewer: Viewer) -> Ids {
        let confided = self.confided.filter(|&(seat, _)| viewer == Viewer::Seat(seat) || viewer == Viewer::AllSeeing);
        self.glimpsed & !self.before | confided.map_or(0, |(_, id)| id.bit())
    }

    pub(super) fn revealed(&self) -> bool {
        self.newly_shown(Viewer::AllSeeing) != 0 || self.peeked_anew
    }

    /// Whether the last entry showed anyone a face that not everyone had seen.
    pub(super) fn surprised(&self) -> bool {
        self.newly_shown(Viewer::AllSeeing) & !self.public_before != 0 || self.peeked_anew
    }
}

/// A seat's share of what is kept for each of two seats.
fn share(of: [Ids; 2], viewer: Viewer) -> Ids {
    if let Viewer::Seat(seat) = viewer { of.get(seat.index()).copied().unwrap_or(0) } else { 0 }
}

impl Table {
    /// Shows a face-down top card to the mover alone, who sees it for as long as it stays opened.
    pub(crate) fn open_privately(&mut self, cell: Cell) {
        if let Some(id) = self.top[cell.index()] {
            self.sight.confided = Some((self.mover, id));
            self.sight.last_seen_on[id.index()] = Some(cell);
            self.sight.private[self.mover.index() & 1] |= id.bit();
        }
    }

    /// Says that the rules themselves tell everyone the faces on a cell, which bots may then know.
    pub(crate) fn make_known(&mut self, cell: Cell) {
        self.sight.public |= self.ids_on(cell);
    }

    /// Forgets what the last entry showed and did. The deal itself shows only what it leaves face up.
    pub(super) fn begin_entry(&mut self) {
        let sight = &mut self.sight;
        (sight.before, sight.glimpsed, sight.confided, sight.peeked_anew) = (sight.now, sight.now, None, false);
        sight.public_before = sight.public;
        self.notes.clear();
    }

    /// Remembers what has been shown. To show a card for the first time is progress.
    pub(super) fn remember(&mut self) {
        let shown = self.sight.glimpsed | self.sight.newly_shown(Viewer::AllSeeing);
        self.progress |= shown & !self.sight.ever != 0;
        self.sight.ever |= shown;
        self.sight.public |= self.sight.glimpsed;
        if self.house.peek {
            SIDES.into_iter().for_each(|seat| self.peek(seat));
        }
    }

    fn peek(&mut self, seat: Seat) {
        let own = if self.house.mode == Mode::Duel { self.tops(seat) } else { self.own().when(seat == Seat::SOUTH) };
        let peeked = own.into_iter().filter_map(|cell| self.ids(cell).nth(1)).fold(0, |ids, id| ids | id.bit());
        let sight = &mut self.sight;
        sight.peeked_anew |= peeked & !sight.peeked[seat.index()] & !sight.before != 0;
        sight.peeked[seat.index()] = peeked;
        sight.private[seat.index()] |= peeked;
    }

    /// The cards on the board and in hand whose faces a viewer sees now.
    fn visible(&self, viewer: Viewer) -> Ids {
        if viewer == Viewer::AllSeeing {
            return self.halves[0] | self.halves[1] | self.sight.now;
        }
        let opened = self.opened.filter(|_| viewer == Viewer::Seat(self.mover)).and_then(|cell| self.top[cell.index()]);
        self.sight.now | share(self.sight.peeked, viewer) | opened.map_or(0, Id::bit)
    }

    /// The face of the card so far down a stack, if everyone has seen it.
    pub(super) fn known_face(&self, cell: Cell, depth: usize) -> Option<Card> {
        self.ids(cell).nth(depth).filter(|id| id.is_in(self.sight.public)).map(|id| self.faces[id.index()])
    }

    /// How many cards on the board not everyone has seen.
    pub(super) fn unseen(&self) -> i32 {
        ((self.halves[0] | self.halves[1]) & !self.sight.public).count_ones() as i32
    }

    /// The faces that the last entry brought into a seat's sight.
    pub(super) fn faces_just_shown(&self, seat: Seat) -> impl Iterator<Item = Card> {
        let viewer = Viewer::Seat(seat);
        let peeked = if self.sight.peeked_anew { share(self.sight.peeked, viewer) } else { 0 };
        Id::each(self.sight.newly_shown(viewer) | peeked).map(|id| self.faces[id.index()])
    }

    fn piece(&self, id: Id, visible: Ids) -> Piece {
        let (side, seen, owned) = (self.side(id), id.is_in(visible), self.house.mode == Mode::Duel);
        Piece {
            owner: owned.then_some(side),
            deck: (!owned).then_some(side.0 + 1),
            face: seen.then(|| Face::Card(self.faces[id.index()])),
            down: seen && id.is_in(self.down),
            mark: self.marks[id.index()],
        }
    }

    fn stacks(&self, visible: Ids) -> Stacks {
        let stack = |cell: Cell| self.ids(cell).map(move |id| (cell.into(), self.piece(id, visible)));
        self.occupied().into_iter().flat_map(stack).collect()
    }

    pub(super) fn view(&self, viewer: Viewer) -> View {
        let visible = self.visible(viewer);
        let shown = |id: Id| Shown { cell: self.sight.last_seen_on[id.index()], face: self.faces[id.index()] };
        View {
            cells: self.stacks(visible),
            hand: self.hand.map(|id| self.piece(id, visible)),
            opened: self.opened,
            stocks: self.stocks.iter().take(self.stock_count.into()).map(|stock| stock.len() as u8).collect(),
            shown: Id::each(self.sight.newly_shown(viewer) & !visible).map(shown).collect(),
            events: self.notes.iter().map(|&note| note.into()).collect(),
            ..View::default()
        }
    }

    /// The deal, of a table where nothing has happened but the first draw.
    pub(super) fn as_dealt(&self) -> Deal {
        let faces = |stock: &std::ops::Range<u8>| {
            let drawn = self.hand.filter(|id| id.0 + 1 == stock.start);
            drawn.into_iter().chain(stock.clone().map(Id)).map(|id| self.faces[id.index()]).collect()
        };
        Deal { cells: self.stacks(!0), stocks: self.stocks.iter().take(self.stock_count.into()).map(faces).collect() }
    }

    /// Shuffles the faces that a viewer does not know among the cards with the same back, wherever they
    /// are. They are sorted first, so that where they were leaves no trace.
    pub(super) fn redeal(&mut self, viewer: Viewer, recall: Recall, chance: &mut Chance) {
        let mut known = self.visible(viewer) | self.sight.newly_shown(viewer);
        if recall == Recall::Seen {
            known |= self.sight.public | share(self.sight.private, viewer);
        }
        let unknown = self.sides.map(|side| {
            let mut faces = [Card::from_index(0); 64];
            faces.iter_mut().zip(Id::each(side & !known)).for_each(|(face, id)| *face = self.faces[id.index()]);
            let dealt = &mut faces[..(side & !known).count_ones() as usize];
            dealt.sort_unstable();
            chance.shuffle(dealt);
            faces
        });
        if self.stock_count == 1 {
            self.mix_backs_in_stock(chance);
        }
        for (side, faces) in self.sides.into_iter().zip(unknown) {
            Id::each(side & !known).zip(faces).for_each(|(id, face)| self.faces[id.index()] = face);
        }
    }

    /// Nobody sees the backs in a shared stock either.
    fn mix_backs_in_stock(&mut self, chance: &mut Chance) {
        let ids = self.stocks[0].clone().map(Id);
        let souths = ids.clone().filter(|&id| self.side(id) == Seat::SOUTH).count();
        let mut backs: [Seat; 64] = std::array::from_fn(|index| Seat((index >= souths).into()));
        chance.shuffle(&mut backs[..ids.len()]);
        for (id, side) in ids.zip(backs) {
            self.sides[side.index()] |= id.bit();
            self.sides[side.other().index()] &= !id.bit();
        }
    }

    /// Every card, found where it lies: on the board, in a stock, in hand, or gone.
    #[cfg(test)]
    pub(super) fn census(&self) -> Vec<Card> {
        let waiting = self.stocks.iter().flat_map(|stock| stock.clone().map(Id)).chain(self.hand);
        let placed = waiting.clone().fold(self.halves[0] | self.halves[1], |ids, id| ids | id.bit());
        let gone = Id::each((self.sides[0] | self.sides[1]) & !placed);
        let all = Cell::all().flat_map(|cell| self.ids(cell)).chain(waiting).chain(gone);
        all.map(|id| self.faces[id.index()]).collect()
    }
}
