//! The page that turns a game's mods on and off, and puts them in order.

use std::path::{Path, PathBuf};

use super::{Page, Row, backdrop_of, mods_on};
use crate::frontend::command::{Browse, Command};
use crate::frontend::games::command::GamesCommand;
use crate::frontend::page::{WIDE, on_or_off};
use crate::frontend::screens::{Context, with_path};
use crate::import::{FoundGame, list_mods};
use crate::runtime::{Home, Settings};
use crate::ui::theme;
use crate::vfs::path::{file_name, has_extension};

pub fn page(game: &FoundGame, cx: &Context) -> Page {
    let folder = cx.home.mods().join(&game.id);
    let mut rows = Vec::new();
    // Those that are on come first, so a row's place is also its place among them.
    for (place, listed) in list_mods(&folder, mods_on(&game.id, cx)).into_iter().enumerate() {
        let row =
            Row::new(file_name(&listed.name)).value(on_or_off(listed.is_on)).previews(backdrop_of(game, cx));
        rows.push(if listed.is_on {
            row_of_mod_that_is_on(row, &game.id, place)
        } else {
            row.runs(Command::change_settings(adding_mod(cx.home, &game.id, &listed.name)))
        });
    }
    rows.push(
        Row::new("Add a mod")
            .starts_group()
            .help(with_path("A folder or a zip. Drop one on this window, or put it in:", &folder))
            .runs(Command::Browse(browse_for_mod(cx.home.clone(), game.id.clone()))),
    );
    Page::new("Mods", WIDE, rows)
}

fn browse_for_mod(home: Home, game_id: String) -> Browse<GamesCommand> {
    let add = move |path: PathBuf| {
        vec![Command::change_settings(adding_mod(&home, &game_id, &path)), Command::Back]
    };
    Browse::files("Add a mod", |file| has_extension(file, &["zip"]), add).or_folders()
}

fn row_of_mod_that_is_on(row: Row, game_id: &str, place: usize) -> Row {
    let turn_off = change_mods(game_id, move |on| {
        on.remove(place);
    });
    let game_id = game_id.to_owned();
    row.color(theme::ACCENT)
        .help("Left and right move it up and down. Where mods overlap, the lowest wins.")
        .runs(turn_off)
        .adjusts(move |step| {
            change_mods(&game_id, move |on| {
                let neighbour = place.saturating_add_signed(step.signum() as isize).min(on.len() - 1);
                on.swap(place, neighbour);
            })
        })
}

fn change_mods(game_id: &str, change: impl Fn(&mut Vec<PathBuf>) + 'static) -> Command<GamesCommand> {
    let game_id = game_id.to_owned();
    Command::change_settings(move |settings| change(settings.mods.entry(game_id.clone()).or_default()))
}

/// The change to the settings that turns a mod on, last in order.
pub fn adding_mod(home: &Home, game_id: &str, path: &Path) -> impl Fn(&mut Settings) + use<> {
    // One in the game's own folder of mods is known by its name alone.
    let name = path.strip_prefix(home.mods().join(game_id)).unwrap_or(path).to_owned();
    let game_id = game_id.to_owned();
    move |settings| {
        let on = settings.mods.entry(game_id.clone()).or_default();
        // TOML cannot hold a path that is not Unicode.
        if !on.contains(&name) && name.to_str().is_some() {
            on.push(name.clone());
        }
    }
}
