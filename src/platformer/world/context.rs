//! What a logic can see and do beyond its own object.

use std::sync::Arc;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::platforms::Platforms;
use super::{Actor, ArenaSignals, Camera, Object, ObjectId, Platform, Strike};
use crate::base::{Rect, Rng, mix};
use crate::draw::{Emitter, Timing};
use crate::game::{Cue, Gain};
use crate::platformer::content::rules::{ItemEffect, Surface};
use crate::platformer::content::{Key, Level, Rules, Terrain};
use crate::platformer::logic::Logic;
use crate::platformer::units::{FINE, Millis};

pub const BOOTY_KINDS: usize = 9;
/// An aura is started afresh this often, for this long.
const AURA_TICKS: u16 = 60;
const WEATHER_TICKS: u16 = 40;

/// The part of a world that all objects share.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SharedState {
    /// Ticks of play since the level began. It stands still between lives.
    pub clock: u32,
    /// Lives lost here. Objects that reset after a death watch it.
    pub attempt: u32,
    pub rng: Rng,
    pub camera: Camera,
    pub respawn_at: IVec2,
    /// The clock at which the level ends, once its exit has been taken.
    pub exit_at: Option<u32>,
    /// The one enemy who may be striking, and the clock at which he last was.
    pub striker: Option<(ObjectId, u32)>,
    pub enemy_speaks_until: u32,
    pub last_number: u32,
    /// Present from the start of his fight.
    pub boss: Option<Tally>,
    /// Where a boss last was.
    pub boss_at: Option<IVec2>,
    pub signals: ArenaSignals,
    pub treasure: Tally,
    /// The same by kind, from the least precious.
    pub booty: [Tally; BOOTY_KINDS],
    pub secrets: Tally,
}

impl SharedState {
    /// Adds to the totals, if this is treasure that counts.
    pub fn count_treasure(&mut self, gift: ItemEffect, more: Tally) {
        let ItemEffect::Treasure { label, untallied: false, .. } = gift else { return };
        for tally in self.booty.get_mut((label - 1) as usize).into_iter().chain([&mut self.treasure]) {
            (tally.now, tally.full) = (tally.now + more.now, tally.full + more.full);
        }
    }
}

/// So many, out of so many.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    pub now: i32,
    pub full: i32,
}

impl Tally {
    pub const FOUND: Self = Self { now: 1, full: 0 };
    pub const HIDDEN: Self = Self { now: 0, full: 1 };

    pub fn is_perfect(self) -> bool {
        self.full > 0 && self.now >= self.full
    }

    pub fn percent(self) -> i32 {
        (100 * i64::from(self.now) / i64::from(self.full.max(1))).clamp(0, 100) as i32
    }
}

/// What objects tell each other within a tick. It is empty between ticks.
#[derive(Clone, Debug, Default)]
pub struct TickScratch {
    pub platforms: Platforms,
    pub strikes: Vec<Strike>,
    pub spawned: Vec<Actor>,
    /// Areas from which an enemy leaps, each with where to.
    pub jumps: Vec<(Rect, IVec2)>,
    /// The platforms that throw an enemy who lands on them.
    pub springs: Vec<ObjectId>,
    /// Cells that are knocked out of the terrain from the next tick on.
    pub holes: Vec<IVec2>,
}

pub struct Context<'a> {
    pub level: &'a Level,
    pub rules: &'a Rules,
    pub terrain: Terrain<'a>,
    pub shared: &'a mut SharedState,
    pub scratch: &'a mut TickScratch,
    pub cues: &'a mut Vec<Cue>,
}

impl<'a> Context<'a> {
    pub fn new(
        level: &'a Level,
        holes: &'a [IVec2],
        shared: &'a mut SharedState,
        scratch: &'a mut TickScratch,
        cues: &'a mut Vec<Cue>,
    ) -> Self {
        Self { level, rules: &level.rules, terrain: level.terrain().with_holes(holes), shared, scratch, cues }
    }

    /// A number not used before, for an object or an attack.
    pub fn serial(&mut self) -> u32 {
        self.shared.last_number += 1;
        self.shared.last_number
    }

    /// Whether the hero has died since `seen` was last brought up to date.
    pub fn is_new_attempt(&self, seen: &mut u32) -> bool {
        std::mem::replace(seen, self.shared.attempt) != self.shared.attempt
    }

    /// Adds an object, which first runs on the next tick.
    pub fn spawn(&mut self, mut object: Object, logic: impl Into<Logic>) {
        object.id = ObjectId(self.serial());
        object.previous = object.position;
        object.animate(self);
        self.scratch.spawned.push(Actor { object, logic: logic.into() });
    }

    pub fn strike(&mut self, strike: Strike) {
        self.scratch.strikes.push(strike);
    }

    /// Lets others stand on an object for this tick.
    pub fn offer_platform(&mut self, object: &Object, surface: Surface) {
        if object.is_intangible {
            return;
        }
        let x = object.px().x;
        self.scratch.platforms.add(Platform {
            id: object.id,
            left: x + surface.left,
            right: x + surface.right,
            top: object.position.0.y + surface.top * FINE,
            step: object.position - object.previous,
        });
    }

    /// Chance for things that only look or sound different, which must not disturb the rules' own stream.
    pub fn flourish(&self, id: ObjectId) -> u32 {
        mix(mix(id.0) ^ self.shared.clock)
    }

    pub fn sound(&mut self, key: Key) {
        self.sound_with(key, Gain::FULL);
    }

    pub fn sound_at(&mut self, key: Key, place: IVec2) {
        self.sound_with(key, self.gain_at(place));
    }

    pub fn sound_with(&mut self, key: Key, gain: Gain) {
        if let Some(sound) = self.level.assets.sound(key).filter(|_| gain.volume > 0) {
            self.cues.push(Cue::Sound(Arc::clone(sound), gain));
        }
    }

    /// One of several, chosen without the rules' random stream.
    pub fn any_sound_of(&mut self, keys: &[Key], object: &Object) {
        if let Some(&key) = keys.get(self.flourish(object.id) as usize % keys.len().max(1)) {
            self.sound_at(key, object.px());
        }
    }

    /// How a sound from this place is heard.
    pub fn gain_at(&self, place: IVec2) -> Gain {
        let offset = place - self.shared.camera.position.px();
        if offset.abs().max_element() > 640 {
            return Gain { volume: 0, pan: 0 };
        }
        Gain {
            volume: (100 - offset.length_squared().isqrt() / 6).max(0),
            pan: (offset.x / 4).clamp(-100, 100),
        }
    }

    /// A burst of particles.
    pub fn effect(&mut self, key: Key, position: IVec2) {
        if let Some(emitter) = self.rules.effects.get(&key) {
            let seed = self.flourish(ObjectId((position.x ^ position.y << 16) as u32));
            self.cues.push(Cue::Particles(Emitter { position, seed, ..*emitter }));
        }
    }

    /// Keeps up the particles that this object's image set gives off, if any.
    pub fn aura(&mut self, object: &Object) {
        if !(self.shared.clock + object.id.0).is_multiple_of(AURA_TICKS.into()) {
            return;
        }
        if let Some(emitter) =
            self.rules.auras.get(&object.sprite.images).and_then(|key| self.rules.effects.get(key))
        {
            let picture = object.area(object.picture(&self.level.assets));
            let position = picture.centre().with_y(picture.top + i32::from(emitter.area.y) / 2 + 4);
            let (timing, seed) = (Timing::Loop(AURA_TICKS), mix(object.id.0));
            self.cues.push(Cue::Particles(Emitter { position, timing, seed, ..*emitter }));
        }
    }

    /// Keeps the level's weather falling around the camera.
    pub fn weather(&mut self) {
        let emitter = self.level.weather.and_then(|key| self.rules.effects.get(&key));
        if let Some(emitter) = emitter.filter(|_| self.shared.clock % u32::from(WEATHER_TICKS) == 1) {
            let position = emitter.position.saturating_add(self.shared.camera.position.px());
            self.cues.push(Cue::Particles(Emitter {
                position,
                timing: Timing::Loop(WEATHER_TICKS),
                ..*emitter
            }));
        }
    }

    pub fn shake(&mut self, time: Millis) {
        self.shared.camera.shake_ticks = self.shared.camera.shake_ticks.max(time.ticks());
        self.rumble(50, time.ticks() as u16);
    }

    pub fn rumble(&mut self, percent: u8, ticks: u16) {
        self.cues.push(Cue::Rumble { percent, ticks });
    }
}
