//! Feeds damaged copies of good files to everything that reads a player's files.
//!
//! It is seeded, and quick. `PALCADE_FUZZ_SECONDS` gives each reader that long instead, `PALCADE_FUZZ_ONLY`
//! picks one, and `PALCADE_FUZZ_FILES` lists folders with more samples.

mod art;
mod damage;
mod games;
mod harness;
mod parser;
mod parsers;
mod states;
