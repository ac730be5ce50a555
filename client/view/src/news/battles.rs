//! Chooses the battles that a replay's timeline marks.

use std::cmp::Reverse;

use myriad_protocol::Tick;
use myriad_protocol::history::{Event, EventKind, History};

/// The timeline has room for this many marks side by side.
const MOST: u32 = 45;

/// The biggest that are far enough apart to be pointed at, in order of time.
pub fn marked_battles(history: &History, end: Tick) -> Vec<Event> {
    let events = history.events().iter().copied();
    let mut battles: Vec<_> = events.filter(|event| event.kind == EventKind::BATTLE).collect();
    battles.sort_by_key(|battle| Reverse(battle.amount));
    let mut marked: Vec<Event> = Vec::new();
    for battle in battles {
        if marked.iter().all(|other| other.tick.0.abs_diff(battle.tick.0) > end.0 / MOST) {
            marked.push(battle);
        }
    }
    marked.sort_by_key(|battle| battle.tick);
    marked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_two_battles_close_in_time_the_bigger_is_marked() {
        let (mut history, battle) = (History::default(), EventKind::BATTLE);
        for (tick, kind, amount) in [
            (100, battle, 200),
            (1000, battle, 300),
            (1050, battle, 900),
            (2000, EventKind::LEAD, 5000),
            (3000, battle, 100),
        ] {
            history.add_event(Event { amount, ..Event::new(Tick(tick), kind) });
        }
        let ticks: Vec<_> =
            marked_battles(&history, Tick(4500)).iter().map(|it| it.tick.0).collect();
        assert_eq!(ticks, [100, 1050, 3000]);
    }
}
