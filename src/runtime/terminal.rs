//! The only way to standard output and error. Names and texts from users' files pass through here, and a
//! terminal would act on the control codes in them.

use std::io::{self, Write};

#[cfg(target_family = "wasm")]
use console as streams;
#[cfg(not(target_family = "wasm"))]
use io as streams;

/// Writes each control code as a JSON escape, so that a line of JSON keeps its meaning.
pub struct Escaping<W>(W);

#[cfg(feature = "cli")]
pub fn out() -> Escaping<impl Write> {
    Escaping(streams::stdout())
}

pub fn err() -> Escaping<impl Write> {
    Escaping(streams::stderr())
}

/// Sends the engine's warnings to standard error, unless the program has a logger of its own.
pub fn start_log() {
    _ = env_logger::Builder::from_env(env_logger::Env::new().filter_or("PALCADE_LOG", "off,palcade=warn"))
        .format(|out, record| writeln!(out, "palcade: {}", record.args()))
        .target(env_logger::Target::Pipe(Box::new(err())))
        .try_init();
}

/// Those of bidirectional text count too, since they reorder what follows.
fn is_control(letter: char) -> bool {
    let is_layout = matches!(letter, '\n' | '\t');
    let is_bidirectional = matches!(letter, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    (letter.is_control() && !is_layout) || is_bidirectional
}

pub fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_control(letter) {
            escaped += &format!("\\u{:04x}", u32::from(letter));
        } else {
            escaped.push(letter);
        }
    }
    escaped
}

impl<W: Write> Write for Escaping<W> {
    /// Formatting hands over whole characters.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write_all(escaped(&String::from_utf8_lossy(bytes)).as_bytes())?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// A browser's console stands for both streams.
#[cfg(target_family = "wasm")]
mod console {
    use std::io::{self, Write};

    use wasm_bindgen::JsValue;

    /// The console makes an entry of each call, so it is given whole lines.
    struct Lines {
        print: fn(&JsValue),
        line: Vec<u8>,
    }

    #[cfg(feature = "cli")]
    pub fn stdout() -> impl Write {
        Lines { print: web_sys::console::log_1, line: Vec::new() }
    }

    pub fn stderr() -> impl Write {
        Lines { print: web_sys::console::warn_1, line: Vec::new() }
    }

    impl Write for Lines {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.line.extend(bytes);
            if self.line.pop_if(|last| *last == b'\n').is_some() {
                (self.print)(&JsValue::from_str(&String::from_utf8_lossy(&self.line)));
                self.line.clear();
            }
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_are_spelt_out_and_json_keeps_its_meaning() {
        let name = "\x1B[31m灯\u{9B}2J\r\x07\u{202E}";
        let mut out = Escaping(Vec::new());
        writeln!(out, "{name}\t\n{}", serde_json::json!(name)).unwrap();
        let written = String::from_utf8(out.0).unwrap();
        let (plain, json) = written.split_once("\t\n").unwrap();
        assert_eq!(plain, r"\u001b[31m灯\u009b2J\u000d\u0007\u202e");
        assert_eq!(serde_json::from_str::<String>(json).unwrap(), name);
    }
}
