use serde::{Deserialize, Serialize};

use crate::platformer::content::rules::Surface;
use crate::platformer::content::{Key, Placement};
use crate::platformer::hero::Hero;
use crate::platformer::logic::{Behaviour, Landmarks, Service};
use crate::platformer::units::{FINE, or_default};
use crate::platformer::world::{ArenaSignal, Context, Object};

/// Half of the bridge over Marrow's pit. It is placed shut, and starts open at the far end of its track.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Slab {
    shut_x: i32,
    open_x: i32,
    speed: i32,
    surface: Surface,
}

impl Slab {
    pub fn new(placed: &Placement, cx: &Context) -> Self {
        let (shut_x, track) = (placed.position.x, placed.limits.if_set());
        let open_x = track.map_or(shut_x, |track| {
            if shut_x - track.left > track.right - shut_x { track.left } else { track.right }
        });
        let rules = &cx.rules.world.platforms;
        let surface = rules.other_elevators.get(&Key::of(&placed.image_set)).copied().unwrap_or_default();
        Self { shut_x, open_x, speed: or_default(placed.speed_xy.x, rules.elevator_speed).abs(), surface }
    }
}

impl Behaviour for Slab {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        let is_won = cx.shared.boss.is_some_and(|boss| boss.now == 0);
        let goal = FINE
            * if is_won || cx.shared.signals.hear(ArenaSignal::Bridge) { self.shut_x } else { self.open_x };
        if cx.shared.boss.is_none() && hero.object.riding != Some(me.id) && goal == self.open_x * FINE {
            me.place(me.px().with_x(self.open_x));
        }
        me.position.0.x += (goal - me.position.0.x).clamp(-self.speed, self.speed);
        cx.offer_platform(me, self.surface);
    }

    fn survey(&self, me: &Object, marks: &mut Landmarks) {
        marks.add_lift(self.surface, &[me.px().with_x(self.shut_x)], 1, Service::Foothold);
    }
}
