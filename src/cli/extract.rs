use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::progress::ProgressLine;
use crate::import::{self, Converter};
use crate::runtime::terminal;
use crate::vfs::output::OutputFolder;
use crate::vfs::{FileError, unpack};

/// Unpack an archive or a built-in game, to edit it
#[derive(clap::Args)]
pub struct Extract {
    /// `saltwind`, a REZ or zip, or a Claw install
    source: PathBuf,
    /// A new or empty folder
    folder: PathBuf,
    /// Write Claw's pictures as indexed PNG, its music as MIDI, and its animations and palettes as text
    #[arg(long)]
    convert: bool,
}

impl Extract {
    pub fn run(self) -> Result<()> {
        let files = import::all_files(&self.source)?;
        // Every path is checked before anything is written.
        let place = |path| Ok((path, unpack::destination(files.spelling(path).unwrap_or(path))?));
        let places = files.files_under("").map(place).collect::<Result<Vec<_>, FileError>>();
        let places = places.map_err(|cause| FileError::new(&self.source, cause))?;

        let folder = OutputFolder::create(&self.folder)?;
        let mut converter = Converter::new(&files);
        let mut line = ProgressLine::new();
        for (done, (path, place)) in places.iter().enumerate() {
            line.show(format_args!("{done} of {} files", places.len()));
            let converted = self
                .convert
                .then(|| converter.convert(path))
                .transpose()
                .inspect_err(|fault| log::warn!("{fault}; copied as it is"));
            match converted.ok().flatten().flatten() {
                Some(import::Converted { extension, bytes }) => {
                    folder.write(&place.with_extension(extension), &bytes)?
                }
                None => folder.write(place, &files.read(path)?)?,
            }
        }
        folder.finish()?;
        drop(line);
        report(places.len(), &self.folder)
    }
}

pub(super) fn report(count: usize, place: &Path) -> Result<()> {
    Ok(writeln!(terminal::out(), "wrote {count} files to {}", place.display())?)
}
