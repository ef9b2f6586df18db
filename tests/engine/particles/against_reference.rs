//! Each feature of an emitter, tick by tick, against particles that are stepped from their birth.

use palcade::draw::{Animation, Blend, Emitter, Fade, Timing};
use palcade::glam::{DVec2, IVec2, ivec2, u16vec2, uvec2};
use palcade::internal::base::mix;
use palcade::{IndexedImage, Rgb, Screenshot, Transparency};

use super::{Stage, VIEW, noise_palette, renderers};
use crate::support::reference::particles::Particle;
use crate::support::reference::{Paint, Reference, pixels_apart};

const CAMERA: IVec2 = ivec2(1000, -500);
const MIDDLE: IVec2 = ivec2(1080, -460);
const TICKS: u32 = 70;
/// Devices may round each blend differently, and blends pile up.
const GPU_TOLERANCE: u8 = 6;
/// A pixel on the very edge of a turned or scaled texel may go either way.
const PIXELS_TO_AN_OUTLIER: usize = 500;
/// A pixel exactly on an edge belongs to what is after the edge.
const EDGE_BIAS: f64 = 1.0 / 1024.0;

fn frames() -> [IndexedImage; 5] {
    [uvec2(7, 4), uvec2(6, 6), uvec2(1, 9), uvec2(5, 5), uvec2(8, 3)].map(|size| {
        IndexedImage::from_fn(size, Transparency::Key(0), |x, y| mix(size.x << 16 | x << 8 | y) as u8 & 0x31)
    })
}

/// What the reference makes of some emitters at one moment.
struct Expected {
    reference: Reference,
    /// Boxes around the particles that are too near a pixel's edge to call, as two corners.
    doubtful: Vec<[IVec2; 2]>,
}

impl Expected {
    fn draw(&mut self, particle: &Particle, emitter: &Emitter, fraction: f64, frames: &[IndexedImage]) {
        let zoom = self.reference.zoom;
        let side = particle.side();
        let image = emitter.picture.map(|_| particle.frame(frames));
        let (size, texel_side) = match image {
            Some(image) => (image.size().as_ivec2(), side * zoom),
            None => (ivec2(side, side + i32::from(emitter.streak)), zoom),
        };
        let (pixel, is_doubtful) = particle.pixel(fraction, CAMERA, zoom);
        let is_square = image.is_none() && !emitter.disc;
        let unscaled = size * texel_side;
        let centre = pixel.as_dvec2() + if is_square { unscaled } else { unscaled % 2 }.as_dvec2() / 2.0;
        let scale = particle.scale(fraction) * f64::from(texel_side);
        let unturn = DVec2::from_angle(-particle.angle(fraction));

        let reach = (size.as_dvec2().length() / 2.0 * scale) as i32 + zoom + 2;
        let corner = centre.as_ivec2() - reach;
        if is_doubtful {
            self.doubtful.push([corner, corner + 2 * reach]);
        }
        let paint = Paint { palette: &noise_palette(), opacity: particle.opacity(), blend: emitter.blend };
        self.reference.cover(corner, IVec2::splat(2 * reach + 1), paint, |offset| {
            let grain = if emitter.disc { zoom } else { 1 };
            let point =
                ((corner + offset).div_euclid(IVec2::splat(grain)).as_dvec2() + 0.5) * f64::from(grain);
            let from_centre = unturn.rotate(point - centre) / scale + EDGE_BIAS;
            let texel = (from_centre + size.as_dvec2() / 2.0).floor();
            let is_inside = texel.cmpge(DVec2::ZERO).all() && texel.cmplt(size.as_dvec2()).all();
            if !is_inside || emitter.disc && from_centre.length() >= f64::from(side) / 2.0 {
                return None;
            }
            let Some(image) = image else { return Some(particle.index()) };
            let own_index = image.pixel(texel.x as u32, texel.y as u32)?;
            Some(if emitter.silhouette { particle.index() } else { own_index })
        });
    }

    /// A picture with what is in doubt blacked out.
    fn certain_part(&self, mut picture: Screenshot) -> Screenshot {
        let size = picture.size.as_ivec2();
        for [start, end] in &self.doubtful {
            for y in start.y.max(0)..=end.y.min(size.y - 1) {
                for x in start.x.max(0)..=end.x.min(size.x - 1) {
                    picture.pixels[(y * size.x + x) as usize] = Rgb::BLACK;
                }
            }
        }
        picture
    }
}

/// An emitter with a picture is given [`frames`]. With `stop_at`, all are stopped on that tick.
fn assert_drawn_as_stepped(emitters: &[Emitter], stop_at: Option<u32>) {
    let frames = frames();
    let mut stage = Stage::default();
    let images = stage.add(&frames);
    for emitter in emitters {
        stage
            .pool
            .try_emit(&if emitter.picture.is_some() { emitter.frames(&images) } else { *emitter })
            .unwrap();
    }

    let mut renderers = renderers();
    let mut judged_pixels = 0;
    let mut outliers = [0; 2];
    for now in 0..TICKS {
        if stop_at == Some(now) {
            stage.pool.stop(0);
        }
        let zoom = 1 + now % 3;
        let fraction = f64::from(now % 4) / 4.0;
        let mut expected =
            Expected { reference: Reference::new(VIEW, zoom, Rgb::BLACK), doubtful: Vec::new() };
        for emitter in emitters {
            let was_born = |particle: &Particle| stop_at.is_none_or(|tick| particle.born(now) <= tick.into());
            for particle in Particle::all(emitter, now).filter(was_born) {
                expected.draw(&particle, emitter, fraction, &frames);
            }
        }
        let certain = expected.certain_part(expected.reference.picture.clone());
        judged_pixels += certain.pixels.iter().filter(|&&pixel| pixel != Rgb::BLACK).count();

        stage.begin(zoom);
        stage.list.particles(CAMERA.as_vec2(), fraction as f32);
        for ((renderer, tolerance), outliers) in
            renderers.iter_mut().zip([0, GPU_TOLERANCE]).zip(&mut outliers)
        {
            *outliers +=
                pixels_apart(&expected.certain_part(stage.picture(&mut **renderer)), &certain, tolerance);
        }
        stage.tick(1);
    }

    let is_upright = |emitter: &Emitter| {
        (emitter.angle, emitter.spin, emitter.scale, emitter.outward) == ([0; 2], [0; 2], [100; 2], false)
    };
    let allowed = if emitters.iter().all(is_upright) { 0 } else { judged_pixels / PIXELS_TO_AN_OUTLIER };
    assert!(judged_pixels > 5000, "only {judged_pixels} pixels were judged");
    assert!(outliers.iter().all(|&count| count <= allowed), "{outliers:?} of {judged_pixels} pixels differ");
}

fn stream(count: u32) -> Emitter {
    Emitter::stream(count).seed(0).at(MIDDLE).size(1..=3)
}

#[test]
fn plain_squares() {
    let burst = Emitter::burst(150).seed(0).at(MIDDLE - ivec2(50, 0)).size(1..=3).gravity(9);
    let mut glow = stream(150).timing(Timing::Loop(20)).area(u16vec2(40, 70)).seed(1);
    glow.first_slot = 77;
    let streaks = stream(150).at(MIDDLE + ivec2(50, 0)).gravity(-9).streak(4).seed(2);
    let burst = burst.velocity(-500..=300, -256..=256).round().ramp(200, 190);
    assert_drawn_as_stepped(&[burst, glow.blend(Blend::Add).opacity(120), streaks], None);
}

#[test]
fn delays_warm_starts_and_stops() {
    let late_burst = stream(40).timing(Timing::Burst).delay(13);
    let late_loop = stream(40).timing(Timing::Loop(9)).delay(5).seed(1);
    let warm_loop = stream(40).timing(Timing::Loop(9)).warm().seed(2).fade(Fade::Late);
    let cold = stream(40).timing(Timing::UntilStopped).seed(3).fade(Fade::InOut);
    assert_drawn_as_stepped(&[late_burst, late_loop, warm_loop, cold, stream(40).seed(4)], Some(25));
}

#[test]
fn cones_and_rings() {
    let fountain = stream(150).speed(200..=500).cone(-110..=-70).gravity(14).area(u16vec2(9, 3));
    let inwards = stream(90).ring(30..=40).speed(-200..=-100).squash(45).seed(1).fade(Fade::Never);
    let drifting = stream(40).ring(44..=44).cone(300..=360).seed(2).gradient(&[9, 80, 3, 250, 7, 1, 66]);
    assert_drawn_as_stepped(&[fountain, inwards, drifting], None);
}

#[test]
fn drag() {
    let long_lived = stream(12).life(900..=4000).fade(Fade::Never).area(u16vec2(90, 40));
    let slowed = [(1, 2), (4, -9), (20, 40), (100, 300)]
        .map(|(drag, gravity)| stream(10).speed(200..=900).drag(drag).gravity(gravity).seed(drag.into()));
    assert_drawn_as_stepped(
        &[&slowed[..], &[long_lived.velocity(-90..=90, -90..=90).drag(1)]].concat(),
        None,
    );
}

#[test]
fn floors() {
    let thrown = stream(10).life(60..=200).velocity(-300..=300, -500..=200).gravity(40).floor(10..=30);
    let born_below = thrown.area(u16vec2(120, 60)).floor(-5..=-5).bounce(100).seed(1);
    let weightless = thrown.gravity(0).bounce(70).seed(2);
    assert_drawn_as_stepped(&[thrown, thrown.bounce(60).drag(2).seed(3), born_below, weightless], None);
}

#[test]
fn upright_pictures_and_discs() {
    let pictures = stream(15).frames(&[]).size(1..=2).area(u16vec2(140, 80));
    let looping = pictures.animation(Animation::Loop(3)).blend(Blend::Add).seed(1);
    let shapes = pictures.animation(Animation::Random).silhouette().ramp(5, 60).seed(2);
    assert_drawn_as_stepped(&[pictures, looping, shapes, stream(20).discs().size(1..=9).seed(3)], None);
}

#[test]
fn spin_and_scale() {
    let pictures = stream(20).frames(&[]).size(1..=2).area(u16vec2(140, 80));
    let tumbling = pictures.angle(-90..=200).spin(-700..=400).scale(30, 220);
    let rays = stream(30).speed(200..=400).facing_outward().angle(90..=90).streak(6).seed(1);
    let puffs = stream(10).discs().size(3..=6).scale(300, 0).seed(2);
    assert_drawn_as_stepped(&[tumbling, rays, puffs], None);
}
