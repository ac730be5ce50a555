//! Turns the war into records for the renderer on the main thread, with `myriad_view::scenery`.

mod effects;
mod map;
mod ships;
mod update;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use myriad_protocol::shots::Volley;
use myriad_protocol::{Change, Chart, Epoch, TeamId, Ticks};
use myriad_session::SessionCore;
use myriad_view::WarView;
use myriad_view::camera::director::Subject;
use myriad_view::scenery::buildings::MoonBuildings;
use myriad_view::scenery::galaxy::{self, KnownOwners};
use myriad_view::scenery::records::Planet;
use myriad_view::scenery::{
    self, BattleSpots, Clock, Crowds, Effects, Fate, FogPatches, Ships, ShownCreatures, Styles,
    terrain,
};
use myriad_view::sound::Sound;
use web_time::Instant;

use self::effects::SeesAll;
use self::ships::Tracks;
use self::update::{Batch, BatchKind, SceneTime};
pub(crate) use self::update::{Framing, SceneUpdate, Shot, as_bytes};

/// Each creature is also sent as it will be this much later. It mirrors `creatures.glsl`.
const CREATURE_LEAD: Ticks = Ticks(3);
/// Shots may come while nobody asks for updates.
const MOST_VOLLEYS: usize = 256;

#[derive(Default)]
pub(crate) struct Stage {
    /// What the renderer has been given the map of.
    shown: Option<Shown>,
    volleys: Vec<Volley>,
    /// The shots and deaths of the last update.
    pub(crate) noises: Vec<(Vec3, Sound)>,
    updated_at: Option<Instant>,
    /// The last batch of each kind that is sent only when it changes.
    sent: BTreeMap<BatchKind, Vec<u8>>,
    clock: Clock,
    styles: Styles,
    ships: Ships,
    tracks: Tracks,
    crowds: Crowds,
    spots: BattleSpots,
    effects: Effects<SeesAll>,
    planets: Vec<Planet>,
    owners: KnownOwners,
    buildings: MoonBuildings,
    creatures: ShownCreatures,
    fog: FogPatches,
}

#[derive(PartialEq)]
struct Shown {
    /// `None` for a lobby's map.
    epoch: Option<Epoch>,
    team: Option<TeamId>,
    chart: Arc<Chart>,
}

impl Stage {
    pub(crate) fn note_shots(&mut self, volley: Volley) {
        if self.volleys.len() < MOST_VOLLEYS {
            self.volleys.push(volley);
        }
    }

    /// Call it after each snapshot, and when a lobby's map changes. It drains the session's change
    /// log, and follows a new match or new colours in `war.chart` by itself.
    pub(crate) fn update(&mut self, war: &WarView, session: &mut SessionCore) -> SceneUpdate {
        let epoch = session.replica().epoch().filter(|&epoch| epoch == war.epoch);
        let shown = Some(Shown { epoch, team: war.team, chart: war.chart.clone() });
        let (mut changes, mut batches, mut map) = (Vec::new(), Vec::new(), None);
        scenery::gather(&mut changes, session.drain_changes());
        if self.shown != shown {
            let (styles, planets) = (Styles::new(&war.chart), galaxy::planets(&war.chart));
            *self = Self { shown, styles, planets, ..Self::default() };
            map = Some(map::lay_out(war, &mut batches));
            changes = session.replica().restatement().collect();
        }
        if epoch.is_none() {
            changes.clear();
        }

        let now = Instant::now();
        let elapsed = self.updated_at.replace(now).map(|then| now - then).unwrap_or_default();
        self.clock.advance(elapsed.as_secs_f64());
        let clears_ships = self.take_changes(changes);
        let time = SceneTime {
            now: self.clock.ticks(),
            at_ms: js_sys::Date::now(),
            pace: self.clock.pace(),
            latest: war.tick.0.into(),
            limit: self.clock.limit(),
        };

        self.effects.advance(time.now, effects::ROOM, SeesAll);
        let shots = self.volleys.iter().flat_map(|volley| &volley.shots);
        self.noises = shots.map(|shot| (shot.from, Sound::of_shot(shot.heavy))).collect();
        self.volleys.drain(..).for_each(|volley| self.effects.fire(&volley, &self.styles));
        batches.push(self.play_ships(war));
        self.show_state(war, elapsed.as_secs_f32(), &mut batches);
        batches.extend(effects::hand_over(&mut self.effects, time.now));
        SceneUpdate { map, clears_ships, time, batches }
    }

    /// Makes the next update whole, for a renderer that has missed some or lost its context.
    pub(crate) fn resend_all(&mut self) {
        self.shown = None;
    }

    /// How to film what the director has chosen.
    pub(crate) fn shot(&self, war: &WarView, subject: Subject) -> Shot {
        Shot {
            subject: format!("{subject:?}"),
            framing: self.spots.framing(war, self.clock.moment(), subject).map(Framing::from),
            moves: matches!(subject, Subject::Fleet(_)),
        }
    }

    /// True if every earlier ship is forgotten.
    fn take_changes(&mut self, changes: Vec<Change>) -> bool {
        let clears_ships = changes.contains(&Change::Cleared);
        if clears_ships {
            (self.crowds, self.tracks) = Default::default();
        }
        for change in changes {
            if let Change::Snapshot(stamp) = change {
                self.clock.observe(stamp);
            }
            self.ships.add(change);
        }
        clears_ships
    }

    /// It runs ahead to the latest snapshot. The renderer holds each patch until it is due.
    fn play_ships(&mut self, war: &WarView) -> Batch {
        let Self { styles, ships, tracks, crowds, spots, effects, noises, .. } = self;
        let mut patches = Batch { kind: BatchKind::Ships, bytes: Vec::new() };
        ships.play(war.tick, styles, crowds, effects, spots, |due, slot, held| {
            patches.push(tracks.patch(due, slot, held, styles));
            if held.fate == Fate::Died {
                let sound = Sound::of_wreck(styles.look(&held.ship).length);
                noises.push((held.ship.course.position_at(due), sound));
            }
        });
        patches
    }

    fn show_state(&mut self, war: &WarView, seconds: f32, batches: &mut Vec<Batch>) {
        let Self { styles, effects, planets, creatures, .. } = self;
        galaxy::paint_owners(war, styles, planets);
        self.owners.show_captures(war, styles, seconds, effects, planets);
        let buildings = self.buildings.raise(war, styles, &SeesAll, seconds, effects);
        creatures.advance(war, self.clock.moment(), true);
        let figures = creatures.figures().zip(creatures.figures_after(CREATURE_LEAD));
        let crowds = war.chart.planet_ids().map(|planet| {
            let zone = self.crowds.zone(planet);
            zone.ships = war.state.ships_in(planet);
            zone.copies = zone.sampling();
            [zone.followed[0] as f32, zone.followed[1] as f32, zone.ships as f32, zone.copies]
        });
        let state = [
            Batch::of(BatchKind::Planets, planets.iter().copied()),
            Batch::of(BatchKind::Crowds, crowds),
            Batch::of(BatchKind::Lanes, galaxy::lanes(war)),
            Batch::of(BatchKind::Buildings, buildings),
            Batch::of(BatchKind::Vortices, terrain::vortices(war, self.clock.moment())),
            Batch::of(BatchKind::Creatures, figures.map(|(now, later)| [now, later])),
        ];
        for batch in state {
            if self.sent.get(&batch.kind) != Some(&batch.bytes) {
                self.sent.insert(batch.kind, batch.bytes.clone());
                batches.push(batch);
            }
        }

        let has_lifted = self.fog.follow(war);
        // A picture that begins has its light at once.
        let seconds = if seconds == 0.0 { f32::INFINITY } else { seconds };
        if self.fog.ease(seconds) || has_lifted {
            batches.push(Batch::of(BatchKind::Fog, self.fog.records()));
        }
    }
}
