//! What a mod of Heroes of Jin Yong keeps between its instructions: variables, and what it has drawn.

use std::collections::BTreeMap;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::formats::grp;
use crate::rpg::content::{Pic, Text};

/// The variable that comparisons set. It is 0 for true.
const FLAG: i16 = 0x7000;
const MAX_STRING_WORDS: i16 = 1000;
const MAX_SKETCHES: usize = 1000;

/// What a mod has drawn, on the original's screen of 320x200.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sketch {
    Text(IVec2, Text),
    /// Its corner and its size.
    Panel(IVec2, IVec2),
    Picture(IVec2, Pic),
}

/// A mod's variables. Strings lie in them two bytes to a word.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    /// Those that are not here are 0.
    variables: BTreeMap<i16, i16>,
    /// Words of records that no rule reads, where mods keep their own numbers.
    pub spare: BTreeMap<String, i16>,
    pub sketches: Vec<Sketch>,
}

impl Memory {
    pub fn get(&self, variable: i16) -> i16 {
        self.variables.get(&variable).copied().unwrap_or(0)
    }

    pub fn set(&mut self, variable: i16, value: i16) {
        if value == 0 {
            self.variables.remove(&variable);
        } else {
            self.variables.insert(variable, value);
        }
    }

    pub fn clear(&mut self) {
        self.variables.clear();
    }

    pub fn flag(&self) -> bool {
        self.get(FLAG) == 0
    }

    pub fn set_flag(&mut self, holds: bool) {
        self.set(FLAG, if holds { 0 } else { 1 });
    }

    /// Up to its closing NUL.
    pub fn string(&self, start: i16) -> Vec<u8> {
        let words = (0..MAX_STRING_WORDS).map(|offset| self.get(start.wrapping_add(offset)));
        words.flat_map(i16::to_le_bytes).take_while(|&byte| byte != 0).collect()
    }

    pub fn set_string(&mut self, start: i16, bytes: &[u8]) {
        let kept = &bytes[..bytes.len().min(2 * MAX_STRING_WORDS as usize)];
        // Of these two NULs, one closes the string, and the other may be needed to fill its last word.
        let terminated = [kept, &[0, 0]].concat();
        for (offset, word) in (0..).zip(grp::words(&terminated)) {
            self.set(start.wrapping_add(offset), word);
        }
    }

    /// Drawing the same thing again only brings it to the top.
    pub fn sketch(&mut self, sketch: Sketch) {
        self.sketches.retain(|drawn| *drawn != sketch);
        if self.sketches.len() < MAX_SKETCHES {
            self.sketches.push(sketch);
        }
    }
}
