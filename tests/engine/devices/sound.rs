//! A sound server that comes and goes.

use std::fs;
use std::io::Read;

use super::{Daemon, Desktop, PLAY, eventually};
use crate::support::program::{PROGRAM, json_lines};

#[test]
fn music_reaches_the_sound_card() {
    let desktop = Desktop::new();
    desktop.sandbox.write(
        "file.conf",
        r#"pcm.!default { type file; slave.pcm { type null }; file "card.raw"; format "raw" }"#,
    );
    let mut run = desktop.command(PROGRAM, &format!("{PLAY} --ticks 90"));
    json_lines(&run.env("ALSA_CONFIG_PATH", desktop.sandbox.path("file.conf")).output().unwrap());
    let samples: Vec<f32> =
        bytemuck::pod_collect_to_vec(&fs::read(desktop.sandbox.path("card.raw")).unwrap());
    assert!(
        samples.iter().filter(|sample| sample.abs() > 0.01).count() > 1000
            && samples.iter().all(|sample| sample.abs() <= 1.0)
    );
}

/// A PulseAudio server with no card behind it.
fn start_server(desktop: &Desktop) -> Daemon {
    let socket = desktop.sandbox.path("sound.socket");
    let mut command = desktop.command("pulseaudio", "-n --exit-idle-time=-1 --use-pid-file=no");
    command.arg(format!("--load=module-native-protocol-unix auth-anonymous=1 socket={}", socket.display()));
    Daemon(command.arg("--load=module-null-sink sink_name=room").spawn().expect("pulseaudio"))
}

#[test]
#[ignore = "needs pulseaudio, which `./dev` does not install: it would displace a desktop's PipeWire"]
fn sound_starts_when_a_server_does_and_again_after_it_has_died() {
    let mut desktop = Desktop::new();
    let address = format!("unix:{}", desktop.sandbox.path("sound.socket").display());
    let mut play = desktop.command(PROGRAM, "play saltwind --level 1 --size 640x480");
    desktop.open_by(play.env("PULSE_SERVER", &address));
    for _ in 0..2 {
        let _server = start_server(&desktop);
        eventually("sound", || {
            let mut listener = desktop.command("parec", "--device room.monitor --latency-msec 50");
            let mut listener = listener.args(["--server", &address]).spawn().expect("parec");
            let mut heard = Vec::new();
            listener.stdout.take().unwrap().take(1 << 16).read_to_end(&mut heard).unwrap();
            _ = (listener.kill(), listener.wait());
            heard.iter().any(|&byte| byte != 0).then_some(())
        });
    }
    desktop.quit();
}
