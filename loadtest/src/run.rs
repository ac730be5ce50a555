//! Conducts one load test: ramp, warm-up, measurement and goodbyes.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::thread::ScopedJoinHandle;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use myriad_protocol::control::Invite;
use myriad_session::JoinError;

use crate::report::RunLog;
use crate::shared::{LAST_WORD_TIMEOUT, SETTLE_TIMEOUT, Shared, TestStage};
use crate::tally::{Mishap, Tally};
use crate::{Plan, Report, Second, TestedServer, crew};

const POLL_INTERVAL: Duration = Duration::from_millis(50);
const SECOND: Duration = Duration::from_secs(1);

/// Follows a test as it runs.
pub trait Observer {
    /// Called once a second.
    fn progress(&mut self, progress: Progress);

    /// Called with the report of each of [`find_max`](crate::find_max)'s trials.
    fn tried(&mut self, report: &Report);

    /// Whether to cut the test short. It is asked many times a second.
    fn interrupted(&self) -> bool;
}

/// Where a test stands.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    pub plan: &'a Plan,
    pub step: Step,
    /// How long the step has lasted so far.
    pub elapsed: Duration,
    pub second: &'a Second,
}

/// The parts of a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Joining,
    WarmingUp,
    Measuring,
}

/// Runs `plan` against `target`, blocking until it is over. Whatever the server does ends up in
/// the report; an error means that this computer refused a thread or a socket.
pub fn run(plan: &Plan, target: &TestedServer, observer: &mut impl Observer) -> io::Result<Report> {
    let sockets = (plan.bots() as usize).div_ceil(crew::BOTS_PER_SOCKET);
    let threads = usize::from(plan.threads).min(sockets).max(1) as u16;
    let plan = Plan { ramp: Some(plan.ramp()), threads, ..plan.clone() };
    let Some(address) = look_up(&target.invite) else {
        let why = JoinError::UnknownHost { host: target.invite.host().into() }.to_string();
        let mishaps = [(Mishap::NotAdmitted(why), plan.bots())].into();
        let tally = Tally { mishaps, ..Tally::default() };
        return Ok(Report::new(&plan, target, &tally, RunLog::default()));
    };
    let shared = Arc::new(Shared::new(plan, &target.invite, address));

    let course = std::thread::scope(|scope| {
        let shared = &shared;
        let spawn = |number| {
            let thread = std::thread::Builder::new().name(format!("myriad-bots-{number}"));
            thread.spawn_scoped(scope, move || crew::work(shared, number))
        };
        let crews = (0..shared.plan.threads).map(spawn).collect::<io::Result<Vec<_>>>();
        let course = crews.as_ref().map(|crews| Conductor::conduct(shared, crews, observer));
        let course = course.unwrap_or_default();
        let wait_until = course.completed.then(|| Instant::now() + LAST_WORD_TIMEOUT);
        shared.stage.send_replace(TestStage::Ending { wait_until });
        for crew in crews? {
            crew.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        }
        io::Result::Ok(course)
    })?;
    Ok(Report::new(&shared.plan, target, &shared.tally(), course))
}

/// Every bot uses the same address. IPv4 is preferred, as every server listens on it by default.
fn look_up(invite: &Invite) -> Option<SocketAddr> {
    let addresses = std::net::ToSocketAddrs::to_socket_addrs(&(invite.host(), invite.port()));
    addresses.ok()?.min_by_key(SocketAddr::is_ipv6)
}

struct Conductor<'a, O> {
    shared: &'a Shared,
    crews: &'a [ScopedJoinHandle<'a, io::Result<()>>],
    observer: &'a mut O,
    next_second: Instant,
    course: RunLog,
}

impl<'a, O: Observer> Conductor<'a, O> {
    fn conduct(
        shared: &'a Shared,
        crews: &'a [ScopedJoinHandle<'a, io::Result<()>>],
        observer: &'a mut O,
    ) -> RunLog {
        let (next_second, course) = (shared.started + SECOND, RunLog::default());
        let mut conductor = Self { shared, crews, observer, next_second, course };
        if conductor.gather() && conductor.pass(Step::WarmingUp, shared.plan.warmup, |_| false) {
            conductor.measure();
        }
        conductor.course
    }

    fn gather(&mut self) -> bool {
        let (bots, limit) = (self.shared.plan.bots(), self.shared.plan.ramp() + SETTLE_TIMEOUT);
        if !self.pass(Step::Joining, limit, |tally| tally.settled == bots) {
            return false;
        }
        self.course.never_settled = bots - self.shared.tally().settled;
        self.course.never_settled == 0
    }

    fn measure(&mut self) {
        let (since, cpu) = (Instant::now(), ProcessTime::now());
        self.shared.tally().clock.start(self.shared.plan.longest_hiccup(), since);
        self.shared.stage.send_replace(TestStage::Measuring { since });
        self.course.completed = self.pass(Step::Measuring, self.shared.plan.duration, |_| false);
        self.course.pace = self.shared.tally().clock.stop(Instant::now());
        self.course.measured = since.elapsed();
        self.course.process_cpu = cpu.elapsed();
    }

    /// Keeps the timeline until `limit` has passed or the step is `done`. False if the test ends.
    fn pass(&mut self, step: Step, limit: Duration, done: impl Fn(&Tally) -> bool) -> bool {
        let since = Instant::now();
        loop {
            if Instant::now() >= self.next_second {
                self.record_second(step, since.elapsed());
            }
            self.course.interrupted = self.observer.interrupted();
            let tally = self.shared.tally();
            let nobody_left = tally.gone == self.shared.plan.healthy();
            let crew_failed = self.crews.iter().any(ScopedJoinHandle::is_finished);
            if self.course.interrupted || nobody_left || crew_failed || tally.called_off {
                return false;
            }
            let left = limit.saturating_sub(since.elapsed());
            if left.is_zero() || done(&tally) {
                return true;
            }
            drop(tally);
            let to_next_second = self.next_second.saturating_duration_since(Instant::now());
            std::thread::sleep(left.min(to_next_second).min(POLL_INTERVAL));
        }
    }

    fn record_second(&mut self, step: Step, elapsed: Duration) {
        let now = Instant::now();
        let at = now - self.shared.started;
        self.next_second = self.shared.started + Duration::from_secs(at.as_secs() + 1);
        let second = self.shared.tally().take_second(at, step == Step::Measuring, now);
        let progress = Progress { plan: &self.shared.plan, step, elapsed, second: &second };
        self.observer.progress(progress);
        self.course.timeline.push(second);
    }
}
