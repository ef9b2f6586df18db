//! What all enemies share: gravity, wounds, being thrown, and death. A [`Mind`] adds the rest.

mod boss;
mod diver;
mod moves;
mod officer;
mod rat;
mod soldier;

pub use boss::Boss;
pub use diver::Diver;
use glam::{IVec2, ivec2};
use moves::{Move, Patrol, Turn};
pub use officer::Officer;
pub use rat::Rat;
use serde::{Deserialize, Serialize};
pub use soldier::Soldier;

use super::{Behaviour, Flash, Landmark, Logic, Loot, Pickup};
use crate::base::Rect;
use crate::platformer::content::rules::{Element, EnemyRules, MindKind, Wake};
use crate::platformer::content::{Key, Placement, key};
use crate::platformer::hero::{Grip, Hero};
use crate::platformer::units::Fine;
use crate::platformer::world::{Context, Handling, Object, Source, Strike, Tally};

const DYING_Z: i32 = 8500;

/// Decides what one kind of enemy does whenever it is on its feet and free.
pub trait Mind: Default {
    /// A boss has a health bar, is whole again after the hero's death, and holds the way out.
    const IS_BOSS: bool = false;

    fn decide(&mut self, turn: &mut Turn) -> Move;

    /// Whether blows glance off just now.
    fn is_guarded(&self) -> bool {
        false
    }
}

/// How a logic differs from the entry of the tables that it uses.
pub struct Variant {
    pub like: Option<Key>,
    pub tint: Option<Key>,
    pub extra_health: i32,
}

pub fn place(placed: &Placement, mind: MindKind, variant: Variant, cx: &mut Context) {
    let place = match mind {
        MindKind::Officer => Enemy::<Officer>::place,
        MindKind::Soldier => Enemy::<Soldier>::place,
        MindKind::Rat => Enemy::<Rat>::place,
        MindKind::Diver => Enemy::<Diver>::place,
        MindKind::Boss => Enemy::<Boss>::place,
    };
    place(placed, variant, cx);
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Condition {
    Able(Move),
    Reeling,
    Held,
    Thrown { serial: u32 },
    Dying,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Enemy<M> {
    mind: M,
    condition: Condition,
    patrol: Patrol,
    /// Its entry in the tables.
    kind: Key,
    health: Tally,
    attempt: u32,
    loot: Loot,
    warp_to: IVec2,
}

impl<M: Mind> Enemy<M> {
    fn place(placed: &Placement, variant: Variant, cx: &mut Context)
    where
        Self: Into<Logic>,
    {
        let mut me = Object::placed(placed, cx.rules.hero.z, Wake::Normal, &cx.level.library);
        let kind = variant.like.unwrap_or(me.name);
        let Some(rules) = cx.rules.enemies.get(&kind) else { return };
        (me.body, me.figure.tint) = (rules.body, variant.tint);
        if rules.element == Element::Land {
            me.settle(cx.terrain);
        }
        if rules.drops_loot {
            Loot::of(placed).declare(cx);
        }
        let health = (rules.health.get(cx.level.number) + variant.extra_health).max(1);
        let enemy = Self {
            mind: M::default(),
            condition: Condition::Able(Move::Patrol),
            patrol: Patrol::new(placed, me.px()),
            kind,
            health: Tally { now: health, full: health },
            attempt: 0,
            loot: Loot::of(placed),
            warp_to: placed.speed_xy,
        };
        cx.spawn(me, enemy);
    }

    fn live(&mut self, me: &mut Object, hero: &Hero, rules: &EnemyRules, cx: &mut Context) {
        let shared = &cx.rules.world.enemy;
        let picture = me.picture(&cx.level.library);
        me.hit_box = Some(rules.hit_box.unwrap_or(picture));
        me.handling =
            Handling { punchable: rules.liftable, carried_at: rules.liftable.then_some(shared.carried_at) };
        me.z = hero.object.z + if hero.object.feet().y <= me.feet().y { 1 } else { -1 };
        cx.strike(Strike::by(
            me,
            Source::EnemyBlow,
            rules.touch_box.unwrap_or(picture),
            rules.touch_damage,
            0,
        ));

        let grounded = rules.element != Element::Land || Self::keep_footing(me, cx);
        self.condition = match self.condition {
            Condition::Able(current) if grounded => {
                let mut turn = Turn { me, hero, rules, patrol: &mut self.patrol, health: self.health, cx };
                Condition::Able(turn.carry_on(current).unwrap_or_else(|| self.mind.decide(&mut turn)))
            }
            Condition::Reeling if me.animator.finished() => Condition::Able(Move::Patrol),
            unchanged => unchanged,
        };
    }

    /// Returns whether it is on the ground. A blow never pushes it off a ledge, which would take its loot with it.
    fn keep_footing(me: &mut Object, cx: &Context) -> bool {
        let is_standing = me.velocity.y == 0;
        if is_standing && !me.has_floor_at(me.velocity.x, cx.terrain) {
            me.velocity.x = 0;
        }
        let grounded = me.fly(cx).floor;
        if grounded {
            let drag = cx.rules.world.enemy.knockback_drag;
            me.velocity = ivec2(me.velocity.x - me.velocity.x.clamp(-drag, drag), 0);
        }
        grounded
    }

    fn tumble(&mut self, me: &mut Object, serial: u32, rules: &EnemyRules, cx: &mut Context) {
        let damage = cx.rules.world.enemy.thrown_damage;
        let serial = if serial == 0 { cx.serial() } else { serial };
        self.condition = Condition::Thrown { serial };
        cx.strike(Strike::by(me, Source::Thrown, me.body, damage, serial));
        if me.fly(cx).floor {
            cx.effect(key!("dust"), me.feet());
            self.patrol.roam_freely();
            self.wound(
                me,
                &Strike::by(me, Source::Thrown, me.body, damage, 0),
                me.velocity.x.signum(),
                rules,
                cx,
            );
        }
    }

    fn wound(&mut self, me: &mut Object, strike: &Strike, push: i32, rules: &EnemyRules, cx: &mut Context) {
        self.health.now = (self.health.now - strike.damage).max(0);
        if M::IS_BOSS {
            cx.shared.boss = Some(self.health);
        }
        if self.health.now == 0 {
            return self.die(me, push, strike.death, rules, cx);
        }
        cx.sound_at(if strike.high { key!("enemy_hurt_high") } else { key!("enemy_hurt") }, me.px());
        let Some(animation) = rules.flinch.as_ref().map(|both| &both[usize::from(strike.high)]) else {
            return;
        };
        self.condition = Condition::Reeling;
        (me.velocity, me.figure.mirrored) = (ivec2(push * cx.rules.world.enemy.knockback_speed, 0), push < 0);
        me.play(me.figure.images.join(animation));
    }

    fn die(
        &mut self,
        me: &mut Object,
        push: i32,
        animation: Option<Key>,
        rules: &EnemyRules,
        cx: &mut Context,
    ) {
        self.condition = Condition::Dying;
        (me.hit_box, me.handling, me.z) = (None, Handling::default(), DYING_Z);
        me.velocity = cx.rules.world.enemy.death_leap * ivec2(push, 1);
        me.play(animation.unwrap_or(me.figure.images.join(&rules.dying)));
        cx.any_sound_of(&rules.death_sounds, me);
        cx.effect(if M::IS_BOSS { key!("fireball") } else { key!("defeat") }, me.px());
        if rules.drops_loot {
            self.loot.ids_or_coin().for_each(|id| Pickup::drop(id, me.px(), self.warp_to, cx));
        }
    }
}

impl<M: Mind> Behaviour for Enemy<M> {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        let Some(rules) = cx.rules.enemies.get(&self.kind) else { return };
        if M::IS_BOSS && cx.is_new_attempt(&mut self.attempt) {
            (self.mind, self.condition, self.health.now) =
                (M::default(), Condition::Able(Move::Patrol), self.health.full);
            me.place(self.patrol.home);
            me.velocity = IVec2::ZERO;
        }
        match self.condition {
            Condition::Held => {}
            Condition::Dying => {
                me.wake = Wake::Normal;
                me.accelerate_down(cx.rules.world.gravity, cx.rules.world.max_fall_speed);
                me.position += Fine(me.velocity);
            }
            _ if rules.element == Element::Land && me.is_doomed(cx.terrain) => {
                self.die(me, 0, None, rules, cx)
            }
            Condition::Thrown { serial } => self.tumble(me, serial, rules, cx),
            Condition::Able(_) | Condition::Reeling => self.live(me, hero, rules, cx),
        }
    }

    fn struck(&mut self, me: &mut Object, strike: &Strike, cx: &mut Context) -> bool {
        let Some(rules) = cx.rules.enemies.get(&self.kind).filter(|_| strike.source.hurts_enemies()) else {
            return false;
        };
        if self.mind.is_guarded() {
            cx.sound_at(key!("parry"), me.px());
        } else if strike.damage > 0 {
            Flash::of_hit(key!("enemy_hit"), me, strike, cx);
            cx.any_sound_of(&cx.rules.hero.hit_sounds, me);
            cx.rumble(30, 5);
            self.wound(me, strike, strike.push(me), rules, cx);
        }
        true
    }

    fn gripped(&mut self, me: &mut Object, grip: Grip) {
        (me.hit_box, me.handling, me.riding) = (None, Handling::default(), None);
        let animation;
        (self.condition, animation) = match (self.condition, grip) {
            (Condition::Dying, _) => return,
            (_, Grip::Lifting) => (Condition::Held, "LIFTED"),
            (_, Grip::Overhead) => (Condition::Held, "LIFTED2"),
            (_, Grip::Released(velocity)) => {
                me.velocity = velocity;
                (Condition::Thrown { serial: 0 }, "THROWN")
            }
        };
        me.keep_playing(me.figure.images.join(animation));
    }

    fn landmark(&self, me: &Object, _: Rect) -> Option<Landmark> {
        M::IS_BOSS.then(|| Landmark::Exit(Rect::around(me.feet() - IVec2::Y * 16, IVec2::splat(8))))
    }

    fn outlasts_sleep(&self) -> bool {
        !matches!(self.condition, Condition::Dying)
    }
}
