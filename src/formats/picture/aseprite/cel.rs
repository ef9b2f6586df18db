//! Cels and tile sets: pixels as they are stored, and how they are unpacked.

use std::io::Read;
use std::sync::{Arc, OnceLock};

use flate2::read::ZlibDecoder;
use glam::{IVec2, UVec2, uvec2};

use super::{WHAT, damaged};
use crate::formats::bitmap::area;
use crate::formats::{FormatError, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ColorMode {
    Indexed,
    Grey,
    Rgba,
}

impl ColorMode {
    pub fn bytes_per_pixel(self) -> usize {
        match self {
            Self::Indexed => 1,
            Self::Grey => 2,
            Self::Rgba => 4,
        }
    }
}

/// What one layer has in one frame.
#[derive(Clone)]
pub struct Cel {
    pub layer: usize,
    pub corner: IVec2,
    pub opacity: u8,
    /// How many layers it moves up by.
    pub z_index: i16,
    /// In pixels, or in tiles for a tile map.
    pub size: UVec2,
    /// Linked cels share it.
    pub data: Stored,
    pub tile_format: Option<TileFormat>,
}

#[derive(Clone)]
pub struct Stored {
    pub bytes: Arc<[u8]>,
    pub is_compressed: bool,
}

impl Stored {
    /// No more than `length` bytes are ever inflated.
    pub fn unpack(&self, length: usize) -> Result<Vec<u8>> {
        let source: Box<dyn Read> = if self.is_compressed {
            Box::new(ZlibDecoder::new(&*self.bytes))
        } else {
            Box::new(&*self.bytes)
        };
        let mut unpacked = Vec::new();
        source.take(length as u64).read_to_end(&mut unpacked).map_err(FormatError::undecodable(WHAT))?;
        if unpacked.len() < length { Err(damaged("a cel has too few pixels")) } else { Ok(unpacked) }
    }
}

/// Which bits of a tile map's cell say what.
#[derive(Clone, Copy)]
pub struct TileFormat {
    pub bytes_per_cell: usize,
    pub number: u32,
    pub flip_x: u32,
    pub flip_y: u32,
    pub flip_diagonal: u32,
}

pub struct Tileset {
    pub id: u32,
    pub tile_size: UVec2,
    pub count: u32,
    /// The tiles, one under another.
    pub data: Stored,
    pub unpacked: OnceLock<Vec<u8>>,
}

impl Tileset {
    /// The stored pixels of a tile map. `clear` is a pixel for the cells that have no tile.
    pub fn lay_out(&self, cel: &Cel, format: TileFormat, clear: &[u8]) -> Result<Vec<u8>> {
        let pixel_bytes = clear.len();
        let tile_bytes = area(self.tile_size) as usize * pixel_bytes;
        let tiles = match self.unpacked.get() {
            Some(tiles) => tiles,
            None => {
                let tiles = self.data.unpack(self.count as usize * tile_bytes)?;
                self.unpacked.get_or_init(|| tiles)
            }
        };

        let size = cel.size * self.tile_size;
        let mut pixels = clear.repeat(area(size) as usize);
        let cells = cel.data.unpack(area(cel.size) as usize * format.bytes_per_cell)?;
        for (place, cell) in (0..).zip(cells.chunks_exact(format.bytes_per_cell)) {
            let cell = cell.iter().rev().fold(0, |cell, &byte| cell << 8 | u32::from(byte));
            let Some(tile) = tiles.chunks_exact(tile_bytes).nth((cell & format.number) as usize) else {
                continue;
            };
            let corner = uvec2(place % cel.size.x, place / cel.size.x) * self.tile_size;
            for y in 0..self.tile_size.y {
                for x in 0..self.tile_size.x {
                    let Some(source) = self.source_of(uvec2(x, y), cell, format) else { continue };
                    let from = (source.y * self.tile_size.x + source.x) as usize * pixel_bytes;
                    let to = ((corner.y + y) * size.x + corner.x + x) as usize * pixel_bytes;
                    pixels[to..][..pixel_bytes].copy_from_slice(&tile[from..][..pixel_bytes]);
                }
            }
        }
        Ok(pixels)
    }

    /// Which of a tile's pixels shows at a place in its cell. A turned tile that is not square leaves gaps.
    fn source_of(&self, place: UVec2, cell: u32, format: TileFormat) -> Option<UVec2> {
        let mirrored = self.tile_size - 1 - place;
        let x = if cell & format.flip_x != 0 { mirrored.x } else { place.x };
        let y = if cell & format.flip_y != 0 { mirrored.y } else { place.y };
        let source = if cell & format.flip_diagonal != 0 { uvec2(y, x) } else { uvec2(x, y) };
        source.cmplt(self.tile_size).all().then_some(source)
    }
}
