//! Keeps what has been loaded, and loads again whatever a saved file or a new palette affects.

use std::any::{Any, TypeId};
use std::collections::{BTreeSet, HashMap};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Mutex, PoisonError};

use glam::UVec2;

use super::asset::Asset;
use super::files::Files;
use super::fitter::PaletteFitter;
use super::loading::{Inputs, Loading, Outputs, checksum};
use super::report::AssetNotice;
use crate::base::{BoxError, Palette};
use crate::draw::Atlas;
use crate::vfs::FileError;
use crate::vfs::path::{leads_outside, normalise};

/// Makes an asset of its main file's bytes.
pub trait Loader<T>: Fn(&[u8], &mut Loading) -> Result<T, BoxError> + Send + Sync + 'static {}

impl<T, F: Fn(&[u8], &mut Loading) -> Result<T, BoxError> + Send + Sync + 'static> Loader<T> for F {}

/// What a loader has been given, which tells apart the assets that it makes of one file.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Argument {
    None,
    Size(UVec2),
    Name(String),
    /// The address of a function.
    Parser(usize),
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    /// Normalised.
    path: String,
    loader: TypeId,
    argument: Argument,
}

/// An asset and its loader, whatever their types.
trait Reloadable: Any + Send + Sync {
    fn is_held_by_game(&self) -> bool;

    fn reload(&mut self, bytes: &[u8], cx: &mut Loading) -> Result<(), BoxError>;
}

struct Loaded<T, L> {
    asset: Asset<T>,
    loader: L,
}

impl<T: Send + Sync + 'static, L: Loader<T>> Reloadable for Loaded<T, L> {
    fn is_held_by_game(&self) -> bool {
        self.asset.is_shared()
    }

    fn reload(&mut self, bytes: &[u8], cx: &mut Loading) -> Result<(), BoxError> {
        self.asset.replace((self.loader)(bytes, cx)?);
        Ok(())
    }
}

struct Entry {
    key: Key,
    path: String,
    loaded: Box<dyn Reloadable>,
    /// Of the latest attempt, even if that failed.
    inputs: Inputs,
    outputs: Outputs,
}

/// What every loader shares.
pub struct Workspace {
    pub files: Files,
    pub atlas: Atlas,
    /// The one that pictures are fitted to.
    pub palette: Palette,
    fitter: Option<PaletteFitter>,
    notices: Sender<AssetNotice>,
}

impl Workspace {
    /// What a failed attempt has added to the atlas is freed.
    fn attempt<T>(
        &mut self,
        path: &str,
        load: impl FnOnce(&[u8], &mut Loading) -> Result<T, BoxError>,
    ) -> (Inputs, Result<(T, Outputs), FileError>) {
        let mut cx = Loading {
            path,
            files: &self.files,
            atlas: &mut self.atlas,
            palette: &self.palette,
            fitter: &mut self.fitter,
            notices: &self.notices,
            inputs: Inputs::default(),
            outputs: Outputs::default(),
        };
        let read = cx.read(path);
        let value =
            read.and_then(|bytes| load(&bytes, &mut cx).map_err(|cause| self.files.blame(path, cause)));
        cx.remark_on_fit(path);
        let Loading { inputs, outputs, .. } = cx;
        match value {
            Ok(value) => (inputs, Ok((value, outputs))),
            Err(error) => {
                outputs.free(&mut self.atlas);
                (inputs, Err(error))
            }
        }
    }

    pub fn tell(&self, notice: AssetNotice) {
        // The cache that has this has the receiver too.
        self.notices.send(notice).ok();
    }

    /// Returns whether the new version is in use.
    fn reload(&mut self, entry: &mut Entry) -> bool {
        let (inputs, result) = self.attempt(&entry.path, |bytes, cx| entry.loaded.reload(bytes, cx));
        entry.inputs = inputs;
        match result {
            Ok(((), outputs)) => {
                std::mem::replace(&mut entry.outputs, outputs).free(&mut self.atlas);
                true
            }
            Err(error) => {
                self.tell(AssetNotice::Failed(error.to_string()));
                false
            }
        }
    }
}

pub struct ReloadingCache {
    pub workspace: Workspace,
    /// In the order that they were first loaded.
    entries: Vec<Entry>,
    places: HashMap<Key, usize>,
    /// The mutex is only there to make this `Sync`.
    notices: Mutex<Receiver<AssetNotice>>,
    /// Whether any entry may have a remark that is untold.
    has_remarks: bool,
}

impl ReloadingCache {
    pub fn new(files: Files) -> Self {
        let (sender, notices) = channel();
        let palette = Palette::standard();
        let workspace = Workspace { files, atlas: Atlas::default(), palette, fitter: None, notices: sender };
        Self {
            workspace,
            entries: Vec::new(),
            places: HashMap::new(),
            notices: notices.into(),
            has_remarks: false,
        }
    }

    /// Loads a file, unless a loader of this type has already loaded it with this argument.
    pub fn load<T: Send + Sync + 'static, L: Loader<T>>(
        &mut self,
        path: &str,
        argument: Argument,
        loader: L,
    ) -> Result<Asset<T>, FileError> {
        let key = Key { path: normalise(path), loader: TypeId::of::<L>(), argument };
        if !leads_outside(path)
            && let Some(&place) = self.places.get(&key)
            && let Some(loaded) = (&*self.entries[place].loaded as &dyn Any).downcast_ref::<Loaded<T, L>>()
        {
            return Ok(loaded.asset.clone());
        }
        let path = path.replace('\\', "/");
        let (inputs, result) = self.workspace.attempt(&path, &loader);
        let (value, outputs) = result?;
        let asset = Asset::new(value);
        let loaded = Box::new(Loaded { asset: asset.clone(), loader });
        self.places.insert(key.clone(), self.entries.len());
        self.entries.push(Entry { key, path, loaded, inputs, outputs });
        self.has_remarks = true;
        Ok(asset)
    }

    pub fn unload_unused(&mut self) {
        for entry in self.entries.extract_if(.., |entry| !entry.loaded.is_held_by_game()) {
            entry.outputs.free(&mut self.workspace.atlas);
        }
        self.places =
            self.entries.iter().enumerate().map(|(place, entry)| (entry.key.clone(), place)).collect();
    }

    /// Fits every picture to a palette, unless they already are.
    pub fn fit_to(&mut self, palette: &Palette) {
        let workspace = &mut self.workspace;
        if workspace.palette == *palette && workspace.palette.color_count() == palette.color_count() {
            return;
        }
        workspace.palette.clone_from(palette);
        workspace.fitter = None;
        for entry in self.entries.iter_mut().filter(|entry| entry.inputs.uses_palette) {
            workspace.reload(entry);
        }
        self.has_remarks = true;
    }

    /// Loads again what was made of files that differ in this listing.
    ///
    /// Their contents are compared, since an editor's events name temporary files, links and folders.
    pub fn reload_from(&mut self, files: Files) {
        self.workspace.files = files;
        let mut checksums = HashMap::new();
        let mut reloaded = BTreeSet::new();
        for entry in &mut self.entries {
            let mut changed = Vec::new();
            for (path, old) in &entry.inputs.files {
                let read = || checksum(&self.workspace.files.read(path));
                if *checksums.entry(normalise(path)).or_insert_with(read) != *old {
                    changed.push(path.clone());
                }
            }
            if !changed.is_empty() && self.workspace.reload(entry) {
                reloaded.extend(changed);
            }
        }
        for path in reloaded {
            self.workspace.tell(AssetNotice::Reloaded(path));
        }
        self.has_remarks = true;
    }

    /// Several assets of one file may have the same to say, which is told once.
    pub fn take_notices(&mut self) -> Vec<AssetNotice> {
        let receiver = self.notices.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut notices = Vec::from_iter(receiver.try_iter());
        if std::mem::take(&mut self.has_remarks) {
            let remarks = self.entries.iter_mut().flat_map(|entry| entry.outputs.remarks.drain(..));
            notices.extend(remarks.map(AssetNotice::Remark));
        }
        let mut told = BTreeSet::new();
        notices.retain(|notice| told.insert(notice.to_string()));
        notices
    }
}
