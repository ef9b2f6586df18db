//! Being hit, and dying.

use glam::IVec2;

use super::{Hero, HeroState};
use crate::platformer::content::key;
use crate::platformer::content::rules::{CheatToggle, Power, StrikeKind};
use crate::platformer::logic::Flash;
use crate::platformer::units::{Fine, to_px};
use crate::platformer::world::{Context, Rumble, Strike};

/// The frames of his flinch on which he is knocked back.
const KNOCKBACK_EVENT: i16 = 1;
const HIT_RUMBLE: Rumble = Rumble { percent: 80, ticks: 14 };
const IMPALED_RUMBLE: Rumble = Rumble { percent: 100, ticks: 24 };
/// He drops out of view in front of the level.
const DYING_Z: i32 = 8500;
const SPLASH_HEIGHT_PX: i32 = 48;
const DEATH_HOP_SPEED: i32 = -500;
/// The animation is three seconds long, but he lies still after the first.
const IMPALED_TICKS: u32 = 90;

impl Hero {
    pub(super) fn is_immune(&self, cx: &Context) -> bool {
        self.invulnerable
            || self.is_in_cutscene
            || self.has(Power::Invulnerable)
            || self.stats.has(CheatToggle::God)
            || cx.shared.exit_at.is_some()
    }

    /// Returns whether it hit.
    pub fn on_strike(&mut self, strike: &Strike, cx: &mut Context) -> bool {
        let rules = &cx.rules.hero;
        // As in the original, the moment of safety after a hit is no protection against shots.
        let recovering =
            (cx.shared.clock < self.recovers_at || self.is_held()) && strike.kind != StrikeKind::EnemyShot;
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
        cx.rumble(HIT_RUMBLE);
        self.lose_health(strike.damage.max(1));
        if self.is_dying() {
            return true;
        }
        cx.any_sound_of(&rules.hurt_lines, &self.object);
        let grounded = self.is_on_his_feet();
        self.drop_everything();
        self.state = HeroState::Hurt { push: if grounded { strike.push_side(&self.object) } else { 0 } };
        self.object.play(rules.images.join(if cx.shared.rng.percent(50) { "DAMAGE1" } else { "DAMAGE2" }));
        true
    }

    pub fn lose_health(&mut self, amount: i32) {
        self.stats.health = (self.stats.health - amount).max(0);
        if self.stats.health == 0 {
            self.start_dying(HeroState::Tumble { from: self.object.position.0.y }, "FALLDEATH");
            self.object.z = DYING_Z;
            self.object.velocity.y = DEATH_HOP_SPEED;
        }
    }

    pub(super) fn flinch(&mut self, push: i32, cx: &Context) {
        let rules = &cx.rules.hero;
        if self.object.animator.at(KNOCKBACK_EVENT) {
            self.object.move_sideways(push * rules.knockback_speed, cx.terrain);
        }
        if !self.is_in_water(cx) {
            self.object.accelerate_down(rules.gravity, rules.max_fall_speed);
        }
        if self.object.move_down(self.object.velocity.y, cx) {
            self.object.velocity.y = 0;
        }
        // As in the original, this leaves him standing even in mid-air, with one tick in which to jump.
        // Speedruns depend on it.
        if self.object.animator.finished() {
            self.enter(HeroState::Stand);
        }
    }

    /// A death tile kills him whatever protects him, unless he is on his way up through it.
    pub(super) fn die_if_in_death_zone(&mut self, cx: &mut Context) {
        if matches!(self.state, HeroState::Jump { .. }) || !self.object.is_in_death_zone(cx.terrain) {
            return;
        }
        self.stats.health = 0;
        self.start_dying(HeroState::Impaled, "SPIKEDEATH");
        cx.sound(key!("impale"));
        cx.rumble(IMPALED_RUMBLE);
        if cx.rules.world.drowns.get(cx.level.number) {
            self.object.sprite.hidden = true;
            let splash_at = self.object.feet() - IVec2::Y * SPLASH_HEIGHT_PX;
            Flash::show(key!("drowning"), 1, key!("drowning_play"), splash_at, cx);
        }
    }

    fn start_dying(&mut self, state: HeroState, animation: &str) {
        self.drop_everything();
        self.power = None;
        self.object.hit_box = None;
        self.object.riding = None;
        self.enter(state);
        self.pose(animation);
    }

    pub(super) fn drop_everything(&mut self) {
        self.let_go(IVec2::ZERO);
        self.attack = None;
        self.object.velocity = IVec2::ZERO;
    }

    pub(super) fn continue_dying(&mut self, cx: &Context) {
        let rules = &cx.rules.hero;
        let is_over = match self.state {
            HeroState::Tumble { from } => {
                self.object.accelerate_down(rules.gravity, rules.max_fall_speed);
                self.object.position += Fine(self.object.velocity);
                to_px(self.object.position.0.y - from) > rules.death_drop_px
            }
            _ => self.ticks >= IMPALED_TICKS,
        };
        if is_over {
            self.enter(HeroState::Dead);
        }
    }
}
