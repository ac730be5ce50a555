//! The warnings that stand for as long as their cause, and the latest gains and losses.

use std::cmp::Reverse;

use myriad_protocol::{PlanetId, Tick, Ticks};

use super::story::{Happening, News};
use super::threat::Threat;
use crate::WarView;
use crate::words::{Tone, grouped};

const NEWS_LASTS: Ticks = Ticks(8 * Ticks::SECOND.0);
/// It is a longer line.
const REPORT_LASTS: Ticks = Ticks(14 * Ticks::SECOND.0);
const WAVE_WARNING: Ticks = Ticks(30 * Ticks::SECOND.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concern {
    Inbound,
    Attacked,
    BeingCaptured,
    Lost,
    Won,
}

#[derive(Clone, Debug)]
pub struct Alert {
    pub planet: PlanetId,
    pub concern: Concern,
    pub text: String,
    raised: Tick,
    /// It tells of a fight, and not of its planet.
    is_report: bool,
}

/// At most one alert a planet, apart from reports, the latest first.
#[derive(Default)]
pub struct Alerts {
    pub current: Vec<Alert>,
}

impl Concern {
    pub fn tone(self) -> Tone {
        match self {
            Self::Won => Tone::Good,
            Self::Inbound => Tone::Warning,
            Self::Attacked | Self::BeingCaptured | Self::Lost => Tone::Bad,
        }
    }

    /// Otherwise it has happened, and nothing can be done.
    pub fn is_threat(self) -> bool {
        !matches!(self, Self::Won | Self::Lost)
    }
}

impl Alerts {
    /// Call it after each step of `war`, with that step's news.
    pub fn review(&mut self, war: &WarView, news: &[News]) {
        let (reports, earlier): (Vec<_>, Vec<_>) =
            self.current.drain(..).partition(|it| it.is_report);
        let reports = reports.into_iter().chain(news.iter().filter_map(|it| report(war, it)));
        let is_fresh =
            |it: &Alert| war.tick.since(it.raised) < REPORT_LASTS && war.command().is_some();
        self.current.extend(reports.filter(is_fresh));
        for planet in war.chart.planet_ids().filter(|_| war.command().is_some()) {
            let previous = earlier.iter().find(|alert| alert.planet == planet);
            let cause = (news.iter().find_map(|news| new_owner(war, planet, news)))
                .or_else(|| threat(war, planet))
                .or_else(|| wormhole(war, planet))
                .or_else(|| wave(war, planet));
            if let Some((concern, text)) = cause {
                let same = previous.filter(|alert| alert.concern == concern);
                let raised = same.map_or(war.tick, |alert| alert.raised);
                self.current.push(Alert { planet, concern, text, raised, is_report: false });
            } else if let Some(alert) = previous
                && !alert.concern.is_threat()
                && war.tick.since(alert.raised) < NEWS_LASTS
            {
                self.current.push(alert.clone());
            }
        }
        // Good news never pushes a warning off the screen.
        self.current.sort_by_key(|alert| (alert.concern == Concern::Won, Reverse(alert.raised)));
    }
}

fn report(war: &WarView, news: &News) -> Option<Alert> {
    let (planet, is_good) = match &news.what {
        Happening::Battle(battle) => (battle.planet.id, battle.won?),
        // Without reports, a fleet that was released looks like one that was lost.
        Happening::FleetLost { planet, .. } if war.has_reports() => (planet.id, false),
        Happening::NestFell { planet, .. } => (planet.id, true),
        _ => return None,
    };
    let concern = if is_good { Concern::Won } else { Concern::Lost };
    Some(Alert { planet, concern, text: news.words(), raised: war.tick, is_report: true })
}

fn new_owner(war: &WarView, planet: PlanetId, news: &News) -> Option<(Concern, String)> {
    let Happening::Captured { planet: taken, by, from } = &news.what else { return None };
    match (taken.id == planet).then_some(war.team?)? {
        own if by.id == own => Some((Concern::Won, format!("{taken} is yours."))),
        own => (from.as_ref()?.id == own).then(|| (Concern::Lost, format!("{taken} is lost."))),
    }
}

fn threat(war: &WarView, planet: PlanetId) -> Option<(Concern, String)> {
    let team = war.team.filter(|_| war.owns(planet))?;
    let (threat, name) = (Threat::at(war, planet, team), war.name(planet));
    if let Some(capture) = threat.capture {
        let text =
            format!("{} is taking {name}: {}%.", war.team_title(capture.by), capture.percent);
        return Some((Concern::BeingCaptured, text));
    }
    if let Some(force) = threat.approaching() {
        let first = threat.inbound.iter().map(|(_, fleet)| fleet.arrives).min()?;
        let (strength, seconds) = (grouped(force.strength), war.seconds_until(first));
        return Some((Concern::Inbound, format!("{strength} inbound to {name}, {seconds} s.")));
    }
    let strength = grouped(threat.present.strength);
    threat.is_attacked().then(|| (Concern::Attacked, format!("{strength} attacking {name}.")))
}

/// A wormhole that is about to join the planet to somewhere else.
fn wormhole(war: &WarView, planet: PlanetId) -> Option<(Concern, String)> {
    let announced = war
        .state
        .wormholes
        .iter()
        .filter(|it| war.owns(planet) && war.tick < it.opens && !it.is_gate());
    let mut ways = announced.flat_map(|it| it.ways_through().map(|way| (way, it.opens)));
    let ([_, exit], opens) = ways.find(|([entry, _], _)| entry.planet == planet)?;
    let (here, there, seconds) =
        (war.name(planet), war.name(exit.planet), war.seconds_until(opens));
    Some((Concern::Inbound, format!("A wormhole joins {here} to {there} in {seconds} s.")))
}

/// The next wave, if it will soon come to the player's planet or to one next to it.
fn wave(war: &WarView, planet: PlanetId) -> Option<(Concern, String)> {
    let wave =
        war.state.next_wave.as_ref().filter(|it| it.arrives.since(war.tick) <= WAVE_WARNING)?;
    let front = wave.fronts.iter().find(|front| front.planet == planet)?;
    let is_near = war.state.lanes[planet.index()].iter().chain([&planet]).any(|&it| war.owns(it));
    let (strength, seconds) = (grouped(front.might.strength), war.seconds_until(wave.arrives));
    let text = format!("Wave {}: {strength} off {} in {seconds} s.", wave.number, war.name(planet));
    is_near.then_some((Concern::Inbound, text))
}

#[cfg(test)]
mod tests {
    use myriad_protocol::{FleetId, Might, Strategic};

    use super::*;
    use crate::fixture::*;
    use crate::news::NewsTracker;

    struct Player {
        war: WarView,
        tracker: NewsTracker,
        alerts: Alerts,
    }

    impl Player {
        fn new() -> Self {
            Self { war: war(), tracker: NewsTracker::default(), alerts: Alerts::default() }
        }

        /// The alerts that stand after a change, and the news of it.
        fn after(&mut self, change: impl FnOnce(&mut Strategic)) -> [Vec<String>; 2] {
            advance(&mut self.war, change);
            let news = self.tracker.review(&self.war);
            self.alerts.review(&self.war, &news);
            let alerts = self.alerts.current.iter().map(|alert| alert.text.clone());
            [alerts.collect(), news.iter().map(News::to_string).collect()]
        }
    }

    #[test]
    fn only_hostile_fleets_bound_for_our_planets_raise_an_alert() {
        let fleets = [(THEM, 2000, MIRA), (THEM, 100, MIRA), (US, 7, MIRA), (THEM, 9, ORION)];
        let fleets = (0..).map(FleetId).zip(fleets.map(|(team, ships, to)| fleet(team, ships, to)));
        let [alerts, _] = Player::new().after(|state| state.fleets.extend(fleets));
        assert_eq!(alerts, ["2,100 inbound to Mira, 13 s."]);
    }

    #[test]
    fn fleets_of_impossible_sizes_do_not_overflow() {
        let fleets = [0, 1].map(|id| (FleetId(id), fleet(THEM, u32::MAX, MIRA)));
        let [alerts, _] = Player::new().after(|state| state.fleets.extend(fleets));
        assert_eq!(alerts, ["4,294,967,295 inbound to Mira, 13 s."]);
    }

    #[test]
    fn a_loss_comes_before_a_gain_and_both_pass() {
        let mut player = Player::new();
        assert!(player.after(|_| ())[0].is_empty());
        player.after(|state| state.planets[MIRA.index()].owner = Some(THEM));
        let [alerts, _] = player.after(|state| state.planets[VEGA.index()].owner = Some(US));
        assert_eq!(alerts, ["Mira is lost.", "Vega is yours."]);
        player.war.tick += NEWS_LASTS;
        assert!(player.after(|_| ())[0].is_empty());
    }

    #[test]
    fn one_capital_ship_at_a_bare_planet_is_both_an_alert_and_news() {
        let mut raider = force(THEM, 1);
        raider.fighters = Might { ships: 1, strength: 60 };
        let [alerts, news] = Player::new().after(|state| state.forces[MIRA.index()] = vec![raider]);
        assert_eq!(alerts, ["60 attacking Mira."]);
        assert_eq!(news, ["[0:01] Mira is under attack: 1/60 against your 0."]);
    }

    #[test]
    fn alerts_and_news_agree_on_what_is_worth_a_warning() {
        for (present, inbound, warns) in
            [(32, [0, 0], false), (33, [0, 0], true), (0, [20, 0], false), (0, [20, 20], true)]
        {
            let told = Player::new().after(|state| {
                state.forces[MIRA.index()].push(force(THEM, present));
                state.fleets.extend((0..).map(FleetId).zip(inbound.map(|n| fleet(THEM, n, MIRA))));
            });
            assert_eq!(told.map(|lines| !lines.is_empty()), [warns; 2], "{present}, {inbound:?}");
        }
    }
}
