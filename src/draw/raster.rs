//! Raster effects: tables that scroll, scale and recolour each line of the picture.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2, ivec2, vec2};

use super::grid::PixelGrid;
use super::limits::Limits;
use super::style::PaletteRow;
use super::version::Version;
use crate::base::Rect;

/// The lines of all of a frame's tables.
pub(super) const MAX_SCANLINES: usize = 500_000;

/// What one line of the picture shows. The default changes nothing.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Scanline {
    scroll: Vec2,
    scale: f32,
    angle: f32,
    row: PaletteRow,
    opacity: u8,
}

impl Default for Scanline {
    fn default() -> Self {
        Self::scrolled(Vec2::ZERO)
    }
}

impl Scanline {
    /// The line shows what lies this many game pixels to the right of it and below it.
    pub fn scrolled(scroll: Vec2) -> Self {
        Self { scroll, scale: 1.0, angle: 0.0, row: PaletteRow::default(), opacity: u8::MAX }
    }

    /// Magnifies the line about the middle of the view.
    pub fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// The line shows a strip that is turned clockwise about its middle, by this many radians.
    pub fn turn(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// Takes the place of the default palette on this line.
    pub fn palette(self, row: PaletteRow) -> Self {
        Self { row, ..self }
    }

    /// The share of the line's game pixels that are drawn, out of 255, in the pattern of a dithered sprite.
    pub fn opacity(self, opacity: u8) -> Self {
        Self { opacity, ..self }
    }

    fn to_line(self, y: i32, scene_width: i32, zoom: u32) -> RasterLine {
        let scroll = PixelGrid::new(zoom, Vec2::ZERO).pixel(self.scroll).as_vec2();
        let step = Vec2::from_angle(self.angle) / self.scale;
        // A line with no scale shows nothing.
        let opacity = if step.is_finite() { self.opacity } else { 0 };
        let step = if step.is_finite() { step } else { Vec2::X };
        let middle = vec2(scene_width as f32 / 2.0, y as f32 + 0.5);
        RasterLine {
            start: middle + scroll + step * (0.5 - middle.x) + RasterLine::BIAS,
            step,
            row: self.row.0.into(),
            opacity: opacity.into(),
            padding: [0; 2],
        }
    }
}

/// One row of the scene in a table: two texels, which `paint.wgsl` reads.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct RasterLine {
    /// The point that the row's first pixel shows, and the way to the next pixel's, in scene pixels.
    pub start: Vec2,
    pub step: Vec2,
    /// The palette row that stands in for row 0.
    pub row: u32,
    pub opacity: u32,
    padding: [u32; 2],
}

impl RasterLine {
    /// Round scales put points on the very edges of pixels, where devices would round differently.
    const BIAS: f32 = 1.0 / 128.0;
    /// Floats count whole pixels exactly within this.
    const FARTHEST: f32 = (1 << 22) as f32;

    /// Whether it shows a row of pixels at its own scale.
    #[inline]
    pub fn only_scrolls(&self) -> bool {
        self.step == Vec2::X
    }

    /// The pixel that is shown in one of the row's columns.
    #[inline]
    pub fn source(&self, x: i32) -> IVec2 {
        let point = self.start + self.step * x as f32;
        point.clamp(Vec2::splat(-Self::FARTHEST), Vec2::splat(Self::FARTHEST)).floor().as_ivec2()
    }
}

/// A table of [`Scanline`]s, good only in the frame that it was added to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Raster {
    table: RasterTable,
    frame: Version,
}

/// Where a table's lines are. The default has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RasterTable {
    /// The first of the frame's lines that is this table's.
    pub first: u32,
    /// The rows of the scene that have a line. Others are drawn as they are.
    pub top: i32,
    pub len: u32,
    /// Holds every offset from a pixel to the one that it shows.
    pub reach: Rect,
    /// Whether any line has only some of its pixels drawn.
    pub is_dithered: bool,
}

impl RasterTable {
    pub fn line<'a>(&self, y: i32, lines: &'a [RasterLine]) -> Option<&'a RasterLine> {
        let number = u32::try_from(y - self.top).ok().filter(|&number| number < self.len)?;
        Some(&lines[(self.first + number) as usize])
    }

    /// The pixels that may show something of `source`.
    pub fn pixels_showing(&self, source: Rect) -> Rect {
        Rect::spanning(source.min() - self.reach.max(), source.max() - self.reach.min())
    }

    /// All that `pixels` may show.
    pub(super) fn shown_by(&self, pixels: Rect) -> Rect {
        Rect::spanning(pixels.min() + self.reach.min(), pixels.max() + self.reach.max())
    }
}

/// The lines of all of a frame's tables.
pub(super) struct RasterLines {
    pub lines: Vec<RasterLine>,
    frame: Version,
}

impl Default for RasterLines {
    fn default() -> Self {
        Self { lines: Vec::new(), frame: Version::first() }
    }
}

impl RasterLines {
    pub fn begin(&mut self) {
        self.lines.clear();
        self.frame.advance();
    }

    pub fn table_of(&self, raster: Raster, limits: &mut Limits) -> Option<RasterTable> {
        limits
            .require(raster.frame == self.frame, "a raster was set that was added to another frame")
            .then_some(raster.table)
    }

    /// `heights` are in the game's coordinates, as is what `scanline_at` is given.
    pub fn add(
        &mut self,
        heights: Range<f32>,
        mut scanline_at: impl FnMut(f32) -> Scanline,
        grid: PixelGrid,
        scene: IVec2,
        limits: &mut Limits,
    ) -> Raster {
        let row_at = |height: f32| grid.pixel(vec2(0.0, height)).y.clamp(0, scene.y);
        let rows = row_at(heights.start)..row_at(heights.end);
        if !limits.allow("the number of scanlines", (self.lines.len() + rows.len()) as u64, MAX_SCANLINES) {
            return Raster { table: RasterTable::default(), frame: self.frame };
        }

        let first = self.lines.len() as u32;
        let mut table =
            RasterTable { first, top: rows.start, len: rows.len() as u32, ..RasterTable::default() };
        for y in rows {
            let height = ((y + grid.camera.y) as f32 + 0.5) / grid.zoom as f32;
            let line = scanline_at(height).to_line(y, scene.x, grid.zoom);
            if line.opacity > 0 {
                let [left, right] = [0, scene.x].map(|x| line.source(x) - ivec2(x, y));
                table.reach = table.reach.including(left).including(right);
                table.is_dithered |= line.opacity < u32::from(u8::MAX);
            }
            self.lines.push(line);
        }
        Raster { table, frame: self.frame }
    }
}
