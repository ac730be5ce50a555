//! Counts what a server spends, and tabulates it.

use std::time::Duration;

use cpu_time::ProcessTime;

use crate::Result;
use crate::recording::SNAPSHOTS_PER_SECOND;

pub(crate) const HEADING: &str = concat!(
    "                               Mbit/s   server CPU, ms a snapshot\n",
    "                    clients  a client        in all      a client",
);

/// The totals of one run, over all its clients.
#[derive(Default)]
pub(crate) struct Cost {
    pub(crate) snapshots: u32,
    pub(crate) bytes: u64,
    cpu: Duration,
}

impl Cost {
    /// Adds the CPU time of `work`. It is the whole process's, which does nothing else meanwhile,
    /// so that work handed to another thread is counted too.
    pub(crate) fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = ProcessTime::now();
        let result = work();
        self.cpu += start.elapsed();
        result
    }
}

/// One contender's runs, by ascending number of clients. It has at least one.
pub(crate) struct Series(Vec<Row>);

struct Row {
    clients: f64,
    mbit_per_client: f64,
    ms_per_snapshot: f64,
}

impl Series {
    /// Prints each row as it is ready, since a run can take minutes.
    pub(crate) fn measure(
        name: &str,
        clients: &[u16],
        serve: impl Fn(u16) -> Result<Cost>,
    ) -> Result<Self> {
        let row = |&count: &u16| {
            let cost = serve(count).map_err(|why| format!("{name}, {count} clients: {why}"))?;
            let (clients, snapshots) = (f64::from(count), f64::from(cost.snapshots));
            let seconds = snapshots / f64::from(SNAPSHOTS_PER_SECOND);
            let mbit = cost.bytes as f64 * 8e-6 / seconds / clients;
            let ms = cost.cpu.as_secs_f64() * 1000.0 / snapshots;
            println!("{name:20}{count:7}{mbit:10.2}{ms:14.3}{:14.3}", ms / clients);
            Ok(Row { clients, mbit_per_client: mbit, ms_per_snapshot: ms })
        };
        clients.iter().map(row).collect::<Result<_>>().map(Self)
    }

    pub(crate) fn mbit(&self) -> f64 {
        self.0[0].mbit_per_client
    }

    /// The slope between the fewest clients and the most, if those differ.
    pub(crate) fn marginal_ms(&self) -> Option<f64> {
        let [few, .., many] = &self.0[..] else { return None };
        Some((many.ms_per_snapshot - few.ms_per_snapshot) / (many.clients - few.clients))
    }
}
