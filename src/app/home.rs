use std::path::PathBuf;

/// Where the player's own files go.
#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    /// `PALCADE_HOME`, or the system's folder for application data.
    pub fn find() -> Self {
        let chosen = std::env::var_os("PALCADE_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
        let system = || Some(directories::ProjectDirs::from("", "", "palcade")?.data_dir().to_owned());
        Self(chosen.or_else(system).unwrap_or_else(|| ".palcade".into()))
    }

    pub fn saves(&self, game: &str) -> PathBuf {
        self.0.join("saves").join(game)
    }

    pub fn screenshots(&self) -> PathBuf {
        self.0.join("screenshots")
    }
}
