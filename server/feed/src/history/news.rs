//! Notices the events worth telling, by comparing one strategic state with the last.

use std::mem::replace;

use myriad_protocol::history::{Event, EventKind, History};
use myriad_protocol::{AllianceId, Chart, Ending, PlanetId, Side, Strategic, TeamId, Tick, Ticks};

/// A battle is big when its weaker side has this many fighters, and this share of all there are.
const LEAST_BATTLE: u32 = 50;
const BATTLE_SHARE: u32 = 150;
/// A battle is over when it has been small for this long. Until then, more fighting is no news.
const LULL: Ticks = Ticks(30 * Ticks::SECOND.0);
/// A lead must last this long to count, or a close race would fill the feed.
const LEAD_HELD: Ticks = Ticks(10 * Ticks::SECOND.0);

pub(super) struct Reporter {
    owners: Vec<Option<TeamId>>,
    defeated: Vec<bool>,
    /// By planet: until when a battle there is the one already told of.
    old_news: Vec<Tick>,
    next_battle_review: Tick,
    countdown: Option<AllianceId>,
    /// The last leader to be told of, and who has been ahead since when.
    leader: Option<AllianceId>,
    ahead: Option<(AllianceId, Tick)>,
    /// When the latest wormholes to be told of open.
    wormholes_open: Option<Tick>,
    /// The number of the wave that is awaited.
    wave: Option<u32>,
    is_over: bool,
}

impl Reporter {
    /// Nothing in `state` or `history` will be news.
    pub(super) fn new(chart: &Chart, state: &Strategic, history: &History) -> Self {
        let told = |kind| history.events().iter().filter(move |event| event.kind == kind);
        let now = history.samples().last().map_or(Tick(0), |sample| sample.tick);
        let mut old_news = vec![Tick(0); chart.planets.len()];
        for planet in told(EventKind::BATTLE).filter_map(|event| event.planet) {
            old_news[planet.index()] = now + LULL;
        }
        let leader = told(EventKind::LEAD).next_back().and_then(|event| event.team);
        Self {
            owners: state.planets.iter().map(|planet| planet.owner).collect(),
            defeated: state.teams.iter().map(|team| team.defeated).collect(),
            old_news,
            next_battle_review: Tick(0),
            countdown: state.standing.countdown.map(|countdown| countdown.alliance),
            leader: leader.map(|team| chart.team(team).alliance),
            ahead: None,
            wormholes_open: state
                .wormholes
                .iter()
                .find(|it| !it.is_gate())
                .map(|wormhole| wormhole.opens),
            wave: state.next_wave.as_ref().map(|wave| wave.number),
            is_over: state.standing.outcome.is_some(),
        }
    }

    pub(super) fn review(&mut self, now: Tick, chart: &Chart, state: &Strategic) -> Vec<Event> {
        let mut events = Vec::new();
        for (planet, known) in chart.planet_ids().zip(&mut self.owners) {
            let (team, other) = (state.owner(planet), replace(known, state.owner(planet)));
            if team != other && team.is_some() {
                let planet = Some(planet);
                events.push(Event { planet, team, other, ..Event::new(now, EventKind::CAPTURE) });
            }
        }
        for (team, known) in chart.team_ids().zip(&mut self.defeated) {
            if !replace(known, state.teams[team.index()].defeated) && *known {
                events.push(about(team, now, EventKind::DEFEAT));
            }
        }
        if let Some(wormhole) = state.wormholes.iter().find(|it| !it.is_gate())
            && self.wormholes_open.replace(wormhole.opens) != Some(wormhole.opens)
        {
            let (planet, amount) =
                (Some(wormhole.planets()[0]), wormhole.opens.since(now).seconds().ceil() as u32);
            events.push(Event { planet, amount, ..Event::new(now, EventKind::WORMHOLES) });
        }
        if now >= self.next_battle_review {
            self.next_battle_review = now + Ticks::SECOND;
            events.extend(self.battles(now, chart, state));
            events.extend(self.lead(now, chart, state));
        }
        if let Some(next) = &state.next_wave
            && let Some(amount) = self.wave.replace(next.number).filter(|&it| it != next.number)
        {
            events.push(Event { amount, ..Event::new(now, EventKind::WAVE) });
        }
        match &state.standing.outcome {
            None => events.extend(self.countdowns(now, chart, state)),
            Some(outcome) if !replace(&mut self.is_over, true) => {
                let winner = outcome.winners.first();
                events.extend(winner.map(|&team| about(team, now, EventKind::VICTORY)));
                let overrun = |amount| Event { amount, ..Event::new(now, EventKind::OVERRUN) };
                let survival = state.survival.filter(|_| outcome.ended_by == Ending::Overrun);
                events.extend(survival.map(|survival| overrun(survival.score())));
            }
            Some(_) => {}
        }
        events
    }

    fn battles(&mut self, now: Tick, chart: &Chart, state: &Strategic) -> Vec<Event> {
        let fighters: u32 = state.scores.iter().map(|score| score.fighters.ships).sum();
        let big = LEAST_BATTLE.max(fighters / BATTLE_SHARE);
        let begins = |planet: PlanetId| {
            let [Side { team, might }, rival] = state.battle(chart, planet)?;
            let (size, old_news) =
                (might.ships.min(rival.might.ships), &mut self.old_news[planet.index()]);
            let is_news = size >= big && now >= *old_news;
            if is_news || (size >= big / 2 && now < *old_news) {
                *old_news = now + LULL;
            }
            is_news.then(|| Event {
                planet: Some(planet),
                other: Some(rival.team),
                amount: (might + rival.might).ships,
                ..about(team, now, EventKind::BATTLE)
            })
        };
        chart.planet_ids().filter_map(begins).collect()
    }

    fn lead(&mut self, now: Tick, chart: &Chart, state: &Strategic) -> Option<Event> {
        let before = self.ahead.take();
        let (team, amount) = state.leader(chart).filter(|_| state.survival.is_none())?;
        let alliance = chart.team(team).alliance;
        let since = before.filter(|ahead| ahead.0 == alliance).map_or(now, |ahead| ahead.1);
        self.ahead = Some((alliance, since));
        let is_news =
            now.since(since) >= LEAD_HELD && self.leader.replace(alliance) != Some(alliance);
        is_news.then(|| Event { amount, ..about(team, now, EventKind::LEAD) })
    }

    fn countdowns(&mut self, now: Tick, chart: &Chart, state: &Strategic) -> Vec<Event> {
        let running = state.standing.countdown;
        let before = replace(&mut self.countdown, running.map(|countdown| countdown.alliance));
        if before == self.countdown {
            return Vec::new();
        }
        let event = |alliance, kind| Some(about(state.largest_of(chart, alliance)?, now, kind));
        let stopped = before.and_then(|alliance| event(alliance, EventKind::COUNTDOWN_STOPPED));
        let started = running.and_then(|countdown| {
            let amount = countdown.ends.since(now).seconds().ceil() as u32;
            Some(Event { amount, ..event(countdown.alliance, EventKind::COUNTDOWN)? })
        });
        stopped.into_iter().chain(started).collect()
    }
}

fn about(team: TeamId, now: Tick, kind: EventKind) -> Event {
    Event { team: Some(team), ..Event::new(now, kind) }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::history::Word;
    use myriad_protocol::{Countdown, Force, Might};
    use myriad_sim::{MatchSetup, Rules};

    use super::*;

    const RED: TeamId = TeamId(0);
    const GREEN: TeamId = TeamId(1);

    struct Fixture {
        chart: Chart,
        state: Strategic,
        reporter: Reporter,
        now: Tick,
    }

    impl Fixture {
        fn new() -> Self {
            let setup = MatchSetup::new(Rules::preset("skirmish").unwrap(), 4, 1);
            let mut chart = setup.unwrap().chart().unwrap();
            chart.planets[0].name = "Mira".into();
            chart.planets[1].name = "Vega".into();
            let state = Strategic::new(&chart);
            let reporter = Reporter::new(&chart, &state, &History::default());
            Self { chart, state, reporter, now: Tick(0) }
        }

        fn news_in(&mut self, seconds: u32) -> Vec<String> {
            let mut events = Vec::new();
            for _ in 0..seconds {
                self.now += Ticks::SECOND;
                events.extend(self.reporter.review(self.now, &self.chart, &self.state));
            }
            let text = |word| match word {
                Word::Text(text) => text,
                Word::Team(team) => self.chart.team(team).name.clone(),
            };
            let sentences = events.iter().map(|event| event.sentence(&self.chart).unwrap());
            sentences.map(|words| words.into_iter().map(text).collect()).collect()
        }

        fn fight(&mut self, red: u32, green: u32) {
            let force = |(team, ships)| Force {
                team,
                fighters: Might { ships, strength: ships },
                ..Force::default()
            };
            self.state.forces[0] = [(RED, red), (GREEN, green)].map(force).into();
        }
    }

    #[test]
    fn a_capture_is_told_at_once_and_a_lead_only_if_it_lasts() {
        let mut fixture = Fixture::new();
        fixture.state.planets[0].owner = Some(RED);
        assert_eq!(fixture.news_in(5), ["red settles Mira"]);

        fixture.state.planets[0].owner = Some(GREEN);
        fixture.state.planets[1].owner = Some(GREEN);
        fixture.state.teams[RED.index()].defeated = true;
        let news = ["green takes Mira from red", "green settles Vega", "red is out"];
        assert_eq!(fixture.news_in(10), news);
        assert_eq!(fixture.news_in(60), ["green takes the lead, with 2 planets"]);
    }

    #[test]
    fn a_big_battle_is_told_once_however_it_ebbs_and_again_after_a_lull() {
        let mut fixture = Fixture::new();
        fixture.fight(2000, 10);
        assert!(fixture.news_in(5).is_empty());

        fixture.fight(400, 900);
        assert_eq!(fixture.news_in(100), ["green fights red at Mira: 1,300 ships"]);
        for (red, seconds) in [(30, 100), (0, 20), (400, 5), (0, 31)] {
            fixture.fight(red, 900);
            assert!(fixture.news_in(seconds).is_empty());
        }
        fixture.fight(1000, 900);
        assert_eq!(fixture.news_in(1), ["red fights green at Mira: 1,900 ships"]);
    }

    #[test]
    fn a_countdown_is_told_when_it_starts_and_when_it_is_stopped() {
        let mut fixture = Fixture::new();
        let (alliance, ends) = (fixture.chart.team(RED).alliance, Tick(91 * Ticks::SECOND.0));
        fixture.state.standing.countdown = Some(Countdown { alliance, ends });
        assert_eq!(fixture.news_in(9), ["red wins in 90 s unless stopped"]);

        fixture.state.standing.countdown = None;
        assert_eq!(fixture.news_in(9), ["red's countdown is stopped"]);
    }
}
