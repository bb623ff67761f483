//! The world being edited: its text, what is saved of it, and what others do to its files.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sereno::internal::write_whole;
use sereno_rules::World;
use sereno_rules::internal::reader::decode;

use super::disk::{self, Snapshot};
use super::toml_text;

/// Where a world comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    Builtin(String),
    File(PathBuf),
}

impl Origin {
    /// Reads a name as `--world` does.
    pub fn named(name: &str) -> Self {
        match World::builtin_source(name) {
            Ok(_) => Self::Builtin(name.to_lowercase()),
            Err(_) => Self::File(std::path::absolute(name).unwrap_or_else(|_| name.into())),
        }
    }

    /// What `--world` takes.
    pub fn argument(&self) -> String {
        match self {
            Self::Builtin(name) => name.clone(),
            Self::File(path) => path.to_string_lossy().into_owned(),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Builtin(_) => None,
            Self::File(path) => Some(path),
        }
    }

    pub fn label(&self) -> String {
        disk::file_name(Path::new(&self.argument()))
    }

    fn read(&self, files: &mut Snapshot) -> Result<Version, String> {
        let name = self.argument();
        let text = match self {
            Self::Builtin(_) => World::builtin_source(&name).map(str::to_owned),
            Self::File(path) => {
                let bytes =
                    files.read(path).map_err(|cause| format!("cannot read {name}: {cause}"))?;
                decode(&name, &bytes).map(|text| text.to_string())
            }
        };
        self.compile(text.map_err(|fault| fault.to_string())?, files)
    }

    fn compile(&self, text: String, files: &mut Snapshot) -> Result<Version, String> {
        let world = World::parse_with(&self.argument(), &text, |path| files.read(Path::new(path)));
        Ok(Version { world: world.map_err(|faults| faults.to_string())?, text })
    }
}

/// A text that is known to be a valid world.
#[derive(Clone)]
struct Version {
    text: String,
    world: World,
}

/// How to settle a file that changed while there were unsaved edits.
#[derive(Clone, Copy)]
pub enum Settlement {
    Both,
    Mine,
    Theirs,
}

pub struct WorldFile {
    origin: Origin,
    edited: Version,
    saved: Version,
    files: Snapshot,
    /// Why the files on disk cannot be used as they are now.
    fault: Option<String>,
    /// Why the unsaved edits no longer fit the files that they refer to.
    edit_fault: Option<String>,
    /// What the file now holds, if that came while there were unsaved edits.
    rival: Option<Version>,
}

impl WorldFile {
    /// A world with no unsaved edits and no fault.
    fn fresh(origin: Origin, saved: Version, files: Snapshot) -> Self {
        let edited = saved.clone();
        Self { origin, edited, saved, files, fault: None, edit_fault: None, rival: None }
    }

    pub fn open(origin: Origin) -> Result<Self, String> {
        let mut files = Snapshot::default();
        let saved = origin.read(&mut files)?;
        Ok(Self::fresh(origin, saved, files))
    }

    /// A world whose file is gone or broken, from the text that the file last had.
    pub fn without_file(origin: Origin, saved_text: &str) -> Result<Self, String> {
        let mut files = Snapshot::default();
        let fault = origin.read(&mut files).err();
        let saved = origin.compile(saved_text.to_owned(), &mut files)?;
        Ok(Self { fault, ..Self::fresh(origin, saved, files) })
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn text(&self) -> &str {
        &self.edited.text
    }

    pub fn saved_text(&self) -> &str {
        &self.saved.text
    }

    pub fn edited(&self) -> &World {
        &self.edited.world
    }

    pub fn saved(&self) -> &World {
        &self.saved.world
    }

    /// Its own file and those that it refers to.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.paths()
    }

    pub fn is_unsaved(&self) -> bool {
        self.edited.text != self.saved.text
    }

    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref().or(self.edit_fault.as_deref())
    }

    pub fn has_rival(&self) -> bool {
        self.rival.is_some()
    }

    /// Puts `text` in place if it is a valid world, and gives the text that it replaced.
    pub fn replace(&mut self, text: String) -> Result<String, String> {
        let version = self.origin.compile(text, &mut Snapshot::default())?;
        self.edit_fault = None;
        Ok(std::mem::replace(&mut self.edited, version).text)
    }

    /// Follows changes on disk. Gives the earlier text if the file's has replaced it.
    pub fn reload(&mut self) -> Option<String> {
        if !self.files.is_stale() {
            return None;
        }
        self.files = Snapshot::default();
        let read = self.origin.read(&mut self.files);
        (self.fault, self.rival) = (read.as_ref().err().cloned(), None);
        let theirs = read.ok()?;
        if theirs.text == self.saved.text || theirs.text == self.edited.text {
            // At most a file that it refers to has changed, which the edited world must follow too.
            self.saved = theirs;
            self.edit_fault = self.replace(self.edited.text.clone()).err();
            None
        } else if self.is_unsaved() {
            self.rival = Some(theirs);
            None
        } else {
            self.saved = theirs.clone();
            Some(std::mem::replace(&mut self.edited, theirs).text)
        }
    }

    /// Gives the text that was being edited.
    pub fn settle(&mut self, settlement: Settlement) -> Result<String, String> {
        let theirs = self.rival.clone().unwrap_or_else(|| self.saved.clone());
        let earlier = self.replace(match settlement {
            Settlement::Both => toml_text::merge(&self.saved.text, self.text(), &theirs.text)?,
            Settlement::Mine => self.edited.text.clone(),
            Settlement::Theirs => theirs.text.clone(),
        })?;
        (self.saved, self.rival) = (theirs, None);
        Ok(earlier)
    }

    /// Saves to `path`, which is its file from then on. It never overwrites changes it has not taken.
    pub fn save(&mut self, path: &Path) -> Result<(), String> {
        let origin = Origin::File(std::path::absolute(path).unwrap_or_else(|_| path.to_owned()));
        let is_behind = self.fault.is_some() || self.has_rival() || self.files.is_stale();
        if origin == self.origin && is_behind && path.exists() {
            let name = origin.label();
            return Err(format!(
                "{name} was changed outside: settle that first, or use Save world as"
            ));
        }
        let mut files = Snapshot::default();
        let saved = origin
            .compile(self.edited.text.clone(), &mut files)
            .map_err(|fault| format!("not saved, since it would not load from there: {fault}"))?;
        if files.paths().any(|part| disk::is_same_file(part, path)) {
            return Err(format!("not saved: the world is built on {}", origin.label()));
        }
        write_whole(path, saved.text.as_bytes()).map_err(|cause| cause.to_string())?;
        files.read(path).ok();
        *self = Self::fresh(origin, saved, files);
        Ok(())
    }
}
