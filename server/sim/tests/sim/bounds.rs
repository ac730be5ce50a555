//! The lowest and the highest value that a refusal names are accepted, for every figure.

use myriad_sim::*;
use toml::{Table, Value};

use crate::extremes::{base, files, load_ai, runs, table_of};
use crate::game::Game;

/// Too much for a key, for each type of whole number, or for any number.
const TOO_FAR: [f64; 7] = [-2e7, -2.0, 300.0, 70_000.0, 2e7, 1e10, f64::NAN];
/// Some figures limit others. These leave the others all the room that they can have.
const ROOMY: &str = "
    teams.default = 2
    start.buildings = []
    terrain.nebula_radius = [10, 500]
    wormholes = { first_seconds = 10000, every_seconds = 10000 }
    wildlife = { spore.young = 1, grazer.young = 1, hunter.young = 1 }
    [galaxy]
    spacing = 1000
    planet_diameter = [2, 100]
    moon_diameter = [0.1, 3]
    neutral_moons = [0, 12]
    yield = [0, 10000000]";

/// The two numbers in "from 1 to 127", as somebody would copy them.
fn bounds(refusal: &str) -> Option<[Value; 2]> {
    let mut words = refusal.split_once(" from ")?.1.split([' ', ',']);
    let (low, high) = (words.next()?, words.nth(1)?);
    Some([low, high].map(|number| number.parse().unwrap()))
}

fn typed(number: f64) -> Value {
    if number.fract() == 0.0 { (number as i64).into() } else { number.into() }
}

/// Checks the bounds that `load` names for each number in `table`. Returns how many there are.
fn check_every_figure(table: &Table, load: impl Fn(&str) -> Result<(), SetupError>) -> usize {
    let files_with = |value: Value| files(table, value).collect::<Vec<_>>();
    let too_far = TOO_FAR.map(|number| files_with(typed(number)));
    let mut checked = 0;
    for (index, (key, _)) in too_far[0].iter().enumerate() {
        let refusals = too_far.iter().filter_map(|files| load(&files[index].1).err());
        let refusals = refusals.map(|why| why.to_string());
        let own = refusals.filter(|why| why.contains(&format!("`{key}")));
        let mut named: Vec<_> = own.filter_map(|why| bounds(&why)).collect();
        named.dedup();
        // Any seed that TOML can hold will do.
        assert_eq!(named.len(), usize::from(key != "galaxy.seed"), "{key}: {named:?}");
        for bound in named.into_iter().flatten() {
            let (_, file) = files(table, bound).nth(index).unwrap();
            assert_eq!(load(&file), Ok(()), "{file}");
            checked += 1;
        }
    }
    checked
}

#[test]
fn in_a_rules_file() {
    let rules = base().with_overrides(ROOMY).unwrap();
    let checked =
        check_every_figure(&table_of(&rules), |file| rules.with_overrides(file).map(drop));
    assert!(checked > 500, "{checked}");
}

#[test]
fn in_an_ai_file() {
    let table = table_of(&Personality::named("normal").unwrap());
    let checked = check_every_figure(&table, |file| load_ai(file).map(drop));
    assert!(checked > 10, "{checked}");
}

#[test]
fn in_a_running_match() {
    let mut game = Game::by_hand("");
    let figures = game.sim.figures();
    assert!(figures.len() > 50);
    for figure in figures {
        let refusal = game.sim.tune(&figure.key, 1e10).unwrap_err().to_string();
        for bound in bounds(&refusal).unwrap() {
            let bound = bound.try_into().unwrap();
            assert_eq!(game.sim.tune(&figure.key, bound), Ok(()), "{refusal}");
            game.run(0.1);
        }
        game.sim.tune(&figure.key, figure.original).unwrap();
    }
}

#[test]
fn a_match_runs_on_the_bounds_that_no_f32_holds_exactly() {
    let least = "ships.frigate = { health = 0.01, build_seconds = 0.005, gun.reload = 0.001 }\n\
        buildings.factory = { health = 0.01, work = 0.01 }";
    let setup = MatchSetup::new(base().with_overrides(least).unwrap(), 2, 1).unwrap();
    assert!(runs(setup.clone(), Scenario::Fresh) && runs(setup, Scenario::MidWar { ships: 150 }));
}

#[test]
fn a_bound_that_follows_from_another_figure_is_named_as_that_was_typed() {
    let why = base().with_overrides("terrain.nebula_radius = [10.1, 5]").unwrap_err().to_string();
    assert!(why.ends_with("must be from 10.1 to 500"), "{why}");
}
