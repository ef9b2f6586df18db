//! The colours of the engine's own menus.

use crate::base::Rgb;

pub const BACKGROUND: Rgb = Rgb::from_u32(0x0E_1020);
/// For rules, key caps and the tracks of scroll bars.
pub const SURFACE: Rgb = Rgb::from_u32(0x2A_2F52);
/// For edges, and rows that do nothing.
pub const DIM: Rgb = Rgb::from_u32(0x5A_6088);
/// For values and help.
pub const FAINT: Rgb = Rgb::from_u32(0xA4_A9C8);
pub const TEXT: Rgb = Rgb::from_u32(0xF4_F1E8);
/// For titles and the cursor.
pub const ACCENT: Rgb = Rgb::from_u32(0xF9_CA5A);
pub const ERROR: Rgb = Rgb::from_u32(0xFF_7A6B);
