//! What one mount reads from: a folder or an archive, stored or in memory.

use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::bundle::{Bundle, Bytes};
use super::error::FileError;
use super::folder;
use super::source_error::SourceError;
use super::storage::{self, MAX_FILE_BYTES, Refusal};
use super::zip::Zip;
use crate::formats::rez;

/// Enough of an archive's start to tell its kind.
const SIGNATURE_BYTES: u64 = 256;

/// An archive's bytes, wherever they are.
trait ArchiveReader: Read + Seek + Send {}

impl<R: Read + Seek + Send> ArchiveReader for R {}

enum Archive {
    Rez(Box<dyn ArchiveReader>),
    Zip(Zip<Box<dyn ArchiveReader>>),
}

pub struct MountSource {
    /// For a bundle, this is only a name for messages.
    path: PathBuf,
    is_stored: bool,
    archive: Option<Mutex<Archive>>,
}

/// One of a source's files.
pub struct SourceFile {
    /// Within the source, as that spells it.
    pub path: String,
    body: Body,
}

/// Where a file's bytes are.
enum Body {
    Stored(PathBuf),
    InMemory(Bytes),
    InRez(rez::Entry),
    InZip { index: usize },
}

impl SourceFile {
    /// `None` unless it is a file of its own in storage.
    pub fn stored_path(&self) -> Option<&Path> {
        match &self.body {
            Body::Stored(path) => Some(path),
            _ => None,
        }
    }
}

impl MountSource {
    /// Opens a stored folder, REZ or zip, and lists its files.
    pub fn open(path: &Path) -> Result<(Self, Vec<SourceFile>), SourceError> {
        if !storage::is_folder(path) {
            let (archive, files) = open_archive(Box::new(storage::open(path)?))?;
            return Ok((Self { path: path.into(), is_stored: true, archive: Some(archive.into()) }, files));
        }
        let files = folder::list(path)?.into_iter().map(|file| SourceFile {
            path: file.strip_prefix(path).unwrap_or(&file).to_string_lossy().into_owned(),
            body: Body::Stored(file),
        });
        Ok((Self { path: path.into(), is_stored: true, archive: None }, files.collect()))
    }

    pub fn open_bundle(name: &Path, bundle: &Bundle) -> Result<(Self, Vec<SourceFile>), SourceError> {
        match bundle {
            Bundle::Archive(bytes) => {
                let (archive, files) = open_archive(Box::new(Cursor::new(bytes.clone())))?;
                Ok((Self { path: name.into(), is_stored: false, archive: Some(archive.into()) }, files))
            }
            Bundle::Files(files) => {
                let files = files.iter().map(|file| SourceFile {
                    path: file.path.clone(),
                    body: Body::InMemory(file.contents.clone()),
                });
                Ok((Self { path: name.into(), is_stored: false, archive: None }, files.collect()))
            }
        }
    }

    pub fn read(&self, file: &SourceFile) -> Result<Vec<u8>, FileError> {
        let mut archive =
            self.archive.as_ref().map(|archive| archive.lock().unwrap_or_else(PoisonError::into_inner));
        let bytes = match (&file.body, archive.as_deref_mut()) {
            (Body::Stored(path), _) => return storage::read(path),
            (Body::InMemory(bytes), _) => Ok(bytes.as_ref().to_vec()),
            (Body::InRez(entry), Some(Archive::Rez(reader))) => read_from_rez(reader, entry),
            (Body::InZip { index }, Some(Archive::Zip(zip))) => zip.read(*index),
            _ => Err(SourceError::NoSuchFile),
        };
        bytes.map_err(|cause| FileError::new(self.describe(file), cause))
    }

    pub fn is_stored(&self) -> bool {
        self.is_stored
    }

    /// `None` unless it is an archive in storage.
    pub fn stored_archive(&self) -> Option<&Path> {
        (self.is_stored && self.archive.is_some()).then_some(&self.path)
    }

    /// Where one of its files really is, for messages.
    pub fn describe(&self, file: &SourceFile) -> String {
        match &file.body {
            Body::Stored(path) => path.display().to_string(),
            Body::InMemory(_) => self.path.join(&file.path).display().to_string(),
            Body::InRez(_) | Body::InZip { .. } => format!("{} ({})", self.path.display(), file.path),
        }
    }
}

fn open_archive(mut reader: Box<dyn ArchiveReader>) -> Result<(Archive, Vec<SourceFile>), SourceError> {
    let mut start = Vec::new();
    reader.by_ref().take(SIGNATURE_BYTES).read_to_end(&mut start)?;
    if start.starts_with(b"PK") {
        let zip = Zip::open(reader)?;
        let entries = zip.list()?.into_iter();
        let files =
            entries.map(|entry| SourceFile { path: entry.path, body: Body::InZip { index: entry.index } });
        Ok((Archive::Zip(zip), files.collect()))
    } else if rez::has_signature(&start) {
        let entries = rez::index(&mut reader)?.files.into_iter();
        let files = entries.map(|entry| SourceFile { path: entry.path.clone(), body: Body::InRez(entry) });
        Ok((Archive::Rez(reader), files.collect()))
    } else {
        Err(SourceError::UnknownKind)
    }
}

fn read_from_rez(reader: &mut (impl Read + Seek), entry: &rez::Entry) -> Result<Vec<u8>, SourceError> {
    if u64::from(entry.size) > MAX_FILE_BYTES {
        return Err(io::Error::from(Refusal::TooLarge).into());
    }
    Ok(rez::read(reader, entry)?)
}
