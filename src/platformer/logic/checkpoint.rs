//! The flags that the hero returns to after a death. Some also save the game.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::Behaviour;
use crate::base::Rect;
use crate::game::Cue;
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::world::{Context, Object};

const RESPAWN_OFFSET: IVec2 = IVec2::new(0, -32);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checkpoint {
    /// Gone once it is raised.
    touch: Option<Rect>,
    save_slot: Option<u8>,
}

impl Checkpoint {
    pub fn place(placed: &Placement, touch: Rect, save_slot: Option<u8>, cx: &mut Context) {
        let me = Object::placed(placed, cx.rules.world.loot.z, Wake::Near, &cx.level.assets);
        cx.spawn(me, Self { touch: Some(touch), save_slot });
    }
}

impl Behaviour for Checkpoint {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        if self.touch.take_if(|touch| hero.touches(me.area(*touch))).is_some() {
            cx.shared.respawn_at = me.px() + RESPAWN_OFFSET;
            me.play(key!("flag_rise"));
            cx.effect(key!("halo"), me.px() + RESPAWN_OFFSET);
            if let Some(slot) = self.save_slot
                && !hero.stats.has_cheated
            {
                cx.cues.push(Cue::Save(slot));
            }
        } else if self.touch.is_none() && me.animator.finished() {
            me.keep_playing(key!("flag_wave"));
        }
    }

    fn is_incidental(&self) -> bool {
        true
    }
}
