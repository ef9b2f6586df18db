//! The settings file. Only what the player changes is written, so the rest stays as they left it.

mod read;
mod statements;

use std::path::{Path, PathBuf};

use read::{Reading, Settings, table_of};
use toml::Value;
use toml_edit::{DocumentMut, Key};

use super::Config;
use crate::formats::{FormatError, text};
use crate::runtime::home::{self, Home};
use crate::runtime::library::user_folder;
use crate::vfs::{FileError, read_file};

const TEMPLATE: &str = include_str!("../../../../assets/ui/settings.toml");
const MAX_BYTES: usize = 256 << 10;

/// The default keys differ from system to system.
fn template() -> String {
    let mut document: toml_edit::DocumentMut = TEMPLATE.parse().expect("the template is TOML");
    let keys = Config::default().keys;
    for action in crate::input::Actions::all() {
        let names: toml_edit::Array = keys.of(action).iter().map(ToString::to_string).collect();
        document["keys"][action.name()] = toml_edit::value(names);
    }
    document.to_string()
}

pub struct ConfigFile {
    path: PathBuf,
    /// What `~` stands for.
    user: Option<PathBuf>,
}

impl ConfigFile {
    pub fn new(home: &Home) -> Self {
        Self { path: home.settings(), user: user_folder() }
    }

    /// The settings, and a line of complaint for each slip. A setting with a slip has its default.
    pub fn load(&self) -> (Config, Option<String>) {
        match self.text().and_then(|text| self.read(&Vec::from_iter(text.lines()))) {
            Ok(Reading { config, slips, .. }) => {
                let complaints = slips.into_iter().map(|slip| FileError::new(&self.path, slip).to_string());
                (config, complaints.reduce(|all, complaint| all + "\n" + &complaint))
            }
            Err(error) => (Config::default(), Some(format!("{error}; using the default settings"))),
        }
    }

    /// Gives a new player a file to read.
    pub fn create(&self) -> Result<(), FileError> {
        if self.path.exists() { Ok(()) } else { self.write(&template()) }
    }

    /// Writes the difference.
    pub fn store(&self, before: &Config, after: &Config) -> Result<(), FileError> {
        let before = settings_of(before);
        let mut text = self.text()?;
        for (path, value) in
            settings_of(after).into_iter().filter(|(path, value)| before.get(path) != Some(value))
        {
            let lines = Vec::from_iter(text.lines());
            text = amended(&lines, &self.read(&lines)?, &path, &value, self.user.as_deref());
        }
        self.write(&text)
    }

    fn text(&self) -> Result<String, FileError> {
        if !self.path.exists() {
            return Ok(template());
        }
        let bytes = read_file(&self.path)?;
        if bytes.len() > MAX_BYTES {
            let too_large = FormatError::TooLarge {
                what: "its number of bytes",
                value: bytes.len() as u64,
                limit: MAX_BYTES as u64,
            };
            return Err(FileError::new(&self.path, too_large));
        }
        Ok(text::decode_verbatim(&bytes, None))
    }

    fn read(&self, lines: &[&str]) -> Result<Reading, FileError> {
        read::read(lines, self.user.as_deref()).map_err(|cause| FileError::new(&self.path, cause))
    }

    fn write(&self, text: &str) -> Result<(), FileError> {
        home::replace(&self.path, text.as_bytes())
    }
}

fn settings_of(config: &Config) -> Settings {
    let mut settings = Settings::new();
    read::flatten(Vec::new(), table_of(config).into(), &mut settings);
    settings
}

/// The file's text with one setting changed. Lines of that setting which could not be read become comments.
fn amended(lines: &[&str], reading: &Reading, path: &[String], value: &Value, user: Option<&Path>) -> String {
    let placed =
        || reading.statements.iter().rev().filter_map(|statement| Some((statement, statement.path()?)));
    let line_under = |section: &[String]| format!("{} = {value}", dotted(&path[section.len()..]));
    let heading = &path[..path.len() - 1];
    let own = placed().find(|(statement, at)| !statement.key.is_empty() && at == path);
    let neighbour = placed().find(|(statement, at)| {
        at.starts_with(heading)
            && statement.section.as_ref().is_some_and(|section| heading.starts_with(section))
    });

    let (replaced, fresh) = match (own, neighbour) {
        (Some((own, _)), _) => {
            let typed = &lines[own.lines.clone()];
            let has_slip = reading
                .slips
                .iter()
                .any(|slip| matches!(slip, FormatError::Line { line, .. } if *line == own.lines.start + 1));
            let edited = (!has_slip).then(|| with_value(&typed.join("\n"), path, value, user)).flatten();
            let beside = || {
                let comments = String::from_iter(typed.iter().map(|line| format!("# {line}\n")));
                comments + &line_under(own.section.as_deref().unwrap_or_default())
            };
            (own.lines.clone(), edited.unwrap_or_else(beside))
        }
        (None, Some((last, _))) => {
            (last.lines.end..last.lines.end, line_under(last.section.as_deref().unwrap_or_default()))
        }
        (None, None) => {
            (lines.len()..lines.len(), format!("\n[{}]\n{}", dotted(heading), line_under(heading)))
        }
    };
    [&lines[..replaced.start], &[fresh.trim_end()], &lines[replaced.end..], &[""]].concat().join("\n")
}

fn dotted(names: &[String]) -> String {
    Vec::from_iter(names.iter().map(|name| Key::new(name).to_string())).join(".")
}

/// One statement with another value. Its comments stay, and so does the spelling of a list's other items.
fn with_value(typed: &str, path: &[String], value: &Value, user: Option<&Path>) -> Option<String> {
    let mut document: DocumentMut = typed.parse().ok()?;
    let mut item = document.as_item_mut();
    while item.is_table_like() {
        item = item.as_table_like_mut()?.iter_mut().next()?.1;
    }
    let old = item.as_value_mut()?;
    let mut fresh: toml_edit::Value = value.to_string().parse().ok()?;
    if let Some((old, fresh)) = old.as_array().zip(fresh.as_array_mut()) {
        let meaning =
            |item: &toml_edit::Value| read::as_meant(path, Vec::from_iter(item.as_str()).into(), user);
        for item in fresh.iter_mut() {
            if let Some(typed) = old.iter().find(|typed| meaning(typed) == meaning(item)) {
                item.clone_from(typed);
            }
        }
        fresh.set_trailing(old.trailing().clone());
        fresh.set_trailing_comma(old.trailing_comma());
    }
    *fresh.decor_mut() = old.decor().clone();
    *old = fresh;
    Some(document.to_string())
}

#[cfg(test)]
mod tests {
    use toml::Table;

    use super::*;
    use crate::audio::BankChoice;
    use crate::input::Action;
    use crate::runtime::config::{Percent, Speech, View};

    fn file_of(written: &str) -> (tempfile::TempDir, ConfigFile) {
        let folder = tempfile::tempdir().unwrap();
        let file = ConfigFile { path: folder.path().join("settings.toml"), user: Some("/home/me".into()) };
        std::fs::write(&file.path, written).unwrap();
        (folder, file)
    }

    #[test]
    fn the_template_gives_every_default() {
        let mut written: Table = template().parse().unwrap();
        written.remove("version");
        written.insert("pads".into(), Table::new().into());
        assert_eq!(written, table_of(&Config::default()));
    }

    #[test]
    fn a_change_keeps_comments_and_reads_back() {
        let (_folder, file) = file_of("# mine\n[sound]\n# loud\nmusic   = 80 # not at night\n");
        let (before, complaint) = file.load();
        let mut after = before.clone();
        (after.sound.music, after.picture.crt) = (Percent(20), true);
        after.pads.entry("03ab".into()).or_default().clear(Action::Jump);
        file.store(&before, &after).unwrap();
        assert!(file.text().unwrap().starts_with("# mine\n[sound]\n# loud\nmusic   = 20 # not at night\n"));
        assert_eq!((file.load(), complaint), ((after, None), None));
    }

    #[test]
    fn a_slip_is_told_with_its_line_and_costs_no_other() {
        for (slip, cause) in [
            ("[sound]\nmusic = 800", "line 4: 800 is not from 0 to 100"),
            ("[keys]\njump = ['Spcae']", "line 4: unknown key `Spcae`; did you mean `Space`?"),
            ("vsinc = false", "line 3: unknown setting `vsinc`; did you mean `vsync`?"),
            ("music = 5", "line 3: `music` belongs under [sound]"),
            ("crt = true", "line 3: this replaces line 2"),
            ("vsync ＝ false", "line 3: `＝` is full-width; type `=`"),
            ("view = wide", "line 3: "),
            ("view = \"wide", "line 3: "),
            ("what was this for?", "line 3: "),
            ("[games]\nfolders = ['a',", "line 4: "),
            ("[games]\nfolders = [\n  \"C:\\Games\",\n]", "line 4: "),
            ("[trombone]\nslide = 7", "line 3: unknown heading `trombone`"),
        ] {
            let (_folder, file) = file_of(&format!("[picture]\ncrt = true\n{slip}\n[pad]\nrumble = 5\n"));
            let mut expected = Config::default();
            expected.picture.crt = true;
            expected.pad.rumble = Percent(5);
            let (config, complaint) = file.load();
            let complaint = complaint.unwrap();
            assert_eq!((config, complaint.lines().count()), (expected, 1), "{complaint}");
            assert!(complaint.contains(&format!("settings.toml: {cause}")), "{complaint}");
        }
    }

    #[test]
    fn the_settings_under_a_heading_with_a_slip_apply() {
        for heading in ["[picture", "picture]", "[pictrue]", "【picture】"] {
            let (config, complaint) = file_of(&format!("[sound]\n{heading}\ncrt = true")).1.load();
            assert!(config.picture.crt && complaint.unwrap().contains("line 2: "), "{heading}");
        }
    }

    #[test]
    fn words_are_read_in_any_case_and_paths_from_the_user_s_folder() {
        let (_folder, file) = file_of(
            "[General]\nLanguage = 'English'\ncalm = True\n[picture]\nview = 'CLOSE'\npalette = 'Sepia'\n\
             [sound]\nbank = '~/Banks/GM.sf2'\n[games]\nfolders = [\n'~/Claw', # mine\n'~tmp',\n]",
        );
        let mut expected = Config::default();
        expected.general.language = Speech::English;
        expected.general.calm = true;
        expected.picture.view = View::Close;
        expected.picture.palette = "sepia".into();
        expected.sound.bank = BankChoice::File("/home/me/Banks/GM.sf2".into());
        expected.games.folders = vec!["/home/me/Claw".into(), "~tmp".into()];
        assert_eq!(file.load(), (expected, None));
    }

    #[test]
    fn storing_keeps_every_line_as_it_was_typed() {
        let (_folder, file) =
            file_of("[Sound]\nmusic = loud\nefects = 5\n[games]\nfolders = ['~/Claw'] # mine\n");
        let before = file.load().0;
        let mut after = before.clone();
        after.sound.music = Percent(20);
        after.sound.effects = Percent(30);
        after.games.folders.push("/opt/cove".into());
        file.store(&before, &after).unwrap();
        assert_eq!(
            file.text().unwrap(),
            "[Sound]\n# music = loud\nmusic = 20\nefects = 5\neffects = 30\n[games]\nfolders = ['~/Claw', \"/opt/cove\"] # mine\n"
        );
        assert_eq!(file.load().0, after);
    }

    #[test]
    fn a_newer_file_is_neither_used_nor_changed() {
        let written = "version = 2\n[picture]\ncrt = true";
        let (_folder, file) = file_of(written);
        let (config, complaint) = file.load();
        assert!(config == Config::default() && complaint.unwrap().contains("from a newer palcade"));
        let mut after = config.clone();
        after.general.calm = true;
        assert!(file.store(&config, &after).is_err());
        assert_eq!(file.text().unwrap(), written);
    }
}
