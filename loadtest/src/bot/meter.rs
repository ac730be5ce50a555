//! Turns what happens to one bot into samples and counts.
//!
//! Waits are timed from when they were due to start, and one that never ends is entered with the
//! length that it had reached. Otherwise the worse a server did, the fewer bad samples it would get.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use myriad_protocol::control::{OrderNumber, Phase, Refusal, Reply};
use myriad_session::{JoinError, Session};

use super::conditions;
use crate::figures::MatchFound;
use crate::plan::Part;
use crate::shared::Shared;
use crate::tally::{Lapse, Mishap};

pub(super) struct Meter {
    shared: Arc<Shared>,
    part: Part,
    ever_joined: bool,
    online: bool,
    /// When the join, its sample of every zone, and a reconnection were due, while they are awaited.
    joining: Option<Instant>,
    sampling: Option<Instant>,
    rejoining: Option<Instant>,
    orders: BTreeMap<OrderNumber, Instant>,
    last_snapshot: Option<Instant>,
    /// The present session's totals, and when they were last read.
    reading: (Counters, Instant),
    window: Option<Received>,
}

#[derive(Clone, Copy, Default)]
struct Counters {
    payload_bytes: u64,
    feed_bytes: u64,
    wire_bytes: u64,
    decode_errors: u64,
    checksums_verified: u64,
    checksum_mismatches: u64,
    resyncs: u64,
}

/// What has arrived since the measurement began.
struct Received {
    since: Instant,
    payload_bytes: u64,
    feed_bytes: u64,
    wire_bytes: u64,
}

impl Meter {
    pub(super) fn new(shared: Arc<Shared>, part: Part) -> Self {
        Self {
            shared,
            part,
            ever_joined: false,
            online: false,
            joining: None,
            sampling: None,
            rejoining: None,
            orders: BTreeMap::new(),
            last_snapshot: None,
            reading: (Counters::default(), Instant::now()),
            window: None,
        }
    }

    /// Whether the server owes this bot a join or an answer.
    pub(super) fn is_waiting(&self) -> bool {
        self.joining.is_some() || self.rejoining.is_some() || !self.orders.is_empty()
    }

    pub(super) fn ever_joined(&self) -> bool {
        self.ever_joined
    }

    pub(super) fn begin_session(&mut self, due: Instant) {
        (self.joining, self.sampling, self.last_snapshot) =
            (Some(due), Some(due).filter(|_| self.part.decodes_ships()), None);
        self.reading = (Counters::default(), due);
    }

    pub(super) fn joined(&mut self, session: &Session, again: bool) {
        self.set_online(true);
        let mut tally = self.shared.tally();
        tally.game = tally.game.take().or_else(|| MatchFound::of(session));
        let counts = &mut tally.group(self.part).counts;
        counts.connected += u32::from(!std::mem::replace(&mut self.ever_joined, true));
        counts.reconnects += u64::from(again);
        session.way().into_iter().for_each(|way| *counts.joins_by_way.entry(way).or_default() += 1);
        drop(tally);
        self.phase_known(session);
    }

    /// Without a war no snapshot is due, so a join is complete as it is.
    fn phase_known(&mut self, session: &Session) {
        if !session.phase().is_some_and(Phase::has_war) {
            (self.sampling, self.last_snapshot) = (None, None);
            self.arrived(Instant::now());
        }
    }

    pub(super) fn snapshot(&mut self, session: &Session, age: Option<Duration>, now: Instant) {
        self.arrived(now);
        self.time_war(session, now);
        self.check_conditions(session);
        let sampled = self.sampling.take_if(|_| every_zone_is_sampled(session));
        let previous = self.last_snapshot.replace(now);

        let mut tally = self.shared.tally();
        if let Some(age) = age.filter(|_| self.part.is_healthy()) {
            tally.recent.snapshot_age_ms.add_ms(age);
        }
        let group = tally.group(self.part);
        sampled.into_iter().for_each(|due| group.join_sampled_ms.add_ms(now - due));
        if self.window.is_some() {
            age.into_iter().for_each(|age| group.snapshot_age_ms.add_ms(age));
            previous.into_iter().for_each(|at| group.snapshot_gap_ms.add_ms(now - at));
        }
    }

    /// A phase can be over before the next snapshot or sample, as when bots ask for a rematch.
    pub(super) fn phase_changed(&mut self, session: &Session, phase: Phase) {
        self.phase_known(session);
        if phase == Phase::Ended && self.window.is_some() {
            self.shared.tally().lapses.insert(Lapse::Ended);
        }
    }

    fn time_war(&self, session: &Session, now: Instant) {
        let replica = session.replica();
        let is_present = replica.strategic().is_some_and(|state| state.delay.is_none());
        let seen = replica.epoch().zip(replica.stamp());
        let Some((epoch, stamp)) = seen.filter(|_| is_present && self.part.is_healthy()) else {
            return;
        };
        let mut tally = self.shared.tally();
        if tally.clock.see(epoch, stamp.tick, now).is_err() && self.window.is_some() {
            tally.lapses.insert(Lapse::Replaced);
        }
    }

    fn check_conditions(&self, session: &Session) {
        if self.window.is_none() {
            return;
        }
        let lapse = conditions::lapse(session, self.part, &self.shared.roster());
        // A slow bot may still be catching up on the lobby.
        let lapse = lapse.filter(|&lapse| self.part.is_healthy() || lapse == Lapse::Delayed);
        if let Some(lapse) = lapse {
            self.shared.tally().lapses.insert(lapse);
        }
    }

    pub(super) fn status(&mut self, session: &Session) {
        let running = matches!(session.phase(), Some(Phase::Playing | Phase::Ended));
        if let Some(status) = session.status().filter(|_| running && self.part.is_healthy()) {
            self.shared.tally().hear(status, self.window.is_some());
        }
    }

    pub(super) fn ordered(&mut self, result: Result<OrderNumber, Refusal>, due: Instant) {
        let mut tally = self.shared.tally();
        let counts = &mut tally.group(self.part).counts;
        counts.orders_sent += 1;
        match result {
            Ok(number) => drop(self.orders.insert(number, due)),
            // The session's window is full, so this order will never reach the server.
            Err(_) => counts.orders_unanswered += 1,
        }
    }

    pub(super) fn skipped_order(&mut self) {
        self.shared.tally().group(self.part).counts.orders_skipped += 1;
    }

    pub(super) fn answered(&mut self, reply: Reply, now: Instant) {
        let Some(due) = self.orders.remove(&reply.number) else { return };
        let mut tally = self.shared.tally();
        tally.recent.order_ack_ms.add_ms(now - due);
        let group = tally.group(self.part);
        group.order_ack_ms.add_ms(now - due);
        match reply.result {
            Ok(_) => group.counts.orders_applied += 1,
            Err(why) => {
                group.counts.orders_refused += 1;
                *group.counts.refusals_by_code.entry(why.code.to_string()).or_default() += 1;
            }
        }
    }

    /// The bot is about to break its own connection.
    pub(super) fn reconnecting(&mut self, due: Instant) {
        self.set_online(false);
        self.rejoining.get_or_insert(due);
    }

    pub(super) fn dropped(&mut self, why: &JoinError, now: Instant) {
        if self.online {
            self.reconnecting(now);
            if why.is_restart() {
                return;
            }
            let mut tally = self.shared.tally();
            let counts = &mut tally.group(self.part).counts;
            counts.unexpected_drops += 1;
            *counts.drops_by_code.entry(why.code().into()).or_default() += 1;
        }
    }

    pub(super) fn closed(&mut self, session: &Session, why: &JoinError, now: Instant) {
        self.dropped(why, now);
        let was_admitted = session.welcome().is_some();
        if !was_admitted {
            (self.joining, self.sampling) = (None, None);
        } else if !self.part.is_healthy() {
            return;
        }
        self.shared.tally().note(match why {
            JoinError::Busy { .. } => Mishap::TurnedAway,
            _ if was_admitted => Mishap::CutOff(why.to_string()),
            _ => Mishap::NotAdmitted(why.to_string()),
        });
    }

    /// Takes the samples that are due once a second.
    pub(super) fn sample(&mut self, session: &Session, now: Instant) {
        let (bytes, elapsed) = self.read(session, now);
        self.check_conditions(session);
        let Some(state) = session.strategic() else { return };
        let ships = self.part.decodes_ships().then(|| session.replica().ship_count() as f64);
        let mut tally = self.shared.tally();
        if let Some(ships) = conditions::ships(state).filter(|_| self.part.is_healthy()) {
            tally.count(ships, self.window.is_some());
        }
        // A rate over a moment would be that of one snapshot, or of none.
        if self.part.is_healthy() && elapsed >= Duration::from_millis(500) {
            tally.recent.kbit_per_client.add(kbit(bytes, elapsed));
            ships.into_iter().for_each(|ships| tally.recent.ships_followed.add(ships));
        }
        if let Some(ships) = ships.filter(|_| self.window.is_some()) {
            tally.group(self.part).ships_followed.add(ships);
        }
    }

    pub(super) fn open_window(&mut self, session: &Session, now: Instant) {
        self.read(session, now);
        self.window = Some(Received { since: now, payload_bytes: 0, feed_bytes: 0, wire_bytes: 0 });
    }

    pub(super) fn close_window(&mut self, session: &Session, now: Instant) {
        self.sample(session, now);
        let Some(window) = self.window.take().filter(|window| now > window.since) else { return };
        let rate = |bytes| kbit(bytes, now - window.since);
        let mut tally = self.shared.tally();
        let group = tally.group(self.part);
        group.kbit_per_client.add(rate(window.payload_bytes));
        group.wire_kbit_per_client.add(rate(window.wire_bytes));
        if let Some(budget) = session.welcome().map(|terms| terms.budget).filter(|&b| b > 0) {
            let full = kbit(budget.into(), Duration::from_secs(1));
            group.budget_share.add(rate(window.feed_bytes) / full);
        }
        self.last_snapshot.iter().for_each(|&at| group.snapshot_gap_ms.add_ms(now - at));
    }

    pub(super) fn end_session(&mut self, session: &Session, now: Instant) {
        self.read(session, now);
        self.set_online(false);
        self.arrived(now);
        let mut tally = self.shared.tally();
        let group = tally.group(self.part);
        if let Some(due) = self.sampling.take() {
            group.counts.joins_never_sampled += 1;
            group.join_sampled_ms.add_ms(now - due);
        }
        for due in std::mem::take(&mut self.orders).into_values() {
            group.counts.orders_unanswered += 1;
            group.order_ack_ms.add_ms(now - due);
        }
    }

    fn arrived(&mut self, now: Instant) {
        if let Some(due) = self.joining.take() {
            self.shared.tally().group(self.part).join_ms.add_ms(now - due);
        }
        if let Some(due) = self.rejoining.take() {
            self.shared.tally().group(self.part).rejoin_ms.add_ms(now - due);
        }
    }

    fn set_online(&mut self, online: bool) {
        let was_online = std::mem::replace(&mut self.online, online);
        let mut tally = self.shared.tally();
        tally.online = tally.online + u32::from(online) - u32::from(was_online);
    }

    /// Enters what the session has counted since the last reading, and gives its bytes and length.
    fn read(&mut self, session: &Session, now: Instant) -> (u64, Duration) {
        let totals = Counters::of(session);
        let (before, at) = std::mem::replace(&mut self.reading, (totals, now));
        let more = |field: fn(Counters) -> u64| field(totals) - field(before);
        if let Some(window) = &mut self.window {
            window.payload_bytes += more(|t| t.payload_bytes);
            window.feed_bytes += more(|t| t.feed_bytes);
            window.wire_bytes += more(|t| t.wire_bytes);
        }
        let mut tally = self.shared.tally();
        let counts = &mut tally.group(self.part).counts;
        counts.decode_errors += more(|t| t.decode_errors);
        counts.checksums_verified += more(|t| t.checksums_verified);
        counts.checksum_mismatches += more(|t| t.checksum_mismatches);
        counts.resyncs += more(|t| t.resyncs);
        (more(|t| t.payload_bytes), now - at)
    }
}

impl Counters {
    fn of(session: &Session) -> Self {
        let (traffic, replica) = (session.traffic(), session.replica().stats());
        Self {
            payload_bytes: traffic.bytes(),
            feed_bytes: traffic.snapshot_bytes + traffic.datagram_bytes,
            wire_bytes: session.wire_bytes(),
            decode_errors: traffic.decode_errors,
            checksums_verified: replica.checksums_verified,
            checksum_mismatches: replica.checksum_mismatches,
            resyncs: replica.resyncs,
        }
    }
}

fn every_zone_is_sampled(session: &Session) -> bool {
    session.chart().zip(session.strategic()).is_some_and(|(chart, state)| {
        let sampled = |zone| state.ships_in(zone) == 0 || session.replica().ship_count_in(zone) > 0;
        chart.planet_ids().all(sampled)
    })
}

fn kbit(bytes: u64, span: Duration) -> f64 {
    bytes as f64 * 8.0 / 1000.0 / span.as_secs_f64()
}
