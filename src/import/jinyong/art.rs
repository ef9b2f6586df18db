//! Sheets of pictures, by the names of their archives.

use glam::{IVec2, UVec2, ivec2, uvec2};

use super::install::Install;
use crate::base::{IndexedImage, Palette, Transparency};
use crate::formats::picture::PixelBudget;
use crate::formats::{FormatError, grp, png};
use crate::import::picture::{GameTables, Indexer};
use crate::rpg::Cutout;
use crate::vfs::FileError;

pub const SCREEN: UVec2 = uvec2(320, 200);
const SCREEN_BYTES: usize = 320 * 200;

pub fn sheet(name: &str, install: &Install, palette: &Palette) -> Option<Result<Vec<Cutout>, FileError>> {
    if name.contains('.') {
        let parse = if name.ends_with(".msk") { mask } else { screen };
        return install
            .files
            .contains(name)
            .then(|| install.files.load(name, |bytes| parse(bytes).map(|one| vec![one])));
    }
    let tables = GameTables::default();
    let mut indexer = None;
    let mut budget = PixelBudget::default();
    let mut remarks = Vec::new();
    let entry = |bytes: &[u8]| match bytes {
        _ if name == "kend" => screen(bytes),
        _ if bytes.starts_with(png::SIGNATURE) => {
            let indexer =
                indexer.get_or_insert_with(|| Indexer::new(palette, &super::presentation::CYCLES, &tables));
            budget.spend_on_file(bytes)?;
            let image = indexer.index(png::parse(bytes)?, &mut remarks);
            let anchor = ivec2(0, image.size().y as i32);
            Ok((image, anchor))
        }
        // Mods leave the odd entry broken, which costs one picture and not the sheet.
        _ => Ok(grp::sprite(bytes).unwrap_or_default()),
    };
    let sheet = (install.has_archive(name)).then(|| install.archive(name, entry));
    if let Some(remark) = remarks.first() {
        log::warn!("{name}.grp: not every PNG in it is shown as it is; of the first, {remark}");
    }
    sheet
}

fn whole_screen(indices: Vec<u8>, transparency: Transparency) -> Cutout {
    (IndexedImage::new(SCREEN, indices, transparency), SCREEN.as_ivec2() / IVec2::splat(2))
}

fn screen(bytes: &[u8]) -> Result<Cutout, FormatError> {
    let indices =
        bytes.get(..SCREEN_BYTES).ok_or(FormatError::Truncated { what: "a picture", offset: bytes.len() })?;
    Ok(whole_screen(indices.into(), Transparency::Opaque))
}

/// Runs of dark and clear in turn.
fn mask(bytes: &[u8]) -> Result<Cutout, FormatError> {
    let runs = grp::words(bytes).into_iter().zip([1, 0].into_iter().cycle());
    let indices = runs
        .flat_map(|(len, index)| std::iter::repeat_n(index, usize::from(len as u16)))
        .chain(std::iter::repeat(1));
    Ok(whole_screen(indices.take(SCREEN_BYTES).collect(), Transparency::Key(0)))
}
