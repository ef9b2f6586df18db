//! Draws a menu, and beside it whatever its cursor is on.

use glam::{IVec2, ivec2};

use super::colors::{BRONZE, CREAM, GOLD, GREY};
use super::details;
use super::painter::ScenePainter;
use crate::base::Rect;
use crate::rpg::content::{Stat, words};
use crate::rpg::scenes::combat::Combat;
use crate::rpg::scenes::entries::{Entry, Page, Topic};
use crate::rpg::scenes::menu::{Menu, MenuLayout, purse};
use crate::ui::Align;

/// Between a menu and what is beside it, and from that to the view's edge.
const GAP_PX: i32 = 3;
const MAX_PARTY_WIDTH: i32 = 380;
const MAX_DETAILS_WIDTH: i32 = 310;

pub fn draw(menu: &Menu, combat: Option<&Combat>, painter: &mut ScenePainter) {
    let world = painter.cx.world;
    let layout = menu.layout(world);
    draw_list(menu, &layout, painter);

    let is_main = matches!(menu.page, Page::Main);
    let left = layout.outline.right + GAP_PX;
    let most_width = if is_main { MAX_PARTY_WIDTH } else { MAX_DETAILS_WIDTH };
    let right = (painter.half.x - GAP_PX).min(left + most_width);
    let beside = Rect::new(left, layout.outline.top, right, painter.half.y - GAP_PX);

    match menu.chosen().map_or(&Topic::None, |entry| &entry.topic) {
        Topic::Role(role) => details::draw_role(world.role(*role), menu.tab, beside, painter),
        Topic::Fighter(number) => {
            if let Some(fighter) = combat.and_then(|combat| combat.fight.fighters.get(*number)) {
                details::draw_role(&fighter.role, menu.tab, beside, painter);
            }
        }
        Topic::Item(item) => details::draw_item(*item, beside, painter),
        Topic::Skill(skill, rank) => {
            details::draw_skill(&world.state.tables.skills[*skill], *rank, beside, painter)
        }
        Topic::Text(text) => details::draw_note(text, beside, painter),
        Topic::None if is_main => {
            draw_party(beside, painter);
            draw_purse(layout.outline, painter);
        }
        Topic::None => {}
    }
}

/// A card for each member that there is room for.
fn draw_party(room: Rect, painter: &mut ScenePainter) {
    const SPACING: i32 = 2;

    let pitch = details::CARD_SIZE + SPACING;
    let grid = (room.max() - room.min() + 1 + SPACING) / pitch;
    let columns = grid.x.max(1);
    for (number, (_, role)) in (0..columns * grid.y).zip(painter.cx.world.members()) {
        let corner = room.min() + pitch * ivec2(number % columns, number / columns);
        details::draw_card(role, role[Stat::Hp], corner, painter);
    }
}

/// Under the menu and flush with its right side, unless that would take it out of the view.
fn draw_purse(menu: Rect, painter: &mut ScenePainter) {
    let text = purse(painter.cx.world);
    let half_width = painter.plaque_half_width(&text);
    let x = (menu.right - half_width).max(GAP_PX - painter.half.x + half_width);
    painter.plaque(&text, ivec2(x, menu.bottom + GAP_PX), GOLD);
}

fn draw_list(menu: &Menu, layout: &MenuLayout, painter: &mut ScenePainter) {
    let Rect { left, top, right, .. } = layout.outline;
    painter.panel(layout.outline);
    if !menu.title.is_empty() {
        painter.paragraph(&menu.title, ivec2(left + 10, top + 6), right - left - 19, Align::Center, GOLD);
        let rule_y = layout.rows_top - 3;
        painter.tint(Rect::new(left + 6, rule_y, right - 6, rule_y), BRONZE, 160);
    }
    if menu.is_searchable() {
        draw_search_hints(menu, layout, painter);
    }

    for (row, number) in menu.cursor.visible(menu.entries.len(), layout.rows).enumerate() {
        draw_entry(menu, number, layout.row(row), painter);
    }
    if menu.entries.len() > layout.rows {
        draw_scroll_bar(menu, layout, painter);
    }
}

/// Arrows for the tabs, and where there is room, a line that says how to search.
fn draw_search_hints(menu: &Menu, layout: &MenuLayout, painter: &mut ScenePainter) {
    let Rect { left, top, right, bottom } = layout.outline;
    painter.verbatim("◂", ivec2(left + 8, top + 6), Align::Left, GREY);
    painter.verbatim("▸", ivec2(right - 7, top + 6), Align::Right, GREY);
    if menu.entries.len() + 1 < layout.rows && menu.search.is_empty() {
        let hint = words("打拼音可搜尋", "Type to search");
        painter.text(&hint, ivec2((left + right) / 2, bottom - 22), Align::Center, BRONZE);
    }
}

fn draw_entry(menu: &Menu, number: usize, area: Rect, painter: &mut ScenePainter) {
    let Entry { label, note, enabled, .. } = &menu.entries[number];
    let is_chosen = number == menu.cursor.index;
    if is_chosen {
        painter.tint(area, BRONZE, 150);
        painter.fill(Rect { right: area.left + 1, ..area }, GOLD);
    }
    let color = match (enabled, is_chosen) {
        (false, _) => GREY,
        (true, true) => GOLD,
        (true, false) => CREAM,
    };

    let room = area.right - area.left - 11 - painter.width(note);
    let is_centred = matches!(menu.page, Page::Title | Page::Choice);
    let indent = if is_centred { (room - painter.width(label)).max(0) / 2 } else { 0 };
    painter.clipped_text(label, area.min() + ivec2(6 + indent, 1), room, color);
    painter.text(note, ivec2(area.right - 4, area.top + 1), Align::Right, color);
}

fn draw_scroll_bar(menu: &Menu, layout: &MenuLayout, painter: &mut ScenePainter) {
    let y_of =
        |entry: usize| layout.rows_top + layout.rows_height() * entry as i32 / menu.entries.len() as i32;
    let top = IVec2::new(layout.outline.right - 2, y_of(menu.cursor.first));
    let bottom = IVec2::new(layout.outline.right - 1, y_of(menu.cursor.first + layout.rows));
    painter.tint(Rect::spanning(top, bottom), GOLD, 200);
}
