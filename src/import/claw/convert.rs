//! Rewrites Claw's files in formats that today's tools edit, and that work unchanged as a mod.

use std::collections::HashMap;

use crate::base::Palette;
use crate::formats::{FormatError, ani, ani_text, midi, palette, pid, png, xmi};
use crate::vfs::{FileError, Vfs};

pub struct Converter<'a> {
    files: &'a Vfs,
    /// By the top folder that they serve.
    palettes: HashMap<String, Palette>,
}

impl<'a> Converter<'a> {
    pub fn new(files: &'a Vfs) -> Self {
        Self { files, palettes: HashMap::new() }
    }

    /// The new extension and contents, or `None` for a file that is best left as it is.
    pub fn convert(&mut self, path: &str) -> Result<Option<(&'static str, Vec<u8>)>, FileError> {
        let files = self.files;
        let unwritable = |cause: std::io::Error| FormatError::Elsewhere(cause.to_string());
        files.load(path, |bytes| {
            Ok::<_, FormatError>(Some(match path.rsplit('.').next() {
                Some("PID") => {
                    let pid = pid::parse(bytes)?;
                    let own = pid.palette.as_deref().map(Palette::new);
                    (
                        "png",
                        png::encode_indexed(&pid.image, own.as_ref().unwrap_or(self.palette_for(path)))
                            .map_err(unwritable)?,
                    )
                }
                Some("XMI") => ("mid", midi::encode(&xmi::parse(bytes)?.to_score()).map_err(unwritable)?),
                Some("ANI") => ("txt", ani_text::encode(&ani::parse(bytes)?.records).into()),
                Some("PAL") => ("gpl", palette::encode(&palette::parse(bytes, "pal")?, &[]).into()),
                _ => return Ok(None),
            }))
        })
    }

    /// A level's own, or the first level's for art that all levels share.
    fn palette_for(&mut self, path: &str) -> &Palette {
        let tree = path.split('/').next().unwrap_or_default();
        self.palettes.entry(tree.into()).or_insert_with(|| {
            let of = |tree: &str| {
                self.files.load(&format!("{tree}/PALETTES/MAIN.PAL"), |bytes| palette::parse(bytes, "pal"))
            };
            of(tree).or_else(|_| of("LEVEL1")).map_or_else(
                |_| Palette::from_fn(|grey| crate::base::Rgb(grey, grey, grey)),
                |colors| Palette::new(&colors),
            )
        })
    }
}
