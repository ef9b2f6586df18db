//! Writes artists' files, for these tests and for those of the whole program.

use std::io::Write;

use flate2::write::ZlibEncoder;

pub fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// An Aseprite file whose layers and groups have opacities. Each frame is its milliseconds and its chunks.
pub fn aseprite(size: [u16; 2], bits: u16, frames: &[(u16, Vec<Vec<u8>>)]) -> Vec<u8> {
    let mut file = words(&[0xA5E0, frames.len() as u16, size[0], size[1], bits, 3]);
    file.resize(124, 0);
    for (millis, chunks) in frames {
        file.extend(sized(&[words(&[0xF1FA, chunks.len() as u16, *millis, 0, 0, 0]), chunks.concat()]));
    }
    sized(&[file])
}

fn sized(parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat()
}

pub fn chunk(kind: u16, parts: &[Vec<u8>]) -> Vec<u8> {
    sized(&[words(&[kind]), parts.concat()])
}

fn name(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

/// A tile map uses the tile set numbered 0.
pub fn layer(title: &str, [flags, kind, depth, blend_mode, opacity]: [u16; 5]) -> Vec<u8> {
    chunk(0x2004, &[words(&[flags, kind, depth, 0, 0, blend_mode, opacity, 0]), name(title), vec![0; 4]])
}

pub fn cel_start(layer: u16, corner: [i16; 2], kind: u16, z_index: i16) -> Vec<u8> {
    let [x, y] = corner.map(i16::cast_unsigned);
    [words(&[layer, x, y]), vec![255], words(&[kind, z_index.cast_unsigned()]), vec![0; 5]].concat()
}

pub fn cel(layer: u16, corner: [i16; 2], size: [u16; 2], pixels: &[u8]) -> Vec<u8> {
    chunk(0x2005, &[cel_start(layer, corner, 2, 0), words(&size), deflated(pixels)])
}

/// Changes the colours from `first` on, in a palette of `count`.
pub fn palette(count: u16, first: u16, colors: &[[u8; 4]]) -> Vec<u8> {
    let entries = colors.iter().flat_map(|color| [&[0, 0][..], color].concat()).collect();
    chunk(0x2019, &[words(&[count, 0, first, 0, first + colors.len() as u16 - 1, 0, 0, 0, 0, 0]), entries])
}

/// Each is its name, its first and last frames, its direction and its repeats.
pub fn tags(tags: &[(&str, [u16; 2], u8, u16)]) -> Vec<u8> {
    let entries = tags.iter().flat_map(|&(title, frames, direction, repeats)| {
        [words(&frames), vec![direction], words(&[repeats]), vec![0; 10], name(title)].concat()
    });
    chunk(0x2018, &[words(&[tags.len() as u16, 0, 0, 0, 0]), entries.collect()])
}

pub fn gif(size: [u16; 2], table: &[u8], frames: &[gif::Frame]) -> Vec<u8> {
    let mut encoder = gif::Encoder::new(Vec::new(), size[0], size[1], table).unwrap();
    for frame in frames {
        encoder.write_frame(frame).unwrap();
    }
    encoder.into_inner().unwrap()
}

/// A Deluxe Paint file, whose transparent index is 1. `layout` is its planes, its masking and its compression.
pub fn lbm(form: &str, size: [u8; 2], layout: [u8; 3], chunks: &[(&str, &[u8])]) -> Vec<u8> {
    let chunk = |id: &str, body: &[u8]| {
        [id.as_bytes(), &(body.len() as u32).to_be_bytes(), body, &vec![0; body.len() % 2]].concat()
    };
    let header =
        [&[0, size[0], 0, size[1], 0, 0, 0, 0][..], &layout, &[0, 0, 1, 5, 6, 1, 64, 0, 200]].concat();
    let chunks = Vec::from_iter(chunks.iter().flat_map(|(id, body)| chunk(id, body)));
    chunk("FORM", &[form.as_bytes(), &chunk("BMHD", &header), &chunks].concat())
}
