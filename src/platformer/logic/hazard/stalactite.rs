//! A stalactite falls when the hero passes under it or a boss's cave is shaken, and is back after a death.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::platformer::content::rules::{StrikeKind, Wake};
use crate::platformer::content::{Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::logic::Behaviour;
use crate::platformer::units::Millis;
use crate::platformer::world::{ArenaSignal, Context, Object, Strike};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stalactite {
    #[serde(rename = "stage")]
    state: StalactiteState,
    #[serde(rename = "cue")]
    trigger: FallTrigger,
    home: IVec2,
    delay_ticks: u32,
    damage: i32,
    attempt: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum FallTrigger {
    Area(Rect),
    /// It falls with this rockfall, counted from 1.
    Rockfall(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum StalactiteState {
    /// With the rockfalls that it has heard.
    Hanging(i32),
    /// With the ticks until it falls.
    Loosening(u32),
    Falling {
        serial: u32,
    },
    Shattered,
}

impl Stalactite {
    /// UserRect1 is the area that sets it off. With `on_cue`, Smarts is the rockfall that does.
    /// Speed is its delay in milliseconds.
    pub fn place(placed: &Placement, body: Rect, damage: i32, on_cue: bool, cx: &mut Context) {
        let wake = if on_cue { Wake::Far } else { Wake::Normal };
        let mut me = Object::placed(placed, cx.rules.world.loot.z, wake, &cx.level.assets);
        me.body = body;
        let stalactite = Self {
            state: StalactiteState::Hanging(0),
            trigger: if on_cue {
                FallTrigger::Rockfall(placed.smarts)
            } else {
                FallTrigger::Area(placed.user_rects[0])
            },
            home: placed.position,
            delay_ticks: Millis(placed.speed).ticks(),
            damage,
            attempt: 0,
        };
        cx.spawn(me, stalactite);
    }

    fn hang(&self, me: &Object, rockfalls: i32, hero: &Hero, cx: &mut Context) -> StalactiteState {
        match self.trigger {
            FallTrigger::Area(area) if area.contains(hero.object.px()) => {
                StalactiteState::Loosening(self.delay_ticks)
            }
            FallTrigger::Rockfall(turn) if cx.shared.signals.hear(ArenaSignal::Rockfall) => {
                let rockfalls = rockfalls + 1;
                if rockfalls == turn {
                    StalactiteState::Loosening(0)
                } else {
                    StalactiteState::Hanging(rockfalls)
                }
            }
            _ => {
                cx.hurt_on_touch(me, me.body, self.damage);
                StalactiteState::Hanging(rockfalls)
            }
        }
    }

    fn fall(&self, me: &mut Object, serial: u32, cx: &mut Context) -> StalactiteState {
        // Only those of a boss's cave hurt enemies.
        let kind = match self.trigger {
            FallTrigger::Rockfall(_) => StrikeKind::Hazard,
            FallTrigger::Area(_) => StrikeKind::EnemyBlow,
        };
        cx.strike(Strike::by(me, kind, me.body, self.damage).once(serial));
        me.accelerate_down(cx.rules.world.gravity, cx.rules.world.max_fall_speed);

        // Only its tip meets the floor, or it would catch on the wall beside it.
        let body = me.body;
        me.body = Rect { left: body.centre().x, right: body.centre().x, ..body };
        let has_landed =
            me.move_down_past_platforms(me.velocity.y, cx.terrain) || me.is_in_death_zone(cx.terrain);
        me.body = body;
        if has_landed { shatter(me, cx) } else { StalactiteState::Falling { serial } }
    }
}

fn shatter(me: &mut Object, cx: &mut Context) -> StalactiteState {
    me.play(key!("stalactite_crumble"));
    cx.sound_at(key!("stalactite_hit"), me.px());
    cx.effect(key!("rubble"), me.feet());
    StalactiteState::Shattered
}

impl Behaviour for Stalactite {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        if cx.is_new_attempt(&mut self.attempt) {
            self.state = StalactiteState::Hanging(0);
            me.velocity = IVec2::ZERO;
            me.sprite.hidden = false;
            me.place(self.home);
            me.hold_frame(1);
        }
        self.state = match self.state {
            StalactiteState::Hanging(rockfalls) => self.hang(me, rockfalls, hero, cx),
            StalactiteState::Loosening(0) => {
                cx.sound_at(key!("stalactite_snap"), me.px());
                StalactiteState::Falling { serial: cx.next_serial() }
            }
            StalactiteState::Loosening(ticks) => StalactiteState::Loosening(ticks - 1),
            StalactiteState::Falling { serial } => self.fall(me, serial, cx),
            StalactiteState::Shattered => {
                me.sprite.hidden = me.animator.finished();
                StalactiteState::Shattered
            }
        };
    }

    fn on_hit_landed(&mut self, me: &mut Object, cx: &mut Context) {
        if matches!(self.state, StalactiteState::Falling { .. }) {
            self.state = shatter(me, cx);
        }
    }
}
