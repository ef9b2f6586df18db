//! Sailing ships, bow to the right.

use crate::palette::{GOLD, Ramp};
use crate::tools::canvas::Canvas;

use crate::scenery::theme::{CLOUD, FAR, NEAR_TRIM};
use crate::tools::shape::{Shape, line, oval, polygon, rect, stroke, union};

pub struct Vessel {
    pub scale: f64,
    /// How far the bow dips, in radians.
    pub pitch: f64,
    pub hull: Ramp,
    /// The sails' colour.
    pub cloth: Ramp,
    pub sails_set: bool,
}

/// Each mast's place along the hull, and its height.
const MASTS: [(i32, i32); 3] = [(-48, 122), (0, 168), (46, 142)];

impl Vessel {
    /// The waterline is the bottom edge.
    pub fn draw(&self) -> Canvas {
        let mut ship = Canvas::new((280.0 * self.scale) as i32, (184.0 * self.scale) as i32);
        self.rigging(&mut ship);
        for mast in MASTS {
            self.mast(&mut ship, mast);
        }
        self.body(&mut ship);
        ship
    }

    /// From the ship's own measures, about the middle of its waterline, to the picture.
    fn place(&self, shape: Shape) -> Shape {
        shape.rotated(self.pitch).scaled(self.scale).moved(140.0 * self.scale, 184.0 * self.scale)
    }

    /// One pixel wide at any scale.
    fn cord(&self, pairs: &[i32]) -> Shape {
        self.place(line(pairs, 0.95 / self.scale))
    }

    fn rigging(&self, ship: &mut Canvas) {
        let stays = self.cord(&[-84, -50, -48, -116, 0, -160, 46, -136, 124, -54]);
        ship.flat(stays + self.cord(&[0, -110, 46, -70]) + self.cord(&[46, -98, 104, -44]), self.hull, 2);

        // The jib.
        if self.sails_set {
            ship.round(self.place(polygon(&[56, -122, 116, -56, 92, -54, 72, -56, 70, -90])), self.cloth, 5);
        }
    }

    fn mast(&self, ship: &mut Canvas, (x, height): (i32, i32)) {
        let top = -height * 3 / 5;

        // The shrouds.
        if self.scale > 0.6 {
            for foot in [-14, -9, 9, 14] {
                ship.flat(self.cord(&[x + foot, -24, x, top]), self.hull, 2);
            }
        }

        // The pole, its platform and its pennant.
        ship.flat(
            self.place(stroke(&[x, -20, 4, x, -height, 2])) + self.cord(&[x, 0, x, -height]),
            self.hull,
            1,
        );
        ship.flat(self.place(rect(x - 6, top - 3, 12, 3)), self.hull, 2);
        let knots = [
            [x + 2, 2 - height, 5],
            [x + 10, 4 - height, 4],
            [x + 16, 2 - height, 3],
            [x + 24, 4 - height, 1],
        ];
        let pennant = stroke(knots.as_flattened());
        ship.flat(self.place(pennant), self.hull, 4);

        // Three yards, each with a sail that is set or furled.
        for (share, half, drop) in [(90, 13, 13), (74, 20, 19), (53, 26, 24)] {
            let y = -height * share / 100;
            let half = half * height / 168;
            let drop = drop * height / 100;
            if self.sails_set {
                self.sail(ship, x, y, half, drop);
            } else {
                for bunt in [-2, 0, 2] {
                    ship.bevel(self.place(oval(x + bunt * half / 3, y + 2, half * 2 / 5, 3)), self.cloth, 5);
                }
            }
            ship.flat(self.cord(&[x - half - 3, y, x + half + 3, y]), self.hull, 1);
        }
    }

    /// A square sail that hangs from a yard whose middle is at x, y.
    fn sail(&self, ship: &mut Canvas, x: i32, y: i32, half: i32, drop: i32) {
        let left = x - half;
        let right = x + half;
        let middle = y + drop / 2;
        let foot = y + drop;
        let corners =
            [[left, y], [right, y], [right + 5, middle], [right + 4, foot], [left, foot], [left + 3, middle]];
        let sail = self.place(polygon(corners.as_flattened()) - oval(x + 2, foot + 1, half + 1, 5));

        // The cloth is lighter towards the upper left.
        ship.flat(sail.clone(), self.cloth, 4);
        for (shade, inset) in [(5, 1), (6, 3), (7, 7)] {
            let lit = sail.moved(-f64::from(inset * half) / 11.0 * self.scale, -inset / 2);
            ship.flat(sail.clone() & lit, self.cloth, shade);
        }

        // Seams show only on the nearest ships.
        if self.scale > 1.0 {
            let seams = (-2..=2)
                .map(|cloth| x + cloth * half / 3)
                .map(|x| self.cord(&[x, y, x + 4, middle, x + 3, foot]));
            ship.tint(union(seams) & sail, -1);
        }
    }

    fn body(&self, ship: &mut Canvas) {
        let outline = [
            -88, -52, -58, -47, -56, -38, -34, -35, -32, -27, 0, -25, 44, -27, 46, -35, 76, -39, 78, -31, 94,
            -34, 80, -20, 72, -6, 58, 14, -68, 14, -78, -14, -84, -26,
        ];
        let hull = self.place(polygon(&outline));

        // The bowsprit and the hull.
        ship.flat(self.place(stroke(&[70, -30, 4, 126, -55, 2])), self.hull, 1);
        ship.bevel(hull.clone(), self.hull, 2);

        // Bands of paint that follow the hull's curve.
        let sheer = |y: i32, width| {
            self.place(stroke(&[-90, y - 11, width, -40, y - 2, width, 20, y, width, 90, y - 9, width]))
        };
        ship.flat(sheer(0, 14) & hull.clone(), self.hull, 1);
        ship.flat(sheer(-16, 8) & hull.clone(), self.cloth, 4);
        ship.flat((sheer(-21, 1) + sheer(-9, 1) + sheer(-31, 1)) & hull, self.hull, 4);

        // Gun ports, and the lit windows of the stern.
        for port in -4..5 {
            ship.flat(self.place(rect(port * 15, -19 - (port - 1) * (port - 1) / 4, 5, 4)), self.hull, 0);
        }
        for window in 0..3 {
            ship.flat(self.place(rect(-81 + window * 7, -45 + window, 3, 4)), GOLD, 5);
        }
    }
}

/// A small boat, for distances at which rigging would be a smudge.
pub fn sloop(scale: f64) -> Canvas {
    let mut boat = Canvas::new(32, 32);
    let place = |corners: &[i32]| polygon(corners).scaled(scale).moved(16, 32);

    // The mainsail, the jib, the hull and the mast.
    boat.flat(place(&[0, -29, 0, -6, -13, -6, -8, -18]), CLOUD, 7);
    boat.flat(place(&[2, -25, 12, -6, 2, -7]), CLOUD, 5);
    boat.flat(place(&[-13, -4, 14, -5, 9, 0, -11, 0]), NEAR_TRIM, 2);
    boat.flat(place(&[0, -30, 1, -30, 1, -4, 0, -4]), FAR, 0);
    boat
}
