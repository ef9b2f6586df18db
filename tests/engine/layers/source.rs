//! Reads enough of the engine's source to tell which module uses which.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A module by its path from the crate's root, such as `runtime::window`. The root's is empty.
pub type ModulePath = Vec<String>;

pub struct Module {
    /// From `src`.
    pub file: String,
    /// Without its comments and its tests.
    pub code: String,
    /// Every path that it names, with the braces of a `use` multiplied out.
    paths: Vec<Vec<String>>,
}

pub struct Source(pub BTreeMap<ModulePath, Module>);

impl Source {
    pub fn of_engine() -> Self {
        let files = files_in("src");
        assert!(files.len() > 100);
        Self::of(files.iter().map(|(name, text)| (name.as_str(), text.as_str())))
    }

    /// From files' names and texts. Files of tests are left out, since tests may use any layer.
    pub fn of<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let mut modules = BTreeMap::new();
        for (file, text) in files {
            let mut path: ModulePath = file.trim_end_matches(".rs").split('/').map(String::from).collect();
            path.pop_if(|last| ["mod", "lib"].contains(&last.as_str()));
            if !path.iter().any(|name| ["tests", "fuzz", "main", "internal"].contains(&name.as_str())) {
                let code = without_comments_and_tests(text);
                modules.insert(path, Module { file: file.into(), paths: paths_in(&code), code });
            }
        }
        Self(modules)
    }

    /// The modules that define what a module names. A re-export is followed to where it comes from.
    pub fn dependencies(&self, module: &ModulePath) -> BTreeSet<ModulePath> {
        self.0[module].paths.iter().filter_map(|path| self.resolve(module, path)).collect()
    }

    /// `None` for a path that leads out of the crate, or that starts with an imported name.
    fn resolve(&self, from: &ModulePath, path: &[String]) -> Option<ModulePath> {
        let mut at = from.clone();
        for (place, name) in path.iter().enumerate() {
            let child = [&at[..], std::slice::from_ref(name)].concat();
            match name.as_str() {
                "crate" => at.clear(),
                "super" => at.truncate(at.len() - 1),
                "self" => {}
                _ if self.0.contains_key(&child) => at = child,
                _ if place == 0 => return None,
                _ => return Some(self.origin_of(name, &at).unwrap_or(at)),
            }
        }
        Some(at)
    }

    /// Where a module has a name from, if it is from one of its own children.
    fn origin_of(&self, name: &str, module: &ModulePath) -> Option<ModulePath> {
        let is_child =
            |first: &String| self.0.contains_key(&[&module[..], std::slice::from_ref(first)].concat());
        let import = self
            .0
            .get(module)?
            .paths
            .iter()
            .find(|path| path[path.len() - 1] == name && is_child(&path[0]))?;
        self.resolve(module, import)
    }
}

impl Module {
    /// Whether it has this word, this path such as `std::fs`, or this call such as `.exists()`.
    pub fn names(&self, name: &str) -> bool {
        if name.starts_with('.') {
            return self.code.contains(name);
        }
        let wanted: Vec<&str> = name.split("::").collect();
        if wanted.len() == 1 {
            return words_of(&self.code).any(|word| word == name);
        }
        self.paths.iter().any(|path| path.windows(wanted.len()).any(|part| part == wanted))
    }
}

/// The name and the text of each Rust file under a folder of the repository.
pub fn files_in(folder: &str) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(&root) {
        let path = entry.unwrap().into_path();
        if path.extension().is_some_and(|extension| extension == "rs") {
            let name = path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
            files.push((name, std::fs::read_to_string(&path).unwrap()));
        }
    }
    files
}

pub fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| !is_in_word(letter)).filter(|word| !word.is_empty())
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn without_comments_and_tests(text: &str) -> String {
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().split("\n#[test]").next().unwrap();
    code.lines().flat_map(|line| [line.split("//").next().unwrap(), "\n"]).collect()
}

fn paths_in(code: &str) -> Vec<Vec<String>> {
    let mut paths = Vec::new();
    let mut rest = code;
    while let Some(start) = rest.find(is_in_word) {
        rest = read_tree(&rest[start..], Vec::new(), &mut paths);
    }
    paths.retain(|path| path.len() > 1);
    paths
}

/// Reads `a::b` or `a::{b, c::d}` from the start of the text, and returns what follows it.
fn read_tree<'a>(text: &'a str, mut path: Vec<String>, paths: &mut Vec<Vec<String>>) -> &'a str {
    if let Some(mut rest) = text.strip_prefix('{') {
        loop {
            rest = &rest[rest.find(|letter| is_in_word(letter) || letter == '}').unwrap()..];
            match rest.strip_prefix('}') {
                Some(after) => return after,
                None => rest = read_tree(rest, path.clone(), paths),
            }
        }
    }
    let (word, rest) = text.split_at(text.find(|letter| !is_in_word(letter)).unwrap_or(text.len()));
    path.push(word.into());
    match rest.strip_prefix("::") {
        Some(rest) => read_tree(rest, path, paths),
        None => {
            paths.push(path);
            rest
        }
    }
}
