//! The three kinds of thing that can be mounted.

use std::cell::RefCell;
use std::error::Error;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use zip::ZipArchive;

use super::{FileError, MAX_FILE_BYTES, read_limited};
use crate::formats::rez;

type Failure = Box<dyn Error + Send + Sync>;
pub type Listing = Vec<(String, Entry)>;

pub struct Source {
    path: PathBuf,
    archive: RefCell<Archive>,
}

enum Archive {
    None,
    Rez(File),
    Zip(ZipArchive<BufReader<File>>),
}

pub enum Entry {
    Loose(PathBuf),
    Rez(rez::Entry),
    Zip(String),
    Embedded(&'static include_dir::File<'static>),
}

impl Source {
    pub fn open(path: &Path) -> Result<(Self, Listing), FileError> {
        let opened = if path.is_dir() { Ok((Archive::None, list_folder(path))) } else { open_archive(path) };
        let (archive, listing) = opened.map_err(|cause| FileError::new(path, cause))?;
        Ok((Self { path: path.into(), archive: archive.into() }, listing))
    }

    pub fn embedded(name: &str, folder: &'static include_dir::Dir) -> (Self, Listing) {
        let (mut listing, mut folders) = (Vec::new(), vec![folder]);
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            listing.extend(
                folder.files().map(|file| (file.path().to_string_lossy().into(), Entry::Embedded(file))),
            );
        }
        (Self { path: name.into(), archive: Archive::None.into() }, listing)
    }

    pub fn read(&self, entry: &Entry) -> Result<Vec<u8>, Failure> {
        Ok(match (entry, &mut *self.archive.borrow_mut()) {
            (Entry::Loose(path), _) => {
                let file = File::open(path)?;
                read_limited(file.metadata()?.len(), file)?
            }
            (Entry::Rez(entry), Archive::Rez(file)) if u64::from(entry.size) <= MAX_FILE_BYTES => {
                rez::read(file, entry)?
            }
            (Entry::Embedded(file), _) => file.contents().to_vec(),
            (Entry::Zip(name), Archive::Zip(zip)) => {
                let file = zip.by_name(name)?;
                read_limited(file.size(), file)?
            }
            _ => return Err(format!("larger than the limit of {} MiB", MAX_FILE_BYTES >> 20).into()),
        })
    }

    pub fn describe(&self, entry: &Entry) -> String {
        match entry {
            Entry::Loose(path) => path.display().to_string(),
            Entry::Embedded(file) => self.path.join(file.path()).display().to_string(),
            Entry::Rez(rez::Entry { path: name, .. }) | Entry::Zip(name) => {
                format!("{} ({name})", self.path.display())
            }
        }
    }
}

fn list_folder(root: &Path) -> Listing {
    let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    walk.filter_map(|found| found.inspect_err(|error| log::warn!("{error}")).ok())
        .filter(|found| found.file_type().is_file())
        .map(|found| {
            let name = found.path().strip_prefix(root).unwrap_or(found.path()).to_string_lossy().into_owned();
            (name, Entry::Loose(found.into_path()))
        })
        .collect()
}

fn open_archive(path: &Path) -> Result<(Archive, Listing), Failure> {
    let mut file = File::open(path)?;
    let mut start = Vec::new();
    (&file).take(256).read_to_end(&mut start)?;
    if start.starts_with(b"PK") {
        let zip = ZipArchive::new(BufReader::new(file))?;
        let names = zip.file_names().flatten().filter(|name| !name.ends_with(['/', '\\']));
        let listing = names.map(|name| (name.to_string(), Entry::Zip(name.to_string()))).collect();
        Ok((Archive::Zip(zip), listing))
    } else if rez::has_signature(&start) {
        let files = rez::index(&mut file)?.files;
        Ok((
            Archive::Rez(file),
            files.into_iter().map(|entry| (entry.path.clone(), Entry::Rez(entry))).collect(),
        ))
    } else {
        Err("not a folder, a REZ archive or a zip".into())
    }
}
