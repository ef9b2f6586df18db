//! A page of a menu as plain data: a title over rows, each with the commands that it gives.

use std::path::PathBuf;
use std::rc::Rc;

use super::command::{Command, Launch, Screen};
use crate::base::Rgb;
use crate::text::Message;

/// The usual widths of pages, in the menus' pixels.
pub const NARROW: f32 = 220.0;
pub const MEDIUM: f32 = 270.0;
pub const WIDE: f32 = 340.0;

/// Gives the commands for a step to the left, which is negative, or to the right. The step grows while the
/// direction is held.
pub type Adjust = Rc<dyn Fn(i32) -> Vec<Command>>;

#[derive(Default)]
pub struct Row {
    pub label: Message,
    pub value: Message,
    pub help: Message,
    /// They run in order, until one fails.
    pub on_confirm: Vec<Command>,
    pub on_adjust: Option<Adjust>,
    /// A bar beside the value, from 0 to 1.
    pub meter: Option<f32>,
    /// The label's, if it is not the usual one.
    pub color: Option<Rgb>,
    /// It has a rule above it.
    pub starts_group: bool,
    pub thumbnail: Option<PathBuf>,
    /// What runs behind the launcher while the cursor is on this row.
    pub backdrop: Option<Launch>,
}

impl Row {
    pub fn new(label: impl Into<Message>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    pub fn value(self, value: impl Into<Message>) -> Self {
        Self { value: value.into(), ..self }
    }

    pub fn help(self, help: impl Into<Message>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn meter(self, fraction: f32) -> Self {
        Self { meter: Some(fraction), ..self }
    }

    pub fn color(self, color: Rgb) -> Self {
        Self { color: Some(color), ..self }
    }

    pub fn starts_group(self) -> Self {
        Self { starts_group: true, ..self }
    }

    pub fn backdrop(self, launch: Launch) -> Self {
        Self { backdrop: Some(launch), ..self }
    }

    /// Adds a command to those that choosing it gives.
    pub fn runs(mut self, command: Command) -> Self {
        self.on_confirm.push(command);
        self
    }

    pub fn opens(self, screen: Screen) -> Self {
        self.runs(Command::Open(screen))
    }

    /// Adds a command to those that left and right give.
    pub fn adjusts(self, command: impl Fn(i32) -> Command + 'static) -> Self {
        let earlier = self.on_adjust.clone();
        let adjust = move |step| {
            let mut commands = earlier.as_ref().map(|earlier| earlier(step)).unwrap_or_default();
            commands.push(command(step));
            commands
        };
        Self { on_adjust: Some(Rc::new(adjust)), ..self }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Heading {
    #[default]
    Title,
    Logo,
    /// A title, and room under it for the studio's grid.
    Studio,
}

#[derive(Default)]
pub struct Page {
    pub heading: Heading,
    pub title: Message,
    /// Words between the title and the rows.
    pub note: Message,
    pub rows: Vec<Row>,
    pub width: f32,
}

impl Page {
    pub fn new(title: impl Into<Message>, width: f32, rows: impl IntoIterator<Item = Row>) -> Self {
        Self { title: title.into(), width, rows: rows.into_iter().collect(), ..Self::default() }
    }

    pub fn note(self, note: impl Into<Message>) -> Self {
        Self { note: note.into(), ..self }
    }
}

pub fn on_or_off(is_on: bool) -> Message {
    Message::from(if is_on { "On" } else { "Off" })
}

/// The value after `from`, or with a negative step the one before it, going round. A value that is not
/// among them gives the first.
pub fn stepped<T: Clone + PartialEq>(values: &[T], from: &T, step: i32) -> T {
    let Some(at) = values.iter().position(|value| value == from) else { return values[0].clone() };
    let next = (at as i32 + step.signum()).rem_euclid(values.len() as i32);
    values[next as usize].clone()
}
