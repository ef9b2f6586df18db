//! The instructions that take time.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::rpg::content::{Facing, FrameTrack, Op, TICKS_PER_DOS_TICK};
use crate::rpg::world::{CellMotion, World};

const FRAME_TICKS: i32 = 2 * TICKS_PER_DOS_TICK;
const PAN_TICKS: i32 = 2 * TICKS_PER_DOS_TICK;
const STEP_TICKS: i32 = 3 * TICKS_PER_DOS_TICK;

#[derive(Clone, Serialize, Deserialize)]
pub enum Show {
    Wait(i32),
    Fade(bool),
    Pan(IVec2),
    /// The cells that are left to go.
    Walk(IVec2),
    Animate(Vec<FrameTrack>, i32),
}

/// Along x, and then along y.
fn next_step(way: IVec2) -> Option<Facing> {
    Facing::along(if way.x == 0 { way } else { way.with_y(0) })
}

impl Show {
    pub fn of(op: &Op, world: &mut World) -> Option<Self> {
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

    /// Plays a tick, unless it is over.
    pub fn advance(&mut self, world: &mut World) -> bool {
        match self {
            Self::Wait(ticks) => {
                *ticks -= 1;
                *ticks >= 0
            }
            Self::Fade(true) => !world.fade_out(),
            Self::Fade(false) => !world.fade_in(),
            Self::Pan(goal) => world.state.camera.as_mut().is_some_and(|camera| {
                if let Some(facing) = next_step(*goal - camera.cell).filter(|_| !camera.is_moving()) {
                    camera.go(camera.cell + facing.step(), PAN_TICKS);
                }
                camera.is_moving()
            }),
            Self::Walk(way) => {
                while let Some(facing) = next_step(*way).filter(|_| !world.state.hero.is_moving()) {
                    *way -= facing.step();
                    world.step(facing, STEP_TICKS);
                }
                world.state.hero.is_moving()
            }
            Self::Animate(tracks, tick) => {
                let number = *tick / FRAME_TICKS;
                *tick += 1;
                let goes_on = tracks.first().is_some_and(|track| track.first + number <= track.last);
                for track in tracks.iter().filter(|_| goes_on) {
                    let frame = (track.first + number).min(track.last);
                    let Some(event) = track.event else {
                        world.state.pose = Some(frame);
                        continue;
                    };
                    let event = &mut world.state.tables.events[(world.state.place, event)];
                    (event.first, event.last, event.shown) = (frame, frame, frame);
                }
                goes_on
            }
        }
    }
}
