//! What a map has that play leaves out.

use std::collections::BTreeSet;
use std::fmt::Display;

const MAX_REMARKS: usize = 100;

/// Each remark is kept once.
#[derive(Default)]
pub struct Remarks(BTreeSet<String>);

impl Remarks {
    pub fn add(&mut self, remark: impl Display) {
        self.0.insert(if self.is_full() {
            "there is more that is left out".into()
        } else {
            remark.to_string()
        });
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= MAX_REMARKS
    }

    pub fn into_vec(self) -> Vec<String> {
        self.0.into_iter().collect()
    }
}
