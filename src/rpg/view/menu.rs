use glam::{IVec2, ivec2};

use super::pen::{Align, Hue, Pen};
use super::sheet;
use crate::base::Rect;
use crate::rpg::content::{Stat, Text, words};
use crate::rpg::scenes::combat::Combat;
use crate::rpg::scenes::menu::{Menu, Page, Shape, Topic};
use crate::rpg::world::World;

pub fn draw(menu: &Menu, combat: Option<&Combat>, world: &World, pen: &mut Pen) {
    let shape = menu.shape(world);
    list(menu, &shape, pen);
    let (left, top) = (shape.outline.right + 3, shape.outline.top);
    let beside = Rect::new(
        left,
        top,
        (pen.half.x - 3).min(left + if matches!(menu.page, Page::Main) { 380 } else { 310 }),
        pen.half.y - 3,
    );
    match menu.entries.get(menu.cursor).map(|entry| &entry.topic) {
        Some(&Topic::Role(role)) => sheet::role(world.role(role), menu.tab, beside, world, pen),
        Some(&Topic::Fighter(number)) => {
            let fighter = combat.and_then(|combat| combat.fight.fighters.get(number));
            fighter.into_iter().for_each(|fighter| sheet::role(&fighter.role, menu.tab, beside, world, pen));
        }
        Some(&Topic::Item(item)) => sheet::item(item, beside, world, pen),
        Some(&Topic::Skill(skill, rank)) => {
            sheet::skill(&world.state.tables.skills[skill], rank, beside, pen)
        }
        Some(Topic::Text(text)) => sheet::note(text, beside, pen),
        _ if matches!(menu.page, Page::Main) => party(beside, shape.outline, world, pen),
        _ => {}
    }
}

fn party(area: Rect, list: Rect, world: &World, pen: &mut Pen) {
    let (step, room) = (sheet::CARD + 2, area.max() - area.min() + 3);
    let across = (room.x / step.x).max(1);
    for (number, (_, role)) in (0..across * (room.y / step.y)).zip(world.members()) {
        sheet::card(
            role,
            role[Stat::Hp],
            area.min() + step * ivec2(number % across, number / across),
            world,
            pen,
        );
    }
    let purse = Text::from("{} {}")
        .with(&world.state.tables.items[world.content.money].name)
        .with(world.state.bag.count(world.content.money));
    pen.plaque(
        &purse,
        ivec2(
            (list.right - pen.width(&purse) / 2 - 14).max(pen.width(&purse) / 2 + 17 - pen.half.x),
            list.bottom + 3,
        ),
        Hue::Gold,
    );
}

fn list(menu: &Menu, shape: &Shape, pen: &mut Pen) {
    let Rect { left, top, right, bottom } = shape.outline;
    pen.panel(shape.outline);
    if !menu.title.is_empty() {
        pen.paragraph(&menu.title, Rect::new(left + 10, top + 6, right - 10, 0), Align::Centre, Hue::Gold);
        pen.fill(Rect::new(left + 6, shape.top - 3, right - 6, shape.top - 3), Hue::Bronze, 160);
    }
    if menu.is_searchable() {
        pen.letters("◂", ivec2(left + 8, top + 6), Align::Left, Hue::Grey);
        pen.letters("▸", ivec2(right - 7, top + 6), Align::Right, Hue::Grey);
        if menu.entries.len() < shape.rows - 1 && menu.search.is_empty() {
            pen.text(
                &words("打拼音可搜尋", "Type to search"),
                ivec2((left + right) / 2, bottom - 22),
                Align::Centre,
                Hue::Bronze,
            );
        }
    }
    for (row, (number, entry)) in
        menu.entries.iter().enumerate().skip(menu.first).take(shape.rows).enumerate()
    {
        let (area, is_chosen) = (shape.row(row), number == menu.cursor);
        if is_chosen {
            pen.fill(area, Hue::Bronze, 150);
            pen.fill(Rect { right: area.left + 1, ..area }, Hue::Gold, u8::MAX);
        }
        let hue = match (entry.enabled, is_chosen) {
            (false, _) => Hue::Grey,
            (true, true) => Hue::Gold,
            (true, false) => Hue::Paper,
        };
        let room = area.right - area.left - 11 - pen.width(&entry.note);
        let indent = if matches!(menu.page, Page::Title | Page::Choice) {
            (room - pen.width(&entry.label)).max(0) / 2
        } else {
            0
        };
        pen.clipped(&entry.label, area.min() + ivec2(6 + indent, 1), room, hue);
        pen.text(&entry.note, ivec2(area.right - 4, area.top + 1), Align::Right, hue);
    }
    if menu.entries.len() > shape.rows {
        let along = |entry: usize| {
            shape.top + (shape.row(shape.rows).top - shape.top) * entry as i32 / menu.entries.len() as i32
        };
        pen.fill(
            Rect::spanning(
                IVec2::new(right - 2, along(menu.first)),
                IVec2::new(right - 1, along(menu.first + shape.rows)),
            ),
            Hue::Gold,
            200,
        );
    }
}
