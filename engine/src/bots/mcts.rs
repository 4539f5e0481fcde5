//! Information-set Monte Carlo tree search. Every descent starts from a fresh guess at the hidden faces.
//!
//! A node is what the seat to act could know, so an action that shows a face or rolls leads to one node for
//! each outcome. Random playouts say little of games this long, so a new node tries each action once and
//! asks the game how it then stands. Values are the bot's own; every other seat is taken to play against it.

use super::Work;
use crate::game::Game;
use crate::{Action, Face, Seat, State, Viewer};

/// How many points of advantage an untried action is given the benefit of.
const CURIOSITY: f32 = 30.0;
/// How much a win is worth beyond the advantage that the bot has now.
const WIN: f32 = 1500.0;
/// What each action on the way costs a win, so that the nearest is preferred.
const HASTE: f32 = 4.0;
/// How far an action is judged by the best line after it, and not by the mean of all its descents.
const TRUST: f32 = 0.5;

pub(super) fn choose(state: &State, seat: Seat, mut work: Work) -> Option<Action> {
    let standing = work.guess(state, seat).advantage(seat) as f32;
    let mut tree = Tree { seat, standing, nodes: Vec::new(), actions: Vec::new(), work };
    let game = tree.work.guess(state, seat);
    tree.work.list(&*game, &mut tree.actions);
    tree.grow(&*game, 0, 0);
    loop {
        let mut game = tree.work.guess(state, seat);
        tree.descend(&mut *game, 0, 0);
        if tree.work.is_spent() {
            break;
        }
    }
    let tried = tree.nodes.first()?.edges.iter().filter(|edge| edge.visits > 0.0);
    // An action that was little tried owes its value to luck or to a reply that was never seen.
    let assured = |edge: &Edge| edge.value() - CURIOSITY / edge.visits.sqrt();
    tried.max_by(|a, b| assured(a).total_cmp(&assured(b))).map(|edge| edge.action)
}

struct Tree<'a> {
    seat: Seat,
    /// The bot's advantage at the root.
    standing: f32,
    nodes: Vec<Node>,
    /// The legal actions of the game in hand.
    actions: Vec<Action>,
    work: Work<'a>,
}

struct Node {
    /// 1 where the bot acts, and -1 where another seat does.
    sign: f32,
    /// What the action that led here showed.
    sight: u64,
    visits: f32,
    /// The value of the best line from here.
    line: f32,
    edges: Vec<Edge>,
}

struct Edge {
    action: Action,
    visits: f32,
    /// The mean value of the descents through here; before the first, how the game stood after the action.
    mean: f32,
    /// The value of the best line after the action, averaged over its outcomes.
    line: f32,
    outcomes: Vec<usize>,
}

impl Edge {
    fn value(&self) -> f32 {
        self.mean + TRUST * (self.line - self.mean)
    }
}

impl Node {
    fn most_promising(&self) -> usize {
        let curiosity = CURIOSITY * self.visits.sqrt().sqrt();
        let promise = |edge: &Edge| self.sign * edge.value() + curiosity / (1.0 + edge.visits).sqrt();
        let promises = self.edges.iter().map(promise).enumerate();
        promises.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
    }

    fn find_line(&mut self) {
        self.line = self.sign * self.edges.iter().map(|edge| self.sign * edge.line).fold(f32::MIN, f32::max);
    }
}

impl Tree<'_> {
    /// Plays down from a node until the tree has grown by the rest of a turn, and returns the value found.
    fn descend(&mut self, game: &mut dyn Game, node: usize, depth: u32) -> f32 {
        let index = self.nodes[node].most_promising();
        self.work.apply(game, self.nodes[node].edges[index].action);
        let value = match game.turn() {
            None => self.judge(game, depth),
            Some(mover) => {
                self.work.list(game, &mut self.actions);
                let sight = sight(game, mover);
                match self.outcome(&self.nodes[node].edges[index], sight) {
                    Some(known) => self.descend(game, known, depth + 1),
                    None => {
                        let new = self.nodes.len();
                        self.nodes[node].edges[index].outcomes.push(new);
                        if self.grow(game, sight, depth + 1) {
                            self.descend(game, new, depth + 1)
                        } else {
                            self.nodes[new].line
                        }
                    }
                }
            }
        };
        self.record(node, index, value);
        value
    }

    fn outcome(&self, edge: &Edge, sight: u64) -> Option<usize> {
        let matches = |node: &Node| node.sight == sight && node.edges.iter().map(|edge| &edge.action).eq(&self.actions);
        edge.outcomes.iter().copied().find(|&node| matches(&self.nodes[node]))
    }

    /// Adds a node, and tells whether its best action only begins a turn, as opening a card does.
    fn grow(&mut self, game: &dyn Game, sight: u64, depth: u32) -> bool {
        let sign = if game.turn() == Some(self.seat) { 1.0 } else { -1.0 };
        let mut edges = Vec::with_capacity(self.actions.len());
        let (mut best, mut unfinished) = (f32::MIN, false);
        for &action in &self.actions {
            let next = self.work.after(game, action);
            // The fraction of a point breaks ties at random.
            let value = self.judge(&*next, depth) + self.work.chance.below(256) as f32 / 512.0;
            if sign * value > best {
                (best, unfinished) = (sign * value, next.turn().is_some() && next.turns() == game.turns());
            }
            edges.push(Edge { action, visits: 0.0, mean: value, line: value, outcomes: Vec::new() });
        }
        self.nodes.push(Node { sign, sight, visits: 1.0, line: sign * best, edges });
        unfinished && !self.work.is_spent()
    }

    fn record(&mut self, node: usize, index: usize, value: f32) {
        let edge = &self.nodes[node].edges[index];
        let (weight, sum) = edge
            .outcomes
            .iter()
            .map(|&next| &self.nodes[next])
            .fold((0.0, 0.0), |(weight, sum), next| (weight + next.visits, sum + next.visits * next.line));
        let node = &mut self.nodes[node];
        let edge = &mut node.edges[index];
        edge.visits += 1.0;
        edge.mean += (value - edge.mean) / edge.visits;
        // Where the action can also end the game, not every descent has left a node to take a line from.
        edge.line = if weight >= edge.visits { sum / weight } else { edge.mean };
        node.visits += 1.0;
        node.find_line();
    }

    /// What a game is worth to the bot. No advantage is as good as a win, or as bad as a loss.
    fn judge(&self, game: &dyn Game, depth: u32) -> f32 {
        let Some(outcome) = game.turn().is_none().then(|| game.result()).flatten() else {
            return (game.advantage(self.seat) as f32).clamp(self.standing - WIN / 2.0, self.standing + WIN / 2.0);
        };
        let stake = WIN - HASTE * depth.min(100) as f32;
        if outcome.winners.contains(&self.seat) {
            self.standing.max(0.0) + stake
        } else if outcome.winners.is_empty() && outcome.place(self.seat) == 1 && outcome.scores.len() != 1 {
            0.0
        } else {
            self.standing.min(0.0) - stake
        }
    }
}

/// A hash of the faces and the die that the seat to act sees, if the last action showed any.
fn sight(game: &dyn Game, mover: Seat) -> u64 {
    if !game.revealed() {
        return 0;
    }
    let view = game.view(Viewer::Seat(mover));
    let faces = view.cells.iter().map(|(_, piece)| piece).chain(view.hand).map(|piece| match piece.face {
        Some(Face::Card(card)) => u64::from(card.printed_rank()) * 4 + card.suit() as u64,
        _ => 0,
    });
    faces.chain(view.die.map(u64::from)).fold(1, |hash, face| (hash ^ face).wrapping_mul(0x0100_0000_01b3))
}
