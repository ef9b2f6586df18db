//! The ways in which a file goes wrong.

use std::ops::Range;

use crate::base::Rng;

#[rustfmt::skip]
const NUMBERS: [&str; 16] = [
    "0", "1", "-1", "-200", "255", "256", "1000", "32767", "-32768", "65535", "1000000", "2147483647",
    "-2147483648", "4294967295", "99999999999999999999", "0.5",
];
const PUNCTUATION: [&str; 8] = ["", "\"", "#", "\n", "=", "[]", "金", "\0"];
const HEADER_BYTES: usize = 200;

/// A copy of a good file with up to three things wrong. Text is mostly mistyped, and anything else corrupted.
pub fn damaged(good: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = good.to_vec();
    let is_mistyped = str::from_utf8(good).is_ok() && rng.percent(80);
    for _ in 0..rng.within(1..=3) {
        if is_mistyped { mistype(&mut bytes, rng) } else { corrupt(&mut bytes, rng) }
    }
    bytes
}

/// Leaves the syntax mostly whole, so that the mistake gets past it.
fn mistype(text: &mut Vec<u8>, rng: &mut Rng) {
    match rng.within(0..=9) {
        0..=5 => {
            let number = any_run(u8::is_ascii_digit, text, rng);
            text.splice(number, rng.pick(&NUMBERS).unwrap().bytes());
        }
        6 | 7 => replace_with_another(is_in_word, text, rng),
        8 => replace_with_another(is_in_line, text, rng),
        _ => {
            let line = any_run(is_in_line, text, rng);
            text.drain(line);
        }
    }
}

fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

fn is_in_line(byte: &u8) -> bool {
    *byte != b'\n'
}

/// Puts one word or line of a text in the place of another.
fn replace_with_another(is_in_run: fn(&u8) -> bool, text: &mut Vec<u8>, rng: &mut Rng) {
    let replaced = any_run(is_in_run, text, rng);
    let other = text[any_run(is_in_run, text, rng)].to_vec();
    text.splice(replaced, other);
}

/// Any one stretch of bytes of a kind.
fn any_run(is_in_run: fn(&u8) -> bool, text: &[u8], rng: &mut Rng) -> Range<usize> {
    let starts = (0..text.len()).filter(|&at| is_in_run(&text[at]) && (at == 0 || !is_in_run(&text[at - 1])));
    let start = rng.pick(&Vec::from_iter(starts)).copied().unwrap_or(text.len());
    start..start + text[start..].iter().take_while(|byte| is_in_run(byte)).count()
}

fn corrupt(bytes: &mut Vec<u8>, rng: &mut Rng) {
    // Headers hold most of what can go wrong.
    let reach = if rng.percent(40) { bytes.len().min(HEADER_BYTES) } else { bytes.len() };
    let at = rng.bits() as usize % (reach + 1);
    let span = at..bytes.len().min(at + rng.within(0..=4) as usize);
    let words = [rng.bits(), rng.bits() % 300, u32::MAX, 0x7FFF_7FFF, 0x7FFF_FFFF, 0x8000_8000, 0];
    let word = rng.pick(&words).unwrap().to_le_bytes();
    match rng.within(0..=9) {
        0 => bytes.truncate(at),
        1 => {
            let repeated = bytes[at / 2..at].to_vec();
            bytes.splice(at..at, repeated);
        }
        2 => {
            bytes.splice(span, rng.pick(&NUMBERS).unwrap().bytes());
        }
        3 => {
            bytes.splice(span, rng.pick(&PUNCTUATION).unwrap().bytes());
        }
        _ => bytes[span.clone()].copy_from_slice(&word[..span.len()]),
    }
}
