//! The data folder, and the saves in it.

mod folder;

pub(crate) use self::folder::DataFolder;
