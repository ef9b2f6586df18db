//! Sorts what is to be drawn into the bands that it touches, keeping its order.

use glam::{I16Vec2, IVec2, U16Vec2, ivec2};
use rayon::prelude::*;

use super::colors::ColorTable;
use super::particles::{self, ParticleScene};
use crate::draw::{Atlas, ParticleBlock, Quad};

/// The height of a band, in scene pixels.
pub const BAND_ROWS: i32 = 32;
/// Fewer than these are not worth another thread.
const LEAST_QUADS_A_THREAD: usize = 4096;
const LEAST_BLOCKS_A_THREAD: usize = 16;

/// The scene as one part of a frame sees it.
#[derive(Clone, Copy)]
pub struct Viewport {
    /// The scene's top left corner in the part's coordinates.
    pub corner: IVec2,
    pub size: IVec2,
}

impl Viewport {
    /// `shift` is how far the part is moved to the right.
    pub fn new(size: IVec2, shift: i32) -> Self {
        Self { corner: ivec2(-shift, 0), size }
    }
}

/// A particle that is on screen.
#[derive(Clone, Copy)]
pub struct Dot {
    pub corner: I16Vec2,
    pub size: U16Vec2,
    pub opacity: u8,
    pub adds: bool,
    pub color: u32,
}

/// Each thread sorts one share of the input into lists of its own.
pub struct Bins<T> {
    shares: Vec<Share<T>>,
    /// The rest are kept only for their memory.
    shares_in_use: usize,
}

/// A list for each band.
struct Share<T> {
    bands: Vec<Vec<T>>,
    viewport: Viewport,
}

impl<T> Default for Bins<T> {
    fn default() -> Self {
        Self { shares: Vec::new(), shares_in_use: 0 }
    }
}

impl<T: Copy + Send> Bins<T> {
    /// Back to front.
    pub fn of_band(&self, band: usize) -> impl Iterator<Item = &T> {
        self.shares[..self.shares_in_use].iter().flat_map(move |share| &share.bands[band])
    }

    /// `add` puts what one item of the input draws into a share.
    fn sort<I: Sync>(
        &mut self,
        input: &[I],
        least_share: usize,
        viewport: Viewport,
        add: impl Fn(&I, &mut Share<T>) + Sync,
    ) {
        let share_len = input.len().div_ceil(rayon::current_num_threads()).max(least_share);
        self.shares_in_use = input.len().div_ceil(share_len);
        while self.shares.len() < self.shares_in_use {
            self.shares.push(Share { bands: Vec::new(), viewport });
        }
        input.par_chunks(share_len).zip(&mut self.shares).for_each(|(items, share)| {
            share.reset(viewport);
            for item in items {
                add(item, share);
            }
        });
    }
}

impl<T: Copy> Share<T> {
    fn reset(&mut self, viewport: Viewport) {
        self.viewport = viewport;
        self.bands.resize_with((viewport.size.y as usize).div_ceil(BAND_ROWS as usize), Vec::new);
        for band in &mut self.bands {
            band.clear();
        }
    }

    #[inline]
    fn add(&mut self, item: T, corner: IVec2, size: IVec2) {
        let corner = corner - self.viewport.corner;
        let start = corner.max(IVec2::ZERO);
        let end = (corner + size).min(self.viewport.size);
        if start.x < end.x && start.y < end.y {
            let first_band = (start.y / BAND_ROWS) as usize;
            let last_band = ((end.y - 1) / BAND_ROWS) as usize;
            for band in &mut self.bands[first_band..=last_band] {
                band.push(item);
            }
        }
    }
}

impl Bins<Quad> {
    pub fn sort_quads(&mut self, quads: &[Quad], viewport: Viewport, atlas: &Atlas) {
        self.sort(quads, LEAST_QUADS_A_THREAD, viewport, |quad, share| {
            share.add(*quad, quad.corner(), quad.size(atlas));
        });
    }
}

impl Bins<Dot> {
    pub fn sort_particles(
        &mut self,
        blocks: &[ParticleBlock],
        viewport: Viewport,
        scene: &ParticleScene,
        colors: &ColorTable,
    ) {
        self.sort(blocks, LEAST_BLOCKS_A_THREAD, viewport, |block, share| {
            for slot in 0..block.slots {
                let Some(particle) = particles::evaluate(block, slot, scene) else { continue };
                let corner = particle.corner.clamp(I16Vec2::MIN.into(), I16Vec2::MAX.into());
                let dot = Dot {
                    corner: corner.as_i16vec2(),
                    size: particle.size.min(U16Vec2::MAX.into()).as_u16vec2(),
                    opacity: particle.opacity,
                    adds: particles::has(block, ParticleBlock::ADD),
                    color: colors.look_up(block.row, particle.index),
                };
                share.add(dot, corner, particle.size);
            }
        });
    }
}
