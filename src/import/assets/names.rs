//! What a file's name says. `props/pine.96x128.png` is the sheet `props/pine`, with frames of that size.

use crate::formats::picture::sheet::SheetName;
use crate::vfs::Vfs;
use crate::vfs::path::stem_of;

/// What a game knows a file by: its path without its extension or, for a sheet, the size of its frames.
pub fn asset_name(path: &str) -> &str {
    SheetName::parse(stem_of(path)).name
}

/// The stems of a folder's files, from that folder and in lower case.
pub fn stems_in<'a>(files: &'a Vfs, folder: &'a str) -> impl Iterator<Item = String> + 'a {
    files.files_under(folder).filter_map(|path| {
        let (stem, _) = path[folder.len() + 1..].rsplit_once('.')?;
        Some(stem.to_lowercase())
    })
}

#[cfg(test)]
mod tests {
    use glam::UVec2;

    use super::*;

    #[test]
    fn only_a_size_is_cut_from_a_sheet_s_name() {
        assert_eq!(SheetName::parse("props/pine.96x128").cell, Some(UVec2::new(96, 128)));
        assert_eq!(asset_name("IMAGES/PINE.96X128.PNG"), "IMAGES/PINE");
        assert_eq!(asset_name("IMAGES/PINE.OLD.PNG"), "IMAGES/PINE.OLD");
        assert_eq!(asset_name("V1.2/SMP"), "V1.2/SMP");
    }
}
