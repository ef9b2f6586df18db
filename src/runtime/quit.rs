//! The system's requests to end the program: SIGTERM, SIGHUP, Ctrl+C and a console that closes.
//!
//! A game loop polls [`is_requested`] and leaves as it does when the player quits, so everything is saved.

use std::sync::Once;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI32, AtomicUsize};
use std::time::Duration;

/// The longest that a loop may block before it looks for a request.
pub const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// The number of the first signal, or 0.
static SIGNAL: AtomicI32 = AtomicI32::new(0);
static GUARDS: AtomicUsize = AtomicUsize::new(0);

/// While one lives, a request waits for the game loop. At other times it ends the program at once.
#[must_use]
pub struct Guard(());

impl Guard {
    pub fn acquire() -> Self {
        static LISTENER: Once = Once::new();
        GUARDS.fetch_add(1, SeqCst);
        LISTENER.call_once(|| {
            if let Err(error) = system::listen() {
                log::warn!("a signal will end the game without saving: {error}");
            }
        });
        Self(())
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        GUARDS.fetch_sub(1, SeqCst);
    }
}

pub fn is_requested() -> bool {
    exit_status().is_some()
}

/// What a shell shows for a job that the request has stopped.
pub fn exit_status() -> Option<i32> {
    match SIGNAL.load(SeqCst) {
        0 => None,
        signal => Some(128 + signal),
    }
}

/// Passes the first signal to the game loop. Returns one that must end the program now.
#[cfg(any(unix, windows))]
fn relay(mut signals: impl Iterator<Item = i32>) -> Option<i32> {
    use crate::base::time;

    /// A second request ends the program, but no sooner than this after the first. A closing terminal, systemd
    /// and `timeout` each send two at once, and those must not cut a save short.
    const TIME_TO_SAVE: Duration = Duration::from_secs(3);

    let first = signals.next()?;
    if GUARDS.load(SeqCst) == 0 {
        return Some(first);
    }
    SIGNAL.store(first, SeqCst);
    let first_came = time::now();
    let second = signals.next()?;
    time::sleep(TIME_TO_SAVE.saturating_sub(time::since(first_came)));
    Some(second)
}

#[cfg(unix)]
mod system {
    use std::io::{self, IsTerminal};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    pub fn listen() -> io::Result<()> {
        let wanted = [SIGTERM, SIGINT, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
        let mut signals = Signals::new(wanted)?;
        crate::base::task::spawn("signals", move || {
            if let Some(signal) = super::relay(signals.forever()) {
                _ = emulate_default_handler(signal);
            }
        })?;
        Ok(())
    }

    /// A job under `nohup`, or in a script's background, is meant to outlive these.
    fn is_ignored(signal: i32) -> bool {
        match ignored_signals() {
            Some(mask) => mask >> (signal - 1) & 1 == 1,
            // Only Linux tells. Elsewhere, the sign of `nohup` is that it takes the terminal away.
            None => signal == SIGHUP && !io::stderr().is_terminal(),
        }
    }

    fn ignored_signals() -> Option<u128> {
        let status = crate::vfs::storage::read("/proc/self/status".as_ref()).ok()?;
        let status = String::from_utf8_lossy(&status);
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
        u128::from_str_radix(mask.trim(), 16).ok()
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::task::Poll;

    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

    const SIGINT: i32 = 2;

    /// Windows ends the program as soon as the handler of a closing console returns. Tokio's never does.
    pub fn listen() -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let _context = runtime.enter();
        let mut interrupts = ctrl_c()?;
        let mut breaks = ctrl_break()?;
        let mut closes = ctrl_close()?;
        let events = std::iter::repeat_with(move || {
            runtime.block_on(std::future::poll_fn(|task| {
                let has_come = interrupts.poll_recv(task).is_ready()
                    || breaks.poll_recv(task).is_ready()
                    || closes.poll_recv(task).is_ready();
                if has_come { Poll::Ready(SIGINT) } else { Poll::Pending }
            }))
        });
        crate::base::task::spawn("signals", move || {
            if let Some(signal) = super::relay(events) {
                std::process::exit(128 + signal);
            }
        })?;
        Ok(())
    }
}

/// A page gets no signals. It hears from winit that it is closing.
#[cfg(target_family = "wasm")]
mod system {
    pub fn listen() -> std::io::Result<()> {
        Ok(())
    }
}
