//! The player's settings. `assets/ui/settings.toml` describes each, and field names are that file's keys.

mod file;
mod values;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub use file::{LoadedSettings, SettingsFile};
use serde::{Deserialize, Serialize};
pub use values::{
    FilterSetting, LanguageSetting, Percent, ScalingSetting, ViewSetting, WindowSize, parse_size,
};

use crate::audio::{BankChoice, Volumes};
use crate::base::Language;
use crate::draw::{Crt, Filter};
use crate::formats::spelling::UnknownWord;
use crate::game::Preferences;
use crate::input::{Bindings, ChangedRows, Key, KeyOrMouse, PadButton, PadIdentity, Scheme};
use crate::render::gpu::Power;
use crate::runtime::palettes::ColorAid;
use crate::vfs::storage;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub general: GeneralSettings,
    pub picture: PictureSettings,
    pub sound: SoundSettings,
    pub pad: PadSettings,
    pub keys: Bindings<Key>,
    /// For any pad that is not in `pads`.
    pub buttons: Bindings<PadButton>,
    /// By a pad's UUID or its name.
    pub pads: BTreeMap<String, Bindings<PadButton>>,
    /// What has been rebound in each library game, by the game's id.
    pub action_keys: BTreeMap<String, ChangedRows<KeyOrMouse>>,
    pub action_buttons: BTreeMap<String, ChangedRows<PadButton>>,
    pub games: GameList,
    /// The mods that are on, by game: names in its folder of mods, or whole paths.
    pub mods: BTreeMap<String, Vec<PathBuf>>,
}

impl Settings {
    pub fn buttons_of(&self, pad: &PadIdentity) -> &Bindings<PadButton> {
        pad.table_names().into_iter().find_map(|name| self.pads.get(name)).unwrap_or(&self.buttons)
    }

    /// A library game's actions as the player has bound them, and an error for each binding that names none.
    pub fn scheme_from(&self, defaults: &Scheme) -> (Scheme, Vec<UnknownWord>) {
        let mut scheme = defaults.clone();
        let mut unknown = scheme.keys.apply(self.action_keys.get(&scheme.game));
        unknown.extend(scheme.buttons.apply(self.action_buttons.get(&scheme.game)));
        (scheme, unknown)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GeneralSettings {
    pub language: LanguageSetting,
    /// Fewer flashes and less shake.
    pub calm: bool,
    pub autosave: bool,
    /// Keep the last ten seconds of play, for a GIF.
    pub clips: bool,
}

impl Default for GeneralSettings {
    fn default() -> Self {
        Self { language: LanguageSetting::Auto, calm: false, autosave: true, clips: true }
    }
}

impl GeneralSettings {
    /// What a game is told of the settings.
    pub fn preferences(&self) -> Preferences {
        Preferences { language: Some(self.language()), calm: self.calm }
    }

    pub fn language(&self) -> Language {
        static SYSTEM: LazyLock<Language> =
            LazyLock::new(|| Language::of_locale(&sys_locale::get_locale().unwrap_or_default()));
        match self.language {
            LanguageSetting::Auto => *SYSTEM,
            LanguageSetting::English => Language::English,
            LanguageSetting::Simplified => Language::Simplified,
            LanguageSetting::Traditional => Language::Traditional,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PictureSettings {
    pub fullscreen: bool,
    pub window: WindowSize,
    pub vsync: bool,
    /// The most frames a second, or 0 for no limit.
    pub frame_cap: u16,
    /// Of two GPUs, take the faster and not the one that uses less power.
    pub fast_gpu: bool,
    pub view: ViewSetting,
    pub scaling: ScalingSetting,
    /// Show a game that was made for 320x200 with the tall pixels of a 4:3 monitor.
    pub aspect_correction: bool,
    pub filter: FilterSetting,
    pub crt_strength: Percent,
    pub crt_curvature: Percent,
    /// A WGSL file, or an empty path for none.
    pub shader: PathBuf,
    /// The original view and look. It overrides the settings from `view` to here.
    pub classic: bool,
    /// The name of a built-in look, or the path of a palette file.
    pub palette: String,
    pub color_aid: ColorAid,
}

impl Default for PictureSettings {
    fn default() -> Self {
        Self {
            fullscreen: false,
            window: WindowSize(None),
            vsync: true,
            frame_cap: 0,
            fast_gpu: false,
            view: ViewSetting::Wide,
            scaling: ScalingSetting::Smooth,
            aspect_correction: false,
            filter: FilterSetting::Pixels,
            crt_strength: Percent(Crt::default().strength),
            crt_curvature: Percent(Crt::default().curvature),
            shader: PathBuf::new(),
            classic: false,
            palette: "own".into(),
            color_aid: ColorAid::Off,
        }
    }
}

impl PictureSettings {
    pub fn chosen_filter(&self) -> Filter {
        match self.filter {
            FilterSetting::Pixels => Filter::Pixels,
            FilterSetting::Smooth => Filter::Smooth,
            FilterSetting::Crt => {
                Filter::Crt(Crt::default().strength(self.crt_strength.0).curvature(self.crt_curvature.0))
            }
        }
    }

    pub fn power(&self) -> Power {
        if self.fast_gpu { Power::High } else { Power::Low }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SoundSettings {
    pub effects: Percent,
    pub music: Percent,
    pub bank: BankChoice,
}

impl SoundSettings {
    /// Squared, so that each step sounds about as large.
    pub fn volumes(&self) -> Volumes {
        Volumes { effects: self.effects.fraction().powi(2), music: self.music.fraction().powi(2) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PadSettings {
    pub dead_zone: Percent,
    pub rumble: Percent,
}

impl Default for PadSettings {
    fn default() -> Self {
        Self { dead_zone: Percent(30), rumble: Percent(100) }
    }
}

/// The games that the player has added to the launcher.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameList {
    pub folders: Vec<PathBuf>,
}

impl GameList {
    pub fn add(&mut self, folder: &Path) {
        let Ok(folder) = storage::absolute(folder) else { return };
        // TOML cannot hold a path that is not Unicode.
        if folder.to_str().is_some() && !self.folders.contains(&folder) {
            self.folders.push(folder);
        }
    }
}
