//! Files that are wrong, and what is said about them.

use crate::support::program::Sandbox;

#[test]
fn the_mod_s_file_is_blamed_for_rules_that_do_not_fit() {
    for (file, text, told) in [
        ("hero.toml", "", "mod/rules/hero.toml: missing field `hero`"),
        ("a.toml", "[hero]", "mod/rules/a.toml: it clashes with saltwind/rules/hero.toml: line "),
        ("a.toml", "[names]\na = [", "mod/rules/a.toml: "),
        ("hud.toml", "[[hud]]\nshows ＝ 'health'", "mod/rules/hud.toml: line 2: `＝` is full-width"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(&format!("mod/rules/{file}"), text);
        let message = sandbox.refusal("check saltwind --mod mod").replace('\\', "/");
        assert!(message.starts_with(&format!("palcade: {told}")), "{message}");
    }
}

#[test]
fn a_rule_that_another_hides_is_named() {
    let item = |id: i32, images: &str| {
        format!("\n[[items]]\nids = [{id}]\nimages = '{images}'\ngives = {{ health = 1 }}\nsound = 'coin'")
    };
    for (text, told) in [
        (item(2, "torch"), Some("line 2: an earlier item has the id 2")),
        (item(99, "Gem"), Some("line 2: an earlier item has these images")),
        (item(99, "torch"), None),
        ("[effects.Glitter]".into(), Some("line 1: `Glitter` and `glitter` are one name")),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("mod/rules/mine.toml", text);
        let said = sandbox.run("check saltwind --mod mod --json", "").remove(0)["warnings"].to_string();
        assert!(told.map_or(said == "[]", |told| said.contains(&format!("mine.toml: {told}"))), "{said}");
    }
}

#[test]
fn a_level_whose_code_page_is_in_doubt_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("level.txt", encoding_rs::GBK.encode("title 你好\nuse harbour\ngrid\n@\n#\nend").0);
    let said = sandbox.run("check level.txt --json", "").remove(0)["warnings"].to_string();
    assert!(said.contains("level.txt: it is read as EUC-KR, but could be GBK"), "{said}");
}

#[test]
fn no_control_code_reaches_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write("odd.txt", "use harbour\nobject z decoration image=\"\x1B[31m\"\ngrid\n@z\n##\nend");
    sandbox.write("bad.txt", "\x1B[31m");
    for arguments in [
        "check odd.txt",
        "play odd.txt --headless --ticks 1",
        "check bad.txt",
        "inspect \x1B[31m",
        "\x1B[31m",
    ] {
        let output = sandbox.attempt(arguments, "");
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!printed.contains('\x1B') && printed.contains("\\u001b[31m"), "{printed:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_pipe_in_place_of_a_file_is_named_and_not_waited_for() {
    let sandbox = Sandbox::new();
    sandbox.write("game/readme.txt", "");
    assert!(sandbox.command("mkfifo", "game/CLAW.REZ level.txt mod.zip").status().unwrap().success());
    for (arguments, file) in
        [("game", "CLAW.REZ"), ("level.txt", "level.txt"), ("saltwind --mod mod.zip", "mod.zip")]
    {
        let message = sandbox.refusal(&format!("check {arguments}"));
        assert!(message.contains(&format!("{file}: it is a pipe")), "{message}");
    }
    let states = sandbox.run("play saltwind --headless --replay /dev/stdin --state -", "level 2\n5\n");
    assert_eq!(states.last().unwrap()["level"], 2);
}

/// What `check` and play both say of a mod with these files.
fn remarks_on(game: &str, files: &[&str]) -> Vec<String> {
    let sandbox = Sandbox::new();
    for file in files {
        sandbox.write(&format!("mod/{file}"), "");
    }
    let report = sandbox.run(&format!("check {game} --mod mod --json"), "").remove(0);
    let warnings: Vec<String> = serde_json::from_value(report["warnings"].clone()).unwrap();
    let remarks = Vec::from_iter(warnings.into_iter().filter(|warning| warning.contains(" read")));
    let played = sandbox.attempt(&format!("play {game} --mod mod --headless --ticks 1"), "");
    assert!(remarks.iter().all(|remark| String::from_utf8_lossy(&played.stderr).contains(remark)));
    remarks.iter().map(|remark| remark.replace('\\', "/")).collect()
}

#[test]
fn each_file_of_a_mod_that_is_never_read_is_named() {
    for (game, file, cause) in [
        ("saltwind", "images/gem.psd", "the formats here are PNG"),
        ("saltwind", "image/gem.png", "the game reads from folders such as images"),
        ("saltwind", "music/harbor.ogg", "nothing names it; did you mean `harbour`?"),
        ("saltwind", "levels/atlantis.txt", "nothing names it"),
        ("qingya", "scripts/mine.doc", "the formats here are TXT"),
        ("qingya", "tables/mine.toml.txt", "the formats here are TOML"),
        ("claw", "LEVEL1/MUSIC/PLAY.m4a", "the formats here are OGG"),
        ("claw", "LEVEL1/PALETTES/MIAN.gpl", "the game uses no file of this name"),
    ] {
        let remarks = remarks_on(game, &[file, "README.md", "images/Thumbs.db", ".git/HEAD"]);
        assert!(
            remarks.len() == 1 && remarks[0].starts_with(&format!("mod/{file} is not read: {cause}")),
            "{remarks:?}"
        );
    }
    assert_eq!(
        remarks_on("saltwind", &["music/boss.mp3", "music/boss.ogg"]),
        ["only one of mod/music/boss.ogg and mod/music/boss.mp3 is read"]
    );
}

#[test]
fn a_picture_is_found_by_a_name_with_accents() {
    let sandbox = Sandbox::new();
    for file in ["cafe\u{301}", "größe"] {
        sandbox.write(&format!("mod/images/{file}.png"), super::square(8, palcade::Rgb(255, 0, 0)));
    }
    sandbox.write(
        "level.txt",
        "use harbour\nobject a torch image=café\nobject b torch image=Größe\ngrid\n@ab\n###\nend",
    );
    assert_eq!(sandbox.run("check level.txt --mod mod --json", "")[0]["missing"], serde_json::json!([]));
}
