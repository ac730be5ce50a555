//! Why a data folder or a save cannot be used.

use std::io;
use std::path::PathBuf;

/// One sentence that names the cause and the way out.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("Cannot use {}: {cause}; fix that, or name another folder with --data-dir.", path.display())]
    Data { path: PathBuf, cause: io::Error },
    #[error("Another server is using {}; stop it, or name another folder with --data-dir.", .0.display())]
    DataInUse(PathBuf),
    #[error(
        "A newer Myriad wrote {} (save format {version}; this release reads up to {known}); update \
         Myriad, or start a new match with --new-match, which leaves the file alone.",
        path.display()
    )]
    NewerSave { path: PathBuf, version: u32, known: u32 },
    #[error(
        "This release cannot resume {} ({why}). The file is untouched; use the release that wrote \
         it, move it away to go back to the save before, or start a new match with --new-match.",
        path.display()
    )]
    UnreadableSave { path: PathBuf, why: String },
    #[error("Cannot load {}: {why}.", path.display())]
    Unloadable { path: PathBuf, why: String },
    #[error("There is no save \"{name}\" in {}; `admin saves` lists them.", folder.display())]
    NoSuchSave { name: String, folder: PathBuf },
}
