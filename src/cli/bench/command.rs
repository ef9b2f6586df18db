use std::io::Write;
use std::path::PathBuf;

use anyhow::{Error, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::bench::report::{self, Table};
use crate::cli::bench::{self, Live, Plan, Workload};
use crate::cli::outputs::{self, write_file, write_png};
use crate::cli::progress::ProgressLine;
use crate::cli::{options, wrong_usage};
use crate::runtime::window::{self, WindowOptions};
use crate::runtime::{Home, RendererKind, Stage, terminal};
use crate::vfs::{FileError, read_stream};

/// The search for the highest count tries many, so it gives each only a few frames.
const PROBE: Plan = Plan { warmup: 3, frames: Some(15) };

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
    /// Frames to draw first
    #[arg(long, value_name = "N", default_value_t = 5)]
    warmup: u32,
    #[arg(long, default_value = "gpu", value_parser = options::renderer())]
    renderer: RendererKind,
    /// Show it uncapped, and change the count by keys or pad
    #[arg(long, conflicts_with_all = ["json", "save", "compare", "plot"])]
    window: bool,
    /// Write the last frame
    #[arg(long, value_name = "FILE.png", requires = "workload")]
    screenshot: Option<PathBuf>,
    /// Print a line of JSON for each result, in place of the table
    #[arg(long)]
    json: bool,
    /// Write that JSON to a file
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
        outputs::check(&Vec::from_iter(written.map(PathBuf::as_path)), self.compare.as_slice())?;
        let workload = self.workload.unwrap_or(Workload::Sprites);
        let count = self.count.unwrap_or(workload.counts()[0]);
        if count > 0 && workload.max_count() == 0 {
            wrong_usage(format_args!("the {} workload has no count", workload.name()));
        }
        workload.check_count(count)?;
        if self.window {
            self.show(workload, count)
        } else {
            self.measure(self.workload.map(|workload| (workload, count)))
        }
    }

    fn show(&self, workload: Workload, count: u32) -> Result<()> {
        let options = WindowOptions {
            title: "palcade bench".into(),
            size: None,
            fullscreen: false,
            renderer: Some(self.renderer),
            uncapped: true,
            keeps_last_frame: self.screenshot.is_some(),
            home: Home::find(),
        };
        let live = Live::new(workload, count, self.frames);
        window::run(options, live, &mut Stage::default(), |_, outcome, _| {
            match (&self.screenshot, outcome.map_err(Error::from_boxed)?) {
                (Some(path), Some(picture)) => write_png(path, &picture),
                _ => Ok(()),
            }
        })
    }

    fn measure(&self, only: Option<(Workload, u32)>) -> Result<()> {
        let read =
            |path: &PathBuf| report::parse(&read_stream(path)?).map_err(|cause| FileError::new(path, cause));
        let earlier = self.compare.as_ref().map(read).transpose()?.unwrap_or_default();
        let standard = Workload::ALL
            .iter()
            .flat_map(|&workload| workload.counts().iter().map(move |&count| (workload, count)));
        let runs: Vec<_> = only.map_or_else(|| standard.collect(), |run| vec![run]);

        let (mut renderer, mut line) = (self.renderer.offscreen()?, ProgressLine::new());
        let mut rows = Vec::new();
        for (number, &(workload, count)) in (1..).zip(&runs) {
            line.show(format_args!("{number} of {}: {}", runs.len(), workload.name()));
            rows.push(bench::measure(
                workload,
                count,
                Plan { warmup: self.warmup, frames: self.frames },
                &mut *renderer,
            )?);
        }
        if let Some(path) = &self.screenshot {
            write_png(path, &renderer.screenshot()?)?;
        }

        let mut curve = rows.clone();
        let is_searched =
            |workload: &Workload| only.is_none_or(|(named, _)| self.plot.is_some() && named == *workload);
        for workload in [Workload::Sprites, Workload::Particles].into_iter().filter(is_searched) {
            let tried = bench::most_at_60_fps(workload.max_count(), |count| {
                line.show(format_args!("the most {} at 60 frames a second: trying {count}", workload.name()));
                bench::measure(workload, count, PROBE, &mut *renderer)
            })?;
            rows.extend(tried.iter().filter(|row| row.most_at_60_fps).cloned());
            curve.extend(tried);
        }
        drop(line);

        let json =
            rows.iter().map(|row| Ok(serde_json::to_string(row)? + "\n")).collect::<Result<String>>()?;
        if let Some(path) = &self.save {
            write_file(path, &json)?;
        }
        if let Some(path) = &self.plot {
            write_png(path, &bench::draw_chart(&curve)?)?;
        }
        let text = if self.json { json } else { Table { rows: &rows, earlier: &earlier }.to_string() };
        Ok(terminal::out().write_all(text.as_bytes())?)
    }
}
