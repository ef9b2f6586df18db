//! What a pad is known by, in the settings file and in menus.

use super::button::PadFamily;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PadIdentity {
    pub name: String,
    pub uuid: String,
    /// On Windows, every pad of the Xbox kind has the same UUID.
    pub is_uuid_shared: bool,
    pub family: PadFamily,
    /// `None` if no mapping knows the pad.
    pub mapping: Option<MappingOrigin>,
}

/// Where the mapping came from that says which of a pad's inputs is which button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MappingOrigin {
    /// The player's own file or environment variable.
    Player,
    /// The bundled database, which lists this very pad.
    Listed,
    /// The bundled database, which lists another version of the same model.
    SameModel,
}

impl PadIdentity {
    /// The names that its table of bindings may have, best first. The menu writes to the first.
    pub fn table_names(&self) -> [&str; 2] {
        if self.is_uuid_shared { [&self.name, &self.uuid] } else { [&self.uuid, &self.name] }
    }
}
