//! An artwork as a game, so that it has the filters, the palettes and the studio that any game has.

use std::collections::btree_map::{BTreeMap, Entry};
use std::time::Duration;

use glam::{IVec2, UVec2, Vec2, ivec2};

use super::artwork::Artwork;
use super::backdrop::Backdrop;
use super::camera::Camera;
use super::colors::ColorTable;
use super::pieces::{PIECE_SIDE, Pieces, Sight};
use super::playback::FramePlayback;
use super::reload::Loaded;
use crate::base::{BoxError, Palette, Rect, Rgb, TICKS_PER_SECOND};
use crate::draw::{Atlas, DrawList, Layout};
use crate::formats::Patch;
use crate::game::{Cue, DrawOptions, Framing, Game};
use crate::input::{Action, Input};

const SURROUND: Rgb = Rgb::from_u32(0x1C_1E2A);
/// A direction that is held pans by this many of the window's pixels in a tick: slowly at first, to be exact.
const FIRST_PAN_PX: f32 = 2.0;
const MOST_PAN_PX: f32 = 22.0;
const PAN_GAIN_PX: f32 = 0.7;

pub struct Viewer {
    pub artwork: Artwork,
    pub table: ColorTable,
    pub playback: FramePlayback,
    pub camera: Camera,
    pub backdrop: Backdrop,
    /// Even with no other palette, every pixel is drawn by its index, as the studio needs.
    pub shows_indices: bool,
    pieces: Pieces,
    /// Whether each layer that the player has toggled is visible, by its name and the namesakes under it.
    chosen_layers: BTreeMap<(String, usize), bool>,
    pan_px: f32,
}

impl Viewer {
    pub fn new(Loaded { artwork, table }: Loaded) -> Self {
        Self {
            playback: FramePlayback::new(&artwork),
            camera: Camera::default(),
            backdrop: Backdrop::choices(artwork.background())[0],
            shows_indices: false,
            pieces: Pieces::default(),
            chosen_layers: BTreeMap::new(),
            pan_px: FIRST_PAN_PX,
            artwork,
            table,
        }
    }

    /// Starts afresh on another file, but for the backdrop.
    pub fn open(&mut self, loaded: Loaded) {
        let backdrop = self.backdrop_for(&loaded.artwork);
        let pieces = std::mem::take(&mut self.pieces);
        *self = Self { pieces, backdrop, ..Self::new(loaded) };
        self.pieces.forget();
    }

    /// The one that the player has chosen, if they have.
    fn backdrop_for(&self, next: &Artwork) -> Backdrop {
        let first_of = |artwork: &Artwork| Backdrop::choices(artwork.background())[0];
        if self.backdrop == first_of(&self.artwork) { first_of(next) } else { self.backdrop }
    }

    /// Shows a later save of the same file, with all that the player has chosen.
    pub fn replace(&mut self, Loaded { artwork, table }: Loaded) {
        self.backdrop = self.backdrop_for(&artwork);
        self.artwork = artwork;
        self.table = table;
        for ((name, namesakes), is_visible) in &self.chosen_layers {
            let layers = self.artwork.layers();
            if let Some(layer) =
                (0..layers.len()).filter(|&layer| layers[layer].name == *name).nth(*namesakes)
            {
                self.artwork.show_layer(layer, *is_visible);
            }
        }
        self.artwork_changed();
    }

    pub fn toggle_layer(&mut self, layer: usize) {
        let layers = self.artwork.layers();
        let name = layers[layer].name.clone();
        let is_visible = !layers[layer].is_visible;
        let namesakes = layers[..layer].iter().filter(|lower| lower.name == name).count();
        match self.chosen_layers.entry((name, namesakes)) {
            // Toggling it back leaves it to the file again.
            Entry::Occupied(chosen) => _ = chosen.remove(),
            Entry::Vacant(slot) => _ = slot.insert(is_visible),
        }
        self.artwork.show_layer(layer, is_visible);
        self.artwork_changed();
    }

    pub fn artwork_changed(&mut self) {
        self.playback.follow(&self.artwork);
        self.pieces.forget();
    }

    /// Whether it has frames or cycles.
    pub fn can_play(&self) -> bool {
        self.artwork.frame_count() > 1 || !self.artwork.cycles().is_empty()
    }

    /// Puts what a window of this size shows in the atlas.
    pub fn load_view(&mut self, output: UVec2, atlas: &mut Atlas) -> Result<(), BoxError> {
        let seen = seen_from(self.camera.corner(), Layout::zoomed(output, self.camera.zoom.times));
        let side = IVec2::splat(PIECE_SIDE as i32);
        let squares = Rect::spanning(seen.min().div_euclid(side), seen.max().div_euclid(side));
        let sight = Sight { frame: self.playback.frame(), stride: self.camera.zoom.stride, squares };
        self.pieces.show(sight, &mut self.artwork, &mut self.table, atlas)
    }
}

/// The game pixels that are in view.
fn seen_from(corner: Vec2, layout: Layout) -> Rect {
    Rect::with_size(corner.floor().as_ivec2(), layout.view().as_ivec2() + 1)
}

impl Game for Viewer {
    fn id(&self) -> &str {
        "view"
    }

    fn tick(&mut self, input: Input, _: &mut Vec<Cue>) {
        self.playback.advance(Duration::from_secs(1) / TICKS_PER_SECOND, &self.artwork);
        let direction = ivec2(input.axis(Action::Left, Action::Right), input.axis(Action::Up, Action::Down));
        if direction == IVec2::ZERO {
            self.pan_px = FIRST_PAN_PX;
        } else {
            self.camera.pan(direction.as_vec2() * self.pan_px);
            self.pan_px = (self.pan_px + PAN_GAIN_PX).min(MOST_PAN_PX);
        }
    }

    fn draw(&self, _: DrawOptions, out: &mut DrawList) {
        let layout = out.layout();
        let corner = self.camera.corner();
        out.set_background(SURROUND);
        out.set_border(SURROUND);
        // A pattern belongs to the artwork alone.
        out.set_flat(true);
        if out.is_fitted() {
            out.fill_rgb(Vec2::ZERO, layout.view().as_vec2(), SURROUND, u8::MAX);
        }
        out.set_camera(corner);

        let size = Patch::of_whole(self.artwork.size(), self.camera.zoom.stride).size;
        let area = Rect::with_size(IVec2::ZERO, size.as_ivec2()).intersection(seen_from(corner, layout));
        if !self.pieces.are_opaque() && !area.is_empty() {
            self.backdrop.draw(area, out);
        }
        out.set_flat(false);
        let is_exact = !self.shows_indices && !out.is_fitted() && *out.palette() == self.table.palette;
        self.playback.turn_cycles(out.palette_mut(), &self.artwork);
        self.pieces.draw(is_exact, out);
    }

    fn palette(&self) -> Palette {
        self.table.palette.clone()
    }

    fn framing(&self) -> Framing {
        Framing::of_view(self.artwork.size())
    }

    fn layout(&self, output: UVec2) -> Option<Layout> {
        Some(Layout::zoomed(output, self.camera.zoom.times))
    }
}
