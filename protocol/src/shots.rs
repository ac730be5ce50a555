//! Shots, which are only for show and so travel in datagrams.

use glam::Vec3;

use crate::bits::{BitReader, BitWriter};
use crate::frame::{self, Frame, Kind};
use crate::trig::nearest;
use crate::{Chart, DecodeError, PlanetId, TeamId, Tick};

/// The kind of the frame in a server's datagram.
pub const SHOTS: Kind = Kind(1);
/// Every shot takes this many bytes, so that a viewer's share is a slice of the zone's.
pub const SHOT_BYTES: usize = 11;
/// Keeps a datagram under the 1,100 bytes that every path carries.
pub const MAX_PER_DATAGRAM: usize = 98;

/// The muzzle is placed from the zone's planet, and the impact from the muzzle.
const MUZZLE: FixedPoint = FixedPoint { bits: 12, step: 0.25 };
const IMPACT: FixedPoint = FixedPoint { bits: 9, step: 1.0 / 3.0 };

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub from: Vec3,
    pub to: Vec3,
    pub team: TeamId,
    /// Fired by a turret, on a moon or on a capital ship.
    pub heavy: bool,
}

/// Some of the shots fired in the three ticks up to `tick`.
#[derive(Clone, Debug, PartialEq)]
pub struct Volley {
    pub tick: Tick,
    pub shots: Vec<Shot>,
}

struct FixedPoint {
    bits: u32,
    step: f32,
}

impl FixedPoint {
    fn codes(&self, offset: Vec3) -> Option<[u32; 3]> {
        let middle = 1 << (self.bits - 1);
        let codes = offset.to_array().map(|c| nearest(c / self.step).wrapping_add(middle) as u32);
        codes.iter().all(|code| code >> self.bits == 0).then_some(codes)
    }

    fn read(&self, bits: &mut BitReader) -> Vec3 {
        let middle = 1 << (self.bits - 1);
        Vec3::from_array(
            [(); 3].map(|()| (bits.take(self.bits) as i32 - middle) as f32 * self.step),
        )
    }
}

/// Appends the records of `shots` in `zone`. One that is too long or too far out is left out.
pub fn write_records(chart: &Chart, zone: PlanetId, shots: &[Shot], out: &mut Vec<u8>) {
    let mut bits = BitWriter::default();
    for shot in shots {
        let muzzle = MUZZLE.codes(shot.from - chart.planet(zone).position);
        let Some((muzzle, impact)) = muzzle.zip(IMPACT.codes(shot.to - shot.from)) else {
            continue;
        };
        bits.put(zone.0.into(), 16);
        bits.put(shot.team.0.into(), 8);
        bits.flag(shot.heavy);
        muzzle.into_iter().for_each(|code| bits.put(code, MUZZLE.bits));
        impact.into_iter().for_each(|code| bits.put(code, IMPACT.bits));
    }
    bits.flush(out);
}

/// The datagram that carries `records`, which may come from several zones.
pub fn datagram(tick: Tick, records: &[u8]) -> Vec<u8> {
    let mut out = Vec::with_capacity(records.len() + 8);
    frame::write_header(&mut out, SHOTS, 4 + records.len());
    out.extend_from_slice(&tick.0.to_le_bytes());
    out.extend_from_slice(records);
    out
}

/// Decodes a [`SHOTS`] frame. A datagram may outlive its match, so shots that do not fit `chart`
/// are dropped without complaint.
pub fn read(chart: &Chart, frame: Frame) -> Result<Volley, DecodeError> {
    let (tick, records) = frame.payload.split_first_chunk().ok_or(DecodeError::Truncated)?;
    let (records, []) = records.as_chunks::<SHOT_BYTES>() else {
        return Err(DecodeError::Truncated);
    };
    let shots = records.iter().filter_map(|record| {
        let mut bits = BitReader::new(record);
        let planet = chart.planets.get(bits.take(16) as usize)?;
        let (team, heavy) = (TeamId(bits.take(8) as u8), bits.flag());
        let from = planet.position + MUZZLE.read(&mut bits);
        let to = from + IMPACT.read(&mut bits);
        (team.index() < chart.teams.len()).then_some(Shot { from, to, team, heavy })
    });
    Ok(Volley { tick: Tick(u32::from_le_bytes(*tick)), shots: shots.collect() })
}
