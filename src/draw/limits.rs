//! How a draw list remembers that it was asked for what it cannot do, so that rendering can report it.

/// Why a frame cannot be drawn. Each is the `RenderError` of the same name.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    TooLarge { what: &'static str, value: u64, limit: u64 },
    Invalid(&'static str),
}

/// Keeps a frame's first fault.
#[derive(Default)]
pub(super) struct Limits {
    pub fault: Option<Fault>,
}

impl Limits {
    /// Whether `value` is within the limit. If it is not, the frame will fail.
    pub fn allow(&mut self, what: &'static str, value: u64, limit: usize) -> bool {
        let limit = limit as u64;
        if value > limit {
            self.fault.get_or_insert(Fault::TooLarge { what, value, limit });
        }
        value <= limit
    }

    /// Returns `holds`. If it does not, the frame will fail with this message.
    pub fn require(&mut self, holds: bool, message: &'static str) -> bool {
        if !holds {
            self.fault.get_or_insert(Fault::Invalid(message));
        }
        holds
    }
}
