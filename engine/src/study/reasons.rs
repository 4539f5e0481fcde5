//! Why an action is good, in words. Each reason is checked by the rules, and names only faces that are in sight.

use super::deeds::{Deed, guess};
use crate::{Action, Board, Cell, Event, Face, Line, Message, Piece, Seat, Setup, State};

/// In how many guesses at the hidden faces an action must win, to be said to.
const GUESSES: u64 = 16;

impl Line {
    /// What its action does, to follow the action's name: "takes 6R, and nothing can take it back".
    /// It depends only on what the seat to act has seen. `state` must be the position that the line is for.
    pub fn why(&self, setup: &Setup, state: &State) -> Message {
        self.deed(setup, state).unwrap_or_else(|| match self.action {
            _ if state.legal().len() == 1 => message!("is the only move", "— единственный ход"),
            _ if Self::reveals(state, self.action) => message!("shows a new card", "открывает новую карту"),
            _ => message!("takes nothing at once", "ничего не берёт сразу"),
        })
    }

    /// What is wrong with its action, if the expected reply takes something or wins: "lets d5e4 take 6R".
    pub fn drawback(&self, setup: &Setup, state: &State) -> Option<Message> {
        let (seat, board) = (state.turn()?, setup.descriptor().board);
        let deeds = self.deeds(state, seat);
        let reply = deeds.windows(2).find(|pair| pair[1].mover != seat)?;
        let (name, reply) = (name(&reply[0].next, reply[1].action), &reply[1]);
        if reply.after.result.as_ref().is_some_and(|it| it.winners.contains(&reply.mover)) && !setup.has_secrets() {
            return Some(message!("loses at once to {name}", "сразу проигрывает после {name}"));
        }
        let lost = names(board, &reply.victims(board))?;
        Some(message!("lets {name} take {lost}", "позволяет ходом {name} взять {lost}", lost))
    }

    fn reveals(state: &State, action: Action) -> bool {
        state.turn().is_some_and(|seat| Deed::of(&guess(state, seat, 0), action, seat).is_none())
    }

    /// The line, for as long as it is legal in a guess and holds no surprise.
    fn deeds(&self, state: &State, seat: Seat) -> Vec<Deed> {
        let (mut at, mut deeds) = (guess(state, seat, 0), Vec::new());
        for &action in [self.action].iter().chain(&self.then) {
            let Some(deed) = at.legal().contains(&action).then(|| Deed::of(&at, action, seat)).flatten() else { break };
            at = deed.next.clone();
            deeds.push(deed);
            if at.game.surprised() {
                break;
            }
        }
        deeds
    }

    fn deed(&self, setup: &Setup, state: &State) -> Option<Message> {
        let (seat, board) = (state.turn()?, setup.descriptor().board);
        let deeds = self.deeds(state, seat);
        let deed = deeds.first()?;
        let wins = |number| {
            let outcome = Deed::of(&guess(state, seat, number), self.action, seat).and_then(|it| it.after.result);
            outcome.is_some_and(|outcome| outcome.winners.contains(&seat))
        };
        if (0..GUESSES).all(wins) {
            return Some(if state.seats() == 1 {
                message!("solves the patience", "завершает пасьянс")
            } else {
                message!("wins the game", "выигрывает партию")
            });
        }
        if self.chance == 1.0 && state.seats() == 2 && !setup.has_secrets() {
            return Some(message!("begins a forced win", "начинает форсированный выигрыш"));
        }
        capture(board, deed)
            .or_else(|| feat(deed))
            .or_else(|| escape(board, &guess(state, seat, 0), deed))
            .or_else(|| plan(board, &deeds))
            .or_else(|| deed.after.check.map(|_| message!("gives check", "объявляет шах")))
    }
}

fn capture(board: Board, deed: &Deed) -> Option<Message> {
    let victims = deed.victims(board);
    let (taken, stays) = (names(board, &victims)?, deed.to().filter(|&to| deed.top_after(to).is_some()));
    let lies_under =
        |&(cell, piece): &(Cell, Piece)| deed.after.cells.at(cell).skip(1).any(|it| it.owner == piece.owner);
    if victims.iter().any(|victim| Some(victim.0) == deed.to() && lies_under(victim)) {
        return Some(message!("beats {taken} and covers it", "бьёт и накрывает {taken}", taken));
    }
    Some(match stays.and_then(|to| can_be_taken(board, deed, to)) {
        Some(false) => {
            message!("takes {taken}, and nothing can take it back", "берёт {taken}, и отыграться нечем", taken)
        }
        Some(true) => {
            message!(
                "takes {taken}, though it can be taken back",
                "берёт {taken}, хотя соперник может взять в ответ",
                taken
            )
        }
        None => message!("takes {taken}", "берёт {taken}", taken),
    })
}

/// Whether the next player can at once take what is on a cell; none if that cannot be told.
fn can_be_taken(board: Board, deed: &Deed, cell: Cell) -> Option<bool> {
    let next = &deed.next;
    next.turn().filter(|&rival| rival != deed.mover && !next.game.surprised())?;
    let mut is_sure = true;
    for action in next.legal() {
        match Deed::of(next, action, deed.mover) {
            Some(reply) if reply.victims(board).iter().any(|&(taken, _)| taken == cell) => return Some(true),
            reply => is_sure &= reply.is_some_and(|reply| reply.next.turns() > next.turns()),
        }
    }
    is_sure.then_some(false)
}

fn feat(deed: &Deed) -> Option<Message> {
    deed.after.events.iter().find_map(|event| match *event {
        Event::Scored { seat, points, .. } if seat == deed.mover => {
            Some(message!("scores {points}", "приносит очки: {points}"))
        }
        Event::Crowned { cell } => Some(message!("is crowned on {cell}", "превращается на {cell}")),
        Event::SentBack { seat, .. } if seat != deed.mover => {
            Some(message!("sends a rival's token back", "возвращает чужую фишку назад"))
        }
        _ => None,
    })
}

/// The piece could have been taken where it stood, had another moved, and cannot where it goes.
fn escape(board: Board, state: &State, deed: &Deed) -> Option<Message> {
    let (from, to) = deed.from().zip(deed.to())?;
    let others = state.legal().into_iter().filter_map(|action| Deed::of(state, action, deed.mover));
    let other = others.into_iter().find(|other| other.from() != Some(from) && other.victims(board).is_empty())?;
    let piece = names(board, &[(from, deed.before.cells.at(from).next()?)])?;
    (can_be_taken(board, &other, from)? && !can_be_taken(board, deed, to)?)
        .then(|| message!("brings {piece} out of danger", "уводит {piece} из-под удара", piece))
}

/// The mover's next action in the line takes something.
fn plan(board: Board, deeds: &[Deed]) -> Option<Message> {
    let at = 1 + deeds[1..].iter().position(|later| later.mover == deeds[0].mover)?;
    let (taken, next) = (names(board, &deeds[at].victims(board))?, name(&deeds[at - 1].next, deeds[at].action));
    Some(match at {
        1 => message!("prepares {next}, which takes {taken}", "готовит ход {next}, который берёт {taken}", taken),
        _ => {
            let reply = name(&deeds[at - 2].next, deeds[at - 1].action);
            message!(
                "sets up a capture: after {reply}, {next} takes {taken}",
                "готовит взятие: после {reply} ход {next} берёт {taken}",
                taken
            )
        }
    })
}

fn name(state: &State, action: Action) -> String {
    state.notation(action).unwrap_or_else(|| match action {
        Action::Move(from, to) => format!("{from}–{to}"),
        Action::Place(cell) | Action::Open(cell) | Action::Discard(cell) => cell.to_string(),
        _ => action.to_string(),
    })
}

/// As the object of a verb; none for no pieces.
fn names(board: Board, pieces: &[(Cell, Piece)]) -> Option<Message> {
    let name = |&(cell, piece): &(Cell, Piece)| {
        let (en, ru) = match (piece.face, board) {
            (Some(Face::Card(card)), _) => return message!("{card}", "{card}"),
            (Some(Face::Symbol(b'K')), Board::Draughts) => ("king", "дамку"),
            (Some(Face::Symbol(_)), Board::Draughts) => ("man", "шашку"),
            (Some(Face::Symbol(b'P')), _) => ("pawn", "пешку"),
            (Some(Face::Symbol(b'N')), _) => ("knight", "коня"),
            (Some(Face::Symbol(b'B')), _) => ("bishop", "слона"),
            (Some(Face::Symbol(b'R')), _) => ("rook", "ладью"),
            (Some(Face::Symbol(b'Q')), _) => ("queen", "ферзя"),
            (Some(Face::Symbol(_)), _) => ("piece", "фигуру"),
            (None, _) => ("card", "карту"),
        };
        message!("the {en} on {cell}", "{ru} на {cell}")
    };
    let (last, others) = pieces.split_last()?;
    let others = (!others.is_empty()).then(|| Message::list(others.iter().map(name)));
    Some(Message::joined(others.into_iter().chain([name(last)]), [" and ", " и "]))
}
