//! Picks a folder or a file, by pad as well as by mouse.

use std::path::{Path, PathBuf};

use crate::frontend::command::{Browse, Command, HostCommand};
use crate::frontend::page::{Page, Row, WIDE};
use crate::text::Message;
use crate::ui::theme;
use crate::vfs::path::file_name;
use crate::vfs::storage::{self, Kind};

const COPY_HELP: &str = "Or drop it on this page. It is copied into the browser, and nothing is uploaded.";

pub fn page<C: HostCommand>(browse: &Browse<C>, folder: &Path) -> Page<C> {
    let entering =
        |folder: &Path, label| Command::EnterFolder { browse: browse.clone(), folder: folder.into(), label };

    let choosing = |row, path: &Path| Row { on_confirm: (browse.on_choice)(path.into()), ..row };

    // Where storage is private, its top holds only copies of what the player has chosen before.
    let is_top_of_copies = storage::is_private() && storage::user_folder().is_some_and(|top| top == folder);
    let mut rows = Vec::new();
    if is_top_of_copies {
        rows.push(Row::new("Choose a file…").help(COPY_HELP).runs(Command::Pick(Kind::File)));
        if browse.takes_folders {
            rows.push(Row::new("Choose a folder…").help(COPY_HELP).runs(Command::Pick(Kind::Folder)));
        }
    } else if browse.takes_folders {
        rows.push(choosing(Row::new("Use this folder"), folder));
    }
    if let Some(parent) = folder.parent()
        && !is_top_of_copies
    {
        // The cursor arrives on the folder that it came from.
        rows.push(Row::new("Up a folder").runs(entering(parent, label_of(folder))));
    }

    let first_entry = rows.len();
    let (folders, files): (Vec<_>, Vec<_>) =
        storage::children(folder).into_iter().partition(|path| storage::is_folder(path));
    for inner in other_drives(folder).iter().chain(&folders) {
        rows.push(Row::new(label_of(inner)).runs(entering(inner, Message::Empty)));
    }
    for file in files.iter().filter(|file| (browse.is_listed)(file)) {
        rows.push(choosing(Row::new(file_name(file)).color(theme::ACCENT), file));
    }
    if let Some(row) = rows.get_mut(first_entry) {
        row.starts_group = true;
    }

    let page = Page::new(browse.title, WIDE, rows);
    if is_top_of_copies { page } else { page.note(Message::verbatim(folder.display())) }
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
