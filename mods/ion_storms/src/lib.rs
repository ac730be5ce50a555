//! Ion Storms: one lane at a time is closed for a while.

use myriad_mod::{Command, Effects, Mark, Mod, PlanetId, War};
use serde::{Deserialize, Serialize};

myriad_mod::export!(IonStorms, "../mod.toml");

#[derive(Deserialize)]
pub struct Rules {
    calm_seconds: u32,
    warning_seconds: u32,
    storm_seconds: u32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct IonStorms {
    weather: Weather,
    since_seconds: u32,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
enum Weather {
    #[default]
    Calm,
    Gathering([PlanetId; 2]),
    Storm([PlanetId; 2]),
}

impl Mod for IonStorms {
    type Rules = Rules;

    fn run(&mut self, rules: &Rules, war: &War, effects: &mut Effects) {
        let lasts = match self.weather {
            Weather::Calm => rules.calm_seconds,
            Weather::Gathering(_) => rules.warning_seconds,
            Weather::Storm(_) => rules.storm_seconds,
        };
        if war.seconds - self.since_seconds >= lasts {
            (self.weather, self.since_seconds) = (self.weather.turn(war, effects), war.seconds);
        }
        if let Weather::Gathering(ends) | Weather::Storm(ends) = self.weather {
            effects.marks = ends.map(|planet| Mark { planet, label: "Storm".into() }).into();
        }
    }
}

impl Weather {
    fn turn(self, war: &War, effects: &mut Effects) -> Self {
        let mut tell = |[a, b]: [PlanetId; 2], news: &str| {
            let (a, b) = (&war.planet(a).name, &war.planet(b).name);
            effects.notices.push(format!("{news} the lane between {a} and {b}."));
        };
        match self {
            Self::Calm => {
                let Some(&between) = war.pick(&spare_lanes(war)) else { return self };
                tell(between, "A storm is gathering on");
                Self::Gathering(between)
            }
            Self::Gathering(between) => {
                tell(between, "The storm has closed");
                effects.commands.push(Command::SetLane { between, open: false });
                Self::Storm(between)
            }
            Self::Storm(between) => {
                tell(between, "The storm has left");
                effects.commands.push(Command::SetLane { between, open: true });
                Self::Calm
            }
        }
    }
}

/// Those whose ends have a neighbour in common, so that closing one cuts nobody off.
fn spare_lanes(war: &War) -> Vec<[PlanetId; 2]> {
    let lanes = war.planets.iter().flat_map(|from| from.lanes.iter().map(|&to| [from.id, to]));
    let has_detour = |&[a, b]: &[PlanetId; 2]| {
        a < b && war.planet(a).lanes.iter().any(|via| war.planet(b).lanes.contains(via))
    };
    lanes.filter(has_detour).collect()
}
