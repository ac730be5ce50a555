//! One match as the broadcast serves it: the source's replica, encoded again.

use std::collections::BTreeMap;
use std::time::Duration;

use myriad_feed::{Changes, Feeds, MatchInfo, Parcel, Question, Resighter, TickData};
use myriad_protocol::control::Name;
use myriad_protocol::insight::Finding;
use myriad_protocol::{Change, Epoch, PlanetId, Shot, Sighting, Strategic, Tick};
use myriad_session::SessionCore;
use myriad_store::replay::{Folder, Player, Recording};
use tracing::warn;

use crate::BroadcastOptions;

pub(crate) struct Programme {
    pub epoch: Epoch,
    pub feeds: Feeds,
    pub recording: Option<Recording>,
    pub has_ended: bool,
    tick: Tick,
    resighter: Resighter,
}

impl Programme {
    /// `None` until the source has had a snapshot of its present match.
    pub(crate) fn new(source: &SessionCore, options: &BroadcastOptions) -> Option<Self> {
        let (replica, strategic, chart) = (source.replica(), source.strategic()?, source.chart()?);
        let (epoch, tick, mut resighter) =
            (replica.epoch()?, replica.stamp()?.tick, Resighter::default());
        let ships = resighter.sightings(chart, replica.restatement());
        // Whatever fog there is, the source has dealt with it.
        let info = MatchInfo { chart: chart.clone(), has_fog: false, has_wildlife: false };
        let mut feeds = Feeds::new(info, epoch, &tick_data(tick, &ships, &[], strategic));
        feeds.history_log.mirror(&replica.history());

        let is_played = |team| source.members().any(|it| it.team == Some(team));
        let seats = source.lobby()?.seats.iter().zip(chart.seat_ids());
        let ais: Vec<Option<Name>> =
            seats.map(|(seat, team)| (!is_played(team)).then(|| seat.ai.clone())).collect();
        let has_ended = strategic.standing.outcome.is_some();
        let recording = options.replay_folder.clone().filter(|_| !has_ended).and_then(|path| {
            let folder = Folder { path, game: epoch };
            Recording::relayed(folder, options.replays, (chart, ais), tick, &mut feeds)
                .inspect_err(|why| warn!("cannot record the match ({why}); nobody can rewind it"))
                .ok()
        });
        Some(Self { epoch, feeds, recording, has_ended, tick, resighter })
    }

    /// No honest source goes back within an epoch, but pages cannot be encoded for one that does.
    pub(crate) fn goes_on_in(&self, source: &SessionCore) -> bool {
        let replica = source.replica();
        replica.epoch() == Some(self.epoch)
            && replica.stamp().is_some_and(|it| it.tick >= self.tick)
    }

    /// Serves the source's latest snapshot, to which `changes` have led.
    pub(crate) fn publish(
        &mut self,
        source: &SessionCore,
        changes: Vec<Change>,
        shots: &[Shot],
        due: Duration,
    ) -> Vec<Parcel> {
        let replica = source.replica();
        let (Some(chart), Some(strategic), Some(stamp)) =
            (replica.chart(), replica.strategic(), replica.stamp())
        else {
            return Vec::new();
        };
        (self.tick, self.has_ended) = (stamp.tick, strategic.standing.outcome.is_some());
        if self.feeds.is_rewinding_in_step() {
            self.recording.iter_mut().for_each(Recording::wait);
        }
        self.feeds.history_log.mirror(&replica.history());
        let (ships, shots) =
            (self.resighter.sightings(chart, changes), Resighter::shots(chart, shots));
        let answer = |question| match question {
            Question::Reasoning(team) => {
                replica.insight()?.reasoning.get(&team).cloned().map(Finding::Reasoning)
            }
            Question::Probe(..) => None,
        };
        let parcels =
            self.feeds.publish(&tick_data(stamp.tick, &ships, &shots, strategic), due, answer);
        if let Some(recording) = &mut self.recording {
            let players = source.members().filter_map(|it| {
                Some(Player::new(
                    it.id,
                    it.name.clone(),
                    it.team.filter(|&team| chart.has_seat(team))?,
                ))
            });
            recording.relay(&mut self.feeds, || {
                (strategic.standing.outcome.clone(), players.clone().collect())
            });
        }
        parcels
    }
}

fn tick_data<'a>(
    tick: Tick,
    ships: &'a [Sighting],
    shots: &'a [(PlanetId, Shot)],
    strategic: &'a Strategic,
) -> TickData<'a> {
    let whole = Changes::new(ships, shots, strategic);
    TickData { tick, whole, sides: BTreeMap::new(), all_ships: Vec::new() }
}
