//! Opens a Tiled map. The reader believes the sizes that a file states, so they are checked first.

use std::error::Error;
use std::io::{self, Cursor, Read};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use quick_xml::events::{BytesStart, Event};

use super::{FormatError, Result, text, within_limit};

/// In all of a map's layers together.
pub const MAX_CELLS: u64 = 48_000_000;
const BYTES_PER_CELL: u64 = 4;
const SELF: &str = "this.tmx";

type Checked<T = ()> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

/// `read` fetches tile sets and templates, by their paths from the map.
pub fn load(bytes: &[u8], read: impl Fn(&str) -> Option<Vec<u8>>) -> Result<tiled::Map> {
    let open = |path: &Path| {
        let bytes =
            if path == Path::new(SELF) { Some(bytes.to_vec()) } else { read(&path.to_string_lossy()) };
        let xml = text::decode(&bytes.ok_or(io::ErrorKind::NotFound)?);
        check_sizes(&xml).map(|()| Cursor::new(xml)).map_err(io::Error::other)
    };
    tiled::Loader::with_reader(open).load_tmx_map(SELF).map_err(FormatError::damaged("Tiled map"))
}

fn check_sizes(xml: &str) -> Checked {
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.expand_empty_elements(true);
    let (mut layer, mut cells, mut all_cells) = (String::new(), 0, 0_u64);
    loop {
        let tag = match reader.read_event()? {
            Event::Start(tag) => tag,
            Event::Eof => return Ok(()),
            _ => continue,
        };
        let number = |name| attribute(&tag, name).parse::<u32>().map_or(0, u64::from);
        match tag.local_name().as_ref() {
            b"map" if attribute(&tag, "infinite") == "1" => {
                return Err("the map must be of fixed size".into());
            }
            b"tileset" => {
                within_limit("the number of tiles in a set", number("tilecount"), u16::MAX.into())?;
            }
            b"layer" => {
                (layer, cells) = (attribute(&tag, "name"), number("width") * number("height"));
                all_cells = all_cells.saturating_add(cells);
                within_limit("the number of tiles", all_cells, MAX_CELLS)?;
            }
            b"data" if count_cells(&tag, reader.read_text(tag.name())?.trim(), cells)? != cells => {
                return Err(
                    format!("layer `{layer}` does not have the {cells} tiles that its size says").into()
                );
            }
            _ => {}
        }
    }
}

/// Counts no further than one past `expected`.
fn count_cells(data: &BytesStart, text: &str, expected: u64) -> Checked<u64> {
    match attribute(data, "encoding").as_str() {
        "csv" if !text.contains('<') => return Ok(text.split(',').count() as u64),
        "base64" => {}
        _ => return Err("the tile layer format must be CSV or Base64".into()),
    }
    let packed = BASE64_STANDARD.decode(text)?;
    let unpacked: Box<dyn Read> = match attribute(data, "compression").as_str() {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        other => return Err(format!("the compression must be zlib or gzip, not {other}").into()),
    };
    Ok(io::copy(&mut unpacked.take((expected + 1) * BYTES_PER_CELL), &mut io::sink())? / BYTES_PER_CELL)
}

/// Empty if there is none.
fn attribute(tag: &BytesStart, name: &str) -> String {
    let found = tag.attributes().flatten().filter(|found| found.key.local_name().as_ref() == name.as_bytes());
    found.last().and_then(|found| Some(found.unescape_value().ok()?.into_owned())).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn outcome(format: &str, cells: &str) -> Result<tiled::Map> {
        let xml = format!(
            "<map version='1' orientation='orthogonal' width='2' height='2' tilewidth='8' tileheight='8'>\
             <layer name='Land' width='2' height='2'><data {format}>{cells}</data></layer></map>"
        );
        load(xml.as_bytes(), |_| None)
    }

    #[test]
    fn a_layer_has_as_many_tiles_as_its_size_says_in_every_encoding() {
        for count in [3, 4, 5] {
            let raw = vec![0; 4 * count];
            let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
            zlib.write_all(&raw).unwrap();
            for (format, cells) in [
                ("encoding='csv'", vec!["0"; count].join(",")),
                ("encoding='base64'", BASE64_STANDARD.encode(&raw)),
                ("encoding='base64' compression='zlib'", BASE64_STANDARD.encode(zlib.finish().unwrap())),
            ] {
                let refusal = outcome(format, &cells).err().map(|error| error.to_string());
                let names_it = refusal.map(|said| said.contains("layer `Land` does not have the 4 tiles"));
                assert_eq!(names_it, (count != 4).then_some(true), "{count} as {format}");
            }
        }
    }
}
