//! The ways in which a file goes wrong.

use std::ops::Range;

use crate::base::Rng;

#[rustfmt::skip]
const NUMBERS: [&str; 16] = [
    "0", "1", "-1", "-200", "255", "256", "1000", "32767", "-32768", "65535", "1000000", "2147483647",
    "-2147483648", "4294967295", "99999999999999999999", "0.5",
];
const MARKS: [&str; 8] = ["", "\"", "#", "\n", "=", "[]", "金", "\0"];

pub fn of(good: &[u8], dice: &mut Rng) -> Vec<u8> {
    let (mut bytes, is_typed) = (good.to_vec(), str::from_utf8(good).is_ok() && dice.percent(80));
    for _ in 0..dice.within(1..=3) {
        if is_typed { mistype(&mut bytes, dice) } else { corrupt(&mut bytes, dice) }
    }
    bytes
}

/// Leaves the syntax mostly whole, so that the mistake gets past it.
fn mistype(text: &mut Vec<u8>, dice: &mut Rng) {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let is_line = |byte: &u8| *byte != b'\n';
    let (span, new) = match dice.within(0..=9) {
        0..=5 => (run_of(u8::is_ascii_digit, text, dice), dice.pick(&NUMBERS).unwrap().as_bytes()),
        6 | 7 => (run_of(is_word, text, dice), &text[run_of(is_word, text, dice)]),
        8 => (run_of(is_line, text, dice), &text[run_of(is_line, text, dice)]),
        _ => (run_of(is_line, text, dice), &[][..]),
    };
    text.splice(span, new.to_vec());
}

/// Any one stretch of bytes of a kind.
fn run_of(kind: fn(&u8) -> bool, text: &[u8], dice: &mut Rng) -> Range<usize> {
    let starts = (0..text.len()).filter(|&at| kind(&text[at]) && (at == 0 || !kind(&text[at - 1])));
    let start = dice.pick(&Vec::from_iter(starts)).copied().unwrap_or(text.len());
    start..start + text[start..].iter().take_while(|byte| kind(byte)).count()
}

fn corrupt(bytes: &mut Vec<u8>, dice: &mut Rng) {
    // Headers hold most of what can go wrong.
    let reach = if dice.percent(40) { bytes.len().min(200) } else { bytes.len() };
    let at = dice.bits() as usize % (reach + 1);
    let span = at..bytes.len().min(at + dice.within(0..=4) as usize);
    let word = [dice.bits(), dice.bits() % 300, u32::MAX, 0x7FFF_7FFF, 0x7FFF_FFFF, 0x8000_8000, 0];
    let word = dice.pick(&word).unwrap().to_le_bytes();
    match dice.within(0..=9) {
        0 => bytes.truncate(at),
        1 => _ = bytes.splice(at..at, bytes[at / 2..at].to_vec()),
        2 => _ = bytes.splice(span, dice.pick(&NUMBERS).unwrap().bytes()),
        3 => _ = bytes.splice(span, dice.pick(&MARKS).unwrap().bytes()),
        _ => bytes[span.clone()].copy_from_slice(&word[..span.len()]),
    }
}
