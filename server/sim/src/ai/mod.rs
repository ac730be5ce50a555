//! The AI, in two layers. A team's plan lists weighted options, which every unclaimed ship picks
//! from by itself. A commander, if the seat has one, gives orders on top as a player would.
//!
//! Both read their team's strategic view, and so know of other teams only what its players do.

mod chores;
mod commander;
mod detours;
mod explain;
mod fronts;
mod guesses;
mod motives;
mod spending;
mod swarm;
mod team_view;
mod trade;

pub(crate) use commander::AiOrder;
pub(crate) use explain::Explainer;
use legion::{Resources, system};
use myriad_protocol::{Strategic, Tick, Ticks};

use self::team_view::TeamView;

use crate::constants::MatchConstants;
use crate::plans::{TeamPlan, TeamPlans};
use crate::schedule::{ScheduleBuilder, Stage};
use crate::ships::{Census, Goal};
use crate::teams::Views;

/// Teams take turns, so that each plans twice a second.
const PERIOD: u32 = 15;

pub(crate) fn install(
    schedule: &mut ScheduleBuilder,
    resources: &mut Resources,
    constants: &MatchConstants,
) {
    resources.insert(TeamPlans(constants.chart.team_ids().map(|_| TeamPlan::default()).collect()));
    schedule.add_event::<AiOrder>(resources);
    schedule.add(Stage::Planning, plan_teams_system());
    schedule.add(Stage::Planning, commander::command_teams_system()).every(Ticks(PERIOD));
}

#[system]
fn plan_teams(
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] truth: &Strategic,
    #[resource] views: &Views,
    #[resource] census: &Census,
    #[resource] plans: &mut TeamPlans,
) {
    for (team, plan) in constants.chart.seat_ids().zip(&mut plans.0) {
        if !(now.0 + u32::from(team.0)).is_multiple_of(PERIOD) && !plan.production.is_empty() {
            continue;
        }
        let team_view = TeamView::new(constants, views.of(team, truth), team, *now);
        plan.fighters.clear();
        plan.workers.clear();
        match constants.swarms() {
            true => swarm::plan(&team_view, census, plan),
            false => fronts::plan(&team_view, plan),
        }
        if !team_view.autopilot.defence {
            chores::stand_down(&team_view, plan);
        }
        if constants.figures.ai.fronts.detours && !constants.swarms() {
            let friendly = Vec::from_iter(
                constants.chart.planet_ids().filter(|&it| team_view.is_friendly(it)),
            );
            plan.fighters.mind_enemies(|goal| detours::to(&team_view, &friendly, goal));
        }
        let open = team_view.view.wormholes.iter().filter(|wormhole| wormhole.is_open(*now));
        let ways = open
            .flat_map(|it| it.ways_through())
            .filter(|[entry, _]| team_view.is_friendly(entry.planet));
        plan.fighters.mind_wormholes(team_view.chart, ways.clone());
        plan.workers.mind_wormholes(team_view.chart, ways);
        if let Some(arena) = constants.arena {
            plan.fighters.clear();
            plan.fighters.offer(constants, Goal::Hold(arena), 1.0);
        }
    }
}
