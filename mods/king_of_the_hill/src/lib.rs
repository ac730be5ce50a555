//! King of the Hill: whoever owns the marked planet scores, and the mark moves on.

use myriad_mod::{Command, Effects, Ending, Mark, Mod, Planet, PlanetId, TeamId, War};
use serde::{Deserialize, Serialize};

myriad_mod::export!(KingOfTheHill, "../mod.toml");

#[derive(Deserialize)]
pub struct Rules {
    points_to_win: u32,
    move_seconds: u32,
    warning_seconds: u32,
    deadline_seconds: u32,
    ai_seconds: u32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct KingOfTheHill {
    hill: Option<PlanetId>,
    next_hill: Option<PlanetId>,
    moves_at_seconds: u32,
    /// By team. Allies score together.
    points: Vec<u32>,
}

impl Mod for KingOfTheHill {
    type Rules = Rules;

    fn run(&mut self, rules: &Rules, war: &War, effects: &mut Effects) {
        let hill = self.move_hill(rules, war, effects);
        let (name, king) = (&war.planet(hill).name, war.planet(hill).owner);
        self.points.resize(war.teams.len(), 0);
        for team in king.into_iter().flat_map(|king| war.side(king)) {
            self.points[usize::from(team.id.0)] += 1;
        }

        let left = self.moves_at_seconds - war.seconds;
        let holder = king.map_or("nobody", |king| &war.team(king).name);
        effects.banner = Some(format!(
            "The hill is {name} for {}:{:02}, held by {holder}",
            left / 60,
            left % 60
        ));
        let marks = [(Some(hill), "Hill"), (self.next_hill, "Next hill")];
        let mark = |(planet, label): (_, &str)| Some(Mark { planet: planet?, label: label.into() });
        effects.marks = marks.into_iter().filter_map(mark).collect();
        (effects.scores, effects.goal) = (self.points.clone(), Some(rules.points_to_win));
        effects.ending = self.ending(rules, war);
        if rules.ai_seconds > 0 && war.seconds.is_multiple_of(rules.ai_seconds) {
            effects.commands = urge_ais(war, self.next_hill.unwrap_or(hill));
        }
    }
}

impl KingOfTheHill {
    fn move_hill(&mut self, rules: &Rules, war: &War, effects: &mut Effects) -> PlanetId {
        let left = self.moves_at_seconds.saturating_sub(war.seconds);
        if let Some(hill) = self.hill.filter(|_| left > 0) {
            if left <= rules.warning_seconds && self.next_hill.is_none() {
                let next = war.planet(*self.next_hill.insert(choose_hill(war, self.hill)));
                effects.notices.push(format!("The hill moves to {} in {left} s.", next.name));
            }
            return hill;
        }
        let hill = self.next_hill.take().unwrap_or_else(|| choose_hill(war, self.hill));
        (self.hill, self.moves_at_seconds) = (Some(hill), war.seconds + rules.move_seconds);
        effects.notices.push(format!("{} is the hill. Hold it to score.", war.planet(hill).name));
        hill
    }

    fn ending(&self, rules: &Rules, war: &War) -> Option<Ending> {
        let points = |team: TeamId| self.points[usize::from(team.0)];
        let playing = || war.teams.iter().filter(|team| !team.is_defeated && team.home.is_some());
        let leader = playing().max_by_key(|team| (points(team.id), team.planets))?;
        let (name, most) = (&leader.name, points(leader.id));
        let reason = if most >= rules.points_to_win {
            format!("The hill was {name}'s for {most} seconds.")
        } else if war.seconds >= rules.deadline_seconds {
            format!("Time ran out, and {name} had held the hill longest.")
        } else {
            return None;
        };
        Some(Ending { winners: war.side(leader.id).map(|team| team.id).collect(), reason })
    }
}

/// The first is the planet that nobody has far to go to. Later ones are any of the best third by that.
fn choose_hill(war: &War, last: Option<PlanetId>) -> PlanetId {
    let homes = || war.teams.iter().filter_map(|team| team.home);
    let squared_distance = |a: &Planet, b: &Planet| -> i64 {
        a.position.iter().zip(b.position).map(|(a, b)| i64::from(a - b).pow(2)).sum()
    };
    let is_free = |planet: &&Planet| homes().chain(last).all(|taken| taken != planet.id);
    let mut planets: Vec<_> = war.planets.iter().filter(is_free).collect();
    planets
        .sort_by_cached_key(|it| homes().map(|home| squared_distance(it, war.planet(home))).max());
    planets.truncate(if last.is_some() { planets.len().div_ceil(3) } else { 1 });
    war.pick(&planets).expect("a map has more planets than homes").id
}

/// The AIs know nothing of a hill, so each is told to send half of its strongest garrison there.
fn urge_ais(war: &War, hill: PlanetId) -> Vec<Command> {
    let ais = war.teams.iter().filter(|team| team.is_ai && !team.is_defeated);
    let send = |team| {
        let own = war.planets.iter().filter(|it| it.owner == Some(team) && it.id != hill);
        let from = vec![own.max_by_key(|planet| planet.strength_of(team))?.id];
        Some(Command::Send { team, from, to: hill, percent: 50 })
    };
    ais.filter_map(|team| send(team.id)).collect()
}
