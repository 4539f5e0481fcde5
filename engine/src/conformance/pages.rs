//! Every rules page has its sections, and diagrams that the client can draw.

use super::{Check, expect_all, games, is_russian};
use crate::{Action, Board, Card, Cell, Descriptor, Seat, Setup, Spot};

/// In order, in English and Russian. The first four must be there.
const SECTIONS: [[&str; 2]; 6] = [
    ["Goal", "Цель"],
    ["Set-up", "Расстановка"],
    ["A turn", "Ход"],
    ["The end", "Конец игры"],
    ["Fine points", "Тонкости"],
    ["How this differs from the usual rules", "Отличия от обычных правил"],
];

/// A page's sections, as indices into [`SECTIONS`].
fn sections(page: &str, language: usize) -> Result<Vec<usize>, String> {
    ensure!(page.starts_with("## "), "a page starts with its first section");
    let index =
        |title| SECTIONS.iter().position(|names| names[language] == title).ok_or(format!("stray section {title}"));
    let found: Vec<usize> =
        page.lines().filter_map(|line| line.strip_prefix("## ")).map(index).collect::<Result<_, _>>()?;
    ensure!(
        found.starts_with(&[0, 1, 2, 3]) && found.is_sorted_by(|a, b| a < b),
        "sections are missing or out of order"
    );
    Ok(found)
}

/// Each fenced block's kind, and its lines but for the caption.
fn blocks(page: &str) -> Vec<(&str, Vec<&str>)> {
    let fenced = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let drawn = |line: &&str| !line.is_empty() && !line.starts_with("caption: ");
    fenced.map(|(kind, body)| (kind, body.lines().map(str::trim).filter(drawn).collect())).collect()
}

fn is_spot(board: Board, name: &str) -> bool {
    let of_seat = |seat| (1..=5).map(move |step| Spot::Column(seat, step)).chain([Spot::Yard(seat), Spot::Home(seat)]);
    match board {
        Board::Snakes => (0..=100).map(Spot::Square).any(|spot| spot.to_string() == name),
        Board::Ludo => {
            (0..52).map(Spot::Ring).chain(Seat::all(4).flat_map(of_seat)).any(|spot| spot.to_string() == name)
        }
        _ => name.parse::<Cell>().is_ok(),
    }
}

fn is_face(board: Board, face: &str) -> bool {
    match board {
        Board::Cards => face == "?" || face.parse::<Card>().is_ok(),
        _ => matches!(face.as_bytes(), [b'A'..=b'Z' | b'1'..=b'9']),
    }
}

fn diagram_line(board: Board, line: &str) -> Check {
    let is_stack = |stack: &str| {
        let (spot, faces) = stack.trim().split_once(' ').unwrap_or_default();
        is_spot(board, spot) && faces.split('/').all(|face| is_face(board, face))
    };
    let (key, items) = line.split_once(": ").unwrap_or_default();
    let mut words = items.split([' ', ',']).filter(|word| !word.is_empty());
    let parses = match key {
        "move" => words.all(|action| action.parse::<Action>().is_ok()),
        "mark" => words.all(|spot| is_spot(board, spot)),
        _ => (key == "-" || key.parse().is_ok_and(|seat: u8| seat < Seat::MOST)) && items.split(',').all(is_stack),
    };
    ensure!(parses, "the diagram line {line:?} does not parse");
    Ok(())
}

fn page(game: &Descriptor) -> Check {
    let (en, ru) = (game.page.en, game.page.ru);
    ensure!(is_russian(ru), "the Russian page is not in Russian");
    ensure!(sections(en, 0)? == sections(ru, 1)?, "the languages have different sections");
    ensure!(blocks(en) == blocks(ru), "the languages have different diagrams");
    ensure!(blocks(en).iter().any(|(kind, _)| *kind == "start"), "there is no start block");
    for (kind, lines) in blocks(en) {
        match kind {
            "start" => {
                let options =
                    lines.iter().flat_map(|line| line.split(' ')).map(|set| set.split_once('=').unwrap_or((set, "")));
                Setup::new(game.id, options, None).map_err(|error| format!("in a start block, {error}"))?;
            }
            "diagram" => lines.iter().try_for_each(|line| diagram_line(game.board, line))?,
            _ => return Err(format!("a block is of the unknown kind {kind:?}")),
        }
    }
    Ok(())
}

#[test]
fn every_rules_page_has_its_sections_and_diagrams() {
    expect_all(games().into_iter().map(|game| page(game).map_err(|failure| format!("{}: {failure}", game.id))));
}
