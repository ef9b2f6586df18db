//! Which screen follows which.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Campaign;
use crate::game::{Cue, Gain};
use crate::input::{Action, Input};
use crate::platformer::Occasion;
use crate::platformer::content::rules::{Cheat, MenuCommand};
use crate::platformer::content::{Key, key};
use crate::platformer::hero::Stats;
use crate::platformer::menu::Menu;
use crate::platformer::view::posters::TICKS_PER_BOOTY_ROW;
use crate::platformer::world::{BOOTY_KINDS, LevelPhase};

/// Where a game with a menu saves the start of each level that is reached in play.
const LEVEL_START_SLOT: u8 = 0;
const LONGEST_CHEAT: usize = 32;
const BOOTY_TICKS: u32 = (BOOTY_KINDS as u32 + 1) * TICKS_PER_BOOTY_ROW;
/// Rewinding speeds up once it has been held this long.
const SLOW_REWIND_TICKS: u32 = 60;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Screen {
    Title,
    Menu(Menu),
    Help,
    Loading,
    Level,
    Trophy,
    Booty,
    Ending,
}

impl Screen {
    pub fn occasion(self, level: u32) -> Option<Occasion> {
        Some(match self {
            Self::Level => return None,
            Self::Title => Occasion::Title,
            Self::Menu(_) => Occasion::Menu,
            Self::Help => Occasion::Help,
            Self::Loading => Occasion::Loading(level),
            Self::Trophy => Occasion::Trophy(level),
            Self::Booty => Occasion::Booty(level),
            Self::Ending => Occasion::Ending,
        })
    }

    /// The ticks after which a poster goes on by itself.
    fn lasts(self) -> Option<u32> {
        match self {
            Self::Title | Self::Trophy => Some(240),
            Self::Loading => Some(50),
            _ => None,
        }
    }
}

/// A fresh level that the last tick asked for.
pub struct Departure {
    pub destination: Destination,
    /// What the hero takes there, if not a new game's.
    pub stats: Option<Stats>,
    pub screen: Screen,
}

#[derive(Clone, Copy)]
pub enum Destination {
    Level(u32),
    /// By its place in the game's list.
    Custom(usize),
    /// The first of the game's own levels.
    Home,
}

impl Campaign {
    pub(super) fn advance(&mut self, input: Input, cues: &mut Vec<Cue>) {
        let is_pressed = [Action::Confirm, Action::Jump].iter().any(|&action| input.pressed(action))
            || input.pointer.is_some_and(|pointer| pointer.clicked);
        // A level has its own clock, which can be rewound.
        self.run.screen_ticks += u32::from(self.run.screen != Screen::Level);

        if self.hung.is_none() {
            self.play(input, cues);
            if is_pressed && self.next.is_none() {
                self.go_on(cues);
            }
        } else if let Screen::Menu(menu) = self.run.screen {
            self.operate(menu, input, cues);
        } else {
            self.announce(cues);
            let is_over = self.poster().is_none()
                || self.run.screen.lasts().is_some_and(|ticks| self.run.screen_ticks >= ticks);
            if is_pressed
                && self.run.screen == Screen::Booty
                && self.run.screen_ticks < BOOTY_TICKS - 1
                && !is_over
            {
                self.run.screen_ticks = BOOTY_TICKS - 1;
            } else if is_pressed || is_over || input.pressed(Action::Cancel) {
                self.go_on(cues);
            }
        }
    }

    fn play(&mut self, input: Input, cues: &mut Vec<Cue>) {
        let (world, level) = (&mut self.run.world, &self.loaded.level);
        if self.run.screen != Screen::Level {
            return world.tick(level, Input::default(), cues);
        }
        if input.held(Action::Rewind) {
            cues.extend((self.rewound == 0).then_some(Cue::SceneChanged));
            self.rewound += 1;
            if !self.history.go_back(if self.rewound > SLOW_REWIND_TICKS { 2 } else { 1 }, world, level) {
                world.stand_still();
            }
            return;
        }
        self.rewound = 0;
        self.history.record(world, input);
        world.tick(level, input, cues);
        if let Some(letter) = input.typed {
            self.spell(letter, cues);
        }
    }

    pub(super) fn show(&mut self, screen: Screen) {
        (self.run.screen, self.run.screen_ticks) = (screen, 0);
    }

    fn depart(&mut self, destination: Destination, keeps_stats: bool, screen: Screen, cues: &mut Vec<Cue>) {
        let stats = keeps_stats.then(|| self.run.world.hero.stats.clone());
        self.next = Some(Departure { destination, stats, screen });
        cues.push(Cue::SceneChanged);
    }

    pub(super) fn first_screen(&self) -> Screen {
        let about = self.source.about();
        let has_title = about.has_posters || self.level().assets.images(key!("logo")).is_some();
        if has_title && about.lone_level.is_none() { Screen::Title } else { Screen::Level }
    }

    /// The screen is over, or the player has pressed a button.
    fn go_on(&mut self, cues: &mut Vec<Cue>) {
        let (has_posters, level) =
            (self.source.about().has_posters, Destination::Level(self.run.setup.level));
        match (self.run.screen, self.run.world.phase) {
            (Screen::Title | Screen::Help, _) if has_posters => self.show(Screen::Menu(Menu::MAIN)),
            (Screen::Level, LevelPhase::Lost) if has_posters && self.has_home => {
                self.depart(Destination::Home, false, Screen::Menu(Menu::MAIN), cues)
            }
            (Screen::Title, _) | (Screen::Level, LevelPhase::Lost) => {
                self.depart(level, false, Screen::Level, cues)
            }
            (Screen::Loading, _) => {
                self.show(Screen::Level);
                let stats = &self.run.world.hero.stats;
                cues.extend((stats.score > 0 && !stats.has_cheated).then_some(Cue::Save(LEVEL_START_SLOT)));
            }
            (Screen::Trophy, _) => self.count_booty(),
            (Screen::Level, LevelPhase::Won) | (Screen::Booty, _) => self.leave_level(cues),
            (Screen::Ending, _) => self.depart(Destination::Home, false, self.first_screen(), cues),
            (Screen::Level | Screen::Menu(_) | Screen::Help, _) => {}
        }
    }

    /// A game with posters needs no press to go from a level's end to them.
    pub(super) fn celebrate(&mut self) {
        if self.run.screen == Screen::Level
            && self.run.world.phase == LevelPhase::Won
            && self.source.about().has_posters
        {
            if self.run.lone_level.is_some() { self.count_booty() } else { self.show(Screen::Trophy) }
        }
    }

    fn count_booty(&mut self) {
        self.show(Screen::Booty);
        if self.run.world.shared.treasure.is_perfect() {
            self.run.world.hero.stats.add_life(&self.loaded.level.rules.hero);
        }
    }

    fn leave_level(&mut self, cues: &mut Vec<Cue>) {
        let (about, level) = (self.source.about(), self.run.setup.level);
        let entrance = if about.has_posters { Screen::Loading } else { Screen::Level };
        match about.levels.iter().find(|&&number| number > level) {
            Some(&next) => self.depart(Destination::Level(next), true, entrance, cues),
            // A game with no posters shows its ending over its first view.
            None if about.lone_level.is_none() => self.depart(Destination::Home, true, Screen::Ending, cues),
            None if self.has_home => self.depart(Destination::Home, false, Screen::Menu(Menu::MAIN), cues),
            None => self.depart(Destination::Level(level), false, Screen::Level, cues),
        }
    }

    fn announce(&self, cues: &mut Vec<Cue>) {
        let (ticks, booty) = (self.run.screen_ticks, &self.level().rules.front.booty);
        match self.run.screen {
            Screen::Trophy if ticks == 1 => self.sound(key!("trophy"), cues),
            Screen::Booty if ticks == BOOTY_TICKS && self.run.world.shared.treasure.is_perfect() => {
                self.sound(key!("booty_perfect"), cues)
            }
            Screen::Booty if ticks.is_multiple_of(TICKS_PER_BOOTY_ROW) => {
                booty
                    .get((ticks / TICKS_PER_BOOTY_ROW - 1) as usize)
                    .into_iter()
                    .for_each(|row| self.sound(row.sound, cues));
            }
            _ => {}
        }
    }

    fn sound(&self, key: Key, cues: &mut Vec<Cue>) {
        let assets = self.poster().map_or(&self.level().assets, |poster| &poster.assets);
        cues.extend(assets.sound(key).map(|sound| Cue::Sound(Arc::clone(sound), Gain::FULL)));
    }

    fn operate(&mut self, mut menu: Menu, input: Input, cues: &mut Vec<Cue>) {
        let (about, before) = (self.source.about(), menu);
        let page = self.level().rules.front.menus.get(&menu.page).filter(|_| self.poster().is_some());
        let command = match page {
            Some(page) => menu.operate(input, page, about.custom_levels.len()),
            None => about.levels.first().map(|&first| MenuCommand::Play(first)),
        };
        if command.is_some() || menu != before {
            self.sound(if command.is_some() { key!("menu_choose") } else { key!("menu_move") }, cues);
        }
        self.run.screen = Screen::Menu(menu);
        match command {
            Some(MenuCommand::Open(page)) => self.show(Screen::Menu(Menu { page, cursor: 0 })),
            Some(MenuCommand::Play(level)) if about.levels.contains(&level) => {
                self.depart(Destination::Level(level), false, Screen::Loading, cues)
            }
            Some(MenuCommand::PlayCustom(number)) => {
                self.depart(Destination::Custom(number), false, Screen::Loading, cues)
            }
            Some(MenuCommand::Load(slot)) => cues.push(Cue::Load(slot)),
            Some(MenuCommand::Options) => cues.push(Cue::Pause),
            Some(MenuCommand::Help) => self.show(Screen::Help),
            Some(MenuCommand::Quit) => cues.push(Cue::Quit),
            Some(MenuCommand::Play(_)) | None => {}
        }
    }

    fn spell(&mut self, letter: char, cues: &mut Vec<Cue>) {
        if self.spelled.chars().count() >= LONGEST_CHEAT {
            self.spelled.remove(0);
        }
        self.spelled.push(letter.to_ascii_uppercase());
        let (level, world) = (&self.loaded.level, &mut self.run.world);
        let Some((_, &cheat)) =
            level.rules.cheats.iter().find(|(code, _)| self.spelled.ends_with(code.as_str()))
        else {
            return;
        };
        world.hero.stats.has_cheated = true;
        let destination = match cheat {
            Cheat::Give(gift) => {
                world.hero.receive(gift, &level.rules.hero);
                None
            }
            Cheat::Toggle(boon) => {
                world.hero.stats.toggle(boon);
                None
            }
            Cheat::Boss => {
                let warp = level
                    .placements
                    .iter()
                    .find(|placed| level.rules.names.get("boss_warp") == Some(&Key::of(&placed.logic)));
                warp.into_iter().for_each(|warp| world.hero.teleport(warp.speed_xy, level.terrain()));
                None
            }
            Cheat::NextLevel => {
                world.shared.exit_at.get_or_insert(world.shared.clock);
                None
            }
            Cheat::PreviousLevel => Some(self.run.setup.level.saturating_sub(1)),
            Cheat::Level(number) => Some(number),
        };
        // No input can say what a cheat did, so there is no rewinding past one.
        self.forget();
        self.sound(key!("cheat"), cues);
        if let Some(number) = destination.filter(|number| self.source.about().levels.contains(number)) {
            self.depart(Destination::Level(number), true, Screen::Level, cues);
        }
    }
}
