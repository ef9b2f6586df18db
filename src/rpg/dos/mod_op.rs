//! The sub-codes of instruction 50, which modders made into a small programming language.
//!
//! Each has six words. The first is mostly a mask, whose bits say which of the later operands name a variable
//! and are not constants.

use glam::{IVec2, ivec2};

use super::addresses;
use super::operands::{Operand, OperandReader, define_instructions};
use crate::rpg::content::{Id, Op};
use crate::rpg::world::Memory;

/// The number of one of a mod's variables. A string lies in the variables from there on.
pub type Variable = i16;

define_instructions! {
    /// Words that an instruction does not use are left out at its end.
    enum ModOp {
        0 => Set { result: Variable, value: i16 },
        1 => WriteArray { _mask: Mask, width: Width, array: Variable, index: Value, value: Value },
        2 => ReadArray { _mask: Mask, width: Width, array: Variable, index: Value, result: Variable },
        3 => Arithmetic { _mask: Mask, operator: Operator, result: Variable, left: Variable, right: Value },
        4 => Compare { _mask: Mask, comparison: Comparison, left: Variable, right: Value },
        5 => ClearVariables,
        /// 6 names a variable, and 48 shows variables to the mod's author.
        6 | 48 => Debug,
        8 => LoadLine { _mask: Mask, line: Value, result: Variable },
        9 => FormatNumber { _mask: Mask, result: Variable, pattern: Variable, number: Value },
        10 => StringLength { string: Variable, result: Variable },
        11 => JoinStrings { result: Variable, first: Variable, second: Variable },
        12 => Spaces { _mask: Mask, result: Variable, count: Value },
        16 => WriteRecord { _mask: Mask, table: i16, record: Value, byte_offset: Value, value: Value },
        17 => ReadRecord { _mask: Mask, table: i16, record: Value, byte_offset: Value, result: Variable },
        18 => SetPartyMember { _mask: Mask, slot: Value, role: Value },
        19 => GetPartyMember { _mask: Mask, slot: Value, result: Variable },
        20 => CountItem { _mask: Mask, item: Value, result: Variable },
        21 => WriteEvent { _mask: Mask, scene: Value, event: Value, word: Value, value: Value },
        22 => ReadEvent { _mask: Mask, scene: Value, event: Value, word: Value, result: Variable },
        23 => WriteCell { _mask: Mask, scene: Value, plane: Value, cell: Point, value: Value },
        24 => ReadCell { _mask: Mask, scene: Value, plane: Value, cell: Point, result: Variable },
        25 => WriteAddress { _mask: Mask, _unused: i16, base: Address, value: Value, offset: Value },
        26 => ReadAddress { _mask: Mask, _unused: i16, base: Address, result: Variable, offset: Value },
        27 => LoadName { _mask: Mask, table: i16, record: Value, result: Variable },
        /// Word 0 of the next instruction is its opcode.
        32 => PatchNextInstruction { _mask: Mask, source: Variable, word: Value },
        33 => DrawText { _mask: Mask, string: Variable, corner: Point },
        34 => DrawPanel { _mask: Mask, corner: Point, size: Point },
        35 => AwaitKey { result: Variable },
        36 => AskYesOrNo { _mask: Mask, question: Variable },
        37 => Wait { _mask: Mask, millis: Value },
        38 => Random { _mask: Mask, below: Value, result: Variable },
        /// `lines` is an array of the variables where the lines' strings are. In the original, 40 scrolls.
        39 | 40 => Menu { _mask: Mask, line_count: Value, lines: Variable, result: Variable },
        41 => DrawPicture { _mask: Mask, sheet: PictureSheet, position: Point, picture: Value },
        42 => SetWorldPosition { _mask: Mask, cell: Point },
        43 => CallScript { _mask: Mask, script: Value, arguments: [Value; 4] },
    }
}

impl ModOp {
    pub fn from_words(sub_code: i16, words: [i16; 6]) -> Option<Self> {
        Self::decode(sub_code, &mut OperandReader::new(&words))
    }
}

/// A save holds the instruction as its words, so it is only checked here, and decoded again when it runs.
pub fn to_op(sub_code: i16, words: [i16; 6]) -> Op {
    match ModOp::from_words(sub_code, words) {
        Some(
            ModOp::WriteAddress { base: Address(address), .. }
            | ModOp::ReadAddress { base: Address(address), .. },
        ) if !addresses::is_emulated(address) => {
            Op::Unsupported(format!("instruction 50.{sub_code} at DOS address {address:#X}"))
        }
        Some(_) => Op::Extended(sub_code, words),
        None => Op::Unsupported(format!("instruction 50.{sub_code}")),
    }
}

/// Its lowest bit is for the first [`Value`] after it, and so on.
pub struct Mask;

impl Operand for Mask {
    fn read(words: &mut OperandReader) -> Self {
        words.variable_mask = words.read();
        Self
    }
}

#[derive(Clone, Copy)]
pub enum Value {
    Constant(i16),
    Variable(Variable),
}

impl Operand for Value {
    fn read(words: &mut OperandReader) -> Self {
        let is_variable = words.variable_mask & 1 == 1;
        words.variable_mask >>= 1;
        if is_variable { Self::Variable(words.read()) } else { Self::Constant(words.read()) }
    }
}

impl Value {
    pub fn resolve(self, memory: &Memory) -> i16 {
        match self {
            Self::Constant(value) => value,
            Self::Variable(variable) => memory.get(variable),
        }
    }

    pub fn resolve_id(self, memory: &Memory) -> Id {
        Id(self.resolve(memory).into())
    }
}

pub struct Point {
    x: Value,
    y: Value,
}

impl Operand for Point {
    fn read(words: &mut OperandReader) -> Self {
        Self { x: words.read(), y: words.read() }
    }
}

impl Point {
    pub fn resolve(self, memory: &Memory) -> IVec2 {
        ivec2(self.x.resolve(memory).into(), self.y.resolve(memory).into())
    }
}

/// In the DOS program's memory. Its low word comes first.
pub struct Address(pub i32);

impl Operand for Address {
    fn read(words: &mut OperandReader) -> Self {
        let low = words.read::<i16>().cast_unsigned();
        let high: i32 = words.read();
        Self(high << 16 | i32::from(low))
    }
}

/// Of an array's elements.
pub enum Width {
    Word,
    Byte,
}

impl Operand for Width {
    fn read(words: &mut OperandReader) -> Self {
        if words.read::<i16>() == 1 { Self::Byte } else { Self::Word }
    }
}

impl Width {
    pub fn truncate(self, value: i16) -> i16 {
        match self {
            Self::Word => value,
            Self::Byte => value & 0xFF,
        }
    }
}

pub enum PictureSheet {
    Scene,
    Heads,
}

impl Operand for PictureSheet {
    fn read(words: &mut OperandReader) -> Self {
        if words.read::<i16>() == 1 { Self::Heads } else { Self::Scene }
    }
}

pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    DivideUnsigned,
}

impl Operand for Operator {
    fn read(words: &mut OperandReader) -> Self {
        match words.read::<i16>() {
            0 => Self::Add,
            1 => Self::Subtract,
            2 => Self::Multiply,
            3 => Self::Divide,
            4 => Self::Remainder,
            _ => Self::DivideUnsigned,
        }
    }
}

impl Operator {
    /// Dividing by 0 gives 0.
    pub fn apply(self, left: i16, right: i16) -> i16 {
        match self {
            Self::Add => left.wrapping_add(right),
            Self::Subtract => left.wrapping_sub(right),
            Self::Multiply => left.wrapping_mul(right),
            Self::Divide => left.checked_div(right).unwrap_or(0),
            Self::Remainder => left.checked_rem(right).unwrap_or(0),
            Self::DivideUnsigned => {
                left.cast_unsigned().checked_div(right.cast_unsigned()).unwrap_or(0).cast_signed()
            }
        }
    }
}

pub enum Comparison {
    Less,
    LessOrEqual,
    Equal,
    NotEqual,
    GreaterOrEqual,
    Greater,
    Always,
    Never,
}

impl Operand for Comparison {
    fn read(words: &mut OperandReader) -> Self {
        match words.read::<i16>() {
            0 => Self::Less,
            1 => Self::LessOrEqual,
            2 => Self::Equal,
            3 => Self::NotEqual,
            4 => Self::GreaterOrEqual,
            5 => Self::Greater,
            6 => Self::Always,
            _ => Self::Never,
        }
    }
}

impl Comparison {
    pub fn holds(self, left: i16, right: i16) -> bool {
        match self {
            Self::Less => left < right,
            Self::LessOrEqual => left <= right,
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::GreaterOrEqual => left >= right,
            Self::Greater => left > right,
            Self::Always => true,
            Self::Never => false,
        }
    }
}
