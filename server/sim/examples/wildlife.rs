//! Does the wildlife live on by itself? Plays whole matches, and goes on past their ends.
//!
//! ```text
//! cargo run --example wildlife -- FIRST_SEED SEEDS [MINUTES] [TEAMS] [RULES_FILE]
//! ```
//!
//! It fails if the books are ever out, or if a species dies out in more than one seed in twenty.

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use myriad_protocol::{Species, TICKS_PER_SECOND};
use myriad_sim::{MatchSetup, Rules, Simulation};

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let number = |index: usize, default: u32| args.get(index).map_or(Ok(default), |it| it.parse());
    let (first, seeds, minutes, teams) =
        (number(0, 0)?, number(1, 20)?, number(2, 60)?, number(3, 4)?);
    let mut rules = Rules::preset("frontier")?;
    if let Some(file) = args.get(4) {
        rules = rules.with_file(Path::new(file))?;
    }
    let mut survived = 0;
    for seed in (first..).take(seeds as usize) {
        let setup = MatchSetup::new(rules.clone(), teams as usize, seed.into())?;
        survived += u32::from(survives(&setup, minutes)?);
    }
    println!("all three species lived for {minutes} minutes in {survived} of {seeds} seeds");
    Ok(if (seeds - survived) * 20 <= seeds { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn survives(setup: &MatchSetup, minutes: u32) -> Result<bool, Box<dyn Error>> {
    let mut simulation = Simulation::new(setup, 1)?;
    let (mut history, mut spent) = (Vec::new(), Duration::ZERO);
    for _ in 0..minutes * 60 {
        for _ in 0..TICKS_PER_SECOND {
            simulation.step();
            let own = simulation.timings().filter(|(name, _)| {
                ["live_wild", "show_wildlife", "harvest_spores"].contains(name)
            });
            spent += own.map(|(_, timing)| timing.last).sum::<Duration>();
        }
        let (books, held) = simulation.wildlife_books().ok_or("these rules have no wildlife")?;
        if books.balance() != held {
            return Err(format!("seed {}: {books:?}, but creatures hold {held}", setup.seed).into());
        }
        history.push(Species::ALL.map(|species| simulation.strategic().wildlife.count(species)));
    }
    print!("seed {}:", setup.seed);
    for (column, species) in Species::ALL.into_iter().enumerate() {
        let mut counts: Vec<_> = history.iter().map(|counts| counts[column]).collect();
        counts.sort_unstable();
        let [least, median, most] = [0, counts.len() / 2, counts.len().saturating_sub(1)]
            .map(|rank| counts.get(rank).copied().unwrap_or_default());
        print!(" {least}-{most} {} (median {median}),", species.plural());
    }
    println!(" {:.3} ms a tick", spent.as_secs_f64() * 1000.0 / f64::from(simulation.tick().0));
    Ok(history.last().is_some_and(|counts| !counts.contains(&0)))
}
