//! Reads a frame's instances on the CPU, as the shaders do on the GPU: which index each has at a pixel.

use glam::{BVec2, IVec2, Mat2, Vec2, ivec2};

use crate::base::Rect;
use crate::draw::{
    Atlas, DITHER_PERIOD_PX, FramePart, PAGE_SIDE, Quad, Region, Shape, Style, TileCell, TileWindow,
};

/// Something that has indices at some of the scene's pixels.
pub trait Source {
    /// It has none outside these.
    fn bounds(&self) -> Rect;

    fn index_at(&self, pixel: IVec2) -> Option<u8>;

    /// Where a fitting's pattern starts. It moves with the source, so that it does not crawl.
    fn pattern_corner(&self, zoom: u32) -> IVec2;
}

/// Along an axis on which a fill is too thin to hold the pattern, it shares the scene's with its neighbours.
fn pattern_corner_of(indices: Indices, corner: IVec2, size: Vec2, zoom: u32) -> IVec2 {
    let is_thin = size.cmplt(Vec2::splat((DITHER_PERIOD_PX * zoom as i32) as f32));
    IVec2::select(is_thin & BVec2::splat(matches!(indices, Indices::Fill(_))), IVec2::ZERO, corner)
}

/// An image in the atlas, perhaps mirrored.
#[derive(Clone, Copy)]
pub struct Image<'a> {
    /// Its page's, from the image's top left corner on.
    texels: &'a [u8],
    pub size: IVec2,
    /// The index that is not drawn.
    pub key: Option<u8>,
    pub flip: BVec2,
}

impl<'a> Image<'a> {
    #[inline]
    pub fn new(region: Region, flags: u8, atlas: &'a Atlas) -> Self {
        let start = usize::from(region.y) * PAGE_SIDE as usize + usize::from(region.x);
        let page = atlas.pages().get(usize::from(region.page)).and_then(Option::as_ref);
        Self {
            texels: page.map_or(&[], |page| &page.texels[start..]),
            size: region.size(),
            key: region.key.try_into().ok(),
            flip: BVec2::new(flags & Style::FLIP_X != 0, flags & Style::FLIP_Y != 0),
        }
    }

    /// The row that is drawn `y` texels from the top, not mirrored sideways, and all that follows it in the page.
    #[inline]
    pub fn row(&self, y: usize) -> &'a [u8] {
        let y = if self.flip.y { self.size.y as usize - 1 - y } else { y };
        &self.texels[y * PAGE_SIDE as usize..]
    }

    /// `texel` is counted after mirroring, and must be inside the image.
    #[inline]
    pub fn index_at(&self, texel: IVec2) -> Option<u8> {
        let x = if self.flip.x { self.size.x - 1 - texel.x } else { texel.x };
        Some(self.row(texel.y as usize)[x as usize]).filter(|&index| Some(index) != self.key)
    }
}

/// Where an instance's indices come from.
#[derive(Clone, Copy)]
pub enum Indices<'a> {
    Fill(u8),
    Image(Image<'a>),
}

/// A quad, or one tile of a map.
#[derive(Clone, Copy)]
pub struct Upright<'a> {
    pub indices: Indices<'a>,
    /// Where the image's top left corner is. A tile's may be outside its bounds.
    pub corner: IVec2,
    /// Scene pixels along one texel.
    pub zoom: i32,
    bounds: Rect,
}

impl<'a> Upright<'a> {
    #[inline]
    pub fn filled(bounds: Rect, index: u8) -> Self {
        Self { indices: Indices::Fill(index), corner: bounds.min(), zoom: 1, bounds }
    }

    #[inline]
    pub fn of_quad(quad: &Quad, zoom: u32, atlas: &'a Atlas) -> Self {
        let indices = if quad.style.has(Style::FILL) {
            Indices::Fill(quad.style.index)
        } else {
            Indices::Image(Image::new(atlas.region(quad.source), quad.style.flags, atlas))
        };
        let bounds = bounds_of_quad(quad, zoom, atlas);
        Self { indices, corner: bounds.min(), zoom: zoom as i32, bounds }
    }
}

#[inline]
pub fn bounds_of_quad(quad: &Quad, zoom: u32, atlas: &Atlas) -> Rect {
    let size = if quad.style.has(Style::FILL) {
        ivec2((quad.source & 0xFFFF) as i32, (quad.source >> 16) as i32)
    } else {
        atlas.region(quad.source).size() * zoom as i32
    };
    Rect::with_size(quad.position.map(i32::from).into(), size)
}

impl Source for Upright<'_> {
    #[inline]
    fn bounds(&self) -> Rect {
        self.bounds
    }

    #[inline]
    fn index_at(&self, pixel: IVec2) -> Option<u8> {
        match self.indices {
            _ if !self.bounds.contains(pixel) => None,
            Indices::Fill(index) => Some(index),
            Indices::Image(image) => image.index_at((pixel - self.corner) / self.zoom),
        }
    }

    fn pattern_corner(&self, zoom: u32) -> IVec2 {
        pattern_corner_of(self.indices, self.corner, self.bounds.size().as_vec2(), zoom)
    }
}

/// The cells of a tile map that are near the view.
pub struct Tiles<'a> {
    window: TileWindow,
    cells: &'a [TileCell],
    zoom: i32,
    atlas: &'a Atlas,
}

impl<'a> Tiles<'a> {
    pub fn new(window: TileWindow, part: &FramePart<'a>, atlas: &'a Atlas) -> Self {
        Self { window, cells: &part.tile_cells[window.first as usize..], zoom: part.zoom as i32, atlas }
    }

    /// The cell that holds a pixel, counted from the window's first and before any wrapping.
    #[inline]
    pub fn cell_at(&self, pixel: IVec2) -> IVec2 {
        (pixel - self.window.corner).div_euclid(self.window.tile_size * self.zoom)
    }

    /// The cell must be within the bounds.
    #[inline]
    pub fn tile(&self, cell: IVec2) -> Upright<'a> {
        let wrapped = cell.rem_euclid(self.window.cells);
        let tile = self.cells[(wrapped.y * self.window.cells.x + wrapped.x) as usize];
        let pitch = self.window.tile_size * self.zoom;
        let bounds = Rect::with_size(self.window.corner + cell * pitch, pitch);
        let zoom = self.zoom;
        if tile.flags & Style::FILL != 0 {
            return Upright::filled(bounds, tile.key as u8);
        }

        let image = Image::new(tile.region(), tile.flags, self.atlas);
        let corner = bounds.min() + IVec2::from(tile.inset.map(i32::from)) * zoom;
        let bounds = bounds.intersection(Rect::with_size(corner, image.size * zoom));
        Upright { indices: Indices::Image(image), corner, zoom, bounds }
    }
}

impl Source for Tiles<'_> {
    fn bounds(&self) -> Rect {
        self.window.bounds(self.zoom as u32)
    }

    #[inline]
    fn index_at(&self, pixel: IVec2) -> Option<u8> {
        if !self.bounds().contains(pixel) {
            return None;
        }
        self.tile(self.cell_at(pixel)).index_at(pixel)
    }

    fn pattern_corner(&self, _: u32) -> IVec2 {
        self.window.pattern_corner
    }
}

/// A shape: a turned sprite, a line or a circle.
pub struct Turned<'a> {
    shape: &'a Shape,
    pub indices: Indices<'a>,
    /// In the shape's own units.
    size: Vec2,
    /// From scene pixels to those units.
    inverse: Mat2,
    /// A fill is sampled once for each square of this side, on the grid of the camera.
    pub grain: i32,
    camera: IVec2,
}

impl<'a> Turned<'a> {
    /// Round scales put pixels on the very edges of texels, where devices would round differently.
    const BIAS: f32 = 1.0 / 1024.0;
    /// Bounds stop here, which is beyond all that a raster can show.
    const FARTHEST: f32 = (1 << 24) as f32;

    pub fn new(shape: &'a Shape, camera: IVec2, zoom: u32, atlas: &'a Atlas) -> Self {
        let inverse = shape.axes().inverse();
        if shape.style.has(Style::FILL) {
            let indices = Indices::Fill(shape.style.index);
            return Self { shape, indices, size: shape.size, inverse, grain: zoom as i32, camera };
        }
        let image = Image::new(atlas.region(shape.region), shape.style.flags, atlas);
        Self { shape, indices: Indices::Image(image), size: image.size.as_vec2(), inverse, grain: 1, camera }
    }

    /// The top left corner of the square that holds a pixel.
    #[inline]
    pub fn square_at(&self, pixel: IVec2) -> IVec2 {
        if self.grain == 1 {
            pixel
        } else {
            pixel - (pixel + self.camera).rem_euclid(IVec2::splat(self.grain))
        }
    }

    /// The index all over the square with this corner.
    #[inline]
    pub fn index_in_square(&self, corner: IVec2) -> Option<u8> {
        let point = corner.as_vec2() + self.grain as f32 / 2.0;
        let own = self.inverse * (point - self.shape.corner) + Self::BIAS;
        let is_inside = if self.shape.style.has(Style::ROUND) {
            (self.shape.hole_radius..self.size.x / 2.0).contains(&own.distance(self.size / 2.0))
        } else {
            (own.cmpge(Vec2::ZERO) & own.cmplt(self.size)).all()
        };
        match self.indices {
            _ if !is_inside => None,
            Indices::Fill(index) => Some(index),
            Indices::Image(image) => image.index_at(own.as_ivec2()),
        }
    }

    /// The part of one row of pixels in which it may have indices.
    pub fn narrow(&self, row: Rect) -> Rect {
        let at_left = self.inverse * (row.min().as_vec2() + 0.5 - self.shape.corner);
        let margin = (self.inverse.x_axis.abs() + self.inverse.y_axis.abs()) * self.grain as f32;
        // Along an axis that the row does not move on, these are infinite.
        let to_start = (-margin - at_left) / self.inverse.x_axis;
        let to_end = (self.size + margin - at_left) / self.inverse.x_axis;
        let width = row.size().x as f32;
        let enters = to_start.min(to_end).max_element().max(0.0).min(width);
        let leaves = to_start.max(to_end).min_element().min(width - 1.0).max(-1.0);
        Rect { left: row.left + enters as i32, right: row.left + leaves.ceil() as i32, ..row }
    }
}

impl Source for Turned<'_> {
    fn bounds(&self) -> Rect {
        let across = self.shape.x_axis * self.size.x;
        let down = self.shape.y_axis * self.size.y;
        let start = self.shape.corner + across.min(Vec2::ZERO) + down.min(Vec2::ZERO);
        let end = self.shape.corner + across.max(Vec2::ZERO) + down.max(Vec2::ZERO);
        let pixel = |point: Vec2| point.max(Vec2::splat(-Self::FARTHEST)).min(Vec2::splat(Self::FARTHEST));
        Rect::spanning(pixel(start).as_ivec2(), pixel(end).as_ivec2()).grown(self.grain + 1)
    }

    #[inline]
    fn index_at(&self, pixel: IVec2) -> Option<u8> {
        self.index_in_square(self.square_at(pixel))
    }

    fn pattern_corner(&self, zoom: u32) -> IVec2 {
        pattern_corner_of(self.indices, self.shape.corner.floor().as_ivec2(), self.size, zoom)
    }
}

/// From 0 to 15: a pixel's place in a 4x4 Bayer matrix.
#[inline]
pub fn dither_rank(pixel: IVec2) -> u8 {
    const MATRIX: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    MATRIX[(pixel.y & 3) as usize][(pixel.x & 3) as usize]
}
