//! The part of an artwork that is in view, as squares in the atlas.
//!
//! A square is made when it is first seen, so the work depends on the window's size and not on the artwork's.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{DefaultHasher, Hash, Hasher};

use glam::{IVec2, UVec2, Vec2, uvec2};

use super::artwork::Artwork;
use super::colors::ColorTable;
use super::export::HALF_OPAQUE;
use crate::base::{BoxError, IndexedImage, Palette, Rect, Rgb, Transparency};
use crate::draw::{Atlas, Blend, DrawList, ImageGroup, ImageId, Sprite};
use crate::formats::{Bitmap, Patch};

/// In game pixels.
pub const PIECE_SIDE: u32 = 256;
/// Past either, all squares are freed, and those in view are made again.
const MOST_PAGES: usize = 48;
const MOST_PIECES: usize = 100_000;

/// A colour that no palette has is drawn in four passes: one darkens what is behind it by its opacity, and
/// three add its red, green and blue. Each has a plane of one byte a pixel, and a ramp for a palette.
const PASSES: [(Blend, Ramp); 4] = [
    (Blend::Multiply, |alpha| Rgb::WHITE.towards(Rgb::BLACK, alpha)),
    (Blend::Add, |red| Rgb(red, 0, 0)),
    (Blend::Add, |green| Rgb(0, green, 0)),
    (Blend::Add, |blue| Rgb(0, 0, blue)),
];

type Ramp = fn(u8) -> Rgb;

#[derive(Clone, Copy)]
struct Piece {
    /// In game pixels.
    corner: Vec2,
    indexed: ImageId,
    /// One for each of [`PASSES`], if the indexed image is not exact.
    planes: Option<[ImageId; 4]>,
    is_opaque: bool,
}

/// What is to be seen.
#[derive(Clone, Copy, PartialEq)]
pub struct Sight {
    pub frame: usize,
    /// Pixels of the artwork along a game pixel.
    pub stride: u32,
    /// The columns and rows of squares.
    pub squares: Rect,
}

#[derive(Default)]
pub struct Pieces {
    group: Option<ImageGroup>,
    /// By the patch, and a hash of its state.
    made: HashMap<(Patch, u64), Piece>,
    in_view: Vec<Piece>,
    sight: Option<Sight>,
}

impl Pieces {
    /// Call it when the artwork has changed.
    pub fn forget(&mut self) {
        self.made.clear();
        self.sight = None;
    }

    /// If a frame cannot be decoded, what was in view stays.
    pub fn show(
        &mut self,
        sight: Sight,
        artwork: &mut Artwork,
        table: &mut ColorTable,
        atlas: &mut Atlas,
    ) -> Result<(), BoxError> {
        if self.sight.replace(sight) == Some(sight) {
            return Ok(());
        }
        let is_full = atlas.page_count() > MOST_PAGES || self.made.len() > MOST_PIECES;
        if is_full || self.made.is_empty() {
            artwork.paint(sight.frame, Patch::pixel(UVec2::ZERO))?;
            self.made.clear();
            self.in_view.clear();
            if let Some(group) = self.group.take() {
                atlas.free(group);
            }
        }

        let group = self.group.get_or_insert_with(|| atlas.group());
        let outgoing = self.in_view.len();
        for patch in patches_in(sight, artwork.size()) {
            let mut state = DefaultHasher::new();
            for step in artwork.state_of(sight.frame, patch) {
                step.hash(&mut state);
            }
            let piece = match self.made.entry((patch, state.finish())) {
                Entry::Occupied(made) => *made.get(),
                Entry::Vacant(slot) => {
                    let bitmap = artwork.paint(sight.frame, patch)?;
                    *slot.insert(Piece::of(&bitmap, patch, table, group, atlas)?)
                }
            };
            self.in_view.push(piece);
        }
        self.in_view.drain(..outgoing);
        Ok(())
    }

    pub fn are_opaque(&self) -> bool {
        self.in_view.iter().all(|piece| piece.is_opaque)
    }

    /// With `is_exact` false, every pixel takes its colour from the list's palette.
    pub fn draw(&self, is_exact: bool, out: &mut DrawList) {
        let planes_of = |piece: &Piece| piece.planes.filter(|_| is_exact);
        let indexed = self.in_view.iter().filter(|piece| planes_of(piece).is_none());
        out.sprites(indexed.map(|piece| Sprite::new(piece.indexed, piece.corner)));
        if self.in_view.iter().all(|piece| planes_of(piece).is_none()) {
            return;
        }
        for (pass, (blend, ramp)) in PASSES.into_iter().enumerate() {
            let row = out.add_palette(&Palette::from_fn(ramp));
            let plane_of = |piece: &Piece| Some(Sprite::new(planes_of(piece)?[pass], piece.corner));
            out.sprites(
                self.in_view.iter().filter_map(plane_of).map(|plane| plane.palette(row).blend(blend)),
            );
        }
    }
}

fn patches_in(sight: Sight, artwork_size: UVec2) -> impl Iterator<Item = Patch> {
    let whole = Patch::of_whole(artwork_size, sight.stride);
    let count = whole.size.map(|side| side.div_ceil(PIECE_SIDE));
    let squares = sight.squares.intersection(Rect::with_size(IVec2::ZERO, count.as_ivec2()));
    let row = move |y| (squares.left..=squares.right).map(move |x| uvec2(x as u32, y as u32) * PIECE_SIDE);
    (squares.top..=squares.bottom).flat_map(row).map(move |corner| Patch {
        corner: corner * whole.stride,
        size: (whole.size - corner).min(UVec2::splat(PIECE_SIDE)),
        ..whole
    })
}

impl Piece {
    fn of(
        bitmap: &Bitmap,
        patch: Patch,
        table: &mut ColorTable,
        group: &ImageGroup,
        atlas: &mut Atlas,
    ) -> Result<Self, BoxError> {
        let pixels = 0..bitmap.area();
        let indices = table.indices_of(bitmap);
        let is_exact = pixels.clone().all(|pixel| match bitmap.alpha_at(pixel) {
            u8::MAX => table.palette[indices[pixel]] == bitmap.pixels.color_at(pixel),
            alpha => alpha == 0,
        });
        let is_opaque = bitmap.alpha.iter().flatten().all(|&alpha| alpha == u8::MAX);
        let transparency = if is_opaque {
            Transparency::Opaque
        } else {
            Transparency::Mask(pixels.map(|pixel| bitmap.alpha_at(pixel) >= HALF_OPAQUE).collect())
        };

        let indexed = atlas.add(group, &IndexedImage::new(bitmap.size, indices, transparency))?;
        let mut planes = None;
        if !is_exact {
            for (id, plane) in planes.insert([ImageId::default(); 4]).iter_mut().zip(planes_of(bitmap)) {
                *id = atlas.add(group, &IndexedImage::new(bitmap.size, plane, Transparency::Key(0)))?;
            }
        }
        Ok(Self { corner: (patch.corner / patch.stride).as_vec2(), indexed, planes, is_opaque })
    }
}

/// The opacity, and then the channels multiplied by it.
fn planes_of(bitmap: &Bitmap) -> [Vec<u8>; 4] {
    let mut planes = [(); 4].map(|()| Vec::with_capacity(bitmap.area()));
    for pixel in 0..bitmap.area() {
        let alpha = bitmap.alpha_at(pixel);
        let Rgb(red, green, blue) = Rgb::BLACK.towards(bitmap.pixels.color_at(pixel), alpha);
        for (plane, value) in planes.iter_mut().zip([alpha, red, green, blue]) {
            plane.push(value);
        }
    }
    planes
}
