//! Bridges whose planks break, one by one, under the hero.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::logic::{Behaviour, Landmarks};
use crate::platformer::units::Millis;
use crate::platformer::world::{Context, Object};

const MOST_PLANKS: i32 = 256;
const GIVES_WAY_ON_FRAME: i32 = 5;

/// One piece of a bridge. The tile over its position bears the weight, and goes when the plank does.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plank {
    cell: IVec2,
    delay_ticks: u32,
    /// Ticks since he first stood on it.
    strained: Option<u32>,
    has_given_way: bool,
    attempt: u32,
}

impl Plank {
    /// Width is the number of planks, rightwards, and Counter their delay in milliseconds.
    pub fn place_row(placed: &Placement, cx: &mut Context) {
        let tile = cx.terrain.tile_size();
        for number in 0..placed.extent.x.clamp(1, MOST_PLANKS) {
            let mut me = Object::placed(placed, cx.rules.world.platforms.z, Wake::Near, &cx.level.assets);
            me.place(placed.position + IVec2::X * tile.x * number);
            let cell = me.px() / tile - IVec2::Y;
            let delay_ticks = Millis(placed.counter).ticks();
            cx.spawn(me, Self { cell, delay_ticks, strained: None, has_given_way: false, attempt: 0 });
        }
    }

    fn bears(&self, hero: &Hero, cx: &Context) -> bool {
        let tile = cx.terrain.tile_size();
        let body = hero.object.body_area();
        let soles = Rect { top: body.bottom + 1, bottom: body.bottom + 1, ..body };
        hero.is_on_his_feet() && soles.overlaps(Rect::spanning(self.cell * tile, (self.cell + 1) * tile - 1))
    }
}

impl Behaviour for Plank {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        if cx.is_new_attempt(&mut self.attempt) {
            self.strained = None;
            self.has_given_way = false;
            me.sprite.hidden = false;
            me.hold_frame(1);
        }
        match &mut self.strained {
            Some(ticks) => *ticks += 1,
            None => self.strained = self.bears(hero, cx).then_some(0),
        }
        if self.strained.is_none_or(|ticks| ticks < self.delay_ticks) {
            return;
        }
        me.keep_playing(key!("plank_break"));
        me.sprite.hidden = me.animator.finished();
        if !self.has_given_way && (me.sprite.frame >= GIVES_WAY_ON_FRAME || me.sprite.hidden) {
            self.has_given_way = true;
            cx.scratch.holes.push(self.cell);
            cx.effect(key!("splinters"), self.cell * cx.terrain.tile_size() + cx.terrain.tile_size() / 2);
        }
    }

    fn add_landmarks(&self, _: &Object, marks: &mut Landmarks) {
        marks.trapdoors.push(self.cell);
    }
}
