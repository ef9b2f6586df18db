//! The player's side: launcher, settings, saves and palettes.

mod edits;
mod outputs;
mod program;
mod released;
mod saves;
