//! The three kinds of thing that can be mounted.

use std::cell::RefCell;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::disk::{MAX_FILE_BYTES, open_file, read_whole, too_large};
use super::zipped::Zip;
use super::{Failure, FileError, folder};
use crate::formats::rez;

pub type Listing = Vec<(String, Entry)>;

pub struct Source {
    path: PathBuf,
    archive: RefCell<Archive>,
}

enum Archive {
    None,
    Rez(File),
    Zip(Zip),
}

pub enum Entry {
    Loose(PathBuf),
    Rez(rez::Entry),
    Zip { index: usize, name: String },
    Embedded(&'static include_dir::File<'static>),
}

impl Source {
    pub fn open(path: &Path) -> Result<(Self, Listing), FileError> {
        let opened = if path.is_dir() {
            folder::list(path).map(|listing| (Archive::None, listing))
        } else {
            open_archive(path)
        };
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
            (Entry::Loose(path), _) => read_whole(open_file(path)?)?,
            (Entry::Rez(entry), Archive::Rez(file)) if u64::from(entry.size) <= MAX_FILE_BYTES => {
                rez::read(file, entry)?
            }
            (Entry::Embedded(file), _) => file.contents().to_vec(),
            (Entry::Zip { index, .. }, Archive::Zip(zip)) => zip.read(*index)?,
            _ => return Err(too_large().into()),
        })
    }

    pub fn archive_path(&self) -> Option<&Path> {
        (!matches!(*self.archive.borrow(), Archive::None)).then_some(&self.path)
    }

    pub fn describe(&self, entry: &Entry) -> String {
        match entry {
            Entry::Loose(path) => path.display().to_string(),
            Entry::Embedded(file) => self.path.join(file.path()).display().to_string(),
            Entry::Rez(rez::Entry { path: name, .. }) | Entry::Zip { name, .. } => {
                format!("{} ({name})", self.path.display())
            }
        }
    }
}

fn open_archive(path: &Path) -> Result<(Archive, Listing), Failure> {
    let mut file = open_file(path)?;
    let mut start = Vec::new();
    (&file).take(256).read_to_end(&mut start)?;
    if start.starts_with(b"PK") {
        let (zip, listing) = Zip::open(file)?;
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
