//! The interface's own colours, which no game's palette or fade can make unreadable.

use crate::base::Rgb;

pub const BLACK: Rgb = Rgb::BLACK;
/// Of panels.
pub const DARK: Rgb = Rgb::from_u32(0x11_161F);
/// Of ordinary text.
pub const CREAM: Rgb = Rgb::from_u32(0xF3_EBD6);
pub const GOLD: Rgb = Rgb::from_u32(0xF5_CB6B);
pub const BRONZE: Rgb = Rgb::from_u32(0x8F_7340);
pub const GREY: Rgb = Rgb::from_u32(0x8B_9099);
pub const RED: Rgb = Rgb::from_u32(0xF0_604D);
pub const GREEN: Rgb = Rgb::from_u32(0x7B_D37C);
pub const BLUE: Rgb = Rgb::from_u32(0x6C_B2F2);
pub const VIOLET: Rgb = Rgb::from_u32(0xC5_8AF0);
