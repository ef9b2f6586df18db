//! A run of levels, as a [`Game`].

mod assets;
mod flow;
mod history;
mod saved;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use assets::{Hung, Loaded};
use flow::{Departure, Destination, Screen};
use history::History;
use saved::find_level;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::content::rules::Weapon;
use super::content::{Key, Level};
use super::hero::Stats;
use super::menu::Menu;
use super::source::{LevelSource, Poster};
use super::view::posters::PosterScreen;
use super::view::{self, ViewContext, screens};
use super::world::{Actor, LevelPhase, World};
use crate::base::BoxError;
use crate::base::{Palette, Song};
use crate::draw::{Atlas, DrawList};
use crate::game::replay::ReplayHeader;
use crate::game::{Cue, DrawOptions, Framing, Game, Preferences, Start, Status, state_hash};
use crate::input::{Input, Prompts};
use crate::text::Translator;

/// Dusk falls in this many steps, so that a player's palette is seldom fitted to it again.
const DUSK_STEPS: i32 = 51;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Setup {
    pub level: u32,
    pub seed: u64,
    pub invulnerable: bool,
}

/// Everything that play changes.
#[derive(Serialize, Deserialize)]
struct Run {
    setup: Setup,
    lone_level: Option<String>,
    screen: Screen,
    screen_ticks: u32,
    world: World,
}

pub struct Campaign {
    source: Box<dyn LevelSource>,
    /// It was opened on the game's own levels, so a custom one has a menu to go back to.
    has_home: bool,
    loaded: Loaded,
    /// Present on every screen but a level's, if the game has posters.
    hung: Option<Hung>,
    run: Run,
    next: Option<Departure>,
    history: History,
    /// Ticks for which Rewind has been held.
    rewound: u32,
    /// The last letters typed, which may end in a cheat.
    spelled: String,
    /// Why the custom level last chosen could not be played.
    refusal: Option<String>,
    ticks: u64,
    translator: Translator,
    prompts: Prompts,
    preferences: Preferences,
    warned: BTreeSet<String>,
}

impl Campaign {
    pub fn new(source: Box<dyn LevelSource>, setup: Setup, atlas: &mut Atlas) -> Result<Self, BoxError> {
        let loaded = Loaded::new(&*source, setup.level, atlas)?;
        let world =
            World::new(&loaded.level, Stats::new(&loaded.level.rules.hero), setup.seed, setup.invulnerable);
        let lone_level = source.about().lone_level.clone();
        let mut campaign = Self {
            has_home: lone_level.is_none(),
            source,
            loaded,
            hung: None,
            history: History::new(&world),
            run: Run { setup, lone_level, screen: Screen::Level, screen_ticks: 0, world },
            next: None,
            rewound: 0,
            spelled: String::new(),
            refusal: None,
            ticks: 0,
            translator: Translator::default(),
            prompts: Prompts::default(),
            preferences: Preferences::default(),
            warned: BTreeSet::new(),
        };
        campaign.welcome();
        Ok(campaign)
    }

    /// With no level named, it opens on the title, if the game has one.
    pub fn start(source: Box<dyn LevelSource>, start: &Start, atlas: &mut Atlas) -> Result<Self, BoxError> {
        let level = match (start.level, &start.level_name) {
            (Some(number), Some(name)) => find_level(&*source, name, number)?,
            (Some(number), None) => number,
            (None, _) => first_level(&*source)?,
        };
        let mut campaign =
            Self::new(source, Setup { level, seed: start.seed, invulnerable: start.invulnerable }, atlas)?;
        if start.level.is_none() {
            campaign.show(campaign.first_screen());
            campaign.hang_poster(atlas);
        }
        Ok(campaign)
    }

    pub fn level(&self) -> &Level {
        &self.loaded.level
    }

    pub fn world(&self) -> &World {
        &self.run.world
    }

    /// What a replay needs to start as this run did.
    pub fn header(&self) -> ReplayHeader {
        let Setup { level, seed, invulnerable } = self.run.setup;
        let level = (self.run.screen == Screen::Level).then_some(level);
        ReplayHeader {
            game: Some(self.id().into()),
            level,
            level_name: level.and(self.level_name()),
            seed: Some(seed),
            invulnerable,
            content: Some(self.content_digest()),
            ..ReplayHeader::default()
        }
    }

    /// Warns of what is new about a level, and loads its translations.
    fn welcome(&mut self) {
        for warning in std::mem::take(&mut self.loaded.warnings) {
            if self.warned.insert(warning.clone()) {
                log::warn!("{warning}");
            }
        }
        self.load_translations();
    }

    fn load_translations(&mut self) {
        let language = self.preferences.language.unwrap_or_default();
        self.translator = Translator::new(language).with_glossary(&self.source.about().words);
    }

    fn replace_level(&mut self, loaded: Loaded, atlas: &mut Atlas) {
        atlas.free(std::mem::replace(&mut self.loaded, loaded).images);
        self.welcome();
    }

    /// `choose` picks among the levels of that lone level, or with none among the game's own.
    fn change_level(
        &mut self,
        lone_level: Option<String>,
        choose: impl FnOnce(&dyn LevelSource) -> Result<u32, BoxError>,
        atlas: &mut Atlas,
    ) -> Result<(), BoxError> {
        let other = (lone_level != self.run.lone_level)
            .then(|| self.source.switch(lone_level.as_deref()))
            .transpose()?;
        let source = other.as_ref().unwrap_or(&self.source);
        let number = choose(&**source)?;
        if other.is_some() || number != self.run.setup.level {
            let loaded = Loaded::new(&**source, number, atlas)?;
            if let Some(other) = other {
                self.source = other;
            }
            self.replace_level(loaded, atlas);
        }
        self.run.lone_level = lone_level;
        self.run.setup.level = number;
        Ok(())
    }

    fn arrive(
        &mut self,
        Departure { destination, stats, screen }: Departure,
        atlas: &mut Atlas,
    ) -> Result<(), BoxError> {
        match destination {
            Destination::Level(number) => {
                self.change_level(self.run.lone_level.clone(), |_| Ok(number), atlas)?
            }
            Destination::Home => self.change_level(None, first_level, atlas)?,
            // One bad file among the custom levels is no reason to end the game.
            Destination::Custom(number) => {
                if let Err(error) = self.change_level(
                    self.source.about().custom_levels.get(number).cloned(),
                    first_level,
                    atlas,
                ) {
                    log::warn!("{error}");
                    self.refusal = Some(error.to_string());
                    return Ok(());
                }
            }
        }
        let (stats, setup) = (stats.unwrap_or_else(|| Stats::new(&self.level().rules.hero)), self.run.setup);
        (self.run.world, self.refusal) =
            (World::new(self.level(), stats, setup.seed, setup.invulnerable), None);
        self.show(screen);
        self.forget();
        Ok(())
    }

    fn hang_poster(&mut self, atlas: &mut Atlas) {
        let wanted =
            self.run.screen.occasion(self.run.setup.level).filter(|_| self.source.about().has_posters);
        if wanted != self.hung.as_ref().map(|hung| hung.occasion) {
            self.hung.take().into_iter().for_each(|hung| atlas.free(hung.images));
            self.hung = wanted.map(|occasion| Hung::new(&*self.source, occasion, &self.level().rules, atlas));
        }
    }

    fn poster(&self) -> Option<&Poster> {
        self.hung.as_ref()?.poster.as_ref()
    }

    fn forget(&mut self) {
        self.history = History::new(self.world());
        self.spelled.clear();
    }

    fn draw_poster(&self, poster: &Poster, out: &mut DrawList) {
        let about = self.source.about();
        let mut screen = PosterScreen::begin(poster, &self.level().rules.front, self.run.screen_ticks, out);
        match self.run.screen {
            Screen::Menu(menu) => screen.menu(menu, &about.custom_levels, self.refusal.as_deref()),
            Screen::Trophy => screen.trophy(self.run.setup.level),
            Screen::Booty => screen.booty(self.world()),
            Screen::Ending => {
                let last_level = about.levels.last().copied().unwrap_or(1);
                screen.ending(&about.ending, last_level, self.world());
            }
            Screen::Title | Screen::Help | Screen::Loading | Screen::Level => {}
        }
    }

    fn logic_name(&self, actor: &Actor) -> &str {
        let placed = self.level().rules.logics.keys().find(|name| Key::of(name) == actor.object.name);
        placed.map_or(actor.logic.type_name(), String::as_str)
    }
}

fn first_level(source: &dyn LevelSource) -> Result<u32, BoxError> {
    Ok(*source.about().levels.first().ok_or("the game has no levels")?)
}

impl Game for Campaign {
    fn load_assets(&mut self, atlas: &mut Atlas) -> Result<(), BoxError> {
        if let Some(departure) = self.next.take() {
            self.arrive(departure, atlas)?;
        }
        self.hang_poster(atlas);
        if self.preferences.language.unwrap_or_default() != self.translator.language() {
            self.load_translations();
        }
        Ok(())
    }

    fn reload(&mut self, atlas: &mut Atlas) -> Result<(), BoxError> {
        let source = self.source.reopen()?;
        let name = self.source.level_name(self.run.setup.level);
        let number = find_level(&*source, &name, self.run.setup.level)?;
        let loaded = Loaded::new(&*source, number, atlas)?;
        if let Some(fault) = loaded.broken.iter().find(|fault| !self.loaded.broken.contains(fault)).cloned() {
            atlas.free(loaded.images);
            return Err(fault.into());
        }
        if loaded.level.placements != self.level().placements {
            self.run.world.restock(&loaded.level);
        }
        self.run.world.refit(&loaded.level, Some(self.loaded.digest()), loaded.digest());
        self.run.setup.level = number;
        self.source = source;
        self.replace_level(loaded, atlas);
        self.forget();
        Ok(())
    }

    fn tick(&mut self, input: Input, cues: &mut Vec<Cue>) {
        self.ticks += 1;
        self.advance(input, cues);
        self.celebrate();
    }

    fn draw(&self, mut options: DrawOptions, out: &mut DrawList) {
        if let Some(hung) = &self.hung {
            if let Some(poster) = &hung.poster {
                self.draw_poster(poster, out);
            }
            return;
        }

        let is_rewinding = self.rewound > 0;
        if is_rewinding {
            options.blend = 1.0 - options.blend;
        }
        let cx = &ViewContext {
            world: self.world(),
            level: self.level(),
            options,
            is_calm: self.preferences.calm,
            translator: &self.translator,
            prompts: &self.prompts,
        };
        match self.run.screen {
            Screen::Title => screens::title(cx, out),
            Screen::Ending => screens::ending(&self.source.about().ending, cx, out),
            _ => {
                view::level::draw(cx, out);
                match cx.world.phase {
                    LevelPhase::Won => screens::level_complete(cx, out),
                    LevelPhase::Lost => screens::game_over(cx, out),
                    _ if is_rewinding => screens::rewinding(cx, out),
                    _ => {}
                }
            }
        }
    }

    fn palette(&self) -> Palette {
        if let Some(poster) = self.poster() {
            return poster.palette.clone();
        }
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
        if self.hung.is_some() {
            return self.poster()?.music.as_ref();
        }
        let (music, world) = (&self.level().music, self.world());
        let special = match self.run.screen {
            Screen::Title => &music.title,
            Screen::Ending => &music.ending,
            _ if world.shared.boss.is_some_and(|boss| boss.now > 0) => &music.boss,
            _ if world.hero.power_ticks().is_some() => &music.power_up,
            _ => &music.level,
        };
        special.as_ref().or(music.level.as_ref())
    }

    fn id(&self) -> &str {
        &self.source.about().id
    }

    fn framing(&self) -> Framing {
        let framing = self.source.about().framing;
        // A poster is as wide as the original's screen, and no wider.
        let narrow = Framing {
            wide_height: framing.classic.y,
            max_wide_width: framing.classic.x,
            least: framing.classic,
            ..framing
        };
        if self.hung.is_some() { narrow } else { framing }
    }

    fn status(&self) -> Status {
        let is_in_submenu = matches!(self.run.screen, Screen::Menu(menu) if menu.page != Menu::MAIN.page);
        Status { save_point: self.judge_save_point(), handles_menu: is_in_submenu, ..Status::default() }
    }

    fn caption(&self) -> String {
        self.run.lone_level.clone().unwrap_or_else(|| format!("Level {}", self.run.setup.level))
    }

    fn save(&self) -> Vec<u8> {
        self.to_json()
    }

    fn restore(&mut self, saved: &[u8], atlas: &mut Atlas) -> Result<Vec<&'static str>, BoxError> {
        self.go_back_to(saved, atlas)
    }

    fn level_name(&self) -> Option<String> {
        self.run.lone_level.is_none().then(|| self.source.level_name(self.run.setup.level))
    }

    fn lone_level(&self) -> Option<&str> {
        self.run.lone_level.as_deref()
    }

    fn content_digest(&self) -> u32 {
        self.source.files().content_digest()
    }

    fn input_files(&self) -> Vec<PathBuf> {
        self.source.files().real_files()
    }

    fn set_preferences(&mut self, preferences: Preferences) {
        self.preferences = preferences;
    }

    fn set_prompts(&mut self, prompts: Prompts) {
        self.prompts = prompts;
    }

    fn cheat_codes(&self) -> Vec<&str> {
        self.level().rules.cheats.keys().map(String::as_str).collect()
    }

    fn state(&self) -> Value {
        let world = self.world();
        let (hero, stats) = (world.hero.object.px(), &world.hero.stats);
        let objects = world.population.awake.iter().map(|actor| {
            let at = actor.object.px();
            json!({ "logic": self.logic_name(actor), "x": at.x, "y": at.y })
        });
        let screen = match (self.run.screen, world.phase) {
            (Screen::Title | Screen::Menu(_) | Screen::Help, _) => "title",
            (Screen::Loading, _) => "loading",
            (Screen::Ending, _) => "ending",
            (_, LevelPhase::Won) => "tally",
            (_, LevelPhase::Lost) => "game_over",
            _ => "play",
        };
        json!({
            "game": self.id(),
            "tick": self.ticks,
            "screen": screen,
            "hash": state_hash(&self.run),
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
                "ammo": ([Weapon::Pistol, Weapon::Magic, Weapon::Dynamite].map(|weapon| stats.ammo(weapon))),
            },
            "objects": Vec::from_iter(objects),
        })
    }
}
