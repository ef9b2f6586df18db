//! Keeps up the particles that never stop: the weather, and those of the effects near the camera.

use glam::IVec2;

use crate::base::{Rect, mix};
use crate::draw::{Emitter, ParticlePool, Timing};
use crate::game::Cue;
use crate::platformer::content::{EffectParticles, Level, LevelEffects};
use crate::platformer::world::{ObjectId, World};

/// The weather is started afresh at the camera this often, for this long.
const WEATHER_TICKS: u64 = 40;
/// A stream stops this much further from the view than it starts, so a swaying camera starts it only once.
const STOP_MARGIN_PX: i32 = 128;
/// A stream follows its bearer by starting again, at most this often.
const MIN_FOLLOW_TICKS: u64 = 2;
/// Each such start leaves a copy in the pool until its particles die. The copies share this much room.
const TRAIL_SLOTS: u64 = ParticlePool::DEFAULT_CAPACITY as u64 / 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bearer {
    Site(Rect),
    Object(ObjectId),
}

/// One effect's particles on one bearer.
#[derive(Clone, Copy)]
struct Source {
    bearer: Bearer,
    /// Its place in the level's list.
    effect: usize,
    /// The bearer's point or box.
    area: Rect,
    is_mirrored: bool,
    seed: u32,
}

impl Source {
    fn is(&self, other: &Self) -> bool {
        self.bearer == other.bearer && self.effect == other.effect
    }

    fn has_moved_from(&self, earlier: &Self) -> bool {
        self.area != earlier.area || self.is_mirrored != earlier.is_mirrored
    }

    fn particles<'a>(&self, effects: &'a LevelEffects) -> &'a EffectParticles {
        &effects.get(self.effect).particles
    }

    fn is_born_in(&self, area: Rect, effects: &LevelEffects) -> bool {
        let births = self.particles(effects).birth_area(self.area, self.is_mirrored);
        births.is_some_and(|births| births.overlaps(area))
    }
}

/// A source whose emitters are in the pool.
struct Stream {
    source: Source,
    tag: u32,
    /// The ticks at which it was first started, and last moved.
    began: u64,
    moved: u64,
}

impl Stream {
    fn emitters(&self, effects: &LevelEffects) -> impl Iterator<Item = Emitter> {
        let Source { area, is_mirrored, seed, .. } = self.source;
        let emitters = (0..).zip(self.source.particles(effects).on(area, is_mirrored));
        emitters.map(move |(number, emitter)| Emitter {
            timing: Timing::UntilStopped,
            warm: emitter.warm || emitter.timing == Timing::Forever,
            tag: self.tag,
            seed: emitter.seed.wrapping_add(mix(mix(seed).wrapping_add(number))),
            ..emitter
        })
    }
}

/// What has been started in the pool. No save has it, since a load empties the pool.
pub struct Streams {
    running: Vec<Stream>,
    /// Those that should run in this tick. It is kept for its memory.
    wanted: Vec<Source>,
    last_tag: u32,
    /// No particle is left, so all streams start at once, and as if they had never stopped.
    is_new_scene: bool,
}

impl Default for Streams {
    fn default() -> Self {
        Self {
            running: Vec::with_capacity(LevelEffects::MAX_EMITTERS_IN_VIEW),
            wanted: Vec::with_capacity(LevelEffects::MAX_EMITTERS_IN_VIEW),
            last_tag: 0,
            is_new_scene: true,
        }
    }
}

impl Streams {
    /// Call it whenever the pool is cleared.
    pub fn forget(&mut self) {
        self.running.clear();
        self.is_new_scene = true;
    }

    /// `now` is in ticks. It never stands still or goes back, as the level's clock does.
    pub fn update(&mut self, level: &Level, world: &World, now: u64, cues: &mut Vec<Cue>) {
        let camera = world.shared.camera.position.px();
        self.renew_weather(level, camera, now, cues);

        // A view stops at the level's edge while the camera goes on.
        let size = level.terrain().size();
        let half_view = level.rules.world.half_wide_view.min(size / 2);
        let view = Rect::around(camera.clamp(half_view, size - half_view), half_view);
        self.choose(&level.effects, world, view);
        self.stop_unwanted(cues);
        self.follow_bearers(&level.effects, now, cues);
        self.start_wanted(&level.effects, view, now, cues);
        self.is_new_scene = false;
    }

    fn renew_weather(&self, level: &Level, camera: IVec2, now: u64, cues: &mut Vec<Cue>) {
        let Some(weather) = level.weather.and_then(|key| level.rules.effects.get(&key)) else { return };
        let age = now % WEATHER_TICKS;
        if age == 0 || self.is_new_scene {
            cues.push(Cue::Particles(Emitter {
                timing: Timing::Loop((WEATHER_TICKS - age) as u16),
                warm: self.is_new_scene && weather.delay == 0,
                position: weather.position.saturating_add(camera),
                seed: weather.seed.wrapping_add(mix(0)),
                ..level.assets.with_picture(weather)
            }));
        }
    }

    /// Lists the sources near the view, as far as there is room for them.
    fn choose(&mut self, effects: &LevelEffects, world: &World, view: Rect) {
        let start_area = view.grown(LevelEffects::EMITTER_MARGIN_PX);
        let keep_area = start_area.grown(STOP_MARGIN_PX);
        let is_running = |source: &Source| self.running.iter().any(|stream| stream.source.is(source));
        let sources = sources_near(keep_area, effects, world).filter(|source| {
            source.is_born_in(start_area, effects)
                || (source.is_born_in(keep_area, effects) && is_running(source))
        });

        self.wanted.clear();
        let mut room = EffectParticles::MAX_SLOTS;
        for source in sources.take(LevelEffects::MAX_EMITTERS_IN_VIEW) {
            if let Some(left) = room.checked_sub(source.particles(effects).slots()) {
                room = left;
                self.wanted.push(source);
            }
        }
    }

    fn stop_unwanted(&mut self, cues: &mut Vec<Cue>) {
        self.running.retain(|stream| {
            let is_wanted = self.wanted.iter().any(|source| source.is(&stream.source));
            if !is_wanted {
                cues.push(Cue::StopParticles(stream.tag));
            }
            is_wanted
        });
    }

    /// The more particles move, and the longer they live, the less often they follow.
    fn follow_bearers(&mut self, effects: &LevelEffects, now: u64, cues: &mut Vec<Cue>) {
        let moved = |stream: &Stream| {
            let source = self.wanted.iter().find(|source| source.is(&stream.source));
            source.filter(|source| source.has_moved_from(&stream.source)).copied()
        };
        let moving = self.running.iter().filter_map(moved).map(|source| source.particles(effects));
        let slot_ticks: u64 = moving.map(|it| u64::from(it.slots()) * u64::from(it.longest_life())).sum();
        let interval = slot_ticks.div_ceil(TRAIL_SLOTS).max(MIN_FOLLOW_TICKS);

        for stream in self.running.iter_mut().filter(|stream| now - stream.moved >= interval) {
            let Some(source) = moved(stream) else { continue };
            stream.source = source;
            stream.moved = now;
            cues.push(Cue::StopParticles(stream.tag));
            cues.extend(stream.emitters(effects).map(|emitter| {
                // The stopped emitter still has this tick's births.
                let delay = u64::from(emitter.delay).saturating_sub(now - stream.began).max(1) as u16;
                Cue::Particles(Emitter { warm: false, delay, ..emitter })
            }));
        }
    }

    /// One that comes from outside the view has been streaming all along.
    fn start_wanted(&mut self, effects: &LevelEffects, view: Rect, now: u64, cues: &mut Vec<Cue>) {
        for &source in &self.wanted {
            if self.running.iter().any(|stream| stream.source.is(&source)) {
                continue;
            }
            self.last_tag = self.last_tag % u32::MAX + 1;
            let stream = Stream { source, tag: self.last_tag, began: now, moved: now };
            let was_unseen = self.is_new_scene || !source.is_born_in(view, effects);
            cues.extend(stream.emitters(effects).map(|emitter| {
                Cue::Particles(Emitter {
                    warm: emitter.warm || (was_unseen && emitter.delay == 0),
                    ..emitter
                })
            }));
            self.running.push(stream);
        }
    }
}

/// All whose particles may be born in an area, with the hero's first.
fn sources_near(area: Rect, effects: &LevelEffects, world: &World) -> impl Iterator<Item = Source> {
    let objects =
        effects.borne_reach.into_iter().flat_map(move |reach| world.effect_bearers(area.grown(reach)));
    let borne = objects.flat_map(|object| {
        effects.on_frame(object.sprite.images, object.sprite.frame).map(|(effect, _)| Source {
            bearer: Bearer::Object(object.id),
            effect,
            area: Rect::with_size(object.px(), IVec2::ONE),
            is_mirrored: object.sprite.mirrored,
            seed: object.id.0,
        })
    });
    borne.chain(effects.emitters.overlapping(area).map(|site| Source {
        bearer: Bearer::Site(site.bearer),
        effect: site.effect,
        area: site.bearer,
        is_mirrored: false,
        seed: site.seed(),
    }))
}
