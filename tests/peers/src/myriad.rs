//! Serves the war with Myriad's feeds.
//!
//! The war is simulated again, untimed, and its hash is checked against
//! the recording's. The bytes include the strategic state, history, shots and checksums.

use std::time::Duration;

use myriad_feed::{Budget, ViewerId};
use myriad_host::SimulationFeeds;
use myriad_protocol::{Epoch, Replica, ReplicaReport, Ship, TICKS_PER_SECOND, snapshot};
use myriad_sim::Simulation;

use crate::Result;
use crate::cost::Cost;
use crate::recording::{Recording, TICKS_PER_SNAPSHOT};

const EPOCH: Epoch = Epoch(1);
/// Far more than any war needs.
const UNLIMITED_KBIT: u32 = 1_000_000;
const ROUND_TRIP: Duration = Duration::from_millis(1);

pub(crate) fn serve(war: &Recording, clients: u16) -> Result<Cost> {
    let mut simulation = Simulation::new(&war.setup, 1)?;
    let mut feeds = SimulationFeeds::new(&mut simulation, EPOCH);
    for id in 0..clients {
        feeds.add_viewer(ViewerId(id.into()), Budget::from_kbit(UNLIMITED_KBIT));
    }
    // The last viewer decodes its stream. The others report theirs as applied, unread.
    let (mut replica, decoder) = (Replica::new(), ViewerId(u64::from(clients) - 1));
    let chart_bytes = snapshot::chart_frame(EPOCH, simulation.chart()).len() as u64;
    let mut received = vec![0; clients.into()];

    let mut cost = Cost::default();
    for frame in 0..war.frames.len() {
        if frame == war.lead_in {
            cost = Cost::default();
            let (held, due) = (replica.ship_count(), simulation.ships() as usize);
            if held != due {
                return Err(format!("only {held} of {due} ships had come; raise --lead-in").into());
            }
        }
        for _ in 0..TICKS_PER_SNAPSHOT {
            simulation.step();
            let now = Duration::from_secs(simulation.tick().0.into()) / TICKS_PER_SECOND;
            let parcels = cost.time(|| feeds.publish(&mut simulation, now));

            let mut reports = Vec::new();
            for parcel in &parcels {
                let shots = parcel.shots.as_ref().map_or(0, |shots| shots.len());
                cost.bytes += (parcel.stream.len() + shots) as u64;
                if parcel.viewer == decoder {
                    replica.feed(&parcel.stream)?;
                }
                let total = &mut received[parcel.viewer.0 as usize];
                *total += parcel.stream.len() as u64;
                let applied = total.saturating_sub(chart_bytes);
                reports.push((
                    parcel.viewer,
                    ReplicaReport { epoch: EPOCH, applied, damaged: Vec::new() },
                ));
            }
            cost.time(|| {
                drop(parcels);
                for (viewer, report) in &reports {
                    feeds.report(*viewer, report, ROUND_TRIP);
                }
            });
        }
        cost.snapshots += 1;
    }

    if simulation.state_hash() != war.state_hash {
        return Err("the war went differently from its recording".into());
    }
    if received.iter().any(|&bytes| bytes != received[0]) {
        return Err("the clients were sent different streams, so one proves nothing".into());
    }
    let whole =
        |s: &Ship| (s.course.words(), s.team, s.kind, s.mark, s.health.fraction().to_bits());
    war.check(replica.ships().map(|(_, ship)| whole(ship)), whole)?;
    Ok(cost)
}
