//! What a file's name says. `props/pine.96x128.png` is the sheet `props/pine`, with frames of that size.

use glam::UVec2;

use crate::vfs::Vfs;

/// A picture's name, read from its stem.
pub struct SheetName<'a> {
    pub name: &'a str,
    /// The size of each frame. A picture that states none is one frame.
    pub cell: Option<UVec2>,
}

impl<'a> SheetName<'a> {
    pub fn parse(stem: &'a str) -> Self {
        if let Some((name, size)) = stem.rsplit_once('.')
            && let Some((width, height)) = size.split_once(['x', 'X'])
            && let Ok(width) = width.parse()
            && let Ok(height) = height.parse()
        {
            return Self { name, cell: Some(UVec2::new(width, height)) };
        }
        Self { name: stem, cell: None }
    }
}

/// A path without its extension.
pub fn stem_of(path: &str) -> &str {
    match path.rsplit_once('.') {
        Some((stem, extension)) if !extension.contains('/') => stem,
        _ => path,
    }
}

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
    use super::*;

    #[test]
    fn only_a_size_is_cut_from_a_sheet_s_name() {
        assert_eq!(SheetName::parse("props/pine.96x128").cell, Some(UVec2::new(96, 128)));
        assert_eq!(asset_name("IMAGES/PINE.96X128.PNG"), "IMAGES/PINE");
        assert_eq!(asset_name("IMAGES/PINE.OLD.PNG"), "IMAGES/PINE.OLD");
        assert_eq!(asset_name("V1.2/SMP"), "V1.2/SMP");
    }
}
