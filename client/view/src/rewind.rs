//! A spectator's timeline, and what its controls ask of the server.

use myriad_protocol::control::Request;
use myriad_protocol::{Beyond, Tick, Ticks};

use crate::WarView;

pub const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const SKIP: Ticks = Ticks(10 * Ticks::SECOND.0);
/// A drag that ends this near the present means the present.
const NEARLY_LIVE: Ticks = Ticks::SECOND;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timeline {
    pub at: Tick,
    pub end: Tick,
    /// 0 in a pause.
    pub speed: f32,
    /// `None` while the viewer watches the present.
    pub beyond: Option<Beyond>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Seek(Tick),
    SkipBack,
    SkipAhead,
    Pause,
    Speed(f32),
    Slower,
    Faster,
    Leave,
}

impl Timeline {
    /// `None` for somebody who plays, is in the fog, or looks at the results.
    pub fn of(war: &WarView) -> Option<Self> {
        if let Some(it) = war.rewound {
            let (end, beyond) = (it.end.max(war.tick), Some(it.beyond));
            return Some(Self { at: war.tick, end, speed: it.speed(), beyond });
        }
        let sees_all =
            war.command().is_none() && war.state.fog.is_none() && !war.state.is_withheld();
        (sees_all && !war.is_over()).then_some(Self {
            at: war.tick,
            end: war.tick,
            speed: 1.0,
            beyond: None,
        })
    }

    /// What the button that leaves the replay says.
    pub fn way_out(self) -> Option<&'static str> {
        match self.beyond? {
            Beyond::Live => Some("Go live"),
            Beyond::Results => Some("Results"),
            Beyond::Nothing => None,
        }
    }

    pub fn requests(self, control: Control) -> Vec<Request> {
        let is_at_the_end = self.beyond == Some(Beyond::Nothing) && self.at >= self.end;
        let speed = match control {
            Control::Seek(to) => return vec![self.seek(to)],
            Control::SkipBack => return vec![self.seek(Tick(self.at.0.saturating_sub(SKIP.0)))],
            Control::SkipAhead => return vec![self.seek(self.at + SKIP)],
            Control::Leave => return vec![Request::Rewind(None)],
            Control::Pause if is_at_the_end => {
                return vec![self.seek(Tick(0)), Request::RewindSpeed(1.0)];
            }
            Control::Pause => f32::from(self.speed == 0.0),
            Control::Speed(speed) => speed,
            Control::Slower => {
                SPEEDS.into_iter().rfind(|&it| it < self.speed).unwrap_or(self.speed)
            }
            Control::Faster => SPEEDS.into_iter().find(|&it| it > self.speed).unwrap_or(self.speed),
        };
        match self.beyond {
            Some(_) => vec![Request::RewindSpeed(speed)],
            // Nobody can watch the present any faster.
            None if speed >= 1.0 => Vec::new(),
            None => vec![Request::Rewind(Some(self.at)), Request::RewindSpeed(speed)],
        }
    }

    fn seek(self, to: Tick) -> Request {
        let stays = self.beyond == Some(Beyond::Nothing) || to + NEARLY_LIVE < self.end;
        Request::Rewind(stays.then_some(to.min(self.end)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_leaves_the_present_and_a_skip_past_the_end_returns_to_it() {
        let live = Timeline { at: Tick(900), end: Tick(900), speed: 1.0, beyond: None };
        let pause = [Request::Rewind(Some(Tick(900))), Request::RewindSpeed(0.0)];
        assert_eq!(live.requests(Control::Pause), pause);
        assert_eq!(live.requests(Control::Faster), []);

        let behind = Timeline { at: Tick(700), beyond: Some(Beyond::Live), ..live };
        assert_eq!(behind.requests(Control::SkipAhead), [Request::Rewind(None)]);
        let alone = Timeline { beyond: Some(Beyond::Nothing), ..behind };
        assert_eq!(alone.requests(Control::SkipAhead), [Request::Rewind(Some(Tick(900)))]);
    }
}
