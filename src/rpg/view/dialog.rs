//! Words over the map.

use glam::{IVec2, ivec2};

use super::landscape::Lens;
use super::pen::{Align, Hue, LINE, Pen};
use crate::base::Rect;
use crate::rpg::content::{Id, Speaker, Text};
use crate::rpg::scenes::dialog::Dialog;
use crate::rpg::world::Sketch;
use crate::rpg::world::World;

const PORTRAIT: i32 = 68;
const PLAQUE_TICKS: i32 = 150;
const LABEL_CELLS: u32 = 5;
const DOS_SCREEN: IVec2 = ivec2(320, 200);

pub fn portrait(figure: Id, corner: IVec2, world: &World, pen: &mut Pen) {
    let frame = Rect::spanning(corner, corner + PORTRAIT - 1);
    pen.fill(frame.grown(-1), Hue::Bronze, 70);
    if let Some(pic) = world.content.figures.get(&figure).and_then(|figure| figure.portrait) {
        let height = pen.gallery.frame(pic).map_or(0, |frame| frame.size.y);
        pen.centred(pic, corner + ivec2(PORTRAIT / 2, PORTRAIT - 1 - height + height / 2), pen.unfaded);
    }
    pen.outline(frame, Hue::Bronze);
}

pub fn draw(dialog: &Dialog, world: &World, pen: &mut Pen) {
    let Some(speaker) = dialog.speaker else {
        let lines = pen.lines(dialog.page(), (2 * pen.half.x - 40).min(440));
        let width = lines.iter().map(|line| crate::text::columns(line) as i32 * 8).max().unwrap_or(0);
        let text = Rect::around(ivec2(0, -pen.half.y / 4), ivec2(width / 2, lines.len() as i32 * LINE / 2));
        pen.panel(Rect::spanning(text.min() - ivec2(14, 8), text.max() + ivec2(14, 6)));
        pen.paragraph(dialog.page(), text, Align::Centre, Hue::Paper);
        return;
    };
    let (figure, name, on_top, on_right) = match speaker {
        Speaker::Role(id) => (Some(world.role(id).figure), &world.role(id).name, false, id == world.hero()),
        Speaker::Head { figure, on_top, on_right } => (figure, &Text::None, on_top, on_right),
    };
    let figure = figure
        .filter(|figure| world.content.figures.get(figure).is_some_and(|figure| figure.portrait.is_some()));
    let (half, margin) = ((pen.half.x - 2).min(280), if pen.half.x > 200 { 8 } else { 3 });
    let mut text = Rect::new(-half + margin + 1, 0, half - margin - 1, 0);
    match figure {
        Some(_) if on_right => text.right -= PORTRAIT + margin,
        Some(_) => text.left += PORTRAIT + margin,
        None => {}
    }
    let rows =
        pen.lines(dialog.page(), text.right + 1 - text.left).len() as i32 + i32::from(!name.is_empty());
    let height = (rows * LINE).max(PORTRAIT) + 2 * margin;
    let top = if on_top { margin - pen.half.y } else { pen.half.y - margin - height };
    pen.panel(Rect::new(-half, top, half - 1, top + height - 1));
    if let Some(figure) = figure {
        portrait(
            figure,
            ivec2(if on_right { half - margin - PORTRAIT } else { margin - half }, top + margin),
            world,
            pen,
        );
    }
    text.top = pen.paragraph(name, Rect { top: top + margin + 1, ..text }, Align::Left, Hue::Gold);
    pen.paragraph(dialog.page(), text, Align::Left, Hue::Paper);
    let tip = ivec2(text.right - 4, top + height - 5 + world.state.clock / 20 % 2);
    (0..4).for_each(|row| pen.fill(Rect::new(-row, -row, row, -row).moved(tip), Hue::Gold, u8::MAX));
}

fn footnote(text: &Text, pen: &mut Pen) {
    let corner = ivec2(6 - pen.half.x, pen.half.y - 20);
    pen.fill(Rect::new(-6, -2, pen.width(text) + 5, 17).moved(corner), Hue::Night, 170);
    pen.text(text, corner, Align::Left, Hue::Paper);
}

/// The name of the place, of those nearby, and what to do next.
pub fn captions(is_free: bool, world: &World, pen: &mut Pen) {
    let (now, place) = (&world.state, world.place());
    if !is_free || now.shade > 0 {
        return;
    }
    if now.clock - now.arrived_at < PLAQUE_TICKS && !place.name.is_empty() {
        pen.plaque(&place.name, ivec2(0, 8 - pen.half.y), Hue::Gold);
    }

    if world.is_outdoors() && world.content.compass.is_some_and(|compass| now.bag.count(compass) > 0) {
        footnote(&format!("{}, {}", now.hero.cell.x, now.hero.cell.y).into(), pen);
    }
    if let Some(quest) = world.content.journal.iter().find(|quest| quest.is_open(&now.flags)) {
        footnote(&Text::from("◆ {}").with(&quest.title), pen);
    }
    let (lens, is_shown) = (Lens::new(world.content.style.iso, world.focus(), pen.look), !pen.look.classic);
    let doors = now.tables.places.iter().filter(|_| world.is_outdoors() && is_shown);
    let doors = doors.filter_map(|(_, place)| Some((*place.doors.first()?, &place.name, true)));
    let labels = world
        .placed_events()
        .map(|(_, event)| (event.cell, &event.label, event.blocks || world.is_outdoors()))
        .chain(doors);
    for (cell, label, is_tall) in
        labels.filter(|entry| entry.0.manhattan_distance(now.hero.cell) <= LABEL_CELLS && !entry.1.is_empty())
    {
        let (at, half) = (
            lens.at(cell).round().as_ivec2() - IVec2::Y * if is_tall { 84 } else { 16 },
            pen.width(label) / 2 + 4,
        );
        pen.fill(Rect::new(-half, -1, half, 17).moved(at), Hue::Night, 170);
        pen.text(label, at, Align::Centre, Hue::Gold);
    }
}

pub fn sketches(world: &World, pen: &mut Pen) {
    for sketch in &world.state.memory.sketches {
        match sketch {
            Sketch::Text(at, text) => pen.text(text, at - DOS_SCREEN / 2, Align::Left, Hue::Paper),
            Sketch::Panel(at, size) => pen.panel(Rect::spanning(*at, at + size).moved(-DOS_SCREEN / 2)),
            Sketch::Picture(at, pic) => {
                pen.picture(*pic, (at - DOS_SCREEN / 2).as_vec2(), pen.unfaded, u8::MAX)
            }
        }
    }
}
