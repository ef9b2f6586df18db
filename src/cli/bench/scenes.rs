//! The scenes of plain sprites and particles. `docs/performance.md` describes them; all their state is
//! integer, so any program can draw the same pictures.

use glam::{IVec2, UVec2, Vec2, ivec2, uvec2};

use crate::base::{IndexedImage, Palette, Rgb, Transparency, mix};
use crate::draw::{Atlas, Coloring, DrawList, Emitter, FrameBuilder, ImageGroup, ImageId, Sprite, Timing};

pub const SIZE: UVec2 = uvec2(1920, 1080);
const BACKGROUND: Rgb = Rgb(16, 16, 32);
const SEED: u32 = 0x5EED_0000;
pub const TILE: i32 = 64;

/// The number at one place of one of the scenes' random streams.
pub fn random(stream: u32, number: u32) -> u32 {
    mix(mix(SEED + stream).wrapping_add(number))
}

fn palette(number: u32) -> Palette {
    Palette::from_fn(|index| Rgb::from_u32(random(1, number.wrapping_mul(256) + u32::from(index))))
}

/// Every pixel is noise, so that an error of one texel changes the picture.
fn add_noise(
    number: u32,
    size: UVec2,
    is_solid: impl Fn(u32, u32) -> bool,
    atlas: &mut Atlas,
    group: &ImageGroup,
) -> ImageId {
    let index_at =
        |x, y| if is_solid(x, y) { 1 + (random(2, number * 4096 + y * 64 + x) % 255) as u8 } else { 0 };
    atlas
        .add(group, &IndexedImage::from_fn(size, Transparency::Key(0), index_at))
        .expect("a few small images fit")
}

pub fn add_ellipse(number: u32, size: UVec2, atlas: &mut Atlas, group: &ImageGroup) -> ImageId {
    let IVec2 { x: width, y: height } = size.as_ivec2();
    let is_solid = |x, y| {
        ((2 * ivec2(x as i32, y as i32) + 1 - size.as_ivec2()) * ivec2(height, width)).length_squared()
            <= (width * height).pow(2)
    };
    add_noise(number, size, is_solid, atlas, group)
}

/// What one workload draws.
pub trait Scene {
    /// Moves everything on by one tick.
    fn step(&mut self) {}

    fn draw(&self, tick: u32, out: &mut DrawList);

    /// What is emitted once, before the first tick.
    fn emitters(&self) -> Vec<Emitter> {
        Vec::new()
    }

    /// `None` keeps the last one.
    fn palette_at(&self, _tick: u32) -> Option<Palette> {
        None
    }
}

/// A scene with its palette and its clock.
pub struct LoadedScene {
    scene: Box<dyn Scene>,
    palette: Palette,
    tick: u32,
}

impl LoadedScene {
    pub fn new(scene: Box<dyn Scene>) -> Self {
        Self { scene, palette: palette(0), tick: 0 }
    }

    pub fn emitters(&self) -> Vec<Emitter> {
        self.scene.emitters()
    }

    fn advance_clock(&mut self) {
        self.tick += 1;
        if let Some(palette) = self.scene.palette_at(self.tick) {
            self.palette = palette;
        }
    }

    /// One tick and the whole of its frame, as it is timed. `begin` starts the list.
    pub fn step_and_draw(&mut self, frame: &mut FrameBuilder, begin: impl FnOnce(&mut DrawList, &Palette)) {
        self.advance_clock();
        frame.particles.tick();
        begin(&mut frame.list, &self.palette);
        frame.list.set_background(BACKGROUND);
        frame.list.set_border(BACKGROUND);
        self.scene.step();
        self.scene.draw(self.tick, &mut frame.list);
    }
}

pub struct Empty;

impl Scene for Empty {
    fn draw(&self, _: u32, _: &mut DrawList) {}
}

pub struct Particles {
    pub count: u32,
}

impl Scene for Particles {
    fn draw(&self, _: u32, out: &mut DrawList) {
        out.particles(Vec2::ZERO, 0.0);
    }

    /// Fountains of 1,024 particles, on a grid of 8x8 places.
    fn emitters(&self) -> Vec<Emitter> {
        const SLOTS: u32 = 1024;
        let first_slots = (0..self.count).step_by(SLOTS as usize);
        let fountain = |(number, first_slot): (i32, u32)| Emitter {
            position: ivec2(120 + 240 * (number % 8), 68 + 135 * (number / 8 % 8)),
            count: SLOTS.min(self.count - first_slot),
            timing: Timing::Forever,
            life: [18, 72],
            velocity_x: [-768, 768],
            velocity_y: [-1024, 512],
            gravity: 12,
            size: [2, 4],
            colors: [1, 255],
            coloring: Coloring::Random,
            seed: SEED + 7,
            first_slot,
            ..Emitter::default()
        };
        (0..).zip(first_slots).map(fountain).collect()
    }
}

/// Three wrapping maps of 64x64 cells.
pub struct Tiles(pub [Vec<ImageId>; 3]);

impl Tiles {
    pub fn new(atlas: &mut Atlas, group: &ImageGroup) -> Self {
        let add = |image: u32| {
            let is_solid = |x: u32, y: u32| image < 64 || random(5, image * 64 + y / 8 * 8 + x / 8) % 2 == 1;
            add_noise(image, UVec2::splat(TILE as u32), is_solid, atlas, group)
        };
        let images: Vec<_> = (0..256).map(add).collect();
        Self([0, 1, 2].map(|plane| {
            let choices = if plane == 0 { &images[..64] } else { &images[64..] };
            (0..4096).map(|cell| choices[random(6, plane * 4096 + cell) as usize % choices.len()]).collect()
        }))
    }

    /// The view's corner on a plane. The first has a speed of 1.
    pub fn scroll(speed: i32, tick: u32) -> IVec2 {
        ivec2(3, 1) * speed * (tick % 4096) as i32
    }
}

impl Scene for Tiles {
    fn draw(&self, tick: u32, out: &mut DrawList) {
        for (speed, map) in (1..).zip(&self.0) {
            let scroll = Self::scroll(speed, tick);
            let first = scroll / TILE;
            let last = (scroll + SIZE.as_ivec2() - 1) / TILE;
            for y in first.y..=last.y {
                let tile = |x| {
                    Sprite::new(map[(y % 64 * 64 + x % 64) as usize], (ivec2(x, y) * TILE - scroll).as_vec2())
                };
                out.sprites((first.x..last.x + 1).map(tile));
            }
        }
    }
}

/// 2,000 images, of which a grid of 30x17 is in view, under a new palette in each frame.
pub struct PaletteSwaps(Vec<ImageId>);

impl PaletteSwaps {
    pub fn new(atlas: &mut Atlas, group: &ImageGroup) -> Self {
        Self((0..2000).map(|image| add_ellipse(image, UVec2::splat(TILE as u32), atlas, group)).collect())
    }
}

impl Scene for PaletteSwaps {
    fn draw(&self, tick: u32, out: &mut DrawList) {
        let images = self.0.iter().cycle().skip(510 * tick as usize % self.0.len());
        out.sprites(
            (0..510)
                .zip(images)
                .map(|(cell, &image)| Sprite::new(image, (ivec2(cell % 30, cell / 30) * TILE).as_vec2())),
        );
    }

    fn palette_at(&self, tick: u32) -> Option<Palette> {
        Some(palette(tick))
    }
}
