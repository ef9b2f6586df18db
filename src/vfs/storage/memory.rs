//! A file system in memory, which notes the changes that must outlive it.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::{Info, Kind};
use crate::base::cores::lock;
use crate::base::time::SystemTime;

pub struct Contents {
    pub bytes: Vec<u8>,
    pub modified: SystemTime,
}

/// An open file keeps its contents, even if another file takes its name.
pub type SharedContents = Arc<Mutex<Contents>>;

/// A name, and what it now holds. It holds `None` if it has been removed.
pub type Change = (PathBuf, Option<SharedContents>);

enum Node {
    Folder,
    File(SharedContents),
}

#[derive(Default)]
pub struct MemoryTree {
    /// By absolute path. In this order, what a folder holds comes right after it.
    nodes: BTreeMap<PathBuf, Node>,
    changed: BTreeSet<PathBuf>,
}

/// There are no links, and the current folder is the root.
pub fn absolute(path: &Path) -> PathBuf {
    let mut absolute = PathBuf::from("/");
    for component in path.components() {
        match component {
            Component::Normal(name) => absolute.push(name),
            Component::ParentDir => _ = absolute.pop(),
            _ => {}
        }
    }
    absolute
}

impl MemoryTree {
    /// A folder's time is that of the latest file in it.
    pub fn info(&self, path: &Path) -> io::Result<Info> {
        let (kind, size_bytes, modified) = match self.node(path)? {
            Node::File(contents) => {
                let contents = lock(contents);
                (Kind::File, contents.bytes.len() as u64, Some(contents.modified))
            }
            Node::Folder => {
                let times = self.files_from(path).map(|(_, contents)| lock(contents).modified);
                (Kind::Folder, 0, times.max())
            }
        };
        Ok(Info { kind, size_bytes, modified, is_read_only: false })
    }

    /// A path and all that is below it, depth first and in the order of the names.
    pub fn walk(&self, root: &Path) -> impl Iterator<Item = (&Path, Kind)> {
        self.nodes_from(root).map(|(path, node)| match node {
            Node::Folder => (path, Kind::Folder),
            Node::File(_) => (path, Kind::File),
        })
    }

    pub fn open(&self, path: &Path) -> io::Result<SharedContents> {
        match self.node(path)? {
            Node::File(contents) => Ok(Arc::clone(contents)),
            Node::Folder => Err(ErrorKind::IsADirectory.into()),
        }
    }

    /// Makes a file, and the folders above it. As on a disk, it may be lost until it is renamed or [kept](Self::keep).
    pub fn create(&mut self, path: &Path, contents: Contents) -> io::Result<SharedContents> {
        if self.node(path).is_ok() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        let contents = Arc::new(Mutex::new(contents));
        self.insert(absolute(path), Node::File(Arc::clone(&contents)))?;
        Ok(contents)
    }

    pub fn keep(&mut self, path: &Path) {
        self.changed.insert(absolute(path));
    }

    pub fn create_folder(&mut self, path: &Path) -> io::Result<()> {
        match self.node(&absolute(path)) {
            Ok(Node::Folder) => Ok(()),
            Ok(Node::File(_)) => Err(ErrorKind::NotADirectory.into()),
            Err(_) => self.insert(absolute(path), Node::Folder),
        }
    }

    /// Replaces a file that is at `to`, but no folder.
    pub fn rename(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        let from = absolute(from);
        let to = absolute(to);
        self.node(&from)?;
        if let Ok(Node::Folder) = self.node(&to) {
            return Err(ErrorKind::IsADirectory.into());
        }
        self.create_folder(to.parent().unwrap_or(&to))?;
        for (old, node) in self.take_from(&from) {
            let new = absolute(&to.join(old.strip_prefix(&from).unwrap_or(&old)));
            self.keep(&new);
            self.nodes.insert(new, node);
        }
        Ok(())
    }

    /// Removes a file, or a folder with all that it holds.
    pub fn remove(&mut self, path: &Path) -> io::Result<()> {
        self.node(path)?;
        self.take_from(path);
        Ok(())
    }

    /// The changes since the last call.
    pub fn take_changes(&mut self) -> Vec<Change> {
        let changed = std::mem::take(&mut self.changed).into_iter();
        changed.map(|path| (path.clone(), self.open(&path).ok())).collect()
    }

    fn node(&self, path: &Path) -> io::Result<&Node> {
        // As on a disk, an empty path names nothing.
        self.nodes
            .get(&absolute(path))
            .filter(|_| !path.as_os_str().is_empty())
            .ok_or(ErrorKind::NotFound.into())
    }

    fn nodes_from(&self, root: &Path) -> impl Iterator<Item = (&Path, &Node)> + use<'_> {
        let root = absolute(root);
        let from_root = self.nodes.range(root.clone()..).map(|(path, node)| (path.as_path(), node));
        from_root.take_while(move |(path, _)| path.starts_with(&root))
    }

    fn files_from(&self, root: &Path) -> impl Iterator<Item = (&Path, &SharedContents)> {
        self.nodes_from(root).filter_map(|(path, node)| match node {
            Node::File(contents) => Some((path, contents)),
            Node::Folder => None,
        })
    }

    fn insert(&mut self, path: PathBuf, node: Node) -> io::Result<()> {
        if let Some(folder) = path.parent() {
            self.create_folder(folder)?;
        }
        self.nodes.insert(path, node);
        Ok(())
    }

    fn take_from(&mut self, root: &Path) -> Vec<(PathBuf, Node)> {
        let paths = Vec::from_iter(self.nodes_from(root).map(|(path, _)| path.to_owned()));
        let taken = paths.iter().filter_map(|path| self.nodes.remove_entry(path)).collect();
        self.changed.extend(paths);
        taken
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    /// Each file holds its first path, and was written a second after the one before.
    fn tree_of(paths: &[&str]) -> MemoryTree {
        let mut tree = MemoryTree::default();
        for (second, path) in (0..).zip(paths) {
            let modified = SystemTime::UNIX_EPOCH + Duration::from_secs(second);
            tree.create(path.as_ref(), Contents { bytes: path.as_bytes().into(), modified }).unwrap();
        }
        tree
    }

    /// The files among the changes, each with what it holds.
    fn written(tree: &mut MemoryTree) -> Vec<(PathBuf, Vec<u8>)> {
        let changes = tree.take_changes().into_iter();
        changes.filter_map(|(path, contents)| Some((path, lock(&*contents?).bytes.clone()))).collect()
    }

    #[test]
    fn a_folder_holds_nothing_of_a_neighbour_whose_name_begins_alike() {
        let tree = tree_of(&["/a/z", "/a b/c", "/a/b/c", "/a.txt"]);
        let below = Vec::from_iter(tree.walk("a/../a/.".as_ref()).map(|(path, _)| path));
        assert_eq!(below, ["/a", "/a/b", "/a/b/c", "/a/z"].map(Path::new));
        assert_eq!(
            tree.info("/a".as_ref()).unwrap().modified,
            tree.info("/a/b/c".as_ref()).unwrap().modified
        );
    }

    #[test]
    fn a_file_is_kept_once_it_has_its_name_and_stays_open_when_it_is_replaced() {
        let mut tree = tree_of(&["/save", "/unfinished/save"]);
        assert_eq!(written(&mut tree), []);

        let old = tree.open("/save".as_ref()).unwrap();
        tree.rename("/unfinished/save".as_ref(), "/save".as_ref()).unwrap();
        assert_eq!(written(&mut tree), [("/save".into(), b"/unfinished/save".into())]);
        assert_eq!(lock(&old).bytes, b"/save");
    }

    #[test]
    fn a_folder_moves_and_goes_with_all_that_it_holds() {
        let mut tree = tree_of(&["/a/b/c"]);
        tree.rename("/a".as_ref(), "/d/e".as_ref()).unwrap();
        assert_eq!(written(&mut tree), [("/d/e/b/c".into(), b"/a/b/c".into())]);

        tree.remove("/d".as_ref()).unwrap();
        assert!(tree.take_changes().iter().any(|(path, now)| path == "/d/e/b/c" && now.is_none()));
        assert_eq!(tree.walk("/".as_ref()).count(), 1);
    }

    #[test]
    fn a_file_and_a_folder_never_take_each_other_s_place() {
        let mut tree = tree_of(&["/file", "/folder/inner"]);
        assert!(tree.rename("/file".as_ref(), "/folder".as_ref()).is_err());
        assert!(tree.rename("/folder/inner".as_ref(), "/file/inner".as_ref()).is_err());
        assert!(tree.create_folder("/file/below".as_ref()).is_err());
        assert!(tree.take_changes().is_empty());
    }

    #[test]
    fn an_empty_path_is_not_the_root() {
        assert!(tree_of(&["/file"]).info("".as_ref()).is_err());
    }
}
