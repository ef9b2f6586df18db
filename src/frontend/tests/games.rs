//! Finding, starting, saving and leaving games.

use super::Harness;
use crate::base::Language;
use crate::draw::Atlas;
use crate::frontend::Host;
use crate::frontend::search_places;
use crate::import::{self, FoundGame};
use crate::input::TickInput;
use crate::runtime::Playable;
use crate::runtime::settings::LanguageSetting;
use crate::runtime::window::Program;

/// Saltwind's files, under another name.
fn unpack_game(harness: &Harness, folder: &str) {
    let files = import::all_files("saltwind".as_ref()).unwrap();
    for path in files.files_under("") {
        harness.write(&format!("{folder}/{path}"), files.read(path).unwrap());
    }
    let manifest = std::fs::read_to_string(harness.folder.path().join(folder).join("GAME.TOML")).unwrap();
    harness.write(&format!("{folder}/GAME.TOML"), manifest.replace("\"saltwind\"", "\"mine\""));
}

#[test]
fn a_game_is_added_through_the_browser_and_found_again() {
    let mut harness = Harness::at_launcher();
    unpack_game(&harness, "games-elsewhere/box/game");
    harness.write("games-elsewhere/empty/note.md", "");
    harness.frontend.browsed_folder = Some(harness.folder.path().join("games-elsewhere/empty"));
    harness.choose("Add a game/Use this folder");
    assert!(harness.note().contains("no game found"), "{}", harness.note());
    harness.choose("OK/Up a folder");
    harness.keys("Up Enter");
    harness.choose("Use this folder");
    assert_eq!(harness.title(), "mine");

    let stored = harness.stored();
    assert_eq!(stored.games.folders, [harness.folder.path().join("games-elsewhere/box/game")]);
    let mut is_found = false;
    search_places(&harness.frontend.home, &stored).search(|game| {
        is_found = game.id == "mine";
        !is_found
    });
    assert!(is_found);
}

#[test]
fn a_dropped_level_is_played_and_has_saves_of_its_own() {
    let mut harness = Harness::at_launcher();
    harness.drop_file(harness.write("try.txt", include_str!("../../../assets/saltwind/levels/example.txt")));
    harness.keys("F5");
    assert!(
        harness.frontend.host.is_playing()
            && harness.folder.path().join("saves/saltwind/try.txt/quick.save").exists()
    );
}

#[test]
fn mods_are_switched_and_ordered_and_the_lowest_wins() {
    let mut harness = Harness::at_launcher();
    for (name, color) in [("blue", "0000ff\n"), ("red", "ff0000\n")] {
        harness.write(&format!("mods/saltwind/{name}/palettes/harbour.gpl"), color.repeat(256));
    }
    harness.choose("Saltwind/Mods/blue/red");
    harness.keys("Left");
    assert_eq!(harness.rows(), ["red=On", "blue=On", "Add a mod"]);
    assert_eq!(harness.stored().mods["saltwind"], ["red", "blue"].map(std::path::PathBuf::from));
    harness.keys("Esc");
    harness.choose("New game");
    assert_eq!(harness.session().game.palette()[7].to_string(), "0000ff");
}

#[test]
fn leaving_autosaves_and_continue_returns_there() {
    let mut harness = Harness::in_play();
    harness.hold("Right", 40);
    harness.frames(600);
    let left_at = harness.hero_x();
    harness.keys("Esc");
    harness.choose("All games/Saltwind");
    assert!(harness.frontend.menu.has_picture());
    harness.choose("Continue");
    assert!(harness.frontend.host.is_playing() && harness.hero_x() == left_at);
}

#[test]
fn another_run_keeps_the_last_one_s_autosave_and_a_continued_one_does_not() {
    let mut harness = Harness::at_launcher();
    for start in ["Levels/Level 3", "Levels/Level 1", "Continue", "Continue"] {
        harness.choose(&format!("Saltwind/{start}"));
        harness.frames(610);
        harness.keys("Esc");
        harness.choose("All games");
    }
    harness.choose("Saltwind");
    assert_eq!(harness.rows()[..3], ["Continue=just now", "Earlier run 1=just now", "New game"]);
    harness.choose("Load");
    assert_eq!(harness.rows(), ["Autosave=just now", "Earlier run 1=just now"]);
    harness.choose("Earlier run 1");
    assert_eq!(harness.session().game.state()["level"], 3);
}

#[test]
fn going_back_to_an_old_save_keeps_the_autosave_that_was_further_on() {
    let mut harness = Harness::in_play();
    let play_minutes = |harness: &mut Harness, minutes: u32| {
        for _ in 0..minutes * 3600 {
            harness.frontend.host.playthrough.step(TickInput::default()).unwrap();
        }
        harness.frontend.host.playthrough.saves.wait();
        Vec::from_iter(
            harness.frontend.host.playthrough.saves.folder.list().into_iter().map(|slot| slot.name),
        )
    };
    harness.keys("F5");
    assert_eq!(play_minutes(&mut harness, 4), ["auto", "quick"]);
    harness.keys("F9");
    assert_eq!(play_minutes(&mut harness, 2), ["auto", "auto1", "quick"]);
}

#[test]
fn a_slot_is_replaced_only_when_the_player_says_so() {
    let mut harness = Harness::in_play();
    harness.keys("Esc");
    harness.choose("Save/Slot A");
    let path = harness.folder.path().join("saves/saltwind/a.save");
    let first = std::fs::read(&path).unwrap();
    harness.keys("Esc Esc");
    harness.hold("Right", 30);
    harness.keys("Esc");
    harness.choose("Save/Slot A");
    harness.keys("Enter");
    assert!(std::fs::read(&path).unwrap() == first);
    harness.choose("Slot A/Replace it");
    assert!(std::fs::read(&path).unwrap() != first);
    assert_eq!(harness.title(), "Save");
}

#[test]
fn a_title_screen_is_never_autosaved() {
    let mut harness = Harness::at_launcher();
    harness.choose("Saltwind/New game");
    harness.frames(700);
    harness.frontend.save_on_leaving();
    assert!(harness.frontend.host.playthrough.saves.folder.list().is_empty());
}

#[test]
fn a_damaged_slot_is_named_and_the_others_still_load() {
    let mut harness = Harness::in_play();
    let saved_at = harness.hero_x();
    harness.keys("Esc");
    harness.choose("Save/Slot A/Slot B");
    harness.keys("Esc Esc");
    harness.hold("Right", 30);
    harness.write("saves/saltwind/a.save", "palcade-save 1 saltwind 0\n{");
    harness.keys("Esc");
    harness.choose("Load");
    assert_eq!(harness.rows(), ["Slot A=Unreadable", "Slot B=just now"]);
    harness.choose("Slot A");
    assert!(harness.note().ends_with("a.save: damaged save: its checksum does not match"));
    harness.choose("OK/Slot B");
    assert_eq!(harness.hero_x(), saved_at);
}

#[test]
fn the_game_stands_still_when_the_player_has_gone_and_resume_is_no_jump() {
    let mut harness = Harness::in_play();
    let before = harness.session().game.state();
    harness.frontend.player_left();
    harness.frames(30);
    assert_eq!(harness.session().game.state(), before);
    harness.hold("Space", 10);
    assert!(
        !harness.frontend.menu.is_open()
            && !harness.frontend.host.playthrough.recording.to_string().contains("jump")
    );
}

#[test]
fn a_press_shows_in_the_next_frame() {
    let mut still = Harness::in_play();
    let mut turning = Harness::in_play();
    assert!(still.picture() == turning.picture());
    turning.devices.input.set_held(crate::input::Device::Keyboard, crate::input::Action::Left.into());
    assert!(still.picture() != turning.picture());
}

#[test]
fn a_sign_names_the_button_on_the_device_in_use() {
    let seen = |words: &str, is_pad_in_use| {
        let mut harness = Harness::in_play();
        let level = format!("tile # solid\ngrid\n...\n.@.\n###\nend\nplace sign 2 2 text=\"{words}\"");
        harness.drop_file(harness.write("sign.txt", level));
        harness.devices.input.is_pad_in_use = is_pad_in_use;
        harness.frames(2);
        harness.picture().pixels
    };
    let by_key = seen("Press {jump}", false);
    assert!(by_key == seen("Press Space", false) && by_key != seen("Press A", false));
    assert!(seen("Press {jump}", true) == seen("Press A", true));
}

#[test]
fn a_platformer_speaks_the_language_that_is_set() {
    let seen = |title: &str, language| {
        let mut harness = Harness::in_play();
        harness.frontend.change_settings(|settings| settings.general.language = language);
        harness.drop_file(
            harness.write("level.txt", format!("title {title}\ntile # solid\ngrid\n...\n.@.\n###\nend")),
        );
        harness.frames(2);
        harness.picture().pixels
    };
    assert!(seen("Fort Cinder", LanguageSetting::Traditional) == seen("餘燼要塞", LanguageSetting::English));
    assert!(seen("Fort Cinder", LanguageSetting::English) != seen("餘燼要塞", LanguageSetting::English));
}

#[test]
fn every_title_and_sign_of_saltwind_is_translated() {
    let source =
        import::open_platformer(&import::Location { game: "saltwind".into(), ..Default::default() }).unwrap();
    let info = source.info();
    let mut atlas = Atlas::default();
    let group = atlas.group();
    let mut texts = Vec::from_iter(info.ending.lines().map(String::from));
    for &number in &info.levels {
        let level = source.load(number, &mut atlas, &group, &mut Default::default()).unwrap();
        texts.extend(level.placements.into_iter().map(|placed| placed.text).chain([level.title]));
    }
    texts.retain(|text| {
        !text.is_empty() && info.words.entries(Language::English).all(|entry| entry.0 != text)
    });
    assert_eq!(texts, [""; 0]);
}

#[test]
fn the_cursor_keeps_its_row_when_a_game_is_found_behind_another_page() {
    let mut harness = Harness::at_launcher();
    harness.choose("Settings");
    harness.frontend.add_game(&FoundGame { path: "mine".into(), id: "mine".into(), levels: Vec::new() });
    harness.keys("Backspace");
    assert_eq!(harness.chosen_label(), "Settings");
}

#[test]
fn a_failed_autosave_keeps_the_player_in_the_game_and_can_be_tried_again() {
    let mut harness = Harness::in_play();
    let obstacle = harness.write("saves/saltwind", "a file in the folder's place");
    harness.frames(610);
    harness.keys("Esc");
    harness.choose("All games");
    assert!(harness.frontend.host.is_playing() && harness.note().starts_with("The autosave failed: "));
    std::fs::remove_file(obstacle).unwrap();
    harness.choose("Stay/All games/Saltwind/Continue");
    assert!(harness.frontend.host.is_playing());
}
