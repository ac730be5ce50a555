//! New ages, and the lives of titans.

use myriad_protocol::Empire;

use super::story::Happening;
use crate::WarView;

/// Those of the last step.
pub(super) fn changes(war: &WarView, mut tell: impl FnMut(Happening)) {
    let pairs = war.previous_empires.teams.iter().zip(&war.empires.teams);
    for (id, (was, now @ Empire { doctrines, .. })) in war.chart.team_ids().zip(pairs) {
        let team = || war.named_team(id);
        if let Some(&doctrine) = doctrines.last().filter(|_| now.age() > was.age()) {
            tell(Happening::Age { team: team(), age: now.age(), doctrine });
        }
        if let Some(keel) = was.keel.as_ref().filter(|_| was.keel != now.keel) {
            let (name, planet) = (keel.name.clone(), war.named_planet(keel.planet));
            tell(match keel.launches <= war.tick {
                true => Happening::TitanLaunched { team: team(), name, planet },
                false => Happening::TitanLost { team: team() },
            });
        }
        if let Some(keel) = now.keel.as_ref().filter(|_| was.keel != now.keel) {
            let (name, planet) = (keel.name.clone(), war.named_planet(keel.planet));
            let seconds = war.seconds_until(keel.launches);
            tell(Happening::TitanLaidDown { team: team(), name, planet, seconds });
        }
        if now.titans < was.titans && !war.is_defeated(id) {
            tell(Happening::TitanLost { team: team() });
        }
    }
}
