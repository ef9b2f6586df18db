//! Clips of a small game, read back from their files.

use glam::{UVec2, Vec2, uvec2, vec2};
use tempfile::TempDir;

use super::*;
use crate::base::{Palette, Rgb};
use crate::draw::{Atlas, Crt, Fill, Filter};
use crate::game::{Cue, DrawOptions, Framing};
use crate::input::{Input, TickInput};
use crate::runtime::settings::ViewSetting;

/// It is wide enough to be saved as it is.
const STRIP: UVec2 = uvec2(800, 2);
const GROUND: Rgb = Rgb(20, 60, 200);
const DOT: Rgb = Rgb(250, 130, 20);

/// A dot that moves a pixel to the right in each tick, behind a filter.
struct Runner(u32);

impl Game for Runner {
    fn id(&self) -> &str {
        "runner"
    }

    fn tick(&mut self, _: Input, _: &mut Vec<Cue>) {
        self.0 += 1;
    }

    fn draw(&self, options: DrawOptions, out: &mut DrawList) {
        out.set_filter(Filter::Crt(Crt::default()));
        out.fill(Fill::new(Vec2::ZERO, out.layout().view().as_vec2(), 0));
        out.fill(Fill::new(vec2(self.0 as f32 - 1.0 + options.blend, 0.0), Vec2::ONE, 1));
    }

    fn palette(&self) -> Palette {
        Palette::new(&[GROUND, DOT])
    }

    fn framing(&self) -> Framing {
        Framing::of_view(STRIP)
    }
}

struct Play {
    session: Session<Runner>,
    recorder: ClipRecorder,
    shown: FrameStats,
    folder: TempDir,
}

/// A frame of a GIF as a browser shows it.
struct Shown {
    size: UVec2,
    pixels: Vec<Rgb>,
    hundredths: u16,
}

impl Shown {
    fn dot(&self) -> usize {
        self.pixels.iter().position(|&pixel| pixel == DOT).unwrap()
    }
}

impl Play {
    fn in_view(view: UVec2) -> Self {
        let mut session = Session::new(Box::new(Runner(0)), Atlas::default());
        session.picture.view = ViewSetting::Exact(view);
        Self {
            session,
            recorder: ClipRecorder::default(),
            shown: FrameStats::default(),
            folder: TempDir::new().unwrap(),
        }
    }

    /// Returns how many frames were kept.
    fn frames(&mut self, count: usize, ticks_each: usize) -> usize {
        let mut frame = || {
            for _ in 0..ticks_each {
                self.session.tick(TickInput::default()).unwrap();
            }
            self.session.draw(uvec2(1920, 1080), 1.0);
            let ticks = self.session.game.0.into();
            self.recorder.record(&mut self.session, ticks, &self.shown)
        };
        (0..count).filter(|_| frame()).count()
    }

    fn begin_saving(&mut self) -> String {
        self.recorder.save(self.folder.path().into()).to_string()
    }

    fn finish_saving(&mut self) -> Vec<Shown> {
        let path = self.recorder.saving.take().unwrap().wait().unwrap().unwrap();
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let decoder = options.read_info(std::fs::File::open(path).unwrap()).unwrap();
        let size = uvec2(decoder.width().into(), decoder.height().into());
        let mut screen = vec![Rgb::WHITE; size.element_product() as usize];
        let show = |frame: gif::Frame| {
            let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
            for (at, &[red, green, blue, alpha]) in frame.buffer.as_chunks().0.iter().enumerate() {
                if alpha > 0 {
                    screen[(top + at / width) * size.x as usize + left + at % width] = Rgb(red, green, blue);
                }
            }
            Shown { size, pixels: screen.clone(), hundredths: frame.delay }
        };
        decoder.into_iter().map(Result::unwrap).map(show).collect()
    }

    fn clip(&mut self) -> Vec<Shown> {
        self.begin_saving();
        self.finish_saving()
    }
}

#[test]
fn a_clip_is_the_last_ten_seconds_at_an_even_pace_without_pauses_or_the_filter() {
    let mut play = Play::in_view(STRIP);
    play.frames(400, 1);
    assert_eq!(play.frames(200, 0), 0);
    play.frames(380, 1);
    let clip = play.clip();
    assert_eq!(clip.len(), 250);
    for (frame, number) in clip.iter().zip(1..) {
        assert_eq!((frame.size, frame.hundredths), (STRIP, 4));
        assert!(
            (frame.dot() as f32 - (180.0 + 2.4 * number as f32)).abs() < 1.0,
            "{number}: {}",
            frame.dot()
        );
        assert_eq!(frame.pixels.iter().filter(|&&pixel| pixel != GROUND).count(), 1);
    }
}

#[test]
fn a_slow_screen_gives_a_clip_of_the_true_speed() {
    for (ticks_each, frames) in [(2, 125), (5, 60)] {
        let mut play = Play::in_view(STRIP);
        play.frames(300 / ticks_each, ticks_each);
        let clip = play.clip();
        assert!(clip.len().abs_diff(frames) <= 1, "{}", clip.len());
        let mut ticks = clip[0].dot() as f32;
        for frame in clip {
            assert!((frame.dot() as f32 - ticks).abs() < 1.5);
            ticks += 0.6 * f32::from(frame.hundredths);
        }
    }
}

#[test]
fn a_slow_machine_keeps_fewer_frames_but_not_after_one_stall() {
    let kept_with = |cost_of: fn(usize) -> u64| {
        let mut play = Play::in_view(STRIP);
        let mut kept = 0;
        for _ in 0..120 {
            if play.frames(1, 1) == 1 {
                kept += 1;
                play.recorder.pace(Duration::from_millis(cost_of(kept)));
            }
        }
        kept
    };
    assert_eq!(kept_with(|frame| if frame == 9 { 500 } else { 2 }), 51);
    assert_eq!(kept_with(|_| 50), 11);
}

#[test]
fn play_goes_on_while_a_clip_is_saved_and_the_next_has_all_of_it() {
    let mut play = Play::in_view(STRIP);
    play.frames(100, 1);
    assert_eq!(play.begin_saving(), "Saving a GIF…");
    play.frames(20, 1);
    assert_eq!(play.begin_saving(), "The last GIF is still being saved");
    assert_eq!(play.finish_saving().len(), 42);
    assert_eq!(play.clip().len(), 51);

    play.begin_saving();
    drop(play.recorder);
    assert!(play.folder.path().join("palcade-0003.gif").exists());
}

#[test]
fn a_tiny_view_is_enlarged_and_one_that_shrinks_is_centred_in_the_player_s_palette() {
    let mut play = Play::in_view(uvec2(160, 4));
    play.frames(6, 1);
    play.session.picture.view = ViewSetting::Exact(uvec2(100, 4));
    let path = play.folder.path().join("green.hex");
    std::fs::write(&path, "00ff00").unwrap();
    play.session.palettes.choose(&path).unwrap();
    play.frames(6, 1);

    let clip = play.clip();
    assert_eq!(clip[0].size, uvec2(480, 12));
    assert_eq!(clip[0].pixels.iter().filter(|&&pixel| pixel == DOT).count(), 9);
    let last = &clip[clip.len() - 1].pixels;
    assert_eq!([89, 90, 389, 390].map(|x| last[x]), [Rgb::BLACK, Rgb(0, 255, 0), Rgb(0, 255, 0), Rgb::BLACK]);
}

#[test]
fn dragging_the_window_s_edge_costs_no_frames() {
    let mut play = Play::in_view(STRIP);
    play.frames(120, 1);
    for shorter in 0..120 {
        play.session.picture.view = ViewSetting::Exact(STRIP - uvec2(2 * shorter, 0));
        play.frames(1, 1);
    }
    let clip = play.clip();
    assert_eq!(clip.len(), 101);
    assert!(clip.is_sorted_by_key(Shown::dot));
}

#[test]
fn frames_that_are_too_heavy_are_not_painted_and_the_player_is_told() {
    let mut play = Play::in_view(STRIP);
    assert_eq!(play.begin_saving(), "Nothing has been played yet");
    play.frames(60, 1);
    play.shown.particles = 1_000_000;
    assert_eq!(play.frames(60, 1), 0);
    assert_eq!(play.begin_saving(), "Saving a GIF, without its busiest moments…");
    assert_eq!(play.finish_saving().len(), 26);
    play.frames(600, 1);
    assert_eq!(play.begin_saving(), "This picture is too large or too busy for a GIF");
}
