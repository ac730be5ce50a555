//! Holds the war back for delayed spectators, in bounded memory.

use std::collections::VecDeque;

use myriad_protocol::pages::Tier;
use myriad_protocol::{
    Delay, Epoch, PlanetId, Shot, Sighting, Stamp, Strategic, Tick, Ticks, snapshot,
};

use crate::MAX_SHOTS;
use crate::audience::Audience;

/// Above this, the buffer keeps only half as many ships, and then half of those.
const MAX_BYTES: usize = 128 << 20;

pub(crate) struct DelayBuffer {
    /// What the spectators read.
    pub audience: Audience,
    pub delay: Ticks,
    frames: VecDeque<DelayedFrame>,
    /// What `frames` take up, and may.
    bytes: usize,
    max_bytes: usize,
    /// How many tiers it keeps.
    tiers: usize,
    /// By slot, since the sighting of a death has none.
    tier_of: Vec<Tier>,
    /// The state and the tick that have left the buffer.
    strategic: Strategic,
    shown: Tick,
    begins: Tick,
}

/// One snapshot's worth.
struct DelayedFrame {
    tick: Tick,
    sightings: Vec<(Tier, Sighting)>,
    shots: Vec<(PlanetId, Shot)>,
    strategic_delta: Vec<u8>,
}

impl DelayedFrame {
    fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.sightings[..])
            + size_of_val(&self.shots[..])
            + self.strategic_delta.len()
    }
}

impl DelayBuffer {
    /// Begins with the present, which `live` has just encoded, and shows that until it is old enough.
    /// If the present `is_secret`, it shows an empty map until then.
    pub(crate) fn new(
        delay: Ticks,
        ships: &[Sighting],
        live: &mut Audience,
        epoch: Epoch,
        is_secret: bool,
    ) -> Self {
        let mut buffer = Self {
            audience: Audience::new(live.chart.clone(), epoch),
            delay,
            frames: VecDeque::new(),
            bytes: 0,
            max_bytes: MAX_BYTES,
            tiers: Tier::COUNT,
            tier_of: Vec::new(),
            strategic: live.strategic.clone(),
            shown: live.stamp.tick,
            begins: live.stamp.tick,
        };
        let sightings = ships.iter().map(|ship| (buffer.tier(ship), *ship)).collect();
        if !is_secret {
            buffer.show(live.stamp, ships, &[]);
            return buffer;
        }
        let (tick, strategic_delta) = (buffer.begins, live.strategic_whole().to_vec());
        let first = DelayedFrame { tick, sightings, shots: Vec::new(), strategic_delta };
        (buffer.bytes, buffer.frames) = (first.bytes(), [first].into());
        // The graphs, events and findings of a spectator go as far as this tick.
        (buffer.strategic, buffer.shown) =
            (Strategic::new(&live.chart), Tick(tick.0.saturating_sub(delay.0)));
        buffer.show(live.stamp, &[], &[]);
        buffer
    }

    /// Takes the snapshot that `live` has just encoded, and encodes those that are now old enough.
    pub(crate) fn advance(
        &mut self,
        live: &Audience,
        sightings: &[Sighting],
        shots: &[(PlanetId, Shot)],
    ) {
        self.record(live, sightings, shots);
        while self.bytes > self.max_bytes && self.tiers > 0 {
            self.drop_tier();
        }

        let (mut sightings, mut shots) = (Vec::new(), Vec::new());
        let is_due = |frame: &mut DelayedFrame| frame.tick + self.delay <= live.stamp.tick;
        while let Some(frame) = self.frames.pop_front_if(is_due) {
            self.bytes -= frame.bytes();
            self.shown = frame.tick;
            sightings.extend(frame.sightings.iter().map(|&(_, sighting)| sighting));
            shots.extend(frame.shots);
            snapshot::read_strategic(&mut self.strategic, &live.chart, &frame.strategic_delta)
                .expect("the live audience wrote it");
        }
        self.show(live.stamp, &sightings, &shots);
    }

    fn record(&mut self, live: &Audience, sightings: &[Sighting], shots: &[(PlanetId, Shot)]) {
        let mut sightings: Vec<_> = sightings.iter().map(|it| (self.tier(it), *it)).collect();
        sightings.retain(|(tier, _)| tier.index() < self.tiers);
        sightings.shrink_to_fit();
        let step = shots.len().div_ceil(MAX_SHOTS).max(1);
        let frame = DelayedFrame {
            tick: live.stamp.tick,
            sightings,
            shots: shots.iter().copied().step_by(step).collect(),
            strategic_delta: live.strategic_delta.clone(),
        };
        // A pause costs nothing.
        let latest = self.frames.back().map_or(self.shown, |frame| frame.tick);
        if frame.tick > latest || frame.bytes() > size_of::<DelayedFrame>() {
            self.bytes += frame.bytes();
            self.frames.push_back(frame);
        }
    }

    fn show(&mut self, live: Stamp, sightings: &[Sighting], shots: &[(PlanetId, Shot)]) {
        let wait = (self.shown.max(self.begins) + self.delay).since(live.tick);
        let starts_in = Ticks(wait.0.next_multiple_of(Ticks::SECOND.0));
        self.strategic.delay = Some(Delay { behind: self.delay, starts_in });
        let stamp = Stamp::new(self.shown, live.due());
        self.audience.advance(stamp, sightings, shots, &self.strategic);
    }

    fn tier(&mut self, sighting: &Sighting) -> Tier {
        let slot = sighting.slot().index();
        self.tier_of.resize(self.tier_of.len().max(slot + 1), Tier::FIRST);
        if let Sighting::Seen { tier, .. } = *sighting {
            self.tier_of[slot] = tier;
        }
        self.tier_of[slot]
    }

    /// The counts stay exact, so clients make up for these ships as in any sampled zone.
    fn drop_tier(&mut self) {
        self.tiers -= 1;
        for frame in &mut self.frames {
            frame.sightings.retain(|(tier, _)| tier.index() < self.tiers);
            frame.sightings.shrink_to_fit();
        }
        self.bytes = self.frames.iter().map(DelayedFrame::bytes).sum();
        self.audience.keep_tiers(self.tiers);
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use myriad_sim::{MatchSetup, Rules, Scenario, Simulation};

    use super::*;

    #[test]
    fn a_war_too_large_for_the_buffer_loses_its_last_tiers_but_none_of_its_delay() {
        let mut setup = MatchSetup::new(Rules::preset("classic").unwrap(), 4, 1).unwrap();
        setup.scenario = Scenario::MidWar { ships: 4000 };
        let mut sim = Simulation::new(&setup, 1).unwrap();
        let mut live = Audience::new(sim.chart().clone(), Epoch(0));
        let ships: Vec<_> = sim.survey().collect();
        let mut buffer = DelayBuffer::new(Ticks(300), &ships, &mut live, Epoch(0), false);
        buffer.max_bytes = 400_000;
        sim.watch();
        let (mut sightings, mut history) = (Vec::new(), Vec::new());
        for _ in 0..200 {
            (0..3).for_each(|_| sim.step());
            sim.drain_sightings(&mut sightings);
            live.advance(Stamp::new(sim.tick(), Duration::ZERO), &sightings, &[], &sim.strategic());
            buffer.advance(&live, &sightings, &[]);
            history.push(sim.survey().collect::<Vec<_>>());
            assert!(buffer.bytes <= buffer.max_bytes);
        }

        assert!((1..Tier::COUNT).contains(&buffer.tiers), "{} tiers", buffer.tiers);
        assert_eq!(buffer.audience.stamp.tick, Tick(300));
        let is_kept =
            |it: &&_| matches!(it, Sighting::Seen { tier, .. } if tier.index() < buffer.tiers);
        let shown = buffer.audience.zones.iter().map(|zone| zone.prefix(zone.prefixes.len()).ships);
        assert_eq!(shown.sum::<u32>() as usize, history[99].iter().filter(is_kept).count());
    }
}
