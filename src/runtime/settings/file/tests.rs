//! Settings files as players type them.

use toml::Table;

use super::read::table_of;
use super::*;
use crate::audio::BankChoice;
use crate::input::Action;
use crate::runtime::palettes::ColorAid;
use crate::runtime::settings::{FilterSetting, LanguageSetting, Percent, ViewSetting};

fn file_of(written: &str) -> (tempfile::TempDir, SettingsFile) {
    let folder = tempfile::tempdir().unwrap();
    let file =
        SettingsFile { path: folder.path().join("settings.toml"), user_folder: Some("/home/me".into()) };
    std::fs::write(&file.path, written).unwrap();
    (folder, file)
}

#[test]
fn the_template_gives_every_default() {
    let mut written: Table = template().parse().unwrap();
    written.remove("version");
    for made_on_use in ["pads", "action_keys", "action_buttons"] {
        written.insert(made_on_use.into(), Table::new().into());
    }
    assert_eq!(written, table_of(&Settings::default()));
}

#[test]
fn a_change_keeps_comments_and_reads_back() {
    let (_folder, file) = file_of("# mine\n[sound]\n# loud\nmusic   = 80 # not at night\n");
    let LoadedSettings { settings: before, mistakes } = file.load();
    assert_eq!(mistakes, None);
    let mut after = before.clone();
    after.sound.music = Percent(20);
    after.picture.filter = FilterSetting::Crt;
    after.pads.entry("03ab".into()).or_default().rebind(Action::Jump, crate::input::Rebinding::Clear);
    file.store(&before, &after).unwrap();
    assert!(file.text().unwrap().starts_with("# mine\n[sound]\n# loud\nmusic   = 20 # not at night\n"));
    assert_eq!(file.load(), LoadedSettings { settings: after, mistakes: None });
}

#[test]
fn a_mistake_is_told_with_its_line_and_costs_no_other() {
    for (mistake, cause) in [
        ("[sound]\nmusic = 800", "line 4: 800 is not from 0 to 100"),
        ("[keys]\njump = ['Spcae']", "line 4: unknown key `Spcae`; did you mean `Space`?"),
        ("vsinc = false", "line 3: unknown setting `vsinc`; did you mean `vsync`?"),
        ("music = 5", "line 3: `music` belongs under [sound]"),
        ("crt = true", "line 3: this replaces line 2"),
        ("crt = 'smooth'", "line 3: `crt` is true or false"),
        ("filter = 'blur'", "line 3: unknown variant `blur`"),
        ("vsync ＝ false", "line 3: `＝` is full-width; type `=`"),
        ("view = wide", "line 3: "),
        ("view = \"wide", "line 3: "),
        ("what was this for?", "line 3: "),
        ("[games]\nfolders = ['a',", "line 4: "),
        ("[games]\nfolders = [\n  \"C:\\Games\",\n]", "line 4: "),
        ("[trombone]\nslide = 7", "line 3: unknown heading `trombone`"),
    ] {
        let (_folder, file) = file_of(&format!("[picture]\ncrt = true\n{mistake}\n[pad]\nrumble = 5\n"));
        let mut expected = Settings::default();
        expected.picture.filter = FilterSetting::Crt;
        expected.pad.rumble = Percent(5);
        let LoadedSettings { settings, mistakes: message } = file.load();
        let message = message.unwrap();
        assert_eq!((settings, message.lines().count()), (expected, 1), "{message}");
        assert!(message.contains(&format!("settings.toml: {cause}")), "{message}");
    }
}

#[test]
fn the_settings_under_a_heading_with_a_mistake_apply() {
    for heading in ["[picture", "picture]", "[pictrue]", "【picture】"] {
        let LoadedSettings { settings, mistakes: message } =
            file_of(&format!("[sound]\n{heading}\ncrt = true")).1.load();
        assert!(
            settings.picture.filter == FilterSetting::Crt && message.unwrap().contains("line 2: "),
            "{heading}"
        );
    }
}

#[test]
fn words_are_read_in_any_case_and_paths_from_the_user_s_folder() {
    let (_folder, file) = file_of(
        "[General]\nLanguage = 'English'\ncalm = True\n[picture]\nview = 'CLOSE'\npalette = 'Sepia'\n\
             [sound]\nbank = '~/Banks/GM.sf2'\n[games]\nfolders = [\n'~/Claw', # mine\n'~tmp',\n]",
    );
    let mut expected = Settings::default();
    expected.general.language = LanguageSetting::English;
    expected.general.calm = true;
    expected.picture.view = ViewSetting::Close;
    expected.picture.palette = "sepia".into();
    expected.sound.bank = BankChoice::File("/home/me/Banks/GM.sf2".into());
    expected.games.folders = vec!["/home/me/Claw".into(), "~tmp".into()];
    assert_eq!(file.load(), LoadedSettings { settings: expected, mistakes: None });
}

#[test]
fn storing_keeps_every_line_as_it_was_typed() {
    let (_folder, file) =
        file_of("[Sound]\nmusic = loud\nefects = 5\n[games]\nfolders = ['~/Claw'] # mine\n");
    let before = file.load().settings;
    let mut after = before.clone();
    after.sound.music = Percent(20);
    after.sound.effects = Percent(30);
    after.games.folders.push("/opt/cove".into());
    file.store(&before, &after).unwrap();
    assert_eq!(
        file.text().unwrap(),
        "[Sound]\n# music = loud\nmusic = 20\nefects = 5\neffects = 30\n[games]\nfolders = ['~/Claw', \"/opt/cove\"] # mine\n"
    );
    assert_eq!(file.load().settings, after);
}

#[test]
fn the_first_release_s_crt_switch_is_the_filter_until_the_menu_replaces_it() {
    let released = include_str!("../../../../tests/engine/player/samples/1.toml");
    for (switch, filter) in [("crt = true", FilterSetting::Crt), ("crt = false", FilterSetting::Pixels)] {
        let written = released.replace("crt = true", switch);
        let (_folder, file) = file_of(&written);
        let LoadedSettings { settings: before, mistakes } = file.load();
        assert_eq!((before.picture.filter, mistakes), (filter, None));

        let mut after = before.clone();
        after.picture.filter = FilterSetting::Smooth;
        file.store(&before, &after).unwrap();
        assert_eq!(
            file.text().unwrap(),
            written.replace(switch, &format!("# {switch}\nfilter = \"smooth\""))
        );
        assert_eq!(file.load(), LoadedSettings { settings: after, mistakes: None });
    }
}

#[test]
fn an_aid_that_was_the_palette_is_the_colour_aid_and_outlives_a_change_of_either() {
    let changes: [fn(&mut Settings); 2] = [
        |settings| settings.picture.palette = "ink".into(),
        |settings| settings.picture.color_aid = ColorAid::Off,
    ];
    for change in changes {
        let (_folder, file) = file_of("[picture]\npalette = 'Tritanopia'\nvsync = false");
        let LoadedSettings { settings: before, mistakes } = file.load();
        assert_eq!(
            (&*before.picture.palette, before.picture.color_aid, mistakes),
            ("own", ColorAid::Tritanopia, None)
        );
        let mut after = before.clone();
        change(&mut after);
        file.store(&before, &after).unwrap();
        assert_eq!(file.load(), LoadedSettings { settings: after, mistakes: None });
    }
}

#[test]
fn a_newer_file_is_neither_used_nor_changed() {
    let written = "version = 2\n[picture]\ncrt = true";
    let (_folder, file) = file_of(written);
    let LoadedSettings { settings, mistakes: message } = file.load();
    assert!(settings == Settings::default() && message.unwrap().contains("from a newer palcade"));
    let mut after = settings.clone();
    after.general.calm = true;
    assert!(file.store(&settings, &after).is_err());
    assert_eq!(file.text().unwrap(), written);
}
