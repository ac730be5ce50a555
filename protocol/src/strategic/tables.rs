//! The strategic state on the wire: a frame per table, holding the rows that changed.

use std::collections::BTreeMap;

use super::changes::{check, read_table, write_large_value, write_rows, write_table, write_value};
use super::{
    Fleet, Force, MoonState, MoonUse, PlanetState, Standing, Strategic, Tables, diplomacy, fog,
    onslaught, patch, published, wildlife, wormhole,
};
use crate::frame::{self, Frame, Kind};
use crate::limits::{MAX_FLEETS, MAX_LANES, MAX_PLANETS, MAX_SHIPS, is_size};
use crate::{Chart, DecodeError, FleetId, PlanetId, TeamId, codec};

const PLANETS: Kind = Kind(16);
const LANES: Kind = Kind(17);
const MOONS: Kind = Kind(18);
const STOCKS: Kind = Kind(19);
const FORCES: Kind = Kind(20);
const TEAMS: Kind = Kind(21);
const SCORES: Kind = Kind(22);
const FLEETS: Kind = Kind(23);
const STANDING: Kind = Kind(24);
const FLEET_SPEED: Kind = Kind(36);

/// Counts of ships change all the time, so a large galaxy refreshes them in turns, at about this
/// many a snapshot.
const FORCES_PER_SNAPSHOT: usize = 24;
const OWN_FORCES_PER_TURN: usize = 12;
const SCORES_PER_SNAPSHOT: usize = 12;
const STOCKS_PER_SNAPSHOT: usize = 16;
const MOONS_PER_SNAPSHOT: usize = 64;
/// With over this many forces, those whose strength is off by this many percent have their turns
/// this much sooner.
const MANY_FORCES: usize = 30 * FORCES_PER_SNAPSHOT;
const STALE_PERCENT: u64 = 10;
const STALE_HASTE: usize = 6;

/// Counts that are refreshed in turns can add up to more ships than there are. Sums within this
/// cannot overflow.
const MAX_COUNTED: u64 = 8 * MAX_SHIPS as u64;

/// Which of the changed rows are sent.
#[derive(Clone, Copy, Debug)]
pub enum Rows {
    All,
    /// Ownership, orders and the like at once; busy figures in their turn, given by a number that
    /// goes up by one each snapshot.
    Due(u32),
    /// No busy figures.
    Urgent,
    /// Of the busy figures, only one team's score and, in their turn, the forces where it is.
    Team(TeamId, u32),
}

impl Rows {
    pub(super) fn every(self, period: usize) -> impl Fn(usize) -> bool {
        move |row| match self {
            Self::All => true,
            Self::Due(turn) => (row + turn as usize).is_multiple_of(period),
            Self::Urgent | Self::Team(..) => period == 1,
        }
    }

    fn places_of_team(self, state: &Strategic) -> Vec<usize> {
        let Self::Team(team, turn) = self else { return Vec::new() };
        let places = Vec::from_iter((0..state.forces.len()).filter(|&row| {
            state.planets[row].owner == Some(team)
                || state.forces[row].iter().any(|force| force.team == team)
        }));
        let period = places.len().div_ceil(OWN_FORCES_PER_TURN).max(1);
        places.into_iter().skip(turn as usize % period).step_by(period).collect()
    }
}

/// Appends the frames that take `sent` towards `current`, and updates `sent` to match.
pub fn write_changes(sent: &mut Strategic, current: &Strategic, rows: Rows, out: &mut Vec<u8>) {
    // Every field is named, so that a new one cannot be added without saying how it travels.
    let Strategic {
        planets,
        lanes,
        moons,
        stocks,
        forces,
        teams,
        scores,
        fleets,
        standing,
        wildlife,
        next_wave,
        survival,
        fleet_speed,
        wormholes,
        diplomacy,
        fog,
        delay,
        tables,
    } = current;
    let turns = |all: usize, each: usize, fewest| rows.every(all.div_ceil(each).max(fewest));
    let all_forces = forces.iter().map(Vec::len).sum();
    let [in_turn, in_haste] =
        [1, STALE_HASTE].map(|it| turns(all_forces, it * FORCES_PER_SNAPSHOT, 4));
    let own_forces = rows.places_of_team(current);
    let forces_are_due = |row, sent: &Vec<_>, current: &Vec<_>| {
        in_turn(row)
            || own_forces.contains(&row)
            || all_forces > MANY_FORCES && in_haste(row) && is_stale(sent, current)
    };
    write_table(PLANETS, &mut sent.planets, planets, rows.every(1), out);
    write_table(LANES, &mut sent.lanes, lanes, rows.every(1), out);
    write_table(MOONS, &mut sent.moons, moons, turns(moons.len(), MOONS_PER_SNAPSHOT, 5), out);
    write_table(
        STOCKS,
        &mut sent.stocks,
        stocks,
        turns(stocks.len(), STOCKS_PER_SNAPSHOT, 15),
        out,
    );
    write_rows(FORCES, &mut sent.forces, forces, forces_are_due, out);
    write_table(TEAMS, &mut sent.teams, teams, rows.every(1), out);
    let in_turn = turns(scores.len(), SCORES_PER_SNAPSHOT, 5);
    let is_own = |row| matches!(rows, Rows::Team(team, _) if team.index() == row);
    write_table(SCORES, &mut sent.scores, scores, |row| in_turn(row) || is_own(row), out);
    write_fleets(&mut sent.fleets, fleets, rows.every(4), out);
    write_value(STANDING, &mut sent.standing, standing, out);
    wildlife::write_changes(&mut sent.wildlife, wildlife, rows.every(10), out);
    write_value(wormhole::WORMHOLES, &mut sent.wormholes, wormholes, out);
    write_large_value(diplomacy::DIPLOMACY, &mut sent.diplomacy, diplomacy, out);
    write_value(onslaught::NEXT_WAVE, &mut sent.next_wave, next_wave, out);
    write_value(onslaught::SURVIVAL, &mut sent.survival, survival, out);
    write_value(FLEET_SPEED, &mut sent.fleet_speed, fleet_speed, out);
    fog::write_changes(&mut sent.fog, fog.as_ref(), out);
    write_value(fog::DELAY, &mut sent.delay, delay, out);
    published::write_changes(&mut sent.tables, tables, rows, out);
}

fn is_stale(sent: &[Force], current: &[Force]) -> bool {
    let is_off = |(old, new): (&Force, &Force)| {
        let (was, is) = (u64::from(old.fighters.strength), u64::from(new.fighters.strength));
        old.team != new.team || 100 * was.abs_diff(is) > STALE_PERCENT * was
    };
    sent.len() != current.len() || sent.iter().zip(current).any(is_off)
}

/// Applies the frames of [`write_changes`].
pub fn read_changes(
    state: &mut Strategic,
    chart: &Chart,
    mut frames: &[u8],
) -> Result<(), DecodeError> {
    while !frames.is_empty() {
        apply(state, chart, frame::read(&mut frames)?)?;
    }
    Ok(())
}

fn write_fleets(
    sent: &mut BTreeMap<FleetId, Fleet>,
    current: &BTreeMap<FleetId, Fleet>,
    losses_are_due: impl Fn(usize) -> bool,
    out: &mut Vec<u8>,
) {
    let gone = sent.extract_if(.., |id, _| !current.contains_key(id));
    let mut changed: Vec<_> = gone.map(|(id, _)| (id, None)).collect();
    for (&id, fleet) in current {
        let is_news = sent.get(&id).is_none_or(|old| {
            old != fleet
                && (losses_are_due(fleet.call_sign.into())
                    || Fleet { might: fleet.might, ..old.clone() } != *fleet)
        });
        if is_news {
            sent.insert(id, fleet.clone());
            changed.push((id, Some(fleet)));
        }
    }
    if !changed.is_empty() {
        frame::write_message(out, FLEETS, &changed);
    }
}

/// Applies one table's frame. Frames of other kinds are ignored.
pub(crate) fn apply(state: &mut Strategic, chart: &Chart, frame: Frame) -> Result<(), DecodeError> {
    let team = |id: &TeamId| id.index() < chart.teams.len();
    let planet = |id: &PlanetId| id.index() < chart.planets.len();
    let moon = |moon: &MoonState| {
        let held = match moon.holds {
            MoonUse::Empty => None,
            MoonUse::Site { kind, .. } | MoonUse::Building { kind, .. } => Some(kind),
        };
        held.iter().chain(&moon.planned).all(|kind| kind.index() < chart.building_types.len())
    };
    match frame.kind {
        PLANETS => read_table(frame, &mut state.planets, |_, row: &PlanetState| {
            row.owner.iter().all(team)
                && row.capture.iter().all(|capture| team(&capture.by))
                && row.rally.iter().all(planet)
        }),
        LANES => read_table(frame, &mut state.lanes, |_, row| {
            row.len() <= MAX_LANES && row.iter().all(planet)
        }),
        MOONS => read_table(frame, &mut state.moons, |old, row| {
            row.len() == old.len() && row.iter().all(moon)
        }),
        STOCKS => read_table(frame, &mut state.stocks, |_, _| true),
        FORCES => read_table(frame, &mut state.forces, |_, row| {
            row.is_sorted_by(|a: &Force, b| a.team < b.team)
                && row.iter().all(|force| team(&force.team))
                && row.iter().map(|force| u64::from(force.ships())).sum::<u64>() <= MAX_COUNTED
        }),
        TEAMS => read_table(frame, &mut state.teams, |_, _| true),
        SCORES => read_table(frame, &mut state.scores, |_, row| {
            row.planets as usize <= chart.planets.len() && u64::from(row.ships()) <= MAX_COUNTED
        }),
        FLEETS => {
            for (id, fleet) in frame.decode::<Vec<(FleetId, Option<Fleet>)>>()? {
                if let Some(fleet) = fleet {
                    check(fleet.through.iter().flatten().all(|mouth| mouth.fits(chart)))?;
                    let leg = planet(&fleet.from) && planet(&fleet.next);
                    check(team(&fleet.team) && leg && fleet.onward.iter().all(planet))?;
                    check(state.fleets.len() < MAX_FLEETS && fleet.onward.len() <= MAX_PLANETS)?;
                    state.fleets.insert(id, fleet);
                } else {
                    state.fleets.remove(&id);
                }
            }
            Ok(())
        }
        STANDING => {
            let standing: Standing = frame.decode()?;
            check(standing.outcome.iter().all(|outcome| outcome.fits(chart)))?;
            check(standing.countdown.iter().all(|countdown| {
                chart.teams.iter().any(|team| team.alliance == countdown.alliance)
            }))?;
            state.standing = standing;
            Ok(())
        }
        wildlife::CREATURES => wildlife::apply(&mut state.wildlife.creatures, frame),
        wildlife::ZONE_LIFE => read_table(frame, &mut state.wildlife.zones, |_, _| true),
        onslaught::NEXT_WAVE => onslaught::read_wave(frame, chart).map(|it| state.next_wave = it),
        onslaught::SURVIVAL => frame.decode().map(|survival| state.survival = survival),
        wormhole::WORMHOLES => wormhole::read(frame, chart).map(|it| state.wormholes = it),
        diplomacy::DIPLOMACY => diplomacy::read(frame, chart).map(|it| state.diplomacy = it),
        FLEET_SPEED => {
            let speed: Option<f32> = frame.decode()?;
            check(speed.is_none_or(is_size))?;
            state.fleet_speed = speed;
            Ok(())
        }
        patch::PATCH => {
            let (kind, payload) = patch::read(frame, |kind| match kind {
                diplomacy::DIPLOMACY => Some(codec::encode(&state.diplomacy)),
                _ => state.tables.encoded(kind).map(Vec::from),
            })?;
            apply(state, chart, Frame { kind, payload: &payload })
        }
        Kind(kind) if Tables::KINDS.contains(&kind) => published::apply(&mut state.tables, frame),
        _ => fog::apply(state, chart, frame),
    }
}

impl Strategic {
    /// Gives a state that came out of a file the checks that it would get on the wire.
    pub fn validate(&self, chart: &Chart) -> Result<(), DecodeError> {
        let (mut frames, mut received) = (Vec::new(), Self::new(chart));
        write_changes(&mut received.clone(), self, Rows::All, &mut frames);
        read_changes(&mut received, chart, &frames)?;
        // A table of the wrong length does not come through whole.
        check(received == *self)
    }
}
