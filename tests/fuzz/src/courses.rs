//! The bit-packed pages of course records, given to a replica that has a chart.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use myriad_host::Start;
use myriad_protocol::pages::{self, Basis, PageKey, PageWriter};
use myriad_protocol::snapshot::{self, Snapshot};
use myriad_protocol::{
    Chart, Course, Epoch, Health, PlanetId, Pose, Replica, Ship, ShipTypeId, Stamp, TeamId, Tick,
};
use myriad_test_kit::fixture;

use crate::Subject;

pub const SUBJECT: Subject = Subject { name: "courses", examples, exercise };

pub const NOW: Tick = Tick(100_000);
pub const ZONE: PlanetId = PlanetId(1);

pub static CHART: LazyLock<Arc<Chart>> = LazyLock::new(|| {
    fixture::options(Start::Lobby, None).game.setup().unwrap().chart().unwrap().into()
});

/// The replica after one snapshot that holds `pages`, if it takes them.
pub fn replica_of(pages: &[u8]) -> Option<Replica> {
    let mut replica = Replica::with_change_log();
    replica.feed(&snapshot::chart_frame(Epoch(1), &CHART)).unwrap();
    let stamp = Stamp::new(NOW, Duration::ZERO);
    replica.feed(&Snapshot { stamp, reset: true, strategic: &[], pages }.frame()).ok()?;
    Some(replica)
}

fn exercise(input: &[u8]) -> bool {
    replica_of(input).inspect(crate::server_frames::look_at).is_some()
}

fn examples() -> Vec<Vec<u8>> {
    let (basis, mut page) = (Basis::new(&CHART, ZONE, NOW), PageWriter::new(PageKey::FIRST));
    let pose = Pose::nearest(CHART.planet(ZONE).position + 20.0, [0.0, 0.6, 0.8].into());
    let course = Course::turning(Tick(90), pose, 10.0, [1.0, 0.0, 0.0].into(), 0.5);
    let mut ship =
        Ship { course, team: TeamId(1), kind: ShipTypeId(2), health: Health::FULL, mark: 9 };
    let slots = [(); 4].map(|()| page.enter(&ship, &basis).unwrap());
    let (mut whole, mut deltas, mut blocks) = (Vec::new(), Vec::new(), Vec::new());
    page.flush(false, &mut Vec::new());
    page.encode_whole(&basis, &mut whole);
    pages::write_whole(&mut blocks, ZONE, &whole);

    ship.course = Course::straight(NOW, course.pose_at(NOW), 14.0);
    page.update(slots[0], &ship, &basis);
    page.update(slots[1], &Ship { health: Health::from_fraction(0.4), ..ship }, &basis);
    page.remove(slots[2], true);
    page.enter(&ship, &basis);
    page.flush(true, &mut deltas);
    pages::write_deltas(&mut blocks, ZONE, &deltas);
    pages::write_trim(&mut blocks, PlanetId(0), PageKey::FIRST);
    vec![blocks]
}
