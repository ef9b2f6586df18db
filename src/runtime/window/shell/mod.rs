//! The event loop: events in, frames out.

mod input;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::UVec2;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::{Ime, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Fullscreen, Window, WindowId};

use super::appearance::{self, default_size};
use super::awake::KeepAwake;
use super::keyboard::Keyboard;
use super::overlay::Overlay;
use super::screen::Screen;
use super::{Desk, Flow, Outcome, Program, Request, WindowOptions};
use crate::base::Screenshot;
use crate::formats::png;
use crate::render::gpu::Power;
use crate::runtime::pads::Pads;
use crate::runtime::settings::WindowSize;
use crate::runtime::{Error, RendererKind, Stage, home, quit};
use crate::text::translate;
use crate::ui::Painter;

/// A window that takes no frames does not wait for vsync either, and would spin.
const IDLE_INTERVAL: Duration = Duration::from_millis(100);

/// wgpu reports a lost device a frame or two late, so one good frame proves nothing.
const FRAMES_OF_PROOF: u32 = 5;
/// There, nothing that software draws is seen in a window that the GPU has presented to.
const GPU_KEEPS_WINDOW: bool = cfg!(any(windows, target_os = "macos"));
const REFRESH_RATE_LIFE: Duration = Duration::from_secs(1);
/// The pointer is hidden once it has rested this long.
const POINTER_TIME: Duration = Duration::from_secs(3);

/// The settings that the window has last followed.
#[derive(Clone, Copy, PartialEq)]
struct Followed {
    fullscreen: bool,
    size: WindowSize,
    vsync: bool,
    power: Power,
}

impl Followed {
    fn of(program: &dyn Program) -> Self {
        let picture = &program.settings().picture;
        Self {
            fullscreen: picture.fullscreen,
            size: picture.window,
            vsync: picture.vsync,
            power: picture.power(),
        }
    }
}

pub struct Shell<'a, P> {
    options: WindowOptions,
    program: P,
    stage: &'a mut Stage,
    desk: Desk,
    keyboard: Keyboard,
    overlay: Overlay,
    followed: Followed,
    window: Option<Arc<Window>>,
    screen: Option<Screen>,
    /// Of the renderer, one after another, and the frames that it has taken since the last.
    failures: u32,
    good_frames: u32,
    /// Unknown where nothing manages windows.
    is_focused: Option<bool>,
    is_covered: bool,
    is_typing: bool,
    is_alt_down: bool,
    keep_awake: KeepAwake,
    pointer_moved: Option<Instant>,
    /// What has been scrolled, short of a notch.
    scrolled: f32,
    refresh_interval: Duration,
    refresh_rate_read: Option<Instant>,
    last_frame: Instant,
    next_frame: Instant,
    /// Set when the run ends.
    pub outcome: Option<Outcome>,
}

impl<'a, P: Program> Shell<'a, P> {
    pub fn new(options: WindowOptions, program: P, stage: &'a mut Stage) -> Self {
        let mut desk = Desk { pads: Pads::open(&options.home), ..Desk::default() };
        desk.notice = desk.pads.identities().next().map(|pad| format!("Pad: {}", pad.name));
        desk.controls.is_pad_in_use = desk.notice.is_some();
        for complaint in desk.pads.errors() {
            log::warn!("{complaint}");
        }
        desk.notice = desk.pads.errors().first().map(ToString::to_string).or(desk.notice);
        let mut overlay = Overlay::default();
        overlay.shows_figures = options.uncapped;
        Self {
            overlay,
            followed: Followed::of(&program),
            desk,
            options,
            program,
            stage,
            keyboard: Keyboard::default(),
            window: None,
            screen: None,
            failures: 0,
            good_frames: 0,
            is_focused: None,
            is_covered: false,
            pointer_moved: Some(Instant::now()),
            scrolled: 0.0,
            is_typing: false,
            is_alt_down: false,
            keep_awake: KeepAwake::default(),
            refresh_interval: Duration::from_secs(1) / 60,
            refresh_rate_read: None,
            last_frame: Instant::now(),
            next_frame: Instant::now(),
            outcome: None,
        }
    }

    fn open_window(&mut self, events: &ActiveEventLoop) -> Result<(), Error> {
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let size = self.options.size.or(self.followed.size.0).unwrap_or_else(|| default_size(monitor));
        let fullscreen = self.options.fullscreen || self.followed.fullscreen;
        let attributes = appearance::attributes(&self.options.title, size)
            .with_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
        let window =
            events.create_window(attributes).map_err(|cause| format!("cannot open a window: {cause}"))?;
        self.window = Some(Arc::new(window));
        appearance::close_own_console();
        Ok(())
    }

    /// No event says that it has changed, and Wayland names no monitor until a frame has been shown.
    fn follow_refresh_rate(&mut self, window: &Window) {
        if self.refresh_rate_read.is_some_and(|read| read.elapsed() < REFRESH_RATE_LIFE) {
            return;
        }
        self.refresh_rate_read = Some(Instant::now());
        let rate = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        self.refresh_interval =
            Duration::from_secs(1000) / rate.filter(|&rate| rate >= 24_000).unwrap_or(60_000);
    }

    fn follow_program(&mut self, window: &Window) {
        let wanted = Followed::of(&self.program);
        let before = std::mem::replace(&mut self.followed, wanted);
        if wanted.fullscreen != before.fullscreen {
            window.set_fullscreen(wanted.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if wanted.size != before.size {
            let size = wanted.size.0.unwrap_or_else(|| default_size(window.current_monitor()));
            _ = window.request_inner_size(PhysicalSize::new(size.x, size.y));
        }
        self.screen.take_if(|_| wanted.vsync != before.vsync || wanted.power != before.power);

        // An input method swallows keys, so it is allowed only where there is text to type.
        if std::mem::replace(&mut self.is_typing, self.program.wants_text()) != self.is_typing {
            let PhysicalSize { width, height } = window.inner_size();
            window.set_ime_allowed(self.is_typing);
            window.set_ime_cursor_area(
                PhysicalPosition::new(width / 2, height * 4 / 5),
                PhysicalSize::new(1, height / 10),
            );
            self.overlay.composing.clear();
        }
        if self.pointer_moved.take_if(|moved| moved.elapsed() > POINTER_TIME).is_some() {
            window.set_cursor_visible(false);
        }
    }

    fn has_vsync(&self) -> bool {
        self.followed.vsync && !self.options.uncapped
    }

    fn is_away(&self) -> bool {
        self.is_focused == Some(false)
    }

    fn is_hidden(&self, window: &Window) -> bool {
        self.is_covered
            || self.is_away() && (window.is_minimized() == Some(true) || window.is_visible() == Some(false))
    }

    /// Does a frame's waiting before its input is read, so that the input is fresh when it is shown.
    fn prepare_frame(&mut self, window: &Arc<Window>) -> Result<(), Error> {
        self.follow_program(window);
        self.follow_refresh_rate(window);
        self.keep_awake.set(!self.is_away() && !self.program.is_waiting());
        if self.screen.is_none() {
            let power = if self.options.uncapped { Power::High } else { self.followed.power };
            match Screen::open(window, self.options.renderer, self.has_vsync(), power) {
                Ok(screen) => {
                    self.overlay.adapter = screen.adapter();
                    self.screen = Some(screen);
                    self.last_frame = Instant::now();
                }
                Err(error) if self.failures > 0 => return self.recover(error),
                Err(error) => return Err(error),
            }
        }
        let size = inner_size(window);
        let is_shown = size.min_element() > 0 && !self.is_hidden(window);
        match &mut self.screen {
            Some(screen) if is_shown => screen.acquire(size).or_else(|error| self.recover(error)),
            _ => Ok(()),
        }
    }

    fn frame(&mut self, window: &Window) -> Result<Flow, Error> {
        let start = Instant::now();
        let elapsed = start - std::mem::replace(&mut self.last_frame, start);
        self.keyboard.end_frame(&self.program.settings().keys, &mut self.desk.controls);
        self.poll_pads();
        if self.program.advance(elapsed, &mut self.desk, self.stage)? == Flow::Quit {
            return Ok(Flow::Quit);
        }
        if let Some(notice) = self.desk.notice.take() {
            self.overlay.notify(translate(&notice, self.program.settings().general.language()));
        }
        let was_shown = !self.is_hidden(window) && self.present(window, start, elapsed)?;
        let cap = self.program.settings().picture.frame_cap;
        let capped = if cap == 0 { Duration::ZERO } else { Duration::from_secs(1) / u32::from(cap.max(10)) };
        let interval = match &self.screen {
            _ if !was_shown || self.is_away() && self.program.is_waiting() => IDLE_INTERVAL,
            _ if !self.has_vsync() => capped,
            // Vsync sets the pace. This only reins in a driver that ignores it.
            Some(Screen::Gpu(_)) => capped.max(self.refresh_interval / 2),
            _ => capped.max(self.refresh_interval),
        };
        self.next_frame = (self.next_frame.min(start) + interval).max(start);
        Ok(Flow::Continue)
    }

    fn present(&mut self, window: &Window, start: Instant, elapsed: Duration) -> Result<bool, Error> {
        let size = inner_size(window);
        if size.min_element() == 0 {
            return Ok(false);
        }
        self.draw(size, true);
        let has_vsync = self.has_vsync();
        let Some(screen) = &mut self.screen else { return Ok(false) };

        let mut busy = Duration::ZERO;
        let presented = screen.present(&self.stage.finish(), || {
            busy = start.elapsed();
            // On Wayland this holds the next redraw back until the display wants one.
            if has_vsync {
                window.pre_present_notify();
            }
        });
        match presented {
            Ok(stats) => {
                self.good_frames = self.good_frames.saturating_add(1);
                Ok(stats.inspect(|&stats| self.overlay.count_frame(elapsed, busy, stats)).is_some())
            }
            Err(error) => self.recover(error).map(|()| false),
        }
    }

    /// Everything on the device is a copy of something on the stage, so a new one simply fills up again.
    fn recover(&mut self, error: Error) -> Result<(), Error> {
        let has_relapsed = std::mem::take(&mut self.good_frames) < FRAMES_OF_PROOF;
        (self.screen, self.failures) = (None, if has_relapsed { self.failures + 1 } else { 1 });
        match self.failures {
            1 => log::warn!("{error}; starting the renderer again"),
            2 => {
                log::warn!("{error}; using the software renderer");
                self.options.renderer = Some(RendererKind::Software);
                if GPU_KEEPS_WINDOW {
                    self.window = None;
                    self.is_typing = false;
                }
            }
            _ => return Err(error),
        }
        Ok(())
    }

    fn draw(&mut self, size: UVec2, with_notices: bool) {
        self.program.draw(size, self.stage);
        self.overlay.draw_figures(&mut self.stage.list);
        let mut painter = Painter::new(self.stage.begin_menus());
        self.program.draw_menus(&mut painter);
        if with_notices {
            self.overlay.draw_notices(self.program.menu_width(), &mut painter);
        }
    }

    /// What is on screen, with the figures but no notice.
    fn screenshot(&mut self) -> Result<Screenshot, Error> {
        let window = self.window.as_ref().ok_or("no frame has been drawn")?;
        self.draw(inner_size(window), false);
        Ok(Screen::screenshot(self.screen.as_mut(), &self.stage.finish())?)
    }

    fn save_screenshot(&mut self) -> Result<PathBuf, Error> {
        let path = home::fresh_path(&self.options.home.screenshots(), "palcade", "png");
        home::replace(&path, &png::encode(&self.screenshot()?)?)?;
        Ok(path)
    }

    fn last_frame_if_kept(&mut self) -> Outcome {
        self.options.keeps_last_frame.then(|| self.screenshot()).transpose()
    }

    fn settle(&mut self, events: &ActiveEventLoop, flow: Result<Flow, Error>) {
        self.outcome = match flow {
            Ok(Flow::Continue) => return,
            Ok(Flow::Quit) => Some(self.last_frame_if_kept()),
            Err(error) => Some(Err(error)),
        };
        events.exit();
    }
}

impl<'a, P: Program> Shell<'a, P> {
    pub fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.window.is_none() {
            let opened = self.open_window(events);
            self.settle(events, opened.map(|()| Flow::Continue));
        }
    }

    pub fn window_event(&mut self, events: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(window) = self.window.clone().filter(|window| window.id() == id && !events.exiting()) else {
            return;
        };
        match event {
            WindowEvent::CloseRequested => self.settle(events, Ok(Flow::Quit)),
            WindowEvent::RedrawRequested => {
                let flow = self.frame(&window);
                self.settle(events, flow);
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                self.key(&window, &event)
            }
            WindowEvent::Focused(has_focus) => self.set_focus(has_focus),
            WindowEvent::Occluded(is_covered) => self.is_covered = is_covered,
            WindowEvent::Ime(Ime::Preedit(text, _)) => self.overlay.composing = text,
            WindowEvent::Ime(Ime::Commit(text)) => self.desk.controls.type_text(&text),
            WindowEvent::DroppedFile(path) => self.program.obey(Request::Open(path), self.stage),
            WindowEvent::ModifiersChanged(modifiers) => self.is_alt_down = modifiers.state().alt_key(),
            event => self.mouse(&window, &event),
        }
    }

    pub fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if quit::is_requested() && !events.exiting() {
            self.settle(events, Ok(Flow::Quit));
        }
        if events.exiting() {
            return;
        }
        let mut wake = self.next_frame;
        if self.window.is_none() && self.failures > 0 {
            self.resumed(events);
        }
        if let Some(window) = self.window.clone().filter(|_| Instant::now() >= self.next_frame) {
            let prepared = self.prepare_frame(&window);
            self.settle(events, prepared.map(|()| Flow::Continue));
            window.request_redraw();
            // Wayland holds back the redraws of a hidden window, which must still hear a signal.
            wake = Instant::now() + quit::POLL_INTERVAL;
        }
        events.set_control_flow(ControlFlow::WaitUntil(wake));
    }

    /// Drops the surface and the window, which must go before the connection to the display does.
    pub fn close(mut self) -> (P, Outcome, &'a Stage) {
        let outcome = self.outcome.take().unwrap_or_else(|| self.last_frame_if_kept());
        self.screen = None;
        (self.program, outcome, self.stage)
    }
}

fn inner_size(window: &Window) -> UVec2 {
    <(u32, u32)>::from(window.inner_size()).into()
}
