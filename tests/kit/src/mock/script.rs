//! All that a server says of one match, as frames that can be falsified.

use std::sync::LazyLock;
use std::time::Instant;

use fastrand::Rng;
use glam::Vec3;
use myriad_host::Start;
use myriad_protocol::control::{Channel, Lobby, MapPoint, Request, Text};
use myriad_protocol::frame::{self, Kind};
use myriad_protocol::insight::{Probe, ProbeKind};
use myriad_protocol::{Chart, Epoch, Order, PlanetId, Share, Source, TeamId, Timing, codec};
use myriad_session::SessionCore;

use crate::fixture::{self, CONTROL, HostFixture, SNAPSHOTS};

const LOBBY: Kind = Kind(6);
const CHART: Kind = Kind(1);
const SNAPSHOT: Kind = Kind(2);

/// bincode's largest and smallest integers of each width, and the tags of options.
const INTEGERS: [&[u8]; 8] = [
    &[0],
    &[1],
    &[250],
    &[255],
    &[251, 255, 255],
    &[252, 0, 0, 0, 128],
    &[252, 255, 255, 255, 255],
    &[253, 255, 255, 255, 255, 255, 255, 255, 255],
];
const FLOATS: [f32; 9] = [0.0, 1e-30, 0.01, -1.0, 5e5, 1e6, f32::MAX, f32::INFINITY, f32::NAN];

/// Maps that are within the limits, and that no server makes.
const ODD_MAPS: [fn(&mut Chart); 6] = [
    |_| {},
    |chart| chart.planets.iter_mut().for_each(|planet| planet.position = Vec3::ZERO),
    |chart| chart.planets.iter_mut().for_each(|planet| planet.position *= 500.0),
    |chart| (chart.radius, chart.flat, chart.lanes) = (0.0, false, Vec::new()),
    |chart| chart.planets.iter_mut().for_each(|planet| planet.name.clear()),
    |chart| chart.teams.iter_mut().for_each(|it| (it.name, it.alliance) = Default::default()),
];

/// A player who has a fleet under way, a spectator of a battle, and a lobby.
static HONEST: LazyLock<[Script; 3]> = LazyLock::new(|| {
    [(Start::FirstPlayer, None), (Start::Auto, Some(300)), (Start::Lobby, None)].map(Script::record)
});

#[derive(Clone)]
pub struct Script(Vec<Line>);

#[derive(Clone)]
struct Line {
    place: Place,
    kind: Kind,
    payload: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Control,
    Stream,
    /// Inside the snapshot of this number.
    Snapshot(usize),
}

impl Script {
    /// A few seconds of a match, as a real server told them to a player.
    pub fn honest(epoch: Epoch) -> Self {
        HONEST[0].clone().renamed(epoch)
    }

    /// A match or a lobby with every extreme figure that a session lets through, of some hundreds
    /// that are tried. Each seed has an epoch of its own.
    pub fn extreme(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let honest = &HONEST[[0, 1, 0, 1, 2][seed as usize % 5]];
        let odd_map = ODD_MAPS[(seed / 2) as usize % ODD_MAPS.len()];
        let mut script = honest.clone().renamed(Epoch(seed)).with_chart(odd_map);
        let is_war = script.heard().strategic().is_some();
        for _ in 0..400 {
            let mut bolder = script.clone();
            bolder.falsify(&mut rng);
            let session = bolder.heard();
            if session.is_connected()
                && session.lobby().is_some_and(|lobby| lobby.epoch == Epoch(seed))
                && session.phase().is_some_and(|phase| phase.has_war() == is_war)
                && session.chart().is_some()
                && session.strategic().is_some() == is_war
            {
                script = bolder;
            }
        }
        script
    }

    fn with_chart(self, change: impl Fn(&mut Chart)) -> Self {
        self.with_opening(|(_, chart)| change(chart))
    }

    /// A session that has been told all of this.
    pub fn heard(&self) -> SessionCore {
        let now = Instant::now();
        let mut session = fixture::session(now);
        session.receive_control(&self.control(), now);
        self.stream().for_each(|frame| session.receive_snapshots(&frame, now));
        session
    }

    pub(super) fn control(&self) -> Vec<u8> {
        join(self.0.iter().filter(|line| line.place == Place::Control))
    }

    /// The snapshot stream, a frame at a time.
    pub(super) fn stream(&self) -> impl Iterator<Item = Vec<u8>> {
        let runs = self.0.chunk_by(|a, b| a.place == b.place && a.place != Place::Stream);
        runs.filter_map(|lines| match (lines[0].place, join(lines.iter())) {
            (Place::Control, _) => None,
            (Place::Stream, frame) => Some(frame),
            (Place::Snapshot(_), parts) => {
                let mut snapshot = Vec::new();
                frame::write(&mut snapshot, SNAPSHOT, &parts);
                Some(snapshot)
            }
        })
    }

    fn record((start, ships): (Start, Option<u32>)) -> Self {
        let mut fixture = HostFixture::new(fixture::options(start, ships));
        let (home, other) = (PlanetId(0), PlanetId(1));
        let from = vec![Source::Planet(home)];
        let send = Order::Send { from, share: Share::Half, to: other, timing: Timing::Now };
        fixture.session.order(&send).ok();
        fixture.session.request(Request::Say(Channel::All, Text::lossy("Hello")));
        fixture.session.request(Request::PingMap(MapPoint([0; 3])));
        fixture.session.watch_reasoning(Some(TeamId(0)));
        fixture.session.watch_timings(true);
        for kind in [ProbeKind::UNIT_GRID, ProbeKind::NEAREST_GRID, ProbeKind::FIGHTERS] {
            fixture.session.watch_probe(Some(Probe {
                kind,
                team: None,
                around: home,
                reach: 2000,
            }));
            fixture.run(22);
        }

        let channel = |kind| -> Vec<u8> {
            let parts = crate::frames(&fixture.transcript).filter(|part| part.kind == kind);
            parts.flat_map(|part| part.payload).copied().collect()
        };
        let line =
            |place, it: frame::Frame| Line { place, kind: it.kind, payload: it.payload.into() };
        let mut lines: Vec<_> =
            crate::frames(&channel(CONTROL)).map(|it| line(Place::Control, it)).collect();
        for (number, outer) in crate::frames(&channel(SNAPSHOTS)).enumerate() {
            match outer.kind {
                SNAPSHOT => lines.extend(
                    crate::frames(outer.payload).map(|it| line(Place::Snapshot(number), it)),
                ),
                _ => lines.push(line(Place::Stream, outer)),
            }
        }
        Self(lines)
    }

    fn renamed(self, epoch: Epoch) -> Self {
        self.with(Place::Control, LOBBY, |lobby: &mut Lobby| lobby.epoch = epoch)
            .with_opening(|opening| opening.0 = epoch)
    }

    fn with_opening(self, change: impl Fn(&mut (Epoch, Chart))) -> Self {
        self.with(Place::Stream, CHART, change)
    }

    fn with<T>(mut self, place: Place, kind: Kind, change: impl Fn(&mut T)) -> Self
    where
        T: serde::Serialize + serde::de::DeserializeOwned,
    {
        for line in self.0.iter_mut().filter(|line| (line.place, line.kind) == (place, kind)) {
            let mut message = codec::decode(&line.payload).unwrap();
            change(&mut message);
            line.payload = codec::encode(&message);
        }
        self
    }

    /// Knows no frame's layout, and so covers the kinds that are added later too.
    fn falsify(&mut self, rng: &mut Rng) {
        let class = |line: &Line| match line.place {
            Place::Snapshot(_) => (0, line.kind.0),
            place => (1 + u8::from(place == Place::Control), line.kind.0),
        };
        let classes: std::collections::BTreeSet<_> = self.0.iter().map(class).collect();
        let chosen = rng.choice(classes);
        // The later frames of a kind have the last word.
        let mut alike: Vec<_> = self.0.iter_mut().filter(|it| Some(class(it)) == chosen).collect();
        let index = rng.usize(..alike.len() * 2).min(alike.len() - 1);
        let bytes = &mut alike[index].payload;
        if bytes.is_empty() {
            return;
        }
        let at = rng.usize(..bytes.len());
        let (width, new) = match (rng.u8(..4), bytes[at]) {
            (0, _) => (4, FLOATS[rng.usize(..FLOATS.len())].to_le_bytes().to_vec()),
            (_, tag) => {
                let width = if let 251..=253 = tag { 1 + (2 << (tag - 251)) } else { 1 };
                (width, INTEGERS[rng.usize(..INTEGERS.len())].to_vec())
            }
        };
        bytes.splice(at..(at + width).min(bytes.len()), new);
    }
}

fn join<'a>(lines: impl Iterator<Item = &'a Line>) -> Vec<u8> {
    let mut bytes = Vec::new();
    lines.for_each(|line| frame::write(&mut bytes, line.kind, &line.payload));
    bytes
}
