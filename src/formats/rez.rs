//! Monolith's REZ archive. Only its index is read; bodies stay where they are until they are wanted.

use std::collections::HashSet;
use std::io::{Read, Seek, SeekFrom};

use super::{FormatError, Reader, Result, check_limit};

const HEADER_BYTES: usize = 168;
/// The header begins with two lines of text that vary with the packer. Then come Ctrl-Z and the version, 1.
const VERSION_AT: usize = 126;
const VERSION: [u8; 5] = [0x1A, 1, 0, 0, 0];
const ROOT_FOLDER_AT: usize = 131;

/// The kinds of entry in a folder.
const FILE: u32 = 0;
const FOLDER: u32 = 1;

const MAX_INDEX_BYTES: u64 = 64 << 20;
const MAX_ENTRIES: u64 = 500_000;
const MAX_PATH_BYTES: u64 = 512;
/// A length is the file's own claim, so a larger one than this is believed only as the bytes arrive.
const MAX_RESERVED_BYTES: usize = 1 << 20;

/// Where a file's body is, or the block of a folder's entries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// As stored, joined with `/`.
    pub path: String,
    pub offset: u32,
    pub size: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Index {
    pub files: Vec<Entry>,
    pub folders: usize,
}

pub fn has_signature(start: &[u8]) -> bool {
    start.starts_with(b"\r") && start.get(VERSION_AT..).is_some_and(|rest| rest.starts_with(&VERSION))
}

/// Walks from the root, because stale folder blocks lie unreferenced in real archives.
pub fn index(archive: &mut (impl Read + Seek)) -> Result<Index> {
    let archive_bytes = archive.seek(SeekFrom::End(0)).map_err(FormatError::undecodable("archive"))?;
    let mut pending = vec![root_folder(archive)?];
    let mut index = Index::default();
    let mut visited = HashSet::new();
    let mut index_bytes = 0;

    while let Some(folder) = pending.pop() {
        if folder.size > 0 && !visited.insert(folder.offset) {
            return Err(FormatError::Inconsistent { what: "index", problem: "a folder is listed twice" });
        }
        index_bytes += u64::from(folder.size);
        check_limit("the size of the index", index_bytes, MAX_INDEX_BYTES)?;

        let block = read_block(archive, folder.offset, folder.size as usize, "a folder")?;
        let mut block = Reader::new(&block, "a folder's entry");
        while !block.rest().is_empty() {
            let (kind, mut entry) = read_entry(&mut block)?;
            entry.path.insert_str(0, &folder.path);
            check_limit("the length of a path", entry.path.len() as u64, MAX_PATH_BYTES)?;
            check_limit("the number of entries", (index.files.len() + index.folders) as u64, MAX_ENTRIES)?;
            if kind == FOLDER {
                index.folders += 1;
                entry.path.push('/');
                pending.push(entry);
            } else if u64::from(entry.offset) + u64::from(entry.size) > archive_bytes {
                return Err(FormatError::Truncated { what: "a file", offset: entry.offset as usize });
            } else {
                index.files.push(entry);
            }
        }
    }
    Ok(index)
}

pub fn read(archive: &mut (impl Read + Seek), entry: &Entry) -> Result<Vec<u8>> {
    read_block(archive, entry.offset, entry.size as usize, "a file")
}

fn root_folder(archive: &mut (impl Read + Seek)) -> Result<Entry> {
    let header = read_block(archive, 0, HEADER_BYTES, "the header")?;
    if !has_signature(&header) {
        return Err(FormatError::NotA("a version 1 REZ archive"));
    }
    let mut root = Reader::starting_at(&header, ROOT_FOLDER_AT, "the header");
    Ok(Entry { path: String::new(), offset: root.u32()?, size: root.u32()? })
}

/// An entry's kind, and the entry with only its own name for a path.
fn read_entry(block: &mut Reader) -> Result<(u32, Entry)> {
    let kind = block.u32()?;
    let offset = block.u32()?;
    let size = block.u32()?;
    block.skip(4); // Its time.
    let path = match kind {
        FOLDER => block.text_to_nul()?,
        FILE => read_file_name(block)?,
        _ => return Err(FormatError::invalid_value("the kind of an entry", kind)),
    };
    Ok((kind, Entry { path, offset, size }))
}

/// Reads the rest of a file's entry.
fn read_file_name(block: &mut Reader) -> Result<String> {
    block.skip(4); // Its id.
    // The extension is stored backwards.
    let extension: String = block.text(4)?.chars().rev().collect();
    let key_count = block.usize()?;
    let stem = block.text_to_nul()?;
    let _comment = block.text_to_nul()?;
    block.skip(key_count.saturating_mul(4));
    Ok(if extension.is_empty() { stem } else { format!("{stem}.{extension}") })
}

fn read_block(
    archive: &mut (impl Read + Seek),
    offset: u32,
    len: usize,
    what: &'static str,
) -> Result<Vec<u8>> {
    let mut block = Vec::with_capacity(len.min(MAX_RESERVED_BYTES));
    archive.seek(SeekFrom::Start(offset.into())).map_err(FormatError::undecodable("archive"))?;
    archive.take(len as u64).read_to_end(&mut block).map_err(FormatError::undecodable("archive"))?;
    if block.len() < len { Err(FormatError::Truncated { what, offset: offset as usize }) } else { Ok(block) }
}
