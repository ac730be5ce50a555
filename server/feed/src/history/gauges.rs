//! What the graphs measure.

use myriad_protocol::history::{Graph, Series};
use myriad_protocol::{Score, Species, Strategic};

use crate::MatchInfo;

/// The graphs of a match, and their present values. The graphs must stay the same all match long.
#[derive(Default)]
pub(super) struct Readings {
    pub graphs: Vec<Graph>,
    pub values: Vec<u32>,
}

impl Readings {
    fn add(&mut self, name: &str, unit: &str, lines: impl IntoIterator<Item = (Series, u32)>) {
        let (series, values): (_, Vec<_>) = lines.into_iter().unzip();
        self.graphs.push(Graph { name: name.into(), unit: unit.into(), series });
        self.values.extend(values);
    }
}

pub(super) fn read(info: &MatchInfo, state: &Strategic) -> Readings {
    let by_team = |figure: fn(&Score) -> u32| {
        info.chart.team_ids().map(Series::Team).zip(state.scores.iter().map(figure))
    };
    let income = |score: &Score| score.income.into_iter().fold(0, u32::saturating_add);

    let mut readings = Readings::default();
    readings.add("territory", "planets", by_team(|score| score.planets));
    readings.add("fleet", "fighting strength", by_team(|score| score.fighters.strength));
    readings.add("economy", "resources a second", by_team(income));
    if info.has_wildlife {
        let line =
            |it: Species| (Series::named(it.plural(), it.colour()), state.wildlife.count(it));
        readings.add("wildlife", "creatures", Species::ALL.map(line));
    }
    readings
}
