//! The menu over a game.

use super::Player;
use super::page::{NARROW, Page, Reach, Row, WIDE};
use crate::game::SavePoint;
use crate::input::Action;
use crate::runtime::Error;
use crate::runtime::window::Flow;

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
            let can_save = self.session.game.status().save_point != SavePoint::Useless;
            let slots = [
                can_save.then(|| holding("Quick save", Action::QuickSave)),
                Some(holding("Quick load", Action::QuickLoad)),
                can_save.then(|| Row::new("Save").opens(Self::save_page)),
                Some(Row::new("Load").opens(Self::resume_page)),
            ];
            let mut slots = slots.into_iter().flatten();
            rows.extend(slots.next().map(Row::apart));
            rows.extend(slots);
        }
        rows.push(Row::new("Palette studio").apart().does(Self::open_studio));
        if self.feed.is_none() && !self.session.game.cheat_codes().is_empty() {
            rows.push(Row::new("Cheats").opens(Self::cheats_page));
        }
        rows.push(Row::new("Settings").opens(Self::settings_page));
        let quit = leaving(Row::new("Quit"), |player, _| {
            player.flow = Flow::Quit;
            Ok(())
        });
        match self.launcher {
            Some(_) => rows.extend([
                leaving(Row::new("All games").apart(), |player, reach| player.leave(reach.stage)),
                quit,
            ]),
            None => rows.push(quit.apart()),
        }
        Page::new("Paused", NARROW, rows)
    }

    fn cheats_page(&self) -> Page {
        let row = |code: &str| {
            let code = code.to_owned();
            Row::new(code.to_uppercase()).tries(move |player, reach| {
                reach.desk.controls.type_text(&code);
                player.close_menus();
                Ok(())
            })
        };
        Page::new("Cheats", NARROW, self.session.game.cheat_codes().into_iter().map(row))
    }
}

/// It autosaves first, and asks before it leaves if that fails.
fn leaving(row: Row, leave: fn(&mut Player, &mut Reach) -> Result<(), Error>) -> Row {
    row.tries(move |player, reach| {
        let Err(error) = player.autosave_on_leaving(reach.stage) else { return leave(player, reach) };
        let cause = error.to_string();
        player.open(move |_| {
            let rows =
                [Row::new("Stay").does(Player::go_back), Row::new("Leave without saving").tries(leave)];
            Page::new("That did not work", WIDE, rows).note(&cause)
        });
        Ok(())
    })
}
