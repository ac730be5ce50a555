//! One bot, from its first join to its last goodbye.

mod agenda;
mod conditions;
mod consent;
mod meter;
mod seat;
pub(crate) mod tactics;
#[cfg(test)]
mod tests;
mod tour;

use std::ops::ControlFlow::{self, Break, Continue};
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use fastrand::Rng;
use myriad_protocol::control::{Name, Phase, Request};
use myriad_session::{Event, Identity, JoinOptions, Link, Network, Session};
use tokio::sync::watch;
use tokio::time::{sleep, sleep_until, timeout};

use self::agenda::{Agenda, Chore};
use self::consent::Consents;
use self::meter::Meter;
use self::seat::{NoSeat, Seating};
use self::tour::Tour;
use crate::plan::Part;
use crate::shared::{Shared, TestStage};
use crate::tally::{Lapse, Mishap};

/// How long a bot that has lost its connection tries to get it back.
const PATIENCE: Duration = Duration::from_secs(5);
/// A handshake through a bottleneck, or among hundreds of others, takes longer than a player's.
const DIAL_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a leaving player tries to hand its seat back, and how often.
const HAND_BACK_TIMEOUT: Duration = Duration::from_secs(5);
const HAND_BACK_INTERVAL: Duration = Duration::from_millis(250);

pub(crate) struct Bot {
    shared: Arc<Shared>,
    stage: watch::Receiver<TestStage>,
    part: Part,
    index: u32,
    rng: Rng,
    agenda: Agenda,
    meter: Meter,
    tour: Tour,
    seating: Seating,
    consents: Consents,
    settled: bool,
    /// The bot's turn to leave has come, and it will once the server owes it nothing.
    churning: bool,
    /// The measurement is over, and the bot stays only to see that the server still answers.
    ending: bool,
}

/// Why a session ends.
enum Exit {
    Churn,
    Done,
}

impl Bot {
    pub(crate) fn new(shared: Arc<Shared>, part: Part, index: u32, mut rng: Rng) -> Self {
        Self {
            stage: shared.stage.subscribe(),
            agenda: Agenda::new(shared.join_time(index)),
            meter: Meter::new(shared.clone(), part),
            tour: Tour::new(shared.plan.one_battle, rng.fork()),
            shared,
            part,
            index,
            rng,
            seating: Seating::new(index),
            consents: Consents::default(),
            settled: false,
            churning: false,
            ending: false,
        }
    }

    pub(crate) async fn run(mut self, network: Network) {
        let due = self.shared.join_time(self.index);
        let called_off = self.stage.wait_for(|stage| matches!(stage, TestStage::Ending { .. }));
        if tokio::time::timeout_at(due.into(), called_off).await.is_err() {
            self.attend(&network, due).await;
        }
        self.settle();
        self.shared.tally().gone += u32::from(self.part.is_healthy());
    }

    async fn attend(&mut self, network: &Network, mut due: Instant) {
        let mut identity = Identity::throwaway();
        loop {
            let mut session = network.join(self.options(identity.clone()));
            self.meter.begin_session(due);
            let exit = self.visit(&mut session).await;
            let now = Instant::now();
            if let Exit::Done = exit {
                self.meter.close_window(&session, now);
                self.meter.end_session(&session, now);
                if self.part.plays() && self.meter.ever_joined() {
                    timeout(HAND_BACK_TIMEOUT, hand_back_seat(&mut session)).await.ok();
                    let is_kept = session.me().is_none_or(|me| me.team.is_some());
                    self.shared.tally().healthy.counts.seats_not_returned += u64::from(is_kept);
                }
                return session.leave().await;
            }
            self.meter.end_session(&session, now);
            session.leave().await;
            self.shared.tally().group(self.part).counts.churned += 1;
            (due, self.churning) = (Instant::now(), false);
            // A player comes back to their seat; a spectator's place goes to somebody new.
            if !self.part.plays() {
                identity = Identity::throwaway();
            }
        }
    }

    fn options(&self, identity: Identity) -> JoinOptions {
        let name = Name::lossy(&format!("Bot{}", self.index + 1));
        let mut options = JoinOptions::new(self.shared.invite.clone(), identity, name);
        (options.patience, options.timeout) = (PATIENCE, DIAL_TIMEOUT);
        options.decodes_ships = self.part.decodes_ships();
        if self.part.plays() { options } else { options.spectating() }
    }

    async fn visit(&mut self, session: &mut Session) -> Exit {
        let mut timer = pin!(sleep_until(Instant::now().into()));
        loop {
            let due = self.agenda.next_due().map(Into::into);
            if let Some(due) = due.filter(|&due| due != timer.deadline()) {
                timer.as_mut().reset(due);
            }
            let flow = tokio::select! {
                biased;
                () = &mut timer, if due.is_some() => self.do_chore(session),
                Ok(()) = self.stage.changed() => self.follow_stage(session),
                event = session.next() => match event {
                    Some(event) => self.react(session, event),
                    None => Break(Exit::Done),
                },
            };
            if let Break(exit) = flow {
                return exit;
            }
        }
    }

    fn follow_stage(&mut self, session: &Session) -> ControlFlow<Exit> {
        let (stage, now) = (*self.stage.borrow_and_update(), Instant::now());
        match stage {
            TestStage::Joining => {}
            TestStage::Measuring { since } => {
                self.meter.open_window(session, now);
                self.agenda.fill(&self.shared.plan, self.part, self.index, since, &mut self.rng);
            }
            TestStage::Ending { wait_until: Some(until) } if self.part.is_healthy() => {
                self.meter.close_window(session, now);
                self.agenda.wind_down(until);
                self.ending = true;
            }
            TestStage::Ending { .. } => return Break(Exit::Done),
        }
        Continue(())
    }

    fn do_chore(&mut self, session: &mut Session) -> ControlFlow<Exit> {
        match self.agenda.take() {
            Some((Chore::Sample, _)) => {
                let now = Instant::now();
                self.meter.sample(session, now);
                self.look_after_seat(session, now)?;
            }
            Some((Chore::Order, due)) => self.give_order(session, due),
            Some((Chore::Churn, _)) => self.churning = true,
            Some((Chore::Reconnect, due)) if session.is_connected() => {
                self.meter.reconnecting(due);
                session.drop_connection();
            }
            Some((Chore::GiveUp, _)) => {
                self.shared.tally().note(Mishap::Silence);
                return Break(Exit::Done);
            }
            Some((Chore::Reconnect, _)) | None => {}
        }
        Continue(())
    }

    fn give_order(&mut self, session: &mut Session, due: Instant) {
        let war = session.chart().zip(session.strategic()).zip(session.team());
        let me = session.me().map(|me| me.id);
        let is_mate = |id| Some(id) != me && session.member(id).is_some_and(|it| it.team.is_some());
        let war = war.filter(|_| session.phase().is_some_and(Phase::takes_orders));
        let order = war.and_then(|((chart, state), team)| {
            tactics::choose_beside(chart, state, team, is_mate, &mut self.rng)
        });
        match order {
            Some(order) => self.meter.ordered(session.order(&order), due),
            None => self.meter.skipped_order(),
        }
    }

    fn react(&mut self, session: &mut Session, event: Event) -> ControlFlow<Exit> {
        let now = Instant::now();
        let plays = self.part.plays();
        match event {
            Event::Snapshot { age, .. } => {
                self.meter.snapshot(session, age, now);
                if let Some((chart, state)) = session.chart().zip(session.strategic()) {
                    let camera = self.tour.camera(chart, state, now);
                    session.set_camera(camera);
                }
                session.set_reading(self.part != Part::Stalled);
                self.look_after_seat(session, now)?;
            }
            Event::Joined { again } => {
                self.meter.joined(session, again);
                if let Some(welcome) = session.welcome().filter(|_| plays) {
                    self.shared.roster().enrol(self.index, welcome.you);
                }
                // A new connection has lost whatever request was under way on the old one.
                self.seating = Seating::new(self.index);
                self.look_after_seat(session, now)?;
            }
            Event::Phase(phase) => {
                self.meter.phase_changed(session, phase);
                self.look_after_seat(session, now)?;
            }
            Event::Member(id) if session.me().is_some_and(|me| me.id == id) => {
                self.look_after_seat(session, now)?;
            }
            Event::Rights => self.look_after_seat(session, now)?,
            Event::Refused(why) if plays => {
                if let Err(why) = self.seating.refused(why, now) {
                    return self.go_without_seat(&why);
                }
                self.look_after_seat(session, now)?;
            }
            Event::Reply(reply) => self.meter.answered(reply, now),
            Event::Status => self.meter.status(session),
            Event::Dropped(why) => {
                self.meter.dropped(&why, now);
                return Continue(());
            }
            Event::Closed(why) => {
                self.meter.closed(session, &why, now);
                return Break(Exit::Done);
            }
            _ => {}
        }
        if self.meter.is_waiting() {
            return Continue(());
        }
        if !self.settled && self.is_ready(session) {
            self.settle();
        }
        match (self.ending, self.churning) {
            (true, _) => Break(Exit::Done),
            (false, true) => Break(Exit::Churn),
            (false, false) => Continue(()),
        }
    }

    /// Whether the measurement could begin as far as this bot goes. Players start a match that
    /// waits in its lobby, and a new player still has a spectator's view for a moment.
    fn is_ready(&self, session: &Session) -> bool {
        let state = session.strategic();
        match self.part {
            Part::Player | Part::LightPlayer => {
                session.team().is_some() && state.is_some_and(|it| it.delay.is_none())
            }
            Part::Spectator | Part::Light => state.is_some() || self.shared.plan.players == 0,
            Part::Slow | Part::Stalled => true,
        }
    }

    fn look_after_seat(&mut self, session: &mut Session, now: Instant) -> ControlFlow<Exit> {
        if !self.part.plays() || *session.link() != Link::Joined {
            return Continue(());
        }
        if session.team().is_none() && !self.may_sit(session) {
            return Continue(());
        }
        let mut roster = self.shared.roster();
        let answers = self.consents.review(session, &roster, now);
        let request = self.seating.review(session, &mut roster, now);
        drop(roster);
        match request {
            Ok(request) => request.into_iter().chain(answers).for_each(|it| session.request(it)),
            Err(why) => return self.go_without_seat(&why),
        }
        Continue(())
    }

    /// A war that people have left, or one of the wrong size, is likely somebody's saved match.
    fn may_sit(&self, session: &Session) -> bool {
        let plan = &self.shared.plan;
        let is_left = conditions::is_left(session, &self.shared.roster());
        let ships = session.strategic().and_then(conditions::ships);
        let is_wrong = is_left || ships.is_some_and(|ships| plan.is_too_small(ships));
        let is_unseen =
            session.phase().is_some_and(Phase::has_war) && session.strategic().is_none();

        let mut tally = self.shared.tally();
        ships.into_iter().for_each(|ships| tally.count_before_sitting(ships));
        tally.lapses.extend(is_left.then_some(Lapse::Left));
        tally.called_off |= is_wrong && !self.settled;
        !(is_wrong || (is_unseen && plan.ships.is_some()))
    }

    fn go_without_seat(&self, why: &NoSeat) -> ControlFlow<Exit> {
        self.shared.tally().note(Mishap::NoSeat(why.to_string()));
        Break(Exit::Done)
    }

    fn settle(&mut self) {
        if !std::mem::replace(&mut self.settled, true) {
            self.shared.tally().settled += 1;
        }
    }
}

/// Otherwise the match would wait for a key that never comes back. A server refuses while its
/// places for spectators are full, as they may be until the other bots have left.
async fn hand_back_seat(session: &mut Session) -> Option<()> {
    loop {
        session.request(Request::Spectate);
        session.sync();
        while session.next().await? != Event::Synced {}
        session.me()?.team?;
        sleep(HAND_BACK_INTERVAL).await;
    }
}
