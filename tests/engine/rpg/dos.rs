//! A tiny game in the retail layout of Heroes of Jin Yong, made here.

use palcade::Rgb;
use palcade::internal::Action;
use serde_json::json;

use super::Player;
use crate::support::program::{Sandbox, centre};

fn bytes(words: &[i16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// `len` words of `blank`, but for some runs.
fn record(len: usize, blank: i16, runs: &[(usize, &[i16])]) -> Vec<u8> {
    let mut words = vec![blank; len];
    runs.iter().for_each(|(at, run)| words[*at..][..run.len()].copy_from_slice(run));
    bytes(&words)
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

/// The hero starts below someone who asks for a fight. The door is two cells to his right.
pub fn install(encoding: &'static encoding_rs::Encoding) -> Sandbox {
    let sandbox = Sandbox::new();
    let role = |hp| {
        record(
            91,
            0,
            &[
                (15, &[1, 0, hp, hp, 0, 0, 100, 0, -1, -1]),
                (43, &[30, 60]),
                (61, &[-1, 0, 1]),
                (83, &[-1; 4]),
            ],
        )
    };
    let header = record(418, -1, &[(0, &[0, 0, 101, 100, 0, 0, 1, 102, 100, 102, 100, 0, 0])]);
    let scene = record(26, 0, &[(6, &[-1, -1, -1, 0, 100, 100, 100, 100, 20, 20, 21, -1, -1, 20, -1, -1])]);
    let skill = record(68, 0, &[(18, &[200; 10]), (28, &[2; 10])]);
    archive(
        &sandbox,
        "RANGER",
        &[
            header,
            [role(90), role(9)].concat(),
            record(95 * 2, 0, &[]),
            scene.repeat(71),
            skill.repeat(2),
            vec![],
        ],
    );
    let map =
        record(6 * 4096, 0, &[(0, &[2; 4096]), (3 * 4096, &[-1; 4096]), (3 * 4096 + 19 * 64 + 19, &[0])]);
    sandbox.write("jy/ALLSIN.GRP", map.repeat(71));
    sandbox.write("jy/ALLDEF.GRP", record(2200, 0, &[(0, &[1, 0, 1])]).repeat(71));
    archive(&sandbox, "KDEF", &[vec![], bytes(&[1, 0, 0, 0, 6, 0, 0, 3, 0, 2, 1, 2, -1])]);
    let line =
        encoding.encode("少俠，請問*你要去哪裡？一二三上下").0.iter().map(|byte| !byte).chain([0]).collect();
    archive(&sandbox, "TALK", &[line]);
    sandbox.write(
        "jy/WAR.STA",
        record(93, -1, &[(1, &[0; 9]), (21, &[20]), (27, &[20]), (33, &[1]), (53, &[26]), (73, &[20])]),
    );
    archive(&sandbox, "WARFLD", &[vec![0; 16_384]]);
    sandbox.write("jy/MMAP.COL", [[0; 3], [63, 0, 0]].repeat(128).concat());
    let floor = [bytes(&[36, 18, 18, 17]), [[38, 0, 36].as_slice(), &[1; 36]].concat().repeat(18)].concat();
    write_archive(&sandbox, ["jy/SDX000", "jy/SMP000"], &[floor.clone(), vec![]]);
    write_archive(&sandbox, ["jy/SDX070", "jy/SMP070"], &[vec![], floor]);
    write_archive(&sandbox, ["jy/WDX000", "jy/WMP000"], &[]);
    ["MMAP", "HDGRP"].into_iter().for_each(|name| archive(&sandbox, name, &[]));
    sandbox.write("jy/EARTH.002", record(480 * 480, 358, &[(100 * 480 + 100, &[4, 4, 358, 358, 358, 4])]));
    ["SURFACE", "BUILDING", "BUILDX", "BUILDY"]
        .iter()
        .for_each(|name| sandbox.write(&format!("jy/{name}.002"), vec![0; 460_800]));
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
        assert_eq!((player.get("battles_won"), &player.save()["world"]["bag"]), (json!(1), &json!([[1, 2]])));
    }
}

#[test]
fn the_door_leads_to_the_world_and_the_boat_over_water() {
    let sandbox = install(encoding_rs::BIG5);
    let mut player = player(&sandbox);
    let mut walk = |action, cells| {
        (0..cells).for_each(|_| _ = player.press(action).settle());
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
    let (sandbox, mut program) = (install(encoding_rs::BIG5), vec![0; 343_217]);
    (program[0x2076E], program[0x207B7], program[0x207C0]) = (3, 30, 31);
    sandbox.write("jy/Z.DAT", program);
    assert_eq!(["scene", "cell"].map(|key| player(&sandbox).get(key)), [json!(3), json!([30, 31])]);
}

#[test]
fn missing_and_cut_files_are_named() {
    let sandbox = install(encoding_rs::BIG5);
    sandbox.write("jy/EARTH.002", "short");
    assert!(sandbox.refusal("check jy").contains("EARTH.002: the map at byte 5 runs past the end"));
    ["jy/WAR.STA", "jy/KDEF.IDX"].iter().for_each(|name| std::fs::remove_file(sandbox.path(name)).unwrap());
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
