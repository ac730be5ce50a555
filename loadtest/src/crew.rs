//! One thread of bots, which also measures whether it keeps up with them.
//!
//! Bots, their sockets and their QUIC drivers stay on the one thread, so a packet wakes no other.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use fastrand::Rng;
use myriad_session::{Network, Ways};
use tokio::task::JoinSet;

use crate::bot::Bot;
use crate::link;
use crate::plan::Part;
use crate::shared::{Shared, TestStage};

/// More bots on one socket overflow its buffer where the system caps that at 200 kB.
pub(crate) const BOTS_PER_SOCKET: usize = 32;
const PROBE_INTERVAL: Duration = Duration::from_millis(10);

/// Runs this crew's share of the bots on the calling thread, until they have all left.
pub(crate) fn work(shared: &Arc<Shared>, crew: u16) -> io::Result<()> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let (mut bots, mut networks) = (JoinSet::new(), Vec::<Network>::new());
        let plan = &shared.plan;
        let ours = (0..).zip(plan.parts()).skip(crew.into()).step_by(plan.threads.into());
        // A hub counts a socket as one guest, and allows it one guest's bytes.
        let is_at_hub = shared.invite.site().is_some_and(|site| site.room().is_some());
        let mut common = None;
        for (nth, (index, part)) in ours.enumerate() {
            let mut rng = Rng::with_seed(plan.bot_seed.rotate_left(32) ^ u64::from(index));
            let mut open = |kbit| {
                let network = link::network(shared.address, plan.faults, kbit, &mut rng)?;
                let network =
                    if plan.websocket { network.with_ways(Ways::WebSocket) } else { network };
                networks.push(network.clone());
                io::Result::Ok(network)
            };
            let network = match &common {
                _ if part == Part::Slow => open(Some(plan.slow_kbit))?,
                Some(network) if nth % BOTS_PER_SOCKET != 0 && !is_at_hub => {
                    Network::clone(network)
                }
                _ => common.insert(open(None)?).clone(),
            };
            bots.spawn(Bot::new(shared.clone(), part, index, rng).run(network));
        }
        // The probe is a task like the bots, so that it waits in the same queue.
        bots.spawn(probe(shared.clone()));
        bots.join_all().await;
        let draining = networks.into_iter().map(|network| async move { network.drain().await });
        draining.collect::<JoinSet<()>>().join_all().await;
        Ok(())
    })
}

/// Records how late a timer fires, every missed beat included, and the thread's share of a core.
async fn probe(shared: Arc<Shared>) {
    let mut stage = shared.stage.subscribe();
    let mut beats = tokio::time::interval(PROBE_INTERVAL);
    let mut window: Option<(Instant, Duration)> = None;
    while !matches!(*stage.borrow_and_update(), TestStage::Ending { .. }) {
        if let TestStage::Measuring { .. } = *stage.borrow() {
            window = Some((Instant::now(), ThreadTime::now().as_duration()));
        }
        loop {
            tokio::select! {
                biased;
                due = beats.tick() => {
                    let mut tally = shared.tally();
                    tally.recent.generator_lag_ms.add_ms(due.elapsed());
                    if window.is_some() {
                        tally.generator_lag_ms.add_ms(due.elapsed());
                    }
                }
                _ = stage.changed() => break,
            }
        }
    }
    if let Some((since, used_before)) = window {
        let used = ThreadTime::now().as_duration() - used_before;
        shared.tally().generator_loads.push(used.div_duration_f64(since.elapsed()));
    }
}
