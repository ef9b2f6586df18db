//! The screens that are one picture: the title, naming, defeat and the ending.

use glam::{IVec2, ivec2};

use super::pen::{Align, Hue, LINE, Pen};
use crate::base::Rect;
use crate::draw::PaletteRow;
use crate::rpg::content::{Pic, Text, words};
use crate::rpg::scenes::finale::Finale;
use crate::rpg::scenes::naming::{Key, Naming};
use crate::rpg::world::World;

/// A game that has no such picture gets words.
fn backdrop(pic: Option<Pic>, instead: &Text, pen: &mut Pen) {
    match pic.filter(|&pic| pen.gallery.frame(pic).is_some()) {
        Some(pic) => pen.centred(pic, IVec2::ZERO, PaletteRow::default()),
        None => pen.text(instead, ivec2(0, -40), Align::Centre, Hue::Gold),
    }
}

pub fn title(world: &World, pen: &mut Pen) {
    backdrop(world.content.style.title_picture, &world.content.style.title, pen);
}

pub fn defeat(world: &World, pen: &mut Pen) {
    let picture = world.content.style.defeat_picture;
    backdrop(
        picture,
        &words("勝敗乃兵家常事，少俠請重新來過。", "Even heroes fall. Rise, and try again."),
        pen,
    );
    if picture.is_some() {
        // The original's picture is a form, with a blank for the name.
        pen.text(&world.role(world.hero()).name, ivec2(-62, -56), Align::Left, Hue::Red);
    }
}

pub fn finale(finale: &Finale, world: &World, pen: &mut Pen) {
    let Some(slide) = finale.slide(world) else { return };
    if let Some((pic, frame)) = slide.pic.and_then(|pic| Some((pic, pen.gallery.frame(pic)?))) {
        // One that is taller than the view scrolls through it.
        let spare = (frame.size.y - 2 * pen.half.y).max(0);
        let scrolled =
            slide.ticks.map_or(spare / 2, |ticks| spare * finale.ticks as i32 / ticks.max(1) as i32);
        pen.centred(pic, IVec2::Y * (spare / 2 - scrolled), PaletteRow::default());
    }
    if !slide.text.is_empty() {
        let (text, half) =
            (slide.text.replace("{hero}", &world.role(world.hero()).name), (pen.half.x - 12).min(260));
        let height = pen.lines(&text, 2 * half).len() as i32 * LINE;
        let top = if slide.pic.is_some() { pen.half.y - 50 - height / 2 } else { -height / 2 };
        pen.fill(Rect { top: top - 10, bottom: top + height + 7, ..pen.view() }, Hue::Night, 190);
        pen.paragraph(&text, Rect::new(-half, top, half - 1, 0), Align::Centre, Hue::Paper);
    }
}

pub fn naming(naming: &Naming, world: &World, pen: &mut Pen) {
    pen.panel(Rect::new(-150, -96, 149, 95));
    pen.text(&words("請問尊姓大名？", "What is your name?"), ivec2(0, -89), Align::Centre, Hue::Gold);
    pen.fill(Rect::new(-70, -50, 69, -50), Hue::Bronze, u8::MAX);
    let caret = if world.state.clock / 30 % 2 == 0 { "_" } else { " " };
    match (naming.name.as_str(), naming.letters.as_str()) {
        ("", "") => {
            pen.text(&world.role(world.hero()).name, ivec2(0, -68), Align::Centre, Hue::Grey);
            pen.text(
                &words("輸入拼音，按數字選字", "Pinyin, or a Capital for English"),
                ivec2(0, -46),
                Align::Centre,
                Hue::Bronze,
            );
        }
        (name, letters) => {
            pen.letters(name, ivec2(0, -68), Align::Centre, Hue::Paper);
            pen.letters(&format!("{letters}{caret}"), ivec2(0, -46), Align::Centre, Hue::Blue);
        }
    }
    let chosen = naming.chosen().map(|key| key.0);
    for (key, area) in naming.keys() {
        let (at, hue) = (
            ivec2(area.centre().x + 1, area.top + 2),
            if Some(key) == chosen { Hue::Gold } else { Hue::Paper },
        );
        pen.fill(area, Hue::Bronze, if Some(key) == chosen { 190 } else { 50 });
        match key {
            Key::Candidate(letter, number) => {
                pen.letters(&number.to_string(), at - IVec2::X * 13, Align::Left, Hue::Grey);
                pen.letters(&letter.to_string(), at - IVec2::X * 4, Align::Left, hue);
            }
            Key::Letter(letter) => pen.letters(&letter.to_string(), at, Align::Centre, hue),
            Key::Turn(by) => pen.letters(if by < 0 { "◂" } else { "▸" }, at, Align::Centre, hue),
            Key::Erase => pen.letters("←", at, Align::Centre, hue),
            Key::Latin => pen.letters("Abc", at, Align::Centre, hue),
            Key::Done => pen.text(&words("確定", "Done"), at, Align::Centre, hue),
        }
    }
}
