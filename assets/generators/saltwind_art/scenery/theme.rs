//! The four levels' colours. Every level gives the same roles to the ramps of the palette's upper half.

use glam::DVec3;

use crate::palette::{self, Palette, Ramp, Rgb};

/// Sixteen colours from the zenith to the horizon, running on into the next ramp.
pub const SKY: Ramp = Ramp(128);
pub const CLOUD: Ramp = Ramp(144);
pub const FAR: Ramp = Ramp(152);
pub const FAR_TRIM: Ramp = Ramp(160);
pub const SEA: Ramp = Ramp(168);
pub const NEAR: Ramp = Ramp(176);
pub const NEAR_TRIM: Ramp = Ramp(184);
pub const NEAR_DARK: Ramp = Ramp(192);
pub const GROUND: Ramp = Ramp(200);
/// The walkable top of the ground.
pub const CAP: Ramp = Ramp(208);
pub const TIMBER: Ramp = Ramp(216);
pub const WATER: Ramp = Ramp(224);
pub const GLOW: Ramp = Ramp(232);
pub const BACK_WALL: Ramp = Ramp(240);
pub const ACCENT: Ramp = Ramp(248);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Theme {
    Harbour,
    Ship,
    Caves,
    Fort,
}

/// The colours through which each ramp runs.
type Scheme = [(Ramp, [u32; 4]); 15];

const HARBOUR: Scheme = [
    (SKY, [0x3470cc, 0x58a0e6, 0x9ad4f0, 0xfbf2d8]),
    (CLOUD, [0x78a4e0, 0x9cb8ea, 0xd4daf2, 0xfffdf0]),
    (FAR, [0x6e98c4, 0x84b0cc, 0xa6cbd2, 0xd4e6dc]),
    (FAR_TRIM, [0x5f94a8, 0x72ada8, 0x98c6a8, 0xcfe0b4]),
    (SEA, [0x0c4488, 0x2884b8, 0x62b8d6, 0xc4ecec]),
    (NEAR, [0x66709c, 0x9a98b4, 0xd4c4bc, 0xfaeed4]),
    (NEAR_TRIM, [0x6c6490, 0xa4788c, 0xd4948a, 0xf6c6a0]),
    (NEAR_DARK, [0x486a8c, 0x54888e, 0x78ac90, 0xb8d49c]),
    (GROUND, [0x261a38, 0x584058, 0xa07860, 0xe4bc84]),
    (CAP, [0x40303e, 0x907462, 0xdcbc88, 0xfff6cc]),
    (TIMBER, [0x24141e, 0x5e3828, 0xa66c38, 0xecc47c]),
    (WATER, [0x3498c4, 0x44aad0, 0x7cd0e4, 0xeefcf8]),
    (GLOW, [0xd84818, 0xf47c20, 0xffb838, 0xffec90]),
    (BACK_WALL, [0x242440, 0x363654, 0x4c4a68, 0x706880]),
    (ACCENT, [0x14302c, 0x2c6434, 0x68a038, 0xc8e068]),
];

const DUSK: Scheme = [
    (SKY, [0x302c74, 0x86489a, 0xf07c74, 0xffdc88]),
    (CLOUD, [0x7c488e, 0xb45c90, 0xf8907c, 0xffdca0]),
    (FAR, [0x74508e, 0x94608e, 0xc47888, 0xf4a884]),
    (FAR_TRIM, [0x5c467e, 0x7a5680, 0xa66e7c, 0xe09c7c]),
    (SEA, [0x1c2460, 0x5c488c, 0xb86c8c, 0xffc890]),
    (NEAR, [0x403268, 0x72507e, 0xbc7c80, 0xfab888]),
    (NEAR_TRIM, [0x442a5e, 0x783c68, 0xb85864, 0xf49068]),
    (NEAR_DARK, [0x30305c, 0x464466, 0x6e6068, 0xb88c68]),
    (GROUND, [0x1a1028, 0x402844, 0x84504e, 0xdc9464]),
    (CAP, [0x382038, 0x8c5656, 0xe49c6c, 0xffe0a0]),
    (TIMBER, [0x1e0e1e, 0x582a28, 0xa85830, 0xf8ac60]),
    (WATER, [0x644c92, 0x8c5a94, 0xe08c84, 0xffe8a8]),
    (GLOW, [0xe05018, 0xfc8824, 0xffc444, 0xfff4a4]),
    (BACK_WALL, [0x1e1634, 0x302446, 0x483458, 0x70486c]),
    (ACCENT, [0x161e28, 0x344830, 0x787c34, 0xe0c058]),
];

const SHIP: Scheme = [
    (SKY, [0x090a1e, 0x141a38, 0x243454, 0x486478]),
    (CLOUD, [0x11142e, 0x212848, 0x404e70, 0x98acc0]),
    (FAR, [0x18223e, 0x22324e, 0x324862, 0x567084]),
    (FAR_TRIM, [0x4c6480, 0x8098ac, 0xbccdd0, 0xf4f6e0]),
    (SEA, [0x081428, 0x123450, 0x286478, 0x94c4c4]),
    (NEAR, [0x1a1e38, 0x2e3654, 0x4a5672, 0x76869a]),
    (NEAR_TRIM, [0x141228, 0x2c243c, 0x483a50, 0x6c5868]),
    (NEAR_DARK, [0x0c0e22, 0x181c34, 0x282e48, 0x424a64]),
    (GROUND, [0x140c1c, 0x38222c, 0x6c4438, 0xac7c54]),
    (CAP, [0x2c1e2a, 0x74543e, 0xbc9a68, 0xf4ecc8]),
    (TIMBER, [0x1a101e, 0x50342e, 0x906844, 0xd8c08c]),
    (WATER, [0x1c4c64, 0x286478, 0x54949c, 0xb8dcd8]),
    (GLOW, [0xd86820, 0xf09430, 0xffc450, 0xffeca0]),
    (BACK_WALL, [0x100e20, 0x201a30, 0x32283c, 0x504050]),
    (ACCENT, [0x200c24, 0x54182e, 0x8c2c38, 0xc86050]),
];

const CAVES: Scheme = [
    (SKY, [0x0e0a24, 0x161a3c, 0x163854, 0x246c78]),
    (CLOUD, [0x12122e, 0x162444, 0x1a405a, 0x2c7480]),
    (FAR, [0x161636, 0x1e284c, 0x244262, 0x347080]),
    (FAR_TRIM, [0x244c70, 0x34789a, 0x5cb0bc, 0xb0ece0]),
    (SEA, [0x0a1c38, 0x104460, 0x208088, 0x8ce0d0]),
    (NEAR, [0x120c28, 0x221a42, 0x362c5c, 0x4c5480]),
    (NEAR_TRIM, [0x241a50, 0x402874, 0x643c98, 0xa068c4]),
    (NEAR_DARK, [0x0c1c30, 0x14384c, 0x205c68, 0x408c88]),
    (GROUND, [0x140c26, 0x382458, 0x6c4c94, 0xb898d0]),
    (CAP, [0x0e2c40, 0x187078, 0x40c0a4, 0xd0fcd4]),
    (TIMBER, [0x1a1224, 0x483440, 0x84685c, 0xd0bc94]),
    (WATER, [0x1c6c84, 0x288ca0, 0x50b8c0, 0xb0f0e8]),
    (GLOW, [0xa040c8, 0xc85cdc, 0xec90ec, 0xffdcfc]),
    (BACK_WALL, [0x0c0a1e, 0x181430, 0x262044, 0x3c3860]),
    (ACCENT, [0x142858, 0x2464ac, 0x4cbce4, 0xe0ffff]),
];

const FORT: Scheme = [
    (SKY, [0x24102e, 0x601c40, 0xbc3c38, 0xfcb050]),
    (CLOUD, [0x341432, 0x58203c, 0x9c3840, 0xf48c50]),
    (FAR, [0x4c1c3a, 0x6a263e, 0x943840, 0xd46444]),
    (FAR_TRIM, [0x3c1834, 0x56203a, 0x782e3e, 0xb04c40]),
    (SEA, [0x18203c, 0x284060, 0x4c7484, 0xc0c4b0]),
    (NEAR, [0x24122a, 0x3c1e36, 0x5c2e42, 0x9c5048]),
    (NEAR_TRIM, [0x2c0e28, 0x541630, 0x882430, 0xd05030]),
    (NEAR_DARK, [0x180c20, 0x281228, 0x401a30, 0x70282e]),
    (GROUND, [0x140e1e, 0x342c40, 0x685868, 0xb49c94]),
    (CAP, [0x302434, 0x78606a, 0xc8a490, 0xffe8c0]),
    (TIMBER, [0x1c0e1a, 0x542c28, 0x985c38, 0xe8b070]),
    (WATER, [0x305070, 0x406880, 0x7898a0, 0xe0dcc4]),
    (GLOW, [0xc42c14, 0xec5814, 0xfc9824, 0xffe070]),
    (BACK_WALL, [0x140c1c, 0x24182c, 0x38243a, 0x58384a]),
    (ACCENT, [0x300c1c, 0x7c1818, 0xc83414, 0xfc8420]),
];

impl Theme {
    pub const ALL: [Self; 4] = [Self::Harbour, Self::Ship, Self::Caves, Self::Fort];

    pub fn name(self) -> &'static str {
        match self {
            Self::Harbour => "harbour",
            Self::Ship => "ship",
            Self::Caves => "caves",
            Self::Fort => "fort",
        }
    }

    pub fn palette(self) -> Palette {
        expand(match self {
            Self::Harbour => &HARBOUR,
            Self::Ship => &SHIP,
            Self::Caves => &CAVES,
            Self::Fort => &FORT,
        })
    }
}

pub fn harbour_dusk() -> Palette {
    let mut palette = expand(&DUSK);

    // The shared colours take on the evening's warmth.
    for color in &mut palette[1..usize::from(SKY.0)] {
        *color = rgb(DVec3::from_array(color.map(f64::from)) * DVec3::new(1.02, 0.92, 0.86) + DVec3::X * 4.0);
    }
    palette
}

fn rgb(color: DVec3) -> Rgb {
    color.to_array().map(|channel| channel.round() as u8)
}

/// The shared colours, and each ramp of the scheme blended through its four keys.
fn expand(scheme: &Scheme) -> Palette {
    let mut palette = palette::shared();
    for &(ramp, keys) in scheme {
        let keys = keys.map(|key| DVec3::from_array([16, 8, 0].map(|shift| f64::from((key >> shift) & 255))));
        let places: Vec<f64> = match ramp {
            SKY => (0..16).map(|step| f64::from(step) / 5.0).collect(),
            // Up and down again, to close the loop.
            WATER | GLOW => vec![0.0, 0.4, 1.0, 2.0, 3.0, 2.0, 1.0, 0.4],
            _ => (0..8).map(|step| f64::from(step * 3) / 7.0).collect(),
        };
        for (color, place) in palette[usize::from(ramp.0)..].iter_mut().zip(places) {
            let key = (place as usize).min(2);
            *color = rgb(keys[key].lerp(keys[key + 1], place - key as f64));
        }
    }
    palette
}
