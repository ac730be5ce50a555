//! Keeps every client's picture of the lobby true, by sending only what has changed.

use bytes::Bytes;
use myriad_protocol::PlayerId;
use myriad_protocol::control::{Lobby, Rights, ServerMessage, Text, Welcome};

use crate::host::play::pauses::pauses_left;
use crate::permissions::{Act, Denial};
use crate::roster::Person;
use crate::{Host, Output};

impl Host {
    /// Members go first and the lobby last, so that nobody is ever seen on a team that is gone.
    pub(crate) fn announce(&mut self) {
        let mut news = Vec::new();
        let pauses_left = pauses_left(self.stage.war(), &self.roster);
        for person in self.roster.iter_mut() {
            let member = person.member(pauses_left(person), self.now);
            if member != person.announced {
                person.announced.clone_from(&member);
                member
                    .map_or(ServerMessage::MemberLeft(person.id), ServerMessage::Member)
                    .write(&mut news);
            }
        }
        drop(pauses_left);
        if self.stage.war().is_none() && std::mem::take(&mut self.preview_is_news) {
            ServerMessage::Preview(self.settings.preview().clone()).write(&mut news);
        }
        let mods = self.settings.rules().mod_labels();
        if self.announced_mods != mods {
            self.announced_mods.clone_from(&mods);
            ServerMessage::Mods(mods).write(&mut news);
        }
        let terms = self.settings.terms();
        if self.announced_terms != terms {
            self.announced_terms.clone_from(&terms);
            ServerMessage::Terms(terms).write(&mut news);
        }
        let lobby = self.lobby();
        if self.announced.as_ref() != Some(&lobby) {
            self.announced = Some(lobby.clone());
            ServerMessage::Lobby(lobby).write(&mut news);
        }
        if !news.is_empty() {
            self.send_where(news.into(), |_| true);
        }
        for (id, rights) in self.changed_rights() {
            let Some(connection) = &mut self.roster[id].connection else { continue };
            connection.rights.clone_from(&rights);
            if connection.greeted {
                self.tell(id, &ServerMessage::Rights(rights));
            }
        }
    }

    fn changed_rights(&self) -> Vec<(PlayerId, Rights)> {
        let (scene, mut applicants) = (self.scene(), self.applications.by_captain());
        let is_waiting = self.stage.waited(self.now).is_some();
        let changed = self.roster.iter().filter_map(|person| {
            let heard = &person.connection.as_ref()?.rights;
            let rights = Rights {
                moderates: scene.judge(person, Act::Kick(person.id)) != Err(Denial::NotHost),
                pauses_freely: scene.allows(person, Act::PauseFreely),
                surrenders: scene.allows(person, Act::GiveAway),
                is_waiting,
                starts_anew: is_waiting && scene.allows(person, Act::StartAnew),
                applicants: applicants.remove(&person.id).unwrap_or_default(),
            };
            (rights != *heard).then_some((person.id, rights))
        });
        changed.collect()
    }

    /// Tells a new connection everything that the others have heard piece by piece.
    pub(crate) fn greet(&mut self, id: PlayerId, welcome: Welcome) {
        let members = self.roster.iter().filter_map(|person| person.announced.clone());
        let preview = self.stage.war().is_none().then(|| self.settings.preview().clone());
        let rights = self.roster[id].connection.as_ref().map(|it| it.rights.clone());
        let mods = Some(self.announced_mods.clone()).filter(|mods| !mods.is_empty());
        let mut greeting = Vec::new();
        (members.map(ServerMessage::Member))
            .chain(preview.map(ServerMessage::Preview))
            .chain(mods.map(ServerMessage::Mods))
            .chain([ServerMessage::Terms(self.announced_terms.clone())])
            .chain(rights.map(ServerMessage::Rights))
            .chain([self.casters.message(), ServerMessage::Recorded(self.recorded.clone())])
            .chain([ServerMessage::Lobby(self.lobby()), ServerMessage::Welcome(welcome)])
            .chain(self.status_for(id))
            .for_each(|message| message.write(&mut greeting));
        if let Some(connection) = &mut self.roster[id].connection {
            connection.greeted = true;
            self.output.push((connection.id, Output::Control(greeting.into())));
        }
        if self.options.owner == Some(self.roster[id].key) {
            self.show_controls();
        }
    }

    pub(crate) fn tell(&mut self, id: PlayerId, message: &ServerMessage) {
        if let Some(connection) = &self.roster[id].connection {
            self.output.push((connection.id, Output::Control(message.to_frame().into())));
        }
    }

    pub(crate) fn tell_where(&mut self, message: &ServerMessage, hears: impl Fn(&Person) -> bool) {
        self.send_where(message.to_frame().into(), hears);
    }

    pub(crate) fn notice(&mut self, text: impl AsRef<str>) {
        self.tell_where(&ServerMessage::Notice(Text::lossy(text.as_ref())), |_| true);
    }

    /// A notice for one person.
    pub(crate) fn notify(&mut self, id: PlayerId, text: impl AsRef<str>) {
        self.tell(id, &ServerMessage::Notice(Text::lossy(text.as_ref())));
    }

    fn send_where(&mut self, frames: Bytes, hears: impl Fn(&Person) -> bool) {
        let connections = self.roster.iter().filter(|person| hears(person));
        let connections = connections.filter_map(|person| person.connection.as_ref());
        for connection in connections.filter(|connection| connection.greeted) {
            self.output.push((connection.id, Output::Control(frames.clone())));
        }
    }

    fn lobby(&self) -> Lobby {
        let scene = self.scene();
        Lobby {
            epoch: self.epoch,
            phase: self.stage.phase(),
            preset: self.settings.preset(),
            seed: self.settings.preview().seed,
            seats: self.settings.seats(),
            leader: scene.leader,
            host: scene.ranks.host(&self.roster),
            deadline: self.stage.deadline(),
            presets: self.settings.presets(),
            ais: self.settings.ais(),
        }
    }
}
