//! The page that shows the game in every look and palette file.

use super::Context;
use crate::frontend::command::{Command, HostCommand};
use crate::frontend::page::{Heading, Page, Row, WIDE};
use crate::frontend::thumbnails::colors_of;
use crate::text::Message;

/// Going back returns to the look at `before`. If it `remembers`, a choice is stored in the settings.
pub fn page<C: HostCommand>(before: usize, remembers: bool, cx: &Context) -> Page<C> {
    let rows = cx.palettes.sources().iter().enumerate().map(|(position, source)| {
        let count = colors_of(source.colors(false), &cx.own).len();
        let size =
            if count == 1 { "1 colour".into() } else { Message::from("{} colours").with(count.to_string()) };
        let mut help = vec![source.title(), size];
        let mut row = Row::new(source.title())
            .value(count.to_string())
            .previews(Command::SelectPalette(position))
            .runs(Command::SelectPalette(position));
        if remembers {
            help.push("Every game will start in the one that you choose.".into());
            row = row.runs(Command::RememberPalette);
        }
        row.help(Message::Lines(help)).runs(Command::Back)
    });
    Page {
        heading: Heading::Cards,
        cursor: Some(cx.palettes.position()),
        on_back: vec![Command::SelectPalette(before), Command::Back],
        ..Page::new("Looks", WIDE, rows)
    }
}
