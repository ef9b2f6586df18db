//! Keeps the screen from blanking in play. Desktops count keys and the mouse as activity, but not pads.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use crate::base::{BoxError, task};

/// Shorter than any screen saver's delay.
const RENEWAL: Duration = Duration::from_secs(20);

/// A background task talks to the desktop, which may be slow to answer.
#[derive(Default)]
pub struct KeepAwake {
    worker: Option<Sender<bool>>,
    is_on: bool,
}

impl KeepAwake {
    pub fn set(&mut self, is_on: bool) {
        if is_on == self.is_on {
            return;
        }
        self.is_on = is_on;
        let worker = self.worker.get_or_insert_with(|| {
            let (sender, requests) = channel();
            _ = task::spawn("awake", move || run_worker(&requests));
            sender
        });
        _ = worker.send(is_on);
    }
}

fn run_worker(requests: &Receiver<bool>) {
    let mut is_on = false;
    let mut inhibitor = None;
    loop {
        match requests.recv_timeout(RENEWAL) {
            Ok(requested) => is_on = requested,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if !is_on {
            inhibitor = None;
            continue;
        }
        if inhibitor.is_none() {
            inhibitor = inhibit().inspect_err(|cause| log::debug!("no idle inhibitor: {cause}")).ok();
        }
        #[cfg(target_os = "linux")]
        reset_x11_screen_saver();
    }
}

/// The desktop lifts it when the connection closes.
#[cfg(target_os = "linux")]
fn inhibit() -> Result<rustbus::RpcConn, BoxError> {
    use rustbus::connection::Timeout;
    use rustbus::{MessageBuilder, MessageType, RpcConn};

    const SERVICE: &str = "org.freedesktop.ScreenSaver";
    let timeout = Timeout::Duration(Duration::from_secs(5));
    let mut bus = RpcConn::session_conn(timeout)?;
    let call = MessageBuilder::new().call("Inhibit").with_interface(SERVICE);
    let mut call = call.on("/org/freedesktop/ScreenSaver").at(SERVICE).build();
    call.body.push_param2("palcade", "Playing a game")?;
    let serial = bus
        .send_message(&mut call)?
        .write(timeout)
        .map_err(rustbus::connection::ll_conn::force_finish_on_error)?;
    let reply = bus.wait_response(serial, timeout)?;
    match reply.typ {
        MessageType::Error => Err(reply.dynheader.error_name.unwrap_or_default().into()),
        _ => Ok(bus),
    }
}

/// For window managers that leave blanking to the X server.
#[cfg(target_os = "linux")]
fn reset_x11_screen_saver() {
    use x11rb::protocol::xproto::{ConnectionExt, ScreenSaver};

    // Under Wayland, connecting could start an X server for nothing.
    let is_wayland = std::env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty());
    if !is_wayland && let Ok((server, _)) = x11rb::connect(None) {
        _ = server.force_screen_saver(ScreenSaver::RESET).map(|request| request.check());
    }
}

#[cfg(any(windows, target_os = "macos"))]
fn inhibit() -> Result<keepawake::KeepAwake, BoxError> {
    Ok(keepawake::Builder::default().display(true).app_name("palcade").reason("Playing a game").create()?)
}

#[cfg(not(any(windows, target_os = "macos", target_os = "linux")))]
fn inhibit() -> Result<(), BoxError> {
    Err("this system has none".into())
}
