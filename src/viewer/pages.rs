//! The pages of the viewer's menu.

use super::controls::{ViewerCommand, ViewerScreen};
use super::export::ExportFormat;
use super::files::Request;
use super::game::Viewer;
use crate::frontend::page::{self, NARROW, WIDE, on_or_off};
use crate::frontend::screens::{Context, clip_row, filter_rows, with_path};
use crate::frontend::{Browse, Command, Screen};
use crate::import::is_artwork;
use crate::text::Message;
use crate::ui::theme;
use crate::vfs::path::file_name;
use crate::vfs::storage;

type Page = page::Page<ViewerCommand>;
type Row = page::Row<ViewerCommand>;

const REDUCED: &str = "It has over 256 colours. Palettes and the studio work on the nearest 256.";

/// All that the pages show of the viewer.
pub struct OpenFile<'a> {
    pub viewer: &'a Viewer,
    pub request: &'a Request,
    pub is_from_launcher: bool,
}

pub fn page_of(screen: ViewerScreen, file: &OpenFile, cx: &Context) -> Page {
    match screen {
        ViewerScreen::Menu => menu_page(file),
        ViewerScreen::Layers => layers_page(file.viewer),
        ViewerScreen::Sheet => sheet_page(file),
        ViewerScreen::Display => display_page(file.viewer, cx),
        ViewerScreen::Export => export_page(cx),
        ViewerScreen::Notes => Page::new("Notes", WIDE, [Row::new("OK").runs(Command::Back)])
            .note(Message::Lines(remarks_of(file.viewer))),
    }
}

fn remarks_of(viewer: &Viewer) -> Vec<Message> {
    let own = viewer.artwork.remarks().into_iter().map(Message::from);
    own.chain(viewer.table.is_reduced.then(|| REDUCED.into())).collect()
}

fn opening(label: &'static str, screen: ViewerScreen) -> Row {
    Row::new(label).opens(Screen::Host(screen))
}

/// Left and right step it, and choosing it steps it on.
fn stepping(label: &'static str, value: impl Into<Message>, command: fn(i32) -> ViewerCommand) -> Row {
    Row::new(label).value(value).runs(command(1)).adjusts(move |step| command(step.signum()).into())
}

fn switch(label: impl Into<Message>, is_on: bool, toggle: ViewerCommand) -> Row {
    Row::new(label).value(on_or_off(is_on)).runs(toggle.clone()).adjusts(move |_| toggle.clone().into())
}

fn menu_page(file: &OpenFile) -> Page {
    let Viewer { artwork, playback, .. } = file.viewer;
    let mut rows = vec![Row::new("Back").runs(Command::CloseMenus)];
    if artwork.frame_count() > 1 {
        let frame = format!("{}/{}", playback.frame() + 1, artwork.frame_count());
        rows.push(stepping("Frame", frame, ViewerCommand::StepFrame));
    }
    if !artwork.tags().is_empty() {
        let tag =
            playback.tag().map_or("All frames".into(), |tag| Message::verbatim(&artwork.tags()[tag].name));
        rows.push(stepping("Tag", tag, ViewerCommand::StepTag));
    }
    if !artwork.layers().is_empty() {
        rows.push(opening("Layers", ViewerScreen::Layers).value(artwork.layers().len().to_string()));
    }
    if artwork.sheet_size().is_some() {
        rows.push(
            opening("Sprite sheet", ViewerScreen::Sheet)
                .help("Cuts the picture into frames, and plays them."),
        );
    }
    rows.push(opening("Display", ViewerScreen::Display).help("The backdrop, the filter and the palette."));
    rows.push(Row::new("Palette studio").runs(Command::OpenStudio));
    if let count @ 1.. = remarks_of(file.viewer).len() {
        rows.push(opening("Notes", ViewerScreen::Notes).value(count.to_string()));
    }

    let browse = Browse::files("View a picture", is_artwork, |path| {
        vec![ViewerCommand::Open(path).into(), Command::CloseMenus]
    });
    let mut folder = storage::absolute(&file.request.path).unwrap_or_default();
    folder.pop();
    rows.extend([
        Row::new("Open")
            .starts_group()
            .help("Left and right go through this folder. You can also drop a file on this window.")
            .opens(Screen::Browser { browse, folder })
            .adjusts(|step| ViewerCommand::StepFile(step.signum()).into()),
        opening("Export", ViewerScreen::Export),
        Row::new("Settings").opens(Screen::Settings),
        Row::new(if file.is_from_launcher { "All games" } else { "Quit" }).runs(Command::Quit),
    ]);
    Page::new(file_name(&file.request.path), NARROW, rows)
}

/// From the top down, with each group above what is in it, as editors list them.
fn layers_page(viewer: &Viewer) -> Page {
    let layers = viewer.artwork.layers();
    // Each layer's groups from the outermost, and then itself.
    let mut paths: Vec<Vec<usize>> = Vec::new();
    for (number, layer) in layers.iter().enumerate() {
        let groups = paths.last().into_iter().flatten().take(layer.depth);
        paths.push(groups.copied().chain([number]).collect());
    }
    paths.sort_by_cached_key(|path| Vec::from_iter(path.iter().map(|&number| std::cmp::Reverse(number))));

    let rows = paths.iter().filter_map(|path| {
        let &number = path.last()?;
        let layer = &layers[number];
        let label =
            format!("{}{}{}", " ".repeat(layer.depth), layer.name, if layer.is_group { "/" } else { "" });
        let row = switch(label, layer.is_visible, ViewerCommand::ToggleLayer(number));
        Some(if path.iter().all(|&number| layers[number].is_visible) { row } else { row.color(theme::DIM) })
    });
    Page::new(
        "Layers",
        NARROW,
        Vec::from_iter(rows.chain([Row::new("Back").starts_group().runs(Command::Back)])),
    )
}

fn sheet_page(file: &OpenFile) -> Page {
    let artwork = &file.viewer.artwork;
    let cell = artwork.size();
    let whole = artwork.sheet_size().unwrap_or(cell);
    let side_row = |label: &'static str, axis: usize| {
        Row::new(label).value(cell[axis].to_string()).adjusts(move |step| {
            let mut next = cell;
            next[axis] = next_divisor(whole[axis], cell[axis], step);
            ViewerCommand::Cut((next != whole).then_some(next)).into()
        })
    };
    let rate = Row::new("Frames a second").value(file.request.frames_a_second.to_string());
    let rows = [
        switch("Cut into frames", cell != whole, ViewerCommand::ToggleCut),
        side_row("Frame width", 0),
        side_row("Frame height", 1),
        rate.adjusts(|step| ViewerCommand::StepRate(step.signum()).into()),
    ];
    let count = Message::from("Frames: {}").with(artwork.frame_count().to_string());
    Page::new("Sprite sheet", NARROW, rows).note(count)
}

/// The nearest side above or below this one that goes evenly into the whole, and is not too small for a frame.
fn next_divisor(whole: u32, side: u32, direction: i32) -> u32 {
    const LEAST_SIDE: u32 = 4;
    let mut divisors = (LEAST_SIDE..=whole).filter(|&divisor| whole.is_multiple_of(divisor));
    let next =
        if direction > 0 { divisors.find(|&next| next > side) } else { divisors.rfind(|&next| next < side) };
    next.unwrap_or(side)
}

fn display_page(viewer: &Viewer, cx: &Context) -> Page {
    let mut rows = vec![stepping("Backdrop", viewer.backdrop.name(), ViewerCommand::StepBackdrop)];
    if !viewer.artwork.cycles().is_empty() {
        let blend = switch("Blend", viewer.playback.blends, ViewerCommand::ToggleBlend);
        rows.push(blend.help("Each colour of a cycle fades into the next."));
    }
    rows.extend(filter_rows(cx));
    let palette =
        Row::new("Palette").value(cx.palettes.source().title()).runs(Command::OpenLooks { remembers: false });
    rows.push(palette.adjusts(|step| Command::StepPalette(step.signum())));
    rows.push(Row::new("Show or hide the bar").runs(ViewerCommand::ToggleBar).runs(Command::CloseMenus));
    Page::new("Display", NARROW, rows)
}

fn export_page(cx: &Context) -> Page {
    let row = |label: &'static str, format| {
        Row::new(label)
            .help(with_path("It has the file's own size and colours, and goes in:", &cx.home.screenshots()))
            .runs(ViewerCommand::Export(format))
            .runs(Command::CloseMenus)
    };
    let rows = [row("This frame as a PNG", ExportFormat::Png), row("The loop as a GIF", ExportFormat::Gif)];
    Page::new("Export", NARROW, rows.into_iter().chain(clip_row(cx)))
}
