//! Ends a run from inside the event loop, which is the only place that every way of quitting passes.

use std::fmt::Display;

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

use super::shell::Shell;
use super::{Outcome, Program, platform};

pub struct Lifecycle<P, F, E> {
    /// The shell, and what to call when it has closed.
    running: Option<(Shell<P>, F)>,
    result: Result<(), E>,
}

impl<P, F, E> Lifecycle<P, F, E>
where
    P: Program,
    F: FnOnce(P, Outcome) -> Result<(), E>,
    E: Display,
{
    pub fn run(events: EventLoop<()>, shell: Shell<P>, finish: F) -> Result<(), E> {
        let mut lifecycle = Self { running: Some((shell, finish)), result: Ok(()) };
        if let Err(error) = events.run_app(&mut lifecycle) {
            match &mut lifecycle.running {
                Some((shell, _)) => shell.outcome = Some(Err(error.into())),
                None => log::warn!("{error}"),
            }
        }
        lifecycle.finish();
        lifecycle.result
    }

    fn finish(&mut self) {
        if let Some((shell, finish)) = self.running.take() {
            let (program, outcome) = shell.close();
            if let Err(error) = &outcome {
                platform::explain(error);
            }
            self.result = finish(program, outcome);
            match &self.result {
                Ok(()) => platform::announce_end(),
                // Only a page has no caller to return the error to.
                Err(error) if platform::IS_PAGE => platform::announce_failure(error),
                Err(_) => {}
            }
        }
    }
}

impl<P, F, E> ApplicationHandler for Lifecycle<P, F, E>
where
    P: Program,
    F: FnOnce(P, Outcome) -> Result<(), E>,
    E: Display,
{
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if let Some((shell, _)) = &mut self.running {
            shell.resumed(events);
        }
    }

    /// A page that is left may be kept for the Back button, and then discarded.
    fn suspended(&mut self, _: &ActiveEventLoop) {
        if let Some((shell, _)) = &mut self.running {
            shell.hide_page();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        if let Some((shell, _)) = &mut self.running {
            shell.window_event(events, id, event);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if let Some((shell, _)) = &mut self.running {
            shell.about_to_wait(events);
        }
    }

    fn exiting(&mut self, events: &ActiveEventLoop) {
        self.finish();
        // The system is ending the process itself, so no caller will report this.
        let is_last_chance = cfg!(target_os = "macos") && !events.exiting();
        if is_last_chance && let Err(error) = &self.result {
            log::error!("{error}");
        }
    }
}
