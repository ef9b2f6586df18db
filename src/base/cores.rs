//! Spreads work that is over in less than a millisecond across the processor's cores.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Does `work` on each share. The calling thread starts at once and the others join in as they wake, where a
/// parallel iterator would leave it waiting for them.
pub fn for_each<T>(shares: impl ExactSizeIterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    if shares.len() <= 1 {
        return shares.for_each(work);
    }
    let helpers = shares.len().min(rayon::current_num_threads()) - 1;
    let shares = Mutex::new(shares);
    let next_share = || lock(&shares).next();
    let work_until_done = || {
        while let Some(share) = next_share() {
            work(share);
        }
    };
    rayon::in_place_scope(|scope| {
        for _ in 0..helpers {
            scope.spawn(|_| work_until_done());
        }
        work_until_done();
    });
}

/// A panic on another core is passed on when the work ends, so a poisoned lock needs no second one.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
