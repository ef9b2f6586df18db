//! The player's settings. `assets/ui/settings.toml` describes each.

mod file;

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub use crate::input::Bindings;
pub use file::ConfigFile;
use glam::UVec2;
use serde::{Deserialize, Serialize};

use crate::audio::{BankChoice, Volumes};
use crate::base::Language;
use crate::draw::Layout;
use crate::game::Preferences;
use crate::input::{Key, PadButton, PadIdentity};
use crate::render::gpu::Power;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Config {
    pub general: General,
    pub picture: Picture,
    pub sound: Sound,
    pub pad: Feel,
    pub keys: Bindings<Key>,
    pub buttons: Bindings<PadButton>,
    /// By a pad's UUID or its name.
    pub pads: BTreeMap<String, Bindings<PadButton>>,
    pub games: Games,
    /// By game: names in its folder of mods, or whole paths.
    pub mods: BTreeMap<String, Vec<PathBuf>>,
}

impl Config {
    pub fn buttons_of(&self, pad: &PadIdentity) -> &Bindings<PadButton> {
        pad.table_names().into_iter().find_map(|name| self.pads.get(name)).unwrap_or(&self.buttons)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct General {
    pub language: Speech,
    pub calm: bool,
    pub autosave: bool,
}

impl Default for General {
    fn default() -> Self {
        Self { language: Speech::Auto, calm: false, autosave: true }
    }
}

impl General {
    pub fn preferences(&self) -> Preferences {
        Preferences { language: Some(self.language()), calm: self.calm }
    }

    pub fn language(&self) -> Language {
        static SYSTEM: LazyLock<Language> =
            LazyLock::new(|| Language::of_locale(&sys_locale::get_locale().unwrap_or_default()));
        match self.language {
            Speech::Auto => *SYSTEM,
            Speech::English => Language::English,
            Speech::Simplified => Language::Simplified,
            Speech::Traditional => Language::Traditional,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Speech {
    Auto,
    English,
    Simplified,
    Traditional,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Picture {
    pub fullscreen: bool,
    pub window: WindowSize,
    pub vsync: bool,
    pub frame_cap: u16,
    pub fast_gpu: bool,
    pub view: View,
    pub scaling: Edges,
    pub aspect_correction: bool,
    pub crt: bool,
    pub classic: bool,
    pub palette: String,
}

impl Picture {
    pub fn power(&self) -> Power {
        if self.fast_gpu { Power::High } else { Power::Low }
    }
}

impl Default for Picture {
    fn default() -> Self {
        Self {
            fullscreen: false,
            window: WindowSize(None),
            vsync: true,
            frame_cap: 0,
            fast_gpu: false,
            view: View::Wide,
            scaling: Edges::Smooth,
            aspect_correction: false,
            crt: false,
            classic: false,
            palette: "own".into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Edges {
    Smooth,
    Whole,
}

pub fn parse_size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=Layout::MAX_SIDE).contains(side));
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or_else(|| {
        format!("expected a size such as 1920x1080, with sides from 1 to {}", Layout::MAX_SIDE)
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct WindowSize(pub Option<UVec2>);

impl TryFrom<String> for WindowSize {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        (text != "auto").then(|| parse_size(&text)).transpose().map(Self).map_err(|size| size + ", or auto")
    }
}

impl From<WindowSize> for String {
    fn from(size: WindowSize) -> Self {
        size.0.map_or("auto".into(), |size| format!("{}x{}", size.x, size.y))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum View {
    Wide,
    Close,
    Original,
    Exact(UVec2),
}

impl TryFrom<String> for View {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let named =
            [Self::Wide, Self::Close, Self::Original].into_iter().find(|&view| String::from(view) == text);
        let exact =
            || parse_size(&text).map(Self::Exact).map_err(|size| size + ", or wide, close or original");
        named.map_or_else(exact, Ok)
    }
}

impl From<View> for String {
    fn from(view: View) -> Self {
        match view {
            View::Wide => "wide".into(),
            View::Close => "close".into(),
            View::Original => "original".into(),
            View::Exact(size) => WindowSize(Some(size)).into(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sound {
    pub effects: Percent,
    pub music: Percent,
    pub bank: BankChoice,
}

impl Sound {
    /// Squared, so that each step sounds about as large.
    pub fn volumes(&self) -> Volumes {
        Volumes { effects: self.effects.fraction().powi(2), music: self.music.fraction().powi(2) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Feel {
    pub dead_zone: Percent,
    pub rumble: Percent,
}

impl Default for Feel {
    fn default() -> Self {
        Self { dead_zone: Percent(30), rumble: Percent(100) }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Games {
    pub folders: Vec<PathBuf>,
}

impl Games {
    /// TOML cannot hold a path that is not Unicode.
    pub fn add(&mut self, folder: &Path) {
        let folder = std::path::absolute(folder).ok().filter(|folder| folder.to_str().is_some());
        self.folders.extend(folder.filter(|folder| !self.folders.contains(folder)));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct Percent(pub u8);

impl Percent {
    pub fn fraction(self) -> f32 {
        f32::from(self.0) / 100.0
    }
}

impl Default for Percent {
    fn default() -> Self {
        Self(100)
    }
}

impl TryFrom<i64> for Percent {
    type Error = String;

    fn try_from(value: i64) -> Result<Self, String> {
        (0..=100).contains(&value).then_some(Self(value as u8)).ok_or(format!("{value} is not from 0 to 100"))
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}%", self.0)
    }
}
