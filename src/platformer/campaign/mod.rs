//! A run of levels, with the screens around them, as a [`Game`].

mod assets;
mod cheats;
mod flow;
mod history;
mod levels;
mod presentation;
mod report;
mod saved;
mod screen;
mod streams;

use std::collections::BTreeSet;
use std::path::PathBuf;

use assets::{LoadedLevel, LoadedPoster};
use history::History;
use levels::{LevelChange, find_level, first_level};
use screen::CampaignScreen;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use streams::Streams;

use super::content::Level;
use super::hero::Stats;
use super::menu::Menu;
use super::source::{LevelSource, Poster};
use super::world::World;
use crate::base::BoxError;
use crate::base::Palette;
use crate::draw::{Atlas, DrawList};
use crate::game::replay::ReplayHeader;
use crate::game::{Cue, DrawOptions, Framing, Game, Playback, Preferences, Start, Status};
use crate::input::{Input, Prompts};
use crate::text::Translator;

/// How a level is begun.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Setup {
    pub level: u32,
    pub seed: u64,
    pub invulnerable: bool,
}

/// Everything that play changes.
#[derive(Serialize, Deserialize)]
struct CampaignState {
    setup: Setup,
    lone_level: Option<String>,
    screen: CampaignScreen,
    screen_ticks: u32,
    world: World,
}

pub struct Campaign {
    source: Box<dyn LevelSource>,
    /// It was opened on the game's own levels, so a custom one has a menu to go back to.
    has_own_levels: bool,
    loaded: LoadedLevel,
    /// Present on every screen but a level's, if the game has posters.
    loaded_poster: Option<LoadedPoster>,
    state: CampaignState,
    /// What the last tick asked for, which is done before the next.
    level_change: Option<LevelChange>,
    history: History,
    /// Ticks for which Rewind has been held.
    rewind_ticks: u32,
    /// The last letters typed, which may end in a cheat.
    typed: String,
    /// Why the custom level last chosen could not be played.
    custom_level_error: Option<String>,
    ticks: u64,
    streams: Streams,
    translator: Translator,
    prompts: Prompts,
    preferences: Preferences,
    warned: BTreeSet<String>,
}

impl Campaign {
    pub fn new(source: Box<dyn LevelSource>, setup: Setup, atlas: &mut Atlas) -> Result<Self, BoxError> {
        let loaded = LoadedLevel::new(&*source, setup.level, atlas)?;
        let world =
            World::new(&loaded.level, Stats::new(&loaded.level.rules.hero), setup.seed, setup.invulnerable);
        let lone_level = source.info().lone_level.clone();
        let mut campaign = Self {
            has_own_levels: lone_level.is_none(),
            source,
            loaded,
            loaded_poster: None,
            history: History::new(&world),
            state: CampaignState { setup, lone_level, screen: CampaignScreen::Level, screen_ticks: 0, world },
            level_change: None,
            rewind_ticks: 0,
            typed: String::new(),
            custom_level_error: None,
            ticks: 0,
            streams: Streams::default(),
            translator: Translator::default(),
            prompts: Prompts::default(),
            preferences: Preferences::default(),
            warned: BTreeSet::new(),
        };
        campaign.announce_level();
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
            campaign.load_poster(atlas);
        }
        Ok(campaign)
    }

    pub fn level(&self) -> &Level {
        &self.loaded.level
    }

    pub fn world(&self) -> &World {
        &self.state.world
    }

    /// What a replay needs to start as this run did.
    pub fn header(&self) -> ReplayHeader {
        let Setup { level, seed, invulnerable } = self.state.setup;
        let level = (self.state.screen == CampaignScreen::Level).then_some(level);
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
    fn announce_level(&mut self) {
        for warning in std::mem::take(&mut self.loaded.warnings) {
            if self.warned.insert(warning.clone()) {
                log::warn!("{warning}");
            }
        }
        self.load_translations();
    }

    fn load_translations(&mut self) {
        let language = self.preferences.language.unwrap_or_default();
        self.translator = Translator::new(language).with_glossary(&self.source.info().words);
    }

    fn poster(&self) -> Option<&Poster> {
        self.loaded_poster.as_ref()?.poster.as_ref()
    }

    fn update_streams(&mut self, cues: &mut Vec<Cue>) {
        if self.level_change.is_none() && self.loaded_poster.is_none() {
            self.streams.update(&self.loaded.level, &self.state.world, self.ticks, cues);
        }
    }

    fn clear_history(&mut self) {
        self.history = History::new(self.world());
        self.typed.clear();
    }
}

impl Game for Campaign {
    fn load_assets(&mut self, atlas: &mut Atlas) -> Result<(), BoxError> {
        if let Some(change) = self.level_change.take() {
            self.begin_level(change, atlas)?;
        }
        self.load_poster(atlas);
        if self.preferences.language.unwrap_or_default() != self.translator.language() {
            self.load_translations();
        }
        Ok(())
    }

    fn reload(&mut self, atlas: &mut Atlas) -> Result<(), BoxError> {
        self.reload_level(atlas)
    }

    fn tick(&mut self, input: Input, cues: &mut Vec<Cue>) {
        self.ticks += 1;
        let earlier_cues = cues.len();
        self.update_screen(input, cues);
        self.show_victory_if_won();
        if cues[earlier_cues..].iter().any(|cue| matches!(cue, Cue::SceneChanged)) {
            self.streams.forget();
        }
        self.update_streams(cues);
    }

    fn draw(&self, options: DrawOptions, out: &mut DrawList) {
        self.draw_screen(options, out);
    }

    fn palette(&self) -> Palette {
        self.current_palette()
    }

    fn steady_palette(&self) -> Palette {
        self.poster().map_or_else(|| &self.level().palettes.level, |poster| &poster.palette).clone()
    }

    fn music(&self) -> Option<Playback> {
        self.current_music().map(Playback::looped)
    }

    fn id(&self) -> &str {
        &self.source.info().id
    }

    fn framing(&self) -> Framing {
        let framing = self.source.info().framing;
        // A poster is as wide as the original's screen, and no wider.
        let narrow = Framing {
            wide_height: framing.classic.y,
            max_wide_width: framing.classic.x,
            least: framing.classic,
            ..framing
        };
        if self.loaded_poster.is_some() { narrow } else { framing }
    }

    fn status(&self) -> Status {
        let is_in_submenu =
            matches!(self.state.screen, CampaignScreen::Menu(menu) if menu.page != Menu::MAIN.page);
        Status { save_point: self.save_point(), handles_menu: is_in_submenu, ..Status::default() }
    }

    fn caption(&self) -> String {
        self.state.lone_level.clone().unwrap_or_else(|| format!("Level {}", self.state.setup.level))
    }

    fn save(&self) -> Vec<u8> {
        self.to_json()
    }

    fn restore(&mut self, saved: &[u8], atlas: &mut Atlas) -> Result<Vec<&'static str>, BoxError> {
        self.restore_json(saved, atlas)
    }

    fn level_name(&self) -> Option<String> {
        self.state.lone_level.is_none().then(|| self.source.level_name(self.state.setup.level))
    }

    fn lone_level(&self) -> Option<&str> {
        self.state.lone_level.as_deref()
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
        self.report()
    }
}
