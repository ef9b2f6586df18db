//! What is particular to a window that is a canvas in a page. `desktop.rs` says what each item is for.

use std::fmt::Display;

use wasm_bindgen::prelude::wasm_bindgen;
use winit::platform::web::WindowAttributesExtWebSys;
use winit::window::WindowAttributes;

use super::WindowError;
use crate::base::BoxError;
use crate::draw::RenderError;

pub const IS_PAGE: bool = true;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    /// It takes the place of any earlier one, since a canvas keeps to the first kind of context that it gave.
    #[wasm_bindgen(js_name = newCanvas)]
    fn new_canvas(title: &str) -> web_sys::HtmlCanvasElement;
    #[wasm_bindgen(js_name = keepAwake)]
    fn keep_awake(is_on: bool);
    #[wasm_bindgen(js_name = showPicture)]
    pub fn announce_picture();
    #[wasm_bindgen(js_name = showEnd)]
    pub fn announce_end();
    #[wasm_bindgen(js_name = showFailure)]
    fn show_failure(message: &str);
    #[wasm_bindgen(js_name = showNoGraphics)]
    fn show_no_graphics();
}

/// The page's style sheet sizes the canvas.
pub fn adapt(desktop: WindowAttributes) -> WindowAttributes {
    WindowAttributes::default().with_canvas(Some(new_canvas(&desktop.title)))
}

pub fn announce_failure(error: &dyn Display) {
    show_failure(&error.to_string());
}

pub fn explain(error: &BoxError) {
    if let Some(WindowError::Render(RenderError::NoAdapter(_))) = error.downcast_ref() {
        show_no_graphics();
    }
}

pub fn announce_panics() {
    let earlier = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        announce_failure(panic);
        earlier(panic);
    }));
}

#[derive(Default)]
pub struct KeepAwake {
    is_on: bool,
}

impl KeepAwake {
    pub fn set(&mut self, is_on: bool) {
        if is_on != self.is_on {
            self.is_on = is_on;
            keep_awake(is_on);
        }
    }
}
