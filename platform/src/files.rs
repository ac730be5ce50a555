//! Small private files that are either wholly written or not at all.

use std::fs::{DirBuilder, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use myriad_protocol::text_file;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

/// The `version` at the top of every file written here.
const VERSION: u32 = 1;

#[derive(Serialize)]
struct Versioned<'a, T> {
    version: u32,
    #[serde(flatten)]
    content: &'a T,
}

/// Makes `folder` and its parents, for their owner's eyes only.
pub fn create_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// Reads a file of text, unless it is far too large for settings.
pub fn read_text(path: &Path) -> io::Result<String> {
    Ok(text_file::read(File::open(path)?)?)
}

/// Reads a versioned TOML file, if there is one. Errors never quote it, since it may hold a key.
pub fn read<T: DeserializeOwned>(path: &Path) -> io::Result<Option<T>> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    let text = match read_text(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        text => text?,
    };
    let damaged = |_| io::Error::new(ErrorKind::InvalidData, "it is damaged");
    if toml::from_str::<Header>(&text).map_err(damaged)?.version > VERSION {
        return Err(io::Error::new(ErrorKind::Unsupported, "a newer Myriad wrote it"));
    }
    toml::from_str(&text).map(Some).map_err(damaged)
}

/// Replaces the file at `path` in one step.
pub fn write(path: &Path, content: &impl Serialize) -> io::Result<()> {
    stage(path, content)?.persist(path)?;
    sync_name(path);
    Ok(())
}

/// Makes it outlast a power cut that `path` has appeared or gone. Not every file system can.
pub fn sync_name(path: &Path) {
    if let Some(folder) = path.parent().filter(|_| cfg!(unix)) {
        File::open(folder).and_then(|folder| folder.sync_all()).ok();
    }
}

/// Reads the file at `path`, making it first if there is none. Of two programs that do so at once,
/// both get the same content.
pub fn read_or_create<T: Serialize + DeserializeOwned>(
    path: &Path,
    make: impl FnOnce() -> T,
) -> io::Result<T> {
    if let Some(content) = read(path)? {
        return Ok(content);
    }
    let content = make();
    match stage(path, &content)?.persist_noclobber(path) {
        Ok(_) => {
            sync_name(path);
            Ok(content)
        }
        Err(failure) => read(path)?.ok_or(failure.error),
    }
}

/// A synced temporary file beside `path`, which only its owner can read.
fn stage(path: &Path, content: &impl Serialize) -> io::Result<NamedTempFile> {
    let text =
        toml::to_string(&Versioned { version: VERSION, content }).map_err(io::Error::other)?;
    // The temporary file's random name would only confuse whoever reads the error.
    let mut file = NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))
        .map_err(|error| io::Error::from(error.kind()))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    Ok(file)
}
