//! The built-in game. `PALCADE_BLESS=1` rewrites the golden pictures.

use palcade::internal::input::Action;
use serde_json::json;

use super::Player;
use crate::support::golden::golden;
use crate::support::program::Sandbox;
use crate::support::reference::difference;

const TO_WATER: &str = include_str!("../../replays/qingya/01.replay");
const TO_SWORD: &str = include_str!("../../replays/qingya/02.replay");

/// The first replay, up to one of its comments.
fn until(comment: &str) -> &str {
    TO_WATER.split_once(&format!("# {comment}\n")).unwrap().0
}

fn at(comment: &str) -> Player {
    let mut player = Player::new("qingya", &[], None);
    player.play(until(comment));
    player
}

#[test]
fn nothing_is_missing() {
    let report = Sandbox::new().run("check qingya --json", "").remove(0);
    assert_eq!(
        [&report["unsupported"], &report["missing"], &report["warnings"]],
        [&json!({}), &json!([]), &json!([])]
    );
}

#[test]
fn replays_reach_both_endings() {
    for (replay, ending, battles) in [(TO_WATER, "water", 9), (TO_SWORD, "sword", 8)] {
        let state = Player::new("qingya", &[], None).play(replay).game.state();
        assert_eq!([&state["ending"], &state["battles_won"]], [&json!(ending), &json!(battles)], "{state}");
    }
}

#[test]
fn dialog_battle_load_dialog() {
    at("wolves").assert_loading_goes_back_to_dialog();
}

#[test]
fn a_name_is_typed_in_pinyin_picked_by_pad_or_given_whole() {
    let name = |lines: &str| {
        Player::new("qingya", &[], None).choose("新的").play(lines).play("1\n1 confirm").get("party")[0]
            .clone()
    };
    assert_eq!(name("type xiaoyun11"), "小云");
    assert_eq!(name("type 令狐冲"), "令狐冲");
    assert_eq!(name("type Ann"), "Ann");
    assert_eq!(name("1"), "阿青");
    // From Done to q, to the first candidate, and back.
    let keys = "up up up left left left left left confirm up confirm down down down down";
    assert_eq!(name(&String::from_iter(keys.split(' ').map(|key| format!("1 {key}\n1\n")))), "秦");
}

#[test]
fn items_are_sorted_and_searched_by_pinyin() {
    let mut player = Player::new("qingya", &[], Some("青"));
    player.settle().press(Action::Menu).choose("物品");
    assert_eq!(player.get("choices"), json!(["菜包", "师父的信", "铁剑", "铜钱"]));
    assert_eq!(player.play("type tj").get("choices"), json!(["铁剑"]));
}

#[test]
fn a_skill_is_aimed_by_hand_and_then_must_cool() {
    let mut player = at("wolves");
    player.settle().choose("移動").press(Action::Up).press(Action::Up).press(Action::Up);
    player.press(Action::Confirm).settle().choose("武功").choose("荨麻针");
    assert_eq!(player.get("screen"), json!("battle"));
    assert_eq!(player.get("choices"), json!(null));
    player.press(Action::Confirm).wait();
    let saved = player.save();
    let fighters = &saved["stack"]["scenes"][2]["Combat"]["fight"]["fighters"];
    assert_eq!(&fighters[1]["role"]["stats"]["mp"], &json!(22));
    assert_eq!(fighters[1]["cooling"].as_object().unwrap().len(), 1);
}

/// With the computer on both sides, and a party that has bought nothing.
fn win_rate(battle: &str) -> f64 {
    let summary = Sandbox::new().run(&format!("battle qingya {battle} --runs 200 --json"), "").remove(0);
    summary["win_rate"].as_f64().unwrap()
}

#[test]
fn the_easy_battles_are_won_at_least_four_times_in_five_but_not_always() {
    for battle in ["wolves", "toll", "yanqi"] {
        let rate = win_rate(battle);
        assert!((0.8..1.0).contains(&rate), "{battle}: {rate}");
    }
}

#[test]
fn the_other_battles_go_each_way_at_least_one_time_in_five() {
    for battle in ["brawl", "chief", "ambush", "den", "wardens", "lu"] {
        let rate = win_rate(battle);
        assert!((0.2..=0.8).contains(&rate), "{battle}: {rate}");
    }
}

#[test]
fn golden_pictures() {
    for (path, replay) in [
        ("tests/engine/rpg/golden/title.png", "30\n"),
        ("docs/pictures/rpg-lanterns.png", until("village")),
        ("tests/engine/rpg/golden/valley.png", until("valley")),
        ("tests/engine/rpg/golden/battle.png", until("battle")),
    ] {
        let seen = Sandbox::new().picture("qingya --size 640x360 --renderer software", replay);
        let difference = difference(&seen, &golden(path, &seen));
        assert!(difference <= 2, "{path} differs; if it should, run again with PALCADE_BLESS=1");
    }
}

#[test]
fn an_edited_save_may_have_any_text_for_the_letters_of_a_name() {
    let mut player = Player::new("qingya", &[], None);
    player.press(Action::Confirm).play("type a");
    let mut saved = player.save();
    saved["stack"]["scenes"][1]["Naming"]["letters"] = json!("金b");

    player.load(saved).press(Action::Confirm);
    assert_eq!(player.save()["stack"]["scenes"][1]["Naming"]["letters"], "b");
}
