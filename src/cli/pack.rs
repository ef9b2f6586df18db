//! `palcade pack`: zips a game or a mod.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use super::extract::report_written;
use super::progress::ProgressLine;
use crate::runtime::{Home, check_outputs};
use crate::vfs::path::{has_extension, is_hidden, normalise};
use crate::vfs::storage::{self, Kind, OutputFile, WalkEntry, WalkError, WalkOptions};
use crate::vfs::{FileError, MAX_ENTRIES};

/// Zip a game or a mod
#[derive(clap::Args)]
pub struct Pack {
    folder: PathBuf,
    #[arg(value_name = "OUT.zip")]
    out: PathBuf,
}

#[derive(Debug, thiserror::Error)]
enum PackError {
    #[error("not a folder")]
    NotAFolder,
    #[error("it has more than the limit of {MAX_ENTRIES} files and folders")]
    TooManyFiles,
    #[error("its name is not Unicode")]
    NameNotUnicode,
    #[error("its name differs only by case or accent form from {}", .0.display())]
    SameName(PathBuf),
}

/// A file that goes into the zip.
struct Member {
    name_in_zip: String,
    path: PathBuf,
}

impl Pack {
    pub fn run(self) -> Result<()> {
        if !storage::is_folder(&self.folder) {
            return Err(FileError::new(&self.folder, PackError::NotAFolder).into());
        }
        let members = self.members()?;
        check_outputs(
            &[&self.out],
            &Vec::from_iter(members.iter().map(|member| member.path.clone())),
            &Home::find(),
        )?;
        self.write_zip(&members)?;
        report_written(members.len(), &self.out)
    }

    fn write_zip(&self, members: &[Member]) -> Result<(), FileError> {
        let mut zip = ZipWriter::new(OutputFile::create(&self.out)?);
        let mut progress = ProgressLine::new();
        for (done, member) in members.iter().enumerate() {
            progress.show(format_args!("{done} of {} files", members.len()));
            let bytes = storage::read(&member.path)?;
            add_file(&mut zip, &member.name_in_zip, &bytes)
                .map_err(|cause| FileError::new(&self.out, cause))?;
        }
        zip.finish().map_err(|cause| FileError::new(&self.out, cause))?.finish()
    }

    /// In the order of their names.
    fn members(&self) -> Result<Vec<Member>, FileError> {
        let real_root =
            storage::real_path(&self.folder).map_err(|cause| FileError::new(&self.folder, cause))?;
        let options = WalkOptions { follow_links: true, ..WalkOptions::default() };
        let entries = storage::walk(&self.folder, options, |entry| belongs_to(&real_root, entry));

        let mut members = BTreeMap::new();
        for (count, entry) in entries.enumerate() {
            if count > MAX_ENTRIES {
                return Err(FileError::new(&self.folder, PackError::TooManyFiles));
            }
            let Some(path) = self.file_to_pack(entry)? else { continue };
            let name = path.strip_prefix(&self.folder).ok().and_then(Path::to_str);
            let name_in_zip =
                name.ok_or_else(|| FileError::new(&path, PackError::NameNotUnicode))?.replace('\\', "/");
            if let Some(twin) =
                members.insert(normalise(&name_in_zip), Member { name_in_zip, path: path.clone() })
            {
                return Err(FileError::new(path, PackError::SameName(twin.path)));
            }
        }
        Ok(members.into_values().collect())
    }

    /// `None` for a folder, and for what is left out.
    fn file_to_pack(&self, entry: Result<WalkEntry, WalkError>) -> Result<Option<PathBuf>, FileError> {
        match entry {
            Ok(WalkEntry { kind: Kind::File, path, .. }) if !has_extension(&path, &["zip"]) => {
                return Ok(Some(path));
            }
            Ok(WalkEntry { kind: Kind::File, path, .. }) => {
                let is_the_output = storage::real_path(&path).ok() == storage::real_path(&self.out).ok();
                if !is_the_output {
                    leave_out(&path, "a zip within a zip is never read");
                }
            }
            Ok(WalkEntry { kind: Kind::Other, path, .. }) => leave_out(&path, "it is not a plain file"),
            Ok(WalkEntry { kind: Kind::Folder, .. }) => {}
            Err(error) => match &error.path {
                Some(path) if storage::is_link(path) => {
                    leave_out(path, "this link leads nowhere, or in a circle")
                }
                _ => return Err(FileError::new(&self.folder, error)),
            },
        }
        Ok(None)
    }
}

fn add_file(zip: &mut ZipWriter<OutputFile>, name: &str, bytes: &[u8]) -> ZipResult<()> {
    zip.start_file(name, SimpleFileOptions::default())?;
    Ok(zip.write_all(bytes)?)
}

/// Whether an entry is part of the folder. A hidden one is an editor's or a repository's.
fn belongs_to(real_root: &Path, entry: &WalkEntry) -> bool {
    if entry.depth == 0 {
        return true;
    }
    if is_hidden(&entry.path) {
        return false;
    }
    let leads_out =
        entry.is_link && !storage::real_path(&entry.path).is_ok_and(|real| real.starts_with(real_root));
    if leads_out {
        leave_out(&entry.path, "this link leads out of the folder");
    }
    !leads_out
}

fn leave_out(path: &Path, cause: &str) {
    log::warn!("{}: left out: {cause}", path.display());
}
