//! What every enemy goes through from its entrance to its death, whatever its AI.

mod wounds;

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use super::{AiContext, CombatMemory, Defence, EnemyAction, EnemyAi, EnemyConfig, Entrance, Patrol};
use crate::base::Rect;
use crate::platformer::content::rules::{Element, EnemyRules, StrikeKind, Wake};
use crate::platformer::content::{Key, Placement, key};
use crate::platformer::hero::{Grip, Hero};
use crate::platformer::logic::{Behaviour, Flash, Landmarks, Logic, Loot, Objective};
use crate::platformer::units::Fine;
use crate::platformer::world::{Context, Handling, Object, Rumble, Strike, Tally};

const JUMP_SWITCH_HEIGHT_PX: i32 = 60;
/// How a springboard throws an enemy who faces left.
const SPRING_VELOCITY: IVec2 = ivec2(-100, -1500);
const HIT_RUMBLE: Rumble = Rumble { percent: 30, ticks: 5 };
/// From a boss's feet: the box that the solver must reach to begin his fight, if no stager begins it.
const FIGHT_START_BOX: Rect = Rect::new(-8, -24, 8, -8);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum EnemyState {
    /// Its AI is in control.
    #[serde(rename = "Able")]
    Active(EnemyAction),
    #[serde(rename = "Reeling")]
    Flinching,
    Held,
    Thrown {
        /// Of the strike that its body makes; 0 until its first tick in the air.
        serial: u32,
    },
    /// It is dead, and flies off the screen.
    Dying,
    /// It is dead, and plays the last acts of its table where it stands.
    #[serde(rename = "Acting")]
    LastAct {
        /// The one that comes next.
        act: usize,
        ticks: u32,
    },
    Dead,
}

impl EnemyState {
    /// Its AI decides on the next tick.
    const READY: Self = Self::Active(EnemyAction::OneTick);
}

/// An enemy whose AI is `A`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Enemy<A> {
    #[serde(rename = "mind")]
    ai: A,
    #[serde(rename = "condition")]
    state: EnemyState,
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

impl<A: EnemyAi> Enemy<A> {
    pub(super) fn spawn(placed: &Placement, config: EnemyConfig, entrance: Entrance, cx: &mut Context)
    where
        Self: Into<Logic>,
    {
        let mut me = Object::placed(placed, cx.rules.hero.z, Wake::Normal, &cx.level.assets);
        let kind = config.like.unwrap_or(me.name);
        let Some(rules) = cx.rules.enemies.get(&kind) else { return };
        me.body = rules.body;
        me.sprite.tint = config.tint;

        let loot = match entrance {
            Entrance::Placed => {
                let loot = Loot::of(placed);
                if rules.drops_loot {
                    loot.add_to_totals(cx);
                }
                if rules.element == Element::Land {
                    me.snap_to_floor(cx.terrain);
                }
                Some(loot)
            }
            Entrance::Thrown { velocity, loot } => {
                me.velocity = velocity;
                loot
            }
        };

        let mut ai = A::default();
        let mut patrol = Patrol::new(placed, me.px());
        ai.configure(placed, &mut me, &mut patrol, cx);
        let health = (rules.health.get(cx.level.number) + config.extra_health).max(1);
        let enemy = Self {
            ai,
            state: EnemyState::READY,
            patrol,
            memory: CombatMemory::default(),
            kind,
            health: Tally { now: health, full: health },
            attempt: cx.shared.attempt,
            loot: if rules.drops_loot { loot } else { None },
            sends_to: placed.speed_xy,
        };
        cx.spawn(me, enemy);
    }

    fn action(&self) -> EnemyAction {
        match self.state {
            EnemyState::Active(action) => action,
            _ => EnemyAction::OneTick,
        }
    }

    /// Calls its AI with a context, and keeps any change that the AI makes to its health.
    fn with_ai<R>(
        &mut self,
        me: &mut Object,
        hero: &mut Hero,
        rules: &EnemyRules,
        cx: &mut Context,
        call: impl FnOnce(&mut A, &mut AiContext) -> R,
    ) -> R {
        let mut context = AiContext {
            me,
            hero,
            rules,
            current: self.action(),
            patrol: &mut self.patrol,
            memory: &mut self.memory,
            health: self.health,
            cx,
        };
        let result = call(&mut self.ai, &mut context);
        self.health = context.health;
        result
    }

    fn update_alive(&mut self, me: &mut Object, hero: &mut Hero, rules: &EnemyRules, cx: &mut Context) {
        // As in the original, it is drawn in front of a hero whose feet are level with its own or higher.
        let is_in_front = hero.object.feet().y <= me.feet().y;
        me.z = if is_in_front { hero.object.z + 1 } else { hero.object.z - 1 };

        let ignores_gravity =
            rules.element != Element::Land || matches!(self.action(), EnemyAction::Leap { .. });
        let can_act = ignores_gravity || apply_gravity(me, cx);
        if rules.liftable && me.riding.is_some_and(|platform| cx.scratch.springs.contains(&platform)) {
            me.velocity = me.oriented(SPRING_VELOCITY);
            me.riding = None;
        }

        let state = self.state;
        self.state = self.with_ai(me, hero, rules, cx, |own, ai| {
            own.every_tick(ai);
            match state {
                EnemyState::Active(_) if can_act => EnemyState::Active(next_action(own, ai)),
                EnemyState::Flinching if ai.me.animator.finished() => EnemyState::READY,
                unchanged => unchanged,
            }
        });
        self.update_boxes(me, rules, cx);
    }

    /// Says how it can be hit and lifted on this tick, and hurts a hero who touches it.
    fn update_boxes(&self, me: &mut Object, rules: &EnemyRules, cx: &mut Context) {
        if self.action().is_untouchable() || self.ai.is_untouchable() {
            me.hit_box = None;
            me.handling = Handling::default();
            return;
        }
        let picture = me.picture_box(&cx.level.assets);
        let is_liftable = rules.liftable && self.ai.is_liftable(cx.shared.clock);
        me.hit_box = Some(rules.hit_box.unwrap_or(picture));
        me.handling = Handling {
            punchable: rules.liftable,
            carried_at: is_liftable.then_some(cx.rules.world.enemy.carried_at),
        };
        if rules.touch_damage > 0 {
            cx.hurt_on_touch(me, rules.touch_box.unwrap_or(picture), rules.touch_damage);
        }
    }

    /// It hurts whatever it meets in the air, and is hurt as it lands.
    fn update_thrown(&mut self, me: &mut Object, serial: u32, rules: &EnemyRules, cx: &mut Context) {
        let damage = cx.rules.world.enemy.thrown_damage;
        let serial = if serial == 0 { cx.next_serial() } else { serial };
        self.state = EnemyState::Thrown { serial };
        cx.strike(Strike::by(me, StrikeKind::Thrown, me.body, damage).once(serial));

        if me.fly(cx).floor {
            cx.effect(key!("dust"), me.feet());
            self.patrol.remove_limits();
            self.state = EnemyState::READY;
            let landing = Strike::by(me, StrikeKind::Thrown, me.body, rules.thrown_damage.unwrap_or(damage));
            self.wound(me, &landing, me.velocity.x.signum(), rules, cx);
        }
    }

    /// Starts a boss afresh after the hero's death, and tells the level where and how he is.
    fn update_boss_fight(&mut self, me: &mut Object, rules: &EnemyRules, cx: &mut Context) {
        if cx.is_new_attempt(&mut self.attempt) {
            self.ai = A::default();
            self.memory = CombatMemory::default();
            self.state = EnemyState::READY;
            self.health.now = self.health.full;
            me.velocity = IVec2::ZERO;
            me.sprite.fade = 0;
            me.place(self.patrol.home);
        }
        cx.shared.boss_at = Some(me.px());
        if rules.staged && cx.shared.is_in_boss_fight() {
            cx.shared.boss = Some(self.health);
            // An arena may be wider than the window in which he is awake.
            me.wake = Wake::Always;
        }
    }

    fn has_fallen_to_its_death(&self, me: &Object, rules: &EnemyRules, cx: &Context) -> bool {
        rules.element == Element::Land && !self.action().is_untouchable() && me.is_in_death_zone(cx.terrain)
    }
}

/// Lets it fall and slide, and returns whether it is on the ground.
fn apply_gravity(me: &mut Object, cx: &Context) -> bool {
    // A blow never pushes it off a ledge, which would take its loot with it.
    let side = me.velocity.x.signum();
    let is_at_ledge =
        !me.has_floor_at(side, cx.terrain) && (me.has_floor_at(-side, cx.terrain) || me.riding.is_some());
    if me.velocity.y == 0 && is_at_ledge {
        me.velocity.x = 0;
    }
    let is_grounded = me.fly(cx).floor;
    if is_grounded {
        let drag = cx.rules.world.enemy.knockback_drag;
        me.velocity = ivec2(me.velocity.x - me.velocity.x.clamp(-drag, drag), 0);
    }
    is_grounded
}

fn next_action(own: &mut impl EnemyAi, ai: &mut AiContext) -> EnemyAction {
    interruption(own, ai).or_else(|| ai.continue_action()).unwrap_or_else(|| own.decide(ai))
}

/// An action for which it breaks off the current one, if there is any.
fn interruption(own: &mut impl EnemyAi, ai: &mut AiContext) -> Option<EnemyAction> {
    let threat = ai.new_threat();
    if ai.hero.is_in_cutscene && (ai.current.is_attack() || matches!(ai.current, EnemyAction::Run { .. })) {
        return Some(ai.idle());
    }
    if ai.current.is_attack() || ai.current.is_untouchable() {
        return None;
    }
    obey_jump_switch(ai).or_else(|| own.evade(threat?, ai))
}

fn obey_jump_switch(ai: &mut AiContext) -> Option<EnemyAction> {
    if !ai.rules.takes_jumps {
        return None;
    }
    let body = ai.me.body_area();
    let destination = ai.cx.scratch.jumps.iter().find(|jump| jump.area.overlaps(body))?.destination;
    ai.patrol.remove_limits();
    ai.face_towards(destination.x);
    Some(ai.leap("JUMP", ai.landing_near(destination), JUMP_SWITCH_HEIGHT_PX))
}

impl<A: EnemyAi> Behaviour for Enemy<A> {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        let Some(rules) = cx.rules.enemies.get(&self.kind) else { return };
        if A::IS_BOSS && self.health.now > 0 {
            self.update_boss_fight(me, rules, cx);
        }
        match self.state {
            EnemyState::Held | EnemyState::Dead => {}
            EnemyState::Dying => {
                me.wake = Wake::Normal;
                me.accelerate_down(cx.rules.world.gravity, cx.rules.world.max_fall_speed);
                me.position += Fine(me.velocity);
            }
            EnemyState::LastAct { act, ticks } => self.update_last_act(me, act, ticks, rules, cx),
            _ if self.has_fallen_to_its_death(me, rules, cx) => self.die(me, 0, None, rules, cx),
            EnemyState::Thrown { serial } => self.update_thrown(me, serial, rules, cx),
            EnemyState::Active(_) | EnemyState::Flinching => self.update_alive(me, hero, rules, cx),
        }
    }

    fn reacts_to(&self, kind: StrikeKind) -> bool {
        kind.hurts_enemies()
    }

    fn on_strike(&mut self, me: &mut Object, strike: &Strike, hero: &mut Hero, cx: &mut Context) -> bool {
        let Some(rules) = cx.rules.enemies.get(&self.kind) else { return false };
        if cx.shared.clock < self.memory.recovers_at {
            return false;
        }
        if self.ai.is_parrying() {
            cx.sound_at(key!("parry"), me.px());
            return true;
        }
        match self.with_ai(me, hero, rules, cx, |own, ai| own.defend(strike, ai)) {
            Defence::Miss => return false,
            Defence::Absorb(action) => self.state = EnemyState::Active(action),
            Defence::TakeDamage(..=0) => {}
            Defence::TakeDamage(damage) => {
                Flash::of_hit(key!("enemy_hit"), me, strike, cx);
                cx.any_sound_of(&cx.rules.hero.hit_sounds, me);
                cx.rumble(HIT_RUMBLE);
                self.wound(me, &Strike { damage, ..*strike }, strike.push_side(me), rules, cx);
            }
        }
        true
    }

    fn on_grip(&mut self, me: &mut Object, grip: Grip, cx: &Context) {
        let Some(rules) = cx.rules.enemies.get(&self.kind) else { return };
        if self.health.now <= 0 {
            return;
        }
        me.hit_box = None;
        me.handling = Handling::default();
        me.riding = None;
        self.state = EnemyState::Held;
        let animation = match grip {
            Grip::Lifting => rules.lifted.as_deref().unwrap_or("LIFTED"),
            Grip::Overhead => "LIFTED2",
            Grip::Released(velocity) => {
                me.velocity = velocity;
                self.state = EnemyState::Thrown { serial: 0 };
                "THROWN"
            }
        };
        me.keep_playing(rules.animation(me.sprite.images, animation));
    }

    fn add_landmarks(&self, me: &Object, marks: &mut Landmarks) {
        if A::IS_BOSS && marks.level.rules.enemies.get(&self.kind).is_some_and(|rules| !rules.staged) {
            marks.exits.push(FIGHT_START_BOX.moved(me.feet()));
        }
    }

    fn objective(&self, me: &Object) -> Option<Objective> {
        match self.state {
            EnemyState::LastAct { .. } => Some(Objective::after_victory(None, Objective::BOSS_IS_DYING)),
            EnemyState::Dying | EnemyState::Dead => None,
            _ => self.ai.objective(me, self.health),
        }
    }

    fn persists(&self) -> bool {
        !matches!(self.state, EnemyState::Dying)
    }
}
