//! Game controllers. gilrs reports their raw inputs, and SDL's mappings say which control each is.

mod database;
mod group;
mod guid;
mod hardware;
mod ignored;
mod mapping;
mod pad;
#[cfg(all(test, target_os = "linux"))]
mod tests;

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use database::Database;
pub use database::Match;
use gilrs_core::{EvCode, Event, EventType, FfDevice, Gamepad, Gilrs};
use group::Group;
use guid::Guid;
use hardware::Hardware;
use ignored::Ignored;
use pad::Pad;
pub use pad::PadIdentity;

use super::Family;
use super::controls::Controls;
use crate::base::TICKS_PER_SECOND;
use crate::runtime::{Config, Home};
use crate::vfs::FileError;

pub enum PadNews {
    Connected(String),
    /// One that had been used.
    Lost,
}

#[derive(Default)]
pub struct Pads {
    gilrs: Option<Gilrs>,
    database: Database,
    ignored: Ignored,
    group: Group,
    /// Kept between polls for its room.
    events: Vec<Event>,
    motors: Option<Motors>,
}

impl Pads {
    pub fn open(home: &Home) -> Self {
        let gilrs = Gilrs::new().inspect_err(|cause| log::warn!("no pads: {cause}")).ok();
        let count = gilrs.as_ref().map_or(0, Gilrs::last_gamepad_hint);
        let database = Database::load(home);
        let ignored = Ignored::new(|name| std::env::var(name).ok());
        let mut pads = Self { gilrs, database, ignored, events: Vec::with_capacity(256), ..Self::default() };
        for id in 0..count {
            pads.connect(id);
        }
        pads
    }

    /// The mistakes in the player's own mappings.
    pub fn complaints(&self) -> &[FileError] {
        &self.database.complaints
    }

    /// The one that was used last comes first.
    pub fn identities(&self) -> impl Iterator<Item = &PadIdentity> {
        self.group.identities()
    }

    /// The names of the pads that SDL's variables hide.
    pub fn hidden(&self) -> impl Iterator<Item = &str> {
        let all = self
            .gilrs
            .iter()
            .flat_map(|gilrs| (0..gilrs.last_gamepad_hint()).flat_map(|id| gilrs.gamepad(id)));
        all.filter(|pad| pad.is_connected() && self.is_ignored(pad)).map(Gamepad::name)
    }

    fn is_ignored(&self, pad: &Gamepad) -> bool {
        self.ignored.contains((pad.vendor_id().unwrap_or(0), pad.product_id().unwrap_or(0)))
    }

    fn connect(&mut self, id: usize) -> Option<PadNews> {
        let device = self.gilrs.as_ref()?.gamepad(id)?;
        if !device.is_connected() || self.is_ignored(device) || self.group.contains(id) {
            return None;
        }
        let pad = Pad::new(&hardware_of(device), &self.database);
        let news = PadNews::Connected(pad.identity.name.clone());
        self.group.plug(id, pad);
        Some(news)
    }

    /// Without the focus, presses are read and dropped.
    pub fn set_focus(&mut self, has_focus: bool, config: &Config, controls: &mut Controls) {
        self.group.set_focus(has_focus, config, controls);
    }

    pub fn poll(&mut self, config: &Config, controls: &mut Controls) -> Option<PadNews> {
        if let Some(motors) = &mut self.motors {
            motors.stop_if_due();
        }
        self.read_events();
        let mut news = None;
        for at in 0..self.events.len() {
            let Event { id, event, .. } = self.events[at];
            let (code, value) = match event {
                EventType::ButtonPressed(code) => (code, 1.0),
                EventType::ButtonReleased(code) => (code, 0.0),
                EventType::AxisValueChanged(value, code) => {
                    let range = self.gilrs.as_ref()?.gamepad(id).and_then(|pad| range_of(pad, code));
                    (code, range.map_or(0.0, |range| hardware::normalise(value, range)))
                }
                EventType::Connected => {
                    news = self.connect(id).or(news);
                    continue;
                }
                EventType::Disconnected => {
                    self.motors.take_if(|motors| motors.pad == id);
                    news = self.group.unplug(id, config, controls).then_some(PadNews::Lost).or(news);
                    continue;
                }
                _ => continue,
            };
            self.group.set(id, code.into_u32(), value, config, controls);
        }
        news
    }

    /// They come pad by pad. In order of time, a twin's press falls inside the real one however slow the frame.
    fn read_events(&mut self) {
        self.events.clear();
        while let Some(mut event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            // Events that make up for dropped ones bear no time, and must keep their place.
            if let Some(previous) = self.events.iter().rfind(|other| other.id == event.id) {
                event.time = event.time.max(previous.time);
            }
            self.events.push(event);
        }
        self.events.sort_by_key(|event| event.time);
    }

    /// Shakes the pad that was used last, if it can be shaken.
    pub fn rumble(&mut self, percent: u8, ticks: u16) {
        let Some(id) = self.group.last_used().filter(|_| percent > 0) else { return };
        if self.motors.as_ref().is_none_or(|motors| motors.pad != id) {
            let pad = self.gilrs.as_ref().and_then(|gilrs| gilrs.gamepad(id));
            let device = pad.filter(|pad| pad.is_ff_supported()).and_then(Gamepad::ff_device);
            self.motors = device.map(|device| Motors { pad: id, device, until: None });
        }
        if let Some(motors) = &mut self.motors {
            motors.start(percent, Duration::from_secs(ticks.into()) / TICKS_PER_SECOND);
        }
    }
}

fn range_of(pad: &Gamepad, axis: EvCode) -> Option<RangeInclusive<i32>> {
    pad.axis_info(axis).map(|info| info.min..=info.max)
}

fn hardware_of(pad: &Gamepad) -> Hardware {
    let buttons = pad.buttons().iter().map(|code| code.into_u32()).collect();
    let axes = pad.axes().iter().filter_map(|&code| Some((code.into_u32(), range_of(pad, code)?)));
    Hardware::new(Guid::new(pad.uuid()), pad.name(), Family::of_vendor(pad.vendor_id()), buttons, axes)
}

/// Windows takes no duration, and runs them until it is told to stop.
struct Motors {
    pad: usize,
    device: FfDevice,
    until: Option<Instant>,
}

impl Motors {
    fn start(&mut self, percent: u8, time: Duration) {
        let strength = (u32::from(percent.min(100)) * u32::from(u16::MAX) / 100) as u16;
        // To Linux, no time at all means for ever.
        self.device.set_ff_state(strength, strength, time.max(Duration::from_millis(1)));
        self.until = Some(Instant::now() + time);
    }

    fn stop_if_due(&mut self) {
        if self.until.is_some_and(|until| Instant::now() >= until) {
            self.stop();
        }
    }

    fn stop(&mut self) {
        if self.until.take().is_some() {
            self.device.set_ff_state(0, 0, Duration::from_millis(1));
        }
    }
}

impl Drop for Motors {
    fn drop(&mut self) {
        self.stop();
    }
}
