//! Sends the history to one reader, from where it had got to, a little at a time.

use myriad_protocol::history::{self, Event, EventKind, Graph, Sample, Series};
use myriad_protocol::{AllianceId, Chart, TeamId, Tick};

use super::HistoryLog;

/// What a reader may know.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    /// Under fog, a player's. They are sent only its series until the match has ended.
    pub alliance: Option<AllianceId>,
    /// The tick of the reader's snapshot. Nothing later is sent.
    pub until: Tick,
}

/// How much of the history a reader has.
#[derive(Default)]
pub(crate) struct Bookmark {
    /// The alliance that the history was begun for, once it has been.
    begun_for: Option<Option<AllianceId>>,
    restarts: Option<u32>,
    next_sample: Tick,
    next_event: usize,
    /// Bytes sent beyond the reader's share, since a frame cannot be split.
    debt: usize,
}

/// The teams whose secrets a reader may know: those of one alliance, or all.
#[derive(Clone, Copy)]
struct Clearance<'a> {
    chart: &'a Chart,
    alliance: Option<AllianceId>,
}

impl HistoryLog {
    /// Appends what the reader lacks, at no more than `share` bytes a call on average.
    pub(crate) fn write(
        &self,
        bookmark: &mut Bookmark,
        scope: Scope,
        share: usize,
        out: &mut Vec<u8>,
    ) {
        let has_ended = self.ended.is_some_and(|end| end <= scope.until);
        let clearance =
            Clearance { chart: &self.info.chart, alliance: scope.alliance.filter(|_| !has_ended) };
        let start = out.len();
        while bookmark.debt + (out.len() - start) < share
            && self.write_next(bookmark, clearance, scope.until, out)
        {}
        bookmark.debt = (bookmark.debt + (out.len() - start)).saturating_sub(share);
    }

    /// Appends all that a spectator lacks.
    pub(crate) fn write_all(&self, bookmark: &mut Bookmark, until: Tick, out: &mut Vec<u8>) {
        self.write(bookmark, Scope { alliance: None, until }, usize::MAX, out);
    }

    /// False if the reader is up to date.
    fn write_next(
        &self,
        bookmark: &mut Bookmark,
        clearance: Clearance,
        until: Tick,
        out: &mut Vec<u8>,
    ) -> bool {
        let (graphs, samples) = (self.history.graphs(), self.history.samples());
        if (bookmark.begun_for, bookmark.restarts) != (Some(clearance.alliance), self.restarts) {
            let (begun_for, debt) = (Some(clearance.alliance), bookmark.debt);
            *bookmark =
                Bookmark { begun_for, restarts: self.restarts, debt, ..Bookmark::default() };
            history::write_graphs(out, &clearance.graphs(graphs));
            return true;
        }

        let next = samples.partition_point(|sample| sample.tick < bookmark.next_sample);
        if let Some(sample) = samples.get(next).filter(|sample| sample.tick <= until) {
            bookmark.next_sample = Tick(sample.tick.0 + 1);
            history::write_sample(out, self.history.period(), &clearance.sample(graphs, sample));
            return true;
        }

        let events = self.history.events();
        let forgotten = self.events_noted - events.len();
        let next = bookmark.next_event.saturating_sub(forgotten);
        let Some(event) = events.get(next).filter(|event| event.tick <= until) else {
            return false;
        };
        bookmark.next_event = forgotten + next + 1;
        if clearance.covers_event(event) {
            history::write_event(out, event);
        }
        true
    }
}

impl Clearance<'_> {
    fn covers(self, team: Option<TeamId>) -> bool {
        self.alliance.is_none() || self.alliance == team.map(|team| self.chart.team(team).alliance)
    }

    /// What fog never hides is announced to all. A battle's size and the lead tell of the unseen.
    fn covers_event(self, event: &Event) -> bool {
        match event.kind {
            EventKind::CAPTURE => self.covers(event.team) || self.covers(event.other),
            EventKind::DEFEAT | EventKind::COUNTDOWN | EventKind::COUNTDOWN_STOPPED => true,
            EventKind::WORMHOLES | EventKind::WAVE | EventKind::OVERRUN => true,
            _ => self.alliance.is_none(),
        }
    }

    fn graphs(self, graphs: &[Graph]) -> Vec<Graph> {
        let mut graphs = graphs.to_vec();
        for graph in &mut graphs {
            graph.series.retain(|series| self.covers(series.team()));
        }
        graphs.retain(|graph| !graph.series.is_empty());
        graphs
    }

    fn sample(self, graphs: &[Graph], sample: &Sample) -> Sample {
        let teams = graphs.iter().flat_map(|graph| &graph.series).map(Series::team);
        let known = teams.zip(&sample.values).filter(|&(team, _)| self.covers(team));
        Sample { tick: sample.tick, values: known.map(|(_, &value)| value).collect() }
    }
}
