//! A zip's names and files.

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use encoding_rs::Encoding;
use zip::ZipArchive;

use super::source_error::{MAX_ENTRIES, SourceError};
use super::storage::{MAX_FILE_BYTES, Refusal};
use crate::formats::text;

/// How much larger than the zip its files may be, all together.
const MAX_GROWTH_BYTES: u64 = 1 << 30;

pub struct Zip<R>(ZipArchive<BufReader<R>>);

pub struct ZipEntry {
    pub index: usize,
    pub path: String,
}

impl<R: Read + Seek> Zip<R> {
    pub fn open(mut reader: R) -> Result<Self, SourceError> {
        let packed_bytes = reader.seek(SeekFrom::End(0))?;
        let zip = ZipArchive::new(BufReader::new(reader))?;
        if zip.len() > MAX_ENTRIES {
            return Err(SourceError::TooManyFiles);
        }

        let mut unpacked_bytes = 0_u64;
        for index in 0..zip.len() {
            unpacked_bytes = unpacked_bytes.saturating_add(zip.by_index_data(index)?.size());
        }
        if unpacked_bytes > packed_bytes + MAX_GROWTH_BYTES {
            let unpacked_mib = unpacked_bytes >> 20;
            return Err(SourceError::UnpacksTooLarge { unpacked_mib, limit_mib: MAX_GROWTH_BYTES >> 20 });
        }
        Ok(Self(zip))
    }

    /// Its files, without its folders.
    pub fn list(&self) -> Result<Vec<ZipEntry>, SourceError> {
        let legacy_encoding = self.legacy_encoding()?;
        let mut files = Vec::new();
        for index in 0..self.0.len() {
            let entry = self.0.by_index_data(index)?;
            let mut path = entry.name()?;
            if is_misread(&path, entry.name_raw()) {
                path = legacy_encoding.decode_without_bom_handling(entry.name_raw()).0;
            }
            if !path.ends_with(['/', '\\']) {
                files.push(ZipEntry { index, path: path.into_owned() });
            }
        }
        Ok(files)
    }

    /// One machine wrote all the names, and together they tell its code page better than each alone.
    fn legacy_encoding(&self) -> Result<&'static Encoding, SourceError> {
        let mut names = Vec::new();
        for index in 0..self.0.len() {
            let entry = self.0.by_index_data(index)?;
            if is_misread(&entry.name()?, entry.name_raw()) {
                names.extend(entry.name_raw());
                names.push(b'\n');
            }
        }
        Ok(text::encoding_of(&names, text::CHINESE))
    }

    pub fn read(&mut self, index: usize) -> Result<Vec<u8>, SourceError> {
        let file = self.0.by_index(index)?;
        let stated_bytes = file.size();
        if stated_bytes > MAX_FILE_BYTES {
            return Err(io::Error::from(Refusal::TooLarge).into());
        }
        let mut bytes = Vec::with_capacity(stated_bytes as usize);
        file.take(stated_bytes + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > stated_bytes {
            return Err(SourceError::LargerThanStated);
        }
        Ok(bytes)
    }
}

/// The format reads a name that is not UTF-8 in the code page of an American DOS, but Windows writes each
/// country's own. That reading is right where it gives Western letters, and not box-drawing signs.
fn is_misread(name: &str, stored: &[u8]) -> bool {
    name.as_bytes() != stored && !name.chars().all(is_western)
}

fn is_western(letter: char) -> bool {
    letter.is_ascii() || (('À'..='ÿ').contains(&letter) && letter.is_alphabetic())
}
