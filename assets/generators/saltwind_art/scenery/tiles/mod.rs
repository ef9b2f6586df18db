//! A level's tile sheet.

mod fixtures;
mod liquid;
mod stonework;
mod terrain;

use super::theme::Theme;
use crate::tools::canvas::Canvas;
use fixtures::Ends;
use liquid::Layer;

const SIZE: i32 = 32;

/// In the order of their ids, from 1.
pub fn draw(theme: Theme) -> Vec<Canvas> {
    // Solid ground: 16 sets of open sides in three variants, then the four inner corners.
    let mut tiles: Vec<_> = (0..48).map(|number| terrain::solid(theme, number % 16, number / 16)).collect();
    tiles.extend(
        [(0, 0), (SIZE, 0), (0, SIZE), (SIZE, SIZE)].map(|corner| terrain::inner_corner(theme, corner)),
    );

    let across = [Ends::Neither, Ends::Last, Ends::First, Ends::Both];
    let down = [Ends::Neither, Ends::First, Ends::Last, Ends::Both];
    let layers = [Layer::Deep, Layer::Surface, Layer::Deep, Layer::Surface];
    tiles.extend(across.map(|ends| fixtures::platform(theme, ends)));
    tiles.extend(down.map(fixtures::ladder));
    tiles.extend(layers.map(liquid::water));
    tiles.extend(layers.map(liquid::lava));
    tiles.push(fixtures::spikes());
    tiles.extend((0..4).map(|variant| terrain::back_wall(theme, variant)));
    tiles.extend(down.map(|ends| fixtures::post(theme, ends)));
    tiles.push(liquid::waterfall());
    tiles
}
