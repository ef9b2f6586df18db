use super::install::Install;
use crate::chinese::Script;
use crate::formats::codepage::Codepage;
use crate::formats::text;
use crate::rpg::content::Text;
use crate::vfs::FileError;

/// The dialog, without the line breaks and padding that fitted it to the original's box.
pub fn lines(install: &Install, encoding: Option<Codepage>) -> Result<(Vec<Text>, Script), FileError> {
    let raw = match ["oldtalk.grp", "talkutf8.txt"]
        .into_iter()
        .find(|name| install.files.contains(name) && install.parts("talk").is_empty())
    {
        Some("talkutf8.txt") => {
            return Ok((
                text::decode(&install.read("talkutf8.txt")?).lines().map(tidy).collect(),
                Script::Simplified,
            ));
        }
        Some(name) => install.read(name)?.split(|&byte| byte == b'\n').map(Vec::from).collect(),
        None => install.archive("talk", |bytes| {
            Ok(bytes.iter().take_while(|&&byte| byte != 0).map(|byte| !byte).collect::<Vec<_>>())
        })?,
    };
    let codepage = encoding.unwrap_or_else(|| Codepage::detect(raw.iter().map(Vec::as_slice)));
    let script = if codepage == Codepage::Gbk { Script::Simplified } else { Script::Traditional };
    Ok((raw.iter().map(|line| tidy(&codepage.decode(line))).collect(), script))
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
