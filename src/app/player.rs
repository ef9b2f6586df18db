//! A session in a window: real time, sound, and the pause menu.

use std::path::Path;
use std::time::Duration;

use glam::UVec2;

use super::clock::Accumulator;
use super::feed::Fed;
use super::window::{Desk, Flow, Program};
use super::{Error, Feed, Session, Stage, Watcher};
use crate::audio::Speakers;
use crate::game::{Action, Actions, Cue, Input};
use crate::ui::{Font, Panel};

const PALETTE_POLL: Duration = Duration::from_millis(100);
const MENU: [(&str, Choice); 4] = [
    ("Resume", Choice::Resume),
    ("Quick save", Choice::Do(Action::QuickSave)),
    ("Quick load", Choice::Do(Action::QuickLoad)),
    ("Quit", Choice::Quit),
];

#[derive(Clone, Copy)]
enum Choice {
    Resume,
    /// Resumes with a tick of this action, so that a recording has it too.
    Do(Action),
    Quit,
}

pub struct Player<'a> {
    session: &'a mut Session,
    feed: Option<Feed>,
    speakers: Speakers,
    watcher: Option<Watcher>,
    clock: Accumulator,
    since_poll: Duration,
    input: Input,
    /// The menu's cursor, while it is open.
    paused: Option<usize>,
    /// What was held as the menu closed. The game must not see the button that chose Resume as a jump.
    spent: Actions,
}

impl<'a> Player<'a> {
    pub fn new(
        session: &'a mut Session,
        feed: Option<Feed>,
        speakers: Speakers,
        watcher: Option<Watcher>,
    ) -> Self {
        let (clock, since_poll, input, spent) = Default::default();
        Self { session, feed, speakers, watcher, clock, since_poll, input, paused: None, spent }
    }

    fn tick(&mut self, desk: &mut Desk, stage: &mut Stage) -> Result<Flow, Error> {
        let (held, gesture) = desk.controls.take_with_gesture(stage.list.layout());
        self.input = self.input.then(held);
        self.spent = self.spent.shared_with(held);
        let mut actions = held.without(self.spent);

        if let Some(cursor) = self.paused {
            match self.choose(cursor) {
                None => return Ok(Flow::Continue),
                Some(Choice::Quit) => return Ok(Flow::Quit),
                Some(Choice::Resume) => actions = Actions::NONE,
                Some(Choice::Do(action)) => actions = action.into(),
            }
            (self.paused, self.spent) = (None, held);
        } else if self.input.pressed(Action::Menu) && !self.session.game.handles_menu() {
            self.paused = Some(0);
            return Ok(Flow::Continue);
        }

        match self.feed.as_mut().map(|feed| feed.play(self.session, stage, false)).transpose()? {
            None => self.session.step(actions, gesture, stage)?,
            Some(Fed::Tick) => {}
            Some(Fed::Waiting) => return Ok(Flow::Continue),
            Some(Fed::Ended) => return Ok(Flow::Quit),
        }
        for cue in self.session.cues() {
            match *cue {
                Cue::Rumble { percent, ticks } => desk.pads.rumble(percent, ticks),
                Cue::Pause if self.feed.is_none() => self.paused = Some(0),
                Cue::Particles(_) => {}
                _ => self.speakers.cue(cue),
            }
        }
        Ok(if self.session.is_over() { Flow::Quit } else { Flow::Continue })
    }

    fn choose(&mut self, cursor: usize) -> Option<Choice> {
        let pressed = |action| self.input.pressed(action);
        let step = usize::from(pressed(Action::Down)) + usize::from(pressed(Action::Up)) * (MENU.len() - 1);
        self.paused = Some((cursor + step) % MENU.len());
        if pressed(Action::NextPalette) {
            self.session.notice = Some(self.session.palettes.next());
        }
        if pressed(Action::Menu) || pressed(Action::Cancel) {
            return Some(Choice::Resume);
        }
        (pressed(Action::Confirm) || pressed(Action::Jump)).then_some(MENU[cursor].1)
    }
}

impl Program for Player<'_> {
    fn advance(&mut self, elapsed: Duration, desk: &mut Desk, stage: &mut Stage) -> Result<Flow, Error> {
        self.clock.add(elapsed);
        while self.clock.take_step() {
            if self.tick(desk, stage)? == Flow::Quit {
                return Ok(Flow::Quit);
            }
        }
        self.speakers.set_music(self.session.game.music());
        self.speakers.set_paused(self.paused.is_some());

        if self.watcher.as_mut().is_some_and(Watcher::has_settled) {
            self.session.reload(stage);
        }
        self.since_poll += elapsed;
        if self.since_poll >= PALETTE_POLL {
            self.since_poll = Duration::ZERO;
            desk.notice = self.session.palettes.reload().or(desk.notice.take());
        }
        desk.notice = self.session.notice.take().or(desk.notice.take());
        Ok(Flow::Continue)
    }

    fn draw(&mut self, output: UVec2, font: &Font, stage: &mut Stage) {
        let is_still = self.paused.is_some() || self.session.is_over();
        self.session.draw(output, if is_still { 1.0 } else { self.clock.blend() }, stage);
        if let Some(cursor) = self.paused {
            Panel::centred(font).draw_menu("Paused", MENU.map(|(name, _)| name), cursor, &mut stage.list);
        }
    }

    fn wants_text(&self) -> bool {
        self.paused.is_none() && self.session.game.wants_text()
    }

    fn interrupt(&mut self) {
        if self.feed.is_none() {
            self.paused.get_or_insert(0);
        }
    }

    fn open(&mut self, dropped: &Path) -> String {
        self.session.palettes.add(dropped).unwrap_or_else(|error| error.to_string())
    }
}
