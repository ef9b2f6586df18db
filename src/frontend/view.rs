//! Draws a page down the left of the picture, and remembers where its rows were for the mouse.
//!
//! All lengths are in the menus' pixels.

use std::ops::Range;
use std::time::Duration;

use glam::{Vec2, vec2};

use super::cards::{COLUMNS, CardGrid};
use super::command::HostCommand;
use super::logo;
use super::page::{Heading, Page, Row};
use crate::text::{self, Translator};
use crate::ui::{
    Align, Area, LINE_HEIGHT, ListCursor, Painter, PictureSlot, TEXT_HEIGHT, TextStyle, paragraph_size, theme,
};

/// Between a page's edges and its contents.
pub const MARGIN: f32 = 14.0;
pub const TITLE_TOP: f32 = 10.0;
const TITLE_RULE_TOP: f32 = 31.0;
const LOGO_TOP: f32 = 22.0;
const SLOGAN_TOP: f32 = 66.0;
/// Where the rows, or a note, begin under each kind of heading.
const BELOW_TITLE: f32 = 38.0;
const BELOW_LOGO: f32 = 98.0;
const BELOW_STUDIO: f32 = 146.0;
/// A note leaves the rest of the height to the rows.
const LONGEST_NOTE: f32 = 0.7;

const ROW_HEIGHT: f32 = 20.0;
/// Rows close up as far as this, if that lets all of them be seen.
const LEAST_ROW_HEIGHT: f32 = 17.0;
/// Between groups of rows, on a page that has room.
const GROUP_GAP: f32 = 9.0;
const METER_WIDTH: f32 = 52.0;
/// A meter leaves this much for its value, so that it stands still as the value changes.
const METER_VALUE_WIDTH: f32 = 38.0;
/// A value gives way to its label, down to this share of the row.
const LEAST_VALUE_SHARE: f32 = 0.4;
/// Round the card that has the cursor.
const CARD_FRAME: f32 = 2.0;
pub const FOOTER_HEIGHT: f32 = 28.0;

/// Help goes on a card beside the page, or on these lines under the rows if there is no room there.
const HELP_LINES: f32 = 3.0;
/// A save's thumbnail is this wide.
const NARROWEST_CARD: f32 = 192.0;
const WIDEST_CARD: f32 = 280.0;
const CARD_PADDING: f32 = 8.0;

/// A control's label, and what it does.
#[derive(Default)]
pub struct Hint {
    pub control: String,
    pub effect: String,
}

/// A row's words in the player's language.
struct RowText {
    label: String,
    value: String,
    help: String,
}

#[derive(Default)]
pub struct PageView {
    /// The thumbnail of the cursor's row.
    pub picture: PictureSlot,
    title: String,
    note: String,
    rows: Vec<RowText>,
    /// How many rows there was room for when it was last drawn.
    rows_shown: usize,
    /// Each row that was drawn, by its index.
    row_areas: Vec<(usize, Area)>,
    /// On the cursor's row, if it has a value to adjust.
    left_arrow: Option<Area>,
    /// That of the last page of cards.
    grid: CardGrid,
    seconds: f32,
}

impl PageView {
    /// It must be given each page before that is drawn.
    pub fn set_text(&mut self, page: &Page<impl HostCommand>, translator: &Translator) {
        self.title = translator.translate(&page.title);
        self.note = translator.translate(&page.note);
        let text_of = |row: &Row<_>| RowText {
            label: translator.translate(&row.label),
            value: translator.translate(&row.value),
            help: translator.translate(&row.help),
        };
        self.rows = page.rows.iter().map(text_of).collect();
    }

    pub fn animate(&mut self, elapsed: Duration) {
        // It starts again each hour, before a float loses its precision.
        self.seconds = (self.seconds + elapsed.as_secs_f32()) % 3600.0;
    }

    pub fn rows_shown(&self) -> usize {
        self.rows_shown
    }

    /// Each row that was drawn, by its index.
    pub fn row_areas(&self) -> &[(usize, Area)] {
        &self.row_areas
    }

    pub fn grid(&self) -> CardGrid {
        self.grid
    }

    pub fn width_of(&self, page: &Page<impl HostCommand>) -> f32 {
        if page.heading == Heading::Cards { self.grid.width() + 2.0 * MARGIN } else { page.width }
    }

    /// A row that is no card takes the mouse across the whole width of its page.
    pub fn row_at(&self, page: &Page<impl HostCommand>, point: Vec2) -> Option<usize> {
        let is_hit = |area: &Area| {
            area.contains(if page.heading == Heading::Cards { point } else { point.with_x(area.corner.x) })
        };
        let &(index, _) = self.row_areas.iter().find(|(_, area)| is_hit(area))?;
        (point.x < self.width_of(page) && index < page.rows.len()).then_some(index)
    }

    pub fn is_left_arrow_at(&self, point: Vec2) -> bool {
        self.left_arrow.is_some_and(|arrow| arrow.contains(point))
    }

    /// It scrolls `cursor` into view. With `has_cursor` false, no row is marked.
    pub fn draw(
        &mut self,
        page: &Page<impl HostCommand>,
        cursor: &mut ListCursor,
        has_cursor: bool,
        hints: &[&Hint],
        painter: &mut Painter,
    ) {
        let size = painter.size();
        let has_cards = page.heading == Heading::Cards;
        if has_cards {
            self.grid = CardGrid::fitting(size - Vec2::Y * (BELOW_TITLE + FOOTER_HEIGHT + 2.0 * CARD_FRAME));
        }
        let width = self.width_of(page);
        let inner_width = width - 2.0 * MARGIN;
        painter.fill(Area::new(0.0, 0.0, width, size.y), theme::BACKGROUND);
        painter.fill(Area::new(width, 0.0, 1.0, size.y), theme::DIM);
        let top = self.draw_heading(page.heading, inner_width, painter);

        let mut bottom = size.y - FOOTER_HEIGHT;
        let help = match self.rows.get(cursor.index) {
            Some(row) if has_cursor => row.help.as_str(),
            _ => "",
        };
        let room_beside = size.x - width - 2.0 * (MARGIN + CARD_PADDING);
        if room_beside >= NARROWEST_CARD {
            self.draw_help_card(help, room_beside.min(WIDEST_CARD), painter);
        } else if !has_cards && self.rows.iter().any(|row| !row.help.is_empty()) {
            let height = HELP_LINES * LINE_HEIGHT;
            painter.paragraph(help, Area::new(MARGIN, bottom - height, inner_width, height), theme::FAINT);
            bottom -= height + 4.0;
        }

        let room = Area::new(MARGIN, top, inner_width, bottom - top);
        self.row_areas.clear();
        self.left_arrow = None;
        if has_cards {
            self.draw_cards(room, cursor, painter);
        } else {
            self.draw_rows(page, room, cursor, has_cursor, painter);
        }
        draw_hints(hints, width, painter);
    }

    /// Returns where the rows begin.
    fn draw_heading(&self, heading: Heading, width: f32, painter: &mut Painter) -> f32 {
        if heading == Heading::Logo {
            logo::draw(vec2(MARGIN, LOGO_TOP), self.seconds, painter);
            painter.text(&self.title, vec2(MARGIN, SLOGAN_TOP), theme::FAINT);
            return BELOW_LOGO;
        }
        painter.text_within(&self.title, vec2(MARGIN, TITLE_TOP), width, theme::ACCENT);
        if heading == Heading::Studio {
            return BELOW_STUDIO;
        }
        painter.fill(Area::new(MARGIN, TITLE_RULE_TOP, width, 1.0), theme::ACCENT);
        if self.note.is_empty() {
            return BELOW_TITLE;
        }
        let height = paragraph_size(&self.note, width).y.min(painter.size().y * LONGEST_NOTE);
        painter.paragraph(&self.note, Area::new(MARGIN, BELOW_TITLE, width, height), theme::FAINT);
        BELOW_TITLE + height + 6.0
    }

    fn draw_rows(
        &mut self,
        page: &Page<impl HostCommand>,
        room: Area,
        cursor: &mut ListCursor,
        has_cursor: bool,
        painter: &mut Painter,
    ) {
        let len = page.rows.len();
        let groups = page.rows.iter().filter(|row| row.starts_group).count();
        let row_height = if len as f32 * LEAST_ROW_HEIGHT > room.size.y {
            ROW_HEIGHT
        } else {
            let share = (room.size.y - groups as f32 * GROUP_GAP / 2.0) / len as f32;
            share.floor().clamp(LEAST_ROW_HEIGHT, ROW_HEIGHT)
        };
        self.rows_shown = ((room.size.y / row_height) as usize).max(1);
        cursor.keep_in_view(len, self.rows_shown);
        let spare_height = (room.size.y - len as f32 * row_height).max(0.0);
        let gap = (spare_height / groups.max(1) as f32).floor().min(GROUP_GAP);

        let mut area = Area { size: room.size.with_y(row_height), ..room };
        for index in cursor.visible(len, self.rows_shown) {
            let row = &page.rows[index];
            if row.starts_group && index > cursor.first {
                painter.fill(
                    Area::new(MARGIN, area.corner.y + (gap / 2.0).floor(), area.size.x, 1.0),
                    theme::SURFACE,
                );
                area.corner.y += gap;
            }
            self.draw_row(row, index, area, has_cursor && index == cursor.index, painter);
            self.row_areas.push((index, area));
            area.corner.y += row_height;
        }

        draw_scroll_bar(
            Area { size: room.size.with_y(self.rows_shown as f32 * row_height), ..room },
            cursor.visible(len, self.rows_shown),
            len,
            painter,
        );
    }

    /// Draws each card's words, and leaves its picture and its strip to the caller.
    fn draw_cards(&mut self, room: Area, cursor: &mut ListCursor, painter: &mut Painter) {
        let len = self.rows.len();
        let line_count = len.div_ceil(COLUMNS);
        let lines_shown = self.grid.lines_within(room.size.y);
        let mut lines = ListCursor { index: cursor.index / COLUMNS, first: cursor.first / COLUMNS };
        lines.keep_in_view(line_count, lines_shown);
        cursor.first = lines.first * COLUMNS;
        self.rows_shown = lines_shown * COLUMNS;

        for (place, index) in cursor.visible(len, self.rows_shown).enumerate() {
            let card = self.grid.card(room.corner, place);
            let is_chosen = index == cursor.index;
            let or_chosen = |color| if is_chosen { theme::BACKGROUND } else { color };
            if is_chosen {
                painter.fill(card.grown(CARD_FRAME), theme::ACCENT);
            }
            let RowText { label, value, .. } = &self.rows[index];
            let at = vec2(card.corner.x + 1.0, card.end().y - TEXT_HEIGHT + 1.0);
            let style = TextStyle::new(or_chosen(theme::FAINT)).align(Align::Right);
            let value_width = painter.text(value, at.with_x(card.end().x - 1.0), style);
            painter.text_within(label, at, card.size.x - value_width - 6.0, or_chosen(theme::TEXT));
            self.row_areas.push((index, card));
        }
        draw_scroll_bar(room, lines.visible(line_count, lines_shown), line_count, painter);
    }

    /// It is laid out from the right: an arrow, the value, any meter, another arrow, and the label.
    fn draw_row(
        &mut self,
        row: &Row<impl HostCommand>,
        index: usize,
        area: Area,
        is_chosen: bool,
        painter: &mut Painter,
    ) {
        let words = &self.rows[index];
        let top = area.corner.y + ((area.size.y - TEXT_HEIGHT) / 2.0).ceil();
        let middle = top + 8.0;
        let or_chosen = |color| if is_chosen { theme::BACKGROUND } else { color };
        let has_arrows = is_chosen && row.on_adjust.is_some();
        if is_chosen {
            let bar =
                Area::new(area.corner.x - 6.0, area.corner.y + 1.0, area.size.x + 12.0, area.size.y - 1.0);
            painter.fill(bar, theme::ACCENT);
        }

        let mut right = area.end().x;
        if has_arrows {
            draw_arrow(vec2(right + 2.0, middle), -1.0, painter);
        }
        if row.on_adjust.is_some() {
            right -= 6.0;
        }

        let value_room =
            (area.size.x - text::width(&words.label) - 24.0).max(LEAST_VALUE_SHARE * area.size.x);
        let value_width = text::width(&words.value).min(value_room);
        painter.text_within(
            &words.value,
            vec2(right - value_width, top),
            value_width,
            or_chosen(theme::FAINT),
        );
        if let Some(fraction) = row.meter {
            right -= METER_VALUE_WIDTH + METER_WIDTH;
            painter.fill(Area::new(right, middle, METER_WIDTH, 1.0), or_chosen(theme::DIM));
            painter.fill(
                Area::new(right, middle - 2.0, (METER_WIDTH * fraction).round(), 5.0),
                or_chosen(theme::ACCENT),
            );
        } else {
            right -= value_width;
        }

        if has_arrows {
            draw_arrow(vec2(right - 9.0, middle), 1.0, painter);
            self.left_arrow = Some(Area::new(right - 24.0, area.corner.y, 36.0, area.size.y));
        }
        if !words.value.is_empty() {
            right -= 12.0;
        }
        let color = or_chosen(row.color.unwrap_or(theme::TEXT));
        painter.text_within(&words.label, vec2(area.corner.x, top), right - area.corner.x, color);
    }

    /// Draws the help, under any thumbnail, in the bottom right corner.
    fn draw_help_card(&self, help: &str, width: f32, painter: &mut Painter) {
        let picture = self.picture.get().map_or(Vec2::ZERO, |picture| picture.image.size().as_vec2());
        let words = paragraph_size(help, width);
        let gap = if picture.y > 0.0 && words.y > 0.0 { 6.0 } else { 0.0 };
        let size = vec2(words.x.max(picture.x), picture.y + gap + words.y);
        if size.y == 0.0 {
            return;
        }
        let corner = painter.size() - size - MARGIN - CARD_PADDING;
        painter.card(Area { corner, size }.grown(CARD_PADDING));
        painter.picture(&self.picture, corner);
        let below = Area { corner: corner + Vec2::Y * (picture.y + gap), size: vec2(width, words.y) };
        painter.paragraph(help, below, theme::TEXT);
    }
}

/// It goes in the margin beside `rows`, if only some of `len` are `shown`.
fn draw_scroll_bar(rows: Area, shown: Range<usize>, len: usize, painter: &mut Painter) {
    if shown.len() >= len {
        return;
    }
    let track = Area::new(rows.end().x + MARGIN - 5.0, rows.corner.y, 2.0, rows.size.y);
    let length = (track.size.y * shown.len() as f32 / len as f32).max(8.0).round();
    let offset = ((track.size.y - length) * shown.start as f32 / (len - shown.len()) as f32).round();
    painter.fill(track, theme::SURFACE);
    painter.fill(Area::new(track.corner.x, track.corner.y + offset, track.size.x, length), theme::FAINT);
}

/// It widens from its tip: to the right if `towards` is 1, and to the left if it is -1.
fn draw_arrow(tip: Vec2, towards: f32, painter: &mut Painter) {
    for step in [0.0, 1.0, 2.0, 3.0] {
        painter
            .fill(Area::new(tip.x + towards * step, tip.y - step, 1.0, 1.0 + 2.0 * step), theme::BACKGROUND);
    }
}

/// Draws as many as fit in the page's width, each as a key cap and a word.
pub fn draw_hints(hints: &[&Hint], page_width: f32, painter: &mut Painter) {
    const CAP_SIDE: f32 = 18.0;
    const SPACE: f32 = 4.0;

    let mut at = vec2(MARGIN, painter.size().y - FOOTER_HEIGHT + 5.0);
    for Hint { control, effect } in hints {
        let control_width = text::width(control);
        let cap = Area::new(at.x, at.y - 1.0, (control_width + 2.0 * SPACE).max(CAP_SIDE), CAP_SIDE);
        if cap.end().x + SPACE + text::width(effect) > page_width - SPACE {
            return;
        }
        painter.fill(cap, theme::SURFACE);
        painter.text(control, at + Vec2::X * (cap.size.x - control_width) / 2.0, theme::TEXT);
        at.x = cap.end().x + SPACE;
        at.x += painter.text(effect, at, theme::FAINT) + 3.0 * SPACE;
    }
}
