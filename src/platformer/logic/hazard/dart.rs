//! Traps that shoot darts or fireballs out of a wall.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Key, Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::logic::{Behaviour, Projectile};
use crate::platformer::units::{Millis, count_down, keypad_heading, or_default};
use crate::platformer::world::{Context, Object};

const TRAP_Z: i32 = 4010;

/// Unseen until the hero is in its area. Then it puffs, and a dart follows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DartTrap {
    area: Rect,
    animation: Key,
    projectile: Key,
    /// Darts have a frame for each direction.
    frame: i32,
    velocity: IVec2,
    reload_ticks: u32,
    /// Counted down only while he is in the area.
    first_delay_ticks: u32,
    loaded_at: u32,
}

impl DartTrap {
    /// XMin to YMax is its area, Direction a keypad digit, Speed its time to reload and Smarts its first delay.
    /// User1 is the dart's frame, and a User2 of 1 or 2 makes it a fireball.
    pub fn place(placed: &Placement, speed: i32, reload: Millis, cx: &mut Context) {
        let mut me = Object::invisible(placed, Wake::Far, &cx.level.assets);
        me.z = or_default(placed.z, TRAP_Z);
        let heading = match keypad_heading(placed.direction) {
            straight @ (IVec2::X | IVec2::Y | IVec2::NEG_Y) => straight,
            _ => IVec2::NEG_X,
        };
        let trap = Self {
            area: placed.limits,
            animation: Key::of(&placed.animation),
            projectile: match placed.user[1] {
                1 => key!("fireball_1"),
                2 => key!("fireball_2"),
                _ => key!("dart"),
            },
            frame: placed.user[0].max(1),
            velocity: heading * placed.speed_xy.map(|given| or_default(given, speed).abs()),
            reload_ticks: Millis(or_default(placed.speed, reload.0)).ticks(),
            first_delay_ticks: Millis(placed.smarts).ticks(),
            loaded_at: 0,
        };
        cx.spawn(me, trap);
    }
}

impl Behaviour for DartTrap {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        if me.sprite.hidden {
            if cx.shared.clock >= self.loaded_at
                && hero.touches(self.area)
                && count_down(&mut self.first_delay_ticks)
            {
                me.sprite.hidden = false;
                me.play(self.animation);
            }
        } else if me.animator.finished() {
            me.sprite.hidden = true;
            self.loaded_at = cx.shared.clock + self.reload_ticks;
            Projectile::fire_with_frame(self.projectile, me.px(), self.velocity, self.frame, cx);
        }
    }
}
