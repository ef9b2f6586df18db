//! A workload as a game, so that it can be watched in a window with the count in the player's hands.

use std::time::Duration;

use glam::{UVec2, Vec2};

use super::report::grouped;
use super::scenes::{LoadedScene, SIZE};
use super::workload::Workload;
use crate::base::{BoxError, Palette};
use crate::draw::{Atlas, DrawList, FrameBuilder, ParticlePool};
use crate::game::{Cue, DrawOptions, Framing, Game};
use crate::input::{Action, Input};
use crate::runtime::settings::ViewSetting;
use crate::runtime::window::{Flow, Program};
use crate::runtime::{Devices, GameLoop, RunMode, Session, Settings, Stop};
use crate::text::Message;
use crate::ui::{Line, draw_text_box};

/// It ends after `frames`, if that is given.
pub fn open(workload: Workload, count: u32, frames: Option<u32>) -> BenchWindow {
    let mut atlas = Atlas::default();
    let scene = workload.load(count, &mut atlas).expect("it is seeded");
    let game = BenchGame {
        workload,
        count,
        title: title_of(workload, count),
        scene,
        is_stale: false,
        has_begun: false,
    };
    let mut session = Session::new(Box::new(game), atlas);
    session.frame.particles = ParticlePool::with_capacity(ParticlePool::MAX_PARTICLES);
    session.picture.view = ViewSetting::Exact(SIZE);
    // The loop stops as soon as the last tick is played, so it takes one more to show them all.
    session.tick_limit = frames.map(|frames| u64::from(frames) + 1);
    BenchWindow { session, game_loop: GameLoop::unpaced() }
}

/// It has no menus and keeps no clip, so that a frame costs only the workload.
pub struct BenchWindow {
    session: Session<BenchGame>,
    game_loop: GameLoop,
}

impl Program for BenchWindow {
    fn advance(&mut self, elapsed: Duration, devices: &mut Devices) -> Result<Flow, BoxError> {
        Ok(match self.game_loop.advance(&mut self.session, RunMode::PLAYING, elapsed, devices)? {
            None | Some(Stop::PauseAsked) => Flow::Continue,
            Some(Stop::GameQuit | Stop::Finished) => Flow::Quit,
        })
    }

    fn draw(&mut self, output: UVec2) -> &mut FrameBuilder {
        self.game_loop.draw(&mut self.session, output);
        &mut self.session.frame
    }

    fn settings(&self) -> &Settings {
        self.game_loop.settings()
    }

    fn take_notice(&mut self) -> Option<Message> {
        self.session.notices.take()
    }
}

struct BenchGame {
    workload: Workload,
    count: u32,
    title: String,
    scene: LoadedScene,
    /// The workload or the count has changed, and the scene has yet to.
    is_stale: bool,
    /// Whether the scene's emitters have been started.
    has_begun: bool,
}

impl BenchGame {
    fn steer(&mut self, input: Input) {
        let before = (self.workload, self.count);
        if input.pressed(Action::Left) || input.pressed(Action::Right) {
            let step = if input.pressed(Action::Right) { 1 } else { Workload::ALL.len() - 1 };
            self.workload = Workload::ALL[(self.workload as usize + step) % Workload::ALL.len()];
            self.count = self.workload.counts()[0];
        } else if input.pressed(Action::Up) {
            self.count = (self.count + self.count / 4 + 1).min(self.workload.max_count());
        } else if input.pressed(Action::Down) {
            self.count -= self.count / 5;
        }
        self.is_stale = before != (self.workload, self.count);
    }
}

impl Game for BenchGame {
    fn id(&self) -> &str {
        "bench"
    }

    fn tick(&mut self, input: Input, cues: &mut Vec<Cue>) {
        if input.pressed(Action::Menu) || input.pressed(Action::Cancel) {
            cues.push(Cue::Quit);
        }
        self.steer(input);
        if !self.has_begun {
            self.has_begun = true;
            cues.push(Cue::SceneChanged);
            cues.extend(self.scene.emitters().into_iter().map(Cue::Particles));
        }
        self.scene.step();
    }

    fn load_assets(&mut self, atlas: &mut Atlas) -> Result<(), BoxError> {
        if self.is_stale {
            self.is_stale = false;
            self.has_begun = false;
            self.title = title_of(self.workload, self.count);
            std::mem::replace(&mut self.scene, self.workload.load(self.count, atlas).expect("it is seeded"))
                .free(atlas);
        }
        Ok(())
    }

    fn draw(&self, _: DrawOptions, out: &mut DrawList) {
        self.scene.draw(out);
        let lines = [
            Line::title(self.title.as_str()),
            Line::plain(self.workload.description()),
            Line::faint("Up and down: count. Left and right: workload. Esc or Start: quit."),
        ];
        draw_text_box(out, Vec2::ZERO, lines);
    }

    fn palette(&self) -> Palette {
        self.scene.palette().clone()
    }

    fn framing(&self) -> Framing {
        Framing::of_view(SIZE)
    }
}

fn title_of(workload: Workload, count: u32) -> String {
    match count {
        0 => workload.name().into(),
        _ => format!("{} {}", grouped(count.into()), workload.name()),
    }
}
