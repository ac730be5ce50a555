//! A history on the wire: a frame that names the graphs, then one for each sample and event.

use std::collections::BTreeSet;

use super::{Event, Graph, History, Sample, Series};
use crate::frame::{self, Frame, Kind};
use crate::limits::is_label;
use crate::{Chart, DecodeError, TeamId, Ticks};

const GRAPHS: Kind = Kind(32);
const SAMPLE: Kind = Kind(33);
const EVENT: Kind = Kind(34);

/// Far more than a server sends. They bound what a dishonest one can make a client keep.
const MAX_SERIES: usize = 4096;
const MAX_SAMPLES: usize = 1024;

/// Appends the frame that starts a history afresh.
pub fn write_graphs(out: &mut Vec<u8>, graphs: &[Graph]) {
    frame::write_message(out, GRAPHS, &graphs);
}

/// Appends the frame for [`History::add_sample`].
pub fn write_sample(out: &mut Vec<u8>, period: Ticks, sample: &Sample) {
    frame::write_message(out, SAMPLE, &(period, sample));
}

pub fn write_event(out: &mut Vec<u8>, event: &Event) {
    frame::write_message(out, EVENT, event);
}

impl History {
    /// The history that a run of frames gives.
    pub fn from_frames(chart: &Chart, mut frames: &[u8]) -> Result<Self, DecodeError> {
        let mut history = Self::default();
        while !frames.is_empty() {
            history.apply(chart, frame::read(&mut frames)?)?;
        }
        Ok(history)
    }

    pub(crate) fn reads(kind: Kind) -> bool {
        [GRAPHS, SAMPLE, EVENT].contains(&kind)
    }

    /// Frames of other kinds are ignored.
    pub(crate) fn apply(&mut self, chart: &Chart, frame: Frame) -> Result<(), DecodeError> {
        let is_team = |team: &TeamId| team.index() < chart.teams.len();
        match frame.kind {
            GRAPHS => {
                let graphs: Vec<Graph> = frame.decode()?;
                let series = || graphs.iter().flat_map(|graph| &graph.series);
                check(graphs.len().max(series().count()) <= MAX_SERIES)?;
                check(graphs.iter().all(|graph| is_label(&graph.name) && is_label(&graph.unit)))?;
                // A graph is looked up by name, so namesakes would each get the lines of all.
                let names: BTreeSet<_> = graphs.iter().map(|graph| &graph.name).collect();
                check(names.len() == graphs.len())?;
                check(series().all(|series| match series {
                    Series::Team(team) => is_team(team),
                    Series::Named { name, .. } => is_label(name),
                }))?;
                *self = Self::new(graphs);
            }
            SAMPLE => {
                let (period, sample): (Ticks, Sample) = frame.decode()?;
                let series: usize = self.graphs.iter().map(|graph| graph.series.len()).sum();
                check(period.0 > 0 && sample.values.len() == series)?;
                check(self.samples.last().is_none_or(|last| last.tick < sample.tick))?;
                check(self.samples.len() < MAX_SAMPLES)?;
                self.add_sample(period, sample);
            }
            EVENT => {
                let event: Event = frame.decode()?;
                check(event.team.iter().chain(&event.other).all(is_team))?;
                check(event.planet.is_none_or(|planet| planet.index() < chart.planets.len()))?;
                self.add_event(event);
            }
            _ => {}
        }
        Ok(())
    }
}

fn check(holds: bool) -> Result<(), DecodeError> {
    holds.then_some(()).ok_or_else(|| DecodeError::malformed("the history contradicts itself"))
}
