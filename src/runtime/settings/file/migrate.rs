//! Settings that earlier releases wrote under another name.

use toml::Value;

/// `crt = true` is `filter = "crt"`, and `crt = false` is `filter = "pixels"`.
const CRT: [&str; 2] = ["picture", "crt"];
const FILTER: [&str; 2] = ["picture", "filter"];

/// A setting's path and value as they are today.
pub fn setting(path: Vec<String>, value: Value) -> Result<(Vec<String>, Value), String> {
    if path != CRT {
        return Ok((path, value));
    }
    let is_on = value.as_bool().ok_or("`crt` is true or false; `filter` has the other choices")?;
    Ok((FILTER.map(String::from).into(), if is_on { "crt" } else { "pixels" }.into()))
}

pub fn is_former_path(former: &[String], path: &[String]) -> bool {
    former == CRT && path == FILTER
}
