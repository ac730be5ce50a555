//! What a replay holds, as far as can be told without playing it.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use myriad_protocol::control::Name;
use myriad_protocol::pages::Tier;
use myriad_protocol::{Chart, Outcome, TeamId, Tick};

use crate::block;
use crate::file::ReplayFile;
use crate::sections::{MAX_PLAYERS, Opening, Player};

/// The last second of the year 9999, which is as far as dates can be printed.
const LATEST_START: u64 = 253_402_300_799;

/// A replay as it stood when it was opened.
#[derive(Clone, Debug)]
pub struct Summary {
    /// The version of Myriad that began the recording.
    pub release: Name,
    pub started: SystemTime,
    pub chart: Arc<Chart>,
    /// Each team's AI at the start, or `None` where people commanded.
    pub ais: Vec<Option<Name>>,
    pub players: Vec<Player>,
    /// `None` while the match goes on, and for one that was stopped.
    pub outcome: Option<Outcome>,
    /// The last tick that can be played.
    pub end: Tick,
    /// Stretches before `end` that are missing, as the ticks on either side of each.
    pub gaps: Vec<[Tick; 2]>,
    /// At its thinnest the replay holds one ship in this many. 1 if it always holds them all.
    pub sampling: u32,
    /// The recording stopped early, because it alone filled the quota.
    pub reached_quota: bool,
    /// The length of the command log.
    pub commands: u32,
    /// Where the simulation stood when the recording was closed. `None` for a file that is still
    /// growing or was cut off.
    pub state_hash: Option<(Tick, u64)>,
    pub bytes: u64,
    /// Bytes at the end of the file that are no whole block, and are ignored.
    pub ignored_bytes: u64,
}

/// Something that a replay lacks, although it can be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// It ends at this tick in the middle of a block.
    CutOff(Tick),
    NotClosed,
    ReachedQuota,
    Gap([Tick; 2]),
    /// One ship in this many.
    Sampled(u32),
}

impl Flaw {
    /// The first word or two of its description.
    pub fn heading(self) -> &'static str {
        match self {
            Self::CutOff(_) => "cut off",
            Self::NotClosed => "not closed",
            Self::ReachedQuota => "cut short",
            Self::Gap(_) => "gap",
            Self::Sampled(_) => "sampled",
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: ", self.heading())?;
        match *self {
            Self::CutOff(end) => {
                write!(f, "it plays up to {}; copy it again to see the rest", end.clock())
            }
            Self::NotClosed => write!(f, "it is still being recorded, or was cut off"),
            Self::ReachedQuota => write!(f, "this match alone filled the quota"),
            Self::Gap([from, to]) => {
                write!(f, "nothing was recorded from {} to {}", from.clock(), to.clock())
            }
            Self::Sampled(one_in) => {
                write!(f, "at times only 1 ship in {one_in} fitted the recording's rate")
            }
        }
    }
}

impl Summary {
    /// What is missing from the replay, the gravest first.
    pub fn flaws(&self) -> Vec<Flaw> {
        let ending = match self.state_hash {
            _ if self.reached_quota => Some(Flaw::ReachedQuota),
            Some(_) => None,
            None if self.ignored_bytes > 0 => Some(Flaw::CutOff(self.end)),
            // A broadcast has no simulation to take a hash of.
            None if self.outcome.is_some() => None,
            None => Some(Flaw::NotClosed),
        };
        let sampled = (self.sampling > 1).then_some(Flaw::Sampled(self.sampling));
        ending.into_iter().chain(self.gaps.iter().copied().map(Flaw::Gap)).chain(sampled).collect()
    }

    /// `None` if the file contradicts itself.
    pub(crate) fn read(file: &ReplayFile, opening: &Opening, chart: Arc<Chart>) -> Option<Self> {
        let (about, notes) = (opening.about().ok()?, file.notes(Tick::NEVER));
        let exists = |team: TeamId| team.index() < chart.teams.len();
        let is_sound = about.ais.len() == chart.seat_ids().len()
            && notes.players.iter().all(|player| exists(player.team))
            && notes.players.len() <= MAX_PLAYERS
            && notes.outcome.iter().all(|outcome| outcome.fits(&chart));

        let (mut end, mut gaps) = (Tick(0), Vec::new());
        for span in file.of_kind(block::CHUNK).map(|block| block.header.span) {
            // A resumed match may begin between two snapshots, and that is no gap.
            if span.first.since(end).0 > 3 {
                gaps.push([end, span.first]);
            }
            end = span.last;
        }
        is_sound.then_some(Self {
            release: about.release,
            started: SystemTime::UNIX_EPOCH + Duration::from_secs(about.started.min(LATEST_START)),
            chart,
            ais: about.ais,
            players: notes.players,
            outcome: notes.outcome,
            end,
            gaps,
            sampling: 1 << Tier::COUNT.saturating_sub(notes.fewest_tiers.into()),
            reached_quota: notes.reached_quota,
            commands: notes.commands,
            state_hash: notes.state_hash,
            bytes: file.bytes,
            ignored_bytes: file.bytes - file.blocks.last()?.end(),
        })
    }
}
