//! Truces close a border for a while, and AIs have their reasons for them.

use Overture::*;
use myriad_protocol::*;
use myriad_sim::*;

use crate::game::*;

const ENDLESS: &str = "victory = { share = 0, deadline_seconds = 0 }";

fn by_hand(changes: &str) -> Game {
    Game::without_autopilot(&led_by(None, setup("blitz", 4, 7, &format!("{ENDLESS}\n{changes}"))))
}

impl Game {
    #[track_caller]
    fn treat(&mut self, team: TeamId, other: TeamId, overture: Overture) {
        self.order(team, Order::Treat(other, overture));
    }

    #[track_caller]
    fn refused(&mut self, team: TeamId, order: Order) -> OvertureRefusal {
        let before = self.sim.state_hash();
        let refusal = self.sim.order(team, None, &order).unwrap_err();
        assert_eq!(self.sim.state_hash(), before);
        let OrderRefusal::Overture(why) = refusal else { panic!("{refusal:?}") };
        why
    }

    fn stance(&self, a: TeamId, b: TeamId) -> Option<Stance> {
        self.sim.strategic().diplomacy.as_ref()?.between(a, b).map(|it| it.stance)
    }

    fn make_truce(&mut self, a: TeamId, b: TeamId) {
        self.treat(a, b, Truce);
        self.treat(b, a, Truce);
    }

    fn attack(&self, victim: TeamId) -> Order {
        send(Source::Planet(self.home(RED)), Share::Quarter, self.home(victim))
    }
}

#[test]
fn a_truce_needs_both_teams_and_ends_by_itself() {
    let mut game = by_hand("");
    game.treat(RED, GREEN, Truce);
    assert_eq!(game.refused(RED, Order::Treat(GREEN, Truce)), OvertureRefusal::AlreadyAsked(GREEN));
    assert_eq!(game.refused(BLUE, Order::Treat(RED, Refuse)), OvertureRefusal::NoOffer(RED));
    game.order(RED, game.attack(GREEN));

    game.treat(GREEN, RED, Truce);
    assert_eq!(game.refused(RED, game.attack(GREEN)), OvertureRefusal::TruceHolds(GREEN));
    let rally = Order::Rally { from: vec![game.home(GREEN)], to: Some(game.home(RED)) };
    assert_eq!(game.refused(GREEN, rally), OvertureRefusal::TruceHolds(RED));
    assert_eq!(game.run_until(95.0, |game| game.stance(RED, GREEN).is_none()).round(), 90.0);
    game.order(RED, game.attack(GREEN));
}

#[test]
fn whoever_is_refused_or_ignored_must_wait_before_asking_again() {
    for answers in [true, false] {
        let mut game = by_hand("");
        game.treat(RED, GREEN, Truce);
        if answers {
            game.treat(GREEN, RED, Refuse);
        }
        game.run_until(27.0, |game| game.stance(RED, GREEN) == Some(Stance::Refused));
        game.run(20.0);
        assert_eq!(
            game.refused(RED, Order::Treat(GREEN, Truce)),
            OvertureRefusal::AlreadyAsked(GREEN)
        );
        game.run(7.0);
        game.treat(RED, GREEN, Truce);
    }
}

#[test]
fn nobody_treats_with_themselves_an_ally_or_a_team_that_is_out_or_is_not_there() {
    let mut setup = led_by(None, setup("blitz", 4, 7, ""));
    setup.seats[1].alliance = setup.seats[0].alliance;
    let mut game = Game::without_autopilot(&setup);
    game.make_truce(RED, BLUE);
    game.order(BLUE, Order::Surrender);
    game.run(1.5);
    assert_eq!(game.stance(RED, BLUE), None);
    for team in [RED, GREEN, BLUE] {
        assert_eq!(game.refused(RED, Order::Treat(team, Truce)), OvertureRefusal::NoRival(team));
    }
    let refusal = game.sim.order(RED, None, &Order::Treat(TeamId(200), Tribute));
    assert_eq!(refusal, Err(OrderRefusal::NoSuchTeam(TeamId(200))));
    let refusal =
        Game::by_hand("diplomacy.enabled = false").refused(RED, Order::Treat(GREEN, Truce));
    assert_eq!(refusal, OvertureRefusal::NoDiplomacy);
}

#[test]
fn one_team_cannot_pester_everybody() {
    let mut game = Game::new(&led_by(None, setup("blitz", 6, 7, "")));
    (1..=3).for_each(|team| game.treat(RED, TeamId(team), Truce));
    assert_eq!(game.refused(RED, Order::Treat(TeamId(4), Truce)), OvertureRefusal::TooManyOffers);
}

#[test]
fn a_broken_truce_holds_through_its_warning_and_marks_the_breaker() {
    let mut game = by_hand("");
    game.make_truce(RED, GREEN);
    game.treat(RED, GREEN, Break);
    game.run(14.0);
    assert_eq!(game.refused(RED, game.attack(GREEN)), OvertureRefusal::TruceHolds(GREEN));
    game.run(2.5);
    game.order(RED, game.attack(GREEN));
    assert_eq!(game.sim.strategic().diplomacy.as_ref().unwrap().faithless, [RED]);
}

#[test]
fn a_truce_ends_an_attack_and_no_route_crosses_the_partner_under_fog_or_not() {
    for fog in [false, true] {
        let mut game = by_hand(&format!("fog.enabled = {fog}\ncapture.owned_seconds = 60"));
        let is_reds = |&planet: &PlanetId| game.owner(planet) == Some(RED);
        let from = game.chart.planet_ids().filter(is_reds).map(Source::Planet).collect();
        let to = game.home(GREEN);
        game.order(RED, Order::Send { from, share: Share::All, to, timing: Timing::Together });
        let greens: Vec<_> =
            game.chart.planet_ids().filter(|&it| game.owner(it) == Some(GREEN)).collect();
        let invaders =
            |game: &Game| greens.iter().map(|&it| game.force(it, RED).fighters.ships).sum::<u32>();
        game.run_until(200.0, |game| invaders(game) > 100);

        game.make_truce(RED, GREEN);
        game.run(30.0);
        assert_eq!(invaders(&game), 0);
        assert!(greens.iter().all(|&it| game.owner(it) == Some(GREEN)));
        let mut ways = game.chart.planet_ids().flat_map(|to| game.way(RED, game.home(RED), to));
        assert!(ways.all(|planet| !greens.contains(&planet)));
    }
}

#[test]
fn tribute_moves_half_of_a_treasury() {
    let mut game = by_hand("treasury = { start = [4001, 2000, 1], reserve = 100000 }");
    game.treat(RED, GREEN, Tribute);
    let empires: Empires = game.sim.tables().get(&game.chart).unwrap();
    assert_eq!([0, 1].map(|team| empires.teams[team].treasury), [[2001, 1000, 1], [6001, 3000, 1]]);
    assert_eq!(game.refused(RED, Order::Treat(BLUE, Tribute)), OvertureRefusal::PaidJustNow);
}

/// Red is played by hand against `normal` AIs, and asks green once green has another war.
fn answer_after(teams: usize, prelude: impl Fn(&mut Game)) -> Option<Stance> {
    let mut setup = setup("blitz", teams, 7, &format!("{ENDLESS}\nstart.planets = 8"));
    setup.seats[0].ai = None;
    let mut game = Game::new(&setup);
    prelude(&mut game);
    game.treat(RED, GREEN, Truce);
    game.run(3.0);
    game.stance(RED, GREEN)
}

#[test]
fn an_ai_accepts_unless_it_has_no_other_rival_or_remembers_a_betrayal() {
    assert_eq!(answer_after(4, |_| {}), Some(Stance::Truce));
    assert_eq!(answer_after(2, |_| {}), Some(Stance::Refused));
    let betray_blue = |game: &mut Game| {
        game.make_truce(RED, BLUE);
        game.treat(RED, BLUE, Break);
    };
    assert_eq!(answer_after(4, betray_blue), Some(Stance::Refused));
}

#[test]
fn ais_join_against_a_leader_and_a_save_keeps_their_truce() {
    let signs = |&seed: &u64| {
        let mut twins = [(); 2].map(|()| Simulation::new(&setup("blitz", 4, seed, ""), 1).unwrap());
        while twins[0].outcome().is_none() {
            assert_resumes(&mut twins, 1, 601);
            if twins[0].strategic().relations().iter().any(Relation::closes_borders) {
                assert_resumes(&mut twins, 1, 601);
                return true;
            }
        }
        false
    };
    assert!((0..3).any(|seed| signs(&seed)));
}
