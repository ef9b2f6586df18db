//! The mistakes that a text level can have.

use crate::formats::FormatError;
use crate::formats::cycle::BadCycle;
use crate::formats::spelling::{BadColor, BadNumber, UnknownWord};

pub type Result<T> = std::result::Result<T, LevelTextError>;

#[derive(Debug, thiserror::Error)]
pub enum LevelTextError {
    #[error("damaged level: it has no `grid`")]
    NoGrid,
    #[error("damaged level: it has no `@` for the hero to start on")]
    NoStart,
    #[error("a level has at most {limit} {what}")]
    TooMany { what: &'static str, limit: usize },

    #[error("a quote is not closed")]
    OpenQuote,
    #[error("expected one name, not `{0}`")]
    NotOneName(String),
    #[error("write it as `{example}`")]
    WrongWords { example: &'static str },
    #[error("there is no effect `{0}` in rules/")]
    NoEffect(String),
    #[error("{0}")]
    BadEffect(String),
    #[error("`backdrop` needs an image set")]
    NoBackdropImage,
    #[error("the size of tiles cannot change after a grid")]
    TileSizeAfterGrid,

    #[error("there is no themes/{0}.txt, and no `{0}` beside the level")]
    NoUsedFile(String),
    #[error("`{0}` uses itself")]
    UsesItself(String),
    #[error("files use each other at most {limit} deep")]
    UsedTooDeep { limit: usize },
    #[error("in {path}, {cause}")]
    InUsedFile { path: String, cause: Box<Self> },

    #[error("expected one character, a space, and what it stands for")]
    NoSymbol,
    #[error("the tile's attribute is missing")]
    NoAttribute,
    #[error("over: `{0}` is not the character of an earlier `tile`")]
    NotAnEarlierTile(String),
    #[error("that join needs a multiple of {0} frames")]
    WrongFrameCount(u32),
    #[error("at most {limit} tiles are drawn `over` each other")]
    TooManyOverEachOther { limit: usize },

    #[error("an object's name is missing")]
    NoObjectName,
    #[error("`place` must come after a grid")]
    PlaceBeforeGrid,
    #[error("there is room for nine pieces of loot")]
    TooMuchLoot,
    #[error("{field}: {cause}")]
    InField { field: String, cause: BadNumber },

    #[error("this `grid` has no `end`")]
    NoEnd,
    #[error(
        "this grid makes the level too large: it has at most {max_cells} tiles, and {max_side} along a side"
    )]
    GridTooLarge { max_cells: usize, max_side: usize },
    #[error("this is a second `@`")]
    SecondStart,
    #[error("a tab has no fixed width; write `.` for empty cells")]
    Tab,
    #[error("`{0}` is not in the legend; is a `use`, a `tile` or an `end` missing?")]
    NotInLegend(char),
    #[error("column {column}: {cause}")]
    InColumn { column: usize, cause: Box<Self> },

    #[error(transparent)]
    Word(#[from] UnknownWord),
    #[error(transparent)]
    Number(#[from] BadNumber),
    #[error(transparent)]
    Color(#[from] BadColor),
    #[error(transparent)]
    Cycle(#[from] BadCycle),
    #[error(transparent)]
    Format(#[from] FormatError),
}

impl LevelTextError {
    pub(super) fn at_line(self, line: usize) -> Self {
        FormatError::at_line(line, self).into()
    }
}

/// Fails if a level would have more of something than it may.
pub fn check_count(count: usize, limit: usize, what: &'static str) -> Result<()> {
    if count > limit { Err(LevelTextError::TooMany { what, limit }) } else { Ok(()) }
}
