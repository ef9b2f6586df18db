//! Picks a folder or a file, by pad as well as by mouse.

use std::path::{Path, PathBuf};

use super::Context;
use super::mods::adding_mod;
use crate::formats::map::LEVEL_FORMATS;
use crate::frontend::command::{BrowsePurpose, Command};
use crate::frontend::page::{Page, Row, WIDE};
use crate::text::Message;
use crate::ui::theme;
use crate::vfs::path::{file_name, has_extension};
use crate::vfs::storage;

pub fn page(purpose: &BrowsePurpose, folder: &Path, cx: &Context) -> Page {
    let entering = |folder: &Path, label| Command::EnterFolder {
        purpose: purpose.clone(),
        folder: folder.into(),
        label,
    };

    let mut rows = Vec::new();
    if matches!(purpose, BrowsePurpose::Game | BrowsePurpose::Mod { .. }) {
        rows.push(choosing(Row::new("Use this folder"), purpose, folder, cx));
    }
    if let Some(parent) = folder.parent() {
        // The cursor arrives on the folder that it came from.
        rows.push(Row::new("Up a folder").runs(entering(parent, label_of(folder))));
    }

    let first_entry = rows.len();
    let (folders, files): (Vec<_>, Vec<_>) =
        storage::children(folder).into_iter().partition(|path| storage::is_folder(path));
    for inner in other_drives(folder).iter().chain(&folders) {
        rows.push(Row::new(label_of(inner)).runs(entering(inner, Message::Empty)));
    }
    for file in files.iter().filter(|file| is_listed(file, purpose)) {
        rows.push(choosing(Row::new(file_name(file)).color(theme::ACCENT), purpose, file, cx));
    }
    if let Some(row) = rows.get_mut(first_entry) {
        row.starts_group = true;
    }

    let title = match purpose {
        BrowsePurpose::Game => "Add a game",
        BrowsePurpose::Mod { .. } => "Add a mod",
        BrowsePurpose::SoundFont => "Open a SoundFont",
        BrowsePurpose::Shader => "Open a shader",
        BrowsePurpose::Palette => "Open a palette",
    };
    Page::new(title, WIDE, rows).note(Message::verbatim(folder.display()))
}

fn is_listed(file: &Path, purpose: &BrowsePurpose) -> bool {
    match purpose {
        BrowsePurpose::Game => has_extension(file, &["rez", "zip"]) || has_extension(file, &LEVEL_FORMATS),
        BrowsePurpose::Mod { .. } => has_extension(file, &["zip"]),
        BrowsePurpose::SoundFont => has_extension(file, &["sf2"]),
        BrowsePurpose::Shader => has_extension(file, &["wgsl"]),
        // Palettes are known by their contents.
        BrowsePurpose::Palette => true,
    }
}

/// Gives a row the commands that put a path to its purpose.
fn choosing(row: Row, purpose: &BrowsePurpose, path: &Path, cx: &Context) -> Row {
    match purpose {
        BrowsePurpose::Game => row.runs(Command::AddGame(path.into())),
        BrowsePurpose::Mod { game_id } => {
            row.runs(Command::change_settings(adding_mod(cx.home, game_id, path))).runs(Command::Back)
        }
        BrowsePurpose::SoundFont => row.runs(Command::UseSoundFont(path.into())).runs(Command::Back),
        BrowsePurpose::Shader => row.runs(Command::UseShader(path.into())).runs(Command::Back),
        BrowsePurpose::Palette => row.runs(Command::ChoosePalette(path.into())).runs(Command::Back),
    }
}

/// Windows has no folder above its drives, so the root of each lists the others.
fn other_drives(folder: &Path) -> Vec<PathBuf> {
    if !cfg!(windows) || folder.parent().is_some() {
        return Vec::new();
    }
    let drives = ('C'..='Z').map(|letter| PathBuf::from(format!("{letter}:\\")));
    drives.filter(|drive| drive != folder && storage::exists(drive)).collect()
}

fn label_of(folder: &Path) -> Message {
    format!("{}/", file_name(folder).trim_end_matches(['/', '\\'])).into()
}
