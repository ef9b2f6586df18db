//! The facts about a file. `docs/formats.md` lists the keys.

use std::collections::BTreeMap;
use std::path::Path;

use crc32fast::{Hasher, hash as crc32};
use glam::UVec2;
use serde_json::{Value, json};

use crate::base::{Palette, Rgb};
use crate::formats::cycle::Cycle;
use crate::formats::map::{Attributes, Plane, TileKind};
use crate::formats::picture::{self, Document, Format};
use crate::formats::recording::wav;
use crate::formats::{Bitmap, FormatError, Pixels, ani, bmp, clt, palette, pcx, pid, rez, wwd, xmi};
use crate::rpg::world::GameData;
use crate::vfs::FileError;
use crate::vfs::path::extension;
use crate::vfs::storage::{self, File, Kind};

type Facts = Result<Value, FormatError>;

#[derive(Debug, thiserror::Error)]
#[error("this is a folder; `palcade check` describes a whole game")]
struct IsAFolder;

/// The keys are the names of Heroes of Jin Yong's files.
pub fn rpg(content: &GameData) -> Value {
    let tables = &content.tables;
    let counts = json!({
        "roles": tables.roles.iter().count(),
        "items": tables.items.iter().count(),
        "scenes": tables.places.iter().count(),
        "skills": tables.skills.iter().count(),
        "shops": tables.shops.iter().count(),
    });
    // The engine's own routines have numbers below 0.
    let scripts = content.scripts.keys().filter(|script| script.0 >= 0).count();
    json!({
        "game": content.id,
        "ranger": { "counts": counts },
        "talk": { "count": content.lines.len() },
        "kdef": { "count": scripts },
        "war": { "count": content.battles.len() },
    })
}

pub fn file(path: &Path) -> Result<Value, FileError> {
    let format = extension(path);
    let info = storage::info(path).map_err(|cause| FileError::new(path, cause))?;
    if info.kind == Kind::Folder {
        return Err(FileError::new(path, IsAFolder));
    }
    // An archive may be too large to read whole.
    let facts = if format == "rez" {
        archive(storage::open(path).map_err(|cause| FileError::new(path, cause))?)
    } else {
        contents(&storage::read_stream(path)?, &format)
    };
    let mut facts = facts.map_err(|cause| FileError::new(path, cause))?;
    facts["format"] = format.into();
    facts["size"] = info.size_bytes.into();
    Ok(facts)
}

/// The game's formats go by extension, since most have no signature. Anything else may be a palette.
fn contents(bytes: &[u8], format: &str) -> Facts {
    match format {
        "wwd" => level(bytes),
        "pid" => sprite(bytes),
        "ani" => animation(bytes),
        "xmi" => music(bytes),
        "wav" => sound(bytes),
        "clt" => clt::parse(bytes).map(|table| json!({ "length": table.len(), "crc32": crc32(table) })),
        "pcx" => pcx::parse(bytes).map(|picture| bitmap(&picture, bytes)),
        "bmp" => bmp::parse(bytes).map(|picture| bitmap(&picture, bytes)),
        _ => artwork(bytes, format),
    }
}

/// A palette, an artist's picture, or both.
fn artwork(bytes: &[u8], extension: &str) -> Facts {
    let is_picture =
        picture::format_of(bytes).is_ok_and(|format| !matches!(format, Format::Bmp | Format::Pcx));
    let mut warnings = palette::remarks(bytes);
    let (mut facts, colors) = match (is_picture.then(|| decoded(bytes)), palette::parse(bytes, extension)) {
        (Some(Ok(document)), colors) => {
            // A Deluxe Paint picture tells of its cycles both as a palette and as a picture.
            warnings.retain(|warning| !document.remarks.contains(warning));
            warnings.extend_from_slice(&document.remarks);
            (picture_facts(&document), colors.ok())
        }
        (Some(Err(error)), Ok(colors)) => {
            warnings.push(format!("only its colours can be read: {error}"));
            (json!({}), Some(colors))
        }
        (None, Ok(colors)) => (json!({}), Some(colors)),
        (Some(Err(error)), Err(_)) | (None, Err(error)) => return Err(error),
    };
    facts["crc32"] = crc32(bytes).into();
    facts["colors"] = colors.map(|colors| hex(&colors)).into();
    facts["cycles"] = palette::cycles(bytes).iter().map(cycle).collect();
    facts["warnings"] = warnings.into();
    Ok(facts)
}

/// Damage in a frame shows only when that is decoded.
fn decoded(bytes: &[u8]) -> Result<Document, FormatError> {
    let mut document = picture::parse_document(bytes)?;
    for index in 0..document.frame_count() {
        document.frame(index)?;
    }
    Ok(document)
}

fn picture_facts(document: &Document) -> Value {
    let layers = document.layers.iter().map(|layer| {
        json!({ "name": layer.name, "visible": layer.is_visible, "group": layer.is_group, "depth": layer.depth })
    });
    let tags = document.tags.iter().map(|tag| {
        json!({
            "name": tag.name,
            "frames": [tag.frames.start() + 1, tag.frames.end() + 1],
            "direction": tag.direction.name(),
            "repeats": tag.repeats,
        })
    });
    let durations = document.durations.iter().filter(|duration| !duration.is_zero());
    json!({
        "width": document.size.x,
        "height": document.size.y,
        "pixel_aspect": document.pixel_aspect.unwrap_or(UVec2::ONE),
        "frames": document.frame_count(),
        "durations": Vec::from_iter(durations.map(|duration| duration.as_millis() as u64)),
        "layers": Vec::from_iter(layers),
        "tags": Vec::from_iter(tags),
    })
}

fn cycle(cycle: &Cycle) -> Value {
    let (steps, ticks) = cycle.rate();
    json!({
        "first": cycle.first,
        "last": cycle.last,
        "ticks": f64::from(ticks) / f64::from(steps),
        "direction": cycle.direction.name(),
        "blend": cycle.blends,
        "text": cycle,
    })
}

fn hex(colors: &[Rgb]) -> Vec<String> {
    colors.iter().map(Rgb::to_string).collect()
}

fn palette_crc32(colors: &[Rgb]) -> u32 {
    crc32(bytemuck::cast_slice(Palette::new(colors).colors()))
}

fn archive(mut file: File) -> Facts {
    let mut index = rez::index(&mut file)?;
    for entry in &mut index.files {
        entry.path.make_ascii_uppercase();
    }
    index.files.sort_by(|first, second| first.path.cmp(&second.path).then(first.offset.cmp(&second.offset)));

    let mut names = Hasher::new();
    let mut bodies = Hasher::new();
    for entry in &index.files {
        let line = format!("{}\t{}\n", entry.path, entry.size);
        let latin1 = Vec::from_iter(line.chars().map(|letter| letter as u8));
        names.update(&latin1);
        bodies.update(&rez::read(&mut file, entry)?);
    }
    Ok(json!({
        "entries": index.files.len(),
        "dirs": index.folders,
        "crc32": names.finalize(),
        "data_crc32": bodies.finalize(),
    }))
}

fn level(bytes: &[u8]) -> Facts {
    let wwd = wwd::parse(bytes)?;
    let map = &wwd.map;
    let mut logics = BTreeMap::<&str, u32>::new();
    for object in &map.objects {
        *logics.entry(&object.logic).or_default() += 1;
    }
    let planes = map.planes.iter().zip(&wwd.planes).map(|(own, record)| plane(own, record));
    Ok(json!({
        "name": wwd.name,
        "author": wwd.author,
        "flags": wwd.flags,
        "start": map.start,
        "tile_dir": wwd.tile_folder,
        "checksum": wwd.checksum,
        "planes": Vec::from_iter(planes),
        "tile_attrs": map.tile_kinds.len(),
        "tile_attrs_crc32": tile_kinds_crc32(&map.tile_kinds),
        "logics": logics,
    }))
}

fn plane(plane: &Plane, record: &wwd::PlaneRecord) -> Value {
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
}

/// Of their records as they are stored, without the word that is unused.
fn tile_kinds_crc32(kinds: &[TileKind]) -> u32 {
    let mut digest = Hasher::new();
    for TileKind { size, attributes } in kinds {
        let words = match *attributes {
            Attributes::Single(code) => vec![wwd::SINGLE_TILE, size.x, size.y, code],
            Attributes::Double { outside, inside, rect } => {
                vec![
                    wwd::DOUBLE_TILE,
                    size.x,
                    size.y,
                    outside,
                    inside,
                    rect.left,
                    rect.top,
                    rect.right,
                    rect.bottom,
                ]
            }
            Attributes::Mask(_) => vec![wwd::MASK_TILE, size.x, size.y],
        };
        for word in words {
            digest.update(&word.to_le_bytes());
        }
        if let Attributes::Mask(mask) = attributes {
            digest.update(mask);
        }
    }
    digest.finalize()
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
        "steps": column(|record| record.step.0.into()),
        "loops": column(|record| record.repeat.0.into()),
        "events": column(|record| record.event.into()),
        "cues": Vec::from_iter(cues),
    }))
}

fn music(bytes: &[u8]) -> Facts {
    let xmi = xmi::parse(bytes)?;
    let note_ends: Vec<_> =
        xmi.events.iter().filter_map(|event| Some(event.tick + event.note_ticks?)).collect();
    let loops = xmi.events.iter().filter(|event| event.is_loop_point());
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
    Ok(json!({
        "codec": codec,
        "channels": channels,
        "rate": rate,
        "bits": bits,
        "data_bytes": data.len(),
        "crc32": crc32(data),
    }))
}

fn bitmap(picture: &Bitmap, bytes: &[u8]) -> Value {
    let eight_bit = match &picture.pixels {
        Pixels::Indexed { indices, colors } if picture.bits_per_pixel == 8 => Some((indices, colors)),
        _ => None,
    };
    json!({
        "width": picture.size.x,
        "height": picture.size.y,
        "bits": picture.bits_per_pixel,
        "crc32": eight_bit.map(|(indices, _)| crc32(indices)),
        "palette_crc32": eight_bit.map(|(_, colors)| palette_crc32(colors)),
        "colors": palette::parse(bytes, "").ok().map(|colors| hex(&colors)),
    })
}
