//! What a campaign shows and plays on each of its screens.

use std::sync::Arc;

use super::Campaign;
use super::screen::CampaignScreen;
use crate::base::{Palette, Song};
use crate::draw::DrawList;
use crate::game::DrawOptions;
use crate::platformer::Poster;
use crate::platformer::view::posters::PosterScreen;
use crate::platformer::view::{self, ViewContext, screens};
use crate::platformer::world::LevelPhase;

/// Dusk falls in this many steps, so that a player's palette is seldom fitted to it again.
const DUSK_STEPS: i32 = 51;

impl Campaign {
    fn draw_poster(&self, poster: &Poster, out: &mut DrawList) {
        let info = self.source.info();
        let mut screen = PosterScreen::begin(poster, &self.level().rules.front, self.state.screen_ticks, out);
        match self.state.screen {
            CampaignScreen::Menu(menu) => {
                screen.menu(menu, &info.custom_levels, self.custom_level_error.as_deref())
            }
            CampaignScreen::Trophy => screen.trophy(self.state.setup.level),
            CampaignScreen::Booty => screen.booty(self.world()),
            CampaignScreen::Ending => {
                let last_level = info.levels.last().copied().unwrap_or(1);
                screen.ending(&info.ending, last_level, self.world());
            }
            CampaignScreen::Title
            | CampaignScreen::Help
            | CampaignScreen::Loading
            | CampaignScreen::Level => {}
        }
    }

    pub(super) fn draw_screen(&self, mut options: DrawOptions, out: &mut DrawList) {
        if let Some(loaded_poster) = &self.loaded_poster {
            if let Some(poster) = &loaded_poster.poster {
                self.draw_poster(poster, out);
            }
            return;
        }

        let is_rewinding = self.rewind_ticks > 0;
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
        match self.state.screen {
            CampaignScreen::Title => screens::title(cx, out),
            CampaignScreen::Ending => screens::ending(&self.source.info().ending, cx, out),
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

    pub(super) fn current_palette(&self) -> Palette {
        if let Some(poster) = self.poster() {
            return poster.palette.clone();
        }
        let palettes = &self.level().palettes;
        let width = self.level().terrain().size().x;
        let Some(dusk) = &palettes.dusk else { return palettes.level.clone() };
        let along = if self.state.screen == CampaignScreen::Ending {
            width
        } else {
            self.world().shared.camera.position.px().x.clamp(0, width)
        };
        let amount = (along * DUSK_STEPS / width * (255 / DUSK_STEPS)) as u8;
        Palette::from_fn(|index| palettes.level[index].towards(dusk[index], amount))
    }

    pub(super) fn current_music(&self) -> Option<&Arc<Song>> {
        if self.loaded_poster.is_some() {
            return self.poster()?.music.as_ref();
        }
        let music = &self.level().music;
        let world = self.world();
        let special = match self.state.screen {
            CampaignScreen::Title => &music.title,
            CampaignScreen::Ending => &music.ending,
            _ if world.shared.is_in_boss_fight() => &music.boss,
            _ if world.hero.power_ticks().is_some() => &music.power_up,
            _ => &music.level,
        };
        special.as_ref().or(music.level.as_ref())
    }
}
