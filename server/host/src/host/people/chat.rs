//! Chat, map pings and changes of name: what one person can put on the others' screens.

use myriad_protocol::PlayerId;
use myriad_protocol::control::{
    Channel, Chat, MapPing, MapPoint, Name, Refusal, ServerMessage, Text,
};
use tracing::debug;

use crate::Host;
use crate::permissions::ranks::{Rank, Ranks};

impl Host {
    pub(crate) fn say(
        &mut self,
        from: PlayerId,
        channel: Channel,
        text: Text,
    ) -> Result<(), Refusal> {
        self.take_turn(from)?;
        let name = self.roster[from].name.clone();
        debug!(%name, ?channel, "said: {text}");
        self.tell_channel(from, channel, &ServerMessage::Chat(Chat { from, name, channel, text }));
        Ok(())
    }

    pub(crate) fn ping_map(&mut self, from: PlayerId, at: MapPoint) -> Result<(), Refusal> {
        self.take_turn(from)?;
        self.tell_channel(from, Channel::Allies, &ServerMessage::MapPing(MapPing { from, at }));
        Ok(())
    }

    pub(crate) fn rename(&mut self, id: PlayerId, name: &Name) -> Result<(), Refusal> {
        self.take_turn(id)?;
        self.give_name(id, name);
        Ok(())
    }

    /// Nobody gets the name of a host or a moderator, even one who is away.
    pub(crate) fn give_name(&mut self, id: PlayerId, name: &Name) {
        let ranks = Ranks::new(self.options.owner, &self.access.staff, &self.roster);
        self.roster.rename(id, name, |person| ranks.of(person) > Rank::Guest);
    }

    fn take_turn(&mut self, id: PlayerId) -> Result<(), Refusal> {
        let person = &mut self.roster[id];
        let has_turn = person.limits.talk.spend(self.now)
            && (person.team.is_some() || self.spectators_talk.spend(self.now));
        has_turn.then_some(()).ok_or_else(Refusal::too_much_talk)
    }

    fn tell_channel(&mut self, from: PlayerId, channel: Channel, message: &ServerMessage) {
        let chart = self.settings.preview().clone();
        let side = |team: Option<_>| team.map(|team| chart.team(team).alliance);
        let own_side = side(self.roster[from].team);
        self.tell_where(message, |person| channel == Channel::All || side(person.team) == own_side);
    }
}
