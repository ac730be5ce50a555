//! The caption that says what the camera is showing.

use glam::Vec3;
use myriad_protocol::history::Word;
use myriad_protocol::{Fleet, PlanetId, Ship, Side, TeamId};

use crate::WarView;
use crate::words::{counted, title};

#[derive(Debug)]
pub struct Caption {
    pub headline: String,
    pub story: Vec<Word>,
    /// Drawn as a tug of war.
    pub sides: Option<[Side; 2]>,
}

impl Caption {
    pub fn new(headline: impl ToString, story: impl Into<Vec<Word>>) -> Self {
        Self { headline: headline.to_string(), story: story.into(), sides: None }
    }

    /// Who is winning, and whether their fleet bears that out.
    pub fn of_galaxy(war: &WarView) -> Self {
        if war.state.fog.is_some() {
            let headline = format!("{} in sight", counted(war.ships(), "ship"));
            return Self::new(headline, [text("The fog hides who leads")]);
        }
        let strength = |team: &TeamId| war.state.scores[team.index()].fighters.strength;
        let strongest = war.chart.team_ids().max_by_key(strength).unwrap_or_default();
        let leader = war.state.leader(&war.chart);
        let mut story = match leader {
            Some((team, held)) => {
                let planets = war.chart.planets.len();
                vec![Word::Team(team), text(format!(" leads with {held} of {planets} planets"))]
            }
            None => vec![text("Nobody leads in planets")],
        };
        if leader.is_some_and(|(team, _)| team == strongest) {
            story.push(text(" and the strongest fleet"));
        } else {
            story.extend([text("; "), Word::Team(strongest), text(" has the strongest fleet")]);
        }
        Self::new(format!("A war of {}", counted(war.ships(), "ship")), story)
    }

    pub fn of_planet(war: &WarView, planet: PlanetId) -> Self {
        let (name, state) = (war.name(planet), war.state.planets[planet.index()]);
        let sides = war.state.battle(&war.chart, planet);
        let attacker = sides.into_iter().flatten().map(|side| side.team);
        let mut attacker =
            attacker.filter(|&team| !war.state.is_friendly(&war.chart, planet, team));
        let story = match (state.capture.filter(|it| !it.stalled), state.owner, attacker.next()) {
            (Some(capture), Some(owner), _) => vec![
                Word::Team(capture.by),
                text(" is taking it from "),
                Word::Team(owner),
                text(format!(": {}%", capture.percent)),
            ],
            (Some(capture), None, _) => {
                vec![Word::Team(capture.by), text(format!(" is settling it: {}%", capture.percent))]
            }
            (None, Some(owner), Some(attacker)) => {
                let what = match (war.is_last_stand(planet), war.is_owners_home(planet)) {
                    (true, _) => "'s last planet",
                    (false, true) => "'s home",
                    (false, false) => "",
                };
                vec![Word::Team(attacker), text(" attacks "), Word::Team(owner), text(what)]
            }
            (None, Some(owner), None) if !war.state.sees(planet) => {
                vec![Word::Team(owner), text(" held it when it was last seen")]
            }
            (None, Some(owner), None) => vec![Word::Team(owner), text(" holds it")],
            (None, None, _) if !war.state.sees(planet) => vec![text("It is out of sight")],
            (None, None, _) => vec![text("Nobody holds it yet")],
        };
        let headline = if sides.is_some() { format!("Battle of {name}") } else { name.into() };
        Self { sides, ..Self::new(headline, story) }
    }

    pub fn of_fleet(war: &WarView, fleet: &Fleet) -> Self {
        if let Some(planet) = fleet.stopped_at() {
            return Self::of_planet(war, planet);
        }
        let (ships, next) = (counted(fleet.might.ships, "ship"), war.name(fleet.next));
        let story =
            format!("'s {ships} will reach {next} in {} s", war.seconds_until(fleet.arrives));
        Self::new(format!("Fleet {}", fleet.name()), [Word::Team(fleet.team), text(story)])
    }

    pub fn of_ship(war: &WarView, ship: &Ship, place: Vec3, has_died: bool) -> Self {
        let does = if has_died { "has lost" } else { "is flying" };
        let story = format!(" {does} it near {}", war.name(war.nearest_planet(place)));
        Self::new(title(&war.chart.ship_type(ship.kind).name), [Word::Team(ship.team), text(story)])
    }
}

fn text(text: impl ToString) -> Word {
    Word::Text(text.to_string())
}

#[cfg(test)]
mod tests {
    use myriad_protocol::Capture;

    use super::*;
    use crate::fixture::*;
    use crate::words::plain;

    fn reads(war: &WarView) -> String {
        let caption = Caption::of_planet(war, MIRA);
        format!("{}: {}", caption.headline, plain(caption.story, |team| war.team_title(team)))
    }

    #[test]
    fn the_caption_follows_a_planet_from_peace_to_its_capture() {
        let mut war = war();
        war.state.scores[US.index()].planets = 2;
        assert_eq!(reads(&war), "Mira: Team 0 holds it");

        war.state.forces[MIRA.index()].push(force(THEM, 40));
        assert_eq!(reads(&war), "Battle of Mira: Team 1 attacks Team 0's home");

        war.state.planets[MIRA.index()].capture =
            Some(Capture { by: THEM, percent: 40, stalled: false });
        assert_eq!(reads(&war), "Battle of Mira: Team 1 is taking it from Team 0: 40%");
    }

    #[test]
    fn a_memory_is_not_told_as_the_present() {
        assert_eq!(reads(&fogged_war()), "Mira: Team 0 held it when it was last seen");
    }
}
