//! Random numbers that are the same on every run, and waves that tile.

/// From 0 up to 1, and always the same for the same pair.
pub fn random_fraction(first: i32, second: i32) -> f64 {
    let mut bits =
        (first as u32).wrapping_mul(0x9e37_79b1) ^ (second as u32).wrapping_mul(0x85eb_ca77) ^ 0x51ed;
    for multiplier in [0x7feb_352d, 0x846c_a68b] {
        bits = (bits ^ (bits >> 15)).wrapping_mul(multiplier);
    }
    f64::from(bits >> 8) / f64::from(1 << 24)
}

/// A whole number below `count`.
pub fn random_below(first: i32, second: i32, count: i32) -> i32 {
    (random_fraction(first, second) * f64::from(count)) as i32
}

/// A sine wave with a whole number of crests in `period`, so that it tiles.
pub fn wave(at: i32, period: i32, crests: i32) -> f64 {
    (f64::from(at * crests) / f64::from(period) * std::f64::consts::TAU).sin()
}
