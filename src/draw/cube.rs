//! A cube of all colours, which tables that answer for any colour are laid out by.

use std::sync::LazyLock;

use glam::{UVec3, Vec3};

use crate::base::Rgb;

/// The cube has a cell for the top five bits of each channel.
const CUBE_BITS: u32 = 5;
pub const DROPPED_BITS: u32 = 8 - CUBE_BITS;
pub const CUBE_SIDE: u32 = 1 << CUBE_BITS;
pub const CUBE_CELLS: usize = 1 << (3 * CUBE_BITS);
/// Cells are searched in blocks of this side, each with only the colours that are near it.
const BLOCK_SIDE: u32 = 4;
pub const BLOCK_CELLS: usize = BLOCK_SIDE.pow(3) as usize;

/// Red varies fastest.
#[inline]
pub fn number_of(cell: UVec3) -> usize {
    (cell.x | cell.y << CUBE_BITS | cell.z << (2 * CUBE_BITS)) as usize
}

/// The number of the cell that has a colour. `cube_cell` in `common.wgsl` is the same.
#[inline]
pub fn cell_of(Rgb(red, green, blue): Rgb) -> usize {
    number_of(UVec3::new(red.into(), green.into(), blue.into()) >> DROPPED_BITS)
}

/// A cell, and the colour in its middle.
#[derive(Clone, Copy)]
pub struct Cell {
    pub number: u16,
    pub luma: u8,
    pub oklab: Vec3,
}

/// A box of cells.
pub struct Block {
    pub cells: Vec<Cell>,
    /// In Oklab.
    pub centre: Vec3,
    /// No cell is further from the centre.
    pub radius: f32,
}

pub static BLOCKS: LazyLock<Vec<Block>> = LazyLock::new(|| {
    points_of_cube(CUBE_SIDE / BLOCK_SIDE).map(|block| Block::at(block * BLOCK_SIDE)).collect()
});

impl Block {
    fn at(first_cell: UVec3) -> Self {
        let cells = Vec::from_iter(points_of_cube(BLOCK_SIDE).map(|step| {
            let color = color_of(first_cell + step);
            Cell { number: number_of(first_cell + step) as u16, luma: color.luma(), oklab: color.oklab() }
        }));
        let centre = cells.iter().map(|cell| cell.oklab).sum::<Vec3>() / cells.len() as f32;
        let radius = cells.iter().map(|cell| cell.oklab.distance(centre)).fold(0.0, f32::max);
        Self { cells, centre, radius }
    }
}

/// The middle of a cell.
pub fn color_of(cell: UVec3) -> Rgb {
    let side = 256 / CUBE_SIDE;
    let color = cell * side + side / 2;
    Rgb(color.x as u8, color.y as u8, color.z as u8)
}

pub fn points_of_cube(side: u32) -> impl Iterator<Item = UVec3> {
    (0..side.pow(3)).map(move |number| UVec3::new(number % side, number / side % side, number / side / side))
}
