//! The reference's turned sprites, circles and tile maps.

use palcade::IndexedImage;
use palcade::glam::{BVec2, DVec2, IVec2, Vec2};

use super::{Paint, Reference, texel};

impl Reference {
    /// `place` is the sprite's position and its pivot, and `pose` its scale and its angle.
    pub fn turned(
        &mut self,
        image: &IndexedImage,
        place: (Vec2, Vec2),
        pose: (Vec2, f32),
        flip: BVec2,
        paint: Paint,
    ) {
        let (position, pivot) = place;
        let (scale, angle) = pose;
        let position = self.snap(position).as_dvec2();
        let zoom = f64::from(self.zoom);
        self.cover_all(paint, |pixel| {
            let upright = DVec2::from_angle(-f64::from(angle)).rotate(pixel.as_dvec2() + 0.5 - position);
            let at = upright / zoom / scale.as_dvec2() + pivot.as_dvec2();
            texel(image, (at + 1.0 / 1024.0).floor().as_ivec2(), flip)
        });
    }

    /// Paints the pixels of the game's world for which `index_at` has an index.
    pub fn game_pixels(&mut self, paint: Paint, index_at: impl Fn(IVec2) -> Option<u8>) {
        self.layer(Vec2::ZERO, paint, index_at);
    }

    /// The same for a layer whose origin is at `position`.
    pub fn layer(&mut self, position: Vec2, paint: Paint, index_at: impl Fn(IVec2) -> Option<u8>) {
        let origin = self.snap(position);
        let zoom = IVec2::splat(self.zoom);
        self.cover_all(paint, |pixel| index_at((pixel - origin).div_euclid(zoom)));
    }
}
