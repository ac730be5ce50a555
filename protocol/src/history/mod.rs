//! The story of a match so far: graphs over time, and the events worth telling.
//!
//! It is bounded, however long the match runs. The server keeps one, and sends it to each viewer
//! from the beginning, so that a late joiner has all of it.

mod event;
mod wire;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

pub use self::event::{Event, EventKind, Word};
pub use self::wire::{write_event, write_graphs, write_sample};
use crate::{TeamId, Tick, Ticks};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    graphs: Vec<Graph>,
    period: Ticks,
    samples: Vec<Sample>,
    events: VecDeque<Event>,
}

/// One quantity over time. A client draws whichever graphs it is sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Graph {
    /// `territory`, `fleet`, `economy`, or that of a rule switch.
    pub name: String,
    /// What its values count, such as `planets`.
    pub unit: String,
    pub series: Vec<Series>,
}

/// What one line of a graph stands for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Series {
    Team(TeamId),
    /// Anything else, with a colour in sRGB.
    Named {
        name: String,
        colour: [u8; 3],
    },
}

/// The value of every series at one time, graph after graph.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sample {
    pub tick: Tick,
    pub values: Vec<u32>,
}

impl History {
    /// Beyond this many, the oldest event is forgotten.
    const MAX_EVENTS: usize = 1024;

    pub fn new(graphs: Vec<Graph>) -> Self {
        Self { graphs, ..Self::default() }
    }

    pub fn graphs(&self) -> &[Graph] {
        &self.graphs
    }

    /// Oldest first. All but the latest are at multiples of [`Self::period`].
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    pub fn period(&self) -> Ticks {
        self.period
    }

    /// Oldest first.
    pub fn events(&self) -> &VecDeque<Event> {
        &self.events
    }

    /// Each series of the named graph, with its place in [`Sample::values`].
    pub fn lines(&self, graph: &str) -> impl Iterator<Item = (usize, &Series)> {
        let all = self.graphs.iter().flat_map(|it| it.series.iter().map(move |line| (it, line)));
        all.enumerate().filter(move |(_, (it, _))| it.name == graph).map(|(at, it)| (at, it.1))
    }

    /// Forgets the samples that are not at a multiple of `period`, and then adds `sample`. That
    /// keeps the latest figures in the graphs, and doubling the period halves a history.
    pub fn add_sample(&mut self, period: Ticks, sample: Sample) {
        self.period = period;
        self.samples.retain(|old| old.tick.0.is_multiple_of(period.0));
        self.samples.push(sample);
    }

    pub fn add_event(&mut self, event: Event) {
        if self.events.len() == Self::MAX_EVENTS {
            self.events.pop_front();
        }
        self.events.push_back(event);
    }
}

impl Series {
    pub fn named(name: &str, colour: [u8; 3]) -> Self {
        Self::Named { name: name.into(), colour }
    }

    pub fn team(&self) -> Option<TeamId> {
        match *self {
            Self::Team(team) => Some(team),
            Self::Named { .. } => None,
        }
    }
}
