//! How a draw list remembers that it was asked for too much, so that rendering can report it.

/// A request that was beyond a limit.
#[derive(Clone, Copy, Debug)]
pub struct Excess {
    pub what: &'static str,
    pub value: u64,
    pub limit: u64,
}

/// Keeps a frame's first excess.
#[derive(Default)]
pub(super) struct Limits {
    pub excess: Option<Excess>,
}

impl Limits {
    /// Whether `value` is within the limit. If it is not, the frame will fail.
    pub fn allow(&mut self, what: &'static str, value: u64, limit: usize) -> bool {
        let limit = limit as u64;
        if value > limit {
            self.excess.get_or_insert(Excess { what, value, limit });
        }
        value <= limit
    }
}
