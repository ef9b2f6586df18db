//! Which screen follows which.

use std::sync::Arc;

use super::Campaign;
use super::levels::{LevelChange, LevelTarget};
use super::screen::CampaignScreen;
use crate::game::{Cue, Gain, Pitch};
use crate::input::{Action, Input};
use crate::platformer::content::rules::MenuCommand;
use crate::platformer::content::{Key, key};
use crate::platformer::menu::Menu;
use crate::platformer::view::posters::TICKS_PER_BOOTY_ROW;
use crate::platformer::world::{BOOTY_KINDS, LevelPhase};

/// Where a game with a menu saves the start of each level that is reached in play.
const LEVEL_START_SLOT: u8 = 0;
/// The tally counts each kind of treasure, and then gives its verdict.
const BOOTY_TICKS: u32 = (BOOTY_KINDS as u32 + 1) * TICKS_PER_BOOTY_ROW;
/// Rewinding speeds up once it has been held this long.
const SLOW_REWIND_TICKS: u32 = 60;

/// Whether the player has asked to go on.
fn is_confirmed(input: Input) -> bool {
    input.pressed(Action::Confirm)
        || input.pressed(Action::Jump)
        || input.pointer.is_some_and(|pointer| pointer.clicked)
}

impl Campaign {
    pub(super) fn update_screen(&mut self, input: Input, cues: &mut Vec<Cue>) {
        // A level has its own clock, which can be rewound.
        if self.state.screen != CampaignScreen::Level {
            self.state.screen_ticks += 1;
        }
        if self.loaded_poster.is_none() {
            self.update_world(input, cues);
            if is_confirmed(input) && self.level_change.is_none() {
                self.leave_screen(cues);
            }
        } else if let CampaignScreen::Menu(menu) = self.state.screen {
            self.update_menu(menu, input, cues);
        } else {
            self.update_poster(input, cues);
        }
    }

    fn update_world(&mut self, input: Input, cues: &mut Vec<Cue>) {
        let world = &mut self.state.world;
        let level = &self.loaded.level;
        // A game with no posters shows its title and its ending over a level that runs by itself.
        if self.state.screen != CampaignScreen::Level {
            return world.tick(level, Input::default(), cues);
        }
        if input.held(Action::Rewind) {
            return self.rewind(cues);
        }
        self.rewind_ticks = 0;
        self.history.record(world, input);
        world.tick(level, input, cues);
        if let Some(letter) = input.typed {
            self.type_letter(letter, cues);
        }
    }

    fn rewind(&mut self, cues: &mut Vec<Cue>) {
        if self.rewind_ticks == 0 {
            cues.push(Cue::SceneChanged);
        }
        self.rewind_ticks += 1;
        let ticks = if self.rewind_ticks > SLOW_REWIND_TICKS { 2 } else { 1 };
        if !self.history.go_back(ticks, &mut self.state.world, &self.loaded.level) {
            self.state.world.stand_still();
        }
    }

    fn update_poster(&mut self, input: Input, cues: &mut Vec<Cue>) {
        self.play_poster_sounds(cues);
        let ticks = self.state.screen_ticks;
        let is_over =
            self.poster().is_none() || self.state.screen.ticks_shown().is_some_and(|shown| ticks >= shown);
        let is_counting_booty = self.state.screen == CampaignScreen::Booty && ticks < BOOTY_TICKS - 1;
        if is_confirmed(input) && is_counting_booty && !is_over {
            // The next tick is the tally's last.
            self.state.screen_ticks = BOOTY_TICKS - 1;
        } else if is_confirmed(input) || is_over || input.pressed(Action::Cancel) {
            self.leave_screen(cues);
        }
    }

    pub(super) fn show(&mut self, screen: CampaignScreen) {
        self.state.screen = screen;
        self.state.screen_ticks = 0;
    }

    /// Asks for a level, to be begun as a new game.
    fn start_in(&mut self, destination: LevelTarget, screen: CampaignScreen, cues: &mut Vec<Cue>) {
        self.level_change = Some(LevelChange { destination, stats: None, screen });
        cues.push(Cue::SceneChanged);
    }

    /// Asks for a level, to be begun with what the hero has.
    pub(super) fn continue_in(
        &mut self,
        destination: LevelTarget,
        screen: CampaignScreen,
        cues: &mut Vec<Cue>,
    ) {
        let stats = Some(self.state.world.hero.stats.clone());
        self.level_change = Some(LevelChange { destination, stats, screen });
        cues.push(Cue::SceneChanged);
    }

    fn return_to_menu(&mut self, cues: &mut Vec<Cue>) {
        self.start_in(LevelTarget::FirstLevel, CampaignScreen::Menu(Menu::MAIN), cues);
    }

    fn restart_level(&mut self, cues: &mut Vec<Cue>) {
        self.start_in(LevelTarget::Level(self.state.setup.level), CampaignScreen::Level, cues);
    }

    pub(super) fn first_screen(&self) -> CampaignScreen {
        let info = self.source.info();
        let has_title = info.has_posters || self.level().assets.images(key!("logo")).is_some();
        if has_title && info.lone_level.is_none() { CampaignScreen::Title } else { CampaignScreen::Level }
    }

    /// The screen is over, or the player has pressed a button.
    fn leave_screen(&mut self, cues: &mut Vec<Cue>) {
        let has_menu = self.source.info().has_posters;
        match self.state.screen {
            CampaignScreen::Title | CampaignScreen::Help if has_menu => {
                self.show(CampaignScreen::Menu(Menu::MAIN))
            }
            CampaignScreen::Title => self.restart_level(cues),
            CampaignScreen::Loading => {
                self.show(CampaignScreen::Level);
                let stats = &self.state.world.hero.stats;
                if stats.score > 0 && !stats.has_cheated {
                    cues.push(Cue::Save(LEVEL_START_SLOT));
                }
            }
            CampaignScreen::Level => match self.state.world.phase {
                LevelPhase::Won => self.leave_level(cues),
                LevelPhase::Lost if has_menu && self.has_own_levels => self.return_to_menu(cues),
                LevelPhase::Lost => self.restart_level(cues),
                _ => {}
            },
            CampaignScreen::Trophy => self.show_booty(),
            CampaignScreen::Booty => self.leave_level(cues),
            CampaignScreen::Ending => self.start_in(LevelTarget::FirstLevel, self.first_screen(), cues),
            CampaignScreen::Menu(_) | CampaignScreen::Help => {}
        }
    }

    /// A game with posters needs no press to go from a level's end to them.
    pub(super) fn show_victory_if_won(&mut self) {
        let is_won = self.state.screen == CampaignScreen::Level && self.state.world.phase == LevelPhase::Won;
        if !is_won || !self.source.info().has_posters {
            return;
        }
        if self.state.lone_level.is_some() {
            self.show_booty();
        } else {
            self.show(CampaignScreen::Trophy);
        }
    }

    /// Finding all of a level's treasure earns a life.
    fn show_booty(&mut self) {
        self.show(CampaignScreen::Booty);
        if self.state.world.shared.treasure.is_perfect() {
            self.state.world.hero.stats.add_life(&self.loaded.level.rules.hero);
        }
    }

    fn leave_level(&mut self, cues: &mut Vec<Cue>) {
        let info = self.source.info();
        let entrance = if info.has_posters { CampaignScreen::Loading } else { CampaignScreen::Level };
        match info.levels.iter().find(|&&number| number > self.state.setup.level) {
            Some(&next) => self.continue_in(LevelTarget::Level(next), entrance, cues),
            None if info.lone_level.is_none() => {
                self.continue_in(LevelTarget::FirstLevel, CampaignScreen::Ending, cues)
            }
            None if self.has_own_levels => self.return_to_menu(cues),
            None => self.restart_level(cues),
        }
    }

    fn play_poster_sounds(&self, cues: &mut Vec<Cue>) {
        let ticks = self.state.screen_ticks;
        match self.state.screen {
            CampaignScreen::Trophy if ticks == 1 => self.play_sound(key!("trophy"), cues),
            CampaignScreen::Booty
                if ticks == BOOTY_TICKS && self.state.world.shared.treasure.is_perfect() =>
            {
                self.play_sound(key!("booty_perfect"), cues);
            }
            CampaignScreen::Booty if ticks.is_multiple_of(TICKS_PER_BOOTY_ROW) => {
                let rows_shown = (ticks / TICKS_PER_BOOTY_ROW) as usize;
                if let Some(row) = self.level().rules.front.booty.get(rows_shown - 1) {
                    self.play_sound(row.sound, cues);
                }
            }
            _ => {}
        }
    }

    /// One of the poster's sounds, or with no poster one of the level's.
    pub(super) fn play_sound(&self, key: Key, cues: &mut Vec<Cue>) {
        let assets = self.poster().map_or(&self.level().assets, |poster| &poster.assets);
        if let Some(sound) = assets.sound(key) {
            cues.push(Cue::Sound(Arc::clone(sound), Gain::FULL, Pitch::ORIGINAL));
        }
    }

    fn update_menu(&mut self, mut menu: Menu, input: Input, cues: &mut Vec<Cue>) {
        let info = self.source.info();
        let before = menu;
        let page = self.level().rules.front.menus.get(&menu.page);
        // A replay chooses a level by its place in the list.
        if info.has_level_packs && page.is_some_and(|page| page.lists_levels) {
            cues.push(Cue::CorrectedRule);
        }
        let command = match page {
            Some(page) if self.poster().is_some() => menu.operate(input, page, info.custom_levels.len()),
            // A menu that cannot be shown starts the game.
            _ => info.levels.first().map(|&first| MenuCommand::Play(first)),
        };
        self.state.screen = CampaignScreen::Menu(menu);
        if let Some(command) = command {
            self.play_sound(key!("menu_choose"), cues);
            self.run_menu_command(command, cues);
        } else if menu != before {
            self.play_sound(key!("menu_move"), cues);
        }
    }

    fn run_menu_command(&mut self, command: MenuCommand, cues: &mut Vec<Cue>) {
        match command {
            MenuCommand::Open(page) => self.show(CampaignScreen::Menu(Menu { page, cursor: 0 })),
            MenuCommand::Play(level) if self.source.info().levels.contains(&level) => {
                self.start_in(LevelTarget::Level(level), CampaignScreen::Loading, cues);
            }
            MenuCommand::Play(_) => {}
            MenuCommand::PlayCustom(number) => {
                self.start_in(LevelTarget::Custom(number), CampaignScreen::Loading, cues)
            }
            MenuCommand::Load(slot) => cues.push(Cue::Load(slot)),
            MenuCommand::Options => cues.push(Cue::Pause),
            MenuCommand::Help => self.show(CampaignScreen::Help),
            MenuCommand::Quit => cues.push(Cue::Quit),
        }
    }
}
