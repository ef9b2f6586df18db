//! Monolith's ANI: a program that steps through the frames of whichever image set an object has.

use super::{FormatError, Reader, Result};

const HAS_CUE: u16 = 2;

#[derive(Clone, Debug)]
pub struct Ani {
    /// Left over from the editor; the game ignores it.
    pub image_set: String,
    pub records: Vec<Record>,
}

/// The codes are as stored. `docs/formats.md` gives their meanings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub flags: u16,
    pub step: u16,
    pub repeat: u16,
    pub motion: u16,
    pub param: i16,
    pub millis: i16,
    pub event: i16,
    pub delta: [i16; 2],
    /// Sound names separated by spaces.
    pub cue: Option<String>,
}

/// The codes of a record's `step`: which frame it shows. Any other keeps the frame.
pub mod step {
    pub const NEXT: u16 = 1;
    pub const PREVIOUS: u16 = 2;
    pub const TO_PARAM: u16 = 3;
    pub const TO_FIRST: u16 = 4;
    pub const TO_LAST: u16 = 5;
    pub const FORWARD_BY_PARAM: u16 = 6;
    pub const BACK_BY_PARAM: u16 = 7;
}

/// The codes of its `repeat`: which record comes after it. With any other it is the next.
pub mod repeat {
    pub const UNTIL_PARAM: u16 = 1;
    pub const UNTIL_FIRST: u16 = 2;
    pub const UNTIL_LAST: u16 = 3;
    pub const UNTIL_SECOND: u16 = 4;
    pub const UNTIL_LAST_BUT_ONE: u16 = 5;
    pub const FROM_SECOND_RECORD: u16 = 7;
    pub const FROM_FIRST_RECORD: u16 = 8;
    pub const STOP: u16 = 9;
}

/// The codes of its `motion`: what its `delta` does.
pub mod motion {
    pub const SHIFT_PICTURE: u16 = 1;
    pub const MOVE_BY: u16 = 2;
    pub const MOVE_TO: u16 = 3;
}

pub fn parse(bytes: &[u8]) -> Result<Ani> {
    let mut header = Reader::new(bytes, "the header");
    if header.u32()? != 32 {
        return Err(FormatError::NotA("an ANI animation"));
    }
    let (count, name_len) = (header.skip(8).usize()?, header.usize()?);
    let mut body = header.at(32, "a record");
    let image_set = body.text(name_len)?;
    let records = (0..count).map(|_| record(&mut body)).collect::<Result<_>>()?;
    Ok(Ani { image_set, records })
}

fn record(body: &mut Reader) -> Result<Record> {
    let flags = body.u16()?;
    Ok(Record {
        flags,
        step: body.u16()?,
        repeat: body.u16()?,
        motion: body.u16()?,
        param: body.i16()?,
        millis: body.i16()?,
        event: body.i16()?,
        delta: [body.i16()?, body.i16()?],
        cue: {
            let _uninitialised = body.u16()?;
            (flags & HAS_CUE != 0).then(|| body.text_to_nul()).transpose()?
        },
    })
}
