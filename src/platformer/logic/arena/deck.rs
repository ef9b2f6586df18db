//! Gabriel's gun: he works its lever, and the hero its button.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use crate::platformer::content::key;
use crate::platformer::hero::Hero;
use crate::platformer::logic::{Behaviour, Objective, Projectile};
use crate::platformer::world::{ArenaSignal, Context, Object, Strike, StrikeKind};

const BALL_LEAVES: i16 = 1;
const BALL_SPEED: i32 = 500;
const LEVEL_MUZZLE: IVec2 = ivec2(50, 54);
const RAISED_MUZZLE: IVec2 = ivec2(-15, -10);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DeckGun {
    stage: Stage,
    attempt: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    #[default]
    Level,
    FiringLevel,
    Rising,
    Raised,
    FiringUp,
    Dropping,
}

impl Behaviour for DeckGun {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        if cx.is_new_attempt(&mut self.attempt) {
            self.stage = Stage::Level;
            me.hold_frame(1);
        }
        let (signals, finished) = (cx.shared.signals, me.animator.finished());
        if me.animator.reached(BALL_LEAVES) {
            let mut fire = |kind, muzzle, heading| {
                Projectile::fire(kind, me.px() + me.oriented(muzzle), me.oriented(heading * BALL_SPEED), cx)
            };
            match self.stage {
                Stage::FiringLevel => fire(key!("cannonball"), LEVEL_MUZZLE, IVec2::X),
                Stage::FiringUp => fire(key!("rising_ball"), RAISED_MUZZLE, IVec2::NEG_Y),
                _ => {}
            }
        }
        if matches!(self.stage, Stage::Rising | Stage::Raised) {
            cx.shared.signals.send(ArenaSignal::GunRaised);
        }
        let (animation, sound);
        (self.stage, animation, sound) = match self.stage {
            Stage::Level | Stage::FiringLevel if signals.hear(ArenaSignal::ButtonHit) => {
                (Stage::Rising, "RISE", "CANNONRISE")
            }
            Stage::Level if signals.hear(ArenaSignal::LeverPulled) => (Stage::FiringLevel, "HORZFIRE", ""),
            Stage::Raised if signals.hear(ArenaSignal::LeverPulled) => (Stage::FiringUp, "VERTIFIRE", ""),
            Stage::FiringUp if finished => (Stage::Dropping, "REST", "CANNONDROP"),
            Stage::FiringLevel | Stage::Dropping if finished => (Stage::Level, "HOME", ""),
            Stage::Rising if finished => return self.stage = Stage::Raised,
            _ => return,
        };
        me.play(me.sprite.images.join(animation));
        cx.sound_at(me.sprite.images.join(sound), me.px());
    }
}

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

/// A blow on it raises the gun.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Button {
    is_in: bool,
}

impl Behaviour for Button {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        self.is_in = cx.shared.signals.hear(ArenaSignal::GunRaised);
        me.hit_box = Some(me.picture(&cx.level.assets));
        if self.is_in { me.hold_frame(2) } else { me.keep_playing(me.sprite.images.join("IDLE")) }
    }

    fn feels(&self, source: StrikeKind) -> bool {
        source == StrikeKind::Blow
    }

    fn struck(&mut self, me: &mut Object, _: &Strike, _: &mut Hero, cx: &mut Context) -> bool {
        let is_pressed = !self.is_in;
        if is_pressed {
            cx.shared.signals.send(ArenaSignal::ButtonHit);
            cx.sound_at(key!("button"), me.px());
        }
        is_pressed
    }

    fn objective(&self, me: &Object) -> Option<Objective> {
        Some(if self.is_in { Objective::elsewhere(0) } else { Objective::at(me, 16) })
    }
}
