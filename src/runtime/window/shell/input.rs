//! Turns the window's keys, mouse and focus, and the pads, into controls and requests.

use std::time::Instant;

use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, NamedKey, PhysicalKey};
use winit::window::{Fullscreen, Window};

use super::Shell;
use crate::input::{Action, Actions};
use crate::runtime::pads::PadEvent;
use crate::runtime::window::keyboard::key_at;
use crate::runtime::window::{Device, Press};
use crate::runtime::window::{Program, Request};

/// How far a touchpad scrolls for one notch of a wheel.
const NOTCH_PX: f32 = 40.0;

impl<P: Program> Shell<'_, P> {
    pub(super) fn poll_pads(&mut self) {
        match self.desk.pads.poll(self.program.settings(), &mut self.desk.controls) {
            Some(PadEvent::Connected(name)) => self.desk.notice = Some(format!("Pad: {name}")),
            Some(PadEvent::Lost) => {
                self.desk.notice = Some("The pad was unplugged".into());
                self.program.interrupt();
            }
            None => {}
        }
    }

    pub(super) fn set_focus(&mut self, has_focus: bool) {
        // Not every system sends the releases of keys that were down.
        self.keyboard.release_all(&mut self.desk.controls);
        if self.is_focused.is_none() && !has_focus {
            return;
        }
        if has_focus {
            // What is waiting was meant for the program that had the focus.
            self.poll_pads();
        } else if self.is_focused == Some(true) {
            self.program.interrupt();
        }
        self.is_focused = Some(has_focus);
        self.desk.pads.set_focus(has_focus, self.program.settings(), &mut self.desk.controls);
    }

    pub(super) fn key(&mut self, window: &Window, event: &KeyEvent) {
        let is_down = event.state.is_pressed();
        // Windows also reports the keys that the input method has taken.
        if is_down && event.logical_key == NamedKey::Process {
            return;
        }
        if is_down && self.is_alt_enter(event.physical_key) {
            return self.switch_fullscreen(window);
        }
        let controls = &mut self.desk.controls;
        if let Some(text) = event.text.as_deref().filter(|text| is_down && !text.contains(char::is_control)) {
            if self.is_typing {
                return controls.type_text(&text);
            }
            controls.push_letters(text);
        }
        let PhysicalKey::Code(code) = event.physical_key else { return };
        if let Some(key) = key_at(code) {
            self.keyboard.set(key, is_down, &self.program.settings().keys, controls);
        }
        match code {
            _ if !is_down => {}
            KeyCode::F2 => self.program.obey(Request::Studio, self.stage),
            KeyCode::F3 => self.overlay.shows_figures ^= true,
            KeyCode::F11 => self.switch_fullscreen(window),
            KeyCode::F12 => {
                let saved = self.save_screenshot().map(|path| format!("Saved: {}", path.display()));
                self.desk.notice = Some(saved.unwrap_or_else(|error| error.to_string()));
            }
            _ => {}
        }
    }

    /// It gives way if the player has bound Enter for play, where Alt may be held to shoot.
    fn is_alt_enter(&self, key: PhysicalKey) -> bool {
        let PhysicalKey::Code(code @ (KeyCode::Enter | KeyCode::NumpadEnter)) = key else { return false };
        self.is_alt_down && !key_at(code).is_some_and(|key| self.program.settings().keys.is_for_play(key))
    }

    fn switch_fullscreen(&mut self, window: &Window) {
        let fills = window.fullscreen().is_none();
        window.set_fullscreen(fills.then_some(Fullscreen::Borderless(None)));
        self.program.obey(Request::Fullscreen(fills), self.stage);
    }

    pub(super) fn mouse(&mut self, window: &Window, event: &WindowEvent) {
        let controls = &mut self.desk.controls;
        match *event {
            WindowEvent::CursorMoved { position, .. } => {
                controls.move_mouse(glam::dvec2(position.x, position.y).as_vec2());
                if self.pointer_moved.replace(Instant::now()).is_none() {
                    window.set_cursor_visible(true);
                }
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                if state.is_pressed() {
                    controls.click();
                }
            }
            WindowEvent::MouseInput { state, button: MouseButton::Right, .. } => {
                controls.set_held(
                    Device::Mouse,
                    if state.is_pressed() { Action::Cancel.into() } else { Actions::empty() },
                );
                state.is_pressed().then(|| controls.push_press(Press::RightClick));
            }
            WindowEvent::MouseWheel { delta, .. } => {
                self.scrolled -= match delta {
                    MouseScrollDelta::LineDelta(_, notches) => notches,
                    MouseScrollDelta::PixelDelta(by) => by.y as f32 / NOTCH_PX,
                };
                if self.scrolled.abs() >= 1.0 {
                    controls.push_press(Press::Wheel(std::mem::take(&mut self.scrolled) as i32));
                }
            }
            _ => {}
        }
    }
}
