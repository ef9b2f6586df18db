//! Reads an instruction's words as typed operands.

use glam::IVec2;

use crate::rpg::content::{Id, Plane};

/// Declares an instruction set: each line is an opcode, its name, and its operands in the order of their words.
/// It makes an enum, and the `decode` that reads one.
macro_rules! define_instructions {
    (
        $(#[$set_doc:meta])*
        enum $set:ident {
            $($(#[$doc:meta])* $opcode:pat => $name:ident $({ $($operand:ident: $kind:ty),* $(,)? })?,)*
        }
    ) => {
        $(#[$set_doc])*
        pub enum $set {
            $($(#[$doc])* $name $({ $($operand: $kind),* })?,)*
        }

        impl $set {
            /// `None` if the set has no such opcode.
            pub fn decode(opcode: i16, words: &mut OperandReader) -> Option<Self> {
                match opcode {
                    $($opcode => Some(Self::$name $({ $($operand: words.read()),* })?),)*
                    _ => None,
                }
            }
        }
    };
}

pub(super) use define_instructions;

/// A cursor over the words that follow an opcode.
pub struct OperandReader<'a> {
    words: &'a [i16],
    words_read: usize,
    /// In a mod's instruction, a bit for each operand still to come that may name a variable.
    pub variable_mask: i16,
}

impl<'a> OperandReader<'a> {
    /// `words` must be as many as the longest instruction of the set has.
    pub fn new(words: &'a [i16]) -> Self {
        Self { words, words_read: 0, variable_mask: 0 }
    }

    pub fn read<T: Operand>(&mut self) -> T {
        T::read(self)
    }

    pub fn words_read(&self) -> usize {
        self.words_read
    }
}

/// What one or more words of an instruction can stand for.
pub trait Operand {
    fn read(words: &mut OperandReader) -> Self;
}

impl Operand for i16 {
    fn read(words: &mut OperandReader) -> Self {
        let word = words.words[words.words_read];
        words.words_read += 1;
        word
    }
}

impl Operand for i32 {
    fn read(words: &mut OperandReader) -> Self {
        words.read::<i16>().into()
    }
}

impl Operand for Id {
    fn read(words: &mut OperandReader) -> Self {
        Self(words.read())
    }
}

/// A negative number means the present scene, or the event that fired.
impl Operand for Option<Id> {
    fn read(words: &mut OperandReader) -> Self {
        Id::numbered(words.read::<i16>())
    }
}

impl Operand for IVec2 {
    fn read(words: &mut OperandReader) -> Self {
        Self::from_array(words.read())
    }
}

impl Operand for Plane {
    fn read(words: &mut OperandReader) -> Self {
        scene_plane(words.read())
    }
}

impl<T: Operand, const N: usize> Operand for [T; N] {
    fn read(words: &mut OperandReader) -> Self {
        std::array::from_fn(|_| words.read())
    }
}

/// A number that is out of range stands for the nearest plane.
pub fn scene_plane(number: i16) -> Plane {
    let last = Plane::OF_SCENES.len() - 1;
    Plane::OF_SCENES[(number.max(0) as usize).min(last)]
}

/// Whether a scene's plane holds picture numbers, which are doubled, and not events or heights.
pub fn holds_pictures(plane: Plane) -> bool {
    matches!(plane, Plane::Ground | Plane::Wall | Plane::Overlay)
}
