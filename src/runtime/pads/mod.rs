//! Game controllers. gilrs reports their raw inputs, and SDL's mappings say which control each is.

mod connected;
mod database;
mod guid;
mod hardware;
mod ignored;
mod mapping;
mod pad;
mod rumble;
#[cfg(all(test, target_os = "linux"))]
mod tests;

use std::ops::RangeInclusive;
use std::time::Duration;

use connected::{ConnectedPads, PadChange, PadId};
use database::MappingDatabase;
use gilrs_core::{EvCode, Event, EventType, Gamepad, Gilrs};
use guid::Guid;
use hardware::PadHardware;
use ignored::IgnoreList;
use pad::Pad;
pub use pad::{TRIGGER_PRESS, stick_actions};
use rumble::Motors;

use crate::base::TICKS_PER_SECOND;
use crate::input::{InputBuffer, PadFamily, PadIdentity};
use crate::runtime::{Home, Settings};
use crate::vfs::FileError;

/// What the player should be told of.
pub enum PadEvent {
    /// With the pad's name.
    Connected(String),
    /// A pad that had been used was unplugged.
    Lost,
}

/// The default has no pads, and finds none.
#[derive(Default)]
pub struct Pads {
    gilrs: Option<Gilrs>,
    database: MappingDatabase,
    ignored: IgnoreList,
    connected: ConnectedPads,
    /// Kept between polls, so that polling does not allocate.
    events: Vec<Event>,
    /// Of each pad that has been shaken.
    motors: Vec<Motors>,
}

impl Pads {
    pub fn open(home: &Home) -> Self {
        let gilrs = Gilrs::new().inspect_err(|cause| log::warn!("no pads: {cause}")).ok();
        let count = gilrs.as_ref().map_or(0, Gilrs::last_gamepad_hint);
        let database = MappingDatabase::load(home);
        let ignored = IgnoreList::new(|name| std::env::var(name).ok());
        let mut pads = Self { gilrs, database, ignored, events: Vec::with_capacity(256), ..Self::default() };
        for id in 0..count {
            pads.connect(id);
        }
        pads
    }

    /// The mistakes in the player's own mappings.
    pub fn errors(&self) -> &[FileError] {
        &self.database.errors
    }

    /// The one that was used last comes first.
    pub fn identities(&self) -> impl Iterator<Item = &PadIdentity> {
        self.connected.identities()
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

    fn connect(&mut self, id: PadId) -> Option<PadEvent> {
        let device = self.gilrs.as_ref()?.gamepad(id)?;
        if !device.is_connected() || self.is_ignored(device) || self.connected.contains(id) {
            return None;
        }
        let pad = Pad::new(&hardware_of(device), &self.database);
        let name = pad.identity.name.clone();
        self.connected.plug(id, pad);
        Some(PadEvent::Connected(name))
    }

    /// Without the focus, presses are read and dropped.
    pub fn set_focus(&mut self, has_focus: bool, settings: &Settings, input: &mut InputBuffer) {
        self.connected.set_focus(has_focus, settings, input);
    }

    pub fn poll(&mut self, settings: &Settings, input: &mut InputBuffer) -> Option<PadEvent> {
        for motors in &mut self.motors {
            motors.stop_if_due();
        }
        self.read_events();
        let mut event_to_report = None;
        for at in 0..self.events.len() {
            let Event { id, event, time, .. } = self.events[at];
            let (code, value) = match event {
                EventType::ButtonPressed(code) => (code, 1.0),
                EventType::ButtonReleased(code) => (code, 0.0),
                EventType::AxisValueChanged(value, code) => (
                    code,
                    self.gilrs
                        .as_ref()?
                        .gamepad(id)
                        .and_then(|pad| position_of(pad, code, value))
                        .unwrap_or(0.0),
                ),
                EventType::Connected => {
                    event_to_report = self.connect(id).or(event_to_report);
                    continue;
                }
                EventType::Disconnected => {
                    self.motors.retain(|motors| motors.pad != id);
                    if self.connected.unplug(id, settings, input) {
                        event_to_report = Some(PadEvent::Lost);
                    }
                    continue;
                }
                _ => continue,
            };
            self.connected.set(PadChange { id, code: code.into_u32(), value, time }, settings, input);
        }
        event_to_report
    }

    /// gilrs gives all of one pad's events and then all of the next one's. They are sorted by time, so that a
    /// duplicate press from a remapper's virtual pad falls inside the real press, however slow the frame.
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

    /// Shakes a player's pad, or else the one that was used last, if it can be shaken.
    pub fn rumble(&mut self, player: Option<usize>, percent: u8, ticks: u16) {
        let id = match player {
            Some(player) => self.connected.of_player(player),
            None => self.connected.last_used(),
        };
        let Some(id) = id else { return };
        if percent > 0 && self.motors.iter().all(|motors| motors.pad != id) {
            let pad = self.gilrs.as_ref().and_then(|gilrs| gilrs.gamepad(id));
            let device = pad.filter(|pad| pad.is_ff_supported()).and_then(Gamepad::ff_device);
            self.motors.extend(device.map(|device| Motors::new(id, device)));
        }
        if let Some(motors) = self.motors.iter_mut().find(|motors| motors.pad == id) {
            motors.start(percent, Duration::from_secs(ticks.into()) / TICKS_PER_SECOND);
        }
    }

    pub fn stop_rumble(&mut self) {
        for motors in &mut self.motors {
            motors.stop();
        }
    }
}

/// From -1 to 1. A browser reports a trigger as a button with a position, which is from 0 to 1.
fn position_of(pad: &Gamepad, code: EvCode, value: i32) -> Option<f32> {
    let position = hardware::normalise(value, range_of(pad, code)?);
    Some(if pad.buttons().contains(&code) { position.midpoint(1.0) } else { position })
}

fn range_of(pad: &Gamepad, axis: EvCode) -> Option<RangeInclusive<i32>> {
    pad.axis_info(axis).map(|info| info.min..=info.max)
}

fn hardware_of(pad: &Gamepad) -> PadHardware {
    let buttons = pad.buttons().iter().map(|code| code.into_u32()).collect();
    let axes = pad.axes().iter().filter_map(|&code| Some((code.into_u32(), range_of(pad, code)?)));
    PadHardware::new(Guid::new(pad.uuid()), pad.name(), PadFamily::of_vendor(pad.vendor_id()), buttons, axes)
}
