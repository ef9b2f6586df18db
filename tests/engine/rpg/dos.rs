//! A tiny game in the retail layout of Heroes of Jin Yong, made here.

use palcade::Rgb;
use palcade::internal::input::Action;
use serde_json::json;

use super::Player;
use crate::support::program::{Sandbox, centre};

fn bytes(words: &[i16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

const NONE: i16 = -1;
const SCENES: usize = 71;
const SCENE_SIDE: usize = 64;
const WORLD_SIDE: usize = 480;

/// A record of 16-bit words, being filled in.
struct Record(Vec<i16>);

impl Record {
    fn filled(word_count: usize, word: i16) -> Self {
        Self(vec![word; word_count])
    }

    fn with(mut self, first_word: usize, words: &[i16]) -> Self {
        self.0[first_word..][..words.len()].copy_from_slice(words);
        self
    }

    fn bytes(&self) -> Vec<u8> {
        bytes(&self.0)
    }
}

pub fn write_archive(sandbox: &Sandbox, [index, data]: [&str; 2], entries: &[Vec<u8>]) {
    let ends = entries.iter().scan(0, |end, entry| {
        *end += entry.len() as u32;
        Some(*end)
    });
    sandbox.write(index, Vec::from_iter(ends.flat_map(u32::to_le_bytes)));
    sandbox.write(data, entries.concat());
}

fn archive(sandbox: &Sandbox, name: &str, entries: &[Vec<u8>]) {
    write_archive(sandbox, [&format!("jy/{name}.IDX"), &format!("jy/{name}.GRP")], entries);
}

fn role(hp: i16) -> Vec<u8> {
    Record::filled(91, 0)
        .with(15, &[1]) // level
        .with(17, &[hp, hp]) // HP, and its maximum
        .with(21, &[100]) // stamina
        .with(23, &[NONE, NONE]) // weapon and armour
        .with(43, &[30, 60]) // attack and speed
        .with(61, &[NONE]) // book
        .with(63, &[1]) // first skill
        .with(83, &[NONE; 4]) // carried items
        .bytes()
}

/// The party, two roles, two blank items, the scenes, two skills and no shops.
fn write_tables(sandbox: &Sandbox) {
    let header = Record::filled(418, NONE)
        .with(0, &[0; 13])
        .with(2, &[101, 100]) // the hero's cell on the world map
        .with(6, &[1]) // his facing
        .with(7, &[102, 100, 102, 100]); // the boat's two cells
    let scene = Record::filled(26, 0)
        .with(6, &[NONE; 3]) // two songs and a link
        .with(10, &[100; 4]) // two doors on the world map
        .with(14, &[20, 20]) // the entry
        .with(16, &[21, NONE, NONE]) // each exit's x
        .with(19, &[20, NONE, NONE]); // and y
    let skill = Record::filled(68, 0)
        .with(18, &[200; 10]) // power, by rank
        .with(28, &[2; 10]); // reach
    let item = Record::filled(95, 0);
    let tables = [
        header.bytes(),
        [role(90), role(9)].concat(),
        item.bytes().repeat(2),
        scene.bytes().repeat(SCENES),
        skill.bytes().repeat(2),
        vec![],
    ];
    archive(sandbox, "RANGER", &tables);
}

/// Every scene is bare ground with one event, who blocks the way and runs script 1.
fn write_scenes(sandbox: &Sandbox) {
    const PLANE: usize = SCENE_SIDE * SCENE_SIDE;
    const MARKS: usize = 3 * PLANE;
    let map = Record::filled(6 * PLANE, 0)
        .with(0, &[2; PLANE])
        .with(MARKS, &[NONE; PLANE])
        .with(MARKS + 19 * SCENE_SIDE + 19, &[0]);
    let events = Record::filled(200 * 11, 0).with(0, &[1, 0, 1]);
    sandbox.write("jy/ALLSIN.GRP", map.bytes().repeat(SCENES));
    sandbox.write("jy/ALLDEF.GRP", events.bytes().repeat(SCENES));
}

/// Script 1 says a line, fights battle 0 and, on a victory, gives two of item 1.
fn write_story(sandbox: &Sandbox, encoding: &'static encoding_rs::Encoding) {
    let say = [1, 0, 0, 0];
    let fight = [6, 0, 0, 3, 0];
    let give = [2, 1, 2];
    archive(sandbox, "KDEF", &[vec![], bytes(&[&say[..], &fight, &give, &[NONE]].concat())]);

    // Dialog is stored with every bit inverted.
    let (line, ..) = encoding.encode("少俠，請問*你要去哪裡？一二三上下");
    archive(sandbox, "TALK", &[line.iter().map(|byte| !byte).chain([0]).collect()]);

    let battle = Record::filled(93, NONE)
        .with(1, &[0; 8]) // its name, field, experience and music
        .with(9, &[0]) // the hero fights
        .with(21, &[20]) // at this x
        .with(27, &[20]) // and y
        .with(33, &[1]) // against role 1
        .with(53, &[26]) // at this x
        .with(73, &[20]); // and y
    sandbox.write("jy/WAR.STA", battle.bytes());
    archive(sandbox, "WARFLD", &[vec![0; 2 * 2 * SCENE_SIDE * SCENE_SIDE]]);
}

/// The only picture is a red floor, which two scenes' files number differently.
fn write_pictures(sandbox: &Sandbox) {
    sandbox.write("jy/MMAP.COL", [[0; 3], [63, 0, 0]].repeat(128).concat());
    let size_and_anchor = bytes(&[36, 18, 18, 17]);
    let row = [[38, 0, 36].as_slice(), &[1; 36]].concat();
    let floor = [size_and_anchor, row.repeat(18)].concat();
    write_archive(sandbox, ["jy/SDX000", "jy/SMP000"], &[floor.clone(), vec![]]);
    write_archive(sandbox, ["jy/SDX070", "jy/SMP070"], &[vec![], floor]);
    write_archive(sandbox, ["jy/WDX000", "jy/WMP000"], &[]);
    archive(sandbox, "MMAP", &[]);
    archive(sandbox, "HDGRP", &[]);
}

/// All sea, but for the door's cell and the next, and an island four cells further on.
fn write_world_map(sandbox: &Sandbox) {
    const LAND: i16 = 4;
    const WATER: i16 = 358;
    let cells = WORLD_SIDE * WORLD_SIDE;
    let earth =
        Record::filled(cells, WATER).with(100 * WORLD_SIDE + 100, &[LAND, LAND, WATER, WATER, WATER, LAND]);
    sandbox.write("jy/EARTH.002", earth.bytes());
    for name in ["SURFACE", "BUILDING", "BUILDX", "BUILDY"] {
        sandbox.write(&format!("jy/{name}.002"), Record::filled(cells, 0).bytes());
    }
}

/// The hero starts below someone who asks for a fight. The door is two cells to his right.
pub fn install(encoding: &'static encoding_rs::Encoding) -> Sandbox {
    let sandbox = Sandbox::new();
    write_tables(&sandbox);
    write_scenes(&sandbox);
    write_story(&sandbox, encoding);
    write_pictures(&sandbox);
    write_world_map(&sandbox);
    sandbox
}

fn player(sandbox: &Sandbox) -> Player {
    let mut player = Player::new(sandbox.path("jy"), &[], Some("甲"));
    player.settle();
    player
}

#[test]
fn dialog_in_either_encoding_leads_to_a_battle_and_its_prize() {
    for encoding in [encoding_rs::BIG5, encoding_rs::GBK] {
        let sandbox = install(encoding);
        // Traditional characters in GBK look like Big5, and need the override.
        if encoding == encoding_rs::GBK {
            sandbox.write("jy/palcade.toml", "encoding = \"gbk\"");
        }
        let mut player = player(&sandbox);
        player.press(Action::Up).press(Action::Confirm).assert_loading_goes_back_to_dialog();
        assert!(player.read.starts_with("少俠，請問你要去哪裡？"), "{}", player.read);
        assert_eq!(player.get("battles_won"), json!(1));
        assert_eq!(&player.save()["world"]["bag"], &json!([[1, 2]]));
    }
}

#[test]
fn the_door_leads_to_the_world_and_the_boat_over_water() {
    let sandbox = install(encoding_rs::BIG5);
    let mut player = player(&sandbox);
    let mut walk = |action, cells| {
        for _ in 0..cells {
            player.press(action).settle();
        }
        json!([player.get("scene"), player.get("cell")])
    };
    assert_eq!(walk(Action::Right, 2), json!([null, [101, 100]]));
    assert_eq!(walk(Action::Down, 1), json!([null, [101, 100]]));
    assert_eq!(walk(Action::Right, 4), json!([null, [105, 100]]));
    // Every scene has the same door, and the first has it.
    assert_eq!(walk(Action::Left, 5), json!([0, [20, 20]]));
}

#[test]
fn pictures_are_merged_from_each_scenes_own_files() {
    let picture = install(encoding_rs::BIG5)
        .picture("jy --name 甲 --classic --size 320x200 --renderer software", "30\n");
    assert_eq!(centre(&picture), Rgb(255, 0, 0));
}

#[test]
fn a_patched_program_moves_the_start() {
    const RETAIL_PROGRAM_BYTES: usize = 343_217;
    const START_SCENE_AT: usize = 0x2076E;
    const START_X_AT: usize = 0x207B7;
    const START_Y_AT: usize = 0x207C0;
    let sandbox = install(encoding_rs::BIG5);
    let mut program = vec![0; RETAIL_PROGRAM_BYTES];
    program[START_SCENE_AT] = 3;
    program[START_X_AT] = 30;
    program[START_Y_AT] = 31;
    sandbox.write("jy/Z.DAT", program);
    assert_eq!(["scene", "cell"].map(|key| player(&sandbox).get(key)), [json!(3), json!([30, 31])]);
}

#[test]
fn missing_and_cut_files_are_named() {
    let sandbox = install(encoding_rs::BIG5);
    sandbox.write("jy/EARTH.002", "short");
    assert!(sandbox.refusal("check jy").contains("EARTH.002: the map at byte 5 runs past the end"));
    for name in ["jy/WAR.STA", "jy/KDEF.IDX"] {
        std::fs::remove_file(sandbox.path(name)).unwrap();
    }
    assert!(sandbox.refusal("check jy").ends_with("it lacks WAR.STA, KDEF.IDX"));
}

#[test]
fn check_names_what_a_mod_needs_in_vain() {
    let sandbox = install(encoding_rs::BIG5);
    write_archive(&sandbox, ["mod/kdef.idx", "mod/kdef.grp"], &[bytes(&[50, 49, 0, 0, 0, 0, 0, 0, 99])]);
    assert_eq!(
        sandbox.run("check jy --mod mod --json", "")[0]["unsupported"],
        json!({ "instruction 50.49": 1, "opcode 99": 1 })
    );
}

#[test]
fn check_names_the_files_of_a_mod_that_are_never_read() {
    let sandbox = install(encoding_rs::BIG5);
    for file in ["game01.aiff", "thing.grp", "palcade.toml", "fdx050"] {
        sandbox.write(&format!("mod/{file}"), "");
    }
    let warnings = sandbox.run("check jy --mod mod --json", "").remove(0)["warnings"].to_string();
    assert_eq!(warnings.matches(" is not read").count(), 2, "{warnings}");
    assert!(warnings.contains("game01.aiff is not read") && warnings.contains("thing.grp is not read"));
}

#[test]
fn an_output_in_the_game_s_folder_is_no_part_of_the_game() {
    let sandbox = install(encoding_rs::BIG5);
    let recording = || {
        sandbox.run("play jy --headless --ticks 1 --state jy/state.json --record jy/run.txt", "");
        std::fs::read(sandbox.path("jy/run.txt")).unwrap()
    };
    assert_eq!(recording(), recording());
    assert!(sandbox.refusal("play jy --headless --ticks 1 --state jy/WAR.STA").contains("it is an input"));
}

#[test]
fn check_names_a_mod_s_music_whose_loop_points_are_bad() {
    let sandbox = install(encoding_rs::BIG5);
    sandbox
        .write("mod/game01.mid", b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk\0\0\0\x08\0\xB0\x74\x02\x60\xFF\x2F\0");
    let warnings = sandbox.run("check jy --mod mod --json", "").remove(0)["warnings"].to_string();
    assert!(warnings.contains("game01.mid: its controller 116 is 2"), "{warnings}");
}
