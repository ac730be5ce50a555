//! Planets and fleets change hands by gift, and fog hides gifts and gates from those who are not there.

use Overture::*;
use myriad_protocol::*;
use myriad_sim::*;

use crate::game::*;

fn setup_of(changes: &str) -> MatchSetup {
    let rules =
        format!("victory = {{ share = 0, deadline_seconds = 0 }}\nstart.planets = 8\n{changes}");
    led_by(None, setup("blitz", 4, 7, &rules))
}

fn allies(changes: &str) -> Game {
    let mut setup = setup_of(changes);
    setup.seats[GREEN.index()].alliance = AllianceId(0);
    Game::without_autopilot(&setup)
}

#[track_caller]
fn refusal(game: &mut Game, to: TeamId, gift: Overture) -> OvertureRefusal {
    let before = game.sim.state_hash();
    let refused = game.sim.order(RED, None, &Order::Treat(to, gift));
    let Err(OrderRefusal::Overture(why)) = refused else { panic!("{refused:?}") };
    assert_eq!(game.sim.state_hash(), before);
    why
}

#[test]
fn a_border_planet_can_be_given_whole_and_a_home_cannot() {
    let mut game = allies("treasury.start = [90000, 90000, 90000]");
    let ([planet, theirs], home) = (game.border(RED, Some(GREEN)), game.home(RED));
    assert_eq!(refusal(&mut game, GREEN, GivePlanet(home)), OvertureRefusal::Inalienable(home));
    assert_eq!(refusal(&mut game, GREEN, GivePlanet(theirs)), OvertureRefusal::NotYours);
    assert_eq!(refusal(&mut game, GREEN, GivePlanet(PlanetId(999))), OvertureRefusal::NotYours);
    let lanes = game.sim.strategic().lanes.clone();
    let is_inland = |it: &PlanetId| {
        *it != home && lanes[it.index()].iter().all(|&it| game.owner(it) != Some(GREEN))
    };
    let inland = game.planets_of(Some(RED)).into_iter().find(is_inland).unwrap();
    assert_eq!(
        refusal(&mut game, GREEN, GivePlanet(inland)),
        OvertureRefusal::NoBorder(inland, GREEN)
    );

    // Colonists would gain a level by a capture, and anybody else would lose one.
    game.buy(GREEN, Purchase::Age(Doctrine::Colonists));
    game.buy(RED, Purchase::Develop(planet));
    game.order(RED, Order::Treat(GREEN, GivePlanet(planet)));
    game.run(3.0);
    assert_eq!((game.owner(planet), game.empires().province(planet).level), (Some(GREEN), 1));
    assert_eq!(game.buildings(planet), ["factory", "factory"]);
}

#[test]
fn a_fleet_changes_sides_where_it_is_and_the_match_goes_on_alike_after_a_save() {
    let mut game = allies("limits = { supply = 1000, ships = 1 }");
    let [from, to] = game.border(RED, Some(GREEN));
    let fleet = game.send(RED, Share::All, from, to);
    game.run(3.0);
    assert_eq!(refusal(&mut game, BLUE, GiveFleet(fleet)), OvertureRefusal::TooNearHome);
    let (might, before) = (game.fleet(fleet).might, [RED, GREEN].map(|it| game.score(it).fighters));
    game.order(RED, Order::Treat(GREEN, GiveFleet(fleet)));
    let mut twin = restored(&game.sim, 2);
    game.run(1.0);
    (0..30).for_each(|_| twin.step());
    assert_eq!(twin.state_hash(), game.sim.state_hash());
    let [red, green] = [RED, GREEN].map(|it| game.score(it).fighters);
    assert_eq!([red + might, green], [before[0], before[1] + might]);
    assert_eq!((game.score(RED).losses, game.sim.strategic().fleets.len()), (0, 0));
}

#[test]
fn an_ally_that_is_far_over_its_supply_takes_no_more_ships() {
    let mut game = allies("limits = { supply = 100, supply_per_planet = 0 }");
    let [from, to] = game.border(RED, Some(GREEN));
    let fleet = game.send(RED, Share::All, from, to);
    assert_eq!(refusal(&mut game, GREEN, GiveFleet(fleet)), OvertureRefusal::NoRoom(GREEN));
}

#[test]
fn fog_hides_a_gift_from_a_third_team_and_a_gate_from_all_who_see_neither_end() {
    let rules = "fog.enabled = true\ntreasury.start = [90000, 90000, 90000]\ngalaxy.radius = 900";
    let mut game = Game::without_autopilot(&setup_of(rules));
    game.order(RED, Order::Treat(GREEN, Tribute));
    let far = game.planets_of(Some(RED)).into_iter().rev().find(|&planet| {
        !game.seen_by(BLUE).sees(planet)
            && game.sim.order(RED, None, &Order::Buy(Purchase::Gate(planet))).is_ok()
    });
    let (far, home) = (far.unwrap(), game.home(RED));
    game.run(12.0);
    let knows = |team| {
        let view = game.seen_by(team);
        let has_lane =
            view.lanes[far.index()].contains(&home) || view.lanes[home.index()].contains(&far);
        (view.diplomacy.as_ref().unwrap().tributes.len(), view.gates().count(), has_lane)
    };
    assert_eq!([knows(RED), knows(BLUE)], [(1, 1, true), (0, 0, false)]);
    assert_eq!(knows(GREEN).0, 1);
}
