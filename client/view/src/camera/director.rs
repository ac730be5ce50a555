//! Chooses what is most worth seeing. It is a pure function of the strategic state.

use myriad_protocol::{Fleet, FleetId, PlanetId};

use crate::WarView;

/// In seconds, as all times here, and counted from when the camera has arrived.
const LEAST_HOLD: f32 = 8.0;
/// After the least hold, a shot loses half of its appeal in this time.
const BOREDOM: f32 = 14.0;
/// How much better than the present shot another must be, to be worth a move.
const LOYALTY: f32 = 1.5;
/// The whole map is shown at the first cut after this time, to say who is winning.
const OVERVIEW_EVERY: f32 = 75.0;

/// What things count for, against a point of strength on the weaker side of a battle.
const CAPTURE: f32 = 25.0;
const SETTLING: f32 = 4.0;
const FLEET_STRENGTH: f32 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Galaxy,
    Planet(PlanetId),
    Fleet(FleetId),
}

/// What has been on screen.
#[derive(Clone, Copy, Debug)]
pub struct Viewing {
    pub subject: Subject,
    pub held: f32,
    pub since_overview: f32,
}

/// What to show now, which is often what is being shown.
pub fn choose(war: &WarView, viewing: Viewing) -> Subject {
    let Viewing { subject, held, since_overview } = viewing;
    if held < LEAST_HOLD {
        return subject;
    }
    if war.is_over() {
        return Subject::Galaxy;
    }
    let appeal = importance(war, subject) * LOYALTY * 0.5f32.powf((held - LEAST_HOLD) / BOREDOM);
    let rival = candidates(war).filter(|&(other, _)| other != subject).max_by(by_importance);
    match rival.filter(|&(_, importance)| importance > appeal) {
        Some(_) if since_overview >= OVERVIEW_EVERY => Subject::Galaxy,
        Some((rival, _)) => rival,
        None if appeal > 0.0 => subject,
        None => Subject::Galaxy,
    }
}

/// The whole map, if nothing at all is going on.
pub fn most_important(war: &WarView) -> Subject {
    candidates(war).max_by(by_importance).map_or(Subject::Galaxy, |(subject, _)| subject)
}

fn by_importance(a: &(Subject, f32), b: &(Subject, f32)) -> std::cmp::Ordering {
    a.1.total_cmp(&b.1)
}

fn candidates(war: &WarView) -> impl Iterator<Item = (Subject, f32)> {
    let fleets = war.state.fleets.keys().copied().map(Subject::Fleet);
    let subjects = war.chart.planet_ids().map(Subject::Planet).chain(fleets);
    subjects.map(|subject| (subject, importance(war, subject))).filter(|&(_, worth)| worth > 0.0)
}

fn importance(war: &WarView, subject: Subject) -> f32 {
    match subject {
        Subject::Galaxy => 0.0,
        Subject::Planet(planet) => action_at(war, planet) * stakes(war, planet),
        Subject::Fleet(id) => war.state.fleets.get(&id).map_or(0.0, |fleet| march(war, fleet)),
    }
}

/// A fight is as good as its weaker side, with a little for the size of the stronger.
fn action_at(war: &WarView, planet: PlanetId) -> f32 {
    let fight = war.state.battle(&war.chart, planet).map_or(0.0, |sides| {
        let [stronger, weaker] = sides.map(|side| side.might.strength as f32);
        weaker.powf(0.8) * stronger.powf(0.2)
    });
    let state = war.state.planets[planet.index()];
    let prize = if state.owner.is_some() { CAPTURE } else { SETTLING };
    fight + state.capture.map_or(0.0, |_| prize)
}

/// A planet matters more when it is changing hands, and when a team or a countdown hangs on it.
fn stakes(war: &WarView, planet: PlanetId) -> f32 {
    let state = war.state.planets[planet.index()];
    let Some(owner) = state.owner else { return 1.0 };
    let (team, countdown) = (war.chart.team(owner), war.state.standing.countdown);
    let factors = [
        (state.capture.is_some(), 1.5),
        (war.is_owners_home(planet), 1.3),
        (war.is_last_stand(planet), 2.0),
        (countdown.is_some_and(|countdown| countdown.alliance == team.alliance), 2.0),
    ];
    factors.into_iter().filter(|&(holds, _)| holds).map(|(_, factor)| factor).product()
}

/// A fleet under way is worth a look, and more if it is about to attack.
fn march(war: &WarView, fleet: &Fleet) -> f32 {
    let attacks = war.state.owner(fleet.next).is_some_and(|it| !war.chart.allied(it, fleet.team));
    match fleet.stopped_at() {
        Some(_) => 0.0,
        None => fleet.might.strength as f32 * FLEET_STRENGTH * if attacks { 3.0 } else { 1.0 },
    }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::{AllianceId, Countdown, Tick};

    use super::*;
    use crate::fixture::*;

    fn with_fights(fights: &[(PlanetId, u32, u32)]) -> WarView {
        let mut war = war();
        // So that no planet is anybody's last.
        war.state.scores.iter_mut().for_each(|score| score.planets = 2);
        for &(planet, ours, theirs) in fights {
            war.state.forces[planet.index()] = vec![force(US, ours), force(THEM, theirs)];
        }
        war
    }

    fn after(war: &WarView, planet: PlanetId, held: f32) -> Subject {
        choose(war, Viewing { subject: Subject::Planet(planet), held, since_overview: 0.0 })
    }

    #[test]
    fn an_even_fight_beats_a_larger_massacre_unless_the_match_hangs_on_that() {
        let mut war = with_fights(&[(VEGA, 400, 400), (ORION, 3000, 100)]);
        assert_eq!(most_important(&war), Subject::Planet(VEGA));

        war.state.standing.countdown = Some(Countdown { alliance: AllianceId(1), ends: Tick(900) });
        assert_eq!(most_important(&war), Subject::Planet(ORION));
    }

    #[test]
    fn a_shot_is_held_for_eight_seconds_whatever_happens_elsewhere() {
        let war = with_fights(&[(VEGA, 9000, 9000)]);
        assert_eq!(after(&war, MIRA, 7.99), Subject::Planet(MIRA));
        assert_eq!(after(&war, MIRA, 8.0), Subject::Planet(VEGA));
    }

    #[test]
    fn a_slightly_better_fight_must_wait_and_the_only_fight_is_never_left() {
        let war = with_fights(&[(VEGA, 500, 500), (ORION, 450, 450)]);
        assert_eq!(after(&war, VEGA, 9.0), Subject::Planet(VEGA));
        assert_eq!(after(&war, VEGA, 20.0), Subject::Planet(ORION));
        assert_eq!(after(&with_fights(&[(VEGA, 500, 500)]), VEGA, 200.0), Subject::Planet(VEGA));
    }

    #[test]
    fn the_whole_map_comes_between_two_fights_now_and_then() {
        let war = with_fights(&[(VEGA, 500, 500)]);
        let due = |subject| choose(&war, Viewing { subject, held: 9.0, since_overview: 80.0 });
        assert_eq!(due(Subject::Planet(VEGA)), Subject::Planet(VEGA));
        assert_eq!(due(Subject::Planet(MIRA)), Subject::Galaxy);
    }

    #[test]
    fn in_peacetime_it_shows_a_fleet_or_else_the_whole_map() {
        let mut war = war();
        assert_eq!(after(&war, MIRA, 9.0), Subject::Galaxy);

        war.state.fleets.insert(FleetId(1), fleet(US, 300, MIRA));
        war.state.fleets.insert(FleetId(2), fleet(US, 200, ORION));
        assert_eq!(after(&war, MIRA, 9.0), Subject::Fleet(FleetId(2)));
    }
}
