//! Each team's name and colour.

use myriad_protocol::{AllianceId, PlanetId, Team};

/// The first eight stay apart with each of the three dichromacies, which the client tests.
const LIVERIES: [(&str, [u8; 3]); 16] = [
    ("red", [244, 35, 29]),
    ("green", [83, 219, 169]),
    ("blue", [72, 122, 255]),
    ("yellow", [255, 239, 58]),
    ("violet", [194, 153, 255]),
    ("cyan", [139, 252, 251]),
    ("orange", [253, 169, 51]),
    ("pink", [242, 97, 179]),
    ("lime", [141, 200, 69]),
    ("white", [231, 232, 235]),
    ("teal", [24, 140, 140]),
    ("crimson", [192, 31, 110]),
    ("sky", [145, 210, 254]),
    ("bronze", [186, 137, 79]),
    ("indigo", [117, 75, 242]),
    ("mint", [149, 248, 173]),
];

/// The darker shades of those, round after round.
const SHADES: [[&str; 16]; 3] = [
    [
        "ruby", "jade", "cobalt", "gold", "lilac", "aqua", "amber", "rose", "olive", "pearl",
        "petrol", "wine", "azure", "copper", "iris", "sage",
    ],
    [
        "brick", "fern", "navy", "ochre", "mauve", "lagoon", "rust", "plum", "moss", "ash", "pine",
        "garnet", "slate", "umber", "grape", "willow",
    ],
    [
        "coral", "emerald", "denim", "lemon", "orchid", "frost", "peach", "fuchsia", "laurel",
        "ivory", "spruce", "cherry", "steel", "sand", "sapphire", "celadon",
    ],
];
/// Beyond 64 teams, these go before the names.
const QUARTERS: [&str; 4] = ["", "north", "south", "west"];

pub(crate) fn team(index: usize, alliance: AllianceId) -> Team {
    let (round, place) = (index / LIVERIES.len(), index % LIVERIES.len());
    let (plain, colour) = LIVERIES[place];
    let name = (round % 4).checked_sub(1).map_or(plain, |shade| SHADES[shade][place]);
    let shade = |channel: usize| {
        let dimming = round * [5, 9, 13][channel] % 16;
        (usize::from(colour[channel]) * (40 - dimming) / 40) as u8
    };
    Team {
        name: format!("{}{name}", QUARTERS[round / 4]),
        colour: [0, 1, 2].map(shade),
        home: PlanetId(index as u16),
        alliance,
        seated: true,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_team_has_a_word_of_its_own() {
        let names = BTreeSet::from_iter((0..255).map(|index| team(index, AllianceId(0)).name));
        assert_eq!(names.len(), 255);
        assert!(names.iter().all(|name| name.bytes().all(|byte| byte.is_ascii_lowercase())));
    }
}
