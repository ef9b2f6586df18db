//! The event loop: events in, frames out.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{Ime, KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{Fullscreen, Window, WindowId};

use super::controls::{Controls, Device};
use super::keyboard::Keyboard;
use super::overlay::Overlay;
use super::pads::{PadNews, Pads};
use super::screen::Screen;
use super::{Desk, Flow, Program, Settings};
use crate::app::{Error, Stage};
use crate::base::Screenshot;
use crate::formats::png;
use crate::game::{Action, Actions};
use crate::vfs::FileError;

const DEFAULT_SIZE: UVec2 = UVec2::new(1920, 1080);
/// A window that takes no frames does not wait for vsync either, and would spin.
const IDLE_INTERVAL: Duration = Duration::from_millis(100);

pub struct Shell<'a> {
    settings: Settings,
    program: &'a mut dyn Program,
    stage: &'a mut Stage,
    desk: Desk,
    keyboard: Keyboard,
    overlay: Overlay,
    window: Option<Arc<Window>>,
    screen: Option<Screen>,
    /// The screen was just made again after a failure, so another failure is final.
    is_recovering: bool,
    was_focused: bool,
    is_typing: bool,
    refresh_interval: Duration,
    last_frame: Instant,
    next_frame: Instant,
    pub outcome: Result<Option<Screenshot>, Error>,
}

impl<'a> Shell<'a> {
    pub fn new(settings: Settings, program: &'a mut dyn Program, stage: &'a mut Stage) -> Self {
        let pads = Pads::open();
        let notice = pads.names().first().map(|name| format!("Pad: {name}"));
        Self {
            overlay: Overlay::new(stage, settings.uncapped),
            desk: Desk { controls: Controls::default(), pads, notice },
            settings,
            program,
            stage,
            keyboard: Keyboard::default(),
            window: None,
            screen: None,
            is_recovering: false,
            was_focused: false,
            is_typing: false,
            refresh_interval: Duration::from_secs(1) / 60,
            last_frame: Instant::now(),
            next_frame: Instant::now(),
            outcome: Ok(None),
        }
    }

    fn open_window(&mut self, events: &ActiveEventLoop) -> Result<(), Error> {
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let room = monitor
            .map(|monitor| UVec2::from(<(u32, u32)>::from(monitor.size())))
            .filter(|room| room.min_element() > 0);
        let size = self.settings.size.unwrap_or(DEFAULT_SIZE.min(room.unwrap_or(DEFAULT_SIZE)));
        let attributes = Window::default_attributes()
            .with_title(&self.settings.title)
            .with_inner_size(PhysicalSize::new(size.x, size.y))
            .with_fullscreen(self.settings.fullscreen.then_some(Fullscreen::Borderless(None)));
        let window = Arc::new(
            events.create_window(attributes).map_err(|cause| format!("cannot open a window: {cause}"))?,
        );
        window.set_cursor_visible(!self.settings.fullscreen);
        self.window = Some(window);
        self.read_refresh_rate();
        Ok(())
    }

    fn read_refresh_rate(&mut self) {
        let rate =
            self.window.as_ref().and_then(|window| window.current_monitor()?.refresh_rate_millihertz());
        self.refresh_interval =
            Duration::from_secs(1000) / rate.filter(|&rate| rate >= 24_000).unwrap_or(60_000);
    }

    fn frame(&mut self, window: &Arc<Window>) -> Result<Flow, Error> {
        if self.screen.is_none() {
            let screen = Screen::open(window, self.settings.renderer, !self.settings.uncapped)?;
            (self.overlay.adapter, self.screen, self.last_frame) =
                (screen.adapter(), Some(screen), Instant::now());
        }
        let start = Instant::now();
        let elapsed = start - std::mem::replace(&mut self.last_frame, start);
        match self.desk.pads.poll(&mut self.desk.controls) {
            Some(PadNews::Connected(name)) => self.desk.notice = Some(format!("Pad: {name}")),
            Some(PadNews::Lost) => {
                self.desk.notice = Some("The pad was unplugged".into());
                self.program.interrupt();
            }
            None => {}
        }
        if self.program.advance(elapsed, &mut self.desk, self.stage)? == Flow::Quit {
            return Ok(Flow::Quit);
        }
        if let Some(notice) = self.desk.notice.take() {
            self.overlay.notify(notice, self.stage);
        }
        if std::mem::replace(&mut self.is_typing, self.program.wants_text()) != self.is_typing {
            window.set_ime_allowed(self.is_typing);
        }
        let was_shown = self.present(window, start, elapsed)?;
        self.next_frame = match &self.screen {
            _ if !was_shown => start + IDLE_INTERVAL,
            _ if self.settings.uncapped => start,
            // Vsync sets the pace. This only reins in a driver that ignores it.
            Some(Screen::Gpu(_)) => start + self.refresh_interval / 2,
            _ => (self.next_frame + self.refresh_interval).max(start),
        };
        Ok(Flow::Continue)
    }

    fn present(&mut self, window: &Window, start: Instant, elapsed: Duration) -> Result<bool, Error> {
        let size = UVec2::from(<(u32, u32)>::from(window.inner_size()));
        let Some(screen) = self.screen.as_mut().filter(|_| size.min_element() > 0) else { return Ok(false) };
        self.program.draw(size, &self.overlay.font, self.stage);
        self.overlay.draw(&mut self.stage.list);

        let mut busy = Duration::ZERO;
        let presented = screen.present(&self.stage.finish(), || {
            busy = start.elapsed();
            // It throttles redraws on Wayland.
            if !self.settings.uncapped {
                window.pre_present_notify();
            }
        });
        let was_recovering = std::mem::replace(&mut self.is_recovering, presented.is_err());
        match presented {
            Ok(stats) => Ok(stats.inspect(|&stats| self.overlay.count_frame(elapsed, busy, stats)).is_some()),
            Err(error) if was_recovering => Err(error),
            // Everything on the device is a copy of something on the stage, so a new one simply fills up again.
            Err(error) => {
                log::warn!("{error}; starting the renderer again");
                self.screen = None;
                Ok(false)
            }
        }
    }

    /// What is on screen, with the figures but no notice.
    fn screenshot(&mut self) -> Result<Screenshot, Error> {
        let (Some(window), Some(screen)) = (&self.window, &mut self.screen) else {
            return Err("no frame has been drawn".into());
        };
        self.program.draw(<(u32, u32)>::from(window.inner_size()).into(), &self.overlay.font, self.stage);
        self.overlay.draw_figures(&mut self.stage.list);
        Ok(screen.screenshot(&self.stage.finish())?)
    }

    fn save_screenshot(&mut self) -> Result<PathBuf, Error> {
        let folder = self.settings.home.screenshots();
        let file = png::encode(&self.screenshot()?)?;
        let path = (1..)
            .map(|number| folder.join(format!("palcade-{number:04}.png")))
            .find(|path| !path.exists())
            .unwrap_or_default();
        fs::create_dir_all(&folder)
            .and_then(|()| fs::write(&path, file))
            .map_err(|cause| FileError::new(&path, cause))?;
        Ok(path)
    }

    fn key(&mut self, window: &Window, event: &KeyEvent) {
        let text = event.text.as_deref().filter(|text| !text.contains(char::is_control));
        if let Some(text) = text.filter(|_| self.is_typing && event.state.is_pressed()) {
            return self.desk.controls.typed.extend(text.chars());
        }
        let PhysicalKey::Code(key) = event.physical_key else { return };
        match (key, event.state.is_pressed()) {
            (KeyCode::F3, true) => self.overlay.shows_figures ^= true,
            (KeyCode::F11, true) => {
                let is_windowed = window.fullscreen().is_none();
                window.set_fullscreen(is_windowed.then_some(Fullscreen::Borderless(None)));
                window.set_cursor_visible(!is_windowed);
            }
            (KeyCode::F12, true) => {
                let saved = self.save_screenshot();
                self.desk.notice = Some(
                    saved.map_or_else(|error| error.to_string(), |path| format!("Saved {}", path.display())),
                );
            }
            (_, down) => self.keyboard.set(key, down),
        }
        self.desk.controls.set(Device::Keyboard, self.keyboard.actions());
    }

    fn settle(&mut self, events: &ActiveEventLoop, flow: Result<Flow, Error>) {
        self.outcome = match flow {
            Ok(Flow::Continue) => return,
            Ok(Flow::Quit) => self.settings.keeps_last_frame.then(|| self.screenshot()).transpose(),
            Err(error) => Err(error),
        };
        events.exit();
    }
}

impl ApplicationHandler for Shell<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.window.is_none() {
            let opened = self.open_window(events);
            self.settle(events, opened.map(|()| Flow::Continue));
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = self.window.clone().filter(|_| !events.exiting()) else { return };
        match event {
            WindowEvent::CloseRequested => self.settle(events, Ok(Flow::Quit)),
            WindowEvent::RedrawRequested => {
                let flow = self.frame(&window);
                self.settle(events, flow);
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                self.key(&window, &event)
            }
            WindowEvent::Focused(focused) => {
                // Not every system sends the releases of keys that were down.
                self.keyboard.release_all();
                self.desk.controls.set(Device::Keyboard, self.keyboard.actions());
                if std::mem::replace(&mut self.was_focused, focused) && !focused {
                    self.program.interrupt();
                }
            }
            WindowEvent::Ime(Ime::Commit(text)) => self.desk.controls.typed.extend(text.chars()),
            WindowEvent::CursorMoved { position, .. } => {
                self.desk.controls.mouse = glam::dvec2(position.x, position.y).as_vec2();
                self.desk.controls.has_moved = true;
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                self.desk.controls.has_clicked |= state.is_pressed();
            }
            WindowEvent::MouseInput { state, button: MouseButton::Right, .. } => {
                let held = if state.is_pressed() { Action::Cancel.into() } else { Actions::NONE };
                self.desk.controls.set(Device::Mouse, held);
            }
            WindowEvent::DroppedFile(path) => self.desk.notice = Some(self.program.open(&path)),
            WindowEvent::Moved(_) | WindowEvent::Resized(_) => self.read_refresh_rate(),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        match &self.window {
            Some(window) if Instant::now() >= self.next_frame => {
                window.request_redraw();
                events.set_control_flow(ControlFlow::Wait);
            }
            _ => events.set_control_flow(ControlFlow::WaitUntil(self.next_frame)),
        }
    }

    /// The surface must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        (self.screen, self.window) = (None, None);
    }
}
