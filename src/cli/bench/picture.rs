//! The size, the view and the post passes that a workload is measured with.

use std::path::PathBuf;

use anyhow::Result;
use glam::UVec2;

use super::scenes::SIZE;
use crate::base::Palette;
use crate::cli::options;
use crate::draw::{DrawList, Filter, Layout, Scaling, Shader};
use crate::runtime::ShaderFile;
use crate::runtime::settings::{FilterSetting, PictureSettings, ViewSetting};

#[derive(clap::Args, Default)]
#[group(conflicts_with = "window")]
pub struct PictureOptions {
    /// The output's size [default: 1920x1080]
    #[arg(long, value_name = "WxH", value_parser = options::size)]
    size: Option<UVec2>,
    /// Enlarge this much of the scene's top left, as games do [default: all 1920x1080]
    #[arg(long, value_name = "WxH", value_parser = options::size)]
    view: Option<UVec2>,
    /// Add a filter's passes; smooth has none unless the view is smaller than the output
    #[arg(long, value_parser = options::filter())]
    filter: Option<FilterSetting>,
    /// Add a pass of your own
    #[arg(long, value_name = "FILE.wgsl")]
    pub shader: Option<PathBuf>,
}

impl PictureOptions {
    pub fn open(&self) -> Result<Picture> {
        let default = PictureSettings::default();
        let settings = PictureSettings {
            filter: self.filter.unwrap_or(FilterSetting::Pixels),
            view: self.view.map_or(default.view, ViewSetting::Exact),
            ..default
        };
        let layout = Layout::new(self.size.unwrap_or(SIZE), self.view.unwrap_or(SIZE), Scaling::Fit);
        let shader = self.shader.as_deref().map(ShaderFile::open).transpose()?.unwrap_or_default();
        Ok(Picture {
            layout: layout.suited_to(settings.chosen_filter()),
            settings,
            shader: shader.shader().cloned(),
        })
    }
}

pub struct Picture {
    /// That of a seeded scene.
    pub layout: Layout,
    settings: PictureSettings,
    shader: Option<Shader>,
}

impl Picture {
    /// As with no option but the size.
    pub fn of_size(output: UVec2) -> Self {
        let layout = Layout::new(output, SIZE, Scaling::Fit).suited_to(Filter::Pixels);
        Self { layout, settings: PictureSettings::default(), shader: None }
    }

    /// Starts a frame of a seeded scene.
    pub fn begin(&self, list: &mut DrawList, palette: &Palette) {
        list.begin(self.layout, palette);
        list.set_filter(self.settings.chosen_filter());
        self.add_shader(list);
    }

    pub fn add_shader(&self, list: &mut DrawList) {
        if let Some(shader) = &self.shader {
            list.set_shader(shader, 0.0);
        }
    }

    /// A workload that has a filter of its own keeps it.
    pub fn for_game(&self, filter: Option<FilterSetting>) -> PictureSettings {
        PictureSettings { filter: filter.unwrap_or(self.settings.filter), ..self.settings.clone() }
    }
}
