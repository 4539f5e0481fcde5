//! The real binary, tested from outside: over real sockets, against real databases.
//!
//! Run them with `scripts/test cargo test --test server [FILTER]`, which provides PostgreSQL.

#[macro_use]
mod support;

mod accounts;
mod bots;
mod catalogue;
mod chat;
mod clocks;
mod commands;
mod example;
mod lists;
mod load;
mod monitoring;
mod offers;
mod operator;
mod pairing;
mod play;
mod presence;
mod proxy;
mod quotas;
mod ratings;
mod records;
mod restarts;
mod schemas;
mod secrets;
mod sockets;
mod tables;
