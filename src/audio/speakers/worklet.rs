//! A page's sound. The mixer runs in an audio worklet, so that a slow frame cannot break it up.
//!
//! The worklet has a second instance of this program, of which it calls only the exports below. That instance
//! is given no imports, so the exports take and return only numbers.

use std::cell::RefCell;
use std::convert::Infallible;

use wasm_bindgen::prelude::wasm_bindgen;

use super::SpeakerMessage;
use super::wire::{WireReceiver, WireSender};
use crate::audio::{BLOCK_FRAMES, BankChoice, StereoFrame, Volumes};

#[wasm_bindgen(raw_module = "./sound.js")]
extern "C" {
    fn post(header: &[u8], payload: &[u8]);
    /// It is false before the player's first press.
    #[wasm_bindgen(js_name = isAudible)]
    fn is_audible() -> bool;
}

type Post = fn(&[u8], &[u8]);

/// The game's side.
pub struct Connection(WireSender<Post>);

impl Connection {
    pub fn open(bank: BankChoice) -> Self {
        let mut connection = Self(WireSender::new(post));
        connection.send(SpeakerMessage::Bank(bank));
        connection
    }

    pub fn describe() -> Result<String, Infallible> {
        Ok("Web Audio".into())
    }

    pub fn send(&mut self, message: SpeakerMessage) -> bool {
        // Effects would wait in the mixer, and then all sound at once.
        if matches!(message, SpeakerMessage::Cue(_)) && !is_audible() {
            return false;
        }
        self.0.send(message);
        true
    }
}

impl Drop for Connection {
    /// The worklet outlives it.
    fn drop(&mut self) {
        self.send(SpeakerMessage::Music(None));
        self.send(SpeakerMessage::Volumes(Volumes::FULL));
    }
}

thread_local! {
    static RECEIVER: RefCell<Option<WireReceiver>> = const { RefCell::new(None) };
    static PACKET: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static BLOCK: RefCell<[StereoFrame; BLOCK_FRAMES]> = const { RefCell::new([[0.0; 2]; BLOCK_FRAMES]) };
}

#[wasm_bindgen]
pub fn mixer_open(rate: u32) {
    RECEIVER.set(Some(WireReceiver::new(rate)));
}

/// Returns the address at which the worklet is to write the next packet.
#[wasm_bindgen]
pub fn mixer_reserve(packet_bytes: usize) -> usize {
    PACKET.set(vec![0; packet_bytes]);
    PACKET.with_borrow_mut(|packet| packet.as_mut_ptr().expose_provenance())
}

#[wasm_bindgen]
pub fn mixer_receive() {
    with_receiver(|receiver| receiver.receive(&PACKET.take()));
}

/// Returns the address of the next 128 frames, which is as many as a worklet is asked for at a time.
#[wasm_bindgen]
pub fn mixer_mix() -> usize {
    BLOCK.with_borrow_mut(|block| {
        with_receiver(|receiver| receiver.mix(block));
        block.as_ptr().expose_provenance()
    })
}

fn with_receiver(work: impl FnOnce(&mut WireReceiver)) {
    RECEIVER.with_borrow_mut(|receiver| work(receiver.as_mut().expect("the worklet opens the mixer first")));
}
