use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Key, Placement};
use crate::platformer::hero::Hero;
use crate::platformer::logic::{Behaviour, Projectile};
use crate::platformer::units::Millis;
use crate::platformer::world::{Context, Object};

/// Rises while the hero is in its area, and lobs a burst of balls to his side.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LavaHand {
    area: Rect,
    animation: Key,
    throws_on_frame: i32,
    projectile: Key,
    burst: u32,
    rest_ticks: u32,
    thrown: u32,
    holds_ball: bool,
    rested_at: u32,
}

impl LavaHand {
    pub fn place(placed: &Placement, animation: Key, frame: i32, projectile: Key, cx: &mut Context) {
        let mut me = Object::placed(placed, cx.rules.world.loot.z, Wake::Normal, &cx.level.assets);
        me.sprite.hidden = true;
        let (burst, rest_ticks) = (placed.smarts.max(1) as u32, Millis(placed.speed).ticks());
        let area = placed.limits;
        cx.spawn(
            me,
            Self {
                area,
                animation,
                throws_on_frame: frame,
                projectile,
                burst,
                rest_ticks,
                thrown: 0,
                holds_ball: false,
                rested_at: 0,
            },
        );
    }
}

impl Behaviour for LavaHand {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        const PALM: IVec2 = ivec2(-10, -50);
        if self.holds_ball && me.sprite.frame == self.throws_on_frame {
            (self.holds_ball, self.thrown) = (false, self.thrown + 1);
            Projectile::launch(self.projectile, me, PALM, None, cx);
            if self.thrown.is_multiple_of(self.burst) {
                self.rested_at = cx.shared.clock + self.rest_ticks;
            }
        }
        me.sprite.hidden = me.animator.finished();
        if me.sprite.hidden && cx.shared.clock >= self.rested_at && hero.touches(self.area) && !hero.watches {
            (self.holds_ball, me.sprite.mirrored) = (true, hero.object.px().x > me.px().x);
            me.play(self.animation);
        }
    }
}
