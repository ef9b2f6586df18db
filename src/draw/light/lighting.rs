//! A frame's light as renderers take it.

use bytemuck::{Pod, Zeroable};
use glam::IVec2;

use crate::draw::shades::Shades;

/// The level of a channel of light at which a colour is as painted. A byte holds up to twice that.
pub(super) const FULL_LIGHT: u8 = 128;
/// Lights are worked out at points this many game pixels apart, and blended in between.
pub const LIGHT_SAMPLE_PX: i32 = 4;

/// A light in a frame: the instance that `light.wgsl` reads.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct LightInstance {
    /// In the light map's pixels.
    pub centre: [i16; 2],
    pub radius: i16,
    /// 1 or 0.
    pub casts_shadows: i16,
    /// Red, green and blue at the centre, where [`FULL_LIGHT`] is as painted. The fourth is not used.
    pub levels: [u16; 4],
}

/// The walls within a light's reach of the view.
#[derive(Debug, Default)]
pub struct WallGrid {
    /// 1 for a wall and 0 for none, row by row. It is empty if the frame has no walls.
    pub cells: Vec<u8>,
    pub columns: i32,
    pub cell_size: IVec2,
    /// The top left corner of the first cell, in the light map's pixels.
    pub corner: IVec2,
    /// At least 1.
    pub depth: u32,
}

/// A frame's light. Renderers turn it into a light map, which has a level for each game pixel in view.
#[derive(Clone, Copy)]
pub struct Lighting<'a> {
    /// The level everywhere, before any light.
    pub ambient: [u8; 3],
    pub lights: &'a [LightInstance],
    pub walls: &'a WallGrid,
    pub shades: &'a Shades,
    /// The light map's, in game pixels. It is a whole number of steps between samples.
    pub size: IVec2,
    /// Where the scene's top left corner is on the light map, in scene pixels.
    pub offset: IVec2,
}

impl Lighting<'_> {
    /// How many columns and rows of samples there are. The last of each lie on the map's far edges.
    pub fn samples(&self) -> IVec2 {
        self.size / LIGHT_SAMPLE_PX + 1
    }
}
