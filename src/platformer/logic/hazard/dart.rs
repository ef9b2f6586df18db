use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Key, Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::logic::{Behaviour, Projectile};
use crate::platformer::units::{Millis, count_down, or_default};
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
    pub fn place(placed: &Placement, speed: i32, reload: Millis, cx: &mut Context) {
        let mut me = Object::unseen(placed, Wake::Far, &cx.level.assets);
        me.z = or_default(placed.z, TRAP_Z);
        let heading = match placed.direction {
            2 => IVec2::Y,
            6 => IVec2::X,
            8 => IVec2::NEG_Y,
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
            (me.sprite.hidden, self.loaded_at) = (true, cx.shared.clock + self.reload_ticks);
            Projectile::fire_as(self.projectile, me.px(), self.velocity, cx, |sprite| {
                sprite.frame = self.frame
            });
        }
    }
}
