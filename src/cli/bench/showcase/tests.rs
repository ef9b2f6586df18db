//! The showcase on machines that are made up: each frame is said to have taken some time.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use super::*;
use crate::base::Language;
use crate::input::{Device, Key, Press};
use crate::runtime::settings::LanguageSetting;

const OUTPUT: UVec2 = uvec2(640, 360);

struct Run {
    showcase: Showcase,
    devices: Devices,
    adapter: &'static str,
    folder: TempDir,
}

impl Run {
    fn new(request: ShowcaseOptions) -> Self {
        let folder = TempDir::new().unwrap();
        let mut settings = Settings::default();
        settings.general.language = LanguageSetting::English;
        // It changes looks less often, and fitting each is slow in a test's build.
        settings.general.calm = true;
        let loaded = LoadedSettings { settings, mistakes: None };
        let showcase = Showcase::new(request, Home::at(folder.path()), loaded).unwrap();
        let mut run = Self { showcase, devices: Devices::default(), adapter: "Made-up GPU", folder };
        run.showcase.draw(OUTPUT);
        run.frames(2);
        run
    }

    /// This machine draws 10,000 of anything in 1/60 s.
    fn frame(&mut self) -> Flow {
        let elapsed = Duration::from_secs(u64::from(self.showcase.control.count()) + 10_000) / 1_200_000;
        let flow = self.showcase.advance(elapsed, &mut self.devices).unwrap();
        self.showcase.frame_shown(&FrameStats::default(), self.adapter);
        flow
    }

    fn frames(&mut self, count: usize) {
        for _ in 0..count {
            assert_eq!(self.frame(), Flow::Continue);
        }
    }

    fn press(&mut self, key: Key) -> Flow {
        self.devices.input.push_press(Press::Key(key));
        self.frame()
    }

    fn run_until(&mut self, is_done: impl Fn(&Showcase) -> bool) {
        for _ in 0..10_000 {
            if is_done(&self.showcase) {
                return;
            }
            self.frames(1);
        }
        panic!("it does not get there");
    }

    fn finish(&mut self) -> Value {
        self.run_until(|showcase| showcase.card.is_some());
        let path = self.folder.path().join("screenshots").join("showcase-0001.png");
        assert!(fs::read(&path).unwrap().starts_with(b"\x89PNG"));
        assert!(self.showcase.card.as_ref().unwrap().1.to_string().ends_with(path.to_str().unwrap()));
        serde_json::from_slice(&fs::read(path.with_extension("json")).unwrap()).unwrap()
    }

    fn stats(&mut self) -> FrameStats {
        let frame = self.showcase.source.draw(OUTPUT, None);
        FrameStats::of(&frame.finish()).unwrap()
    }
}

#[test]
fn a_tour_ends_on_a_saved_card_of_what_was_measured() {
    let mut run = Run::new(ShowcaseOptions::default());
    assert!(run.showcase.status().is_uncapped);
    let card = run.finish();
    assert!(!run.showcase.status().is_uncapped);
    assert_eq!(card["steered"], false);
    assert_eq!(card["machine"]["adapter"], "Made-up GPU");
    assert_eq!(card["machine"]["resolution"], "640x360");

    let stages = card["stages"].as_array().unwrap();
    assert_eq!(stages.len(), 4);
    for stage in stages {
        let is_lights = stage["stage"] == "lights";
        let counts = if is_lights { 4096..=4096 } else { 9500..=10_180 };
        assert!(counts.contains(&stage["count"].as_u64().unwrap()), "{stage}");
        assert_eq!(stage["at_limit"], is_lights);
        assert_eq!(stage["holds_60_fps"], true);
    }
}

#[test]
fn a_steered_tour_waits_for_the_player_and_is_marked() {
    let mut run = Run::new(ShowcaseOptions::default());
    for _ in 0..3 {
        run.devices.input.push_press(Press::Key(Key::Up));
    }
    run.frames(300);
    assert_eq!(run.showcase.control.count(), 781);

    run.press(Key::Enter);
    run.run_until(|showcase| showcase.workload == Workload::Particles);
    for _ in 0..3 {
        run.press(Key::Right);
    }
    let card = run.finish();
    assert_eq!(card["steered"], true);
    assert_eq!(card["stages"].as_array().unwrap().len(), 1);
    assert_eq!(run.press(Key::Esc), Flow::Quit);
}

#[test]
fn a_stick_that_is_pushed_up_at_a_slant_raises_the_count_and_keeps_the_stage() {
    let mut run = Run::new(ShowcaseOptions::default());
    run.devices.input.push_press(Press::Stick(Action::Right.into()));
    run.frames(1);
    run.devices.input.set_held(Device::Keyboard, Action::Right | Action::Up);
    run.frames(1);
    assert_eq!((run.showcase.workload, run.showcase.control.count()), (Workload::Sprites, 500));
}

#[test]
fn a_card_replaces_no_earlier_result_and_full_screen_is_stored() {
    let mut run = Run::new(ShowcaseOptions::default());
    let home = Home::at(run.folder.path());
    let earlier = home.screenshots().join("showcase-0001.json");
    fs::create_dir_all(home.screenshots()).unwrap();
    fs::write(&earlier, "{}").unwrap();
    let card = Card { peaks: Peaks::default(), machine: run.showcase.tour.machine(), is_steered: false };
    let picture = crate::base::Screenshot { size: UVec2::ONE, pixels: vec![theme::TEXT] };
    assert!(card.save(&picture, &home).unwrap().ends_with("showcase-0002.png"));
    assert_eq!(fs::read_to_string(earlier).unwrap(), "{}");

    run.showcase.fullscreen_switched(true);
    assert!(SettingsFile::new(&home).load().settings.picture.fullscreen);
}

#[test]
fn another_size_or_adapter_starts_the_tour_again() {
    let changes: [fn(&mut Run); 2] = [|run| _ = run.showcase.draw(OUTPUT / 2), |run| run.adapter = "Another"];
    for change in changes {
        let mut run = Run::new(ShowcaseOptions::default());
        run.run_until(|showcase| showcase.tour.peaks[0].is_some());
        change(&mut run);
        run.frames(2);
        assert_eq!(run.showcase.workload, Workload::Sprites);
        assert_eq!(run.showcase.tour.peaks, Peaks::default());
    }
}

#[test]
fn each_stage_draws_as_many_as_it_says() {
    for (workload, count) in TOUR.into_iter().zip([12_345, 2_345_678, 4096, 100]) {
        let stats_at = |count| {
            Run::new(ShowcaseOptions { workload: Some(workload), count: Some(count), frames: None }).stats()
        };
        let stats = stats_at(count);
        let drawn = match workload {
            Workload::Particles => stats.particles,
            Workload::Lights => stats.lights.into(),
            _ => stats.sprites - stats_at(0).sprites,
        };
        assert_eq!(drawn, u64::from(count), "{workload:?}");
    }
}

#[test]
fn every_workload_can_be_shown_for_some_frames() {
    for workload in Workload::ALL {
        let mut run = Run::new(ShowcaseOptions { workload: Some(workload), count: None, frames: Some(3) });
        run.frames(1);
        FrameStats::of(&run.showcase.draw(OUTPUT).finish()).unwrap();
        assert_eq!(run.frame(), Flow::Quit, "{workload:?}");
    }
}

#[test]
fn the_stages_are_translated() {
    let translator = Translator::new(Language::Traditional);
    for info in TOUR.map(stages::info) {
        for message in [info.unit, info.work] {
            assert_ne!(translator.translate(&message), message.to_string());
        }
    }
}
