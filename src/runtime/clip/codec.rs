//! Packs frames without loss, quickly enough to be done in play.
//!
//! A frame is cut into blocks of pixels. Most blocks are found in the frame before, in the same place or as
//! far away as a plane has scrolled, and take one byte. Any other takes about a byte a pixel.

const BLOCK_PIXELS: usize = 16;
/// Each plane of a parallax moves by an offset of its own, and so do some sprites.
const RECENT_OFFSETS: usize = 8;
/// A block's first byte is its place among the recent offsets, or one of these.
const NEW_OFFSET: u8 = RECENT_OFFSETS as u8;
const LITERAL: u8 = NEW_OFFSET + 1;
/// A pixel of a literal block is its place among the recent colours, or this and the colour.
const NEW_COLOR: u8 = u8::MAX;
const MAX_BLOCK_BYTES: usize = 1 + 4 * BLOCK_PIXELS;

/// How far a block is looked for, in pixels along each axis.
const SEARCH_REACH: isize = 24;
const SEARCHES_A_FRAME: usize = 64;

/// Each is `0x00RRGGBB`.
type Block = [u32; BLOCK_PIXELS];

/// The length of a buffer for a frame of so many pixels. It is whole blocks.
pub fn padded(pixels: usize) -> usize {
    pixels.next_multiple_of(BLOCK_PIXELS)
}

/// What the packer and the unpacker both know at each point of a frame.
struct Recent {
    /// The last that was used comes first.
    offsets: [i32; RECENT_OFFSETS],
    colors: [u32; 256],
    next_color: u8,
}

impl Recent {
    fn new() -> Self {
        Self { offsets: [0; _], colors: [0; _], next_color: 0 }
    }

    fn use_offset(&mut self, place: usize) {
        if place > 0 {
            self.offsets[..=place].rotate_right(1);
        }
    }

    fn add_offset(&mut self, offset: i32) {
        self.offsets.rotate_right(1);
        self.offsets[0] = offset;
    }

    /// It takes the place of the oldest, which is returned.
    fn add_color(&mut self, color: u32) -> u8 {
        let place = self.next_color;
        self.colors[usize::from(place)] = color;
        self.next_color = (place + 1) % NEW_COLOR;
        place
    }
}

/// The buffer had no room for the frame, and is as it was.
#[derive(Debug)]
pub struct Full;

pub struct Packer {
    /// By a colour's hash, where among the recent colours it may still be.
    places: Vec<u8>,
}

impl Default for Packer {
    fn default() -> Self {
        Self { places: vec![0; 1 << u16::BITS] }
    }
}

impl Packer {
    /// Appends a frame within the capacity that `out` has. Both frames are [`padded`].
    pub fn pack(
        &mut self,
        frame: &[u32],
        before: &[u32],
        width: usize,
        out: &mut Vec<u8>,
    ) -> Result<(), Full> {
        let start = out.len();
        let mut recent = Recent::new();
        let mut next_search = 0;
        for (block, at) in frame.as_chunks().0.iter().zip((0..).step_by(BLOCK_PIXELS)) {
            if out.capacity() - out.len() < MAX_BLOCK_BYTES {
                out.truncate(start);
                return Err(Full);
            }
            let is_at = |offset: i32| block_at(before, at, offset).is_some_and(|old| are_equal(old, block));
            if let Some(place) = recent.offsets.iter().position(|&offset| is_at(offset)) {
                out.push(place as u8);
                recent.use_offset(place);
                continue;
            }
            // A flat block is found anywhere, and so says nothing of how the picture has moved.
            if at >= next_search && block[0] != block[BLOCK_PIXELS - 1] {
                next_search = at + frame.len() / SEARCHES_A_FRAME;
                if let Some(offset) = offsets_in_reach(width).find(|&offset| is_at(offset)) {
                    out.push(NEW_OFFSET);
                    out.extend(offset.to_le_bytes());
                    recent.add_offset(offset);
                    continue;
                }
            }
            self.pack_literal(block, &mut recent, out);
        }
        Ok(())
    }

    fn pack_literal(&mut self, block: &Block, recent: &mut Recent, out: &mut Vec<u8>) {
        const GOLDEN_RATIO: u32 = 0x9E37_79B1;

        out.push(LITERAL);
        for &color in block {
            let place = &mut self.places[(color.wrapping_mul(GOLDEN_RATIO) >> u16::BITS) as usize];
            if recent.colors[usize::from(*place)] == color {
                out.push(*place);
            } else {
                *place = recent.add_color(color);
                let [_, red, green, blue] = color.to_be_bytes();
                out.extend([NEW_COLOR, red, green, blue]);
            }
        }
    }
}

/// Reads one frame that a [`Packer`] wrote, and moves `packed` past it.
pub fn unpack(packed: &mut &[u8], before: &[u32], frame: &mut [u32]) {
    let mut next = || *packed.split_off_first().expect("a frame is packed whole");
    let mut recent = Recent::new();
    for (block, at) in frame.as_chunks_mut().0.iter_mut().zip((0..).step_by(BLOCK_PIXELS)) {
        match next() {
            LITERAL => {
                *block = std::array::from_fn(|_| {
                    let place = match next() {
                        NEW_COLOR => recent.add_color(u32::from_be_bytes([0, next(), next(), next()])),
                        place => place,
                    };
                    recent.colors[usize::from(place)]
                });
                continue;
            }
            NEW_OFFSET => recent.add_offset(i32::from_le_bytes([next(), next(), next(), next()])),
            place => recent.use_offset(place.into()),
        }
        *block = *block_at(before, at, recent.offsets[0]).expect("the packer found it there");
    }
}

#[inline]
fn block_at(frame: &[u32], at: usize, offset: i32) -> Option<&Block> {
    frame.get(at.checked_add_signed(offset as isize)?..)?.first_chunk()
}

/// Most blocks that differ do so at an end, which saves a call.
#[inline]
fn are_equal(first: &Block, second: &Block) -> bool {
    first[0] == second[0] && first[BLOCK_PIXELS - 1] == second[BLOCK_PIXELS - 1] && first == second
}

/// The nearest rows come first.
fn offsets_in_reach(width: usize) -> impl Iterator<Item = i32> {
    let outwards =
        || (1..=2 * SEARCH_REACH + 1).map(|step| if step % 2 == 0 { step / 2 } else { -(step / 2) });
    outwards().flat_map(move |y| outwards().map(move |x| (y * width as isize + x) as i32))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::mix;

    const WIDTH: usize = 200;
    const PIXELS: usize = WIDTH * 151;

    fn frame_of(color_at: impl Fn(u32, u32) -> u32) -> Vec<u32> {
        let color = |pixel: usize| color_at((pixel % WIDTH) as u32, (pixel / WIDTH) as u32) & 0xFF_FFFF;
        Vec::from_iter((0..padded(PIXELS)).map(color))
    }

    fn noise(x: u32, y: u32, colors: u32) -> u32 {
        mix(mix(x + 1000 * y) % colors)
    }

    /// Checks that it comes back as it was.
    fn packed_size(frame: &[u32], before: &[u32]) -> usize {
        let mut packed = Vec::with_capacity(5 * PIXELS);
        Packer::default().pack(frame, before, WIDTH, &mut packed).unwrap();
        let mut rest = &packed[..];
        let mut unpacked = vec![0; frame.len()];
        unpack(&mut rest, before, &mut unpacked);
        assert!(unpacked == frame && rest.is_empty());
        packed.len()
    }

    #[test]
    fn any_colours_come_back_and_a_palette_s_take_a_byte_each() {
        let black = frame_of(|_, _| 0);
        let size_with = |colors| packed_size(&frame_of(|x, y| noise(x, y, colors)), &black);
        assert!(size_with(200) < PIXELS * 12 / 10);
        for colors in [255, 256, 257, u32::MAX] {
            assert!(size_with(colors) <= padded(PIXELS) / BLOCK_PIXELS * MAX_BLOCK_BYTES);
        }
    }

    #[test]
    fn planes_that_scroll_apart_take_little() {
        let scrolled = |by: u32| {
            frame_of(|x, y| if y < 70 { noise(x + by, y, 200) } else { noise(x + 3 * by, y + by, 200) })
        };
        assert_eq!(packed_size(&scrolled(0), &scrolled(0)), padded(PIXELS) / BLOCK_PIXELS);
        assert!(packed_size(&scrolled(2), &scrolled(0)) < PIXELS / 4);
        assert!(packed_size(&scrolled(0), &scrolled(2)) < PIXELS / 4);
    }

    #[test]
    fn a_buffer_that_is_too_small_is_left_as_it_was() {
        let mut packed = Vec::with_capacity(1000);
        packed.push(7);
        let frame = frame_of(|x, y| noise(x, y, 200));
        assert!(Packer::default().pack(&frame, &frame_of(|_, _| 0), WIDTH, &mut packed).is_err());
        assert_eq!((packed.capacity(), packed), (1000, vec![7]));
    }
}
