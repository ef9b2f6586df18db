//! Settings that earlier releases wrote under another name.

use toml::Value;

/// `crt = true` is `filter = "crt"`, and `crt = false` is `filter = "pixels"`.
const CRT: [&str; 2] = ["picture", "crt"];
const FILTER: [&str; 2] = ["picture", "filter"];
/// These words were values of `palette`, and are now those of `color_aid`.
const AIDS: [&str; 3] = ["protanopia", "deuteranopia", "tritanopia"];
const PALETTE: [&str; 2] = ["picture", "palette"];
const COLOR_AID: [&str; 2] = ["picture", "color_aid"];

/// A setting's path and value as they are today.
pub fn setting(path: Vec<String>, value: Value) -> Result<(Vec<String>, Value), String> {
    let is_aid = |word: &str| AIDS.iter().any(|aid| aid.eq_ignore_ascii_case(word));
    if path == CRT {
        let is_on = value.as_bool().ok_or("`crt` is true or false; `filter` has the other choices")?;
        Ok((FILTER.map(String::from).into(), if is_on { "crt" } else { "pixels" }.into()))
    } else if path == PALETTE && value.as_str().is_some_and(is_aid) {
        Ok((COLOR_AID.map(String::from).into(), value))
    } else {
        Ok((path, value))
    }
}
