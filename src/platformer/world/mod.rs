//! Everything that changes while a level is played, and the order in which it does.

mod animator;
mod camera;
mod context;
mod delivery;
mod digest;
mod flashes;
mod grid;
mod motion;
mod object;
mod platforms;
mod population;
mod refit;
mod safe_place;
mod shared;
mod signal;
mod strike;

pub use animator::Animator;
pub use camera::Camera;
pub use context::{Context, Rumble};
pub use digest::LevelDigest;
use glam::IVec2;
pub use object::{Handling, Object, ObjectId};
pub use platforms::Platform;
pub use population::Actor;
use population::Population;
use serde::{Deserialize, Serialize};
pub use shared::{BOOTY_KINDS, JumpArea, Tally};
use shared::{SharedState, TickScratch};
pub use signal::{ArenaSignal, ArenaSignals};
pub use strike::{BlowStyle, Strike};

use super::content::{Level, key};
use super::hero::{Hero, Intent, Stats};
use super::logic;
use crate::base::Rect;
use crate::game::Cue;
use crate::input::Input;

/// Room is kept for this many objects, so that play and rewinding seldom allocate.
const USUALLY_AWAKE: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LevelPhase {
    Playing,
    /// After a death a circle closes on the view, and then opens. Each has the ticks that it has run.
    Closing(u32),
    Opening(u32),
    Won,
    Lost,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct World {
    pub(super) phase: LevelPhase,
    pub(super) hero: Hero,
    pub(super) population: Population,
    pub(super) shared: SharedState,
    /// Cells of the terrain that are gone until the next life.
    pub(super) holes: Vec<IVec2>,
    #[serde(skip)]
    pub(super) scratch: TickScratch,
}

impl World {
    pub(super) fn new(level: &Level, stats: Stats, seed: u64, invulnerable: bool) -> Self {
        let hero = Hero::new(level, level.start, stats, invulnerable);
        let camera = Camera::on(hero.object.position, &level.rules.world);
        let mut world = Self {
            phase: LevelPhase::Playing,
            hero,
            population: Population::default(),
            shared: SharedState::new(seed, camera, level.start),
            holes: Vec::new(),
            scratch: TickScratch::default(),
        };
        let unheard = &mut Vec::new();
        let mut cx = Context::new(level, &[], &mut world.shared, &mut world.scratch, unheard);
        for placed in &level.placements {
            logic::place(placed, &mut cx);
        }
        world.update_population(level);
        world.scratch = TickScratch::default();
        world.population.awake.shrink_to(USUALLY_AWAKE);
        world
    }

    /// Whether the level's exit has been taken.
    pub fn finished(&self) -> bool {
        self.shared.exit_at.is_some()
    }

    /// The level's objects as they begin, about the hero as he is.
    pub(super) fn with_fresh_objects(&self, level: &Level) -> Self {
        let mut world = Self::new(level, self.hero.stats.clone(), 0, false);
        world.hero = self.hero.moved_to(level, self.hero.object.px());
        world.shared = SharedState {
            clock: self.shared.clock,
            camera: self.shared.camera.clone(),
            respawn_at: self.shared.respawn_at,
            ..world.shared
        };
        world.update_population(level);
        world
    }

    /// The same hero with no objects about him.
    pub(super) fn without_objects(&self) -> Self {
        Self {
            phase: self.phase,
            hero: self.hero.clone(),
            shared: self.shared.clone(),
            holes: Vec::new(),
            population: Population::default(),
            scratch: TickScratch::default(),
        }
    }

    /// The same game without the objects that could not change where the hero can go.
    pub(super) fn without_incidentals(&self, level: &Level) -> Self {
        let mut world = self.without_objects();
        let essential = self.population.all().filter(|actor| !actor.logic.is_incidental());
        world.scratch.spawned.extend(essential.cloned());
        world.holes.clone_from(&self.holes);
        world.update_population(level);
        world.scratch = TickScratch::default();
        world
    }

    /// An empty one, with room for [`Self::copy_from`].
    pub(super) fn blank(&self) -> Self {
        let mut world = self.without_objects();
        world.population.awake.reserve(USUALLY_AWAKE);
        world
    }

    /// Makes this world equal to another, in the memory that it has.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.phase = other.phase;
        self.hero = other.hero.clone();
        self.shared = other.shared.clone();
        self.holes.clone_from(&other.holes);
        self.population.copy_from(&other.population);
    }

    /// Adds floors for the next tick that belong to no object.
    pub(super) fn offer_platforms<'a>(&mut self, platforms: impl Iterator<Item = &'a Platform>) {
        for &platform in platforms {
            self.scratch.platforms.add(platform);
        }
    }

    /// Leaves nothing for drawing to move between.
    pub(super) fn stand_still(&mut self) {
        self.shared.camera.previous = self.shared.camera.position;
        self.hero.object.previous = self.hero.object.position;
        for actor in &mut self.population.awake {
            actor.object.previous = actor.object.position;
        }
    }

    pub fn tick(&mut self, level: &Level, input: Input, cues: &mut Vec<Cue>) {
        self.stand_still();
        let iris = &level.rules.world.iris;
        self.phase = match self.phase {
            LevelPhase::Playing => self.play(level, input, cues),
            LevelPhase::Closing(ticks) if ticks < iris.close.ticks() + iris.hold.ticks() => {
                LevelPhase::Closing(ticks + 1)
            }
            LevelPhase::Closing(_) if self.hero.stats.lives <= 0 => LevelPhase::Lost,
            LevelPhase::Closing(_) => self.respawn(level, cues),
            LevelPhase::Opening(ticks) if ticks < iris.open.ticks() => LevelPhase::Opening(ticks + 1),
            LevelPhase::Opening(_) => LevelPhase::Playing,
            ended @ (LevelPhase::Won | LevelPhase::Lost) => ended,
        };
    }

    fn play(&mut self, level: &Level, input: Input, cues: &mut Vec<Cue>) -> LevelPhase {
        self.shared.clock += 1;
        let intent = if self.finished() { Intent::default() } else { Intent::from(input) };
        let hero = &mut self.hero;
        let awake = &mut self.population.awake;
        let cx = &mut Context::new(level, &self.holes, &mut self.shared, &mut self.scratch, cues);

        update_objects(awake, hero, cx);
        hero.update(intent, awake, cx);
        delivery::deliver_strikes(hero, awake, cx);
        cx.scratch.strikes.clear();
        cx.scratch.platforms.clear();
        cx.scratch.jumps.clear();
        cx.scratch.springs.clear();
        cx.shared.signals.deliver();
        if !hero.is_dying() {
            move_camera(hero, cx);
        }

        let phase = if cx.shared.exit_at.is_some_and(|clock| clock <= cx.shared.clock) {
            LevelPhase::Won
        } else if hero.is_dead() && cx.shared.exit_at.is_none() {
            hero.stats.lives -= 1;
            cx.sound(key!("iris_close"));
            LevelPhase::Closing(0)
        } else {
            LevelPhase::Playing
        };
        self.holes.append(&mut self.scratch.holes);
        self.update_population(level);
        phase
    }

    fn respawn(&mut self, level: &Level, cues: &mut Vec<Cue>) -> LevelPhase {
        self.shared.attempt += 1;
        self.holes.clear();
        self.shared.signals = ArenaSignals::default();
        self.hero.revive(level, self.shared.respawn_at);
        self.population.awake.retain(|actor| actor.logic.persists());
        self.shared.camera = Camera::on(self.hero.object.position, &level.rules.world);
        if self.shared.is_in_boss_fight() {
            self.shared.boss = None;
        }
        self.update_population(level);
        cues.push(Cue::SceneChanged);
        Context::new(level, &self.holes, &mut self.shared, &mut self.scratch, cues).sound(key!("iris_open"));
        // One tick with no input puts everything in place before the circle opens on it.
        match self.play(level, Input::default(), cues) {
            LevelPhase::Playing => LevelPhase::Opening(0),
            other => other,
        }
    }

    /// The objects in an area that show their effects, with the hero first. One that is hidden does not,
    /// and nor does one that is drawn on the screen and not in the level.
    pub(super) fn effect_bearers(&self, area: Rect) -> impl Iterator<Item = &Object> {
        let actors = self.population.awake.iter().chain(self.population.asleep_near(area));
        std::iter::once(&self.hero.object).chain(actors.map(|actor| &actor.object)).filter(move |object| {
            let sprite = &object.sprite;
            !sprite.hidden && sprite.pinned_at.is_none() && sprite.flight == 0 && area.contains(object.px())
        })
    }

    fn update_population(&mut self, level: &Level) {
        // A view stops at the level's edge while the camera goes on, so the windows must stop too.
        let size = level.terrain().size();
        let margin = level.rules.world.half_wide_view.min(size / 2);
        let centre = self.shared.camera.position.px().clamp(margin, size - margin);
        self.population.update(&mut self.scratch.spawned, centre, &level.rules.world.wake);
    }
}

fn update_objects(awake: &mut [Actor], hero: &mut Hero, cx: &mut Context) {
    for Actor { object, logic } in awake {
        let earlier_strikes = cx.scratch.strikes.len();
        logic.update(object, hero, cx);
        object.animate(cx);
        if object.is_intangible {
            cx.scratch.strikes.truncate(earlier_strikes);
        }
    }
}

fn move_camera(hero: &Hero, cx: &mut Context) {
    let boss_at = if cx.shared.is_in_boss_fight() { cx.shared.boss_at } else { None };
    let camera = &mut cx.shared.camera;
    camera.lean_towards(boss_at.map(|boss| boss - hero.object.px()), &cx.rules.world);
    camera.follow(hero.object.position, hero.is_airborne(), hero.gaze(cx.rules), &cx.rules.world);
}
