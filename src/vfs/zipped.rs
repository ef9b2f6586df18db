//! A zip's names and files.

use std::fs::File;
use std::io::{BufReader, Read};

use zip::ZipArchive;

use super::disk::{MAX_FILE_BYTES, too_large};
use super::source::{Entry, Listing};
use super::{Failure, MAX_ENTRIES};
use crate::formats::text;

/// How much larger than the zip its files may be, all together.
const MAX_GROWTH_BYTES: u64 = 1 << 30;

pub struct Zip(ZipArchive<BufReader<File>>);

impl Zip {
    pub fn open(file: File) -> Result<(Self, Listing), Failure> {
        let packed_bytes = file.metadata()?.len();
        let zip = ZipArchive::new(BufReader::new(file))?;
        if zip.len() > MAX_ENTRIES {
            return Err(format!("it holds more than the limit of {MAX_ENTRIES} files").into());
        }

        let mut unpacked_bytes = 0_u64;
        let mut legacy_names = Vec::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index)?;
            unpacked_bytes = unpacked_bytes.saturating_add(entry.size());
            if is_misread(&entry.name()?, entry.name_raw()) {
                legacy_names.extend([entry.name_raw(), b"\n"].concat());
            }
        }
        if unpacked_bytes > packed_bytes + MAX_GROWTH_BYTES {
            let cause = format!(
                "it would unpack to {} MiB, and the limit is {} MiB more than its own size",
                unpacked_bytes >> 20,
                MAX_GROWTH_BYTES >> 20
            );
            return Err(cause.into());
        }

        // One machine wrote all the names, and together they tell its code page better than each alone.
        let encoding = text::encoding_of(&legacy_names, text::CHINESE);
        let mut listing = Listing::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index)?;
            let mut name = entry.name()?;
            if is_misread(&name, entry.name_raw()) {
                name = encoding.decode_without_bom_handling(entry.name_raw()).0;
            }
            if !name.ends_with(['/', '\\']) {
                listing.push((name.to_string(), Entry::Zip { index, name: name.into_owned() }));
            }
        }
        Ok((Self(zip), listing))
    }

    pub fn read(&mut self, index: usize) -> Result<Vec<u8>, Failure> {
        let file = self.0.by_index(index)?;
        let stated_len = file.size();
        if stated_len > MAX_FILE_BYTES {
            return Err(too_large().into());
        }
        let mut bytes = Vec::with_capacity(stated_len as usize);
        if file.take(stated_len + 1).read_to_end(&mut bytes)? as u64 > stated_len {
            return Err("it is larger than the zip says".into());
        }
        Ok(bytes)
    }
}

/// The format reads a name that is not UTF-8 in the code page of an American DOS, but Windows writes each
/// country's own. That reading is right where it gives Western letters, and not box-drawing signs.
fn is_misread(name: &str, stored: &[u8]) -> bool {
    let is_western =
        |letter: char| letter.is_ascii() || ('À'..='ÿ').contains(&letter) && letter.is_alphabetic();
    name.as_bytes() != stored && !name.chars().all(is_western)
}
