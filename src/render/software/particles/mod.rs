//! Evaluates a pool's particles, sorts them into bands, and draws them.

mod motion;
mod particle;
mod plain;
mod rich;

use glam::{I16Vec2, U16Vec2, ivec2};

use super::band::{Band, paint_bands};
use super::bins::Bins;
use super::brush::{Brush, RowBuffers};
use super::pixel;
use crate::base::Rect;
use crate::draw::{BlockKind, ParticleBatch, ParticleBlock, ParticleView, RichBlock, Shape, Style};
use crate::render::source::{Source, Turned};
use particle::Particle;

/// Particles are drawn this many blocks at a time, so that their memory is bounded and stays in cache.
const PLAIN_BLOCKS_AT_ONCE: usize = 2048;
const RICH_BLOCKS_AT_ONCE: usize = 512;
/// Fewer than these are not worth another thread.
const LEAST_PLAIN_BLOCKS_A_THREAD: usize = 16;
const LEAST_RICH_BLOCKS_A_THREAD: usize = 4;

/// A plain particle that is on screen.
#[derive(Clone, Copy)]
struct Dot {
    corner: I16Vec2,
    size: U16Vec2,
    opacity: u8,
    adds: bool,
    color: u32,
}

#[derive(Default)]
pub struct ParticlePainter {
    dots: Bins<Dot>,
    shapes: Bins<Shape>,
}

impl ParticlePainter {
    pub fn paint(&mut self, ParticleBatch { run, view }: &ParticleBatch, brush: &Brush, pixels: &mut [u32]) {
        let pool = brush.frame.pool;
        match run.kind {
            BlockKind::Plain => {
                for blocks in pool.plain().blocks()[run.places.clone()].chunks(PLAIN_BLOCKS_AT_ONCE) {
                    self.paint_plain(blocks, *view, brush, pixels);
                }
            }
            BlockKind::Rich => {
                for blocks in pool.rich().blocks()[run.places.clone()].chunks(RICH_BLOCKS_AT_ONCE) {
                    self.paint_rich(blocks, *view, brush, pixels);
                }
            }
        }
    }

    fn paint_plain(
        &mut self,
        blocks: &[ParticleBlock],
        view: ParticleView,
        brush: &Brush,
        pixels: &mut [u32],
    ) {
        let zoom = brush.part.zoom as i32;
        let visible = brush.part.visible();
        self.dots.sort(blocks, LEAST_PLAIN_BLOCKS_A_THREAD, brush.clip(), |block, share| {
            let adds = block.has(ParticleBlock::ADD);
            let shading = brush.shading.filter(|_| !adds);
            for slot in 0..block.slots {
                let Some(particle) = Particle::in_slot(block, slot, view) else { continue };
                let corner =
                    plain::corner(&particle, view, zoom).clamp(I16Vec2::MIN.into(), I16Vec2::MAX.into());
                let size = particle.size() * zoom;
                let mut index = particle.index();
                if let Some(shading) = shading {
                    index = shading.shade(index, (corner + size / 2).clamp(visible.min(), visible.max()));
                }
                let dot = Dot {
                    corner: corner.as_i16vec2(),
                    size: size.min(U16Vec2::MAX.into()).as_u16vec2(),
                    opacity: plain::opacity(&particle),
                    adds,
                    color: brush.colors.look_up(block.row, index),
                };
                share.add(dot, Rect::with_size(corner, size));
            }
        });
        paint_bands(pixels, visible, |band| {
            let clip = band.area.intersection(brush.clip());
            for dot in self.dots.of_band(band.number) {
                draw_dot(dot, clip, band);
            }
        });
    }

    fn paint_rich(&mut self, blocks: &[RichBlock], view: ParticleView, brush: &Brush, pixels: &mut [u32]) {
        self.shapes.sort(blocks, LEAST_RICH_BLOCKS_A_THREAD, brush.clip(), |block, share| {
            for slot in 0..block.plain.slots {
                if let Some(shape) = rich::shape(block, slot, view, brush.part.zoom as i32, brush.frame.atlas)
                {
                    share.add(shape, source_of(&shape, brush).bounds());
                }
            }
        });
        paint_bands(pixels, brush.part.visible(), |band| {
            let buffers = &mut RowBuffers::default();
            for shape in self.shapes.of_band(band.number) {
                brush.draw(&source_of(shape, brush), shape.style, band, buffers);
            }
        });
    }
}

/// A disc is made of whole game pixels, as a circle is. A square is too small to keep its shape that way.
fn source_of<'a>(shape: &'a Shape, brush: &Brush<'a>) -> Turned<'a> {
    let grain = if shape.style.has(Style::ROUND) { brush.part.zoom } else { 1 };
    Turned::new(shape, brush.state.camera_phase(brush.part.zoom), grain, brush.frame.atlas)
}

#[inline]
fn draw_dot(dot: &Dot, clip: Rect, band: &mut Band) {
    let area = Rect::with_size(dot.corner.as_ivec2(), dot.size.as_ivec2()).intersection(clip);
    for y in area.top..area.bottom + 1 {
        for pixel in band.row(ivec2(area.left, y), area.size().x as usize) {
            *pixel = if dot.adds {
                pixel::add(*pixel, dot.color, dot.opacity)
            } else {
                pixel::over(*pixel, dot.color, dot.opacity)
            };
        }
    }
}
