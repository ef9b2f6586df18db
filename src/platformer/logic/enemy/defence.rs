//! Blocking and dodging.

use glam::{IVec2, ivec2};

use super::{AiContext, EnemyAction};
use crate::platformer::content::key;
use crate::platformer::content::rules::Guard;
use crate::platformer::units::Millis;
use crate::platformer::world::{BlowStyle, Strike, StrikeKind};

/// An attack that begins in front of it and within this is one to get away from.
const THREAT_WITHIN: IVec2 = ivec2(150, 60);
/// Each dodge makes the next less likely, until he has gone away.
const DODGE_PERCENT: [u32; 3] = [90, 60, 30];
const BETWEEN_DODGES: Millis = Millis(500);

/// What comes of a strike that meets an enemy.
pub enum Defence {
    Suffer(i32),
    /// The strike is spent, and does no harm.
    Answer(EnemyAction),
    /// It goes by.
    Miss,
}

/// An attack that the hero has just begun.
#[derive(Clone, Copy)]
pub struct Threat {
    pub is_shot: bool,
    pub range: i32,
}

impl AiContext<'_, '_> {
    /// Each attack is noticed once.
    pub(super) fn new_threat(&mut self) -> Option<Threat> {
        if self.range().is_none() {
            self.memory.dodges = 0;
        }
        let (serial, is_shot) = self.hero.threat()?;
        let offset = self.hero_within(THREAT_WITHIN)?;
        let is_face_to_face = offset.x.signum() == self.heading()
            && self.hero.object.sprite.mirrored == self.me.sprite.mirrored;
        let is_new = std::mem::replace(&mut self.memory.last_threat, serial) != serial;
        (is_new && is_face_to_face).then_some(Threat { is_shot, range: offset.x.abs() })
    }

    /// Hops back, if its table says that it dodges this kind of attack here.
    pub fn dodge(&mut self, threat: Threat) -> Option<EnemyAction> {
        let (name, clock) =
            (if threat.is_shot { key!("dodge_shots") } else { key!("dodge_blows") }, self.cx.shared.clock);
        let chance = *DODGE_PERCENT.get(self.memory.dodges as usize)?;
        if !self.rules.odds.contains_key(&name) || clock < self.memory.dodges_at || !self.chances(name) {
            return None;
        }
        (self.memory.dodges, self.memory.dodges_at) =
            (self.memory.dodges + 1, clock + BETWEEN_DODGES.ticks());
        if self.percent(chance) { self.hop_back("JUMP") } else { None }
    }

    /// Blocks by the odds in its table.
    pub fn guard(&mut self, strike: &Strike) -> Defence {
        let Some(guard) = &self.rules.guard else { return Defence::Suffer(strike.damage) };
        let chance = odds(guard, strike, self.cx.level.number);
        if matches!(self.current, EnemyAction::Block(_)) && chance > 0 || self.percent(chance) {
            self.block()
        } else {
            Defence::Suffer(strike.damage)
        }
    }

    /// An attack or a block that it has begun goes on, or a stream of strikes would keep it blocking for ever.
    pub fn block(&mut self) -> Defence {
        let Some(guard) = &self.rules.guard else { return Defence::Answer(self.current) };
        self.cx.any_sound_of(&guard.sounds, self.me);
        self.cx.effect(key!("sparks"), self.me.px() + IVec2::X * self.heading() * 24);
        if self.current.is_attack() || matches!(self.current, EnemyAction::Block(_)) {
            return Defence::Answer(self.current);
        }
        self.face_hero();
        self.perform(&guard.animation);
        Defence::Answer(EnemyAction::Block(guard.time.ticks()))
    }
}

fn odds(guard: &Guard, strike: &Strike, level: u32) -> u32 {
    match (strike.source, strike.style) {
        (StrikeKind::Blow, BlowStyle::Low) => guard.low_blows.as_ref().unwrap_or(&guard.blows),
        (StrikeKind::Blow, BlowStyle::Fist) => guard.fists.as_ref().unwrap_or(&guard.blows),
        (StrikeKind::Blow, BlowStyle::Plain) => &guard.blows,
        (StrikeKind::Bullet, _) => &guard.bullets,
        (StrikeKind::Magic, _) => &guard.magic,
        (StrikeKind::Thrown, _) => &guard.thrown,
        _ => &guard.blasts,
    }
    .get(level)
}
