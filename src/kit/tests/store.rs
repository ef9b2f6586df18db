//! A store outlives its game, damage to its file, and a second copy of the game.

use std::collections::BTreeMap;
use std::fs;

use super::*;

const FILE: &str = "saves/app-test/store.save";

fn open(home: &TempHome) -> Windowed<Probe<()>> {
    home.open(setup(), |_| Probe::new(|_| ()))
}

fn store_of(game: &mut Windowed<Probe<()>>) -> &mut Store {
    &mut game.frontend.host.run.tick_mut().store
}

fn set_and_quit(home: &TempHome, key: &str, value: u32) {
    let mut game = open(home);
    store_of(&mut game).set(key, &value);
    game.frontend.host.finish().unwrap();
}

fn stored(home: &TempHome, key: &str) -> Option<u32> {
    store_of(&mut open(home)).get(key).unwrap()
}

#[test]
fn a_value_is_written_during_play_and_a_removed_one_stays_gone() {
    let home = TempHome::with_settings("");
    set_and_quit(&home, "../old", 1);
    let mut game = open(&home);
    store_of(&mut game).set("score", &7);
    store_of(&mut game).remove("../old");
    let was_written = (0..3000).any(|_| {
        game.frame();
        std::thread::sleep(Duration::from_millis(2));
        stored(&home, "score").is_some()
    });
    assert!(was_written);
    assert_eq!(Vec::from_iter(store_of(&mut open(&home)).keys()), ["score"]);
}

#[test]
fn a_damaged_file_gives_way_to_its_backup_and_the_player_is_told() {
    let home = TempHome::with_settings("");
    set_and_quit(&home, "score", 1);
    set_and_quit(&home, "score", 2);
    let whole = fs::read(home.path(FILE)).unwrap();
    fs::write(home.path(FILE), &whole[..whole.len() - 3]).unwrap();

    assert!(open(&home).notice().contains("store.save: damaged save"));
    set_and_quit(&home, "level", 3);
    assert_eq!((stored(&home, "score"), stored(&home, "level")), (Some(1), Some(3)));
}

#[test]
fn a_file_that_cannot_be_read_at_the_start_is_never_written_over() {
    let home = TempHome::with_settings("");
    set_and_quit(&home, "score", 1);
    let whole = fs::read(home.path(FILE)).unwrap();
    fs::write(home.path(FILE), "palcade-save 40 app-test 0 store\nof the future").unwrap();
    let mut game = open(&home);
    let notice = game.notice();
    assert!(
        notice.starts_with("Nothing will be stored") && notice.contains("from a newer palcade"),
        "{notice}"
    );

    fs::write(home.path(FILE), whole).unwrap();
    store_of(&mut game).set("score", &0);
    game.frontend.host.finish().unwrap();
    assert_eq!(stored(&home, "score"), Some(1));
}

#[test]
fn a_store_that_is_replaced_or_cleared_stays_so() {
    let home = TempHome::with_settings("");
    for erase in [Store::clear, |store: &mut Store| *store = Store::default()] {
        set_and_quit(&home, "score", 1);
        let mut game = open(&home);
        erase(store_of(&mut game));
        game.frontend.host.finish().unwrap();
        assert_eq!(stored(&home, "score"), None);
    }
}

#[test]
fn two_copies_of_a_game_keep_each_other_s_keys() {
    let home = TempHome::with_settings("");
    let mut first = open(&home);
    set_and_quit(&home, "second", 2);
    store_of(&mut first).set("first", &1);
    first.frontend.host.finish().unwrap();
    assert_eq!((stored(&home, "first"), stored(&home, "second")), (Some(1), Some(2)));
}

#[test]
fn a_change_that_could_not_be_written_is_told_and_tried_again() {
    let home = TempHome::with_settings("");
    fs::write(home.path("saves"), "in the folder's way").unwrap();
    let mut game = open(&home);
    store_of(&mut game).set("score", &7);
    let was_told = (0..3000).any(|_| {
        game.frame();
        std::thread::sleep(Duration::from_millis(1));
        game.notice().contains("not stored")
    });
    assert!(was_told && game.frontend.host.finish().is_err());
    fs::remove_file(home.path("saves")).unwrap();
    game.frontend.host.finish().unwrap();
    assert_eq!(stored(&home, "score"), Some(7));
}

#[test]
fn a_panic_in_the_game_loses_nothing() {
    let home = TempHome::with_settings("");
    let outcome = std::panic::catch_unwind(|| {
        let crash = |tick: &mut Tick| {
            tick.store.set("score", &7);
            panic!("a fault of the game's");
        };
        home.open(setup(), |_| Probe::new(crash)).frame();
    });
    assert!(outcome.is_err());
    assert_eq!(stored(&home, "score"), Some(7));
    assert!(fs::read_to_string(home.path("replays/app-test-0001.replay")).unwrap().ends_with("\n1\n"));
}

#[test]
fn infinity_and_any_key_come_back_and_a_value_of_another_type_is_an_error() {
    let mut store = Store::default();
    let times = BTreeMap::from([((1, 2), Some(f32::INFINITY)), ((3, 4), None)]);
    store.set("times", &times);
    assert_eq!(store.get("times").unwrap(), Some(times));
    assert!(store.get::<u32>("times").unwrap_err().to_string().starts_with("the stored `times` is not"));
}

#[test]
fn tagged_enums_and_the_widest_numbers_come_back() {
    #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Id(u32);
    #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    #[serde(tag = "the kind")]
    enum Item {
        Sword { id: Id },
    }
    let mut store = Store::default();
    let value = (Item::Sword { id: Id(7) }, u128::MAX, glam::vec2(0.1, 2.0));
    store.set("bag", &value);
    assert_eq!(store.get("bag").unwrap(), Some(value));
}

#[test]
fn a_value_that_cannot_be_written_ends_the_game() {
    let mut game = probe(|tick| {
        let busy = std::cell::RefCell::new(1);
        let _borrow = busy.borrow_mut();
        tick.store.set("busy", &busy);
    });
    assert!(
        game.run(1).unwrap_err().to_string().starts_with("`busy` cannot be stored: already mutably borrowed")
    );
}

#[test]
fn a_value_that_could_not_be_read_back_replaces_nothing() {
    let nested = (0..300).fold(serde_json::Value::Null, |inner, _| vec![inner].into());
    let mut store = Store::default();
    store.set("bag", &1);
    store.set("bag", &nested);
    assert_eq!(store.get("bag").unwrap(), Some(1));
    assert_eq!(store.failure.unwrap(), "`bag` cannot be stored: it is nested over 256 deep");
}
