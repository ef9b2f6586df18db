//! Sorts what is to be drawn into the bands that it touches, keeping its order.

use glam::IVec2;
use rayon::prelude::*;

use super::band::Colors;
use super::blit;
use crate::draw::{Block, Frame, Quad};

pub const BAND_ROWS: i32 = 32;
/// Particles are drawn this many blocks at a time, so that their memory is bounded and stays in cache.
pub const BLOCKS_AT_ONCE: usize = 2048;
/// Less than this is not worth another thread.
const LEAST_SHARE: usize = 4096;

/// A particle that is on screen.
#[derive(Clone, Copy)]
pub struct Dot {
    pub position: [i16; 2],
    pub size: [u16; 2],
    pub opacity: u8,
    pub adds: bool,
    pub color: u32,
}

/// Each thread sorts one share of the input into lists of its own, one a band.
pub struct Bins<T> {
    shares: Vec<Vec<Vec<T>>>,
    used: usize,
}

impl<T> Default for Bins<T> {
    fn default() -> Self {
        Self { shares: Vec::new(), used: 0 }
    }
}

impl<T: Copy + Send> Bins<T> {
    pub fn of_band(&self, band: usize) -> impl Iterator<Item = &T> {
        self.shares[..self.used].iter().flat_map(move |bands| &bands[band])
    }

    fn sort<I: Sync>(
        &mut self,
        input: &[I],
        least_share: usize,
        scene: IVec2,
        spread: impl Fn(&I, &mut Share<T>) + Sync,
    ) {
        let share_len = input.len().div_ceil(rayon::current_num_threads()).max(least_share);
        self.used = input.len().div_ceil(share_len);
        self.shares.resize_with(self.shares.len().max(self.used), Vec::new);
        input.par_chunks(share_len).zip(&mut self.shares).for_each(|(items, bands)| {
            bands.resize_with((scene.y as usize).div_ceil(BAND_ROWS as usize), Vec::new);
            bands.iter_mut().for_each(Vec::clear);
            let mut share = Share { bands, scene };
            items.iter().for_each(|item| spread(item, &mut share));
        });
    }
}

struct Share<'a, T> {
    bands: &'a mut [Vec<T>],
    scene: IVec2,
}

impl<T: Copy> Share<'_, T> {
    #[inline]
    fn add(&mut self, item: T, corner: IVec2, size: IVec2) {
        let (start, end) = (corner.max(IVec2::ZERO), (corner + size).min(self.scene));
        if start.x < end.x && start.y < end.y {
            let bands = (start.y / BAND_ROWS) as usize..=((end.y - 1) / BAND_ROWS) as usize;
            self.bands[bands].iter_mut().for_each(|band| band.push(item));
        }
    }
}

impl Bins<Quad> {
    pub fn sort_quads(&mut self, quads: &[Quad], frame: &Frame) {
        self.sort(quads, LEAST_SHARE, frame.layout.scene().as_ivec2(), |quad, share| {
            let (corner, size) = blit::bounds(quad, frame.atlas);
            share.add(*quad, corner, size);
        });
    }
}

impl Bins<Dot> {
    pub fn sort_particles(&mut self, blocks: &[Block], frame: &Frame, colors: &Colors) {
        self.sort(blocks, 16, frame.layout.scene().as_ivec2(), |block, share| {
            for particle in (0..block.slots).filter_map(|slot| block.particle(slot, &frame.particle_view)) {
                let corner =
                    particle.position.clamp(IVec2::splat(i16::MIN.into()), IVec2::splat(i16::MAX.into()));
                let dot = Dot {
                    position: corner.as_i16vec2().into(),
                    size: particle.size.min(IVec2::splat(u16::MAX.into())).as_u16vec2().into(),
                    opacity: particle.opacity,
                    adds: block.adds(),
                    color: colors.get(block.row, particle.index),
                };
                share.add(dot, corner, particle.size);
            }
        });
    }
}
