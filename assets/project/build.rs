// A release build embeds the assets, and must be done again when one is added.
fn main() {
    println!("cargo::rerun-if-changed=assets");
}
