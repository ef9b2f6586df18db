//! Both renderers against the plain reference. With no adapter these fail; they do not skip.

use palcade::draw::{
    Atlas, Blend, DrawList, Emitter, Fill, FrameStats, ImageId, Layout, PaletteRow, ParticlePool, Renderer,
    Scaling, Sprite, Tile, TileMap, Transform,
};
use palcade::glam::{BVec2, UVec2, Vec2, ivec2, uvec2, vec2};
use palcade::internal::base::mix;
use palcade::{
    GpuRenderer, IndexedImage, Palette, Rgb, Screenshot, SoftwareRenderer, TargetEncoding, Transparency,
};

use crate::support::reference::{Paint, Reference, difference};

pub const VIEW: UVec2 = uvec2(161, 97);
const BACKGROUND: Rgb = Rgb(16, 99, 32);
/// Devices may round each blend differently, and blends pile up.
pub const BLENDING_TOLERANCE: u8 = 3;

/// The uniform of one batch.
pub const BATCH_BYTES: u64 = 160;

pub fn gpu() -> GpuRenderer {
    GpuRenderer::new(TargetEncoding::Plain).unwrap()
}

/// The software renderer, which must be exact, and the GPU's, which may be off by this much.
pub fn renderers_with_tolerance(gpu_tolerance: u8) -> [(Box<dyn Renderer>, u8); 2] {
    [(Box::new(SoftwareRenderer::default()), 0), (Box::new(gpu()), gpu_tolerance)]
}

pub fn noise_palette(seed: u32) -> Palette {
    Palette::from_fn(|index| Rgb::from_u32(mix(seed << 8 | u32::from(index))))
}

#[derive(Default)]
pub struct Fixture {
    pub atlas: Atlas,
    pub pool: ParticlePool,
    pub list: DrawList,
}

impl Fixture {
    pub fn begin(&mut self, zoom: u32) -> Reference {
        self.list.begin(Layout::new(VIEW * zoom, VIEW, Scaling::Whole), &noise_palette(0));
        self.list.set_background(BACKGROUND);
        Reference::new(VIEW, zoom, BACKGROUND)
    }

    pub fn render(&mut self, renderer: &mut dyn Renderer) -> (Screenshot, FrameStats) {
        let stats = renderer.render(&self.list.finish(&self.atlas, &self.pool)).unwrap();
        (renderer.screenshot().unwrap(), stats)
    }

    pub fn picture(&mut self, renderer: &mut dyn Renderer) -> Screenshot {
        let (picture, _) = self.render(renderer);
        picture
    }

    /// Every kind of transparency, on more than one page. The last uses all 256 colours and a mask.
    pub fn add_images(&mut self) -> Vec<(ImageId, IndexedImage)> {
        let holes = |count: u32| {
            Transparency::Mask((0..count).map(|at| at < 256 || !mix(at).is_multiple_of(3)).collect())
        };
        let images = [
            IndexedImage::from_fn(uvec2(33, 17), Transparency::Opaque, |x, y| (x + 33 * y) as u8),
            IndexedImage::from_fn(uvec2(20, 45), Transparency::Key(0), |x, y| mix(x << 8 | y) as u8 & 0xC1),
            IndexedImage::from_fn(uvec2(1, 1), Transparency::Key(0), |_, _| 255),
            IndexedImage::from_fn(uvec2(16, 16), Transparency::Key(255), |x, y| mix(x << 8 | y) as u8 | 0xFC),
            IndexedImage::from_fn(uvec2(2048, 3), Transparency::Key(7), |x, y| (x + y) as u8),
            IndexedImage::from_fn(uvec2(30, 30), holes(900), |x, y| (x + y) as u8),
            IndexedImage::from_fn(uvec2(32, 40), holes(1280), |x, y| (x + 32 * y) as u8),
        ];
        // The first page keeps room for only the lowest of them.
        let group = self.atlas.group();
        for height in [1024, 512, 256, 128, 64, 32] {
            let filler =
                IndexedImage::new(uvec2(2048, height), vec![9; 2048 * height as usize], Transparency::Opaque);
            self.atlas.add(&group, &filler).unwrap();
        }
        let added = images.map(|image| (self.atlas.add(&group, &image).unwrap(), image));
        assert!(self.atlas.page_count() > 1);
        added.into()
    }

    /// Begins a frame of these shapes, and returns what the reference makes of them.
    fn draw(&mut self, mut shapes: Vec<Shape>, zoom: u32) -> Screenshot {
        let mut reference = self.begin(zoom);
        let palettes = [0, 1, 2].map(noise_palette);
        let rows =
            [PaletteRow::default(), self.list.add_palette(&palettes[1]), self.list.add_palette(&palettes[2])];
        for shape in &shapes {
            shape.add_to(&mut self.list, rows[shape.palette]);
        }
        shapes.sort_by_key(|shape| shape.layer);
        for shape in &shapes {
            shape.paint(&mut reference, &palettes[shape.palette]);
        }
        reference.picture
    }
}

/// A sprite, or with no image a fill.
struct Shape<'a> {
    image: Option<&'a (ImageId, IndexedImage)>,
    layer: i32,
    position: Vec2,
    palette: usize,
    opacity: u8,
    /// For a sprite.
    flip: BVec2,
    blend: Blend,
    /// For a fill.
    size: Vec2,
    index: u8,
}

impl<'a> Shape<'a> {
    /// On one of four layers, and perhaps partly off an edge.
    fn opaque(number: u32, images: &'a [(ImageId, IndexedImage)]) -> Self {
        let random = |field, choices| random(number, field, choices);
        Self {
            image: images.get(random(10, images.len() + 1)),
            layer: (mix(number) % 4) as i32 - 2,
            position: vec2(random(0, 1700) as f32, random(1, 1200) as f32) / 8.0 - 40.0,
            palette: random(2, 3),
            opacity: u8::MAX,
            flip: BVec2::new(random(3, 2) == 0, random(4, 2) == 0),
            blend: Blend::Over,
            size: vec2(random(7, 99) as f32, random(8, 99) as f32) / 4.0,
            index: random(9, 256) as u8,
        }
    }

    /// The same, but translucent on layer 0, and on layer 1 perhaps adding light.
    fn blended(number: u32, images: &'a [(ImageId, IndexedImage)]) -> Self {
        let mut shape = Self::opaque(number, images);
        if shape.layer == 0 {
            shape.opacity = random(number, 5, 256) as u8;
        }
        if shape.layer == 1 && shape.image.is_some() && random(number, 6, 3) == 0 {
            shape.blend = Blend::Add;
        }
        shape
    }

    fn add_to(&self, list: &mut DrawList, row: PaletteRow) {
        list.set_layer(self.layer);
        if let Some((id, _)) = self.image {
            let sprite = Sprite::new(*id, self.position).flip(self.flip).blend(self.blend);
            list.sprite(sprite.palette(row).opacity(self.opacity));
        } else {
            list.fill(Fill::new(self.position, self.size, self.index).palette(row).opacity(self.opacity));
        }
    }

    fn paint(&self, reference: &mut Reference, palette: &Palette) {
        let paint = Paint { palette, opacity: self.opacity, blend: self.blend };
        match self.image {
            Some((_, image)) => reference.sprite(image, self.position, self.flip, paint),
            None => reference.fill(self.position, self.size, self.index, paint),
        }
    }
}

/// The same choice for the same field of the same shape.
fn random(shape: u32, field: u32, choices: usize) -> usize {
    mix(mix(shape) + field) as usize % choices
}

#[test]
fn solid_sprites_are_exact_at_every_zoom_on_every_target() {
    let mut fixture = Fixture::default();
    let images = fixture.add_images();
    let renderers: [&mut dyn Renderer; 3] =
        [&mut gpu(), &mut GpuRenderer::new(TargetEncoding::Srgb).unwrap(), &mut SoftwareRenderer::default()];
    for renderer in renderers {
        for (zoom, count) in [(1, 60), (2, 60), (3, 60), (4, 60), (7, 60), (1, 40_000), (3, 40_000)] {
            let expected =
                fixture.draw((0..count).map(|number| Shape::opaque(number, &images)).collect(), zoom);
            let (picture, stats) = fixture.render(renderer);
            assert_eq!(difference(&picture, &expected), 0, "zoom {zoom} on {}", renderer.adapter());
            assert_eq!(stats.draw_calls, 1);
        }
    }
}

#[test]
fn blended_sprites_are_exact_in_software_and_close_on_the_gpu() {
    let mut fixture = Fixture::default();
    let images = fixture.add_images();
    for (mut renderer, tolerance) in renderers_with_tolerance(BLENDING_TOLERANCE) {
        for (zoom, count) in [(1, 150), (2, 150), (1, 40_000)] {
            let expected =
                fixture.draw((0..count).map(|number| Shape::blended(number, &images)).collect(), zoom);
            let (picture, stats) = fixture.render(&mut *renderer);
            assert!(difference(&picture, &expected) <= tolerance, "{}", renderer.adapter());
            assert_eq!(stats.draw_calls, 2);
        }
    }
}

#[test]
fn the_renderers_agree_on_borders_odd_scales_and_moments_between_ticks() {
    let mut fixture = Fixture::default();
    let mut gpu = gpu();
    let (image, _) = fixture.add_images().remove(0);
    fixture.pool.emit(&Emitter::stream(150).at(ivec2(1130, -460)).size(1..=3).gravity(-9).streak(4));
    for (output, scaling) in
        [(uvec2(400, 300), Scaling::Whole), (uvec2(400, 300), Scaling::Fit), (uvec2(100, 90), Scaling::Fit)]
    {
        fixture.list.begin(Layout::new(output, VIEW, scaling), &noise_palette(0));
        fixture.list.sprite(Sprite::new(image, vec2(-9.0, -5.0)));
        fixture.list.sprite(Sprite::new(image, vec2(150.0, 90.0)));
        fixture.list.particles(vec2(1050.5, -500.25), 0.6);

        let on_gpu = fixture.picture(&mut gpu);
        let in_software = fixture.picture(&mut SoftwareRenderer::default());
        assert!(difference(&on_gpu, &in_software) <= 2 * BLENDING_TOLERANCE, "{output} {scaling:?}");
        assert_eq!(on_gpu.pixels[0], Rgb::BLACK);
        assert!(on_gpu.pixels.iter().any(|&pixel| pixel != Rgb::BLACK));
    }
}

#[test]
fn the_border_is_black_whatever_the_background_unless_it_is_set() {
    let mut fixture = Fixture::default();
    let mut srgb = GpuRenderer::new(TargetEncoding::Srgb).unwrap();
    let renderers: [&mut dyn Renderer; 3] = [&mut SoftwareRenderer::default(), &mut gpu(), &mut srgb];
    for renderer in renderers {
        for (scaling, border) in [
            (Scaling::Whole, None),
            (Scaling::Fit, None),
            (Scaling::Whole, Some(Rgb(200, 9, 77))),
            (Scaling::Fit, Some(Rgb(200, 9, 77))),
        ] {
            fixture.list.begin(Layout::new(uvec2(25, 40), uvec2(10, 10), scaling), &noise_palette(0));
            fixture.list.set_background(BACKGROUND);
            if let Some(border) = border {
                fixture.list.set_border(border);
            }
            let (corner, size) = fixture.list.layout().placement();
            let picture = fixture.picture(renderer);
            assert_eq!(picture.pixel(corner.x, corner.y - 1), border.or(Some(Rgb::BLACK)));
            assert_eq!(picture.pixel(corner.x, corner.y), Some(BACKGROUND), "{}", renderer.adapter());
            let inside = picture.pixels.iter().filter(|&&pixel| pixel == BACKGROUND);
            assert_eq!(inside.count() as u32, size.element_product());
        }
    }
}

#[test]
fn every_byte_of_a_palette_reaches_both_kinds_of_target_unchanged() {
    let palette = Palette::from_fn(|index| Rgb(index, !index, index / 2));
    for encoding in [TargetEncoding::Plain, TargetEncoding::Srgb] {
        let mut fixture = Fixture::default();
        fixture.list.begin(Layout::unscaled(uvec2(256, 1)), &palette);
        for index in 0..=255 {
            fixture.list.fill(Fill::new(Vec2::X * f32::from(index), Vec2::ONE, index));
        }
        assert_eq!(fixture.picture(&mut GpuRenderer::new(encoding).unwrap()).pixels, palette.colors());
    }
}

#[test]
fn a_frame_uploads_only_what_changed() {
    const PALETTE_BYTES: u64 = 1024;
    const SPRITE_BYTES: u64 = 12;
    const SLOT_BYTES: u64 = 256;

    let mut fixture = Fixture::default();
    let mut gpu = gpu();
    let (image, _) = fixture.add_images().remove(0);
    fixture.pool.emit(&Emitter::stream(100_000));
    let mut upload = |fixture: &mut Fixture, palette_seed, sprites| {
        fixture.list.begin(Layout::unscaled(VIEW), &noise_palette(palette_seed));
        fixture.list.sprites(std::iter::repeat_n(Sprite::new(image, Vec2::ZERO), sprites));
        fixture.list.particles(Vec2::ZERO, 0.0);
        let (_, stats) = fixture.render(&mut gpu);
        stats.uploaded_bytes
    };

    upload(&mut fixture, 0, 0);
    assert_eq!(upload(&mut fixture, 0, 0), 0);
    assert_eq!(upload(&mut fixture, 1, 0), PALETTE_BYTES);
    // The sprites' uniform comes first, and the particles' moves to the next slot.
    assert_eq!(upload(&mut fixture, 1, 100), 100 * SPRITE_BYTES + SLOT_BYTES + BATCH_BYTES);
    assert_eq!(upload(&mut fixture, 1, 100), 100 * SPRITE_BYTES);
}

#[test]
fn images_that_replace_freed_ones_are_what_is_drawn() {
    let mut fixture = Fixture::default();
    let mut gpu = gpu();
    let lasting = fixture.atlas.group();
    for index in 1..4 {
        let level = fixture.atlas.group();
        let image = IndexedImage::from_fn(uvec2(9, 9), Transparency::Opaque, |_, _| index);
        let in_level = fixture.atlas.add(&level, &image).unwrap();
        let kept = fixture.atlas.add(&lasting, &image).unwrap();

        fixture.begin(1);
        fixture.list.sprite(Sprite::new(in_level, Vec2::ZERO));
        fixture.list.sprite(Sprite::new(kept, Vec2::X));
        assert_eq!(fixture.picture(&mut gpu).pixels[..2], [noise_palette(0)[index]; 2]);
        fixture.atlas.free(level);
    }
}

#[test]
fn a_freed_image_draws_nothing_in_any_way_once_another_has_its_place() {
    let mut fixture = Fixture::default();
    let image = IndexedImage::new(uvec2(8, 8), vec![1; 64], Transparency::Opaque);
    let [old, new] = [(); 2].map(|()| fixture.atlas.group());
    let freed = fixture.atlas.add(&old, &image).unwrap();
    fixture.atlas.free(old);
    let live = fixture.atlas.add(&new, &image).unwrap();

    let renderers: [&mut dyn Renderer; 2] = [&mut SoftwareRenderer::default(), &mut gpu()];
    for renderer in renderers {
        for way in 0..5 {
            for (id, is_drawn) in [(freed, false), (live, true)] {
                let blank = fixture.begin(1).picture;
                let sprite = Sprite::new(id, Vec2::splat(20.0));
                fixture.pool.clear();
                fixture.pool.emit(&Emitter::burst(1).at(Vec2::splat(20.0)).picture(id));
                match way {
                    0 => fixture.list.sprite(sprite),
                    1 => fixture.list.sprite(sprite.silhouette(7)),
                    2 => fixture.list.transformed(sprite, Transform::default().turn(0.5)),
                    3 => fixture.list.tile_map(TileMap::new(uvec2(2, 2), uvec2(8, 8)), |_| Tile::new(id)),
                    _ => fixture.list.particles(Vec2::ZERO, 0.0),
                }
                assert_eq!(fixture.picture(renderer) != blank, is_drawn, "{way} on {}", renderer.adapter());
            }
        }
    }
}
