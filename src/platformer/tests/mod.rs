//! The rules, in a player's words, on maps of a few tiles. They use Claw's tables and none of its data.

mod enemies;
mod fighting;
mod kit;
mod moving;
mod pickups;
mod platforms;
mod simulation;
mod sounds;
