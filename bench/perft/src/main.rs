//! The peer of `igroteka perft chess 6`.

fn main() {
    println!("{}", shakmaty::perft(&shakmaty::Chess::default(), 6));
}
