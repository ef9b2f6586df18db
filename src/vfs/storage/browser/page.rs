//! The page's side of storage: `assets/web/store.js` and `assets/web/files.js`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use wasm_bindgen::prelude::wasm_bindgen;

use crate::base::cores::lock;
use crate::base::time::SystemTime;
use crate::vfs::storage::memory::{Change, Contents};

#[wasm_bindgen(raw_module = "./store.js")]
extern "C" {
    pub type StoredFile;

    #[wasm_bindgen(method, getter)]
    fn path(file: &StoredFile) -> String;
    #[wasm_bindgen(method, getter)]
    fn bytes(file: &StoredFile) -> Vec<u8>;
    /// In milliseconds since 1970.
    #[wasm_bindgen(method, getter)]
    fn modified(file: &StoredFile) -> f64;

    /// What the store held when the page opened.
    #[wasm_bindgen(js_name = takeStoredFiles)]
    pub fn take_stored_files() -> Vec<StoredFile>;
    fn put(path: &str, bytes: &[u8], modified: f64);
    fn remove(path: &str);
}

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    #[wasm_bindgen(js_name = takeTrouble)]
    pub fn take_trouble() -> Option<String>;
}

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    /// What was dropped or picked. The page has stored it already, if there was room.
    pub type Arrival;

    /// What the program is to open.
    #[wasm_bindgen(method, getter, js_name = path)]
    pub fn opened_path(arrival: &Arrival) -> String;
    /// Each file or folder, in place of whatever had its path.
    #[wasm_bindgen(method, getter)]
    pub fn roots(arrival: &Arrival) -> Vec<String>;
    #[wasm_bindgen(method, getter)]
    pub fn files(arrival: &Arrival) -> Vec<StoredFile>;

    #[wasm_bindgen(js_name = takeArrival)]
    pub fn take_arrival() -> Option<Arrival>;
    pub fn pick(wants_folder: bool);
    pub fn download(name: &str, bytes: &[u8]);
}

impl StoredFile {
    pub fn read(&self) -> (PathBuf, Contents) {
        let modified = SystemTime::UNIX_EPOCH + Duration::from_millis(self.modified() as u64);
        (self.path().into(), Contents { bytes: self.bytes(), modified })
    }
}

/// The page stores all the changes of a frame together, or none of them.
pub fn store((path, contents): &Change) {
    let path = Path::to_string_lossy(path);
    let Some(contents) = contents else { return remove(&path) };
    let contents = lock(contents);
    let since_1970 = contents.modified.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    put(&path, &contents.bytes, since_1970.as_millis() as f64);
}
