//! Which part of an artwork is in the window, and how large.

use std::fmt;

use glam::{UVec2, Vec2};

use crate::ui::Area;

/// The zooms that a step goes to, and beyond them the same as fractions.
const STEPS: [u32; 15] = [1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32, 48, 64, MAX_TIMES];
/// A piece's corner, in the window's pixels, must fit an instance.
const MAX_TIMES: u32 = 120;
/// Panning leaves this many of the window's pixels of the artwork in view.
const LEAST_IN_VIEW_PX: f32 = 48.0;

/// A whole number, or one over a whole number. One of the two fields is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zoom {
    /// The window's pixels along a game pixel.
    pub times: u32,
    /// The artwork's pixels along a game pixel.
    pub stride: u32,
}

impl Zoom {
    pub const ACTUAL_SIZE: Self = Self { times: 1, stride: 1 };

    /// The largest at which all of an artwork is in the room.
    fn fitting(size: Vec2, room: Vec2) -> Self {
        let times = (room / size).min_element() as u32;
        Self { times: times.clamp(1, MAX_TIMES), stride: ((size / room).max_element().ceil() as u32).max(1) }
    }

    fn scale(self) -> f32 {
        self.times as f32 / self.stride as f32
    }
}

impl fmt::Display for Zoom {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.stride == 1 { write!(out, "{}×", self.times) } else { write!(out, "1/{}×", self.stride) }
    }
}

pub struct Camera {
    pub zoom: Zoom,
    /// Filters take the window's grid of game pixels for the artwork's, so under one the two must agree.
    pub keeps_to_grid: bool,
    /// The artwork's point that is in the middle of the room.
    centre: Vec2,
    /// Until the player zooms or pans, the artwork fits the room, whatever their sizes become.
    is_fitted: bool,
    size: Vec2,
    /// The part of the window that no menu covers, in its pixels.
    room: Area,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            zoom: Zoom::ACTUAL_SIZE,
            keeps_to_grid: false,
            centre: Vec2::ZERO,
            is_fitted: true,
            size: Vec2::ONE,
            room: Area::new(0.0, 0.0, 1.0, 1.0),
        }
    }
}

impl Camera {
    pub fn set_sizes(&mut self, artwork: UVec2, room: Area) {
        self.size = artwork.as_vec2().max(Vec2::ONE);
        self.room = Area { size: room.size.max(Vec2::ONE), ..room };
        if self.is_fitted {
            self.fit();
        } else {
            self.pan(Vec2::ZERO);
        }
    }

    pub fn fit(&mut self) {
        self.is_fitted = true;
        self.zoom = Zoom::fitting(self.size, self.room.size);
        self.centre = self.size / 2.0;
    }

    /// In the window's pixels.
    pub fn middle(&self) -> Vec2 {
        self.room.corner + self.room.size / 2.0
    }

    pub fn is_in_room(&self, point: Vec2) -> bool {
        self.room.contains(point)
    }

    /// Moves the view over the artwork, by some of the window's pixels.
    pub fn pan(&mut self, by: Vec2) {
        self.is_fitted = false;
        let scale = self.zoom.scale();
        let slack = (self.room.size / 2.0 - LEAST_IN_VIEW_PX).max(Vec2::ZERO) / scale;
        self.centre = (self.centre + by / scale).clamp(-slack, self.size + slack);
    }

    /// What is at `anchor` in the window stays there.
    pub fn set_zoom(&mut self, zoom: Zoom, anchor: Vec2) {
        let offset = anchor - self.middle();
        let under_anchor = self.centre + offset / self.zoom.scale();
        // Beside the artwork, it is the nearest point of it that stays.
        let kept = under_anchor.clamp(Vec2::ZERO, self.size);
        self.centre = kept - (kept - self.centre) * self.zoom.scale() / zoom.scale();
        self.zoom = zoom;
        self.pan(Vec2::ZERO);
    }

    /// Zooms in by a step, or with a negative `direction` out, but no further out than all of it needs.
    pub fn step_zoom(&mut self, direction: i32, anchor: Vec2) {
        let fitting = Zoom::fitting(self.size, self.room.size);
        let whole = STEPS.into_iter().map(|times| Zoom { times, stride: 1 });
        let fractions = STEPS.into_iter().map(|stride| Zoom { times: 1, stride });
        let all = whole.chain(fractions.filter(|zoom| zoom.stride <= fitting.stride)).chain([fitting]);

        let gain = |zoom: &Zoom| (zoom.scale() - self.zoom.scale()) * direction as f32;
        if let Some(next) = all.filter(|zoom| gain(zoom) > 0.0).min_by(|a, b| gain(a).total_cmp(&gain(b))) {
            self.set_zoom(next, anchor);
        }
    }

    /// The artwork's point that is in the middle of the room, in game pixels.
    pub fn centre(&self) -> Vec2 {
        self.centre / self.zoom.stride as f32
    }

    /// The window's top left corner, in game pixels from the artwork's.
    pub fn corner(&self) -> Vec2 {
        let times = self.zoom.times as f32;
        let corner = self.centre() - self.middle() / times;
        if self.keeps_to_grid { corner.round() } else { (corner * times).round() / times }
    }

    /// The artwork's pixel at a point that is given in game pixels from the window's corner.
    pub fn pixel_at(&self, point: Vec2) -> Option<UVec2> {
        let pixel = (self.corner() + point).floor() * self.zoom.stride as f32;
        (pixel.cmpge(Vec2::ZERO) & pixel.cmplt(self.size)).all().then(|| pixel.as_uvec2())
    }
}

#[cfg(test)]
mod tests {
    use glam::{uvec2, vec2};

    use super::*;

    fn camera_on(width: u32, height: u32) -> Camera {
        let mut camera = Camera::default();
        camera.set_sizes(uvec2(width, height), Area::new(0.0, 0.0, 1920.0, 1000.0));
        camera
    }

    #[test]
    fn it_opens_at_the_largest_whole_zoom_that_fits() {
        let sizes = [(1, 1), (320, 200), (320, 201), (1920, 1000), (1921, 10), (8192, 8192)];
        let zooms = sizes.map(|(width, height)| camera_on(width, height).zoom.to_string());
        assert_eq!(zooms, ["120×", "5×", "4×", "1×", "1/2×", "1/9×"]);
    }

    #[test]
    fn the_pixel_under_the_pointer_stays_there_at_every_zoom() {
        let mut camera = camera_on(320, 200);
        let pointer = vec2(402.0, 702.0);
        for direction in [1; 12].into_iter().chain([-1; 20]) {
            camera.step_zoom(direction, pointer);
            let pixel = camera.pixel_at(pointer / camera.zoom.times as f32).unwrap();
            assert_eq!(pixel, uvec2(48, 140), "at {}", camera.zoom);
        }
        assert_eq!(camera.zoom, Zoom::ACTUAL_SIZE);
    }

    #[test]
    fn it_cannot_be_panned_out_of_view() {
        let mut camera = camera_on(320, 200);
        camera.pan(Vec2::splat(1e6));
        assert_eq!(camera.pixel_at(Vec2::splat(9.0)), Some(uvec2(319, 199)));
    }
}
