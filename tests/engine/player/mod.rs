//! The player's side: launcher, settings, saves and palettes.

mod program;
mod saves;
