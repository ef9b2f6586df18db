//! Where a workload's frames come from: a stage that runs in real time, or else the scene that is measured.

use std::time::Duration;

use glam::UVec2;

use super::game::StageSession;
use super::stages;
use crate::base::BoxError;
use crate::cli::bench::picture::Picture;
use crate::cli::bench::scenes::SIZE;
use crate::cli::bench::subject::Subject;
use crate::cli::bench::workload::Workload;
use crate::draw::{Atlas, FrameBuilder, Staging};
use crate::text::Message;

pub enum FrameSource {
    Stage(Box<StageSession>),
    /// It takes one step in each frame, as it does when it is measured.
    Measured {
        workload: Workload,
        count: u32,
        subject: Subject,
    },
}

impl FrameSource {
    pub fn open(workload: Workload, count: u32, calm: bool) -> Result<Self, BoxError> {
        let mut atlas = Atlas::default();
        match stages::load(workload, &mut atlas)? {
            Some(stage) => Ok(Self::Stage(Box::new(StageSession::new(stage, atlas, count, calm)))),
            None => Self::measured(workload, count),
        }
    }

    fn measured(workload: Workload, count: u32) -> Result<Self, BoxError> {
        Ok(Self::Measured {
            workload,
            count,
            subject: Subject::load(workload, count, &Picture::of_size(SIZE))?,
        })
    }

    pub fn advance(&mut self, new_count: u32, elapsed: Duration) -> Result<(), BoxError> {
        match self {
            Self::Stage(session) => session.advance(new_count, elapsed)?,
            Self::Measured { workload, count, .. } if *count != new_count => {
                *self = Self::measured(*workload, new_count)?;
            }
            Self::Measured { .. } => {}
        }
        Ok(())
    }

    pub fn draw(&mut self, output: UVec2, staging: Option<Staging>) -> &mut FrameBuilder {
        match self {
            Self::Stage(session) => session.draw(output, staging),
            Self::Measured { subject, .. } => subject.next_frame(&Picture::of_size(output), staging),
        }
    }

    /// The title of the look that it is shown in, if any.
    pub fn look(&self) -> Option<Message> {
        match self {
            Self::Stage(session) => session.look(),
            Self::Measured { .. } => None,
        }
    }
}
