//! The options that many games share, and the house rules that a table reads from them.

use std::ops::RangeInclusive;

use crate::options::value;
use crate::text::text;
use crate::{Choice, OptionKind, OptionSpec, Options, Seat, Setup};

/// Who plays, and whose the cards are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Two players, each with their own cards.
    Duel,
    /// Two to eight players, and the cards are nobody's.
    Common,
    /// One player.
    Patience,
}

impl Mode {
    pub(crate) fn of(options: &Options) -> Self {
        match options.if_offered(mode(&[]), Options::text) {
            Some("common") => Self::Common,
            Some("patience") => Self::Patience,
            _ => Self::Duel,
        }
    }
}

/// The seats of any card game.
pub(crate) fn seats(options: &Options) -> RangeInclusive<u8> {
    match Mode::of(options) {
        Mode::Duel => 2..=2,
        Mode::Common => 2..=Seat::MOST,
        Mode::Patience => 1..=1,
    }
}

/// The shared options of a table. Every game gets them by listing the option.
#[derive(Clone, Copy, Debug)]
pub(crate) struct House {
    /// The revision of the game's rules.
    pub(crate) revision: u32,
    pub(crate) mode: Mode,
    /// The lower score wins, and beating is compulsory.
    pub(crate) giveaway: bool,
    /// Cards beat each other: the game offers [`BEATING`], and `principle` is `beat` if it has one.
    pub(crate) beating: bool,
    /// Cards make combinations instead.
    pub(super) combining: bool,
    pub(super) follow_suit: bool,
    pub(super) equal_beats: bool,
    pub(super) rummy: bool,
    pub(super) peek: bool,
    pub(super) quiet_limit: Option<u16>,
}

impl House {
    pub(super) fn new(setup: &Setup) -> Self {
        let options = setup.options();
        let mode = Mode::of(options);
        let flag = |option| options.if_offered(option, Options::flag) == Some(true);
        let choice = |option| options.if_offered(option, Options::text);
        Self {
            revision: setup.revision(),
            mode,
            giveaway: flag(GIVEAWAY),
            beating: choice(BEATING).is_some() && matches!(choice(PRINCIPLE), None | Some("beat")),
            combining: choice(COMBINATIONS).is_some()
                && choice(PRINCIPLE).map_or(choice(BEATING).is_none(), |principle| principle == "combination"),
            follow_suit: choice(BEATING) == Some("suit"),
            equal_beats: flag(EQUAL_BEATS),
            rummy: choice(COMBINATIONS) == Some("rummy"),
            peek: choice(PEEK) == Some("own"),
            quiet_limit: options
                .if_offered(QUIET_LIMIT, Options::number)
                .map(|n| n as u16)
                .filter(|_| mode != Mode::Patience),
        }
    }
}

pub(crate) const BEATING: OptionSpec = OptionSpec::choice(
    "beating",
    ["Beating", "Побитие"],
    &[
        value(
            "rank",
            ["By rank", "По старшинству"],
            [
                "A trump beats any card that is not a trump; otherwise the higher rank wins, whatever the suits.",
                "Козырь бьёт любую некозырную карту; в остальных случаях старшая бьёт младшую, какой бы ни была масть.",
            ],
        ),
        value(
            "suit",
            ["In suit", "В масть"],
            [
                "A card beats only a lower card of its own suit, and a trump beats any card that is not a trump.",
                "Карта бьёт только младшую карту своей масти, а козырь — любую некозырную карту.",
            ],
        ),
    ],
);

pub(crate) const EQUAL_BEATS: OptionSpec = OptionSpec::flag(
    "equal_beats",
    ["Equal ranks beat", "Равные бьют"],
    ["Cards of equal rank beat each other on any cell.", "Карты одного достоинства бьют друг друга на любой клетке."],
);

pub(crate) const COMBINATIONS: OptionSpec = OptionSpec::choice(
    "combinations",
    ["Combinations", "Комбинации"],
    &[
        value(
            "poker",
            ["As in poker", "Как в покере"],
            [
                "A combination is of one rank, or of one suit, or of ranks that rise or fall by one.",
                "Комбинация — это карты одного достоинства, одной масти или идущие по порядку.",
            ],
        ),
        value(
            "rummy",
            ["As in rummy", "Как в рамми"],
            [
                "A combination is of one rank, or of one suit with ranks that rise or fall by one.",
                "Комбинация — это карты одного достоинства или карты одной масти, идущие по порядку.",
            ],
        ),
    ],
);

pub(crate) const QUIET_LIMIT: OptionSpec = quiet_limit(60);

pub(crate) const fn quiet_limit(default: u32) -> OptionSpec {
    quiet_limit_that(
        default,
        [
            "After this many turns in a row without progress, the game is scored as it stands.",
            "После стольких ходов подряд без продвижения игра заканчивается подсчётом очков.",
        ],
    )
}

/// The quiet limit in a game's own words.
pub(crate) const fn quiet_limit_that(default: u32, about: [&'static str; 2]) -> OptionSpec {
    let kind = OptionKind::Number { default, min: 1, max: 1000, about: text(about[0], about[1]) };
    OptionSpec::new("quiet_limit", ["Quiet limit", "Предел тихих ходов"], kind)
}

/// Giveaway in a game with beating.
pub(crate) const GIVEAWAY: OptionSpec = giveaway([
    "The lower score wins, and a player who can beat with a card that they see must do so.",
    "Побеждает тот, у кого счёт меньше, а бить обязательно, если это может сделать карта, которую игрок видит.",
]);

/// Giveaway in a game's own words.
pub(crate) const fn giveaway(about: [&'static str; 2]) -> OptionSpec {
    OptionSpec::flag("giveaway", ["Giveaway", "Поддавки"], about)
}

/// The option `hidden`, in words that say how face-down cards play.
pub(crate) const fn hidden(about: [&'static str; 2]) -> OptionSpec {
    OptionSpec::flag("hidden", ["Face-down deal", "Закрытая раздача"], about)
}

/// The option `decks`, for a game of groups that can be played with short decks.
pub(crate) const GROUPS_OR_SHORT: OptionSpec = decks(&[
    GROUPS,
    short_decks([
        "Each player has the ranks 1 to 4 of their own deck, in place of a group.",
        "Вместо группы у каждого карты от 1 до 4 из своей колоды.",
    ]),
]);

pub(crate) const fn decks(values: &'static [Choice]) -> OptionSpec {
    OptionSpec::choice("decks", ["Cards", "Карты"], values)
}

pub(crate) const GROUPS: Choice = value(
    "groups",
    ["Groups", "Группы"],
    ["Each player has a group of 16 cards.", "У каждого своя группа из 16 карт."],
);

pub(crate) const fn short_decks(about: [&'static str; 2]) -> Choice {
    value("short", ["Short decks", "Сокращённые колоды"], about)
}

/// The option `range`, of [`ONE_STEP`] and [`any_range`].
pub(crate) const fn range(values: &'static [Choice]) -> OptionSpec {
    OptionSpec::choice("range", ["Range", "Дальность хода"], values)
}

pub(crate) const ONE_STEP: Choice =
    value("1", ["One cell", "Одна клетка"], ["A card moves one cell.", "Карта ходит на одну клетку."]);

pub(crate) const fn any_range(about: [&'static str; 2]) -> Choice {
    value("any", ["Any distance", "Любая"], about)
}

pub(crate) const PEEK: OptionSpec = OptionSpec::choice(
    "peek",
    ["Peeking", "Подглядывание"],
    &[
        value("none", ["None", "Нельзя"], ["Nobody sees a covered card.", "Накрытых карт не видит никто."]),
        value(
            "own",
            ["Under own cards", "Под свои карты"],
            [
                "You see the card that lies just under each of your top cards.",
                "Вы видите карту, которая лежит сразу под каждой вашей верхней картой.",
            ],
        ),
    ],
);

/// The option `principle`, for a game of beating that can be played by combinations.
pub(crate) const PRINCIPLE: OptionSpec = principle(&[BY_BEATING, BY_COMBINATION]);

pub(crate) const fn principle(values: &'static [Choice]) -> OptionSpec {
    OptionSpec::choice("principle", ["Taking", "Способ взятия"], values)
}

pub(crate) const BY_BEATING: Choice =
    value("beat", ["By beating", "Побитием"], ["Cards beat each other.", "Карты бьют друг друга."]);

pub(crate) const BY_COMBINATION: Choice = by_combination([
    "No card beats another. Cards move to empty cells, and a combination takes the opponent's cards in it.",
    "Карты не бьют друг друга. Они ходят на свободные клетки, а комбинация снимает входящие в неё карты соперника.",
]);

/// `principle=combination` in a game's own words.
pub(crate) const fn by_combination(about: [&'static str; 2]) -> Choice {
    value("combination", ["By combinations", "Комбинациями"], about)
}

/// The option `mode`, whose first value is [`DUEL`].
pub(crate) const fn mode(values: &'static [Choice]) -> OptionSpec {
    OptionSpec::choice("mode", ["Players", "Игроки"], values)
}

pub(crate) const DUEL: Choice = value(
    "duel",
    ["Two sides", "Двое"],
    ["Two play, each with their own cards.", "Играют двое, каждый своими картами."],
);

pub(crate) const fn common(about: [&'static str; 2]) -> Choice {
    value("common", ["Common cards", "Общие карты"], about)
}

pub(crate) const fn patience(about: [&'static str; 2]) -> Choice {
    value("patience", ["Patience", "Пасьянс"], about)
}

/// The option `layout`, whose first value is usually [`RANDOM`].
pub(crate) const fn layout(values: &'static [Choice]) -> OptionSpec {
    OptionSpec::choice("layout", ["Layout", "Расстановка"], values)
}

pub(crate) const RANDOM: Choice =
    value("random", ["Random", "Случайная"], ["The cards are dealt at random.", "Карты раскладываются случайно."]);

/// The option `onto`: whose stacks a stack may be laid on.
pub(crate) const fn onto(values: &'static [Choice]) -> OptionSpec {
    OptionSpec::choice("onto", ["Onto whose stacks", "На чьи стопки"], values)
}

pub(crate) const ONTO_OWN: Choice = value(
    "own",
    ["Your own", "На свои"],
    ["A stack goes only onto another of your own.", "Стопку кладут только на другую свою стопку."],
);

pub(crate) const ONTO_ENEMY: Choice = value(
    "enemy",
    ["The enemy's", "На чужие"],
    ["A stack goes only onto an enemy stack.", "Стопку кладут только на стопку соперника."],
);

/// The option `adjacency`, which [`Ways::from_option`](super::ways::Ways::from_option) reads.
pub(crate) const ADJACENCY: OptionSpec = OptionSpec::choice(
    "adjacency",
    ["Neighbours", "Соседство"],
    &[
        value(
            "4",
            ["4 ways", "4 стороны"],
            ["Cells are neighbours along a row or a file.", "Соседние клетки — по горизонтали и вертикали."],
        ),
        value(
            "8",
            ["8 ways", "8 сторон"],
            ["Cells that touch at a corner are neighbours too.", "Клетки по диагонали тоже считаются соседними."],
        ),
    ],
);
