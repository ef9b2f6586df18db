//! A head and shoulders, turned a little to the right, and the features that can be put on it.

use glam::dvec2;

use crate::cast::people::Person;
use crate::cel_shading::blob;
use crate::noise::value_noise;
use crate::palette::*;
use crate::tools::canvas::Canvas;
use crate::tools::paint::shift_shade;
use crate::tools::shape::{Shape, line, oval, pixel_centre, polygon, stroke};

/// Pixels by letter, in rows parted by spaces.
pub type Feature = &'static str;

#[rustfmt::skip]
pub mod eyes {
    pub const BRIGHT: &str =  "..sssss......sss... .######.....#####.. ##wo##w#...sw#o###. .swi#iw.....wi#iw.. ..sIIIs.....sIIs...";
    pub const WIDE: &str =    "..#####......####.. ########....######. #wwo##w.....wo##w#. .wwi#iw.....wi#iw.. ..wIIIw.....wIIIs.. ...sss.......sss...";
    pub const KEEN: &str =    "#..sss.........ss.# .######......#####. .#wwo###...s##o#w#. ..dwiIwd....wiIwd.. ....ss.......ss....";
    pub const WEARY: &str =   ".ssssssss..ssssss.. .sssssssd..dsssss.. ########s..s######. .dwwi#iw....wi#id.. ..ddddd.....dddd... ...sss.......ss....";
    pub const FIERCE: &str =  "................... .####..........###. .#ww####...d###ww#. .dwww#wd...dww#wd.. ..ddddd.....dddd... ..ssss.......sss...";
    pub const SMILING: &str = "................... ...####......###... ..######....#####.. d##....#...s#...##. .s.sss.......ss....";
    pub const KIND: &str =    "...ssss......sss... ..s....s...s....s.. ..######....#####.. d#wi#iw....swi#i#d. s.dddd.......ddd... .s.sss.......sss...";
    pub const CLOSED: &str =  "..sssss.....sssss.. .ss...ss...ss...s.. d......d...sd....d. .######.....#####.. s.ssss.......sss... ..s..s.......s.....";
    pub const SLY: &str =     "................... ..sssss.....ssss... .#######....######. #dwww##s...swww##.. ...ssss......sss...";
}

#[rustfmt::skip]
pub mod mouths {
    pub const CALM: &str =    "........... ..d.....d.. ...mmmmm... ....lll.... .....ss....";
    pub const SWEET: &str =   "........... ..d.....d.. ...mwwwm... ....rrr.... .....s.....";
    pub const PAINTED: &str = "........... ....rr.r.d. ...mmmmmm.. ....rrrr... .....ss....";
    pub const LAUGH: &str =   "d.........d .mmmmmmmmm. .mwwwwwwwm. ..mmmmmmm.. ...mrrrm... ....sss....";
    pub const GRIM: &str =    "........... ........... ...mmmmmm.. ..d......d. ....sss....";
    pub const SNEER: &str =   "........dd. .....mmmm.. ..mmmw#wm.. ...dmmmm... ....sss....";
    pub const ROAR: &str =    "........... ..mmmmmmm.. .mwwwwwwwm. .mmmmmmmmm. ..lllllll..";
}

pub struct Portrait<'a> {
    pub canvas: &'a mut Canvas,
    pub person: Person,
}

impl Portrait<'_> {
    fn skin(&self) -> u8 {
        self.person.skin - 1
    }

    /// Draws a feature with its top left corner here.
    pub fn feature(&mut self, left: i32, top: i32, feature: Feature) {
        let skin = self.skin();
        for (y, row) in (top..).zip(feature.split(' ')) {
            for (x, letter) in (left..).zip(row.chars()) {
                let color = match letter {
                    '#' => INK + 1,
                    'w' => PLASTER + 6,
                    'o' => PLASTER + 7,
                    'i' => WOOD + 1,
                    'I' => WOOD + 3,
                    'm' => SKIN + 1,
                    'r' => RED + 5,
                    'l' => DUSK + 6,
                    'h' => skin + 2,
                    's' => skin - 1,
                    'd' => skin - 2,
                    _ => continue,
                };
                self.canvas.set(x, y, color);
            }
        }
    }

    /// The neck, and a robe that closes left over right.
    pub fn shoulders(&mut self) {
        let Person { robe, collar, girth, .. } = self.person;
        let wide = (girth - 1.0) * 14.0;
        let neck = (girth - 1.0) * 7.0;
        let skin = self.skin();

        // The robe and its folds.
        let corners = [
            [4.0 - wide, 70.0],
            [6.0 - wide, 54.0 - neck],
            [24.0, 49.0 - neck],
            [40.0, 49.0 - neck],
            [55.0 + wide, 55.0 - neck],
            [58.0 + wide, 70.0],
        ];
        let body = blob(corners.as_flattened());
        let is_pale = robe & 7 > 4;
        self.canvas.part(body, if is_pale { robe - 1 } else { robe });
        for fold in [
            [15.0, 56.0, 0.5, 17.0, 60.0, 1.6, 17.0, 65.0, 2.0],
            [49.0, 57.0, 0.5, 48.0, 61.0, 1.4, 49.0, 65.0, 2.0],
        ] {
            self.canvas.tint(stroke(&fold), -1);
        }

        // The neck.
        let corners = [
            [26.0 - neck, 38.0],
            [39.0 + neck, 38.0],
            [39.0 + neck, 52.0],
            [35.0, 60.0],
            [25.0 - neck, 51.0],
        ];
        self.canvas.fill(polygon(corners.as_flattened()), skin - 1);

        // The two sides of the collar.
        self.canvas
            .part(stroke(&[24.0 - neck, 48.5, 3.5, 28.0 - neck, 55.0, 4.0, 36.0, 62.0, 4.0]), collar - 1);
        self.canvas
            .part(stroke(&[40.5 + neck, 49.0, 3.0, 38.5 + neck, 56.0, 4.0, 29.0, 66.0, 4.5]), collar - 1);
    }

    /// `jaw` is 0 for a fine one and 4 for a heavy one; `chin` is the row where it ends.
    pub fn head(&mut self, jaw: f64, chin: f64) {
        let skin = self.skin();
        let corners = [
            [19.0, 10.0],
            [18.5 - jaw * 0.3, 28.0],
            [22.0 - jaw, 39.0 + jaw * 0.6],
            [29.0 - jaw * 1.4, chin - 2.5 + jaw * 0.6],
            [36.5, chin + 1.5],
            [41.0 + jaw, chin - 3.0 + jaw * 0.6],
            [46.0 + jaw * 0.6, 37.0],
            [45.0 + jaw * 0.2, 29.0],
            [47.0, 19.0],
            [40.0, 7.5],
            [28.0, 7.0],
        ];
        let outline = blob(corners.as_flattened());
        let outline = outline + oval(31.5, 21, 15.5, 13.5);

        // The skin: shaded at the edges, lit on the cheek and forehead.
        self.canvas.shadow(&outline, 1);
        self.canvas.paint(outline.clone(), |x, y| {
            let near = |dx, dy| !outline.covers(x + dx, y + dy);
            let lit = oval(29, 37, 3.5, 1.6).covers(x, y) || oval(31, 19, 7, 5).covers(x, y);
            if near(2, 1) || near(0, 2) || (near(-3, 1) && y > 26) {
                skin - 1
            } else if lit {
                skin + 1
            } else {
                skin
            }
        });

        // The ear.
        self.canvas.part(oval(19.5 - jaw * 0.4, 33, 2.4, 4.2), skin);
        self.feature(18 - (jaw * 0.4) as i32, 31, "dd d. .d .s");

        // The nose.
        let nose = if jaw > 1.5 {
            "....s.. ....s.. ...hss. ...h.s. .s.h..d d....sd .dd.dd."
        } else {
            "....... ....s.. ....s.. ...hs.. ...h.s. .....d. ..sdd.."
        };
        self.feature(34, 32, nose);
    }

    /// The eyes, mouth and eyebrows. The brows are `brow` pixels thick, and their inner ends sink by `frown`.
    pub fn features(&mut self, eyes: Feature, mouth: Feature, frown: f64, brow: f64) {
        self.feature(26, 28, eyes);
        self.feature(30, 40, mouth);

        // The near and far eyebrows.
        let color = self.person.hair_color - 1;
        self.canvas.fill(
            stroke(&[34.0, 25.5 + frown, brow, 29.5, 24.5, brow * 1.1, 25.5, 25.5 - frown * 0.7, 0.8]),
            color,
        );
        self.canvas.fill(
            stroke(&[38.8, 25.5 + frown, brow, 42.0, 24.5, brow, 45.0, 25.2 - frown * 0.7, 0.8]),
            color,
        );
    }

    pub fn blush(&mut self) {
        self.feature(26, 36, ".llll.........lll l.l.l..........l.");
    }

    pub fn wrinkles(&mut self) {
        for crease in [
            [28, 19, 34, 18, 42, 19],
            [30, 21, 35, 21, 40, 21],
            [33, 37, 30, 40, 30, 43],
            [42, 38, 43, 40, 42, 42],
        ] {
            self.canvas.tint(line(&crease, 1), -1);
        }
    }

    /// Hair whose strands run out from a point, with a sheen where they curve over the skull.
    pub fn hair(&mut self, shape: Shape, (root_x, root_y): (i32, i32)) {
        let hair = self.person.hair_color;
        let color = if hair > INK + 7 { hair - 1 } else { hair };
        let bare = self.canvas.clone();
        self.canvas.shadow(&shape, 1);
        self.canvas.paint(shape.clone(), |x, y| {
            let ray = pixel_centre(x, y) - dvec2(root_x.into(), root_y.into());
            let strand = value_noise(ray.perp().to_angle() * 11.0, ray.length() / 30.0, 3);
            let crown = ((pixel_centre(x, y) - dvec2(33.0, 1.0)) * dvec2(0.62, 1.0)).length();
            let sheen =
                (2.4 - (crown - 12.0 + strand * 1.5).abs() * 0.7 - f64::from(x - 24).abs() / 16.0).max(0.0);
            let edge = !shape.covers(x + 1, y + 1);
            // A rim of light parts dark hair from a dark panel.
            let rim = !shape.covers(x - 1, y - 1) && bare.get(x - 1, y - 1) == 0;
            let steps = if rim {
                3
            } else if edge {
                -1
            } else {
                (strand * 1.1 + sheen * 1.4 + 0.1).round() as i32
            };
            shift_shade(color, steps)
        });
    }

    /// Hair combed up off the face, from a hairline at this row.
    pub fn swept_hair(&mut self, hairline: i32) {
        let corners = [
            [17, 34],
            [13, 20],
            [19, 6],
            [34, 4],
            [47, 9],
            [49, 21],
            [46, 27],
            [44, hairline],
            [36, hairline - 1],
            [27, hairline - 1],
            [24, 24],
            [23, 33],
            [23, 33],
            [20, 27],
        ];
        let skull = blob(corners.as_flattened());
        self.hair(skull, (28, 1));
    }

    /// A tapering lock through x, y, width...
    pub fn lock(&mut self, triples: &[i32]) {
        self.hair(stroke(triples), (triples[0], triples[1] - 6));
    }

    pub fn moustache(&mut self, droop: i32, thickness: i32) {
        self.lock(&[36, 40, thickness, 31, 41, thickness, 28, 41 + droop, 1]);
        self.lock(&[38, 40, thickness, 42, 41, thickness, 44, 41 + droop, 1]);
    }

    pub fn stubble(&mut self) {
        let jaw = blob(&[23, 38, 30, 42, 34, 39, 41, 39, 45, 38, 41, 48, 30, 48]);
        for (x, y) in jaw.pixels().filter(|(x, y)| (x + y) % 2 == 0) {
            if self.canvas.get(x, y).abs_diff(self.skin()) < 2 {
                self.canvas.set(x, y, self.skin() - 1);
            }
        }
    }
}
