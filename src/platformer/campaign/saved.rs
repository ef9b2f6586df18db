//! Saving a campaign, and going back to a save whose game may have been edited since.

use serde::{Deserialize, Serialize};

use super::flow::Screen;
use super::{Campaign, Run};
use crate::base::BoxError;
use crate::draw::Atlas;
use crate::game::SavePoint;
use crate::platformer::LevelSource;
use crate::platformer::world::{LevelDigest, LevelPhase};

/// `R` is a [`Run`], or a reference to one.
#[derive(Serialize, Deserialize)]
struct Saved<R> {
    /// A save of version 1 has only the level's number.
    level: Option<LevelIdentity>,
    run: R,
}

#[derive(Serialize, Deserialize)]
struct LevelIdentity {
    name: String,
    digest: LevelDigest,
}

/// The number that a level has now. A game may list a level twice, so its old number comes first.
pub(super) fn find_level(source: &dyn LevelSource, name: &str, old_number: u32) -> Result<u32, BoxError> {
    let about = source.about();
    let is_it = |number: &u32| about.lone_level.is_some() || source.level_name(*number) == name;
    let numbers = about.levels.iter().copied().filter(is_it);
    let nearest = numbers.min_by_key(|number| number.abs_diff(old_number));
    nearest.ok_or_else(|| format!("the game no longer has its level, `{name}`").into())
}

impl Campaign {
    pub(super) fn judge_save_point(&self) -> SavePoint {
        let world = self.world();
        let is_last_life = world.hero.stats.lives <= 1;
        match (self.run.screen, world.phase) {
            (Screen::Title | Screen::Menu(_) | Screen::Help | Screen::Ending, _) => SavePoint::Useless,
            // A life is taken off as the circle begins to close.
            (_, LevelPhase::Lost | LevelPhase::Closing(_)) if world.hero.stats.lives <= 0 => {
                SavePoint::Useless
            }
            (Screen::Level, LevelPhase::Playing) if is_last_life && !world.finished() => {
                if world.hero.is_dying() {
                    SavePoint::Useless
                } else if world.hero.is_airborne() {
                    SavePoint::Risky
                } else {
                    SavePoint::Safe
                }
            }
            _ => SavePoint::Safe,
        }
    }

    pub(super) fn to_json(&self) -> Vec<u8> {
        let name = self.source.level_name(self.run.setup.level);
        let level = Some(LevelIdentity { name, digest: self.loaded.digest() });
        serde_json::to_vec(&Saved { level, run: &self.run }).expect("a world is plain data")
    }

    pub(super) fn go_back_to(
        &mut self,
        json: &[u8],
        atlas: &mut Atlas,
    ) -> Result<Vec<&'static str>, BoxError> {
        let Saved::<Run> { level, mut run } = serde_json::from_slice(json)?;
        if !self.can_reach(run.lone_level.as_ref()) {
            let place = run.lone_level.as_deref().unwrap_or("the game's own levels");
            return Err(format!("it was saved in {place}").into());
        }
        let number = |source: &dyn LevelSource| match &level {
            Some(level) => find_level(source, &level.name, run.setup.level),
            None => Ok(run.setup.level),
        };
        self.change_level(run.lone_level.clone(), number, atlas)?;

        let mut changes = Vec::new();
        run.setup.level = self.run.setup.level;
        if run.world.refit(self.level(), level.map(|level| level.digest), self.loaded.digest()) {
            changes.push("The level has changed since it was saved");
        }
        if run.setup.invulnerable && !self.run.setup.invulnerable {
            changes.push("It was saved with --invulnerable, which is off now");
        }
        run.setup.invulnerable = self.run.setup.invulnerable;
        run.world.hero.set_invulnerable(run.setup.invulnerable);

        self.run = run;
        self.next = None;
        self.forget();
        self.hang_poster(atlas);
        Ok(changes)
    }

    /// Whether this campaign can play that lone level, or with none the game's own levels.
    fn can_reach(&self, lone_level: Option<&String>) -> bool {
        let is_in_menu = lone_level.is_none_or(|name| self.source.about().custom_levels.contains(name));
        lone_level == self.run.lone_level.as_ref() || self.has_home && is_in_menu
    }
}
