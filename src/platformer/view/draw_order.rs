//! The draw list's layers, from back to front.

pub const BACKGROUND: i32 = -HUD;
/// Over the tiles, and under nearly all objects.
pub const HALOS: i32 = of_object(0) - 1;
/// Over the first plane, and under all others.
pub const SKY: i32 = BACKGROUND + 1;
/// These move all that is behind the particles.
pub const LINE_EFFECTS: i32 = PARTICLES - 1;
/// Over every actor, and under the front plane.
pub const PARTICLES: i32 = of_object(7000);
/// For planes that have no z of their own and come after the main one.
pub const FOREGROUND: i32 = HUD - 1;
pub const HUD: i32 = 1 << 28;
/// For banners, tallies, and objects that are pinned to the screen.
pub const OVER_HUD: i32 = HUD + 1;

/// Objects take the odd layers, so one is drawn over a plane of the same z.
pub const fn of_object(z: i32) -> i32 {
    2 * z + 1
}

/// Whatever its z, a plane stays between the background and the HUD.
pub fn of_plane(z: i32) -> i32 {
    2 * z.clamp(BACKGROUND / 4, HUD / 4)
}
