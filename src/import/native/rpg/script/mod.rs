//! The scripts that authors write. A line is a command and its words, and `end` closes a block.

mod compiler;
mod line;

use std::collections::VecDeque;

use line::Line;

use super::linker::{Kind, Linker, TextFile};
use super::mistakes::Mistake;
use crate::rpg::content::Id;
use crate::rpg::world::GameData;

/// One script, not yet compiled.
pub struct ScriptSource {
    id: Id,
    file: TextFile,
    lines: VecDeque<Line>,
}

/// Cuts a file at each `script NAME`, and declares the names.
pub fn split(file: TextFile, linker: &mut Linker) -> Vec<ScriptSource> {
    linker.file = file.clone();
    let mut scripts: Vec<ScriptSource> = Vec::new();
    let mut offset = 0;
    for text in file.text.split_inclusive('\n') {
        let mut line = Line::new(text, offset);
        offset += text.len();
        if line.is_finished() {
            continue;
        }
        if line.accept("script") {
            let name = line.word();
            line.remark_on_rest(linker);
            let id = linker.declare(Kind::Script, &name);
            scripts.push(ScriptSource { id, file: file.clone(), lines: VecDeque::new() });
        } else if let Some(script) = scripts.last_mut() {
            script.lines.push_back(line);
        } else {
            linker.mistake(&line.word(), Mistake::OutsideScript);
        }
    }
    scripts
}

impl ScriptSource {
    /// Every name must have been declared, and the tables defined.
    pub fn compile(self, content: &mut GameData, linker: &mut Linker) {
        linker.file = self.file;
        let ops = compiler::compile(self.lines, content, linker);
        content.scripts.insert(self.id, ops.into());
    }
}
