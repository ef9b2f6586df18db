//! A beaten boss's gem, on its way to where it can be taken.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{Behaviour, Objective, Pickup};
use crate::platformer::content::key;
use crate::platformer::content::rules::Wake;
use crate::platformer::hero::Hero;
use crate::platformer::units::Fine;
use crate::platformer::world::{Context, Object};

const FLIGHT_TICKS: u32 = 100;
const ARC_PX: i32 = 140;
const FLYING_Z: i32 = 8600;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BossGem {
    from: Fine,
    to: IVec2,
    ticks: u32,
    /// The fight was staged, so the camera follows the gem.
    is_watched: bool,
}

impl BossGem {
    pub fn release(boss: &Object, to: IVec2, cx: &mut Context) {
        let Some(images) = cx.rules.names.get("gem") else { return };
        let mut me = Object::new(*images, boss.px(), FLYING_Z, &cx.level.assets);
        me.wake = Wake::Always;
        cx.sound_at(key!("gem_rise"), me.px());
        cx.spawn(me, Self { from: boss.position, to, ticks: 0, is_watched: cx.shared.boss.is_some() });
    }
}

impl Behaviour for BossGem {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        self.ticks += 1;
        me.position = self.from.along_arc(Fine::from_px(self.to), ARC_PX, self.ticks, FLIGHT_TICKS);
        cx.effect(key!("twinkle"), me.px());

        // A hero who is in mid-air or on a platform keeps his controls, or he could not get to safety.
        if self.is_watched && hero.is_on_his_feet() && hero.object.riding.is_none() {
            hero.is_in_cutscene = true;
        }
        if hero.is_in_cutscene {
            cx.shared.camera.pan_to(me.px());
        }
        if self.ticks >= FLIGHT_TICKS {
            hero.is_in_cutscene = false;
            cx.shared.camera.focus = None;
            me.gone = true;
            Pickup::spawn_still(me.sprite.images, self.to, cx);
        }
    }

    fn objective(&self, _: &Object) -> Option<Objective> {
        Some(Objective::after_victory(Some(self.to), Objective::GEM_IS_FLYING))
    }
}
