//! The instructions that take time: waits, fades, pans, walks and animations.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::rpg::content::{Facing, FrameTrack, Op, TICKS_PER_DOS_TICK};
use crate::rpg::world::{CellMotion, World};

const FRAME_TICKS: i32 = 2 * TICKS_PER_DOS_TICK;
const PAN_TICKS_PER_CELL: i32 = 2 * TICKS_PER_DOS_TICK;
const WALK_TICKS_PER_CELL: i32 = 3 * TICKS_PER_DOS_TICK;

/// One of them, in progress.
#[derive(Clone, Serialize, Deserialize)]
pub enum TimedOp {
    /// With the ticks that are left.
    Wait(i32),
    /// To black if true.
    Fade(bool),
    /// With the cell that the camera is going to.
    Pan(IVec2),
    /// With the cells that are left to go.
    Walk(IVec2),
    /// With the ticks that have passed.
    Animate(Vec<FrameTrack>, i32),
}

impl TimedOp {
    /// `None` for an instruction that takes no time.
    pub fn begin(op: &Op, world: &mut World) -> Option<Self> {
        Some(match op {
            Op::Wait(ticks) => Self::Wait(*ticks),
            Op::Fade(to_black) => Self::Fade(*to_black),
            Op::Pan(from, to) => {
                world.state.camera = Some(CellMotion::at(*from));
                Self::Pan(*to)
            }
            Op::Walk(way) => Self::Walk(*way),
            Op::Animate(tracks) => Self::Animate(tracks.clone(), 0),
            _ => return None,
        })
    }

    /// Plays a tick, and returns whether it goes on.
    pub fn advance(&mut self, world: &mut World) -> bool {
        match self {
            Self::Wait(ticks) => {
                *ticks -= 1;
                *ticks >= 0
            }
            Self::Fade(true) => !world.fade_out(),
            Self::Fade(false) => !world.fade_in(),
            Self::Pan(goal) => pan(*goal, world),
            Self::Walk(way) => walk(way, world),
            Self::Animate(tracks, ticks) => {
                let frames_passed = *ticks / FRAME_TICKS;
                *ticks += 1;
                animate(tracks, frames_passed, world)
            }
        }
    }
}

/// Along x, and then along y.
fn next_step(way: IVec2) -> Option<Facing> {
    Facing::along(if way.x == 0 { way } else { way.with_y(0) })
}

fn pan(goal: IVec2, world: &mut World) -> bool {
    let Some(camera) = &mut world.state.camera else { return false };
    if !camera.is_moving()
        && let Some(facing) = next_step(goal - camera.cell)
    {
        camera.go(camera.cell + facing.step(), PAN_TICKS_PER_CELL);
    }
    camera.is_moving()
}

/// A step into a wall is used up, and takes no time.
fn walk(way: &mut IVec2, world: &mut World) -> bool {
    while !world.state.hero.is_moving()
        && let Some(facing) = next_step(*way)
    {
        *way -= facing.step();
        world.step(facing, WALK_TICKS_PER_CELL);
    }
    world.state.hero.is_moving()
}

fn animate(tracks: &[FrameTrack], frames_passed: i32, world: &mut World) -> bool {
    if tracks.first().is_none_or(|track| track.first + frames_passed > track.last) {
        return false;
    }
    for track in tracks {
        let frame = (track.first + frames_passed).min(track.last);
        let Some(event) = track.event else {
            world.state.pose = Some(frame);
            continue;
        };
        let event = &mut world.state.tables.events[(world.state.place, event)];
        event.first = frame;
        event.last = frame;
        event.shown = frame;
    }
    true
}
