//! A handle that always gives the newest version of what was loaded.

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

/// Something that [`Assets`](super::Assets) has loaded. Use it as a `T`: it follows each reload by itself.
///
/// A clone is the same asset. Reading takes no lock, so a [crowd](crate::draw::DrawList::crowd) may do it.
/// For that, a handle keeps every version since it was made, and a clone starts from the newest.
pub struct Asset<T>(Arc<Version<T>>);

/// Versions are only ever added, so a borrow of an old one stays good.
struct Version<T> {
    value: T,
    next: OnceLock<Arc<Self>>,
}

impl<T> Asset<T> {
    pub(super) fn new(value: T) -> Self {
        Self(Arc::new(Version { value, next: OnceLock::new() }))
    }

    /// Whether there is another handle. One to an older version counts, since each version holds the next.
    pub(super) fn is_shared(&self) -> bool {
        Arc::strong_count(self.newest()) > 1
    }

    /// Gives every handle a new value.
    pub(super) fn replace(&mut self, value: T) {
        let next = Self::new(value);
        self.newest().next.get_or_init(|| next.0.clone());
        *self = next;
    }

    #[inline]
    fn newest(&self) -> &Arc<Version<T>> {
        let mut version = &self.0;
        while let Some(next) = version.next.get() {
            version = next;
        }
        version
    }
}

impl<T> Deref for Asset<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.newest().value
    }
}

impl<T> Clone for Asset<T> {
    fn clone(&self) -> Self {
        Self(self.newest().clone())
    }
}

/// An asset that has no file, and never changes.
impl<T> From<T> for Asset<T> {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl<T: Default> Default for Asset<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T: fmt::Debug> fmt::Debug for Asset<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        T::fmt(self, out)
    }
}

/// Left to itself, a long chain would be dropped by a recursion as deep.
impl<T> Drop for Version<T> {
    fn drop(&mut self) {
        let mut next = self.next.take();
        while let Some(mut version) = next.and_then(Arc::into_inner) {
            next = version.next.take();
        }
    }
}

#[test]
fn an_old_handle_follows_a_long_chain_of_versions_and_drops_it() {
    let first = Asset::new(0);
    let mut latest = first.clone();
    for value in 1..=200_000 {
        latest.replace(value);
    }
    drop(latest);
    assert_eq!(*first, 200_000);
}

#[test]
fn a_clone_lets_go_of_old_versions() {
    let old_value = Arc::new(0);
    let mut latest = Asset::new(Arc::clone(&old_value));
    let mut held = latest.clone();
    latest.replace(Arc::new(1));
    assert_eq!((**held, Arc::strong_count(&old_value)), (1, 2));
    held = held.clone();
    assert_eq!((**held, Arc::strong_count(&old_value)), (1, 1));
}
