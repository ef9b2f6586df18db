//! Signs and secrets: places that tell the player something.

use std::sync::Arc;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::Behaviour;
use crate::base::Rect;
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::world::{Context, Object};

const READ_WITHIN: IVec2 = IVec2::new(48, 40);
const FOUND_WITHIN: IVec2 = IVec2::new(16, 32);

/// Shows its text while the hero stands by it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sign {
    text: Arc<str>,
    is_read: bool,
}

impl Sign {
    pub fn place(placed: &Placement, cx: &mut Context) {
        let me = Object::placed(placed, cx.rules.world.loot.z, Wake::Near, &cx.level.assets);
        cx.spawn(me, Self { text: placed.text.as_str().into(), is_read: false });
    }
}

impl Behaviour for Sign {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, _: &mut Context) {
        self.is_read = hero.touches(Rect::around(me.px(), READ_WITHIN));
    }

    fn caption(&self) -> Option<&str> {
        (self.is_read && !self.text.is_empty()).then_some(&self.text)
    }
}

/// Unseen, and counted in the tally once he has been there.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Secret;

impl Secret {
    pub fn place(placed: &Placement, cx: &mut Context) {
        let me = Object::invisible(placed, Wake::Near, &cx.level.assets);
        cx.shared.secrets.full += 1;
        cx.spawn(me, Self);
    }
}

impl Behaviour for Secret {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        if hero.touches(Rect::around(me.px(), FOUND_WITHIN)) {
            me.gone = true;
            cx.shared.secrets.now += 1;
            cx.sound(key!("secret"));
            cx.effect(key!("halo"), me.px());
        }
    }
}
