//! A landscape in translucent layers of any color, dithered to the palette when it is done.

use glam::DVec3;

use crate::model::Model;
use crate::noise::{Random, fractal_noise, value_noise};
use crate::palette::{DUSK, Palette, Ramp, palette};
use crate::solids::steps;
use crate::tools::canvas::Canvas;
use crate::tools::paint::picture;

pub const WIDTH: i32 = 640;
pub const HEIGHT: i32 = 360;

pub struct Landscape {
    palette: Palette,
    colors: Vec<DVec3>,
    /// The pixels that are still exactly as they were drawn.
    pub unblended: Canvas,
}

impl Landscape {
    /// Starts with a streaked sky that runs evenly through these colors, from the top down to `horizon`.
    pub fn new(sky: &[u8], horizon: f64) -> Self {
        let mut landscape = Self {
            palette: palette(),
            colors: vec![DVec3::ZERO; (WIDTH * HEIGHT) as usize],
            unblended: Canvas::new(WIDTH, HEIGHT),
        };
        for (number, &color) in (0..).zip(sky) {
            let level = |x: f64, y: f64| {
                (y + fractal_noise(x / 110.0, y / 9.0, 1) * 14.0) / horizon * (sky.len() - 1) as f64
            };
            landscape
                .blend(|x, y| (color, if number == 0 { 1.0 } else { level(x, y) - f64::from(number - 1) }));
        }
        landscape
    }

    fn rgb(&self, index: u8) -> DVec3 {
        DVec3::from_array(self.palette[usize::from(index)].map(f64::from))
    }

    /// Lays on a color and its opacity for each point.
    pub fn blend(&mut self, layer: impl Fn(f64, f64) -> (u8, f64)) {
        for (x, y) in self.unblended.points() {
            let (color, opacity) = layer(x.into(), y.into());
            let slot = (y * WIDTH + x) as usize;
            if opacity > 0.02 && color != 0 {
                self.colors[slot] = self.colors[slot].lerp(self.rgb(color), opacity.min(1.0));
                self.unblended.set(x, y, if opacity >= 1.0 { color } else { 0 });
            }
        }
    }

    /// Casts an evening color over the models, but for the water that shimmers.
    pub fn dim(&mut self, color: u8, opacity: f64) {
        let unblended = self.unblended.clone();
        self.blend(|x, y| match unblended.get(x as i32, y as i32) {
            index if (1..DUSK.0).contains(&index) => (color, opacity),
            _ => (0, 0.0),
        });
    }

    pub fn sun(&mut self, [across, down, radius]: [f64; 3], color: u8, halo: u8) {
        self.blend(|x, y| match (x - across).hypot(y - down) / radius {
            ..1.0 => (color, 1.0),
            far => (halo, 0.9 / far - 0.25),
        });
    }

    /// A bank of mist that thickens from row `top` to row `full`.
    pub fn mist(&mut self, color: u8, top: f64, full: f64) {
        self.blend(|x, y| {
            (color, (y - top + fractal_noise(x / 70.0, y / 11.0, top as i32) * 26.0) / (full - top))
        });
    }

    /// Steep peaks, each its x, its top row and its half width. They are lit from the left.
    pub fn peaks(&mut self, peaks: &[[i32; 3]], [light, dark]: [u8; 2]) {
        for &[middle, top, width] in peaks {
            self.blend(|x, y| {
                let across = (x - f64::from(middle)) / f64::from(width);
                let depth = y - f64::from(top) - across.abs().powf(2.2) * 70.0;
                if depth < -14.0 {
                    return (0, 0.0);
                }
                let depth =
                    depth + fractal_noise(x / 9.0, y / 16.0, top) * (4.0 + across.abs().min(1.0) * 10.0);
                let fold = fractal_noise(x / 6.0 - across * depth / 40.0, y / 26.0, middle);
                let is_shaded = across * 0.5 + fold > 0.05 || depth < 1.5;
                let color = if is_shaded { dark } else { light };
                let opacity = if depth > 0.0 { 1.0 } else { 0.0 };
                (color, opacity)
            });
        }
    }

    /// Rolling ground below `row`, cut into terraces `step` pixels apart.
    pub fn terraces(&mut self, row: f64, step: f64, ramp: Ramp, shade: i32) {
        self.blend(|x, y| {
            let depth = y - row + value_noise(x / 80.0, 0.0, row as i32) * step * 2.6;
            let contour = (depth + value_noise(x / 34.0, y / 40.0, 2) * step * 0.9) / step;
            let light = match contour.rem_euclid(1.0) {
                0.72.. => {
                    if value_noise(x / 2.0, y, 1) > 0.0 {
                        -2
                    } else {
                        -1
                    }
                }
                0.55.. => 1,
                _ => i32::from(value_noise(x / 30.0, contour.floor() * 3.0, 5) > 0.3),
            };
            let opacity = if depth > 0.0 { 1.0 } else { 0.0 };
            (ramp + (shade + light), opacity)
        });
    }

    /// Models whose origin is the bottom of the picture's middle.
    pub fn add_models(&mut self, build: impl FnOnce(&mut Model)) {
        let mut model = Model::new(WIDTH, HEIGHT, 0);
        build(&mut model);
        self.stamp(&model.render());
    }

    pub fn stamp(&mut self, canvas: &Canvas) {
        self.blend(|x, y| (canvas.get(x as i32, y as i32), 1.0));
    }

    /// A line of six birds that starts here.
    pub fn birds(&mut self, x: i32, y: i32, color: u8) {
        let random = &mut Random(x);
        for part in steps(6) {
            let x = x + (part * 60.0 + random.within(4)) as i32;
            let y = y + (random.within(7) - part * 16.0) as i32;
            for wing in -3..=3_i32 {
                self.unblended.set(x + wing, y - wing.abs().min(2), color);
            }
        }
    }

    /// Each blended pixel becomes one of the two colors of these ramps whose mixture is nearest.
    pub fn finish(&self, ramps: &[Ramp]) -> Canvas {
        const BAYER: [u8; 16] = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];
        let candidates: Vec<_> = ramps
            .iter()
            .flat_map(|&ramp| (0..8).map(move |shade| ramp + shade))
            .map(|index| (index, self.rgb(index)))
            .collect();
        let best = |cost: &dyn Fn(DVec3) -> f64| {
            candidates.iter().copied().min_by_key(|&(_, rgb)| (cost(rgb) * 64.0) as i64).unwrap_or_default()
        };
        picture(WIDTH, HEIGHT, |x, y| {
            if let index @ 1.. = self.unblended.get(x, y) {
                return index;
            }
            let wanted = self.colors[(y * WIDTH + x) as usize];

            // The nearest color, and the one that best mixes with it.
            let (first, from) = best(&|candidate| candidate.distance(wanted));
            let share = |to: DVec3| {
                ((wanted - from).dot(to - from) / from.distance_squared(to).max(1.0)).clamp(0.0, 1.0)
            };
            let (second, to) = best(&|candidate| {
                from.lerp(candidate, share(candidate)).distance(wanted) + from.distance(candidate) * 0.07
            });

            // Ordered dither between the two.
            if share(to) * 16.0 > f64::from(BAYER[(y % 4 * 4 + x % 4) as usize]) + 1.5 {
                second
            } else {
                first
            }
        })
    }
}
