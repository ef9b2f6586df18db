//! The two lines under the artwork: what is showing, and hints that are also buttons.
//!
//! Lengths are in the bar's own pixels, which are smaller than a menu's, to leave the room to the artwork.

use std::fmt::Display;

use glam::{UVec2, Vec2, vec2};

use super::controls::{ViewerCommand, ViewerScreen};
use super::game::Viewer;
use crate::base::Rgb;
use crate::draw::Layout;
use crate::formats::{Patch, Pixels};
use crate::input::Action;
use crate::runtime::{ActiveDevice, Settings};
use crate::text::{self, Translator};
use crate::ui::{Area, Painter, paragraph_size, theme};

/// The bar is laid out for a view of at least this size, if the window has it.
const LEAST_VIEW: UVec2 = UVec2::new(800, 450);
const LINE: f32 = 20.0;
const HEIGHT: f32 = 2.0 * LINE;
const MARGIN: f32 = 8.0;
/// Between two things on a line.
const GAP: f32 = 14.0;
const CAP_PADDING: f32 = 4.0;
const SWATCH_SIDE: f32 = 14.0;
/// Half the length of the cross that a pad points with.
const CROSS_ARM: f32 = 5.0;
/// The name gets no more of the line than this share.
const NAME_SHARE: f32 = 0.25;

/// One pixel of the artwork.
#[derive(Clone, Copy)]
pub struct Probe {
    pub pixel: UVec2,
    pub frame: usize,
    index: Option<u8>,
    color: Rgb,
    alpha: u8,
}

impl Probe {
    pub fn at(pixel: UVec2, viewer: &mut Viewer) -> Option<Self> {
        let frame = viewer.playback.frame();
        let bitmap = viewer.artwork.paint(frame, Patch::pixel(pixel)).ok()?;
        let index =
            if let Pixels::Indexed { indices, .. } = &bitmap.pixels { Some(indices[0]) } else { None };
        Some(Self { pixel, frame, index, color: bitmap.pixels.color_at(0), alpha: bitmap.alpha_at(0) })
    }
}

/// A key's cap, with the word that follows it, if any.
struct Hint {
    cap: String,
    word: String,
    command: ViewerCommand,
    /// From the left of the bar.
    left: f32,
    width: f32,
}

#[derive(Default)]
pub struct Bar {
    pub is_hidden: bool,
    pub name: String,
    /// Why what is showing is not what was last saved.
    pub error: Option<String>,
    pub probe: Option<Probe>,
    hints: Vec<Hint>,
    paused: String,
    transparent: String,
}

impl Bar {
    pub fn layout(output: UVec2) -> Layout {
        Layout::zoomed(output, (output / LEAST_VIEW).min_element())
    }

    /// In the window's pixels.
    pub fn height_px(&self, output: UVec2) -> f32 {
        if self.is_hidden { 0.0 } else { HEIGHT * Self::layout(output).zoom() as f32 }
    }

    /// Call it when the artwork, the device in use or the settings have changed.
    pub fn set_hints(&mut self, viewer: &Viewer, device: &ActiveDevice, settings: &Settings) {
        use ViewerCommand::*;

        let translator = Translator::new(settings.general.language());
        self.paused = translator.look_up("Paused").into();
        self.transparent = translator.look_up("Transparent").into();
        let artwork = &viewer.artwork;
        let wanted = [
            (true, OpenScreen(ViewerScreen::Menu), "Menu"),
            (true, Zoom(-1), ""),
            (true, Zoom(1), "Zoom"),
            (true, Fit, "Fit all"),
            (viewer.can_play(), TogglePlay, "Play/pause"),
            (viewer.can_play(), StepFrame(-1), ""),
            (viewer.can_play(), StepFrame(1), "Frame"),
            (!artwork.tags().is_empty(), StepTag(1), "Tag"),
            (!artwork.cycles().is_empty(), ToggleBlend, "Blend"),
            (artwork.layers().len() > 1, OpenScreen(ViewerScreen::Layers), "Layers"),
            (true, OpenStudio, "Studio"),
            (true, StepBackdrop(1), "Backdrop"),
            (true, StepFilter, "Filter"),
        ];

        self.hints.clear();
        let mut left = MARGIN;
        for (_, command, word) in wanted.into_iter().filter(|&(applies, ..)| applies) {
            let cap = match command {
                OpenScreen(ViewerScreen::Menu) => {
                    device.prompts(settings).label_of(Action::Menu).map(String::from)
                }
                _ if device.is_pad => command.button().map(|button| device.label_of(button)),
                _ => command.key_label(),
            };
            let Some(cap) = cap else { continue };
            let word = String::from(translator.look_up(word));
            let after_cap = if word.is_empty() { 2.0 } else { CAP_PADDING + text::width(&word) + GAP };
            let width = cap_width(&cap) + after_cap;
            self.hints.push(Hint { cap, word, command, left, width });
            left += width;
        }
    }

    /// That of the hint at a point of the window.
    pub fn command_at(&self, point: Vec2, output: UVec2) -> Option<ViewerCommand> {
        let layout = Self::layout(output);
        let size = layout.shown_view();
        let hint = self.hints_within(size).find(|hint| hint.area(size).contains(layout.to_view(point)))?;
        (!self.is_hidden).then(|| hint.command.clone())
    }

    fn hints_within(&self, size: Vec2) -> impl Iterator<Item = &Hint> {
        // A cap with no word belongs to the next one, and is left out with it.
        let fits = |hint: &Hint| !hint.word.is_empty() && hint.left + hint.width - GAP <= size.x;
        self.hints.iter().take(self.hints.iter().rposition(fits).map_or(0, |last| last + 1))
    }

    /// `pointer` is in the bar's pixels, and `size` is the window's.
    pub fn draw(&self, viewer: &Viewer, pointer: Option<Vec2>, size: Vec2, painter: &mut Painter) {
        let top = if self.is_hidden { size.y } else { size.y - HEIGHT };
        if let Some(error) = &self.error {
            let words = paragraph_size(error, size.x - 2.0 * MARGIN);
            let area = Area::new(MARGIN, top - words.y - 2.0, size.x - 2.0 * MARGIN, words.y);
            painter.fill(Area::new(0.0, area.corner.y - 2.0, size.x, words.y + 4.0), theme::ERROR);
            painter.paragraph(error, area, theme::BACKGROUND);
        }
        if self.is_hidden {
            return;
        }
        painter.fill(Area::new(0.0, top, size.x, HEIGHT), theme::BACKGROUND);
        self.draw_status(viewer, size.x, &mut Line { at: vec2(MARGIN, top + 2.0), end: size.x, painter });
        for hint in self.hints_within(size) {
            let area = hint.area(size);
            let is_pointed_at = pointer.is_some_and(|pointer| area.contains(pointer));
            let cap = Area { size: vec2(cap_width(&hint.cap), LINE - 3.0), ..area };
            painter.fill(cap, if is_pointed_at { theme::DIM } else { theme::SURFACE });
            painter.text(
                &hint.cap,
                cap.corner + Vec2::X * (cap.size.x - text::width(&hint.cap)) / 2.0,
                theme::TEXT,
            );
            let color = if is_pointed_at { theme::TEXT } else { theme::FAINT };
            painter.text(&hint.word, vec2(cap.end().x + CAP_PADDING, cap.corner.y), color);
        }
    }

    fn draw_status(&self, viewer: &Viewer, width: f32, line: &mut Line) {
        if let Some(probe) = self.probe {
            self.draw_probe(probe, line);
        }
        let name_width = text::width(&self.name).min(width * NAME_SHARE);
        line.painter.text_within(&self.name, line.at, name_width, theme::ACCENT);
        line.at.x += name_width + GAP;

        let Viewer { artwork, playback, camera, .. } = viewer;
        line.add(format_args!("{}x{}", artwork.size().x, artwork.size().y), theme::FAINT);
        line.add(camera.zoom, theme::TEXT);
        let frame = playback.frame();
        if let count @ 2.. = artwork.frame_count() {
            // It is padded, so that what follows stands still.
            let digits = count.ilog10() as usize + 1;
            line.add(format_args!("{:digits$}/{count}", frame + 1), theme::TEXT);
            if let Some(chosen) = playback.tag() {
                line.add(&artwork.tags()[chosen].name, theme::ACCENT);
            } else if let Some(tag) = artwork.tags().iter().find(|tag| tag.frames.contains(&frame)) {
                line.add(&tag.name, theme::FAINT);
            }
            if !playback.is_playing {
                line.add(format_args!("{} ms", artwork.duration_of(frame).as_millis()), theme::FAINT);
            }
        }
        if viewer.can_play() && !playback.is_playing {
            line.add(&self.paused, theme::FAINT);
        }
    }

    fn draw_probe(&self, Probe { pixel, index, color, alpha, .. }: Probe, line: &mut Line) {
        line.end -= MARGIN;
        match alpha {
            0 => line.add_at_end(&self.transparent, theme::FAINT),
            u8::MAX => line.add_at_end(format_args!("#{color}"), theme::TEXT),
            _ => line.add_at_end(format_args!("#{color}{alpha:02x}"), theme::TEXT),
        }
        if alpha > 0 {
            let swatch =
                Area::new(line.end - SWATCH_SIDE + GAP / 2.0, line.at.y + 1.0, SWATCH_SIDE, SWATCH_SIDE);
            line.painter.fill(swatch, theme::FAINT);
            line.painter.fill(swatch.grown(-1.0), color);
            line.end = swatch.corner.x - GAP / 2.0;
        }
        if let Some(index) = index {
            line.add_at_end(format_args!("[{index}]"), theme::TEXT);
        }
        line.add_at_end(format_args!("{}, {}", pixel.x, pixel.y), theme::FAINT);
    }
}

impl Hint {
    fn area(&self, window_size: Vec2) -> Area {
        Area::new(self.left, window_size.y - LINE + 1.0, self.width, LINE)
    }
}

pub fn draw_cross(at: Vec2, painter: &mut Painter) {
    for (color, border) in [(theme::BACKGROUND, 1.0), (theme::TEXT, 0.0)] {
        painter.fill(Area::new(at.x - CROSS_ARM, at.y, 2.0 * CROSS_ARM + 1.0, 1.0).grown(border), color);
        painter.fill(Area::new(at.x, at.y - CROSS_ARM, 1.0, 2.0 * CROSS_ARM + 1.0).grown(border), color);
    }
}

fn cap_width(cap: &str) -> f32 {
    (text::width(cap) + 2.0 * CAP_PADDING).max(LINE - 2.0)
}

/// A line that is filled from both of its ends.
struct Line<'a, 'list> {
    at: Vec2,
    end: f32,
    painter: &'a mut Painter<'list>,
}

impl Line<'_, '_> {
    /// It is left out if there is no room.
    fn add(&mut self, words: impl Display, color: Rgb) {
        if self.at.x + text::width(&words) <= self.end {
            self.at.x += self.painter.text(words, self.at, color) + GAP;
        }
    }

    fn add_at_end(&mut self, words: impl Display, color: Rgb) {
        self.end -= text::width(&words);
        self.painter.text(words, self.at.with_x(self.end), color);
        self.end -= GAP;
    }
}
