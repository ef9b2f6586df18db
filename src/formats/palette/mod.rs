//! Palette files from artists' tools, told apart by their content.

mod listing;
mod swatches;

use super::bitmap::{Bitmap, Pixels, rgb_triples};
use super::cycle::Cycle;
use super::{FormatError, Reader, Result, bmp, pcx, png, riff, text};
use crate::base::Rgb;

/// Of 256 colours with no header.
pub const TABLE_BYTES: usize = 768;
/// Adobe may follow a table with its number of colours and its transparent index.
const ADOBE_TRAILER_BYTES: usize = 4;
const MAX_SIX_BIT: u8 = 63;

/// The colours in file order, never sorted or merged.
///
/// `extension` settles the one case that content cannot: a dark Adobe table looks like a 6-bit one.
pub fn parse(bytes: &[u8], extension: &str) -> Result<Vec<Rgb>> {
    let colors = match parse_by_signature(bytes) {
        Some(Ok(colors)) => colors,
        // A bare table has no signature, but its first colours may happen to spell one.
        Some(Err(_)) | None if is_bare_table(bytes) => bare_table(bytes, extension),
        Some(Err(error)) => return Err(error),
        None => return Err(FormatError::NotA("a palette in a known format")),
    };
    if colors.is_empty() {
        return Err(FormatError::Inconsistent { what: "palette", problem: "it has no colours" });
    }
    Ok(colors)
}

/// A palette in text may have comments such as `# cycle 224-231 7`, which other tools pass over.
pub fn cycles(bytes: &[u8]) -> Vec<Cycle> {
    text::decode(bytes).lines().filter_map(cycle_in).collect()
}

fn cycle_in(line: &str) -> Option<Cycle> {
    line.trim().strip_prefix('#')?.trim_start().strip_prefix("cycle")?.parse().ok()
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
    } else if bytes.starts_with(b"GIF8") {
        Some(gif_table(bytes))
    } else if bytes.starts_with(bmp::SIGNATURE) {
        Some(bmp::parse(bytes).and_then(colors_of_picture))
    } else if bytes.starts_with(png::SIGNATURE) {
        Some(png::parse(bytes).and_then(colors_of_picture))
    } else if pcx::has_signature(bytes) {
        Some(pcx::parse(bytes).and_then(colors_of_picture))
    } else {
        listing::parse(&text::decode(bytes))
    }
}

fn is_bare_table(bytes: &[u8]) -> bool {
    [TABLE_BYTES, TABLE_BYTES + ADOBE_TRAILER_BYTES].contains(&bytes.len()) && !listing::has_signature(bytes)
}

fn bare_table(bytes: &[u8], extension: &str) -> Vec<Rgb> {
    let (table, trailer) = bytes.split_at(TABLE_BYTES);
    if let Some(&count) = trailer.first_chunk() {
        let mut colors = rgb_triples(table);
        let count = usize::from(u16::from_be_bytes(count));
        if count > 0 {
            colors.truncate(count);
        }
        return colors;
    }
    let is_six_bit =
        table.iter().all(|&channel| channel <= MAX_SIX_BIT) && !extension.eq_ignore_ascii_case("act");
    if is_six_bit { widen_six_bit(table) } else { rgb_triples(table) }
}

/// VGA's channels go up to 63. Their top bits are repeated below, so that 63 becomes 255.
pub fn widen_six_bit(table: &[u8]) -> Vec<Rgb> {
    rgb_triples(&Vec::from_iter(table.iter().map(|channel| (channel << 2) | ((channel >> 4) & 0b11))))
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

#[cfg(test)]
mod tests {
    use super::*;

    const PAIR: [Rgb; 2] = [Rgb(255, 0, 16), Rgb(1, 2, 3)];

    #[test]
    fn listings_are_read_however_they_were_saved() {
        for listing in [
            "JASC-PAL\n0100\n2\n255 0 16\n1 2 3\n",
            "\u{FEFF}jasc-pal \r\n0100\r\n2\r\n\r\n255\t0\t16 255\r\n1 2 3",
            "GIMP Palette\nName: Two\nColumns: 4\n# note\n255   0  16\tRed 1\n  1 2 3 Untitled\n",
            "ff0010\n#010203\n",
            "# mine\n0xFF0010\n01020380\n",
            "; paint.net Palette File\nFFFF0010\nFF010203\n",
            "FFFF0010\nFF010203\n",
            "#ff0010, #010203\n",
            "ff0010\t010203",
            "FFFF0010;FF010203;",
            "[\"#ff0010\",\"#010203\"]",
            "[\n  0xff0010,\n  0x010203\n]",
            "#ff0010 facade, #010203 night # was #010204",
            "ff0010 ; not 123456\n010203 // nor 654321",
        ] {
            assert_eq!(parse(listing.as_bytes(), "").unwrap(), PAIR, "{listing}");
        }
    }

    #[test]
    fn a_mistake_names_its_line() {
        let error = |listing: &str| parse(listing.as_bytes(), "").unwrap_err().to_string();
        assert_eq!(
            error("GIMP Palette\n1 2 3\n1 256 3"),
            "line 3: `1 256 3` is not three numbers from 0 to 255"
        );
        assert_eq!(error("ff0010\nff001g"), "line 2: `ff001g` is not a colour such as 1a2b3c");
        assert_eq!(error("ff0010\n#ff001g, #010203"), "line 2: `#ff001g` is not a colour such as 1a2b3c");
        assert_eq!(error("#ff0010 #f00 #010203"), "line 1: `#f00` is not a colour such as 1a2b3c");
        assert_eq!(error("ff0010, 01020, 010203"), "line 1: `01020` is not a colour such as 1a2b3c");
        assert_eq!(error("JASC-PAL\n0100\n3\n1 2 3"), "damaged palette: it promises 3 colours and has 1");
    }

    #[test]
    fn six_bit_tables_are_widened_unless_they_are_adobe_s() {
        assert_eq!(parse(&[63; 768], "pal").unwrap(), [Rgb::WHITE; 256]);
        assert_eq!(parse(&[63; 768], "ACT").unwrap(), [Rgb(63, 63, 63); 256]);
    }

    #[test]
    fn a_table_that_starts_like_a_picture_is_still_a_table() {
        let mut table = [200; 768];
        table[..2].copy_from_slice(b"BM");
        assert_eq!(parse(&table, "pal").unwrap()[0], Rgb(b'B', b'M', 200));
    }

    #[test]
    fn binary_formats_give_their_stated_count() {
        let act = [&[255, 0, 16, 1, 2, 3][..], &[0; 762], &[0, 2, 255, 255]].concat();
        assert_eq!(parse(&act, "act").unwrap(), PAIR);
        let riff = b"RIFF\0\0\0\0PAL data\x0C\0\0\0\0\x03\x02\0\xFF\0\x10\0\x01\x02\x03\0";
        assert_eq!(parse(riff, "pal").unwrap(), PAIR);
    }
}
