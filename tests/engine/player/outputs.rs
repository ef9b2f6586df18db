//! What the commands write: never over an input, and whole or not at all.

use std::fs;

use crate::support::program::Sandbox;

#[test]
fn no_output_replaces_an_input() {
    let sandbox = Sandbox::new();
    sandbox.write("game/level.txt", "use harbour\nuse part.txt\ngrid\n.@.X\n####\nend\n");
    sandbox.write("game/part.txt", "title Part");
    sandbox.write("mod/palettes/hero.hex", "000000\nffffff");
    sandbox.write("two.hex", "000000\nffffff");
    sandbox.write("in.replay", "1");
    sandbox.write("claw/Custom/Mine.wwd", "a level");
    sandbox.play("claw", "1 quick-save");

    let play = "play game/level.txt --mod mod --palette two.hex --headless --replay in.replay";
    let inputs = ["game/level.txt", "game/../game/part.txt", "mod/palettes/hero.hex", "two.hex", "in.replay"];
    let mut attempts = vec![
        ("play claw --headless --ticks 1 --record".to_owned(), "claw/CLAW.REZ"),
        ("play claw --headless --ticks 1 --state".into(), "home/saves/claw/quick.save"),
        ("solve game/level.txt --record".into(), "game/part.txt"),
        ("play claw --headless --ticks 1 --record".into(), "claw/Custom/Mine.wwd"),
        ("pack game".into(), "game/level.txt"),
    ];
    for (option, input) in ["--record", "--state", "--screenshot", "--audio-out"].iter().cycle().zip(inputs) {
        attempts.push((format!("{play} {option}"), input));
    }
    for (command, input) in attempts {
        let before = fs::read(sandbox.path(input)).unwrap();
        let refusal = sandbox.refusal(&format!("{command} {input}"));
        assert!(refusal.contains(input) && refusal.ends_with("will not be overwritten"), "{refusal}");
        assert_eq!(fs::read(sandbox.path(input)).unwrap(), before);
    }
    assert!(
        sandbox.refusal(&format!("{play} --record out --state ./out")).ends_with("named for two outputs")
    );

    // An earlier output is no input, even beside the level.
    for _ in 0..2 {
        sandbox.run(&format!("{play} --record game/run.replay"), "");
    }
}

#[test]
#[cfg(unix)]
fn a_full_disk_spares_the_old_output_and_extract_can_be_tried_again() {
    let sandbox = Sandbox::new();
    sandbox.run("extract saltwind game", "");
    let play = "play saltwind --level 1 --headless --ticks 60 --renderer software --size 320x180";
    let commands = [
        format!("{play} --screenshot old"),
        format!("{play} --audio-out old"),
        "pack game old".into(),
        "extract saltwind copy".into(),
    ];
    for command in commands {
        sandbox.write("old", "the old one");
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {command}");
        let output =
            sandbox.command("sh", "-c").args([&script, crate::support::program::PROGRAM]).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{command}");
        assert_eq!(fs::read(sandbox.path("old")).unwrap(), b"the old one");
    }
    let mut names = fs::read_dir(sandbox.path("")).unwrap().map(|entry| entry.unwrap().file_name());
    assert!(!names.any(|name| name.to_string_lossy().contains("unfinished")));
    sandbox.run("extract saltwind copy", "");
    assert!(sandbox.path("copy/game.toml").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn pack_follows_no_link_out_and_refuses_names_that_differ_by_case() {
    use std::os::unix::fs::symlink;
    let sandbox = Sandbox::new();
    sandbox.write("private/key.txt", "secret");
    sandbox.write("mod/levels/a.txt", "level");
    for (target, link) in
        [("../private", "out"), ("../private/key.txt", "key.txt"), ("levels/a.txt", "b.txt"), (".", "loop")]
    {
        symlink(target, sandbox.path("mod").join(link)).unwrap();
    }
    let said = String::from_utf8(sandbox.attempt("pack mod mod.zip", "").stderr).unwrap();
    assert!(
        ["mod/out: left out", "mod/key.txt: left out", "mod/loop: left out"]
            .iter()
            .all(|line| said.contains(line)),
        "{said}"
    );
    let zip = zip::ZipArchive::new(fs::File::open(sandbox.path("mod.zip")).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(zip.file_names().flatten()), ["b.txt", "levels/a.txt"]);

    sandbox.write("mod/levels/A.txt", "another");
    let refusal = sandbox.refusal("pack mod mod.zip");
    assert!(refusal.contains("levels/a.txt") && refusal.contains("levels/A.txt"), "{refusal}");
}
