//! What a synthesiser must be told where a score jumps back to the start of its loop.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::MidiEvent;

const BANK: u8 = 0;
const MODULATION: u8 = 1;
const VOLUME: u8 = 7;
const BALANCE: u8 = 8;
const PAN: u8 = 10;
const EXPRESSION: u8 = 11;
const BANK_FINE: u8 = 32;
const SUSTAIN: u8 = 64;
const SOSTENUTO: u8 = 66;
const SOFT_PEDAL: u8 = 67;
const REVERB: u8 = 91;
const RESET_CONTROLLERS: u8 = 121;

/// Something that a channel keeps until it is changed. They are restored in this order, a bank before its program.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Setting {
    Note(u8),
    Controller(u8),
    Program,
    Pressure,
    Bend,
}

const RESET_TOGETHER: [Setting; 7] = [
    Setting::Controller(MODULATION),
    Setting::Controller(EXPRESSION),
    Setting::Controller(SUSTAIN),
    Setting::Controller(SOSTENUTO),
    Setting::Controller(SOFT_PEDAL),
    Setting::Pressure,
    Setting::Bend,
];

impl Setting {
    fn of(event: &MidiEvent) -> Option<Self> {
        match (event.kind(), event.data[0]) {
            (MidiEvent::NOTE_ON | MidiEvent::NOTE_OFF, key) => Some(Self::Note(key)),
            // Data entry means nothing by itself, and those from 96 up are commands.
            (MidiEvent::CONTROLLER, 6 | 38 | 96..) => None,
            (MidiEvent::CONTROLLER, number) => Some(Self::Controller(number)),
            (MidiEvent::PROGRAM, _) => Some(Self::Program),
            (MidiEvent::PRESSURE, _) => Some(Self::Pressure),
            (MidiEvent::BEND, _) => Some(Self::Bend),
            _ => None,
        }
    }

    /// The kind and the data of the message that sets it as General MIDI begins.
    fn initial(self) -> (u8, [u8; 2]) {
        match self {
            Self::Note(key) => (MidiEvent::NOTE_OFF, [key, 0]),
            Self::Controller(number) => {
                let value = match number {
                    VOLUME => 100,
                    EXPRESSION => 127,
                    REVERB => 40,
                    BALANCE | PAN | 70..=79 => 64,
                    _ => 0,
                };
                (MidiEvent::CONTROLLER, [number, value])
            }
            Self::Program => (MidiEvent::PROGRAM, [0, 0]),
            Self::Pressure => (MidiEvent::PRESSURE, [0, 0]),
            Self::Bend => (MidiEvent::BEND, [0, 64]),
        }
    }
}

/// The last message that set each setting of each channel. A note that has ended has none.
#[derive(Clone, Default)]
struct Channels(BTreeMap<(u8, Setting), MidiEvent>);

impl Channels {
    fn after(mut self, events: &[MidiEvent]) -> Self {
        for event in events {
            let channel = event.channel();
            match Setting::of(event) {
                Some(note @ Setting::Note(_)) if !event.starts_note() => _ = self.0.remove(&(channel, note)),
                Some(setting) => _ = self.0.insert((channel, setting), *event),
                None if event.controller() == Some(RESET_CONTROLLERS) => {
                    for setting in RESET_TOGETHER {
                        self.0.remove(&(channel, setting));
                    }
                }
                None => {}
            }
        }
        self
    }

    fn value(&self, channel: u8, setting: Setting) -> [u8; 2] {
        self.0.get(&(channel, setting)).map_or(setting.initial().1, |event| event.data)
    }
}

/// Ends the notes and lifts the pedals that are down after `body`, and sets its channels as `intro` left them.
/// All of it is due at `micros`.
pub fn events(intro: &[MidiEvent], body: &[MidiEvent], micros: u64) -> Vec<MidiEvent> {
    let at_start = Channels::default().after(intro);
    let at_end = at_start.clone().after(body);
    let set_in_time = set_before_first_note(body);
    let has_changed = |channel, setting| at_start.value(channel, setting) != at_end.value(channel, setting);
    let has_new_bank =
        |channel| [BANK, BANK_FINE].into_iter().any(|bank| has_changed(channel, Setting::Controller(bank)));

    let mut joint = Vec::new();
    for &(channel, setting) in BTreeSet::from_iter(at_start.0.keys().chain(at_end.0.keys())) {
        let (kind, initial) = setting.initial();
        let mut send = |data| joint.push(MidiEvent { micros, status: kind | channel, data });
        let is_held = matches!(setting, Setting::Note(_) | Setting::Controller(SUSTAIN | SOSTENUTO));
        if is_held && at_end.value(channel, setting) != initial {
            send(initial);
        }
        let is_wrong = match setting {
            Setting::Note(_) => false,
            _ if is_held => at_start.value(channel, setting) != initial,
            Setting::Program => has_changed(channel, setting) || has_new_bank(channel),
            _ => has_changed(channel, setting),
        };
        if is_wrong && !set_in_time.contains(&(channel, setting)) {
            send(at_start.value(channel, setting));
        }
    }
    joint
}

/// These need no restoring, which would be heard in the notes that are dying away.
fn set_before_first_note(body: &[MidiEvent]) -> BTreeSet<(u8, Setting)> {
    let mut has_sounded = [false; 16];
    let mut set = BTreeSet::new();
    for event in body {
        let has_sounded = &mut has_sounded[usize::from(event.channel())];
        *has_sounded |= event.starts_note();
        if !*has_sounded && let Some(setting) = Setting::of(event) {
            set.insert((event.channel(), setting));
        }
    }
    set
}
