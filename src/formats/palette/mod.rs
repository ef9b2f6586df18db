//! Palette files from artists' tools, told apart by their content.

mod adobe;
mod comments;
mod krita;
mod listing;
mod models;
mod swatches;
mod table;
#[cfg(test)]
pub mod tests;

pub use adobe::EXCHANGE_SIGNATURE as ADOBE_EXCHANGE_SIGNATURE;
pub use table::{TABLE_BYTES, widen_six_bit};

use super::bitmap::{Bitmap, Pixels, rgb_triples};
use super::cycle::{Cycle, MAX_CYCLES};
use super::picture::{self, Format, aseprite, lbm};
use super::{FormatError, Reader, Result, riff, text};
use crate::base::Rgb;

const MAX_REMARKS: usize = 20;

/// The colours in file order, never sorted or merged.
///
/// `extension` settles what content cannot: whether bytes with no signature are a bare table, and whether a dark
/// table is Adobe's or 6-bit.
pub fn parse(bytes: &[u8], extension: &str) -> Result<Vec<Rgb>> {
    // An editor empties a file before it fills it.
    if bytes.is_empty() {
        return Err(FormatError::Empty);
    }
    let colors = match parse_by_signature(bytes) {
        Some(Ok(colors)) => colors,
        // A bare table has no signature, but its first colours may happen to spell one.
        Some(Err(error)) if is_table_despite(&error, bytes, extension) => table::parse(bytes, extension)?,
        Some(Err(error)) => return Err(error),
        None if extension.eq_ignore_ascii_case("aco") && !table::is_another_kind(bytes) => {
            adobe::photoshop(bytes)?
        }
        None if table::may_be(bytes, extension) => table::parse(bytes, extension)?,
        None if table::is_another_kind(bytes) => {
            return Err(FormatError::NotA("a palette in a known format"));
        }
        None => {
            return Err(FormatError::NotA(
                "a palette in a known format; a bare table of other than 256 colours must be named .pal, .act, .col or .lmp",
            ));
        }
    };
    if colors.is_empty() {
        return Err(FormatError::Inconsistent { what: "palette", problem: "it has no colours" });
    }
    Ok(colors)
}

fn is_table_despite(error: &FormatError, bytes: &[u8], extension: &str) -> bool {
    let is_printable = |letter: char| letter.is_whitespace() || !letter.is_control();
    let is_listing =
        matches!(error, FormatError::Line { .. }) && text::decode(bytes).chars().all(is_printable);
    let is_known = is_listing || listing::has_signature(bytes) || adobe::is_photoshop(bytes);
    !is_known && table::may_be(bytes, extension)
}

/// Those of a Deluxe Paint picture, or of comments such as `# cycle 224-231 7` in a palette of text.
/// [`remarks`] tells of any that cannot be read.
pub fn cycles(bytes: &[u8]) -> Vec<Cycle> {
    read_cycles(bytes, &mut Vec::new())
}

/// For the file's author: what is left out of a palette that can be read.
pub fn remarks(bytes: &[u8]) -> Vec<String> {
    let mut remarks = Vec::new();
    read_cycles(bytes, &mut remarks);
    remarks
}

fn read_cycles(bytes: &[u8], remarks: &mut Vec<String>) -> Vec<Cycle> {
    let mut cycles = match picture::format_of(bytes) {
        Ok(Format::Lbm) => lbm::cycles(bytes, remarks).unwrap_or_else(|cause| {
            remarks.push(format!("its cycles are left out: {cause}"));
            Vec::new()
        }),
        Ok(_) => Vec::new(),
        Err(_) => comments::cycles(&text::decode(bytes), remarks),
    };
    if remarks.len() > MAX_REMARKS {
        let untold = remarks.split_off(MAX_REMARKS).len();
        remarks.push(format!("{untold} more cycles are left out"));
    }
    if cycles.len() > MAX_CYCLES {
        remarks.push(format!("it has {} cycles, and only the first {MAX_CYCLES} run", cycles.len()));
        cycles.truncate(MAX_CYCLES);
    }
    cycles
}

/// In GIMP's format, which most tools open and people can edit.
pub fn encode(colors: &[Rgb], cycles: &[Cycle]) -> String {
    let mut text = String::from("GIMP Palette\nColumns: 16\n");
    for cycle in cycles {
        text += &format!("# cycle {cycle}\n");
    }
    for (index, Rgb(red, green, blue)) in colors.iter().enumerate() {
        text += &format!("{red:3} {green:3} {blue:3}\t{index}\n");
    }
    text
}

/// Reads the formats that say what they are.
fn parse_by_signature(bytes: &[u8]) -> Option<Result<Vec<Rgb>>> {
    if riff::has_form(bytes, b"PAL ") {
        Some(microsoft_table(riff::find_chunk(bytes, b"data").unwrap_or_default()))
    } else if let Some(table) = animator_pro_table(bytes) {
        Some(Ok(rgb_triples(table)))
    } else if bytes.starts_with(adobe::EXCHANGE_SIGNATURE) {
        Some(adobe::exchange(bytes))
    } else if bytes.starts_with(krita::SIGNATURE) {
        Some(krita::parse(bytes))
    } else if let Ok(format) = picture::format_of(bytes) {
        Some(match format {
            Format::Gif => gif_table(bytes),
            Format::Aseprite => aseprite::colors(bytes),
            Format::Lbm => lbm::colors(bytes),
            Format::Png | Format::Bmp | Format::Pcx => picture::parse(bytes).and_then(colors_of_picture),
        })
    } else if adobe::is_photoshop(bytes) {
        Some(adobe::photoshop(bytes))
    } else {
        listing::parse(&text::decode(bytes))
    }
}

/// The file's size is followed by a magic number and a version.
fn animator_pro_table(bytes: &[u8]) -> Option<&[u8]> {
    bytes.get(4..)?.strip_prefix(&[0x23, 0xB1, 0, 0])
}

fn microsoft_table(body: &[u8]) -> Result<Vec<Rgb>> {
    let mut reader = Reader::new(body, "the colour table");
    reader.skip(2); // The version.
    let count = reader.u16()?;
    (0..count).map(|_| reader.array().map(|[red, green, blue, _flags]| Rgb(red, green, blue))).collect()
}

/// The whole file's table, or else its first frame's.
fn gif_table(bytes: &[u8]) -> Result<Vec<Rgb>> {
    let damaged = FormatError::undecodable("GIF picture");
    let mut decoder = gif::Decoder::new(bytes).map_err(&damaged)?;
    if let Some(table) = decoder.global_palette() {
        return Ok(rgb_triples(table));
    }
    let frame = decoder.next_frame_info().map_err(&damaged)?;
    Ok(rgb_triples(frame.and_then(|frame| frame.palette.as_deref()).unwrap_or_default()))
}

fn colors_of_picture(picture: Bitmap) -> Result<Vec<Rgb>> {
    match picture.pixels {
        Pixels::Indexed { colors, .. } => Ok(colors),
        Pixels::True(pixels) => swatches::colors(&pixels, picture.size),
    }
}
