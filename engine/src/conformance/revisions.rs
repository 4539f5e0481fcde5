//! Every revision of every game plays as `revisions.tsv` records it, so a stored match can always be replayed.
//!
//! A row is never rewritten. `IGROTEKA_RECORD=1` appends the rows that a new game, option or revision lacks.

use std::collections::BTreeMap;
use std::io::Write;
use std::{env, fmt, fs};

use sha2::{Digest, Sha256};

use super::digest::digest;
use super::{Check, each_option_value, expect_all, games, setups};
use crate::{Descriptor, Setup};

const ROWS: &str = include_str!("revisions.tsv");
/// How many rows the last release had, and their SHA-256. Only a release changes this.
const RELEASED: (usize, &str) = (513, "f0e5d824f4db9dff406e8a0e0c284c54b1998d513687baa0aac1447d4544d9d3");
/// How many matches a new row is of. A table whose own ending is rare may be given more.
const MATCHES: u64 = 6;

/// A table under one revision of its game.
struct Table {
    game: &'static str,
    revision: u32,
    seats: u8,
    /// The first table of a revision has every option, and the others what they change in that.
    options: String,
    matches: u64,
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\t{}\t{}\t{}\t{}", self.game, self.revision, self.seats, self.options, self.matches)
    }
}

impl Table {
    /// The table of a setup, written as a change to `first` if there is one.
    fn of(setup: &Setup, first: Option<&Setup>) -> Self {
        let changed = setup
            .options()
            .iter()
            .filter(|&(key, value)| first.is_none_or(|first| first.options().get(key) != Some(value)));
        let options: Vec<String> = changed.map(|(key, value)| format!("{key}={value}")).collect();
        Self {
            game: setup.descriptor().id,
            revision: setup.revision(),
            seats: setup.seats(),
            options: options.join(" "),
            matches: MATCHES,
        }
    }

    fn is_among(&self, tables: &[Self]) -> bool {
        tables.iter().any(|other| (other.seats, &other.options) == (self.seats, &self.options))
    }

    /// Sets the table up as a stored match is, from every option with its value.
    fn setup(&self, first: &Self) -> Result<Setup, String> {
        let written = first.options.split_whitespace().chain(self.options.split_whitespace());
        let stored: BTreeMap<&str, &str> = written.map(|setting| setting.split_once('=').unwrap()).collect();
        let setup = Setup::under(self.revision, self.game, &stored, Some(self.seats));
        let setup = setup.map_err(|error| format!("{self} is refused: {error}"))?;
        for (key, value) in stored {
            let now = setup.options().get(key).map(ToString::to_string);
            ensure!(now.as_deref() == Some(value), "{self}: the stored {key}={value} becomes {now:?}");
        }
        Ok(setup)
    }
}

fn rows() -> impl Iterator<Item = &'static str> {
    ROWS.lines().filter(|line| !line.starts_with('#')).skip(1)
}

/// The tables of one revision of a game, each with its digest.
fn recorded(game: &Descriptor, revision: u32) -> Vec<(Table, &'static str)> {
    let read = |row: &'static str| {
        let [game, revision, seats, options, matches, digest] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row:?} has not six columns")
        };
        let (revision, seats) = (revision.parse().unwrap(), seats.parse().unwrap());
        (Table { game, revision, seats, options: options.into(), matches: matches.parse().unwrap() }, digest)
    };
    rows().map(read).filter(|(table, _)| (table.game, table.revision) == (game.id, revision)).collect()
}

fn plays_as_recorded(game: &Descriptor, revision: u32) -> Vec<Check> {
    let rows = recorded(game, revision);
    let check = |(table, recorded): &(Table, &str)| {
        let same = digest(&table.setup(&rows[0].0)?, table.matches) == *recorded;
        ensure!(same, "{table} no longer plays as recorded: make the change a branch on a new revision");
        Ok(())
    };
    rows.iter().map(check).collect()
}

#[test]
fn every_revision_plays_as_recorded() {
    let revisions = |game: &'static Descriptor| (1..=game.revision).map(move |revision| (game, revision));
    expect_all(games().into_iter().flat_map(revisions).flat_map(|(game, number)| plays_as_recorded(game, number)));
}

#[test]
fn the_released_rows_are_as_they_were_released() {
    let hash = rows().take(RELEASED.0).fold(Sha256::new(), |hash, row| hash.chain_update(row).chain_update("\n"));
    assert_eq!(format!("{:x}", hash.finalize()), RELEASED.1, "a released row has been edited or removed");
}

/// What the newest revision must record: each variant and option, tables of several, and all that the last one did.
fn due(game: &'static Descriptor) -> Vec<Table> {
    let variants = setups(game);
    let several = variants
        .iter()
        .filter(|setup| *setup.seat_range().end() > 2)
        .flat_map(|setup| [3, *setup.seat_range().end()].map(|seats| setup.clone().with_seats(seats).unwrap()));
    let others = variants[1..].iter().cloned().chain(each_option_value(game).map(|(_, setup)| setup)).chain(several);
    let earlier = recorded(game, game.revision - 1).into_iter().skip(1);
    let earlier = earlier.map(|(table, _)| Table { revision: game.revision, ..table });
    let mut tables = vec![Table::of(&variants[0], None)];
    let later = others.map(|setup| Table::of(&setup, Some(&variants[0])));
    for table in earlier.chain(later) {
        // A correction may refuse a table that was allowed, as when its start position is now over.
        if !table.is_among(&tables) && table.setup(&tables[0]).is_ok() {
            tables.push(table);
        }
    }
    tables
}

/// The rows that the newest revision of a game lacks.
fn missing(game: &'static Descriptor) -> Vec<String> {
    let known: Vec<Table> = recorded(game, game.revision).into_iter().map(|(table, _)| table).collect();
    let due = due(game);
    let first = known.first().unwrap_or(&due[0]);
    let lacking = due.iter().skip(usize::from(!known.is_empty())).filter(|table| !table.is_among(&known));
    lacking.map(|table| format!("{table}\t{}\n", digest(&table.setup(first).unwrap(), table.matches))).collect()
}

#[test]
fn every_variant_and_option_of_the_newest_revision_is_recorded() {
    let missing: String = games().into_iter().flat_map(missing).collect();
    if env::var_os("IGROTEKA_RECORD").is_some() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/conformance/revisions.tsv");
        fs::File::options().append(true).open(path).unwrap().write_all(missing.as_bytes()).unwrap();
    } else {
        assert!(missing.is_empty(), "IGROTEKA_RECORD=1 appends these rows to revisions.tsv:\n{missing}");
    }
}
