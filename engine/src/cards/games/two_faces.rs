//! Game 93: a pair turns over with every step, and beats with the card that comes up.

use crate::cards::pairs::printed;
use crate::cards::prelude::*;

#[derive(Clone, Debug)]
struct TwoFaces {
    layout: Option<Figure>,
    targets: [Cell; 2],
    goal: Goal,
    movement: Movement,
    flip_optional: bool,
    forward_only: bool,
    must_beat: bool,
}

#[derive(Clone, Copy, Debug)]
enum Movement {
    Step,
    LiftAdjacent,
    LiftForward,
}

impl TwoFaces {
    /// Where a piece could go, whatever lies there.
    fn range(&self, table: &Table, from: Cell) -> Cells {
        match self.movement {
            Movement::Step => Ways::ALL.step(from),
            Movement::LiftAdjacent => Ways::ALL.step(table.own() - from),
            Movement::LiftForward => Cells::beyond(table.mover(), from),
        }
    }

    fn behind(&self, table: &Table, from: Cell) -> Cells {
        Cells::beyond(table.mover().other(), from).when(self.forward_only)
    }

    fn moves(&self, table: &Table, from: Cell, face: Option<Card>) -> Cells {
        // A target falls to anything, even where no card beats another.
        let prey = table.prey_of_piece(face) | (table.enemy() & table.marked(Mark::Target));
        (self.range(table, from) - self.behind(table, from)) & (table.empty() | prey)
    }
}

impl Rules for TwoFaces {
    fn new(options: &Options) -> Self {
        let ones_on_d8 = matches!(options.text("layout"), "fig42" | "fig43");
        Self {
            layout: Figure::named(options.text("layout")),
            targets: if ones_on_d8 { [b"e1", b"d8"].map(Cell::named) } else { SIDES.map(Cell::royal) },
            goal: Goal::of(options),
            movement: match options.text("move") {
                "lift_adjacent" => Movement::LiftAdjacent,
                "lift_forward" => Movement::LiftForward,
                _ => Movement::Step,
            },
            flip_optional: options.text("flip") == "optional",
            forward_only: options.flag("forward_only"),
            must_beat: options.flag("must_beat") || options.flag("giveaway"),
        }
    }

    fn deal(&self, table: &mut Table, chance: &mut Chance) {
        match self.layout {
            Some(figure) => figure.deal(table, chance),
            None => table.deal_rows(Pack::deck, Facing::Pairs, chance),
        }
        if self.goal == Goal::Target {
            self.targets.into_iter().for_each(|cell| table.reduce_pair_to(cell, Mark::Target));
        }
    }

    fn movers(&self, table: &Table) -> Cells {
        if self.flip_optional { table.own() } else { table.own() & table.marked(Mark::Target) }
    }

    fn reach(&self, table: &Table, from: Cell) -> Cells {
        self.moves(table, from, table.face(from))
    }

    fn openers(&self, table: &Table) -> Cells {
        table.own() & table.face_up()
    }

    fn open(&mut self, table: &mut Table, cell: Cell) {
        table.turn_over(cell);
    }

    fn reach_opened(&self, table: &Table, from: Cell, face: Card) -> Cells {
        self.moves(table, from, Some(face))
    }

    fn make_move(&mut self, table: &mut Table, from: Cell, to: Cell) -> Next {
        table.move_and_take(from, to);
        if !table.house.beating {
            table.take_combined(to);
        }
        Next::Turn
    }

    fn duties(&self, table: &Table) -> [Duty; 2] {
        [Duty::onto(table.enemy().when(self.must_beat)), Duty::NONE]
    }

    fn ending(&self, table: &Table) -> Option<Ending> {
        self.goal.reached(table).or(table.wiped_out_since(2))
    }

    fn score(&self, table: &Table, seat: Seat) -> i32 {
        table.pieces(seat)
    }

    fn score_shown(&self) -> ScoreShown {
        self.goal.score_shown()
    }

    /// Nothing is taken until the sides meet, so a little is given for going forward.
    fn position_bonus(&self, table: &Table, seat: Seat) -> i32 {
        let advance = || goal::rows_advanced(table.tops(seat), seat, 4);
        if self.goal == Goal::Most { advance() } else { self.goal.position_bonus(table, seat) }
    }

    fn explain(&self, table: &Table, action: Action) -> Option<Message> {
        Some(match action {
            Action::Open(cell) if table.face(cell).is_none() => {
                message!("a target moves without being opened", "мишень ходит, не вскрываясь")
            }
            Action::Move(from, to) if from != to && !self.range(table, from).contains(to) => match self.movement {
                Movement::Step => {
                    message!("a pair steps one cell, any way", "пара шагает на одну клетку в любую сторону")
                }
                Movement::LiftAdjacent => message!(
                    "a pair goes to a cell beside another pair of yours",
                    "пару перекладывают на клетку рядом с другой вашей парой"
                ),
                Movement::LiftForward => {
                    message!("a pair goes to a farther row", "пару перекладывают на более дальнюю горизонталь")
                }
            },
            Action::Move(from, to) if self.behind(table, from).contains(to) => {
                message!("nothing moves back at this table", "за этим столом назад не ходят")
            }
            _ => return None,
        })
    }
}

pub(super) static GAME: Descriptor = Descriptor {
    id: "cards-93",
    title: text("Two Faces", "Два лица"),
    summary: text(
        "Each piece is two cards back to back, and turns over with every step. Remember what is underneath.",
        "Каждая фигура — две карты, и с каждым шагом она переворачивается. Помните, что лежит внизу.",
    ),
    page: page!("cards-93"),
    board: Board::Cards,
    revision: 2,
    hidden: true,
    minutes: 25,
    options: &[
        goal::option(&[
            goal::most(["The player with more pairs on the board wins.", "Побеждает тот, у кого на поле больше пар."]),
            goal::target([
                "The pairs on the royal cells lose their top cards and are the targets; in figures 42 and 43, those \
                 on e1 and d8. A target moves without turning over, beats anything and falls to anything. Take the \
                 enemy's target to win.",
                "Пары на королевских клетках (на рисунках 42 и 43 — на e1 и d8) теряют верхние карты и становятся \
                 мишенями. Мишень ходит, не переворачиваясь, бьёт всех, и её бьют все. Побеждает снявший чужую мишень.",
            ]),
            goal::CROSS,
            goal::CROSS_LAST,
        ]),
        house::layout(&[
            house::RANDOM,
            printed!(
                "42",
                "A pair's two cards are of one rank: red with blue, and yellow with green.",
                "Карты пары — одного достоинства: красная с синей, жёлтая с зелёной."
            ),
            printed!(
                "43",
                "Red is paired with blue and yellow with green. The ranks add up to 9, but on d1, e1, d8 and e8 they \
                 are equal.",
                "Красная в паре с синей, жёлтая с зелёной. Достоинства дают в сумме 9, а на d1, e1, d8 и e8 они равны."
            ),
            printed!(
                "44",
                "They are matched for combinations: red with blue and yellow with green, 1 with 8, 2 with 5, 3 with 6 \
                 and 4 with 7.",
                "Они подобраны для комбинаций: красная с синей, жёлтая с зелёной, 1 с 8, 2 с 5, 3 с 6 и 4 с 7."
            ),
        ]),
        OptionSpec::choice(
            "flip",
            ["Turning over", "Переворот"],
            &[
                value(
                    "always",
                    ["Every move", "Каждый ход"],
                    ["A pair turns over before every move.", "Пара переворачивается перед каждым ходом."],
                ),
                value(
                    "optional",
                    ["By choice", "По желанию"],
                    [
                        "A pair may also move as it lies, without being opened.",
                        "Парой можно пойти и как она лежит, не вскрывая.",
                    ],
                ),
            ],
        ),
        OptionSpec::choice(
            "move",
            ["Move", "Ход"],
            &[
                value("step", ["Step", "Шаг"], ["A pair steps one cell.", "Пара шагает на одну клетку."]),
                value(
                    "lift_adjacent",
                    ["Beside your own", "К своим"],
                    [
                        "In place of a step, a pair is lifted to any cell that touches another of your pairs, even at \
                         a corner.",
                        "Вместо шага пару перекладывают на любую клетку рядом с другой своей парой, хотя бы по \
                         диагонали.",
                    ],
                ),
                value(
                    "lift_forward",
                    ["Anywhere ahead", "Вперёд"],
                    [
                        "In place of a step, a pair is lifted to any cell of a farther row.",
                        "Вместо шага пару перекладывают на любую клетку более дальней горизонтали.",
                    ],
                ),
            ],
        ),
        OptionSpec::flag(
            "forward_only",
            ["No retreat", "Ни шагу назад"],
            ["Nothing moves back, though it may move sideways.", "Назад ходить нельзя, а вбок можно."],
        ),
        OptionSpec::flag(
            "must_beat",
            ["Must beat", "Бить обязательно"],
            [
                "A pair that you have opened must beat if it can, and so must a piece that moves unopened.",
                "Вскрытая пара обязана бить, если может; то же относится к фигуре, которая ходит без вскрытия.",
            ],
        ),
        house::GIVEAWAY,
        house::PRINCIPLE,
        house::BEATING,
        house::EQUAL_BEATS,
        house::COMBINATIONS,
        house::QUIET_LIMIT,
    ],
    constraints: &[
        Needs("giveaway", "goal=most"),
        Clash("principle=combination", "must_beat"),
        Clash("principle=combination", "beating"),
        Clash("principle=combination", "equal_beats"),
        Needs("combinations", "principle=combination"),
    ],
    variants: &[
        variant("flip=optional", "Turn by choice", "Переворот по желанию"),
        variant("layout=fig42", "Equal pairs", "Равные пары"),
        variant("layout=fig43", "Pairs of nine", "Пары по девять"),
        variant("giveaway=true", "Giveaway", "Поддавки"),
        variant("goal=target", "Target", "Мишень"),
        variant("goal=target layout=fig42", "Target, equal pairs", "Мишень, равные пары"),
        variant("goal=target layout=fig43", "Target, pairs of nine", "Мишень, пары по девять"),
        variant("goal=cross", "Race across", "Переход наперегонки"),
        variant("goal=cross_last", "Last across", "Перейти последним"),
        variant("goal=cross forward_only=true", "Race with no retreat", "Переход без отступления"),
        variant("goal=cross must_beat=true", "Race, must beat", "Переход с обязательным боем"),
        variant("move=lift_adjacent", "Lift beside your own", "Перекладывание к своим"),
        variant("move=lift_forward", "Lift forward", "Перекладывание вперёд"),
        variant("principle=combination", "Combinations", "На комбинациях"),
        variant("principle=combination layout=fig44", "Combinations, printed start", "Комбинации по рисунку"),
    ],
    seats,
    words: &[aim(
        "giveaway",
        "End with fewer pairs on the board than your opponent.",
        "Закончить игру с меньшим числом пар на поле, чем у соперника.",
    )],
    start: start::<TwoFaces>,
};
