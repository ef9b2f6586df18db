//! The player's own shader, which is read again whenever it is saved.

use std::path::{Path, PathBuf};

use super::file_stamp::FileStamp;
use super::notices::Notices;
use crate::draw::{Shader, ShaderError};
use crate::formats::text;
use crate::text::Message;
use crate::vfs::path::file_name;
use crate::vfs::{FileError, storage};

#[derive(Default)]
pub struct ShaderFile {
    /// It is empty if there is no shader.
    path: PathBuf,
    stamp: Option<FileStamp>,
    /// The last version that had no mistake.
    shader: Option<Shader>,
}

impl ShaderFile {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        // The stamp comes first, so that a save during the reading is noticed later.
        let stamp = FileStamp::of(path);
        if let Ok(info) = storage::info(path)
            && info.size_bytes > Shader::MAX_BYTES as u64
        {
            return Err(FileError::new(path, ShaderError::TooLarge(info.size_bytes as usize)));
        }
        let wgsl = text::decode(&storage::read(path)?);
        let shader = Shader::new(&wgsl).map_err(|cause| FileError::new(path, cause))?;
        Ok(Self { path: path.into(), stamp, shader: Some(shader) })
    }

    pub fn shader(&self) -> Option<&Shader> {
        self.shader.as_ref()
    }

    /// Reads `path` if it is another file, or has been saved since. A mistake is reported once.
    pub fn follow(&mut self, path: &Path, notices: &mut Notices) {
        let is_same_file = path == self.path;
        if !is_same_file {
            *self = Self { path: path.into(), ..Self::default() };
        }
        if path.as_os_str().is_empty() {
            return;
        }
        let stamp = FileStamp::of(path);
        // A file is missing for a moment while some editors save it.
        if is_same_file && (stamp.is_none() || stamp == self.stamp) {
            return;
        }

        self.stamp = stamp;
        match Self::open(path) {
            Ok(file) => {
                *self = file;
                if is_same_file {
                    notices.show(Message::from("Reloaded {}").with(file_name(path)));
                }
            }
            Err(error) => notices.warn(error.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_shader_is_reloaded_and_a_mistake_is_told_once_and_keeps_the_last_good_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mine.wgsl");
        let source_of = |color: &str| format!("fn shade(uv: vec2f) -> vec3f {{\n    return {color};\n}}");
        let mut file = ShaderFile::default();
        let mut save = |color: Option<&str>| {
            if let Some(color) = color {
                std::fs::write(&path, source_of(color)).unwrap();
            }
            let mut notices = Notices::default();
            file.follow(&path, &mut notices);
            (file.shader().cloned(), notices.take().map(|notice| notice.to_string()))
        };
        let shader_of = |color| Some(Shader::new(&source_of(color)).unwrap());

        assert_eq!(save(Some("uv.xyx")), (shader_of("uv.xyx"), None));
        let (kept, notice) = save(Some("pictrue(uv)"));
        assert_eq!(kept, shader_of("uv.xyx"));
        assert!(notice.unwrap().contains("mine.wgsl: line 2: "));
        assert_eq!(save(None), (kept, None));
        assert_eq!(save(Some("vec3f(1)")), (shader_of("vec3f(1)"), Some("Reloaded mine.wgsl".into())));
    }
}
