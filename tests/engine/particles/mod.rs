//! Both renderers' particles, against the plain reference and against the pictures in the docs.

mod against_reference;
mod documented;

use std::collections::HashSet;

use palcade::draw::{
    Atlas, Blend, DrawList, Emitter, FrameStats, ImageId, Layout, ParticleGroup, ParticlePool, RenderError,
    Renderer, Scaling, Timing,
};
use palcade::glam::{UVec2, Vec2, ivec2, u16vec2, uvec2, vec2};
use palcade::internal::base::mix;
use palcade::{
    GpuRenderer, IndexedImage, Palette, Rgb, Screenshot, SoftwareRenderer, TargetEncoding, Transparency,
};

const VIEW: UVec2 = uvec2(161, 97);

fn renderers() -> [Box<dyn Renderer>; 2] {
    [Box::new(SoftwareRenderer::default()), Box::new(GpuRenderer::new(TargetEncoding::Plain).unwrap())]
}

fn noise_palette() -> Palette {
    Palette::from_fn(|index| Rgb::from_u32(mix(u32::from(index) + 1)))
}

#[derive(Default)]
struct Stage {
    atlas: Atlas,
    pool: ParticlePool,
    list: DrawList,
}

impl Stage {
    fn add(&mut self, images: &[IndexedImage]) -> Vec<ImageId> {
        let group = self.atlas.group();
        images.iter().map(|image| self.atlas.add(&group, image).unwrap()).collect()
    }

    fn tick(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.pool.tick();
        }
    }

    fn begin(&mut self, zoom: u32) {
        self.list.begin(Layout::new(VIEW * zoom, VIEW, Scaling::Whole), &noise_palette());
    }

    fn render(&mut self, renderer: &mut dyn Renderer) -> Result<FrameStats, RenderError> {
        renderer.render(&self.list.finish(&self.atlas, &self.pool))
    }

    fn picture(&mut self, renderer: &mut dyn Renderer) -> Screenshot {
        self.render(renderer).unwrap();
        renderer.screenshot().unwrap()
    }

    /// A frame of group 0 alone.
    fn snapshot(&mut self, renderer: &mut dyn Renderer, blend: f32) -> Vec<Rgb> {
        self.begin(2);
        self.list.particles(Vec2::ZERO, blend);
        self.picture(renderer).pixels
    }
}

fn rain() -> Emitter {
    Emitter::stream(150).seed(0).at(ivec2(80, 40)).area(u16vec2(100, 50))
}

/// One opaque pixel that stays where it is.
fn speck(x: i32, index: u8) -> Emitter {
    Emitter::burst(1).at(ivec2(x, 0)).velocity(0..=0, 0..=0).colors(index..=index)
}

#[test]
fn a_default_burst_takes_every_colour_of_a_small_palette_but_the_first_and_no_other() {
    const BACKGROUND: Rgb = Rgb(1, 2, 3);
    for renderer in &mut renderers() {
        for (len, drag) in [(2, 0), (4, 1), (16, 0)] {
            let colors = &noise_palette().colors()[..len].to_vec();
            let mut stage = Stage::default();
            stage.pool.emit(&Emitter::burst(500).at(vec2(80.0, 50.0)).area(u16vec2(150, 90)).drag(drag));
            stage.list.begin(Layout::unscaled(VIEW), &Palette::new(colors));
            // A flash colours the padding too.
            stage.list.palette_mut()[200] = Rgb::WHITE;
            stage.list.set_background(BACKGROUND);
            stage.list.particles(Vec2::ZERO, 0.0);
            let shown = HashSet::<Rgb>::from_iter(stage.picture(renderer.as_mut()).pixels);
            assert_eq!(shown, HashSet::from_iter(colors[1..].iter().copied().chain([BACKGROUND])));
        }
    }
}

#[test]
fn a_flash_or_a_cycle_gives_a_default_burst_no_more_colours() {
    let palette = Palette::new(&noise_palette().colors()[..4]);
    let flash = palette.towards(Rgb::WHITE, 40);
    let mut cycled = palette.clone();
    cycled.rotate(3..=9, 2);
    for changed in [flash.tinted(Rgb(255, 128, 128)), flash, cycled] {
        let expected = HashSet::from_iter(changed.colors()[1..4].iter().copied());
        assert_eq!(colors_shown(Emitter::default(), &changed), expected);
    }
}

#[test]
fn colours_that_were_assigned_or_are_in_another_row_are_not_limited_by_the_first_row() {
    let palette = Palette::new(&noise_palette().colors()[..4]).towards(Rgb::WHITE, 40);
    let mut assigned = Emitter::default();
    assigned.colors = [3, 4];
    assert_eq!(colors_shown(assigned, &palette), HashSet::from([palette[3], palette[4]]));

    let second_row = palcade::draw::DrawList::default().add_palette(&palette);
    assert!(colors_shown(Emitter::default().palette(second_row), &palette).len() > 100);
}

/// The colours of an emitter's particles, in a frame whose second row has 256 colours.
fn colors_shown(mut emitter: Emitter, first_row: &Palette) -> HashSet<Rgb> {
    const BACKGROUND: Rgb = Rgb(1, 2, 3);
    let mut stage = Stage::default();
    emitter.count = 500;
    stage.pool.emit(&emitter.at(vec2(80.0, 50.0)).area(u16vec2(150, 90)));
    stage.list.begin(Layout::unscaled(VIEW), first_row);
    stage.list.add_palette(&noise_palette());
    stage.list.set_background(BACKGROUND);
    stage.list.particles(Vec2::ZERO, 0.0);
    let pixels = stage.picture(&mut SoftwareRenderer::default()).pixels;
    pixels.into_iter().filter(|&pixel| pixel != BACKGROUND).collect()
}

#[test]
fn bursts_scatter_alike_only_with_one_seed_and_a_second_run_shows_the_same() {
    let pictures_of = |emitter: Emitter| {
        let mut stage = Stage::default();
        [(); 2].map(|()| {
            stage.pool.clear();
            stage.pool.emit(&emitter.at(ivec2(80, 50)));
            stage.tick(10);
            stage.snapshot(&mut SoftwareRenderer::default(), 0.0)
        })
    };
    let unseeded = pictures_of(Emitter::default());
    assert!(unseeded[0] != unseeded[1]);
    assert!(unseeded == pictures_of(Emitter::default()));
    let seeded = pictures_of(Emitter::default().seed(0));
    assert!(seeded[0] == seeded[1]);
}

#[test]
fn a_warm_loop_that_is_renewed_looks_endless_from_its_first_tick() {
    let renderer = &mut SoftwareRenderer::default();
    let mut renewed = Stage::default();
    let mut endless = Stage::default();
    endless.pool.emit(&rain());
    renewed.pool.emit(&rain().timing(Timing::Loop(30)).warm());
    for tick in 1..100 {
        let [renewed_picture, endless_picture] = [&mut renewed, &mut endless].map(|stage| {
            let lit_pixels = stage.snapshot(renderer, 0.0).into_iter().map(|pixel| pixel != Rgb::BLACK);
            stage.tick(1);
            Vec::from_iter(lit_pixels)
        });
        // Blocks of different ages overlap in another order, so only their shapes are compared.
        assert!(renewed_picture == endless_picture && endless_picture.contains(&true), "tick {tick}");
        if tick % 30 == 0 {
            renewed.pool.emit(&rain().timing(Timing::Loop(30)));
        }
    }
}

#[test]
fn a_paused_group_stands_still_between_ticks_too_and_then_goes_on_as_it_would_have() {
    for mut renderer in renderers() {
        let renderer = &mut *renderer;
        let [mut paused, mut running] = [(); 2].map(|()| {
            let mut stage = Stage::default();
            stage.pool.emit(&rain());
            stage.pool.emit(&rain().seed(1).spin(90..=90).streak(4));
            stage.tick(7);
            stage
        });
        paused.pool.set_paused(ParticleGroup(0), true);
        paused.tick(100);
        assert!(paused.snapshot(renderer, 0.7) == running.snapshot(renderer, 0.0));
        assert!(paused.snapshot(renderer, 0.7) != running.snapshot(renderer, 0.7));

        paused.pool.set_paused(ParticleGroup(0), false);
        paused.tick(5);
        running.tick(5);
        assert!(paused.snapshot(renderer, 0.7) == running.snapshot(renderer, 0.7));
    }
}

#[test]
fn groups_are_drawn_where_and_as_often_as_they_are_asked_for_and_in_the_order_of_their_emitters() {
    const BEHIND: ParticleGroup = ParticleGroup(200);
    let mut stage = Stage::default();
    // The second and the fourth need the other shader.
    for emitter in [speck(0, 1), speck(0, 2).drag(1), speck(1, 3).drag(1), speck(1, 4)] {
        stage.pool.emit(&emitter);
    }
    for emitter in [speck(1, 5), speck(2, 6)] {
        stage.pool.emit(&emitter.group(BEHIND));
    }
    stage.pool.emit(&speck(3, 7).group(ParticleGroup(1)));

    for mut renderer in renderers() {
        stage.begin(1);
        stage.list.particles(Vec2::ZERO, 0.0);
        stage.list.particles(vec2(-4.0, 0.0), 0.0);
        stage.list.set_layer(-1);
        stage.list.particle_group(BEHIND, Vec2::ZERO, 0.0);
        let stats = stage.render(&mut *renderer).unwrap();
        let [two, four, six] = [2, 4, 6].map(|index| noise_palette()[index]);
        assert_eq!(renderer.screenshot().unwrap().pixels[..6], [two, four, six, Rgb::BLACK, two, four]);
        assert_eq!((stats.particles, stats.draw_calls), (4 + 4 + 2, 3 + 3 + 1));
    }
}

#[test]
fn light_shades_particles_that_cover_and_not_those_that_add() {
    let greys = Palette::from_fn(|index| Rgb(index, index, index));
    let mut stage = Stage::default();
    for (x, drag) in [(0, 0), (2, 1)] {
        stage.pool.emit(&speck(x, 200).drag(drag));
        stage.pool.emit(&speck(x + 1, 200).drag(drag).blend(Blend::Add));
    }
    for mut renderer in renderers() {
        for (is_lit, covering) in [(true, 100), (false, 200)] {
            stage.list.begin(Layout::unscaled(VIEW), &greys);
            stage.list.set_ambient(Rgb(128, 128, 128));
            stage.list.set_lit(is_lit);
            stage.list.particles(Vec2::ZERO, 0.0);
            assert_eq!(
                stage.picture(&mut *renderer).pixels[..4],
                [covering, 200, covering, 200].map(|index| greys[index])
            );
        }
    }
}

#[test]
fn a_steady_frame_uploads_the_same_for_any_number_of_particles_and_a_new_emitter_only_itself() {
    let [_, mut gpu] = renderers();
    let mut upload = |stage: &mut Stage| {
        stage.begin(1);
        stage.list.particles(Vec2::ZERO, 0.0);
        stage.render(&mut *gpu).unwrap().uploaded_bytes
    };
    for (drag, block_bytes) in [(0, 64), (1, 148)] {
        let mut stage = Stage::default();
        stage.pool.emit(&Emitter::stream(1).drag(drag));
        upload(&mut stage);
        stage.tick(1);
        let clock_bytes = upload(&mut stage);
        assert!((1..=256).contains(&clock_bytes));

        stage.pool.emit(&Emitter::stream(20_000).drag(drag));
        upload(&mut stage);
        stage.tick(1);
        assert_eq!(upload(&mut stage), clock_bytes);
        stage.pool.emit(&Emitter::burst(128).drag(drag));
        assert_eq!(upload(&mut stage), block_bytes);
    }
}

#[test]
fn rendering_reports_a_refused_emitter_until_the_pool_is_cleared() {
    for mut renderer in renderers() {
        let mut stage = Stage::default();
        stage.pool.emit(&Emitter::burst(1).life(1..=Emitter::MAX_LIFE + 1));
        stage.tick(1);
        stage.begin(1);
        let error = stage.render(&mut *renderer).unwrap_err();
        assert_eq!(error.to_string(), "particles were refused: `life` has 4001, and must be from 0 to 4000");
        stage.pool.clear();
        assert!(stage.render(&mut *renderer).is_ok());
    }
}

/// Sums wrap at the extremes, and must do so without a panic.
#[test]
fn the_largest_values_that_are_allowed_are_drawn() {
    for mut renderer in renderers() {
        let mut stage = Stage::default();
        let frames = stage.add(&[IndexedImage::from_fn(uvec2(2048, 2), Transparency::Opaque, |_, _| 1)]);
        for (most, far) in [(i16::MAX, i32::MAX), (i16::MIN, i32::MIN), (i16::MAX, 0)] {
            let plain = Emitter::stream(8).at(ivec2(far, far)).life(3999..=4000).area(u16vec2(65535, 65535));
            let rich = plain.speed(most..=most).ring(0..=65535).scale(1600, 0).spin(-10_000..=10_000);
            stage
                .pool
                .emit(&plain.velocity(most..=most, most..=most).gravity(most).size(255..=255).streak(255));
            for drag in [0, 1, 100] {
                stage.pool.emit(&rich.drag(drag).gravity(most).frames(&frames).size(16..=16));
                stage.pool.emit(&rich.drag(drag).gravity(i16::MAX).floor(most..=most).bounce(100).discs());
            }
        }
        stage.tick(5);
        assert_eq!(stage.snapshot(&mut *renderer, 0.9).len() as u32, 4 * VIEW.element_product());
    }
}
