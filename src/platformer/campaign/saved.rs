//! Saving a campaign, and going back to a save whose game may have been edited since.

use serde::{Deserialize, Serialize};

use super::levels::find_level;
use super::screen::CampaignScreen;
use super::{Campaign, CampaignState};
use crate::base::BoxError;
use crate::draw::Atlas;
use crate::game::SavePoint;
use crate::platformer::LevelSource;
use crate::platformer::world::{LevelDigest, LevelPhase};

/// `R` is a [`CampaignState`], or a reference to one.
#[derive(Serialize, Deserialize)]
struct CampaignSave<R> {
    /// A save of version 1 has only the level's number.
    level: Option<LevelIdentity>,
    run: R,
}

#[derive(Serialize, Deserialize)]
struct LevelIdentity {
    name: String,
    digest: LevelDigest,
}

#[derive(Debug, thiserror::Error)]
#[error("it was saved in {}", lone_level.as_deref().unwrap_or("the game's own levels"))]
struct SavedElsewhere {
    lone_level: Option<String>,
}

impl Campaign {
    pub(super) fn save_point(&self) -> SavePoint {
        use CampaignScreen::{Ending, Help, Level, Menu, Title};

        let world = self.world();
        let hero = &world.hero;
        let is_outside_play = matches!(self.state.screen, Title | Menu(_) | Help | Ending);
        // A life is taken off as the circle begins to close.
        let is_game_over =
            matches!(world.phase, LevelPhase::Lost | LevelPhase::Closing(_)) && hero.stats.lives <= 0;
        if is_outside_play || is_game_over {
            return SavePoint::Useless;
        }

        let is_playing =
            matches!((self.state.screen, world.phase), (Level, LevelPhase::Playing)) && !world.finished();
        let is_on_last_life = is_playing && hero.stats.lives <= 1;
        if is_on_last_life && hero.is_dying() {
            SavePoint::Useless
        } else if is_on_last_life && hero.is_airborne() {
            SavePoint::Risky
        } else {
            SavePoint::Safe
        }
    }

    pub(super) fn to_json(&self) -> Vec<u8> {
        let name = self.source.level_name(self.state.setup.level);
        let level = Some(LevelIdentity { name, digest: self.loaded.digest() });
        serde_json::to_vec(&CampaignSave { level, run: &self.state }).expect("a world is plain data")
    }

    pub(super) fn restore_json(
        &mut self,
        json: &[u8],
        atlas: &mut Atlas,
    ) -> Result<Vec<&'static str>, BoxError> {
        let CampaignSave::<CampaignState> { level, mut run } = serde_json::from_slice(json)?;
        if !self.can_reach(run.lone_level.as_ref()) {
            return Err(SavedElsewhere { lone_level: run.lone_level }.into());
        }
        let number = |source: &dyn LevelSource| match &level {
            Some(level) => find_level(source, &level.name, run.setup.level),
            None => Ok(run.setup.level),
        };
        self.load_level(run.lone_level.clone(), number, atlas)?;

        let mut changes = Vec::new();
        run.setup.level = self.state.setup.level;
        if run.world.refit(self.level(), level.map(|level| level.digest), self.loaded.digest()) {
            changes.push("The level has changed since it was saved");
        }
        if run.setup.invulnerable && !self.state.setup.invulnerable {
            changes.push("It was saved with --invulnerable, which is off now");
        }
        run.setup.invulnerable = self.state.setup.invulnerable;
        run.world.hero.set_invulnerable(run.setup.invulnerable);

        self.state = run;
        self.level_change = None;
        self.streams.forget();
        self.clear_history();
        self.load_poster(atlas);
        Ok(changes)
    }

    /// Whether this campaign can play that lone level, or with none the game's own levels.
    fn can_reach(&self, lone_level: Option<&String>) -> bool {
        let is_in_menu = lone_level.is_none_or(|name| self.source.info().custom_levels.contains(name));
        lone_level == self.state.lone_level.as_ref() || (self.has_own_levels && is_in_menu)
    }
}
