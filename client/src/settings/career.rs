//! What the player likes to play alone, and what they have done.

use std::time::{SystemTime, UNIX_EPOCH};

use myriad_protocol::lesson_number;
use myriad_view::WarView;
use myriad_view::standings::Feat;
use myriad_view::words::minutes;
use serde::{Deserialize, Serialize};

/// What the menu's Play starts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SoloMatch {
    pub(crate) preset: String,
    /// The other seats, which in an onslaught are allies. `None` for the preset's number.
    pub(crate) others: Option<u8>,
    pub(crate) ai: String,
    /// `None` for a new map each time.
    pub(crate) seed: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Career {
    /// Those that have been passed.
    pub(crate) lessons: Vec<String>,
    /// The quickest win of a daily blitz: ever, and on the latest day that had one.
    best: Option<DailyWin>,
    latest: Option<DailyWin>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct DailyWin {
    day: u32,
    seconds: u32,
}

impl Default for SoloMatch {
    fn default() -> Self {
        Self { preset: "skirmish".into(), others: None, ai: "easy".into(), seed: None }
    }
}

impl SoloMatch {
    /// The same for everybody on one day. Its seed is that day's number.
    pub(crate) fn daily() -> Self {
        Self { preset: "blitz".into(), others: None, ai: "normal".into(), seed: Some(today()) }
    }

    pub(crate) fn of(preset: &str) -> Self {
        Self { preset: preset.into(), ai: "normal".into(), ..Self::default() }
    }
}

impl Career {
    /// With what a won match adds to it. `daily` is the seed, if it was started as the daily blitz.
    pub(crate) fn after(&self, war: &WarView, daily: Option<u32>) -> Self {
        let (mut career, Some(feat)) = (self.clone(), Feat::of(war)) else { return self.clone() };
        if lesson_number(&feat.preset).is_some() && !career.lessons.contains(&feat.preset) {
            career.lessons.push(feat.preset);
        }
        if let Some(day) = daily.filter(|&day| u64::from(day) == feat.seed) {
            let win = DailyWin { day, seconds: feat.seconds };
            let quicker =
                |old: Option<DailyWin>| old.filter(|old| old.seconds <= win.seconds).or(Some(win));
            career.best = quicker(career.best);
            career.latest = quicker(career.latest.filter(|latest| latest.day == day));
        }
        career
    }

    /// For the menu.
    pub(crate) fn daily_line(&self) -> String {
        let today = self.latest.filter(|win| win.day == today());
        match (today.map(|win| minutes(win.seconds)), self.best.map(|win| minutes(win.seconds))) {
            (Some(today), Some(best)) => format!("Won in {today} today; your best is {best}"),
            (None, Some(best)) => format!("Today's blitz; your best is {best}"),
            _ => "Today's blitz, the same for everybody".into(),
        }
    }
}

/// Days since 1970, in UTC.
fn today() -> u32 {
    let since = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    (since.as_secs() / 86_400) as u32
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use myriad_protocol::{Ending, Outcome, TeamId, Tick};
    use myriad_view::fixture::{THEM, US, war};

    use super::*;

    fn ended(preset: &str, winner: TeamId, seconds: u32) -> WarView {
        let mut war = war();
        let chart = Arc::make_mut(&mut war.chart);
        (chart.preset, chart.seed) = (preset.into(), today().into());
        let outcome =
            Outcome { winners: vec![winner], ended_by: Ending::Clock, at: Tick(seconds * 30) };
        war.state.standing.outcome = Some(outcome);
        war
    }

    #[test]
    fn only_wins_count_and_a_best_only_improves() {
        let mut career = Career::default();
        for (preset, winner, seconds, daily) in [
            ("sending", US, 100, None),
            ("sending", US, 90, None),
            ("economy", THEM, 100, None),
            ("blitz", US, 400, Some(today())),
            ("blitz", US, 370, Some(today())),
            ("blitz", US, 450, Some(today())),
            ("blitz", THEM, 200, Some(today())),
            ("blitz", US, 200, None),
        ] {
            career = career.after(&ended(preset, winner, seconds), daily);
        }
        assert_eq!(career.lessons, ["sending"]);
        assert_eq!(career.daily_line(), "Won in 6:10 today; your best is 6:10");
        assert_eq!(toml::from_str(&toml::to_string(&career).unwrap()), Ok(career));
    }
}
