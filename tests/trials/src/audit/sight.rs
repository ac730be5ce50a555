//! Under fog, nobody gets a present view of a side that they are not on.

use std::collections::{BTreeMap, BTreeSet};

use myriad_host::admin::PlayerEntry;
use myriad_protocol::control::Name;
use myriad_protocol::{AllianceId, PlayerId, Tick};
use myriad_replay::Summary;
use myriad_session::SessionCore;
use myriad_sim::Simulation;

/// By the match's seed.
#[derive(Default)]
pub(super) struct Sight(BTreeMap<u64, Fogged>);

/// What is known of a match that has fog and a delay.
#[derive(Default)]
struct Fogged {
    /// Who has sat in which alliance.
    members: BTreeSet<(PlayerId, AllianceId)>,
    /// The same since the last restart that may have gone back.
    played: BTreeSet<AllianceId>,
    /// The latest tick that everybody may see: one with no player's side in it, or one old enough.
    public_until: Tick,
}

impl Sight {
    pub(super) fn forget_who_has_played(&mut self) {
        self.0.values_mut().for_each(|game| game.played.clear());
    }

    pub(super) fn observe(&mut self, people: &[PlayerEntry], simulation: &Simulation) {
        let (chart, rules) = (simulation.chart(), &simulation.setup().rules);
        if !rules.has_fog() || rules.spectator_delay().0 == 0 {
            return;
        }
        let (game, state, tick) =
            (self.0.entry(chart.seed).or_default(), simulation.strategic(), simulation.tick());
        let is_alive = |side: &AllianceId| {
            chart
                .team_ids()
                .any(|it| chart.team(it).alliance == *side && !state.teams[it.index()].defeated)
        };
        // The first picture of a delay is the snapshot after it has begun.
        let is_public = simulation.outcome().is_some() || !game.played.iter().any(is_alive);
        let public =
            if is_public { tick.0 + 4 } else { tick.0.saturating_sub(rules.spectator_delay().0) };
        game.public_until = game.public_until.max(Tick(public));
        for person in people {
            let team = chart.teams.iter().find(|team| Some(&team.name) == person.team.as_ref());
            game.members.extend(team.map(|team| (PlayerId(person.id), team.alliance)));
            game.played.extend(team.map(|team| team.alliance));
        }
    }

    /// A replay hides nothing, so all of it must be public. Returns whether there was fog.
    pub(super) fn check_replay(&self, Summary { chart, end, .. }: &Summary) -> bool {
        let public = self.0.get(&chart.seed).map(|game| game.public_until);
        assert!(public.is_none_or(|it| *end <= it), "a replay up to {end:?} was handed out");
        public.is_some()
    }

    /// Whether there was anything to check.
    pub(super) fn check(&self, who: &Name, session: &SessionCore) -> bool {
        let replica = session.replica();
        let game = replica.chart().and_then(|chart| self.0.get(&chart.seed));
        let (Some(game), Some(state), Some(stamp)) = (game, replica.strategic(), replica.stamp())
        else {
            return false;
        };
        match &state.fog {
            // A power cut can undo somebody's arrival, so their id is not always the same.
            Some(fog) if session.traffic().rejoins == 0 => {
                let is_member = session
                    .welcome()
                    .is_none_or(|it| game.members.contains(&(it.you, fog.alliance)));
                assert!(is_member, "{who} sees with the eyes of an alliance that they are not in");
            }
            Some(_) => return false,
            None => assert!(stamp.tick <= game.public_until, "{who} sees all of {:?}", stamp.tick),
        }
        true
    }
}
