//! The igroteka server. This library exists for the `igroteka` command; to build on the project, use
//! `igroteka-engine` for the rules and `igroteka-protocol` for the messages.
//!
//! An action travels one way: `socket` → the match's `room` → its `table` and the engine → `store` →
//! one diff for each audience → sockets.

#![cfg_attr(not(test), warn(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

#[macro_use]
mod refusal;

mod app;
mod bots;
mod catalogue;
mod cli;
mod cluster;
mod http;
mod hub;
mod identity;
mod lease;
mod limits;
mod load;
mod metrics;
mod operator;
mod passwords;
mod rating;
mod room;
mod socket;
mod store;
mod table;
mod time;
mod upkeep;
mod verify;
mod words;

pub use cli::run;
pub use verify::{RecordError, read_record, verify};
