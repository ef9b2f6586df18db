//! Heroes of Jin Yong's own files. `PALCADE_DATA` names a folder with `jinyong/` and `jinyong-saves/`.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use palcade::internal::formats::grp;
use palcade::internal::input::Action;
use serde_json::{Value, json};

use super::Player;
use super::dos::write_archive;
use crate::support::program::Sandbox;

const HOME_SCENE: i32 = 70;
const TOURNAMENT_SCENE: i32 = 25;
const LAST_SCENE: i32 = 83;
const BOOKS: std::ops::RangeInclusive<i32> = 144..=157;
const INVITATION: i32 = 189;
/// The tournament's prize.
const STAFF: i32 = 143;

fn data(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("PALCADE_DATA").expect("PALCADE_DATA is not set")).join(name)
}

fn new_game() -> Player {
    let mut player = Player::new(data("jinyong"), &[], Some("小蝦米"));
    player.settle();
    player
}

/// Stands below an event, facing it.
fn face(player: &mut Player, scene: i32, event: usize) -> &mut Player {
    const EVENTS_IN_A_SCENE: usize = 200;
    const WORDS_IN_AN_EVENT: usize = 11;
    let words = grp::words(&fs::read(data("jinyong/alldef.grp")).unwrap());
    let record =
        &words[(scene as usize * EVENTS_IN_A_SCENE + event) * WORDS_IN_AN_EVENT..][..WORDS_IN_AN_EVENT];
    let &[.., x, y] = record else { panic!("an event ends with its cell") };
    player.stand(scene, [x.into(), i32::from(y) + 1])
}

/// Uses an item, which is the only one in the bag meanwhile.
fn present(player: &mut Player, item: i32) {
    player.edit(|world| world["bag"] = json!([[item, 1]]));
    player.press(Action::Menu).choose("物品").choose("");
}

fn hero(world: &mut Value) -> &mut Value {
    &mut world["tables"]["roles"][0][1]
}

#[test]
#[ignore = "needs Heroes of Jin Yong's data in PALCADE_DATA"]
fn a_late_save_goes_through_the_invitation_the_tournament_and_either_last_battle_to_the_ending() {
    let mut player = new_game();
    player.edit(|world| {
        world["bag"] = BOOKS.map(|book| json!([book, 1])).collect();
        hero(world)["skills"] = json!([{ "skill": 25, "mastery": 999 }]);
        hero(world)["stats"] = json!({
            "level": 30, "hp": 30_000, "max_hp": 30_000, "mp": 30_000, "max_mp": 30_000, "mp_nature": 2, "stamina": 100,
            "attack": 900, "defence": 900, "speed": 100, "resistance": 100, "fame": 200,
        });
    });
    // Opening a chest is what makes the game notice.
    face(&mut player, HOME_SCENE, 3).press(Action::Confirm).settle();
    face(&mut player, HOME_SCENE, 11).press(Action::Confirm).settle();
    assert!(player.save()["world"]["bag"].as_array().unwrap().contains(&json!([INVITATION, 1])));

    present(face(&mut player, TOURNAMENT_SCENE, 24), INVITATION);
    player.stand(TOURNAMENT_SCENE, [33, 26]).fight();
    assert_eq!(player.get("battles_won"), 15);
    assert_eq!(player.save()["world"]["bag"][1], json!([STAFF, 1]));

    // Each book goes on its own stand, which are the events from 11 on.
    for (stand, book) in (11..).zip(BOOKS) {
        present(face(&mut player, LAST_SCENE, stand), book);
    }
    player.stand(LAST_SCENE, [19, 25]).press(Action::Left).settle();
    assert_eq!(player.get("cell"), json!([18, 25]), "the door is open");
    let at_the_door = player.save();
    for (morality, battle) in [(51, 133), (50, 134)] {
        player.load(at_the_door.clone()).edit(|world| hero(world)["stats"]["morality"] = json!(morality));
        assert_eq!(player.press(Action::Left).settle().get("battle"), battle);
        player.fight().stand(LAST_SCENE, [17, 40]).settle();
        assert_eq!(face(&mut player, LAST_SCENE, 1).press(Action::Confirm).settle().get("screen"), "ending");
        assert_eq!(player.play("9000").press(Action::Confirm).play("2").get("screen"), "title");
    }
}

#[test]
#[ignore = "needs Heroes of Jin Yong's data in PALCADE_DATA"]
fn dialog_battle_load_dialog() {
    new_game().stand(50, [23, 21]).wait().assert_loading_goes_back_to_dialog();
}

#[test]
#[ignore = "needs Heroes of Jin Yong's data in PALCADE_DATA"]
fn dos_saves_are_imported_and_stay_small() {
    for slot in ["1", "2", "3"] {
        let mut player = Player::new(data("jinyong"), &[&data("jinyong-saves")], None);
        assert_eq!(player.choose("DOS").choose(slot).get("screen"), "world");
        let saved = player.save();
        assert!(saved["world"]["bag"].as_array().unwrap().len() > 20 && saved.to_string().len() < 1 << 20);
        assert_eq!(player.get("hash"), new_game().load(saved).get("hash"));
    }
}

#[test]
#[ignore = "needs Heroes of Jin Yong's data in PALCADE_DATA"]
fn the_retail_layout_looks_the_same_as_the_merged_one() {
    let sandbox = Sandbox::new();
    for file in fs::read_dir(data("jinyong")).unwrap().flatten() {
        let name = file.file_name().into_string().unwrap();
        sandbox.write(&format!("merged/{name}"), fs::read(file.path()).unwrap());
        if !["smap", "wmap", "thing", "atk24"].iter().any(|extra| name.starts_with(extra)) {
            sandbox.write(&format!("retail/{}", name.to_uppercase()), fs::read(file.path()).unwrap());
        }
    }
    for (name, initial) in [("smap", 'S'), ("wmap", 'W')] {
        let [index, pictures] =
            ["idx", "grp"].map(|half| fs::read(data(&format!("jinyong/{name}.{half}"))).unwrap());
        for part in 0..5 {
            let entries = grp::entries(&index, &pictures).unwrap().into_iter().enumerate();
            let entries = Vec::from_iter(
                entries.map(|(number, entry)| if number % 5 == part { entry.into() } else { Vec::new() }),
            );
            let [index, pictures] = ["DX", "MP"].map(|half| format!("retail/{initial}{half}{part:03}"));
            write_archive(&sandbox, [&index, &pictures], &entries);
            let mut ends = fs::read(sandbox.path(&index)).unwrap();
            ends.last_chunk_mut::<4>().unwrap().fill(0);
            sandbox.write(&index, ends);
        }
    }
    let [merged, retail] = ["merged", "retail"]
        .map(|game| sandbox.picture(&format!("{game} --name 甲 --size 640x360 --renderer software"), "90\n"));
    assert!(merged == retail);
    assert_eq!(sandbox.run("check retail --json", "")[0]["missing"], json!([]));
}

#[test]
#[ignore = "needs Heroes of Jin Yong's data in PALCADE_DATA"]
fn a_remake_s_folders_with_plain_text_dialog_look_the_same_zipped_or_not() {
    let sandbox = Sandbox::new();
    let [index, masked] = ["idx", "grp"].map(|half| fs::read(data(&format!("jinyong/talk.{half}"))).unwrap());
    let mut dialog = String::new();
    for line in grp::entries(&index, &masked).unwrap() {
        let line = Vec::from_iter(line.iter().take_while(|&&byte| byte != 0).map(|byte| !byte));
        dialog += &format!("{}\r\n", encoding_rs::BIG5.decode(&line).0);
    }
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let mut zip = zip::ZipWriter::new(fs::File::create(sandbox.path("remake.zip")).unwrap());
    for file in fs::read_dir(data("jinyong")).unwrap().flatten() {
        let name = file.file_name().into_string().unwrap();
        let bytes = fs::read(file.path()).unwrap();
        sandbox.write(&format!("flat/{name}"), &bytes);
        if !name.starts_with("talk.") {
            let path = format!("{}/{name}", if name.starts_with("all") { "save" } else { "resource" });
            sandbox.write(&format!("remake/{path}"), &bytes);
            zip.start_file(format!("Game/{path}"), stored).unwrap();
            zip.write_all(&bytes).unwrap();
        }
    }
    sandbox.write("remake/data/oldtalk.grp", encoding_rs::GBK.encode(&dialog).0);
    zip.start_file("Game/resource/talkutf8.txt", stored).unwrap();
    zip.write_all(dialog.as_bytes()).unwrap();
    zip.finish().unwrap();

    let [flat, remake, zipped] = ["flat", "remake", "remake.zip"].map(|game| {
        let game = format!("{game} --name 甲 --size 640x360 --renderer software");
        (sandbox.play(&game, "600\n").remove(0)["text"].clone(), sandbox.picture(&game, "600\n"))
    });
    assert!(flat.0.is_string() && flat == remake && flat == zipped);
}
