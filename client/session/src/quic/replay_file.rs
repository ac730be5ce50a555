//! Writes a replay that is being fetched. It gets its name only when it is whole.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use myriad_protocol::control::{ReplayName, ReplayPart};
use tempfile::NamedTempFile;

pub(super) struct ReplayFile {
    file: NamedTempFile,
    stem: PathBuf,
}

impl ReplayFile {
    pub(super) fn create(folder: &Path, name: &ReplayName) -> io::Result<Self> {
        std::fs::create_dir_all(folder)?;
        Ok(Self { file: NamedTempFile::new_in(folder)?, stem: folder.join(name.to_string()) })
    }

    pub(super) fn write(&mut self, part: &ReplayPart) -> io::Result<()> {
        self.file.write_all(&part.bytes)
    }

    /// The server has chosen the name, so no file that has it already is replaced.
    pub(super) fn finish(self) -> io::Result<PathBuf> {
        let extension = |again| match again {
            1 => "myriad-replay".into(),
            again => format!("{again}.myriad-replay"),
        };
        let mut paths = (1..).map(|again| self.stem.with_extension(extension(again)));
        let path = paths.find(|path| !path.exists()).expect("numbers go on");
        self.file.as_file().sync_data()?;
        self.file.persist_noclobber(&path)?;
        Ok(path)
    }
}
