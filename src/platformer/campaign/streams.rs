//! Keeps up the particles that never stop: the weather, and those of the effects near the camera.

use glam::{IVec2, U16Vec2};

use crate::base::{Rect, mix};
use crate::draw::{Emitter, Timing};
use crate::game::Cue;
use crate::platformer::content::{Level, LevelEffects};
use crate::platformer::world::World;

/// A stream is started afresh this often, for this long.
const RENEWAL_TICKS: u64 = 40;

/// Starts the streams that are due in one tick.
pub struct Streams<'a> {
    pub level: &'a Level,
    /// It never stands still or goes back, as the level's clock does.
    pub ticks: u64,
    /// No particle is left, so all streams start at once, and as if they had never stopped.
    pub is_new_scene: bool,
    pub cues: &'a mut Vec<Cue>,
}

impl Streams<'_> {
    pub fn renew(&mut self, world: &World) {
        let Level { effects, rules, weather, .. } = self.level;
        let camera = world.shared.camera.position.px();
        if let Some(weather) = weather.and_then(|key| rules.effects.get(&key)) {
            self.renew_one(weather, camera, 0);
        }

        // A view stops at the level's edge while the camera goes on.
        let size = self.level.terrain().size();
        let half_view = rules.world.half_wide_view.min(size / 2);
        let near = Rect::around(camera.clamp(half_view, size - half_view), half_view)
            .grown(LevelEffects::EMITTER_MARGIN_PX);
        let placed =
            effects.emitters.overlapping(near).map(|site| (effects.at(site), site.area, site.seed()));
        let objects = world.population.awake.iter().map(|actor| &actor.object).chain([&world.hero.object]);
        let borne = objects.filter(|object| !object.sprite.hidden).flat_map(|object| {
            let point = Rect::with_size(object.px(), IVec2::ONE);
            effects
                .on_frame(object.sprite.images, object.sprite.frame)
                .map(move |it| (it, point, object.id.0))
        });

        let sources = placed.chain(borne).filter(|(effect, ..)| !effect.particles.is_empty());
        for (effect, area, seed) in sources.take(LevelEffects::MAX_EMITTERS_IN_VIEW) {
            for (number, emitter) in (0..).zip(&effect.particles) {
                self.renew_one(&filling(emitter, area), area.centre(), mix(seed).wrapping_add(number));
            }
        }
    }

    /// The seed also spreads the streams over the ticks.
    fn renew_one(&mut self, emitter: &Emitter, origin: IVec2, seed: u32) {
        let age = (self.ticks + u64::from(seed)) % RENEWAL_TICKS;
        if age == 0 || self.is_new_scene {
            self.cues.push(Cue::Particles(Emitter {
                timing: Timing::Loop((RENEWAL_TICKS - age) as u16),
                warm: self.is_new_scene && emitter.delay == 0,
                position: emitter.position.saturating_add(origin),
                seed: emitter.seed.wrapping_add(mix(seed)),
                ..self.level.assets.with_picture(emitter)
            }));
        }
    }
}

/// An emitter with no area of its own takes that of its box.
fn filling(emitter: &Emitter, area: Rect) -> Emitter {
    if emitter.area != U16Vec2::ZERO {
        return *emitter;
    }
    emitter.area((area.size() - 1).min(IVec2::splat(u16::MAX.into())).as_u16vec2())
}
