//! The bridge over Marrow's pit.

use serde::{Deserialize, Serialize};

use crate::platformer::content::rules::Surface;
use crate::platformer::content::{Key, Placement};
use crate::platformer::hero::Hero;
use crate::platformer::logic::{Behaviour, Landmarks, Service};
use crate::platformer::units::{FINE, or_default};
use crate::platformer::world::{ArenaSignal, Context, Object};

/// Half of the bridge. It is placed shut, and starts open at the far end of its track.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Slab {
    shut_x: i32,
    open_x: i32,
    speed: i32,
    surface: Surface,
}

impl Slab {
    pub fn new(placed: &Placement, cx: &Context) -> Self {
        let shut_x = placed.position.x;
        let open_x = match placed.limits.if_set() {
            Some(track) if shut_x - track.left > track.right - shut_x => track.left,
            Some(track) => track.right,
            None => shut_x,
        };
        let rules = &cx.rules.world.platforms;
        let surface = rules.other_elevators.get(&Key::of(&placed.image_set)).copied().unwrap_or_default();
        Self { shut_x, open_x, speed: or_default(placed.speed_xy.x, rules.elevator_speed).abs(), surface }
    }
}

impl Behaviour for Slab {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        let is_shut = cx.shared.is_boss_beaten() || cx.shared.signals.hear(ArenaSignal::Bridge);
        let goal_x = if is_shut { self.shut_x } else { self.open_x };
        // Before the fight it is open at once, and is not seen to slide.
        if cx.shared.boss.is_none() && hero.object.riding != Some(me.id) && goal_x == self.open_x {
            me.place(me.px().with_x(self.open_x));
        }
        me.position.0.x += (goal_x * FINE - me.position.0.x).clamp(-self.speed, self.speed);
        cx.offer_platform(me, self.surface);
    }

    fn add_landmarks(&self, me: &Object, marks: &mut Landmarks) {
        marks.add_lift(self.surface, &[me.px().with_x(self.shut_x)], 1, Service::Foothold);
    }
}
