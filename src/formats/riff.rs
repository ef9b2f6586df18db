//! RIFF, the container of WAV sounds and of some MIDI files and palettes.

use super::Reader;

/// A chunk's tag and its length.
const CHUNK_HEADER_BYTES: usize = 8;

/// Whether this is a RIFF file of the given form, such as `WAVE`.
pub fn has_form(bytes: &[u8], form: &[u8; 4]) -> bool {
    (bytes.starts_with(b"RIFF") || bytes.starts_with(b"RF64")) && bytes.get(8..12) == Some(form)
}

/// The body of the first chunk with this tag. A chunk that claims too much is cut to the file.
pub fn find_chunk<'a>(bytes: &'a [u8], wanted: &[u8; 4]) -> Option<&'a [u8]> {
    let mut reader = Reader::new(bytes, "a chunk");
    let _signature: [u8; 4] = reader.array().ok()?;
    let stated_end = reader.usize().ok()?.saturating_add(CHUNK_HEADER_BYTES);
    let _form: [u8; 4] = reader.array().ok()?;
    loop {
        let tag = reader.array().ok()?;
        let mut len = reader.usize().ok()?;
        // A recorder that is stopped, or writes to a pipe, never goes back to fill in the sizes.
        if &tag == b"data" && len == 0 && stated_end <= reader.offset() {
            len = reader.rest().len();
        }
        if &tag == wanted {
            return Some(reader.rest().get(..len).unwrap_or(reader.rest()));
        }
        // Chunks are padded to an even length.
        reader.skip(len).skip(len % 2);
    }
}
