//! Notices that the server is short of CPU or upload, and has its spectators give way.

use std::time::Duration;

use myriad_feed::{Budget, Crowd};
use tracing::{info, warn};

use crate::Host;
use crate::admin::Shortage;

/// With ticks taking more of its time than this, the host keeps orders waiting.
const BUSY_SHARE: f32 = 0.85;
/// The same for the network's threads, if they are this late with their turns.
const NETWORK_LAG: Duration = Duration::from_millis(15);
/// In seconds. One bad second may be a save, and a few good ones a lull.
const BEGINS_AFTER: u32 = 2;
const ENDS_AFTER: u32 = 10;
/// Each second, a ration falls fast or rises slowly.
const CUT: f64 = 0.75;
const RAISE: f64 = 1.05;
const LEAST: Budget = Budget::from_kbit(64);
/// This much for all spectators together takes too little CPU to be worth saving.
const NEGLIGIBLE: Budget = Budget::from_kbit(16_000);

#[derive(Default)]
pub(crate) struct Rationing {
    pub shortage: Option<Shortage>,
    /// The most for each spectator.
    pub ration: Option<Budget>,
    pub network_lag: Duration,
    bad_seconds: u32,
    good_seconds: u32,
}

impl Rationing {
    /// Call it once a second, with the share of that second that ticks took.
    fn review(&mut self, busy: f32, crowd: &Crowd) {
        let lacks_cpu = busy > BUSY_SHARE || self.network_lag > NETWORK_LAG;
        let lack =
            lacks_cpu.then_some(Shortage::Cpu).or(crowd.is_jammed().then_some(Shortage::Upload));
        (self.bad_seconds, self.good_seconds) = match lack {
            Some(_) => (self.bad_seconds.saturating_add(1), 0),
            None => (0, self.good_seconds.saturating_add(1)),
        };
        let scaled =
            |it: Budget, by| Budget::from_rate(f64::from(it.bytes_per_second()) * by + 125.0);
        match lack {
            Some(lack) if self.bad_seconds >= BEGINS_AFTER => {
                self.shortage.get_or_insert(lack);
                let each = |all: f64| Budget::from_rate(all / crowd.spectators.all.max(1) as f64);
                let least = match lack {
                    Shortage::Cpu => each(NEGLIGIBLE.bytes_per_second().into()).max(crowd.cheapest),
                    // Spectators can pretend to be slowed, but that is no reason to cut the others.
                    Shortage::Upload if 2 * crowd.players.slowed <= crowd.players.all => return,
                    Shortage::Upload => LEAST,
                };
                let present = self.ration.unwrap_or(each(crowd.spectators_rate));
                if self.ration.is_some() || present > least {
                    self.ration = Some(scaled(present, CUT).max(least).max(LEAST));
                }
            }
            Some(_) => {}
            None => {
                self.ration = self.ration.map(|it| scaled(it, RAISE));
                self.shortage.take_if(|_| self.ration.is_none() && self.good_seconds >= ENDS_AFTER);
            }
        }
    }
}

impl Host {
    /// How late the driver's network has lately been in sending what it was given.
    pub fn set_network_lag(&mut self, lag: Duration) {
        self.rationing.network_lag = lag;
    }

    pub(super) fn ration_spectators(&mut self, busy: f32) {
        let rationing = &mut self.rationing;
        let (was_short, was_rationed) = (rationing.shortage, rationing.ration.is_some());
        match self.stage.war_mut() {
            Some(war) => {
                rationing.review(busy, &war.feeds.crowd());
                let binds = war.feeds.cap_spectators(rationing.ration);
                rationing.ration.take_if(|_| !binds);
            }
            None => *rationing = Rationing::default(),
        }
        match (was_short, rationing.shortage) {
            (None, Some(lack)) => warn!("the server is short of {lack}"),
            (Some(lack), None) => info!("the server has enough {lack} again"),
            _ => {}
        }
        match (was_rationed, rationing.ration) {
            (false, Some(_)) => {
                info!("spectators are sent fewer ships, so that players need not wait")
            }
            (true, None) => info!("spectators are sent all that they ask for again"),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use myriad_feed::Headcount;

    use super::*;

    /// Each of `[all, slowed]`. The spectators take 1 Mbit/s.
    fn crowd([all, slowed]: [usize; 2], spectators: [usize; 2]) -> Crowd {
        Crowd {
            players: Headcount { all, slowed },
            spectators: Headcount { all: spectators[0], slowed: spectators[1] },
            spectators_rate: 125_000.0 * spectators[0] as f64,
            cheapest: Budget::from_kbit(200),
        }
    }

    fn after(seconds: u32, busy: f32, crowd: Crowd) -> (Option<Shortage>, Option<u32>) {
        let mut rationing = Rationing::default();
        (0..seconds).for_each(|_| rationing.review(busy, &crowd));
        (rationing.shortage, rationing.ration.map(Budget::kbit))
    }

    #[test]
    fn for_cpu_spectators_are_cut_only_while_that_saves_some() {
        let cpu = Some(Shortage::Cpu);
        assert_eq!(after(1, 1.0, crowd([2, 0], [500, 0])), (None, None));
        assert_eq!(after(2, 1.0, crowd([2, 0], [500, 0])), (cpu, Some(751)));
        assert_eq!(after(60, 1.0, crowd([2, 0], [500, 0])), (cpu, Some(200)));
        assert_eq!(after(60, 1.0, crowd([2, 0], [40, 0])), (cpu, Some(400)));
        assert_eq!(after(60, 1.0, crowd([2, 0], [3, 0])), (cpu, None));
    }

    #[test]
    fn for_upload_spectators_are_cut_only_if_players_are_slowed_too() {
        let upload = Some(Shortage::Upload);
        assert_eq!(after(60, 0.1, crowd([2, 2], [20, 20])), (upload, Some(64)));
        assert_eq!(after(60, 0.1, crowd([2, 0], [20, 19])), (upload, None));
        assert_eq!(after(60, 0.1, crowd([2, 2], [20, 1])), (None, None));
    }
}
