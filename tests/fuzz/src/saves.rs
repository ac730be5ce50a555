//! Saves, given to a host that then plays on.
//!
//! No changed file would pass its checksum, so the input is what lies under that: a save's sections,
//! with the simulation's not compressed.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use lz4_flex::block::{compress_prepend_size, decompress_size_prepended};
use myriad_host::Start;
use myriad_protocol::frame::{self, Kind};
use myriad_store::save::Saves;
use myriad_test_kit::fixture::{self, HostFixture};
use myriad_test_kit::frames;
use myriad_test_kit::save_file::{repack, seal, unseal};

use crate::Subject;

pub const SUBJECT: Subject = Subject { name: "saves", examples, exercise };

const SIMULATION: Kind = Kind(5);

/// Where in a data folder a save is found.
static PLACE: LazyLock<PathBuf> = LazyLock::new(|| store(Start::Lobby, None).0);

/// Makes `sections` the first save in `data_dir`, with the simulation's as `pack` gives it.
pub fn plant(data_dir: &Path, sections: &[u8], pack: impl Fn(&[u8]) -> Vec<u8>) -> PathBuf {
    let file = seal(&repack(sections, SIMULATION, pack));
    let path = data_dir.join(&*PLACE);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, file).unwrap();
    path
}

/// The save `file`, with `checkpoint` as its simulation.
pub fn with_simulation(file: &[u8], checkpoint: &[u8]) -> Vec<u8> {
    let mut sections = Vec::new();
    for section in frames(unseal(file)).filter(|section| section.kind != SIMULATION) {
        frame::write(&mut sections, section.kind, section.payload);
    }
    frame::write(&mut sections, SIMULATION, &compress_prepend_size(checkpoint));
    seal(&sections)
}

fn exercise(input: &[u8]) -> bool {
    let folder = tempfile::tempdir().unwrap();
    let path = plant(folder.path(), input, compress_prepend_size);
    let saves = Saves::in_data_dir(folder.path());
    let Ok(mut fixture) = HostFixture::resume(fixture::options(Start::Lobby, None), &saves) else {
        return false;
    };
    fixture.run(32);
    // A save with a true checksum is never taken for a damaged one.
    assert!(path.exists());
    true
}

fn store(start: Start, ships: Option<u32>) -> (PathBuf, Vec<u8>) {
    let (mut fixture, folder) =
        (HostFixture::new(fixture::options(start, ships)), tempfile::tempdir().unwrap());
    fixture.run(100);
    let path = Saves::in_data_dir(folder.path()).store(&fixture.host.suspend()).unwrap().path;
    (path.strip_prefix(&folder).unwrap().into(), std::fs::read(path).unwrap())
}

fn examples() -> Vec<Vec<u8>> {
    let sections = |(start, ships)| {
        let file = store(start, ships).1;
        repack(unseal(&file), SIMULATION, |packed| decompress_size_prepended(packed).unwrap())
    };
    [(Start::Lobby, None), (Start::Auto, Some(300))].map(sections).into()
}
