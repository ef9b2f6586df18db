//! The lower half of the palette, which every level shares: sixteen ramps of eight, dark to light.
//! Shadows lean to violet and highlights to yellow.

pub type Rgb = [u8; 3];
pub type Palette = [Rgb; 256];

/// The first index of a ramp.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ramp(pub u8);

impl Ramp {
    /// From 0, the darkest, to 7.
    pub fn shade(self, shade: i32) -> u8 {
        self.0 + shade.clamp(0, 7) as u8
    }
}

/// Its shade 0 is index 0, which is transparent.
pub const INK: Ramp = Ramp(0);
pub const STEEL: Ramp = Ramp(8);
pub const FUR: Ramp = Ramp(16);
pub const CREAM: Ramp = Ramp(24);
pub const RED: Ramp = Ramp(32);
pub const TEAL: Ramp = Ramp(40);
pub const GOLD: Ramp = Ramp(48);
pub const WOOD: Ramp = Ramp(56);
pub const NAVY: Ramp = Ramp(64);
pub const GREEN: Ramp = Ramp(72);
pub const PURPLE: Ramp = Ramp(80);
pub const SHELL: Ramp = Ramp(88);
pub const SLATE: Ramp = Ramp(96);
pub const PINK: Ramp = Ramp(104);
pub const FIRE: Ramp = Ramp(112);
pub const SPRAY: Ramp = Ramp(120);

#[rustfmt::skip]
const SHARED: [(Ramp, [u32; 8]); 16] = [
    (INK,    [0x000000, 0x120a1c, 0x1d1430, 0x2a2140, 0x393152, 0x4b4566, 0x605c7c, 0x787794]),
    (STEEL,  [0x23263f, 0x3b4463, 0x5a6888, 0x7f90ad, 0xa6b7cc, 0xc9d8e4, 0xe8f1f4, 0xffffff]),
    (FUR,    [0x26121f, 0x421e26, 0x602f2b, 0x7f4531, 0x9c5f3a, 0xb87d49, 0xd19e60, 0xe8c184]),
    (CREAM,  [0x45293a, 0x6f4a4d, 0x997061, 0xbd987b, 0xdabc98, 0xedd9b5, 0xf9edd0, 0xfffcec]),
    (RED,    [0x2b0b26, 0x520f31, 0x7f1635, 0xab2236, 0xd23939, 0xee5f47, 0xfb8f67, 0xffc29b]),
    (TEAL,   [0x0e172f, 0x0f2f48, 0x104c60, 0x136e78, 0x1f938d, 0x3eb79f, 0x79d8b3, 0xc0f3d3]),
    (GOLD,   [0x3a1a20, 0x68321f, 0x98541c, 0xc47f1c, 0xe5aa26, 0xf8d046, 0xffec83, 0xfffdd2]),
    (WOOD,   [0x1f1220, 0x38202a, 0x553332, 0x734a39, 0x926642, 0xb08651, 0xcca868, 0xe6cd8e]),
    (NAVY,   [0x100c29, 0x181847, 0x212968, 0x2a3f8d, 0x375cb0, 0x4f80cf, 0x77a9e6, 0xb0d5f7]),
    (GREEN,  [0x0e1c26, 0x12352f, 0x1a5334, 0x2b7437, 0x499638, 0x75b73e, 0xa9d557, 0xdfef8f]),
    (PURPLE, [0x190c2b, 0x2f144b, 0x4b1e6d, 0x6d2c8e, 0x9341ab, 0xb962c2, 0xdb8fd7, 0xf5c5ec]),
    (SHELL,  [0x330f26, 0x611a29, 0x922b26, 0xc04623, 0xe36b27, 0xf7953c, 0xffbf66, 0xffe6a6]),
    (SLATE,  [0x1b1526, 0x2f273a, 0x483e50, 0x645867, 0x837580, 0xa4959b, 0xc5b8b7, 0xe6ded7]),
    (PINK,   [0x361330, 0x5e2144, 0x883557, 0xb14f69, 0xd3717d, 0xeb9995, 0xf9c0b1, 0xffe4d3]),
    (FIRE,   [0x3d1021, 0x7a1a1e, 0xbb2e17, 0xea5714, 0xfd8c1d, 0xffc03a, 0xffe97e, 0xfffde6]),
    (SPRAY,  [0x14305a, 0x1b5284, 0x2779ab, 0x3fa2cb, 0x69c6e1, 0x9de2ef, 0xcff5f8, 0xf6ffff]),
];

/// The shared colours, with the upper half black.
pub fn shared() -> Palette {
    let mut palette = [[0; 3]; 256];
    for (ramp, colors) in SHARED {
        for (shade, color) in (0..).zip(colors) {
            let [_, red, green, blue] = color.to_be_bytes();
            palette[usize::from(ramp.shade(shade))] = [red, green, blue];
        }
    }
    palette
}
