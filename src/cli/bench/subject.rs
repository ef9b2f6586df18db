//! What is timed: a seeded scene or a real game, as a source of frames.

use super::picture::Picture;
use super::scenes::LoadedScene;
use super::workload::Workload;
use crate::base::BoxError;
use crate::draw::{FrameBuilder, ParticlePool, Staging};
use crate::import::{self, DEFAULT_GAME, Location};
use crate::runtime::playthrough::{ReplayInput, StartOptions};
use crate::runtime::saves::SaveAccess;
use crate::runtime::{Home, Playthrough, headless};

/// A game's frames show this many moments of one tick in turn, so that no two in a row are the same.
const MOMENTS: u32 = 4;

pub enum Subject {
    Scene { scene: Box<LoadedScene>, frame: Box<FrameBuilder> },
    Game { playthrough: Box<Playthrough>, frames: u32 },
}

impl Subject {
    pub fn load(workload: Workload, count: u32, picture: &Picture) -> Result<Self, BoxError> {
        let mut frame = Box::<FrameBuilder>::default();
        let Some(scene) = workload.load(count, &mut frame.atlas) else {
            return Self::load_saltwind(workload, picture);
        };
        if workload == Workload::Particles {
            frame.particles = ParticlePool::with_capacity(count);
        }
        for emitter in scene.emitters() {
            frame.particles.emit(&emitter);
        }
        Ok(Self::Scene { scene: Box::new(scene), frame })
    }

    fn load_saltwind(workload: Workload, picture: &Picture) -> Result<Self, BoxError> {
        let replay = import::busiest_moment();
        let mut playthrough = Box::new(Playthrough::start(StartOptions {
            location: Location::at(DEFAULT_GAME),
            header: replay.header,
            home: Home::find(),
            saves: SaveAccess::ReadOnly,
        })?);
        playthrough.replay = Some(ReplayInput::of(replay.holds));
        headless::run(&mut *playthrough)?;
        playthrough.session.picture = picture.for_game(workload.filter());
        Ok(Self::Game { playthrough, frames: 0 })
    }

    /// Does all of a frame's work that comes before the renderer's.
    pub fn next_frame(&mut self, picture: &Picture, staging: Option<Staging>) -> &mut FrameBuilder {
        match self {
            Self::Scene { scene, frame } => {
                frame.list.set_staging(staging);
                scene.step_and_draw(frame, |list, palette| picture.begin(list, palette));
                frame
            }
            Self::Game { playthrough, frames } => {
                *frames += 1;
                let session = &mut playthrough.session;
                session.frame.list.set_staging(staging);
                session.draw(picture.layout.output(), (*frames % MOMENTS) as f32 / MOMENTS as f32);
                picture.add_shader(&mut session.frame.list);
                &mut session.frame
            }
        }
    }
}
