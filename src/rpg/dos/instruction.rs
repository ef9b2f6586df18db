//! The original's 68 instructions, as they are stored.

use glam::IVec2;

use super::operands::{Operand, OperandReader, define_instructions};
use crate::rpg::content::{Id, Plane};

/// In the longest instruction, with its opcode.
pub const MAX_WORDS: usize = 14;

/// For yes and for no, in words from the end of the instruction.
pub type Jumps = [i32; 2];

/// An event that shows a run of pictures. With no event, the hero does.
pub struct Animation {
    pub event: Option<Id>,
    pub first_picture: i32,
    pub last_picture: i32,
}

impl Operand for Animation {
    fn read(words: &mut OperandReader) -> Self {
        Self { event: words.read(), first_picture: words.read(), last_picture: words.read() }
    }
}

define_instructions! {
    /// A scene of `None` is the present one, and an event of `None` the one that fired.
    enum Instruction {
        0 => Redraw,
        1 => Say { line: i32, head: Id, style: i32 },
        2 => GiveItem { item: Id, count: i32 },
        /// Overwrites the words of an event's record.
        3 => EditEvent { scene: Option<Id>, event: i32, words: [i16; 11] },
        4 => IfUsingItem { item: Id, jumps: Jumps },
        5 => AskToFight { jumps: Jumps },
        6 => Fight { battle: Id, won: i32, lost: i32, lenient: i32 },
        7 => Stop,
        8 => SetPartingMusic { music: Id },
        9 => AskToJoin { jumps: Jumps },
        10 => Join { role: Id },
        11 => AskToStay { jumps: Jumps },
        12 => Rest,
        13 => FadeIn,
        14 => FadeOut,
        15 => Die { _unused: i16 },
        16 => IfInParty { role: Id, jumps: Jumps },
        17 => SetCell { scene: Option<Id>, plane: Plane, cell: IVec2, value: i16 },
        18 | 43 => IfHasItem { item: Id, jumps: Jumps },
        19 => PlaceHero { cell: IVec2 },
        20 => IfPartyIsFull { jumps: Jumps },
        21 => Leave { role: Id },
        22 => DrainParty,
        23 => SetPoisoning { role: Id, value: i32 },
        24 => LoadOrQuit,
        25 => Pan { from: IVec2, to: IVec2 },
        /// Adds to the numbers of an event's three scripts.
        26 => AdvanceEvent { scene: Option<Id>, event: Option<Id>, by: [i16; 3] },
        27 => Animate { animation: Animation },
        28 => IfMorality { role: Id, least: i32, most: i32, jumps: Jumps },
        29 => IfAttack { role: Id, least: i32, _unused: i16, jumps: Jumps },
        /// Only the difference counts: the hero walks from wherever he is.
        30 => Walk { from: IVec2, to: IVec2 },
        31 => IfHasMoney { amount: i32, jumps: Jumps },
        32 => AdjustItem { item: Id, count: i32 },
        33 => Learn { role: Id, skill: Id, quiet: i32 },
        34 => RaiseAptitude { role: Id, by: i32 },
        /// A negative slot is the first free one.
        35 => SetSkill { role: Id, slot: i32, skill: Id, mastery: i32 },
        36 => IfHeroSex { sex: i32, jumps: Jumps },
        37 => RaiseMorality { by: i32 },
        38 => ReplaceInPlane { scene: Option<Id>, plane: Plane, old: i16, new: i16 },
        39 => OpenScene { scene: Id },
        40 => Face { facing: i32 },
        41 => GiveToRole { role: Id, item: Id, count: i32 },
        42 => IfAnyWoman { jumps: Jumps },
        44 => AnimatePair { lead: Animation, second: Animation },
        45 => RaiseSpeed { role: Id, by: i32 },
        46 => RaiseMaxMp { role: Id, by: i32 },
        47 => RaiseAttack { role: Id, by: i32 },
        48 => RaiseMaxHp { role: Id, by: i32 },
        49 => SetMpNature { role: Id, value: i32 },
        /// In the original, five items and two jumps. In mods, a sub-code and its six words.
        50 => FiveItemsOrModOp { words: [i16; 7] },
        51 => Hint,
        52 => ShowMorality,
        53 => ShowFame,
        54 => OpenScenes,
        55 => IfTalkScript { event: Option<Id>, script: Option<Id>, jumps: Jumps },
        56 => RaiseFame { by: i32 },
        57 => StoneDoor,
        58 => Tournament,
        59 => CompanionsLeave,
        60 => IfEventShows { scene: Option<Id>, event: Option<Id>, picture: i16, jumps: Jumps },
        61 => IfAllBooksPlaced { jumps: Jumps },
        62 => Ending { lead: Animation, second: Animation },
        63 => SetSex { role: Id, value: i32 },
        64 => Shop,
        65 => MerchantMovesOn,
        66 => PlayMusic { music: Id },
        67 => PlaySound { sound: Id },
    }
}
