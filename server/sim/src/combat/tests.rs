//! The skirmish figures, tried in set battles between armies that no factory would build.

use myriad_protocol::{Autopilot, Order, TeamId, Tick, Ticks};

use crate::random::{Purpose, Random};
use crate::schedule::Outbox;
use crate::ships::{Bonuses, Launch};
use crate::{MatchSetup, Rules, Simulation};

type Army<'a> = &'a [(&'a str, u32)];

/// Two armies close on one planet from opposite sides. Returns the share of its strength that each
/// has left, and the seconds from the first shot until one is down to a tenth.
fn duel(armies: [Army; 2], seed: u64) -> ([f32; 2], f32) {
    // It is fought at one side's home, which would tire the other.
    let empty =
        "combat.most_fatigue = 0\n[start]\nbuildings = []\nships = { interceptor = 0, drone = 0 }";
    let rules = Rules::preset("skirmish").unwrap().with_overrides(empty).unwrap();
    let mut sim = Simulation::new(&MatchSetup::new(rules.clone(), 2, seed).unwrap(), 1).unwrap();
    let (near, mut random) =
        (sim.chart().teams[0].home, Random::new(seed, 0, Tick(0), Purpose::Birth));
    let centre = sim.chart().planet(near).position;
    for ((team, army), side) in [TeamId(0), TeamId(1)].into_iter().zip(armies).zip([-40.0, 40.0]) {
        sim.order(team, None, &Order::Autopilot(Autopilot::OFF)).unwrap();
        for &(name, count) in army {
            for _ in 0..count {
                sim.resource_mut::<Outbox<Launch>>().send(Launch {
                    team,
                    kind: rules.figures.ship_named(name).unwrap(),
                    position: centre
                        + glam::Vec3::X * side
                        + random.direction() * random.between([0.0, 14.0]),
                    near,
                    bonuses: Bonuses::NONE,
                    rally: None,
                    delay: Ticks(random.below(15) as u32),
                    patience: Ticks(u32::MAX),
                });
            }
        }
    }
    let strengths =
        |sim: &Simulation| [0, 1].map(|team| sim.strategic().scores[team].fighters.strength as f32);
    (0..3).for_each(|_| sim.step());
    let (before, mut fighting) = (strengths(&sim), Ticks(0));
    loop {
        sim.step();
        fighting.0 += u32::from(sim.totals().shots > 0);
        let left = [0, 1].map(|team| strengths(&sim)[team] / before[team]);
        if left[0].min(left[1]) <= 0.1 || sim.tick().seconds() > 120.0 {
            return (left, fighting.seconds());
        }
    }
}

#[test]
fn an_even_battle_of_a_thousand_a_side_lasts_15_to_30_seconds() {
    let army: Army = &[("interceptor", 800), ("frigate", 190), ("capital_ship", 10)];
    for seed in 0..4 {
        let (left, seconds) = duel([army, army], seed);
        assert!(
            (15.0..=30.0).contains(&seconds) && left[0].max(left[1]) < 0.4,
            "{left:?} after {seconds} s"
        );
    }
}

#[test]
fn at_equal_supply_each_fighter_beats_one_other() {
    let [interceptors, frigates, capitals]: [Army; 3] =
        [&[("interceptor", 1200)], &[("frigate", 400)], &[("capital_ship", 60)]];
    let results = [[interceptors, capitals], [capitals, frigates], [frigates, interceptors]]
        .map(|pair| duel(pair, 1).0);
    assert!(
        results.iter().all(|&[winner, loser]| (0.3..0.8).contains(&winner) && loser <= 0.1),
        "{results:?}"
    );
}
