//! A workload in a window, uncapped, with the count in the player's hands.

use std::time::Duration;

use glam::{UVec2, vec2};

use super::Workload;
use super::report::grouped;
use super::scenes::Setup;
use crate::input::{Action, Input};
use crate::runtime::window::{Desk, Flow, Program};
use crate::runtime::{Error, Stage};
use crate::ui::{Line, draw_text_box};

pub struct Live {
    workload: Workload,
    count: u32,
    /// Present between changes, with its title.
    setup: Option<(Setup, String)>,
    input: Input,
    frames_left: Option<u32>,
}

impl Live {
    pub fn new(workload: Workload, count: u32, frames: Option<u32>) -> Self {
        Self { workload, count, setup: None, input: Input::default(), frames_left: frames }
    }
}

impl Program for Live {
    fn advance(&mut self, _: Duration, desk: &mut Desk, stage: &mut Stage) -> Result<Flow, Error> {
        self.input = self.input.then(desk.controls.take_actions());
        let pressed = |action| self.input.pressed(action);
        let before = (self.workload, self.count);
        if pressed(Action::Left) || pressed(Action::Right) {
            let step = if pressed(Action::Right) { 1 } else { Workload::ALL.len() - 1 };
            self.workload = Workload::ALL[(self.workload as usize + step) % Workload::ALL.len()];
            self.count = self.workload.counts()[0];
        } else if pressed(Action::Up) {
            self.count = (self.count + self.count / 4 + 1).min(self.workload.max_count());
        } else if pressed(Action::Down) {
            self.count -= self.count / 5;
        }
        if let Some((old, _)) = self.setup.take_if(|_| before != (self.workload, self.count)) {
            old.strike(stage);
        }
        let is_done = self.frames_left == Some(0) || pressed(Action::Menu) || pressed(Action::Cancel);
        self.frames_left = self.frames_left.map(|frames| frames.saturating_sub(1));
        Ok(if is_done { Flow::Quit } else { Flow::Continue })
    }

    fn draw(&mut self, output: UVec2, stage: &mut Stage) {
        let (workload, count) = (self.workload, self.count);
        let (setup, title) = self.setup.get_or_insert_with(|| {
            let title = if count == 0 {
                workload.name().into()
            } else {
                format!("{} {}", grouped(count.into()), workload.name())
            };
            (workload.set_up(count, stage), title)
        });
        setup.frame(output, stage);
        draw_text_box(
            &mut stage.list,
            vec2(0.0, 0.0),
            [
                Line::title(format_args!("{title}")),
                Line::plain(format_args!("{}", workload.description())),
                Line::faint(format_args!(
                    "Up and down: count. Left and right: workload. Esc or Start: quit."
                )),
            ],
        );
    }
}
