//! A graphics driver that fails, or takes the program with it, in the middle of play.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use super::{Desktop, PLAY, eventually};
use crate::support::program::PROGRAM;

const OUT_OF_MEMORY: i32 = -2;
const INITIALIZATION_FAILED: i32 = -3;
const DEVICE_LOST: i32 = -4;
const SURFACE_LOST: i32 = -1_000_000_000;
const OUT_OF_DATE: i32 = -1_000_001_004;
const TIMEOUT: i32 = 2;

fn with_faulty_driver(desktop: &Desktop, arguments: &str) -> Command {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/engine/devices/faulty_driver.rs");
    let mut build = Command::new("rustc");
    build
        .args(["--edition=2024", "--crate-type=cdylib", source, "-o"])
        .arg(desktop.sandbox.path("faulty.so"));
    assert!(build.status().unwrap().success());
    let manifest =
        r#"{"file_format_version": "1.0.0", "ICD": {"library_path": "./faulty.so", "api_version": "1.1.0"}}"#;
    desktop.sandbox.write("faulty.json", manifest);
    let mut command = desktop.command(PROGRAM, arguments);
    command.env("VK_DRIVER_FILES", desktop.sandbox.path("faulty.json")).env("WGPU_BACKEND", "vulkan");
    command
}

#[test]
fn play_goes_on_with_the_same_picture_after_a_lost_surface_or_device() {
    let mut desktop = Desktop::new();
    desktop.open_by(&mut with_faulty_driver(&desktop, &format!("{PLAY} --classic --renderer gpu")));
    desktop.xdotool("key Escape");
    desktop.wait_for_menu();
    let before = desktop.screenshot();
    let faults = [
        ("vkAcquireNextImageKHR", &[TIMEOUT, OUT_OF_DATE, SURFACE_LOST, DEVICE_LOST][..]),
        ("vkQueuePresentKHR", &[OUT_OF_DATE, SURFACE_LOST, DEVICE_LOST]),
        ("vkQueueSubmit", &[DEVICE_LOST, OUT_OF_MEMORY]),
    ];
    let provoke = |call: &str, code: i32| {
        desktop.sandbox.write(call, code.to_string());
        eventually(&format!("{call} to give {code}"), || {
            (!desktop.sandbox.path(call).exists()).then_some(())
        });
    };
    for (call, codes) in faults {
        for &code in codes {
            provoke(call, code);
            // Each of these shows that it has presented another frame.
            for _ in 0..8 {
                provoke("vkQueuePresentKHR", OUT_OF_DATE);
            }
            assert!(desktop.screenshot() == before, "after {call} gave {code}");
        }
    }
    desktop.press("Return");
    desktop.quit();
}

#[test]
fn the_software_renderer_takes_over_from_a_device_that_stays_lost() {
    let mut desktop = Desktop::new();
    let mut play = with_faulty_driver(&desktop, &format!("{PLAY} --renderer gpu"));
    desktop.open_by(play.stderr(File::create(desktop.sandbox.path("log")).unwrap()));
    let [draft, order] = ["draft", "vkQueuePresentKHR"].map(|name| desktop.sandbox.path(name));
    desktop.sandbox.write("draft", DEVICE_LOST.to_string());
    fs::set_permissions(&draft, Permissions::from_mode(0o444)).unwrap();
    fs::rename(draft, order).unwrap();
    eventually("the software renderer", || {
        fs::read_to_string(desktop.sandbox.path("log")).unwrap().contains("software renderer").then_some(())
    });
    desktop.quit();
}

#[test]
fn the_next_adapter_is_used_when_the_first_refuses_a_device_or_the_window() {
    for call in ["vkCreateDevice", "vkCreateSwapchainKHR"] {
        let desktop = Desktop::new();
        let mut play = with_faulty_driver(&desktop, &format!("{PLAY} --renderer gpu --ticks 30"));
        desktop.sandbox.write(call, INITIALIZATION_FAILED.to_string());
        fs::set_permissions(desktop.sandbox.path(call), Permissions::from_mode(0o444)).unwrap();
        let output = play.env("WGPU_BACKEND", "vulkan,gl").output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && said.contains(" on Gl"), "{call}: {said}");
        assert!(!said.contains("software renderer"), "{call}: {said}");
    }
}

#[test]
fn a_crash_that_is_no_panic_is_reported_at_the_next_start_and_a_good_end_is_not() {
    let mut desktop = Desktop::new();
    desktop.sandbox.play("claw", "5 right\n1 quick-save");
    desktop.open(&format!("{PLAY} --classic --load quick"));
    desktop.xdotool("keydown Right");
    eventually("the flag", || desktop.sandbox.path("home/saves/claw/1.save").exists().then_some(()));
    desktop.xdotool("keyup Right key F5");
    let mut program = desktop.program.take().unwrap();
    let start_another = || {
        String::from_utf8(desktop.command(PROGRAM, &format!("{PLAY} --ticks 1")).output().unwrap().stderr)
            .unwrap()
    };
    assert!(!start_another().contains("without warning"));

    _ = (program.kill(), program.wait());
    assert!(start_another().contains("without warning"));
    assert!(fs::read_to_string(desktop.sandbox.path("home/crash.log")).unwrap().contains("--classic"));
    let end = desktop.sandbox.run("play claw --headless --replay home/crash.replay --state -", "");
    assert_eq!(end[0]["hero"]["score"], 800);
    assert_eq!(fs::read_dir(desktop.sandbox.path("home/playing")).unwrap().count(), 0);
}
