//! The launcher's list of games, and each game's own pages.

use std::path::Path;

use super::{Page, Row, backdrop_of, launch_of, mods_on, saves};
use crate::formats::map::LEVEL_FORMATS;
use crate::frontend::command::{Browse, Command, Screen};
use crate::frontend::games::command::{GamesCommand, GamesScreen, Launch};
use crate::frontend::page::{Heading, MEDIUM, NARROW};
use crate::frontend::screens::Context;
use crate::import::{FoundGame, GAME_KINDS, Supply, is_artwork};
use crate::text::Message;
use crate::ui::theme;
use crate::vfs::path::{file_name, has_extension};

pub fn games_page(games: &[FoundGame], cx: &Context) -> Page {
    let is_game = |file: &Path| has_extension(file, &["rez", "zip"]) || has_extension(file, &LEVEL_FORMATS);
    let browse = Browse::files("Add a game", is_game, |path| vec![GamesCommand::AddGame(path).into()]);
    let browse = Command::Browse(browse.or_folders());
    let view = Browse::files("View a picture", is_artwork, |path| vec![GamesCommand::View(path).into()]);
    let mut rows: Vec<Row> = games.iter().map(|game| game_row(game, games, cx)).collect();

    // A classic that has not been found is listed too, with what it needs.
    for kind in &GAME_KINDS {
        if let Supply::OwnCopy { needs } = kind.supply
            && games.iter().all(|game| game.id != kind.id)
        {
            rows.push(Row::new(kind.title).color(theme::DIM).help(needs).runs(browse.clone()));
        }
    }

    rows.extend([
        Row::new("Add a game")
            .starts_group()
            .help("A game's folder, a zip or a level. You can also drop one on this window.")
            .runs(browse),
        Row::new("View a picture")
            .help("A picture, an animation or a Tiled map, which is shown again each time that it is saved.")
            .runs(Command::Browse(view)),
        Row::new("Showcase")
            .help("How many sprites, particles and lights does this machine draw at 60 frames a second?")
            .runs(GamesCommand::Showcase),
        Row::new("Settings").opens(Screen::Settings),
        Row::new("Quit").runs(Command::Quit),
    ]);
    Page { heading: Heading::Logo, ..Page::new("256 colours, all yours", NARROW, rows) }
}

fn game_row(game: &FoundGame, games: &[FoundGame], cx: &Context) -> Row {
    let row = Row::new(title_of(game))
        .help(description_of(game))
        .previews(backdrop_of(game, cx))
        .opens(GamesScreen::Game(game.clone()));
    // Two installs of one game are told apart by their folders.
    let installs = games.iter().filter(|other| other.id == game.id).count();
    if installs > 1 && !game.is_built_in() { row.value(file_name(&game.path)) } else { row }
}

fn title_of(game: &FoundGame) -> Message {
    match GAME_KINDS.iter().find(|kind| kind.id == game.id) {
        Some(kind) => kind.title.into(),
        None => Message::verbatim(&game.id),
    }
}

/// What a built-in game is about. Any other is described by its path.
fn description_of(game: &FoundGame) -> Message {
    let supply = GAME_KINDS.iter().find(|kind| kind.id == game.id).map(|kind| &kind.supply);
    match supply {
        Some(&Supply::BuiltIn { description, .. }) if game.is_built_in() => description.into(),
        _ => Message::verbatim(game.path.display()),
    }
}

pub fn game_page(game: &FoundGame, cx: &Context) -> Page {
    let mut rows = saves::start_rows(&game.id, &launch_of(game, None, cx), cx);
    if game.levels.len() > 1 {
        rows.push(
            Row::new("Levels").value(game.levels.len().to_string()).opens(GamesScreen::Levels(game.clone())),
        );
    }
    let custom_levels = game.custom_levels().len();
    if custom_levels > 0 {
        rows.push(
            Row::new("Custom levels")
                .value(custom_levels.to_string())
                .opens(GamesScreen::CustomLevels(game.clone())),
        );
    }

    let mods = Row::new("Mods").starts_group().opens(GamesScreen::Mods(game.clone()));
    rows.push(match mods_on(&game.id, cx).len() {
        0 => mods,
        count => mods.value(count.to_string()),
    });
    if cx.settings.games.folders.contains(&game.path) {
        rows.push(
            Row::new("Remove from the list")
                .help("Its files and saves stay where they are.")
                .runs(GamesCommand::RemoveGame(game.path.clone()))
                .runs(Command::Back),
        );
    }
    let rows = rows.into_iter().map(|row| row.previews(backdrop_of(game, cx)));
    Page::new(title_of(game), NARROW, rows)
}

pub fn levels_page(game: &FoundGame, cx: &Context) -> Page {
    let rows = game.levels.iter().map(|&level| {
        let launch = launch_of(game, Some(level), cx);
        Row::new(Message::from("Level {}").with(level.to_string()))
            .previews(GamesCommand::ShowBackdrop(launch.clone()))
            .runs(GamesCommand::Play { launch, slot: None })
    });
    Page::new("Levels", NARROW, rows)
}

pub fn custom_levels_page(game: &FoundGame, cx: &Context) -> Page {
    let rows = game.custom_levels().into_iter().map(|level| {
        let label = stem_of(&level);
        let launch = Launch { game: level, data: Some(game.path.clone()), ..launch_of(game, None, cx) };
        Row::new(label)
            .previews(GamesCommand::ShowBackdrop(launch.clone()))
            .runs(GamesCommand::OpenCustomLevel { game_id: game.id.clone(), launch })
    });
    Page::new("Custom levels", MEDIUM, rows)
}

pub fn custom_level_page(game_id: &str, launch: &Launch, cx: &Context) -> Page {
    Page::new(stem_of(&launch.game), NARROW, saves::start_rows(game_id, launch, cx))
}

fn stem_of(path: &Path) -> Message {
    Message::verbatim(path.file_stem().unwrap_or_default().display())
}
