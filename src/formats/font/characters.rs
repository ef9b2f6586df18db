//! The characters of a text that a font is asked for.

use std::cell::{Cell, RefCell};
use std::fmt::{Display, Write};

use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

/// Appends a text as it is drawn: with its accents composed (NFC), and without the characters that have no picture.
pub fn append_drawn(text: impl Display, drawn: &mut String) {
    thread_local! {
        static AS_WRITTEN: Cell<String> = const { Cell::new(String::new()) };
    }
    let start = drawn.len();
    // A string takes any text. If the content itself fails, what it has written is drawn.
    _ = write!(drawn, "{text}");
    let added = &drawn[start..];
    if added.is_ascii() || !added.contains(is_ignorable) && is_nfc_quick(added.chars()) == IsNormalized::Yes {
        return;
    }

    let mut written = AS_WRITTEN.take();
    written.clear();
    written.push_str(added);
    drawn.truncate(start);
    drawn.extend(written.chars().filter(|&character| !is_ignorable(character)).nfc());
    AS_WRITTEN.set(written);
}

/// Lends a text as [`append_drawn`] makes it, in memory that is used again.
pub fn with_drawn<T>(text: impl Display, read: impl FnOnce(&str) -> T) -> T {
    thread_local! {
        /// There are several, since `read` may call this function too.
        static SPARE: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
    }
    let mut drawn = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
    drawn.clear();
    append_drawn(text, &mut drawn);
    let outcome = read(&drawn);
    SPARE.with_borrow_mut(|spare| spare.push(drawn));
    outcome
}

/// Unicode's `Default_Ignorable_Code_Point`: joiners, variation selectors, marks of direction and the like.
fn is_ignorable(character: char) -> bool {
    matches!(
        u32::from(character),
        0xAD | 0x34F | 0x61C | 0x115F..=0x1160 | 0x17B4..=0x17B5 | 0x180B..=0x180F | 0x200B..=0x200F
            | 0x202A..=0x202E | 0x2060..=0x206F | 0x3164 | 0xFE00..=0xFE0F | 0xFEFF | 0xFFA0 | 0xFFF0..=0xFFF8
            | 0x1BCA0..=0x1BCA3 | 0x1D173..=0x1D17A | 0xE0000..=0xE0FFF
    )
}

#[test]
fn a_call_inside_another_uses_its_memory_again() {
    let inner_address = || with_drawn("outer", |_| with_drawn("inner", str::as_ptr));
    let first = inner_address();
    // Memory that had been freed would go to this.
    let _other = std::hint::black_box(String::from("other"));
    assert_eq!(inner_address(), first);
}
