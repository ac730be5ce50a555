//! The history log's bounds, its pace and its secrets.

use myriad_protocol::history::{Event, EventKind, Series};
use myriad_protocol::{AllianceId, PlanetId, TeamId};
use myriad_sim::{MatchSetup, Rules, Simulation};

use super::*;

const RED: TeamId = TeamId(0);
const GREEN: TeamId = TeamId(1);
const BLUE: TeamId = TeamId(2);

fn history_log_of(preset: &str, teams: usize) -> HistoryLog {
    let setup = MatchSetup::new(Rules::preset(preset).unwrap(), teams, 1).unwrap();
    let (simulation, rules) = (Simulation::new(&setup, 1).unwrap(), &setup.rules);
    let (has_fog, has_wildlife) = (rules.has_fog(), rules.has_wildlife());
    let info = MatchInfo { chart: simulation.chart().clone(), has_fog, has_wildlife };
    HistoryLog::new(info, Tick(0), &simulation.strategic())
}

impl HistoryLog {
    /// The next sample is due, and gives each series the value of `figure` for its place.
    fn pass(&mut self, figure: impl Fn(usize) -> u32) {
        let last = self.history.samples().last().unwrap();
        let (tick, values) = (last.tick + INTERVAL, (0..last.values.len()).map(figure).collect());
        self.add_sample(Sample { tick, values });
    }

    fn happen(&mut self, kind: EventKind, team: TeamId, other: TeamId) {
        let (team, other, planet) = (Some(team), Some(other), Some(PlanetId(0)));
        self.note(Event { team, other, planet, ..Event::new(Tick(0), kind) });
    }

    fn read_by(&self, alliance: Option<AllianceId>, until: Tick) -> Vec<u8> {
        let mut frames = Vec::new();
        self.write(&mut Bookmark::default(), Scope { alliance, until }, usize::MAX, &mut frames);
        frames
    }
}

#[test]
fn a_day_of_255_teams_stays_small_and_still_starts_at_the_start() {
    let mut history_log = history_log_of("classic", 255);
    for _ in 0..24 * 1800 {
        history_log.pass(|place| place as u32);
        history_log.happen(EventKind::CAPTURE, RED, GREEN);
    }

    let samples = history_log.history.samples();
    assert_eq!((samples[0].tick, samples.last().unwrap().tick), (Tick(0), Tick(24 * 3600 * 30)));
    assert!(samples.len() > 20, "{}", samples.len());
    assert!(history_log.to_bytes().len() < 100_000, "{}", history_log.to_bytes().len());
}

#[test]
fn a_slow_reader_keeps_to_its_share_and_ends_up_with_the_same_history() {
    const SHARE: usize = 20;
    let (mut history_log, mut bookmark) = (history_log_of("skirmish", 4), Bookmark::default());
    let (everything, mut frames) = (Scope { alliance: None, until: Tick::NEVER }, Vec::new());
    for call in 1..=4000 {
        // Faster than the reader can follow, through two thinnings and past the events' limit.
        if call < 700 {
            history_log.pass(|place| (call * place) as u32);
            (0..3).for_each(|_| history_log.happen(EventKind::CAPTURE, RED, GREEN));
        }
        history_log.write(&mut bookmark, everything, SHARE, &mut frames);
        assert!(frames.len() <= call * SHARE + 100);
    }
    assert_eq!(
        History::from_frames(&history_log.info.chart, &frames).unwrap(),
        history_log.history
    );
}

#[test]
fn under_fog_a_rivals_fortunes_change_no_byte_until_the_match_has_ended() {
    let war = |greens: u32| {
        let mut history_log = history_log_of("skirmish", 3);
        (0..9).for_each(|_| history_log.pass(|place| if place % 3 == 1 { greens } else { 7 }));
        history_log.happen(EventKind::CAPTURE, GREEN, RED);
        for kind in [EventKind::CAPTURE, EventKind::BATTLE, EventKind::LEAD] {
            (0..greens).for_each(|_| history_log.happen(kind, GREEN, BLUE));
        }
        history_log
    };
    let (reds, mut history_log) = (Some(AllianceId(0)), war(5));
    let mut frames = history_log.read_by(reds, Tick::NEVER);
    assert_eq!(frames, war(90).read_by(reds, Tick::NEVER));
    let seen = History::from_frames(&history_log.info.chart, &frames).unwrap();
    assert_eq!(Vec::from_iter(seen.lines("fleet")), [(1, &Series::Team(RED))]);
    assert_eq!((&seen.samples()[9].values[..], seen.events().len()), (&[7; 3][..], 1));

    let (mut bookmark, scope) = (Bookmark::default(), Scope { alliance: reds, until: Tick(600) });
    history_log.write(&mut bookmark, scope, usize::MAX, &mut frames);
    history_log.ended = Some(Tick(600));
    history_log.write(&mut bookmark, scope, usize::MAX, &mut frames);
    assert_eq!(
        History::from_frames(&history_log.info.chart, &frames).unwrap(),
        history_log.history
    );
}

#[test]
fn under_fog_a_player_is_still_warned_of_wormholes() {
    let mut history_log = history_log_of("skirmish", 2);
    let warning = Event::new(Tick(0), EventKind::WORMHOLES);
    history_log.note(Event { planet: Some(PlanetId(0)), amount: 30, ..warning });
    let frames = history_log.read_by(Some(AllianceId(0)), Tick::NEVER);
    assert_eq!(History::from_frames(&history_log.info.chart, &frames).unwrap().events().len(), 1);
}

#[test]
fn a_delayed_reader_is_told_nothing_of_its_future() {
    let mut history_log = history_log_of("skirmish", 2);
    (0..9).for_each(|_| history_log.pass(|_| 1));
    history_log.note(Event { team: Some(RED), ..Event::new(Tick(200), EventKind::DEFEAT) });

    let seen = History::from_frames(&history_log.info.chart, &history_log.read_by(None, Tick(199)))
        .unwrap();
    assert_eq!((seen.samples().last().unwrap().tick, seen.events().len()), (Tick(180), 0));
}
