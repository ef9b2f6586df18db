//! The pages that list saves, to load one or to write one.

use super::{Page, Row};
use crate::base::time::{self, SystemTime};
use crate::frontend::command::Command;
use crate::frontend::games::command::{GamesCommand, GamesScreen, Launch};
use crate::frontend::screens::Context;
use crate::runtime::saves::{SaveFolder, SlotInfo, slots};
use crate::runtime::thumbnail;
use crate::text::Message;
use crate::ui::theme;

const WIDTH: f32 = 240.0;
/// Load lists the rest.
const EARLIER_RUNS_SHOWN: usize = 2;
const MINUTES_AN_HOUR: u64 = 60;
const MINUTES_A_DAY: u64 = 24 * MINUTES_AN_HOUR;

pub fn save_page(folder: &SaveFolder) -> Page {
    let saves = folder.list();
    let rows = slots::LETTERED.map(|slot| match saves.iter().find(|save| save.name == slot) {
        Some(save) => row_of(save).opens(GamesScreen::ConfirmOverwrite { slot }),
        None => Row::new(slots::title_of(slot))
            .value("Empty")
            .help(Message::verbatim(folder.path().display()))
            .runs(GamesCommand::Save(slot)),
    });
    Page::new("Save", WIDTH, rows)
}

/// The cursor starts on the answer that loses nothing.
pub fn overwrite_page(slot: &'static str, folder: &SaveFolder) -> Page {
    let saves = folder.list();
    let old = saves.iter().find(|save| save.name == slot).map_or_else(|| Row::new(Message::Empty), row_of);
    let keep = Row { label: "Keep it".into(), ..old }.runs(Command::Back);
    let replace = Row::new("Replace it").runs(GamesCommand::Save(slot)).runs(Command::Back);
    Page::new(slots::title_of(slot), WIDTH, [keep, replace]).note("This slot has a save already.")
}

/// The saves of the game that is running.
pub fn load_page(folder: &SaveFolder) -> Page {
    list_page(folder, |save| {
        row_of(save).runs(GamesCommand::Load(save.name.clone())).runs(Command::CloseMenus)
    })
}

pub fn load_at_launch_page(game_id: &str, launch: &Launch, cx: &Context) -> Page {
    list_page(&SaveFolder::new(cx.home, game_id, &launch.game), |save| launching_row(save, launch))
}

/// The ways into a game or a lone level: Continue and the runs before it, New game, and Load.
pub fn start_rows(game_id: &str, launch: &Launch, cx: &Context) -> Vec<Row> {
    let saves = SaveFolder::new(cx.home, game_id, &launch.game).list();
    let mut readable = saves.iter().filter(|save| save.caption.is_ok());

    let mut rows = Vec::new();
    if let Some(latest) = readable.next() {
        rows.push(Row { label: "Continue".into(), ..launching_row(latest, launch) });
    }
    for save in readable.filter(|save| slots::is_of_earlier_run(&save.name)).take(EARLIER_RUNS_SHOWN) {
        rows.push(launching_row(save, launch));
    }
    rows.push(
        Row::new("New game")
            .previews(GamesCommand::ShowBackdrop(launch.clone()))
            .runs(GamesCommand::Play { launch: launch.clone(), slot: None }),
    );
    if !saves.is_empty() {
        rows.push(
            Row::new("Load")
                .opens(GamesScreen::LoadAtLaunch { game_id: game_id.into(), launch: launch.clone() }),
        );
    }
    rows
}

fn list_page(folder: &SaveFolder, row: impl Fn(&SlotInfo) -> Row) -> Page {
    let page = Page::new("Load", WIDTH, folder.list().iter().map(row));
    if !page.rows.is_empty() {
        return page;
    }
    let place = Message::verbatim(folder.path().display());
    page.note(Message::Lines(vec!["Nothing is saved yet.".into(), Message::Empty, place]))
}

fn launching_row(save: &SlotInfo, launch: &Launch) -> Row {
    row_of(save).runs(GamesCommand::Play { launch: launch.clone(), slot: Some(save.name.clone()) })
}

fn row_of(save: &SlotInfo) -> Row {
    let row = Row::new(slots::title_of(&save.name));
    let path = save.thumbnail.clone();
    match &save.caption {
        Ok(caption) => Row { thumbnail: Some(Box::new(move || thumbnail::open(&path))), ..row }
            .value(age_of(save.written))
            .help(Message::from_english(caption, &["Level {}"])),
        Err(error) => row.value("Unreadable").help(Message::verbatim(error)).color(theme::ERROR),
    }
}

fn age_of(written: SystemTime) -> Message {
    let minutes = time::wall_clock().duration_since(written).unwrap_or_default().as_secs() / 60;
    if minutes == 0 {
        "just now".into()
    } else if minutes < MINUTES_AN_HOUR {
        Message::from("{} min ago").with(minutes.to_string())
    } else if minutes < 2 * MINUTES_A_DAY {
        Message::from("{} h ago").with((minutes / MINUTES_AN_HOUR).to_string())
    } else {
        Message::from("{} days ago").with((minutes / MINUTES_A_DAY).to_string())
    }
}
