//! Keeps a renderer on the window, and starts another when one fails.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use glam::UVec2;
use winit::window::Window;

use super::WindowError;
use super::platform::IS_PAGE;
use super::screen::Screen;
use crate::base::Screenshot;
use crate::draw::{Frame, FrameStats, RenderError, Renderer, Staging};
use crate::render::RendererKind;
use crate::render::gpu::{Power, SurfaceOptions};
use crate::render::software::SoftwareRenderer;

/// wgpu reports a lost device a frame or two late, so fewer good frames than this prove nothing.
const FRAMES_TO_RECOVER: u32 = 5;
/// On these systems, nothing that software draws is seen in a window that the GPU has presented to.
const GPU_KEEPS_WINDOW: bool = cfg!(any(windows, target_os = "macos"));

enum State {
    Closed,
    /// A device is requested without blocking, since a browser cannot block.
    Opening(Pin<Box<dyn Future<Output = Result<Screen, WindowError>>>>),
    Open(Screen),
}

pub struct Presenter {
    state: State,
    kind: Option<RendererKind>,
    /// A page turns to WebGL2 once anything has failed.
    avoids_webgpu: bool,
    /// Failures with no recovery between them.
    failures: u32,
    frames_since_failure: u32,
    needs_new_window: bool,
}

impl Presenter {
    pub fn new(kind: Option<RendererKind>) -> Self {
        // A page has one core to draw with, so even a software adapter is the faster.
        let kind = kind.or(IS_PAGE.then_some(RendererKind::Gpu));
        Self {
            state: State::Closed,
            kind,
            avoids_webgpu: false,
            failures: 0,
            frames_since_failure: 0,
            needs_new_window: false,
        }
    }

    pub fn is_gpu(&self) -> bool {
        matches!(self.state, State::Open(Screen::Gpu(_)))
    }

    /// The next call of [`Self::poll_open`] opens it again.
    pub fn close(&mut self) {
        self.state = State::Closed;
    }

    /// True once after a failure, if the next renderer cannot draw in this window.
    pub fn take_needs_new_window(&mut self) -> bool {
        std::mem::take(&mut self.needs_new_window)
    }

    /// Starts a renderer if there is none. Returns its adapter's name when it has just become ready.
    pub fn poll_open(
        &mut self,
        window: &Arc<Window>,
        size: UVec2,
        vsync: bool,
        power: Power,
    ) -> Result<Option<String>, WindowError> {
        if let State::Closed = self.state {
            let hardware_only = self.kind.is_none();
            let options =
                SurfaceOptions { size, vsync, power, hardware_only, avoids_webgpu: self.avoids_webgpu };
            self.state = State::Opening(Box::pin(Screen::open(Arc::clone(window), self.kind, options)));
        }
        let State::Opening(opening) = &mut self.state else { return Ok(None) };
        // It is polled in every frame, so nothing needs waking.
        let Poll::Ready(opened) = opening.as_mut().poll(&mut Context::from_waker(Waker::noop())) else {
            return Ok(None);
        };
        self.close();
        match opened {
            Ok(screen) => {
                let adapter = screen.adapter();
                self.state = State::Open(screen);
                Ok(Some(adapter))
            }
            Err(error) if self.failures == 0 && !IS_PAGE => Err(error),
            Err(error) => self.recover(error).map(|()| None),
        }
    }

    /// Waits until the window can take another frame.
    pub fn acquire(&mut self, size: UVec2) -> Result<(), WindowError> {
        let State::Open(screen) = &mut self.state else { return Ok(()) };
        screen.acquire(size).or_else(|error| self.recover(error))
    }

    /// The renderer's upload memory, if it has any, for the frame that is presented next.
    pub fn staging(&self) -> Option<Staging> {
        match &self.state {
            State::Open(Screen::Gpu(surface)) => surface.staging(),
            _ => None,
        }
    }

    /// `None` if the frame could not be shown just now.
    pub fn present(
        &mut self,
        frame: &Frame,
        before_present: impl FnOnce(),
    ) -> Result<Option<FrameStats>, WindowError> {
        let State::Open(screen) = &mut self.state else { return Ok(None) };
        // No other renderer would draw a frame that is itself at fault.
        FrameStats::of(frame)?;
        match screen.present(frame, before_present) {
            Ok(stats) => {
                self.frames_since_failure = self.frames_since_failure.saturating_add(1);
                Ok(stats)
            }
            Err(error) => self.recover(error).map(|()| None),
        }
    }

    /// It works with no renderer too, since there is none for a moment after a failure. A page cannot wait
    /// for the GPU's picture, so it always has it drawn in software.
    pub fn screenshot(&mut self, frame: &Frame) -> Result<Screenshot, RenderError> {
        if let State::Open(Screen::Gpu(surface)) = &mut self.state
            && !IS_PAGE
        {
            return surface.screenshot(frame);
        }
        let mut renderer = SoftwareRenderer::default();
        renderer.render(frame)?;
        renderer.screenshot()
    }

    /// Tries the same renderer again, then software, and then gives up. Everything on a device is a copy of
    /// something in the frame, so a new one fills up again by itself.
    fn recover(&mut self, error: WindowError) -> Result<(), WindowError> {
        self.close();
        if self.frames_since_failure >= FRAMES_TO_RECOVER {
            self.failures = 0;
        }
        self.frames_since_failure = 0;
        self.failures += 1;
        self.needs_new_window = IS_PAGE;
        self.avoids_webgpu = IS_PAGE;
        match self.failures {
            1 => log::warn!("{error}; starting the renderer again"),
            2 if !IS_PAGE => {
                log::warn!("{error}; using the software renderer");
                self.kind = Some(RendererKind::Software);
                self.needs_new_window = GPU_KEEPS_WINDOW;
            }
            _ => return Err(error),
        }
        Ok(())
    }
}
