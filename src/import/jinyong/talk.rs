use super::install::Install;
use crate::formats::codepage::Codepage;
use crate::formats::text;
use crate::rpg::content::Text;
use crate::text::Script;
use crate::vfs::FileError;

/// The dialog, without the line breaks and padding that fitted it to the original's box.
pub fn lines(install: &Install, encoding: Option<Codepage>) -> Result<(Vec<Text>, Script), FileError> {
    let lines = read(install, encoding)?;
    let script = Script::of(lines.iter().flat_map(|line| line.chars()));
    Ok((lines.iter().map(|line| tidy(line)).collect(), script))
}

fn read(install: &Install, encoding: Option<Codepage>) -> Result<Vec<String>, FileError> {
    let stands_in = |name| install.files.contains(name) && !install.has_archive("talk");
    let raw: Vec<Vec<u8>> = if stands_in("oldtalk.grp") {
        install.files.read("oldtalk.grp")?.split(|&byte| byte == b'\n').map(Vec::from).collect()
    } else if stands_in("talkutf8.txt") {
        return Ok(text::decode(&install.files.read("talkutf8.txt")?).lines().map(String::from).collect());
    } else {
        let unmask = |bytes: &[u8]| bytes.iter().take_while(|&&byte| byte != 0).map(|byte| !byte).collect();
        install.archive("talk", |bytes| Ok(unmask(bytes)))?
    };
    let codepage = encoding.unwrap_or_else(|| Codepage::detect(raw.iter().map(Vec::as_slice)));
    Ok(raw.iter().map(|line| codepage.decode(line)).collect())
}

/// Also mends the quotation marks, which are all closing ones.
fn tidy(line: &str) -> Text {
    let line = line.replace("**", "\n").replace(['*', '\u{3000}'], "").replace("  ", "");
    let mut marks = if line.contains('“') { ['”'; 2] } else { ['“', '”'] }.into_iter().cycle();
    String::from_iter(
        line.trim().chars().filter_map(|letter| if letter == '”' { marks.next() } else { Some(letter) }),
    )
    .into()
}
