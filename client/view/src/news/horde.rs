//! Nests that fall, the queen's coming and her end, and boons to choose.

use myriad_protocol::Queen;

use super::story::Happening;
use crate::WarView;

/// Those of the last step.
pub(super) fn changes(war: &WarView, mut tell: impl FnMut(Happening)) {
    let due = |empires: &myriad_protocol::Empires| Some(empires.of(war.team?)?.boons_due);
    if due(&war.empires) > due(&war.previous_empires) {
        tell(Happening::BoonDue);
    }
    let Some((was, now)) = war.previous_horde.as_ref().zip(war.horde.as_ref()) else { return };
    for &nest in was.nests.iter().filter(|nest| !now.nests.contains(nest)) {
        tell(Happening::NestFell { planet: war.named_planet(nest), percent: now.nest_percent });
    }
    match (was.queen, now.queen) {
        (Some(Queen::Awaited { .. }), Some(Queen::Abroad { planet, .. })) => {
            tell(Happening::QueenCame { planet: war.named_planet(planet) });
        }
        (Some(Queen::Abroad { .. }), Some(Queen::Slain { .. })) => tell(Happening::QueenSlain),
        _ => {}
    }
}
