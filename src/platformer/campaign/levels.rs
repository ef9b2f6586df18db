//! Loads the level and the poster that a campaign has come to, between ticks.

use super::assets::{LoadedLevel, LoadedPoster};
use super::screen::CampaignScreen;
use super::{Campaign, Setup};
use crate::base::BoxError;
use crate::draw::Atlas;
use crate::platformer::LevelSource;
use crate::platformer::hero::Stats;
use crate::platformer::world::World;

#[derive(Debug, thiserror::Error)]
pub enum NoSuchLevel {
    #[error("the game has no levels")]
    NoneAtAll,
    #[error("the game no longer has its level, `{0}`")]
    Removed(String),
}

/// A fresh level that a tick has asked for.
pub struct LevelChange {
    pub destination: LevelTarget,
    /// What the hero takes there, if not a new game's.
    pub stats: Option<Stats>,
    /// What is shown once it is loaded.
    pub screen: CampaignScreen,
}

#[derive(Clone, Copy)]
pub enum LevelTarget {
    Level(u32),
    /// By its place in the game's list.
    Custom(usize),
    /// Of the game's own levels.
    FirstLevel,
}

pub fn first_level(source: &dyn LevelSource) -> Result<u32, NoSuchLevel> {
    source.info().levels.first().copied().ok_or(NoSuchLevel::NoneAtAll)
}

/// The number that a level has now. A game may list a level twice, so its old number comes first.
pub fn find_level(source: &dyn LevelSource, name: &str, old_number: u32) -> Result<u32, NoSuchLevel> {
    let info = source.info();
    let has_name = |number: &u32| info.lone_level.is_some() || source.level_name(*number) == name;
    let numbers = info.levels.iter().copied().filter(has_name);
    numbers.min_by_key(|number| number.abs_diff(old_number)).ok_or_else(|| NoSuchLevel::Removed(name.into()))
}

impl Campaign {
    pub(super) fn begin_level(&mut self, change: LevelChange, atlas: &mut Atlas) -> Result<(), BoxError> {
        match change.destination {
            LevelTarget::Level(number) => {
                self.load_level(self.state.lone_level.clone(), |_| Ok(number), atlas)?
            }
            LevelTarget::FirstLevel => self.load_level(None, first_level, atlas)?,
            LevelTarget::Custom(number) => {
                let name = self.source.info().custom_levels.get(number).cloned();
                // One bad file among the custom levels is no reason to end the game.
                if let Err(error) = self.load_level(name, first_level, atlas) {
                    log::warn!("{error}");
                    self.custom_level_error = Some(error.to_string());
                    return Ok(());
                }
            }
        }
        let stats = change.stats.unwrap_or_else(|| Stats::new(&self.level().rules.hero));
        let Setup { seed, invulnerable, .. } = self.state.setup;
        self.state.world = World::new(self.level(), stats, seed, invulnerable);
        self.custom_level_error = None;
        self.show(change.screen);
        self.clear_history();
        Ok(())
    }

    /// `choose` picks among the levels of that lone level, or with none among the game's own. If this fails,
    /// the campaign is as it was.
    pub(super) fn load_level(
        &mut self,
        lone_level: Option<String>,
        choose: impl FnOnce(&dyn LevelSource) -> Result<u32, NoSuchLevel>,
        atlas: &mut Atlas,
    ) -> Result<(), BoxError> {
        if lone_level == self.state.lone_level {
            let number = choose(&*self.source)?;
            if number != self.state.setup.level {
                let loaded = LoadedLevel::new(&*self.source, number, atlas)?;
                self.replace_level(loaded, number, atlas);
            }
            return Ok(());
        }
        let source = self.source.switch(lone_level.as_deref())?;
        let number = choose(&*source)?;
        let loaded = LoadedLevel::new(&*source, number, atlas)?;
        self.source = source;
        self.state.lone_level = lone_level;
        self.replace_level(loaded, number, atlas);
        Ok(())
    }

    /// Goes on in the level as its files now are, unless an edit has broken one of them.
    pub(super) fn reload_level(&mut self, atlas: &mut Atlas) -> Result<(), BoxError> {
        let source = self.source.reopen()?;
        let name = self.source.level_name(self.state.setup.level);
        let number = find_level(&*source, &name, self.state.setup.level)?;
        let loaded = LoadedLevel::new(&*source, number, atlas)?;
        if let Some(fault) = loaded.broken.iter().find(|fault| !self.loaded.broken.contains(fault)).cloned() {
            atlas.free(loaded.images);
            return Err(fault.into());
        }

        if loaded.level.placements != self.level().placements {
            self.state.world.restock(&loaded.level);
        }
        self.state.world.refit(&loaded.level, Some(self.loaded.digest()), loaded.digest());
        self.source = source;
        self.replace_level(loaded, number, atlas);
        self.clear_history();
        Ok(())
    }

    fn replace_level(&mut self, loaded: LoadedLevel, number: u32, atlas: &mut Atlas) {
        let old = std::mem::replace(&mut self.loaded, loaded);
        atlas.free(old.images);
        self.streams.forget();
        self.state.setup.level = number;
        self.announce_level();
    }

    /// Loads the poster that the screen needs, unless that is loaded already.
    pub(super) fn load_poster(&mut self, atlas: &mut Atlas) {
        let has_posters = self.source.info().has_posters;
        let wanted = if has_posters { self.state.screen.poster_kind(self.state.setup.level) } else { None };
        if wanted == self.loaded_poster.as_ref().map(|poster| poster.kind) {
            return;
        }
        if let Some(poster) = self.loaded_poster.take() {
            atlas.free(poster.images);
        }
        if let Some(kind) = wanted {
            self.loaded_poster = Some(LoadedPoster::new(&*self.source, kind, &self.level().rules, atlas));
        }
    }
}
