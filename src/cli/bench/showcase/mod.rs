//! The benchmark in a window: a tour of stages, each of which climbs until 60 frames a second breaks, and then a
//! card of the results. One workload can be watched by itself too.

mod card;
mod climb;
mod control;
mod game;
mod hud;
mod source;
mod stages;
#[cfg(test)]
mod tests;

use std::time::Duration;

use glam::{UVec2, Vec2, uvec2};

use self::card::{Card, Peaks};
use self::control::CountControl;
use self::hud::{Counter, FrameGraph};
use self::source::FrameSource;
use self::stages::TOUR;
use super::machine::Machine;
use super::report::grouped;
use super::workload::Workload;
use crate::base::{BoxError, Palette};
use crate::draw::{FrameBuilder, FrameStats, Renderer, Staging};
use crate::frontend::{FOOTER_HEIGHT, Hint, draw_hints};
use crate::input::{Action, Actions};
use crate::render::software::SoftwareRenderer;
use crate::runtime::window::{Flow, Program, ProgramStatus};
use crate::runtime::{ActiveDevice, Devices, Home, Settings};
use crate::text::{Message, Translator};
use crate::ui::{Area, KeyRepeat, LINE_HEIGHT, Painter, RepeatRate, paragraph_size, theme};

/// In microseconds.
const REPEAT: RepeatRate = RepeatRate { delay: 250_000, interval: 110_000 };
/// The counter and the card are laid out for a view of at least this height.
const OVERLAY_HEIGHT: u32 = 480;
const CARD_PICTURE_SIZE: UVec2 = uvec2(1920, 1080);
const SPRITES_BEHIND_CARD: u32 = 1200;

/// What is asked for.
#[derive(Clone, Copy, Default)]
pub struct Request {
    /// With none, it is the tour.
    pub workload: Option<Workload>,
    pub count: Option<u32>,
    /// It ends after this many.
    pub frames: Option<u32>,
}

pub struct Showcase {
    home: Home,
    request: Request,
    translator: Translator,
    settings: Settings,
    device: ActiveDevice,
    repeat: KeyRepeat<Action>,
    frames: u32,

    workload: Workload,
    source: FrameSource,
    /// For the next frame.
    staging: Option<Staging>,
    control: CountControl,
    graph: FrameGraph,
    /// Whether the last frame reached the screen. If not, its time says nothing.
    was_shown: bool,

    /// What the tour is being measured on, once that is known.
    output: Option<UVec2>,
    adapter: String,
    /// One of those two has changed, so the results are not of the machine that the card would name.
    is_outdated: bool,
    peaks: Peaks,
    is_steered: bool,
    /// With what became of its files.
    card: Option<(Card, Message)>,
}

impl Showcase {
    pub fn new(request: Request, home: Home, settings: Settings) -> Result<Self, BoxError> {
        let workload = request.workload.unwrap_or(TOUR[0]);
        let mut control = Self::control_of(workload, request);
        if request.workload.is_some() && (request.count.is_some() || request.frames.is_some()) {
            control.fix(request.count.unwrap_or(control.count()));
        }
        Ok(Self {
            home,
            request,
            translator: Translator::new(settings.general.language()),
            device: ActiveDevice::default(),
            repeat: KeyRepeat::default(),
            frames: 0,
            workload,
            source: FrameSource::open(workload, control.count(), settings.general.calm)?,
            staging: None,
            control,
            graph: FrameGraph::default(),
            was_shown: false,
            output: None,
            adapter: String::new(),
            is_outdated: false,
            peaks: Peaks::default(),
            is_steered: false,
            card: None,
            settings,
        })
    }

    fn control_of(workload: Workload, request: Request) -> CountControl {
        let mut control = CountControl::new(stages::info(workload).counts);
        if request.workload.is_some() {
            control.hold(workload.counts()[0].max(control.count()));
        }
        control
    }

    /// Its place in the tour, if it is on one.
    fn stop(&self) -> Option<usize> {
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
        self.peaks = Peaks::default();
        self.is_steered = false;
        if self.card.take().is_none() && self.workload == TOUR[0] {
            self.control = Self::control_of(TOUR[0], self.request);
            return Ok(());
        }
        self.show(TOUR[0])
    }

    /// Goes to the next stage, or with -1 to the one before.
    fn step(&mut self, by: isize) -> Result<(), BoxError> {
        let Some(stop) = self.stop() else {
            let all = Workload::ALL;
            let place = all.iter().position(|&workload| workload == self.workload).unwrap_or(0);
            return self.show(all[(place as isize + by).rem_euclid(all.len() as isize) as usize]);
        };
        match TOUR.get(stop.saturating_add_signed(by)) {
            Some(&next) => self.show(next),
            None => self.finish_tour(),
        }
    }

    fn finish_tour(&mut self) -> Result<(), BoxError> {
        self.show(TOUR[0])?;
        self.control.fix(SPRITES_BEHIND_CARD);
        let machine = Machine::new(self.output.unwrap_or_default(), self.adapter.clone());
        let card = Card { peaks: self.peaks, machine, is_steered: self.is_steered };
        let saved = if self.peaks == Peaks::default() {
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
            && let Some(stop) = self.stop()
        {
            self.peaks[stop] = Some(peak);
            self.step(1)?;
        }
        Ok(())
    }
}

/// Input.
impl Showcase {
    fn handle_input(&mut self, elapsed: Duration, devices: &mut Devices) -> Result<Flow, BoxError> {
        self.device.update(devices);
        while let Some(press) = devices.input.next_press() {
            let actions = self.device.actions_in_menus(press, self.settings());
            if !actions.is_disjoint(Action::Menu | Action::Cancel) {
                return Ok(Flow::Quit);
            }
            self.handle_press(actions)?;
        }
        let held = devices.input.held();
        let micros = elapsed.as_micros().try_into().unwrap_or(u32::MAX);
        if let Some(repeat) = self.repeat.advance(micros, REPEAT, |action| held.contains(action)) {
            self.push(repeat.key);
        }
        Ok(Flow::Continue)
    }

    fn handle_press(&mut self, actions: Actions) -> Result<(), BoxError> {
        if self.card.is_some() {
            if actions.contains(Action::Confirm) {
                self.start_tour()?;
            }
        } else if let Some(action) = (actions & (Action::Up | Action::Down)).iter().next() {
            self.repeat.press(action);
            self.push(action);
        } else if !actions.is_disjoint(Action::Left | Action::Right) {
            self.is_steered = true;
            self.step(if actions.contains(Action::Right) { 1 } else { -1 })?;
        } else if actions.contains(Action::Confirm) && self.can_start_climb() {
            self.control.start_climb();
        }
        Ok(())
    }

    fn push(&mut self, action: Action) {
        if self.card.is_some() {
            return;
        }
        self.is_steered = true;
        if action == Action::Up { self.control.push_up() } else { self.control.push_down() }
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
            None => "You set the count",
        });
        if let Some(look) = self.source.look() {
            state = Message::from("{} · {}").with(state).with(look);
        }
        if let Some(stop) = self.stop() {
            state = Message::from("{} · {}").with(format!("{}/{}", stop + 1, TOUR.len())).with(state);
        }
        let count =
            if self.control.has_count() { grouped(self.control.count().into()) } else { String::new() };
        Counter { count, unit: info.unit, work: info.work, state }
    }

    fn hints(&self) -> Vec<Hint> {
        let device = &self.device;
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

        if std::mem::take(&mut self.is_outdated) && self.card.is_none() && self.stop().is_some() {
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
        self.is_outdated |= self.output.replace(output).is_some_and(|old| old != output);
        self.draw_frame(output)
    }

    fn frame_shown(&mut self, _: &FrameStats, adapter: &str) {
        self.was_shown = true;
        if adapter != self.adapter {
            self.is_outdated = true;
            self.adapter = adapter.into();
        }
    }

    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn take_notice(&mut self) -> Option<Message> {
        None
    }

    fn status(&self) -> ProgramStatus {
        let is_over = self.card.is_some();
        ProgramStatus { is_waiting: is_over, is_uncapped: !is_over, ..ProgramStatus::default() }
    }
}
