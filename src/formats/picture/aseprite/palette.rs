//! A palette, as the chunks of successive frames change it.

use crate::base::Rgb;
use crate::formats::bitmap::widen_six_bit;
use crate::formats::{FormatError, Reader, Result, check_limit};

const MAX_COLORS: u64 = 65_536;
const OPAQUE_BLACK: (Rgb, u8) = (Rgb::BLACK, u8::MAX);
const ENTRY_HAS_NAME: u16 = 1;

#[derive(Default)]
pub struct ChangingPalette {
    /// With their opacities. It never shrinks, so that no chunk costs more than its own length.
    entries: Vec<(Rgb, u8)>,
    count: usize,
    /// Files repeat their palette in an old chunk, which has no opacities.
    has_new_chunk: bool,
}

impl ChangingPalette {
    pub fn entries(&self) -> &[(Rgb, u8)] {
        &self.entries[..self.count]
    }

    fn set_count(&mut self, count: usize) -> Result<()> {
        self.count = check_limit("the number of colours", count as u64, MAX_COLORS)?;
        self.entries.resize(count.max(self.entries.len()), OPAQUE_BLACK);
        Ok(())
    }

    pub fn read_chunk(&mut self, mut chunk: Reader) -> Result<()> {
        self.has_new_chunk = true;
        self.set_count(chunk.usize()?)?;
        let first = chunk.usize()?;
        let last = chunk.usize()?;
        chunk.skip(8);
        if last >= self.count {
            return Err(FormatError::invalid_value("the palette's last index", last as i64));
        }
        for index in first..=last {
            let flags = chunk.u16()?;
            let [red, green, blue, alpha] = chunk.array()?;
            self.entries[index] = (Rgb(red, green, blue), alpha);
            if flags & ENTRY_HAS_NAME != 0 {
                let name_bytes = chunk.u16()?;
                chunk.skip(name_bytes.into());
            }
        }
        Ok(())
    }

    /// It is a list of runs of colours, each after a number of colours that stay.
    pub fn read_old_chunk(&mut self, mut chunk: Reader, is_six_bit: bool) -> Result<()> {
        if self.has_new_chunk {
            return Ok(());
        }
        let mut index = 0;
        for _ in 0..chunk.u16()? {
            index += usize::from(chunk.u8()?);
            // A run of 256 is written as 0.
            let length = usize::from(chunk.u8()?.wrapping_sub(1)) + 1;
            self.set_count(self.count.max(index + length))?;
            for _ in 0..length {
                let channels: [u8; 3] = chunk.array()?;
                let [red, green, blue] = if is_six_bit { channels.map(widen_six_bit) } else { channels };
                self.entries[index] = (Rgb(red, green, blue), u8::MAX);
                index += 1;
            }
        }
        Ok(())
    }
}
