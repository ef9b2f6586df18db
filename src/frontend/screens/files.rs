//! The pages that take the player's files in and out.

use std::path::Path;

use super::{Context, with_path};
use crate::frontend::command::{Browse, Command, HostCommand, Screen};
use crate::frontend::page::{Page, Row, WIDE};
use crate::runtime::saves::transfer;
use crate::text::Message;
use crate::vfs::path::{file_name, has_extension};
use crate::vfs::storage::{self, WalkOptions};

/// The row of the settings that leads here.
pub fn row<C: HostCommand>(cx: &Context) -> Row<C> {
    let row = Row::new("Your files").starts_group();
    if storage::is_private() {
        return row.help("They are kept in this browser, and nowhere else.").opens(Screen::Files);
    }
    let row = row.help(with_path("Settings, saves, mods and palettes are in:", cx.home.path()));
    // The folder has the saves of other games too.
    if cx.is_library_game() { row } else { row.opens(Screen::Files) }
}

pub fn page<C: HostCommand>(cx: &Context) -> Page<C> {
    // A library game reads its store only as it starts.
    let then = if cx.is_library_game() { Command::Quit } else { Command::Back };
    let is_saves = |file: &Path| has_extension(file, &["zip", transfer::EXTENSION]);
    let browse =
        Browse::files("Import saves", is_saves, move |path| vec![Command::ImportSaves(path), then.clone()]);
    let mut rows = vec![
        Row::new("Export saves")
            .help("One zip with all your saves, for another machine.")
            .runs(Command::ExportSaves),
        Row::new("Import saves")
            .help("A zip, a folder or one save. A save of yours that is in the way is set aside.")
            .runs(Command::Browse(browse.or_folders())),
    ];

    let copies = storage::user_folder().filter(|_| storage::is_private());
    for (place, path) in copies.iter().flat_map(|folder| storage::children(folder)).enumerate() {
        let row = Row::new(file_name(&path)).value(size_of(&path)).opens(Screen::CopiedFile(path));
        rows.push(Row { starts_group: place == 0, ..row });
    }
    Page::new("Your files", WIDE, rows)
}

/// The cursor starts on the answer that loses nothing.
pub fn copy_page<C: HostCommand>(path: &Path) -> Page<C> {
    let keep = Row::new("Keep it").runs(Command::Back);
    let remove = Row::new("Remove it").runs(Command::RemoveCopy(path.into())).runs(Command::Back);
    Page::new(file_name(path), WIDE, [keep, remove])
        .note("This is the browser's copy. Your own file and your saves stay as they are.")
}

fn size_of(path: &Path) -> Message {
    let entries = storage::walk(path, WalkOptions::default(), |_| true).flatten();
    let bytes: u64 = entries.flat_map(|entry| storage::info(&entry.path)).map(|info| info.size_bytes).sum();
    format!("{:.1} MB", (bytes as f64 / 1e6).max(0.1)).into()
}
