//! A renderer's upload memory, which a draw list writes large crowds straight into.

/// Takes the bytes of some instances, in order.
pub type ByteSink<'a> = &'a mut dyn FnMut(&[u8]);

/// What a renderer that has upload memory offers.
pub trait StagingMemory: Send + Sync {
    /// Sets `len` bytes aside, and cuts them into shares of `share_len`. Each is filled by a call of `write` with
    /// its number, on any core. `None` if the loan has ended, or the memory is in use.
    fn stage(
        &self,
        len: usize,
        share_len: usize,
        write: &(dyn Fn(usize, ByteSink) + Sync),
    ) -> Option<StagedId>;
}

/// A loan of a renderer's upload memory, which lasts until that renderer next renders.
/// See [`DrawList::set_staging`](super::DrawList::set_staging).
pub struct Staging(pub(crate) Box<dyn StagingMemory>);

/// No two pieces of staged memory share one, whichever renderer they are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StagedId(pub u64);

/// A crowd whose instances are in a renderer's memory, and not in the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StagedCrowd {
    pub id: StagedId,
    pub len: usize,
    /// If not, they are quads.
    pub are_shapes: bool,
}

impl StagedCrowd {
    /// Why any other renderer refuses the frame.
    pub const MISPLACED: &str =
        "a crowd that was staged can be rendered once, by the renderer that lent the memory";
}
