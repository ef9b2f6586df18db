//! Bare tables: three bytes a colour, with no header to tell them by.

use crate::base::Rgb;
use crate::formats::bitmap::{self, rgb_triples};
use crate::formats::{FormatError, Result, check_limit, picture};

/// Of 256 colours.
pub const TABLE_BYTES: usize = 768;
/// Adobe may follow a table with its number of colours and its transparent index.
const ADOBE_TRAILER_BYTES: usize = 4;
const MAX_SIX_BIT: u8 = 63;
const MAX_COLORS: u64 = 65_536;

const EXTENSIONS: [&str; 4] = ["pal", "act", "col", "lmp"];
/// How files of other kinds begin. Each is long enough that no table begins so by chance.
const OTHER_SIGNATURES: [&[u8]; 11] = [
    b"RIFF",
    b"FORM",
    b"OggS",
    b"MThd",
    b"ID3\x03",
    b"ID3\x04",
    b"%PDF",
    b"\x89PNG",
    b"GIF8",
    b"ASEF",
    b"PK\x03\x04",
];

fn has_usual_length(bytes: &[u8]) -> bool {
    [TABLE_BYTES, TABLE_BYTES + ADOBE_TRAILER_BYTES].contains(&bytes.len())
}

/// Any bytes could be a table. So they must be of the usual length or have a table's name, and be nothing else.
pub fn may_be(bytes: &[u8], extension: &str) -> bool {
    let is_named = EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension));
    (is_named || has_usual_length(bytes)) && !is_another_kind(bytes)
}

pub fn is_another_kind(bytes: &[u8]) -> bool {
    // A JPEG's first three bytes are a likely colour, and the marker of its end tells the two apart.
    let is_picture =
        picture::unsupported_format(bytes).is_some() && (bytes[0] != 0xFF || bytes.ends_with(b"\xFF\xD9"));
    is_picture || is_text(bytes) || OTHER_SIGNATURES.iter().any(|signature| bytes.starts_with(signature))
}

/// Words in any code page, or in UTF-16.
fn is_text(bytes: &[u8]) -> bool {
    let is_wide = bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF");
    let letters = bytes.iter().filter(|&&byte| !(is_wide && byte == 0));
    let is_control = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace() && *byte != b'\x1A';
    let ascii_count = letters.clone().filter(|byte| byte.is_ascii()).count();
    let is_mostly_ascii = 4 * ascii_count >= 3 * letters.clone().count();
    (is_mostly_ascii || str::from_utf8(bytes).is_ok())
        && !letters.clone().any(is_control)
        && bytes.iter().any(u8::is_ascii_whitespace)
        && bytes.iter().any(u8::is_ascii_alphanumeric)
}

pub fn parse(bytes: &[u8], extension: &str) -> Result<Vec<Rgb>> {
    let is_adobe = extension.eq_ignore_ascii_case("act") || bytes.len() == TABLE_BYTES + ADOBE_TRAILER_BYTES;
    if is_adobe && let Some((table, trailer)) = bytes.split_at_checked(TABLE_BYTES) {
        let mut colors = rgb_triples(table);
        // Whatever follows the trailer is no colour.
        if let Some(&[high, low, _, _]) = trailer.first_chunk()
            && let count @ 1.. = u16::from_be_bytes([high, low])
        {
            colors.truncate(count.into());
        }
        return Ok(colors);
    }

    if !bytes.len().is_multiple_of(3) {
        return Err(FormatError::NotA(
            "a palette in a known format, nor a bare table of three bytes a colour",
        ));
    }
    check_limit("the number of colours in a bare table", bytes.len() as u64 / 3, MAX_COLORS)?;
    let is_six_bit = !is_adobe && bytes.iter().all(|&channel| channel <= MAX_SIX_BIT);
    Ok(if is_six_bit { widen_six_bit(bytes) } else { rgb_triples(bytes) })
}

/// From VGA's channels, which go up to 63.
pub fn widen_six_bit(table: &[u8]) -> Vec<Rgb> {
    rgb_triples(&Vec::from_iter(table.iter().copied().map(bitmap::widen_six_bit)))
}
