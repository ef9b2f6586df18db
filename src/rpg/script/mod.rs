//! A machine that runs event scripts. A script that waits is plain data, so a game can be saved in mid-sentence.

mod actions;
mod conditions;
mod machine;
#[cfg(test)]
mod tests;
mod timed;

pub use machine::{Answer, Machine, Request};
