//! From a game's coordinates to the scene's pixels.

use glam::{DVec2, IVec2, Vec2};

/// The side of the matrix that all dithering uses, in game pixels.
pub const DITHER_PERIOD_PX: i32 = 4;

/// A float of this size has no fraction, so adding it rounds, and leaves the whole number in its lowest bits.
pub(super) const ROUNDER: f32 = (3 << 22) as f32;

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

    /// [`Self::pixel`] for something to draw. At a position that is not a number, it is far off screen.
    pub fn place(self, position: Vec2) -> IVec2 {
        self.pixel(if position.is_nan() { Vec2::NEG_INFINITY } else { position })
    }

    /// A quicker [`Self::place`] for instances. Far off screen, it stops at the ends of an `i16`.
    #[inline]
    pub fn snap(self, position: Vec2) -> [i16; 2] {
        // From 65536 to twice that, a float has its whole part in bits 7 to 22. Reading it there rounds down and
        // can be vectorised, which a cast does neither of on baseline x86-64.
        const LEAST: f32 = 65536.0;
        const MOST: f32 = 2.0 * LEAST - 1.0;
        const FRACTION_BITS: u32 = 7;
        // Adding this puts every `i16` in that range, and flipping the same bit takes it away again.
        const SIGN_BIT: u16 = 0x8000;
        const BIAS: f32 = LEAST + SIGN_BIT as f32 + 0.5;

        let snap = |coordinate: f32, camera: i32| {
            let biased = coordinate * self.zoom as f32 + (BIAS - camera as f32);
            // Each of these is one instruction, which `f32::clamp` is not.
            let above_least = if biased > LEAST { biased } else { LEAST };
            let clamped = if above_least < MOST { above_least } else { MOST };
            ((clamped.to_bits() >> FRACTION_BITS) as u16 ^ SIGN_BIT) as i16
        };
        [snap(position.x, self.camera.x), snap(position.y, self.camera.y)]
    }

    /// [`Self::pixel`] as a float, in a way that can be vectorised. Beyond four million scene pixels, it may
    /// be half a pixel out.
    #[inline]
    pub fn snap_to_float(self, position: Vec2) -> Vec2 {
        let exact = position * self.zoom as f32 - self.camera.as_vec2();
        let nearest_even = (exact + ROUNDER) - ROUNDER;
        Vec2::select((exact - nearest_even).cmpge(Vec2::splat(0.5)), nearest_even + 1.0, nearest_even)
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
    for eighths in -100..100 {
        let position = Vec2::new(eighths as f32 / 8.0, 40_000.25);
        assert_eq!(grid.snap_to_float(position), grid.pixel(position).as_vec2());
    }
}

#[test]
fn a_far_camera_keeps_positions_exact() {
    let grid = PixelGrid::new(4, Vec2::new(500_000.25, -70_000.5));
    let position = Vec2::new(500_010.5, -69_990.0);
    assert_eq!(grid.snap(position), [41, 42]);
    assert_eq!(grid.pixel(position), IVec2::new(41, 42));
}
