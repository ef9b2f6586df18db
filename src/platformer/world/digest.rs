//! Checksums of a level, by which a save knows that the level has been edited.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use crate::platformer::content::{Level, Terrain};

/// Saves hold these, so what goes into them must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelDigest {
    terrain: u32,
    pub(super) objects: u32,
}

impl LevelDigest {
    pub fn of(level: &Level) -> Self {
        Self { terrain: terrain_digest(level.terrain()), objects: objects_digest(level) }
    }
}

/// Of what the cells are made of, and not of how they look. Each is sampled along a diagonal.
fn terrain_digest(terrain: Terrain) -> u32 {
    let tile = terrain.tile_size();
    let cells = terrain.size() / tile;
    let mut digest = crc32fast::Hasher::new();
    add_numbers(&mut digest, &[tile.x, tile.y, cells.x]);
    let mut row = Vec::new();
    for y in 0..cells.y {
        row.clear();
        for x in 0..cells.x {
            let corner = ivec2(x, y) * tile;
            row.extend([IVec2::ZERO, tile / 2, tile - 1].map(|within| terrain.at(corner + within) as u8));
        }
        digest.update(&row);
    }
    digest.finalize()
}

fn objects_digest(level: &Level) -> u32 {
    let mut digest = crc32fast::Hasher::new();
    for placed in &level.placements {
        for name in [&placed.logic, &placed.image_set, &placed.animation, &placed.text] {
            digest.update(name.as_bytes());
        }
        let scalars = [
            placed.powerup,
            placed.damage,
            placed.smarts,
            placed.health,
            placed.counter,
            placed.speed,
            placed.direction,
            placed.dynamic_flags,
            placed.draw_flags,
        ];
        add_numbers(&mut digest, &scalars);
        add_numbers(&mut digest, &placed.user);
        for point in [placed.position, placed.speed_xy, placed.extent] {
            add_numbers(&mut digest, &point.to_array());
        }
        for area in [placed.limits, placed.move_rect, placed.user_rects[0], placed.user_rects[1]] {
            add_numbers(&mut digest, &<[i32; 4]>::from(area));
        }
    }
    digest.finalize()
}

fn add_numbers(digest: &mut crc32fast::Hasher, numbers: &[i32]) {
    for number in numbers {
        digest.update(&number.to_le_bytes());
    }
}
