//! Sorts what is to be drawn into the bands that it touches, keeping its order.

use rayon::prelude::*;

use super::band::BAND_ROWS;
use crate::base::Rect;

/// Each thread sorts one share of the input into lists of its own.
pub struct Bins<T> {
    shares: Vec<Share<T>>,
    /// The rest are kept only for their memory.
    shares_in_use: usize,
}

/// A list for each band.
pub struct Share<T> {
    bands: Vec<Vec<T>>,
    clip: Rect,
}

impl<T> Default for Bins<T> {
    fn default() -> Self {
        Self { shares: Vec::new(), shares_in_use: 0 }
    }
}

impl<T: Copy + Send> Bins<T> {
    /// Back to front.
    pub fn of_band(&self, band: usize) -> impl Iterator<Item = &T> {
        self.shares[..self.shares_in_use].iter().filter_map(move |share| share.bands.get(band)).flatten()
    }

    /// `add` puts what one item of the input draws into a share. Whatever misses `clip`, which is
    /// within the scene, is left out.
    pub fn sort<I: Sync>(
        &mut self,
        input: &[I],
        least_share: usize,
        clip: Rect,
        add: impl Fn(&I, &mut Share<T>) + Sync,
    ) {
        let share_len = input.len().div_ceil(rayon::current_num_threads()).max(least_share);
        self.shares_in_use = input.len().div_ceil(share_len);
        while self.shares.len() < self.shares_in_use {
            self.shares.push(Share { bands: Vec::new(), clip });
        }
        input.par_chunks(share_len).zip(&mut self.shares).for_each(|(items, share)| {
            share.reset(clip);
            for item in items {
                add(item, share);
            }
        });
    }
}

impl<T: Copy> Share<T> {
    fn reset(&mut self, clip: Rect) {
        self.clip = clip;
        let needed = (clip.bottom.max(0) / BAND_ROWS) as usize + 1;
        self.bands.resize_with(self.bands.len().max(needed), Vec::new);
        for band in &mut self.bands {
            band.clear();
        }
    }

    #[inline]
    pub fn add(&mut self, item: T, bounds: Rect) {
        let seen = bounds.intersection(self.clip);
        if !seen.is_empty() {
            for band in &mut self.bands[(seen.top / BAND_ROWS) as usize..=(seen.bottom / BAND_ROWS) as usize]
            {
                band.push(item);
            }
        }
    }
}
