//! Indexed PNG files.

use std::fs;
use std::io::{self, Cursor};
use std::path::Path;

use super::canvas::Canvas;
use super::ramp::Palette;

/// Writes a picture, unless the file already holds it.
pub fn save(path: &Path, canvas: &Canvas, palette: &Palette) -> io::Result<()> {
    let bytes = encode(canvas, palette)?;
    if fs::read(path).is_ok_and(|old| is_same_file(&old, &bytes)) {
        return Ok(());
    }
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, bytes)
}

/// Whether two files are equal, or are PNGs that differ only in their compression. The compressed bytes
/// depend on which deflate library the build selects, so they can change while the drawing does not.
pub fn is_same_file(one: &[u8], other: &[u8]) -> bool {
    one == other || decode(one).is_some_and(|picture| Some(picture) == decode(other))
}

fn encode(canvas: &Canvas, palette: &Palette) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, canvas.width as u32, canvas.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.as_flattened());
    encoder.set_trns(&[0][..]);
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);

    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.indices())?;
    writer.finish()?;
    Ok(bytes)
}

#[derive(PartialEq)]
struct Decoded {
    size: (u32, u32),
    palette: Vec<u8>,
    transparency: Vec<u8>,
    indices: Vec<u8>,
}

fn decode(bytes: &[u8]) -> Option<Decoded> {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let mut indices = vec![0; reader.output_buffer_size()?];
    reader.next_frame(&mut indices).ok()?;

    let info = reader.info();
    let palette = info.palette.as_deref()?.to_vec();
    let transparency = info.trns.as_deref()?.to_vec();
    Some(Decoded { size: info.size(), palette, transparency, indices })
}
