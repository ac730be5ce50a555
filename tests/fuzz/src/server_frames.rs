//! What a server sends, on all three channels, given to a session. The input is a transcript.

use std::time::Instant;

use myriad_host::Start;
use myriad_protocol::{Replica, Share, Source, TeamId, forecast};
use myriad_test_kit::fixture::{self, HostFixture};

use crate::Subject;

pub const SUBJECT: Subject = Subject { name: "server_frames", examples, exercise };

fn exercise(input: &[u8]) -> bool {
    let now = Instant::now();
    let mut session = fixture::session(now);
    for frame in myriad_test_kit::frames(input) {
        fixture::deliver(&mut session, frame.kind, frame.payload, now);
        session.take_control(now);
    }
    look_at(session.replica());
    session.welcome().is_some() && session.traffic().decode_errors == 0
}

/// Asks what a client would ask in drawing a frame.
pub(crate) fn look_at(replica: &Replica) {
    let (Some(chart), Some(state), Some(stamp)) =
        (replica.chart(), replica.strategic(), replica.stamp())
    else {
        return;
    };
    for (_, ship) in replica.ships() {
        assert!(ship.course.position_at(stamp.tick).is_finite());
        _ = (chart.team(ship.team), chart.ship_type(ship.kind));
    }
    for fleet in state.fleets.values() {
        _ = (fleet.name(), fleet.position(chart, stamp.tick.into()), chart.planet(fleet.target()));
    }
    let (team, sources) = (TeamId(0), [Source::Planet(chart.teams[0].home)]);
    for planet in chart.planet_ids().take(16) {
        _ = (state.turrets(chart, planet), state.battle(chart, planet));
        _ = forecast(
            chart,
            state,
            team,
            (&sources, Share::Half),
            planet,
            myriad_protocol::Timing::Together,
        )
        .map(|it| it.describe(chart));
    }
    _ = state.leader(chart);
    chart.terrain.belts.iter().take(1).for_each(|belt| _ = belt.tiles());
    replica.history().events().iter().for_each(|event| _ = event.sentence(chart));
}

fn examples() -> Vec<Vec<u8>> {
    let transcript = |(start, ships)| {
        let mut fixture = HostFixture::new(fixture::options(start, ships));
        fixture.session.watch_reasoning(Some(TeamId(0)));
        fixture.session.watch_timings(true);
        fixture.run(70);
        fixture.transcript
    };
    [(Start::Lobby, None), (Start::FirstPlayer, None), (Start::Auto, Some(80))]
        .map(transcript)
        .into()
}
