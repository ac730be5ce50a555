//! Whose ages, titans, gates and truces are worth telling. With many teams, most are others' worries.

use myriad_protocol::TeamId;

use crate::WarView;

/// With more teams than this, a player cannot read the news of all.
pub(crate) const FEW_TEAMS: usize = 8;
/// With more than this, nor can a spectator.
const MANY_TEAMS: usize = 32;

/// By team.
pub(crate) struct Neighbourhood(Vec<bool>);

impl Neighbourhood {
    pub(crate) fn of(war: &WarView) -> Self {
        let teams = war.chart.teams.len();
        let has_all = teams <= if war.command().is_some() { FEW_TEAMS } else { MANY_TEAMS };
        let mut near = Vec::from_iter(war.chart.team_ids().map(|it| has_all || war.is_ally(it)));
        let next_door = war.own_planets().flat_map(|planet| &war.state.lanes[planet.index()]);
        next_door.filter_map(|&it| war.state.owner(it)).for_each(|it| near[it.index()] = true);
        Self(near)
    }

    pub(crate) fn has(&self, team: TeamId) -> bool {
        self.0[team.index()]
    }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::{AllianceId, Team};

    use super::*;
    use crate::fixture::*;

    #[test]
    fn among_many_teams_a_player_hears_of_those_next_door() {
        let mut chart = (*war().chart).clone();
        assert!(Neighbourhood::of(&war()).has(THEM));
        let stranger = chart.team(THEM).clone();
        chart.teams.extend((2..12).map(|id| Team { alliance: AllianceId(id), ..stranger.clone() }));
        let mut war = WarView::before_the_start(chart.into(), Some(US));
        war.state.planets[VEGA.index()].owner = Some(TeamId(5));

        let near = Neighbourhood::of(&war);
        assert_eq!(
            Vec::from_iter(war.chart.team_ids().filter(|&it| near.has(it))),
            [US, TeamId(5)]
        );
    }
}
