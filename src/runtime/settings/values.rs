//! The kinds of value that settings have, and how the file spells them.

use std::fmt;

use glam::UVec2;
use serde::{Deserialize, Serialize};

use crate::draw::Layout;

/// Why some text is not a setting's value.
#[derive(Debug, thiserror::Error)]
pub enum ValueError {
    #[error("expected a size such as 1920x1080, with sides from 1 to {}", Layout::MAX_SIDE)]
    Size,
    #[error("{}, or auto", Self::Size)]
    WindowSize,
    #[error("{}, or wide, close or original", Self::Size)]
    View,
    #[error("{0} is not from 0 to 100")]
    Percent(i64),
}

/// Reads `1920x1080`.
pub fn parse_size(text: &str) -> Result<UVec2, ValueError> {
    let side = |text: &str| match text.trim().parse() {
        Ok(side @ 1..=Layout::MAX_SIDE) => Ok(side),
        _ => Err(ValueError::Size),
    };
    let (width, height) = text.split_once(['x', 'X', '×']).ok_or(ValueError::Size)?;
    Ok(UVec2::new(side(width)?, side(height)?))
}

fn format_size(size: UVec2) -> String {
    format!("{}x{}", size.x, size.y)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LanguageSetting {
    /// The system's language.
    Auto,
    English,
    Simplified,
    Traditional,
}

/// How game pixels are scaled to the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ScalingSetting {
    /// To fill the output, with the pixels' edges smoothed.
    Smooth,
    /// By a whole number, which may leave a border.
    Whole,
}

/// What game pixels look like in the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FilterSetting {
    Pixels,
    Smooth,
    Crt,
}

/// `None` is the largest usual size that fits the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct WindowSize(pub Option<UVec2>);

impl TryFrom<String> for WindowSize {
    type Error = ValueError;

    fn try_from(text: String) -> Result<Self, ValueError> {
        if text == "auto" {
            return Ok(Self(None));
        }
        let size = parse_size(&text).map_err(|_| ValueError::WindowSize)?;
        Ok(Self(Some(size)))
    }
}

impl From<WindowSize> for String {
    fn from(WindowSize(size): WindowSize) -> Self {
        size.map_or("auto".into(), format_size)
    }
}

/// How much of the game's world is in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum ViewSetting {
    Wide,
    Close,
    Original,
    /// In game pixels.
    Exact(UVec2),
}

impl TryFrom<String> for ViewSetting {
    type Error = ValueError;

    fn try_from(text: String) -> Result<Self, ValueError> {
        match text.as_str() {
            "wide" => Ok(Self::Wide),
            "close" => Ok(Self::Close),
            "original" => Ok(Self::Original),
            size => parse_size(size).map(Self::Exact).map_err(|_| ValueError::View),
        }
    }
}

impl From<ViewSetting> for String {
    fn from(view: ViewSetting) -> Self {
        match view {
            ViewSetting::Wide => "wide".into(),
            ViewSetting::Close => "close".into(),
            ViewSetting::Original => "original".into(),
            ViewSetting::Exact(size) => format_size(size),
        }
    }
}

/// From 0 to 100.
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
    type Error = ValueError;

    fn try_from(value: i64) -> Result<Self, ValueError> {
        match value {
            0..=100 => Ok(Self(value as u8)),
            _ => Err(ValueError::Percent(value)),
        }
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}%", self.0)
    }
}
