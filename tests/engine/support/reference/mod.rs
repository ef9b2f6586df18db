//! The judge of both renderers: one pixel at a time, from the images as they were given. It shares no code with them.

pub mod light;
pub mod particles;
mod shapes;

use palcade::draw::Blend;
use palcade::glam::{BVec2, DVec2, IVec2, UVec2, Vec2, ivec2};
use palcade::{IndexedImage, Palette, Rgb, Screenshot};

use self::light::Lighting;

pub struct Reference {
    pub picture: Screenshot,
    pub zoom: i32,
    /// These apply to what is drawn next.
    pub settings: Settings,
}

#[derive(Default)]
pub struct Settings {
    pub camera: Vec2,
    /// A position and a size.
    pub clip: Option<(Vec2, Vec2)>,
    /// The clip that a redraw's content was first drawn with.
    pub first_clip: Option<(Vec2, Vec2)>,
    /// What each row of the scene shows, if it is not itself.
    pub lines: Vec<Option<Line>>,
    /// `None` for what is not lit.
    pub lighting: Option<Lighting>,
    pub is_dithered: bool,
    pub silhouette: Option<u8>,
}

#[derive(Clone)]
pub struct Line {
    pub scroll: Vec2,
    pub scale: f32,
    pub angle: f32,
    pub palette: Option<Palette>,
    pub opacity: u8,
}

#[derive(Clone, Copy)]
pub struct Paint<'a> {
    pub palette: &'a Palette,
    pub opacity: u8,
    pub blend: Blend,
}

impl Reference {
    pub fn new(view: UVec2, zoom: u32, background: Rgb) -> Self {
        let size = view * zoom;
        Self {
            picture: Screenshot { size, pixels: vec![background; size.element_product() as usize] },
            zoom: zoom as i32,
            settings: Settings::default(),
        }
    }

    fn nearest_pixel(&self, length: Vec2) -> IVec2 {
        (length * self.zoom as f32 + 0.5).floor().as_ivec2()
    }

    fn snap(&self, position: Vec2) -> IVec2 {
        self.nearest_pixel(position) - self.nearest_pixel(self.settings.camera)
    }

    /// The pixel of the game's world that holds one of the scene.
    fn game_pixel(&self, pixel: IVec2) -> IVec2 {
        (pixel + self.nearest_pixel(self.settings.camera)).div_euclid(IVec2::splat(self.zoom))
    }

    /// Paints a box of the scene. `index_at` is given a pixel's offset from the corner.
    pub fn cover(
        &mut self,
        corner: IVec2,
        size: IVec2,
        paint: Paint,
        index_at: impl Fn(IVec2) -> Option<u8>,
    ) {
        let in_box = |pixel: IVec2| {
            let at = pixel - corner;
            if at.min_element() >= 0 && at.cmplt(size).all() { index_at(at) } else { None }
        };
        if self.settings.lines.is_empty() {
            self.paint_pixels(corner, corner + size, paint, in_box);
        } else {
            self.cover_all(paint, in_box);
        }
    }

    /// Asks for the index at every pixel of the scene.
    fn cover_all(&mut self, paint: Paint, index_at: impl Fn(IVec2) -> Option<u8>) {
        self.paint_pixels(IVec2::MIN, IVec2::MAX, paint, index_at);
    }

    fn paint_pixels(
        &mut self,
        start: IVec2,
        end: IVec2,
        paint: Paint,
        index_at: impl Fn(IVec2) -> Option<u8>,
    ) {
        let scene = self.picture.size.as_ivec2();
        let mut start = start.max(IVec2::ZERO);
        let mut end = end.min(scene);
        if let Some((position, size)) = self.settings.clip {
            start = start.max(self.snap(position));
            end = end.min(self.snap(position + size));
        }
        for y in start.y..end.y {
            for x in start.x..end.x {
                let number = (y * scene.x + x) as usize;
                if let Some(color) = self.color_at(ivec2(x, y), self.picture.pixels[number], paint, &index_at)
                {
                    self.picture.pixels[number] = color;
                }
            }
        }
    }

    fn color_at(
        &self,
        pixel: IVec2,
        behind: Rgb,
        paint: Paint,
        index_at: impl Fn(IVec2) -> Option<u8>,
    ) -> Option<Rgb> {
        let settings = &self.settings;
        let line = settings.lines.get(pixel.y as usize).and_then(Option::as_ref);
        let shown = line.map_or(pixel, |line| self.shown_at(pixel, line));
        if let Some((position, size)) = settings.first_clip {
            (shown.cmpge(self.snap(position)) & shown.cmplt(self.snap(position + size)))
                .all()
                .then_some(())?;
        }
        let mut index = index_at(shown)?;
        index = settings.silhouette.unwrap_or(index);
        if let Some(lighting) = &settings.lighting
            && paint.blend == Blend::Over
        {
            index = lighting.shade(index, self.game_pixel(pixel));
        }

        let mut paint = paint;
        if settings.is_dithered {
            self.dither_covers(pixel, paint.opacity).then_some(())?;
            paint.opacity = u8::MAX;
        }
        if let Some(line) = line {
            self.dither_covers(pixel, line.opacity).then_some(())?;
            paint.palette = line.palette.as_ref().unwrap_or(paint.palette);
        }
        Some(paint.over(behind, index))
    }

    fn shown_at(&self, pixel: IVec2, line: &Line) -> IVec2 {
        let middle = DVec2::new(f64::from(self.picture.size.x) / 2.0, f64::from(pixel.y) + 0.5);
        let along = (f64::from(pixel.x) + 0.5 - middle.x) / f64::from(line.scale);
        let point = middle + DVec2::from_angle(line.angle.into()) * along;
        (point + 1.0 / 128.0).floor().as_ivec2() + self.nearest_pixel(line.scroll)
    }

    fn dither_covers(&self, pixel: IVec2, opacity: u8) -> bool {
        opacity == u8::MAX || bayer(self.game_pixel(pixel)) < (u32::from(opacity) + 8) / 16
    }

    pub fn sprite(&mut self, image: &IndexedImage, position: Vec2, flip: BVec2, paint: Paint) {
        let size = image.size().as_ivec2();
        let zoom = self.zoom;
        self.cover(self.snap(position), size * zoom, paint, |at| texel(image, at / zoom, flip));
    }

    pub fn fill(&mut self, position: Vec2, size: Vec2, index: u8, paint: Paint) {
        let corner = self.snap(position);
        self.cover(corner, self.snap(position + size) - corner, paint, |_| Some(index));
    }
}

/// `None` in a hole, and outside the image.
pub fn texel(image: &IndexedImage, at: IVec2, flip: BVec2) -> Option<u8> {
    let size = image.size().as_ivec2();
    if at.min_element() < 0 || at.cmpge(size).any() {
        return None;
    }
    let at = IVec2::select(flip, size - 1 - at, at);
    image.pixel(at.x as u32, at.y as u32)
}

/// The 4x4 matrix, made from the 2x2 one.
fn bayer(pixel: IVec2) -> u32 {
    let small = |at: IVec2| [[0, 2], [3, 1]][at.y.rem_euclid(2) as usize][at.x.rem_euclid(2) as usize];
    4 * small(pixel) + small(pixel.div_euclid(IVec2::splat(2)))
}

impl Paint<'_> {
    fn over(&self, behind: Rgb, index: u8) -> Rgb {
        let color = self.palette[index];
        let opacity = u32::from(self.opacity);
        let kept = if self.blend == Blend::Add { 255 } else { 255 - opacity };
        let channel = |new: u8, old: u8| {
            let old = u32::from(old);
            let new =
                if self.blend == Blend::Multiply { (u32::from(new) * old + 127) / 255 } else { new.into() };
            ((new * opacity + old * kept + 127) / 255).min(255) as u8
        };
        Rgb(channel(color.0, behind.0), channel(color.1, behind.1), channel(color.2, behind.2))
    }
}

/// The largest difference in any channel of any pixel.
pub fn difference(a: &Screenshot, b: &Screenshot) -> u8 {
    differences(a, b).max().unwrap_or(0)
}

/// How many pixels differ by more than `tolerance` in some channel.
pub fn pixels_apart(a: &Screenshot, b: &Screenshot, tolerance: u8) -> usize {
    differences(a, b).filter(|&difference| difference > tolerance).count()
}

fn differences(a: &Screenshot, b: &Screenshot) -> impl Iterator<Item = u8> {
    assert_eq!(a.size, b.size);
    let pairs = a.pixels.iter().zip(&b.pixels);
    pairs.map(|(a, b)| a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)).max(a.2.abs_diff(b.2)))
}
