//! Text for the player that is not yet in the player's language.

use std::fmt;

/// The engine's own words, kept apart from the names and numbers in them.
///
/// A string literal is looked up in the glossary. A `String` is data, such as a file's name, and is shown
/// as it is. So `Message::from("Saved: {}").with(name)` never has its `name` translated.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Message {
    #[default]
    Empty,
    /// English, in which each `{}` stands for the next argument.
    Template {
        english: &'static str,
        arguments: Vec<Message>,
    },
    Verbatim(String),
    /// One under another.
    Lines(Vec<Message>),
}

impl Message {
    pub fn verbatim(text: impl ToString) -> Self {
        Self::Verbatim(text.to_string())
    }

    /// Gives a template the argument for its next `{}`.
    pub fn with(mut self, argument: impl Into<Self>) -> Self {
        match &mut self {
            Self::Template { arguments, .. } => arguments.push(argument.into()),
            _ => debug_assert!(false, "only a template takes an argument"),
        }
        self
    }

    /// Recovers a message that was stored in English, such as a save's caption, if it was made from one of
    /// these templates. Each may have one `{}`.
    pub fn from_english(text: &str, templates: &[&'static str]) -> Self {
        for &template in templates {
            if template == text {
                return template.into();
            }
            if let Some((before, after)) = template.split_once("{}")
                && let Some(rest) = text.strip_prefix(before)
                && let Some(argument) = rest.strip_suffix(after)
            {
                return Self::from(template).with(Self::verbatim(argument));
            }
        }
        Self::verbatim(text)
    }

    /// Writes it out, with each template replaced by what `translate` makes of it.
    pub(super) fn write<'a>(
        &self,
        translate: &impl Fn(&'static str) -> &'a str,
        out: &mut impl fmt::Write,
    ) -> fmt::Result {
        match self {
            Self::Empty => {}
            Self::Verbatim(text) => out.write_str(text)?,
            Self::Template { english, arguments } => {
                let mut rest = translate(english);
                for argument in arguments {
                    let (before, after) = rest.split_once("{}").unwrap_or((rest, ""));
                    out.write_str(before)?;
                    argument.write(translate, out)?;
                    rest = after;
                }
                out.write_str(rest)?;
            }
            Self::Lines(lines) => {
                for (number, line) in lines.iter().enumerate() {
                    if number > 0 {
                        out.write_char('\n')?;
                    }
                    line.write(translate, out)?;
                }
            }
        }
        Ok(())
    }
}

impl From<&'static str> for Message {
    fn from(english: &'static str) -> Self {
        Self::Template { english, arguments: Vec::new() }
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self::Verbatim(text)
    }
}

/// In English, as for a log.
impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.write(&|english| english, out)
    }
}

#[test]
fn a_stored_caption_is_recognised_only_by_the_templates_that_are_given() {
    let level_3 = Message::from("Level {}").with(Message::verbatim(3));
    assert_eq!(level_3.to_string(), "Level 3");
    assert_eq!(Message::from_english("Level 3", &["Ending", "Level {}"]), level_3);
    assert_eq!(Message::from_english("Slot 3", &["Level {}"]), Message::verbatim("Slot 3"));
}
