//! `bindgen WASM FOLDER` writes `program.js` and `program_bg.wasm`, as wasm-bindgen's own program would.
//! That one has a test runner and a web client in it, and takes several times as long to build.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, wasm, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: bindgen WASM FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("program").web(true)?;
    bindgen.remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.generate(folder)?)
}
