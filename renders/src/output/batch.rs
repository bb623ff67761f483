//! The outputs of one command, which appear together or not at all.

use std::collections::HashMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::draft::{self, Finished};
use crate::error::{Error, Result, refuse};

#[derive(Default)]
pub(crate) struct Batch {
    /// What each file is for.
    claims: HashMap<PathBuf, String>,
    /// Outermost first.
    new_folders: Vec<PathBuf>,
}

impl Batch {
    /// Keeps outputs off a file that the command reads.
    pub fn protect(&mut self, input: &Path) {
        if let Ok(path) = input.canonicalize() {
            self.claims.insert(path, "an input".into());
        }
    }

    /// Reserves `path` for one purpose, such as "the picture".
    pub fn claim(&mut self, path: &Path, purpose: &str) -> Result<()> {
        let key = match draft::is_stream(path) {
            true => path.to_owned(),
            false => draft::resolve(path).map_err(|cause| Error::writing(path, cause))?,
        };
        match self.claims.insert(key, purpose.into()) {
            Some(other) => refuse!("{} would be both {other} and {purpose}", path.display()),
            None => Ok(()),
        }
    }

    /// Makes a folder that goes again if nothing is committed.
    pub fn make_folder(&mut self, path: &Path) -> Result<()> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let missing: Vec<&Path> = path.ancestors().take_while(is_missing).collect();
        self.new_folders.extend(missing.into_iter().rev().map(Path::to_owned));
        if path.exists() && !path.is_dir() {
            return Err(Error::writing(path, "it is a file, and a folder is needed"));
        }
        fs::create_dir_all(path).map_err(|cause| Error::writing(path, cause))
    }

    /// Gives every file its name. If one cannot have it, the earlier files all come back.
    pub fn commit(mut self, files: Vec<Finished>) -> Result<Vec<PathBuf>> {
        let (mut names, mut replaced) = (Vec::new(), Vec::new());
        for Finished { shown, pending } in files {
            let Some((hidden, target)) = pending else { continue };
            match replace(hidden, &target) {
                Ok(earlier) => replaced.push((earlier, target)),
                Err(cause) => {
                    replaced.into_iter().for_each(|(earlier, target)| restore(earlier, &target));
                    return Err(Error::writing(&shown, cause));
                }
            }
            names.push(shown);
        }
        self.new_folders.clear();
        Ok(names)
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        for folder in self.new_folders.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
}

/// What a target held before.
enum Earlier {
    Nothing,
    Kept(TempPath),
    /// The file system has no hard links.
    Gone,
}

fn replace(hidden: TempPath, target: &Path) -> io::Result<Earlier> {
    let folder = target.parent().unwrap_or(target);
    let earlier = match draft::hidden_names().make_in(folder, |name| fs::hard_link(target, name)) {
        Ok(link) => Earlier::Kept(link.into_temp_path()),
        Err(_) if target.exists() => Earlier::Gone,
        Err(_) => Earlier::Nothing,
    };
    hidden.persist(target)?;
    Ok(earlier)
}

fn restore(earlier: Earlier, target: &Path) {
    match earlier {
        Earlier::Nothing => drop(fs::remove_file(target)),
        // If it cannot have its name back, it stays under the hidden one.
        Earlier::Kept(link) => drop(link.persist(target).map_err(|failed| failed.path.keep())),
        Earlier::Gone => {}
    }
}

#[cfg(test)]
mod tests {
    use super::{Batch, fs};
    use crate::output::Draft;

    #[test]
    fn when_the_last_file_cannot_take_its_name_the_first_ones_are_put_back() {
        let folder = tempfile::tempdir().unwrap();
        let [old, new, blocked] = ["old", "new", "blocked"].map(|name| folder.path().join(name));
        fs::write(&old, "earlier").unwrap();
        let write = |path| Draft::create(path).unwrap().finish_with(b"later").unwrap();
        let files = vec![write(&old), write(&new), write(&blocked)];
        fs::create_dir(&blocked).unwrap();

        assert!(Batch::default().commit(files).is_err());
        assert_eq!(fs::read_to_string(&old).unwrap(), "earlier");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
