//! The numbers that name things in a match.

use serde::{Deserialize, Serialize};

macro_rules! id {
    ($(#[$doc:meta])* $name:ident($repr:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub $repr);
    };
}

macro_rules! index {
    ($(#[$doc:meta])* $name:ident($repr:ty)) => {
        id!($(#[$doc])* $name($repr));

        impl $name {
            /// The row of the table that this id points into.
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

index! {
    /// A row of [`Chart::teams`](crate::Chart::teams).
    TeamId(u8)
}
index! {
    /// Teams that fight as one. A team without allies is an alliance by itself.
    AllianceId(u8)
}
index! {
    /// A row of [`Chart::planets`](crate::Chart::planets). It also names the planet's zone: the
    /// space that is nearest to it.
    PlanetId(u16)
}
index! {
    /// A row of [`Chart::ship_types`](crate::Chart::ship_types).
    ShipTypeId(u8)
}
index! {
    /// A row of [`Chart::building_types`](crate::Chart::building_types).
    BuildingTypeId(u8)
}
id! {
    /// A fleet. Never reused within a match.
    FleetId(u32)
}
id! {
    /// A creature. It is drawn at random, and so says nothing of those out of sight.
    CreatureId(u16)
}
id! {
    /// The number by which a server presents a player to the others.
    PlayerId(u64)
}
id! {
    /// One unbroken run of one match. Whatever is stamped with another epoch is void.
    Epoch(u64)
}
