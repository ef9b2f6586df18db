use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::platformer::content::key;
use crate::platformer::content::rules::Wake;
use crate::platformer::hero::Hero;
use crate::platformer::logic::{Behaviour, Objective, Pickup};
use crate::platformer::units::Fine;
use crate::platformer::world::{Context, Object};

const FLIGHT_TICKS: u32 = 100;
const ARC_PX: i32 = 140;
const FLYING_Z: i32 = 8600;

/// A beaten boss's gem, on its way to where it can be taken. If his fight was staged, the camera follows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Prize {
    from: Fine,
    to: IVec2,
    ticks: u32,
    is_watched: bool,
}

impl Prize {
    pub fn release(boss: &Object, to: IVec2, cx: &mut Context) {
        let Some(images) = cx.rules.names.get("gem") else { return };
        let mut me = Object::new(*images, boss.px(), FLYING_Z, &cx.level.assets);
        me.wake = Wake::Always;
        cx.sound_at(key!("gem_rise"), me.px());
        cx.spawn(me, Self { from: boss.position, to, ticks: 0, is_watched: cx.shared.boss.is_some() });
    }
}

impl Behaviour for Prize {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        self.ticks += 1;
        me.position = self.from.along_arc(Fine::from_px(self.to), ARC_PX, self.ticks, FLIGHT_TICKS);
        cx.effect(key!("twinkle"), me.px());
        // One who is in mid-air keeps his controls, or he could not land safely.
        hero.watches |= self.is_watched && hero.is_on_his_feet() && hero.object.riding.is_none();
        if hero.watches {
            cx.shared.camera.pan_to(me.px());
        }
        if self.ticks >= FLIGHT_TICKS {
            (hero.watches, cx.shared.camera.focus, me.gone) = (false, None, true);
            Pickup::hang(Object::new(me.sprite.images, self.to, 0, &cx.level.assets), cx);
        }
    }

    fn objective(&self, _: &Object) -> Option<Objective> {
        Some(Objective::prize(Some(self.to), 1))
    }
}
