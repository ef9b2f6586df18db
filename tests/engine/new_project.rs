//! `palcade new`, and the tutorial that follows it. Rustdoc compiles the tutorial's programs.

use std::fs;

use crate::support::program::Sandbox;

const TUTORIAL: &str = include_str!("../../docs/library.md");

fn rust_blocks() -> Vec<&'static str> {
    let after_fences = TUTORIAL.split("```rust").skip(1);
    after_fences.map(|rest| rest.split_once('\n').unwrap().1.split_once("```").unwrap().0).collect()
}

/// rustfmt lays the examples out, and the tutorial is laid out for a page.
fn without_layout(code: &str) -> String {
    String::from_iter(code.chars().filter(|letter| !letter.is_whitespace() && *letter != ','))
}

fn new_project(sandbox: &Sandbox, folder: &str, options: &str) -> toml::Table {
    sandbox.run(&format!("new {folder} {options}"), "");
    fs::read_to_string(sandbox.path(folder).join("Cargo.toml")).unwrap().parse().unwrap()
}

#[test]
fn the_tutorial_begins_with_what_is_written_and_finds_every_file_that_it_names() {
    let sandbox = Sandbox::new();
    new_project(&sandbox, "Gull", "");
    let program = fs::read_to_string(sandbox.path("Gull/src/main.rs")).unwrap();
    assert_eq!(program, rust_blocks()[0]);
    assert!(program.lines().count() < 20);

    let loads = TUTORIAL.lines().filter(|line| line.contains("tick.assets.") && line.contains('"'));
    let paths = Vec::from_iter(loads.map(|line| line.split('"').nth(1).unwrap()));
    assert_eq!(paths.len(), 10);
    for path in paths {
        assert!(sandbox.path("Gull/assets").join(path).is_file(), "{path}");
    }
}

#[test]
fn the_tutorial_ends_with_the_example_whose_test_is_run() {
    let [.., game, test] = rust_blocks()[..] else { panic!("the tutorial has no code") };
    let (_heading, example) = include_str!("../../examples/gull.rs").split_once('\n').unwrap();
    let example = example.replace("\"$CARGO_MANIFEST_DIR/assets/saltwind\"", "");
    assert_eq!(without_layout(&example), without_layout(&format!("{game}{test}")));
}

#[test]
fn a_project_depends_on_a_checkout_or_a_repository_whatever_its_name() {
    let sandbox = Sandbox::new();
    // Windows allows no quotation mark in a name.
    let (name, call) =
        if cfg!(windows) { ("青崖'2", r#"new("青崖'2","#) } else { ("青崖\"2", r#"new("青崖\"2","#) };
    let by_path = new_project(&sandbox, name, "");
    assert_eq!(by_path["package"]["name"].as_str(), Some("game-2"));
    let checkout = std::path::absolute(env!("CARGO_MANIFEST_DIR")).unwrap();
    assert_eq!(by_path["dependencies"]["palcade"]["path"].as_str(), checkout.to_str());
    assert!(fs::read_to_string(sandbox.path(name).join("src/main.rs")).unwrap().contains(call));

    let by_url = new_project(&sandbox, "other", "--git https://example.org/palcade.git");
    let dependency = &by_url["dependencies"]["palcade"];
    assert_eq!(dependency["git"].as_str(), Some("https://example.org/palcade.git"));
    assert!(dependency.get("path").is_none());
}

#[test]
fn nothing_is_written_over_a_folder_in_use_or_for_a_wrong_checkout() {
    let sandbox = Sandbox::new();
    assert!(sandbox.refusal("new claw").contains("it is not empty"));
    assert!(sandbox.refusal("new game --path claw").contains("claw: it is not palcade's source"));
    assert!(!sandbox.path("game").exists());
}

#[test]
fn each_crate_that_a_project_optimises_is_in_the_lock_file() {
    let sandbox = Sandbox::new();
    let manifest = new_project(&sandbox, "game", "");
    let lock = fs::read_to_string(sandbox.path("game/Cargo.lock")).unwrap();
    for name in manifest["profile"]["dev"]["package"].as_table().unwrap().keys().filter(|&name| name != "*") {
        // Cargo warns of a name that is not there, and applies one that is to each of its versions.
        assert!(lock.contains(&format!("name = \"{name}\"\n")), "{name}");
    }
}
