//! How an enemy blocks and dodges.

use glam::{IVec2, ivec2};

use super::{AiContext, EnemyAction};
use crate::platformer::content::key;
use crate::platformer::content::rules::{ByLevel, Guard, StrikeKind};
use crate::platformer::logic::Flash;
use crate::platformer::units::Millis;
use crate::platformer::world::{BlowStyle, Strike};

/// An attack that begins in front of it and within this is one to get away from.
const THREAT_WITHIN: IVec2 = ivec2(150, 60);
/// Each dodge makes the next less likely, until the hero has gone away. There is no fourth.
const DODGE_PERCENT: [u32; 3] = [90, 60, 30];
const BETWEEN_DODGES: Millis = Millis(500);
const BLOCK_SPARKS_AHEAD_PX: i32 = 24;

/// What comes of a strike that meets an enemy.
pub enum Defence {
    TakeDamage(i32),
    /// The strike is spent and does no harm, and the enemy goes on to this action.
    Absorb(EnemyAction),
    /// The strike goes by, and may hit something else.
    Miss,
}

/// An attack that the hero has just begun, face to face with an enemy.
#[derive(Clone, Copy)]
pub struct NearThreat {
    pub is_shot: bool,
    pub distance_px: i32,
}

impl AiContext<'_, '_> {
    /// Each attack is noticed once.
    pub(super) fn new_threat(&mut self) -> Option<NearThreat> {
        if !self.notices_hero() {
            self.memory.dodges = 0;
        }
        let attack = self.hero.attack()?;
        let offset = self.hero_within(THREAT_WITHIN)?;
        let threat = NearThreat { is_shot: attack.is_shot(), distance_px: offset.x.abs() };
        let is_new = self.memory.last_threat != attack.serial;
        self.memory.last_threat = attack.serial;

        // The hero is drawn facing right and enemies facing left, so two that are mirrored alike face opposite ways.
        let is_face_to_face =
            self.is_ahead(offset) && self.hero.object.sprite.mirrored == self.me.sprite.mirrored;
        (is_new && is_face_to_face).then_some(threat)
    }

    /// Hops back, if its table says that it dodges this kind of attack on this level.
    pub fn dodge(&mut self, threat: NearThreat) -> Option<EnemyAction> {
        let odds = if threat.is_shot { key!("dodge_shots") } else { key!("dodge_blows") };
        let percent = *DODGE_PERCENT.get(self.memory.dodges as usize)?;
        if !self.rules.odds.contains_key(&odds)
            || self.clock() < self.memory.dodges_at
            || !self.table_chance(odds)
        {
            return None;
        }
        self.memory.dodges += 1;
        self.memory.dodges_at = self.clock() + BETWEEN_DODGES.ticks();
        if self.chance(percent) { self.hop_back("JUMP") } else { None }
    }

    /// Blocks by the odds in its table. While it is blocking, it stops all that it has any chance against.
    pub fn guard(&mut self, strike: &Strike) -> Defence {
        let Some(guard) = &self.rules.guard else { return Defence::TakeDamage(strike.damage) };
        let percent = block_odds(guard, strike).get(self.cx.level.number);
        if (self.is_blocking() && percent > 0) || self.chance(percent) {
            self.block()
        } else {
            Defence::TakeDamage(strike.damage)
        }
    }

    /// An attack or a block that it has begun goes on, or a stream of strikes would keep it blocking for ever.
    pub fn block(&mut self) -> Defence {
        let Some(guard) = &self.rules.guard else { return Defence::Absorb(self.current) };
        self.cx.any_sound_of(&guard.sounds, self.me);
        self.cx.effect(key!("sparks"), self.me.px() + IVec2::X * self.heading() * BLOCK_SPARKS_AHEAD_PX);
        if self.current.is_attack() || self.is_blocking() {
            return Defence::Absorb(self.current);
        }
        self.face_hero();
        self.play(&guard.animation);
        Defence::Absorb(EnemyAction::Block(guard.time.ticks()))
    }

    fn is_blocking(&self) -> bool {
        matches!(self.current, EnemyAction::Block(_))
    }

    /// Marks where a strike has hit, for an AI that deals with the wound itself.
    pub fn show_hit(&mut self, strike: &Strike) {
        Flash::of_hit(key!("enemy_hit"), self.me, strike, self.cx);
    }
}

fn block_odds<'a>(guard: &'a Guard, strike: &Strike) -> &'a ByLevel<u32> {
    match (strike.kind, strike.style) {
        (StrikeKind::Blow, BlowStyle::Low) => guard.low_blows.as_ref().unwrap_or(&guard.blows),
        (StrikeKind::Blow, BlowStyle::Fist) => guard.fists.as_ref().unwrap_or(&guard.blows),
        (StrikeKind::Blow, BlowStyle::Plain) => &guard.blows,
        (StrikeKind::Bullet, _) => &guard.bullets,
        (StrikeKind::Magic, _) => &guard.magic,
        (StrikeKind::Thrown, _) => &guard.thrown,
        _ => &guard.blasts,
    }
}
