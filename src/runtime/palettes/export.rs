//! Writes the player's colours out, as a palette file or as a mod.

use std::path::PathBuf;

use crate::base::Palette;
use crate::formats::palette;
use crate::import;
use crate::runtime::home::{self, fresh_path, has_extension};
use crate::runtime::{Error, Home, Session, library};
use crate::vfs::storage::OutputFolder;
use crate::vfs::unpack;

pub fn export_file(session: &Session, home: &Home) -> Result<PathBuf, Error> {
    let path = fresh_path(&home.palettes(), session.game.id(), "gpl");
    let styled = session.palettes.styled(&session.game.palette());
    home::replace(
        &path,
        palette::encode(styled.colors(), &Vec::from_iter(session.palettes.cycles())).as_bytes(),
    )?;
    Ok(path)
}

/// Restyles every palette that the game has, so that the mod looks as play did.
pub fn export_mod(session: &Session, home: &Home) -> Result<PathBuf, Error> {
    let (palettes, id) = (&session.palettes, session.game.id());
    let place = fresh_path(&home.mods(id), "colours", "");
    let folder = OutputFolder::create(&place)?;
    if palettes.style().hero_only {
        if import::open(&session.location).is_err() {
            return Err("Only a platformer's mod can recolour the hero alone".into());
        }

        let path = if id == "claw" { "CLAW/PALETTES/HERO.PAL" } else { "palettes/hero.gpl" };
        let styled = palettes.styled(&session.game.palette());
        folder.write(path.as_ref(), palette::encode(styled.colors(), &[]).as_bytes())?;
        folder.finish()?;
        return Ok(place);
    }
    let files = import::all_files(&library::base_of(&session.location))?;
    let is_palette = |path: &&str| path.contains("PALETTE") || has_extension(path.as_ref(), &["col", "gpl"]);
    let mut has_palette = false;
    for path in files.files_under("").filter(is_palette) {
        let Ok((own, bytes)) =
            files.load(path, |bytes| palette::parse(bytes, "").map(|own| (own, bytes.to_vec())))
        else {
            continue;
        };
        let styled = palettes.styled(&Palette::new(&own));
        let cycles = Vec::from_iter(palettes.cycles().chain(palette::cycles(&bytes)));
        let table: &[u8] = bytemuck::cast_slice(styled.colors());
        // A bare table stays one, at its depth, which is what the original programs read too.
        let restyled = match bytes.len() == table.len() && cycles.is_empty() {
            true if bytes.iter().all(|&value| value < 64) => table.iter().map(|value| value >> 2).collect(),
            true => table.to_vec(),
            false => palette::encode(styled.colors(), &cycles).into_bytes(),
        };
        folder.write(&unpack::destination(files.spelling(path).unwrap_or(path))?, &restyled)?;
        has_palette = true;
    }
    if !has_palette {
        return Err("This game has no palette file for a mod to replace".into());
    }
    folder.finish()?;
    Ok(place)
}
