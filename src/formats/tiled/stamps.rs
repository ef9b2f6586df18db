//! Works out which parts of its pictures a map shows, and numbers them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use glam::{Affine2, IVec2, Mat2, UVec2, Vec2, Vec2Swizzles, ivec2, vec2};

use super::object::Object;
use super::tileset::{Image, TileId};
use super::{Budget, MAX_TILE_SIDE, Map, Read, Remarks, Result, fault, within, within_limit};
use crate::base::Rect;
use crate::formats::map::{Stamp, TileArt, TilePicture};
use crate::formats::picture;

pub const BOTTOM_LEFT: Vec2 = vec2(0.0, 1.0);
/// Sines and cosines are a little off at right angles, which must not add a row of pixels.
const SLACK: f32 = 0.01;

/// A tile as it is drawn: its number, and its box around the point that it is placed by.
#[derive(Clone, Copy)]
pub struct Shown {
    pub number: u16,
    pub bounds: Rect,
}

/// How a tile is fitted to a cell or an object.
#[derive(Clone, Copy)]
struct Fit {
    /// 0 is its own size.
    size: Vec2,
    alignment: Vec2,
    degrees: f32,
}

pub struct Stamps<'a> {
    map: &'a Map,
    read: Read<'a>,
    pub budget: &'a mut Budget,
    pub remarks: Remarks,
    /// The pictures that are not there. Their tiles are left out.
    pub missing: BTreeSet<String>,
    art: TileArt,
    count: u64,
    /// Each picture's place in the art, and its size.
    pictures: HashMap<Image, Option<(usize, UVec2)>>,
    /// By tile, whether it is animated, and the bits of its fit.
    known: BTreeMap<(TileId, bool, [u32; 5]), Vec<Shown>>,
}

impl<'a> Stamps<'a> {
    pub fn new(map: &'a Map, read: Read<'a>, budget: &'a mut Budget, remarks: Remarks) -> Self {
        Self {
            map,
            read,
            budget,
            remarks,
            missing: BTreeSet::new(),
            art: TileArt::default(),
            count: 0,
            pictures: HashMap::new(),
            known: BTreeMap::new(),
        }
    }

    pub fn finish(self) -> (TileArt, Vec<String>) {
        (self.art, self.remarks.0.into_iter().collect())
    }

    /// A cell's tile, placed by the cell's bottom left corner.
    pub fn of_cell(&mut self, tile: TileId) -> Result<Option<Shown>> {
        let set = &self.map.tilesets[tile.set];
        let size = if set.fits_cells { self.map.tile_size.as_vec2() } else { Vec2::ZERO };
        match self.tile(tile, true, Fit { size, alignment: BOTTOM_LEFT, degrees: 0.0 })?[..] {
            [] => Ok(None),
            [whole] => Ok(Some(whole)),
            _ => Err(fault(format!("a tile of `{}` is over {MAX_TILE_SIDE} pixels a side", set.name))),
        }
    }

    /// The parts of a tile object, placed by its position.
    pub fn of_object(&mut self, object: &Object, usual_alignment: Vec2) -> Result<Vec<Shown>> {
        let Some(tile) = object.tile else { return Ok(Vec::new()) };
        let alignment = object.alignment(&self.map.tilesets, usual_alignment);
        let parts = self.tile(tile, true, Fit { size: object.size, alignment, degrees: object.degrees })?;
        self.budget.spend_items(parts.len())?;
        Ok(parts)
    }

    /// The parts of a whole picture, placed by its top left corner, and its size.
    pub fn of_picture(&mut self, image: &Image) -> Result<(Vec<Shown>, IVec2)> {
        let Some((picture, size)) = self.picture(image)? else { return Ok((Vec::new(), IVec2::ZERO)) };
        Ok((self.stamp(picture, UVec2::ZERO, size, Affine2::IDENTITY)?, size.as_ivec2()))
    }

    /// The size that a tile has in its picture.
    pub fn size_of(&mut self, tile: TileId) -> Result<Vec2> {
        Ok(self.locate(tile)?.map_or(Vec2::ZERO, |(_, _, size)| size.as_vec2()))
    }

    fn tile(&mut self, tile: TileId, may_animate: bool, fit: Fit) -> Result<Vec<Shown>> {
        let own = self.map.tilesets[tile.set].tiles.get(&tile.number).filter(|_| may_animate);
        let frames = own.map_or(&[][..], |own| &own.frames);
        let bits = [fit.size.x, fit.size.y, fit.alignment.x, fit.alignment.y, fit.degrees].map(f32::to_bits);
        let key = (tile, !frames.is_empty(), bits);
        if let Some(parts) = self.known.get(&key) {
            return Ok(parts.clone());
        }
        self.budget.spend_items(1 + frames.len())?;
        let parts =
            if frames.is_empty() { self.still(tile, fit)? } else { self.animation(tile, frames, fit)? };
        self.known.insert(key, parts.clone());
        Ok(parts)
    }

    fn animation(&mut self, tile: TileId, frames: &[(u32, u32)], fit: Fit) -> Result<Vec<Shown>> {
        let mut ends = Vec::new();
        let mut bounds: Option<Rect> = None;
        let mut millis = 0;
        for &(number, duration) in frames {
            let [frame] = self.tile(tile.with_number(number), false, fit)?[..] else {
                let set = &self.map.tilesets[tile.set].name;
                self.remarks.add(format!(
                    "tile {} of `{set}` stands still: a frame is missing or too large",
                    tile.number
                ));
                return self.tile(tile, false, fit);
            };
            millis += u64::from(duration);
            ends.push((frame.number, millis));
            bounds = Some(bounds.map_or(frame.bounds, |bounds| bounds.union(frame.bounds)));
        }
        let number = self.next_number()?;
        self.art.animations.0.insert(number, ends);
        Ok(vec![Shown { number, bounds: bounds.unwrap_or_default() }])
    }

    fn still(&mut self, tile: TileId, fit: Fit) -> Result<Vec<Shown>> {
        let Some((picture, corner, own_size)) = self.locate(tile)? else { return Ok(Vec::new()) };
        let set = &self.map.tilesets[tile.set];
        let own = own_size.as_vec2();
        let room = Vec2::select(fit.size.cmpeq(Vec2::ZERO), own, fit.size);
        let scale = if set.keeps_shape { Vec2::splat((room / own).min_element()) } else { room / own };

        // The tile is scaled and flipped about its centre, which is then put in the middle of its room.
        let swap = if tile.is_transposed() { Mat2::from_cols(Vec2::Y, Vec2::X) } else { Mat2::IDENTITY };
        let mirror = Mat2::from_diagonal(Vec2::select(tile.flips(), Vec2::NEG_ONE, Vec2::ONE));
        let room = if tile.is_transposed() { room.yx() } else { room };
        let centre = (0.5 - fit.alignment) * room + set.offset * scale;
        let transform = Affine2::from_angle(fit.degrees.to_radians())
            * Affine2::from_mat2_translation(mirror * swap * Mat2::from_diagonal(scale), centre)
            * Affine2::from_translation(-corner.as_vec2() - own / 2.0);
        self.stamp(picture, corner, own_size, transform)
    }

    /// A tile's picture, and its corner and size there.
    fn locate(&mut self, tile: TileId) -> Result<Option<(usize, UVec2, UVec2)>> {
        let set = &self.map.tilesets[tile.set];
        if let Some(image) = set.image_of(tile.number) {
            let Some((picture, size)) = self.picture(image)? else { return Ok(None) };
            if let Some((corner, size)) = set.area_of(tile.number, size) {
                return Ok(Some((picture, corner, size)));
            }
        }
        self.remarks
            .add(format!("tile {} of `{}` is in no picture's file, and is not shown", tile.number, set.name));
        Ok(None)
    }

    /// Tiled goes by a picture's real size, whatever the tile set says of it.
    fn picture(&mut self, image: &Image) -> Result<Option<(usize, UVec2)>> {
        if let Some(&known) = self.pictures.get(image) {
            return Ok(known);
        }
        self.budget.spend_on_file()?;
        let mut found = None;
        if let Some(bytes) = (self.read)(&image.path) {
            found = Some((self.art.pictures.len(), picture::size(&bytes).map_err(within(&image.path))?));
            self.budget.pixels.spend_on_file(&bytes)?;
            let Image { path, transparent } = image.clone();
            self.art.pictures.push(TilePicture { path, transparent, stamps: Vec::new() });
        } else {
            self.missing.insert(image.path.clone());
        }
        self.pictures.insert(image.clone(), found);
        Ok(found)
    }

    /// In as many parts as it takes for each to fit a page of the atlas.
    fn stamp(
        &mut self,
        picture: usize,
        corner: UVec2,
        size: UVec2,
        transform: Affine2,
    ) -> Result<Vec<Shown>> {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]
            .map(|unit| transform.transform_point2(corner.as_vec2() + unit * size.as_vec2()));
        let farthest = Vec2::splat(16_000_000.0);
        let min = (corners.into_iter().fold(farthest, Vec2::min) + SLACK).max(-farthest).floor().as_ivec2();
        let end = (corners.into_iter().fold(-farthest, Vec2::max) - SLACK).min(farthest).ceil().as_ivec2();
        self.budget.pixels.spend((end - min).max(IVec2::ZERO).as_u64vec2().element_product())?;

        let area = Rect::spanning(corner.as_ivec2(), (corner + size).as_ivec2() - 1);
        let starts = |axis: usize| (min[axis]..end[axis]).step_by(MAX_TILE_SIDE as usize);
        let mut parts = Vec::new();
        for start in starts(1).flat_map(|y| starts(0).map(move |x| ivec2(x, y))) {
            let number = self.next_number()?;
            let bounds = Rect::spanning(start, (start + MAX_TILE_SIDE).min(end) - 1);
            self.art.pictures[picture].stamps.push(Stamp {
                number,
                area,
                bounds,
                to_picture: transform.inverse(),
            });
            parts.push(Shown { number, bounds });
        }
        Ok(parts)
    }

    fn next_number(&mut self) -> Result<u16> {
        self.count += 1;
        Ok(within_limit("the number of different tiles in use", self.count, u16::MAX.into())? as u16 - 1)
    }
}
