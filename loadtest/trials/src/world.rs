//! A server, its guests and the network between them, stepped together on tokio's paused clock.

use std::time::Duration;

use fastrand::Rng;
use myriad_protocol::Ticks;
use myriad_protocol::control::{Invite, Phase};
use myriad_server::SteppedServer;
use myriad_server::admin::{Answer, Directive, RosterEntry, Vitals};
use myriad_sim::Simulation;
use tokio::time::{Instant, sleep};
use tracing::info;

use crate::audit::{Audit, Mark, difference};
use crate::guest::{Conduct, Guest};
use crate::net::Net;
use crate::premises::Premises;

/// A frame at 60 Hz. QUIC's timers and the server's pacing run between the frames.
const STEP: Duration = Duration::from_millis(16);
/// A client may need 10 s to notice a drop, 8 s for a try that began too early, and 4 s to the next.
const RECOVERY: Duration = Duration::from_secs(30);

pub(crate) struct World {
    pub(crate) rng: Rng,
    pub(crate) net: Net,
    pub(crate) guests: Vec<Guest>,
    pub(crate) audit: Audit,
    /// Until then the server is down or, if it is up, its host's thread is stuck.
    pub(crate) host_absent_until: Instant,
    server: Option<SteppedServer>,
    invite: Invite,
    /// The match in the server's last save.
    saved: Option<Mark>,
    /// Last, so that the folder outlives the server.
    pub(crate) premises: Premises,
}

/// Runs `trial` on one thread, on a clock that jumps ahead whenever every task waits.
pub(crate) fn simulate<T>(trial: impl Future<Output = T>) -> T {
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_time().start_paused(true).build().expect("a runtime").block_on(trial)
}

impl World {
    pub(crate) fn new(premises: Premises, net: Net, guests: Vec<Guest>, mut rng: Rng) -> Self {
        // The first epoch is the entropy, so one of the first rematches wraps it.
        let server = start(&premises, &net, u64::MAX - rng.u64(..2));
        Self {
            invite: server.invite().clone(),
            server: Some(server),
            saved: None,
            host_absent_until: Instant::now(),
            audit: Audit::default(),
            premises,
            net,
            guests,
            rng,
        }
    }

    pub(crate) async fn step(&mut self) {
        sleep(STEP).await;
        self.net.deliver();
        if Instant::now() >= self.host_absent_until {
            self.step_server();
        }
        self.guests.iter_mut().for_each(|guest| guest.step(&self.invite, &mut self.audit));
    }

    pub(crate) async fn run(&mut self, span: Duration) {
        let end = Instant::now() + span;
        while Instant::now() < end {
            self.step().await;
        }
    }

    /// Runs until `flaw` finds none, and fails if that takes longer than `patience`.
    pub(crate) async fn await_no(
        &mut self,
        patience: Duration,
        mut flaw: impl FnMut(&mut Self) -> Option<String>,
    ) {
        let end = Instant::now() + patience;
        while let Some(flaw) = flaw(self) {
            assert!(Instant::now() < end, "after {patience:?}, {flaw}");
            self.run(STEP * 15).await;
        }
    }

    /// Stops the server in good order, and starts it again after `pause`.
    pub(crate) fn stop_server(&mut self, pause: Duration) {
        let Some(server) = self.server.take() else { return };
        self.saved = server.host().simulation().map(Mark::of);
        server.stop();
        self.host_absent_until = Instant::now() + pause;
    }

    /// The server ends without a word, and is started again after `pause`.
    pub(crate) fn crash_server(&mut self, pause: Duration) {
        let Some(server) = self.server.take() else { return };
        if let Some(simulation) = server.host().simulation() {
            let saved = self.saved.expect("a match is saved as it begins");
            let most = Ticks::from_seconds(self.premises.options.save_interval.as_secs_f32() + 1.0);
            assert!(simulation.tick().since(saved.tick) <= most, "a save is overdue");
            self.guests.iter_mut().for_each(Guest::note_crash);
        }
        self.net.unplug(None);
        self.host_absent_until = Instant::now() + pause;
    }

    /// `None` while the server is down, or if it refuses.
    pub(crate) fn administer(&mut self, directive: Directive) -> Option<Answer> {
        let answer = self.server.as_mut()?.administer(directive).ok();
        self.audit.observe(self.server.as_ref()?.host().simulation());
        answer
    }

    pub(crate) fn vitals(&mut self) -> Option<Vitals> {
        match self.administer(Directive::Status)? {
            Answer::Status(vitals) => Some(vitals),
            other => unreachable!("{other:?}"),
        }
    }

    /// Those who are connected or have a seat.
    pub(crate) fn roster(&mut self) -> Vec<RosterEntry> {
        match self.administer(Directive::Players) {
            Some(Answer::Players(roster)) => roster.players,
            other => unreachable!("{other:?}"),
        }
    }

    pub(crate) fn server(&self) -> Option<&SteppedServer> {
        self.server.as_ref()
    }

    pub(crate) fn simulation(&self) -> Option<&Simulation> {
        self.server.as_ref()?.host().simulation()
    }

    pub(crate) fn set_conduct(&mut self, conduct: Conduct) {
        self.guests.iter_mut().for_each(|guest| guest.conduct = conduct);
    }

    /// Has the admin pause a running match, and waits for every guest to show exactly that, with
    /// every order answered. Each order must then have been applied as often as its answer says.
    pub(crate) async fn take_stock(&mut self) {
        self.await_no(RECOVERY * 3, |world| {
            let paused = world.administer(Directive::Pause);
            paused.is_none().then(|| "no match has begun".into())
        })
        .await;
        self.set_conduct(Conduct::Still);
        self.await_no(RECOVERY, |world| {
            let roster = world.roster();
            let flaw =
                |guest: &Guest| Some(format!("{} {}", guest.name, world.flaw(guest, &roster)?));
            world.guests.iter().find_map(flaw)
        })
        .await;
        self.audit.orders.balance();
        self.audit.tally.add("replicas compared in full", self.guests.len() as u64);
    }

    fn flaw(&self, guest: &Guest, roster: &[RosterEntry]) -> Option<&'static str> {
        let Some(session) = guest.joined() else { return Some("is not connected") };
        let members = session.members().map(|it| (it.id.0, &it.name, it.team.is_some()));
        let me = roster.iter().find(|it| it.key == guest.identity.key().to_string());
        if me.is_none_or(|me| {
            me.presence == "away" || session.me().is_none_or(|it| it.id.0 != me.id)
        }) {
            Some("is not on the server's list")
        } else if !members.eq(roster.iter().map(|it| (it.id, &it.name, it.team.is_some()))) {
            Some("has another list of members")
        } else if session.phase() != Some(Phase::HELD) {
            Some("is in another phase")
        } else if session.unanswered_orders() > 0 {
            Some("has an unanswered order")
        } else {
            difference(session, self.simulation()?, &self.audit.ships)
        }
    }

    fn step_server(&mut self) {
        let server = self.server.get_or_insert_with(|| {
            let server = start(&self.premises, &self.net, self.rng.u64(..));
            Mark::check_resumed(self.saved, server.host().simulation());
            self.audit.observe(server.host().simulation());
            server
        });
        if server.step().is_some() {
            self.saved = server.host().simulation().map(Mark::of);
            self.audit.tally.add("saves", 1);
        }
        self.audit.observe(server.host().simulation());
    }
}

fn start(premises: &Premises, net: &Net, entropy: u64) -> SteppedServer {
    info!("the server starts");
    let server = SteppedServer::start(premises.options.clone(), net.plug_in(None), entropy);
    server.unwrap_or_else(|why| panic!("the server does not start: {why}"))
}
