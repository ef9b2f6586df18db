//! Works out which parts of its pictures a map shows, and numbers them. Each such part is a stamp.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use glam::{Affine2, IVec2, Mat2, UVec2, Vec2, Vec2Swizzles, ivec2, vec2};

use super::budget::MapBudget;
use super::error::{Result, TiledError, within};
use super::gid::{TileId, hexagon_turn};
use super::map::{BOTTOM_LEFT, MAX_TILE_SIDE_PX, Orientation, TiledMap};
use super::object::TiledObject;
use super::paths::ReadFile;
use super::remarks::Remarks;
use super::tileset::{AnimationFrame, Area, Image};
use crate::base::Rect;
use crate::formats::map::{Stamp, TileArt, TileFrame, TilePicture};
use crate::formats::{check_limit, picture};

pub const UNIT_SQUARE: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
/// Sines and cosines are a little off at right angles, which must not add a row of pixels.
const SLACK_PX: f32 = 0.01;
/// An `f32` counts whole pixels exactly up to here.
const FARTHEST_PX: Vec2 = Vec2::splat(16_000_000.0);

/// A tile as it is drawn.
#[derive(Clone, Copy)]
pub struct DrawnTile {
    /// Of a stamp or an animation.
    pub number: u16,
    /// Around the point that it is placed by.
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

impl Fit {
    fn to_bits(self) -> [u32; 5] {
        [self.size.x, self.size.y, self.alignment.x, self.alignment.y, self.degrees].map(f32::to_bits)
    }
}

/// Uses of a tile that agree in this look the same.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct TileUse {
    tile: TileId,
    is_animated: bool,
    fit_bits: [u32; 5],
}

#[derive(Clone, Copy)]
struct FoundPicture {
    /// Among the art's pictures.
    index: usize,
    size: UVec2,
}

/// A part of one of the art's pictures.
#[derive(Clone, Copy)]
struct PictureArea {
    picture: usize,
    area: Area,
}

pub struct StampSet<'a> {
    map: &'a TiledMap,
    read_file: ReadFile<'a>,
    pub budget: &'a mut MapBudget,
    pub remarks: Remarks,
    /// The pictures that are not there. Their tiles are left out.
    pub missing: BTreeSet<String>,
    pub art: TileArt,
    /// Of stamps and animations.
    count: u64,
    pictures: HashMap<Image, Option<FoundPicture>>,
    known: BTreeMap<TileUse, Vec<DrawnTile>>,
}

impl<'a> StampSet<'a> {
    pub fn new(
        map: &'a TiledMap,
        read_file: ReadFile<'a>,
        budget: &'a mut MapBudget,
        remarks: Remarks,
    ) -> Self {
        Self {
            map,
            read_file,
            budget,
            remarks,
            missing: BTreeSet::new(),
            art: TileArt::default(),
            count: 0,
            pictures: HashMap::new(),
            known: BTreeMap::new(),
        }
    }

    /// A cell's tile, placed by the cell's bottom left corner. `None` if its picture is missing.
    pub fn of_cell(&mut self, tile: TileId) -> Result<Option<DrawnTile>> {
        self.of_whole_tile(tile, BOTTOM_LEFT, 0.0)
    }

    /// A cell's tile in any orientation, and the point that it is placed by, from the cell's bottom left corner.
    pub fn of_gid(&mut self, gid: u32) -> Result<Option<(DrawnTile, Vec2)>> {
        let tile = self.map.tile(gid).ok_or(TiledError::UnknownTile(gid))?;
        let degrees = hexagon_turn(gid);
        if self.map.orientation != Orientation::Hexagonal || degrees == 0.0 {
            return Ok(self.of_cell(tile)?.map(|drawn| (drawn, Vec2::ZERO)));
        }
        let centre = self.size_of(tile)? * vec2(0.5, -0.5);
        Ok(self.of_turned_cell(tile.without_transposing(), degrees)?.map(|drawn| (drawn, centre)))
    }

    /// As [`Self::of_cell`], but turned about its centre, and placed by that.
    fn of_turned_cell(&mut self, tile: TileId, degrees: f32) -> Result<Option<DrawnTile>> {
        self.of_whole_tile(tile, Vec2::splat(0.5), degrees)
    }

    fn of_whole_tile(&mut self, tile: TileId, alignment: Vec2, degrees: f32) -> Result<Option<DrawnTile>> {
        let tileset = &self.map.tilesets[tile.tileset];
        let size = if tileset.fits_cells { self.map.tile_size.as_vec2() } else { Vec2::ZERO };
        match self.of_tile(tile, Fit { size, alignment, degrees })?[..] {
            [] => Ok(None),
            [whole] => Ok(Some(whole)),
            _ => Err(TiledError::TileTooLarge { tile_set: tileset.name.clone(), max_px: MAX_TILE_SIDE_PX }),
        }
    }

    /// The parts of a tile object, placed by its position.
    pub fn of_object(&mut self, object: &TiledObject, usual_alignment: Vec2) -> Result<Vec<DrawnTile>> {
        let Some(tile) = object.tile else { return Ok(Vec::new()) };
        let alignment = self.map.alignment_of(object, usual_alignment);
        let parts = self.of_tile(tile, Fit { size: object.size, alignment, degrees: object.degrees })?;
        self.budget.spend_items(parts.len())?;
        Ok(parts)
    }

    /// The parts of a whole picture, placed by its top left corner, and its size.
    pub fn of_picture(&mut self, image: &Image) -> Result<(Vec<DrawnTile>, IVec2)> {
        let Some(found) = self.find_picture(image)? else { return Ok((Vec::new(), IVec2::ZERO)) };
        let whole =
            PictureArea { picture: found.index, area: Area { corner: UVec2::ZERO, size: found.size } };
        Ok((self.add_stamps(whole, Affine2::IDENTITY)?, found.size.as_ivec2()))
    }

    /// The size that a tile has in its picture.
    pub fn size_of(&mut self, tile: TileId) -> Result<Vec2> {
        Ok(self.find_tile(tile)?.map_or(Vec2::ZERO, |source| source.area.size.as_vec2()))
    }

    /// Fails if a picture that has been asked for is not there.
    pub fn check_for_missing(&self) -> Result<()> {
        match self.missing.first() {
            Some(path) => Err(TiledError::MissingFile { kind: "picture", path: path.clone() }),
            None => Ok(()),
        }
    }

    /// Goes on without the pictures that are missing so far. One that is asked for again is missed again.
    #[cfg(feature = "games")]
    pub fn forget_missing(&mut self) {
        self.missing.clear();
        self.pictures.retain(|_, found| found.is_some());
        self.known.retain(|_, parts| !parts.is_empty());
    }

    fn of_tile(&mut self, tile: TileId, fit: Fit) -> Result<Vec<DrawnTile>> {
        match self.map.tilesets[tile.tileset].tiles.get(&tile.number) {
            Some(own) => self.look_up_or_add(tile, &own.frames, fit),
            None => self.of_still_tile(tile, fit),
        }
    }

    /// Its own picture, whether or not it has an animation.
    fn of_still_tile(&mut self, tile: TileId, fit: Fit) -> Result<Vec<DrawnTile>> {
        self.look_up_or_add(tile, &[], fit)
    }

    fn look_up_or_add(
        &mut self,
        tile: TileId,
        frames: &[AnimationFrame],
        fit: Fit,
    ) -> Result<Vec<DrawnTile>> {
        let is_animated = !frames.is_empty();
        let tile_use = TileUse { tile, is_animated, fit_bits: fit.to_bits() };
        if let Some(parts) = self.known.get(&tile_use) {
            return Ok(parts.clone());
        }
        self.budget.spend_items(1 + frames.len())?;
        let parts =
            if is_animated { self.add_animation(tile, frames, fit)? } else { self.add_still(tile, fit)? };
        self.known.insert(tile_use, parts.clone());
        Ok(parts)
    }

    fn add_animation(&mut self, tile: TileId, frames: &[AnimationFrame], fit: Fit) -> Result<Vec<DrawnTile>> {
        let mut timeline = Vec::new();
        let mut frame_bounds = Vec::new();
        let mut end_millis = 0;
        for frame in frames {
            let [drawn] = self.of_still_tile(tile.with_number(frame.number), fit)?[..] else {
                let number = tile.number;
                let tileset = &self.map.tilesets[tile.tileset].name;
                self.remarks.add(format!(
                    "tile {number} of `{tileset}` stands still: a frame is missing or too large"
                ));
                return self.of_still_tile(tile, fit);
            };
            end_millis += u64::from(frame.millis);
            timeline.push(TileFrame { stamp: drawn.number, end_millis });
            frame_bounds.push(drawn.bounds);
        }
        let number = self.next_number()?;
        self.art.animations.0.insert(number, timeline);
        let bounds = frame_bounds.into_iter().reduce(Rect::union).unwrap_or_default();
        Ok(vec![DrawnTile { number, bounds }])
    }

    fn add_still(&mut self, tile: TileId, fit: Fit) -> Result<Vec<DrawnTile>> {
        let Some(source) = self.find_tile(tile)? else { return Ok(Vec::new()) };
        let tileset = &self.map.tilesets[tile.tileset];
        let own_size = source.area.size.as_vec2();
        let room = Vec2::select(fit.size.cmpeq(Vec2::ZERO), own_size, fit.size);
        let scale = tileset.scale_to_fit(own_size, room);

        // The tile is scaled and flipped about its centre, which is then put in the middle of its room.
        let swap = if tile.is_transposed() { Mat2::from_cols(Vec2::Y, Vec2::X) } else { Mat2::IDENTITY };
        let mirror = Mat2::from_diagonal(Vec2::select(tile.flips(), Vec2::NEG_ONE, Vec2::ONE));
        let room = if tile.is_transposed() { room.yx() } else { room };
        let centre = (0.5 - fit.alignment) * room + tileset.offset * scale;
        let transform = Affine2::from_angle(fit.degrees.to_radians())
            * Affine2::from_mat2_translation(mirror * swap * Mat2::from_diagonal(scale), centre)
            * Affine2::from_translation(-source.area.corner.as_vec2() - own_size / 2.0);
        self.add_stamps(source, transform)
    }

    fn find_tile(&mut self, tile: TileId) -> Result<Option<PictureArea>> {
        let tileset = &self.map.tilesets[tile.tileset];
        if let Some(image) = tileset.image_of(tile.number) {
            let Some(found) = self.find_picture(image)? else { return Ok(None) };
            if let Some(area) = tileset.area_of(tile.number, found.size) {
                return Ok(Some(PictureArea { picture: found.index, area }));
            }
        }
        self.remarks.add(format!(
            "tile {} of `{}` is in no picture's file, and is not shown",
            tile.number, tileset.name
        ));
        Ok(None)
    }

    fn find_picture(&mut self, image: &Image) -> Result<Option<FoundPicture>> {
        if let Some(&known) = self.pictures.get(image) {
            return Ok(known);
        }
        let found = self.add_picture(image)?;
        self.pictures.insert(image.clone(), found);
        Ok(found)
    }

    /// Tiled goes by a picture's real size, whatever the tile set says of it.
    fn add_picture(&mut self, image: &Image) -> Result<Option<FoundPicture>> {
        self.budget.spend_on_file()?;
        let Some(bytes) = (self.read_file)(&image.path) else {
            self.missing.insert(image.path.clone());
            return Ok(None);
        };
        let size = picture::size(&bytes).map_err(within(&image.path))?;
        self.budget.pixels.spend_on_file(&bytes)?;
        let index = self.art.pictures.len();
        self.art.pictures.push(TilePicture {
            path: image.path.clone(),
            transparent: image.transparent,
            stamps: Vec::new(),
        });
        Ok(Some(FoundPicture { index, size }))
    }

    /// In as many parts as it takes for each to fit a page of the atlas. `transform` is from the picture to
    /// the map.
    fn add_stamps(&mut self, source: PictureArea, transform: Affine2) -> Result<Vec<DrawnTile>> {
        let Area { corner, size } = source.area;
        let corners =
            UNIT_SQUARE.map(|unit| transform.transform_point2(corner.as_vec2() + unit * size.as_vec2()));
        let least = corners.into_iter().fold(FARTHEST_PX, Vec2::min);
        let most = corners.into_iter().fold(-FARTHEST_PX, Vec2::max);
        let start = (least + SLACK_PX).max(-FARTHEST_PX).floor().as_ivec2();
        let end = (most - SLACK_PX).min(FARTHEST_PX).ceil().as_ivec2();
        self.budget.pixels.spend((end - start).max(IVec2::ZERO).as_u64vec2().element_product())?;

        let area = Rect::spanning(corner.as_ivec2(), (corner + size).as_ivec2() - 1);
        let mut parts = Vec::new();
        for y in (start.y..end.y).step_by(MAX_TILE_SIDE_PX as usize) {
            for x in (start.x..end.x).step_by(MAX_TILE_SIDE_PX as usize) {
                let number = self.next_number()?;
                let bounds = Rect::spanning(ivec2(x, y), (ivec2(x, y) + MAX_TILE_SIDE_PX).min(end) - 1);
                let stamp = Stamp { number, area, bounds, to_picture: transform.inverse() };
                self.art.pictures[source.picture].stamps.push(stamp);
                parts.push(DrawnTile { number, bounds });
            }
        }
        Ok(parts)
    }

    fn next_number(&mut self) -> Result<u16> {
        let number = self.count;
        self.count += 1;
        check_limit("the number of different tiles in use", self.count, u16::MAX.into())?;
        Ok(number as u16)
    }
}
