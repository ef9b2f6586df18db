//! Artists' pictures and swatches, starting from the files that their own tests make.

use super::parser::Parser;
use crate::formats::palette::tests::{KRITA_XML, exchange_file, krita_file, photoshop_file};
use crate::formats::picture::tests::{aseprite, lbm, patches, rgba};
use crate::formats::{palette, picture};

/// A larger picture is only slower, and is checked as far as its header.
const MAX_WORK_PX: u64 = 1 << 20;

pub const PARSERS: [Parser; 8] = [
    Parser::new("aseprite", &["aseprite"], read_picture).with_seeds(aseprite::samples),
    Parser::new("lbm", &["lbm", "iff"], read_picture).with_seeds(lbm::samples),
    Parser::new("gif", &["gif"], read_picture).with_seeds(patches::gif_samples),
    Parser::new("apng", &["apng"], read_picture)
        .with_seeds(|| [false, true].map(patches::animated_png).into()),
    Parser::new("ase", &["ase"], |bytes| read_palette(bytes, "ase"))
        .with_seeds(|| [false, true].map(exchange_file).into()),
    Parser::new("aco", &["aco"], read_photoshop).with_seeds(|| [1, 2].map(photoshop_file).into()),
    // A zip's checksum keeps damage from its XML, so that is also damaged before it is zipped.
    Parser::new("kpl", &["kpl"], read_krita)
        .with_seeds(|| vec![krita_file(KRITA_XML.as_bytes()), KRITA_XML.into()]),
    Parser::new("cycle", &[], read_cycles).with_seeds(|| {
        vec![b"010203\n# cycle 1-9 7.5 to-and-fro blend\n; cycle 0-255 20/3 backwards".into()]
    }),
];

fn read_palette(bytes: &[u8], extension: &str) {
    _ = palette::parse(bytes, extension);
    palette::remarks(bytes);
}

/// Under a table's name, what is no longer swatches is read as a bare table.
fn read_photoshop(bytes: &[u8]) {
    for extension in ["aco", "pal", "act"] {
        read_palette(bytes, extension);
    }
}

fn read_krita(bytes: &[u8]) {
    _ = if bytes.starts_with(b"PK") {
        palette::parse(bytes, "kpl")
    } else {
        palette::parse(&krita_file(bytes), "kpl")
    };
}

fn read_cycles(bytes: &[u8]) {
    let mut colors = crate::base::Palette::new(&[]);
    for cycle in palette::cycles(bytes) {
        assert_eq!(cycle.to_string().parse().ok(), Some(cycle));
        cycle.turn(&mut colors, u32::MAX);
        cycle.turn_at(&mut colors, cycle.time_of_step(cycle.steps_in_period()));
    }
}

/// A frame must be of the document's size, and the same whichever was asked for before it.
fn read_picture(bytes: &[u8]) {
    if picture::outline(bytes).is_ok_and(|outline| outline.work_px > MAX_WORK_PX) {
        return;
    }
    read_palette(bytes, "");
    let Ok(mut document) = picture::parse_document(bytes) else { return };
    for layer in &mut document.layers {
        layer.is_visible = true;
    }
    for tag in &document.tags {
        assert!(tag.sequence().iter().all(|&index| index < document.frame_count()));
    }
    let mut frames = Vec::new();
    for index in 0..document.frame_count() {
        let Ok(frame) = document.frame(index) else { return };
        assert_eq!(frame.size, document.size);
        frames.push(rgba(&frame));
    }
    for index in [frames.len() / 2, 0, frames.len() - 1] {
        assert!(rgba(&document.frame(index).unwrap()) == frames[index]);
    }
    assert!(rgba(&document.sheet().unwrap()) == frames.concat());
}
