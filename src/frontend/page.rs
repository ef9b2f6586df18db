//! A page of a menu as plain data: a title over rows, each with the commands that it gives.

use std::rc::Rc;

use super::command::{Command, HostCommand, Screen};
use crate::base::Rgb;
use crate::text::Message;
use crate::ui::{Picture, theme};

/// The usual widths of pages, in the menus' pixels.
pub const NARROW: f32 = 220.0;
pub const MEDIUM: f32 = 270.0;
pub const WIDE: f32 = 340.0;

/// Gives the commands for a step to the left, which is negative, or to the right. The step grows while the
/// direction is held.
pub type Adjust<C> = Rc<dyn Fn(i32) -> Vec<Command<C>>>;

pub struct Row<C: HostCommand> {
    pub label: Message,
    pub value: Message,
    pub help: Message,
    /// They run in order, until one fails.
    pub on_confirm: Vec<Command<C>>,
    pub on_adjust: Option<Adjust<C>>,
    /// It shows what the row stands for, when the cursor comes to it or the page is built again.
    pub on_arrive: Option<Command<C>>,
    /// A bar beside the value, from 0 to 1.
    pub meter: Option<f32>,
    /// The label's, if it is not the usual one.
    pub color: Option<Rgb>,
    /// It has a rule above it.
    pub starts_group: bool,
    /// It is called only when the cursor comes to the row, since it may read a file.
    pub thumbnail: Option<Box<dyn Fn() -> Option<Picture>>>,
}

impl<C: HostCommand> Row<C> {
    pub fn new(label: impl Into<Message>) -> Self {
        Self {
            label: label.into(),
            value: Message::Empty,
            help: Message::Empty,
            on_confirm: Vec::new(),
            on_adjust: None,
            on_arrive: None,
            meter: None,
            color: None,
            starts_group: false,
            thumbnail: None,
        }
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

    /// For a row that has no effect at present.
    pub fn dim_if(self, is_dim: bool) -> Self {
        if is_dim { self.color(theme::DIM) } else { self }
    }

    pub fn starts_group(self) -> Self {
        Self { starts_group: true, ..self }
    }

    pub fn previews(self, command: impl Into<Command<C>>) -> Self {
        Self { on_arrive: Some(command.into()), ..self }
    }

    /// Adds a command to those that choosing it gives.
    pub fn runs(mut self, command: impl Into<Command<C>>) -> Self {
        self.on_confirm.push(command.into());
        self
    }

    pub fn opens(self, screen: impl Into<Screen<C>>) -> Self {
        self.runs(Command::Open(screen.into()))
    }

    /// Adds a command to those that left and right give.
    pub fn adjusts(self, command: impl Fn(i32) -> Command<C> + 'static) -> Self {
        let earlier = self.on_adjust.clone();
        let adjust = move |step| {
            let mut commands = earlier.as_ref().map(|earlier| earlier(step)).unwrap_or_default();
            commands.push(command(step));
            commands
        };
        Self { on_adjust: Some(Rc::new(adjust)), ..self }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Title,
    Logo,
    /// A title, and room under it for the studio's grid.
    Studio,
    /// A title, over rows that are laid out as cards in a grid. The page is then as wide as those are.
    Cards,
}

pub struct Page<C: HostCommand> {
    pub heading: Heading,
    pub title: Message,
    /// Words between the title and the rows.
    pub note: Message,
    pub rows: Vec<Row<C>>,
    pub width: f32,
    /// The row that the cursor goes to whenever the page is built.
    pub cursor: Option<usize>,
    pub on_back: Vec<Command<C>>,
}

impl<C: HostCommand> Default for Page<C> {
    fn default() -> Self {
        Self::new(Message::Empty, 0.0, [])
    }
}

impl<C: HostCommand> Page<C> {
    pub fn new(title: impl Into<Message>, width: f32, rows: impl IntoIterator<Item = Row<C>>) -> Self {
        Self {
            heading: Heading::Title,
            title: title.into(),
            note: Message::Empty,
            rows: rows.into_iter().collect(),
            width,
            cursor: None,
            on_back: vec![Command::Back],
        }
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
