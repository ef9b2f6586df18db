//! Sounds and music as people's tools save them.

use palcade::internal::formats::{midi, recording};

const MP3: &[u8] = include_bytes!("saltwind/sounds/tone.mp3");
const OGG: &[u8] = include_bytes!("saltwind/sounds/tone.ogg");

fn riff(form: &[u8; 4], chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let mut body = form.to_vec();
    for (tag, bytes) in chunks {
        body.extend([*tag, &(bytes.len() as u32).to_le_bytes()[..], bytes].concat());
        body.resize(body.len().next_multiple_of(2), 0);
    }
    [b"RIFF", &(body.len() as u32).to_le_bytes()[..], &body].concat()
}

fn format(codec: u16, channels: u16, block_bytes: u16, bits: u16) -> Vec<u8> {
    [codec, channels, 8000, 0, 0, 0, block_bytes, bits].map(u16::to_le_bytes).concat()
}

fn wav(format: &[u8], data: &[u8]) -> Vec<u8> {
    riff(b"WAVE", &[(b"fmt ", format), (b"data", data)])
}

fn samples(file: &[u8]) -> Vec<i16> {
    recording::parse(file).unwrap().samples
}

fn refusal(file: &[u8]) -> String {
    recording::parse(file).unwrap_err().to_string()
}

fn with_id3_tag(size: usize, file: &[u8]) -> Vec<u8> {
    let stated = [21, 14, 7, 0].map(|shift| (size >> shift & 0x7F) as u8);
    let art_that_looks_like_sound = MP3.iter().copied().cycle().take(size);
    [b"ID3\x03\0\0", &stated[..], &Vec::from_iter(art_that_looks_like_sound), file].concat()
}

#[test]
fn every_wav_codec_gives_its_samples_plain_or_extensible() {
    let floats = [0.5_f64, -2.0].map(f64::to_le_bytes).concat();
    let cases = [
        (1, 2, 12, &[0x10, 0x20][..], &[0x2010][..]),
        (3, 8, 64, &floats, &[16_383, -32_768]),
        (6, 1, 8, &[0xD5, 0xAA, 0x2A], &[8, 32_256, -32_256]),
        (7, 1, 8, &[0xFF, 0x80, 0x00], &[0, 32_124, -32_124]),
        // Predictor 0 repeats the last sample, and adds each nibble times the step of 16.
        (2, 8, 4, &[0, 16, 0, 200, 0, 100, 0, 0x1F], &[100, 200, 216, 200]),
        // The step is 7, and nibble 4 adds it once and moves it on to 9.
        (0x11, 5, 4, &[100, 0, 0, 0, 0x04], &[100, 107, 108]),
    ];
    for (codec, block_bytes, bits, data, expected) in cases {
        assert_eq!(samples(&wav(&format(codec, 1, block_bytes, bits), data)), expected, "codec {codec}");
        let extension = [&[22, 0, 0, 0, 4, 0, 0, 0], &codec.to_le_bytes()[..], &[0; 14]].concat();
        let extensible = [format(0xFFFE, 1, block_bytes, bits), extension].concat();
        assert_eq!(samples(&wav(&extensible, data)), expected, "codec {codec}, extensible");
    }
    assert_eq!(samples(&wav(&format(0x55, 1, 1, 0), MP3)), samples(MP3));
}

#[test]
fn adpcm_keeps_its_channels_and_its_length() {
    let stereo = format(0x11, 2, 16, 4);
    let block = [[1, 0, 0, 0], [2, 0, 0, 0], [0; 4], [0; 4]].concat();
    assert_eq!(samples(&wav(&stereo, &block)), [1, 2].repeat(9));
    let with_short_end = [&block[..], &block[..8]].concat();
    assert_eq!(samples(&wav(&stereo, &with_short_end)), [1, 2].repeat(10));
    for (stated, frames) in [(12_u32, 12), (0, 18), (1000, 18)] {
        let chunks = [(b"fmt ", &stereo[..]), (b"fact", &stated.to_le_bytes()), (b"data", &block.repeat(2))];
        assert_eq!(samples(&riff(b"WAVE", &chunks)).len(), 2 * frames);
    }
}

#[test]
fn damaged_adpcm_is_no_panic() {
    for codec in [2, 0x11] {
        for (channels, block_bytes) in (0..4).flat_map(|channels| (0..80).map(move |bytes| (channels, bytes)))
        {
            for filler in [0x00, 0x88, 0xFF] {
                let data = [&[0; 8][..], &[filler; 150]].concat();
                let sound = recording::parse(&wav(&format(codec, channels, block_bytes, 4), &data));
                assert!(sound.is_err() || channels > 0 && block_bytes >= 4);
            }
        }
    }
}

#[test]
fn a_wav_plays_unfinished_tagged_or_out_of_order() {
    let format = format(1, 1, 2, 16);
    let data = [1, 0, 2, 0];
    let unfinished = [wav(&format, &[]), data.into()].concat();
    let reversed = riff(b"WAVE", &[(b"data", &data), (b"fmt ", &format)]);
    for file in [unfinished, reversed, with_id3_tag(99, &wav(&format, &data))] {
        assert_eq!(samples(&file), [1, 2]);
    }
    assert!(samples(&riff(b"WAVE", &[(b"fmt ", &format), (b"data", &[]), (b"LIST", b"INFO")])).is_empty());
}

#[test]
fn cover_art_of_any_size_changes_nothing() {
    assert_eq!(samples(&with_id3_tag(5 << 20, &with_id3_tag(300, MP3))), samples(MP3));
}

#[test]
fn ogg_files_that_were_joined_play_in_turn() {
    assert_eq!(samples(&OGG.repeat(2)), samples(OGG).repeat(2));
}

#[test]
fn an_unsupported_codec_is_named() {
    let in_ogg = |header: &[u8]| [&OGG[..28], header].concat();
    for (file, name) in [
        (in_ogg(b"OpusHead"), "Opus"),
        (in_ogg(b"\x7FFLAC"), "FLAC"),
        (with_id3_tag(50, b"fLaC"), "FLAC"),
        (with_id3_tag(50, b"\xFF\xF1\x50\x80"), "AAC"),
        (b"\0\0\0\x20ftypM4A ".into(), "AAC"),
        (b"FORM\0\0\0\0AIFF".into(), "AIFF"),
        (wav(&format(0x31, 1, 65, 0), &[0; 65]), "GSM"),
    ] {
        assert!(refusal(&file).starts_with(name), "{}", refusal(&file));
    }
}

#[test]
fn recordings_are_limited_each_and_together() {
    let minutes = |count: usize| wav(&format(1, 1, 1, 8), &vec![128; count * 60 * 96_000]);
    assert!(refusal(&minutes(26)).contains("over 25 minutes"));
    let mut budget = recording::SampleBudget::default();
    let file = minutes(16);
    assert!(budget.parse(&file).is_ok());
    assert!(budget.parse(&file).unwrap_err().to_string().contains("30 minutes of sound effects in all"));
}

fn midi_file(format: u8, division: [u8; 2], tracks: &[&[u8]]) -> Vec<u8> {
    let mut file = [b"MThd\0\0\0\x06\0", &[format, 0, tracks.len() as u8][..], &division].concat();
    for track in tracks {
        file.extend([b"MTrk", &(track.len() as u32).to_be_bytes()[..], track].concat());
    }
    file
}

/// Each note's key and its time in milliseconds.
fn notes(file: &[u8]) -> Vec<(u8, u64)> {
    midi::parse(file).unwrap().events.iter().map(|event| (event.data[0], event.micros / 1000)).collect()
}

#[test]
fn running_status_lasts_through_any_other_event() {
    for between in [&b"\xFF\x01\x01x"[..], b"\xF0\x02\x7E\xF7", b"\xF7\x01\xFA", b"\xF8", b"\xF2\0\0"] {
        let track = [b"\0\x90\x3C\x64\0", between, b"\x60\x3E\x64\0\xFF\x2F\0"].concat();
        assert_eq!(notes(&midi_file(0, [0, 96], &[&track])), [(60, 0), (62, 500)], "{between:?}");
    }
}

#[test]
fn midi_is_read_wrapped_cut_short_padded_or_timed_by_frames() {
    let track = b"\0\x90\x3C\x64\x64\x3E\x64\0\xFF\x2F\0";
    let plain = midi_file(0, [0, 100], &[track]);
    let wrapped = riff(b"RMID", &[(b"DISP", b"odd"), (b"data", &plain)]);
    let padded = midi_file(0, [0, 100], &[&[&track[..], &[0; 9]].concat()]);
    let by_frames = midi_file(0, [(-25_i8).cast_unsigned(), 8], &[track]);
    for file in [&plain, &wrapped, &plain[..plain.len() - 2], &padded, &by_frames] {
        assert_eq!(notes(file), [(60, 0), (62, 500)]);
    }
    assert_eq!(notes(&midi_file(2, [0, 100], &[track, track])), [(60, 0), (62, 500), (60, 500), (62, 1000)]);
}

#[test]
fn a_damaged_or_endless_midi_track_is_named() {
    let refusal = |track: &[u8]| midi::parse(&midi_file(1, [0, 96], &[b"", track])).unwrap_err().to_string();
    assert!(refusal(b"\0\x3C\x64").contains("track 2: the first status byte is 60"));
    assert!(refusal(b"\0\xFF\x01\x7F\0\x90\x3C\x64\0\x3E\x64").contains("track 2: an event at byte 4"));
    assert!(refusal(&[&b"\0\xC0"[..], &vec![0; 4_000_100]].concat()).contains("the limit is 2000000"));
}
