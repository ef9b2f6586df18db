//! Turns a world into a draw list. Nothing here can change the game.

mod context;
mod draw_order;
mod hud;
pub mod level;
mod lighting;
mod lightning;
mod line_effects;
mod objects;
mod parchment;
mod planes;
pub mod posters;
pub mod screens;
mod sprites;
mod tile_maps;
mod tiled_layers;
mod transform;

pub use context::ViewContext;
