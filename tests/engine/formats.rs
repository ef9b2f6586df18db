//! Each format read rightly with its quirks, and no parser panicking on anything.

use std::io::Cursor;

use image::ExtendedColorType;
use image::codecs::bmp::BmpEncoder;
use palcade::internal::formats::{
    Pixels, ani, bmp, palette, pcx as pcx_format, pid, png, recording, rez, wwd, xmi,
};
use palcade::internal::game::replay::Replay;
use palcade::{Rgb, Screenshot, Transparency};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::support::{claw, encode};

fn indexed_bmp() -> Vec<u8> {
    let mut file = Vec::new();
    let colors = [[1, 2, 3], [4, 5, 6], [7, 8, 9]];
    BmpEncoder::new(&mut file)
        .encode_with_palette(&[0, 1, 2, 2, 1, 1], 3, 2, ExtendedColorType::L8, Some(&colors))
        .unwrap();
    file
}

fn indexed_pcx() -> Vec<u8> {
    let mut file = Vec::new();
    let mut writer = pcx::WriterPaletted::new(&mut file, (3, 2), (72, 72)).unwrap();
    for row in &[[0, 1, 2], [2, 1, 1]] {
        writer.write_row(row).unwrap();
    }
    writer.write_palette(&[1, 2, 3, 4, 5, 6, 7, 8, 9]).unwrap();
    file
}

#[test]
fn a_skip_coded_sprite_is_transparent_without_its_flag_and_may_have_a_spare_byte() {
    let mut file = encode::pid(4, 1, |_, _| 0)[..32].to_vec();
    file[4] = 0x24;
    let image = pid::parse(&[&file[..], &[0x81, 2, 7, 8, 0x81, 0x0C]].concat()).unwrap().image;
    assert_eq!((image.indices(), image.transparency()), (&[0, 7, 8, 0][..], &Transparency::Key(0)));
}

#[test]
fn a_huge_size_is_refused_before_anything_is_allocated() {
    let error = pid::parse(&encode::pid(100_000, 0, |_, _| 0)).unwrap_err();
    assert_eq!(error.to_string(), "the picture's width is 100000, and the limit is 8192");
}

#[test]
fn a_level_may_have_bytes_after_its_stream_but_not_too_few() {
    let level = claw::level(1);
    let map = wwd::parse(&[&level[..], b"\r\n<wm_meta>"].concat()).unwrap().map;
    assert_eq!(
        (map.start.to_array(), map.objects.len(), &*map.objects[8].logic),
        (claw::START, 12, "BehindAniCandy")
    );
    assert!((0..level.len()).all(|len| wwd::parse(&level[..len]).is_err()));
}

#[test]
fn an_animation_keeps_its_cues() {
    let records = ani::parse(&encode::ani(&[(7, 50, 0, "A B"), (8, 0, 9, "")])).unwrap().records;
    assert_eq!(
        Vec::from_iter(records.iter().map(|one| (one.param, one.cue.as_deref()))),
        [(7, Some("A B")), (8, None)]
    );
}

#[test]
fn music_adds_its_delays_ignores_tempo_and_ends_a_note_before_repeating_it() {
    let events = [0xFF, 0x51, 3, 1, 2, 3, 0x90, 60, 99, 0x81, 0x70, 120, 120, 0x90, 60, 99, 0];
    let song = xmi::parse(&encode::xmi(&events)).unwrap().to_score();
    let heard = Vec::from_iter(song.events.iter().map(|event| (event.micros / 1000, event.status)));
    assert_eq!(heard, [(0, 0x90), (2000, 0x80), (2000, 0x90), (2000, 0x80)]);
}

#[test]
fn a_sound_is_read_despite_stray_chunks_and_a_wrong_size() {
    let sound = recording::parse(&encode::wav(&[0, 128, 255])).unwrap();
    assert_eq!((sound.rate, sound.samples), (11_025, vec![-32_768, 0, 32_512]));
}

#[test]
fn indexed_pictures_keep_their_indices() {
    for picture in [bmp::parse(&indexed_bmp()), pcx_format::parse(&indexed_pcx())] {
        let Pixels::Indexed { indices, colors } = picture.unwrap().pixels else { panic!("not indexed") };
        assert_eq!((indices, colors[1]), (vec![0, 1, 2, 2, 1, 1], Rgb(4, 5, 6)));
    }
}

#[test]
fn a_four_bit_bmp_is_read() {
    let mut file = indexed_bmp();
    file[28] = 4;
    let rows = file.len() - 8;
    file[rows..].copy_from_slice(&[0x21, 0x10, 0, 0, 0x01, 0x20, 0, 0]);
    assert!(
        matches!(bmp::parse(&file).unwrap().pixels, Pixels::Indexed { indices, .. } if indices == [0, 1, 2, 2, 1, 1])
    );
}

#[test]
fn an_archive_lists_and_yields_every_file() {
    let files = claw::files();
    let mut archive = Cursor::new(encode::rez(&files));
    let index = rez::index(&mut archive).unwrap();
    assert_eq!(
        encode::Files::from_iter(
            index.files.iter().map(|entry| (entry.path.clone(), rez::read(&mut archive, entry).unwrap()))
        ),
        files
    );
}

/// So that damage reaches the planes and objects, and not only the zlib stream.
fn uncompressed_level() -> Vec<u8> {
    let level = claw::level(1);
    let mut plain = level[..1524].to_vec();
    std::io::copy(&mut flate2::read::ZlibDecoder::new(&level[1524..]), &mut plain).unwrap();
    plain[8] = 1;
    plain
}

#[test]
fn no_parser_panics_on_damaged_files() {
    let files = claw::files();
    let tiny_archive =
        encode::rez(&[("A/B/C.PID".into(), vec![1; 9]), ("A/D.WAV".into(), vec![2; 9])].into());
    let swatches = png::encode(&Screenshot { size: [4, 2].into(), pixels: vec![Rgb::WHITE; 8] }).unwrap();
    let texts = [
        "GIMP Palette\nName: é\n1 2 3 x\n",
        "JASC-PAL\n0100\n1\n1 2 3\n",
        "#1a2b3c\n;é\nFF102030",
        "level 1\n60 right jump # é",
    ];
    let mut samples =
        vec![uncompressed_level(), claw::level(1), tiny_archive, indexed_bmp(), indexed_pcx(), swatches];
    samples.extend(
        ["CLAW/ANIS/WALK.ANI", "GAME/IMAGES/WARP/1.PID", "GAME/MUSIC/POWERUP.XMI"]
            .map(|path| files[path].clone()),
    );
    samples.extend(texts.map(Vec::from).into_iter().chain([encode::wav(&[1; 16])]));

    let word = prop_oneof![any::<u32>(), 0..300_u32, Just(u32::MAX), Just(0x7FFF_FFFF), Just(0x8000_0000)];
    let damage = (
        0..samples.len(),
        prop::collection::vec((any::<prop::sample::Index>(), word, 1..=4_usize), 1..5),
        any::<u8>(),
    );
    let config =
        Config { cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&damage, |(sample, edits, kept)| {
        let mut bytes = samples[sample].clone();
        for (at, word, len) in edits {
            let at = at.index(bytes.len() - 3);
            bytes[at..at + len].copy_from_slice(&word.to_le_bytes()[..len]);
        }
        bytes.truncate(bytes.len() * usize::from(kept) / 64);
        _ = (
            wwd::parse(&bytes),
            pid::parse(&bytes),
            ani::parse(&bytes),
            rez::index(&mut Cursor::new(&bytes)),
        );
        _ = (xmi::parse(&bytes).map(|xmi| xmi.to_score()), recording::parse(&bytes));
        _ = (palette::parse(&bytes, ""), Replay::parse(&bytes));
        Ok(())
    });
    outcome.unwrap();
}
