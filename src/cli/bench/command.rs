//! The benchmark's options, and what each of them runs and writes.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Error, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::chart::draw_chart;
use super::measure::{FramePlan, Measurement, measure};
use super::picture::{Picture, PictureOptions};
use super::report::{self, Report};
use super::search::most_at_60_fps;
use super::showcase::{Showcase, ShowcaseOptions};
use super::workload::Workload;
use crate::cli::outputs::{write_file, write_png};
use crate::cli::progress::ProgressLine;
use crate::cli::{options, wrong_usage};
use crate::draw::{RenderError, Renderer};
use crate::render::RendererKind;
use crate::runtime::window::{self, WindowOptions};
use crate::runtime::{Home, SettingsFile, check_outputs, terminal};
use crate::vfs::{FileError, storage};

/// The search for the highest count tries many, so it gives each only a few frames.
const PROBE: FramePlan = FramePlan { warmup: Some(3), frames: Some(15), takes_screenshot: false };

/// Measure the renderer at 1920x1080
#[derive(clap::Args)]
pub struct Bench {
    /// One scene [default: all, and the most sprites and particles at 60 frames a second]
    #[arg(value_parser = workload())]
    workload: Option<Workload>,
    /// How many sprites or particles
    #[arg(long, value_name = "N", requires = "workload")]
    count: Option<u32>,
    /// Frames to time [default: 30 to 300, about two seconds' worth]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: Option<u32>,
    /// Frames to draw first [default: half a second's worth]
    #[arg(long, value_name = "N")]
    warmup: Option<u32>,
    /// [default: gpu, but in a window software if there is no GPU]
    #[arg(long, value_parser = options::renderer())]
    renderer: Option<RendererKind>,
    #[command(flatten)]
    picture: PictureOptions,
    /// Run the showcase, or show one workload uncapped; keys or a pad change the count
    #[arg(long, conflicts_with_all = ["json", "markdown", "save", "compare", "plot"])]
    window: bool,
    /// Write the last frame
    #[arg(long, value_name = "FILE.png", requires = "workload")]
    screenshot: Option<PathBuf>,
    /// Print a line of JSON for each result, in place of the table
    #[arg(long)]
    json: bool,
    /// Print the table in Markdown, to paste into a report
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Write the JSON to a file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Show the gain over an earlier run's JSON
    #[arg(long, value_name = "FILE", conflicts_with = "json")]
    compare: Option<PathBuf>,
    /// Draw frame time against count
    #[arg(long, value_name = "FILE.png")]
    plot: Option<PathBuf>,
}

fn workload() -> impl TypedValueParser<Value = Workload> {
    let named = |name: String| {
        Workload::ALL.into_iter().find(|workload| workload.name() == name).ok_or("no such workload")
    };
    PossibleValuesParser::new(Workload::ALL.map(Workload::name)).try_map(named)
}

impl Bench {
    pub fn run(self) -> Result<()> {
        let written = [&self.screenshot, &self.save, &self.plot].into_iter().flatten();
        let inputs = [self.compare.as_slice(), self.picture.shader.as_slice()].concat();
        check_outputs(&Vec::from_iter(written.map(PathBuf::as_path)), &inputs, &Home::find())?;
        let workload = self.workload.unwrap_or(Workload::Sprites);
        let count = self.count.unwrap_or(workload.counts()[0]);
        let max_count = if self.window { Showcase::max_count(workload) } else { workload.max_count() };
        if count > 0 && max_count == 0 {
            wrong_usage(format_args!("the {} workload has no count", workload.name()));
        }
        if count > max_count {
            return Err(RenderError::TooLarge {
                what: "the count",
                value: count.into(),
                limit: max_count.into(),
            }
            .into());
        }
        if self.window {
            return self.show();
        }
        let mut runs = Vec::new();
        if self.workload.is_some() {
            runs.push((workload, count));
        } else {
            for workload in Workload::ALL {
                runs.extend(workload.counts().iter().map(|&count| (workload, count)));
            }
        }
        self.measure_and_report(&runs)
    }

    fn show(&self) -> Result<()> {
        let home = Home::find();
        let settings = SettingsFile::new(&home).load();
        let request = ShowcaseOptions { workload: self.workload, count: self.count, frames: self.frames };
        let showcase = Showcase::new(request, home.clone(), settings).map_err(Error::from_boxed)?;
        let options = WindowOptions {
            renderer: self.renderer,
            keeps_last_frame: self.screenshot.is_some(),
            ..WindowOptions::new("palcade bench", home)
        };
        window::run(options, showcase, |_, outcome| {
            let last_frame = outcome.map_err(Error::from_boxed)?;
            if let Some(path) = &self.screenshot
                && let Some(picture) = last_frame
            {
                write_png(path, &picture)?;
            }
            Ok(())
        })
    }

    /// Each run is a workload and its count.
    fn measure_and_report(&self, runs: &[(Workload, u32)]) -> Result<()> {
        let earlier = match &self.compare {
            Some(path) => {
                report::parse(&storage::read_stream(path)?).map_err(|cause| FileError::new(path, cause))?
            }
            None => Vec::new(),
        };
        let picture = self.picture.open()?;
        let mut renderer = options::offscreen_renderer(self.renderer.unwrap_or(RendererKind::Gpu))?;
        let mut progress = ProgressLine::new();

        let plan = FramePlan {
            warmup: self.warmup,
            frames: self.frames,
            takes_screenshot: self.screenshot.is_some(),
        };
        let mut rows = Vec::new();
        for (number, &(workload, count)) in (1..).zip(runs) {
            progress.show(format_args!("{number} of {}: {}", runs.len(), workload.name()));
            let (row, screenshot) =
                measure(workload, count, plan, &picture, &mut *renderer).map_err(Error::from_boxed)?;
            rows.push(row);
            if let Some((path, screenshot)) = self.screenshot.as_ref().zip(screenshot) {
                write_png(path, &screenshot)?;
            }
        }
        let searched = self.search_highest_counts(&picture, &mut *renderer, &mut progress)?;
        drop(progress);

        let curve = [&rows[..], &searched].concat();
        rows.extend(searched.into_iter().filter(|row| row.most_at_60_fps));
        let mut json = String::new();
        for row in &rows {
            json += &serde_json::to_string(row)?;
            json.push('\n');
        }
        if let Some(path) = &self.save {
            write_file(path, &json)?;
        }
        if let Some(path) = &self.plot {
            write_png(path, &draw_chart(&curve)?)?;
        }
        let text = if self.json {
            json
        } else {
            Report { rows: &rows, earlier: &earlier, layout: picture.layout, is_markdown: self.markdown }
                .to_string()
        };
        Ok(terminal::out().write_all(text.as_bytes())?)
    }

    /// Returns every count that it tried. One workload that is named is searched only for its plot.
    fn search_highest_counts(
        &self,
        picture: &Picture,
        renderer: &mut dyn Renderer,
        progress: &mut ProgressLine,
    ) -> Result<Vec<Measurement>> {
        let mut tried = Vec::new();
        for workload in [Workload::Sprites, Workload::Particles] {
            if self.workload.is_none_or(|named| named == workload && self.plot.is_some()) {
                tried.extend(most_at_60_fps(workload.max_count(), |count| {
                    progress.show(format_args!(
                        "the most {} at 60 frames a second: trying {count}",
                        workload.name()
                    ));
                    measure(workload, count, PROBE, picture, renderer)
                        .map(|(row, _)| row)
                        .map_err(Error::from_boxed)
                })?);
            }
        }
        Ok(tried)
    }
}
