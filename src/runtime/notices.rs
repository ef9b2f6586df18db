//! Short messages that wait for the window to show them.

use crate::text::Message;

/// For a frame whose [`effects_left_out`](crate::draw::FrameStats::effects_left_out) is not 0.
pub const EFFECTS_LEFT_OUT: &str = "Part of the look is left out: the smooth filter, the CRT's glow and shaders need a GPU that can run them.";

#[derive(Default)]
pub struct Notices(Vec<Message>);

impl Notices {
    /// Takes the place of any that the player has yet to see.
    pub fn show(&mut self, message: impl Into<Message>) {
        self.0.clear();
        self.0.push(message.into());
    }

    /// Goes under any that the player has yet to see.
    pub fn add(&mut self, message: impl Into<Message>) {
        let message = message.into();
        if !self.0.contains(&message) {
            self.0.push(message);
        }
    }

    /// Adds one about a fault that is no reason to end the game, and logs it too.
    pub fn warn(&mut self, message: impl Into<Message>) {
        let message = message.into();
        log::warn!("{message}");
        self.add(message);
    }

    pub fn take(&mut self) -> Option<Message> {
        if self.0.is_empty() { None } else { Some(Message::Lines(std::mem::take(&mut self.0))) }
    }
}
