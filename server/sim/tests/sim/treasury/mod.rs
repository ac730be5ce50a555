//! What reaches a treasury, what it buys, and who knows of it.

mod doctrines;
mod landmarks;
mod purchases;

use myriad_protocol::*;
use myriad_sim::*;

use crate::game::*;

const ENDLESS: &str = "victory = { share = 0, deadline_seconds = 0 }";
const TINY_HOLDS: &str = "ships.courier.hold.capacity = 1\nships.freighter.hold.capacity = 1";
const RICH: &str = "treasury.start = [200000, 200000, 200000]";

/// A blitz of two without landmarks, in which only orders move a fighter.
fn by_hand(changes: &str) -> Game {
    let rules = format!("{ENDLESS}\ntreasury.landmarks.enabled = false\n{changes}");
    Game::without_autopilot(&led_by(None, setup("blitz", 2, 7, &rules)))
}

impl Game {
    #[track_caller]
    fn refusal(&mut self, team: TeamId, purchase: Purchase) -> PurchaseRefusal {
        let before = self.empires();
        let refusal = self.sim.order(team, None, &Order::Buy(purchase)).unwrap_err();
        assert_eq!(self.empires(), before, "a refusal costs nothing");
        let OrderRefusal::Purchase(why) = refusal else { panic!("{refusal:?}") };
        why
    }
}

#[test]
fn traders_bring_most_of_what_a_treasury_gains() {
    let gain = |changes: &str| {
        let too_dear = "treasury.develop.prices = [[900000, 0, 0], [0, 0, 0], [0, 0, 0]]";
        let mut game = by_hand(&format!("{too_dear}\n{changes}"));
        game.order(RED, Order::Autopilot(Autopilot { economy: true, ..Autopilot::OFF }));
        let before = game.wealth(RED);
        game.run(150.0);
        game.wealth(RED) - before
    };
    let (hauled, unhauled) = (gain(""), gain(TINY_HOLDS));
    assert!(unhauled > 0 && hauled > unhauled * 3 / 2, "{hauled} against {unhauled}");
}

#[test]
fn a_planet_without_a_friendly_way_to_the_capital_is_cut_off() {
    let mut game = by_hand("");
    let outpost = *game.planets_of(Some(RED)).last().unwrap();
    let lanes = game.sim.strategic().lanes[outpost.index()].clone();
    assert!(!game.empires().province(outpost).is_cut_off);
    for other in lanes.into_iter().filter(|&it| game.owner(it) == Some(RED)).collect::<Vec<_>>() {
        game.sim.command(Command::SetLane { between: [outpost, other], open: false }).unwrap();
    }
    game.run(1.5);
    let cut_off = game.chart.planet_ids().filter(|&it| game.empires().province(it).is_cut_off);
    assert_eq!(Vec::from_iter(cut_off), [outpost]);
}

#[test]
fn fog_hides_a_rivals_funds_and_levels_but_not_its_age_or_its_keel() {
    let mut game = by_hand(&format!("{RICH}\nfog.enabled = true"));
    let home = game.home(GREEN);
    for purchase in [Purchase::Develop(home), Purchase::Age(Doctrine::Tithe), Purchase::Titan] {
        game.buy(GREEN, purchase);
    }
    game.run(1.5);
    let seen_by = |team| {
        let filter = FogFilter::new(&game.sim, game.chart.team(team).alliance).unwrap();
        filter.view(&game.sim).tables.get::<Empires>(&game.chart).unwrap()
    };
    let (red, truth) = (seen_by(RED), game.empire(GREEN));
    assert_eq!(seen_by(GREEN).of(GREEN), Some(&truth));
    let Empire { doctrines, aged_at, keel, .. } = truth;
    assert!(keel.is_some());
    assert_eq!(red.of(GREEN), Some(&Empire { doctrines, aged_at, keel, ..Empire::default() }));
    assert_eq!((red.province(home).level, seen_by(GREEN).province(home).level), (0, 1));
}

#[test]
fn commanders_buy_and_the_match_goes_on_alike_after_a_save_and_on_two_threads() {
    let setup =
        led_by(Some("hard"), setup("blitz", 4, 2, "treasury.start = [40000, 30000, 20000]"));
    let mut twins = [(); 2].map(|()| Simulation::new(&setup, 1).unwrap());
    (0..25).for_each(|_| assert_resumes(&mut twins, 2, 271));
    let empires: Empires = twins[0].tables().get(twins[0].chart()).unwrap();
    assert!(empires.teams.iter().any(|it| it.age() > 1 && it.development > 0), "{empires:?}");
}

#[test]
fn an_ai_that_may_buy_nothing_keeps_its_treasury() {
    let mut setup = setup("blitz", 2, 7, RICH);
    setup.seats[0].ai = Some(crate::extremes::load_ai("buys = []").unwrap());
    setup.seats[1].ai = Some(Personality::named("normal").unwrap());
    let mut game = Game::new(&setup);
    game.run(40.0);
    assert!(game.wealth(RED) >= 600_000 && game.empire(RED).development == 0);
    assert!(game.empire(GREEN).development > 0);
}

#[test]
fn classic_has_no_treasury() {
    let mut game = Game::new(&setup("classic", 2, 7, ""));
    let refusal = game.sim.order(RED, None, &Order::Buy(Purchase::Titan));
    assert_eq!(refusal, Err(OrderRefusal::Purchase(PurchaseRefusal::NoTreasury)));
    assert_eq!(game.sim.tables().get::<Empires>(&game.chart), None);
}
