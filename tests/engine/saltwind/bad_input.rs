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
}
