//! Draws the screens that have no map: the title, naming, defeat and the ending.

use glam::{IVec2, ivec2};

use super::colors::{BLUE, BRONZE, CREAM, DARK, GOLD, GREY, RED};
use super::painter::ScenePainter;
use crate::base::Rect;
use crate::draw::PaletteRow;
use crate::rpg::content::{Pic, Slide, Text, words};
use crate::rpg::scenes::finale::Finale;
use crate::rpg::scenes::naming::{KeyCap, Naming, NamingKey};
use crate::ui::Align;

const TICKS_PER_CARET_BLINK: i32 = 30;
const MAX_SLIDE_TEXT_HALF_WIDTH: i32 = 260;

pub fn draw_title(painter: &mut ScenePainter) {
    let style = &painter.cx.world.content.style;
    draw_backdrop(style.title_picture, &style.title, painter);
}

pub fn draw_defeat(painter: &mut ScenePainter) {
    let world = painter.cx.world;
    let picture = world.content.style.defeat_picture;
    let consolation = words("勝敗乃兵家常事，少俠請重新來過。", "Even heroes fall. Rise, and try again.");
    draw_backdrop(picture, &consolation, painter);
    if picture.is_some() {
        // The original's picture is a form, with a blank for the name.
        painter.text(&world.role(world.hero()).name, ivec2(-62, -56), Align::Left, RED);
    }
}

/// A game that has no such picture gets words.
fn draw_backdrop(picture: Option<Pic>, instead: &Text, painter: &mut ScenePainter) {
    match picture {
        Some(pic) if painter.cx.assets.frame(pic).is_some() => {
            painter.centred_picture(pic, IVec2::ZERO, PaletteRow::default());
        }
        _ => painter.text(instead, ivec2(0, -40), Align::Center, GOLD),
    }
}

pub fn draw_finale(finale: &Finale, painter: &mut ScenePainter) {
    let Some(slide) = finale.slide(painter.cx.world) else { return };
    if let Some(pic) = slide.pic
        && let Some(frame) = painter.cx.assets.frame(pic)
    {
        // A picture that is taller than the view scrolls through it, if the slide has a set time.
        let excess = (frame.size.y - 2 * painter.half.y).max(0);
        let scrolled = match slide.ticks {
            Some(ticks) => excess * finale.ticks as i32 / ticks.max(1) as i32,
            None => excess / 2,
        };
        painter.centred_picture(pic, IVec2::Y * (excess / 2 - scrolled), PaletteRow::default());
    }
    if !slide.text.is_empty() {
        draw_slide_text(slide, painter);
    }
}

/// On a dark band, low over a picture and otherwise in the middle.
fn draw_slide_text(slide: &Slide, painter: &mut ScenePainter) {
    let world = painter.cx.world;
    let text = slide.text.replace("{hero}", &world.role(world.hero()).name);
    let half_width = (painter.half.x - 12).min(MAX_SLIDE_TEXT_HALF_WIDTH);
    let height = painter.paragraph_size(&text, 2 * half_width).y;
    let middle = if slide.pic.is_some() { painter.half.y - 50 } else { 0 };
    let top = middle - height / 2;
    painter.tint(Rect { top: top - 10, bottom: top + height + 7, ..painter.view() }, DARK, 190);
    painter.paragraph(&text, ivec2(-half_width, top), 2 * half_width, Align::Center, CREAM);
}

pub fn draw_naming(naming: &Naming, painter: &mut ScenePainter) {
    const NAME_AT: IVec2 = ivec2(0, -68);
    const LETTERS_AT: IVec2 = ivec2(0, -46);

    let world = painter.cx.world;
    painter.panel(Rect::new(-150, -96, 149, 95));
    painter.text(&words("請問尊姓大名？", "What is your name?"), ivec2(0, -89), Align::Center, GOLD);
    painter.fill(Rect::new(-70, -50, 69, -50), BRONZE);

    if naming.name.is_empty() && naming.letters.is_empty() {
        painter.text(&world.role(world.hero()).name, NAME_AT, Align::Center, GREY);
        let hint = words("輸入拼音，按數字選字", "Pinyin, or a Capital for English");
        painter.text(&hint, LETTERS_AT, Align::Center, BRONZE);
    } else {
        let caret = if world.state.clock / TICKS_PER_CARET_BLINK % 2 == 0 { '_' } else { ' ' };
        painter.verbatim(&naming.name, NAME_AT, Align::Center, CREAM);
        painter.verbatim(format_args!("{}{caret}", naming.letters), LETTERS_AT, Align::Center, BLUE);
    }

    let chosen = naming.chosen().key;
    for cap in naming.key_caps() {
        draw_key_cap(cap, chosen, painter);
    }
}

fn draw_key_cap(KeyCap { key, area }: KeyCap, chosen: NamingKey, painter: &mut ScenePainter) {
    painter.tint(area, BRONZE, if key == chosen { 190 } else { 50 });
    let color = if key == chosen { GOLD } else { CREAM };
    let at = ivec2(area.centre().x + 1, area.top + 2);
    match key {
        NamingKey::Candidate { character, number } => {
            painter.verbatim(number, at - IVec2::X * 13, Align::Left, GREY);
            painter.verbatim(character, at - IVec2::X * 4, Align::Left, color);
        }
        NamingKey::Letter(letter) => painter.verbatim(letter, at, Align::Center, color),
        NamingKey::PreviousPage => painter.verbatim("◂", at, Align::Center, color),
        NamingKey::NextPage => painter.verbatim("▸", at, Align::Center, color),
        NamingKey::Erase => painter.verbatim("←", at, Align::Center, color),
        NamingKey::Latin => painter.verbatim("Abc", at, Align::Center, color),
        NamingKey::Done => painter.text(&words("確定", "Done"), at, Align::Center, color),
    }
}
