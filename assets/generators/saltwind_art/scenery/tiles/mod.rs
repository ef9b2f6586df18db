//! A level's tile sheet.

mod fixtures;
mod liquid;
mod stonework;
mod terrain;

use super::theme::Theme;
use crate::tools::canvas::Canvas;

const SIZE: i32 = 32;

/// In the order of their ids, from 1.
pub fn draw(theme: Theme) -> Vec<Canvas> {
    // Runs of four are numbered by two flags, worth 1 and 2.
    let run =
        |tile: &dyn Fn(bool, bool) -> Canvas| [0, 1, 2, 3].map(|ends| tile(ends & 1 != 0, ends & 2 != 0));

    // Solid ground: 16 sets of open sides in three variants, then the four inner corners.
    let mut tiles: Vec<_> = (0..48).map(|number| terrain::solid(theme, number % 16, number / 16)).collect();
    tiles.extend(
        [(0, 0), (SIZE, 0), (0, SIZE), (SIZE, SIZE)].map(|corner| terrain::inner_corner(theme, corner)),
    );

    tiles.extend(run(&|right, left| fixtures::platform(theme, left, right)));
    tiles.extend(run(&fixtures::ladder));
    tiles.extend(run(&|surface, _| liquid::water(surface)));
    tiles.extend(run(&|surface, _| liquid::lava(surface)));
    tiles.push(fixtures::spikes());
    tiles.extend((0..4).map(|variant| terrain::back_wall(theme, variant)));
    tiles.extend(run(&|top, bottom| fixtures::post(theme, top, bottom)));
    tiles.push(liquid::waterfall());
    tiles
}
