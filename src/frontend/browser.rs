//! Picks a folder or a file, by pad as well as by mouse.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::Player;
use super::page::{Page, Reach, Row, WIDE};
use crate::runtime::home::{children, has_extension, name_of};
use crate::runtime::{Error, library};
use crate::ui::theme;

type Take = Rc<dyn Fn(&mut Player, PathBuf, &mut Reach) -> Result<(), Error>>;

#[derive(Clone)]
pub struct Wanted {
    title: &'static str,
    /// With none, every file is listed.
    extensions: &'static [&'static str],
    takes_folders: bool,
    take: Take,
}

impl Wanted {
    pub fn file(
        title: &'static str,
        extensions: &'static [&'static str],
        take: impl Fn(&mut Player, PathBuf, &mut Reach) -> Result<(), Error> + 'static,
    ) -> Self {
        Self { title, extensions, takes_folders: false, take: Rc::new(take) }
    }

    pub fn or_folder(self) -> Self {
        Self { takes_folders: true, ..self }
    }

    fn taking(&self, label: impl Into<String>, path: &Path) -> Row {
        let (take, path) = (Rc::clone(&self.take), path.to_owned());
        Row::new(label).tries(move |player, reach| take(player, path.clone(), reach))
    }

    /// `then_at` is the row to arrive on.
    fn going(&self, label: impl Into<String>, folder: &Path, then_at: String) -> Row {
        let (wanted, folder) = (self.clone(), folder.to_owned());
        Row::new(label).does(move |player| {
            let (wanted, folder) = (wanted.clone(), folder.clone());
            player.menu.last_folder = Some(folder.clone());
            player.swap_screen(move |_| wanted.page(&folder));
            player.menu.seek(&then_at);
        })
    }

    fn page(&self, folder: &Path) -> Page {
        let label_of = |folder: &Path| format!("{}/", name_of(folder).trim_end_matches(['/', '\\']));
        let mut rows = Vec::from_iter(self.takes_folders.then(|| self.taking("Use this folder", folder)));
        rows.extend(folder.parent().map(|parent| self.going("Up a folder", parent, label_of(folder))));
        let fixed = rows.len();

        let (mut folders, mut files): (Vec<_>, _) =
            children(folder).into_iter().partition(|path| path.is_dir());
        if cfg!(windows) && folder.parent().is_none() {
            let drives = ('C'..='Z').map(|letter| PathBuf::from(format!("{letter}:\\")));
            folders.splice(..0, drives.filter(|drive| drive != folder && drive.exists()));
        }
        files.retain(|path| self.extensions.is_empty() || has_extension(path, self.extensions));
        rows.extend(folders.iter().map(|inner| self.going(label_of(inner), inner, String::new())));
        rows.extend(files.iter().map(|file| self.taking(name_of(file), file).tone(theme::ACCENT)));
        rows.get_mut(fixed).into_iter().for_each(|row| row.starts_group = true);
        Page::new(self.title, WIDE, rows).note(folder.display())
    }
}

impl Player {
    pub(super) fn browse(&mut self, wanted: Wanted) {
        let start = self.menu.last_folder.clone().or_else(library::user_folder).unwrap_or_else(|| "/".into());
        self.open(move |_| wanted.page(&start));
    }
}
