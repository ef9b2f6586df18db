//! Gives a clip's frame a table of colours.
//!
//! A game's frame is a palette's colours and a few blends of them. A quantiser for photographs would move all
//! of those a little, and differently in each frame, so the clip would shimmer and every pixel would need to be
//! written again. Here every colour of the table is one that the frame has.

use glam::{IVec3, ivec3};

use crate::base::{Palette, Rgb};

/// When not all can be kept, one index is left for the GIF to mark what has not changed.
const KEPT_COLORS: usize = 255;
/// The rarest of more colours than this are never kept.
const MOST_CANDIDATES: usize = 4096;

pub struct Indexer {
    /// For each 24-bit colour, first its count of pixels and then its index. Between frames all are 0.
    /// Untouched pages cost no memory.
    table: Vec<u32>,
}

impl Default for Indexer {
    fn default() -> Self {
        Self { table: vec![0; 1 << 24] }
    }
}

impl Indexer {
    /// The colours are exact if there are no more than 256.
    pub fn index(&mut self, pixels: &[u32]) -> (Vec<u8>, Palette) {
        let mut distinct = Vec::new();
        for &color in pixels {
            let count = &mut self.table[color as usize];
            if *count == 0 {
                distinct.push(color);
            }
            *count += 1;
        }

        let kept = if distinct.len() <= 256 { distinct.clone() } else { self.most_needed(&mut distinct) };
        for &color in &distinct {
            let nearest = (0..kept.len()).min_by_key(|&index| distance(kept[index], color));
            self.table[color as usize] = nearest.unwrap_or_default() as u32;
        }
        let indices = pixels.iter().map(|&color| self.table[color as usize] as u8).collect();
        for color in distinct {
            self.table[color as usize] = 0;
        }
        (indices, Palette::new(&Vec::from_iter(kept.into_iter().map(Rgb::from_u32))))
    }

    /// Takes, again and again, the colour whose pixels would together be the furthest from those taken so far.
    fn most_needed(&self, distinct: &mut [u32]) -> Vec<u32> {
        let count_of = |color: u32| u64::from(self.table[color as usize]);
        distinct.sort_by_key(|&color| std::cmp::Reverse(count_of(color)));
        let candidates = distinct.iter().take(MOST_CANDIDATES);
        let mut errors = Vec::from_iter(candidates.map(|&color| (color, u64::MAX)));

        let mut kept = Vec::new();
        let mut next = distinct[0];
        while kept.len() < KEPT_COLORS {
            kept.push(next);
            for (color, error) in &mut errors {
                *error = (count_of(*color) * distance(*color, next)).min(*error);
            }
            next = errors.iter().max_by_key(|(_, error)| error).map_or(next, |&(color, _)| color);
        }
        kept
    }
}

/// Squared, with each channel weighted about as the eye does.
fn distance(first: u32, second: u32) -> u64 {
    const WEIGHTS: IVec3 = ivec3(3, 4, 2);
    let channels = |color: u32| {
        let Rgb(red, green, blue) = Rgb::from_u32(color);
        ivec3(red.into(), green.into(), blue.into())
    };
    let difference = channels(first) - channels(second);
    difference.dot(difference * WEIGHTS) as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::mix;

    fn shown(indexer: &mut Indexer, pixels: &[u32]) -> Vec<u32> {
        let (indices, palette) = indexer.index(pixels);
        indices.iter().map(|&index| palette[index].to_u32()).collect()
    }

    #[test]
    fn common_colours_and_a_rare_bright_one_stay_exact_among_many_blends() {
        let palette = Vec::from_iter((0..256).map(|number| mix(number) & 0x7F_7F7F));
        let common = palette[..200].repeat(50);
        let blends =
            Vec::from_iter((0..1000).map(|number| palette[number % 200] + (mix(number as u32) & 0x07_0707)));
        let pixels = [&common[..], &[0xFF_FF00], &blends].concat();

        let mut indexer = Indexer::default();
        let exact = common.len() + 1;
        let reduced = shown(&mut indexer, &pixels);
        assert_eq!(reduced[..exact], pixels[..exact]);
        assert!(reduced.iter().zip(&pixels).all(|(&new, &old)| distance(new, old) <= 9 * 7 * 7));
        assert_eq!(shown(&mut indexer, &palette), palette);
    }
}
