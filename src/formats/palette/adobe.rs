//! Adobe's swatches: ASE, which its programs share, and Photoshop's ACO. Both are big-endian.

use glam::Vec3;

use super::models;
use crate::base::Rgb;
use crate::formats::{FormatError, Reader, Result};

pub const EXCHANGE_SIGNATURE: &[u8] = b"ASEF";
const COLOR_BLOCK: u16 = 0x0001;
const GROUP_START: u16 = 0xC001;
const GROUP_END: u16 = 0xC002;

/// The colour spaces of an ACO. The others are books of inks, whose values are not published.
const RGB: u16 = 0;
const HSB: u16 = 1;
const CMYK: u16 = 2;
const LAB: u16 = 7;
const GREY: u16 = 8;
const WIDE_CMYK: u16 = 9;
const SWATCH_BYTES: usize = 10;
const VERSION_WITH_NAMES: u16 = 2;

/// An ASE's colours in the file's order, whichever group each is in.
pub fn exchange(bytes: &[u8]) -> Result<Vec<Rgb>> {
    let mut file = Reader::new(bytes, "a swatch");
    let stated_blocks = file.skip(EXCHANGE_SIGNATURE.len() + 4).u32_be()?;
    let mut colors = Vec::new();
    // Some writers count a group and all in it as one block.
    let is_block = |rest: &[u8]| {
        rest.first_chunk()
            .is_some_and(|&kind| matches!(u16::from_be_bytes(kind), COLOR_BLOCK | GROUP_START | GROUP_END))
    };
    let mut blocks = 0;
    while blocks < stated_blocks || is_block(file.rest()) {
        blocks += 1;
        let kind = file.u16_be()?;
        if kind == GROUP_END {
            // Its length is 0, and some writers leave that out.
            if file.rest().starts_with(&[0; 4]) {
                file.skip(4);
            }
            continue;
        }
        let length = file.u32_be()? as usize;
        let mut block = Reader::new(file.clone().bytes(length)?, "a swatch's colour");
        let name_bytes = if length == 0 { 0 } else { 2 + 2 * usize::from(block.clone().u16_be()?) };
        if kind == COLOR_BLOCK {
            colors.push(exchange_color(block.skip(name_bytes))?);
        }
        // A group's length may take in its colours.
        file.skip(if kind == GROUP_START { name_bytes.min(length) } else { length });
    }
    Ok(colors)
}

fn exchange_color(block: &mut Reader) -> Result<Rgb> {
    let model = block.text(4)?;
    let mut next = || block.array().map(f32::from_be_bytes);
    Ok(match model.to_ascii_uppercase().trim_end() {
        "RGB" => models::rgb(Vec3::new(next()?, next()?, next()?)),
        "CMYK" => models::cmyk([next()?, next()?, next()?, next()?]),
        "LAB" => models::lab([100.0 * next()?, next()?, next()?]),
        "GRAY" => models::grey(next()?),
        _ => return Err(FormatError::Unsupported(format!("the colour model `{model}`"))),
    })
}

/// An ACO has no signature, but its count must fit its length. Version 2 may follow version 1, or stand alone.
pub fn is_photoshop(bytes: &[u8]) -> bool {
    let mut file = Reader::new(bytes, "a swatch");
    let has_swatches = swatches(&mut file).is_ok_and(|swatches| !swatches.is_empty());
    let rest = file.rest();
    let is_repeated =
        rest.starts_with(&VERSION_WITH_NAMES.to_be_bytes()) && rest.get(2..4) == bytes.get(2..4);
    has_swatches && (rest.is_empty() || is_repeated || rest.starts_with(b"8BIM"))
}

pub fn photoshop(bytes: &[u8]) -> Result<Vec<Rgb>> {
    swatches(&mut Reader::new(bytes, "a swatch"))?.iter().map(photoshop_color).collect()
}

fn swatches(file: &mut Reader) -> Result<Vec<[u8; SWATCH_BYTES]>> {
    let version = file.u16_be()?;
    if !(1..=VERSION_WITH_NAMES).contains(&version) {
        return Err(FormatError::invalid_value("the version of these swatches", version));
    }
    let mut swatches = Vec::new();
    for _ in 0..file.u16_be()? {
        swatches.push(file.array()?);
        if version == VERSION_WITH_NAMES {
            let letters = file.u32_be()? as usize;
            file.bytes(letters.saturating_mul(2))?;
        }
    }
    Ok(swatches)
}

fn photoshop_color(swatch: &[u8; SWATCH_BYTES]) -> Result<Rgb> {
    let (words, _) = swatch.as_chunks();
    let [space, values @ ..]: [u16; 5] = std::array::from_fn(|at| u16::from_be_bytes(words[at]));
    let shares = values.map(|value| f32::from(value) / f32::from(u16::MAX));
    let hundredths = values.map(|value| f32::from(value.cast_signed()) / 100.0);
    Ok(match space {
        // Writers widen a byte by 256 or by 257, and the high byte is right for both.
        RGB => Rgb(words[1][0], words[2][0], words[3][0]),
        HSB => models::hsb([shares[0], shares[1], shares[2]]),
        CMYK => models::cmyk(shares.map(|paper| 1.0 - paper)),
        LAB => models::lab([hundredths[0], hundredths[1], hundredths[2]]),
        // These two are percentages of ink.
        GREY => models::grey(1.0 - hundredths[0] / 100.0),
        WIDE_CMYK => models::cmyk(hundredths.map(|percent| percent / 100.0)),
        _ => {
            return Err(FormatError::Unsupported(format!(
                "a swatch from a book of inks (colour space {space})"
            )));
        }
    })
}
