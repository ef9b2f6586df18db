//! The screens that a campaign can be on.

use serde::{Deserialize, Serialize};

use crate::platformer::PosterKind;
use crate::platformer::menu::Menu;

const TITLE_TICKS: u32 = 240;
const TROPHY_TICKS: u32 = 240;
const LOADING_TICKS: u32 = 50;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum CampaignScreen {
    Title,
    Menu(Menu),
    Help,
    Loading,
    Level,
    /// The piece of the map or the amulet that a level has won.
    Trophy,
    /// The tally of its treasure.
    Booty,
    Ending,
}

impl CampaignScreen {
    pub fn poster_kind(self, level: u32) -> Option<PosterKind> {
        Some(match self {
            Self::Level => return None,
            Self::Title => PosterKind::Title,
            Self::Menu(_) => PosterKind::Menu,
            Self::Help => PosterKind::Help,
            Self::Loading => PosterKind::Loading(level),
            Self::Trophy => PosterKind::Trophy(level),
            Self::Booty => PosterKind::Booty(level),
            Self::Ending => PosterKind::Ending,
        })
    }

    /// The ticks after which a poster goes on by itself.
    pub fn ticks_shown(self) -> Option<u32> {
        match self {
            Self::Title => Some(TITLE_TICKS),
            Self::Trophy => Some(TROPHY_TICKS),
            Self::Loading => Some(LOADING_TICKS),
            _ => None,
        }
    }
}
