//! An enemy from its entrance to its death.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use super::context::CombatMemory;
use super::{AiContext, Defence, EnemyAction, EnemyAi, Entrance, Patrol, Variant};
use crate::base::Rect;
use crate::platformer::content::rules::{Element, EnemyRules, Wake};
use crate::platformer::content::{Key, Placement, key};
use crate::platformer::hero::{Grip, Hero};
use crate::platformer::logic::arena::Prize;
use crate::platformer::logic::{Behaviour, Flash, Landmarks, Logic, Loot, Objective};
use crate::platformer::units::Fine;
use crate::platformer::world::{ArenaSignal, Context, Handling, Object, Strike, StrikeKind, Tally};

const DYING_Z: i32 = 8500;
const SWITCHED_LEAP_PX: i32 = 60;
const OFF_A_SPRING: IVec2 = ivec2(-100, -1500);
/// A last act that loops is cut off after this long.
const LONGEST_ACT_TICKS: u32 = 180;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Condition {
    Able(EnemyAction),
    Reeling,
    Held,
    Thrown {
        serial: u32,
    },
    /// It flies off the screen.
    Dying,
    /// It dies where it stands.
    Acting {
        act: usize,
        ticks: u32,
    },
    Dead,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Enemy<M> {
    mind: M,
    condition: Condition,
    patrol: Patrol,
    memory: CombatMemory,
    /// Its entry in the tables.
    kind: Key,
    health: Tally,
    attempt: u32,
    loot: Option<Loot>,
    /// Where a warp that it drops leads, or where a boss's gem goes.
    sends_to: IVec2,
}

impl<M: EnemyAi> Enemy<M> {
    pub(super) fn enter(placed: &Placement, variant: Variant, entrance: Entrance, cx: &mut Context)
    where
        Self: Into<Logic>,
    {
        let mut me = Object::placed(placed, cx.rules.hero.z, Wake::Normal, &cx.level.assets);
        let kind = variant.like.unwrap_or(me.name);
        let Some(rules) = cx.rules.enemies.get(&kind) else { return };
        (me.body, me.sprite.tint, me.velocity) =
            (rules.body, variant.tint, entrance.velocity.unwrap_or_default());
        let loot = entrance.loot.filter(|_| rules.drops_loot);
        if entrance.velocity.is_none() {
            loot.into_iter().for_each(|loot| loot.declare(cx));
            if rules.element == Element::Land {
                me.settle(cx.terrain);
            }
        }
        let (mut mind, mut patrol) = (M::default(), Patrol::new(placed, me.px()));
        mind.place(placed, &mut me, &mut patrol, cx);
        let full = (rules.health.get(cx.level.number) + variant.extra_health).max(1);
        let (condition, memory, health) =
            (Condition::Able(EnemyAction::Patrol), CombatMemory::default(), Tally { now: full, full });
        let attempt = cx.shared.attempt;
        cx.spawn(
            me,
            Self { mind, condition, patrol, memory, kind, health, attempt, loot, sends_to: placed.speed_xy },
        );
    }

    fn current(&self) -> EnemyAction {
        if let Condition::Able(current) = self.condition { current } else { EnemyAction::Patrol }
    }

    fn think<R>(
        &mut self,
        me: &mut Object,
        hero: &mut Hero,
        rules: &EnemyRules,
        cx: &mut Context,
        thought: impl FnOnce(&mut M, &mut AiContext) -> R,
    ) -> R {
        let (current, patrol, memory) = (self.current(), &mut self.patrol, &mut self.memory);
        let mut turn = AiContext { me, hero, rules, patrol, memory, health: self.health, current, cx };
        let outcome = thought(&mut self.mind, &mut turn);
        self.health = turn.health;
        outcome
    }

    fn live(&mut self, me: &mut Object, hero: &mut Hero, rules: &EnemyRules, cx: &mut Context) {
        me.z = hero.object.z + if hero.object.feet().y <= me.feet().y { 1 } else { -1 };
        let is_aloft = rules.element != Element::Land || matches!(self.current(), EnemyAction::Leap { .. });
        let grounded = is_aloft || keep_footing(me, cx);
        if rules.liftable && me.riding.is_some_and(|floor| cx.scratch.springs.contains(&floor)) {
            (me.velocity, me.riding) = (me.oriented(OFF_A_SPRING), None);
        }
        let condition = self.condition;
        self.condition = self.think(me, hero, rules, cx, |mind, turn| {
            mind.watch(turn);
            match condition {
                Condition::Able(_) if grounded => Condition::Able(
                    reflex(mind, turn).or_else(|| turn.carry_on()).unwrap_or_else(|| mind.decide(turn)),
                ),
                Condition::Reeling if turn.me.animator.finished() => Condition::Able(EnemyAction::Patrol),
                unchanged => unchanged,
            }
        });

        let picture = me.picture(&cx.level.assets);
        let is_there = !self.current().is_elusive() && !self.mind.is_elusive();
        let is_liftable = is_there && rules.liftable && self.mind.is_liftable(cx.shared.clock);
        me.hit_box = is_there.then(|| rules.hit_box.unwrap_or(picture));
        me.handling = Handling {
            punchable: is_there && rules.liftable,
            carried_at: is_liftable.then_some(cx.rules.world.enemy.carried_at),
        };
        if is_there && rules.touch_damage > 0 {
            cx.strike(Strike::by(
                me,
                StrikeKind::EnemyBlow,
                rules.touch_box.unwrap_or(picture),
                rules.touch_damage,
                0,
            ));
        }
    }

    fn tumble(&mut self, me: &mut Object, serial: u32, rules: &EnemyRules, cx: &mut Context) {
        let damage = cx.rules.world.enemy.thrown_damage;
        let serial = if serial == 0 { cx.serial() } else { serial };
        self.condition = Condition::Thrown { serial };
        cx.strike(Strike::by(me, StrikeKind::Thrown, me.body, damage, serial));
        if me.fly(cx).floor {
            cx.effect(key!("dust"), me.feet());
            self.patrol.roam_freely();
            self.condition = Condition::Able(EnemyAction::Patrol);
            let landing =
                Strike::by(me, StrikeKind::Thrown, me.body, rules.thrown_damage.unwrap_or(damage), 0);
            self.wound(me, &landing, me.velocity.x.signum(), rules, cx);
        }
    }

    fn wound(&mut self, me: &mut Object, strike: &Strike, push: i32, rules: &EnemyRules, cx: &mut Context) {
        self.health.now = (self.health.now - strike.damage).max(0);
        if self.health.now == 0 {
            let animation = strike.projectile.and_then(|kind| cx.rules.projectiles.get(&kind)?.death);
            return self.die(me, push, animation, rules, cx);
        }
        self.show_health(rules, cx);
        self.memory.recovers_at = cx.shared.clock + rules.recovery.ticks();
        self.mind.wounded(strike);
        cx.sound_at(if strike.high { key!("enemy_hurt_high") } else { key!("enemy_hurt") }, me.px());
        let Some(both) = &rules.flinch else { return };
        self.condition = Condition::Reeling;
        me.play(rules.animation(me.sprite.images, &both[usize::from(strike.high)]));
        if !rules.rooted {
            (me.velocity, me.sprite.mirrored) =
                (ivec2(push * cx.rules.world.enemy.knockback_speed, 0), push < 0);
        }
    }

    /// A staged boss who is met with no stager, as custom levels place them, has no bar.
    fn show_health(&self, rules: &EnemyRules, cx: &mut Context) {
        if M::IS_BOSS && (cx.shared.boss.is_some() || !rules.staged) {
            cx.shared.boss = Some(self.health);
        }
    }

    fn die(
        &mut self,
        me: &mut Object,
        push: i32,
        animation: Option<Key>,
        rules: &EnemyRules,
        cx: &mut Context,
    ) {
        self.health.now = 0;
        self.show_health(rules, cx);
        (me.hit_box, me.handling, me.sprite.fade) = (None, Handling::default(), 0);
        me.play(rules.animation(me.sprite.images, &rules.dying));
        cx.any_sound_of(&rules.death_sounds, me);
        cx.effect(if M::IS_BOSS { key!("fireball") } else { key!("defeat") }, me.px());
        cx.shared.signals.send(ArenaSignal::EnemyDied);
        self.loot.into_iter().for_each(|loot| loot.spill(me.px(), self.sends_to, cx));
        if rules.last_acts.is_some() && !me.is_doomed(cx.terrain) {
            return (self.condition, me.velocity) = (Condition::Acting { act: 0, ticks: 0 }, IVec2::ZERO);
        }
        (self.condition, me.z, me.velocity) =
            (Condition::Dying, DYING_Z, cx.rules.world.enemy.death_leap * ivec2(push, 1));
        animation.into_iter().for_each(|animation| me.play(animation));
        self.leave_prize(me, rules, cx);
    }

    fn act_out(&mut self, me: &mut Object, act: usize, ticks: u32, rules: &EnemyRules, cx: &mut Context) {
        if rules.element == Element::Land {
            keep_footing(me, cx);
        }
        self.condition = match rules.last_acts.iter().flatten().nth(act) {
            _ if !me.animator.finished() && ticks < LONGEST_ACT_TICKS => {
                Condition::Acting { act, ticks: ticks + 1 }
            }
            Some(animation) => {
                me.play(rules.animation(me.sprite.images, animation));
                Condition::Acting { act: act + 1, ticks: 0 }
            }
            None => {
                self.leave_prize(me, rules, cx);
                Condition::Dead
            }
        };
    }

    /// Custom levels make a plain enemy of a boss by giving his gem nowhere to go.
    fn leave_prize(&self, me: &Object, rules: &EnemyRules, cx: &mut Context) {
        if rules.staged && self.sends_to != IVec2::ZERO {
            Prize::release(me, self.sends_to.clamp(IVec2::ZERO, cx.terrain.size()), cx);
        }
    }

    fn lead_fight(&mut self, me: &mut Object, rules: &EnemyRules, cx: &mut Context) {
        if cx.is_new_attempt(&mut self.attempt) {
            (self.mind, self.memory, self.condition) =
                (M::default(), CombatMemory::default(), Condition::Able(EnemyAction::Patrol));
            (self.health.now, me.velocity, me.sprite.fade) = (self.health.full, IVec2::ZERO, 0);
            me.place(self.patrol.home);
        }
        cx.shared.boss_at = Some(me.px());
        if rules.staged && cx.shared.boss.is_some_and(|boss| boss.now > 0) {
            // An arena may be wider than the window in which he is awake.
            (cx.shared.boss, me.wake) = (Some(self.health), Wake::Always);
        }
    }
}

/// Returns whether it is on the ground. A blow never pushes it off a ledge, which would take its loot with it.
fn keep_footing(me: &mut Object, cx: &Context) -> bool {
    let has_floor_at = |side: i32| me.has_floor_at(side, cx.terrain);
    let side = me.velocity.x.signum();
    if me.velocity.y == 0 && !has_floor_at(side) && (has_floor_at(-side) || me.riding.is_some()) {
        me.velocity.x = 0;
    }
    let grounded = me.fly(cx).floor;
    if grounded {
        let drag = cx.rules.world.enemy.knockback_drag;
        me.velocity = ivec2(me.velocity.x - me.velocity.x.clamp(-drag, drag), 0);
    }
    grounded
}

/// What makes it break off a move.
fn reflex(mind: &mut impl EnemyAi, turn: &mut AiContext) -> Option<EnemyAction> {
    let threat = turn.new_threat();
    if turn.hero.watches && (turn.current.is_attack() || matches!(turn.current, EnemyAction::Stride { .. })) {
        return Some(turn.stand(0));
    }
    if turn.current.is_attack() || turn.current.is_elusive() {
        return None;
    }
    let body = turn.me.area(turn.me.body);
    let switch = turn.cx.scratch.jumps.iter().find(|jump| turn.rules.takes_jumps && jump.0.overlaps(body));
    if let Some(&(_, place)) = switch {
        turn.patrol.roam_freely();
        turn.me.sprite.mirrored = place.x > turn.me.px().x;
        return Some(turn.leap("JUMP", turn.landing_at(place), SWITCHED_LEAP_PX));
    }
    mind.evade(threat?, turn)
}

impl<M: EnemyAi> Behaviour for Enemy<M> {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        let Some(rules) = cx.rules.enemies.get(&self.kind) else { return };
        if M::IS_BOSS && self.health.now > 0 {
            self.lead_fight(me, rules, cx);
        }
        match self.condition {
            Condition::Held | Condition::Dead => {}
            Condition::Dying => {
                me.wake = Wake::Normal;
                me.accelerate_down(cx.rules.world.gravity, cx.rules.world.max_fall_speed);
                me.position += Fine(me.velocity);
            }
            Condition::Acting { act, ticks } => self.act_out(me, act, ticks, rules, cx),
            _ if rules.element == Element::Land
                && !self.current().is_elusive()
                && me.is_doomed(cx.terrain) =>
            {
                self.die(me, 0, None, rules, cx)
            }
            Condition::Thrown { serial } => self.tumble(me, serial, rules, cx),
            Condition::Able(_) | Condition::Reeling => self.live(me, hero, rules, cx),
        }
    }

    fn feels(&self, source: StrikeKind) -> bool {
        source.hurts_enemies()
    }

    fn struck(&mut self, me: &mut Object, strike: &Strike, hero: &mut Hero, cx: &mut Context) -> bool {
        let rules = cx.rules.enemies.get(&self.kind);
        let Some(rules) = rules.filter(|_| cx.shared.clock >= self.memory.recovers_at) else {
            return false;
        };
        if self.mind.is_guarded() {
            cx.sound_at(key!("parry"), me.px());
            return true;
        }
        match self.think(me, hero, rules, cx, |mind, turn| mind.defend(strike, turn)) {
            Defence::Miss => return false,
            Defence::Answer(answer) => self.condition = Condition::Able(answer),
            Defence::Suffer(..=0) => {}
            Defence::Suffer(damage) => {
                Flash::of_hit(key!("enemy_hit"), me, strike, cx);
                cx.any_sound_of(&cx.rules.hero.hit_sounds, me);
                cx.rumble(30, 5);
                self.wound(me, &Strike { damage, ..*strike }, strike.push(me), rules, cx);
            }
        }
        true
    }

    fn gripped(&mut self, me: &mut Object, grip: Grip, cx: &Context) {
        let Some(rules) = cx.rules.enemies.get(&self.kind).filter(|_| self.health.now > 0) else { return };
        (me.hit_box, me.handling, me.riding) = (None, Handling::default(), None);
        let animation;
        (self.condition, animation) = match grip {
            Grip::Lifting => (Condition::Held, rules.lifted.as_deref().unwrap_or("LIFTED")),
            Grip::Overhead => (Condition::Held, "LIFTED2"),
            Grip::Released(velocity) => {
                me.velocity = velocity;
                (Condition::Thrown { serial: 0 }, "THROWN")
            }
        };
        me.keep_playing(rules.animation(me.sprite.images, animation));
    }

    fn survey(&self, me: &Object, marks: &mut Landmarks) {
        if M::IS_BOSS && marks.level.rules.enemies.get(&self.kind).is_some_and(|rules| !rules.staged) {
            marks.exits.push(Rect::around(me.feet() - IVec2::Y * 16, IVec2::splat(8)));
        }
    }

    fn objective(&self, me: &Object) -> Option<Objective> {
        match self.condition {
            Condition::Acting { .. } => Some(Objective::prize(None, 2)),
            Condition::Dying | Condition::Dead => None,
            _ => self.mind.objective(me, self.health),
        }
    }

    fn outlasts_sleep(&self) -> bool {
        !matches!(self.condition, Condition::Dying)
    }
}
