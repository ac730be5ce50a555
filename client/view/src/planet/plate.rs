//! What the plate under a planet says.

use myriad_protocol::{PlanetId, Seen, TeamId};

use super::traffic::Traffic;
use crate::WarView;
use crate::words::{Phrase, Tone, brief, minutes, roman};

/// Nobody reads more, and they would hide the war.
pub const MOST_PLATES: usize = 64;
/// A planet counts as contested when two teams each have this many fighters there.
const SKIRMISH: u32 = 20;

/// How much a plate says. It says less where there is no room.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum PlateSize {
    Name,
    Figures,
    Full,
}

/// The most that is worth saying from afar. A spectator came to see ships and has no order to
/// weigh, so is told less.
pub fn size_from_afar(
    war: &WarView,
    traffic: &Traffic,
    planet: PlanetId,
    planets_in_view: usize,
) -> Option<PlateSize> {
    let forces = &war.state.forces[planet.index()];
    let contested = forces.iter().filter(|force| force.fighters.ships >= SKIRMISH).count() > 1;
    let quiet = forces.is_empty()
        && war.state.turrets(&war.chart, planet).ships == 0
        && traffic.inbound(planet).next().is_none()
        && !is_remembered(war, planet);
    match war.command() {
        Some(_) if quiet => Some(PlateSize::Name),
        Some(_) => Some(PlateSize::Figures),
        None if planets_in_view > 2 * MOST_PLATES => None,
        None if contested && war.chart.flat && planets_in_view <= MOST_PLATES => {
            Some(PlateSize::Figures)
        }
        None => Some(PlateSize::Name),
    }
}

/// What development puts after the planet's name: " II", or nothing.
pub fn level(war: &WarView, planet: PlanetId) -> String {
    match war.empires.province(planet).level {
        0 => String::new(),
        level => format!(" {}", roman(level.into())),
    }
}

/// What a landmark and mods put after the planet's name: " · Foundry", or nothing.
pub fn tags(war: &WarView, planet: PlanetId) -> String {
    let marks = war.mods.iter().flat_map(|board| &board.marks).filter(|mark| mark.0 == planet);
    let landmark = war.empires.province(planet).landmark.map(|it| format!(" · {it:?}"));
    let nest = war.horde.iter().any(|it| it.nests.contains(&planet)).then(|| " · Nest".into());
    landmark.or(nest).into_iter().chain(marks.map(|(_, label)| format!(" · {label}"))).collect()
}

/// Whether a planet is out of sight, and remembered as anything but empty and unclaimed.
pub fn is_remembered(war: &WarView, planet: PlanetId) -> bool {
    match war.state.seen(planet) {
        Seen::Last { enemies, .. } => enemies.ships > 0 || war.state.owner(planet).is_some(),
        Seen::Now | Seen::Never => false,
    }
}

/// "420+80 v 300": friendly strength, turrets included, then hostile, each followed by what is on its
/// way. To a spectator, the owner is the friend. Under fog, "840?" follows for the enemies last seen.
pub fn strengths(war: &WarView, traffic: &Traffic, planet: PlanetId) -> Vec<Phrase> {
    let inbound: Vec<_> = traffic.inbound(planet).map(|it| (it.might.strength, it.team)).collect();
    let (owner, turrets) =
        (war.state.owner(planet), war.state.turrets(&war.chart, planet).strength);
    let strongest = |side: &dyn Fn(TeamId) -> bool| {
        let present =
            war.state.forces[planet.index()].iter().map(|it| (it.fighters.strength, it.team));
        let all = present.chain(inbound.iter().copied()).chain(owner.map(|team| (turrets, team)));
        all.filter(|&(ships, team)| ships > 0 && side(team)).max().map(|(_, team)| team)
    };
    let us = war.team.or(owner).or_else(|| strongest(&|_| true));
    let mut phrases = Vec::new();
    for friendly in [true, false] {
        let side = |team| us.is_some_and(|us| war.chart.allied(team, us)) == friendly;
        // The guns of a neutral planet fire on everybody.
        let guns = if owner.map_or(!friendly, side) { turrets } else { 0 };
        let coming =
            inbound.iter().filter(|it| side(it.1)).map(|it| it.0).fold(0, u32::saturating_add);
        let text = match (traffic.stationed(planet, side).strength.saturating_add(guns), coming) {
            (0, 0) => continue,
            (here, 0) => brief(here),
            (0, _) => format!("+{}", brief(coming)),
            (here, _) => format!("{}+{}", brief(here), brief(coming)),
        };
        phrases.extend((!phrases.is_empty()).then(|| (" v ".into(), Tone::Quiet)));
        phrases.push((text, strongest(&side).map_or(Tone::Normal, Tone::Team)));
    }
    if let Seen::Last { enemies, .. } = war.state.seen(planet)
        && enemies.ships > 0
    {
        // Two numbers side by side would read as one.
        phrases.extend((!phrases.is_empty()).then(|| (" · ".into(), Tone::Quiet)));
        phrases.push((brief(enemies.strength) + "?", owner.map_or(Tone::Normal, Tone::Team)));
    }
    phrases
}

/// "1:20 ago", for a planet that is out of sight. Only a full plate says that nothing is known.
pub fn age(war: &WarView, planet: PlanetId, size: PlateSize) -> Option<String> {
    match war.state.seen(planet) {
        _ if size < PlateSize::Full && !is_remembered(war, planet) => None,
        Seen::Now => None,
        Seen::Never => Some("never seen".into()),
        Seen::Last { at, .. } => Some(minutes(war.tick.since(at).seconds() as u32) + " ago"),
    }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::{FleetId, Tick};

    use super::*;
    use crate::fixture::*;

    #[test]
    fn a_plate_has_friends_then_enemies_then_what_is_remembered() {
        let reads = |war: &WarView| {
            String::from_iter(strengths(war, &Traffic::of(war), MIRA).into_iter().map(|it| it.0))
        };
        let mut war = fogged_war();
        war.state.fleets.insert(FleetId(1), fleet(US, 80, MIRA));
        war.state.forces[MIRA.index()].push(force(THEM, 1300));
        assert_eq!(reads(&war), "100+80 v 1.3k");

        let enemies = force(THEM, 840).fighters;
        war.state.fog.as_mut().unwrap().seen[MIRA.index()] = Seen::Last { at: Tick(0), enemies };
        war.tick = Tick(80 * 30);
        assert_eq!(reads(&war), "100+80 v 1.3k · 840?");
        assert_eq!(age(&war, MIRA, PlateSize::Figures).unwrap(), "1:20 ago");
    }
}
