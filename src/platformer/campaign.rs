//! A run of levels, as a [`Game`].

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::UVec2;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::content::{Key, Level};
use super::hero::Stats;
use super::view;
use super::world::{Actor, Phase, World};
use crate::base::{Palette, Song, TICKS_PER_SECOND};
use crate::draw::{Atlas, DrawList, ImageGroup};
use crate::game::{Action, Cue, Framing, Game, GameError, Input, Look};
use crate::replay::Header;
use crate::ui::{Font, Line, Panel};

/// Where a game's levels come from.
pub trait LevelSource {
    /// The game's short name.
    fn id(&self) -> &str;

    /// The levels that it has, in order of play.
    fn numbers(&self) -> Vec<u32>;

    /// Files that are damaged but not essential go to `warnings`.
    fn load(
        &self,
        number: u32,
        atlas: &mut Atlas,
        group: &ImageGroup,
        warnings: &mut Vec<String>,
    ) -> Result<Level, GameError>;
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Setup {
    pub level: u32,
    pub seed: u64,
    pub invulnerable: bool,
}

/// What a save holds.
#[derive(Serialize, Deserialize)]
struct Run {
    setup: Setup,
    world: World,
}

struct Loaded {
    level: Level,
    images: ImageGroup,
}

pub struct Campaign {
    source: Box<dyn LevelSource>,
    loaded: Loaded,
    run: Run,
    /// The level to go to, and what the hero takes there, if not a new game's.
    next: Option<(u32, Option<Stats>)>,
    ticks: u64,
    font: Font,
    warned: BTreeSet<String>,
}

impl Campaign {
    pub fn new(source: Box<dyn LevelSource>, setup: Setup, atlas: &mut Atlas) -> Result<Self, GameError> {
        let mut warned = BTreeSet::new();
        let loaded = load(&*source, setup.level, atlas, &mut warned)?;
        let run = Run::start(&loaded.level, setup, None);
        Ok(Self { source, loaded, run, next: None, ticks: 0, font: Font::new(atlas), warned })
    }

    pub fn level(&self) -> &Level {
        &self.loaded.level
    }

    pub fn world(&self) -> &World {
        &self.run.world
    }

    /// What a replay needs to start as this level did.
    pub fn header(&self) -> Header {
        let Setup { level, seed, invulnerable } = self.run.setup;
        Header {
            game: Some(self.id().into()),
            level: Some(level),
            seed: Some(seed),
            invulnerable,
            load: None,
        }
    }

    fn change_level(&mut self, number: u32, atlas: &mut Atlas) -> Result<(), GameError> {
        if number != self.run.setup.level {
            let loaded = load(&*self.source, number, atlas, &mut self.warned)?;
            atlas.free(std::mem::replace(&mut self.loaded, loaded).images);
        }
        Ok(())
    }

    fn logic_name(&self, actor: &Actor) -> &str {
        let placed = self.level().rules.logics.keys().find(|name| Key::of(name) == actor.object.name);
        placed.map_or(actor.logic.type_name(), String::as_str)
    }
}

impl Run {
    fn start(level: &Level, setup: Setup, stats: Option<Stats>) -> Self {
        let stats = stats.unwrap_or_else(|| Stats::new(&level.rules.hero));
        Self { setup, world: World::new(level, stats, setup.seed, setup.invulnerable) }
    }
}

fn load(
    source: &dyn LevelSource,
    number: u32,
    atlas: &mut Atlas,
    warned: &mut BTreeSet<String>,
) -> Result<Loaded, GameError> {
    let (images, mut warnings) = (atlas.group(), Vec::new());
    let level = match source.load(number, atlas, &images, &mut warnings) {
        Ok(level) => level,
        Err(error) => {
            atlas.free(images);
            return Err(error);
        }
    };
    let gaps = level.gaps();
    for (gaps, fault) in
        [(gaps.logics, "is a logic that is not supported, and is skipped"), (gaps.assets, "is missing")]
    {
        let describe = |(name, (count, at)): (_, (_, glam::IVec2))| {
            format!("level {number}: `{name}` {fault} ({count} placed, the first at {}, {})", at.x, at.y)
        };
        warnings.extend(gaps.into_iter().map(describe));
    }
    for warning in warnings {
        if !warned.contains(&warning) {
            log::warn!("{warning}");
            warned.insert(warning);
        }
    }
    Ok(Loaded { level, images })
}

impl Game for Campaign {
    fn load_assets(&mut self, atlas: &mut Atlas) -> Result<(), GameError> {
        if let Some((level, stats)) = self.next.take() {
            self.change_level(level, atlas)?;
            self.run = Run::start(self.level(), Setup { level, ..self.run.setup }, stats);
        }
        Ok(())
    }

    fn tick(&mut self, input: Input, cues: &mut Vec<Cue>) {
        self.ticks += 1;
        let Run { setup, world } = &mut self.run;
        if input.pressed(Action::Confirm) || input.pressed(Action::Jump) {
            self.next = match world.phase {
                Phase::Won => match self.source.numbers().into_iter().find(|&number| number > setup.level) {
                    Some(next) => Some((next, Some(world.hero.stats.clone()))),
                    None => Some((setup.level, None)),
                },
                Phase::Lost => Some((setup.level, None)),
                _ => None,
            };
            cues.extend(self.next.is_some().then_some(Cue::Cut));
        }
        world.tick(&self.loaded.level, input, cues);
    }

    fn draw(&self, look: Look, out: &mut DrawList) {
        let world = self.world();
        view::draw(world, self.level(), look, out);
        let title = match world.phase {
            Phase::Won => "Level complete",
            Phase::Lost => "Game over",
            _ => return,
        };
        let seconds = world.shared.clock / TICKS_PER_SECOND;
        Panel::centred(&self.font).draw(
            &[
                Line::title(format_args!("{title}")),
                Line::plain(format_args!("Score {}", world.hero.stats.score)),
                Line::plain(format_args!("Time {}:{:02}", seconds / 60, seconds % 60)),
                Line::faint(format_args!("Jump to go on")),
            ],
            out,
        );
    }

    fn palette(&self) -> &Palette {
        &self.level().palette
    }

    fn music(&self) -> Option<&Arc<Song>> {
        let music = &self.level().music;
        let powered = music.power_up.as_ref().filter(|_| self.world().hero.power_ticks().is_some());
        powered.or(music.level.as_ref())
    }

    fn id(&self) -> &str {
        self.source.id()
    }

    fn framing(&self) -> Framing {
        Framing { classic: UVec2::new(640, 480), wide_height: 540, max_wide_width: 1280 }
    }

    fn save(&self) -> Value {
        json!(self.run)
    }

    fn restore(&mut self, saved: Value, atlas: &mut Atlas) -> Result<(), GameError> {
        let run: Run = serde_json::from_value(saved)?;
        self.change_level(run.setup.level, atlas)?;
        (self.run, self.next) = (run, None);
        Ok(())
    }

    fn state(&self) -> Value {
        let world = self.world();
        let (hero, stats) = (world.hero.object.px(), &world.hero.stats);
        let objects = world.population.awake.iter().map(|actor| {
            let at = actor.object.px();
            json!({ "logic": self.logic_name(actor), "x": at.x, "y": at.y })
        });
        let hash = crc32fast::hash(&serde_json::to_vec(&self.run).expect("a world is plain data"));
        json!({
            "game": self.id(),
            "tick": self.ticks,
            "screen": match world.phase {
                Phase::Won => "tally",
                Phase::Lost => "game_over",
                _ => "play",
            },
            "hash": format!("{hash:08x}"),
            "level": self.run.setup.level,
            "finished": world.finished(),
            "camera": world.shared.camera.position.px(),
            "hero": {
                "x": hero.x,
                "y": hero.y,
                "state": world.hero.state_name(),
                "health": stats.health,
                "lives": stats.lives,
                "score": stats.score,
            },
            "objects": Vec::from_iter(objects),
        })
    }
}
