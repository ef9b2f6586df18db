//! A run of levels, as a [`Game`].

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::content::{Key, Level, key};
use super::hero::Stats;
use super::source::{Faults, LevelSource};
use super::view::{self, screens};
use super::world::{Actor, Phase, World};
use crate::base::{Palette, Song};
use crate::draw::{Atlas, DrawList, ImageGroup};
use crate::game::{Action, Cue, Framing, Game, GameError, Input, Look, Start};
use crate::replay::Header;
use crate::ui::Font;

/// Dusk falls in this many steps, so that a player's palette is seldom fitted to it again.
const DUSK_STEPS: i32 = 51;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Setup {
    pub level: u32,
    pub seed: u64,
    pub invulnerable: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Screen {
    Title,
    Level,
    Ending,
}

/// What a save holds.
#[derive(Serialize, Deserialize)]
struct Run {
    setup: Setup,
    lone_level: Option<String>,
    screen: Screen,
    world: World,
}

struct Loaded {
    level: Level,
    images: ImageGroup,
    /// Everything that was said about it, and those among them that are broken files.
    warnings: Vec<String>,
    broken: Vec<String>,
}

pub struct Campaign {
    source: Box<dyn LevelSource>,
    loaded: Loaded,
    run: Run,
    /// The level to go to, and what the hero takes there, if not a new game's.
    next: Option<(u32, Option<Stats>, Screen)>,
    ticks: u64,
    font: Font,
    warned: BTreeSet<String>,
}

impl Loaded {
    fn new(source: &dyn LevelSource, number: u32, atlas: &mut Atlas) -> Result<Self, GameError> {
        let (images, mut faults) = (atlas.group(), Faults::default());
        let level = match source.load(number, atlas, &images, &mut faults) {
            Ok(level) => level,
            Err(error) => {
                atlas.free(images);
                return Err(error);
            }
        };
        let (gaps, mut warnings) = (level.gaps(), [faults.broken.clone(), faults.remarks].concat());
        for (gaps, fault) in
            [(gaps.logics, "is a logic that is not supported, and is skipped"), (gaps.assets, "is missing")]
        {
            for (name, (count, at)) in gaps {
                warnings.push(format!(
                    "level {number}: `{name}` {fault} ({count} placed, the first at {}, {})",
                    at.x, at.y
                ));
            }
        }
        Ok(Self { level, images, warnings, broken: faults.broken })
    }
}

impl Campaign {
    pub fn new(source: Box<dyn LevelSource>, setup: Setup, atlas: &mut Atlas) -> Result<Self, GameError> {
        let loaded = Loaded::new(&*source, setup.level, atlas)?;
        let world =
            World::new(&loaded.level, Stats::new(&loaded.level.rules.hero), setup.seed, setup.invulnerable);
        let run = Run { setup, lone_level: source.about().lone_level.clone(), screen: Screen::Level, world };
        let mut campaign = Self {
            source,
            loaded,
            run,
            next: None,
            ticks: 0,
            font: Font::new(atlas),
            warned: BTreeSet::new(),
        };
        campaign.welcome(atlas);
        Ok(campaign)
    }

    /// Opens on the title, if the game has one.
    pub fn start(source: Box<dyn LevelSource>, start: &Start, atlas: &mut Atlas) -> Result<Self, GameError> {
        let level = start.level.or(source.about().levels.first().copied()).unwrap_or(1);
        let mut campaign =
            Self::new(source, Setup { level, seed: start.seed, invulnerable: start.invulnerable }, atlas)?;
        if start.level.is_none() {
            campaign.show_title();
        }
        Ok(campaign)
    }

    pub fn show_title(&mut self) {
        self.run.screen = self.first_screen();
    }

    fn first_screen(&self) -> Screen {
        let has_title = self.run.lone_level.is_none() && self.level().library.images(key!("logo")).is_some();
        if has_title { Screen::Title } else { Screen::Level }
    }

    pub fn level(&self) -> &Level {
        &self.loaded.level
    }

    pub fn world(&self) -> &World {
        &self.run.world
    }

    /// What a replay needs to start as this run did.
    pub fn header(&self) -> Header {
        let Setup { level, seed, invulnerable } = self.run.setup;
        let level = (self.run.screen == Screen::Level).then_some(level);
        Header { game: Some(self.id().into()), level, seed: Some(seed), invulnerable, ..Header::default() }
    }

    /// Warns of what is new about a level, and readies the letters of its words.
    fn welcome(&mut self, atlas: &mut Atlas) {
        for warning in std::mem::take(&mut self.loaded.warnings) {
            if self.warned.insert(warning.clone()) {
                log::warn!("{warning}");
            }
        }
        let level = &self.loaded.level;
        let signs = level.placements.iter().map(|placed| &placed.text);
        signs
            .chain([&level.title, &self.source.about().ending])
            .for_each(|text| self.font.prepare(text, atlas));
    }

    fn replace_level(&mut self, loaded: Loaded, atlas: &mut Atlas) {
        atlas.free(std::mem::replace(&mut self.loaded, loaded).images);
        self.welcome(atlas);
    }

    fn change_level(&mut self, number: u32, atlas: &mut Atlas) -> Result<(), GameError> {
        if number != self.run.setup.level {
            self.replace_level(Loaded::new(&*self.source, number, atlas)?, atlas);
        }
        Ok(())
    }

    /// The player has pressed a button on a screen that waits for one.
    fn go_on(&mut self) {
        let (levels, level) = (&self.source.about().levels, self.run.setup.level);
        self.next = match (self.run.screen, self.run.world.phase) {
            (Screen::Title, _) | (Screen::Level, Phase::Lost) => Some((level, None, Screen::Level)),
            (Screen::Ending, _) => {
                Some((levels.first().copied().unwrap_or(level), None, self.first_screen()))
            }
            (Screen::Level, Phase::Won) => match levels.iter().find(|&&number| number > level) {
                Some(&next) => Some((next, Some(self.run.world.hero.stats.clone()), Screen::Level)),
                None if self.run.lone_level.is_some() => Some((level, None, Screen::Level)),
                // The ending is shown over the game's first view.
                None => Some((
                    levels.first().copied().unwrap_or(level),
                    Some(self.run.world.hero.stats.clone()),
                    Screen::Ending,
                )),
            },
            (Screen::Level, _) => None,
        };
    }

    fn logic_name(&self, actor: &Actor) -> &str {
        let placed = self.level().rules.logics.keys().find(|name| Key::of(name) == actor.object.name);
        placed.map_or(actor.logic.type_name(), String::as_str)
    }
}

impl Game for Campaign {
    fn load_assets(&mut self, atlas: &mut Atlas) -> Result<(), GameError> {
        if let Some((level, stats, screen)) = self.next.take() {
            self.change_level(level, atlas)?;
            let (stats, setup) =
                (stats.unwrap_or_else(|| Stats::new(&self.level().rules.hero)), self.run.setup);
            self.run.world = World::new(self.level(), stats, setup.seed, setup.invulnerable);
            (self.run.setup.level, self.run.screen) = (level, screen);
        }
        Ok(())
    }

    fn reload(&mut self, atlas: &mut Atlas) -> Result<(), GameError> {
        let source = self.source.reopen()?;
        let loaded = Loaded::new(&*source, self.run.setup.level, atlas)?;
        if let Some(fault) = loaded.broken.iter().find(|fault| !self.loaded.broken.contains(fault)).cloned() {
            atlas.free(loaded.images);
            return Err(fault.into());
        }
        if loaded.level.placements != self.level().placements {
            self.run.world = self.run.world.restocked(&loaded.level);
        }
        self.source = source;
        self.replace_level(loaded, atlas);
        Ok(())
    }

    fn tick(&mut self, input: Input, cues: &mut Vec<Cue>) {
        self.ticks += 1;
        if input.pressed(Action::Confirm) || input.pressed(Action::Jump) {
            self.go_on();
        }
        self.run.world.tick(
            &self.loaded.level,
            if self.run.screen == Screen::Level { input } else { Input::default() },
            cues,
        );
        cues.extend(self.next.is_some().then_some(Cue::Cut));
    }

    fn draw(&self, look: Look, out: &mut DrawList) {
        let (world, level, font) = (self.world(), self.level(), &self.font);
        match self.run.screen {
            Screen::Title => return screens::title(world, level, look, font, out),
            Screen::Ending => {
                return screens::ending(&self.source.about().ending, world, level, look, font, out);
            }
            Screen::Level => view::draw(world, level, look, font, out),
        }
        match world.phase {
            Phase::Won => screens::tally("Level complete", world, font, out),
            Phase::Lost => screens::tally("Game over", world, font, out),
            _ => {}
        }
    }

    fn palette(&self) -> Palette {
        let (palettes, width) = (&self.level().palettes, self.level().terrain().size().x);
        let Some(dusk) = &palettes.dusk else { return palettes.level.clone() };
        let along = if self.run.screen == Screen::Ending {
            width
        } else {
            self.world().shared.camera.position.px().x.clamp(0, width)
        };
        let amount = (along * DUSK_STEPS / width * (255 / DUSK_STEPS)) as u8;
        Palette::from_fn(|index| palettes.level[index].towards(dusk[index], amount))
    }

    fn music(&self) -> Option<&Arc<Song>> {
        let (music, world) = (&self.level().music, self.world());
        let special = match self.run.screen {
            Screen::Title => &music.title,
            Screen::Ending => &music.ending,
            Screen::Level if world.shared.boss.is_some_and(|boss| boss.now > 0) => &music.boss,
            Screen::Level if world.hero.power_ticks().is_some() => &music.power_up,
            Screen::Level => &music.level,
        };
        special.as_ref().or(music.level.as_ref())
    }

    fn id(&self) -> &str {
        &self.source.about().id
    }

    fn framing(&self) -> Framing {
        self.source.about().framing
    }

    fn save(&self) -> Value {
        json!(self.run)
    }

    fn restore(&mut self, saved: Value, atlas: &mut Atlas) -> Result<(), GameError> {
        let run: Run = serde_json::from_value(saved)?;
        if run.lone_level != self.run.lone_level {
            return Err(format!(
                "it was saved in {}",
                run.lone_level.as_deref().unwrap_or("the game's own levels")
            )
            .into());
        }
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
            "screen": match (self.run.screen, world.phase) {
                (Screen::Title, _) => "title",
                (Screen::Ending, _) => "ending",
                (_, Phase::Won) => "tally",
                (_, Phase::Lost) => "game_over",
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
