//! Repeatable chance.

/// From 0 up to 1, and always the same for the same pair.
pub fn chance(first: i32, second: i32) -> f64 {
    let mut bits =
        (first as u32).wrapping_mul(0x9e37_79b1) ^ (second as u32).wrapping_mul(0x85eb_ca77) ^ 0x51ed;
    for multiplier in [0x7feb_352d, 0x846c_a68b] {
        bits = (bits ^ (bits >> 15)).wrapping_mul(multiplier);
    }
    f64::from(bits >> 8) / f64::from(1 << 24)
}

/// A whole number below `count`.
pub fn pick(first: i32, second: i32, count: i32) -> i32 {
    (chance(first, second) * f64::from(count)) as i32
}

/// A wandering line between -1 and 1, with a corner at each whole number.
pub fn zigzag(at: f64, seed: i32) -> f64 {
    let [from, to] = [0, 1].map(|step| chance(at.floor() as i32 + step, seed));
    (from + (to - from) * (at - at.floor())) * 2.0 - 1.0
}

/// A sine wave with a whole number of crests in `period`, so that it tiles.
pub fn wave(at: i32, period: i32, crests: i32) -> f64 {
    (f64::from(at * crests) / f64::from(period) * std::f64::consts::TAU).sin()
}

/// The nearest of some sites to a point.
pub struct Cell {
    pub number: usize,
    pub site: glam::DVec2,
    /// How far the point is from the cell's border.
    pub margin: f64,
    /// The direction in which that border lies.
    pub outward: glam::DVec2,
}

/// Finds a point's cell in a pattern of sites that repeats every `period` both ways.
pub fn cell(point: glam::DVec2, sites: &[glam::DVec2], period: f64) -> Cell {
    let copies = || {
        let shifts = (0..9).map(|at| glam::ivec2(at % 3 - 1, at / 3 - 1).as_dvec2() * period);
        shifts.flat_map(|shift| sites.iter().map(move |&site| site + shift).enumerate())
    };
    let nearest = copies().min_by(|one, other| one.1.distance(point).total_cmp(&other.1.distance(point)));
    let (number, site) = nearest.unwrap_or_default();
    let borders = copies().filter(|&(_, other)| other != site).map(|(_, other)| {
        let outward = (other - site).normalize();
        ((site.midpoint(other) - point).dot(outward), outward)
    });
    let (margin, outward) = borders.min_by(|one, other| one.0.total_cmp(&other.0)).unwrap_or_default();
    Cell { number, site, margin, outward }
}
