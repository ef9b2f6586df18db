//! Where things are on a page whose rows are cards in a grid. All lengths are in the menus' pixels.

use glam::{Vec2, vec2};

use crate::ui::{Area, TEXT_HEIGHT};

pub const COLUMNS: usize = 3;
/// Pictures are as large as lets this many lines be seen, which is all the looks and a few files.
const LINES: f32 = 5.0;
const PICTURE_SHAPE: f32 = 16.0 / 9.0;
/// The rest is left to the game.
const LARGEST_SHARE_OF_WIDTH: f32 = 0.55;
const LEAST_PICTURE_HEIGHT: f32 = 36.0;
const STRIP_HEIGHT: f32 = 3.0;
const GAP: Vec2 = vec2(10.0, 7.0);

/// A card is a picture, a strip of colours and a line of words, one under another.
#[derive(Clone, Copy, Default)]
pub struct CardGrid {
    pub picture_size: Vec2,
}

impl CardGrid {
    /// `room` is the width of the view, and the height that the cards may take.
    pub fn fitting(room: Vec2) -> Self {
        let by_height = (room.y + GAP.y) / LINES - GAP.y - STRIP_HEIGHT - TEXT_HEIGHT;
        let by_width = (room.x * LARGEST_SHARE_OF_WIDTH / COLUMNS as f32 - GAP.x) / PICTURE_SHAPE;
        let height = by_height.min(by_width).max(LEAST_PICTURE_HEIGHT).floor();
        Self { picture_size: vec2((height * PICTURE_SHAPE).round(), height) }
    }

    /// From one card to the next, across and down.
    pub fn pitch(self) -> Vec2 {
        self.picture_size + Vec2::Y * (STRIP_HEIGHT + TEXT_HEIGHT) + GAP
    }

    pub fn width(self) -> f32 {
        COLUMNS as f32 * self.pitch().x - GAP.x
    }

    pub fn lines_within(self, height: f32) -> usize {
        (((height + GAP.y) / self.pitch().y) as usize).max(1)
    }

    /// `place` counts from the first card in view, which is at `corner`.
    pub fn card(self, corner: Vec2, place: usize) -> Area {
        let cell = vec2((place % COLUMNS) as f32, (place / COLUMNS) as f32);
        Area { corner: corner + cell * self.pitch(), size: self.pitch() - GAP }
    }

    pub fn strip_of(self, card: Area) -> Area {
        Area { corner: card.corner + Vec2::Y * self.picture_size.y, size: card.size.with_y(STRIP_HEIGHT) }
    }
}
