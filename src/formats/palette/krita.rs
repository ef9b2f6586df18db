//! Krita's KPL: a zip that holds the palette as XML.

use std::io::{Cursor, Read};

use glam::Vec3;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::models;
use crate::base::{BoxError, Rgb};
use crate::formats::{FormatError, Result, check_limit, text};

pub const SIGNATURE: &[u8] = b"PK\x03\x04";
const WHAT: &str = "Krita palette";
const COLOR_SET: &str = "colorset.xml";
const MAX_XML_BYTES: u64 = 16 << 20;

/// Those in no group come first, and then each group's. Within those they go row by row, as Krita shows them.
pub fn parse(bytes: &[u8]) -> Result<Vec<Rgb>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(FormatError::undecodable(WHAT))?;
    let index =
        archive.index_for_name(COLOR_SET).ok_or(FormatError::NotA("a palette, but a zip of other files"))?;
    let file = archive.by_index(index).map_err(FormatError::undecodable(WHAT))?;
    let mut xml = Vec::new();
    file.take(MAX_XML_BYTES + 1).read_to_end(&mut xml).map_err(FormatError::undecodable(WHAT))?;
    check_limit("the number of bytes in its colorset.xml", xml.len() as u64, MAX_XML_BYTES)?;
    color_set(&text::decode(&xml)).map_err(FormatError::undecodable(WHAT))
}

#[derive(Default)]
struct Entry {
    /// 0 for one that is in no group.
    group: usize,
    /// Its row and its column. The first version of the format has none.
    position: (u32, u32),
    color: Option<Rgb>,
}

fn color_set(xml: &str) -> std::result::Result<Vec<Rgb>, BoxError> {
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.expand_empty_elements(true);
    let mut entries = Vec::new();
    let mut open_entry: Option<Entry> = None;
    let mut group_count = 0;
    let mut group = 0;
    loop {
        match reader.read_event()? {
            Event::Start(tag) => match (tag.name().as_ref(), &mut open_entry) {
                (b"ColorSetEntry", _) => open_entry = Some(Entry { group, ..Entry::default() }),
                (b"Position", Some(entry)) => {
                    let [row, column] = numbers(&tag, ["row", "column"])?;
                    entry.position = (row as u32, column as u32);
                }
                (_, Some(entry)) if entry.color.is_none() => entry.color = Some(color(&tag)?),
                (b"Group", None) => {
                    group_count += 1;
                    group = group_count;
                }
                _ => {}
            },
            Event::End(tag) => match tag.name().as_ref() {
                b"ColorSetEntry" => entries.extend(open_entry.take()),
                b"Group" => group = 0,
                name if name.eq_ignore_ascii_case(b"ColorSet") => break,
                _ => {}
            },
            Event::Eof => return Err("its list of colours stops half way".into()),
            _ => {}
        }
    }
    entries.sort_by_key(|entry| (entry.group, entry.position));
    entries.iter().map(|entry| entry.color.ok_or_else(|| "a swatch has no colour".into())).collect()
}

fn color(tag: &BytesStart) -> std::result::Result<Rgb, BoxError> {
    // Krita's profiles for linear light say in their names that their gamma is 1.0.
    let profile = attribute(tag, "space").unwrap_or_default().to_lowercase();
    let is_linear = profile.contains("g10") || profile.contains("linear");
    let from_channels = if is_linear { models::linear_rgb } else { models::rgb };
    Ok(match tag.name().as_ref() {
        b"RGB" | b"sRGB" => from_channels(Vec3::from_array(numbers(tag, ["r", "g", "b"])?)),
        b"Gray" => from_channels(Vec3::splat(numbers(tag, ["g"])?[0])),
        b"CMYK" => models::cmyk(numbers(tag, ["c", "m", "y", "k"])?),
        b"Lab" => models::lab(numbers(tag, ["L", "a", "b"])?),
        b"XYZ" => models::xyz(numbers(tag, ["x", "y", "z"])?),
        other => {
            return Err(format!("the colour model `{}` is not read", String::from_utf8_lossy(other)).into());
        }
    })
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    // The check for repeated attributes takes quadratic time.
    let mut attributes = tag.attributes();
    let found = attributes
        .with_checks(false)
        .map_while(|found| found.ok())
        .find(|found| found.key.as_ref() == name.as_bytes())?;
    Some(String::from_utf8_lossy(&found.value).into())
}

fn numbers<const N: usize>(tag: &BytesStart, names: [&str; N]) -> std::result::Result<[f32; N], BoxError> {
    let mut numbers = [0.0; N];
    for (number, name) in numbers.iter_mut().zip(names) {
        // Some versions wrote numbers in the user's own language.
        let stated = attribute(tag, name).and_then(|text| text.trim().replace(',', ".").parse::<f32>().ok());
        *number = stated
            .filter(|number| number.is_finite())
            .ok_or(format!("a swatch has no number for `{name}`"))?;
    }
    Ok(numbers)
}
