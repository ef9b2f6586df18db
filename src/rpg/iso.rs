//! The isometric projection: cells to pixels and back.

use glam::{IVec2, ivec2};

const BATTLE_EYE_X: i32 = 32;
/// A pointer further than this from the view's centre is taken to be this far, so that nothing overflows.
const MAX_POINTER: IVec2 = IVec2::splat(8192);

#[derive(Clone, Copy, Debug)]
pub struct Iso {
    /// Half of a cell's diamond.
    pub half: IVec2,
    /// From the view's centre to the cell that the camera is on.
    pub eye: IVec2,
}

impl Default for Iso {
    fn default() -> Self {
        Self { half: ivec2(2, 1), eye: IVec2::ZERO }
    }
}

impl Iso {
    /// A battle is seen a little to the right, clear of its menu.
    pub fn for_battle(self) -> Self {
        Self { eye: self.eye.with_x(BATTLE_EYE_X), ..self }
    }

    /// The bottom corner of a cell's diamond, where its pictures are anchored.
    #[inline]
    pub fn anchor(self, cell: IVec2) -> IVec2 {
        ivec2(cell.x - cell.y, cell.x + cell.y) * self.half
    }

    pub fn centre(self, cell: IVec2) -> IVec2 {
        self.anchor(cell) - IVec2::Y * self.half.y
    }

    pub fn cell_at(self, pixel: IVec2) -> IVec2 {
        // Both are scaled so that a diamond becomes a square, turned by 45 degrees.
        let across = pixel.x * self.half.y;
        let down = pixel.y * self.half.x;
        ivec2(down + across, down - across).div_euclid(IVec2::splat(2 * self.half.x * self.half.y)) + 1
    }

    /// The cell under a point that is given from the view's centre.
    pub fn pointed_at(self, point: IVec2, camera: IVec2) -> IVec2 {
        self.cell_at(self.anchor(camera) + point.clamp(-MAX_POINTER, MAX_POINTER) - self.eye)
    }
}

#[test]
fn every_point_of_a_diamond_is_its_cell() {
    let iso = Iso { half: ivec2(18, 9), eye: ivec2(-15, 17) };
    for cell in [ivec2(0, 0), ivec2(7, -3), ivec2(357, 235)] {
        for inside in [ivec2(0, 0), ivec2(16, 0), ivec2(-16, 0), ivec2(0, 8), ivec2(0, -8)] {
            assert_eq!(iso.cell_at(iso.centre(cell) + inside), cell);
        }
        assert_eq!(iso.pointed_at(ivec2(-15, 8), cell), cell);
    }
}
