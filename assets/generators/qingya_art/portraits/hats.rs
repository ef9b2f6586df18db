//! What several people wear.

use super::face::Portrait;
use crate::cel_shading::blob;
use crate::palette::*;
use crate::tools::shape::{disc, line, oval, stroke};

impl Portrait<'_> {
    pub fn topknot(&mut self, band: u8) {
        self.hair(oval(28, 4.5, 5.5, 4), (28, 12));
        self.canvas.part(stroke(&[23, 8, 2, 28, 7, 3, 33, 7, 2]), band);
    }

    pub fn headcloth(&mut self, color: u8) {
        // The loose ends.
        self.canvas.part(
            stroke(&[16, 18, 3, 9, 22, 5, 7, 32, 1]) + stroke(&[16, 19, 3, 13, 27, 4, 14, 36, 1]),
            color - 1,
        );

        // The cloth and its folds.
        self.canvas.part(blob(&[15, 28, 13, 12, 24, 3, 41, 4, 49, 13, 48, 23, 40, 18, 27, 19]), color);
        for fold in [[16, 21, 1, 27, 14, 2, 46, 15, 1], [17, 15, 1, 26, 9, 1, 41, 8, 1]] {
            self.canvas.tint(stroke(&fold), -1);
            self.canvas.tint(stroke(&fold).moved(0, -1) - stroke(&fold), 1);
        }

        // The knot.
        self.canvas.part(disc(15, 18, 3), color);
    }

    pub fn straw_hat(&mut self) {
        // The chin strap, and the brim's shadow.
        self.canvas.fill(line(&[22, 33, 24, 42, 32, 48, 36, 49], 1), STRAW + 2);
        self.canvas.tint(oval(33, 21, 16, 6), -1);

        // The hat, its ribs and its edge.
        let hat = blob(&[1, 23, 1, 23, 18, 11, 31, 1, 31, 1, 46, 10, 63, 20, 63, 20, 34, 23]);
        self.canvas.part(hat.clone(), STRAW + 5);
        for x in (-8..76).step_by(7) {
            self.canvas.tint(line(&[31, 1, x, 26], 1) & hat.clone(), -1);
        }
        self.canvas.tint(hat.clone() - hat.moved(0, -2), -2);
    }

    pub fn beads(&mut self, radius: f64, color: u8) {
        for (x, y) in [(19, 49), (46, 50), (20, 54), (46, 55), (24, 59), (43, 60), (30, 62), (37, 63)] {
            self.canvas.part(disc(x, y, radius), color);
            self.canvas.set(x - 1, y - 1, color + 3);
        }
    }

    pub fn quiver(&mut self) {
        for (x, y) in [(52, 33), (57, 36), (60, 42)] {
            self.canvas.fill(line(&[x, y, x - 8, y + 24], 1), WOOD + 5);
            self.canvas.part(stroke(&[x + 1, y, 2, x, y + 3, 4, x - 2, y + 8, 1]), PLASTER + 6);
        }
    }

    /// The burns of a monk's vows.
    pub fn vow_marks(&mut self) {
        self.feature(30, 11, "d..d..d ....... .d..d..d");
    }
}
