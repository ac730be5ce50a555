//! Chat, map pings and changes of name: what one person can put on the others' screens.

use myriad_protocol::PlayerId;
use myriad_protocol::control::{
    Channel, Chat, MapPing, MapPoint, Name, Reason, Refusal, ServerMessage, Text,
};
use tracing::debug;

use super::Host;

impl Host {
    pub(super) fn say(
        &mut self,
        from: PlayerId,
        channel: Channel,
        text: Text,
    ) -> Result<(), Refusal> {
        self.take_turn(from)?;
        let name = self.people[from].name.clone();
        debug!(%name, ?channel, "said: {text}");
        self.tell_channel(from, channel, &ServerMessage::Chat(Chat { from, name, channel, text }));
        Ok(())
    }

    pub(super) fn ping_map(&mut self, from: PlayerId, at: MapPoint) -> Result<(), Refusal> {
        self.take_turn(from)?;
        self.tell_channel(from, Channel::Allies, &ServerMessage::MapPing(MapPing { from, at }));
        Ok(())
    }

    pub(super) fn rename(&mut self, id: PlayerId, name: &Name) -> Result<(), Refusal> {
        self.take_turn(id)?;
        self.people.rename(id, name);
        Ok(())
    }

    fn take_turn(&mut self, id: PlayerId) -> Result<(), Refusal> {
        match self.people[id].talk.spend(self.now) {
            true => Ok(()),
            false => {
                Err(Refusal::new(Reason::TooFast, "That was too many messages; wait a second."))
            }
        }
    }

    fn tell_channel(&mut self, from: PlayerId, channel: Channel, message: &ServerMessage) {
        let chart = self.settings.preview().clone();
        let side = |team: Option<_>| team.map(|team| chart.team(team).alliance);
        let own_side = side(self.people[from].team);
        self.tell_where(message, |person| channel == Channel::All || side(person.team) == own_side);
    }
}
