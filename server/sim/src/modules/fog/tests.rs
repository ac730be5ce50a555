//! The tests that reach inside a match. `tests/sim/fog.rs` has the others.

use glam::Vec3;
use myriad_protocol::terrain::{Ground, Tile};
use myriad_protocol::tile_set::TileSet;
use myriad_protocol::{Autopilot, Order, TeamId, Ticks, codec};

use super::{fog_of, light};
use crate::plans::TeamPlans;
use crate::schedule::Outbox;
use crate::ships::{Bonuses, Launch};
use crate::teams::Views;
use crate::tiles::{ChunkPos, TileMap};
use crate::{MatchSetup, Personality, Rules, Scenario, Simulation};

const RED: TeamId = TeamId(0);
const GREEN: TeamId = TeamId(1);

fn setup(preset: &str, changes: &str) -> MatchSetup {
    MatchSetup::new(Rules::preset(preset).unwrap().with_overrides(changes).unwrap(), 2, 3).unwrap()
}

fn launch(sim: &mut Simulation, team: TeamId, kind: &str, position: Vec3) {
    let kind = sim.setup().rules.figures.ship_named(kind).unwrap();
    let near = sim.chart().team(team).home;
    sim.resource_mut::<Outbox<Launch>>().send(Launch {
        team,
        kind,
        position,
        near,
        bonuses: Bonuses::NONE,
        rally: None,
        delay: Ticks(1),
        patience: Ticks(u32::MAX),
    });
}

/// The Hard AI against a green that sits at home with 1,300 more ships of one kind.
fn duel(fog: bool, kind: &str) -> Simulation {
    let changes = format!(
        "galaxy.planets_per_team = 4
         fog = {{ enabled = {fog}, ship_range = 40, planet_range = 50, building_range = 50 }}"
    );
    let mut setup = setup("skirmish", &changes);
    (setup.seats[0].ai, setup.seats[1].ai) = (Personality::named("hard").ok(), None);
    let mut sim = Simulation::new(&setup, 1).unwrap();
    sim.order(GREEN, None, &Order::Autopilot(Autopilot::OFF)).unwrap();
    let home = sim.chart().planet(sim.chart().team(GREEN).home).position;
    (0..1300).for_each(|_| launch(&mut sim, GREEN, kind, home + Vec3::Y * 20.0));
    sim
}

/// Red's plan, and what has come of its commander's orders.
fn decisions(sim: &Simulation) -> Vec<u8> {
    let (plans, truth) = (sim.resource::<TeamPlans>(), sim.strategic());
    let fleets: Vec<_> = truth.fleets.values().filter(|fleet| fleet.team == RED).collect();
    codec::encode(&(&plans.0[0], fleets, truth.teams[0], &truth.planets))
}

#[test]
fn what_the_ai_cannot_see_changes_none_of_its_decisions() {
    let mut games = [true, false].map(|fog| ["drone", "capital_ship"].map(|kind| duel(fog, kind)));
    let has_seen_green = |sim: &Simulation| {
        sim.resource::<Views>().of(RED, &sim.strategic()).scores[GREEN.index()].ships() > 0
    };
    let mut matters_without_fog = false;
    while !games[0].iter().any(has_seen_green) {
        let [[weak, strong], [open_weak, open_strong]] = &games;
        assert!(decisions(weak) == decisions(strong), "at {:?}", weak.tick());
        assert!(weak.tick().seconds() < 900.0, "red never came to look");
        matters_without_fog |= decisions(open_weak) != decisions(open_strong);
        games.iter_mut().flatten().for_each(|sim| (0..3).for_each(|_| sim.step()));
    }
    assert!(matters_without_fog);
    assert!(games[0][0].strategic().scores[RED.index()].planets > 2);
}

#[test]
fn rock_and_nebulae_hide_what_is_in_range_and_the_light_layer_agrees_with_the_views() {
    let mut setup = setup("frontier", "");
    setup.scenario = Scenario::MidWar { ships: 200 };
    let mut sim = Simulation::new(&setup, 1).unwrap();
    let (chart, terrain) = (sim.chart().clone(), &sim.chart().terrain.clone());
    (0..200).for_each(|_| sim.step());
    let (views, tiles, truth) =
        (sim.resource::<Views>(), sim.resource::<TileMap>(), sim.strategic());

    // Within 90 units of a planet of one's own, only terrain can make a tile dark.
    let (mut shadowed, mut shrouded) = (0, 0);
    for (id, owner) in chart.planet_ids().filter_map(|id| Some((id, truth.owner(id)?))) {
        let (centre, light) =
            (Tile::at(chart.planet(id).position), &fog_of(views.of(owner, &truth)).light);
        let near = (-6..=6).flat_map(|x| (-6..=6).map(move |z| centre + [x, z]));
        for tile in near.filter(|&tile| !light.contains(tile)) {
            let mut ray =
                (0..100).map(|step| centre.centre().lerp(tile.centre(), step as f32 / 100.0));
            if terrain.ground(tile) == Ground::Nebula {
                shrouded += 1;
            } else {
                assert!(
                    ray.any(|point| terrain.ground(Tile::at_xz(point)) == Ground::Rock),
                    "{tile:?}"
                );
                shadowed += 1;
            }
        }
    }
    assert!(shadowed > 0 && shrouded > 0, "{shadowed} {shrouded}");

    let mut loaded = 0;
    for tile in (-60..60).flat_map(|x| (-60..60).map(move |z| Tile { x, z })) {
        let Some(layer) = tiles.pool.light(ChunkPos::of(tile)) else { continue };
        let within = tile.xz() - TileSet::corner_of(tile).xz();
        let sides = layer[(within.y * i32::from(TileSet::SIDE) + within.x) as usize];
        assert_eq!(sides, light::sides_that_see(tile, &views).0, "{tile:?}");
        loaded += usize::from(sides != 0);
    }
    assert!(loaded > 3000);
}
