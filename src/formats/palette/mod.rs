//! Palette files from artists' tools, told apart by their content.

mod listing;
mod swatches;

use super::map::Cycle;
use super::{Bitmap, FormatError, Pixels, Reader, Result, bmp, pcx, png, rgb_triples, text, wav};
use crate::base::Rgb;

/// Of 256 colours with no header.
pub const TABLE_BYTES: usize = 768;

/// The colours in file order, never sorted or merged.
///
/// `extension` settles the one case that content cannot: a dark Adobe table looks like a 6-bit one.
pub fn parse(bytes: &[u8], extension: &str) -> Result<Vec<Rgb>> {
    let colors = match described(bytes) {
        Some(Ok(colors)) => colors,
        // A bare table has no signature, but its first colours may happen to spell one.
        Some(Err(_)) | None if is_table(bytes) && !listing::has_signature(bytes) => table(bytes, extension),
        Some(Err(error)) => return Err(error),
        None => return Err(FormatError::NotA("a palette in a known format")),
    };
    if colors.is_empty() { Err(FormatError::damaged("palette")("it has no colours")) } else { Ok(colors) }
}

/// A palette in text may have comments such as `# cycle 224-231 7`, which other tools pass over.
pub fn cycles(bytes: &[u8]) -> Vec<Cycle> {
    let cycle = |line: &str| {
        let ["cycle", range, ticks] = Vec::from_iter(line.trim().strip_prefix('#')?.split_whitespace())[..]
        else {
            return None;
        };
        let (first, last) = range.split_once('-')?;
        Some(Cycle { first: first.parse().ok()?, last: last.parse().ok()?, ticks: ticks.parse().ok()? })
    };
    text::decode(bytes).lines().filter_map(cycle).collect()
}

/// In GIMP's format, which most tools open and people can edit.
pub fn encode(colors: &[Rgb], cycles: &[Cycle]) -> String {
    let comments =
        cycles.iter().map(|Cycle { first, last, ticks }| format!("# cycle {first}-{last} {ticks}\n"));
    let lines = colors
        .iter()
        .enumerate()
        .map(|(index, Rgb(red, green, blue))| format!("{red:3} {green:3} {blue:3}\t{index}\n"));
    format!("GIMP Palette\nColumns: 16\n{}", String::from_iter(comments.chain(lines)))
}

/// Reads the formats that say what they are.
fn described(bytes: &[u8]) -> Option<Result<Vec<Rgb>>> {
    if let Some(mut chunks) = wav::riff_chunks(bytes, b"PAL ") {
        return Some(riff(chunks.find(|(tag, _)| tag == b"data").map_or(&[], |(_, body)| body)));
    }
    Some(match bytes {
        [_, _, _, _, 0x23, 0xB1, 0, 0, table @ ..] => Ok(rgb_triples(table)), // Animator Pro
        [b'G', b'I', b'F', b'8', ..] => gif(bytes),
        [b'B', b'M', ..] => bmp::parse(bytes).and_then(of_picture),
        _ if bytes.starts_with(png::SIGNATURE) => png::parse(bytes).and_then(of_picture),
        _ if pcx::has_signature(bytes) => pcx::parse(bytes).and_then(of_picture),
        _ => return listing::parse(&text::decode(bytes)),
    })
}

fn is_table(bytes: &[u8]) -> bool {
    bytes.len() == TABLE_BYTES || bytes.len() == TABLE_BYTES + 4
}

fn table(bytes: &[u8], extension: &str) -> Vec<Rgb> {
    let (table, trailer) = bytes.split_at(TABLE_BYTES);
    if let [high, low, _, _] = *trailer {
        let count = usize::from(u16::from_be_bytes([high, low]));
        return rgb_triples(&table[..3 * if (1..=256).contains(&count) { count } else { 256 }]);
    }
    if table.iter().all(|&value| value < 64) && !extension.eq_ignore_ascii_case("act") {
        return widen_six_bit(table);
    }
    rgb_triples(table)
}

/// VGA's channels go up to 63. Their top bits are repeated below, so that 63 becomes 255.
pub fn widen_six_bit(table: &[u8]) -> Vec<Rgb> {
    rgb_triples(&Vec::from_iter(table.iter().map(|channel| (channel << 2) | ((channel >> 4) & 0b11))))
}

fn riff(body: &[u8]) -> Result<Vec<Rgb>> {
    let mut reader = Reader::new(body, "the colour table");
    let count = reader.skip(2).u16()?;
    (0..count).map(|_| reader.array().map(|[red, green, blue, _]| Rgb(red, green, blue))).collect()
}

fn gif(bytes: &[u8]) -> Result<Vec<Rgb>> {
    let damaged = FormatError::damaged("GIF picture");
    let mut decoder = gif::Decoder::new(bytes).map_err(&damaged)?;
    if let Some(table) = decoder.global_palette() {
        return Ok(rgb_triples(table));
    }
    let frame = decoder.next_frame_info().map_err(&damaged)?;
    Ok(rgb_triples(frame.and_then(|frame| frame.palette.as_deref()).unwrap_or_default()))
}

fn of_picture(picture: Bitmap) -> Result<Vec<Rgb>> {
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
