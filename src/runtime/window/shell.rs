//! The window's side of each frame: it reads the devices, advances the program and presents its picture.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use glam::UVec2;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Fullscreen, Window, WindowId};

use super::appearance::{self, default_size};
use super::events::{WindowInput, WindowRequest};
use super::overlay::Overlay;
use super::pacing::{FramePacer, Pace};
use super::platform::{self, IS_PAGE, KeepAwake};
use super::presenter::Presenter;
use super::{Flow, Outcome, Program, WindowError, WindowOptions};
use crate::base::{BoxError, Screenshot, time};
use crate::draw::{Layout, RenderError};
use crate::formats::png;
use crate::render::gpu::Power;
use crate::runtime::notices::EFFECTS_LEFT_OUT;
use crate::runtime::pads::{PadEvent, Pads};
use crate::runtime::settings::WindowSize;
use crate::runtime::{Devices, console, home, quit};
use crate::text::{Message, Translator};
use crate::vfs::storage::{self, News};

/// The settings that the window itself follows.
#[derive(Clone, Copy, PartialEq)]
struct WindowMode {
    fullscreen: bool,
    size: WindowSize,
    vsync: bool,
    frame_cap: u16,
    power: Power,
}

impl WindowMode {
    fn of(program: &impl Program) -> Self {
        let picture = &program.settings().picture;
        let is_uncapped = program.status().is_uncapped;
        Self {
            fullscreen: picture.fullscreen,
            size: if IS_PAGE { WindowSize(None) } else { picture.window },
            vsync: IS_PAGE || (picture.vsync && !is_uncapped),
            frame_cap: if is_uncapped { 0 } else { picture.frame_cap },
            power: if is_uncapped { Power::High } else { picture.power() },
        }
    }
}

pub struct Shell<P> {
    options: WindowOptions,
    program: P,
    devices: Devices,
    input: WindowInput,
    overlay: Overlay,
    /// As it was last applied.
    mode: WindowMode,
    /// As a page was last seen to be.
    is_fullscreen: Option<bool>,
    window: Option<Arc<Window>>,
    presenter: Presenter,
    pacer: FramePacer,
    keep_awake: KeepAwake,
    /// In the last frame. The player is told when it rises.
    effects_left_out: u32,
    /// Set when the run ends.
    pub outcome: Option<Outcome>,
}

/// What winit calls.
impl<P: Program> Shell<P> {
    pub fn new(options: WindowOptions, program: P) -> Self {
        let mut shell = Self {
            devices: Devices { pads: Pads::open(&options.home), ..Devices::default() },
            input: WindowInput::new(),
            overlay: Overlay::default(),
            mode: WindowMode::of(&program),
            is_fullscreen: None,
            window: None,
            presenter: Presenter::new(options.renderer),
            pacer: FramePacer::new(),
            keep_awake: KeepAwake::default(),
            effects_left_out: 0,
            outcome: None,
            options,
            program,
        };
        shell.announce_pads();
        shell
    }

    pub fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.window.is_none()
            && let Err(error) = self.open_window(events)
        {
            self.fail(events, error.into());
        }
    }

    pub fn window_event(&mut self, events: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(window) = self.window.clone() else { return };
        if window.id() != id || events.exiting() {
            return;
        }
        match event {
            WindowEvent::CloseRequested => self.quit(events),
            WindowEvent::RedrawRequested => match self.run_frame(&window) {
                Ok(Flow::Continue) => {}
                Ok(Flow::Quit) => self.quit(events),
                Err(error) => self.fail(events, error),
            },
            WindowEvent::Focused(has_focus) => self.set_focus(has_focus),
            WindowEvent::Occluded(true) if IS_PAGE => self.hide_page(),
            WindowEvent::DroppedFile(path) => self.program.open_path(path),
            event => {
                if let Some(request) =
                    self.input.handle(&window, event, &self.program, &mut self.devices.input)
                {
                    self.handle_request(&window, request);
                }
            }
        }
    }

    pub fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if quit::is_requested() && !events.exiting() {
            self.quit(events);
        }
        if events.exiting() {
            return;
        }
        if self.presenter.take_needs_new_window() {
            self.window = None;
            self.input.is_typing = false;
            self.resumed(events);
        }

        let mut wake = self.pacer.next_frame();
        if time::now() >= wake
            && let Some(window) = self.window.clone()
        {
            // A canvas's image lasts only until the browser next has control, so a page prepares in the frame.
            if !IS_PAGE && let Err(error) = self.prepare_frame(&window) {
                self.fail(events, error.into());
            }
            window.request_redraw();
            // Wayland holds back the redraws of a hidden window, which must still hear a signal.
            wake = time::now() + quit::POLL_INTERVAL;
        }
        events.set_control_flow(ControlFlow::WaitUntil(wake));
    }

    /// Drops the surface and the window, which must go before the connection to the display does.
    pub fn close(mut self) -> (P, Outcome) {
        let outcome = self.outcome.take().unwrap_or_else(|| self.last_frame_if_kept());
        self.presenter.close();
        (self.program, outcome)
    }

    fn quit(&mut self, events: &ActiveEventLoop) {
        self.outcome = Some(self.last_frame_if_kept());
        events.exit();
    }

    fn fail(&mut self, events: &ActiveEventLoop, error: BoxError) {
        self.outcome = Some(Err(error));
        events.exit();
    }
}

/// The window and the devices.
impl<P: Program> Shell<P> {
    fn open_window(&mut self, events: &ActiveEventLoop) -> Result<(), WindowError> {
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let size = self.mode.size.0.unwrap_or_else(|| default_size(monitor));
        let attributes = platform::adapt(appearance::attributes(&self.options.title, size))
            .with_fullscreen(borderless_if(self.mode.fullscreen));
        self.window = Some(Arc::new(events.create_window(attributes)?));
        console::close_own();
        Ok(())
    }

    fn follow_settings(&mut self, window: &Window) {
        let wanted = WindowMode::of(&self.program);
        if wanted.fullscreen != self.mode.fullscreen {
            window.set_fullscreen(borderless_if(wanted.fullscreen));
        }
        if wanted.size != self.mode.size {
            let size = wanted.size.0.unwrap_or_else(|| default_size(window.current_monitor()));
            _ = window.request_inner_size(PhysicalSize::new(size.x, size.y));
        }
        if wanted.vsync != self.mode.vsync || wanted.power != self.mode.power {
            self.presenter.close();
        }
        self.mode = wanted;
    }

    /// A browser refuses full screen until the player has pressed something, and leaves it on Escape.
    fn follow_page_fullscreen(&mut self, window: &Window) {
        let is_fullscreen = window.fullscreen().is_some();
        let before = self.is_fullscreen.replace(is_fullscreen);
        if before == Some(is_fullscreen) {
            return;
        }
        self.program.fullscreen_switched(is_fullscreen);
        // The player who pressed Escape wanted the menu, and the browser kept the key.
        if before == Some(true) {
            self.program.player_left();
        }
    }

    /// A hidden tab gets no frames, and the browser may discard it.
    pub fn hide_page(&mut self) {
        self.program.player_left();
        self.program.store_progress();
    }

    fn poll_storage(&mut self) {
        match storage::EXCHANGE.and_then(|exchange| exchange.take_news()) {
            Some(News::Arrived(path)) => self.program.open_path(path),
            Some(News::Trouble(message)) => {
                log::warn!("{message}");
                self.overlay.add_notice(&message);
            }
            None => {}
        }
    }

    /// An input method swallows keys, so it is allowed only where there is text to type.
    fn set_typing(&mut self, window: &Window, is_typing: bool) {
        if is_typing == self.input.is_typing {
            return;
        }
        self.input.is_typing = is_typing;
        self.input.composing.clear();
        window.set_ime_allowed(is_typing);
        // Its list of candidates appears near where the overlay shows what is being composed.
        let PhysicalSize { width, height } = window.inner_size();
        window.set_ime_cursor_area(
            PhysicalPosition::new(width / 2, height * 4 / 5),
            PhysicalSize::new(1, height / 10),
        );
    }

    fn set_focus(&mut self, has_focus: bool) {
        // Not every system sends the releases of keys and buttons that were down.
        self.input.keyboard.release_all(&mut self.devices.input);
        if !has_focus {
            self.devices.input.release_mouse();
        }
        if self.input.has_focus.is_none() && !has_focus {
            return;
        }
        if has_focus {
            // What is waiting was meant for the program that had the focus.
            self.poll_pads();
        } else if self.input.has_focus == Some(true) {
            self.program.player_left();
        }
        self.input.has_focus = Some(has_focus);
        self.devices.pads.set_focus(has_focus, self.program.settings(), &mut self.devices.input);
    }

    fn announce_pads(&mut self) {
        let pad_name = self.devices.pads.identities().next().map(|pad| pad.name.clone());
        if let Some(name) = pad_name {
            self.devices.input.is_pad_in_use = true;
            self.notify(&Message::from("Pad: {}").with(name));
        }
        for error in self.devices.pads.errors() {
            log::warn!("{error}");
        }
        if let Some(error) = self.devices.pads.errors().first() {
            self.notify(&Message::verbatim(error));
        }
    }

    fn poll_pads(&mut self) {
        match self.devices.pads.poll(self.program.settings(), &mut self.devices.input) {
            Some(PadEvent::Connected(name)) => self.notify(&Message::from("Pad: {}").with(name)),
            Some(PadEvent::Lost) => {
                self.notify(&"The pad was unplugged".into());
                self.program.player_left();
            }
            None => {}
        }
    }

    fn handle_request(&mut self, window: &Window, request: WindowRequest) {
        match request {
            WindowRequest::ToggleStudio => self.program.toggle_studio(),
            WindowRequest::ToggleFigures => self.overlay.shows_figures = !self.overlay.shows_figures,
            WindowRequest::ToggleFullscreen => {
                let is_fullscreen = window.fullscreen().is_none();
                window.set_fullscreen(borderless_if(is_fullscreen));
                self.program.fullscreen_switched(is_fullscreen);
            }
            WindowRequest::Screenshot => match self.save_screenshot() {
                Ok(path) => self.notify(&Message::from("Saved: {}").with(path.display().to_string())),
                Err(error) => self.notify(&Message::verbatim(error)),
            },
        }
    }

    fn notify(&mut self, message: &Message) {
        self.overlay.show_notice(self.translate(message));
    }

    fn translate(&self, message: &Message) -> String {
        Translator::new(self.program.settings().general.language()).translate(message)
    }

    fn is_player_away(&self) -> bool {
        self.input.has_focus == Some(false)
    }

    /// `None` if nothing of the window can be seen.
    fn visible_size(&self, window: &Window) -> Option<UVec2> {
        // Asking the system takes a round trip, so a window that has the focus is taken to be on show.
        let is_put_away = self.is_player_away()
            && (window.is_minimized() == Some(true) || window.is_visible() == Some(false));
        let size = inner_size(window);
        let is_visible = !self.input.is_occluded && !is_put_away && size.min_element() > 0;
        is_visible.then_some(size)
    }
}

/// One frame.
impl<P: Program> Shell<P> {
    /// Does a frame's waiting before its input is read, so that the input is fresh when it is shown.
    fn prepare_frame(&mut self, window: &Arc<Window>) -> Result<(), WindowError> {
        let status = self.program.status();
        self.follow_settings(window);
        self.set_typing(window, status.wants_text);
        self.input.hide_resting_pointer(window);
        self.pacer.poll_refresh_rate(window);
        self.keep_awake.set(!self.is_player_away() && !status.is_waiting);

        if let Some(adapter) =
            self.presenter.poll_open(window, inner_size(window), self.mode.vsync, self.mode.power)?
        {
            self.overlay.adapter = adapter;
            platform::announce_picture();
            // The time that this took is not the game's to catch up on.
            self.pacer.begin_frame();
        }
        if let Some(size) = self.visible_size(window) {
            self.presenter.acquire(size)?;
        }
        Ok(())
    }

    fn run_frame(&mut self, window: &Arc<Window>) -> Result<Flow, BoxError> {
        if IS_PAGE {
            self.follow_page_fullscreen(window);
            self.prepare_frame(window)?;
        }
        let elapsed = self.pacer.begin_frame();
        self.input.keyboard.end_frame(&self.program.settings().keys, &mut self.devices.input);
        self.poll_pads();
        self.poll_storage();
        if self.program.advance(elapsed, &mut self.devices)? == Flow::Quit {
            return Ok(Flow::Quit);
        }
        if let Some(notice) = self.program.take_notice() {
            self.notify(&notice);
        }

        let was_shown = match self.visible_size(window) {
            Some(size) => self.present(window, size, elapsed)?,
            None => false,
        };
        let pace = if !was_shown || (self.is_player_away() && self.program.status().is_waiting) {
            Pace::Idle
        } else if IS_PAGE || !self.mode.vsync {
            Pace::NoVsync
        } else if self.presenter.is_gpu() {
            Pace::DriverVsync
        } else {
            Pace::TimedVsync
        };
        self.pacer.end_frame(pace, self.mode.frame_cap);
        Ok(Flow::Continue)
    }

    /// Returns whether the frame was shown.
    fn present(&mut self, window: &Window, size: UVec2, elapsed: Duration) -> Result<bool, WindowError> {
        let menu_width = self.program.status().menu_width;
        if let Some(staging) = self.presenter.staging() {
            self.program.set_staging(staging);
        }
        let frame = self.program.draw(size);
        self.overlay.draw_figures(frame);
        self.overlay.draw_notices(&self.input.composing, menu_width, &mut frame.menus);

        let mut busy = Duration::ZERO;
        let stats = self.presenter.present(&frame.finish(), || {
            busy = self.pacer.time_in_frame();
            // On Wayland this holds the next redraw back until the display wants one.
            if self.mode.vsync {
                window.pre_present_notify();
            }
        })?;
        if let Some(stats) = stats {
            self.overlay.count_frame(elapsed, busy, stats);
            if stats.effects_left_out > self.effects_left_out {
                log::warn!("{EFFECTS_LEFT_OUT}");
                self.overlay.add_notice(&self.translate(&EFFECTS_LEFT_OUT.into()));
            }
            self.effects_left_out = stats.effects_left_out;
            self.program.frame_shown(&stats, &self.overlay.adapter);
        }
        Ok(stats.is_some())
    }

    /// What is on screen, with the figures but no notice.
    fn screenshot(&mut self) -> Result<Screenshot, RenderError> {
        let window = self.window.as_ref().ok_or(RenderError::NoFrame)?;
        let frame = self.program.draw(inner_size(window));
        self.overlay.draw_figures(frame);
        self.presenter.screenshot(&frame.finish())
    }

    fn save_screenshot(&mut self) -> Result<PathBuf, BoxError> {
        let path = home::numbered_path(&self.options.home.screenshots(), "palcade", "png");
        Ok(storage::export(&path, &png::encode(&self.screenshot()?)?)?)
    }

    fn last_frame_if_kept(&mut self) -> Outcome {
        if self.options.keeps_last_frame { Ok(Some(self.screenshot()?)) } else { Ok(None) }
    }
}

fn borderless_if(is_fullscreen: bool) -> Option<Fullscreen> {
    is_fullscreen.then_some(Fullscreen::Borderless(None))
}

/// A larger window shows a picture of the largest size.
fn inner_size(window: &Window) -> UVec2 {
    let PhysicalSize { width, height } = window.inner_size();
    UVec2::new(width, height).min(UVec2::splat(Layout::MAX_SIDE))
}
