//! Changing Qingya, and making mistakes on the way.

use std::fs;

use palcade::internal::input::Action;
use serde_json::json;

use super::Player;
use crate::support::program::Sandbox;

const YARD: &str = "\
floor = '.'
map = '''
.C..
.B.D
'''
[event.chest]
at = 'C'
picture = 'props/chest'
holds = { tea = 1 }
";

/// A mod that starts the game in a yard, with this opening.
fn yard(script: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mod/rpg.toml",
        include_str!("../../../assets/qingya/rpg.toml").replace("[\"village\"", "[\"yard\""),
    );
    sandbox.write("mod/places/yard.toml", YARD);
    sandbox.write("mod/scripts/mine.txt", script);
    sandbox
}

fn player(sandbox: &Sandbox) -> Player {
    let mut player = Player::new("qingya", &[&sandbox.path("mod")], Some("青"));
    player.settle();
    player
}

#[test]
fn a_script_branches_on_flags_items_and_answers() {
    let script = "script prologue\nset a\nask 去？\noption 去\ngive tea 2\noption 不\nend\nif not a\ntell 一\nelse if has tea 2 and with hero\ntell 二{hero}\nelse\ntell 三\nend";
    for (answer, read) in [("去", "得到 青崖茶 ×2二青"), ("不", "三")] {
        assert_eq!(player(&yard(script)).choose(answer).read, read);
    }
}

fn warnings(sandbox: &Sandbox) -> String {
    sandbox.run("check qingya --mod mod --json", "").remove(0)["warnings"].to_string()
}

#[test]
fn check_names_music_whose_loop_points_are_bad() {
    let sandbox = Sandbox::new();
    sandbox.write("mod/music/good.ogg", include_bytes!("../saltwind/sounds/looped.ogg"));
    // Controller 111 becomes a loop of three passes.
    let mut counted = include_bytes!("../saltwind/sounds/looped.mid").to_vec();
    let at = counted.windows(2).position(|pair| pair == [0xB0, 111]).unwrap();
    counted[at + 1..at + 3].copy_from_slice(&[116, 3]);
    sandbox.write("mod/music/counted.mid", counted);

    let said = warnings(&sandbox);
    assert!(said.contains("counted.mid: its controller 116 is 3"), "{said}");
    assert_eq!(said.matches("all of it repeats").count(), 1, "{said}");
}

#[test]
fn surplus_words_do_what_was_meant_or_are_named() {
    for (line, read, warning) in [
        ("else if has coins 999 or with hero", "三", "line 4: tests are joined only by `and`"),
        ("else if has coins 999 or not with hero", "", "line 4: tests are joined only by `and`"),
        ("else if with hero or has dragon", "三", "line 4: `or has dragon` means nothing here"),
        ("else tell 二", "二三", "line 4: `tell 二` belongs on a line of its own"),
        ("else so be it", "三", "line 4: `so be it` means nothing here"),
        ("end here\nif with hero", "三", "line 4: `here` means nothing here"),
    ] {
        let sandbox = yard(format!("script prologue\nif has coins 5000\ntell 一\n{line}\ntell 三\nend"));
        assert_eq!(player(&sandbox).read, read, "{line}");
        assert!(warnings(&sandbox).contains(&format!("mine.txt: {warning}")), "{}", warnings(&sandbox));
    }
}

#[test]
fn a_comment_is_never_shown_and_keywords_have_any_case() {
    let script = "script prologue # first\ngo yard B # home\nIF NOT WITH hero\nELSE IF HAS coins 5000\ntell 一\n\
                  Else # poor\ntell 二 #1 # why\nEnd If";
    let sandbox = yard(script);
    assert_eq!(player(&sandbox).read, "二 #1");
    assert_eq!(warnings(&sandbox), "[]");
}

#[test]
fn a_menu_repeats_for_as_long_as_the_player_likes() {
    for (after, characters_read) in [("", 0), ("tell 别", 101)] {
        let menu = format!("script prologue\nask 再来？\noption 来\ncall prologue\noption 不\nend\n{after}");
        let mut player = player(&yard(menu));
        let size = player.save().to_string().len();
        for _ in 0..100 {
            player.choose("来");
        }
        if after.is_empty() {
            // A call that ends its script leaves nothing to return to, so the save does not grow.
            assert!(player.save().to_string().len() < size + 100);
        }
        assert_eq!(player.choose("不").read.chars().count(), characters_read);
    }
}

#[test]
fn an_enemy_across_water_is_warned_of() {
    for (row, is_warned) in [(".1.~A", true), (".1..A", false)] {
        let sandbox = yard("script prologue");
        sandbox.write("mod/places/pond.toml", format!("floor = '.'\nmap = '{row}'"));
        sandbox.write("mod/tables/pond.toml", "[battle.pond]\nfield = 'pond'\nenemies = { A = 'wolf' }");
        assert_eq!(
            warnings(&sandbox).contains("battle pond: the party cannot walk up to wolf at 4, 0"),
            is_warned
        );
    }
}

#[test]
fn enter_takes_a_candidate_and_then_the_name() {
    for keys in ["1 confirm\n1\n1 confirm", "1 right\n1\n1 confirm\n1\n1 confirm"] {
        let mut player = Player::new("qingya", &[], None);
        assert_eq!(player.play("60\n1 confirm\n30\ntype xiao").get("screen"), "name");
        assert_ne!(player.play(keys).play("60").get("screen"), "name");
    }
}

#[test]
fn a_battle_has_a_branch_for_losing() {
    let sandbox = yard("script prologue\nbattle lu\nwin\ntell 胜\nlose\ntell 负\nend");
    assert!(player(&sandbox).fight().read.ends_with('负'));
}

#[test]
fn scripts_work_however_they_were_saved_or_typed() {
    let script = "script prologue\r\n　ｓａｙ　master：早上好，徒儿。｜Morning.\r\n";
    let utf16 = Vec::from_iter(format!("\u{FEFF}{script}").encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [format!("\u{FEFF}{script}").into_bytes(), encoding_rs::GBK.encode(script).0.into(), utf16] {
        assert_eq!(player(&yard(bytes)).read, "早上好，徒儿。");
    }
}

#[test]
fn a_script_whose_code_page_is_in_doubt_is_named() {
    let said = warnings(&yard(b"script prologue\ntell H\xF6hle"));
    assert!(said.contains("mine.txt: it is read as GBK, but could be windows-1252"), "{said}");
}

#[test]
fn a_flood_of_warnings_is_counted() {
    let said = warnings(&yard(format!("script prologue\n{}", "sound nothing\n".repeat(250))));
    assert_eq!(said.matches("unknown sound").count(), 200);
    assert!(said.contains("and 50 more"));
}

#[test]
fn mistakes_are_told_by_file_and_line() {
    for (file, text, told) in [
        (
            "scripts/mine.txt",
            "script a\n\ngive bnu",
            "mine.txt: line 3: unknown item `bnu`; did you mean `bun`?",
        ),
        ("scripts/mine.txt", "script a\nif has bun\ntell x", "line 2: this `if` has no `end`"),
        ("scripts/mine.txt", "script a\ngo yard Z", "line 2: `yard` has no mark `Z`; its marks are: B C D"),
        ("scripts/mine.txt", "script a\nscript a", "line 2: there is already a script `a`"),
        ("tables/mine.toml", "[item.x]\nname ＝ \"x\"", "mine.toml: line 2: `＝` is full-width; type `=`"),
        (
            "tables/mine.toml",
            "[role.x]\nname = 'x'\nfigure = 'wolf'\nskills = ['bite']",
            "line 4: unknown skill `bite`",
        ),
        (
            "places/pit.toml",
            "floor = '.'\nmap = '''\n...\n..\n'''",
            "pit.toml: line 4: this row is 2 cells long, and the first is 3",
        ),
        ("rules.toml", "\nspread_percent = -1", "rules.toml: line 2: it must be from 0 to 1000"),
    ] {
        let sandbox = yard("");
        sandbox.write(&format!("mod/{file}"), text);
        let message = sandbox.refusal("check qingya --mod mod");
        assert!(message.ends_with(told), "{message}");
    }
}

#[test]
fn a_flag_that_is_never_set_is_warned_of() {
    let said = warnings(&yard("script a\nif snet\nend"));
    assert!(said.contains("line 2: unknown flag `snet`; did you mean `sent`?"), "{said}");
}

#[test]
fn a_save_and_a_reload_survive_added_content_and_a_chest_opens_once() {
    let sandbox = yard("script prologue");
    let mut before = player(&sandbox);
    let saved = before.press(Action::Up).press(Action::Confirm).wait().save();
    sandbox
        .write("mod/tables/more.toml", "[item.aaa]\nname = '甲'\n[role.aaa]\nname = '乙'\nfigure = 'wolf'");
    sandbox.write("mod/places/yard.toml", format!("{YARD}[event.aaa]\nat = 'D'\nstep = 'new'"));
    sandbox.write("mod/scripts/mine.txt", "script new\ntell 新\nscript prologue");
    before.game.reload(&mut before.atlas).unwrap();
    for player in [&mut before, player(&sandbox).load(saved)] {
        player
            .settle()
            .press(Action::Confirm)
            .settle()
            .press(Action::Right)
            .settle()
            .press(Action::Right)
            .settle();
        assert_eq!(player.read, "得到 青崖茶新");
    }
    sandbox.write("mod/scripts/mine.txt", "script new\nbroken");
    assert!(before.game.reload(&mut before.atlas).is_err());
    assert_eq!(before.get("cell"), json!([3, 1]));
}

#[test]
fn a_save_of_the_first_format_opens() {
    let saved = serde_json::from_str(include_str!("saves/format-1.json")).unwrap();
    let mut player = Player::new("qingya", &[], None);
    assert_eq!(player.load(saved).fight().get("party"), json!(["小云", "苏小满"]));
}

#[test]
fn a_tiled_map_gives_ground_props_and_marks() {
    let sandbox = yard("script prologue");
    sandbox.write("mod/places/yard.tmx", include_str!("yard.tmx"));
    sandbox.write("mod/places/yard.toml", "floor = '.'\nmap = 'yard.tmx'");
    let mut player = player(&sandbox);
    assert_eq!(
        [player.play("60 left").get("cell"), player.play("60 right").get("cell")],
        [json!([1, 0]), json!([2, 0])]
    );
}

#[test]
fn the_manuals_four_steps_work() {
    let sandbox = Sandbox::new();
    let manual = include_str!("../../../docs/making-an-rpg.md");
    sandbox.run("extract qingya mine", "");
    // A block whose first line names a file is added to that file.
    let blocks = manual
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.split_once("\n# mine/")?.1.split_once('\n'));
    let mut count = 0;
    for (file, text) in blocks {
        let path = format!("mine/{file}");
        sandbox.write(&path, fs::read_to_string(sandbox.path(&path)).unwrap_or_default() + text);
        count += 1;
    }
    assert_eq!(count, 5);
    assert_eq!(sandbox.run("check mine --json", "")[0]["warnings"], json!([]));
}
