//! Event scripts: their instructions, and a machine that runs them and waits as data.

mod actions;
mod machine;
mod show;
#[cfg(test)]
mod tests;

pub use machine::{Answer, Machine, Request};
