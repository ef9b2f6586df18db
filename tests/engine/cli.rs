//! The program without a window.

use std::collections::HashSet;
use std::fs;

use palcade::Rgb;
use serde_json::json;

use crate::support::program::{Sandbox, centre, native, read_png};
use crate::support::reference::difference;
use crate::support::{claw, encode};

const WALK: &str = "10\n100 right\n20 right jump\n";

#[test]
fn a_game_plays_the_same_from_an_archive_or_a_folder_and_in_any_view() {
    let sandbox = Sandbox::new();
    let lower_case = claw::files().into_iter().map(|(path, bytes)| (path.to_lowercase(), bytes)).collect();
    claw::write(&lower_case, &sandbox.path("patched/assets"));
    sandbox.write("patched/claw.rez", encode::rez(&Default::default()));
    let states = sandbox.play("claw", WALK);
    assert_eq!(
        (&states[1]["hero"]["x"], &states[1]["hero"]["score"], &states[2]["tick"]),
        (&json!(940), &json!(300), &json!(130))
    );
    assert_ne!(states[0]["hash"], states[2]["hash"]);
    for game in ["claw/CLAW.REZ", "patched", "patched/assets", "claw --classic", "claw --view 1920x1080"] {
        assert_eq!(sandbox.play(game, WALK), states, "{game}");
    }
}

#[test]
fn a_recording_needs_no_options_to_be_played_again() {
    let sandbox = Sandbox::new();
    let states = sandbox.play("claw --level 2 --seed 9 --invulnerable --record run.replay", WALK);
    assert_eq!(sandbox.run("play claw --headless --replay run.replay --state -", ""), states[2..]);
}

#[test]
fn the_solver_s_replay_finishes_the_level_and_the_next_one_follows() {
    let sandbox = Sandbox::new();
    sandbox.run("solve claw --record found.replay", "");
    let route = fs::read_to_string(sandbox.path("found.replay")).unwrap();
    let states = sandbox.play("claw", &format!("{route}10\n2 confirm\n"));
    let [.., end, tally, next] = &states[..] else { panic!("too few states") };
    assert_eq!((&end["finished"], &tally["screen"]), (&json!(true), &json!("tally")));
    assert_eq!(
        (&next["level"], &next["finished"], &next["hero"]["score"]),
        (&json!(2), &json!(false), &end["hero"]["score"])
    );
}

#[test]
fn the_default_picture_is_1080p_and_the_same_from_both_renderers() {
    let sandbox = Sandbox::new();
    let picture = sandbox.picture("claw", WALK);
    assert_eq!((picture.size.to_array(), centre(&picture)), ([1920, 1080], Rgb(200, 100, 50)));
    assert!(difference(&picture, &sandbox.picture("claw --renderer software", WALK)) <= 2);
}

#[test]
fn palettes_are_stepped_through_and_a_mod_overrides_the_game() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mod/Wrapper/level1/palettes/main.pal",
        claw::palette().iter().map(|byte| !byte).collect::<Vec<_>>(),
    );
    sandbox.write("two.hex", "000000\nff8000\n");
    let both =
        "claw --size 320x240 --view 320x240 --palette two.hex --palette mod/Wrapper/level1/palettes/main.pal";
    let [dithered, inverted, own] =
        [0, 1, 2].map(|steps| sandbox.picture(both, &format!("1\n{}", "1 next-palette\n1\n".repeat(steps))));
    assert_eq!(HashSet::from_iter(dithered.pixels), HashSet::from([Rgb::BLACK, Rgb(255, 128, 0)]));
    assert_eq!([centre(&inverted), centre(&own)], [Rgb(55, 155, 205), Rgb(200, 100, 50)]);
    assert_eq!(centre(&sandbox.picture("claw --size 320x240 --mod mod", "1")), centre(&inverted));
}

#[test]
fn the_sound_file_is_as_long_as_the_play_and_has_music() {
    let sandbox = Sandbox::new();
    sandbox.play("claw --audio-out heard.wav", "90");
    let samples: Vec<i16> =
        hound::WavReader::open(sandbox.path("heard.wav")).unwrap().into_samples().flatten().collect();
    assert_eq!(samples.len(), 2 * 72_000);
    assert!(samples.iter().filter(|sample| sample.abs() > 100).count() > samples.len() / 2);
}

#[test]
fn saves_restore_the_game_and_a_replay_file_never_writes_one() {
    let sandbox = Sandbox::new();
    let script = "30 right\n1 quick-save\n250 right\n1 quick-load\n";
    sandbox.write("saving.replay", script);
    sandbox.run("play claw --headless --replay saving.replay", "");
    assert!(!sandbox.path("home").exists());

    let states = sandbox.play("claw", script);
    assert_eq!(states[3]["hash"], states[1]["hash"]);
    assert_eq!(sandbox.play("claw --load quick", "0")[0]["hash"], states[1]["hash"]);
    assert!(sandbox.play("claw --load 1", "0")[0]["hero"]["x"].as_i64() > Some(1500));
}

#[test]
fn a_damaged_save_gives_way_to_its_backup_and_is_refused_without_one() {
    let sandbox = Sandbox::new();
    let states = sandbox.play("claw", "1 quick-save\n30 right\n1 quick-save\n");
    sandbox.write("home/saves/claw/quick.save", "palcade-save 1 claw 0\n{");
    assert_eq!(sandbox.play("claw --load quick", "0")[0]["hash"], states[0]["hash"]);
    fs::remove_file(sandbox.path("home/saves/claw/quick.save.bak")).unwrap();
    assert!(
        sandbox
            .refusal("play claw --headless --ticks 1 --load quick")
            .ends_with("quick.save: damaged save: its checksum does not match")
    );
}

#[test]
fn a_damaged_picture_is_warned_of_once_and_play_goes_on() {
    let sandbox = Sandbox::new();
    sandbox.write("mod/GAME/IMAGES/TREASURE/COINS/1.PID", [0; 9]);
    let output = sandbox.attempt("play claw --mod mod --headless --ticks 60", "");
    let warnings = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success());
    assert_eq!(
        (warnings.matches(&native("COINS/1.PID: the header")).count(), warnings.matches("`Unheard`").count()),
        (1, 1),
        "{warnings}"
    );
    let report = &sandbox.run("check claw --mod mod --json", "")[0];
    assert_eq!(
        (&report["unsupported"], &report["missing"]),
        (&json!({ "Unheard": 2 }), &json!(["GAME_TREASURE_COINS"]))
    );
}

#[test]
fn a_lone_level_finds_the_data_beside_it() {
    let sandbox = Sandbox::new();
    sandbox.write("claw/Custom/Mine.wwd", claw::level(2));
    sandbox.write("Far.WWD", claw::level(2));
    assert_eq!(sandbox.play("claw/Custom/Mine.wwd", "1")[0]["level"], 2);
    assert_eq!(sandbox.play("Far.WWD --data claw", "1")[0]["level"], 2);
}

#[test]
fn bad_input_is_refused_with_the_file_and_the_cause() {
    let sandbox = Sandbox::new();
    let mut gruntz = claw::level(1);
    gruntz[464..475].copy_from_slice(b"AREA1\\TILEZ");
    sandbox.write("grunt.wwd", gruntz);
    sandbox.write("cut.rez", &fs::read(sandbox.path("claw/CLAW.REZ")).unwrap()[..500]);
    sandbox.write("bad.replay", "10\n5 hop\n");
    sandbox.write("empty/note.txt", "hello");
    for (arguments, message) in [
        ("check grunt.wwd --data claw", "grunt.wwd: this is a Gruntz level"),
        ("check empty", "empty: no game found"),
        ("check nowhere", "nowhere: "),
        ("inspect cut.rez", "cut.rez: a folder at byte"),
        ("play claw --headless --replay bad.replay", "bad.replay: line 2: `hop` is not an action"),
        ("play claw --headless --ticks 1 --level 3", "claw: there is no level 3"),
        ("play claw --headless --ticks 1 --palette empty/note.txt", "empty/note.txt: not a palette"),
        ("play claw --headless --ticks 1 --record no/such/folder", "no/such/folder: "),
        // Other systems always have a display.
        #[cfg(target_os = "linux")]
        ("play claw", "cannot open a window"),
        ("bench sprites --count 4000000000", "the count is 4000000000, and the limit is 15000000"),
    ] {
        let refusal = sandbox.refusal(arguments);
        assert!(refusal.starts_with(&format!("palcade: {message}")), "{arguments}: {refusal}");
    }
    assert_eq!(
        ["play claw --headless", "play claw --size big", "dance"]
            .map(|wrong| sandbox.attempt(wrong, "").status.code()),
        [Some(2); 3]
    );
}

#[test]
fn the_benchmark_draws_its_workloads_as_defined_in_one_call_each() {
    let sandbox = Sandbox::new();
    let fnv = |bytes: &[u8]| {
        bytes.iter().fold(0x811C_9DC5_u32, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    };
    // It holds the particles' clock, so it changes in every frame.
    let batch_uniform = 160;
    let in_rows = |sprites: u32| (12 * sprites).next_multiple_of(16 << 10);
    for (workload, renderers, hash, uploaded) in [
        ("sprites --count 10000", &["gpu", "software"][..], 0xFE6B_19DF, in_rows(10_000)),
        ("tiles", &["gpu", "software"], 0x7174_5F6D, in_rows(31 * 17 * 3)),
        ("palette", &["gpu", "software"], 0xD973_E1E3, (12 * 510_u32).next_multiple_of(16) + 1024),
        ("particles --count 100000", &["software"], 0x7AF9_2E2F, batch_uniform),
    ] {
        for renderer in renderers {
            sandbox.run(
                &format!(
                    "bench {workload} --renderer {renderer} --warmup 0 --frames 1 --screenshot shot.png"
                ),
                "",
            );
            assert_eq!(
                fnv(bytemuck::cast_slice(&read_png(&sandbox.path("shot.png")).unwrap().pixels)),
                hash,
                "{workload} on {renderer}"
            );
        }
        let steady = &sandbox.run(&format!("bench {workload} --warmup 1 --frames 1 --json"), "")[0];
        assert_eq!(
            (&steady["draw_calls"], &steady["uploaded_bytes"]),
            // The first plane of tiles is solid.
            (&json!(if workload == "tiles" { 2 } else { 1 }), &json!(uploaded)),
            "{workload}"
        );
    }
}

#[test]
fn the_benchmark_s_picture_does_not_depend_on_how_long_it_warms_up() {
    let sandbox = Sandbox::new();
    let [by_time, by_frames] = ["", "--warmup 5"].map(|warmup| {
        sandbox.run(
            &format!("bench spin --count 50 --frames 1 --renderer software --screenshot shot.png {warmup}"),
            "",
        );
        read_png(&sandbox.path("shot.png")).unwrap().pixels
    });
    assert!(by_time == by_frames);
}

#[test]
fn a_result_names_what_it_was_measured_on_in_json_and_in_markdown() {
    let sandbox = Sandbox::new();
    let bench = "bench crt --size 640x360 --warmup 0 --frames 1";
    let result = &sandbox.run(&format!("{bench} --json"), "")[0];
    assert_eq!(result["resolution"], "640x360");
    assert!(result["throughput_ms"].is_f64());
    assert!(result["pass_ms"].to_string().contains("crt") || result["gpu_ms"].is_null());

    let report = String::from_utf8(sandbox.attempt(&format!("{bench} --markdown"), "").stdout).unwrap();
    for key in ["adapter", "build", "system"] {
        assert!(report.contains(result[key].as_str().filter(|text| !text.is_empty()).unwrap()), "{report}");
    }
    let table = Vec::from_iter(report.lines().filter(|line| line.starts_with('|')));
    assert!(table.len() == 3 && table[1].starts_with("|--") && table[2].starts_with("| crt "), "{report}");
}

#[test]
fn a_result_of_the_first_release_can_be_compared_with() {
    let sandbox = Sandbox::new();
    let earlier = json!({
        "workload": "empty", "count": 0, "frames": 30, "frame_ms": 1.5, "frame_p99_ms": 2.0, "submit_ms": 0.1,
        "gpu_ms": null, "draw_calls": 0, "uploaded_bytes": 0, "items_per_second": 0, "adapter": "an old card",
    });
    std::fs::write(sandbox.path("old.json"), earlier.to_string()).unwrap();
    let output =
        sandbox.attempt("bench empty --warmup 0 --frames 1 --renderer software --compare old.json", "");
    let table = String::from_utf8(output.stdout).unwrap();
    assert!(table.contains("compared with an old card\n"), "{table}");
    assert!(table.lines().any(|row| row.starts_with("empty ") && row.ends_with('x')), "{table}");
}

#[test]
fn the_benchmark_saves_compares_and_plots() {
    let sandbox = Sandbox::new();
    let bench = "bench sprites --count 100 --frames 2 --renderer software";
    sandbox.run(&format!("{bench} --save before.json --plot curve.png"), "");
    assert_eq!(read_png(&sandbox.path("curve.png")).unwrap().size.to_array(), [1920, 1080]);
    let table =
        String::from_utf8(sandbox.attempt(&format!("{bench} --compare before.json"), "").stdout).unwrap();
    assert!(table.lines().any(|row| row.starts_with("sprites ") && row.ends_with('x')), "{table}");
}

#[test]
fn a_picture_just_over_a_whole_scale_is_drawn_at_the_next_only_for_a_filter() {
    let sandbox = Sandbox::new();
    let passes_with = |filter: &str| {
        let bench = format!("bench saltwind --size 800x450 --filter {filter} --warmup 0 --frames 1 --json");
        sandbox.run(&bench, "")[0]["draw_calls"].as_u64().unwrap()
    };
    // Smooth has five passes in place of the one that resamples, and would have none at a zoom of 1.
    assert_eq!(passes_with("smooth"), passes_with("pixels") + 4);
}
