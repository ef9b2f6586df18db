//! An [`App`] under the contract that the engine's own games keep.

use glam::UVec2;

use super::steady_palette::SteadyPalette;
use super::{App, Tick};
use crate::base::Palette;
use crate::draw::DrawList;
use crate::game::{Cue, DrawOptions, Framing, Game, Playback, Preferences, Status};
use crate::input::Input;

pub struct AppGame<A> {
    pub app: A,
    /// The same value is used for every tick. It is given each tick's input before [`Game::tick`].
    pub tick: Tick,
    id: String,
    view: UVec2,
    steady: SteadyPalette,
}

impl<A: App> AppGame<A> {
    pub fn new(app: A, tick: Tick, id: &str, view: UVec2) -> Self {
        Self { steady: SteadyPalette::new(palette_of(&app, &tick)), app, tick, id: id.into(), view }
    }
}

fn palette_of(app: &impl App, tick: &Tick) -> Palette {
    let own = app.palette();
    if own == Palette::standard() { tick.assets.current_palette().clone() } else { own }
}

impl<A: App> Game for AppGame<A> {
    fn id(&self) -> &str {
        &self.id
    }

    fn tick(&mut self, _: Input, cues: &mut Vec<Cue>) {
        // The first tick plays the sounds that the game's start asked for.
        if self.tick.count > 0 {
            self.tick.audio.start_tick();
        }
        self.tick.repeat_backspace();
        self.app.tick(&mut self.tick);
        self.tick.count += 1;
        cues.append(&mut self.tick.cues);
        self.tick.audio.end_tick(cues);
        self.steady.observe(self.palette());
    }

    fn draw(&self, options: DrawOptions, out: &mut DrawList) {
        self.app.draw(options.blend, out);
    }

    fn palette(&self) -> Palette {
        palette_of(&self.app, &self.tick)
    }

    fn steady_palette(&self) -> Palette {
        self.steady.palette.clone()
    }

    fn framing(&self) -> Framing {
        Framing::of_view(self.view)
    }

    fn status(&self) -> Status {
        Status {
            wants_text: self.app.wants_text(),
            handles_menu: self.app.handles_menu(),
            ..Status::default()
        }
    }

    fn music(&self) -> Option<Playback> {
        self.tick.audio.playback()
    }

    fn set_preferences(&mut self, preferences: Preferences) {
        self.tick.preferences = preferences;
    }
}
