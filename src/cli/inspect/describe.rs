//! The facts about a file. `docs/formats.md` lists the keys.

use std::collections::BTreeMap;
use std::path::Path;

use crc32fast::{Hasher, hash as crc32};
use serde_json::{Value, json};

use crate::base::{Palette, Rgb};
use crate::formats::map::{Attributes, TileKind};
use crate::formats::{Bitmap, FormatError, Pixels, ani, bmp, clt, palette, pcx, pid, rez, wav, wwd, xmi};
use crate::vfs::storage::File;
use crate::vfs::{FileError, open_file, read_stream};

type Facts = Result<Value, FormatError>;

/// The game's formats go by extension, since most have no signature. Anything else may be a palette.
pub fn file(path: &Path) -> Result<Value, FileError> {
    let format = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let metadata = path.metadata().map_err(|cause| FileError::new(path, cause))?;
    if metadata.is_dir() {
        return Err(FileError::new(path, "this is a folder; `palcade check` describes a whole game"));
    }
    let facts = if format == "rez" {
        archive(open_file(path).map_err(|cause| FileError::new(path, cause))?)
    } else {
        let bytes = &read_stream(path)?;
        match format.as_str() {
            "wwd" => level(bytes),
            "pid" => sprite(bytes),
            "ani" => animation(bytes),
            "xmi" => music(bytes),
            "wav" => sound(bytes),
            "clt" => clt::parse(bytes).map(|table| json!({ "length": table.len(), "crc32": crc32(table) })),
            "pcx" => pcx::parse(bytes).map(|picture| bitmap(&picture, bytes)),
            "bmp" => bmp::parse(bytes).map(|picture| bitmap(&picture, bytes)),
            _ => palette::parse(bytes, &format)
                .map(|colors| json!({ "crc32": crc32(bytes), "colors": hex(&colors) })),
        }
    };
    let mut facts = facts.map_err(|cause| FileError::new(path, cause))?;
    facts["path"] = path.to_string_lossy().into();
    facts["format"] = format.into();
    facts["size"] = metadata.len().into();
    Ok(facts)
}

fn hex(colors: &[Rgb]) -> Vec<String> {
    colors.iter().map(Rgb::to_string).collect()
}

fn palette_crc32(colors: &[Rgb]) -> u32 {
    crc32(bytemuck::cast_slice(Palette::new(colors).colors()))
}

fn archive(mut file: File) -> Facts {
    let mut index = rez::index(&mut file)?;
    index.files.iter_mut().for_each(|entry| entry.path.make_ascii_uppercase());
    index.files.sort_by(|a, b| (&a.path, a.offset).cmp(&(&b.path, b.offset)));
    let (mut names, mut bodies) = (Hasher::new(), Hasher::new());
    for entry in &index.files {
        let latin1: Vec<_> =
            format!("{}\t{}\n", entry.path, entry.size).chars().map(|letter| letter as u8).collect();
        names.update(&latin1);
        bodies.update(&rez::read(&mut file, entry)?);
    }
    Ok(
        json!({ "entries": index.files.len(), "dirs": index.folders, "crc32": names.finalize(), "data_crc32": bodies.finalize() }),
    )
}

fn level(bytes: &[u8]) -> Facts {
    let wwd = wwd::parse(bytes)?;
    let map = &wwd.map;
    let mut logics = BTreeMap::<&str, u32>::new();
    for object in &map.objects {
        *logics.entry(&object.logic).or_default() += 1;
    }
    let planes = map.planes.iter().zip(&wwd.planes).map(|(plane, record)| {
        json!({
            "name": plane.name,
            "flags": record.flags,
            "size": plane.size,
            "tile_size": plane.tile_size,
            "move": plane.style.movement_percent,
            "z": plane.style.z,
            "fill": record.fill,
            "image_sets": record.image_sets,
            "objects": record.object_count,
            "tiles_crc32": crc32(bytemuck::cast_slice(&plane.cells)),
            "objects_crc32": record.objects_crc32,
        })
    });
    let mut kinds = Hasher::new();
    for TileKind { size, attributes } in &map.tile_kinds {
        let (kind, words, mask) = match *attributes {
            Attributes::Single(code) => (1, vec![code], &[][..]),
            Attributes::Double { outside, inside, rect } => {
                (2, [&[outside, inside][..], &<[i32; 4]>::from(rect)].concat(), &[][..])
            }
            Attributes::Mask(ref mask) => (3, Vec::new(), &mask[..]),
        };
        [kind, size.x, size.y].iter().chain(&words).for_each(|word| kinds.update(&word.to_le_bytes()));
        kinds.update(mask);
    }
    Ok(json!({
        "name": wwd.name,
        "author": wwd.author,
        "flags": wwd.flags,
        "start": map.start,
        "tile_dir": wwd.tile_folder,
        "checksum": wwd.checksum,
        "planes": Vec::from_iter(planes),
        "tile_attrs": map.tile_kinds.len(),
        "tile_attrs_crc32": kinds.finalize(),
        "logics": logics,
    }))
}

fn sprite(bytes: &[u8]) -> Facts {
    let pid = pid::parse(bytes)?;
    Ok(json!({
        "flags": pid.flags,
        "width": pid.image.size().x,
        "height": pid.image.size().y,
        "offset": pid.offset,
        "crc32": crc32(pid.image.indices()),
        "palette_crc32": pid.palette.as_deref().map(palette_crc32),
    }))
}

fn animation(bytes: &[u8]) -> Facts {
    let ani = ani::parse(bytes)?;
    let column = |field: fn(&ani::Record) -> i32| Vec::from_iter(ani.records.iter().map(field));
    let cues = ani.records.iter().enumerate().filter_map(|(at, record)| Some((at, record.cue.as_ref()?)));
    Ok(json!({
        "image_set": ani.image_set,
        "frames": column(|record| record.param.into()),
        "durations": column(|record| record.millis.into()),
        "flags": column(|record| record.flags.into()),
        "steps": column(|record| record.step.into()),
        "loops": column(|record| record.repeat.into()),
        "events": column(|record| record.event.into()),
        "cues": Vec::from_iter(cues),
    }))
}

fn music(bytes: &[u8]) -> Facts {
    let xmi = xmi::parse(bytes)?;
    let note_ends: Vec<_> =
        xmi.events.iter().filter_map(|event| Some(event.tick + event.note_ticks?)).collect();
    let loops =
        xmi.events.iter().filter(|event| event.status >> 4 == 0xB && matches!(event.data[0], 116 | 117));
    Ok(json!({
        "sequences": xmi.sequences,
        "note_ons": note_ends.len(),
        "ticks": xmi.ticks,
        "seconds": (xmi.ticks as f64 * 1000.0 / xmi::CLOCK_HZ as f64).round() / 1000.0,
        "last_off_ticks": note_ends.iter().max().unwrap_or(&0),
        "loops": Vec::from_iter(loops.map(|event| (event.tick, event.data[0], event.data[1]))),
    }))
}

fn sound(bytes: &[u8]) -> Facts {
    let wav::Wav { codec, channels, rate, bits, data, .. } = wav::parse(bytes)?;
    Ok(
        json!({ "codec": codec, "channels": channels, "rate": rate, "bits": bits, "data_bytes": data.len(), "crc32": crc32(data) }),
    )
}

fn bitmap(picture: &Bitmap, bytes: &[u8]) -> Value {
    let eight_bit = match &picture.pixels {
        Pixels::Indexed { indices, colors } if picture.bits_per_pixel == 8 => {
            Some((crc32(indices), palette_crc32(colors)))
        }
        _ => None,
    };
    json!({
        "width": picture.size.x,
        "height": picture.size.y,
        "bits": picture.bits_per_pixel,
        "crc32": eight_bit.map(|sums| sums.0),
        "palette_crc32": eight_bit.map(|sums| sums.1),
        "colors": palette::parse(bytes, "").ok().map(|colors| hex(&colors)),
    })
}
