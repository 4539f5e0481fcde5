//! The rules that matter in a position, for a player who meets them for the first time.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::deeds::{Deed, guess};
use crate::{Action, Cell, Event, Mark, Message, Pattern, Seat, Spot, State, Strength, View, Viewer};

/// One rule, in a sentence or two.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Tip {
    /// The same whenever this rule comes up, so that it can be told once.
    pub rule: String,
    /// The rule.
    pub text: Message,
    /// Where on the board it applies now.
    pub cells: Vec<String>,
}

fn tip(rule: &str, text: Message, cells: impl IntoIterator<Item = Cell>) -> Tip {
    Tip { rule: rule.into(), text, cells: cells.into_iter().map(|cell| cell.to_string()).collect() }
}

impl State {
    /// The rules behind what has just happened, what a seat sees, and what it could do now, in that order. They
    /// depend only on what it has seen.
    pub fn tips(&self, seat: Seat) -> Vec<Tip> {
        let view = self.view(Viewer::Seat(seat));
        let mut tips: Vec<Tip> = view.events.iter().filter_map(of_event).chain(of_view(&view)).collect();
        if self.turn() == Some(seat) {
            let state = guess(self, seat, 0);
            for action in state.legal() {
                tips.extend(of_action(action));
                let events = Deed::of(&state, action, seat).map(|deed| deed.after.events).unwrap_or_default();
                let is_on_the_board = |tip: &Tip| !tip.cells.is_empty();
                tips.extend(events.iter().filter_map(of_event).filter(is_on_the_board));
            }
        }
        let mut told = std::collections::BTreeSet::new();
        tips.retain(|tip| told.insert(tip.rule.clone()));
        tips
    }
}

#[rustfmt::skip]
fn of_event(event: &Event) -> Option<Tip> {
    Some(match *event {
        Event::Beat { cell, by: Some(Strength::Trump) } => tip("trump", message!(
            "Each cell has a suit, and that suit is trump there. On {cell}, a card of the cell's suit beats a card of any other, whatever the ranks.",
            "У каждой клетки есть масть, и на ней эта масть — козырь. На {cell} карта масти клетки бьёт карту любой другой масти, каким бы ни было достоинство."
        ), [cell]),
        Event::Beat { cell, by: Some(Strength::Rank) } => tip("rank", message!(
            "Trumps do not decide between these cards on {cell}, so the higher rank beats the lower.",
            "Между этими картами на {cell} козырь ничего не решает, поэтому старшая бьёт младшую."
        ), [cell]),
        Event::Beat { cell, by: Some(Strength::Equal) } => tip("equal", message!(
            "At this table a card also beats one of its own rank, as on {cell}.",
            "За этим столом карта бьёт и карту своего достоинства, как на {cell}."
        ), [cell]),
        Event::Repelled { cell } => tip("repelled", message!(
            "An attack on a face-down card is a risk: an attacker that does not beat it leaves the board.",
            "Нападать на закрытую карту рискованно: не побив её, нападавшая карта уходит с поля."
        ), [cell]),
        Event::Combination { ref cells, pattern } => {
            let (rule, text) = match pattern {
                Pattern::Rank => ("one_rank", message!("Three or more cards of one rank in a line are a combination.", "Три карты одного достоинства в ряд или больше — это комбинация.")),
                Pattern::Suit => ("one_suit", message!("Three or more cards of one suit in a line are a combination.", "Три карты одной масти в ряд или больше — это комбинация.")),
                Pattern::Run => ("run", message!("These cards are a combination: three or more in a line, whose ranks go up by one.", "Эти карты — комбинация: три в ряд или больше, по порядку достоинств.")),
                Pattern::Line => ("line", message!("Five or more face-up cards side by side make a line, whatever their faces.", "Пять открытых карт подряд или больше составляют ряд, какими бы они ни были.")),
            };
            tip(rule, text, cells.iter().copied())
        }
        Event::Isolated { ref cells } => tip("isolated", message!(
            "Cards that are cut off from the rest leave the board.", "Карты, отрезанные от остальных, уходят с поля."
        ), cells.iter().copied()),
        Event::Stranded { .. } => tip("stranded", message!(
            "A card that has been opened or drawn and has no move leaves the game.",
            "Открытая или взятая карта, которой некуда пойти, выходит из игры."
        ), []),
        Event::Crowned { cell } => tip("crowned", message!(
            "The move to {cell} crowns the piece, which moves in a new way from then on.",
            "Ход на {cell} превращает фигуру, и дальше она ходит по-новому."
        ), [cell]),
        Event::Scored { cell, .. } => tip("scored", message!("Playing to {cell} scores.", "Ход на {cell} приносит очки."), [cell]),
        Event::Skipped { .. } => tip("skipped", message!("A player who has no move is skipped.", "Игрок, у которого нет хода, пропускает его."), []),
        Event::Ladder { .. } => tip("ladder", message!("A token that stops at the foot of a ladder climbs it.", "Фишка, вставшая у подножия лестницы, поднимается по ней."), []),
        Event::Snake { .. } => tip("snake", message!("A token that stops on a snake's head slides to its tail.", "Фишка, вставшая на голову змеи, съезжает к её хвосту."), []),
        Event::SentBack { .. } => tip("sent_back", message!("When tokens of two players meet on a cell, one player's go back to the start.", "Когда на клетке встречаются фишки двух игроков, фишки одного из них возвращаются в начало."), []),
        _ => return None,
    })
}

#[rustfmt::skip]
fn of_view(view: &View) -> impl Iterator<Item = Tip> {
    let tops = || Cell::all().filter_map(|cell| Some((cell, view.cells.at(cell).next()?)));
    let marked = |mark| tops().filter(move |(_, top)| top.mark == Some(mark)).map(|(cell, _)| cell);
    let stacks = Cell::all().filter(|&cell| view.cells.at(Spot::Cell(cell)).nth(1).is_some());
    let on_the_board = [
        tip("face_down", message!(
            "The faces of these cards are hidden, but a card's back shows whose it is, or which deck it is from.",
            "Эти карты закрыты, но по рубашке видно, чьи они или из какой они колоды."
        ), tops().filter(|(_, top)| top.face.is_none() && top.mark.is_none()).map(|(cell, _)| cell)),
        tip("stack", message!(
            "Cards on one cell are a stack, and it belongs to whoever has the top card.",
            "Карты на одной клетке — это стопка, и принадлежит она тому, чья карта сверху."
        ), stacks.filter(|_| tops().any(|(_, top)| top.owner.is_some()))),
        tip("target", message!("These are the targets: guard your own, and go for your rival's.", "Это мишени: берегите свою и охотьтесь за чужой."), marked(Mark::Target)),
        tip("base", message!("These are the bases: each player scores on the other's.", "Это базы: каждый набирает очки на чужой."), marked(Mark::Base)),
        tip("home", message!("A card that is home lies face down, and never moves again.", "Карта, пришедшая домой, лежит закрытой и больше не ходит."), marked(Mark::Home)),
        tip("frozen", message!("A frozen card never moves again.", "Замороженная карта больше не ходит."), marked(Mark::Frozen)),
        tip("opened", message!("A card that has been opened commits its player: no other may move now.", "Открытая карта обязывает: другой сейчас ходить нельзя."), view.opened),
        tip("check", message!("This king is in check, and the check must be answered.", "Этому королю шах, и от него нужно защититься."), view.check),
    ];
    let quiet = view.quiet_left.map(|_| tip("quiet", message!(
        "The game ends if too many turns in a row bring no progress, such as a capture. They are being counted.",
        "Партия кончится, если слишком много ходов подряд пройдёт без продвижения, например без взятий. Счёт этим ходам уже идёт."
    ), []));
    on_the_board.into_iter().filter(|tip| !tip.cells.is_empty()).chain(quiet)
}

#[rustfmt::skip]
fn of_action(action: Action) -> Option<Tip> {
    Some(match action {
        Action::Open(cell) => tip("open", message!("You may open a face-down card, such as the one on {cell}. That cannot be undone.", "Закрытую карту можно открыть, например на {cell}. Вернуть это нельзя."), [cell]),
        Action::Draw | Action::DrawFrom(_) => tip("draw", message!("You may draw the top card of the stock. Nobody knows it beforehand.", "Можно взять верхнюю карту колоды. Заранее её никто не знает."), []),
        Action::Place(cell) => tip("place", message!("What is in your hand goes on one of the marked cells, such as {cell}.", "То, что у вас в руке, кладут на одну из отмеченных клеток, например на {cell}."), [cell]),
        Action::Discard(cell) => tip("discard", message!("With no other move, you must give up a card, such as the one on {cell}.", "Когда других ходов нет, нужно сбросить карту, например с {cell}."), [cell]),
        Action::Route(route) => tip("route", message!("A piece that has jumped must go on jumping while it can.", "Побившая шашка обязана бить дальше, пока может."), route.cells().iter().copied()),
        Action::Promote(_, to, _) => tip("promote", message!("A pawn that reaches {to} becomes a piece of your choice.", "Дойдя до {to}, пешка превращается в фигуру по вашему выбору."), [to]),
        Action::Pass => tip("pass", message!("Here you may pass, and end your turn with no further move.", "Сейчас можно спасовать и закончить ход, ничего больше не делая."), []),
        _ => return None,
    })
}
