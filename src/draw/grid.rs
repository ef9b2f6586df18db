//! From a game's coordinates to the scene's pixels.

use glam::{DVec2, IVec2, Vec2, Vec4};

/// The side of the matrix that all dithering uses, in game pixels.
pub const DITHER_PERIOD_PX: i32 = 4;

/// No camera or position is taken to be further out than this many scene pixels, which leaves room to add them.
const FARTHEST: f64 = (1 << 28) as f64;

/// The zoom and the camera that a position is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PixelGrid {
    /// Scene pixels along one game pixel.
    pub zoom: u32,
    /// The view's top left corner, in scene pixels.
    pub camera: IVec2,
}

impl PixelGrid {
    /// `camera` is in game pixels.
    pub fn new(zoom: u32, camera: Vec2) -> Self {
        Self { zoom, camera: Self { zoom, camera: IVec2::ZERO }.pixel(camera) }
    }

    /// The scene pixel nearest to a position.
    pub fn pixel(self, position: Vec2) -> IVec2 {
        let nearest = (position.as_dvec2() * f64::from(self.zoom) + 0.5).floor();
        nearest.clamp(DVec2::splat(-FARTHEST), DVec2::splat(FARTHEST)).as_ivec2() - self.camera
    }

    /// A quicker [`Self::pixel`] for instances. Far off screen, it stops at the ends of an `i16`.
    #[inline]
    pub fn snap(self, position: Vec2) -> [i16; 2] {
        // From 65536 to twice that, a float has its whole part in bits 7 to 22. Reading it there rounds down and
        // stays in one vector register, which a cast does neither of on baseline x86-64.
        const RANGE_START: f32 = 65536.0;
        const FRACTION_BITS: u32 = 7;
        // Adding this puts every `i16` in that range, and flipping the same bit takes it away again.
        const SIGN_BIT: u16 = 0x8000;
        const BIAS: f32 = RANGE_START + SIGN_BIT as f32 + 0.5;

        let offset = BIAS - Vec4::new(self.camera.x as f32, self.camera.y as f32, 0.0, 0.0);
        let biased = Vec4::new(position.x, position.y, 0.0, 0.0) * self.zoom as f32 + offset;
        let clamped = biased.max(Vec4::splat(RANGE_START)).min(Vec4::splat(2.0 * RANGE_START - 1.0));
        let both = (u64::from(clamped.x.to_bits()) | u64::from(clamped.y.to_bits()) << 32) >> FRACTION_BITS;
        [both, both >> 32].map(|whole| (whole as u16 ^ SIGN_BIT) as i16)
    }
}

#[test]
fn a_position_goes_to_the_nearest_pixel_and_no_further_than_the_ends() {
    let grid = PixelGrid::new(2, Vec2::ZERO);
    for (position, pixel) in [
        (0.24, 0),
        (0.25, 1),
        (-0.25, 0),
        (-0.26, -1),
        (16_383.5, i16::MAX),
        (1e9, i16::MAX),
        (f32::NEG_INFINITY, i16::MIN),
    ] {
        assert_eq!(grid.snap(Vec2::new(position, 3.0)), [pixel, 6], "{position}");
        assert_eq!(grid.snap(Vec2::new(-3.0, position)), [-6, pixel], "{position}");
    }
}

#[test]
fn a_far_camera_keeps_positions_exact() {
    let grid = PixelGrid::new(4, Vec2::new(500_000.25, -70_000.5));
    let position = Vec2::new(500_010.5, -69_990.0);
    assert_eq!(grid.snap(position), [41, 42]);
    assert_eq!(grid.pixel(position), IVec2::new(41, 42));
}
