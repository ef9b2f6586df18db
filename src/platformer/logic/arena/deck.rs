//! Gabriel's gun. When he pulls its lever it fires along the dock, unless the hero has hit its button: then it
//! is raised, and fires into Gabriel.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use crate::platformer::content::key;
use crate::platformer::content::rules::StrikeKind;
use crate::platformer::hero::Hero;
use crate::platformer::logic::{Behaviour, Objective, Projectile};
use crate::platformer::world::{ArenaSignal, Context, Object, Strike};

const BALL_LEAVES_EVENT: i16 = 1;
const BALL_SPEED: i32 = 500;
const LEVEL_MUZZLE: IVec2 = ivec2(50, 54);
const RAISED_MUZZLE: IVec2 = ivec2(-15, -10);
const BUTTON_IN_FRAME: i32 = 2;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DeckGun {
    #[serde(rename = "stage")]
    state: GunState,
    attempt: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum GunState {
    #[default]
    Level,
    FiringLevel,
    Rising,
    Raised,
    FiringUp,
    Dropping,
}

impl DeckGun {
    fn fire(&self, me: &Object, cx: &mut Context) {
        let (ball, muzzle, heading) = match self.state {
            GunState::FiringLevel => (key!("cannonball"), LEVEL_MUZZLE, IVec2::X),
            GunState::FiringUp => (key!("rising_ball"), RAISED_MUZZLE, IVec2::NEG_Y),
            _ => return,
        };
        Projectile::fire(ball, me.px() + me.oriented(muzzle), me.oriented(heading * BALL_SPEED), cx);
    }

    fn enter(&mut self, state: GunState, animation: &str, me: &mut Object) {
        self.state = state;
        me.play(me.sprite.images.join(animation));
    }
}

impl Behaviour for DeckGun {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        if cx.is_new_attempt(&mut self.attempt) {
            self.state = GunState::Level;
            me.hold_frame(1);
        }
        if me.animator.reached(BALL_LEAVES_EVENT) {
            self.fire(me, cx);
        }
        if matches!(self.state, GunState::Rising | GunState::Raised) {
            cx.shared.signals.send(ArenaSignal::GunRaised);
        }

        let button_is_hit = cx.shared.signals.hear(ArenaSignal::ButtonHit);
        let lever_is_pulled = cx.shared.signals.hear(ArenaSignal::LeverPulled);
        let animation_is_over = me.animator.finished();
        match self.state {
            GunState::Level | GunState::FiringLevel if button_is_hit => {
                self.enter(GunState::Rising, "RISE", me);
                cx.sound_at(me.sprite.images.join("CANNONRISE"), me.px());
            }
            GunState::Level if lever_is_pulled => self.enter(GunState::FiringLevel, "HORZFIRE", me),
            GunState::Raised if lever_is_pulled => self.enter(GunState::FiringUp, "VERTIFIRE", me),
            GunState::FiringUp if animation_is_over => {
                self.enter(GunState::Dropping, "REST", me);
                cx.sound_at(me.sprite.images.join("CANNONDROP"), me.px());
            }
            GunState::FiringLevel | GunState::Dropping if animation_is_over => {
                self.enter(GunState::Level, "HOME", me)
            }
            GunState::Rising if animation_is_over => self.state = GunState::Raised,
            _ => {}
        }
    }
}

/// Only shows that Gabriel has pulled it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lever;

impl Behaviour for Lever {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        if cx.shared.signals.hear(ArenaSignal::LeverPulled) {
            me.play(me.sprite.images.join("SWITCH"));
            cx.sound_at(key!("lever"), me.px());
        }
    }
}

/// A blow on it raises the gun. Shots do not count.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GunButton {
    is_in: bool,
}

impl Behaviour for GunButton {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        self.is_in = cx.shared.signals.hear(ArenaSignal::GunRaised);
        me.hit_box = Some(me.picture_box(&cx.level.assets));
        if self.is_in {
            me.hold_frame(BUTTON_IN_FRAME);
        } else {
            me.keep_playing(me.sprite.images.join("IDLE"));
        }
    }

    fn reacts_to(&self, kind: StrikeKind) -> bool {
        kind == StrikeKind::Blow
    }

    fn on_strike(&mut self, me: &mut Object, _: &Strike, _: &mut Hero, cx: &mut Context) -> bool {
        if self.is_in {
            return false;
        }
        cx.shared.signals.send(ArenaSignal::ButtonHit);
        cx.sound_at(key!("button"), me.px());
        true
    }

    fn objective(&self, me: &Object) -> Option<Objective> {
        Some(if self.is_in { Objective::elsewhere(0) } else { Objective::at(me, Objective::SWITCH_TO_WORK) })
    }
}
