//! The mistakes that keep a game from starting.

use crate::formats::spelling::{BadNumber, UnknownWord};
use crate::import::native::manifest::GameIdError;
use crate::vfs::FileError;

/// All that were found, each with its file and line.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.join("\n"))]
pub struct Mistakes(pub Vec<String>);

#[derive(Debug, thiserror::Error)]
pub enum Mistake {
    #[error("there is already a {kind} `{name}`")]
    DefinedTwice { kind: &'static str, name: String },
    #[error("`{name}` would have the same id as `{other}`; rename one")]
    SameId { name: String, other: String },

    #[error("this palcade reads `format = 1`; the game may be made for a newer one")]
    WrongFormat,
    #[error("`view` must be from 320x200 to 2048x2048")]
    ViewSize,
    #[error("each side of `cell` must be 8 to 256")]
    CellSize,
    #[error("`palettes/` has no such palette")]
    NoPalette,
    #[error("`party` must have one to six roles")]
    PartySize,
    #[error("a role can have at most ten skills")]
    TooManySkills,

    #[error("a tile is named by one character, and is at most 16 cells across")]
    BadTile,
    #[error("`{0}` is no tile")]
    UnknownTile(char),
    #[error("`{0}` is no tile, and a mark is a capital or a digit")]
    UnknownTileOrMark(char),
    #[error("each side of a map must be 1 to 256 cells")]
    MapSize,
    #[error("this row is {length} cells long, and the first is {first}")]
    RaggedRow { length: usize, first: usize },
    #[error("with this map, the places have more than {limit} cells")]
    TooManyCells { limit: i32 },
    #[error("`{place}` has no mark `{mark}`; its marks are: {known}")]
    UnknownMark { place: String, mark: String, known: String },
    #[error("this is not on the map")]
    OffTheMap,

    #[error("`{picture}` has {frames} frames, and a particle's `picture` may have {limit}")]
    TooManyFrames { picture: String, frames: i32, limit: usize },
    #[error("each run in `glowing` must have its lesser index first")]
    BackwardGlowing,
    #[error("a place's fixture needs `at`, which is a mark or a cell")]
    FixtureNeedsCell,
    #[error("a picture's fixture is wherever the picture is, and has no `at`")]
    PictureHasNoCell,
    #[error("this picture has {count} fixtures, and may have {limit}")]
    TooManyFixtures { count: usize, limit: usize },
    #[error("a fixture needs a `light`, an `effect`, an `ornament` or `lines`")]
    EmptyFixture,
    #[error("`lines` and `area` go together: `area` is the width and height that `lines` covers")]
    LinesWithoutArea,

    #[error("a file of scripts begins with `script NAME`")]
    OutsideScript,
    #[error("this `{0}` belongs to no `if`, `ask` or `battle`")]
    StrayCloser(String),
    #[error("this `{0}` has no `end`")]
    NoEnd(String),
    #[error("blocks are nested more than {limit} deep")]
    NestedTooDeep { limit: usize },
    #[error("tests are joined only by `and`; write an `else if` for the other case")]
    Or,
    #[error("`{0}` is one word too many")]
    ExtraWord(String),
    #[error("an `ask` is followed by lines of `option`")]
    NoOptions,

    #[error(transparent)]
    Id(#[from] GameIdError),
    #[error(transparent)]
    Word(#[from] UnknownWord),
    #[error(transparent)]
    Number(#[from] BadNumber),
    /// A word that is none of a stat's or a facing's names.
    #[error(transparent)]
    Choice(#[from] serde::de::value::Error),
    /// In a file that the line names.
    #[error(transparent)]
    File(#[from] FileError),
}
