//! The pictures in `docs/particles.md`. Each emitter is read from the page, so the two cannot drift apart.

use std::collections::BTreeMap;

use palcade::draw::{Emitter, Fill, Layout, ParticleGroup, Scaling};
use palcade::glam::{UVec2, Vec2, ivec2, uvec2, vec2};
use palcade::{IndexedImage, Palette, Rgb, Transparency};

use super::Stage;
use crate::support::golden::assert_documented;

const PAGE: &str = include_str!("../../../docs/particles.md");
/// Each emitter has a panel of this size.
const PANEL: UVec2 = uvec2(100, 80);
const TICKS: u32 = 24;
const NIGHT: u8 = 14;
const STONE: u8 = 13;

fn palette() -> Palette {
    let fire = [0xFFFFFF, 0xFFF3B0, 0xFFD84F, 0xFFA82B, 0xF5761C, 0xD8461B, 0xA3251C];
    let water = [0xDFF5FC, 0x7CC4EC, 0x3677C0];
    let greys = [0xB5C5CB, 0x788999, 0x414D61, 0x161A2B];
    let colors = [&[0][..], &fire, &water, &greys, &[0x8FEAB4, 0x33B37D]].concat();
    Palette::new(&Vec::from_iter(colors.into_iter().map(Rgb::from_u32)))
}

/// Each character is an index in base 36.
fn image(rows: &[&str]) -> IndexedImage {
    IndexedImage::from_fn(uvec2(rows[0].len() as u32, rows.len() as u32), Transparency::Key(0), |x, y| {
        char::from(rows[y as usize].as_bytes()[x as usize]).to_digit(36).unwrap_or(0) as u8
    })
}

fn frames_of(picture: &str) -> Vec<IndexedImage> {
    match picture {
        "leaf" => vec![image(&["...fff..", ".ffffff.", "gggggggf", ".ggggg..", "..ggg..."])],
        "star" => vec![
            image(&[".8.", "818", ".8."]),
            image(&["...9...", "...8...", "..818..", "9811189", "..818..", "...8...", "...9..."]),
            image(&["9...9", ".8.8.", "..1..", ".8.8.", "9...9"]),
        ],
        _ => panic!("there is no picture {picture}"),
    }
}

/// The emitters in the block of TOML that follows a picture on the page, in order.
fn emitters_under(picture: &str) -> Vec<Emitter> {
    let (_, rest) = PAGE.split_once(&format!("(pictures/{picture}.png)")).unwrap();
    let block = rest.split("```").nth(1).unwrap().strip_prefix("toml").unwrap();
    let lines = block.lines().filter(|line| !line.trim().is_empty());
    lines.flat_map(|line| toml::from_str::<BTreeMap<String, Emitter>>(line).unwrap().into_values()).collect()
}

/// Each emitter is placed from the middle of its own panel.
fn assert_panels(picture: &str) {
    let emitters = emitters_under(picture);
    let mut stage = Stage::default();
    for (number, emitter) in (0..).zip(&emitters) {
        let mut emitter = emitter.group(ParticleGroup(number));
        if let Some(name) = emitter.picture_name() {
            emitter = emitter.frames(&stage.add(&frames_of(name)));
        }
        stage.pool.try_emit(&emitter).unwrap();
    }
    stage.tick(TICKS);

    let view = PANEL * uvec2(emitters.len() as u32, 1);
    stage.list.begin(Layout::new(2 * view, view, Scaling::Whole), &palette());
    for (number, emitter) in (0..).zip(&emitters) {
        let corner = vec2(f32::from(number) * PANEL.x as f32, 0.0);
        let middle = corner + PANEL.as_vec2() / 2.0;
        stage.list.set_clip(corner, PANEL.as_vec2() - Vec2::X);
        stage.list.fill(Fill::new(corner, PANEL.as_vec2(), NIGHT));
        if let Some([depth, _]) = emitter.floor {
            let level = middle.y + (emitter.position.y + i32::from(depth)) as f32 + 2.0;
            stage.list.fill(Fill::new(corner.with_y(level), PANEL.as_vec2(), STONE));
        }
        stage.list.particle_group(ParticleGroup(number), -middle, 0.0);
    }
    assert_documented(picture, |renderer| stage.picture(renderer));
}

#[test]
fn births() {
    assert_panels("particles-births");
}

#[test]
fn motion() {
    assert_panels("particles-motion");
}

#[test]
fn looks() {
    assert_panels("particles-looks");
}

#[test]
fn groups() {
    const BEHIND: ParticleGroup = ParticleGroup(1);
    let mut stage = Stage::default();
    let ring = Emitter::stream(160).at(ivec2(50, 52)).ring(26..=28).squash(35).velocity(-9..=9, -90..=-20);
    let ring = ring.size(1..=2).ramp(1, 7).seed(0);
    stage.pool.emit(&ring.cone(0..=180));
    stage.pool.emit(&ring.cone(180..=360).group(BEHIND));

    stage.list.begin(Layout::new(2 * PANEL, PANEL, Scaling::Whole), &palette());
    stage.list.set_background(palette()[NIGHT]);
    stage.list.particle_group(BEHIND, Vec2::ZERO, 0.0);
    stage.list.fill(Fill::new(vec2(39.0, 10.0), vec2(22.0, 46.0), STONE));
    stage.list.particles(Vec2::ZERO, 0.0);
    assert_documented("particles-groups", |renderer| stage.picture(renderer));
}
