//! The pike. Its wind is how hard its body waves, and its head tilt how far its jaws gape.

use glam::{Vec2, vec2};

use super::rig::moves::{add_hit_and_dying, cycle};
use super::rig::shape::{blob, heading, line, oval, polygon, tube};
use super::rig::{AnimationSet, Face, NEAR, Pen, Pose, Tone};
use crate::palette::{CREAM, GREEN, RED};

const SCALES: Tone = Tone(GREEN, 4);
const BELLY: Tone = Tone(CREAM, 5);
const FIN: Tone = Tone(RED, 4);
/// The body's radii from head to tail.
const GIRTH: [f32; 7] = [7.0, 8.0, 7.8, 6.8, 5.4, 3.8, 2.4];
const REST: Pose = Pose::REST.wind(2).head_tilt(16);

pub fn set() -> AnimationSet {
    let mut set = AnimationSet::new("pike", [96, 48], draw).facing_left();
    let gulp = |pose: Pose, turn: Vec2| Pose { head_tilt: pose.head_tilt + 5.0 * turn.y, ..pose };
    set.repeat("idle", cycle(REST, &["150ms"; 6], gulp));
    set.repeat("walk", cycle(REST.wind(4), &["75ms"; 8], gulp));

    // It coils and gapes before it darts.
    let coiled = REST.face(Face::Fierce).body(-5, 0, 0).stretch(70).wind(9).head_tilt(48);
    set.once(
        "warn",
        [
            (coiled.body(-2, 0, 0).stretch(88).wind(5).head_tilt(26), "100ms"),
            (coiled, "120ms"),
            (coiled.phase(20).head_tilt(56), "120ms"),
            (coiled.body(-6, 0, 0).stretch(64).head_tilt(60), "120ms"),
        ],
    );

    let snap = |pose: Pose, turn: Vec2| Pose { head_tilt: 27.0 - 27.0 * turn.x, ..pose };
    let dash = REST.face(Face::Fierce).body(2, 0, 0).stretch(112).wind(3);
    set.repeat("dive", cycle(dash, &["60ms sound bite", "50ms", "50ms", "70ms", "50ms", "40ms"], snap));
    // Curled up, so that it stays within its low cell as it tumbles.
    add_hit_and_dying(&mut set, REST, REST.body(-4, 0, -10).stretch(52).wind(7).head_tilt(40));
    set
}

fn draw(pen: &mut Pen, pose: &Pose) {
    let is_out = pose.face == Face::Out;
    let scale = if is_out { 0.84 } else { 1.0 };
    let setback = if is_out { 6.0 } else { 0.0 };
    let mut pen = pen.scaled(Vec2::splat(scale));
    let mut pen = pen.at(pose.shift - Vec2::X * setback, pose.lean);
    let spine = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0].map(|bone: f32| {
        vec2(11.0 - bone * 5.4 * pose.stretch, pose.wind * bone / 6.0 * pose.ripple(bone * 50.0))
    });
    let slope = |bone: usize| (spine[bone - 1] - spine[bone]).to_angle().to_degrees();

    // The tail fin, and the fins on the back and belly.
    fin(&mut pen.at(spine[6], slope(6) * 0.6), "2,-2 -4,-7 -11,-9 -7,0 -11,9 -4,7 2,2", "-8,-6 0,0 -8,6");
    fin(
        &mut pen.at(spine[3], slope(3)),
        "7,-6 1,-14 -2,-11 -5,-13 -6,-9 -9,-10 -7,-3",
        "0,-11 3,-5 -3,-5 -5,-10",
    );
    fin(&mut pen.at(spine[4], slope(4)), "4,4 -1,10 -6,10 -3,3", "1,5 -3,9");

    // The body, with its pale belly, stripes and spots.
    pen.part(tube(&spine, &GIRTH), SCALES);
    pen.mark(tube(&spine.map(|bone| bone + Vec2::Y * 8.0), &GIRTH.map(|girth| girth * 0.2 + 3.6)), BELLY);
    for bone in &spine[1..6] {
        pen.mark(tube(&[*bone - Vec2::Y * 8.0, *bone - Vec2::X], &[1.9, 0.6]), Tone(GREEN, 2));
        pen.mark(oval(bone.x + 1.5, bone.y, 1.1, 0.8), Tone(GREEN, 6));
    }

    // The head, and the fin behind the gills.
    head(&mut pen.at(spine[0], 0.0), pose);
    fin(&mut pen.at(vec2(5.0, 4.0), 18.0 * pose.ripple(90.0)), "1,-1 -8,1 -6,6 0,2", "0,0 -6,3");
}

fn fin(pen: &mut Pen, edge: &str, rays: &str) {
    pen.part(polygon(edge), FIN).mark(line(rays, 1.0), Tone(RED, 2));
}

fn head(pen: &mut Pen, pose: &Pose) {
    // The inside of the mouth.
    let lip = heading(pose.head_tilt * 0.5) * 16.0;
    pen.flat(tube(&[Vec2::ZERO, vec2(lip.x * 0.55, 1.0)], &[2.0, 1.0 + lip.y * 0.85]), Tone(RED, 1));

    // The lower jaw.
    let mut jaw = pen.at(vec2(1.0, 2.0), pose.head_tilt * 0.6);
    jaw.part(blob("-4,-1 8,1 20,-0.5 20,3 8,6 -4,6"), BELLY);

    // The skull, eye and nostril.
    let mut skull = pen.at(vec2(1.0, 0.0), pose.head_tilt * -0.4);
    skull.part(blob("-5,-8 4,-9 9,-5 18,-4 18,1 6,1 1,2 -1,6 -6,3"), SCALES);
    skull.stamp(4.0, -4.0, pose.face.glare()[NEAR]).stamp(14.0, -2.5, "##");

    // The upper teeth, and one fang in the lower jaw.
    for x in [6.0, 10.5, 15.0] {
        skull.stamp(x, 3.0, "#WWw# #WW#. .#W#. ..#..");
    }
    pen.at(vec2(1.0, 2.0), pose.head_tilt * 0.6).stamp(18.5, -1.5, "..#.. .#W#. .#W#. #WWw# #WWw#");
}
