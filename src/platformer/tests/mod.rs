//! The rules, in a player's words, on maps of a few tiles. They use Claw's tables and none of its data.

mod bosses;
mod enemies;
mod fighting;
mod habits;
mod harness;
mod hazards;
mod launchers;
mod moving;
mod pickups;
mod platforms;
mod simulation;
mod sounds;
