//! Grids of tiles that are drawn as one quad, and the part of each that a frame keeps.

use bytemuck::{Pod, Zeroable};
use glam::{BVec2, I16Vec2, I64Vec2, IVec2, UVec2, Vec2};

use super::atlas::{Atlas, ImageId, PAGE_SIDE, Region};
use super::grid::{DITHER_PERIOD_PX, PixelGrid};
use super::limits::Limits;
use super::style::{Style, style_methods};
use crate::base::Rect;

/// The cells near the view, of all of a frame's maps.
pub(super) const MAX_CELLS: usize = 2_000_000;
pub(super) const DEFAULT_MARGIN_PX: u16 = 8;

/// A grid to draw. It holds no tiles: the draw list asks for those near the view, so a map may have any size.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct TileMap {
    cells: UVec2,
    tile_size: UVec2,
    position: Vec2,
    wraps: BVec2,
    margin: u16,
    style: Style,
}

impl TileMap {
    /// `cells` counts its columns and rows. A tile has up to 2048 game pixels a side.
    pub fn new(cells: UVec2, tile_size: UVec2) -> Self {
        Self {
            cells,
            tile_size,
            position: Vec2::ZERO,
            wraps: BVec2::FALSE,
            margin: DEFAULT_MARGIN_PX,
            style: Style::PLAIN,
        }
    }

    /// Where its top left corner is, in game pixels.
    pub fn at(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    /// Repeats it without end, sideways (x) and up and down (y).
    pub fn wrap(self, axes: BVec2) -> Self {
        Self { wraps: axes, ..self }
    }

    /// Keeps cells this many game pixels round the view and the clip, in place of 8. A later
    /// [`redraw`](super::DrawList::redraw) shows no others, so a tall reflection needs more.
    pub fn margin(self, margin: u16) -> Self {
        Self { margin, ..self }
    }

    style_methods!();
}

/// What one cell of a [`TileMap`] shows. The default is nothing.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Tile {
    image: ImageId,
    inset: I16Vec2,
    /// A [`Style`]'s.
    flags: u8,
    index: u8,
}

impl Tile {
    /// An image in the cell's top left corner. Whatever sticks out of the cell is cut off.
    pub fn new(image: ImageId) -> Self {
        Self { image, ..Self::default() }
    }

    /// One of some images, which take turns. `step` counts the turns so far, such as `tick / 8`.
    pub fn animated(frames: &[ImageId], step: u32) -> Self {
        (step as usize).checked_rem(frames.len()).map_or(Self::default(), |frame| Self::new(frames[frame]))
    }

    /// A whole cell of one colour.
    pub fn filled(index: u8) -> Self {
        Self { flags: Style::FILL, index, ..Self::default() }
    }

    /// Mirrors the image within its own box, left to right (x) and top to bottom (y).
    pub fn flip(self, axes: BVec2) -> Self {
        Self { flags: Style { flags: self.flags, ..Style::PLAIN }.with_flip(axes).flags, ..self }
    }

    /// Moves the image within its cell, by game pixels.
    pub fn inset(self, inset: I16Vec2) -> Self {
        Self { inset, ..self }
    }

    fn to_cell(self, atlas: &Atlas) -> TileCell {
        let region = atlas.region(self.image.0);
        let is_filled = self.flags & Style::FILL != 0;
        TileCell {
            corner: [region.x, region.y],
            size: [region.width, region.height],
            inset: self.inset.into(),
            key: if is_filled { self.index.into() } else { region.key },
            page: region.page as u8,
            flags: self.flags,
        }
    }
}

/// A tile with its place in the atlas: one texel, which `tiles.wgsl` reads.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct TileCell {
    pub corner: [u16; 2],
    /// An empty or a filled cell has none.
    pub size: [u16; 2],
    pub inset: [i16; 2],
    /// The index that an image does not draw, or the one that fills the cell.
    pub key: u16,
    pub page: u8,
    /// A [`Style`]'s.
    pub flags: u8,
}

impl TileCell {
    #[inline]
    pub fn region(&self) -> Region {
        let [x, y] = self.corner;
        let [width, height] = self.size;
        Region { x, y, width, height, page: self.page.into(), key: self.key, ..Region::default() }
    }
}

/// The cells of one map that are near the view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileWindow {
    /// The first of the frame's cells that is this window's. The rest follow row by row.
    pub first: u32,
    pub cells: IVec2,
    /// In game pixels.
    pub tile_size: IVec2,
    /// The top left corner of the first cell, in scene pixels.
    pub corner: IVec2,
    /// A point of the scene that a fitting's pattern starts at. It keeps its place on the map.
    pub pattern_corner: IVec2,
    /// The axes along which the window is the whole map, and repeats.
    pub repeats: BVec2,
    pub style: Style,
}

impl TileWindow {
    /// Whether every pixel of every cell is drawn. `cells` are those of the frame.
    pub(super) fn is_solid(&self, cells: &[TileCell]) -> bool {
        let is_covered = |cell: &TileCell| {
            let is_large_enough = cell.region().size().cmpge(self.tile_size).all();
            cell.flags & Style::FILL != 0
                || (cell.key == Region::NO_KEY && cell.inset == [0; 2] && is_large_enough)
        };
        cells[self.first as usize..][..self.cells.element_product() as usize].iter().all(is_covered)
    }

    /// The scene pixels that its cells cover.
    pub fn bounds(&self, zoom: u32) -> Rect {
        const ENDLESS: IVec2 = IVec2::splat(1 << 24);
        let once = Rect::with_size(self.corner, self.cells * self.tile_size * zoom as i32);
        Rect::spanning(
            IVec2::select(self.repeats, -ENDLESS, once.min()),
            IVec2::select(self.repeats, ENDLESS, once.max()),
        )
    }
}

/// The tiles of all of a frame's windows.
#[derive(Default)]
pub(super) struct TileCells {
    tiles: Vec<Tile>,
    cells: Vec<TileCell>,
}

impl TileCells {
    pub fn clear(&mut self) {
        self.tiles.clear();
    }

    /// Keeps the tiles that lie in `area`, which is in scene pixels. Images with two parts need two windows.
    pub fn add(
        &mut self,
        map: TileMap,
        mut tile_at: impl FnMut(UVec2) -> Tile,
        area: Rect,
        grid: PixelGrid,
        limits: &mut Limits,
    ) -> [Option<TileWindow>; 2] {
        let longest_side = map.tile_size.max_element().into();
        if !limits.allow("a tile's longer side", longest_side, PAGE_SIDE as usize)
            || !limits.require(map.tile_size.min_element() > 0, "a tile map has tiles of no size")
            || map.cells.min_element() == 0
        {
            return [None; 2];
        }

        let map_cells = map.cells.as_i64vec2();
        let pitch = (map.tile_size * grid.zoom).as_i64vec2();
        let origin = grid.place(map.position).as_i64vec2();
        let cell_at = |pixel: IVec2| (pixel.as_i64vec2() - origin).div_euclid(pitch);
        let area = area.grown(i32::from(map.margin) * grid.zoom as i32);
        let start = cell_at(area.min());
        let end = cell_at(area.max()) + 1;
        let start = I64Vec2::select(map.wraps, start, start.max(I64Vec2::ZERO));
        let end = I64Vec2::select(map.wraps, end, end.min(map_cells));
        let repeats = map.wraps & (end - start).cmpgt(map_cells);
        let cells = (end - start).min(map_cells);
        if cells.min_element() <= 0 || !self.has_room(cells.element_product() as u64, limits) {
            return [None; 2];
        }

        let first = self.tiles.len();
        for y in 0..cells.y {
            let cell = |x| (start + I64Vec2::new(x, y)).rem_euclid(map_cells).as_uvec2();
            self.tiles.extend((0..cells.x).map(|x| tile_at(cell(x))));
        }
        let pattern_period = DITHER_PERIOD_PX * grid.zoom as i32;
        let window = TileWindow {
            first: first as u32,
            cells: cells.as_ivec2(),
            tile_size: map.tile_size.as_ivec2(),
            corner: (origin + start * pitch).as_ivec2(),
            pattern_corner: origin.rem_euclid(I64Vec2::splat(pattern_period.into())).as_ivec2(),
            repeats,
            style: map.style,
        };
        let second = self.split_from(first, limits).map(|first| TileWindow { first, ..window });
        [Some(window), second]
    }

    fn has_room(&self, cells: u64, limits: &mut Limits) -> bool {
        limits.allow("the number of tiles near the view", self.tiles.len() as u64 + cells, MAX_CELLS)
    }

    /// If any of the last tiles has two parts, adds as many for the second parts, and returns the first of those.
    fn split_from(&mut self, first: usize, limits: &mut Limits) -> Option<u32> {
        let end = self.tiles.len();
        let any_has_two = self.tiles[first..].iter().any(|tile| tile.image.0 & ImageId::TWO_PARTS != 0);
        if !any_has_two || !self.has_room((end - first) as u64, limits) {
            return None;
        }
        for number in first..end {
            let tile = self.tiles[number];
            let mut parts = tile.image.parts().map(|part| Tile { image: ImageId(part), ..tile });
            self.tiles[number] = parts.next().unwrap_or_default();
            self.tiles.push(parts.next().unwrap_or_default());
        }
        Some(end as u32)
    }

    pub fn finish(&mut self, atlas: &Atlas) -> &[TileCell] {
        self.cells.clear();
        self.cells.extend(self.tiles.iter().map(|tile| tile.to_cell(atlas)));
        &self.cells
    }
}
