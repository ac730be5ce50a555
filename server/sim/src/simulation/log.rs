//! The commands of a match so far, in bounded memory.

use myriad_protocol::{Tick, codec};

use crate::Command;

/// Hours of orders at the highest rate that a server allows.
const MAX_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(crate) struct CommandLog {
    entries: Vec<(Tick, Command)>,
    /// Roughly what they take in memory, and never less than what they take in a save.
    bytes: usize,
}

impl CommandLog {
    pub(crate) fn entries(&self) -> &[(Tick, Command)] {
        &self.entries
    }

    pub(crate) fn is_full(&self) -> bool {
        self.bytes >= MAX_BYTES
    }

    /// A full log takes only tuning, of which it is the sole record.
    pub(crate) fn push(&mut self, tick: Tick, command: Command) {
        if !self.is_full() || matches!(command, Command::Tune { .. }) {
            self.bytes += size_of::<(Tick, Command)>() + codec::encode(&command).len();
            self.entries.push((tick, command));
        }
    }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::TeamId;

    use super::*;

    #[test]
    fn a_full_log_keeps_its_beginning_and_still_takes_tuning() {
        let mut log = CommandLog::default();
        let attend = Command::Attend { team: TeamId(0), attended: true };
        (0..400_000).for_each(|tick| log.push(Tick(tick), attend.clone()));
        let kept = log.entries().len();
        assert!(log.is_full() && (100_000..400_000).contains(&kept), "{kept}");
        assert_eq!(log.entries()[kept - 1].0, Tick(kept as u32 - 1));

        log.push(Tick(400_000), Command::Tune { key: "ai.near".into(), value: 9.0 });
        assert_eq!(log.entries().len(), kept + 1);
    }
}
