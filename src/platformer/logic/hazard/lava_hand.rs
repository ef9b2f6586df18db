//! The hand that rises from the lava while the hero is in its area, and lobs balls to his side.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Key, Placement};
use crate::platformer::hero::Hero;
use crate::platformer::logic::{Behaviour, Projectile};
use crate::platformer::units::Millis;
use crate::platformer::world::{Context, Object};

/// Where a ball leaves from.
const PALM: IVec2 = ivec2(-10, -50);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LavaHand {
    area: Rect,
    animation: Key,
    throws_on_frame: i32,
    projectile: Key,
    /// It rests after this many balls.
    burst: u32,
    rest_ticks: u32,
    thrown: u32,
    holds_ball: bool,
    rested_at: u32,
}

impl LavaHand {
    /// XMin to YMax is its area, Smarts the balls in a burst, and Speed its rest in milliseconds.
    pub fn place(placed: &Placement, animation: Key, frame: i32, projectile: Key, cx: &mut Context) {
        let mut me = Object::placed(placed, cx.rules.world.loot.z, Wake::Normal, &cx.level.assets);
        me.sprite.hidden = true;
        let hand = Self {
            area: placed.limits,
            animation,
            throws_on_frame: frame,
            projectile,
            burst: placed.smarts.max(1) as u32,
            rest_ticks: Millis(placed.speed).ticks(),
            thrown: 0,
            holds_ball: false,
            rested_at: 0,
        };
        cx.spawn(me, hand);
    }
}

impl Behaviour for LavaHand {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        if self.holds_ball && me.sprite.frame == self.throws_on_frame {
            self.holds_ball = false;
            self.thrown += 1;
            Projectile::launch(self.projectile, me, PALM, None, cx);
            if self.thrown.is_multiple_of(self.burst) {
                self.rested_at = cx.shared.clock + self.rest_ticks;
            }
        }
        me.sprite.hidden = me.animator.finished();
        if me.sprite.hidden
            && cx.shared.clock >= self.rested_at
            && hero.touches(self.area)
            && !hero.is_in_cutscene
        {
            self.holds_ball = true;
            me.sprite.mirrored = hero.object.px().x > me.px().x;
            me.play(self.animation);
        }
    }
}
