//! Builds the page of each screen. A screen can read the front end's state, and can change none of it.

mod browser;
mod controls;
mod launcher;
mod mods;
mod pause;
mod saves;
mod settings;
mod studio;

use std::path::Path;

pub use controls::{captured, hint_controls};
pub use mods::adding_mod;

use super::command::{Command, Launch, Screen};
use super::page::{Page, Row, WIDE};
use super::studio::Studio;
use crate::import::FoundGame;
use crate::runtime::{ActiveDevice, Home, Playthrough, Settings};
use crate::text::Message;

/// All that a screen may look at.
pub struct Context<'a> {
    pub settings: &'a Settings,
    pub home: &'a Home,
    pub device: &'a ActiveDevice,
    pub playthrough: &'a Playthrough,
    /// The launcher's games. `None` if there is no launcher.
    pub games: Option<&'a [FoundGame]>,
    pub studio: &'a Studio,
}

pub fn page_of(screen: &Screen, cx: &Context) -> Page {
    match screen {
        Screen::Launcher => launcher::games_page(cx),
        Screen::Game(game) => launcher::game_page(game, cx),
        Screen::Levels(game) => launcher::levels_page(game, cx),
        Screen::CustomLevels(game) => launcher::custom_levels_page(game, cx),
        Screen::CustomLevel { game_id, launch } => launcher::custom_level_page(game_id, launch, cx),
        Screen::LoadAtLaunch { game_id, launch } => saves::load_at_launch_page(game_id, launch, cx),
        Screen::Mods(game) => mods::page(game, cx),

        Screen::Pause => pause::page(cx),
        Screen::Cheats => pause::cheats_page(cx),
        Screen::Save => saves::save_page(cx),
        Screen::ConfirmOverwrite { slot } => saves::overwrite_page(slot, cx),
        Screen::Load => saves::load_page(cx),
        Screen::ConfirmExit { exit, cause } => {
            let stay = Row::new("Stay").runs(Command::Back);
            error_page(cause, [stay, Row::new("Leave without saving").runs(Command::ExitUnsaved(*exit))])
        }
        Screen::Studio => studio::page(cx),

        Screen::Settings => settings::page(cx),
        Screen::Picture => settings::picture_page(cx),
        Screen::Sound => settings::sound_page(cx),
        Screen::Controls => settings::controls_page(cx),
        Screen::Bindings(controller) => controls::bindings_page(*controller, cx),
        Screen::Binding(controller, action) => controls::binding_page(*controller, *action, cx),
        Screen::Capture(capture) => controls::capture_page(*capture),

        Screen::Browser { purpose, folder } => browser::page(purpose, folder, cx),
        Screen::Error(cause) => error_page(cause, [Row::new("OK").runs(Command::Back)]),
    }
}

/// A game with the mods that are on.
pub fn launch_of(game: &FoundGame, level: Option<u32>, cx: &Context) -> Launch {
    let folder = cx.home.mods().join(&game.id);
    let mods = mods_on(&game.id, cx).iter().map(|name| folder.join(name)).collect();
    Launch { game: game.path.clone(), data: None, mods, level }
}

/// What runs behind a game's pages: its first level, or the start of its story.
fn backdrop_of(game: &FoundGame, cx: &Context) -> Launch {
    launch_of(game, game.levels.first().copied(), cx)
}

fn mods_on<'a>(game_id: &str, cx: &Context<'a>) -> &'a [std::path::PathBuf] {
    cx.settings.mods.get(game_id).map_or(&[], Vec::as_slice)
}

fn error_page(cause: &Message, rows: impl IntoIterator<Item = Row>) -> Page {
    Page::new("That did not work", WIDE, rows).note(cause.clone())
}

/// A sentence with a path on the line under it.
fn with_path(sentence: &'static str, path: &Path) -> Message {
    Message::Lines(vec![sentence.into(), Message::verbatim(path.display())])
}
