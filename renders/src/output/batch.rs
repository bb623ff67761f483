//! The outputs of one command, which appear together or not at all.

use std::collections::HashMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::destination::Destination;
use super::draft::{Finished, folder_of, hidden_file};
use super::temporary::{self, Temporary};
use crate::error::{Error, Result, refuse};

/// It takes any number of outputs.
const NULL_DEVICE: &str = "/dev/null";

#[derive(Default)]
pub(crate) struct Batch {
    /// What each file is for.
    claims: HashMap<PathBuf, String>,
    /// Outermost first.
    new_folders: Vec<Temporary>,
}

impl Batch {
    /// Keeps outputs off a file that the command reads.
    pub fn protect(&mut self, input: &Path) {
        if let Ok(place) = Destination::of(input)
            && input.is_file()
        {
            self.claims.insert(place.identity(), "an input".into());
        }
    }

    /// Reserves `path` for one purpose, such as "the picture".
    pub fn claim(&mut self, path: &Path, purpose: &str) -> Result<()> {
        let place = Destination::of(path).map_err(|cause| Error::writing(path, cause))?.identity();
        if place == Path::new(NULL_DEVICE) {
            return Ok(());
        }
        match self.claims.insert(place, purpose.into()) {
            Some(other) => refuse!("{} would be both {other} and {purpose}", path.display()),
            None => Ok(()),
        }
    }

    /// Makes a folder that goes again if nothing is committed.
    pub fn make_folder(&mut self, path: &Path) -> Result<()> {
        if path.exists() && !path.is_dir() {
            return Err(Error::writing(path, "it is a file, and a folder is needed"));
        }
        // Without a `.` at its end, which cannot be made.
        let whole: PathBuf = path.components().collect();
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let missing: Vec<&Path> = whole.ancestors().take_while(is_missing).collect();
        for folder in missing.into_iter().rev() {
            let made = Temporary::folder(folder).map_err(|cause| Error::writing(path, cause))?;
            self.new_folders.extend(made);
        }
        Ok(())
    }

    /// Gives every file its name. If one cannot have it, the earlier files all come back.
    pub fn commit(mut self, files: Vec<Finished>) -> Result<Vec<PathBuf>> {
        let _whole_or_not_at_all = temporary::postpone_removal();
        let (mut names, mut replaced) = (Vec::new(), Vec::new());
        let mut files = files.into_iter().filter_map(|it| Some((it.shown, it.pending?))).peekable();
        while let Some((shown, (hidden, target))) = files.next() {
            let renamed = match files.peek() {
                Some(_) => replace(hidden, target, &mut replaced),
                // Nothing can fail after the last, so its earlier file is not needed again.
                None => rename(hidden, &target),
            };
            if let Err(cause) = renamed {
                replaced.into_iter().for_each(Replaced::undo);
                return Err(Error::writing(&shown, cause));
            }
            names.push(shown);
        }
        self.new_folders.drain(..).for_each(Temporary::keep);
        Ok(names)
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.new_folders.drain(..).rev().for_each(drop);
    }
}

/// A target, and what it held before.
struct Replaced {
    target: PathBuf,
    earlier: Option<Temporary>,
}

impl Replaced {
    fn undo(self) {
        match self.earlier {
            None => drop(fs::remove_file(self.target)),
            // If it cannot have its name back, it stays under the hidden one.
            Some(earlier) if fs::rename(earlier.path(), &self.target).is_err() => earlier.keep(),
            Some(_) => {}
        }
    }
}

fn rename(hidden: Temporary, target: &Path) -> io::Result<()> {
    fs::rename(hidden.path(), target).map(|()| hidden.keep())
}

/// Renames `hidden`, and notes in `replaced` how to undo that.
fn replace(hidden: Temporary, target: PathBuf, replaced: &mut Vec<Replaced>) -> io::Result<()> {
    let earlier = target.exists().then(|| set_aside(&target)).transpose()?;
    let renamed = rename(hidden, &target);
    replaced.push(Replaced { target, earlier });
    renamed
}

/// Gives `target` a second, hidden name. If it cannot have two, it is moved there.
fn set_aside(target: &Path) -> io::Result<Temporary> {
    match Temporary::file(folder_of(target), |name| fs::hard_link(target, name)) {
        Ok(((), link)) => Ok(link),
        Err(_) => {
            let name = hidden_file(folder_of(target))?.1;
            fs::rename(target, name.path()).map(|()| name)
        }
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
