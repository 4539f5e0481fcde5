//! The classics' move generators, against counts that were made elsewhere.

use igroteka_engine::Setup;

#[test]
fn every_count_is_matched() {
    for line in include_str!("perft.tsv").lines().filter(|line| !line.starts_with('#')) {
        let fields: Vec<&str> = line.split('\t').collect();
        let options = fields[3..].iter().map(|option| option.split_once('=').unwrap());
        let state = Setup::new(fields[0], options, None).unwrap().start(0).unwrap();
        assert_eq!(state.perft(fields[1].parse().unwrap()).to_string(), fields[2], "{line}");
    }
}
