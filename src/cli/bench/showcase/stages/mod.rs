//! What the showcase draws. Saltwind's art stands in for four workloads.

mod cast;
mod lights;
mod scenery;
mod storm;
mod swarm;

use std::ops::RangeInclusive;

use glam::UVec2;

use self::lights::Lights;
use self::scenery::{Place, Scenery};
use self::storm::Storm;
use self::swarm::{LargeSwarm, Swarm};
use crate::base::{BoxError, Palette};
use crate::cli::bench::workload::Workload;
use crate::draw::{Atlas, DrawList, FrameBuilder, Layout};
use crate::text::Message;

/// What a frame shows.
#[derive(Clone, Copy)]
pub struct Moment {
    pub count: u32,
    /// Real time, since the stage began.
    pub seconds: f32,
    /// The fraction of a tick in that.
    pub blend: f32,
    /// Nothing may flash.
    pub calm: bool,
}

pub trait Stage {
    fn layout(&self, output: UVec2) -> Layout;

    fn palette(&self) -> Palette;

    /// Whether it is shown in each of the built-in looks in turn.
    fn changes_looks(&self) -> bool {
        false
    }

    /// It is called once before each frame, to make any images and emitters that the count or the output needs.
    fn prepare(&mut self, _count: u32, _output: UVec2, _frame: &mut FrameBuilder) -> Result<(), BoxError> {
        Ok(())
    }

    fn draw(&self, moment: Moment, out: &mut DrawList);
}

/// The stages of a whole run, in order.
pub const TOUR: [Workload; 4] = [Workload::Sprites, Workload::Particles, Workload::Lights, Workload::Palette];

pub struct StageInfo {
    /// What is counted.
    pub unit: Message,
    /// What is done for each of those.
    pub work: Message,
    /// A climb keeps within these. The least still looks like something.
    pub counts: RangeInclusive<u32>,
}

pub fn info(workload: Workload) -> StageInfo {
    let of = |unit: &'static str, work: &'static str, least, like: Workload| StageInfo {
        unit: unit.into(),
        work: work.into(),
        counts: least..=like.max_count(),
    };
    match workload {
        Workload::Sprites => of("sprites", "Animated and moved by the CPU every frame", 400, workload),
        Workload::Particles => of("particles", "Each one game pixel, blended by adding", 8000, workload),
        Workload::Lights => of("lights", "Coloured and moving, and each casts shadows", 12, workload),
        Workload::Palette => {
            of("large sprites", "Each frame is dithered into a changing palette", 18, Workload::Sprites)
        }
        _ => StageInfo {
            unit: Message::verbatim(workload.name()),
            work: Message::verbatim(workload.description()),
            counts: workload.max_count().min(1)..=workload.max_count(),
        },
    }
}

/// `None` for a workload that has no stage.
pub fn load(workload: Workload, atlas: &mut Atlas) -> Result<Option<Box<dyn Stage>>, BoxError> {
    Ok(Some(match workload {
        Workload::Sprites => Box::new(Swarm::new(Scenery::load(Place::Harbour, atlas)?)?),
        Workload::Particles => Box::new(Storm::new(Scenery::load(Place::Fort, atlas)?)),
        Workload::Lights => Box::new(Lights::new(Scenery::load(Place::Caves, atlas)?)?),
        Workload::Palette => Box::new(LargeSwarm::new(Scenery::load(Place::Ship, atlas)?)?),
        _ => return Ok(None),
    }))
}
