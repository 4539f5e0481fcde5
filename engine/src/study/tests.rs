use super::*;
use crate::conformance::{base, games, name};
use crate::{Action, Board, Cell, Chance, Event, Line, Piece, Recall, Search, Setup, State, Step, Viewer};

fn quick(setup: &Setup, budget: u64) -> Search {
    let mut search = Search::new(setup, Step::MEDIUM);
    search.budget = budget;
    search
}

/// A position of chess, and the line that begins with this move.
fn line(fen: &str, action: &str) -> (Setup, State, Line) {
    let setup = Setup::new("chess", [("fen", fen)], None).unwrap();
    let (state, mut search) = (setup.start(0).unwrap(), quick(&setup, 100_000));
    search.among = vec![action.parse().unwrap()];
    let line = search.analyse(&state, 0.into()).unwrap().lines.remove(0);
    (setup, state, line)
}

#[test]
fn a_reason_says_what_the_move_does() {
    for (fen, action, why) in [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", "a1a8", "wins the game"),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w", "a1a6", "begins a forced win"),
        ("6k1/5ppp/4p3/3r4/8/8/5PPP/n2Q2K1 w", "d1a1", "takes the knight on a1, and nothing can take it back"),
        ("6k1/5ppp/4p3/3r4/8/7P/5PP1/n2Q2K1 w", "d1d5", "takes the rook on d5, though it can be taken back"),
        ("4k3/8/8/2p5/3R4/8/7P/4K3 w", "d4d1", "brings the rook on d4 out of danger"),
        ("r3k3/7p/8/3N4/8/8/7P/4K3 w", "d5c7", "Nxa8 takes the rook on a8"),
        ("4k3/p7/8/8/8/8/P7/4K3 w", "e1e2", "takes nothing at once"),
    ] {
        let (setup, state, line) = line(fen, action);
        assert!(line.why(&setup, &state).en.contains(why), "{action}: {}", line.why(&setup, &state));
    }
}

#[test]
fn a_large_lead_is_not_called_a_forced_win() {
    let setup = Setup::new("chess", [("fen", "rnbqkbnr/pppppppp/8/8/8/8/QQQQQQQQ/RNBQKBNR w")], None).unwrap();
    let (state, mut search) = (setup.start(0).unwrap(), quick(&setup, 2000));
    search.among = vec!["a2a3".parse().unwrap()];
    let line = search.analyse(&state, 0.into()).unwrap().lines.remove(0);
    assert!(line.chance > 0.99 && !line.why(&setup, &state).en.contains("forced"), "{}", line.chance);
}

#[test]
fn the_victims_of_a_combination_are_the_cards_that_it_takes() {
    let mut takes = 0;
    for (game, options) in
        [("cards-106", vec![]), ("cards-96", vec![("take", "top")]), ("cards-98", vec![("take", "top")])]
    {
        let setup = Setup::new(game, options, None).unwrap();
        let (mut state, mut chance) = (setup.start(1).unwrap(), Chance::new(1));
        for _ in 0..60 {
            let (Some(mover), legal) = (state.turn(), state.legal()) else { break };
            for deed in legal.iter().filter_map(|&action| deeds::Deed::of(&state, action, mover)) {
                let tops = Cell::all().filter_map(|cell| Some((cell, deed.before.cells.at(cell).next()?)));
                let is_gone =
                    |top: &Piece| top.face.is_some() && deed.after.cells.iter().all(|(_, it)| it.face != top.face);
                let gone: Vec<_> = tops.filter(|(_, top)| top.owner != Some(mover) && is_gone(top)).collect();
                if deed.after.events.iter().any(|event| matches!(event, Event::Combination { .. })) {
                    assert_eq!(deed.victims(Board::Cards), gone, "{game} {}", deed.action);
                    takes += gone.len();
                }
            }
            state.apply(mover, legal[chance.below(legal.len() as u32) as usize]).unwrap();
        }
    }
    assert!(takes > 10, "{takes}");
}

#[test]
fn a_drawback_names_the_reply() {
    for (fen, action, drawback) in [
        ("4k3/8/8/2p5/3R4/8/7P/4K3 w", "h2h3", Some("lets cxd4 take the rook on d4")),
        ("r5k1/5ppp/8/8/8/8/5PPP/1R4K1 w", "b1a1", Some("loses at once to Rxa1#")),
        ("4k3/p7/8/8/8/8/P7/4K3 w", "e1e2", None),
    ] {
        let (setup, state, line) = line(fen, action);
        assert_eq!(line.drawback(&setup, &state).map(|it| it.en).as_deref(), drawback);
    }
}

#[test]
fn a_blunder_loses_much_and_the_best_move_nothing() {
    let (setup, state, _) = line("4k3/7p/8/2p5/3R4/8/7P/4K3 w", "d4d1");
    let weigh = |action: Action| quick(&setup, 50_000).appraise(&state, action, 0.into());
    let blunder = weigh("h2h3".parse().unwrap()).unwrap();
    assert!(blunder.loss() > 0.3, "{blunder:?}");
    assert_eq!(weigh(blunder.best.action).unwrap().loss(), 0.0);
    assert_eq!(weigh("e1e3".parse().unwrap()), None);
}

#[test]
fn verdicts_reasons_and_tips_do_not_change_when_faces_never_seen_are_shuffled() {
    let mut shuffled = 0;
    for setup in games().into_iter().flat_map(|game| game.tables()).filter(Setup::has_secrets) {
        let (mut state, mut chance, search) = (setup.start(3).unwrap(), Chance::new(4), quick(&setup, 1500));
        for played in 0..24 {
            let Some((seat, action)) = state.turn().zip(chance.pick(&state.legal())) else { break };
            if played % 8 == 7 {
                let twin = state.redeal(Viewer::Seat(seat), Recall::Seen, &mut chance);
                let [one, other] = [&state, &twin].map(|state| {
                    let weighed = search.appraise(state, action, 5.into()).unwrap();
                    (weighed.best.why(&setup, state), weighed.played.drawback(&setup, state), state.tips(seat), weighed)
                });
                assert_eq!(one, other, "{}", name(&setup));
                shuffled += usize::from(state.view(Viewer::AllSeeing) != twin.view(Viewer::AllSeeing));
            }
            state.apply(seat, action).unwrap();
        }
    }
    assert!(shuffled > 100, "{shuffled}");
}

#[test]
fn a_tip_comes_when_its_rule_first_matters() {
    let setup = base(crate::find("cards-92").unwrap());
    let (mut state, mut chance, mut told) = (setup.start(1).unwrap(), Chance::new(1), Vec::new());
    let rules = |state: &State| state.tips(state.turn().unwrap()).into_iter().map(|tip| tip.rule).collect::<Vec<_>>();
    assert_eq!(rules(&state)[0], "face_down");
    assert!(rules(&state).contains(&"open".into()));
    assert!(!rules(&state).contains(&"opened".into()));
    while let Some((seat, action)) = state.turn().zip(chance.pick(&state.legal())) {
        told.extend(rules(&state));
        state.apply(seat, action).unwrap();
    }
    assert!(["opened", "pass", "rank", "trump"].iter().all(|rule| told.contains(&rule.to_string())), "{told:?}");
    assert!(!told.contains(&"one_suit".into()));
}

#[test]
fn every_shipped_puzzle_is_legal_and_has_its_answer() {
    assert_eq!(Puzzle::all().len(), include_str!("../../puzzles.tsv").lines().count());
    let mut missed = Vec::new();
    for puzzle in Puzzle::all() {
        let state = puzzle.position().unwrap_or_else(|| panic!("{puzzle} is not legal"));
        assert!(state.legal().contains(&puzzle.answer), "{puzzle}");
        // A search under another seed than any that mined it, and then the full proof if that one is in doubt.
        let found = quick(&puzzle.setup, 30_000).choose(&state, &mut Chance::new(77));
        missed.extend((found != Some(puzzle.answer) && !puzzle.holds()).then(|| puzzle.to_string()));
    }
    assert_eq!(missed, [""; 0], "mine engine/puzzles.tsv again, as docs/study.md says");
}

#[test]
fn a_game_has_thirty_puzzles_or_none_and_each_from_a_deal_of_its_own() {
    let mut with_puzzles = 0;
    for game in games() {
        let of_game = Puzzle::all().iter().filter(|puzzle| puzzle.setup.descriptor().id == game.id);
        let numbers: std::collections::BTreeSet<u32> = of_game.clone().map(|puzzle| puzzle.number).collect();
        assert!(numbers.len() == of_game.count() && !(1..30).contains(&numbers.len()), "{}", game.id);
        with_puzzles += usize::from(!numbers.is_empty());
    }
    assert!(with_puzzles >= 25, "{with_puzzles}");
}

#[test]
fn mining_finds_a_shipped_puzzle_again() {
    let shipped = Puzzle::all().iter().find(|it| it.setup.descriptor().id == "draughts" && it.grade > 1).unwrap();
    assert_eq!(Puzzle::mine(&shipped.setup, shipped.number, shipped.grade).unwrap().to_string(), shipped.to_string());
}
