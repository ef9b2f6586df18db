//! Spreads work that is over in about a millisecond across the processor's cores.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// One for each core but the caller's. In the global pool, a frame would wait behind a game's long jobs.
static HELPERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let count = rayon::current_num_threads() - 1;
    if count == 0 { None } else { ThreadPoolBuilder::new().num_threads(count).build().ok() }
});

/// Does `work` on each share. The calling thread starts at once and the others join in as they wake, where a
/// parallel iterator would leave it idle until they had.
pub fn for_each<T>(shares: impl ExactSizeIterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    let Some(pool) = (shares.len() > 1).then(|| HELPERS.as_ref()).flatten() else {
        for share in shares {
            work(share);
        }
        return;
    };
    let helpers = pool.current_num_threads().min(shares.len() - 1);
    let shares = Mutex::new(shares);
    let next_share = || lock(&shares).next();
    let work_until_done = || {
        while let Some(share) = next_share() {
            work(share);
        }
    };
    pool.in_place_scope(|scope| {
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
