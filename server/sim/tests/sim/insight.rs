//! What the simulation says of its own workings agrees with what its ships do.

use std::collections::BTreeSet;

use myriad_protocol::insight::*;
use myriad_protocol::*;

use crate::game::*;

fn fighters(game: &Game, team: TeamId) -> Allotment {
    game.sim.reasoning(team).unwrap().allotments.swap_remove(0)
}

fn probe(game: &Game, kind: ProbeKind, asker: Option<TeamId>) -> Option<Finding> {
    game.sim.probe(Probe { kind, team: None, around: PlanetId(0), reach: u16::MAX }, asker)
}

fn war_after(ships: u32, seconds: f32) -> Game {
    let mut game = Game::new(&mid_war(ships, setup("skirmish", 2, 3, "")));
    game.run(seconds);
    game
}

#[test]
fn the_stated_shares_are_where_the_free_fighters_then_fly() {
    for seed in 0..3 {
        // Nothing is built or taken, so the plan stands still for as long as the flight takes.
        let frozen = "limits.supply = 1\nlimits.supply_per_planet = 0\nai.far_weight = 1\n\
                      start.ships = { interceptor = 600, drone = 0, constructor = 0 }";
        let mut game = Game::new(&led_by(None, setup("skirmish", 2, seed, frozen)));
        game.run(16.0);
        let stated = fighters(&game, RED);
        assert!(stated.choices.len() >= 3, "{stated:?}");
        assert!(stated.choices.iter().any(|it| it.doing(&game.chart).starts_with("going to")));

        game.run(60.0);
        let is_fighter = |ship: &Ship| game.chart.ship_type(ship.kind).role == ShipRole::Fighter;
        let ours = game.ships().filter(|(_, _, ship)| ship.team == RED && is_fighter(ship));
        let places: Vec<_> =
            ours.map(|(.., ship)| ship.course.position_at(game.sim.tick())).collect();
        assert_eq!(places.len() as u32, stated.ships);
        for choice in &stated.choices {
            let planet = game.chart.planet(choice.planet).position;
            let there = places.iter().filter(|place| place.distance(planet) < 45.0).count();
            assert_eq!(there as u32, choice.ships, "seed {seed}: {choice:?}");
            // With distance out of it, they also split as the weights say.
            assert!(stated.percent(choice).abs_diff(choice.weight) <= 6, "seed {seed}: {stated:?}");
        }
    }
}

#[test]
fn ships_that_an_order_claims_are_not_counted_as_free() {
    let mut game = Game::by_hand("");
    let before = fighters(&game, RED).ships;
    let fleet = game.send(RED, Share::Half, game.home(RED), game.next_door(RED)[0]);
    assert_eq!(fighters(&game, RED).ships, before - game.fleet(fleet).might.ships);
}

#[test]
fn a_sample_of_a_large_team_is_true_to_its_census() {
    let game = war_after(40_000, 1.0);
    let (stated, free) = (fighters(&game, RED), game.score(RED).fighters.ships);
    assert!(free > 10_000 && stated.ships.abs_diff(free) < free / 50, "{} of {free}", stated.ships);
}

#[test]
fn every_reason_given_in_a_match_is_a_fact_and_asking_changes_nothing() {
    let setup = led_by(Some("raider"), setup("skirmish", 2, 1, ""));
    let (mut game, mut met, mut targets) = (Game::new(&setup), BTreeSet::new(), BTreeSet::new());
    let income = |planet: &Planet| planet.income.iter().sum::<f32>();
    let usual =
        game.chart.planets.iter().map(income).sum::<f32>() / game.chart.planets.len() as f32;
    for _ in 0..120 {
        game.run(2.0);
        let (reasoning, state) = (game.sim.reasoning(RED).unwrap(), game.sim.strategic());
        let enemies = |planet| state.enemies_at(&game.chart, planet, RED).strength;
        for choice in reasoning.allotments.iter().flat_map(|it| &it.choices) {
            let (planet, lanes) = (choice.planet, &state.lanes[choice.planet.index()]);
            let beside = |owner| lanes.iter().any(|&other| state.owner(other) == owner);
            for &reason in &choice.reasons {
                let holds = match reason {
                    Reason::RICH => income(game.chart.planet(planet)) > usual,
                    Reason::ENEMIES_THERE => enemies(planet) > 0,
                    Reason::ENEMY_BORDER => beside(Some(GREEN)),
                    Reason::OPEN_BORDER => beside(None),
                    Reason::ENEMIES_NEXT_DOOR => lanes.iter().any(|&other| enemies(other) > 0),
                    Reason::UNGUARDED => enemies(planet) == 0,
                    Reason::BEGUN => state.force(planet, RED).workers > 0,
                    _ => continue,
                };
                assert!(holds, "{:?} at {:?}: {choice:?}", reason.words(), reasoning.at);
                met.insert(reason);
            }
        }
        let fleets = state.fleets.values().filter(|fleet| fleet.team == RED);
        targets.extend(fleets.map(|fleet| fleet.target()));
        let settled = |it: &&Decision| it.at + Ticks(60) <= reasoning.at;
        for decision in reasoning.commander.unwrap().given.iter().filter(settled) {
            if [Aim::ATTACK, Aim::EXPAND, Aim::REINFORCE].contains(&decision.aim) {
                assert!(targets.contains(&decision.planet.unwrap()), "no fleet for {decision:?}");
                met.extend(&decision.reasons);
            }
        }
    }
    assert!(met.len() >= 7 && targets.len() >= 3, "only {met:?} and {targets:?}");
    let mut unasked = Game::new(&setup);
    unasked.run(240.0);
    assert_eq!(game.sim.state_hash(), unasked.sim.state_hash());
}

#[test]
fn the_swarm_never_claims_to_like_a_weak_defence() {
    let game = war_after(4000, 10.0);
    let reasons: Vec<_> =
        fighters(&game, RED).choices.into_iter().flat_map(|it| it.reasons).collect();
    assert!(reasons.contains(&Reason::RICH) && reasons.contains(&Reason::ENEMIES_THERE));
    assert!(!reasons.contains(&Reason::LIGHTLY_HELD) && !reasons.contains(&Reason::UNGUARDED));
}

#[test]
fn the_probes_show_the_real_structures_within_their_bounds() {
    let game = war_after(8000, 20.0);
    let Some(Finding::UnitGrid(grid)) = probe(&game, ProbeKind::UNIT_GRID, None) else { panic!() };
    let (mut cells, mut ships, mut covered) = (0, 0, 0);
    for (zone, listed) in &grid.zones {
        cells += listed.len();
        for (.., ship) in game.ships().filter(|it| it.1 == *zone) {
            let corner =
                (ship.course.position_at(game.sim.tick()) / grid.cell).floor().as_i16vec3();
            ships += 1;
            covered += usize::from(listed.iter().any(|cell| cell.corner == corner));
        }
    }
    // The grid is up to half a second old.
    assert!((1..=400).contains(&cells) && covered * 100 > ships * 95, "{covered} of {ships}");

    let Some(Finding::NearestSlice(slice)) = probe(&game, ProbeKind::NEAREST_GRID, None) else {
        panic!()
    };
    for (index, cell) in slice.cells.iter().enumerate() {
        let away = |id: &PlanetId| game.chart.planet(*id).position.distance(slice.middle(index));
        assert_eq!(game.chart.planet_ids().min_by_key(|id| away(id).to_bits()), Some(cell.nearest));
        assert!(cell.candidates >= 1);
    }

    for (kind, asker) in [ProbeKind::FIGHTERS, ProbeKind::WORKERS, ProbeKind::TRADERS]
        .into_iter()
        .flat_map(|kind| [(kind, None), (kind, Some(GREEN))])
    {
        let Some(Finding::Intentions(sample)) = probe(&game, kind, asker) else { panic!() };
        assert!((1..=160).contains(&sample.ships.len()));
        assert_eq!(sample.ships.iter().any(|it| it.team == RED), asker.is_none());
        for intention in &sample.ships {
            let (.., ship) = game.ships().find(|it| it.2.course == intention.course).unwrap();
            assert_eq!(Some(game.chart.ship_type(ship.kind).role), kind.role());
        }
    }
    assert_eq!(probe(&game, ProbeKind(200), None), None);
    let nowhere = Probe { kind: ProbeKind::UNIT_GRID, team: None, around: PlanetId(999), reach: 1 };
    assert_eq!((game.sim.probe(nowhere, None), game.sim.reasoning(TeamId(9))), (None, None));
}

#[test]
fn under_fog_a_player_s_probes_hold_nothing_of_the_enemy_s() {
    let mut game = Game::new(&mid_war(4000, setup("skirmish", 2, 3, "fog.enabled = true")));
    game.run(20.0);
    for asker in [Some(RED), None] {
        let Some(Finding::UnitGrid(grid)) = probe(&game, ProbeKind::UNIT_GRID, asker) else {
            panic!()
        };
        let units = grid.zones.iter().flat_map(|it| &it.1).flat_map(|cell| &cell.units);
        let sides: BTreeSet<_> = units.map(|&(side, _)| side.0).collect();
        assert_eq!(sides, if asker.is_some() { [0].into() } else { [0, 1].into() });

        let Some(Finding::Intentions(sample)) = probe(&game, ProbeKind::FIGHTERS, asker) else {
            panic!()
        };
        let fights: Vec<_> = sample.ships.iter().filter(|it| it.aim == Aim::FIGHT).collect();
        assert!(!fights.is_empty());
        assert_eq!(fights.iter().any(|it| it.spot.is_some()), asker.is_none());
    }
}
