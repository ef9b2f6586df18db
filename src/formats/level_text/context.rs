//! What a level needs to know of the game that it is in.

/// What a level may refer to beyond itself.
pub trait LevelContext {
    fn logics(&self) -> Vec<&str>;

    fn loot_id(&self, name: &str) -> Option<i32>;

    fn has_effect(&self, name: &str) -> bool;

    /// Says what is wrong with an effect that a level describes.
    fn check_effect(&self, _table: &toml::Table) -> Result<(), String> {
        Ok(())
    }

    /// A file beside the level or in the game, by a relative path.
    fn read(&self, path: &str) -> Option<Vec<u8>>;

    /// What the game has of a kind. If it lists none, any name is taken on trust.
    fn names(&self, kind: NameKind) -> Vec<String>;
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum NameKind {
    Theme,
    Palette,
    ImageSet,
}
