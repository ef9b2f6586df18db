use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::{DirEntry, WalkDir};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::outputs;
use super::progress::ProgressLine;
use crate::vfs::output::OutputFile;
use crate::vfs::{FileError, MAX_ENTRIES, normalise, read_file};

/// Zip a game or a mod
#[derive(clap::Args)]
pub struct Pack {
    folder: PathBuf,
    #[arg(value_name = "OUT.zip")]
    out: PathBuf,
}

struct Member {
    /// In the zip.
    name: String,
    path: PathBuf,
}

impl Pack {
    pub fn run(self) -> Result<()> {
        if !self.folder.is_dir() {
            return Err(FileError::new(&self.folder, "not a folder").into());
        }
        let members = self.members()?;
        outputs::check(&[&self.out], &Vec::from_iter(members.iter().map(|member| member.path.clone())))?;

        let failed = |cause: &dyn ToString| FileError::new(&self.out, cause.to_string());
        let mut zip = ZipWriter::new(OutputFile::create(&self.out)?);
        let mut line = ProgressLine::new();
        for (done, member) in members.iter().enumerate() {
            line.show(format_args!("{done} of {} files", members.len()));
            let bytes = read_file(&member.path)?;
            zip.start_file(&member.name, SimpleFileOptions::default()).map_err(|cause| failed(&cause))?;
            zip.write_all(&bytes).map_err(|cause| failed(&cause))?;
        }
        zip.finish().map_err(|cause| failed(&cause))?.finish()?;
        drop(line);
        super::extract::report(members.len(), &self.out)
    }

    /// In the order of their names.
    fn members(&self) -> Result<Vec<Member>, FileError> {
        let root = self.folder.canonicalize().map_err(|cause| FileError::new(&self.folder, cause))?;
        let out = self.out.canonicalize().ok();
        let walk = WalkDir::new(&self.folder).min_depth(1).follow_links(true).sort_by_file_name();
        let mut members = BTreeMap::new();
        for (count, entry) in walk.into_iter().filter_entry(|entry| is_inside(entry, &root)).enumerate() {
            if count == MAX_ENTRIES {
                let cause = format!("it has more than the limit of {MAX_ENTRIES} files and folders");
                return Err(FileError::new(&self.folder, cause));
            }
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) if error.path().is_some_and(Path::is_symlink) => {
                    leave_out(error.path().unwrap_or(&root), "this link leads nowhere, or in a circle");
                    continue;
                }
                Err(error) => return Err(FileError::new(&self.folder, error)),
            };
            let path = entry.path();
            if entry.file_type().is_dir() {
                continue;
            }
            if !entry.file_type().is_file() {
                leave_out(path, "it is not a plain file");
                continue;
            }
            if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
                if path.canonicalize().ok() != out {
                    leave_out(path, "a zip within a zip is never read");
                }
                continue;
            }
            let name = path.strip_prefix(&self.folder).ok().and_then(Path::to_str);
            let name =
                name.ok_or_else(|| FileError::new(path, "its name is not Unicode"))?.replace('\\', "/");
            let key = normalise(&name);
            if let Some(twin) = members.insert(key, Member { name, path: path.into() }) {
                let cause =
                    format!("its name differs only by case or accent form from {}", twin.path.display());
                return Err(FileError::new(path, cause));
            }
        }
        Ok(members.into_values().collect())
    }
}

/// Whether an entry belongs to the folder. A hidden one is an editor's or a repository's.
fn is_inside(entry: &DirEntry, root: &Path) -> bool {
    let is_hidden = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
    if is_hidden(entry.file_name()) {
        return false;
    }
    let leads_out =
        entry.path_is_symlink() && !entry.path().canonicalize().is_ok_and(|real| real.starts_with(root));
    if leads_out {
        leave_out(entry.path(), "this link leads out of the folder");
    }
    !leads_out
}

fn leave_out(path: &Path, cause: &str) {
    log::warn!("{}: left out: {cause}", path.display());
}
