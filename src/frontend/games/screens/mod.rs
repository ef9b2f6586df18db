//! Builds the pages of the launcher, of mods and saves, and the pause menu.

mod launcher;
mod mods;
mod pause;
mod saves;

pub use mods::adding_mod;

use super::GamesHost;
use super::command::{GamesCommand, GamesScreen, Launch};
use crate::frontend::command::Command;
use crate::frontend::page;
use crate::frontend::screens::{Context, error_page};
use crate::import::FoundGame;

type Page = page::Page<GamesCommand>;
type Row = page::Row<GamesCommand>;

pub fn page_of(screen: &GamesScreen, host: &GamesHost, cx: &Context) -> Page {
    let playthrough = &host.playthrough;
    match screen {
        GamesScreen::Launcher => launcher::games_page(host.games(), cx),
        GamesScreen::Game(game) => launcher::game_page(game, cx),
        GamesScreen::Levels(game) => launcher::levels_page(game, cx),
        GamesScreen::CustomLevels(game) => launcher::custom_levels_page(game, cx),
        GamesScreen::CustomLevel { game_id, launch } => launcher::custom_level_page(game_id, launch, cx),
        GamesScreen::LoadAtLaunch { game_id, launch } => saves::load_at_launch_page(game_id, launch, cx),
        GamesScreen::Mods(game) => mods::page(game, cx),

        GamesScreen::Pause => pause::page(playthrough, host.launcher.is_some(), cx),
        GamesScreen::Cheats => pause::cheats_page(playthrough),
        GamesScreen::Save => saves::save_page(&playthrough.saves.folder),
        GamesScreen::ConfirmOverwrite { slot } => saves::overwrite_page(slot, &playthrough.saves.folder),
        GamesScreen::Load => saves::load_page(&playthrough.saves.folder),
        GamesScreen::ConfirmExit { exit, cause } => {
            let stay = Row::new("Stay").runs(Command::Back);
            error_page(cause, [stay, Row::new("Leave without saving").runs(GamesCommand::ExitUnsaved(*exit))])
        }
    }
}

/// A game with the mods that are on.
pub fn launch_of(game: &FoundGame, level: Option<u32>, cx: &Context) -> Launch {
    let folder = cx.home.mods().join(&game.id);
    let mods = mods_on(&game.id, cx).iter().map(|name| folder.join(name)).collect();
    Launch { game: game.path.clone(), data: None, mods, level }
}

/// What runs behind a game's pages: its first level, or the start of its story.
fn backdrop_of(game: &FoundGame, cx: &Context) -> GamesCommand {
    GamesCommand::ShowBackdrop(launch_of(game, game.levels.first().copied(), cx))
}

fn mods_on<'a>(game_id: &str, cx: &Context<'a>) -> &'a [std::path::PathBuf] {
    cx.settings.mods.get(game_id).map_or(&[], Vec::as_slice)
}
