//! The judge of both renderers: one pixel at a time, from the images as they were given. It shares no code with them.

use palcade::draw::{Blend, Coloring, Emitter, Timing};
use palcade::glam::{BVec2, I64Vec2, IVec2, UVec2, Vec2, i64vec2};
use palcade::internal::base::mix;
use palcade::{IndexedImage, Palette, Rgb, Screenshot};

pub struct Reference {
    pub picture: Screenshot,
    pub zoom: i32,
}

#[derive(Clone, Copy)]
pub struct Paint<'a> {
    pub palette: &'a Palette,
    pub opacity: u8,
    pub blend: Blend,
}

impl Reference {
    pub fn new(view: UVec2, zoom: u32, background: Rgb) -> Self {
        let size = view * zoom;
        Self {
            picture: Screenshot { size, pixels: vec![background; size.element_product() as usize] },
            zoom: zoom as i32,
        }
    }

    fn snap(&self, position: Vec2) -> IVec2 {
        (position * self.zoom as f32 + 0.5).floor().as_ivec2()
    }

    fn cover(&mut self, corner: IVec2, size: IVec2, paint: Paint, index_at: impl Fn(IVec2) -> Option<u8>) {
        let (start, end) = (corner.max(IVec2::ZERO), (corner + size).min(self.picture.size.as_ivec2()));
        for at in (start.y..end.y).flat_map(|y| (start.x..end.x).map(move |x| IVec2::new(x, y))) {
            let Some(index) = index_at(at - corner) else { continue };
            let pixel = &mut self.picture.pixels[(at.y * self.picture.size.x as i32 + at.x) as usize];
            let (color, opacity) = (paint.palette[index], u32::from(paint.opacity));
            let kept = if paint.blend == Blend::Add { 255 } else { 255 - opacity };
            let channel = |new: u8, old: u8| {
                ((u32::from(new) * opacity + u32::from(old) * kept + 127) / 255).min(255) as u8
            };
            *pixel = Rgb(channel(color.0, pixel.0), channel(color.1, pixel.1), channel(color.2, pixel.2));
        }
    }

    pub fn sprite(&mut self, image: &IndexedImage, position: Vec2, flip: BVec2, paint: Paint) {
        let (size, zoom) = (image.size().as_ivec2(), self.zoom);
        self.cover(self.snap(position), size * zoom, paint, |at| {
            let texel = IVec2::select(flip, size - 1 - at / zoom, at / zoom);
            image.pixel(texel.x as u32, texel.y as u32)
        });
    }

    pub fn fill(&mut self, position: Vec2, size: Vec2, index: u8, paint: Paint) {
        self.cover(self.snap(position), self.snap(position + size) - self.snap(position), paint, |_| {
            Some(index)
        });
    }

    /// Steps each particle from its birth, where the renderers use a formula. The emitter began at tick 0.
    pub fn particles(&mut self, emitter: &Emitter, now: u32, camera: IVec2, palette: &Palette) {
        let pick = |bits: u32, least: i64, most: i64| least + i64::from(bits) % (most - least + 1);
        for slot in emitter.first_slot..emitter.first_slot + emitter.count {
            let random = |stream: u32| mix(mix(emitter.seed + stream).wrapping_add(slot));
            let life = pick(random(0), emitter.life[0].into(), emitter.life[1].into()) as u32;
            let clock = now + if emitter.timing == Timing::Burst { 0 } else { random(1) % life };
            let (age, born) = (clock % life, i64::from(now) - i64::from(clock % life));
            match emitter.timing {
                Timing::Burst if born != 0 => continue,
                Timing::Loop(ticks) if !(0..ticks.into()).contains(&born) => continue,
                _ => {}
            }
            let motion = mix(random(2).wrapping_add(clock / life));
            let (look, place) = (mix(motion), mix(mix(motion)));

            let [least, most] =
                [0, 1].map(|end| i64vec2(emitter.velocity_x[end].into(), emitter.velocity_y[end].into()));
            let mut velocity =
                i64vec2(pick(motion & 0xFFFF, least.x, most.x), pick(motion >> 16, least.y, most.y));
            let half = (most - least + 1) / 2;
            if emitter.round && (velocity - least - half).length_squared() > half.x * half.y {
                velocity = least + half + (velocity - least - half).div_euclid(I64Vec2::splat(2));
            }
            let area = emitter.area.as_i64vec2();
            let within = i64vec2((place & 0xFFFF).into(), (place >> 16).into()) * area / 256;
            let mut position = (emitter.position - camera).as_i64vec2() * 256 - area * 128 + within;
            for _ in 0..age {
                velocity.y += i64::from(emitter.gravity);
                position += velocity;
            }

            let [first, last] = emitter.colors.map(i64::from);
            let count = (last - first).abs() + 1;
            let shade = if emitter.coloring == Coloring::Ramp {
                i64::from(age) * count / i64::from(life)
            } else {
                i64::from(look >> 16) % count
            };
            let size = pick(look & 0xFFFF, emitter.size[0].into(), emitter.size[1].into()) as i32 * self.zoom;
            let paint = Paint {
                palette,
                opacity: (u32::from(emitter.opacity) * (life - age) / life) as u8,
                blend: emitter.blend,
            };
            let corner = (position * i64::from(self.zoom)).div_euclid(I64Vec2::splat(256)).as_ivec2();
            self.cover(corner, IVec2::new(size, size + i32::from(emitter.streak) * self.zoom), paint, |_| {
                Some((first + shade * (last - first).signum()) as u8)
            });
        }
    }
}

/// The largest difference in any channel of any pixel.
pub fn difference(a: &Screenshot, b: &Screenshot) -> u8 {
    assert_eq!(a.size, b.size);
    let each = a
        .pixels
        .iter()
        .zip(&b.pixels)
        .map(|(a, b)| a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)).max(a.2.abs_diff(b.2)));
    each.max().unwrap()
}
