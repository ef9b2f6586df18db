//! Any map as a picture, with the size and layout that Tiled's own `tmxrasterizer` gives it.

use std::collections::HashMap;
use std::time::Duration;

use glam::{BVec2, I64Vec2, Vec2, i64vec2};

use super::budget::MapBudget;
use super::canvas::{MapCanvas, PlacedTile, TileImage};
use super::cells::Chunk;
use super::error::{Result, TiledError, within};
use super::grid::{Grid, rounded};
use super::layer::{LayerContent, TiledLayer};
use super::loader;
use super::map::TiledMap;
use super::object::TiledObject;
use super::overdraw::Overdraw;
use super::paths::ReadFile;
use super::remarks::Remarks;
use super::stamps::{DrawnTile, StampSet};
use super::tileset::Image;
use crate::formats::map::{Stamp, TileAnimations, TilePicture};
use crate::formats::picture::Layer;
use crate::formats::{Bitmap, Pixels, check_limit};

const MAX_SIDE_PX: u64 = 1 << 17;
const MAX_TIMINGS: u64 = 1000;
/// Positions are brought within this, which is far outside any canvas and leaves room for sums.
const FARTHEST_PX: I64Vec2 = I64Vec2::splat(1 << 28);

/// A file may be asked for more than once.
pub fn parse(bytes: &[u8], read_file: ReadFile) -> Result<MapCanvas> {
    let mut budget = MapBudget::default();
    let mut remarks = Remarks::default();
    let map = loader::load_as_saved(bytes, None, read_file, &mut budget, &mut remarks)?;
    let grid = Grid::of(&map);

    // Layers that are moved make the picture larger, even hidden ones.
    let offsets = map.layers.iter().map(|layer| layer.style.offset);
    let before = -offsets.clone().fold(Vec2::ZERO, Vec2::min).floor().as_i64vec2();
    let after = offsets.fold(Vec2::ZERO, Vec2::max).ceil().as_i64vec2();
    let (corner, size) = grid.bounds_of(map.cells());
    let size = (before + size + after).max(I64Vec2::ONE);
    check_limit("the map's width in pixels", size.x as u64, MAX_SIDE_PX)?;
    check_limit("the map's height in pixels", size.y as u64, MAX_SIDE_PX)?;

    let mut placer = Placer {
        map: &map,
        grid,
        stamps: StampSet::new(&map, read_file, &mut budget, remarks),
        canvas: MapCanvas::new(size.as_uvec2()),
        overdraw: Overdraw::new(size.as_ivec2()),
        corner: corner - before,
        shapes: 0,
    };
    for layer in &map.layers {
        placer.add_layer(layer).map_err(within(format_args!("layer `{}`", layer.name)))?;
    }
    placer.finish(read_file)
}

struct Placer<'a> {
    map: &'a TiledMap,
    grid: Grid,
    stamps: StampSet<'a>,
    canvas: MapCanvas,
    overdraw: Overdraw,
    /// The canvas's top left corner, from Tiled's origin.
    corner: I64Vec2,
    /// The number of visible objects that are no tiles.
    shapes: usize,
}

impl Placer<'_> {
    fn add_layer(&mut self, layer: &TiledLayer) -> Result<()> {
        let is_visible = !layer.style.is_hidden;
        self.canvas.layers.push(Layer { name: layer.name.clone(), is_visible, is_group: false, depth: 0 });
        self.canvas.tints.push(layer.style.tint);
        match &layer.content {
            LayerContent::Tiles(chunks) => self.add_cells(chunks, layer)?,
            LayerContent::Objects(objects) => self.add_objects(objects, layer)?,
            LayerContent::Picture { image, repeats } => self.add_picture(image, *repeats, layer)?,
        }
        if let Err(error) = self.stamps.check_for_missing() {
            if is_visible {
                return Err(error);
            }
            self.stamps.remarks.add(format_args!("layer `{}`: {error}", layer.name));
            self.stamps.forget_missing();
        }
        Ok(())
    }

    fn add_cells(&mut self, chunks: &[Chunk], layer: &TiledLayer) -> Result<()> {
        self.stamps.budget.spend_on_placed_tiles(chunks.iter().flat_map(Chunk::tiles).count())?;
        let mut cells = Vec::from_iter(chunks.iter().flat_map(Chunk::tiles));
        cells.sort_by_key(|&(cell, _)| self.grid.order_of(cell));

        let mut known = HashMap::new();
        for (cell, gid) in cells {
            let drawn = match known.get(&gid) {
                Some(&drawn) => drawn,
                None => *known.entry(gid).or_insert(self.stamps.of_gid(gid)?),
            };
            if let Some((tile, shift)) = drawn {
                let position = self.grid.foot_of(cell) + rounded(layer.style.offset + shift);
                self.place(tile, position, layer.style.opacity)?;
            }
        }
        Ok(())
    }

    fn add_objects(&mut self, objects: &[TiledObject], layer: &TiledLayer) -> Result<()> {
        for object in layer.style.shown_in_order(objects) {
            self.shapes += usize::from(object.tile.is_none() && !layer.style.is_hidden);
            let position = rounded(self.grid.place_of_object(object.position) + layer.style.offset);
            for part in self.stamps.of_object(object, self.map.usual_alignment())? {
                self.place(part, position, layer.style.opacity * object.opacity.unwrap_or(1.0))?;
            }
        }
        Ok(())
    }

    fn add_picture(&mut self, image: &Image, repeats: BVec2, layer: &TiledLayer) -> Result<()> {
        let (parts, size) = self.stamps.of_picture(image)?;
        let size = size.as_i64vec2().max(I64Vec2::ONE);
        let own = rounded(layer.style.offset);
        let first = I64Vec2::select(repeats, self.corner - (self.corner - own).rem_euclid(size), own);
        let end = I64Vec2::select(repeats, self.corner + self.canvas.size.as_i64vec2(), own + 1);
        let copies = (end - first + size - 1) / size;
        self.stamps.budget.spend_on_placed_tiles(copies.element_product() as usize)?;

        for copy in (0..copies.y).flat_map(|y| (0..copies.x).map(move |x| i64vec2(x, y))) {
            for &part in &parts {
                self.place(part, first + copy * size, layer.style.opacity)?;
            }
        }
        Ok(())
    }

    /// Puts a tile on the latest layer. `position` is from Tiled's origin.
    fn place(&mut self, tile: DrawnTile, position: I64Vec2, opacity: f32) -> Result<()> {
        let position = (position - self.corner).clamp(-FARTHEST_PX, FARTHEST_PX).as_ivec2();
        let covered = tile.bounds.moved(position);
        if !covered.overlaps(self.canvas.bounds()) {
            return Ok(());
        }
        let layer = (self.canvas.layers.len() - 1) as u16;
        let placed =
            PlacedTile { position, number: tile.number, layer, opacity: (opacity * 255.0).round() as u8 };
        let blocks = self.canvas.place(placed, covered.intersection(self.canvas.bounds()));
        self.overdraw.add(position, tile.bounds);
        self.overdraw.check()?;
        // A small tile across an edge is in up to four blocks, and has been paid for.
        Ok(self.stamps.budget.spend_on_placed_tiles(blocks.saturating_sub(4))?)
    }

    fn finish(self, read_file: ReadFile) -> Result<MapCanvas> {
        let Self { map, mut canvas, stamps: StampSet { art, mut remarks, .. }, shapes, .. } = self;
        let stamps = art.pictures.iter().flat_map(|picture| &picture.stamps).count();
        canvas.tiles = vec![TileImage::Missing; stamps + art.animations.0.len()];

        let mut tables = Vec::new();
        for source in &art.pictures {
            let bitmap = decode(source, read_file)?;
            for stamp in &source.stamps {
                canvas.tiles[usize::from(stamp.number)] = cut(stamp, &bitmap);
            }
            tables.push(if let Pixels::Indexed { colors, .. } = bitmap.pixels { Some(colors) } else { None });
        }
        tables.dedup();
        canvas.table = tables.pop().flatten().filter(|_| tables.is_empty());
        add_animations(&art.animations, &mut canvas)?;
        canvas.find_animated_blocks();

        if shapes > 0 {
            remarks
                .add(format_args!("objects that are shapes, points or text are left out: it has {shapes}"));
        }
        canvas.background = map.background;
        canvas.remarks = remarks.into_vec();
        Ok(canvas)
    }
}

fn decode(source: &TilePicture, read_file: ReadFile) -> Result<Bitmap> {
    let missing = || TiledError::MissingFile { kind: "picture", path: source.path.clone() };
    let bytes = read_file(&source.path).ok_or_else(missing)?;
    source.decode(&bytes).map_err(within(&source.path))
}

fn cut(stamp: &Stamp, source: &Bitmap) -> TileImage {
    let color_of = |pixel| (source.pixels.color_at(pixel), source.alpha_at(pixel));
    let pixels = stamp.source_pixels(source.size).map(|pixel| pixel.map(color_of).unwrap_or_default());
    TileImage::Still { bounds: stamp.bounds, pixels: pixels.collect() }
}

fn add_animations(animations: &TileAnimations, canvas: &mut MapCanvas) -> Result<()> {
    for (&number, frames) in &animations.0 {
        let mut durations = Vec::new();
        let mut start_millis = 0;
        for frame in frames {
            durations.push(Duration::from_millis(frame.end_millis - start_millis));
            start_millis = frame.end_millis;
        }
        let timing = canvas.timings.iter().position(|known| *known == durations).unwrap_or_else(|| {
            canvas.timings.push(durations);
            canvas.timings.len() - 1
        });
        check_limit("the number of differently timed animations", canvas.timings.len() as u64, MAX_TIMINGS)?;
        let stamps = frames.iter().map(|frame| frame.stamp).collect();
        canvas.tiles[usize::from(number)] = TileImage::Animated { timing, stamps };
    }
    Ok(())
}
