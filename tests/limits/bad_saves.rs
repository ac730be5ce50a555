//! A save that would fill memory is refused unread. The server's `replay` tests cover replays.

use std::fs::File;
use std::path::{Path, PathBuf};

use myriad_fuzz::saves::{SUBJECT, plant};
use myriad_host::{Host, HostOptions};
use myriad_protocol::control::ServerTime;
use myriad_store::save::Saves;

const LIMIT: usize = 1 << 30;

/// Why a host does not start with the save that `make` leaves, given a war's sections.
fn refusal(make: impl FnOnce(&Path, &[u8]) -> PathBuf) -> String {
    let data = tempfile::tempdir().unwrap();
    let save = make(data.path(), &(SUBJECT.examples)().pop().unwrap());
    let (options, saves) = (HostOptions::new(Default::default()), Saves::in_data_dir(data.path()));
    let why = Host::from_saves(options, 1, ServerTime::default, &saves).err().unwrap();
    assert!(save.exists());
    why.to_string()
}

/// An LZ4 block that says it holds `size` bytes, and does hold about `true_size` zeros.
fn zeros(size: usize, true_size: usize) -> Vec<u8> {
    let (size, length) = ((size as u32).to_le_bytes(), vec![255; true_size / 255]);
    [&size[..], &[0x1f, 0, 1, 0], &length[..], &[0, 0x50, 0, 0, 0, 0, 0]].concat()
}

#[test]
fn a_file_over_the_limit_is_refused_with_the_limit() {
    let why = refusal(|data, war| {
        let save = plant(data, war, lz4_flex::block::compress_prepend_size);
        // The file is sparse, and takes no room.
        File::options().write(true).open(&save).unwrap().set_len(LIMIT as u64 + 1).unwrap();
        save
    });
    assert!(why.contains("(it is over the limit of 1024 MiB)"), "{why}");
}

#[test]
fn a_decompression_bomb_is_refused_whatever_size_it_states() {
    for (size, true_size, words) in [
        (LIMIT + 1, LIMIT, "unpacked, it is over the limit of 1024 MiB"),
        (LIMIT, 1000, "claims to hold more than it can"),
        (1000, LIMIT, "cannot resume"),
    ] {
        let why = refusal(|data, war| plant(data, war, |_| zeros(size, true_size)));
        assert!(why.contains(words), "{why}");
    }
}
