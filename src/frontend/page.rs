//! A page of a menu: rows in a column down the left of the picture, and how they look.

use std::path::PathBuf;
use std::rc::Rc;

use glam::{Vec2, vec2};

use super::{Player, Scene};
use crate::base::{Language, Palette, Rgb};
use crate::runtime::window::Desk;
use crate::runtime::{Error, Stage, thumbnail};
use crate::text::{self, translate};
use crate::ui::{Area, LINE_HEIGHT, Painter, PictureSlot, paragraph_size, theme};

pub const MARGIN: f32 = 14.0;
pub const NARROW: f32 = 220.0;
pub const WIDE: f32 = 340.0;
const ROW: f32 = 20.0;
/// Between groups of rows, on a page that has room.
const GAP: f32 = 9.0;
const FOOTER: f32 = 28.0;
const METER: f32 = 52.0;

/// What a row's deed can reach besides the player.
pub struct Reach<'a> {
    pub desk: &'a mut Desk,
    pub stage: &'a mut Stage,
}

/// An error is shown to the player.
pub type Deed = Rc<dyn Fn(&mut Player, &mut Reach) -> Result<(), Error>>;
/// Left is negative, and the amount grows while a direction is held.
pub type Turn = Rc<dyn Fn(&mut Player, &mut Reach, i32)>;

#[derive(Default)]
pub struct Row {
    pub label: String,
    pub value: String,
    pub help: String,
    pub deed: Option<Deed>,
    pub turn: Option<Turn>,
    /// From 0 to 1.
    pub meter: Option<f32>,
    pub tone: Option<Rgb>,
    pub starts_group: bool,
    pub thumbnail: Option<PathBuf>,
    /// What runs behind the launcher while this row is chosen.
    pub scene: Option<Scene>,
}

impl Row {
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    pub fn value(self, value: impl ToString) -> Self {
        Self { value: value.to_string(), ..self }
    }

    pub fn help(self, help: impl ToString) -> Self {
        Self { help: help.to_string(), ..self }
    }

    pub fn meter(self, fraction: f32) -> Self {
        Self { meter: Some(fraction), ..self }
    }

    pub fn tone(self, tone: Rgb) -> Self {
        Self { tone: Some(tone), ..self }
    }

    /// With a rule above it.
    pub fn apart(self) -> Self {
        Self { starts_group: true, ..self }
    }

    pub fn scene(self, scene: Scene) -> Self {
        Self { scene: Some(scene), ..self }
    }

    pub fn tries(self, deed: impl Fn(&mut Player, &mut Reach) -> Result<(), Error> + 'static) -> Self {
        Self { deed: Some(Rc::new(deed)), ..self }
    }

    pub fn does(self, deed: impl Fn(&mut Player) + 'static) -> Self {
        self.tries(move |player, _| {
            deed(player);
            Ok(())
        })
    }

    pub fn opens(self, screen: impl Fn(&Player) -> Page + Clone + 'static) -> Self {
        self.does(move |player| player.open(screen.clone()))
    }

    pub fn turns(self, turn: impl Fn(&mut Player, i32) + 'static) -> Self {
        Self { turn: Some(Rc::new(move |player, _, by| turn(player, by))), ..self }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Heading {
    #[default]
    Title,
    Logo,
    /// A title, and room under it that the studio fills.
    Studio,
}

#[derive(Default)]
pub struct Page {
    pub heading: Heading,
    pub title: String,
    /// Words between the title and the rows.
    pub note: String,
    pub rows: Vec<Row>,
    pub width: f32,

    /// The music plays on, so that its volume can be set.
    pub is_heard: bool,
    /// A drop on the window is a mod for this game.
    pub mods_of: Option<String>,
}

impl Page {
    pub fn new(title: impl Into<String>, width: f32, rows: impl IntoIterator<Item = Row>) -> Self {
        Self { title: title.into(), width, rows: rows.into_iter().collect(), ..Self::default() }
    }

    pub fn note(self, note: impl ToString) -> Self {
        Self { note: note.to_string(), ..self }
    }

    pub fn translated(mut self, language: Language) -> Self {
        let of_rows = self.rows.iter_mut().flat_map(|row| [&mut row.label, &mut row.value, &mut row.help]);
        of_rows.chain([&mut self.title, &mut self.note]).for_each(|text| *text = translate(text, language));
        self
    }
}

/// A control's label, and what it does.
pub type Hint = [String; 2];

/// How a page was last drawn, which is what the mouse points at.
#[derive(Default)]
pub struct Sheet {
    pub first_row: usize,
    /// Those that are on show.
    rows: Vec<Area>,
    pub rows_shown: usize,
    /// Where the chosen row's arrow to the left is.
    pub less: Option<Area>,
    pub picture: PictureSlot,
    pub seconds: f32,
}

impl Sheet {
    pub fn row_at(&self, page: &Page, point: Vec2) -> Option<usize> {
        let place = self.rows.iter().position(|row| row.contains(point.with_x(row.corner.x)));
        place.map(|place| self.first_row + place).filter(|&row| point.x < page.width && row < page.rows.len())
    }

    /// With `is_active` false, the cursor is elsewhere than in the rows.
    pub fn draw(
        &mut self,
        page: &Page,
        cursor: usize,
        is_active: bool,
        hints: &[&Hint],
        painter: &mut Painter,
    ) {
        let (size, width) = (painter.size(), page.width);

        painter.fill(Area::new(0.0, 0.0, width, size.y), theme::BACKGROUND);
        painter.fill(Area::new(width, 0.0, 1.0, size.y), theme::DIM);
        let top = self.draw_heading(page, painter);

        let mut bottom = size.y - FOOTER;
        let help = page.rows.get(cursor).filter(|_| is_active).map_or("", |row| &row.help);
        let beside = size.x - width - 2.0 * MARGIN - 16.0;
        if beside >= thumbnail::SIZE.x as f32 {
            self.draw_card(help, beside.min(280.0), painter);
        } else if page.rows.iter().any(|row| !row.help.is_empty()) {
            bottom -= 3.0 * LINE_HEIGHT + 4.0;
            painter.paragraph(
                help,
                Area::new(MARGIN, bottom + 4.0, width - 2.0 * MARGIN, 3.0 * LINE_HEIGHT),
                theme::FAINT,
            );
        }

        self.draw_rows(
            page,
            Area::new(MARGIN, top, width - 2.0 * MARGIN, bottom - top),
            cursor,
            is_active,
            painter,
        );
        draw_hints(hints, width, painter);
    }

    fn draw_rows(&mut self, page: &Page, room: Area, cursor: usize, is_active: bool, painter: &mut Painter) {
        self.rows_shown = ((room.size.y / ROW) as usize).max(1);
        let last_first = page.rows.len().saturating_sub(self.rows_shown);
        self.first_row =
            self.first_row.clamp((cursor + 1).saturating_sub(self.rows_shown), cursor).min(last_first);
        let spaced: f32 = page.rows.iter().map(|row| ROW + if row.starts_group { GAP } else { 0.0 }).sum();
        let gap = if spaced <= room.size.y { GAP } else { 0.0 };
        let mut area = Area { size: room.size.with_y(ROW), ..room };
        self.rows.clear();
        for (number, row) in page.rows.iter().enumerate().skip(self.first_row).take(self.rows_shown) {
            if row.starts_group && number > self.first_row {
                painter.fill(
                    Area::new(MARGIN, area.corner.y + (gap / 2.0).floor(), area.size.x, 1.0),
                    theme::SURFACE,
                );
                area.corner.y += gap;
            }
            self.draw_row(row, area, is_active && number == cursor, painter);
            self.rows.push(area);
            area.corner.y += ROW;
        }
        if last_first > 0 {
            let track = Area::new(page.width - 5.0, room.corner.y, 2.0, self.rows_shown as f32 * ROW);
            let length = (track.size.y * self.rows_shown as f32 / page.rows.len() as f32).max(8.0).round();
            let along = ((track.size.y - length) * self.first_row as f32 / last_first as f32).round();
            painter.fill(track, theme::SURFACE);
            painter.fill(Area::new(track.corner.x, track.corner.y + along, 2.0, length), theme::FAINT);
        }
    }

    /// Returns where the rows begin.
    fn draw_heading(&self, page: &Page, painter: &mut Painter) -> f32 {
        let room = page.width - 2.0 * MARGIN;
        if page.heading == Heading::Logo {
            draw_logo(self.seconds, painter);
            painter.text(&page.title, vec2(MARGIN, 66.0), theme::FAINT);
            return 98.0;
        }
        painter.text_within(&page.title, vec2(MARGIN, 10.0), room, theme::ACCENT);
        if page.heading == Heading::Studio {
            return super::studio::BOTTOM;
        }
        painter.fill(Area::new(MARGIN, 31.0, room, 1.0), theme::ACCENT);
        let height = paragraph_size(&page.note, room).y.min(painter.size().y * 0.7);
        painter.paragraph(&page.note, Area::new(MARGIN, 38.0, room, height), theme::FAINT);
        38.0 + if page.note.is_empty() { 0.0 } else { height + 6.0 }
    }

    fn draw_row(&mut self, row: &Row, area: Area, is_chosen: bool, painter: &mut Painter) {
        let (top, mut right) = (area.corner.y + 2.0, area.end().x);
        let [label, value] =
            if is_chosen { [theme::BACKGROUND; 2] } else { [row.tone.unwrap_or(theme::TEXT), theme::FAINT] };
        let has_arrows = is_chosen && row.turn.is_some();
        if is_chosen {
            painter.fill(
                Area::new(area.corner.x - 6.0, area.corner.y + 1.0, area.size.x + 12.0, ROW - 1.0),
                theme::ACCENT,
            );
            self.less = None;
        }
        if has_arrows {
            draw_arrow(vec2(right + 2.0, top + 8.0), -1.0, painter);
        }
        right -= if row.turn.is_some() { 6.0 } else { 0.0 };
        // A value gives way to its label, down to two fifths of the row.
        let room = (area.size.x - text::width(&row.label) - 24.0).max(0.4 * area.size.x);
        let width = text::width(&row.value).min(room);
        painter.text_within(&row.value, vec2(right - width, top), width, value);
        right -= width;
        if let Some(fraction) = row.meter {
            right += width - 38.0 - METER;
            let tone = if is_chosen { theme::BACKGROUND } else { theme::ACCENT };
            painter.fill(Area::new(right, top + 8.0, METER, 1.0), if is_chosen { tone } else { theme::DIM });
            painter.fill(Area::new(right, top + 6.0, (METER * fraction).round(), 5.0), tone);
        }
        if has_arrows {
            draw_arrow(vec2(right - 9.0, top + 8.0), 1.0, painter);
            self.less = Some(Area::new(right - 24.0, area.corner.y, 36.0, ROW));
        }
        let gap = if row.value.is_empty() { 0.0 } else { 12.0 };
        painter.text_within(&row.label, vec2(area.corner.x, top), right - gap - area.corner.x, label);
    }

    /// Help, under any picture, in the far corner.
    fn draw_card(&self, help: &str, room: f32, painter: &mut Painter) {
        let picture = self.picture.get().map_or(Vec2::ZERO, |picture| picture.image.size().as_vec2());
        let text = paragraph_size(help, room);
        let gap = if picture.y.min(text.y) > 0.0 { 6.0 } else { 0.0 };
        let size = vec2(text.x.max(picture.x), picture.y + gap + text.y);
        if size.y > 0.0 {
            let corner = painter.size() - size - MARGIN - 8.0;
            painter.card(Area { corner, size }.grown(8.0));
            painter.picture(&self.picture, corner);
            let below = Area { corner: corner + Vec2::Y * (picture.y + gap), size: vec2(room, text.y) };
            painter.paragraph(help, below, theme::TEXT);
        }
    }
}

/// From its tip, widening towards `way`.
fn draw_arrow(tip: Vec2, way: f32, painter: &mut Painter) {
    for step in [0.0, 1.0, 2.0, 3.0] {
        painter.fill(Area::new(tip.x + way * step, tip.y - step, 1.0, 1.0 + 2.0 * step), theme::BACKGROUND);
    }
}

fn draw_hints(hints: &[&Hint], width: f32, painter: &mut Painter) {
    let mut at = vec2(MARGIN, painter.size().y - FOOTER + 5.0);
    for [control, deed] in hints {
        let cap = Area::new(at.x, at.y - 1.0, (text::width(control) + 8.0).max(18.0), 18.0);
        if cap.end().x + 4.0 + text::width(deed) > width - 4.0 {
            return;
        }
        painter.fill(cap, theme::SURFACE);
        let indent = (cap.size.x - text::width(control)) / 2.0;
        painter.text(control, at + Vec2::X * indent, theme::TEXT);
        at.x = cap.end().x + 4.0;
        at.x += painter.text(deed, at, theme::FAINT) + 12.0;
    }
}

const LOGO: [&str; 9] = [
    "              ##                   ##       ",
    "              ##                   ##       ",
    "#####   ####  ##  #####  ####   #####  #### ",
    "##  ##     ## ## ##         ## ##  ## ##  ##",
    "##  ##  ##### ## ##      ##### ##  ## ######",
    "##  ## ##  ## ## ##     ##  ## ##  ## ##    ",
    "#####   ##### ##  #####  #####  #####  #####",
    "##                                          ",
    "##                                          ",
];

/// Its colours run through it by palette cycling, of course.
fn draw_logo(seconds: f32, painter: &mut Painter) {
    const CELL: f32 = 4.0;
    const HUES: u8 = 48;
    let mut rainbow = Palette::default();
    (0..HUES).for_each(|index| {
        rainbow[index] = Rgb(255, 170, 90).turned(i32::from(index) * 360 / i32::from(HUES))
    });
    rainbow.rotate(0..=HUES - 1, (seconds * 14.0) as u32);
    let colors = painter.add_palette(&rainbow);
    for (y, line) in (0..).zip(LOGO) {
        for (x, _) in (0_u8..).zip(line.bytes()).filter(|cell| cell.1 == b'#') {
            let cell = Area::new(MARGIN + CELL * f32::from(x), 22.0 + CELL * f32::from(y), CELL, CELL);
            painter.fill(Area { corner: cell.corner + 2.0, ..cell }, theme::SURFACE);
            painter.swatch(cell, colors, (x + y) % HUES);
        }
    }
}
