//! The ways through the wormholes that are open, by who may take them.
//!
//! A galaxy has hundreds of gates, and a pilot weighs only its own side's and its zone's.

use myriad_protocol::{AllianceId, Chart, Mouth, PlanetId, Strategic, Tick, Wormhole};

#[derive(Clone, Copy)]
pub(super) struct Wormway {
    /// The way in, and the way out.
    pub mouths: [Mouth; 2],
    /// Its place among all of them, which settles a tie.
    pub rank: usize,
}

/// Each list is sorted by where the way in is.
pub(super) struct Wormways {
    by_zone: Vec<(PlanetId, Wormway)>,
    by_side: Vec<(AllianceId, Wormway)>,
}

impl Wormways {
    pub(super) fn open_at(now: Tick, view: &Strategic, chart: &Chart) -> Self {
        let open = view.wormholes.iter().filter(|wormhole| wormhole.is_open(now));
        let ways = open.flat_map(Wormhole::ways_through).enumerate();
        let mut by_zone =
            Vec::from_iter(ways.map(|(rank, mouths)| (mouths[0].planet, Wormway { mouths, rank })));
        let side = |zone| Some(chart.team(view.owner(zone)?).alliance);
        let mut by_side =
            Vec::from_iter(by_zone.iter().filter_map(|&(zone, way)| Some((side(zone)?, way))));
        by_zone.sort_unstable_by_key(|&(zone, _)| zone);
        by_side.sort_unstable_by_key(|&(side, _)| side);
        Self { by_zone, by_side }
    }

    /// Those that begin in `zone`, or on the ground of `side`. One that does both comes twice.
    #[inline]
    pub(super) fn of(&self, zone: PlanetId, side: AllianceId) -> impl Iterator<Item = &Wormway> {
        under(&self.by_zone, zone).chain(under(&self.by_side, side))
    }
}

#[inline]
fn under<Key: Copy + Ord>(list: &[(Key, Wormway)], key: Key) -> impl Iterator<Item = &Wormway> {
    let first = list.partition_point(|it| it.0 < key);
    list[first..].iter().take_while(move |it| it.0 == key).map(|it| &it.1)
}
