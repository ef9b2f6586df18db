//! The gull. Its aim is how far its wings are raised.

use glam::{Vec2, vec2};

use super::rig::moves::{add_hit_and_dying, cycle};
use super::rig::shape::{blob, heading, line, oval, polygon, tube};
use super::rig::{AnimationSet, Face, NEAR, Pen, Pose, Tone};
use crate::palette::{FIRE, GOLD, INK, RED, STEEL};

const DOWN: Tone = Tone(STEEL, 6);
const QUILL: Tone = Tone(STEEL, 4);
const BEAK: Tone = Tone(GOLD, 5);
const REST: Pose = Pose::REST.aim(45);

pub fn set() -> AnimationSet {
    let mut set = AnimationSet::new("gull", [96, 64], draw).facing_left();
    let flap = |pose: Pose, turn: Vec2| Pose {
        aim: 12.0 + 62.0 * turn.x,
        wind: 22.0 * turn.y,
        shift: Vec2::Y * 2.0 * turn.x,
        ..pose
    };
    set.repeat("idle", cycle(REST.body(0, 0, -14), &["90ms"; 8], flap));
    set.repeat("walk", cycle(REST, &["65ms"; 8], flap));

    // It rears and cries before it dives.
    let reared = REST.body(-3, 3, -38).head_tilt(-18).face(Face::Shout);
    set.once(
        "warn",
        [
            (REST.body(-1, 0, -18).aim(-30).face(Face::Fierce), "90ms"),
            (reared.aim(75), "110ms sound gull"),
            (reared.aim(55).head_tilt(-8).wind(15), "90ms"),
            (reared.aim(80).wind(-10), "90ms"),
            (REST.body(0, 0, 8).aim(70).head_tilt(12).face(Face::Fierce), "90ms"),
        ],
    );

    let stoop = REST.body(0, 0, 28).head_tilt(26).face(Face::Fierce);
    set.repeat(
        "dive",
        cycle(stoop, &["60ms"; 3], |pose, turn| Pose { aim: 24.0 + 4.0 * turn.x, wind: 48.0, ..pose }),
    );

    add_hit_and_dying(&mut set, REST, REST.body(-4, 1, -30).head_tilt(-30).aim(60));
    set
}

fn draw(pen: &mut Pen, pose: &Pose) {
    let mut body = pen.at(pose.shift, pose.lean);

    // The far wing.
    wing(&mut body.far().at(vec2(5.0, -3.0), 14.0), pose);

    // The legs, tucked back.
    body.part(line("-4,6 -8,9 -12,9", 1.8) + polygon("-11,9 -16,7 -15,12"), Tone(FIRE, 4));

    // The tail and its dark tip.
    body.part(polygon("-10,-3 -25,-5 -22,-2 -26,0 -22,1 -23,4 -10,4"), DOWN)
        .mark(line("-25,-6 -24,6", 6.0), Tone(INK, 4));

    // The body and neck.
    body.part(
        blob("-17,-1 -6,-7 8,-7 14,0 7,9 -6,8") + tube(&[vec2(6.0, 0.0), vec2(11.0, -5.0)], &[6.0, 5.0]),
        DOWN,
    );

    // The head and the near wing.
    head(&mut body.at(vec2(12.0, -6.0), pose.head_tilt - pose.lean), pose);
    wing(&mut body.at(vec2(0.0, -1.0), 0.0), pose);
}

/// Foreshortened as it passes through the level, with its tip swept back by the wind.
fn wing(pen: &mut Pen, pose: &Pose) {
    let rise = heading(pose.aim).y;
    let mut inner = pen.scaled(vec2(1.0, rise.signum() * rise.abs().max(0.35)));

    // The outer feathers and their dark tips.
    let mut outer = inner.at(vec2(0.0, -11.0), -18.0 - pose.wind);
    outer.part(polygon("5,1 5,-6 1,-13 -5,-19 -4,-13 -8,-14 -6,-9 -10,-9 -7,-4 -10,-3 -6,3"), QUILL);
    outer.mark(polygon("6,-12 -12,-7 -8,-22"), Tone(INK, 4)).mark(line("5,1 5,-7", 4.0), DOWN);

    // The inner feathers.
    inner.bulge(polygon("4,2 6,-6 5,-13 -7,-12 -10,-8 -8,-6 -11,-3 -8,-2 -9,1 -3,3"), QUILL);
    inner
        .mark(line("4,2 6,-6 5,-13", 4.5), DOWN)
        .mark(line("-8,-6 -2,-7", 1.0) + line("-8,-2 -2,-3", 1.0), Tone(STEEL, 3));
}

fn head(pen: &mut Pen, pose: &Pose) {
    let gape = if pose.face.gapes() { 38.0 } else { 0.0 };

    // The lower beak and its red spot.
    pen.at(vec2(3.0, 2.0), gape)
        .part(polygon("0,-1 10,0 9,2.5 0,2.5"), BEAK)
        .mark(oval(8.0, 2.0, 1.5, 1.5), Tone(RED, 4));

    // The skull and its tuft.
    pen.bulge(oval(0.0, -1.0, 6.6, 6.2) + polygon("-2,-7 -9,-9 -6,-5 -10,-4 -5,-1"), DOWN);

    // The upper beak and the eye.
    pen.at(vec2(4.0, 1.0), gape * -0.3).part(blob("0,-3 0,-3 9,-3 12,0 11,3 11,3 9,1 0,1 0,1"), BEAK);
    pen.stamp(1.0, -2.5, pose.face.glare()[NEAR]);
}
