//! What a logic can see and do beyond its own object.

use std::sync::Arc;

use glam::IVec2;

use super::flashes::FlashEvent;
use super::{Actor, Object, ObjectId, Platform, SharedState, Strike, TickScratch};
use crate::base::{Rect, mix};
use crate::draw::{Emitter, Timing};
use crate::game::{Cue, Gain, Pitch};
use crate::platformer::content::rules::{StrikeKind, Surface};
use crate::platformer::content::{Key, Level, Rules, Terrain};
use crate::platformer::logic::Logic;
use crate::platformer::units::{FINE, Millis};

/// An aura is started afresh this often, for this long.
const AURA_TICKS: u16 = 60;
/// An aura begins this far inside the top of its object's picture.
const AURA_INSET_PX: i32 = 4;
/// As in the original: how a sound fades and pans with its distance from the camera, and where it ends.
const PX_PER_VOLUME_PERCENT: i32 = 6;
const PX_PER_PAN_PERCENT: i32 = 4;
const EARSHOT_PX: i32 = 640;
const SHAKE_RUMBLE_PERCENT: u8 = 50;

/// How hard a pad shakes, and for how long.
#[derive(Clone, Copy)]
pub struct Rumble {
    pub percent: u8,
    pub ticks: u16,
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
    pub fn next_serial(&mut self) -> u32 {
        self.shared.last_serial += 1;
        self.shared.last_serial
    }

    /// Whether the hero has died since the last call with this counter, which is brought up to date.
    pub fn is_new_attempt(&self, last_seen: &mut u32) -> bool {
        let is_new = *last_seen != self.shared.attempt;
        *last_seen = self.shared.attempt;
        is_new
    }

    /// Adds an object, which first runs on the next tick.
    pub fn spawn(&mut self, mut object: Object, logic: impl Into<Logic>) {
        object.id = ObjectId(self.next_serial());
        object.previous = object.position;
        object.animate(self);
        self.scratch.spawned.push(Actor { object, logic: logic.into() });
    }

    pub fn strike(&mut self, strike: Strike) {
        self.scratch.strikes.push(strike);
    }

    /// Hurts the hero on this tick if he touches a box of this object's.
    pub fn hurt_on_touch(&mut self, object: &Object, own_box: Rect, damage: i32) {
        self.strike(Strike::by(object, StrikeKind::EnemyBlow, own_box, damage));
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

    /// A random number for what only looks or sounds different, which leaves the rules' own stream alone.
    pub fn cosmetic_random(&self, id: ObjectId) -> u32 {
        mix(mix(id.0) ^ self.shared.clock)
    }

    pub fn sound(&mut self, key: Key) {
        self.sound_with(key, Gain::FULL);
    }

    pub fn sound_at(&mut self, key: Key, place: IVec2) {
        self.sound_with(key, self.gain_at(place));
    }

    pub fn sound_with(&mut self, key: Key, gain: Gain) {
        if gain.volume > 0
            && let Some(sound) = self.level.assets.sound(key)
        {
            self.cues.push(Cue::Sound(Arc::clone(sound), gain, Pitch::ORIGINAL));
        }
    }

    /// One of several, chosen without the rules' random stream.
    pub fn any_sound_of(&mut self, keys: &[Key], object: &Object) {
        if let Some(&key) = keys.get(self.cosmetic_random(object.id) as usize % keys.len().max(1)) {
            self.sound_at(key, object.px());
        }
    }

    /// How a sound from this place is heard.
    pub fn gain_at(&self, place: IVec2) -> Gain {
        let offset = place - self.shared.camera.position.px();
        if offset.abs().max_element() > EARSHOT_PX {
            return Gain::SILENT;
        }
        Gain {
            volume: (100 - offset.length_squared().isqrt() / PX_PER_VOLUME_PERCENT).max(0),
            pan: (offset.x / PX_PER_PAN_PERCENT).clamp(-100, 100),
        }
    }

    /// A burst of the rules' particles, and whatever the level's effects add to it.
    pub fn effect(&mut self, key: Key, position: IVec2) {
        let Level { assets, effects, .. } = self.level;
        let seed = self.cosmetic_random(ObjectId((position.x ^ (position.y << 16)) as u32));
        if let Some(emitter) = self.rules.effects.get(&key) {
            self.cues.push(Cue::Particles(assets.with_picture(emitter).at(position).seed(seed)));
        }
        for (number, emitter) in
            (1..).zip(effects.on_event(key).flat_map(|effect| &effect.particles.emitters))
        {
            let position = position.saturating_add(emitter.position);
            let seed = mix(seed ^ number).wrapping_add(emitter.seed);
            self.cues.push(Cue::Particles(emitter.at(position).seed(seed)));
        }
        if effects.on_event(key).any(|effect| effect.flash.is_some()) {
            self.shared.flashes.add(FlashEvent { name: key, position, clock: self.shared.clock });
        }
    }

    /// Keeps up the particles that this object's image set gives off, if any.
    pub fn emit_aura(&mut self, object: &Object) {
        // Its id spreads the auras over the ticks.
        if !(self.shared.clock + object.id.0).is_multiple_of(AURA_TICKS.into()) {
            return;
        }
        let Some(effect) = self.rules.auras.get(&object.sprite.images) else { return };
        let Some(emitter) = self.rules.effects.get(effect) else { return };
        let picture = object.picture_area(&self.level.assets);
        self.cues.push(Cue::Particles(Emitter {
            position: picture.centre().with_y(picture.top + i32::from(emitter.area.y) / 2 + AURA_INSET_PX),
            timing: Timing::Loop(AURA_TICKS),
            seed: mix(object.id.0),
            ..self.level.assets.with_picture(emitter)
        }));
    }

    pub fn shake(&mut self, time: Millis) {
        self.shared.camera.shake_ticks = self.shared.camera.shake_ticks.max(time.ticks());
        self.rumble(Rumble { percent: SHAKE_RUMBLE_PERCENT, ticks: time.ticks() as u16 });
    }

    pub fn rumble(&mut self, Rumble { percent, ticks }: Rumble) {
        self.cues.push(Cue::Rumble { player: None, percent, ticks });
    }
}
