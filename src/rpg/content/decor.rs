//! What is drawn on a map from Tiled, where a cell can have any number of pictures.

use super::Id;
use crate::formats::map::TileArt;
use crate::formats::tiled::isometric::IsoLayer;

#[derive(Debug)]
pub struct Decor {
    /// The sheet whose frames are the art's stamps.
    pub sheet: Id,
    /// Its pictures' paths are the game's.
    pub art: TileArt,
    pub layers: Vec<IsoLayer>,
}
