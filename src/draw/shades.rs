//! The table that keeps a lit picture in its palette.
//!
//! A pixel's colour is multiplied by its light. The result is looked up in a cube of all colours, each
//! cell of which holds the nearest index.

use glam::{UVec3, Vec3};

use super::cube::{BLOCK_CELLS, BLOCKS, CUBE_CELLS, CUBE_SIDE, DROPPED_BITS, cell_of, number_of};
use super::version::Version;
use crate::base::{Palette, Rgb};

/// What shading needs to know of one index.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct ShadeEntry {
    pub color: [u8; 3],
    pub glows: bool,
    /// The number of the cell that has its colour.
    cell: u16,
}

/// How each index of a palette looks in any light.
pub struct Shades {
    pub entries: [ShadeEntry; 256],
    /// For each cell, the nearest index that does not glow. Red varies fastest.
    pub nearest: Box<[u8; CUBE_CELLS]>,
    pub version: Version,
    /// The colours that do not glow, sorted, and for each cell the place of the nearest among them.
    /// Cycling a palette changes neither.
    choices: Vec<Rgb>,
    nearest_choices: Box<[u8; CUBE_CELLS]>,
}

impl Default for Shades {
    fn default() -> Self {
        Self {
            entries: [ShadeEntry::default(); 256],
            nearest: Box::new([0; _]),
            version: Version::first(),
            choices: Vec::with_capacity(256),
            nearest_choices: Box::new([0; _]),
        }
    }
}

impl Shades {
    /// The index that shows `index` in a light, whose channels are 128 where a colour is as painted.
    /// `shade` in `paint.wgsl` is the same.
    #[inline]
    pub fn shade(&self, index: u8, light: [u8; 4]) -> u8 {
        let entry = &self.entries[usize::from(index)];
        let lit = |channel: usize| {
            ((u32::from(entry.color[channel]) * u32::from(light[channel])) >> (7 + DROPPED_BITS))
                .min(CUBE_SIDE - 1)
        };
        let cell = number_of(UVec3::new(lit(0), lit(1), lit(2)));
        // Colours that share a cell would otherwise become one in plain daylight.
        let is_kept = entry.glows | (cell == usize::from(entry.cell));
        std::hint::select_unpredictable(is_kept, index, self.nearest[cell])
    }

    /// Does only as much work as the change needs.
    pub(super) fn follow(&mut self, palette: &Palette, glows: &[bool; 256]) {
        let entries = std::array::from_fn(|index| {
            let color = palette.colors()[index];
            ShadeEntry { color: bytemuck::cast(color), glows: glows[index], cell: cell_of(color) as u16 }
        });
        if entries == self.entries {
            return;
        }
        self.entries = entries;
        self.version.advance();

        // Sorting moves the glowing indices to the end, and puts the lowest index first among equals.
        let mut indices: [u8; 256] = std::array::from_fn(|index| index as u8);
        indices.sort_unstable_by_key(|&index| (glows[usize::from(index)], palette[index].to_u32(), index));
        let count = glows.iter().filter(|&&glows| !glows).count();
        let choices = indices[..count].iter().map(|&index| palette[index]);
        if !choices.clone().eq(self.choices.iter().copied()) {
            self.choices.clear();
            self.choices.extend(choices);
            find_nearest(&self.choices, &mut self.nearest_choices);
        }
        for (index, &choice) in self.nearest.iter_mut().zip(self.nearest_choices.iter()) {
            *index = indices[usize::from(choice)];
        }
    }
}

/// Gives each cell the place of the colour that looks nearest. Of equals, it takes the first.
fn find_nearest(colors: &[Rgb], nearest: &mut [u8; CUBE_CELLS]) {
    let looks: [Vec3; 256] =
        std::array::from_fn(|place| colors.get(place).map_or(Vec3::INFINITY, |color| color.oklab()));
    // The colours are sorted, and a fade or a small palette has many that are equal.
    let is_new = |place: usize| place == 0 || colors[place] != colors[place - 1];
    for block in BLOCKS.iter() {
        let distances = looks.map(|look| look.distance(block.centre));
        // By the triangle inequality, no colour beyond this is nearest to any of the block's cells.
        let reach = distances.into_iter().fold(f32::INFINITY, f32::min) + 2.0 * block.radius;
        let mut least_errors = [f32::INFINITY; BLOCK_CELLS];
        for place in (0..colors.len()).filter(|&place| distances[place] <= reach && is_new(place)) {
            for (cell, least_error) in block.cells.iter().zip(&mut least_errors) {
                let error = cell.oklab.distance_squared(looks[place]);
                if error < *least_error {
                    *least_error = error;
                    nearest[usize::from(cell.number)] = place as u8;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Matcher, mix};
    use crate::draw::cube::{color_of, points_of_cube};

    fn noise() -> Palette {
        Palette::from_fn(|index| Rgb::from_u32(mix(index.into())))
    }

    #[test]
    fn every_cell_has_the_nearest_index_that_does_not_glow_even_after_cycling() {
        let glows = std::array::from_fn(|index| index % 2 == 0 || index > 60);
        let mut palette = noise();
        let mut shades = Shades::default();
        for _ in 0..2 {
            shades.follow(&palette, &glows);
            let plain = (0..=255).filter(|&index| !glows[usize::from(index)]);
            let matcher = Matcher::new(plain.map(|index| (palette[index], index)));
            for cell in points_of_cube(CUBE_SIDE) {
                assert_eq!(Some(shades.nearest[number_of(cell)]), matcher.nearest(color_of(cell)), "{cell}");
            }
            palette.rotate(1..=20, 2);
        }
    }

    #[test]
    fn full_light_and_glowing_leave_an_index_as_it_is() {
        let mut shades = Shades::default();
        shades.follow(
            &Palette::from_fn(|index| Rgb(index, index, index)),
            &std::array::from_fn(|index| index == 200),
        );
        for index in 0..=255 {
            assert_eq!(shades.shade(index, [128; 4]), index);
        }
        assert_eq!(shades.shade(200, [0; 4]), 200);
        assert_eq!(shades.shade(201, [64; 4]), 100);
    }
}
