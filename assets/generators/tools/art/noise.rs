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

/// Soft hills between -1 and 1, about one unit across.
pub fn billow(x: f64, y: f64, seed: i32) -> f64 {
    let [across, down] = [x, y].map(|at| at - at.floor()).map(|part| part * part * (3.0 - 2.0 * part));
    let corner = |dx, dy| chance(x.floor() as i32 + dx + seed * 131, y.floor() as i32 + dy - seed * 57);
    let row = |dy| corner(0, dy) + (corner(1, dy) - corner(0, dy)) * across;
    (row(0) + (row(1) - row(0)) * down) * 2.0 - 1.0
}

/// Billows on billows.
pub fn rough(x: f64, y: f64, seed: i32) -> f64 {
    [1.0, 2.1, 4.3]
        .iter()
        .map(|scale| billow(x * scale, y * scale, seed + *scale as i32) / scale)
        .sum::<f64>()
        * 0.7
}

/// A run of chances from one seed.
pub struct Dice(pub i32);

impl Dice {
    pub fn between(&mut self, low: impl Into<f64>, high: impl Into<f64>) -> f64 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let low = low.into();
        low + (high.into() - low) * chance(self.0, 1)
    }

    /// As far as `reach` either side of 0.
    pub fn within(&mut self, reach: impl Into<f64>) -> f64 {
        self.between(-1, 1) * reach.into()
    }
}
