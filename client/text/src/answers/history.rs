//! The match so far: its graphs as tables, and its events.

use std::fmt;

use myriad_protocol::history::Series;
use myriad_view::WarView;
use myriad_view::words::{minutes, plain};
use serde::Serialize;

use super::table::{LISTED_TEAMS, table};

/// The words give a graph at this many times, and only the latest events.
const TIMES: usize = 8;
const LISTED_EVENTS: usize = 20;

#[derive(Debug, Serialize)]
pub(crate) struct Graphs {
    /// The second of each sample.
    at: Vec<u32>,
    graphs: Vec<GraphRows>,
}

#[derive(Debug, Serialize)]
struct GraphRows {
    name: String,
    unit: String,
    /// The highest at present first.
    series: Vec<SeriesRow>,
}

#[derive(Debug, Serialize)]
struct SeriesRow {
    name: String,
    values: Vec<u32>,
}

#[derive(Debug, Serialize)]
pub(crate) struct EventRow {
    at: u32,
    planet: Option<String>,
    message: String,
}

impl Graphs {
    pub(crate) fn of(war: &WarView) -> Self {
        let history = &war.history;
        let row = |(place, series): (usize, &Series)| SeriesRow {
            name: match series {
                Series::Team(team) => war.team_name(*team),
                Series::Named { name, .. } => name.clone(),
            },
            values: history.samples().iter().map(|sample| sample.values[place]).collect(),
        };
        let graphs = history.graphs().iter().map(|graph| {
            let mut series: Vec<_> = history.lines(&graph.name).map(row).collect();
            series.sort_by_key(|row| std::cmp::Reverse(row.values.last().copied()));
            GraphRows { name: graph.name.clone(), unit: graph.unit.clone(), series }
        });
        let at = history.samples().iter().map(|sample| sample.tick.seconds() as u32).collect();
        Self { at, graphs: graphs.collect() }
    }
}

impl fmt::Display for Graphs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(last) = self.at.len().checked_sub(1) else {
            return write!(f, "No graphs have arrived yet.");
        };
        let mut picks: Vec<_> = (0..TIMES).map(|column| column * last / (TIMES - 1)).collect();
        picks.dedup();
        let cells = |first: &str, cell: &dyn Fn(usize) -> String| -> [String; TIMES + 1] {
            let mut cells = [first.into()].into_iter().chain(picks.iter().map(|&pick| cell(pick)));
            std::array::from_fn(|_| cells.next().unwrap_or_default())
        };
        for graph in &self.graphs {
            writeln!(f, "{}: {}", graph.name, graph.unit)?;
            let headings = cells("", &|pick| format!(">{}", minutes(self.at[pick])));
            let rows = graph.series.iter().take(LISTED_TEAMS);
            let rows = rows.map(|row| cells(&row.name, &|pick| row.values[pick].to_string()));
            table(f, headings.each_ref().map(String::as_str), rows)?;
        }
        Ok(())
    }
}

/// Oldest first.
pub(crate) fn events(war: &WarView) -> Vec<EventRow> {
    let rows = war.history.events().iter().filter_map(|event| {
        Some(EventRow {
            at: event.tick.seconds() as u32,
            planet: event.planet.map(|planet| war.name(planet).to_owned()),
            message: plain(event.sentence(&war.chart)?, |team| war.team_name(team)),
        })
    });
    rows.collect()
}

pub(crate) fn write_events(f: &mut fmt::Formatter<'_>, events: &[EventRow]) -> fmt::Result {
    if events.is_empty() {
        return write!(f, "Nothing has happened yet.");
    }
    let mut latest = events.iter().skip(events.len().saturating_sub(LISTED_EVENTS));
    latest.try_for_each(|event| writeln!(f, "[{}] {}.", minutes(event.at), event.message))
}
