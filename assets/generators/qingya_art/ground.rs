//! Ground diamonds and the fringes that hide their borders.
//!
//! Whatever differs between variants fades out towards the edge, so that any two meet without a seam.

use glam::{DVec2, dvec2};

use crate::Sheet;
use crate::materials::{Strip, strip};
use crate::noise::{fractal_noise, value_noise};
use crate::palette::*;
use crate::tools::canvas::Canvas;
use crate::tools::noise::{random_below, random_fraction, wave};
use crate::tools::paint::{dither, picture, shift_shade};
use crate::tools::shape::pixel_centre;
use crate::tools::voronoi::nearest_border;

const CELL: f64 = 24.0;

/// A pixel of one variant.
#[derive(Clone, Copy)]
struct TilePixel {
    x: i32,
    y: i32,
    variant: i32,
}

type Ground = fn(TilePixel) -> u8;

impl TilePixel {
    /// Along the map's axes, from 0 to `CELL`.
    fn on_grid(self) -> DVec2 {
        let point = pixel_centre(self.x, self.y) - dvec2(CELL, 0.0);
        dvec2(point.y + point.x / 2.0, point.y - point.x / 2.0)
    }

    /// How far inside the up-right, down-right, up-left and down-left sides.
    fn depths(self) -> [f64; 4] {
        let DVec2 { x, y } = self.on_grid();
        [y, CELL - x, x, CELL - y]
    }

    /// How far inside the nearest side.
    fn depth(self) -> f64 {
        self.depths().into_iter().fold(CELL, f64::min)
    }

    /// Smooth noise in patches of this size, which fades to 0 at the edge.
    fn patches(self, size: f64) -> f64 {
        fractal_noise(f64::from(self.x) / size / 2.0, f64::from(self.y) / size, self.variant * 7)
            * (self.depth() / 3.0).min(1.0)
    }

    /// A random fraction for this pixel.
    fn speck(self, seed: i32) -> f64 {
        random_fraction(self.x + self.variant * 64, self.y + seed * 32)
    }

    /// Whether a thing that is strewn this thickly has its root so far from here.
    fn strewn(self, (dx, dy): (i32, i32), seed: i32, density: f64) -> bool {
        let root = Self { x: self.x - dx, y: self.y - dy, ..self };
        root.speck(seed) < density
    }

    fn any_strewn(self, offsets: &[(i32, i32)], seed: i32, density: f64) -> bool {
        offsets.iter().any(|&offset| self.strewn(offset, seed, density))
    }

    /// Level ground with a little grain.
    fn soil(self, ramp: Ramp, shade: f64, mottle: f64) -> u8 {
        ramp + (shade + self.patches(4.0) * mottle + (self.speck(0) - 0.5) * 0.7).round() as i32
    }

    /// Pebbles with a highlight and a shadow, over the color `ground`.
    fn pebbles(self, ramp: Ramp, density: f64, ground: u8) -> u8 {
        if self.strewn((0, 0), 5, density) {
            ramp + 6
        } else if self.any_strewn(&[(1, 0), (-1, 1), (0, 1), (1, 1)], 5, density) {
            ramp + 4
        } else if self.any_strewn(&[(0, 2), (1, 2), (2, 1)], 5, density) {
            shift_shade(ground, -2)
        } else {
            ground
        }
    }

    /// Bare rock that has flaked into low steps.
    fn ledges(self, ramp: Ramp, shade: i32) -> u8 {
        let raised = |dy| Self { y: self.y + dy, ..self }.patches(6.0) > 0.16;
        let light = match [raised(-1), raised(0)] {
            [true, false] => -1,
            [false, true] => 1,
            [true, true] if self.speck(1) < 0.3 => 1,
            [false, false] if self.speck(1) < 0.05 => -1,
            _ => 0,
        };
        self.pebbles(ramp, 0.001, ramp + (shade + light))
    }

    /// The light on irregular slabs, and whether this is a crack between them.
    fn slabs(self) -> (i32, bool) {
        let wander = |axis| random_fraction(self.variant, axis) * 7.0;
        let sites =
            [dvec2(1.0, 2.0), dvec2(13.0, 0.0), dvec2(23.0, 14.0), dvec2(8.0 + wander(0), 9.0 + wander(1))];
        let border = nearest_border(self.on_grid() + self.patches(2.0) * 1.6, &sites, CELL);
        let is_lit = border.distance < 1.6 && border.outward.x + border.outward.y * 0.4 < -0.3;
        let light = if is_lit { 1 } else { 0 };
        (light, border.distance < 0.55)
    }
}

fn turf(pixel: TilePixel, ramp: Ramp, shade: f64) -> u8 {
    let blade = pixel.any_strewn(&[(0, 0), (0, -1), (2, 0), (3, -1), (-2, -1)], 1, 0.016)
        || pixel.any_strewn(&[(0, 0), (0, -1)], 2, 0.03);
    let root = pixel.any_strewn(&[(-1, 1), (0, 1), (1, 1), (2, 1)], 1, 0.016);
    let light = if blade {
        1
    } else if root {
        -1
    } else {
        0
    };
    shift_shade(pixel.soil(ramp, shade, 0.9), light)
}

fn grass(pixel: TilePixel) -> u8 {
    turf(pixel, GRASS, 4.2)
}

/// Grass with flowers.
fn meadow(pixel: TilePixel) -> u8 {
    for (seed, petal) in [(3, PLASTER + 7), (4, GOLD + 5), (6, BLOSSOM + 2)] {
        if pixel.depth() > 1.0 && pixel.any_strewn(&[(-1, 0), (1, 0), (0, -1)], seed, 0.002) {
            return petal;
        } else if pixel.strewn((0, 0), seed, 0.003) {
            return if seed == 3 { GOLD + 6 } else { petal };
        }
    }
    grass(pixel)
}

/// Dark grass with fallen leaves.
fn forest(pixel: TilePixel) -> u8 {
    let litter = [(3, EARTH + 2, 0.01), (4, STRAW + 3, 0.003), (6, MAPLE + 3, 0.0007)];
    for (seed, color, density) in litter {
        if pixel.any_strewn(&[(0, 0), (1, 0), (2, seed % 2)], seed, density) {
            return color;
        }
    }
    turf(pixel, GRASS, 2.8)
}

fn dirt(pixel: TilePixel) -> u8 {
    pixel.pebbles(EARTH, 0.005, pixel.soil(EARTH, 4.7, 1.1))
}

fn sand(pixel: TilePixel) -> u8 {
    pixel.pebbles(STONE, 0.001, pixel.soil(EARTH, 6.9, 0.7))
}

/// Stones in rows, some worn, with grass in the joints.
fn paving(pixel: TilePixel) -> u8 {
    let Strip { index: row, offset: down } = strip(pixel.on_grid().y, 8);
    let Strip { index: column, offset: across } = strip(pixel.on_grid().x + f64::from(row % 2 * 6), 12);
    let shared = row == 1 && column != 1;
    let worn = !shared && random_below(column + pixel.variant * 3, row, 3) == 0;
    match (across, down) {
        (0, _) | (_, 0) if pixel.patches(3.0) > 0.25 => GRASS + 3,
        (0, _) | (_, 0) => STONE + 3,
        (1, _) if pixel.speck(1) < 0.8 => STONE + if worn { 6 } else { 7 },
        _ => pixel.soil(STONE, if worn { 5.1 } else { 5.9 }, 0.5),
    }
}

/// Boards. `gap` is how many shades darker their joints are.
fn timber(pixel: TilePixel, ramp: Ramp, gap: i32) -> u8 {
    let DVec2 { x, y } = pixel.on_grid();
    let Strip { index: board, offset: across } = strip(y, 6);
    let joint = random_below(board, pixel.variant, 44) == x as i32;
    let grain = value_noise(x / 7.0, y * 1.1, pixel.variant) > 0.45;
    if across == 0 || joint {
        return ramp + (4 - gap);
    }
    let shade = if across == 1 { 5 } else { 4 };
    ramp + if grain { shade - 1 } else { shade }
}

fn rock(pixel: TilePixel) -> u8 {
    let tuft = pixel.any_strewn(&[(0, 0), (1, 0), (-1, -1), (1, -1), (1, -2), (3, -1), (2, 0)], 3, 0.002);
    if tuft && pixel.depth() > 1.0 { GRASS + 3 } else { pixel.ledges(STONE, 4) }
}

fn cave(pixel: TilePixel) -> u8 {
    pixel.ledges(CAVE, 5)
}

/// Its crests are in the colors that the engine cycles.
fn water(pixel: TilePixel) -> u8 {
    // A crest is eight pixels long, and a pixel lower at its ends.
    for along in 0..8 {
        let down = if (2..6).contains(&along) { 0 } else { 1 };
        if pixel.strewn((along, down), 1, 0.017) {
            return ripple(f64::from(along / 3 + random_below(pixel.x - along, pixel.variant, 8)));
        }
    }
    if pixel.patches(2.0) > 0.3 { RIVER + 3 } else { RIVER + 4 }
}

/// Rows of plants with bare earth between.
fn paddy(pixel: TilePixel) -> u8 {
    let DVec2 { x, y } = pixel.on_grid();
    let across = y % 12.0 + wave(x as i32, 24, 3) * 0.6 + pixel.speck(1) * 1.2;
    let leaf = i32::from(pixel.any_strewn(&[(0, 0), (1, 0)], 2, 0.14));
    match across as i32 {
        2 => LEAF + (3 + leaf),
        3..6 => LEAF + (4 + leaf),
        6..8 => LEAF + (3 + leaf),
        8..10 => LEAF + (1 + leaf),
        10 => EARTH + 1,
        _ => EARTH + 2,
    }
}

/// Cracked mud.
fn riverbed(pixel: TilePixel) -> u8 {
    let (light, crack) = pixel.slabs();
    pixel.pebbles(
        STONE,
        0.008,
        if crack { EARTH + 2 } else { shift_shade(pixel.soil(EARTH, 5.0, 0.6), light) },
    )
}

fn carpet(pixel: TilePixel) -> u8 {
    let from_middle = (pixel.on_grid().floor() - 11.5).abs();
    match (from_middle.max_element() as i32, from_middle.element_sum() as i32) {
        (_, 0..2) => GOLD + 3,
        (4, 0..8) | (_, 21..) => MAPLE + 3,
        (0..4, _) | (9, _) => RED + 2,
        _ => RED + 3,
    }
}

/// Rolls of cloud, lit along their tops.
fn cloud(pixel: TilePixel) -> u8 {
    let roll = |seed| {
        dvec2(
            14.0 + random_fraction(pixel.variant, seed) * 20.0,
            9.0 + random_fraction(seed, pixel.variant) * 7.0,
        )
    };
    let light = [1, 2].map(|seed| {
        let offset = (pixel_centre(pixel.x, pixel.y) - roll(seed)) / dvec2(13.0, 6.0);
        if offset.length() < 1.0 {
            0.5 - offset.y - offset.x * 0.3
        } else if offset.y < 0.2 {
            (offset.length() - 1.7).min(0.0)
        } else {
            0.0
        }
    });
    HAZE + dither(6.0 + (light[0] + light[1]) * (pixel.depth() / 4.0).min(1.0), 1.0, pixel.x, pixel.y)
}

/// Mist that thins out over the ground beside it.
fn cloud_fringe(sides: i32) -> Canvas {
    diamond(0, |pixel| match dither(cover(pixel, sides) / 3.5 + 1.2, 1.0, pixel.x, pixel.y) {
        ..=0 => 0,
        1 => HAZE + 4,
        2 => HAZE + 5,
        _ => HAZE + 6,
    })
}

fn diamond(variant: i32, color: impl Fn(TilePixel) -> u8) -> Canvas {
    picture(48, 24, |x, y| {
        let pixel = TilePixel { x, y, variant };
        if pixel.depth() > 0.0 { color(pixel) } else { 0 }
    })
}

/// How far a pixel is within a fringe on these sides. They blend where they meet, which rounds a corner off.
fn cover(pixel: TilePixel, sides: i32) -> f64 {
    let DVec2 { x, y } = pixel.on_grid();
    let present = (0..).zip(pixel.depths()).filter(|(side, _)| sides >> side & 1 == 1);
    let nearness: f64 = present.map(|(_, depth)| (-depth / 3.0).exp()).sum();
    let ragged = wave(x as i32 + y as i32 - 6, 24, 1) * 1.1 + wave((x - y) as i32, 24, 2) * 0.7;
    3.0 + ragged + random_fraction(pixel.x, 9) * 1.3 + nearness.ln() * 3.4
}

/// A ground's ragged edge, with a shadow under it.
/// `sides` has a bit for each side, as `depths` orders them.
fn fringe(ground: Ground, sides: i32) -> Canvas {
    let cover = |pixel| cover(pixel, sides);
    diamond(sides % 4, |pixel| match cover(pixel) {
        0.9.. => ground(pixel),
        0.0.. => shift_shade(ground(pixel), -1),
        _ if cover(TilePixel { y: pixel.y - 1, ..pixel }) > 0.0 => {
            shift_shade(ground(pixel), -1 - i32::from(pixel.speck(4) < 0.55))
        }
        _ => 0,
    })
}

pub fn sheets() -> Vec<Sheet> {
    let fringed: [(_, Ground); 6] = [
        ("grass", grass),
        ("forest", forest),
        ("dirt", dirt),
        ("sand", sand),
        ("rock", rock),
        ("cave", cave),
    ];
    let plain: [(_, Ground); 9] = [
        ("meadow", meadow),
        ("paving", paving),
        ("planks", |pixel| timber(pixel, WOOD, 2)),
        ("deck", |pixel| timber(pixel, EARTH, 4)),
        ("water", water),
        ("paddy", paddy),
        ("riverbed", riverbed),
        ("carpet", carpet),
        ("cloud", cloud),
    ];
    let diamonds = fringed
        .iter()
        .chain(&plain)
        .map(|&(name, ground)| Sheet::of(format!("ground/{name}"), 8, |variant| diamond(variant, ground)));
    let fringes = fringed
        .map(|(name, ground)| Sheet::of(format!("ground/{name}_edge"), 16, |sides| fringe(ground, sides)));
    diamonds.chain(fringes).chain([Sheet::of("ground/cloud_edge".into(), 16, cloud_fringe)]).collect()
}
