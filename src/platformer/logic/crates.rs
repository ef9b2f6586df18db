//! Crates and statues. They hold loot and bear no weight.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{Behaviour, Loot};
use crate::base::Rect;
use crate::platformer::content::rules::{Packing, StrikeKind, Wake};
use crate::platformer::content::{Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::units::{FINE, Fine};
use crate::platformer::world::{Context, Object, Strike};

/// A crate that drops down its stack cannot be broken for this long.
const SETTLING_TICKS: u32 = 15;
/// One that lands faster than this bounces, at a third of the speed.
const LEAST_BOUNCE_SPEED: i32 = 200;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Crate {
    loot: Loot,
    leaves_remains: bool,
    warp_to: IVec2,
    /// `None` if it never breaks.
    hits_left: Option<u8>,
    safe_until: u32,
    /// The position of its stack, which tells that stack's crates from a neighbour's.
    stack: Option<IVec2>,
    /// Where it comes to rest, in fine units.
    rest_y: i32,
}

impl Crate {
    /// With a Health above 1 it takes two hits. SpeedX and SpeedY are where a warp in it leads.
    pub fn place(placed: &Placement, z: i32, packing: Packing, cx: &mut Context) {
        let rules = &cx.rules.world.crates;
        let hits_left = match placed.health {
            health if health >= rules.unbreakable_health => None,
            2.. => Some(2),
            _ => Some(1),
        };
        let is_stacked = packing == Packing::Stacked;
        let all_loot = if packing == Packing::Single { Loot::one(placed.powerup) } else { Loot::of(placed) };
        all_loot.add_to_totals(cx);

        let shares =
            if is_stacked { all_loot.ids_or_coin().map(Loot::one).collect() } else { vec![all_loot] };
        for (height, loot) in (0..).zip(shares) {
            let mut me = Object::placed(placed, z, Wake::Near, &cx.level.assets);
            me.position.0.y -= height * rules.stack_step * FINE;
            me.hit_box = Some(if is_stacked { rules.stacked_box } else { me.picture_box(&cx.level.assets) });
            let logic = Self {
                loot,
                leaves_remains: packing == Packing::Statue,
                warp_to: placed.speed_xy,
                hits_left,
                safe_until: 0,
                stack: is_stacked.then_some(placed.position),
                rest_y: me.position.0.y,
            };
            cx.spawn(me, logic);
        }
    }

    fn shatter(&self, me: &mut Object, cx: &mut Context) {
        let rules = &cx.rules.world.crates;
        me.hit_box = None;
        me.play(key!("crate_break"));
        cx.any_sound_of(&rules.sounds, me);
        cx.effect(key!("splinters"), me.px());
        self.loot.drop_all(me.px() - IVec2::Y * rules.drop_height, self.warp_to, cx);
        if let Some(stack) = self.stack {
            let above = Rect::new(0, -Loot::SLOTS * rules.stack_step, 0, -rules.stack_step);
            cx.strike(Strike { from_x: stack.x, ..Strike::by(me, StrikeKind::Collapse, above, 0) });
        }
    }
}

impl Behaviour for Crate {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        let is_broken = me.hit_box.is_none();
        me.gone = is_broken && me.animator.finished() && !self.leaves_remains;
        if me.position.0.y < self.rest_y || me.velocity.y != 0 {
            me.accelerate_down(cx.rules.world.gravity, cx.rules.world.max_fall_speed);
            me.position += Fine(me.velocity);
            if me.position.0.y >= self.rest_y {
                me.position.0.y = self.rest_y;
                me.velocity.y = if me.velocity.y > LEAST_BOUNCE_SPEED { -me.velocity.y / 3 } else { 0 };
            }
        }
    }

    fn reacts_to(&self, kind: StrikeKind) -> bool {
        !matches!(kind, StrikeKind::Spark | StrikeKind::EnemyBlow)
    }

    fn on_strike(&mut self, me: &mut Object, strike: &Strike, _: &mut Hero, cx: &mut Context) -> bool {
        let rules = &cx.rules.world.crates;
        match (strike.kind, &mut self.hits_left) {
            (StrikeKind::Collapse, _) if self.stack.is_some_and(|stack| stack.x == strike.from_x) => {
                self.rest_y += rules.stack_step * FINE;
                // It must not be broken by dropping into the blow that broke the one below.
                self.safe_until = cx.shared.clock + SETTLING_TICKS;
            }
            (StrikeKind::Collapse, _) => return false,
            _ if cx.shared.clock < self.safe_until => {}
            (_, Some(1)) => self.shatter(me, cx),
            (_, hits_left) => {
                *hits_left = hits_left.map(|hits| hits.saturating_sub(1));
                self.safe_until = cx.shared.clock + rules.between_hits.ticks();
                cx.sound_at(key!("crate_knock"), me.px());
            }
        }
        true
    }
}
