//! Sums on `0x00RRGGBB` pixels, with the three channels side by side in one integer.

const LANES: u64 = 0x0000_00FF_00FF_00FF;
const ONES: u64 = 0x0000_0001_0001_0001;

/// Gives each channel 16 bits.
#[inline]
fn spread(pixel: u32) -> u64 {
    let pixel = u64::from(pixel);
    (pixel | pixel << 24) & LANES
}

#[inline]
fn gather(lanes: u64) -> u32 {
    (lanes | lanes >> 24) as u32 & 0x00FF_FFFF
}

/// Each lane over 255, to the nearest.
#[inline]
fn scale_down(lanes: u64) -> u64 {
    let biased = lanes + 128 * ONES;
    ((biased + (biased >> 8 & LANES)) >> 8) & LANES
}

#[inline]
pub fn over(behind: u32, color: u32, opacity: u8) -> u32 {
    gather(scale_down(spread(color) * u64::from(opacity) + spread(behind) * u64::from(!opacity)))
}

#[inline]
pub fn add(behind: u32, color: u32, opacity: u8) -> u32 {
    let sum = spread(behind) + scale_down(spread(color) * u64::from(opacity));
    gather((sum | ((sum >> 8 & ONES) * 0xFF)) & LANES)
}

/// From `a` to `b` by `weight`/256.
#[inline]
pub fn lerp(a: u32, b: u32, weight: u32) -> u32 {
    gather(((spread(a) * u64::from(256 - weight) + spread(b) * u64::from(weight) + 128 * ONES) >> 8) & LANES)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Rgb, mix};

    #[test]
    fn packed_sums_equal_the_plain_ones() {
        for case in 0..100_000 {
            let (behind, color, opacity) = (Rgb::from_u32(mix(case)), Rgb::from_u32(mix(!case)), case as u8);
            assert_eq!(
                over(behind.to_u32(), color.to_u32(), opacity),
                behind.towards(color, opacity).to_u32()
            );
            let light = Rgb::BLACK.towards(color, opacity);
            let sum = Rgb(
                behind.0.saturating_add(light.0),
                behind.1.saturating_add(light.1),
                behind.2.saturating_add(light.2),
            );
            assert_eq!(add(behind.to_u32(), color.to_u32(), opacity), sum.to_u32());
        }
    }
}
