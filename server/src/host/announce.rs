//! Keeps every client's picture of the lobby true, by sending only what has changed.

use bytes::Bytes;
use myriad_protocol::PlayerId;
use myriad_protocol::control::{Lobby, ServerMessage, Text, Welcome};

use super::people::Person;
use super::{Host, Output};

impl Host {
    /// Members go first and the lobby last, so that nobody is ever seen on a team that is gone.
    pub(super) fn announce(&mut self) {
        let mut news = Vec::new();
        for person in self.people.iter_mut() {
            let member = person.member(self.now);
            if member != person.announced {
                person.announced.clone_from(&member);
                member
                    .map_or(ServerMessage::MemberLeft(person.id), ServerMessage::Member)
                    .write(&mut news);
            }
        }
        if self.war.is_none() && std::mem::take(&mut self.preview_is_news) {
            ServerMessage::Preview(self.settings.preview().clone()).write(&mut news);
        }
        let lobby = self.lobby();
        if self.announced.as_ref() != Some(&lobby) {
            self.announced = Some(lobby.clone());
            ServerMessage::Lobby(lobby).write(&mut news);
        }
        if !news.is_empty() {
            self.send_where(news.into(), |_| true);
        }
    }

    /// Tells a new connection everything that the others have heard piece by piece.
    pub(super) fn greet(&mut self, id: PlayerId, welcome: Welcome) {
        let members = self.people.iter().filter_map(|person| person.announced.clone());
        let preview = self.war.is_none().then(|| self.settings.preview().clone());
        let mut greeting = Vec::new();
        (members.map(ServerMessage::Member))
            .chain(preview.map(ServerMessage::Preview))
            .chain([ServerMessage::Lobby(self.lobby()), ServerMessage::Welcome(welcome)])
            .chain(self.status_for(id))
            .for_each(|message| message.write(&mut greeting));
        if let Some(connection) = &mut self.people[id].connection {
            connection.greeted = true;
            self.output.push((connection.id, Output::Control(greeting.into())));
        }
        if self.options.owner == Some(self.people[id].key) {
            self.show_controls();
        }
    }

    pub(super) fn tell(&mut self, id: PlayerId, message: &ServerMessage) {
        if let Some(connection) = &self.people[id].connection {
            self.output.push((connection.id, Output::Control(message.to_frame().into())));
        }
    }

    pub(super) fn tell_where(&mut self, message: &ServerMessage, hears: impl Fn(&Person) -> bool) {
        self.send_where(message.to_frame().into(), hears);
    }

    pub(super) fn notice(&mut self, text: impl AsRef<str>) {
        self.tell_where(&ServerMessage::Notice(Text::lossy(text.as_ref())), |_| true);
    }

    fn send_where(&mut self, frames: Bytes, hears: impl Fn(&Person) -> bool) {
        let connections = self.people.iter().filter(|person| hears(person));
        let connections = connections.filter_map(|person| person.connection.as_ref());
        for connection in connections.filter(|connection| connection.greeted) {
            self.output.push((connection.id, Output::Control(frames.clone())));
        }
    }

    fn lobby(&self) -> Lobby {
        Lobby {
            epoch: self.epoch,
            phase: self.phase,
            preset: self.settings.preset(),
            seed: self.settings.preview().seed,
            seats: self.settings.seats(),
            leader: self.people.leader(self.options.owner, self.now),
            host: self.people.host(&self.options),
            deadline: self.deadline,
            presets: self.settings.presets(),
            ais: self.settings.ais(),
        }
    }
}
