//! Loads picture files as images, sheets and animations.

use std::collections::BTreeSet;

use std::sync::Once;

use glam::UVec2;

use super::animation::SpriteAnimation;
use super::image::{Image, Overrun, Sheet};
use super::loading::Loading;
use super::palettes::CYCLES_DO_NOT_RUN;
use super::resample::resample;
use crate::base::{BoxError, IndexedImage, Transparency};
use crate::formats::check_limit;
use crate::formats::picture::sheet::{SheetName, cell_corners};
use crate::formats::picture::{self, Document, PixelBudget, Tag};
use crate::formats::spelling::{self, UnknownWord};
use crate::vfs::path::stem_of;

const MAX_FRAMES: u32 = 65_536;
const MAX_TAGS_LISTED: usize = 20;
const ONLY_ONE_FRAME: &str = "it has only one frame; if it is a grid, name it as `hero.16x16.png` is and load it with \
    `sheet`, or use `sheet_with_size`";

pub fn image(bytes: &[u8], cx: &mut Loading) -> Result<Image, BoxError> {
    let first_frame = open(bytes, cx)?.frame(0)?;
    let image = cx.fit(&first_frame);
    cx.add_image(&image)
}

/// `cell` takes the place of any size in the file's name.
pub fn sheet(bytes: &[u8], cell: Option<UVec2>, cx: &mut Loading) -> Result<Sheet, BoxError> {
    let mut document = open(bytes, cx)?;
    let cell = cell.or(named_cell(cx.path));
    if cell.is_none() && document.frame_count() == 1 {
        cx.remark(ONLY_ONE_FRAME);
    }
    let frame_size = cell.unwrap_or(document.size);
    let mut remarks = Vec::new();
    let corners = cell_corners(document.size, frame_size, MAX_FRAMES, &mut remarks)?;
    for remark in remarks {
        cx.remark(remark);
    }
    check_size(&document, document.frame_count())?;
    check_limit("the number of frames", (corners.len() * document.frame_count()) as u64, MAX_FRAMES.into())?;

    let mut frames = Vec::new();
    let mut up_to_last_drawn = 0;
    for number in 0..document.frame_count() {
        let whole = cx.fit(&document.frame(number)?);
        for corner in &corners {
            let rows = (corner.y..corner.y + frame_size.y).map(|y| (y * whole.size().x + corner.x) as usize);
            let pixels = rows.flat_map(|start| start..start + frame_size.x as usize);
            let frame = resample(&whole, frame_size, pixels.map(Some));
            frames.push(cx.add_image(&frame)?);
            if cell.is_none() || !is_blank(&frame) {
                up_to_last_drawn = frames.len();
            }
        }
    }
    frames.truncate(up_to_last_drawn);
    let overrun = Overrun { path: cx.path.into(), notices: cx.notices.clone(), told: Once::new() };
    Ok(Sheet { frames: frames.into(), frame_size, overrun: Some(overrun.into()) })
}

/// Of a tag or, with `None`, of all the frames.
pub fn animation(bytes: &[u8], tag: Option<&str>, cx: &mut Loading) -> Result<SpriteAnimation, BoxError> {
    if named_cell(cx.path).is_some() {
        return Err("a grid of frames has no timing, so load it as a sheet".into());
    }
    let mut document = open(bytes, cx)?;
    if tag.is_none() && document.frame_count() == 1 {
        cx.remark(ONLY_ONE_FRAME);
    }
    let tag = match tag {
        Some(name) => find_tag(&document.tags, name, cx)?,
        None => document.whole(),
    };
    check_size(&document, tag.frames.clone().count())?;
    let mut images = Vec::new();
    for number in tag.frames.clone() {
        let frame = cx.fit(&document.frame(number)?);
        images.push(cx.add_image(&frame)?);
    }
    let timed = |number: usize| (images[number - tag.frames.start()], document.durations[number]);
    Ok(SpriteAnimation::new(tag.sequence().into_iter().map(timed), tag.repeats.map(|_| tag.played_count())))
}

fn open(bytes: &[u8], cx: &mut Loading) -> Result<Document, BoxError> {
    let document = picture::parse_document(bytes)?;
    for remark in &document.remarks {
        cx.remark(remark);
    }
    if !document.cycles.is_empty() {
        cx.remark(CYCLES_DO_NOT_RUN);
    }
    if let Some(UVec2 { x, y }) = document.pixel_aspect {
        cx.remark(format_args!("its pixels are {x}:{y}, and are shown square"));
    }
    Ok(document)
}

fn check_size(document: &Document, frame_count: usize) -> Result<(), BoxError> {
    Ok(PixelBudget::default().spend(document.size.as_u64vec2().element_product() * frame_count as u64)?)
}

fn named_cell(path: &str) -> Option<UVec2> {
    SheetName::parse(stem_of(path)).cell
}

fn find_tag(tags: &[Tag], name: &str, cx: &mut Loading) -> Result<Tag, BoxError> {
    let names = || tags.iter().map(|tag| tag.name.trim());
    let mut found = tags.iter().filter(|tag| tag.name.trim() == name.trim());
    if let Some(tag) = found.next() {
        if found.next().is_some() {
            cx.remark(format_args!("several of its tags are named `{name}`, and the first is used"));
        }
        return Ok(tag.clone());
    }
    let unknown = UnknownWord::new("tag", name, names());
    Err(if tags.is_empty() {
        format!("{unknown}: it has no tags, so load it with `whole_animation`").into()
    } else if spelling::nearest(name, names()).is_none() {
        let listed = Vec::from_iter(BTreeSet::from_iter(names()).into_iter().take(MAX_TAGS_LISTED));
        format!("{unknown}; it has `{}`", listed.join("`, `")).into()
    } else {
        unknown.into()
    })
}

fn is_blank(image: &IndexedImage) -> bool {
    matches!(image.transparency(), Transparency::Mask(mask) if !mask.contains(&true))
}
