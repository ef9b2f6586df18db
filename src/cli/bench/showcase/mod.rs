//! The benchmark in a window: a tour of stages, each of which climbs until 60 frames a second breaks, and then a
//! card of the results. One workload can be watched by itself too.

mod card;
mod climb;
mod control;
mod game;
mod hud;
mod input;
mod source;
mod stages;
#[cfg(test)]
mod tests;
mod tour;

use std::time::Duration;

use glam::{UVec2, Vec2, uvec2};

use self::card::Card;
use self::control::CountControl;
use self::hud::{Counter, FrameGraph};
use self::input::ShowcaseInput;
use self::source::FrameSource;
use self::stages::TOUR;
use self::tour::{Peaks, Tour};
use super::report::grouped;
use super::workload::Workload;
use crate::base::{BoxError, Palette};
use crate::draw::{FrameBuilder, FrameStats, Renderer, Staging};
use crate::frontend::{FOOTER_HEIGHT, Hint, draw_hints};
use crate::input::{Action, Actions};
use crate::render::software::SoftwareRenderer;
use crate::runtime::settings::{LoadedSettings, SettingsFile};
use crate::runtime::window::{Flow, Program, ProgramStatus};
use crate::runtime::{Devices, Home, Notices, Settings};
use crate::text::{Message, Translator};
use crate::ui::{Area, LINE_HEIGHT, Painter, paragraph_size, theme};

/// The counter and the card are laid out for a view of at least this height.
const OVERLAY_HEIGHT: u32 = 480;
const CARD_PICTURE_SIZE: UVec2 = uvec2(1920, 1080);
const SPRITES_BEHIND_CARD: u32 = 1200;

/// What is asked for.
#[derive(Clone, Copy, Default)]
pub struct ShowcaseOptions {
    /// With none, it is the tour.
    pub workload: Option<Workload>,
    pub count: Option<u32>,
    /// It ends after this many.
    pub frames: Option<u32>,
}

pub struct Showcase {
    home: Home,
    request: ShowcaseOptions,
    translator: Translator,
    settings: Settings,
    input: ShowcaseInput,
    notices: Notices,
    frames: u32,

    workload: Workload,
    source: FrameSource,
    /// For the next frame.
    staging: Option<Staging>,
    control: CountControl,
    graph: FrameGraph,
    /// Whether the last frame reached the screen. If not, its time says nothing.
    was_shown: bool,

    tour: Tour,
    /// With what became of its files.
    card: Option<(Card, Message)>,
}

impl Showcase {
    pub fn new(request: ShowcaseOptions, home: Home, loaded: LoadedSettings) -> Result<Self, BoxError> {
        let settings = loaded.settings;
        let mut notices = Notices::default();
        if let Some(mistakes) = loaded.mistakes {
            notices.warn(mistakes);
        }
        let workload = request.workload.unwrap_or(TOUR[0]);
        let mut control = Self::control_of(workload, request);
        if request.workload.is_some() && (request.count.is_some() || request.frames.is_some()) {
            control.fix(request.count.unwrap_or(control.count()));
        }
        Ok(Self {
            home,
            request,
            translator: Translator::new(settings.general.language()),
            input: ShowcaseInput::default(),
            notices,
            frames: 0,
            workload,
            source: FrameSource::open(workload, control.count(), settings.general.calm)?,
            staging: None,
            control,
            graph: FrameGraph::default(),
            was_shown: false,
            tour: Tour::default(),
            card: None,
            settings,
        })
    }

    /// Of the stage that shows a workload.
    pub fn max_count(workload: Workload) -> u32 {
        *stages::info(workload).counts.end()
    }

    fn control_of(workload: Workload, request: ShowcaseOptions) -> CountControl {
        let mut control = CountControl::new(stages::info(workload).counts);
        if request.workload.is_some() {
            control.hold(workload.counts()[0].max(control.count()));
        }
        control
    }

    /// `None` if one workload is being watched.
    fn place_in_tour(&self) -> Option<usize> {
        TOUR.iter().position(|&stage| stage == self.workload).filter(|_| self.request.workload.is_none())
    }

    fn show(&mut self, workload: Workload) -> Result<(), BoxError> {
        self.workload = workload;
        self.control = Self::control_of(workload, self.request);
        self.source = FrameSource::open(workload, self.control.count(), self.settings.general.calm)?;
        self.graph = FrameGraph::default();
        self.was_shown = false;
        Ok(())
    }

    fn start_tour(&mut self) -> Result<(), BoxError> {
        self.tour.restart();
        if self.card.take().is_none() && self.workload == TOUR[0] {
            self.control = Self::control_of(TOUR[0], self.request);
            return Ok(());
        }
        self.show(TOUR[0])
    }

    /// Goes to the next stage, or with -1 to the one before.
    fn step(&mut self, by: isize) -> Result<(), BoxError> {
        let Some(place) = self.place_in_tour() else {
            let all = Workload::ALL;
            let place = all.iter().position(|&workload| workload == self.workload).unwrap_or(0);
            return self.show(all[(place as isize + by).rem_euclid(all.len() as isize) as usize]);
        };
        match TOUR.get(place.saturating_add_signed(by)) {
            Some(&next) => self.show(next),
            None => self.finish_tour(),
        }
    }

    fn finish_tour(&mut self) -> Result<(), BoxError> {
        self.show(TOUR[0])?;
        self.control.fix(SPRITES_BEHIND_CARD);
        let card =
            Card { peaks: self.tour.peaks, machine: self.tour.machine(), is_steered: self.tour.is_steered };
        let saved = if card.peaks == Peaks::default() {
            Message::Empty
        } else {
            self.save(&card).unwrap_or_else(Message::verbatim)
        };
        self.card = Some((card, saved));
        Ok(())
    }

    fn save(&mut self, card: &Card) -> Result<Message, BoxError> {
        self.source.advance(self.control.count(), Duration::ZERO)?;
        let frame = Self::draw_stage(&mut self.source, CARD_PICTURE_SIZE, None);
        card.draw(0.0, &self.translator, &mut Painter::new(&mut frame.menus));
        let mut renderer = SoftwareRenderer::default();
        renderer.render(&frame.finish())?;
        let path = card.save(&renderer.screenshot()?, &self.home)?;
        Ok(Message::from("Saved as PNG and JSON: {}").with(path.display().to_string()))
    }

    fn time_frame(&mut self, elapsed: Duration) -> Result<(), BoxError> {
        self.graph.add_frame(elapsed);
        if let Some(peak) = self.control.add_frame(elapsed)
            && let Some(place) = self.place_in_tour()
        {
            self.tour.peaks[place] = Some(peak);
            self.step(1)?;
        }
        Ok(())
    }
}

/// Input.
impl Showcase {
    fn handle_input(&mut self, elapsed: Duration, devices: &mut Devices) -> Result<Flow, BoxError> {
        for actions in self.input.read(elapsed, devices, &self.settings) {
            if !actions.is_disjoint(Action::Menu | Action::Cancel) {
                return Ok(Flow::Quit);
            }
            self.handle_press(actions)?;
        }
        Ok(Flow::Continue)
    }

    fn handle_press(&mut self, actions: Actions) -> Result<(), BoxError> {
        if self.card.is_some() {
            if actions.contains(Action::Confirm) {
                self.start_tour()?;
            }
        } else if !actions.is_disjoint(Action::Up | Action::Down) {
            self.tour.is_steered = true;
            if actions.contains(Action::Up) { self.control.push_up() } else { self.control.push_down() }
        } else if !actions.is_disjoint(Action::Left | Action::Right) {
            self.tour.is_steered = true;
            self.step(if actions.contains(Action::Right) { 1 } else { -1 })?;
        } else if actions.contains(Action::Confirm) && self.can_start_climb() {
            self.control.start_climb();
        }
        Ok(())
    }

    fn can_start_climb(&self) -> bool {
        self.control.has_count() && self.control.climb().is_none()
    }
}

/// Drawing.
impl Showcase {
    /// Draws the stage, and begins the list for what goes over it.
    fn draw_stage(source: &mut FrameSource, output: UVec2, staging: Option<Staging>) -> &mut FrameBuilder {
        let frame = source.draw(output, staging);
        frame.menus.begin(frame.list.layout().for_menus_of_height(OVERLAY_HEIGHT), &Palette::default());
        frame
    }

    fn counter(&self) -> Counter {
        let info = stages::info(self.workload);
        let mut state = Message::from(match self.control.climb() {
            Some(climb) if climb.is_checking() => "Checking that it holds",
            Some(_) => "Climbing until 60 fps breaks",
            None if !self.control.has_count() => "",
            None if self.control.is_overloaded() => "Overloaded",
            None if self.control.has_climbed() => "The most at 60 frames a second",
            None => "You set the count",
        });
        if let Some(look) = self.source.look() {
            state = Message::from("{} · {}").with(state).with(look);
        }
        if let Some(place) = self.place_in_tour() {
            state = Message::from("{} · {}").with(format!("{}/{}", place + 1, TOUR.len())).with(state);
        }
        let count =
            if self.control.has_count() { grouped(self.control.count().into()) } else { String::new() };
        Counter { count, unit: info.unit, work: info.work, state }
    }

    fn hints(&self) -> Vec<Hint> {
        let device = &self.input.device;
        let prompts = device.prompts(self.settings());
        let mut hints = Vec::new();
        let mut add = |control: Option<&str>, effect| {
            let effect = self.translator.look_up(effect).into();
            hints.extend(control.map(|control| Hint { control: control.into(), effect }));
        };
        add(prompts.label_of(if device.is_pad { Action::Cancel } else { Action::Menu }), "Back");
        if self.card.is_some() {
            add(prompts.label_of(Action::Confirm), "Run again");
        } else {
            add(self.control.has_count().then_some("↑↓"), "Count");
            add(Some("←→"), "Stage");
            add(prompts.label_of(Action::Confirm).filter(|_| self.can_start_climb()), "Climb");
        }
        hints
    }

    fn draw_frame(&mut self, output: UVec2) -> &mut FrameBuilder {
        let hints = self.hints();
        let counter = self.counter();
        let frame = Self::draw_stage(&mut self.source, output, self.staging.take());
        let painter = &mut Painter::new(&mut frame.menus);
        let view = painter.size();
        let saved = self.card.as_ref().map_or(String::new(), |(_, saved)| self.translator.translate(saved));
        let saved_size = paragraph_size(&saved, view.x - 2.0 * LINE_HEIGHT);
        let footer = FOOTER_HEIGHT + if saved.is_empty() { 0.0 } else { saved_size.y };
        match &self.card {
            Some((card, _)) => card.draw(footer, &self.translator, painter),
            None => {
                counter.draw(&self.translator, painter);
                self.graph.draw(footer, painter);
            }
        }
        painter.fill(Area::new(0.0, view.y - footer, view.x, footer), theme::BACKGROUND);
        let corner = Vec2::new(LINE_HEIGHT - 2.0, view.y - footer + 2.0);
        painter.paragraph(&saved, Area { corner, size: saved_size }, theme::TEXT);
        draw_hints(&Vec::from_iter(&hints), view.x, painter);
        frame
    }
}

impl Program for Showcase {
    fn advance(&mut self, elapsed: Duration, devices: &mut Devices) -> Result<Flow, BoxError> {
        if self.request.frames == Some(self.frames) {
            return Ok(Flow::Quit);
        }
        self.frames = self.frames.wrapping_add(1);

        if self.tour.take_is_outdated() && self.card.is_none() && self.place_in_tour().is_some() {
            self.start_tour()?;
        } else if std::mem::take(&mut self.was_shown) {
            self.time_frame(elapsed)?;
        }
        let flow = self.handle_input(elapsed, devices)?;
        self.source.advance(self.control.count(), elapsed)?;
        Ok(flow)
    }

    fn set_staging(&mut self, staging: Staging) {
        self.staging = Some(staging);
    }

    fn draw(&mut self, output: UVec2) -> &mut FrameBuilder {
        self.tour.set_output(output);
        self.draw_frame(output)
    }

    fn frame_shown(&mut self, _: &FrameStats, adapter: &str) {
        self.was_shown = true;
        self.tour.set_adapter(adapter);
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn take_notice(&mut self) -> Option<Message> {
        self.notices.take()
    }

    fn fullscreen_switched(&mut self, is_fullscreen: bool) {
        let before = self.settings.clone();
        self.settings.picture.fullscreen = is_fullscreen;
        if let Err(error) = SettingsFile::new(&self.home).store(&before, &self.settings) {
            self.notices.show(Message::verbatim(error));
        }
    }

    fn status(&self) -> ProgramStatus {
        let is_over = self.card.is_some();
        ProgramStatus { is_waiting: is_over, is_uncapped: !is_over, ..ProgramStatus::default() }
    }
}
