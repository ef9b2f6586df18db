//! Missiles, blasts and sparks. A pose here is only a phase: how far the effect has run, out of 360.

use glam::{Vec2, vec2};

use super::props;
use super::rig::moves::cycle;
use super::rig::shape::{Shape, blob, disc, heading, line, oval, star, tube};
use super::rig::{AnimationSet, Pen, Pose, Tone};
use crate::palette::{FIRE, SLATE, SPRAY, STEEL, WOOD};

pub fn sets() -> [AnimationSet; 6] {
    let frames = |cues: &[&'static str]| cycle(Pose::REST, cues, |pose, _| pose);
    let looping = |mut set: AnimationSet, cues: &[&'static str]| {
        set.repeat("play", frames(cues));
        set
    };
    let single = |mut set: AnimationSet, cues: &[&'static str]| {
        set.once("play", frames(cues));
        set
    };
    let blast = [&["40ms", "50ms event 1", "50ms event 1"][..], &["60ms"; 7]].concat();
    [
        looping(AnimationSet::new("knife", [24, 12], knife), &["60ms"; 4]),
        looping(AnimationSet::new("pellet", [12, 12], pellet), &["50ms"; 4]),
        looping(AnimationSet::new("bomb", [24, 24], bomb), &["60ms"; 8]),
        looping(AnimationSet::new("wave", [48, 48], wave).facing_left(), &["60ms"; 6]),
        single(AnimationSet::new("explosion", [96, 96], explosion), &blast),
        single(AnimationSet::new("hit", [48, 48], hit), &["33ms"; 5]),
    ]
}

fn knife(pen: &mut Pen, pose: &Pose) {
    props::knife(pen);

    // A glint runs along the blade.
    pen.stamp(1.5 + pose.phase / 45.0, -1.5, "..W.. ..W.. WWWWW ..W.. ..W..");
}

fn pellet(pen: &mut Pen, pose: &Pose) {
    pen.flat(star(Vec2::ZERO, 8, 6.2, 4.2, pose.phase / 4.0), Tone(FIRE, 3));
    pen.part(disc(Vec2::ZERO, 3.2), Tone(FIRE, 5)).stamp(-1.0, -1.0, "WW WY");
}

fn bomb(pen: &mut Pen, pose: &Pose) {
    props::lit_bomb(&mut pen.at(Vec2::ZERO, pose.phase), pose.phase * 0.6);
}

/// A shock wave that runs along the ground.
fn wave(pen: &mut Pen, pose: &Pose) {
    let mut ground = pen.at(vec2(0.0, 17.0), 0.0);

    // The crest, paler towards its core.
    let mut crest = ground.scaled(vec2(1.0, 1.0 + 0.1 * pose.ripple(0.0)));
    let edge = "20,0 20,0 19,-14 9,-28 -6,-33 -6,-33 1,-22 -12,-23 -12,-23 \
                -4,-13 -18,-12 -18,-12 -11,-5 -23,0 -23,0";
    for (size, shade) in [(1.0, 2), (0.9, 4), (0.7, 6), (0.45, 7)] {
        crest
            .at(Vec2::X * (1.0 - size) * 13.0, 0.0)
            .scaled(Vec2::splat(size))
            .flat(blob(edge), Tone(SPRAY, shade));
    }

    // Stones thrown up behind it.
    for stone in 0..4 {
        let flight = (pose.phase / 360.0 + stone as f32 * 0.25).fract();
        let place =
            vec2(16.0 - flight * 35.0, -3.0 - heading(flight * 180.0).y * (32.0 - stone as f32 * 6.0));
        ground.at(place, flight * 300.0).part(oval(0.0, 0.0, 2.4, 1.7), Tone(WOOD, 5));
    }
}

fn explosion(pen: &mut Pen, pose: &Pose) {
    let age = pose.phase / 360.0;

    // The first flash.
    if age < 0.15 {
        props::flare(pen, Vec2::ZERO, 22.0 + age * 240.0, age * 200.0);
        pen.flat(disc(Vec2::ZERO, 6.0 + age * 90.0), Tone(FIRE, 7));
        return;
    }

    let spread = 1.0 - (1.0 - age).powi(3);
    // The golden angle scatters puffs evenly, from the rim inward.
    for number in (0..14).rev() {
        let remoteness = (number as f32 / 13.0).sqrt();
        let centre =
            heading(number as f32 * 137.5) * remoteness * (12.0 + 19.0 * spread) - Vec2::Y * age * age * 10.0;
        let radius = (13.0 + (number % 3) as f32 * 2.0) * (1.0 - age.powi(3)).min(1.0);

        // Each puff cools from fire to smoke.
        let heat = 1.25 - age * 1.55 - remoteness * 0.35;
        let Tone(ramp, shade) =
            if heat > 0.05 { Tone(FIRE, 2 + (heat * 5.0) as i32) } else { Tone(SLATE, 3) };
        for (size, lighter) in [(1.0, -1), (0.84, 0), (0.55, 1)] {
            let toward_light = vec2(-0.5, -0.7) * radius * (1.0 - size);
            pen.flat(billow(centre + toward_light, radius * size), Tone(ramp, shade + lighter));
        }
    }

    // A bright core, which later becomes a hole.
    if age < 0.45 {
        for (share, shade) in [(1.0, 6), (0.7, 7)] {
            pen.flat(billow(vec2(-1.0, -2.0), (34.0 - age * 66.0) * share), Tone(FIRE, shade));
        }
    } else {
        pen.erase(billow(vec2(1.0, 6.0), (age - 0.5) * 66.0));
    }
    sparks(pen, 26.0 + 20.0 * spread, 9.0 * (1.0 - age), 1.6 - age);
}

/// A round cloud with six lobes.
fn billow(centre: Vec2, radius: f32) -> Shape {
    let lobe = |number: i32| {
        disc(centre + heading(number as f32 * 60.0 + centre.x * 9.0) * radius * 0.58, radius * 0.48)
    };
    (0..6).map(lobe).fold(disc(centre, radius * 0.6), |cloud, lobe| cloud + lobe)
}

/// The flash of a blow, then its sparks.
fn hit(pen: &mut Pen, pose: &Pose) {
    let age = pose.phase / 360.0;
    if age < 0.5 {
        props::flare(pen, Vec2::ZERO, 13.0 + 10.0 * heading(age * 360.0).y, 12.0);
        pen.flat(line("-7,0 7,0", 2.0) + line("0,-7 0,7", 2.0), Tone(STEEL, 7));
    }
    if age > 0.3 {
        pen.erase(disc(Vec2::ZERO, 7.0));
        sparks(pen, 13.0 + 11.0 * age, 12.0 * (1.0 - age), 2.0 - age * 1.3);
    }
}

/// Nine sparks whose tips are about `reach` from the centre.
fn sparks(pen: &mut Pen, reach: f32, length: f32, thickness: f32) {
    for number in 0..9 {
        let way = heading(number as f32 * 40.0 + 12.0);
        let reach = reach * (1.0 - (number % 3) as f32 * 0.1);
        pen.flat(tube(&[way * (reach - length), way * reach], &[0.4, thickness]), Tone(FIRE, 5 + number % 3));
    }
}
