//! Unseen places that make enemies leap.

use serde::{Deserialize, Serialize};

use super::Behaviour;
use crate::base::Rect;
use crate::platformer::content::Placement;
use crate::platformer::content::rules::Wake;
use crate::platformer::hero::Hero;
use crate::platformer::world::{Context, JumpArea, Object};

/// An enemy who walks into its area, XMin to YMax, leaps to where it is placed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct JumpSwitch(Rect);

impl JumpSwitch {
    pub fn place(placed: &Placement, cx: &mut Context) {
        cx.spawn(Object::invisible(placed, Wake::Normal, &cx.level.assets), Self(placed.limits));
    }
}

impl Behaviour for JumpSwitch {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        cx.scratch.jumps.push(JumpArea { area: self.0, destination: me.px() });
    }
}
