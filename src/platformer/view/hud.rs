//! Score, health, ammunition and lives, pinned to the view's corners.

use glam::{BVec2, IVec2, ivec2};

use super::centred;
use crate::base::TICKS_PER_SECOND;
use crate::draw::DrawList;
use crate::platformer::content::rules::Weapon;
use crate::platformer::content::{Key, Level, Library, key};
use crate::platformer::units::Millis;
use crate::platformer::world::World;

pub const SCORE_ICON: IVec2 = ivec2(20, 20);

/// An icon and the number beside it. A negative x counts from the right edge.
struct Gauge {
    icon_at: IVec2,
    digits: Key,
    /// From the icon to the centre of the last digit.
    last_digit: IVec2,
    spacing: i32,
    width: u32,
}

const LARGE: Key = key!("GAME_INTERFACE_SCORENUMBERS");
const SMALL: Key = key!("GAME_INTERFACE_SMALLNUMBERS");
const SCORE: Gauge =
    Gauge { icon_at: SCORE_ICON, digits: LARGE, last_digit: ivec2(117, 0), spacing: 13, width: 8 };
const POWER: Gauge =
    Gauge { icon_at: ivec2(20, 56), digits: LARGE, last_digit: ivec2(52, 0), spacing: 13, width: 3 };
const HEALTH: Gauge = Gauge {
    icon_at: ivec2(-38, 20),
    digits: key!("GAME_INTERFACE_HEALTHNUMBERS"),
    last_digit: ivec2(0, 0),
    spacing: 12,
    width: 3,
};
const AMMO: Gauge =
    Gauge { icon_at: ivec2(-31, 50), digits: SMALL, last_digit: ivec2(-10, 1), spacing: 8, width: 2 };
const LIVES: Gauge =
    Gauge { icon_at: ivec2(-25, 76), digits: SMALL, last_digit: ivec2(-13, 1), spacing: 8, width: 1 };

pub fn draw(world: &World, level: &Level, out: &mut DrawList) {
    let (stats, library) = (&world.hero.stats, &level.library);
    let (weapon_icon, weapon_animation) = match stats.weapon {
        Weapon::Pistol => (key!("GAME_INTERFACE_WEAPONS_PISTOL"), key!("GAME_INTERFACE_PISTOL")),
        Weapon::Magic => (key!("GAME_INTERFACE_WEAPONS_MAGIC"), key!("GAME_INTERFACE_MAGIC")),
        Weapon::Dynamite => (key!("GAME_INTERFACE_WEAPONS_DYNAMITE"), key!("GAME_INTERFACE_DYNAMITE")),
    };
    let seconds_of_power = world.hero.power_ticks().map(|ticks| ticks.div_ceil(TICKS_PER_SECOND));
    let count = |value: i32| Some(value.max(0) as u32);
    for (gauge, icon, animation, value) in [
        (SCORE, key!("GAME_INTERFACE_TREASURECHEST"), key!("GAME_INTERFACE_CHEST"), Some(stats.score)),
        (POWER, key!("GAME_INTERFACE_STOPWATCH"), key!("GAME_CYCLE100"), seconds_of_power),
        (HEALTH, key!("GAME_INTERFACE_HEALTHHEART"), key!("GAME_CYCLE200"), count(stats.health)),
        (AMMO, weapon_icon, weapon_animation, count(stats.ammo(stats.weapon))),
        (LIVES, key!("GAME_INTERFACE_LIVESHEAD"), key!("GAME_INTERFACE_LIVES"), count(stats.lives - 1)),
    ] {
        let Some(value) = value else { continue };
        let at = gauge.icon_at + ivec2(if gauge.icon_at.x < 0 { out.layout().view().x as i32 } else { 0 }, 0);
        let mut put = |images: Key, number: i32, at: IVec2, shift: IVec2| {
            if let Some(frame) = library.frame(images, number) {
                out.sprite(centred(frame, at.as_vec2(), shift, BVec2::FALSE));
            }
        };
        if let Some((number, shift)) = looped_frame(icon, animation, world.shared.clock, library) {
            put(icon, number, at, shift);
        }
        let value = value.min(10_u32.pow(gauge.width) - 1);
        for place in 0..gauge.width {
            let digit = value / 10_u32.pow(place) % 10;
            put(
                gauge.digits,
                digit as i32,
                at + gauge.last_digit - IVec2::X * gauge.spacing * place as i32,
                IVec2::ZERO,
            );
        }
    }
}

/// The frame and draw offset of a repeating animation, from the clock alone: the HUD has no state.
fn looped_frame(images: Key, animation: Key, clock: u32, library: &Library) -> Option<(i32, IVec2)> {
    let images = library.images(images)?;
    let records = library.animation(animation).unwrap_or_default();
    let durations = records.iter().map(|record| Millis(record.millis.into()).ticks().max(1));
    let period = durations.clone().fold(0, u32::saturating_add).max(1);
    let mut left = clock % period;
    let current = records
        .iter()
        .zip(durations)
        .find(|&(_, ticks)| left.checked_sub(ticks).map(|rest| left = rest).is_none());
    let Some((record, _)) = current else { return Some((images.first(), IVec2::ZERO)) };
    let number = match record.step {
        1 => images.cycled(clock / period).number,
        3 => record.param.into(),
        _ => images.first(),
    };
    Some((number, if record.motion == 1 { record.delta.map(i32::from).into() } else { IVec2::ZERO }))
}
