//! Monolith's ANI: a program that steps through the frames of whichever image set an object has.
//!
//! A code that is none of those named here does what its type's default does.

use super::{FormatError, Reader, Result};

const HEADER_BYTES: usize = 32;
/// Among a record's flags.
const HAS_CUE: u16 = 2;

#[derive(Clone, Debug)]
pub struct Ani {
    /// Left over from the editor; the game ignores it.
    pub image_set: String,
    pub records: Vec<Record>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub flags: u16,
    pub step: Step,
    pub repeat: Repeat,
    pub motion: Motion,
    /// The frame's number or the count of frames, where the step or the repeat needs one.
    pub param: i16,
    pub millis: i16,
    /// A code for the object's logic, such as that a blow lands now.
    pub event: i16,
    /// The motion's x and y.
    pub delta: [i16; 2],
    /// Sound names separated by spaces.
    pub cue: Option<String>,
}

/// Which frame a record shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Step(pub u16);

impl Step {
    pub const SAME: Self = Self(0);
    /// These two wrap round.
    pub const NEXT: Self = Self(1);
    pub const PREVIOUS: Self = Self(2);
    pub const TO_PARAM: Self = Self(3);
    pub const FIRST: Self = Self(4);
    pub const LAST: Self = Self(5);
    pub const FORWARD_BY_PARAM: Self = Self(6);
    pub const BACK_BY_PARAM: Self = Self(7);
}

/// For how long a record is repeated, or where the program goes after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Repeat(pub u16);

impl Repeat {
    pub const ONCE: Self = Self(0);
    pub const UNTIL_PARAM: Self = Self(1);
    pub const UNTIL_FIRST: Self = Self(2);
    pub const UNTIL_LAST: Self = Self(3);
    pub const UNTIL_SECOND: Self = Self(4);
    pub const UNTIL_PENULTIMATE: Self = Self(5);
    /// Goes back to the second record.
    pub const RESUME: Self = Self(7);
    /// Goes back to the first record.
    pub const RESTART: Self = Self(8);
    pub const STOP: Self = Self(9);
}

/// What a record's delta does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Motion(pub u16);

impl Motion {
    /// Shifts the picture, for this record alone.
    pub const SHIFT: Self = Self(1);
    /// Moves the object, the other way if it is mirrored.
    pub const MOVE: Self = Self(2);
    /// Sets the object's position.
    pub const PLACE: Self = Self(3);
}

pub fn parse(bytes: &[u8]) -> Result<Ani> {
    let mut header = Reader::new(bytes, "the header");
    if header.usize()? != HEADER_BYTES {
        return Err(FormatError::NotA("an ANI animation"));
    }
    header.skip(8); // Two words that are 0.
    let record_count = header.usize()?;
    let name_bytes = header.usize()?;

    let mut body = header.at(HEADER_BYTES, "a record");
    let image_set = body.text(name_bytes)?;
    let records = (0..record_count).map(|_| read_record(&mut body)).collect::<Result<_>>()?;
    Ok(Ani { image_set, records })
}

fn read_record(body: &mut Reader) -> Result<Record> {
    let mut record = Record {
        flags: body.u16()?,
        step: Step(body.u16()?),
        repeat: Repeat(body.u16()?),
        motion: Motion(body.u16()?),
        param: body.i16()?,
        millis: body.i16()?,
        event: body.i16()?,
        delta: [body.i16()?, body.i16()?],
        cue: None,
    };
    let _uninitialised = body.u16()?;
    if record.flags & HAS_CUE != 0 {
        record.cue = Some(body.text_to_nul()?);
    }
    Ok(record)
}
