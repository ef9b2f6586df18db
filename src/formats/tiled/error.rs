//! What can be wrong with a Tiled map, or with the files that it refers to.

use std::fmt::Display;

use crate::formats::FormatError;
#[cfg(feature = "games")]
use crate::formats::level_text::LevelTextError;
use crate::formats::spelling::UnknownWord;

pub type Result<T> = std::result::Result<T, TiledError>;

#[derive(Debug, thiserror::Error)]
pub enum TiledError {
    /// `place` is a file, a layer, an object or a property.
    #[error("{place}: {cause}")]
    Within { place: String, cause: Box<Self> },

    /// It holds `map`, `tileset` or `template`.
    #[error("not a Tiled {0}")]
    NotTiled(&'static str),
    #[error("this is the form of Tiled 1.1, so save it with a later one")]
    OldJson,
    #[error("its groups are nested more than 50 deep")]
    TooDeep,
    #[error("its {kind} {path} is missing")]
    MissingFile { kind: &'static str, path: String },
    #[error("the map is {found}, and this game needs one that is {needed}")]
    WrongOrientation { found: String, needed: &'static str },
    #[error("a side of the map's tiles must be 1 to {max_px} pixels")]
    TileSize { max_px: i32 },

    #[error("`{attribute}` is `{value}`, which is not valid")]
    NotANumber { attribute: &'static str, value: String },
    #[error("`{attribute}` is {value}, and the limit is {limit} either way")]
    OutOfRange { attribute: &'static str, value: f32, limit: f32 },
    #[error("`{attribute}` is `{value}`, which is no colour")]
    NotAColor { attribute: &'static str, value: String },

    #[error("`{0}` is no tile's number")]
    NotAGid(String),
    #[error("a layer has more than {0} tiles")]
    TooManyTiles(u64),
    #[error("it does not have the {0} tiles that its size says")]
    WrongTileCount(u64),
    #[error("tile {0} is in no tile set")]
    UnknownTile(u32),
    #[error("a tile of `{tile_set}` is over {max_px} pixels a side")]
    TileTooLarge { tile_set: String, max_px: i32 },

    #[error("its tile {0} is in no tile set")]
    UnknownObjectTile(u32),
    #[error("it has no object")]
    EmptyTemplate,
    #[error("a template cannot use a template")]
    NestedTemplate,
    #[error("it has no object of class `start`")]
    NoStart,

    /// One of the errors above, with the line and column that the JSON reader has added.
    #[error(transparent)]
    InJson(serde_json::Error),
    #[error(transparent)]
    Word(#[from] UnknownWord),
    #[cfg(feature = "games")]
    #[error(transparent)]
    Level(#[from] LevelTextError),
    #[error(transparent)]
    Format(#[from] FormatError),
}

impl TiledError {
    /// The path of the file that was not there, if that is the cause.
    pub fn missing_file(&self) -> Option<&str> {
        match self {
            Self::Within { cause, .. } => cause.missing_file(),
            Self::MissingFile { path, .. } => Some(path),
            _ => None,
        }
    }
}

/// For `map_err`: says where an error is.
pub fn within<E: Into<TiledError>>(place: impl Display) -> impl FnOnce(E) -> TiledError {
    move |cause| TiledError::Within { place: place.to_string(), cause: Box::new(cause.into()) }
}
