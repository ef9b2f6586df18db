//! Draws speech, notices, and what a mod's script has sketched.

use glam::{IVec2, ivec2};

use super::colors::{CREAM, GOLD};
use super::painter::{LINE_HEIGHT, ScenePainter};
use crate::base::Rect;
use crate::rpg::content::{Pic, Speaker, Text};
use crate::rpg::scenes::dialog::Dialog;
use crate::rpg::world::{Sketch, World};
use crate::ui::Align;

const PORTRAIT_PX: i32 = ScenePainter::PORTRAIT_PX;
const MAX_NOTICE_WIDTH: i32 = 440;
const MAX_SPEECH_HALF_WIDTH: i32 = 280;
const TICKS_PER_BOB: i32 = 20;
/// Sketches are placed from the top left corner of a screen of this size.
const DOS_SCREEN: IVec2 = ivec2(320, 200);

pub fn draw(dialog: &Dialog, painter: &mut ScenePainter) {
    match dialog.speaker {
        Some(speaker) => draw_speech(dialog.page(), &SpeechBox::of(speaker, painter.cx.world), painter),
        None => draw_notice(dialog.page(), painter),
    }
}

/// In a panel of its own size, a little above the middle.
fn draw_notice(text: &Text, painter: &mut ScenePainter) {
    let size = painter.paragraph_size(text, (2 * painter.half.x - 40).min(MAX_NOTICE_WIDTH));
    let area = Rect::around(ivec2(0, -painter.half.y / 4), size / 2);
    painter.panel(Rect::spanning(area.min() - ivec2(14, 8), area.max() + ivec2(14, 6)));
    painter.paragraph(text, area.min(), area.right + 1 - area.left, Align::Center, CREAM);
}

/// Who is shown speaking, and where.
struct SpeechBox<'a> {
    name: &'a Text,
    portrait: Option<Pic>,
    is_on_top: bool,
    has_portrait_on_right: bool,
}

impl<'a> SpeechBox<'a> {
    fn of(speaker: Speaker, world: &'a World) -> Self {
        let portrait_of = |figure| world.content.figures.get(&figure)?.portrait;
        match speaker {
            Speaker::Role(id) => Self {
                name: &world.role(id).name,
                portrait: portrait_of(world.role(id).figure),
                is_on_top: false,
                has_portrait_on_right: id == world.hero(),
            },
            Speaker::Head { figure, on_top, on_right } => Self {
                name: &Text::None,
                portrait: figure.and_then(portrait_of),
                is_on_top: on_top,
                has_portrait_on_right: on_right,
            },
        }
    }
}

fn draw_speech(text: &Text, speech: &SpeechBox, painter: &mut ScenePainter) {
    let half_width = (painter.half.x - 2).min(MAX_SPEECH_HALF_WIDTH);
    let margin = if painter.half.x > 200 { 8 } else { 3 };

    let mut text_left = -half_width + margin + 1;
    let mut text_right = half_width - margin - 1;
    if speech.portrait.is_some() {
        if speech.has_portrait_on_right {
            text_right -= PORTRAIT_PX + margin;
        } else {
            text_left += PORTRAIT_PX + margin;
        }
    }
    let text_width = text_right + 1 - text_left;
    let name_height = if speech.name.is_empty() { 0 } else { LINE_HEIGHT };
    let text_height = name_height + painter.paragraph_size(text, text_width).y;

    let height = text_height.max(PORTRAIT_PX) + 2 * margin;
    let top = if speech.is_on_top { margin - painter.half.y } else { painter.half.y - margin - height };
    painter.panel(Rect::new(-half_width, top, half_width - 1, top + height - 1));
    if speech.portrait.is_some() {
        let left = if speech.has_portrait_on_right {
            half_width - margin - PORTRAIT_PX
        } else {
            margin - half_width
        };
        painter.portrait(speech.portrait, ivec2(left, top + margin));
    }

    let mut corner = ivec2(text_left, top + margin + 1);
    corner.y += painter.paragraph(speech.name, corner, text_width, Align::Left, GOLD);
    painter.paragraph(text, corner, text_width, Align::Left, CREAM);
    draw_prompt_arrow(ivec2(text_right - 4, top + height - 5), painter);
}

/// It points down and bobs, to say that a key is awaited.
fn draw_prompt_arrow(tip: IVec2, painter: &mut ScenePainter) {
    let bob = painter.cx.world.state.clock / TICKS_PER_BOB % 2;
    for row in 0..4 {
        painter.fill(Rect::new(-row, -row, row, -row).moved(tip + IVec2::Y * bob), GOLD);
    }
}

pub fn draw_sketches(painter: &mut ScenePainter) {
    let origin = -DOS_SCREEN / 2;
    for sketch in &painter.cx.world.state.memory.sketches {
        match sketch {
            Sketch::Text(at, text) => painter.text(text, origin + at, Align::Left, CREAM),
            Sketch::Panel(at, size) => painter.panel(Rect::spanning(*at, at + size).moved(origin)),
            Sketch::Picture(at, pic) => {
                painter.picture(*pic, (origin + at).as_vec2(), painter.unfaded, u8::MAX)
            }
        }
    }
}
