//! The engine from outside: its library, and the program as a player runs it. One binary keeps the build quick.

mod allocations;
mod bundles;
mod campaign;
mod cli;
mod devices;
mod drawing;
mod filters;
mod formats;
mod layers;
mod new_project;
mod particles;
mod pictures;
mod player;
mod real_data;
mod rpg;
mod saltwind;
mod sound_files;
mod support;
mod viewer;
