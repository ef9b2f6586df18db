//! Cheat codes, typed in play.

use glam::IVec2;

use super::Campaign;
use super::levels::LevelTarget;
use super::screen::CampaignScreen;
use crate::game::Cue;
use crate::platformer::content::rules::Cheat;
use crate::platformer::content::{Key, Level, key};

const LONGEST_CODE: usize = 32;

impl Campaign {
    pub(super) fn type_letter(&mut self, letter: char, cues: &mut Vec<Cue>) {
        if self.typed.chars().count() >= LONGEST_CODE {
            self.typed.remove(0);
        }
        self.typed.push(letter.to_ascii_uppercase());
        let cheats = &self.level().rules.cheats;
        if let Some((_, &cheat)) = cheats.iter().find(|(code, _)| self.typed.ends_with(code.as_str())) {
            self.play_sound(key!("cheat"), cues);
            self.apply_cheat(cheat, cues);
            // No input can say what a cheat did, so there is no rewinding past one.
            self.clear_history();
        }
    }

    fn apply_cheat(&mut self, cheat: Cheat, cues: &mut Vec<Cue>) {
        let level = &self.loaded.level;
        let world = &mut self.state.world;
        world.hero.stats.has_cheated = true;
        match cheat {
            Cheat::Give(effect) => {
                world.hero.receive(effect, &level.rules.hero);
            }
            Cheat::Toggle(toggle) => world.hero.stats.toggle(toggle),
            Cheat::Boss => {
                if let Some(destination) = boss_warp_destination(level) {
                    world.hero.teleport(destination, level.terrain());
                }
            }
            Cheat::NextLevel => {
                world.shared.exit_at.get_or_insert(world.shared.clock);
            }
            Cheat::PreviousLevel => self.skip_to_level(self.state.setup.level.saturating_sub(1), cues),
            Cheat::Level(number) => self.skip_to_level(number, cues),
        }
    }

    fn skip_to_level(&mut self, number: u32, cues: &mut Vec<Cue>) {
        if self.source.info().levels.contains(&number) {
            self.continue_in(LevelTarget::Level(number), CampaignScreen::Level, cues);
        }
    }
}

fn boss_warp_destination(level: &Level) -> Option<IVec2> {
    let logic = *level.rules.names.get("boss_warp")?;
    let warp = level.placements.iter().find(|placed| Key::of(&placed.logic) == logic)?;
    Some(warp.speed_xy)
}
