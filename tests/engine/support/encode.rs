//! Writers for Claw's formats, so that tests need none of its files.

use std::collections::BTreeMap;
use std::io::Write;

pub type Files = BTreeMap<String, Vec<u8>>;

fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn put(bytes: &mut [u8], at: usize, value: &[u8]) {
    bytes[at..at + value.len()].copy_from_slice(value);
}

/// Run-coded, one run a pixel, with index 0 transparent.
pub fn pid(width: i32, height: i32, index_at: impl Fn(i32, i32) -> u8) -> Vec<u8> {
    let pixels = (0..width * height).flat_map(|at| [0xC1, index_at(at % width, at / width)]);
    words(&[10, 1, width, height, 0, 0, 0, 0]).into_iter().chain(pixels).collect()
}

/// Each record is a frame, a duration, a loop code and a sound.
pub fn ani(records: &[(i16, i16, i16, &str)]) -> Vec<u8> {
    let mut bytes = words(&[32, 0, 0, records.len() as i32, 0, 0, 0, 0]);
    for &(frame, millis, repeat, cue) in records {
        let flags = if cue.is_empty() { 0 } else { 2 };
        bytes.extend(
            [flags, 3, repeat, 0, frame, millis, 0, 0, 0, 0].iter().flat_map(|word| word.to_le_bytes()),
        );
        bytes.extend(cue.bytes().chain((flags != 0).then_some(0)));
    }
    bytes
}

pub fn xmi(events: &[u8]) -> Vec<u8> {
    let chunk = |tag: &[u8], body: &[u8]| {
        [tag, &(body.len() as u32).to_be_bytes(), body, &[0][..body.len() % 2]].concat()
    };
    let track = chunk(b"FORM", &[b"XMID", &chunk(b"EVNT", &[events, b"\xFF\x2F\0"].concat())[..]].concat());
    [
        chunk(b"FORM", &[b"XDIR", &chunk(b"INFO", &[1, 0])[..]].concat()),
        chunk(b"CAT ", &[b"XMID", &track[..]].concat()),
    ]
    .concat()
}

/// 8-bit mono at 11,025 Hz, with a stray chunk and a wrong total size, as retail files have.
pub fn wav(samples: &[u8]) -> Vec<u8> {
    let format = words(&[16, 0x0001_0001, 11_025, 11_025, 0x0008_0001]);
    [
        b"RIFF\x01\0\0\0WAVEfmt ",
        &format[..],
        b"fact\x01\0\0\0x\0data",
        &words(&[samples.len() as i32]),
        samples,
    ]
    .concat()
}

pub struct Placed<'a> {
    pub logic: &'a str,
    pub images: &'a str,
    pub at: [i32; 2],
}

/// One plane of 64-pixel tiles, in which `#` is tile 1 and solid.
pub fn wwd(name: &str, rows: &[&str], start: [i32; 2], objects: &[Placed]) -> Vec<u8> {
    const BODY: i32 = 1524;
    let cells: Vec<_> = rows.concat().bytes().map(|cell| if cell == b'#' { 1 } else { -1 }).collect();
    let records = objects.iter().flat_map(|Placed { logic, images, at }| {
        let mut record = words(&[0, 0, logic.len() as i32, images.len() as i32, 0, at[0], at[1], 0, -1]);
        record.resize(284, 0);
        [record, logic.as_bytes().to_vec(), images.as_bytes().to_vec()].concat()
    });
    let parts = [
        words(&cells),
        b"ACTION\0".to_vec(),
        records.collect(),
        words(&[32, 0, 2, 0, 0, 0, 0, 0, 1, 0, 64, 64, 0, 1, 0, 64, 64, 1]),
    ];
    let offset = |part: usize| BODY + 160 + parts[..part].iter().map(Vec::len).sum::<usize>() as i32;

    let mut plane = vec![0; 160];
    put(&mut plane, 0, &words(&[160, 0, 1]));
    let across = rows[0].len() as i32;
    let down = rows.len() as i32;
    let count = objects.len() as i32;
    put(
        &mut plane,
        88,
        &words(&[64, 64, across, down, 0, 0, 100, 100, 0, 1, count, offset(0), offset(1), offset(2)]),
    );

    let mut header = vec![0; BODY as usize];
    put(&mut header, 0, &words(&[BODY, 0, 3]));
    put(&mut header, 16, name.as_bytes());
    put(&mut header, 720, &words(&[start[0], start[1], 0, 1, BODY, offset(3)]));
    let mut file = flate2::write::ZlibEncoder::new(header, flate2::Compression::fast());
    file.write_all(&[plane, parts.concat()].concat()).unwrap();
    file.finish().unwrap()
}

pub fn rez(files: &Files) -> Vec<u8> {
    fn folder(prefix: &str, files: &Files, archive: &mut Vec<u8>) -> [i32; 2] {
        let mut children: Vec<_> =
            files.keys().filter_map(|path| path.strip_prefix(prefix)?.split('/').next()).collect();
        children.dedup();
        let mut block = Vec::new();
        for child in children {
            if let Some(body) = files.get(&format!("{prefix}{child}")) {
                let (stem, extension) = child.rsplit_once('.').unwrap();
                block.extend(words(&[0, archive.len() as i32, body.len() as i32, 0, 0]));
                block.extend(extension.bytes().rev().chain([0; 5]).chain(stem.bytes()).chain([0; 2]));
                archive.extend(body);
            } else {
                let [offset, size] = folder(&format!("{prefix}{child}/"), files, archive);
                block.extend(words(&[1, offset, size, 0]).into_iter().chain(child.bytes()).chain([0]));
            }
        }
        archive.extend(&block);
        [(archive.len() - block.len()) as i32, block.len() as i32]
    }
    let mut archive = vec![0; 168];
    let [offset, size] = folder("", files, &mut archive);
    put(&mut archive, 0, b"\r\n");
    put(&mut archive, 126, &[&[0x1A][..], &words(&[1, offset, size])].concat());
    archive
}
