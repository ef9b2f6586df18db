//! The unseen plane that collides. Keeping it apart from those that are seen lets a ladder stand in water.

use glam::{IVec2, UVec2, ivec2};

use crate::base::Rect;
use crate::formats::map::{Attribute, Attributes, Map, Plane, PlaneStyle, TileKind};

/// A dry cell's tile is its attribute's code. A wet cell's is this much higher.
const FIRST_WET_TILE: u32 = Attribute::NAMES.len() as u32;

pub struct Collision(Plane);

impl Collision {
    pub fn new(size: UVec2, tile_size: IVec2) -> Self {
        let mut plane = Plane::empty("", size, tile_size, PlaneStyle { hidden: true, ..PlaneStyle::at(0) });
        plane.cells.fill(Attribute::Clear as u32);
        Self(plane)
    }

    /// Water makes a cell wet, and leaves its attribute. Any other attribute replaces that, and leaves it wet.
    pub fn add(&mut self, cell_index: usize, attribute: Attribute) {
        let tile = &mut self.0.cells[cell_index];
        *tile = match attribute {
            Attribute::Clear => *tile,
            Attribute::Water => FIRST_WET_TILE + *tile % FIRST_WET_TILE,
            _ if *tile >= FIRST_WET_TILE => FIRST_WET_TILE + attribute as u32,
            _ => attribute as u32,
        };
    }

    /// Adds it to the map, and puts all planes in order.
    pub fn finish(self, map: &mut Map) {
        let tile_size = self.0.tile_size;
        map.tile_kinds.clear();
        for outside in [Attribute::Clear, Attribute::Water] {
            map.tile_kinds.extend(Attribute::NAMES.map(|(_, inside)| tile_kind(tile_size, outside, inside)));
        }

        map.planes.sort_by_key(|plane| plane.style.z);
        let main = map.planes.partition_point(|plane| plane.style.z <= 0);
        map.planes.insert(main, self.0);
        map.main_plane = Some(main);
    }
}

/// A floor takes the top quarter of its tile, and what kills takes the bottom half.
fn tile_kind(size: IVec2, outside: Attribute, inside: Attribute) -> TileKind {
    const NOWHERE: Rect = Rect::new(-1, -1, -1, -1);

    let rect = match inside {
        Attribute::Clear => NOWHERE,
        Attribute::Ground => Rect::spanning(IVec2::ZERO, ivec2(size.x, size.y / 4)),
        Attribute::Death => Rect::spanning(ivec2(0, size.y / 2), size),
        Attribute::Solid | Attribute::Climb | Attribute::Water => Rect::spanning(IVec2::ZERO, size),
    };
    TileKind { size, attributes: Attributes::Double { outside: outside as i32, inside: inside as i32, rect } }
}
