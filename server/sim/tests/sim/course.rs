//! A pupil who does as each lesson says passes it within minutes, and one who does nothing does not.

use myriad_protocol::*;
use myriad_sim::*;

use crate::game::*;

const LONGEST_SECONDS: f32 = 330.0;

fn lesson(name: &str) -> Game {
    let rules = Rules::preset(name).unwrap();
    let (teams, seed) = (rules.default_teams(), rules.default_seed());
    let mut setup = MatchSetup::new(rules, teams, seed).unwrap();
    setup.seats[RED.index()].ai = None;
    Game::new(&setup)
}

/// Does what the banner says, going by its words and its marks alone.
fn obey(game: &mut Game) {
    let ModBoard { banner, marks, .. } = game.sim.mod_boards().remove(0);
    let text = banner.unwrap().to_string();
    let marked =
        |is_own| marks.iter().map(|it| it.0).find(|&it| (game.owner(it) == Some(RED)) == is_own);
    let (own, other, home) = (marked(true), marked(false), game.home(RED));
    let named =
        game.chart.team_ids().find(|&it| text.contains(&format!(" {} ", game.chart.team(it).name)));
    let paid = game.sim.strategic().diplomacy.as_ref().and_then(|it| Some(it.tributes.first()?.to));
    let says = |words| text.contains(words);
    let is_under_way = game
        .sim
        .strategic()
        .fleets
        .values()
        .any(|it| it.team == RED && it.task != FleetTask::Holding);
    let order = if says("Rally") {
        let behind = game.planets_of(Some(RED)).into_iter().find(|&it| Some(it) != own);
        Order::Rally { from: vec![behind.unwrap()], to: own }
    } else if says("Fortress") {
        Order::Role { planets: vec![own.unwrap()], role: PlanetRole::Fortress }
    } else if says("choose a starbase") {
        Order::Buy(Purchase::Starbase(own.unwrap()))
    } else if says("develop") || says("two more as") {
        let plain = game
            .planets_of(Some(RED))
            .into_iter()
            .find(|&it| game.empires().province(it).level == 0);
        Order::Buy(Purchase::Develop(plain.unwrap_or(home)))
    } else if says("next age") {
        Order::Buy(Purchase::Age(Doctrine::Tithe))
    } else if says("titan") {
        Order::Buy(Purchase::Titan)
    } else if says("your mix") {
        Order::Mix(if says("Heavy") { Mix::Heavy } else { Mix::Swarm })
    } else if says("tribute") {
        Order::Treat(named.unwrap(), Overture::Tribute)
    } else if says("a truce") {
        Order::Treat(paid.unwrap(), Overture::Truce)
    } else {
        let is_raid = says(" leave");
        let free = game.planets_of(None).first().copied();
        let to = if is_raid {
            marks.iter().map(|it| it.0).find(|&it| Some(it) == own)
        } else {
            other.or(free)
        };
        // A lost front has to be taken back.
        let to = to
            .or(marks.iter().map(|it| it.0).min_by_key(|&it| game.chart.distance(home, it) as u32));
        return to
            .filter(|_| is_raid || !is_under_way)
            .into_iter()
            .for_each(|to| drop(game.mass(RED, to, Timing::Now)));
    };
    game.sim.order(RED, None, &order).ok();
}

#[test]
fn each_lesson_is_passed_by_doing_as_it_says() {
    for (name, _) in LESSONS {
        let mut game = lesson(name);
        while game.sim.outcome().is_none() {
            let board = game.sim.mod_boards().remove(0);
            assert!(game.sim.tick().seconds() < LONGEST_SECONDS, "{name} is stuck at {board:?}");
            assert!(board.banner.unwrap().ends_with('.'), "a step of {name} is cut short");
            game.run(8.0);
            obey(&mut game);
        }
        let Outcome { winners, ended_by, at } = game.sim.outcome().unwrap();
        assert_eq!((winners, ended_by), (vec![RED], Ending::Mod), "{name}");
        println!("{name} takes {}", at.clock());
    }
}

#[test]
fn no_autopilot_does_a_first_step_for_the_pupil() {
    for (name, _) in LESSONS {
        let mut game = lesson(name);
        game.run(90.0);
        game.sim = restored(&game.sim, 1);
        game.run(2.0);
        assert!(game.sim.mod_boards()[0].banner.as_ref().unwrap().starts_with("1 of"), "{name}");
    }
}
