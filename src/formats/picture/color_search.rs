//! Finds the index that shows each colour of a picture, and tells the artist what is lost.

use std::collections::HashSet;

use crate::base::{Matcher, Rgb};

/// The renderers draw a pixel or leave it out. This is the least opacity that is drawn.
pub const HALF_OPAQUE: u8 = 128;
/// Past this many searches, close colours share one, so that noise cannot take minutes.
const MAX_EXACT_SEARCHES: usize = 1 << 17;
const MAX_LOSSES_COUNTED: usize = 1 << 16;
/// Tools widen 6-bit colours in ways that differ by this much.
const TOLERANCE: u8 = 3;

/// The search for the nearest colour, which remembers its answers.
pub struct ColorSearch {
    matcher: Matcher<u8>,
    /// One more than the index of every 24-bit colour, or 0 until it is known. Untouched pages cost no memory.
    known: Vec<u16>,
    searches: usize,
}

impl ColorSearch {
    /// A colour that is among the choices more than once gets the first of its indices.
    pub fn new(choices: &[(Rgb, u8)]) -> Self {
        let matcher = Matcher::new(choices.iter().copied());
        let mut search = Self { matcher, known: vec![0; 1 << 24], searches: 0 };
        for &(color, index) in choices {
            search.add_exact(color, index);
        }
        search
    }

    /// Gives an index to exactly this colour, unless that has one.
    pub fn add_exact(&mut self, color: Rgb, index: u8) {
        if self.known_index(color).is_none() {
            self.known[color.to_u32() as usize] = u16::from(index) + 1;
        }
    }

    /// `None` if there are no choices.
    pub fn index_of(&mut self, color: Rgb) -> Option<u8> {
        let wanted = if self.searches < MAX_EXACT_SEARCHES { color } else { coarse(color) };
        self.known_index(color).or(self.known_index(wanted)).or_else(|| {
            let index = self.matcher.nearest(wanted)?;
            self.add_exact(wanted, index);
            self.searches += 1;
            Some(index)
        })
    }

    fn known_index(&self, color: Rgb) -> Option<u8> {
        self.known[color.to_u32() as usize].checked_sub(1).map(|index| index as u8)
    }
}

/// What a picture has that indices cannot show.
#[derive(Default)]
pub struct Losses {
    colors: HashSet<Rgb>,
    has_partial_alpha: bool,
}

impl Losses {
    /// Counts a colour that the palette lacks.
    pub fn add_color(&mut self, color: Rgb) {
        if self.colors.len() < MAX_LOSSES_COUNTED {
            self.colors.insert(color);
        }
    }

    pub fn add_alpha(&mut self, alpha: &[u8]) {
        self.has_partial_alpha |= alpha.iter().any(|alpha| (1..u8::MAX).contains(alpha));
    }

    /// Tells of all so far, and forgets them.
    pub fn take_remarks(&mut self) -> Vec<String> {
        let Self { colors, has_partial_alpha } = std::mem::take(self);
        let mut remarks = Vec::new();
        let lost = colors.len();
        if lost > 0 {
            let at_least = if lost == MAX_LOSSES_COUNTED { "at least " } else { "" };
            remarks.push(format!(
                "{at_least}{lost} of its colours are not in the palette, and became the nearest that are"
            ));
        }
        if has_partial_alpha {
            let remark =
                "it is partly transparent in places: under half opacity is left out, and the rest is solid";
            remarks.push(remark.into());
        }
        remarks
    }
}

/// Whether two colours may be the same one, as different tools write it.
pub fn is_alike(first: Rgb, second: Rgb) -> bool {
    first.0.abs_diff(second.0).max(first.1.abs_diff(second.1)).max(first.2.abs_diff(second.2)) <= TOLERANCE
}

/// The middle of the 4 by 4 by 4 colours that this one is among.
fn coarse(Rgb(red, green, blue): Rgb) -> Rgb {
    let middle = |channel: u8| channel / 4 * 4 + 2;
    Rgb(middle(red), middle(green), middle(blue))
}
