//! The animations that a picture's own file gives.

use crate::formats::FormatError;
use crate::formats::ani::{Record, Repeat, Step};
use crate::formats::ani_text::MAX_RECORDS_IN_ALL;
use crate::formats::picture::Document;

/// One for each tag, by its name, and one of all the frames, whose name is empty.
/// `records_left` is how many more records may be made, and is counted down.
pub fn animations(
    document: &Document,
    first_number: i32,
    records_left: &mut usize,
) -> Result<Vec<(String, Vec<Record>)>, FormatError> {
    let whole = document.whole();
    let whole = (document.frame_count() > 1).then_some(&whole);

    let mut animations = Vec::new();
    for tag in whole.into_iter().chain(&document.tags) {
        let mut records = Vec::new();
        let sequence = tag.sequence();
        for &frame in sequence.iter().cycle().take(tag.played_count()) {
            let number = i64::from(first_number) + frame as i64;
            let param = number
                .try_into()
                .map_err(|_| FormatError::Invalid { what: "a frame's number", value: number })?;
            // A record lasts half a minute at most.
            let mut millis_left = document.durations[frame].as_millis();
            while millis_left > 0 {
                let millis = i16::try_from(millis_left).unwrap_or(i16::MAX);
                millis_left -= millis as u128;
                *records_left = records_left.checked_sub(1).ok_or_else(too_many)?;
                records.push(Record { step: Step::TO_PARAM, param, millis, ..Record::default() });
            }
        }
        if let Some(last) = records.last_mut().filter(|_| tag.repeats.is_some()) {
            last.repeat = Repeat::STOP;
        }
        animations.push((tag.name.trim().replace(' ', "_"), records));
    }
    Ok(animations)
}

fn too_many() -> FormatError {
    let limit = MAX_RECORDS_IN_ALL as u64;
    FormatError::TooLarge { what: "the number of frames in all animations", value: limit + 1, limit }
}
