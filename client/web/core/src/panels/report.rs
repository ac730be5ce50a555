//! The report's open tab, and the verdict that heads it once the match is over.

use std::cmp::Reverse;

use myriad_protocol::TeamId;
use myriad_protocol::history::{Graph, Series};
use myriad_view::WarView;
use myriad_view::standings::{self, COLUMNS, Verdict, figures, ranking, turning_points};
use myriad_view::words::title;
use serde::Serialize;
use tsify::Tsify;

use super::standings::TeamRow;
use super::watching::EventLine;
use crate::command::ReportTab;
use crate::parts::Phrase;
use crate::viewer::Viewer;

/// More lines than this cannot be told apart.
const MOST_LINES: usize = 16;
const MOST_EVENTS: usize = 200;
/// Planets are shares of one whole, and so few that level teams' lines would hide each other.
const STACKED: &str = "territory";

#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(tag = "tab", rename_all = "camelCase")]
pub(crate) enum Report {
    /// Each column has a heading and a meaning.
    Scores {
        columns: Vec<(&'static str, &'static str)>,
        rows: Vec<ScoreRow>,
    },
    /// Each line has a value for each of `seconds`.
    Graphs {
        seconds: Vec<f32>,
        plots: Vec<Plot>,
    },
    Events {
        lines: Vec<EventLine>,
    },
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(crate) struct ScoreRow {
    who: TeamRow,
    /// As it is written, and as it is sorted.
    figures: Vec<(String, u32)>,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Plot {
    name: String,
    unit: String,
    is_stacked: bool,
    /// The viewer's own team first, then the highest at present.
    lines: Vec<PlotLine>,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
struct PlotLine {
    name: String,
    team: Option<TeamId>,
    colour: [u8; 3],
    values: Vec<u32>,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Results {
    heading: Phrase,
    story: String,
    turning_points: Vec<EventLine>,
    /// What the button that goes on says.
    encore: &'static str,
    /// `None` unless the player has won.
    feat: Option<Feat>,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
struct Feat {
    preset: String,
    seed: String,
    seconds: u32,
}

impl Report {
    pub(super) fn of(viewer: &Viewer, war: &WarView) -> Option<Self> {
        let (session, lobby) = (&*viewer.session, viewer.session.lobby()?);
        Some(match viewer.report? {
            ReportTab::Scores => {
                let rows = ranking(war).into_iter().map(|team| ScoreRow {
                    who: TeamRow::of(session, lobby, war, team),
                    figures: figures(war, team).map(|it| (it.text(), it.total())).into(),
                });
                Self::Scores { columns: COLUMNS.into(), rows: rows.collect() }
            }
            ReportTab::Graphs => Self::Graphs {
                seconds: war.history.samples().iter().map(|it| it.tick.seconds()).collect(),
                plots: war.history.graphs().iter().map(|graph| Plot::of(war, graph)).collect(),
            },
            ReportTab::Events => {
                Self::Events { lines: EventLine::latest(war).take(MOST_EVENTS).collect() }
            }
        })
    }
}

impl Plot {
    fn of(war: &WarView, graph: &Graph) -> Self {
        let lines = war.history.lines(&graph.name).map(|(place, series)| {
            let (name, colour) = match series {
                Series::Team(team) => (war.team_title(*team), war.chart.team(*team).colour),
                Series::Named { name, colour } => (title(name), *colour),
            };
            let values = war.history.samples().iter().map(|sample| sample.values[place]).collect();
            PlotLine { name, team: series.team(), colour, values }
        });
        let mut lines: Vec<_> = lines.collect();
        lines.sort_by_key(|line| {
            Reverse((war.team.is_some() && line.team == war.team, line.values.last().copied()))
        });
        lines.truncate(MOST_LINES);
        let is_stacked = graph.name == STACKED;
        Self { name: title(&graph.name), unit: graph.unit.clone(), is_stacked, lines }
    }
}

impl Results {
    pub(super) fn of(war: &WarView) -> Option<Self> {
        let verdict = Verdict::of(war)?;
        let feat = standings::Feat::of(war);
        Some(Self {
            heading: verdict.heading().into(),
            story: verdict.story(war),
            turning_points: turning_points(war)
                .iter()
                .filter_map(|it| EventLine::of(war, it))
                .collect(),
            encore: verdict.encore(war),
            feat: feat.map(|it| Feat {
                preset: it.preset,
                seed: it.seed.to_string(),
                seconds: it.seconds,
            }),
        })
    }
}
