//! The instructions of event scripts. Both a game's own scripts and DOS ones are run as these.

use std::sync::Arc;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::rpg::content::{Access, Facing, Id, KnownSkill, Plane, Stat, Text};

/// A running script keeps its code, so that a save goes on rightly after its author has edited the files.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Code {
    Ops(Arc<[Op]>),
    /// Decoded as it runs, since mods rewrite their next instruction.
    Dos(Arc<[i16]>),
}

impl From<Vec<Op>> for Code {
    fn from(ops: Vec<Op>) -> Self {
        Self::Ops(ops.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Speaker {
    Role(Id),
    /// DOS lines have no speaker's name, and say where their box goes.
    Head {
        figure: Option<Id>,
        on_top: bool,
        on_right: bool,
    },
}

/// Frames for an event to show in turn; with no event, for the hero.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrameTrack {
    pub event: Option<Id>,
    pub first: i32,
    pub last: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum EventEdit {
    /// The words of its DOS record that change.
    Words([Option<i16>; 11]),
    /// Added to the numbers of its three scripts.
    Advance([i16; 3]),
    /// Takes its mark off the map.
    Unmark,
}

/// A place of `None` is the one that the hero is in, and an event of `None` the one that fired.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Condition {
    Not(Box<Condition>),
    All(Vec<Condition>),
    Flag(Id),
    /// The item that the script was set off with.
    Using(Id),
    Has(Id, i32),
    InParty(Id),
    PartyIsFull,
    AnyWoman,
    Within {
        role: Id,
        stat: Stat,
        least: i32,
        most: i32,
    },
    At(Id),
    /// The event has this script for being talked to.
    TalksBy {
        event: Option<Id>,
        script: Option<Id>,
    },
    /// The event's run of frames begins with this one.
    Shows {
        place: Option<Id>,
        event: Option<Id>,
        frame: i32,
    },
    /// The flag that a mod's comparisons set.
    Compared,
}

/// Jumps count from the end of their instruction, in instructions or in DOS words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Op {
    Stop,
    Jump(i32),
    /// The jumps are for a condition that holds, and one that does not.
    Branch(Condition, [i32; 2]),
    /// One of these jumps, at random.
    Pick(Vec<i32>),
    Call(Id),
    Do(Vec<Op>),

    Say(Speaker, Text),
    Notice(Text),
    /// A jump for each answer.
    Ask(Text, Vec<(Text, i32)>),
    /// The jumps are for victory, defeat and flight. A lenient battle teaches even the loser.
    Fight {
        battle: Id,
        lenient: bool,
        jumps: [i32; 3],
    },
    /// The jumps are for having bought something, and nothing.
    Shop(Id, [i32; 2]),
    Defeat,
    Ending(Id),

    Flag(Id, bool),
    Give(Id, i32),
    /// As `Give`, but silent.
    Adjust(Id, i32),
    /// Adds to a role's own things.
    Carry {
        role: Id,
        item: Id,
        count: i32,
    },
    Join(Id),
    Leave(Id),
    /// For those who are not poisoned, and less injured than this; with none, for all.
    Rest(Option<i32>),
    /// Takes all of the party's MP.
    DrainParty,
    Set(Id, Stat, i32),
    Raise {
        role: Id,
        stat: Stat,
        by: i32,
        announce: bool,
    },
    /// Tells the player a role's stat.
    Report(Id, Stat),
    Learn {
        role: Id,
        known: KnownSkill,
        place: Option<usize>,
        announce: bool,
    },

    Event {
        place: Option<Id>,
        event: Option<Id>,
        edit: EventEdit,
    },
    Cell {
        place: Option<Id>,
        plane: Plane,
        cell: IVec2,
        value: i16,
    },
    Replace {
        place: Option<Id>,
        plane: Plane,
        old: i16,
        new: i16,
    },
    /// With no place, for every one.
    Admit(Option<Id>, Access),
    /// With no facing, he keeps his.
    Go(Id, IVec2, Option<Facing>),
    /// Puts the hero on a cell of the place that he is in.
    Put(IVec2),
    Face(Facing),
    Hide,

    /// Clears what a mod has drawn.
    Redraw,
    /// To black if true, and otherwise from it.
    Fade(bool),
    /// In ticks.
    Wait(i32),
    /// Moves the camera from one cell to another.
    Pan(IVec2, IVec2),
    /// Walks the hero by so many cells.
    Walk(IVec2),
    /// The first track sets the length.
    Animate(Vec<FrameTrack>),
    Music(Id),
    /// What will play once he leaves the place.
    PartingMusic(Id),
    Sound(Id),
    Effect(Id),

    /// Instruction 50 of mods: a sub-code and its six words.
    Extended(i16, [i16; 6]),
    Unsupported(String),
}

impl Op {
    /// Lays alternatives end to end after the instruction that `head` makes from the jumps to them.
    pub fn fork(head: impl FnOnce(Vec<i32>) -> Self, arms: Vec<Vec<Self>>) -> Vec<Self> {
        let total: usize = arms.iter().map(|arm| arm.len() + 1).sum();
        let mut jumps = Vec::new();
        let mut body = Vec::new();
        for arm in arms {
            jumps.push(body.len() as i32);
            body.extend(arm);
            body.push(Self::Jump((total - body.len() - 1) as i32));
        }
        [head(jumps)].into_iter().chain(body).collect()
    }

    /// Fades out, goes to a cell of a place, and fades in.
    pub fn journey((place, cell): (Id, IVec2), facing: Option<Facing>) -> Vec<Self> {
        vec![Self::Fade(true), Self::Go(place, cell, facing), Self::Fade(false)]
    }

    pub fn when(test: Condition, then: Vec<Self>, otherwise: Vec<Self>) -> Vec<Self> {
        Self::fork(|jumps| Self::Branch(test, [jumps[0], jumps[1]]), vec![then, otherwise])
    }
}
