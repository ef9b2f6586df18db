//! The pages that list saves, to load one or to write one.

use std::time::SystemTime;

use super::Player;
use super::launcher::{Scene, playing};
use super::page::{NARROW, Page, Reach, Row};
use crate::runtime::Error;
use crate::runtime::saves::{self, SaveFolder, Slot};
use crate::ui::theme;

const SLOTS_WIDTH: f32 = 240.0;
/// Load lists the rest.
const EARLIER_RUNS_SHOWN: usize = 2;

impl Player {
    pub(super) fn save_page(&self) -> Page {
        let folder = &self.session.saves.folder;
        let slots = folder.list();
        let row = |name: &'static str| match slots.iter().find(|slot| slot.name == name) {
            Some(slot) => slot_row(slot).opens(move |player| player.overwrite_page(name)),
            None => Row::new(saves::title_of(name)).value("Empty").help(folder.path().display()).tries(
                move |player, reach| {
                    player.session.save(name, &reach.stage.atlas);
                    Ok(())
                },
            ),
        };
        Page::new("Save", SLOTS_WIDTH, saves::LETTERED.map(row))
    }

    /// The cursor starts on the answer that loses nothing.
    fn overwrite_page(&self, name: &'static str) -> Page {
        let slots = self.session.saves.folder.list();
        let old = slots.iter().find(|slot| slot.name == name).map(slot_row).unwrap_or_default();
        let keep = Row { label: "Keep it".into(), ..old }.does(Self::go_back);
        let replace = Row::new("Replace it").tries(move |player, reach| {
            player.session.save(name, &reach.stage.atlas);
            player.go_back();
            Ok(())
        });
        Page::new(saves::title_of(name), SLOTS_WIDTH, [keep, replace]).note("This slot has a save already.")
    }

    pub(super) fn resume_page(&self) -> Page {
        load_page(&self.session.saves.folder, |player, slot, reach| {
            player.session.resume(slot, &mut reach.stage.atlas)?;
            reach.stage.particles.clear();
            player.close_menus();
            Ok(())
        })
    }

    /// The ways into a game or a lone level: Continue and the runs before it, New game, and Load.
    pub(super) fn start_rows(&self, game: &str, start: &Scene) -> Vec<Row> {
        let folder = SaveFolder::new(&self.home, game, &start.game);
        let slots = folder.list();
        let continuing = |row: Row, slot: &Slot| {
            let start = start.clone();
            let name = slot.name.clone();
            row.tries(move |player, reach| player.play(&start, Some(&name), reach.stage))
        };

        let mut rows = Vec::new();
        let mut whole = slots.iter().filter(|slot| slot.caption.is_ok());
        if let Some(latest) = whole.next() {
            rows.push(continuing(Row { label: "Continue".into(), ..slot_row(latest) }, latest));
        }
        for slot in whole.filter(|slot| saves::is_of_earlier_run(&slot.name)).take(EARLIER_RUNS_SHOWN) {
            rows.push(continuing(slot_row(slot), slot));
        }
        rows.push(playing(Row::new("New game"), start.clone()));
        if !slots.is_empty() {
            let start = start.clone();
            rows.push(Row::new("Load").opens(move |_| {
                let start = start.clone();
                load_page(&folder, move |player, slot, reach| player.play(&start, Some(slot), reach.stage))
            }));
        }
        rows
    }

    /// One that has saves opens on a page of them.
    pub(super) fn open_custom_level(
        &mut self,
        game: &str,
        level: &Scene,
        reach: &mut Reach,
    ) -> Result<(), Error> {
        if SaveFolder::new(&self.home, game, &level.game).list().is_empty() {
            return self.play(level, None, reach.stage);
        }
        let game = game.to_owned();
        let level = level.clone();
        self.open(move |player| {
            let title = level.game.file_stem().unwrap_or_default().to_string_lossy();
            Page::new(title, NARROW, player.start_rows(&game, &level))
        });
        Ok(())
    }
}

fn load_page(
    folder: &SaveFolder,
    load: impl Fn(&mut Player, &str, &mut Reach) -> Result<(), Error> + Clone + 'static,
) -> Page {
    let row = |slot: &Slot| {
        let name = slot.name.clone();
        let load = load.clone();
        slot_row(slot).tries(move |player, reach| load(player, &name, reach))
    };
    let page = Page::new("Load", SLOTS_WIDTH, folder.list().iter().map(row));
    if page.rows.is_empty() {
        page.note(format_args!("Nothing is saved yet.\n\n{}", folder.path().display()))
    } else {
        page
    }
}

fn slot_row(slot: &Slot) -> Row {
    let row = Row::new(saves::title_of(&slot.name));
    match &slot.caption {
        Ok(caption) => {
            Row { thumbnail: Some(slot.thumbnail.clone()), ..row.value(age_of(slot.written)).help(caption) }
        }
        Err(error) => row.value("Unreadable").help(error).tone(theme::ERROR),
    }
}

fn age_of(written: SystemTime) -> String {
    match written.elapsed().unwrap_or_default().as_secs() / 60 {
        0 => "just now".into(),
        minutes @ ..60 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} h ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
