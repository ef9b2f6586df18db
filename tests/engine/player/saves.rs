//! Saving and loading, through the program.

use std::fs;

use serde_json::Value;

use super::released::sample;
use crate::support::program::Sandbox;

const SAVE: &str = "home/saves/claw/quick.save";

/// A limit on the size of files kills a program in mid-write, or if it ignores that, is a full disk.
#[test]
#[cfg(unix)]
fn a_kill_in_mid_write_and_a_full_disk_lose_nothing() {
    let sandbox = Sandbox::new();
    let states = sandbox.play("claw", "1 quick-save\n30 right\n1 quick-save");
    let files =
        || [SAVE.into(), format!("{SAVE}.bak")].map(|path: String| fs::read(sandbox.path(&path)).unwrap());
    let before = files();
    sandbox.write("more.replay", "90 right\n1 quick-save\n1");
    for (trap, survives) in [("", false), ("trap '' XFSZ;", true)] {
        let script = format!(
            "{trap} ulimit -c 0; ulimit -f 1; exec \"$0\" play claw --headless --replay - < more.replay"
        );
        let output =
            sandbox.command("sh", "-c").args([&script, crate::support::program::PROGRAM]).output().unwrap();
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert_eq!(
            (output.status.success(), complaint.contains("quick.save: ")),
            (survives, survives),
            "{complaint}"
        );
        assert!(files() == before);
    }
    assert_eq!(sandbox.play("claw --load quick", "0")[0]["hash"], states[2]["hash"]);
}

fn loaded_hash(sandbox: &Sandbox, game: &str, slot: &str) -> Value {
    sandbox.play(&format!("{game} --load {slot}"), "0")[0]["hash"].clone()
}

/// Walks for some ticks, saves three times, and returns the hash of the last save.
fn save_after(sandbox: &Sandbox, game: &str, ticks: u32) -> Value {
    let states = sandbox.play(game, &format!("{ticks} left{}", "\n1\n1 quick-save".repeat(3)));
    states.last().unwrap()["hash"].clone()
}

#[test]
fn a_save_from_a_newer_version_or_another_game_is_refused_and_kept() {
    let newer = b"palcade-save 99 claw 00000000 Later\n{}".to_vec();
    for (foreign, cause) in [(newer, "a newer palcade"), (sample("1.save"), "a save of saltwind")] {
        let sandbox = Sandbox::new();
        save_after(&sandbox, "claw", 1);
        sandbox.write(SAVE, &foreign);
        let refusal = sandbox.refusal("play claw --headless --ticks 1 --load quick");
        assert!(refusal.contains("quick.save: ") && refusal.contains(cause), "{refusal}");

        sandbox.write(&format!("{SAVE}.bak"), &foreign);
        let hash = save_after(&sandbox, "claw", 2);
        assert_eq!(loaded_hash(&sandbox, "claw", "quick"), hash);
        for kept in ["kept1", "kept2"] {
            assert_eq!(fs::read(sandbox.path(&format!("home/saves/claw/{kept}.save"))).unwrap(), foreign);
        }
    }
}

#[test]
fn a_flipped_bit_in_the_version_or_the_game_gives_way_to_the_backup() {
    let sandbox = Sandbox::new();
    let backup = sandbox.play("claw", "1 quick-save\n30 right\n1 quick-save")[0]["hash"].clone();
    let good = fs::read(sandbox.path(SAVE)).unwrap();
    for at in ["palcade-save ".len(), "palcade-save 2 cl".len()] {
        let mut flipped = good.clone();
        flipped[at] ^= 4;
        sandbox.write(SAVE, flipped);
        assert_eq!(loaded_hash(&sandbox, "claw", "quick"), backup);
    }
}

#[test]
fn instances_that_save_at_once_all_succeed() {
    let sandbox = Sandbox::new();
    std::thread::scope(|threads| {
        for _ in 0..3 {
            threads.spawn(|| {
                let inputs = "1 quick-save\n1 quick-load\n".repeat(15);
                let said = sandbox.attempt("play claw --headless --replay -", &inputs).stderr;
                assert!(
                    !String::from_utf8_lossy(&said).contains("save"),
                    "{}",
                    String::from_utf8_lossy(&said)
                );
            });
        }
    });
    assert!(sandbox.path(SAVE).exists());
}

#[test]
fn nothing_is_saved_on_a_title_a_roll_a_last_death_or_a_game_over() {
    let sandbox = Sandbox::new();
    sandbox.play("saltwind", "1 quick-save");
    let screens = sandbox.play("qingya", "1 quick-save\n1 confirm\n1 quick-save");
    assert_eq!(screens[2]["screen"], "name");
    let dos = crate::rpg::dos::install(encoding_rs::BIG5);
    let screens = dos.play("jy", "1 confirm\n1\n1 confirm\n1\n1 quick-save");
    assert_eq!(screens[4]["screen"], "roll");
    assert!(!dos.path("home/saves/jinyong").exists() && !sandbox.path("home/saves/saltwind").exists());
    assert!(!sandbox.path("home/saves/qingya/quick.save").exists());

    // He falls out of this level again and again, and tries to save all the while.
    sandbox.write("pit.txt", "use harbour\ngrid\n.@..\n....\n...X\n...#\nend");
    let states = sandbox.play("pit.txt", &"1 quick-save\n19\n".repeat(150));
    assert_eq!(states.last().unwrap()["screen"], "game_over");
    let hero = sandbox.play("pit.txt --load quick", "0")[0]["hero"].clone();
    assert!(hero["lives"] == 1 && hero["state"] != "death", "{hero}");
}

#[test]
fn things_of_one_name_each_have_their_own_slots_even_when_moved() {
    let sandbox = Sandbox::new();
    sandbox.run("extract saltwind mine", "");
    sandbox.run("extract saltwind yours", "");
    sandbox.run("extract claw loose", "");
    for folder in ["a", "b"] {
        sandbox.write(&format!("{folder}/level.txt"), "use harbour\ngrid\n........@X\n##########\nend");
    }
    let games = ["mine", "saltwind", "yours", "claw", "loose", "a/level.txt", "b/level.txt"];
    let hashes = Vec::from_iter(
        (1..).zip(games).map(|(ticks, game)| save_after(&sandbox, &format!("{game} --level 1"), ticks)),
    );
    for (game, hash) in games.iter().zip(&hashes) {
        assert_eq!(loaded_hash(&sandbox, game, "quick"), *hash, "{game}");
    }
    assert_eq!(loaded_hash(&sandbox, "claw/CLAW.REZ", "quick"), hashes[3]);

    fs::create_dir(sandbox.path("moved")).unwrap();
    for folder in ["mine", "yours", "a", "b"] {
        fs::rename(sandbox.path(folder), sandbox.path("moved").join(folder)).unwrap();
    }
    assert_eq!(loaded_hash(&sandbox, "moved/yours", "quick"), hashes[2]);
    assert_eq!(loaded_hash(&sandbox, "moved/b/level.txt", "quick"), hashes[6]);
}

#[test]
fn a_first_version_save_is_found_by_a_copy_even_after_the_game_has_saved_over_it() {
    let sandbox = Sandbox::new();
    sandbox.run("extract qingya mine", "");
    sandbox.write("home/saves/qingya/quick.save", sample("1.rpg.save"));
    let old = loaded_hash(&sandbox, "mine", "quick");
    let new = save_after(&sandbox, "qingya --name A", 1);
    assert_eq!(loaded_hash(&sandbox, "mine", "quick"), old);
    assert_eq!(loaded_hash(&sandbox, "qingya", "quick"), new);
}

#[test]
fn a_new_game_s_save_point_keeps_the_last_run_s() {
    let sandbox = Sandbox::new();
    sandbox.play("claw --level 2", "280 right");
    sandbox.play("claw --level 1", "280 right");
    for (slot, level) in [("1", 1), ("auto1", 2)] {
        assert_eq!(sandbox.play(&format!("claw --load {slot}"), "0")[0]["level"], level);
    }
}

#[test]
fn a_save_holds_no_path_of_the_machine() {
    let sandbox = Sandbox::new();
    sandbox.write("claw/Custom/Mine.wwd", crate::support::claw::level(1));
    sandbox.play(sandbox.path("claw/Custom/Mine.wwd").to_str().unwrap(), "1 quick-save");
    assert!(
        !fs::read_to_string(sandbox.path("home/saves/claw/Mine.wwd/quick.save")).unwrap().contains("Custom")
    );
}

#[test]
fn an_edited_battle_that_names_nobody_is_refused() {
    let sandbox = Sandbox::new();
    let save = include_str!("samples/1.battle.save");
    for list in ["\"queue\":[", "\"shown_hp\":["] {
        let state = save.lines().nth(1).unwrap().replace(list, &format!("{list}99,"));
        let head = format!("palcade-save 1 qingya {:08x}", crc32fast::hash(state.as_bytes()));
        sandbox.write("home/saves/qingya/a.save", format!("{head}\n{state}"));
        let refusal = sandbox.refusal("play qingya --headless --ticks 1 --load a");
        assert!(refusal.contains("a.save: ") && refusal.contains("fighter who is not there"), "{refusal}");
    }
}

#[test]
fn a_level_that_is_away_keeps_its_saves_from_another_of_its_name() {
    let sandbox = Sandbox::new();
    sandbox.write("drive/level.txt", "use harbour\ngrid\n........@X\n##########\nend");
    sandbox.write("other/level.txt", "use harbour\ngrid\n.......@.X\n##########\nend");
    sandbox.write("twin/level.txt", fs::read(sandbox.path("drive/level.txt")).unwrap());
    let hash = save_after(&sandbox, "drive/level.txt", 5);
    fs::rename(sandbox.path("drive"), sandbox.path("unplugged")).unwrap();
    save_after(&sandbox, "other/level.txt", 9);
    let twin = save_after(&sandbox, "twin/level.txt", 7);
    fs::rename(sandbox.path("unplugged"), sandbox.path("drive")).unwrap();
    assert_eq!(loaded_hash(&sandbox, "drive/level.txt", "quick"), hash);
    assert_eq!(loaded_hash(&sandbox, "twin/level.txt", "quick"), twin);
}

#[test]
fn an_install_finds_its_saves_after_a_new_custom_level_and_a_move() {
    let sandbox = Sandbox::new();
    let hash = save_after(&sandbox, "claw", 5);
    sandbox.write("claw/Custom/Mine.wwd", crate::support::claw::level(1));
    fs::rename(sandbox.path("claw"), sandbox.path("moved")).unwrap();
    sandbox.play("moved", "280 right");
    assert_eq!(loaded_hash(&sandbox, "moved", "quick"), hash);
}

#[test]
fn a_second_install_keeps_a_first_version_game_save_as_an_earlier_run() {
    let sandbox = Sandbox::new();
    sandbox.play("claw", "1 quick-save");
    sandbox.run("extract claw loose", "");
    sandbox.write("home/saves/claw/1.save", sample("1.fight.save"));
    sandbox.play("loose", "280 right");
    assert_eq!(fs::read(sandbox.path("home/saves/claw (2)/auto1.save")).unwrap(), sample("1.fight.save"));
}

#[test]
fn the_latest_saves_follow_a_level_through_moves_and_back() {
    let sandbox = Sandbox::new();
    sandbox.write("a/level.txt", "use harbour\ngrid\n........@X\n##########\nend");
    for (ticks, [from, to]) in (1..).zip([["a", "b"], ["b", "c"], ["c", "a"], ["a", "b"]]) {
        let hash = save_after(&sandbox, &format!("{from}/level.txt"), ticks);
        fs::rename(sandbox.path(from), sandbox.path(to)).unwrap();
        assert_eq!(loaded_hash(&sandbox, &format!("{to}/level.txt"), "quick"), hash, "from {from} to {to}");
    }
}
