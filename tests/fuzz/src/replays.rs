//! Replays, which are opened, played and sought in.
//!
//! An input that starts with a replay's magic is a whole file. Any other is what lies under the
//! checksums: a frame for each block, holding its span and its body, not compressed. Those are
//! sealed as `docs/replays.md` describes.

use std::io::Write;

use myriad_host::Start;
use myriad_protocol::Tick;
use myriad_protocol::frame::{self, Kind};
use myriad_replay::Replay;
use myriad_test_kit::fixture::{self, HostFixture};
use myriad_test_kit::server::replays_in;
use ruzstd::decoding::FrameDecoder;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::{Subject, server_frames};

pub const SUBJECT: Subject = Subject { name: "replays", examples, exercise };

const PREAMBLE: &[u8; 16] = b"MYRIADPLAY\r\n\x01\0\0\0";
const HEADER_BYTES: usize = 28;

fn exercise(input: &[u8]) -> bool {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(&if input.starts_with(b"MYRIAD") { input.to_vec() } else { seal(input) })
        .unwrap();
    let Ok(mut replay) = Replay::open(file.path()) else { return false };
    let mut is_sound = true;
    for _ in 0..40 {
        is_sound &= replay.step().is_ok();
    }
    for tick in [Tick(50), Tick(0), Tick::NEVER] {
        is_sound &= replay.seek(tick).is_ok();
        server_frames::look_at(replay.replica());
    }
    is_sound
}

fn seal(blocks: &[u8]) -> Vec<u8> {
    let mut file = PREAMBLE.to_vec();
    for block in myriad_test_kit::frames(blocks) {
        let Some((span, plain)) = block.payload.split_first_chunk::<8>() else { continue };
        let stored = compress_to_vec(plain, CompressionLevel::Uncompressed);
        let sizes = [stored.len() as u32, plain.len() as u32, crc32fast::hash(&stored)]
            .map(u32::to_le_bytes);
        let header = [&block.kind.0.to_le_bytes(), &span[..], sizes.as_flattened()].concat();
        file.extend([&header[..], &crc32fast::hash(&header).to_le_bytes(), &stored].concat());
    }
    file
}

fn unseal(file: &[u8]) -> Vec<u8> {
    let (mut rest, mut blocks) = (&file[PREAMBLE.len()..], Vec::new());
    while let Some(header) = rest.split_off(..HEADER_BYTES) {
        let word = |index: usize| u32::from_le_bytes(header.as_chunks().0[index]);
        let mut plain = vec![0; word(4) as usize];
        FrameDecoder::new()
            .decode_all(rest.split_off(..word(3) as usize).unwrap(), &mut plain)
            .unwrap();
        frame::write(&mut blocks, Kind(word(0)), &[&header[4..12], &plain].concat());
    }
    blocks
}

fn examples() -> Vec<Vec<u8>> {
    let (folder, mut options) =
        (tempfile::tempdir().unwrap(), fixture::options(Start::Auto, Some(60)));
    options.replay_folder = Some(folder.path().join("replays"));
    let mut fixture = HostFixture::new(options);
    fixture.run(75);
    fixture.host.shut_down();
    drop(fixture);
    let file = std::fs::read(&replays_in(folder.path())[0]).unwrap();
    vec![unseal(&file), file]
}
