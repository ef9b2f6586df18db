//! Sums on `0x00RRGGBB` pixels, with the three channels side by side in one integer.

/// The low byte of each of three 16-bit lanes, and the lowest bit of each.
const LANES: u64 = 0x0000_00FF_00FF_00FF;
const ONES: u64 = 0x0000_0001_0001_0001;

/// Gives each channel 16 bits.
#[inline]
fn spread(pixel: u32) -> u64 {
    let pixel = u64::from(pixel);
    (pixel | pixel << 24) & LANES
}

/// The inverse of [`spread`].
#[inline]
fn gather(lanes: u64) -> u32 {
    (lanes | lanes >> 24) as u32 & 0x00FF_FFFF
}

/// Each lane divided by 255, to the nearest.
#[inline]
fn scale_down(lanes: u64) -> u64 {
    let biased = lanes + 128 * ONES;
    ((biased + (biased >> 8 & LANES)) >> 8) & LANES
}

/// `color` covers `behind`, as far as its opacity goes.
#[inline]
pub fn over(behind: u32, color: u32, opacity: u8) -> u32 {
    let transparency = u8::MAX - opacity;
    gather(scale_down(spread(color) * u64::from(opacity) + spread(behind) * u64::from(transparency)))
}

/// `color` adds light to `behind`. A channel stops at 255.
#[inline]
pub fn add(behind: u32, color: u32, opacity: u8) -> u32 {
    let sum = spread(behind) + scale_down(spread(color) * u64::from(opacity));
    let overflowed = sum >> 8 & ONES;
    gather((sum | (overflowed * 0xFF)) & LANES)
}

/// To the nearest. `value` is at most 255 times 255.
#[inline]
pub fn divide_by_255(value: u16) -> u16 {
    let biased = value + 128;
    (biased + (biased >> 8)) >> 8
}

/// Replaces each channel of each colour with `mix` of the channel behind it and itself.
// On its own, the loop becomes vector instructions. Inlined with a known length, it is unrolled instead.
#[inline(never)]
pub fn mix_channels(colors: &mut [u32], behind: &[u32], mix: impl Fn(u16, u16) -> u16) {
    let channels: &mut [u8] = bytemuck::cast_slice_mut(colors);
    for (channel, &behind) in channels.iter_mut().zip(bytemuck::cast_slice::<_, u8>(behind)) {
        *channel = mix(behind.into(), (*channel).into()) as u8;
    }
}

/// From one pixel to another by `weight`/256.
#[inline]
pub fn lerp(from: u32, to: u32, weight: u32) -> u32 {
    let sum = spread(from) * u64::from(256 - weight) + spread(to) * u64::from(weight);
    gather(((sum + 128 * ONES) >> 8) & LANES)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Rgb, mix};

    #[test]
    fn packed_sums_equal_the_plain_ones() {
        for case in 0..100_000 {
            let behind = Rgb::from_u32(mix(case));
            let color = Rgb::from_u32(mix(!case));
            let opacity = case as u8;

            let covered = behind.towards(color, opacity);
            assert_eq!(over(behind.to_u32(), color.to_u32(), opacity), covered.to_u32());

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
