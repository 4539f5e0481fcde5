//! What hands do to cards. Each change keeps the table's sets of cells true, and notes progress by itself.

use super::cells::Cells;
use super::note::Note;
use super::table::{Id, Ids, Table};
use crate::{Cell, Mark};

impl Table {
    /// Moves the top card alone, onto whatever lies there.
    pub(crate) fn move_top(&mut self, from: Cell, to: Cell) {
        if from != to
            && let Some(id) = self.pop(from)
        {
            self.push(id, to);
        }
    }

    /// Moves a whole stack, onto whatever lies there. To merge two stacks is progress.
    pub(crate) fn move_stack(&mut self, from: Cell, to: Cell) {
        let (Some(top), Some(bottom)) = (self.top[from.index()], self.ids(from).last()) else { return };
        if from != to {
            self.progress |= self.occupied().contains(to);
            self.locate(self.ids_on(from), Some(to));
            self.set_top(from, None);
            self.under[bottom.index()] = self.top[to.index()];
            self.set_top(to, Some(top));
        }
    }

    /// Moves a whole stack. Whatever lies there is beaten, and leaves the board.
    pub(crate) fn move_and_take(&mut self, from: Cell, to: Cell) {
        if from != to {
            self.note_beat(self.face(from), to);
            self.remove(to);
            self.move_stack(from, to);
        }
    }

    /// Moves a whole stack. Whatever lies there is beaten, and stays under it.
    pub(crate) fn move_and_cover(&mut self, from: Cell, to: Cell) {
        if from != to {
            self.note_beat(self.face(from), to);
            self.move_stack(from, to);
        }
    }

    /// Lays the card in hand face up, onto whatever lies there.
    pub(crate) fn place(&mut self, to: Cell) {
        if let Some(id) = self.drop_hand() {
            self.push(id, to);
        }
    }

    /// Lays the card in hand. Whatever lies there is beaten, and stays under it.
    pub(crate) fn place_and_cover(&mut self, to: Cell) {
        self.note_beat(self.hand(), to);
        self.place(to);
    }

    /// Takes a cell's top card into the hand, for all to see.
    pub(crate) fn pick_up(&mut self, from: Cell) {
        if let Some(id) = self.pop(from) {
            self.hold(id, Some(from));
        }
    }

    /// Swaps the card in hand with a cell's top card.
    pub(crate) fn exchange(&mut self, cell: Cell) {
        if let Some(id) = self.drop_hand() {
            self.pick_up(cell);
            self.push(id, cell);
        }
    }

    pub(crate) fn turn_up(&mut self, cell: Cell) {
        self.alter_top(cell, |table, id| table.down &= !id.bit());
    }

    pub(crate) fn turn_down(&mut self, cell: Cell) {
        self.alter_top(cell, |table, id| table.down |= id.bit());
    }

    /// Turns a pair, or a single card, over as one: the bottom card comes to the top.
    pub(crate) fn turn_over(&mut self, cell: Cell) {
        let (mut next, mut turned) = (self.top[cell.index()], None);
        self.set_top(cell, None);
        while let Some(id) = next {
            self.down ^= id.bit();
            next = std::mem::replace(&mut self.under[id.index()], turned);
            turned = Some(id);
        }
        self.set_top(cell, turned);
    }

    /// Marks a cell's top card. To freeze a card or bring it home is progress.
    pub(crate) fn mark(&mut self, cell: Cell, mark: Mark) {
        self.progress |= matches!(mark, Mark::Frozen | Mark::Home);
        self.alter_top(cell, |table, id| table.marks[id.index()] = Some(mark));
    }

    /// Turns a cell's top card face down and marks it, as a target, a base or a king lies.
    pub(crate) fn turn_down_as(&mut self, cell: Cell, mark: Mark) {
        self.turn_down(cell);
        self.mark(cell, mark);
    }

    /// A whole stack leaves the board, with no event. Returns how many cards it held.
    pub(crate) fn remove(&mut self, cell: Cell) -> i32 {
        let ids = self.ids_on(cell);
        self.progress |= ids != 0;
        self.locate(ids, None);
        self.set_top(cell, None);
        ids.count_ones() as i32
    }

    /// A cell's top card leaves the board, with no event.
    pub(crate) fn remove_top(&mut self, cell: Cell) {
        self.progress |= self.pop(cell).is_some();
    }

    /// All that lies under a cell's top card leaves the board, with no event. Returns how many cards.
    pub(crate) fn remove_covered(&mut self, cell: Cell) -> i32 {
        let Some(top) = self.top[cell.index()] else { return 0 };
        let covered = self.ids_on(cell) & !top.bit();
        self.progress |= covered != 0;
        self.locate(covered, None);
        self.under[top.index()] = None;
        covered.count_ones() as i32
    }

    /// Takes whole stacks. Returns how many cards they held, for a game that [awards](Self::award) them.
    pub(crate) fn take(&mut self, cells: Cells) -> i32 {
        self.note_taken(cells);
        cells.into_iter().map(|cell| self.remove(cell)).sum()
    }

    /// Takes top cards only. Returns how many.
    pub(crate) fn take_tops(&mut self, cells: Cells) -> i32 {
        self.note_taken(cells);
        cells.into_iter().for_each(|cell| self.remove_top(cell));
        cells.len()
    }

    /// Adds to the mover's points.
    pub(crate) fn award(&mut self, points: i32) {
        self.points[self.mover.index()] += points as i16;
    }

    /// Starts the count of quiet turns afresh, for a move that a game's own rules make impossible to undo.
    pub(crate) fn count_as_progress(&mut self) {
        self.progress = true;
    }

    /// Tells the players of something that the move did.
    pub(crate) fn note(&mut self, note: Note) {
        self.notes.push(note);
    }

    fn note_taken(&mut self, cells: Cells) {
        if !cells.is_empty() {
            self.note(Note::Taken(cells));
        }
    }

    /// Takes the top card of a stock into the hand.
    pub(super) fn draw(&mut self, stock: usize) {
        if let Some(id) = self.stocks[stock & 1].next() {
            self.progress = true;
            self.hold(Id(id), None);
        }
    }

    fn hold(&mut self, id: Id, from: Option<Cell>) {
        self.down &= !id.bit();
        self.hand = Some(id);
        self.sight.show(id, from);
    }

    pub(super) fn drop_hand(&mut self) -> Option<Id> {
        self.hand.take().inspect(|&id| self.sight.hide(id))
    }

    pub(super) fn push(&mut self, id: Id, cell: Cell) {
        self.under[id.index()] = self.top[cell.index()];
        self.locate(id.bit(), Some(cell));
        self.set_top(cell, Some(id));
    }

    fn pop(&mut self, cell: Cell) -> Option<Id> {
        let id = self.top[cell.index()]?;
        self.locate(id.bit(), None);
        self.set_top(cell, self.under[id.index()]);
        Some(id)
    }

    pub(super) fn ids_on(&self, cell: Cell) -> Ids {
        self.ids(cell).fold(0, |ids, id| ids | id.bit())
    }

    fn locate(&mut self, ids: Ids, cell: Option<Cell>) {
        self.halves = self.halves.map(|half| half & !ids);
        if let Some(cell) = cell {
            self.halves[usize::from(cell.row() >= 4)] |= ids;
        }
    }

    pub(super) fn alter_top(&mut self, cell: Cell, alter: impl FnOnce(&mut Self, Id)) {
        if let Some(id) = self.top[cell.index()] {
            self.set_top(cell, None);
            alter(self, id);
            self.set_top(cell, Some(id));
        }
    }

    /// The one place where a cell's top card changes.
    fn set_top(&mut self, cell: Cell, top: Option<Id>) {
        if let Some(old) = std::mem::replace(&mut self.top[cell.index()], top) {
            self.toggle(old, cell);
            self.sight.hide(old);
        }
        if let Some(new) = top {
            self.toggle(new, cell);
            if !new.is_in(self.down) {
                self.sight.show(new, Some(cell));
            }
        }
    }

    /// Enters a top card in the sets of cells, or takes it out of them again.
    fn toggle(&mut self, id: Id, cell: Cell) {
        let bit = Cells::of(cell).0;
        self.tops[self.side(id).index()].0 ^= bit;
        if let Some(mark) = self.marks[id.index()] {
            self.marked[mark as usize].0 ^= bit;
        }
        if !id.is_in(self.down) {
            self.face_up.0 ^= bit;
            self.in_sight.toggle(self.faces[id.index()], cell);
        }
    }
}
