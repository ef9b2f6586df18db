//! The menu over a game.

use super::{Page, Row};
use crate::frontend::command::{Command, Screen};
use crate::frontend::games::command::{Exit, GamesCommand, GamesScreen};
use crate::frontend::page::NARROW;
use crate::frontend::screens::{Context, picture_rows};
use crate::game::SavePoint;
use crate::input::Action;
use crate::runtime::Playthrough;

pub fn page(playthrough: &Playthrough, has_launcher: bool, cx: &Context) -> Page {
    let game = &playthrough.session.game;
    // Saving, loading or cheating would take a replay off its course.
    let is_replay = playthrough.replay.is_some();

    let mut rows = vec![Row::new("Resume").runs(Command::CloseMenus)];
    if !is_replay {
        rows.extend(save_rows(game.status().save_point != SavePoint::Useless));
    }
    rows.extend(picture_rows(cx));
    if !is_replay && !game.cheat_codes().is_empty() {
        rows.push(Row::new("Cheats").opens(GamesScreen::Cheats));
    }
    rows.push(Row::new("Settings").opens(Screen::Settings));

    let quit = Row::new("Quit").runs(GamesCommand::Exit(Exit::Quit));
    if has_launcher {
        rows.push(Row::new("All games").starts_group().runs(GamesCommand::Exit(Exit::ToLauncher)));
        rows.push(quit);
    } else {
        rows.push(quit.starts_group());
    }
    Page::new("Paused", NARROW, rows)
}

fn save_rows(can_save: bool) -> Vec<Row> {
    // These go through a tick, so that a recording has them.
    let pressing =
        |action: Action| Row::new(action.info().title).runs(Command::Press(action)).runs(Command::CloseMenus);
    let load = Row::new("Load").opens(GamesScreen::Load);
    if can_save {
        let save = Row::new("Save").opens(GamesScreen::Save);
        vec![pressing(Action::QuickSave).starts_group(), pressing(Action::QuickLoad), save, load]
    } else {
        vec![pressing(Action::QuickLoad).starts_group(), load]
    }
}

pub fn cheats_page(playthrough: &Playthrough) -> Page {
    let codes = playthrough.session.game.cheat_codes();
    let row =
        |code: &str| Row::new(code.to_uppercase()).runs(Command::Type(code.into())).runs(Command::CloseMenus);
    Page::new("Cheats", NARROW, codes.into_iter().map(row))
}
