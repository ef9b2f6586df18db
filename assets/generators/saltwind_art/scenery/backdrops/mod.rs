//! The three parallax layers behind each level.

mod caves;
mod fort;
mod harbour;
mod land;
mod sea;
mod sky;
mod storm;
mod town;
mod vessel;

use super::theme::Theme;
use crate::tools::canvas::Canvas;

const WIDTH: i32 = 1280;
const SKY_HEIGHT: i32 = 408;
const FAR_HEIGHT: i32 = 420;
const NEAR_HEIGHT: i32 = 440;

/// The sky, the far layer and the near layer.
pub fn draw(theme: Theme) -> [Canvas; 3] {
    match theme {
        Theme::Harbour => harbour::layers(),
        Theme::Ship => storm::layers(),
        Theme::Caves => caves::layers(),
        Theme::Fort => fort::layers(),
    }
}
