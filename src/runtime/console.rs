//! The console on Windows. Elsewhere these functions do nothing.
//!
//! Cargo builds a console program, to which Windows gives a console even when it is started from the desktop.
//! The download is a windowed program, which gets none even when it is started from a terminal.

#[cfg(windows)]
use {
    std::io::{self, IsTerminal},
    win32console::console::{HandleType, WinConsole},
    win32console::structs::handle::Handle,
};

/// Lets a windowed program print to the terminal that it was started from, if there is one.
#[cfg(feature = "cli")]
pub fn join_parent() {
    #[cfg(windows)]
    {
        const PARENT_PROCESS: u32 = u32::MAX;
        // Joining may point every stream at the console, even one that leads to a file or a pipe.
        let streams = [HandleType::Input, HandleType::Output, HandleType::Error];
        let given = streams.map(|stream| (stream, handle_of(stream)));
        if WinConsole::attach_console(PARENT_PROCESS).is_ok() {
            for (stream, handle) in given {
                _ = handle.map(|handle| WinConsole::set_std_handle(stream, handle));
            }
        }
    }
}

/// Closes a console that no other program uses. A terminal's own is kept.
pub fn close_own() {
    #[cfg(windows)]
    {
        let users = WinConsole::get_process_list().unwrap_or_default();
        if users.iter().filter(|&&process| process != 0).count() != 1 {
            return;
        }
        // The numbers of its handles may go to files next, which must not get what is printed.
        for (stream, is_console) in [
            (HandleType::Input, io::stdin().is_terminal()),
            (HandleType::Output, io::stdout().is_terminal()),
            (HandleType::Error, io::stderr().is_terminal()),
        ] {
            if is_console {
                _ = WinConsole::set_std_handle(stream, Handle::new(std::ptr::null_mut()));
            }
        }
        _ = WinConsole::free_console();
    }
}

/// Shows a failure in a message box, if standard error leads nowhere or to a console that is about to close.
#[cfg_attr(not(windows), expect(unused_variables))]
#[cfg(not(target_family = "wasm"))]
pub fn show_if_unseen(failure: &dyn std::fmt::Display) {
    #[cfg(windows)]
    {
        close_own();
        if handle_of(HandleType::Error).is_none() {
            let text = super::terminal::escaped(&failure.to_string());
            _ = win_msgbox::error::<win_msgbox::Okay>(&text).title("palcade has stopped").show();
        }
    }
}

#[cfg(windows)]
fn handle_of(stream: HandleType) -> Option<Handle> {
    WinConsole::get_std_handle(stream).ok().filter(|handle| !handle.is_null())
}
