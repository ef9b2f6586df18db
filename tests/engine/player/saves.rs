use std::fs;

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

#[test]
fn a_save_from_a_newer_version_or_another_game_is_refused_and_kept() {
    let sandbox = Sandbox::new();
    sandbox.play("claw", "1 quick-save\n1\n1 quick-save");
    let save = fs::read_to_string(sandbox.path(SAVE)).unwrap();
    for (head, cause) in
        [("palcade-save 1 saltwind", "a save of saltwind"), ("palcade-save 2 claw", "a newer palcade")]
    {
        sandbox.write(SAVE, save.replace("palcade-save 1 claw", head));
        let refusal = sandbox.refusal("play claw --headless --ticks 1 --load quick");
        assert!(refusal.contains("quick.save: ") && refusal.contains(cause), "{refusal}");
    }
    sandbox.play("claw", "1 quick-save");
    assert!(fs::read(sandbox.path(&format!("{SAVE}.bak"))).unwrap().starts_with(b"palcade-save 2"));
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
    let (sandbox, save) = (Sandbox::new(), include_str!("samples/1.battle.save"));
    for list in ["\"queue\":[", "\"shown_hp\":["] {
        let state = save.lines().nth(1).unwrap().replace(list, &format!("{list}99,"));
        let head = format!("palcade-save 1 qingya {:08x}", crc32fast::hash(state.as_bytes()));
        sandbox.write("home/saves/qingya/a.save", format!("{head}\n{state}"));
        let refusal = sandbox.refusal("play qingya --headless --ticks 1 --load a");
        assert!(refusal.contains("a.save: ") && refusal.contains("fighter who is not there"), "{refusal}");
    }
}
