//! Turns the window's key, mouse and input method events into the player's input.

use std::time::Duration;

use glam::dvec2;
use winit::event::{Ime, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, NamedKey, PhysicalKey};
use winit::window::Window;

use super::Program;
use super::keyboard::{Keyboard, key_at};
use crate::base::time::{self, Instant};
use crate::input::{InputBuffer, Key, MouseButton, Press};

/// How far a touchpad scrolls for one notch of a wheel.
const NOTCH_PX: f32 = 40.0;
/// The pointer is hidden once it has rested this long.
const POINTER_TIME: Duration = Duration::from_secs(3);

/// What one of the window's own keys asks for. These cannot be rebound.
#[derive(Clone, Copy)]
pub enum WindowRequest {
    ToggleStudio,
    ToggleFigures,
    ToggleFullscreen,
    Screenshot,
}

/// What the window's events have said so far.
pub struct WindowInput {
    pub keyboard: Keyboard,
    /// It stays unknown where nothing manages windows.
    pub has_focus: Option<bool>,
    pub is_occluded: bool,
    /// Letter keys type, and do not act.
    pub is_typing: bool,
    /// What an input method is putting together.
    pub composing: String,
    is_alt_down: bool,
    /// `None` while the pointer is hidden.
    pointer_moved: Option<Instant>,
    /// What has been scrolled, short of a whole notch.
    notches: f32,
}

impl WindowInput {
    pub fn new() -> Self {
        Self {
            keyboard: Keyboard::default(),
            has_focus: None,
            is_occluded: false,
            is_typing: false,
            composing: String::new(),
            is_alt_down: false,
            pointer_moved: Some(time::now()),
            notches: 0.0,
        }
    }

    pub fn handle(
        &mut self,
        window: &Window,
        event: WindowEvent,
        program: &impl Program,
        input: &mut InputBuffer,
    ) -> Option<WindowRequest> {
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                return self.handle_key(&event, program, input);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.is_alt_down = modifiers.state().alt_key(),
            WindowEvent::Ime(Ime::Preedit(text, _)) => self.composing = text,
            WindowEvent::Ime(Ime::Commit(text)) => input.type_text(&text),
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            WindowEvent::CursorMoved { position, .. } => {
                input.move_mouse(dvec2(position.x, position.y).as_vec2());
                if self.pointer_moved.is_none() {
                    window.set_cursor_visible(true);
                }
                self.pointer_moved = Some(time::now());
            }
            WindowEvent::MouseInput { state, button, .. } => {
                input.set_mouse_button(mouse_button_of(button)?, state.is_pressed());
            }
            WindowEvent::MouseWheel { delta, .. } => self.scroll(delta, input),
            _ => {}
        }
        None
    }

    pub fn hide_resting_pointer(&mut self, window: &Window) {
        if self.pointer_moved.is_some_and(|moved| time::since(moved) > POINTER_TIME) {
            self.pointer_moved = None;
            window.set_cursor_visible(false);
        }
    }

    fn handle_key(
        &mut self,
        event: &KeyEvent,
        program: &impl Program,
        input: &mut InputBuffer,
    ) -> Option<WindowRequest> {
        let is_down = event.state.is_pressed();
        let place = match event.physical_key {
            PhysicalKey::Code(place) => Some(place),
            PhysicalKey::Unidentified(_) => None,
        };
        let key = place.and_then(key_at);

        if is_down {
            // Windows also reports the keys that the input method has taken.
            if event.logical_key == NamedKey::Process {
                return None;
            }
            // Alt+Enter gives way if the player has bound Enter for play, where Alt may be held to shoot.
            if let Some(enter @ (Key::Enter | Key::NumEnter)) = key
                && self.is_alt_down
                && !program.is_for_play(enter)
            {
                return Some(WindowRequest::ToggleFullscreen);
            }
            if let Some(text) = event.text.as_deref().filter(|text| !text.contains(char::is_control)) {
                if self.is_typing {
                    input.type_text(text);
                    return None;
                }
                input.push_letters(text);
            }
        }

        if let Some(key) = key {
            self.keyboard.set(key, is_down, &program.settings().keys, input);
        }
        if is_down { request_of(place?) } else { None }
    }

    fn scroll(&mut self, delta: MouseScrollDelta, input: &mut InputBuffer) {
        self.notches -= match delta {
            MouseScrollDelta::LineDelta(_, notches) => notches,
            MouseScrollDelta::PixelDelta(by) => by.y as f32 / NOTCH_PX,
        };
        if self.notches.abs() >= 1.0 {
            input.push_press(Press::Wheel(self.notches as i32));
            self.notches = 0.0;
        }
    }
}

fn mouse_button_of(button: winit::event::MouseButton) -> Option<MouseButton> {
    match button {
        winit::event::MouseButton::Left => Some(MouseButton::Left),
        winit::event::MouseButton::Right => Some(MouseButton::Right),
        winit::event::MouseButton::Middle => Some(MouseButton::Middle),
        _ => None,
    }
}

fn request_of(place: KeyCode) -> Option<WindowRequest> {
    match place {
        KeyCode::F2 => Some(WindowRequest::ToggleStudio),
        KeyCode::F3 => Some(WindowRequest::ToggleFigures),
        KeyCode::F11 => Some(WindowRequest::ToggleFullscreen),
        KeyCode::F12 => Some(WindowRequest::Screenshot),
        _ => None,
    }
}
