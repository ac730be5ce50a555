//! The few moments that a match turned on.

use myriad_protocol::history::{Event, EventKind};
use myriad_protocol::{Tick, Ticks};

use crate::WarView;

const MOST: usize = 4;

/// Where a replay of the moment starts, so that it is seen to come.
pub fn run_up_to(moment: Tick) -> Tick {
    Tick(moment.0.saturating_sub(6 * Ticks::SECOND.0))
}

/// In order of time. The most telling are chosen first: when the lead last changed hands, a countdown
/// that was stopped, the greatest battle, the fall of the viewer's home or of any, and a defeat.
pub fn turning_points(war: &WarView) -> Vec<Event> {
    let of = |kind| war.history.events().iter().filter(move |event| event.kind == kind);
    let homes = of(EventKind::CAPTURE).filter(|event| {
        let loser = event.other.filter(|&team| war.chart.has_seat(team));
        loser.is_some_and(|team| event.planet == Some(war.chart.team(team).home))
    });
    let candidates = [
        of(EventKind::LEAD).next_back(),
        of(EventKind::COUNTDOWN_STOPPED).next_back(),
        of(EventKind::BATTLE).max_by_key(|battle| battle.amount),
        homes.min_by_key(|fall| fall.other != war.team),
        of(EventKind::DEFEAT).next(),
        of(EventKind::LEAD).nth_back(1),
        of(EventKind::COUNTDOWN).next_back(),
    ];
    let mut points = Vec::from_iter(candidates.into_iter().flatten().copied().take(MOST));
    points.sort_by_key(|event| event.tick);
    points
}

#[cfg(test)]
mod tests {
    use myriad_protocol::history::History;

    use super::*;
    use crate::fixture::{MIRA, THEM, US, VEGA, war};

    #[test]
    fn they_are_the_last_leads_the_greatest_battle_and_the_fall_of_a_home() {
        let (mut war, mut history) = (war(), History::default());
        let events = [
            (EventKind::LEAD, None, 0),
            (EventKind::LEAD, None, 0),
            (EventKind::BATTLE, Some(VEGA), 900),
            (EventKind::BATTLE, Some(VEGA), 200),
            (EventKind::CAPTURE, Some(VEGA), 0),
            (EventKind::LEAD, None, 0),
            (EventKind::CAPTURE, Some(MIRA), 0),
        ];
        for (tick, (kind, planet, amount)) in (0..).map(Tick).zip(events) {
            history.add_event(Event {
                tick,
                kind,
                planet,
                team: Some(THEM),
                other: Some(US),
                amount,
            });
        }
        war.history = history.into();
        assert_eq!(Vec::from_iter(turning_points(&war).iter().map(|it| it.tick.0)), [1, 2, 5, 6]);
    }
}
