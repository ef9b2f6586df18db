use std::collections::BTreeMap;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::rpg::content::{Pic, Text};

const FLAG: i16 = 0x7000;
const MAX_STRING_BYTES: i32 = 2000;
const MAX_SKETCHES: usize = 1000;

/// What a mod has drawn, on the original's screen of 320x200.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sketch {
    Text(IVec2, Text),
    Panel(IVec2, IVec2),
    Picture(IVec2, Pic),
}

/// A mod's variables. Strings lie in them two bytes to a word.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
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
        match value {
            0 => self.variables.remove(&variable),
            _ => self.variables.insert(variable, value),
        };
    }

    pub fn clear(&mut self) {
        self.variables.clear();
    }

    pub fn flag(&self) -> bool {
        self.get(FLAG) == 0
    }

    pub fn set_flag(&mut self, holds: bool) {
        self.set(FLAG, (!holds).into());
    }

    pub fn string(&self, start: i16) -> Vec<u8> {
        let words = (0..MAX_STRING_BYTES / 2).map(|at| self.get(start.wrapping_add(at as i16)));
        words.flat_map(i16::to_le_bytes).take_while(|&byte| byte != 0).collect()
    }

    pub fn set_string(&mut self, start: i16, bytes: &[u8]) {
        let bytes = &bytes[..bytes.len().min(MAX_STRING_BYTES as usize)];
        for (at, word) in (0..).zip(crate::formats::grp::words(&[bytes, &[0, 0]].concat())) {
            self.set(start.wrapping_add(at), word);
        }
    }

    pub fn sketch(&mut self, sketch: Sketch) {
        self.sketches.retain(|drawn| *drawn != sketch);
        if self.sketches.len() < MAX_SKETCHES {
            self.sketches.push(sketch);
        }
    }
}
