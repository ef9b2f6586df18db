//! The rows of the palette studio, under its grid.

use std::ops::RangeInclusive;

use super::Context;
use crate::base::{Rgb, TICKS_PER_SECOND};
use crate::formats::cycle::{Cycle, Direction};
use crate::frontend::command::{Browse, Command, HostCommand, StudioCommand};
use crate::frontend::page::{Heading, NARROW, Page, Row, on_or_off, stepped};
use crate::runtime::palettes::{ColorEdit, Fit, PaletteStyle, Palettes};
use crate::text::Message;

const HUE_STEP_DEGREES: i32 = 5;
/// In steps a second.
const CYCLE_SPEEDS: [u32; 6] = [0, 2, 4, 10, 15, 30];
const USUAL_CYCLE_SPEED: u32 = 10;
const DIRECTIONS: [Direction; 3] = [Direction::Forwards, Direction::Backwards, Direction::ToAndFro];
const FITS: [Fit; 4] = [Fit::Auto, Fit::Dither, Fit::Nearest, Fit::Index];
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
    rows.extend(cycle_rows(cx.studio.ramp.clone(), cx.palettes));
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
            .help("Left and right step through the looks. Choose this to see them all at once.")
            .runs(Command::OpenLooks { remembers: false })
            .adjusts(|step| Command::StepPalette(step.signum())),
        Row::new("Pick a colour")
            .value(format!("#{}", cx.palettes.styled(&cx.own)[cx.studio.index]))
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

fn ramp_rows<C: HostCommand>(cx: &Context) -> [Row<C>; 2] {
    let ramp = &cx.studio.ramp;
    let style = cx.palettes.style();
    let choose = Row::new("Ramp")
        .starts_group()
        .value(format!("{}-{}", ramp.start(), ramp.end()))
        .help("The underlined colours. Choose this to draw one from the colour that is picked.")
        .runs(Command::Studio(StudioCommand::DrawRamp));
    [choose, hue_row(ramp.clone(), style)]
}

fn hue_row<C: HostCommand>(ramp: RangeInclusive<u8>, style: &PaletteStyle) -> Row<C> {
    let degrees = style.edits.iter().filter_map(|edit| turn_of(edit, &ramp)).sum::<i32>() % 360;
    Row::new("Hue").value(format!("{degrees:+}°")).adjusts(|_| Command::Studio(END_HIGHLIGHT)).adjusts(
        move |step| {
            let ramp = ramp.clone();
            Command::restyle(format!("hue {ramp:?}"), move |style| {
                // One turn in place of many keeps the colours that each would have clipped.
                let last = style.edits.pop_if(|edit| turn_of(edit, &ramp).is_some());
                let so_far = last.and_then(|edit| turn_of(&edit, &ramp)).unwrap_or(0);
                let degrees = (so_far + HUE_STEP_DEGREES * step.signum()) % 360;
                if degrees != 0 {
                    style.edits.push(ColorEdit::TurnHue { ramp: ramp.clone(), degrees });
                }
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

/// Its speed, its direction and its blend. Changing any of them starts a cycle if the ramp has none.
fn cycle_rows<C: HostCommand>(ramp: RangeInclusive<u8>, palettes: &Palettes) -> [Row<C>; 3] {
    let is_on_ramp = |cycle: &Cycle| cycle.indices() == ramp;
    let running = palettes.cycles().find(is_on_ramp);
    let cycle =
        running.unwrap_or_else(|| Cycle::new(ramp.clone(), 1).with_rate(USUAL_CYCLE_SPEED, TICKS_PER_SECOND));
    let speed = running.map_or(0, |cycle| cycle.steps_a_second().max(1));
    // A file's own cycle can be changed, but would come back if it were turned off.
    let speeds =
        if palettes.source_cycles().iter().any(is_on_ramp) { &CYCLE_SPEEDS[1..] } else { &CYCLE_SPEEDS };

    let speed_name =
        if speed == 0 { on_or_off(false) } else { Message::from("{} a second").with(speed.to_string()) };
    let speed_row =
        Row::new("Cycle").value(speed_name).adjusts(move |step| match next_speed(speeds, speed, step) {
            0 => Command::restyle(format!("speed {:?}", cycle.indices()), move |style| {
                style.cycles.retain(|other| !other.overlaps(&cycle))
            }),
            speed => setting_cycle("speed", cycle.with_rate(speed, TICKS_PER_SECOND)),
        });
    let direction_name = match cycle.direction {
        Direction::Forwards => "Forwards",
        Direction::Backwards => "Backwards",
        Direction::ToAndFro => "To and fro",
    };
    let direction_row = Row::new("Direction").value(direction_name).adjusts(move |step| {
        setting_cycle("direction", cycle.with_direction(stepped(&DIRECTIONS, &cycle.direction, step)))
    });
    let blend_row = Row::new("Blend")
        .value(on_or_off(cycle.blends))
        .help("Each colour fades into the next between steps.")
        .adjusts(move |_| setting_cycle("blend", cycle.with_blend(!cycle.blends)));

    [speed_row, direction_row.dim_if(speed == 0), blend_row.dim_if(speed == 0)]
        .map(|row| row.adjusts(|_| Command::Studio(END_HIGHLIGHT)))
}

/// The next faster or slower, going round. A file's speed need not be one of them.
fn next_speed(speeds: &[u32], from: u32, step: i32) -> u32 {
    let next = if step > 0 {
        speeds.iter().find(|&&speed| speed > from).or(speeds.first())
    } else {
        speeds.iter().rfind(|&&speed| speed < from).or(speeds.last())
    };
    next.copied().unwrap_or(from)
}

/// It takes the place of any that it overlaps.
fn setting_cycle<C: HostCommand>(row: &str, cycle: Cycle) -> Command<C> {
    Command::restyle(format!("{row} {:?}", cycle.indices()), move |style| {
        style.cycles.retain(|other| !other.overlaps(&cycle));
        style.cycles.push(cycle);
    })
}

fn match_row<C: HostCommand>(palettes: &Palettes) -> Row<C> {
    let name_of = |fit| match fit {
        Fit::Auto => "Auto",
        Fit::Dither => "Dither",
        Fit::Nearest => "Nearest",
        Fit::Index => "By index",
    };
    let row = Row::new("Match").help("Auto takes a reskin of the game's own palette by index, and dithers any other. Nearest has no pattern.");
    if palettes.source().is_own() {
        return row.dim_if(true);
    }
    let value = match palettes.style().options.fit {
        Fit::Auto => Message::from("Auto: {}").with(name_of(palettes.chosen_fit())),
        chosen => name_of(chosen).into(),
    };
    row.value(value).adjusts(|step| {
        Command::restyle("fit", move |style| style.options.fit = stepped(&FITS, &style.options.fit, step))
    })
}

fn style_rows<C: HostCommand>(cx: &Context) -> Vec<Row<C>> {
    let palettes = cx.palettes;
    let style = palettes.style();
    let reset = Row::new("Reset")
        .help("Takes back all your changes to this game's colours, in every level.")
        .runs(Command::ResetEdits);
    let mut rows = vec![
        Row::new("Undo").starts_group().value(palettes.undo_count().to_string()).runs(Command::UndoRestyle),
        reset.dim_if(!palettes.has_edits()),
    ];
    if cx.has_hero {
        rows.push(
            Row::new("Apply to")
                .value(if style.hero_only { "The hero" } else { "Everything" })
                .adjusts(|_| Command::restyle("hero", |style| style.hero_only = !style.hero_only)),
        );
    }
    rows.push(match_row(palettes));
    if palettes.source().may_be_eight_bit() {
        let bits = if style.options.eight_bit { 8 } else { 6 };
        rows.push(Row::new("Depth").value(Message::from("{}-bit").with(bits.to_string())).adjusts(|_| {
            Command::restyle("depth", |style| style.options.eight_bit = !style.options.eight_bit)
        }));
    }

    let is_running = cx.studio.is_running;
    rows.push(
        Row::new("Game")
            .value(if is_running { "Running" } else { "Paused" })
            .adjusts(move |_| Command::Studio(StudioCommand::SetRunning(!is_running))),
    );
    rows
}
