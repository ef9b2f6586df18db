//! `palcade extract`: unpacks an archive or a built-in game.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::progress::ProgressLine;
use crate::import::{self, Converted, Converter};
use crate::runtime::terminal;
use crate::vfs::storage::OutputFolder;
use crate::vfs::{FileError, Vfs, unpack};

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

/// A file of the source, and where in the folder it goes.
struct Member<'a> {
    path: &'a str,
    destination: PathBuf,
}

impl Extract {
    pub fn run(self) -> Result<()> {
        let files = import::all_files(&self.source)?;
        // Every path is checked before anything is written.
        let members = members_of(&files).map_err(|cause| FileError::new(&self.source, cause))?;
        self.write_folder(&files, &members)?;
        report_written(members.len(), &self.folder)
    }

    fn write_folder(&self, files: &Vfs, members: &[Member]) -> Result<(), FileError> {
        let folder = OutputFolder::create(&self.folder)?;
        let mut converter = Converter::new(files);
        let mut progress = ProgressLine::new();
        for (done, Member { path, destination }) in members.iter().enumerate() {
            progress.show(format_args!("{done} of {} files", members.len()));
            if self.convert
                && let Some(Converted { extension, bytes }) = convert_if_possible(path, &mut converter)
            {
                folder.write(&destination.with_extension(extension), &bytes)?;
            } else {
                folder.write(destination, &files.read(path)?)?;
            }
        }
        folder.finish()
    }
}

fn members_of(files: &Vfs) -> Result<Vec<Member<'_>>, FileError> {
    let mut members = Vec::new();
    for path in files.files_under("") {
        members
            .push(Member { path, destination: unpack::destination(files.spelling(path).unwrap_or(path))? });
    }
    Ok(members)
}

fn convert_if_possible(path: &str, converter: &mut Converter) -> Option<Converted> {
    converter.convert(path).unwrap_or_else(|error| {
        log::warn!("{error}; copied as it is");
        None
    })
}

pub(super) fn report_written(count: usize, place: &Path) -> Result<()> {
    Ok(writeln!(terminal::out(), "wrote {count} files to {}", place.display())?)
}
