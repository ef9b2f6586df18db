//! Rewrites Claw's files in formats that today's tools edit, and that work unchanged as a mod.

use std::collections::HashMap;

use super::install::FIRST_LEVEL_FOLDER;
use crate::base::{Palette, Rgb};
use crate::formats::{FormatError, ani, ani_text, midi, palette, pid, png, xmi};
use crate::vfs::{FileError, Vfs};

pub struct Converter<'a> {
    files: &'a Vfs,
    /// By the top folder that they serve.
    palettes: HashMap<String, Palette>,
}

pub struct Converted {
    pub extension: &'static str,
    pub bytes: Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
enum ConvertError {
    #[error(transparent)]
    Read(#[from] FormatError),
    #[error(transparent)]
    Write(#[from] std::io::Error),
}

impl<'a> Converter<'a> {
    pub fn new(files: &'a Vfs) -> Self {
        Self { files, palettes: HashMap::new() }
    }

    /// `None` for a file that is best left as it is.
    pub fn convert(&mut self, path: &str) -> Result<Option<Converted>, FileError> {
        let files = self.files;
        files.load(path, |bytes| self.convert_bytes(path, bytes))
    }

    fn convert_bytes(&mut self, path: &str, bytes: &[u8]) -> Result<Option<Converted>, ConvertError> {
        Ok(Some(match path.rsplit('.').next() {
            Some("PID") => {
                let pid = pid::parse(bytes)?;
                let own_palette = pid.palette.as_deref().map(Palette::new);
                let palette = own_palette.as_ref().unwrap_or(self.palette_for(path));
                Converted { extension: "png", bytes: png::encode_indexed(&pid.image, palette)? }
            }
            Some("XMI") => {
                Converted { extension: "mid", bytes: midi::encode(&xmi::parse(bytes)?.to_score())? }
            }
            Some("ANI") => {
                Converted { extension: "txt", bytes: ani_text::encode(&ani::parse(bytes)?.records).into() }
            }
            Some("PAL") => {
                let colors = palette::parse(bytes, "pal")?;
                Converted { extension: "gpl", bytes: palette::encode(&colors, &[]).into() }
            }
            _ => return Ok(None),
        }))
    }

    /// A level's own, or the first level's for art that all levels share, or else greys.
    fn palette_for(&mut self, path: &str) -> &Palette {
        let top_folder = path.split('/').next().unwrap_or_default();
        self.palettes.entry(top_folder.into()).or_insert_with(|| {
            main_palette(self.files, top_folder)
                .or_else(|| main_palette(self.files, FIRST_LEVEL_FOLDER))
                .unwrap_or_else(|| Palette::from_fn(|grey| Rgb(grey, grey, grey)))
        })
    }
}

fn main_palette(files: &Vfs, top_folder: &str) -> Option<Palette> {
    let colors = files.load(&format!("{top_folder}/PALETTES/MAIN.PAL"), |bytes| palette::parse(bytes, "pal"));
    Some(Palette::new(&colors.ok()?))
}
