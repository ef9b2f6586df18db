//! Pictures, palettes and sounds laid over a game.

use std::fs;

use palcade::Rgb;
use palcade::internal::formats::{midi, recording};

use super::{SMALL_PICTURE, count, in_repository, square, warnings, with_level};
use crate::support::program::Sandbox;
use crate::support::{claw, encode};

const CLAW: &str = "claw --level 1 --classic --renderer software --size 640x480";
const HERO: Rgb = Rgb(claw::HERO_INDEX, 100, 50);

fn heard(sandbox: &Sandbox, game: &str, replay: &str) -> Vec<i16> {
    sandbox.play(&format!("{game} --audio-out heard.wav"), replay);
    recording::parse(&fs::read(sandbox.path("heard.wav")).unwrap()).unwrap().samples
}

/// In hertz, from a stereo recording at `rate`, by how often it swings from low to high.
fn pitch(samples: &[i16], rate: usize) -> usize {
    let loud = Vec::from_iter(samples.iter().step_by(2).filter(|sample| sample.unsigned_abs() > 500));
    loud.windows(2).filter(|pair| *pair[0] < 0 && *pair[1] > 0).count() * rate / (samples.len() / 2)
}

#[test]
fn a_png_takes_the_place_and_the_offset_of_a_pid() {
    let sandbox = Sandbox::new();
    let mut shifted = encode::pid(32, 32, |_, _| claw::HERO_INDEX);
    shifted[16] = 90;
    sandbox.write("shifted/CLAW/IMAGES/FRAME001.PID", shifted);
    sandbox.write("png/claw/images/frame001.png", square(32, Rgb(252, 126, 63)));
    let covered = |mods: &str, color| {
        let picture = sandbox.picture(&format!("{CLAW} {mods}"), "1\n");
        Vec::from_iter((0..).zip(picture.pixels).filter(|pixel| pixel.1 == color).map(|pixel| pixel.0))
    };
    let moved = covered("--mod shifted --mod png", Rgb(252, 126, 63));
    assert!(moved.len() == 32 * 32 && moved == covered("--mod shifted", HERO));
    assert_eq!(moved[0] - covered("--mod png", Rgb(252, 126, 63))[0], 90);
}

#[test]
fn true_colour_is_matched_to_the_palette_with_a_warning_only_if_colours_are_lost() {
    let sandbox = Sandbox::new();
    for (color, is_lost) in [(Rgb(252, 126, 63), false), (Rgb(252, 127, 63), true)] {
        sandbox.write("mod/CLAW/IMAGES/FRAME001.png", square(20, color));
        let game = format!("{CLAW} --mod mod");
        assert_eq!(count(&sandbox.picture(&game, "1\n"), Rgb(252, 126, 63)), 400);
        assert_eq!(warnings(&sandbox, &game).contains("FRAME001.png: 1 of its colours"), is_lost);
    }
}

#[test]
fn one_palette_file_reskins_the_hero_alone_or_a_whole_level() {
    let sandbox = with_level("", &["....", "....", ".@..", "####"]);
    let green = Rgb(0, 255, 0);
    sandbox.write("hero/CLAW/PALETTES/HERO.hex", "00ff00\n");
    let plain = sandbox.picture(CLAW, "1\n");
    let dyed = sandbox.picture(&format!("{CLAW} --mod hero"), "1\n");
    assert!(
        plain.pixels.iter().zip(&dyed.pixels).all(|(&was, &is)| is == if was == HERO { green } else { was })
    );
    assert_eq!(count(&dyed, green), 32 * 112);

    for (file, expected) in [("hero", 500..3000), ("harbour", 200_000..230_401)] {
        sandbox.write(&format!("{file}/palettes/{file}.hex"), "00ff00\n");
        let dyed = count(&sandbox.picture(&format!("level.txt {SMALL_PICTURE} --mod {file}"), "1\n"), green);
        assert!(expected.contains(&dyed), "{file}: {dyed}");
    }
}

#[test]
fn ogg_and_mp3_replace_music_and_sounds() {
    for format in ["ogg", "mp3"] {
        // Half a second of 441 Hz.
        let tone = fs::read(in_repository(&format!("tests/engine/saltwind/sounds/tone.{format}"))).unwrap();
        let sandbox = with_level("music none", &["....", "....", "....", "....", ".@..", "####"]);
        sandbox.write(&format!("song/music/none.{format}"), &tone);
        sandbox.write(&format!("sound/sounds/jump.{format}"), &tone);
        for (layer, replay) in [("song", "24\n"), ("sound", "24 jump\n")] {
            let samples = heard(&sandbox, &format!("level.txt --mod {layer}"), replay);
            let pitch = pitch(&samples[samples.len() / 2..], samples.len() / 2 * 60 / 24);
            assert!((430..=450).contains(&pitch), "{format} as a {layer}: {pitch} Hz");
        }
    }
}

#[test]
fn a_mod_s_music_obeys_its_loop_points_and_bad_ones_are_named() {
    let sandbox = with_level("music none", &["....", "....", ".@..", "####"]);
    let read = |name| fs::read(in_repository(&format!("tests/engine/saltwind/sounds/{name}"))).unwrap();
    sandbox.write("good/music/none.ogg", read("looped.ogg"));
    let samples = heard(&sandbox, "level.txt --mod good", "360\n");
    let is_intro = |half_second: &[i16]| (490..=510).contains(&pitch(half_second, 48_000));
    assert_eq!(Vec::from_iter(samples.chunks(48_000).map(is_intro)).iter().rposition(|&is| is), Some(0));

    // Controller 111 becomes a loop of three passes.
    let mut counted = read("looped.mid");
    let at = counted.windows(2).position(|pair| pair == [0xB0, 111]).unwrap();
    counted[at + 1..at + 3].copy_from_slice(&[116, 3]);
    sandbox.write("bad/music/none.mid", counted);
    let said = warnings(&sandbox, "level.txt --mod bad").replace('\\', "/");
    let warning = "bad/music/none.mid: its controller 116 is 3, and only an endless loop, 0 or 127, is supported, \
        so all of it repeats";
    assert!(said.contains(warning), "{said}");
}

#[test]
fn midi_keeps_its_tempo_changes_and_replaces_music() {
    let track = b"\0\x90\x45\x64\x60\xFF\x51\x03\x03\xD0\x90\x60\x80\x45\0\0\xFF\x2F\0";
    let song = [b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk\0\0\0", &[track.len() as u8][..], track].concat();
    let times =
        |file: &[u8]| Vec::from_iter(midi::parse(file).unwrap().events.iter().map(|event| event.micros));
    assert_eq!(times(&song), [0, 750_000]);
    assert_eq!(times(&midi::encode(&midi::parse(&song).unwrap()).unwrap()), [0, 750_000]);
    assert!(midi::parse(&[&song[..12], &[0x80], &song[13..]].concat()).is_err());

    let sandbox = Sandbox::new();
    sandbox.write("mod/level1/music/play.mid", song);
    let modded = heard(&sandbox, &format!("{CLAW} --mod mod"), "30\n");
    assert!(modded.iter().any(|sample| sample.abs() > 100) && modded != heard(&sandbox, CLAW, "30\n"));
}

#[test]
fn a_broken_file_is_named_and_the_game_goes_on() {
    let sandbox = Sandbox::new();
    let broken = ["images/coin.16x16.png", "sounds/coin.ogg", "music/harbour.mid", "animations/extra.txt"];
    for file in &broken {
        sandbox.write(&format!("mod/{file}"), "half written");
    }
    let said = warnings(&sandbox, "saltwind --level 1 --mod mod");
    assert!(broken.iter().all(|file| said.contains(file.rsplit('/').next().unwrap())), "{said}");
}

/// The retail archive has these, and the game has no use for them.
const LEFTOVERS: [&str; 4] = ["CHORD.mid", "MONOLITH.mid", "RACING", "ROLLER"];

/// The other converted files must all be read, and change nothing that is seen or simulated.
fn assert_converted_files_change_nothing(sandbox: &Sandbox, data: &str, levels: &[u32]) {
    sandbox.run(&format!("extract {data} converted --convert"), "");
    for level in levels {
        let plain = format!("{data} --level {level} --classic --renderer software --size 640x480");
        let modded = format!("{plain} --mod converted");
        let replay = "60 right\n20 jump right\n10 attack\n";
        let said = warnings(sandbox, &modded);
        let said = said.lines().filter(|line| !LEFTOVERS.iter().any(|name| line.contains(name)));
        assert_eq!(Vec::from_iter(said), Vec::from_iter(warnings(sandbox, &plain).lines()));
        assert_eq!(sandbox.play(&modded, replay), sandbox.play(&plain, replay));
        assert!(sandbox.picture(&modded, replay) == sandbox.picture(&plain, replay), "level {level}");
    }
}

#[test]
fn converted_files_work_unchanged_as_a_mod() {
    let sandbox = Sandbox::new();
    assert_converted_files_change_nothing(&sandbox, "claw", &[1]);
    for file in [
        "CLAW/IMAGES/FRAME001.png",
        "CLAW/ANIS/WALK.txt",
        "LEVEL1/MUSIC/PLAY.mid",
        "LEVEL1/PALETTES/MAIN.gpl",
    ] {
        assert!(sandbox.path("converted").join(file).is_file(), "{file}");
    }
    assert!(heard(&sandbox, CLAW, "90\n") == heard(&sandbox, &format!("{CLAW} --mod converted"), "90\n"));
}

#[test]
#[cfg(unix)]
#[ignore = "needs Captain Claw in $PALCADE_DATA/claw-disc"]
fn the_retail_game_s_converted_files_work_unchanged_as_a_mod() {
    let sandbox = Sandbox::new();
    let data = std::path::PathBuf::from(std::env::var_os("PALCADE_DATA").unwrap());
    std::os::unix::fs::symlink(data.join("claw-disc"), sandbox.path("retail")).unwrap();
    assert_converted_files_change_nothing(&sandbox, "retail", &Vec::from_iter(1..=14));
}
