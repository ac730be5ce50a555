//! Says whether a slowdown is this computer's, the link's or the server's.
//!
//! One cause shows in several figures: a slow server or a long frame also makes snapshots late. So
//! the link is blamed only for the lateness that the other two do not account for.

use std::time::Duration;

const SLOW_FRAME: Duration = Duration::from_millis(40);
const LONG_ROUND_TRIP: Duration = Duration::from_millis(250);
/// A healthy snapshot waits up to 100 ms for its turn and its slices, and then travels.
const LATE: Duration = Duration::from_millis(400);
const SILENT: Duration = Duration::from_millis(1500);
/// How far an overloaded server falls behind its schedule before it writes the time off.
const SERVER_LAG: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, Default)]
pub struct Symptoms {
    /// A whole frame, and the part of it spent computing before anything is drawn.
    pub frame: Duration,
    pub frame_cpu: Duration,
    pub is_lowest_quality: bool,
    pub round_trip: Duration,
    /// From being due on the server to arriving, for the later ones of the last few seconds.
    pub snapshot_age: Duration,
    /// Since the last snapshot, and since the last of the server's reports on itself.
    pub since_snapshot: Duration,
    pub since_status: Duration,
    pub is_reconnecting: bool,
    /// The server runs in this process, so there is no link to speak of.
    pub is_local: bool,
    /// By its own account.
    pub is_overloaded: bool,
    pub speed: f32,
    pub slowest_tick: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Culprit {
    Computer,
    Link,
    Server,
}

/// Every part that is slow, with a sentence on how. Nothing if all is well.
pub fn diagnose(symptoms: &Symptoms) -> Vec<(Culprit, String)> {
    let verdicts = [
        (Culprit::Server, server(symptoms)),
        (Culprit::Link, link(symptoms)),
        (Culprit::Computer, computer(symptoms)),
    ];
    verdicts.into_iter().filter_map(|(culprit, how)| Some((culprit, how?))).collect()
}

impl Symptoms {
    /// The delay that a slow server and slow frames explain.
    fn excused(&self) -> Duration {
        let lag = if self.is_overloaded { SERVER_LAG } else { Duration::ZERO };
        self.frame + 3 * self.slowest_tick + lag
    }

    /// Reports come once a second.
    fn is_mute(&self) -> bool {
        self.since_snapshot.min(self.since_status) > SILENT + self.excused()
    }
}

fn server(symptoms: &Symptoms) -> Option<String> {
    let Symptoms { speed, is_local, .. } = *symptoms;
    if symptoms.is_mute() {
        return is_local.then(|| "The server on this computer has stopped answering.".into());
    }
    let place = if is_local { ", which shares this computer," } else { "" };
    (symptoms.is_overloaded)
        .then(|| format!("The server{place} cannot keep up: it manages {speed:.2}× for everybody."))
}

fn link(symptoms: &Symptoms) -> Option<String> {
    let millis = |span: Duration| span.as_millis();
    let late = symptoms.snapshot_age.max(symptoms.since_snapshot.saturating_sub(SILENT - LATE));
    Some(match *symptoms {
        Symptoms { is_local: true, .. } => return None,
        Symptoms { is_reconnecting: true, .. } => {
            "The link is down, and is being tried again.".into()
        }
        Symptoms { since_snapshot, .. } if symptoms.is_mute() => format!(
            "Nothing has come for {} s: the link is down, unless the server has frozen.",
            since_snapshot.as_secs()
        ),
        Symptoms { round_trip, .. } if round_trip > LONG_ROUND_TRIP => {
            format!("The link is slow: an order takes {} ms there and back.", millis(round_trip))
        }
        _ if late > LATE + symptoms.excused() => {
            format!("The link is losing or holding up data, which comes {} ms late.", millis(late))
        }
        _ => return None,
    })
}

fn computer(&Symptoms { frame, frame_cpu, is_lowest_quality, .. }: &Symptoms) -> Option<String> {
    let advice = match frame_cpu > frame / 2 {
        true => "most of it in the processor",
        false if is_lowest_quality => "most of it to draw. A smaller window helps",
        false => "most of it to draw. A smaller window helps, and so does low quality",
    };
    (frame > SLOW_FRAME).then(|| {
        format!("This computer is slow: a frame takes {} ms, {advice}.", frame.as_millis())
    })
}

#[cfg(test)]
mod tests {
    use super::{Culprit::*, *};

    const fn ms(millis: u64) -> Duration {
        Duration::from_millis(millis)
    }

    const WELL: Symptoms = Symptoms {
        frame: ms(17),
        frame_cpu: ms(2),
        is_lowest_quality: false,
        round_trip: ms(150),
        snapshot_age: ms(190),
        since_snapshot: ms(90),
        since_status: ms(950),
        is_reconnecting: false,
        is_local: false,
        is_overloaded: false,
        speed: 1.0,
        slowest_tick: ms(4),
    };

    #[track_caller]
    fn check(symptoms: Symptoms, culprits: &[Culprit], words: &str) {
        let (found, sentences): (Vec<_>, String) = diagnose(&symptoms).into_iter().unzip();
        assert!(found == culprits && sentences.contains(words), "{found:?}: {sentences}");
    }

    #[test]
    fn a_distant_server_and_a_game_slowed_on_purpose_are_no_fault() {
        check(WELL, &[], "");
        check(Symptoms { speed: 0.25, since_snapshot: ms(400), ..WELL }, &[], "");
    }

    #[test]
    fn each_part_is_blamed_for_its_own_fault() {
        check(Symptoms { frame: ms(90), ..WELL }, &[Computer], "low quality");
        check(Symptoms { frame: ms(90), frame_cpu: ms(70), ..WELL }, &[Computer], "processor");
        check(Symptoms { frame: ms(90), is_lowest_quality: true, ..WELL }, &[Computer], "helps.");
        check(Symptoms { round_trip: ms(400), ..WELL }, &[Link], "400 ms");
        check(Symptoms { snapshot_age: ms(900), ..WELL }, &[Link], "900 ms late");
        check(Symptoms { since_snapshot: ms(3000), ..WELL }, &[Link], "holding up");
        check(Symptoms { is_reconnecting: true, ..WELL }, &[Link], "down");
        check(Symptoms { is_overloaded: true, speed: 0.5, ..WELL }, &[Server], "0.50×");
    }

    #[test]
    fn the_link_is_not_blamed_for_lateness_that_others_cause() {
        let late = Symptoms { snapshot_age: ms(900), ..WELL };
        check(Symptoms { frame: ms(800), ..late }, &[Computer], "");
        check(Symptoms { is_overloaded: true, slowest_tick: ms(200), ..late }, &[Server], "");
        check(Symptoms { is_local: true, ..late }, &[], "");
    }

    #[test]
    fn silence_is_not_blamed_on_a_report_from_before_it() {
        let silent = Symptoms { since_snapshot: ms(4000), since_status: ms(4000), ..WELL };
        check(Symptoms { is_overloaded: true, ..silent }, &[Link], "unless the server has frozen");
        check(Symptoms { is_local: true, ..silent }, &[Server], "stopped answering");
    }

    #[test]
    fn all_three_can_be_slow_at_once() {
        let bad = Symptoms { frame: ms(90), round_trip: ms(400), is_overloaded: true, ..WELL };
        check(bad, &[Server, Link, Computer], "");
    }
}
