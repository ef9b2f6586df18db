//! What most games use: `use palcade::prelude::*;`

pub use glam::{BVec2, IVec2, UVec2, Vec2, bvec2, ivec2, uvec2, vec2};

pub use crate::base::{Palette, Rgb, colors};
pub use crate::draw::{
    Align, Blend, DrawList, Emitter, Fill, Font, Light, Scanline, Sprite, Text, Tile, TileMap, Transform,
    Walls,
};
pub use crate::kit::{
    Action, App, Button, Direction, Error, Key, MouseButton, Music, PadButton, Player, Random, Sound, Tick,
};
#[cfg(feature = "window")]
pub use crate::kit::{Asset, Assets, Headless, Image, Map, MapObject, Setup, Sheet, SpriteAnimation};
