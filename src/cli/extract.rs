use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::progress::ProgressLine;
use crate::games::{self, Converter};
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

/// Zip a game or a mod
#[derive(clap::Args)]
pub struct Pack {
    folder: PathBuf,
    #[arg(value_name = "OUT.zip")]
    out: PathBuf,
}

impl Extract {
    pub fn run(self) -> Result<()> {
        if self.folder.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
            return Err(
                FileError::new(&self.folder, "it is not empty, and nothing in it will be replaced").into()
            );
        }
        let files = games::all_files(&self.source)?;
        // Every path is checked before anything is written.
        let place =
            |path| Ok((path, unpack::destination(&self.folder, files.spelling(path).unwrap_or(path))?));
        let places = files.files_under("").map(place).collect::<Result<Vec<_>, FileError>>();
        let places = places.map_err(|cause| FileError::new(&self.source, cause))?;

        let (mut converter, mut line) = (Converter::new(&files), ProgressLine::new());
        for (done, (path, place)) in places.iter().enumerate() {
            line.show(format_args!("{done} of {} files", places.len()));
            let converted = self
                .convert
                .then(|| converter.convert(path))
                .transpose()
                .inspect_err(|fault| log::warn!("{fault}; copied as it is"));
            match converted.ok().flatten().flatten() {
                Some((extension, bytes)) => unpack::write_new(&place.with_extension(extension), &bytes)?,
                None => unpack::write_new(place, &files.load(path, |bytes| Ok(bytes.to_vec()))?)?,
            }
        }
        drop(line);
        report(places.len(), &self.folder)
    }
}

impl Pack {
    pub fn run(self) -> Result<()> {
        if !self.folder.is_dir() {
            return Err(FileError::new(&self.folder, "not a folder").into());
        }
        let mut files = crate::vfs::Vfs::default();
        files.mount(&self.folder, |path| Some(path.into()))?;
        // Hidden files are an editor's or a repository's, and a zip is the last pack.
        let is_wanted =
            |path: &&str| !path.ends_with(".ZIP") && !path.split('/').any(|part| part.starts_with('.'));
        let paths: Vec<_> = files.files_under("").filter(is_wanted).collect();
        let mut line = ProgressLine::new();
        unpack::write_zip(&files, &paths, &self.out, |done| {
            line.show(format_args!("{done} of {} files", paths.len()))
        })?;
        drop(line);
        report(paths.len(), &self.out)
    }
}

fn report(count: usize, place: &Path) -> Result<()> {
    Ok(writeln!(std::io::stdout(), "wrote {count} files to {}", place.display())?)
}
