use super::Seat;
use crate::base::Language;
use crate::draw::Atlas;
use crate::import;
use crate::runtime::library;
use crate::runtime::settings::LanguageSetting;
use crate::runtime::window::Program;

/// Saltwind's files, under another name.
fn unpack_game(seat: &Seat, folder: &str) {
    let files = import::all_files("saltwind".as_ref()).unwrap();
    for path in files.files_under("") {
        seat.write(&format!("{folder}/{path}"), files.read(path).unwrap());
    }
    let manifest = std::fs::read_to_string(seat.folder.path().join(folder).join("GAME.TOML")).unwrap();
    seat.write(&format!("{folder}/GAME.TOML"), manifest.replace("\"saltwind\"", "\"mine\""));
}

#[test]
fn a_game_is_added_through_the_browser_and_found_again() {
    let mut seat = Seat::at_launcher();
    unpack_game(&seat, "shelf/box/game");
    seat.write("shelf/empty/note.md", "");
    seat.player.menu.last_folder = Some(seat.folder.path().join("shelf/empty"));
    seat.choose("Add a game/Use this folder");
    assert!(seat.player.menu.page.note.contains("no game found"), "{}", seat.player.menu.page.note);
    seat.choose("OK/Up a folder");
    seat.keys("Up Enter");
    seat.choose("Use this folder");
    assert_eq!(seat.player.menu.page.title, "mine");

    let (added, mut is_found) = (seat.stored().games.folders, false);
    assert_eq!(added, [seat.folder.path().join("shelf/box/game")]);
    library::search(&seat.player.home, &added, |game| {
        is_found = game.id == "mine";
        !is_found
    });
    assert!(is_found);
}

#[test]
fn a_dropped_level_is_played_and_has_saves_of_its_own() {
    let mut seat = Seat::at_launcher();
    seat.drop_file(seat.write("try.txt", include_str!("../../../assets/saltwind/levels/example.txt")));
    seat.keys("F5");
    assert!(seat.player.is_playing && seat.folder.path().join("saves/saltwind/try.txt/quick.save").exists());
}

#[test]
fn mods_are_switched_and_ordered_and_the_lowest_wins() {
    let mut seat = Seat::at_launcher();
    for (name, color) in [("blue", "0000ff\n"), ("red", "ff0000\n")] {
        seat.write(&format!("mods/saltwind/{name}/palettes/harbour.gpl"), color.repeat(256));
    }
    seat.choose("Saltwind/Mods/blue/red");
    seat.keys("Left");
    assert_eq!(seat.rows(), ["red=On", "blue=On", "Add a mod"]);
    assert_eq!(seat.stored().mods["saltwind"], ["red", "blue"].map(std::path::PathBuf::from));
    seat.keys("Esc");
    seat.choose("New game");
    assert_eq!(seat.player.session.game.palette()[7].to_string(), "0000ff");
}

#[test]
fn leaving_autosaves_and_continue_returns_there() {
    let mut seat = Seat::in_play();
    seat.hold("Right", 40);
    seat.frames(600);
    let left_at = seat.hero_x();
    seat.keys("Esc");
    seat.choose("All games/Saltwind");
    assert!(seat.player.menu.has_picture());
    seat.choose("Continue");
    assert!(seat.player.is_playing && seat.hero_x() == left_at);
}

#[test]
fn another_run_keeps_the_last_one_s_autosave_and_a_continued_one_does_not() {
    let mut seat = Seat::at_launcher();
    for start in ["Levels/Level 3", "Levels/Level 1", "Continue", "Continue"] {
        seat.choose(&format!("Saltwind/{start}"));
        seat.frames(610);
        seat.keys("Esc");
        seat.choose("All games");
    }
    seat.choose("Saltwind");
    assert_eq!(seat.rows()[..3], ["Continue=just now", "Earlier run 1=just now", "New game"]);
    seat.choose("Load");
    assert_eq!(seat.rows(), ["Autosave=just now", "Earlier run 1=just now"]);
    seat.choose("Earlier run 1");
    assert_eq!(seat.player.session.game.state()["level"], 3);
}

#[test]
fn going_back_to_an_old_save_keeps_the_autosave_that_was_further_on() {
    let mut seat = Seat::in_play();
    let play_minutes = |seat: &mut Seat, minutes: u32| {
        for _ in 0..minutes * 3600 {
            seat.player.tick(&mut seat.desk, &mut seat.stage).unwrap();
        }
        seat.player.session.saves.wait();
        Vec::from_iter(seat.player.session.saves.folder.list().into_iter().map(|slot| slot.name))
    };
    seat.keys("F5");
    assert_eq!(play_minutes(&mut seat, 4), ["auto", "quick"]);
    seat.keys("F9");
    assert_eq!(play_minutes(&mut seat, 2), ["auto", "auto1", "quick"]);
}

#[test]
fn a_slot_is_replaced_only_when_the_player_says_so() {
    let mut seat = Seat::in_play();
    seat.keys("Esc");
    seat.choose("Save/Slot A");
    let path = seat.folder.path().join("saves/saltwind/a.save");
    let first = std::fs::read(&path).unwrap();
    seat.keys("Esc Esc");
    seat.hold("Right", 30);
    seat.keys("Esc");
    seat.choose("Save/Slot A");
    seat.keys("Enter");
    assert!(std::fs::read(&path).unwrap() == first);
    seat.choose("Slot A/Replace it");
    assert!(std::fs::read(&path).unwrap() != first);
    assert_eq!(seat.player.menu.page.title, "Save");
}

#[test]
fn a_title_screen_is_never_autosaved() {
    let mut seat = Seat::at_launcher();
    seat.choose("Saltwind/New game");
    seat.frames(700);
    seat.player.part(&seat.stage);
    assert!(seat.player.session.saves.folder.list().is_empty());
}

#[test]
fn a_damaged_slot_is_named_and_the_others_still_load() {
    let mut seat = Seat::in_play();
    let saved_at = seat.hero_x();
    seat.keys("Esc");
    seat.choose("Save/Slot A/Slot B");
    seat.keys("Esc Esc");
    seat.hold("Right", 30);
    seat.write("saves/saltwind/a.save", "palcade-save 1 saltwind 0\n{");
    seat.keys("Esc");
    seat.choose("Load");
    assert_eq!(seat.rows(), ["Slot A=Unreadable", "Slot B=just now"]);
    seat.choose("Slot A");
    assert!(seat.player.menu.page.note.ends_with("a.save: damaged save: its checksum does not match"));
    seat.choose("OK/Slot B");
    assert_eq!(seat.hero_x(), saved_at);
}

#[test]
fn the_game_stands_still_when_the_player_has_gone_and_resume_is_no_jump() {
    let mut seat = Seat::in_play();
    let before = seat.player.session.game.state();
    seat.player.interrupt();
    seat.frames(30);
    assert_eq!(seat.player.session.game.state(), before);
    seat.hold("Space", 10);
    assert!(!seat.player.menu.is_open() && !seat.player.session.recording.to_string().contains("jump"));
}

#[test]
fn a_press_shows_in_the_next_frame() {
    let [mut still, mut turning] = [(); 2].map(|()| Seat::in_play());
    assert!(still.picture() == turning.picture());
    turning.desk.controls.set_held(super::Device::Keyboard, crate::input::Action::Left.into());
    assert!(still.picture() != turning.picture());
}

#[test]
fn a_sign_names_the_button_on_the_device_in_use() {
    let seen = |words: &str, is_pad_in_use| {
        let mut seat = Seat::in_play();
        let level = format!("tile # solid\ngrid\n...\n.@.\n###\nend\nplace sign 2 2 text=\"{words}\"");
        seat.drop_file(seat.write("sign.txt", level));
        seat.desk.controls.is_pad_in_use = is_pad_in_use;
        seat.frames(2);
        seat.picture().pixels
    };
    let by_key = seen("Press {jump}", false);
    assert!(by_key == seen("Press Space", false) && by_key != seen("Press A", false));
    assert!(seen("Press {jump}", true) == seen("Press A", true));
}

#[test]
fn a_platformer_speaks_the_language_that_is_set() {
    let seen = |title: &str, language| {
        let mut seat = Seat::in_play();
        seat.player.configure(|settings| settings.general.language = language);
        seat.drop_file(
            seat.write("level.txt", format!("title {title}\ntile # solid\ngrid\n...\n.@.\n###\nend")),
        );
        seat.frames(2);
        seat.picture().pixels
    };
    assert!(seen("Fort Cinder", LanguageSetting::Traditional) == seen("餘燼要塞", LanguageSetting::English));
    assert!(seen("Fort Cinder", LanguageSetting::English) != seen("餘燼要塞", LanguageSetting::English));
}

#[test]
fn every_title_and_sign_of_saltwind_is_translated() {
    let source = import::open(&import::Location { game: "saltwind".into(), ..Default::default() }).unwrap();
    let (about, mut atlas) = (source.about(), Atlas::default());
    let (group, mut texts) = (atlas.group(), Vec::from_iter(about.ending.lines().map(String::from)));
    for &number in &about.levels {
        let level = source.load(number, &mut atlas, &group, &mut Default::default()).unwrap();
        texts.extend(level.placements.into_iter().map(|placed| placed.text).chain([level.title]));
    }
    texts.retain(|text| {
        !text.is_empty() && about.words.entries(Language::English).all(|entry| entry.0 != text)
    });
    assert_eq!(texts, [""; 0]);
}

#[test]
fn the_cursor_keeps_its_row_when_a_game_is_found_behind_another_page() {
    let mut seat = Seat::at_launcher();
    seat.choose("Settings");
    seat.player.add_game(&library::Found { path: "mine".into(), id: "mine".into(), levels: Vec::new() });
    seat.keys("Backspace");
    assert_eq!(seat.player.menu.row().unwrap().label, "Settings");
}

#[test]
fn a_failed_autosave_keeps_the_player_in_the_game_and_can_be_tried_again() {
    let mut seat = Seat::in_play();
    let obstacle = seat.write("saves/saltwind", "a file in the folder's place");
    seat.frames(610);
    seat.keys("Esc");
    seat.choose("All games");
    assert!(seat.player.is_playing && seat.player.menu.page.note.starts_with("The autosave failed: "));
    std::fs::remove_file(obstacle).unwrap();
    seat.choose("Stay/All games/Saltwind/Continue");
    assert!(seat.player.is_playing);
}
