//! Alpha-beta with iterative deepening, for two seats where no face is about to be shown.
//!
//! Depth counts actions. A score is always for the seat to act, so it changes sign only when the turn does.

use std::cmp::Reverse;

use super::judge::POINTS;
use super::network::expected;
use super::search::{LONGEST_LINE, Line};
use super::searched::code;
use super::table::{Bound, Entry, Table};
use super::work::{Work, final_score};
use crate::game::Game;
use crate::{Action, Seat};

const WIN: i32 = 1_000_000;
const DEEPEST: i32 = 40;
/// No line goes on for more actions than this, however it is extended.
const LAST_PLY: usize = 64;
/// How much more than its gain a capture may be worth.
const MARGIN: i32 = 180;
/// How much a calm position may change with each action of depth.
const DRIFT: i32 = 85;
/// The most that an action's record counts for, in either direction.
const RECORD: i32 = 1 << 14;
const SLOTS: usize = 64 * 64;

/// The best `count` of these actions, the best first.
pub(super) fn lines(game: &dyn Game, seat: Seat, mut actions: Vec<Action>, count: usize, work: &mut Work) -> Vec<Line> {
    // Of equal actions the first is kept, so the shuffle is what varies the bot's play.
    work.chance.shuffle(&mut actions);
    let mut search = AlphaBeta {
        table: Table::new(work.left),
        work,
        records: vec![0; 2 * SLOTS],
        killers: [[0; 2]; LAST_PLY],
        lists: Vec::new(),
        exchanges: game.exchanges(),
        may_stop: false,
    };
    let mut ranked: Vec<Ranked> =
        actions.into_iter().map(|action| Ranked { action, score: -WIN, then: Vec::new() }).collect();
    for depth in 1..=DEEPEST {
        // The first pass scores every action exactly, and so puts them all in order.
        let finished = search.rank(game, seat, &mut ranked, if depth == 1 { usize::MAX } else { count }, depth);
        if finished.is_none() || ranked.iter().take(count).all(|it| WIN - it.score.abs() <= depth) {
            break;
        }
        search.may_stop = true;
    }
    ranked.truncate(count);
    ranked.sort_by_key(|it| Reverse(it.score));
    ranked.into_iter().map(Ranked::into_line).collect()
}

/// An action of the root, as the last pass to rank it found it.
struct Ranked {
    action: Action,
    score: i32,
    then: Vec<Action>,
}

impl Ranked {
    fn into_line(self) -> Line {
        let Self { action, score, then } = self;
        // Only a win that has been found is certain, however large a lead is.
        let chance = if is_decided(score) { f32::from(score > 0) } else { expected(score as f32 / POINTS).min(0.999) };
        Line { action, chance: chance.into(), then }
    }
}

fn is_decided(score: i32) -> bool {
    score.abs() > WIN / 2
}

/// The scores that matter: those above `alpha` and below `beta`.
#[derive(Clone, Copy)]
struct Window {
    alpha: i32,
    beta: i32,
}

impl Window {
    fn above(alpha: i32) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    fn is_closed(self) -> bool {
        self.beta == self.alpha + 1
    }
}

/// How far a position is from the horizon, and from the root.
#[derive(Clone, Copy)]
struct Reach {
    depth: i32,
    ply: usize,
}

impl Reach {
    fn on(self, by: i32) -> Self {
        Self { depth: self.depth - by, ply: self.ply + 1 }
    }
}

/// A position's actions, and for each that is still to be tried its urgency, its gain and its index.
#[derive(Default)]
struct List {
    actions: Vec<Action>,
    waiting: Vec<(i32, i32, usize)>,
}

impl List {
    /// Most positions are cut off after an action or two, so the list is never sorted.
    fn most_urgent(&mut self) -> Option<(Action, i32)> {
        let (at, _) = self.waiting.iter().enumerate().max_by_key(|(_, waiting)| waiting.0)?;
        let (_, gain, index) = self.waiting.swap_remove(at);
        Some((self.actions[index], gain))
    }
}

struct AlphaBeta<'a, 'b> {
    work: &'a mut Work<'b>,
    table: Table,
    /// By seat and action, how often it has cut a search off, less how often it has failed to.
    records: Vec<i32>,
    /// By ply, the last two quiet actions that cut a search off.
    killers: [[u16; 2]; LAST_PLY],
    lists: Vec<List>,
    exchanges: i32,
    /// The first pass always finishes, whatever the budget.
    may_stop: bool,
}

impl AlphaBeta<'_, '_> {
    /// One pass over the root's actions, which leaves the best `count` in front with their scores.
    fn rank(&mut self, game: &dyn Game, seat: Seat, all: &mut [Ranked], count: usize, depth: i32) -> Option<()> {
        for index in 0..all.len() {
            let alpha = if index < count { -WIN } else { all[count - 1].score };
            let (window, reach) = (Window { alpha, beta: WIN }, Reach { depth, ply: 0 });
            let reduction = (index >= count).then(|| i32::from(index >= count + 4 && depth >= 4));
            let score = self.attempt(game, seat, all[index].action, window, reach, reduction)?;
            if score > alpha {
                (all[index].score, all[index].then) = (score, self.expected_after(game, all[index].action));
                let place = all[..index.min(count)].iter().take_while(|better| better.score >= score).count();
                all[place..=index].rotate_right(1);
            }
        }
        Some(())
    }

    /// Scores an action. One with a reduction is expected to be worse than the best so far, which is cheaper to
    /// prove with a closed window and so much less depth.
    fn attempt(
        &mut self,
        game: &dyn Game,
        seat: Seat,
        action: Action,
        window: Window,
        reach: Reach,
        reduction: Option<i32>,
    ) -> Option<i32> {
        let mut next = self.work.after(game, action);
        let is_unfinished = next.turn().is_some() && next.turns() == game.turns() && !self.work.has_learnt();
        let forces = reach.depth > 0 && next.is_forced();
        // Neither a forced answer is left at the horizon, nor a turn that the rule of thumb cannot judge. Either
        // can go on and on, so the first pass, which nothing else stops, leaves them once the budget is spent.
        let least = if reach.depth > 0 { ((is_unfinished || forces) && !self.work.is_spent()).into() } else { -WIN };
        let mut score = |window: Window, less: i32| {
            let depth = (reach.depth - 1 - less).max(least);
            self.score(&mut *next, seat, window, Reach { depth, ply: reach.ply + 1 })
        };
        let mut found = None;
        if let Some(reduction) = reduction {
            let (closed, reduction) = (Window::above(window.alpha), (reduction - i32::from(forces)).max(0));
            let mut scouted = score(closed, reduction)?;
            if scouted > window.alpha && reduction > 0 {
                scouted = score(closed, 0)?;
            }
            found = Some(scouted).filter(|&scouted| scouted <= window.alpha || scouted >= window.beta);
        }
        let found = found.or_else(|| score(window, 0));
        self.work.put_back(next);
        found
    }

    /// What a game is worth to `seat`, whoever is to act; none if the budget ran out.
    fn score(&mut self, game: &mut dyn Game, seat: Seat, window: Window, reach: Reach) -> Option<i32> {
        let Some(mover) = game.turn() else {
            return Some((2.0 * final_score(game, seat) - 1.0) as i32 * (WIN - reach.ply as i32));
        };
        if self.may_stop && self.work.is_spent() {
            return None;
        }
        if game.repeats() {
            return Some(0);
        }
        let (sign, window) =
            if mover == seat { (1, window) } else { (-1, Window { alpha: -window.beta, beta: -window.alpha }) };
        let score = if reach.depth <= -self.exchanges || reach.ply >= LAST_PLY {
            self.judge(game, mover)
        } else {
            let mut list = self.lists.pop().unwrap_or_default();
            let search = if reach.depth > 0 { Self::best } else { Self::settle };
            let score = search(self, game, mover, &mut list, window, reach);
            self.lists.push(list);
            score?
        };
        Some(sign * score)
    }

    fn judge(&mut self, game: &mut dyn Game, seat: Seat) -> i32 {
        (self.work.judge(game, seat) as i32).clamp(-WIN / 4, WIN / 4)
    }

    /// Past the depth only gains are tried, and a seat may decline them unless it is forced.
    fn settle(
        &mut self,
        game: &mut dyn Game,
        seat: Seat,
        list: &mut List,
        window: Window,
        reach: Reach,
    ) -> Option<i32> {
        let (mut best, mut least_gain) = (-WIN, i32::MIN);
        if !game.is_forced() {
            best = self.judge(game, seat);
            least_gain = (window.alpha - best - MARGIN).max(1);
        }
        if best < window.beta {
            self.order(game, seat, list, least_gain, None, reach.ply);
        }
        while best < window.beta
            && let Some((action, _)) = list.most_urgent()
        {
            let window = Window { alpha: window.alpha.max(best), ..window };
            best = best.max(self.attempt(game, seat, action, window, reach, None)?);
        }
        Some(best)
    }

    fn best(&mut self, game: &mut dyn Game, seat: Seat, list: &mut List, window: Window, reach: Reach) -> Option<i32> {
        let (hash, Reach { mut depth, ply }) = (game.hash(), reach);
        // A win is stored by its distance from the position, and not from the root.
        let shift = |score: i32| if is_decided(score) { score.signum() * ply as i32 } else { 0 };
        let known = self.table.get(hash);
        if let Some(entry) = known.filter(|entry| window.is_closed() && i32::from(entry.depth) >= depth) {
            let score = entry.score - shift(entry.score);
            if entry.bound != if score >= window.beta { Bound::AtMost } else { Bound::AtLeast } {
                return Some(score);
            }
        }
        let may_prune = window.is_closed() && !is_decided(window.beta) && game.is_calm();
        let standing = may_prune.then(|| self.judge(game, seat));
        if let Some(standing) = standing.filter(|&standing| standing >= window.beta)
            && self.is_safely_ahead(game, seat, standing, window, reach)?
        {
            return Some(window.beta);
        }
        // A position that no earlier pass has met is seldom an important one.
        depth -= i32::from(known.is_none() && depth >= 5);
        self.order(game, seat, list, i32::MIN, known.map(|entry| entry.best), ply);
        let is_only = list.actions.len() == 1;
        let reach = Reach { depth: depth + i32::from(is_only && ply < LAST_PLY / 2), ply };
        let is_hopeless = standing.is_some_and(|standing| depth <= 4 && standing + DRIFT * (depth + 1) <= window.alpha);
        let (mut best, mut chosen, mut tried) = (-WIN, 0, 0);
        while best < window.beta
            && let Some((action, gain)) = list.most_urgent()
        {
            let is_late = may_prune && depth <= 4 && tried >= 5 + 2 * depth * depth;
            if gain <= 0 && !is_decided(best) && (is_late || is_hopeless && tried > 1) {
                break;
            }
            let slot = slot(seat, action);
            let reduction = if gain <= 0 { reduction(depth, tried, window, self.records[slot]) } else { 0 };
            let window = Window { alpha: window.alpha.max(best), ..window };
            let score = self.attempt(game, seat, action, window, reach, (tried > 0).then_some(reduction))?;
            if score > best {
                (best, chosen) = (score, code(action));
            }
            if gain <= 1 {
                self.remember(slot, code(action), score >= window.beta, reach);
            }
            tried += 1;
        }
        let bound = match best {
            _ if best >= window.beta => Bound::AtLeast,
            _ if best > window.alpha => Bound::Exact,
            _ => Bound::AtMost,
        };
        let chosen = known.filter(|_| bound == Bound::AtMost).map_or(chosen, |entry| entry.best);
        self.table.put(Entry { hash, score: best + shift(best), best: chosen, depth: depth as u8, bound });
        Some(best)
    }

    /// Whether a seat that stands above the window would stay there even if it gave its turn away.
    fn is_safely_ahead(
        &mut self,
        game: &dyn Game,
        seat: Seat,
        standing: i32,
        window: Window,
        reach: Reach,
    ) -> Option<bool> {
        let lead = standing - window.beta;
        if reach.depth <= 5 && lead >= DRIFT * reach.depth {
            return Some(true);
        }
        if reach.depth < 2 {
            return Some(false);
        }
        let mut skipped = self.work.copy(game);
        skipped.skip_turn();
        let reach = reach.on((4 + reach.depth / 5 + (lead / 200).min(2)).min(reach.depth));
        let score = self.score(&mut *skipped, seat, window, reach)?;
        self.work.put_back(skipped);
        Some(score >= window.beta)
    }

    /// Lists the actions that gain enough: the known best, then gains, killers, and the rest by their record.
    fn order(&mut self, game: &dyn Game, seat: Seat, list: &mut List, least_gain: i32, known: Option<u16>, ply: usize) {
        self.work.list(game, &mut list.actions);
        list.waiting.clear();
        for (index, &action) in list.actions.iter().enumerate() {
            let gain = game.gain(action);
            if gain >= least_gain {
                let urgency = match code(action) {
                    code if Some(code) == known => i32::MAX,
                    _ if gain > 1 => 4 * RECORD + gain,
                    code if code == self.killers[ply][0] => 3 * RECORD + 1,
                    code if code == self.killers[ply][1] => 3 * RECORD,
                    _ => gain * RECORD / 4 + self.records[slot(seat, action)],
                };
                list.waiting.push((urgency, gain, index));
            }
        }
    }

    fn remember(&mut self, slot: usize, code: u16, cut_off: bool, Reach { depth, ply }: Reach) {
        let change = (depth * depth).min(64) * if cut_off { 64 } else { -8 };
        self.records[slot] += change - self.records[slot] * change.abs() / RECORD;
        if cut_off && self.killers[ply][0] != code {
            self.killers[ply] = [code, self.killers[ply][0]];
        }
    }

    /// The play that the table expects after an action. It is read as soon as the action is scored, before other
    /// positions take its places, and costs nothing of the budget.
    fn expected_after(&mut self, game: &dyn Game, action: Action) -> Vec<Action> {
        let left = self.work.left;
        let (mut game, mut then, mut actions) = (self.work.after(game, action), Vec::new(), Vec::new());
        while then.len() < LONGEST_LINE && game.turn().is_some() && !game.surprised() && !game.repeats() {
            let Some(known) = self.table.get(game.hash()) else { break };
            self.work.list(&*game, &mut actions);
            let Some(&next) = actions.iter().find(|&&action| code(action) == known.best) else { break };
            self.work.apply(&mut *game, next);
            then.push(next);
        }
        self.work.put_back(game);
        self.work.left = left;
        then
    }
}

fn slot(seat: Seat, action: Action) -> usize {
    seat.index() % 2 * SLOTS + usize::from(code(action)) % SLOTS
}

/// How much less depth a quiet action gets for coming late.
fn reduction(depth: i32, tried: i32, window: Window, record: i32) -> i32 {
    if depth < 2 || tried < 3 {
        return 0;
    }
    let doubled_log = |number: i32| (number * number).ilog2() as i32;
    let reduction = (12 + doubled_log(depth) * doubled_log(tried)) / 19 - record / (RECORD / 2);
    (reduction - i32::from(!window.is_closed() && depth > 2)).clamp(0, depth - 1)
}
