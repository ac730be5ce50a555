//! The list of the player's fleets and planets, most threatened first.

use std::cmp::Reverse;

use myriad_protocol::{FleetTask, PlanetId, Source, TeamId};

use super::{Convoy, fleet_task, is_garrison};
use crate::WarView;
use crate::news::Threat;
use crate::words::{Phrase, Tone, brief, grouped, title};

/// At these odds against it, a planet's note turns from a warning to an alarm.
const DIRE_ODDS: f32 = 0.8;

pub struct Entry {
    pub thing: Source,
    pub name: String,
    pub strength: u32,
    /// What a fleet is doing, or what threatens a planet.
    pub note: Option<Phrase>,
    odds: f32,
}

impl Entry {
    /// Whether it is worth a row where there is room for only a few.
    pub fn is_urgent(&self) -> bool {
        matches!(self.thing, Source::Fleet(_)) || self.odds > 0.0
    }
}

/// The entries under each heading. A fleet that only holds must not push a threatened planet out
/// of sight, so those come last.
pub fn sections(war: &WarView, team: TeamId) -> Vec<(&'static str, Vec<Entry>)> {
    let fleets = |are_holding: bool| -> Vec<Entry> {
        let own = war.own_fleets().filter(|(_, it)| (it.task == FleetTask::Holding) == are_holding);
        let convoys = (own.filter(|(_, fleet)| !is_garrison(war, fleet)))
            .filter_map(|(id, _)| Convoy::of(war, id).filter(|it| it.leader().0 == id));
        convoys.map(|convoy| fleet_entry(war, &convoy)).collect()
    };
    let planets = war.own_planets().map(|planet| planet_entry(war, planet, team)).collect();
    let mut sections =
        vec![("Fleets", fleets(false)), ("Planets", planets), ("Holding", fleets(true))];
    sections.retain(|(_, entries)| !entries.is_empty());
    for (_, entries) in &mut sections {
        entries.sort_by_key(|entry| Reverse(entry.odds.to_bits()));
    }
    sections
}

/// "Supply 129 of 800", as a warning once the factories are about to stop.
pub fn supply(war: &WarView, team: TeamId) -> Phrase {
    let score = &war.state.scores[team.index()];
    let is_full = score.supply_used.saturating_mul(20) >= score.supply_cap.saturating_mul(19);
    let text = format!("Supply {} of {}", grouped(score.supply_used), grouped(score.supply_cap));
    (text, if is_full { Tone::Warning } else { Tone::Normal })
}

fn fleet_entry(war: &WarView, convoy: &Convoy) -> Entry {
    let (id, fleet) = convoy.leader();
    let mut task = title(&fleet_task(war, fleet));
    if !fleet.onward.is_empty() {
        task += &format!(", then {}", war.name(fleet.target()));
    }
    let tone = if fleet.task == FleetTask::Attacking { Tone::Warning } else { Tone::Quiet };
    Entry {
        thing: Source::Fleet(id),
        name: fleet.name() + if fleet.author.is_none() { " · AI" } else { "" },
        strength: convoy.might().strength,
        note: Some((task, tone)),
        odds: Threat::at(war, fleet.next, fleet.team).odds(),
    }
}

fn planet_entry(war: &WarView, planet: PlanetId, team: TeamId) -> Entry {
    let threat = Threat::at(war, planet, team);
    let is_held = war.own_fleets().any(|(_, it)| it.next == planet && is_garrison(war, it));
    let held = is_held.then(|| ("held".into(), Tone::Quiet));
    let stationed = war.stationed(planet, |other| war.chart.allied(other, team));
    let turrets = war.state.turrets(&war.chart, planet).strength;
    let guns = (turrets > 0).then(|| (brief(turrets) + " in turrets", Tone::Quiet));
    let tone = if threat.odds() > DIRE_ODDS { Tone::Bad } else { Tone::Warning };
    Entry {
        thing: Source::Planet(planet),
        name: war.name(planet).into(),
        // As on its plate.
        strength: stationed.strength.saturating_add(turrets),
        note: (threat.hostile.ships > 0)
            .then(|| (brief(threat.hostile.strength) + " hostile", tone))
            .or(held)
            .or(guns),
        odds: threat.odds(),
    }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::{Fleet, FleetId};

    use super::*;
    use crate::fixture::*;

    #[test]
    fn a_threatened_planet_comes_before_a_safe_one_and_a_holding_fleet() {
        let mut war = war();
        war.state.planets[VEGA.index()].owner = Some(US);
        war.state.forces[VEGA.index()].push(force(THEM, 40));
        // The second is part of a garrison.
        for (id, at) in [(1, ORION), (2, MIRA)] {
            let holding = Fleet { task: FleetTask::Holding, ..fleet(US, 10, at) };
            war.state.fleets.insert(FleetId(id), holding);
        }

        let entries = Vec::from_iter(sections(&war, US).into_iter().flat_map(|(_, it)| it));

        let things = Vec::from_iter(entries.iter().map(|entry| entry.thing));
        assert_eq!(things, [Source::Planet(VEGA), Source::Planet(MIRA), Source::Fleet(FleetId(1))]);
        assert_eq!(entries[0].note, Some(("40 hostile".into(), Tone::Bad)));
    }
}
