//! Which overlays are open: the AI's reasons, the figures, the tuning panel and the debug views.

use bevy::prelude::*;
use myriad_protocol::TeamId;
use myriad_protocol::insight::ProbeKind;
use myriad_view::WarView;

/// What `--overlay` opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Overlay {
    Why,
    Stats,
    Tuning,
    UnitGrid,
    NearestGrid,
    Network,
    Census,
    Fighters,
    Workers,
    Traders,
}

#[derive(Resource, Default)]
pub(crate) struct Overlays {
    /// By its key, for as long as that is down, and by its button.
    pub(crate) why_held: bool,
    pub(crate) why_pinned: bool,
    pub(crate) view: Option<DebugView>,
    pub(crate) stats: bool,
    pub(crate) tuning: bool,
    /// A spectator's choice. Without one, the reasons are the leader's and the intentions everybody's.
    pub(crate) team: Option<TeamId>,
}

impl Overlays {
    pub(crate) fn shows_why(&self) -> bool {
        self.why_held || self.why_pinned
    }

    /// Whether the map is given over to an overlay, which writes its own labels.
    pub(crate) fn cover_the_map(&self) -> bool {
        self.shows_why() || self.view.is_some()
    }

    /// Whose reasons are shown.
    pub(crate) fn subject(&self, war: &WarView) -> TeamId {
        let planets = |team: &TeamId| war.state.scores[team.index()].planets;
        let leader = || war.teams_in_play().into_iter().rev().max_by_key(planets);
        war.team.or(self.team).or_else(leader).unwrap_or_default()
    }
}

/// A view, its name, and what it asks the server for unless the client can work it out exactly.
pub(crate) type DebugView = (Overlay, &'static str, Option<ProbeKind>);

pub(crate) const DEBUG_VIEWS: [DebugView; 7] = [
    (Overlay::UnitGrid, "Unit grid", Some(ProbeKind::UNIT_GRID)),
    (Overlay::NearestGrid, "Nearest-planet grid", Some(ProbeKind::NEAREST_GRID)),
    (Overlay::Network, "Planet network", None),
    (Overlay::Census, "Census bounds", None),
    (Overlay::Fighters, "Fighters' intentions", Some(ProbeKind::FIGHTERS)),
    (Overlay::Workers, "Workers' intentions", Some(ProbeKind::WORKERS)),
    (Overlay::Traders, "Traders' intentions", Some(ProbeKind::TRADERS)),
];
