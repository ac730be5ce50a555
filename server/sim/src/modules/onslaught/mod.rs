//! The onslaught module: the seats are allies, and hold out against waves from the rim.
//!
//! The waves are an outsider, a team without a seat. Everybody may know all of this module's state.

mod lair;
mod march;
mod rules;
mod waves;

use legion::system;
use myriad_protocol::{
    Empires, Ending, Horde, Outcome, PlanetId, Queen, Strategic, Survival, Tick, Ticks,
};
pub(crate) use rules::OnslaughtRules;

use crate::constants::MatchConstants;
use crate::module::{Advice, Draft, Installer, Module, Outsider};
use crate::schedule::{Outbox, Stage};
use crate::ships::{Census, Launch};
use crate::standing::view::PERIOD;
use crate::toml_file::Fault;

/// Before this, the wave that is already here matters more to the AI than the next.
const WARNING: Ticks = Ticks(35 * Ticks::SECOND.0);

impl Module for OnslaughtRules {
    fn is_on(&self) -> bool {
        self.enabled
    }

    fn install(&self, installer: &mut Installer) {
        installer.insert(self.clone());
        let horde = lair::at_the_start(installer.chart(), self);
        if self.has_lair() {
            installer.keep("onslaught.horde", horde);
            installer.publish::<Horde>();
            installer.add(Stage::Arrivals, lair::found_nests_system());
            (installer.add(Stage::Aftermath, lair::watch_lair_system()).every(Ticks::SECOND))
                .after("judge")
                .before("keep_score");
        } else {
            installer.insert(horde);
        }
        installer.add(Stage::Aftermath, keep_score_system()).every(PERIOD).after("judge");
        installer.add(Stage::Aftermath, send_waves_system()).every(PERIOD).after("keep_score");
        (installer.add(Stage::Aftermath, march::march_waves_system()).every(Ticks::SECOND))
            .after("send_waves");
    }

    fn check(&self) -> Result<(), Fault> {
        self.check_figures()
    }

    fn draft(&self, draft: &mut Draft) -> Result<(), String> {
        self.check_names(&draft.chart)
    }

    fn outsider(&self) -> Option<Outsider> {
        Some(Outsider { name: "horde", colour: [214, 48, 232] })
    }

    fn advise(&self, view: &Strategic, planet: PlanetId, now: Tick) -> Advice {
        let soon = view.next_wave.iter().filter(|wave| wave.arrives.since(now) < WARNING);
        let fronts = soon.flat_map(|wave| &wave.fronts).filter(|front| front.planet == planet);
        Advice { threat: fronts.map(|it| it.might.strength as f32).sum(), ..Advice::default() }
    }
}

/// Launches the wave that is due, which earns each defender a boon, and announces the next.
#[system]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
fn send_waves(
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] rules: &OnslaughtRules,
    #[resource] census: &Census,
    #[resource] horde: &Horde,
    #[resource] empires: &mut Empires,
    #[resource] view: &mut Strategic,
    #[resource] launches: &mut Outbox<Launch>,
) {
    let Some(team) = constants.chart.outsider() else { return };
    view.next_wave = match view.next_wave.take() {
        _ if view.standing.outcome.is_some() => None,
        None => Some(waves::plan(constants, rules, horde, 1)),
        Some(wave) if *now >= wave.arrives => {
            let room = constants.figures.limits.ships.saturating_sub(census.ships());
            waves::launch(constants, &wave, team, room, launches);
            if wave.number == rules.queen.wave {
                launches.send(waves::queen(constants, rules, &wave, team));
            }
            for empire in empires.teams.iter_mut().take(team.index()).filter(|_| rules.boons) {
                empire.boons_due = empire.boons_due.saturating_add(1);
            }
            Some(waves::plan(constants, rules, horde, wave.number + 1))
        }
        awaited => awaited,
    };
}

#[system]
fn keep_score(
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] rules: &OnslaughtRules,
    #[resource] horde: &Horde,
    #[resource] view: &mut Strategic,
) {
    if view.standing.outcome.is_some() {
        return;
    }
    let chart = &constants.chart;
    let seconds = now.seconds() as u32;
    let waves = view.next_wave.as_ref().map_or(0, |next| next.number.saturating_sub(2));
    let kills: u32 = chart.seat_ids().map(|team| view.scores[team.index()].kills).sum();
    // Waves grow with the seats, so kills are shared, and scores compare across numbers of them.
    let kill_points = kills as f32 * rules.kill_points / chart.seat_ids().len() as f32;
    let points = [seconds, waves.saturating_mul(rules.wave_points), kill_points as u32];
    let homes = march::homes_held(chart, view).count() as u32;
    view.survival = Some(Survival { seconds, waves, kills, points, homes });
    if homes == 0 {
        let have_won = matches!(horde.queen, Some(Queen::Slain { .. }));
        let winners = chart.seat_ids().filter(|_| have_won).collect();
        let outcome = Outcome { winners, ended_by: Ending::Overrun, at: *now };
        view.standing.outcome = Some(outcome);
    }
}
