//! How an enemy is wounded, and how it dies.

use glam::{IVec2, ivec2};

use super::{Enemy, EnemyState};
use crate::platformer::content::rules::{Element, EnemyRules};
use crate::platformer::content::{Key, key};
use crate::platformer::logic::boss_gem::BossGem;
use crate::platformer::logic::enemy::EnemyAi;
use crate::platformer::world::{ArenaSignal, Context, Handling, Object, Strike};

/// The dead fly off in front of the level.
const DYING_Z: i32 = 8500;
/// A death animation that loops is cut off after this long.
const LONGEST_LAST_ACT_TICKS: u32 = 180;

impl<A: EnemyAi> Enemy<A> {
    /// `push` is the side that it is knocked towards.
    pub(super) fn wound(
        &mut self,
        me: &mut Object,
        strike: &Strike,
        push: i32,
        rules: &EnemyRules,
        cx: &mut Context,
    ) {
        self.health.now = (self.health.now - strike.damage).max(0);
        if self.health.now == 0 {
            let animation = strike.projectile.and_then(|kind| cx.rules.projectiles.get(&kind)?.death);
            return self.die(me, push, animation, rules, cx);
        }
        self.update_health_bar(rules, cx);
        self.memory.recovers_at = cx.shared.clock + rules.recovery.ticks();
        self.ai.on_wound(strike);
        cx.sound_at(if strike.high { key!("enemy_hurt_high") } else { key!("enemy_hurt") }, me.px());

        let Some([low_flinch, high_flinch]) = &rules.flinch else { return };
        self.state = EnemyState::Flinching;
        me.play(rules.animation(me.sprite.images, if strike.high { high_flinch } else { low_flinch }));
        if !rules.rooted {
            me.velocity = ivec2(push * cx.rules.world.enemy.knockback_speed, 0);
            me.sprite.mirrored = push < 0;
        }
    }

    /// A staged boss who is met with no stager, as custom levels place them, has no bar.
    fn update_health_bar(&self, rules: &EnemyRules, cx: &mut Context) {
        if A::IS_BOSS && (cx.shared.boss.is_some() || !rules.staged) {
            cx.shared.boss = Some(self.health);
        }
    }

    /// `animation` is for a death by fire or ice, and replaces its own as it flies off.
    pub(super) fn die(
        &mut self,
        me: &mut Object,
        push: i32,
        animation: Option<Key>,
        rules: &EnemyRules,
        cx: &mut Context,
    ) {
        self.health.now = 0;
        self.update_health_bar(rules, cx);
        me.hit_box = None;
        me.handling = Handling::default();
        me.sprite.fade = 0;
        me.play(rules.animation(me.sprite.images, &rules.dying));
        cx.any_sound_of(&rules.death_sounds, me);
        cx.effect(if A::IS_BOSS { key!("fireball") } else { key!("defeat") }, me.px());
        cx.shared.signals.send(ArenaSignal::EnemyDied);
        if let Some(loot) = self.loot {
            loot.drop_all(me.px(), self.sends_to, cx);
        }

        if rules.last_acts.is_some() && !me.is_in_death_zone(cx.terrain) {
            self.state = EnemyState::LastAct { act: 0, ticks: 0 };
            me.velocity = IVec2::ZERO;
            return;
        }
        self.state = EnemyState::Dying;
        me.z = DYING_Z;
        me.velocity = cx.rules.world.enemy.death_leap * ivec2(push, 1);
        if let Some(animation) = animation {
            me.play(animation);
        }
        self.release_gem(me, rules, cx);
    }

    pub(super) fn update_last_act(
        &mut self,
        me: &mut Object,
        act: usize,
        ticks: u32,
        rules: &EnemyRules,
        cx: &mut Context,
    ) {
        if rules.element == Element::Land {
            super::apply_gravity(me, cx);
        }
        if !me.animator.finished() && ticks < LONGEST_LAST_ACT_TICKS {
            self.state = EnemyState::LastAct { act, ticks: ticks + 1 };
        } else if let Some(animation) = rules.last_acts.as_ref().and_then(|acts| acts.get(act)) {
            me.play(rules.animation(me.sprite.images, animation));
            self.state = EnemyState::LastAct { act: act + 1, ticks: 0 };
        } else {
            self.release_gem(me, rules, cx);
            self.state = EnemyState::Dead;
        }
    }

    /// Custom levels make a plain enemy of a boss by giving his gem nowhere to go.
    fn release_gem(&self, me: &Object, rules: &EnemyRules, cx: &mut Context) {
        if rules.staged && self.sends_to != IVec2::ZERO {
            BossGem::release(me, self.sends_to.clamp(IVec2::ZERO, cx.terrain.size()), cx);
        }
    }
}
