//! The lines of dialog, which scripts know by their numbers.

use super::install::{Install, TALK_ARCHIVE, TALK_IN_CODEPAGE, TALK_IN_UTF8};
use crate::formats::codepage::Codepage;
use crate::formats::text;
use crate::rpg::content::Text;
use crate::text::Script;
use crate::vfs::FileError;

const IDEOGRAPHIC_SPACE: char = '\u{3000}';

pub struct Dialog {
    pub lines: Vec<Text>,
    /// Whether they are in Simplified or Traditional characters.
    pub script: Script,
}

pub fn read(install: &Install, encoding: Option<Codepage>) -> Result<Dialog, FileError> {
    let lines = read_lines(install, encoding)?;
    let script = Script::of(lines.iter().flat_map(|line| line.chars()));
    let lines = lines.iter().map(|line| pair_quotation_marks(without_layout(line).trim()).into()).collect();
    Ok(Dialog { lines, script })
}

fn read_lines(install: &Install, encoding: Option<Codepage>) -> Result<Vec<String>, FileError> {
    let files = &install.files;
    let encoded: Vec<Vec<u8>> = if install.has_archive(TALK_ARCHIVE) {
        install.archive(TALK_ARCHIVE, |entry| Ok(unmask(entry)))?
    } else if files.contains(TALK_IN_CODEPAGE) {
        files.read(TALK_IN_CODEPAGE)?.split(|&byte| byte == b'\n').map(Vec::from).collect()
    } else {
        return Ok(text::decode(&files.read(TALK_IN_UTF8)?).lines().map(String::from).collect());
    };
    let codepage = encoding.unwrap_or_else(|| Codepage::detect(encoded.iter().map(Vec::as_slice)));
    Ok(encoded.iter().map(|line| codepage.decode(line)).collect())
}

/// The archive stores each byte inverted, but for the closing NUL.
fn unmask(entry: &[u8]) -> Vec<u8> {
    entry.iter().take_while(|&&byte| byte != 0).map(|byte| !byte).collect()
}

/// Drops the line breaks, which are `*`, and the padding that fitted a line to the original's box.
/// Two breaks together part paragraphs.
fn without_layout(line: &str) -> String {
    line.replace("**", "\n").replace(['*', IDEOGRAPHIC_SPACE], "").replace("  ", "")
}

/// The original's quotation marks are all closing ones. A mod's line that has an opening one is left alone.
fn pair_quotation_marks(line: &str) -> String {
    if line.contains('“') {
        return line.into();
    }
    let mut marks = ['“', '”'].into_iter().cycle();
    line.chars().filter_map(|letter| if letter == '”' { marks.next() } else { Some(letter) }).collect()
}
