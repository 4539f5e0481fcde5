//! The table, with no socket and no sleep.
