//! The state of a broadcast, and what it does as time passes.

mod source;
mod viewers;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use bytes::Bytes;
use myriad_host::{CasterNews, ConnectionId, Downloads, Output, RateLimit, Referrals};
use myriad_protocol::control::{
    Caster, Referral, Refusal, ReplayName, ServerMessage, ServerTime, Status, Vacancy,
};
use myriad_protocol::{PlayerId, Shot};
use myriad_session::Session;
use myriad_store::replay::{Folder, Recording};

use self::viewers::Viewer;
use crate::BroadcastOptions;
use crate::bulletin::Bulletin;
use crate::programme::Programme;
use crate::source_clock::SourceClock;

const HOUSEKEEPING: Duration = Duration::from_millis(100);
/// How often the source hears of the free places, and is asked for another team's reasons.
const UPSTREAM_PERIOD: Duration = Duration::from_millis(500);

/// See the [crate](crate).
pub struct Broadcast {
    options: BroadcastOptions,
    started: Instant,
    now: ServerTime,
    next_housekeeping: ServerTime,
    next_upstream: ServerTime,

    source_clock: SourceClock,
    bulletin: Bulletin,
    /// Something may differ from what the bulletin says.
    is_stale: bool,
    status: Option<Status>,
    programme: Option<Programme>,
    /// Since the last snapshot.
    shots: Vec<Shot>,
    recorded: Option<ReplayName>,

    /// The ids of its viewers start here, clear of its source's.
    first_id: PlayerId,
    viewers: BTreeMap<ConnectionId, Viewer>,
    talk: RateLimit,
    casters: CasterNews,
    referrals: Referrals,
    downloads: Downloads,
    /// How a viewer gets here from the source.
    referral: Option<Referral>,
    output: Vec<(ConnectionId, Output)>,
}

impl Broadcast {
    /// `entropy` must differ from that of any broadcast upstream.
    pub fn new(options: BroadcastOptions, entropy: u16, started: Instant) -> Self {
        Self {
            options,
            started,
            now: ServerTime::default(),
            next_housekeeping: ServerTime::default(),
            next_upstream: ServerTime::default(),
            source_clock: SourceClock::default(),
            bulletin: Bulletin::default(),
            is_stale: true,
            status: None,
            programme: None,
            shots: Vec::new(),
            recorded: None,
            // Within the 53 bits that a page's numbers have.
            first_id: PlayerId(1 << 52 | u64::from(entropy) << 32),
            viewers: BTreeMap::new(),
            talk: RateLimit::SPECTATORS_TALK,
            casters: CasterNews::default(),
            referrals: Referrals::default(),
            downloads: Downloads::default(),
            referral: None,
            output: Vec::new(),
        }
    }

    /// From now on it offers its free places to its source.
    pub fn set_referral(&mut self, referral: Referral) {
        self.referral = Some(referral);
    }

    pub fn take_output(&mut self) -> Vec<(ConnectionId, Output)> {
        std::mem::take(&mut self.output)
    }

    /// Says goodbye to everybody.
    pub fn shut_down(&mut self, why: &Refusal) {
        Vec::from_iter(self.viewers.keys().copied())
            .into_iter()
            .for_each(|it| self.dismiss(it, why.clone()));
    }

    fn keep_house(&mut self, source: &mut Session) {
        self.next_housekeeping = self.now + HOUSEKEEPING;
        self.tell_of_casters(source.casters());
        let has_ended = self.programme.as_ref().is_none_or(|it| it.has_ended);
        if let Some(programme) =
            self.programme.as_ref().filter(|_| has_ended && self.recorded.is_none())
        {
            self.recorded = programme.recording.as_ref().and_then(Recording::finished_as);
            self.is_stale |= self.recorded.is_some();
        }
        let game = self.programme.as_ref().map(|it| it.epoch).unwrap_or_default();
        let folder = self.options.replay_folder.clone().map(|path| Folder { path, game });
        self.output.extend(
            self.downloads.serve(!has_ended, |name| folder.as_ref()?.finished(name, has_ended)),
        );
        if self.now >= self.next_upstream {
            self.next_upstream = self.now + UPSTREAM_PERIOD;
            self.tell_source(source);
        }
    }

    fn tell_source(&mut self, source: &mut Session) {
        let places = u32::try_from(self.free_places())
            .unwrap_or(u32::MAX)
            .saturating_add(self.referrals.places());
        if let Some(referral) = self.referral.clone() {
            source.offer_places(Vacancy { referral, places });
        }
        source.watch_casters(self.viewers.values().any(|it| it.watches_casters));
        // A feed carries one team's reasons at a time, so those that are wanted take turns.
        let mut wanted =
            Vec::from_iter(self.viewers.values().filter_map(|it| it.inquiry.reasoning));
        wanted.sort();
        wanted.dedup();
        let turn = (Duration::from(self.now).as_secs() as usize).checked_rem(wanted.len());
        source.watch_reasoning(turn.map(|turn| wanted[turn]));
    }

    /// The source's come first.
    fn tell_of_casters(&mut self, upstream: &[Caster]) {
        let own = self.viewers.values().filter(|it| it.is_casting);
        let own = own.map(|it| Caster { id: it.id, name: it.name.clone(), camera: it.camera });
        let casters = upstream.iter().cloned().chain(own).take(Caster::MOST).collect();
        if let Some(is_for_all) = self.casters.update(casters) {
            self.send_where(self.casters.message().to_frame(), |it| {
                is_for_all || it.watches_casters
            });
        }
    }

    fn tell(&mut self, connection: ConnectionId, message: &ServerMessage) {
        self.output.push((connection, Output::Control(message.to_frame().into())));
    }

    fn tell_all(&mut self, message: &ServerMessage) {
        self.send_where(message.to_frame(), |_| true);
    }

    fn send_where(&mut self, frames: Vec<u8>, hears: impl Fn(&Viewer) -> bool) {
        let frames = Bytes::from(frames);
        let hearers = self.viewers.iter().filter(|(_, it)| !frames.is_empty() && hears(it));
        self.output.extend(hearers.map(|(&id, _)| (id, Output::Control(frames.clone()))));
    }

    fn set_time(&mut self, now: Instant) {
        self.now = now.saturating_duration_since(self.started).into();
    }
}
