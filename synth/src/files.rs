//! Reads worlds from the disk, which the rules crate never touches.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use sereno_rules::World;
use sereno_rules::internal::reader::MAX_FILE_BYTES;

use crate::error::Error;

/// Reads the world file at `path`, with the worlds that it extends and its species files.
///
/// # Errors
///
/// If it cannot be opened, or with every fault that it and those files have.
pub fn load_world(path: impl AsRef<Path>) -> Result<World, Error> {
    let (path, name) = (path.as_ref(), path.as_ref().to_string_lossy());
    let bytes =
        read_limited(path).map_err(|cause| Error::File(format!("cannot read {name}: {cause}")))?;
    Ok(World::parse_with(&name, bytes, |path| read_limited(Path::new(path)))?)
}

/// Stops one byte past the limit: enough for the reader to refuse the file, however large it is.
#[doc(hidden)]
pub fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
