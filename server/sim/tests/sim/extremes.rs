//! Every number in the rules and in an AI, set to each extreme in turn.

use myriad_protocol::codec;
use myriad_sim::*;
use toml::{Table, Value};

const NEVER_ALLOWED: [f64; 3] = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY];
/// A small map with all of `frontier`'s switches on, and with all that waits for a time happening at once.
const BASE: &str = "galaxy.planets_per_team = 4\n\
    wormholes = { first_seconds = 1, warning_seconds = 1, shortest = 200 }";

/// With `MYRIAD_EXTREMES=1`, more figures are tried, and for longer.
fn is_thorough() -> bool {
    std::env::var_os("MYRIAD_EXTREMES").is_some()
}

pub(crate) fn base() -> Rules {
    Rules::preset("frontier").unwrap().with_overrides(BASE).unwrap()
}

/// What a save holds of rules or of an AI is all of its table.
pub(crate) fn table_of(stored: &impl serde::Serialize) -> Table {
    codec::decode::<(String, String)>(&codec::encode(stored)).unwrap().1.parse().unwrap()
}

pub(crate) fn load_ai(file: &str) -> Result<Personality, SetupError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ai.toml");
    std::fs::write(&path, file).unwrap();
    Personality::load(path.to_str().unwrap())
}

/// For each number in `value`, its key, and the least of `value` that sets it to `new`.
fn variants(value: &Value, new: &Value) -> Vec<(String, Value)> {
    let mut all = Vec::new();
    match value {
        Value::Integer(_) | Value::Float(_) => all.push((String::new(), new.clone())),
        Value::Table(table) => {
            for (name, part) in table {
                all.extend(variants(part, new).into_iter().map(|(key, changed)| {
                    (format!(".{name}{key}"), Table::from_iter([(name.clone(), changed)]).into())
                }));
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                all.extend(variants(item, new).into_iter().map(|(key, changed)| {
                    let mut items = items.clone();
                    items[index] = changed;
                    (key, items.into())
                }));
            }
        }
        _ => {}
    }
    all
}

/// Each as its dotted key and a file.
pub(crate) fn files(
    table: &Table,
    new: impl Into<Value>,
) -> impl Iterator<Item = (String, String)> {
    let all = variants(&table.clone().into(), &new.into()).into_iter();
    all.map(|(key, file)| (key[1..].to_owned(), toml::to_string(&file).unwrap()))
}

fn finite_extremes() -> Vec<Value> {
    let more = [1e-30.into(), 1.into(), 255.into(), 65_535.into(), 10_000_000.into()];
    [0.into(), (-1).into()].into_iter().chain(more.into_iter().filter(|_| is_thorough())).collect()
}

/// Rules that give no map are refused too. The others must run, and give what a client accepts.
pub(crate) fn runs(mut setup: MatchSetup, scenario: Scenario) -> bool {
    setup.scenario = scenario;
    let Ok(mut simulation) = Simulation::new(&setup, 1) else { return false };
    (0..if is_thorough() { 600 } else { 65 }).for_each(|_| simulation.step());
    simulation.strategic().validate(simulation.chart()).unwrap();
    true
}

/// Names the cases that panic, all together.
fn count_accepted(
    cases: impl Iterator<Item = (String, String)>,
    run: impl Fn(&str) -> bool,
) -> usize {
    let (mut accepted, mut panicked) = (0, Vec::new());
    for (_, file) in cases {
        match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| run(&file))) {
            Ok(ran) => accepted += usize::from(ran),
            Err(_) => panicked.push(file),
        }
    }
    assert!(panicked.is_empty(), "{panicked:#?}");
    accepted
}

#[test]
fn no_number_in_the_rules_can_be_nan_or_infinite_and_few_can_be_negative() {
    let base = base();
    for number in NEVER_ALLOWED.into_iter().chain([-1.0]) {
        let cases: Vec<_> = files(&table_of(&base), number).collect();
        assert!(cases.len() > 250);
        for (key, file) in cases {
            let is_signed = number == -1.0 && (key.ends_with(".mounts") || key.ends_with(".cone"));
            match base.with_overrides(&file) {
                Ok(_) => assert!(is_signed, "{file}"),
                Err(why) => assert!(why.to_string().contains(&format!("`{key}")), "{file}{why}"),
            }
        }
    }
}

#[test]
fn rules_that_are_accepted_run() {
    let (base, extremes) = (base(), finite_extremes());
    let table = table_of(&base);
    let cases = extremes.into_iter().flat_map(|number| files(&table, number));
    let accepted = count_accepted(cases, |file| {
        let setup = base.with_overrides(file).and_then(|rules| MatchSetup::new(rules, 2, 1));
        setup.is_ok_and(|setup| {
            (!is_thorough() || runs(setup.clone(), Scenario::Fresh))
                && runs(setup, Scenario::MidWar { ships: 150 })
        })
    });
    assert!(accepted > 100, "{accepted}");
}

#[test]
fn an_ai_file_refuses_the_same_and_runs_on_the_rest() {
    let table = table_of(&Personality::named("normal").unwrap());
    for (_, file) in NEVER_ALLOWED.into_iter().chain([-1.0]).flat_map(|it| files(&table, it)) {
        assert!(load_ai(&file).is_err(), "{file}");
    }
    let cases = finite_extremes().into_iter().flat_map(|number| files(&table, number));
    let accepted = count_accepted(cases, |file| {
        let mut setup = MatchSetup::new(base(), 2, 1).unwrap();
        setup.seats[0].ai = load_ai(file).ok();
        setup.seats[0].ai.is_some() && runs(setup, Scenario::Fresh)
    });
    assert!(accepted > 5, "{accepted}");
}

#[test]
fn a_match_beyond_the_limits_is_refused_with_the_limit() {
    let refusal = |rules: &str, teams, scenario| {
        let rules = Rules::preset("skirmish").unwrap().with_overrides(rules);
        let setup = rules.and_then(|rules| MatchSetup::new(rules, teams, 1));
        let chart = setup.and_then(|mut setup| {
            setup.scenario = scenario;
            setup.chart()
        });
        chart.unwrap_err().to_string()
    };
    let vast = "teams.most = 255\ngalaxy.planets_per_team = 64";
    for (why, limit) in [
        (refusal(vast, 256, Scenario::Fresh), "2 to 255 teams"),
        (refusal(vast, 65, Scenario::Fresh), "at most 4096 planets, not 4160"),
        (refusal("", 2, Scenario::MidWar { ships: 2_000_001 }), "2000000 ships"),
        (refusal("start.ships.drone = 65000", 32, Scenario::Fresh), "at most 2000000 ships"),
        (refusal("limits.ships = 2000001", 2, Scenario::Fresh), "from 1 to 2000000"),
    ] {
        assert!(why.contains(limit), "{why}");
    }
}
