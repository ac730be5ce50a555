//! The codes for what the AI wants and why, and their words.
//!
//! They are numbers and not enums, so that a reader can pass over one that is newer than itself.

use serde::{Deserialize, Serialize};

/// What ships are sent somewhere for, or what an order is meant to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Aim(pub u8);

/// A fact that the AI weighed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Reason(pub u8);

macro_rules! codes {
    ($type:ident: $words:ty { $($code:literal $name:ident $text:expr,)+ }) => {
        impl $type {
            $(pub const $name: Self = Self($code);)+

            fn entry(self) -> Option<$words> {
                match self.0 {
                    $($code => Some($text),)+
                    _ => None,
                }
            }
        }
    };
}

codes!(Aim: [&'static str; 2] {
    0 WAIT ["wait", "waiting at"],
    1 ATTACK ["attack", "attacking"],
    2 GUARD ["guard", "guarding"],
    3 EXPAND ["expand", "securing"],
    4 CAPTURE ["capture", "capturing"],
    5 BUILD ["build", "building at"],
    6 FETCH ["fetch", "loading at"],
    7 DELIVER ["deliver", "unloading at"],
    8 FIGHT ["fight", "fighting at"],
    9 FLEET ["follow fleet", "with a fleet at"],
    10 RALLY ["rally", "rallying at"],
    11 REINFORCE ["reinforce", "reinforcing"],
    12 RETREAT ["retreat from", "retreating from"],
    13 RELEASE ["release idle fleets", "releasing fleets at"],
    14 MIX ["change the mix", "changing the mix at"],
    15 ROLE ["give a role to", "giving a role to"],
    16 CONCEDE ["concede", "conceding at"],
    17 DEVELOP ["develop", "developing"],
    18 STARBASE ["buy a starbase at", "buying a starbase at"],
    19 GATE ["buy a gate at", "buying a gate at"],
    20 TITAN ["lay down a titan", "laying down a titan at"],
    21 AGE ["enter the next age", "entering the next age at"],
    22 TRUCE ["seek a truce with the owner of", "seeking a truce at"],
    23 REFUSE ["refuse a truce to the owner of", "refusing a truce at"],
    24 BREAK ["break the truce with the owner of", "breaking a truce at"],
    25 BOON ["choose a boon", "choosing a boon at"],
    26 GIFT ["make a gift to the owner of", "making a gift at"],
    27 LEVY ["raise a levy", "raising a levy at"],
});

codes!(Reason: &'static str {
    0 RICH "rich",
    1 CLOSE "close",
    2 LIGHTLY_HELD "lightly held",
    3 UNGUARDED "unguarded",
    4 ENEMIES_THERE "enemies are there",
    5 FLEET_INBOUND "an enemy fleet is coming",
    6 ENEMIES_NEXT_DOOR "enemies mass next door",
    7 ENEMY_BORDER "on an enemy's border",
    8 OPEN_BORDER "on the open frontier",
    9 COVERED "well covered",
    10 LEADERS "the leader's",
    11 BEGUN "already begun",
    12 NEXT_DOOR "next door",
    13 OURS "friendly ground",
    14 ORDERED "an order calls for it",
    15 OFFENSIVE "the offensive's target",
    16 FREE_MOON "a moon has room",
    17 BEHIND_THE_FIGHT "one lane behind a fight",
    18 NO_JOB "spare until a job comes up",
    19 DEFENCE_OFF "Defence is off, so they stay",
    20 ARENA "the brawl is there",
    21 WITHDRAWN "no longer on offer",
    22 SHORTENS_FRONT "shortens the front",
    23 OUTNUMBERED "outnumbered",
    24 NOTHING_TO_DO "nothing threatens them",
    25 COUNTERS "it counters a neighbour's ships",
    26 HABIT "its usual choice",
    27 HOPELESS "hopelessly behind",
    28 HUNTERS "hunters prey on its traders",
    29 SUPPLY_FULL "its supply is nearly full",
    30 SHELTERED "far from the fighting",
    31 REMOTE "far from the capital",
    32 BREAKS_FRONTS "it can break a front",
    33 LANDMARK "a landmark",
    34 COMMON_FOE "a third team leads",
    35 TWO_FRONTS "it has another war to fight",
    36 TRIBUTE "they have paid tribute",
    37 FAITHLESS "they have broken a truce",
    38 THEY_LEAD "they lead",
    39 ONLY_RIVAL "there is nobody else to fight",
    40 THEY_ARE_WEAK "they are weak",
    41 EARNED "each wave earns one",
    42 THEY_ARE_STRONG "they are far stronger",
    43 NEST "a nest of the horde",
    44 RELIEF_TOO_LATE "help cannot come in time",
    45 ALLY_IN_NEED "an ally is short of funds",
    46 FUNDS_TO_SPARE "the treasury has nothing better to buy",
});

impl Aim {
    /// "attack"
    pub fn verb(self) -> &'static str {
        self.entry().map_or("go to", |words| words[0])
    }

    /// "attacking", ready for a planet's name.
    pub(super) fn doing(self) -> &'static str {
        self.entry().map_or("at", |words| words[1])
    }
}

impl Reason {
    /// `None` for a reason that is newer than this build.
    pub fn words(self) -> Option<&'static str> {
        self.entry()
    }

    /// "rich, close, lightly held"
    pub fn list(reasons: &[Self]) -> String {
        reasons.iter().filter_map(|reason| reason.words()).collect::<Vec<_>>().join(", ")
    }
}
