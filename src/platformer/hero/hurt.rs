//! Being hit, and dying.

use glam::IVec2;

use super::{Hero, State};
use crate::platformer::content::key;
use crate::platformer::content::rules::{CheatToggle, Power};
use crate::platformer::logic::Flash;
use crate::platformer::units::{Fine, to_px};
use crate::platformer::world::{Context, Strike, StrikeKind};

const IS_PUSHED: i16 = 1;
const DYING_Z: i32 = 8500;
const SPLASH_HEIGHT: i32 = 48;
const DEATH_HOP_SPEED: i32 = -500;
/// The animation is three seconds long, but he lies still after the first.
const IMPALED_TICKS: u32 = 90;

impl Hero {
    pub(super) fn is_immune(&self, cx: &Context) -> bool {
        self.invulnerable
            || self.watches
            || self.has(Power::Invulnerable)
            || self.stats.has(CheatToggle::God)
            || cx.shared.exit_at.is_some()
    }

    /// Returns whether it hit.
    pub fn struck(&mut self, strike: &Strike, cx: &mut Context) -> bool {
        let rules = &cx.rules.hero;
        let recovering =
            (cx.shared.clock < self.recovers_at || self.is_held()) && strike.source != StrikeKind::EnemyShot;
        if recovering || self.is_immune(cx) {
            return false;
        }
        strike.mark(&mut self.object);
        if let Some(time) = strike.projectile.and_then(|kind| cx.rules.projectiles.get(&kind)?.stuns) {
            self.stunned_until = cx.shared.clock + time.ticks();
            self.object.sprite.lit_until = self.stunned_until;
            return true;
        }
        self.recovers_at = cx.shared.clock + rules.recovery.ticks();
        Flash::of_hit(key!("hero_hit"), &mut self.object, strike, cx);
        cx.any_sound_of(&rules.hit_sounds, &self.object);
        cx.rumble(80, 14);
        self.lose_health(strike.damage.max(1));
        if self.is_dying() {
            return true;
        }
        cx.any_sound_of(&rules.hurt_lines, &self.object);
        let grounded = self.is_on_his_feet();
        self.drop_everything();
        self.state = State::Hurt { push: if grounded { strike.push(&self.object) } else { 0 } };
        self.object.play(rules.images.join(if cx.shared.rng.percent(50) { "DAMAGE1" } else { "DAMAGE2" }));
        true
    }

    pub fn lose_health(&mut self, amount: i32) {
        self.stats.health = (self.stats.health - amount).max(0);
        if self.stats.health == 0 {
            self.start_dying(State::Tumble { from: self.object.position.0.y }, "FALLDEATH");
            (self.object.z, self.object.velocity.y) = (DYING_Z, DEATH_HOP_SPEED);
        }
    }

    pub(super) fn reel(&mut self, push: i32, cx: &Context) {
        let rules = &cx.rules.hero;
        if self.object.animator.at(IS_PUSHED) {
            self.object.slide(push * rules.knockback_speed, cx.terrain);
        }
        if !self.is_in_water(cx) {
            self.object.accelerate_down(rules.gravity, rules.max_fall_speed);
        }
        if self.object.sink(self.object.velocity.y, cx) {
            self.object.velocity.y = 0;
        }
        // As in the original, this leaves him standing even in mid-air, with one tick in which to jump.
        // Speedruns depend on it.
        if self.object.animator.finished() {
            self.enter(State::Stand);
        }
    }

    pub(super) fn check_footing(&mut self, cx: &mut Context) {
        if !matches!(self.state, State::Jump { .. }) && self.object.is_doomed(cx.terrain) {
            self.stats.health = 0;
            self.start_dying(State::Impaled, "SPIKEDEATH");
            cx.sound(key!("impale"));
            cx.rumble(100, 24);
            if cx.rules.world.drowns.get(cx.level.number) {
                self.object.sprite.hidden = true;
                Flash::show(
                    key!("drowning"),
                    1,
                    key!("drowning_play"),
                    self.object.feet() - IVec2::Y * SPLASH_HEIGHT,
                    cx,
                );
            }
        }
    }

    fn start_dying(&mut self, state: State, animation: &str) {
        self.drop_everything();
        (self.power, self.object.hit_box, self.object.riding) = (None, None, None);
        self.enter(state);
        self.pose(animation);
    }

    pub(super) fn drop_everything(&mut self) {
        self.let_go(IVec2::ZERO);
        (self.attack, self.object.velocity) = (None, IVec2::ZERO);
    }

    pub(super) fn die(&mut self, cx: &Context) {
        let rules = &cx.rules.hero;
        let is_over = match self.state {
            State::Tumble { from } => {
                self.object.accelerate_down(rules.gravity, rules.max_fall_speed);
                self.object.position += Fine(self.object.velocity);
                to_px(self.object.position.0.y - from) > rules.death_drop_px
            }
            _ => self.ticks >= IMPALED_TICKS,
        };
        if is_over {
            self.enter(State::Dead);
        }
    }
}
