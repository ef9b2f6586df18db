//! Both renderers against the plain reference. With no adapter these fail; they do not skip.

use palcade::draw::{
    Atlas, Blend, Coloring, DrawList, Emitter, Fill, FrameStats, ImageId, Layout, ParticlePool, Renderer,
    Scaling, Sprite, Timing,
};
use palcade::glam::{BVec2, UVec2, Vec2, ivec2, uvec2, vec2};
use palcade::internal::base::mix;
use palcade::{
    GpuRenderer, IndexedImage, Palette, Rgb, Screenshot, SoftwareRenderer, TargetEncoding, Transparency,
};

use crate::support::reference::{Paint, Reference, difference};

const VIEW: UVec2 = uvec2(161, 97);
const BACKGROUND: Rgb = Rgb(16, 99, 32);
/// Devices may round each blend differently, and blends pile up.
const BLENDING_TOLERANCE: u8 = 3;

fn gpu() -> GpuRenderer {
    GpuRenderer::new(TargetEncoding::Plain).unwrap()
}

fn noise_palette(seed: u32) -> Palette {
    Palette::from_fn(|index| Rgb::from_u32(mix(seed << 8 | u32::from(index))))
}

#[derive(Default)]
struct Studio {
    atlas: Atlas,
    pool: ParticlePool,
    list: DrawList,
}

impl Studio {
    fn begin(&mut self, zoom: u32) -> Reference {
        self.list.begin(Layout::new(VIEW * zoom, VIEW, Scaling::Whole), &noise_palette(0));
        self.list.set_background(BACKGROUND);
        Reference::new(VIEW, zoom, BACKGROUND)
    }

    fn render(&mut self, renderer: &mut dyn Renderer) -> (Screenshot, FrameStats) {
        let stats = renderer.render(&self.list.finish(&self.atlas, &self.pool)).unwrap();
        (renderer.screenshot().unwrap(), stats)
    }

    /// Every kind of transparency, on more than one page. The last uses all 256 colours and a mask.
    fn images(&mut self) -> Vec<(ImageId, IndexedImage)> {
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
        let groups = [self.atlas.group(), self.atlas.group()];
        images
            .into_iter()
            .zip(groups.iter().cycle())
            .map(|(image, group)| (self.atlas.add(group, &image).unwrap(), image))
            .collect()
    }

    /// Sprites and fills on shuffled layers, partly off every edge.
    fn scatter(
        &mut self,
        images: &[(ImageId, IndexedImage)],
        count: u32,
        zoom: u32,
        blends: bool,
    ) -> Screenshot {
        let mut reference = self.begin(zoom);
        let palettes = [0, 1, 2].map(noise_palette);
        let rows =
            [Default::default(), self.list.add_palette(&palettes[1]), self.list.add_palette(&palettes[2])];
        let layer_of = |number: u32| (mix(number) % 4) as i32 - 2;
        let mut draw = |number: u32, on_reference: bool| {
            let random = |field: u32, choices: usize| mix(mix(number) + field) as usize % choices;
            let position = vec2(random(0, 1700) as f32, random(1, 1200) as f32) / 8.0 - 40.0;
            let (row, flip) = (random(2, 3), BVec2::new(random(3, 2) == 0, random(4, 2) == 0));
            let opacity = if blends && layer_of(number) == 0 { random(5, 256) as u8 } else { 255 };
            let blend =
                if blends && layer_of(number) == 1 && random(6, 3) == 0 { Blend::Add } else { Blend::Over };
            let paint = Paint { palette: &palettes[row], opacity, blend };
            let (size, index) =
                (vec2(random(7, 99) as f32, random(8, 99) as f32) / 4.0, random(9, 256) as u8);
            self.list.set_layer(layer_of(number));
            match (images.get(random(10, images.len() + 1)), on_reference) {
                (Some((_, image)), true) => reference.sprite(image, position, flip, paint),
                (Some((id, _)), false) => self.list.sprite(
                    Sprite::new(*id, position).flip(flip).palette(rows[row]).opacity(opacity).blend(blend),
                ),
                (None, true) => reference.fill(position, size, index, Paint { blend: Blend::Over, ..paint }),
                (None, false) => {
                    self.list.fill(Fill::new(position, size, index).palette(rows[row]).opacity(opacity))
                }
            }
        };
        let mut numbers: Vec<_> = (0..count).collect();
        numbers.iter().for_each(|&number| draw(number, false));
        numbers.sort_by_key(|&number| layer_of(number));
        numbers.iter().for_each(|&number| draw(number, true));
        reference.picture
    }
}

#[test]
fn solid_sprites_are_exact_at_every_zoom_on_every_target() {
    let mut studio = Studio::default();
    let images = studio.images();
    let renderers: [&mut dyn Renderer; 3] =
        [&mut gpu(), &mut GpuRenderer::new(TargetEncoding::Srgb).unwrap(), &mut SoftwareRenderer::default()];
    for renderer in renderers {
        for (zoom, count) in [(1, 60), (2, 60), (3, 60), (4, 60), (7, 60), (1, 40_000), (3, 40_000)] {
            let expected = studio.scatter(&images, count, zoom, false);
            let (picture, stats) = studio.render(renderer);
            assert_eq!(
                (difference(&picture, &expected), stats.draw_calls),
                (0, 1),
                "zoom {zoom} on {}",
                renderer.adapter()
            );
        }
    }
}

#[test]
fn blended_sprites_are_exact_in_software_and_close_on_the_gpu() {
    let mut studio = Studio::default();
    let images = studio.images();
    for (renderer, tolerance) in
        [(&mut SoftwareRenderer::default() as &mut dyn Renderer, 0), (&mut gpu(), BLENDING_TOLERANCE)]
    {
        for (zoom, count) in [(1, 150), (2, 150), (1, 40_000)] {
            let expected = studio.scatter(&images, count, zoom, true);
            let (picture, stats) = studio.render(renderer);
            assert!(
                difference(&picture, &expected) <= tolerance && stats.draw_calls == 2,
                "{}",
                renderer.adapter()
            );
        }
    }
}

fn emitters() -> [Emitter; 3] {
    let mut emitters = [Emitter::default(); 3];
    for (number, emitter) in (0..).zip(&mut emitters) {
        (emitter.position, emitter.seed, emitter.first_slot) =
            (ivec2(1030 + 50 * number as i32, -460), number, 77 * number);
        (emitter.count, emitter.size, emitter.gravity) = (150, [1, 3], 9 - 9 * number as i16);
    }
    let [burst, stream, endless] = &mut emitters;
    (burst.round, burst.coloring, burst.colors, burst.velocity_x) =
        (true, Coloring::Ramp, [200, 190], [-500, 300]);
    (stream.timing, stream.area, stream.blend, stream.opacity) =
        (Timing::Loop(20), [40, 70].into(), Blend::Add, 120);
    (endless.timing, endless.streak) = (Timing::Forever, 4);
    emitters
}

#[test]
fn particles_are_where_stepping_them_would_put_them() {
    for (renderer, tolerance) in
        [(&mut SoftwareRenderer::default() as &mut dyn Renderer, 0), (&mut gpu(), 2 * BLENDING_TOLERANCE)]
    {
        let mut studio = Studio::default();
        emitters().iter().for_each(|emitter| studio.pool.emit(emitter));
        for now in 1..=70 {
            studio.pool.tick();
            let mut reference = studio.begin(1 + now % 2);
            studio.list.particles(vec2(1000.0, -500.0), 0.0);
            emitters()
                .iter()
                .for_each(|emitter| reference.particles(emitter, now, ivec2(1000, -500), &noise_palette(0)));
            let difference = difference(&studio.render(renderer).0, &reference.picture);
            assert!(difference <= tolerance, "off by {difference} at tick {now} on {}", renderer.adapter());
        }
    }
}

#[test]
fn the_renderers_agree_on_borders_odd_scales_and_moments_between_ticks() {
    let (mut studio, mut gpu) = (Studio::default(), gpu());
    let (image, _) = studio.images().remove(0);
    studio.pool.emit(&emitters()[2]);
    for (output, scaling) in
        [(uvec2(400, 300), Scaling::Whole), (uvec2(400, 300), Scaling::Fit), (uvec2(100, 90), Scaling::Fit)]
    {
        let [hard, soft] =
            [&mut gpu as &mut dyn Renderer, &mut SoftwareRenderer::default()].map(|renderer| {
                studio.list.begin(Layout::new(output, VIEW, scaling), &noise_palette(0));
                [vec2(-9.0, -5.0), vec2(150.0, 90.0)]
                    .into_iter()
                    .for_each(|at| studio.list.sprite(Sprite::new(image, at)));
                studio.list.particles(vec2(1050.5, -500.25), 0.6);
                studio.render(renderer).0
            });
        assert!(difference(&hard, &soft) <= 2 * BLENDING_TOLERANCE, "{output} {scaling:?}");
        assert!(hard.pixels[0] == Rgb::BLACK && hard.pixels.iter().any(|&pixel| pixel != Rgb::BLACK));
    }
}

#[test]
fn every_byte_of_a_palette_reaches_both_kinds_of_target_unchanged() {
    let greys = Palette::from_fn(|index| Rgb(index, !index, index / 2));
    for encoding in [TargetEncoding::Plain, TargetEncoding::Srgb] {
        let mut studio = Studio::default();
        studio.list.begin(Layout::unscaled(uvec2(256, 1)), &greys);
        (0..=255).for_each(|index| studio.list.fill(Fill::new(Vec2::X * f32::from(index), Vec2::ONE, index)));
        assert_eq!(studio.render(&mut GpuRenderer::new(encoding).unwrap()).0.pixels, greys.colors());
    }
}

#[test]
fn a_frame_uploads_only_what_changed() {
    let (mut studio, mut gpu) = (Studio::default(), gpu());
    let (image, _) = studio.images().remove(0);
    let mut many = emitters()[2];
    many.count = 100_000;
    studio.pool.emit(&many);
    let mut upload = |studio: &mut Studio, palette, sprites| {
        studio.list.begin(Layout::unscaled(VIEW), &noise_palette(palette));
        (0..sprites).for_each(|_| studio.list.sprite(Sprite::new(image, Vec2::ZERO)));
        studio.list.particles(Vec2::ZERO, 0.0);
        studio.render(&mut gpu).1.uploaded_bytes
    };
    upload(&mut studio, 0, 0);
    assert_eq!(
        [upload(&mut studio, 0, 0), upload(&mut studio, 1, 0), upload(&mut studio, 1, 100)],
        [0, 1024, 1200]
    );
    studio.pool.tick();
    assert_eq!(upload(&mut studio, 1, 0), 32);
    studio.pool.emit(&Emitter::default());
    assert_eq!(upload(&mut studio, 1, 0), 64);
}

#[test]
fn images_that_replace_freed_ones_are_what_is_drawn() {
    let (mut studio, mut gpu) = (Studio::default(), gpu());
    let lasting = studio.atlas.group();
    for index in 1..4 {
        let (level, image) =
            (studio.atlas.group(), IndexedImage::from_fn(uvec2(9, 9), Transparency::Opaque, |_, _| index));
        let ids = [&level, &lasting].map(|group| studio.atlas.add(group, &image).unwrap());
        studio.begin(1);
        (0..2).for_each(|at| studio.list.sprite(Sprite::new(ids[at], Vec2::X * at as f32)));
        assert_eq!(studio.render(&mut gpu).0.pixels[..2], [noise_palette(0)[index]; 2]);
        studio.atlas.free(level);
    }
}
