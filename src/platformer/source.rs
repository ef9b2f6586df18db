use super::Level;
use crate::draw::{Atlas, ImageGroup};
use crate::game::{Framing, GameError};

/// What a game says of itself.
#[derive(Clone, Debug)]
pub struct About {
    /// A short name, which also names its folder of saves.
    pub id: String,
    pub framing: Framing,
    /// The levels that it has, in order of play.
    pub levels: Vec<u32>,
    /// The name of a lone level that is played in place of those.
    pub lone_level: Option<String>,
    pub ending: String,
}

/// Where a game's levels come from.
pub trait LevelSource {
    fn about(&self) -> &About;

    /// Files that are damaged but not essential go to `faults`.
    fn load(
        &self,
        number: u32,
        atlas: &mut Atlas,
        group: &ImageGroup,
        faults: &mut Faults,
    ) -> Result<Level, GameError>;

    /// The same game as its files now are.
    fn reopen(&self) -> Result<Box<dyn LevelSource>, GameError>;
}

/// What went wrong in loading, short of stopping it. Each names its file.
#[derive(Default)]
pub struct Faults {
    /// Files that could not be used.
    pub broken: Vec<String>,
    /// Files that were used, but not quite as they are.
    pub remarks: Vec<String>,
}
