//! What all walking enemies share: gravity, wounds, being thrown, and death. A [`Mind`] adds the rest.

mod moves;
mod officer;
mod rat;
mod soldier;

use glam::{IVec2, ivec2};
use moves::{Move, Patrol, Turn};
pub use officer::Officer;
pub use rat::Rat;
use serde::{Deserialize, Serialize};
pub use soldier::Soldier;

use super::{Behaviour, Flash, Logic, Loot, Pickup};
use crate::platformer::content::rules::{EnemyRules, Wake};
use crate::platformer::content::{Key, Placement, key};
use crate::platformer::hero::{Grip, Hero};
use crate::platformer::units::Fine;
use crate::platformer::world::{Context, Handling, Object, Source, Strike};

const DYING_Z: i32 = 8500;

/// Decides what one kind of enemy does whenever it is on its feet and free.
pub trait Mind: Default {
    fn decide(&mut self, turn: &mut Turn) -> Move;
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
    health: i32,
    loot: Loot,
    warp_to: IVec2,
}

impl<M: Mind> Enemy<M> {
    pub fn place(placed: &Placement, cx: &mut Context)
    where
        Self: Into<Logic>,
    {
        let mut me = Object::placed(placed, cx.rules.hero.z, Wake::Normal, &cx.level.library);
        let Some(rules) = cx.rules.enemies.get(&me.name) else { return };
        me.body = rules.body;
        me.settle(cx.terrain);
        let enemy = Self {
            mind: M::default(),
            condition: Condition::Able(Move::Patrol),
            patrol: Patrol::new(placed),
            health: rules.health.get(cx.level.number),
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

        // A blow never pushes it off a ledge, which would take its loot with it.
        if !me.has_floor_at(me.velocity.x, cx.terrain) {
            me.velocity.x = 0;
        }
        let grounded = me.fly(cx).floor;
        me.velocity.x -= me.velocity.x.clamp(-shared.knockback_drag, shared.knockback_drag);
        if grounded {
            me.velocity.y = 0;
        }
        self.condition = match self.condition {
            Condition::Able(current) if grounded => {
                let mut turn = Turn { me, hero, rules, patrol: &mut self.patrol, cx };
                Condition::Able(turn.carry_on(current).unwrap_or_else(|| self.mind.decide(&mut turn)))
            }
            Condition::Reeling if me.animator.finished() => Condition::Able(Move::Patrol),
            unchanged => unchanged,
        };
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
        self.health -= strike.damage;
        if self.health <= 0 {
            return self.die(me, push, strike.death, rules, cx);
        }
        let (animation, sound) =
            if strike.high { ("HITHIGH", key!("GAME_SOLHITHI")) } else { ("HITLOW", key!("GAME_SOLHITL2")) };
        self.condition = Condition::Reeling;
        (me.velocity, me.figure.mirrored) = (ivec2(push * cx.rules.world.enemy.knockback_speed, 0), push < 0);
        me.play(me.figure.images.join(animation));
        cx.sound_at(sound, me.px());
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
        if rules.drops_loot {
            self.loot.ids_or_coin().for_each(|id| Pickup::drop(id, me.px(), self.warp_to, cx));
        }
    }
}

impl<M: Mind> Behaviour for Enemy<M> {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        let Some(rules) = cx.rules.enemies.get(&me.name) else { return };
        match self.condition {
            Condition::Held => {}
            Condition::Dying => {
                me.wake = Wake::Normal;
                me.accelerate_down(cx.rules.world.gravity, cx.rules.world.max_fall_speed);
                me.position += Fine(me.velocity);
            }
            _ if me.is_doomed(cx.terrain) => self.die(me, 0, None, rules, cx),
            Condition::Thrown { serial } => self.tumble(me, serial, rules, cx),
            Condition::Able(_) | Condition::Reeling => self.live(me, hero, rules, cx),
        }
    }

    fn struck(&mut self, me: &mut Object, strike: &Strike, cx: &mut Context) -> bool {
        let Some(rules) = cx.rules.enemies.get(&me.name).filter(|_| strike.source.hurts_enemies()) else {
            return false;
        };
        if strike.damage > 0 {
            Flash::of_hit(key!("GAME_ENEMYHIT"), me, strike, cx);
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

    fn outlasts_sleep(&self) -> bool {
        !matches!(self.condition, Condition::Dying)
    }
}
