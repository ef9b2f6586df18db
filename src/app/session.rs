//! A game being played: its ticks, its saves, its palettes and its recording.

use std::io::Write;

use glam::UVec2;

use super::{Error, Palettes, Saves, Stage, Tape};
use crate::draw::{Layout, Scaling};
use crate::game::{Action, Actions, Cue, Game, Gesture, Input, Look};
use crate::replay::Replay;
use crate::vfs::FileError;

const QUICK_SLOT: &str = "quick";

#[derive(Clone, Copy, Debug)]
pub struct Presentation {
    pub view: Option<UVec2>,
    pub classic: bool,
}

pub struct Session {
    pub game: Box<dyn Game>,
    pub palettes: Palettes,
    pub recording: Option<Replay>,
    pub tape: Option<Tape>,
    pub tick_limit: Option<u64>,
    /// A line for the player, until someone takes it.
    pub notice: Option<String>,
    saves: Saves,
    presentation: Presentation,
    input: Input,
    cues: Vec<Cue>,
    ticks: u64,
}

impl Session {
    pub fn new(game: Box<dyn Game>, palettes: Palettes, saves: Saves, presentation: Presentation) -> Self {
        Self {
            game,
            palettes,
            recording: None,
            tape: None,
            tick_limit: None,
            notice: None,
            saves,
            presentation,
            input: Input::default(),
            cues: Vec::with_capacity(256),
            ticks: 0,
        }
    }

    pub fn is_over(&self) -> bool {
        self.tick_limit.is_some_and(|limit| self.ticks >= limit)
            || self.cues.iter().any(|cue| matches!(cue, Cue::Quit))
    }

    pub fn step(
        &mut self,
        actions: Actions,
        gesture: Option<Gesture>,
        stage: &mut Stage,
    ) -> Result<(), Error> {
        self.ticks += 1;
        self.input = self.input.then(actions).with(gesture);
        if let Some(recording) = &mut self.recording {
            recording.push_with(actions, gesture);
        }
        self.cues.clear();
        self.game.tick(self.input, &mut self.cues);
        self.game.load_assets(&mut stage.atlas)?;
        self.obey_shortcuts(stage);

        stage.particles.tick();
        for at in 0..self.cues.len() {
            match self.cues[at] {
                Cue::Particles(emitter) => stage.particles.emit(&emitter),
                Cue::Cut => stage.particles.clear(),
                Cue::Save(slot) => self.save(&slot.to_string()),
                _ => {}
            }
        }
        if let Some(tape) = &mut self.tape {
            tape.tick(&self.cues, self.game.music())?;
        }
        Ok(())
    }

    /// These come after the tick, so that a loaded game is exactly the one that was saved.
    fn obey_shortcuts(&mut self, stage: &mut Stage) {
        if self.input.pressed(Action::NextPalette) {
            self.notice = Some(self.palettes.next());
        }
        if self.input.pressed(Action::QuickSave) {
            self.save(QUICK_SLOT);
        }
        if self.input.pressed(Action::QuickLoad) {
            let outcome = self.load(QUICK_SLOT, stage);
            self.tell(outcome, "Loaded the quick save".into());
        }
        if let Some(&Cue::Load(slot)) = self.cues.iter().find(|cue| matches!(cue, Cue::Load(_))) {
            let outcome = self.load(&slot.to_string(), stage);
            self.tell(outcome, format!("Loaded slot {slot}"));
        }
    }

    fn save(&mut self, slot: &str) {
        let outcome = self.saves.write(slot, self.game.save());
        self.tell(outcome, format!("Saved in slot {slot}"));
    }

    pub fn load(&mut self, slot: &str, stage: &mut Stage) -> Result<(), FileError> {
        let restored = self.game.restore(self.saves.read(slot)?, &mut stage.atlas);
        restored.map_err(|cause| FileError::new(self.saves.path(slot), cause))?;
        self.cues.clear();
        self.cues.push(Cue::Cut);
        Ok(())
    }

    pub fn reload(&mut self, stage: &mut Stage) {
        let outcome = self.game.reload(&mut stage.atlas);
        self.tell(outcome, "Reloaded".into());
    }

    /// A save or a reload that fails is no reason to end the game.
    fn tell(&mut self, outcome: Result<(), impl std::fmt::Display>, success: String) {
        self.notice = Some(
            outcome
                .inspect_err(|error| log::warn!("{error}"))
                .map_or_else(|error| error.to_string(), |()| success),
        );
    }

    /// Those of the last tick.
    pub fn cues(&self) -> &[Cue] {
        &self.cues
    }

    pub fn draw(&mut self, output: UVec2, blend: f32, stage: &mut Stage) {
        let (Presentation { view, classic }, framing) = (self.presentation, self.game.framing());
        let layout = match view {
            _ if classic => Layout::new(output, view.unwrap_or(framing.classic), Scaling::Whole),
            Some(view) => Layout::new(output, view, Scaling::Fit),
            None => Layout::widescreen(output, framing.wide_height, framing.max_wide_width),
        };
        stage.list.begin(layout, self.palettes.apply(&self.game.palette()));
        self.game.draw(Look { blend, classic, hero_palette: None }, &mut stage.list);
    }

    pub fn print_state(&self) -> Result<(), FileError> {
        writeln!(std::io::stdout(), "{}", self.game.state())
            .map_err(|cause| FileError::new("standard output", cause))
    }
}
