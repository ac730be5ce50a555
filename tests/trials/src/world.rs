//! A server, its guests and the network between them, stepped together on tokio's paused clock.

use std::time::Duration;

use fastrand::Rng;
use myriad_host::admin::{Answer, Directive, PlayerEntry, PlayerList, Vitals};
use myriad_protocol::control::{Invite, Phase, Refusal};
use myriad_server::{ServerError, SteppedServer};
use myriad_sim::Simulation;
use myriad_store::save::Saves;
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep};
use tracing::info;

use crate::audit::{Audit, Ending, Mark, difference};
use crate::fixture::ServerFixture;
use crate::guest::{Conduct, Guest};
use crate::net::Net;
use crate::onlookers::Onlookers;

/// A frame at 60 Hz. QUIC's timers and the server's pacing run between the frames.
const STEP: Duration = Duration::from_millis(16);
/// A client may need 10 s to notice a drop, 8 s for a try that began too early, and 4 s to the next.
const RECOVERY: Duration = Duration::from_secs(30);
/// A sync takes up to this long, as on a busy hard disk.
const MOST_SYNC_MILLIS: u64 = 200;

type Pending = oneshot::Receiver<Result<Answer, Refusal>>;

pub(crate) struct World {
    pub(crate) rng: Rng,
    pub(crate) net: Net,
    pub(crate) guests: Vec<Guest>,
    pub(crate) onlookers: Option<Onlookers>,
    pub(crate) audit: Audit,
    /// Until then the server is down or, if it is up, its host's thread is stuck.
    pub(crate) host_absent_until: Instant,
    /// Until then no save is finished, and until then the disk is full.
    pub(crate) saves_stuck_until: Instant,
    pub(crate) disk_full_until: Instant,
    server: Option<SteppedServer>,
    invite: Invite,
    /// Of the last server, while there is none.
    ending: Ending,
    /// When the journal's sync that is under way is done.
    sync_done: Instant,
    /// Bans that the admin has yet to hear of, by key.
    bans: Vec<(String, Pending)>,
    /// Last, so that the folder outlives the server.
    pub(crate) fixture: ServerFixture,
}

/// Runs `trial` on one thread, on a clock that jumps ahead whenever every task waits.
pub(crate) fn simulate<T>(trial: impl Future<Output = T>) -> T {
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_time().start_paused(true).build().expect("a runtime").block_on(trial)
}

impl World {
    pub(crate) fn new(fixture: ServerFixture, net: Net, guests: Vec<Guest>, mut rng: Rng) -> Self {
        // The first epoch is the entropy, so one of the first rematches wraps it.
        let server = start(&fixture, &net, u64::MAX - rng.u64(..2)).expect("a sound disk");
        Self {
            invite: server.invite().clone(),
            server: Some(server),
            ending: Ending::Whole(None),
            sync_done: Instant::now(),
            bans: Vec::new(),
            saves_stuck_until: Instant::now(),
            disk_full_until: Instant::now(),
            host_absent_until: Instant::now(),
            onlookers: None,
            audit: Audit::default(),
            fixture,
            net,
            guests,
            rng,
        }
    }

    pub(crate) async fn step(&mut self) {
        sleep(STEP).await;
        self.net.deliver();
        self.fixture
            .disk
            .iter()
            .for_each(|disk| disk.set_full(Instant::now() < self.disk_full_until));
        if Instant::now() >= self.host_absent_until {
            self.step_server();
        }
        self.guests.iter_mut().for_each(|guest| guest.step(&self.invite, &mut self.audit));
        self.onlookers.iter_mut().for_each(|it| it.step(&mut self.audit));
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
        let mark = server.host().simulation().map(Mark::of);
        self.ending = server.stop().map_or(Ending::Killed, |()| Ending::Whole(mark));
        self.audit.promises.are_binding = false;
        self.host_absent_until = Instant::now() + pause;
    }

    /// The server ends without a word, perhaps in the middle of a save, and is started again after
    /// `pause`.
    pub(crate) fn crash_server(&mut self, pause: Duration, is_power_cut: bool) {
        let Some(mut server) = self.server.take() else { return };
        let (host, disk) =
            (server.host(), self.fixture.disk.as_ref().expect("a disk that can fail"));
        let is_whole =
            self.audit.promises.are_binding && !server.is_held() && host.phase() != Phase::Ended;
        self.ending = match is_power_cut {
            true => Ending::PowerCut,
            false if is_whole => Ending::Whole(host.simulation().map(Mark::of)),
            false => Ending::Killed,
        };
        if host.simulation().is_some() {
            self.guests.iter_mut().for_each(Guest::note_crash);
        }
        disk.fail(self.rng.u32(..6), u32::MAX);
        server.work_on_saves();
        disk.fail(0, 0);
        if is_power_cut {
            disk.cut_power(&mut self.rng);
        }
        self.net.unplug(None);
        self.audit.promises.are_binding = false;
        self.host_absent_until = Instant::now() + pause;
    }

    /// It does nothing while the server is down. The answer may take some steps.
    pub(crate) fn administer(&mut self, directive: Directive) -> Option<Pending> {
        let answer = self.server.as_mut()?.administer(directive);
        self.audit.rights.admin_has_acted = true;
        self.observe();
        Some(answer)
    }

    pub(crate) fn ban(&mut self, key: String) {
        let answer = self.administer(Directive::Ban { who: key.clone() });
        self.bans.extend(answer.map(|answer| (key, answer)));
    }

    /// Lets everybody who is here sit again.
    pub(crate) fn pardon(&mut self) {
        self.audit.rights.pardon();
        for who in Vec::from_iter(self.guests.iter().map(|guest| guest.identity.key().to_string()))
        {
            self.administer(Directive::Unban { who });
        }
    }

    pub(crate) fn vitals(&mut self) -> Option<Vitals> {
        match self.server.as_mut()?.administer(Directive::Status).try_recv() {
            Ok(Ok(Answer::Status(vitals))) => Some(vitals),
            other => unreachable!("{other:?}"),
        }
    }

    /// Those who are connected or have a seat.
    pub(crate) fn roster(&mut self) -> Vec<PlayerEntry> {
        roster_of(self.server.as_mut().expect("the server is up")).players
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
        let conducts = Vec::from_iter(self.guests.iter().map(|guest| guest.conduct));
        while !self.hold_still().await {
            self.guests.iter_mut().zip(&conducts).for_each(|(guest, &it)| guest.conduct = it);
        }
        self.audit.orders.balance();
        self.audit.tally.add("replicas compared in full", self.guests.len() as u64);
    }

    /// False if a request that was still on its way has shelved the paused match.
    async fn hold_still(&mut self) -> bool {
        self.await_no(RECOVERY * 3, |world| {
            let is_running = world.server().is_some_and(|it| it.host().phase().takes_orders());
            is_running
                .then(|| world.administer(Directive::Pause))
                .is_none()
                .then(|| "no match has begun".into())
        })
        .await;
        self.set_conduct(Conduct::Still);
        let is_shelved = |world: &Self| world.server().is_some() && world.simulation().is_none();
        self.await_no(RECOVERY, |world| {
            if is_shelved(world) {
                return None;
            }
            let roster = world.roster();
            let flaw =
                |guest: &Guest| Some(format!("{} {}", guest.name, world.flaw(guest, &roster)?));
            world.guests.iter().find_map(flaw)
        })
        .await;
        !is_shelved(self)
    }

    fn flaw(&self, guest: &Guest, roster: &[PlayerEntry]) -> Option<&'static str> {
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

    pub(crate) fn work_on_saves(&mut self) {
        for outcome in self.server.iter_mut().flat_map(SteppedServer::work_on_saves) {
            self.audit.tally.add(if outcome.is_ok() { "saves" } else { "saves failed" }, 1);
        }
    }

    fn step_server(&mut self) {
        if self.server.is_none() {
            match start(&self.fixture, &self.net, self.rng.u64(..)) {
                Ok(server) => {
                    self.audit.check_restart(self.ending, self.server.insert(server).host())
                }
                Err(why) => {
                    let is_the_disk_s =
                        self.audit.disk_has_failed && why.to_string().contains("input/output");
                    return assert!(is_the_disk_s, "the server does not start: {why}");
                }
            }
            self.observe();
        }
        let (server, now) = (self.server.as_mut().expect("it has started"), Instant::now());
        server.step();
        if now >= self.sync_done {
            server.work_on_journal();
            self.sync_done = now + Duration::from_millis(self.rng.u64(..MOST_SYNC_MILLIS));
        }
        if now >= self.saves_stuck_until && self.rng.u8(..4) == 0 {
            self.work_on_saves();
        }
        self.observe();
    }

    fn observe(&mut self) {
        let (Some(vitals), Some(server)) = (self.vitals(), &mut self.server) else { return };
        self.audit.promises.are_binding = vitals.disk.failure.is_none();
        self.bans.retain_mut(|(key, answer)| match answer.try_recv() {
            Ok(Ok(_)) => {
                self.audit.rights.note_ban(key.clone());
                false
            }
            answer => matches!(answer, Err(oneshot::error::TryRecvError::Empty)),
        });
        let roster = roster_of(server);
        self.audit.observe(server.host(), roster);
    }
}

fn roster_of(server: &mut SteppedServer) -> PlayerList {
    match server.administer(Directive::Players).try_recv() {
        Ok(Ok(Answer::Players(roster))) => roster,
        other => unreachable!("{other:?}"),
    }
}

fn start(fixture: &ServerFixture, net: &Net, entropy: u64) -> Result<SteppedServer, ServerError> {
    info!("the server starts");
    let saves = fixture.disk.clone().map(Saves::new);
    SteppedServer::start(fixture.options.clone(), net.plug_in(None), saves, entropy)
}
