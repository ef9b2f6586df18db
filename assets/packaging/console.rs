//! `palcade.com`, a console program that runs the `palcade.exe` beside it.
//!
//! A shell on Windows does not wait for a windowed program, and so has no exit status for it. For `palcade`
//! it finds a `.com` before an `.exe`, and it does wait for this.

use std::env;
use std::io;
use std::process::{self, Command, ExitStatus};

fn main() {
    #[cfg(windows)]
    outlive_interrupts();
    match run() {
        Ok(status) => process::exit(status.code().unwrap_or(1)),
        Err(cause) => {
            eprintln!("palcade: the .exe beside this program did not start: {cause}");
            process::exit(1);
        }
    }
}

fn run() -> io::Result<ExitStatus> {
    Command::new(env::current_exe()?.with_extension("exe")).args(env::args_os().skip(1)).status()
}

/// Ctrl+C reaches both programs, and the game saves before it ends.
#[cfg(windows)]
#[allow(unsafe_code, reason = "it calls Windows")]
fn outlive_interrupts() {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn SetConsoleCtrlHandler(handler: extern "system" fn(event: u32) -> i32, add: i32) -> i32;
    }
    extern "system" fn claim(_event: u32) -> i32 {
        1
    }
    SetConsoleCtrlHandler(claim, 1);
}
