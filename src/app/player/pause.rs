//! The menu over a game, and its lists of saves.

use std::time::SystemTime;

use super::Player;
use super::page::{NARROW, Page, Reach, Row};
use crate::app::Error;
use crate::app::saves::{self, Shelf, Slot};
use crate::app::window::Flow;
use crate::game::Action;
use crate::ui::Tone;

const SLOTS_WIDTH: f32 = 240.0;

impl Player {
    pub(super) fn pause_page(&self) -> Page {
        let mut rows = vec![Row::new("Resume").does(Self::close_menus)];
        let holding = |label: &str, action: Action| {
            Row::new(label).does(move |player| {
                player.queued = action.into();
                player.close_menus();
            })
        };
        if self.feed.is_none() {
            rows.extend([
                holding("Quick save", Action::QuickSave).apart(),
                holding("Quick load", Action::QuickLoad),
                Row::new("Save").opens(Self::save_page),
                Row::new("Load").opens(|player| {
                    load_page(&player.session.saves.shelf, |player, slot, reach| {
                        player.session.resume(slot, &mut reach.stage.atlas)?;
                        reach.stage.particles.clear();
                        player.close_menus();
                        Ok(())
                    })
                }),
            ]);
        }
        rows.push(Row::new("Palette studio").apart().does(Self::open_studio));
        if self.feed.is_none() && !self.cheats.codes.is_empty() {
            rows.push(Row::new("Cheats").opens(Self::cheats_page));
        }
        rows.push(Row::new("Settings").opens(Self::settings_page));
        let quit = Row::new("Quit").does(|player| player.flow = Flow::Quit);
        match self.launcher {
            Some(_) => rows.extend([
                Row::new("All games").apart().tries(|player, reach| player.leave(reach.stage)),
                quit,
            ]),
            None => rows.push(quit.apart()),
        }
        Page::new("Paused", NARROW, rows)
    }

    fn cheats_page(&self) -> Page {
        let row = |code: &String| {
            let code = code.clone();
            Row::new(code.to_uppercase()).tries(move |player, reach| {
                reach.desk.controls.typed.extend(code.chars());
                player.close_menus();
                Ok(())
            })
        };
        Page::new("Cheats", NARROW, self.cheats.codes.iter().map(row))
    }

    fn save_page(&self) -> Page {
        let shelf = &self.session.saves.shelf;
        let slots = shelf.list();
        let row = |name: &'static str| {
            let empty = || Row::new(saves::title_of(name)).value("Empty").help(shelf.folder.display());
            let row =
                slots.iter().find(|slot| slot.name == name).map_or_else(empty, |slot| slot_row(shelf, slot));
            row.tries(move |player, reach| {
                player.session.save(name, &reach.stage.atlas);
                Ok(())
            })
        };
        Page::new("Save", SLOTS_WIDTH, saves::LETTERED.map(row))
    }
}

pub fn load_page(
    shelf: &Shelf,
    load: impl Fn(&mut Player, &str, &mut Reach) -> Result<(), Error> + Clone + 'static,
) -> Page {
    let row = |slot: &Slot| {
        let (name, load) = (slot.name.clone(), load.clone());
        slot_row(shelf, slot).tries(move |player, reach| load(player, &name, reach))
    };
    let page = Page::new("Load", SLOTS_WIDTH, shelf.list().iter().map(row));
    if page.rows.is_empty() {
        page.note(format_args!("Nothing is saved yet.\n\n{}", shelf.folder.display()))
    } else {
        page
    }
}

pub fn slot_row(shelf: &Shelf, slot: &Slot) -> Row {
    let row = Row::new(saves::title_of(&slot.name));
    match &slot.caption {
        Ok(caption) => Row {
            thumbnail: Some(shelf.thumbnail_path(&slot.name)),
            ..row.value(age_of(slot.written)).help(caption)
        },
        Err(error) => row.value("Unreadable").help(error).tone(Tone::Alarm),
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
