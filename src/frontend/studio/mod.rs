//! The palette studio's state: which colour and ramp are picked, from its grid or from the picture.

mod draw;

use std::ops::RangeInclusive;

use glam::{Vec2, vec2};

use super::command::StudioCommand;
use super::menu::MenuInput;
use super::page::NARROW;
use super::view::MARGIN;
use crate::base::Palette;
use crate::game::Game;
use crate::render;
use crate::runtime::Session;
use crate::ui::Area;

const COLUMNS: u8 = 16;
const CELL: Vec2 = vec2(12.0, 7.0);
const GRID: Area = Area::new(MARGIN, 30.0, COLUMNS as f32 * CELL.x, COLUMNS as f32 * CELL.y);
/// Not 0, which is black and seldom drawn.
const FIRST_INDEX: u8 = 20;
/// Neighbours that are further apart than this in Oklab belong to different ramps.
const MAX_SHADE_DISTANCE: f32 = 0.2;
/// A ramp reaches no further than this to either side of the picked colour.
const MAX_RAMP_REACH: u8 = 15;

/// Where the cursor is.
#[derive(Clone, Copy, PartialEq)]
enum Focus {
    Rows,
    Grid,
    /// In the grid too, at the far end of a ramp that starts at this index.
    RampFrom(u8),
    Picture,
}

/// The mouse or the pad's cross, over the picture.
#[derive(Clone, Copy)]
struct Crosshair {
    /// In the menus' pixels.
    position: Vec2,
    /// That of the pixel under it.
    index: Option<u8>,
}

pub struct Studio {
    /// Whether the game goes on behind it.
    pub is_running: bool,
    /// The colour that is picked.
    pub index: u8,
    pub ramp: RangeInclusive<u8>,
    /// The picked colour stays lit up when the cursor leaves the grid.
    pub keeps_highlight: bool,
    has_been_opened: bool,
    focus: Focus,
    crosshair: Option<Crosshair>,
    /// As they are on screen now.
    colors: Palette,
    /// For each index, whether the game has been seen to cycle it.
    is_cycling: [bool; 256],
    /// The game's palette that those were seen in.
    steady: Palette,
}

impl Default for Studio {
    fn default() -> Self {
        Self {
            is_running: false,
            index: 0,
            ramp: 0..=0,
            keeps_highlight: false,
            has_been_opened: false,
            focus: Focus::Rows,
            crosshair: None,
            colors: Palette::default(),
            is_cycling: [false; _],
            steady: Palette::default(),
        }
    }
}

impl Studio {
    pub fn open(&mut self, is_running: bool, session: &Session<impl Game + ?Sized>) {
        if !self.has_been_opened {
            self.has_been_opened = true;
            self.is_running = is_running;
            self.pick(FIRST_INDEX.min(last_index_of(&session.game.palette())), session);
        }
    }

    /// The index to light up in the picture.
    pub fn highlight(&self) -> Option<u8> {
        (self.keeps_highlight || self.focus == Focus::Grid).then_some(self.index)
    }

    /// Whether the cursor is in the grid or the picture, and not in the rows.
    pub fn has_cursor(&self) -> bool {
        self.focus != Focus::Rows
    }

    pub fn release_cursor(&mut self) {
        self.focus = Focus::Rows;
        self.crosshair = None;
    }

    /// Compares what a game was given with what it drew with. The same colours in another order are a cycle.
    pub fn observe(&mut self, session: &Session<impl Game + ?Sized>) {
        let steady = session.game.steady_palette();
        if steady != self.steady {
            self.steady = steady;
            self.is_cycling = [false; _];
        }
        let given = session.palettes.shown();
        let drawn = session.frame.list.palette();
        let is_reordered = given.hero.is_none() && given.all.sum() == drawn.sum();
        if !is_reordered {
            self.colors.clone_from(given.hero.as_ref().unwrap_or(&given.all));
            return;
        }
        for index in 0..=u8::MAX {
            self.is_cycling[usize::from(index)] |= given.all[index] != drawn[index];
        }
        self.colors.clone_from(drawn);
    }

    pub fn execute(&mut self, command: StudioCommand, session: &Session<impl Game + ?Sized>) {
        match command {
            StudioCommand::PickFromGrid => self.focus = Focus::Grid,
            StudioCommand::PickFromPicture => {
                self.focus = Focus::Picture;
                let centre = (session.frame.menus.layout().view().as_vec2() + Vec2::X * NARROW) / 2.0;
                self.move_crosshair(centre, session);
            }
            StudioCommand::DrawRamp => {
                self.focus = Focus::RampFrom(self.index);
                self.pick(self.index, session);
            }
            StudioCommand::SetHighlight(is_on) => self.keeps_highlight = is_on,
            StudioCommand::SetRunning(is_on) => self.is_running = is_on,
        }
    }

    /// Returns whether the input was for the grid or the picture. If not, it is for the rows.
    pub fn handle(&mut self, input: MenuInput, session: &Session<impl Game + ?Sized>) -> bool {
        let is_in_grid = matches!(self.focus, Focus::Grid | Focus::RampFrom(_));
        match input {
            MenuInput::Point(at) if at.x > NARROW => self.move_crosshair(at, session),
            MenuInput::Click(at) if at.x > NARROW => {
                self.move_crosshair(at, session);
                self.pick_under_crosshair(session);
            }
            MenuInput::Point(at) if is_in_grid && GRID.contains(at) => self.pick(index_at(at), session),
            MenuInput::Click(at) if GRID.contains(at) => self.click_grid(index_at(at), session),
            MenuInput::Point(_) | MenuInput::Click(_) => {
                self.crosshair = None;
                return false;
            }
            _ if self.focus == Focus::Rows => {
                self.crosshair = None;
                return false;
            }

            MenuInput::Step { direction, .. } if is_in_grid => {
                let offset = direction.x + i32::from(COLUMNS) * direction.y;
                self.pick(self.index.wrapping_add_signed(offset as i8), session);
            }
            MenuInput::Step { direction, speed, .. } => {
                let from = self.crosshair.map_or(Vec2::ZERO, |crosshair| crosshair.position);
                self.move_crosshair(from + (direction * (2 * speed - 1)).as_vec2(), session);
            }
            MenuInput::Confirm if self.focus == Focus::Picture => self.pick_under_crosshair(session),
            MenuInput::Confirm | MenuInput::Back | MenuInput::Scroll(_) => self.release_cursor(),
        }
        true
    }

    fn pick(&mut self, index: u8, session: &Session<impl Game + ?Sized>) {
        self.index = index;
        let cycle = session.palettes.cycles().find(|cycle| cycle.indices().contains(&index));
        self.ramp = match (self.focus, cycle) {
            (Focus::RampFrom(start), _) => start.min(index)..=start.max(index),
            (_, Some(cycle)) => cycle.indices(),
            (_, None) => ramp_around(&session.game.palette(), index),
        };
    }

    fn click_grid(&mut self, index: u8, session: &Session<impl Game + ?Sized>) {
        // A second click on a colour ends its highlight.
        let is_second_click = self.keeps_highlight && index == self.index;
        self.keeps_highlight = self.focus == Focus::Rows && !is_second_click;
        self.pick(index, session);
        self.focus = Focus::Rows;
    }

    /// It stays over the picture, beside the page.
    fn move_crosshair(&mut self, to: Vec2, session: &Session<impl Game + ?Sized>) {
        let frame = &session.frame;
        let layout = frame.list.layout();
        let menus = frame.menus.layout();
        let position = to.min(menus.view().as_vec2() - 1.0).max(vec2(NARROW, 0.0));
        let in_output = menus.placement().0.as_vec2() + position * menus.zoom() as f32;
        let in_game = layout.to_view(in_output) - Vec2::X * frame.world_shift_px() as f32;
        let index =
            render::index_at(in_game, &session.draw_plain(layout).finish(&frame.atlas, &frame.particles));
        self.crosshair = Some(Crosshair { position, index });
    }

    fn pick_under_crosshair(&mut self, session: &Session<impl Game + ?Sized>) {
        let index = self.crosshair.and_then(|crosshair| crosshair.index);
        self.release_cursor();
        if let Some(index) = index {
            self.pick(index, session);
        }
    }
}

/// The index of the grid's cell at a point.
fn index_at(point: Vec2) -> u8 {
    let cell = ((point - GRID.corner) / CELL).as_ivec2();
    (cell.y * i32::from(COLUMNS) + cell.x) as u8
}

/// A small palette is padded with black after this.
fn last_index_of(palette: &Palette) -> u8 {
    palette.unpadded().len().saturating_sub(1) as u8
}

/// The run of neighbours that are shades of one colour with this index.
fn ramp_around(palette: &Palette, index: u8) -> RangeInclusive<u8> {
    let joins_next = |at: u8| {
        at != last_index_of(palette)
            && palette[at].oklab().distance(palette[at + 1].oklab()) < MAX_SHADE_DISTANCE
    };
    let mut first = index;
    while first > index.saturating_sub(MAX_RAMP_REACH) && joins_next(first - 1) {
        first -= 1;
    }
    let mut last = index;
    while last < index.saturating_add(MAX_RAMP_REACH) && joins_next(last) {
        last += 1;
    }
    first..=last
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Rgb;

    #[test]
    fn a_ramp_ends_where_the_colour_changes_or_the_palette_does() {
        let reds = [Rgb::WHITE, Rgb(140, 20, 15), Rgb(200, 30, 20), Rgb(240, 70, 50), Rgb(20, 40, 190)];
        assert_eq!(ramp_around(&Palette::new(&reds), 2), 1..=3);
        assert_eq!(ramp_around(&Palette::new(&[Rgb(40, 0, 0), Rgb(8, 0, 0)]), 0), 0..=1);

        let greys = Palette::from_fn(|index| Rgb(index, index, index));
        assert_eq!([0, 100, 255].map(|index| ramp_around(&greys, index)), [0..=15, 85..=115, 240..=255]);
    }
}
