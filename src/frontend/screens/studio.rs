//! The rows of the palette studio, under its grid.

use std::ops::RangeInclusive;

use super::Context;
use crate::base::{Rgb, TICKS_PER_SECOND};
use crate::formats::cycle::Cycle;
use crate::frontend::command::{Browse, Command, HostCommand, StudioCommand};
use crate::frontend::page::{Heading, NARROW, Page, Row, on_or_off, stepped};
use crate::runtime::palettes::{ColorEdit, Fit, PaletteStyle};
use crate::text::Message;

const HUE_STEP_DEGREES: i32 = 5;
/// In steps a second.
const CYCLE_SPEEDS: [u32; 6] = [0, 2, 4, 10, 15, 30];
const FITS: [Fit; 3] = [Fit::BySize, Fit::ByIndex, Fit::Nearest];
/// An edit is hard to judge while its colour is lit up.
const END_HIGHLIGHT: StudioCommand = StudioCommand::SetHighlight(false);

pub fn page<C: HostCommand>(host_rows: Vec<Row<C>>, cx: &Context) -> Page<C> {
    // Palettes are known by their contents, so every file is listed.
    let browse =
        Browse::files("Open a palette", |_| true, |path| vec![Command::ChoosePalette(path), Command::Back]);
    let mut rows = picking_rows(cx);
    rows.push(channel_row("Red", |color| &mut color.0, cx));
    rows.push(channel_row("Green", |color| &mut color.1, cx));
    rows.push(channel_row("Blue", |color| &mut color.2, cx));
    rows.extend(ramp_rows(cx));
    rows.extend(style_rows(cx));
    rows.extend([
        Row::new("Open a palette").starts_group().runs(Command::Browse(browse)),
        Row::new("Export a palette").runs(Command::ExportPalette),
    ]);
    rows.extend(host_rows);
    Page { heading: Heading::Studio, ..Page::new("Palette studio", NARROW, rows) }
}

fn picking_rows<C: HostCommand>(cx: &Context) -> Vec<Row<C>> {
    let keeps_highlight = cx.studio.keeps_highlight;
    vec![
        Row::new("Palette")
            .value(cx.palettes.source().title())
            .adjusts(|step| Command::StepPalette(step.signum())),
        Row::new("Pick a colour")
            .help("It lights up wherever it is used. Dots mark colours that cycle.")
            .runs(Command::Studio(StudioCommand::PickFromGrid)),
        Row::new("Pick from the picture").runs(Command::Studio(StudioCommand::PickFromPicture)),
        Row::new("Light it up")
            .value(on_or_off(keeps_highlight))
            .adjusts(move |_| Command::Studio(StudioCommand::SetHighlight(!keeps_highlight))),
    ]
}

/// A slider for one channel of the colour that is picked.
fn channel_row<C: HostCommand>(
    label: &'static str,
    channel: fn(&mut Rgb) -> &mut u8,
    cx: &Context,
) -> Row<C> {
    let index = cx.studio.index;
    let mut color = cx.palettes.styled(&cx.own)[index];
    let level = *channel(&mut color);
    let row = Row::new(label).value(level.to_string()).meter(f32::from(level) / 255.0);
    row.adjusts(|_| Command::Studio(END_HIGHLIGHT)).adjusts(move |step| {
        let mut color = color;
        *channel(&mut color) = level.saturating_add_signed(step as i8);
        Command::restyle(format!("{label} {index}"), move |style| {
            style
                .edits
                .retain(|edit| !matches!(edit, ColorEdit::Set { index: edited, .. } if *edited == index));
            style.edits.push(ColorEdit::Set { index, color });
        })
    })
}

fn ramp_rows<C: HostCommand>(cx: &Context) -> [Row<C>; 3] {
    let ramp = &cx.studio.ramp;
    let style = cx.palettes.style();
    let choose = Row::new("Ramp")
        .starts_group()
        .value(format!("{}-{}", ramp.start(), ramp.end()))
        .help("The underlined colours. Choose this to draw one from the colour that is picked.")
        .runs(Command::Studio(StudioCommand::DrawRamp));
    [choose, hue_row(ramp.clone(), style), cycle_row(ramp.clone(), style)]
}

fn hue_row<C: HostCommand>(ramp: RangeInclusive<u8>, style: &PaletteStyle) -> Row<C> {
    let degrees: i32 = style.edits.iter().filter_map(|edit| turn_of(edit, &ramp)).sum();
    Row::new("Hue").value(format!("{degrees:+}°")).adjusts(|_| Command::Studio(END_HIGHLIGHT)).adjusts(
        move |step| {
            let ramp = ramp.clone();
            Command::restyle(format!("hue {ramp:?}"), move |style| {
                // One turn in place of many keeps the colours that each would have clipped.
                let last = style.edits.pop_if(|edit| turn_of(edit, &ramp).is_some());
                let so_far = last.and_then(|edit| turn_of(&edit, &ramp)).unwrap_or(0);
                let degrees = (so_far + HUE_STEP_DEGREES * step.signum()) % 360;
                style.edits.push(ColorEdit::TurnHue { ramp: ramp.clone(), degrees });
            })
        },
    )
}

/// The degrees of an edit that turns exactly this ramp.
fn turn_of(edit: &ColorEdit, ramp: &RangeInclusive<u8>) -> Option<i32> {
    match edit {
        ColorEdit::TurnHue { ramp: turned, degrees } if turned == ramp => Some(*degrees),
        _ => None,
    }
}

fn cycle_row<C: HostCommand>(ramp: RangeInclusive<u8>, style: &PaletteStyle) -> Row<C> {
    let cycle = style.cycles.iter().find(|cycle| cycle.indices() == ramp);
    let speed = cycle.map_or(0, Cycle::steps_a_second);
    let value =
        if speed == 0 { on_or_off(false) } else { Message::from("{} a second").with(speed.to_string()) };
    Row::new("Cycle").value(value).adjusts(move |step| {
        let speed = stepped(&CYCLE_SPEEDS, &speed, step);
        let cycle = Cycle::new(ramp.clone(), TICKS_PER_SECOND / speed.max(1));
        Command::restyle(format!("cycle {ramp:?}"), move |style| {
            style.cycles.retain(|other| !other.overlaps(&cycle));
            if speed > 0 {
                style.cycles.push(cycle);
            }
        })
    })
}

fn style_rows<C: HostCommand>(cx: &Context) -> Vec<Row<C>> {
    let palettes = cx.palettes;
    let style = palettes.style();
    let fit = match style.fit {
        Fit::BySize => "Auto",
        Fit::ByIndex => "By index",
        Fit::Nearest => "Nearest",
    };
    let mut rows = vec![
        Row::new("Undo").starts_group().value(palettes.undo_count().to_string()).runs(Command::UndoRestyle),
        Row::new("Apply to")
            .value(if style.hero_only { "The hero" } else { "Everything" })
            .adjusts(|_| Command::restyle("hero", |style| style.hero_only = !style.hero_only)),
        Row::new("Match")
            .value(fit)
            .help(
                "A file of 256 colours is taken index for index, and a smaller one by nearest colour, \
                 unless you say otherwise.",
            )
            .adjusts(|step| {
                Command::restyle("fit", move |style| style.fit = stepped(&FITS, &style.fit, step))
            }),
    ];
    if palettes.source().may_be_eight_bit() {
        let bits = if style.eight_bit { 8 } else { 6 };
        rows.push(
            Row::new("Depth")
                .value(Message::from("{}-bit").with(bits.to_string()))
                .adjusts(|_| Command::restyle("depth", |style| style.eight_bit = !style.eight_bit)),
        );
    }

    let is_running = cx.studio.is_running;
    rows.push(
        Row::new("Game")
            .value(if is_running { "Running" } else { "Paused" })
            .adjusts(move |_| Command::Studio(StudioCommand::SetRunning(!is_running))),
    );
    rows
}
