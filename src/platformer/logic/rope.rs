use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use super::{Behaviour, Landmark};
use crate::base::Rect;
use crate::platformer::content::Placement;
use crate::platformer::content::rules::Wake;
use crate::platformer::hero::Hero;
use crate::platformer::units::{FINE, Fine, Millis, or_default};
use crate::platformer::world::{Context, Object};

/// How far its end swings to each side, in hundredths of its length.
const SWAY_PERCENT: i64 = 70;
const CATCH_BOX: Rect = Rect::new(-10, -36, 10, 8);
const IGNORES_HIM_TICKS: u32 = 30;

/// Swings by the level clock from where it is placed. The object is its end, which the hero catches in mid-air.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rope {
    anchor: Fine,
    length: i32,
    half_swing_ticks: u32,
    phase_ticks: u32,
    /// From its end down to the soles of a hero who hangs on it.
    hang: i32,
    catches_at: u32,
}

impl Rope {
    pub fn place(placed: &Placement, half_swing: Millis, length: i32, cx: &mut Context) {
        let (mut me, hero) =
            (Object::placed(placed, cx.rules.hero.z - 10, Wake::Far, &cx.level.library), &cx.rules.hero);
        let rope = Self {
            anchor: me.position,
            length: or_default(placed.extent.y, length).clamp(1, 1000),
            half_swing_ticks: Millis(or_default(placed.speed_xy.x, half_swing.0)).ticks().max(1),
            phase_ticks: Millis(placed.speed).ticks(),
            hang: hero.body.bottom - hero.rope_grip.y,
            catches_at: 0,
        };
        (me.figure.chained_to, me.position) = (Some(me.position), rope.end_at(0));
        cx.spawn(me, rope);
    }

    fn end_at(&self, clock: u32) -> Fine {
        // Bhaskara's sine, which needs only integers.
        let (half, time) = (i64::from(self.half_swing_ticks), i64::from(clock + self.phase_ticks));
        let arch = time % half * (half - time % half);
        let length = i64::from(self.length * FINE);
        let x = length * SWAY_PERCENT / 100 * 16 * arch / (5 * half * half - 4 * arch)
            * (1 - time / half % 2 * 2);
        self.anchor + Fine(ivec2(x as i32, (length * length - x * x).isqrt() as i32))
    }
}

impl Behaviour for Rope {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        let clock = cx.shared.clock;
        (me.previous, me.position) = (self.end_at(clock - 1), self.end_at(clock));
        if hero.hangs_from(me) {
            self.catches_at = clock + IGNORES_HIM_TICKS;
        } else if clock >= self.catches_at && hero.is_airborne() && hero.touches(me.area(CATCH_BOX)) {
            hero.catch(me, cx);
        }
    }

    fn landmark(&self, _: &Object, _: Rect) -> Option<Landmark> {
        let (sway, lowest) = (self.length * SWAY_PERCENT as i32 / 100, self.length);
        let highest = (self.length * self.length - sway * sway).max(0).isqrt();
        Some(Landmark::Footing(
            Rect::new(-sway, highest, sway, lowest).moved(self.anchor.px() + IVec2::Y * self.hang),
        ))
    }
}
