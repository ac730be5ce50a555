//! Hands finished replays out a part at a time, no faster than the upload can spare.

use std::collections::{BTreeMap, VecDeque};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use myriad_protocol::control::{Reason, Refusal, ReplayName, ReplayPart, ServerMessage};
use myriad_replay::Replay;

use crate::{ConnectionId, Output};

/// For everybody together, in a tenth of a second: 5 Mbit/s beside a war, and 42 otherwise.
const PARTS_IN_A_MATCH: usize = 1;
const PARTS_OTHERWISE: usize = 8;

#[derive(Default)]
pub struct Downloads {
    asked: VecDeque<(ConnectionId, ReplayName, u64)>,
    open: BTreeMap<ConnectionId, (ReplayName, File)>,
}

impl Downloads {
    pub fn ask(&mut self, from: ConnectionId, name: ReplayName, offset: u64) {
        if self.asked.iter().filter(|it| it.0 == from).count() < 2 * ReplayPart::WINDOW {
            self.asked.push_back((from, name, offset));
        }
    }

    pub fn forget(&mut self, connection: ConnectionId) {
        self.asked.retain(|it| it.0 != connection);
        self.open.remove(&connection);
    }

    /// Call it ten times a second. `find` gives a replay only if anybody may have it.
    pub fn serve(
        &mut self,
        is_in_a_match: bool,
        find: impl Fn(&ReplayName) -> Option<Replay>,
    ) -> Vec<(ConnectionId, Output)> {
        let mut output = Vec::new();
        while output.len() < if is_in_a_match { PARTS_IN_A_MATCH } else { PARTS_OTHERWISE }
            && let Some((connection, name, offset)) = self.asked.pop_front()
        {
            let open = self.open.remove(&connection).filter(|it| it.0 == name).map(|it| it.1);
            let file = open.or_else(|| File::open(&find(&name)?.file().path).ok());
            let message = match file.map(|file| (read_part(&file, offset), file)) {
                Some((Ok(part), file)) => {
                    self.open.extend((!part.is_last()).then_some((connection, (name, file))));
                    ServerMessage::ReplayPart(part)
                }
                _ => {
                    self.forget(connection);
                    ServerMessage::Refused(not_kept())
                }
            };
            output.push((connection, Output::Control(message.to_frame().into())));
        }
        output
    }
}

fn read_part(mut file: &File, offset: u64) -> io::Result<ReplayPart> {
    let total = file.metadata()?.len();
    let left = total.checked_sub(offset).ok_or(io::ErrorKind::UnexpectedEof)?;
    let mut bytes = vec![0; left.min(ReplayPart::BYTES) as usize];
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(&mut bytes)?;
    Ok(ReplayPart { offset, total, bytes: bytes.into() })
}

pub fn not_kept() -> Refusal {
    let why = "The server has no finished match of that name; it may have deleted the replay.";
    Refusal::new(Reason::NotKept, why)
}
