//! What viewers are told of forces and of battles.

use myriad_protocol::*;

use crate::game::*;

fn armies(changes: &str) -> Game {
    let rules =
        format!("victory = {{ share = 0, deadline_seconds = 0 }}\nstart.planets = 8\n{changes}");
    Game::without_autopilot(&led_by(None, setup("blitz", 4, 7, &rules)))
}

#[test]
fn a_battle_ends_in_one_report_with_its_true_losses_which_fog_keeps_to_its_sides() {
    let mut game = armies("limits.ships = 1\nfog.enabled = true");
    let [from, to] = game.border(RED, Some(GREEN));
    let before = [RED, GREEN].map(|team| game.score(team).fighters.strength);
    let fleet = game.send(RED, Share::Half, from, to);
    let call_sign = game.fleet(fleet).call_sign;
    game.run(90.0);

    let battles: Battles = game.sim.tables().get(&game.chart).unwrap();
    let [Battle { planet, winner, loser, decided_by, .. }] = battles.ended[..] else {
        panic!("{battles:?}")
    };
    let lost = |team: TeamId| Belligerent {
        team,
        lost: before[team.index()] - game.score(team).fighters.strength,
    };
    assert_eq!((planet, winner, loser, decided_by), (to, lost(GREEN), lost(RED), Decider::Numbers));
    assert!(matches!(battles.lost_fleets[..], [it] if (it.team, it.call_sign) == (RED, call_sign)));
    let heard = |team| game.seen_by(team).tables.get::<Battles>(&game.chart).unwrap();
    assert_eq!((heard(RED), heard(BLUE)), (battles, Battles::default()));
    assert_eq!((heard(GREEN).ended.len(), heard(GREEN).lost_fleets.len()), (1, 0));
}

#[test]
fn a_force_s_makeup_is_by_strength_and_fog_hides_an_enemy_s() {
    let game = armies(
        "limits.ships = 1\nfog.enabled = true\nstart.ships = { interceptor = 30, frigate = 30 }",
    );
    let (home, makeups) =
        (game.home(RED), game.seen_by(RED).tables.get::<Makeups>(&game.chart).unwrap());
    let shares = makeups.of(Source::Planet(home), RED).unwrap().shares.iter();
    let named = shares.map(|&(kind, percent)| (&*game.chart.ship_type(kind).name, percent));
    assert_eq!(Vec::from_iter(named), [("frigate", 75), ("interceptor", 25)]);
    assert!(makeups.0.iter().all(|makeup| makeup.team == RED));
}

#[test]
fn ships_from_a_combat_lab_count_for_as_much_more_as_they_are_worth() {
    let only_interceptors =
        "ships = { frigate.mix = 0, capital_ship.mix = 0 }\nstart.ships = { interceptor = 0 }";
    let labs = "start.buildings = ['factory', 'factory', 'combat_lab', 'combat_lab']\nbuildings.combat_lab.research = { health = 0.15, damage = 0.15 }";
    let mut game = Game::by_hand(&format!("{only_interceptors}\n{labs}"));
    game.run(120.0);
    let worth = |game: &Game| {
        let Might { ships, strength } = game.score(RED).fighters;
        strength as f32 / ships as f32
    };
    assert!((1.22..1.38).contains(&worth(&game)), "{}", worth(&game));
    game.sim.tune("ships.interceptor.health", 77.0).unwrap();
    assert!((1.22..1.38).contains(&worth(&game)), "{}", worth(&game));
}

#[test]
fn the_handbook_follows_the_rules_as_they_are_tuned() {
    let mut game = Game::by_hand("");
    let frigate = game.chart.ship_types.iter().position(|it| it.name == "frigate").unwrap();
    game.sim.tune("ships.frigate.cost.a", 99.0).unwrap();
    let handbook: Handbook = game.sim.tables().get(&game.chart).unwrap();
    let expected =
        "Strength 3, beats interceptors. 99 metal, 20 crystal, 6 fuel, 2.1 supply, 2.1 s";
    assert_eq!(handbook.ships[frigate].as_str(), expected);
}
