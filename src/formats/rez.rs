//! Monolith's REZ archive. Only its index is read; bodies stay on disk until they are wanted.

use std::collections::HashSet;
use std::io::{Read, Seek, SeekFrom};

use super::{FormatError, Reader, Result, within_limit};

const HEADER_LEN: usize = 168;
const MAX_INDEX_BYTES: u64 = 64 << 20;
const MAX_ENTRIES: u64 = 500_000;
const MAX_PATH_LEN: u64 = 512;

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
    start.first() == Some(&b'\r') && start.get(126..131) == Some(&[0x1A, 1, 0, 0, 0])
}

/// Walks from the root, because stale folder blocks lie unreferenced in real archives.
pub fn index(archive: &mut (impl Read + Seek)) -> Result<Index> {
    let len = archive.seek(SeekFrom::End(0)).map_err(FormatError::damaged("archive"))?;
    let header = read_block(archive, 0, HEADER_LEN, "the header")?;
    if !has_signature(&header) {
        return Err(FormatError::NotA("a version 1 REZ archive"));
    }
    let mut header = Reader::new(&header, "the header");
    let mut pending = vec![(String::new(), header.skip(131).u32()?, header.u32()?)];
    let (mut index, mut visited, mut index_bytes) = (Index::default(), HashSet::new(), 0);
    while let Some((folder, offset, size)) = pending.pop() {
        if size > 0 && !visited.insert(offset) {
            return Err(FormatError::damaged("index")("a folder is listed twice"));
        }
        index_bytes += u64::from(size);
        within_limit("the size of the index", index_bytes, MAX_INDEX_BYTES)?;
        let block = read_block(archive, offset, size as usize, "a folder")?;
        let mut block = Reader::new(&block, "a folder's entry");
        while !block.rest().is_empty() {
            let (is_folder, Entry { path: name, offset, size }) = entry(&mut block)?;
            let path = folder.clone() + &name;
            within_limit("the length of a path", path.len() as u64, MAX_PATH_LEN)?;
            within_limit("the number of entries", (index.files.len() + index.folders) as u64, MAX_ENTRIES)?;
            if is_folder {
                index.folders += 1;
                pending.push((path + "/", offset, size));
            } else if u64::from(offset) + u64::from(size) > len {
                return Err(FormatError::Truncated { what: "a file", offset: offset as usize });
            } else {
                index.files.push(Entry { path, offset, size });
            }
        }
    }
    Ok(index)
}

pub fn read(archive: &mut (impl Read + Seek), entry: &Entry) -> Result<Vec<u8>> {
    read_block(archive, entry.offset, entry.size as usize, "a file")
}

fn entry(block: &mut Reader) -> Result<(bool, Entry)> {
    let (kind, offset, size) = (block.u32()?, block.u32()?, block.u32()?);
    let path = match kind {
        1 => block.skip(4).text_to_nul()?,
        0 => {
            let extension: String = block.skip(8).text(4)?.chars().rev().collect();
            let keys = block.usize()?;
            let name = block.text_to_nul()?;
            let _comment = block.text_to_nul()?;
            block.skip(keys.saturating_mul(4));
            if extension.is_empty() { name } else { format!("{name}.{extension}") }
        }
        _ => return Err(FormatError::invalid("the kind of an entry", kind)),
    };
    Ok((kind == 1, Entry { path, offset, size }))
}

fn read_block(
    archive: &mut (impl Read + Seek),
    offset: u32,
    len: usize,
    what: &'static str,
) -> Result<Vec<u8>> {
    // The length is the file's own claim, so a large one is believed only as the bytes arrive.
    let mut block = Vec::with_capacity(len.min(1 << 20));
    archive
        .seek(SeekFrom::Start(offset.into()))
        .and_then(|_| archive.take(len as u64).read_to_end(&mut block))
        .map_err(FormatError::damaged("archive"))?;
    if block.len() < len { Err(FormatError::Truncated { what, offset: offset as usize }) } else { Ok(block) }
}
