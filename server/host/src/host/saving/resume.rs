//! Starts a server from its saves, in a new epoch, and welcomes back those who were there.

use myriad_protocol::control::{Hello, Phase, PlayerKey, ServerTime, Text};
use myriad_protocol::{Epoch, PlayerId, Tick};
use myriad_sim::Scenario;
use myriad_store::StoreError;
use myriad_store::save::{Contents, Loss, SaveFlaw, Saves, Saving};
use tracing::{info, warn};

use crate::roster::Person;
use crate::stage::{Settings, Stage};
use crate::{Host, HostError, HostOptions};

const MISSED_CRASH: &str = "The server was cut off while you were away.";
const MISSED_MATCH: &str = "The server went on to another match while you were away.";

/// How the present epoch came from a save.
pub(crate) struct Resumption {
    /// The epochs that led here with nothing lost, whose orders are therefore still good.
    pub(crate) continues: Vec<Epoch>,
    /// For those who come back.
    news: Text,
}

impl Host {
    /// Like [`Self::new`], but from the newest sound save and its journal, if there is one.
    pub fn from_saves(
        options: HostOptions,
        entropy: u64,
        clock: impl Fn() -> ServerTime + 'static,
        saves: &Saves,
    ) -> Result<Self, HostError> {
        let mut host = Self::unsettled(options, entropy, clock)?;
        let past = host.moment_to_play_on()?;
        let ((access, has_ban_list), saving) = (saves.read_access()?, host.options.saving.clone());
        host.access = access;
        host.start_journaling();
        let wants_it = matches!(saving, Saving::Resume | Saving::Off) && past.is_none();
        let mut changed = Vec::new();
        let recovered = saves.recover(|contents, loss| {
            if !has_ban_list && !contents.bans.is_empty() {
                let bans = contents.bans.iter().map(|&key| (key.into(), name_of(key, &contents)));
                host.change_access().bans.banned.extend(bans);
            }
            changed = host.carry_on(contents, loss, wants_it)?;
            Ok(())
        });
        match recovered {
            Err(StoreError::UnreadableSave { path, .. } | StoreError::NewerSave { path, .. })
                if !wants_it =>
            {
                warn!("{} cannot be read, and is left as it is", path.display());
                host.stage = Stage::LOBBY;
            }
            recovered => recovered?,
        }
        if wants_it {
            host.follow_flags(&changed, saves)?;
        } else {
            host.start_afresh(entropy)?;
        }
        if let Saving::Load(name) = &saving {
            host.load(saves, name)?;
        }
        past.into_iter().try_for_each(|past| host.stage_past(past))?;
        saves.forget_clean_stop()?;
        host.with_save_check(Self::settle);
        Ok(host)
    }

    /// A match that is not wanted is restored all the same if it is unfinished, to be shelved.
    fn carry_on(
        &mut self,
        contents: Contents,
        loss: Loss,
        is_wanted: bool,
    ) -> Result<Vec<String>, SaveFlaw> {
        if !is_wanted && !contents.records.is_unfinished() {
            self.roster.register.last_id = contents.records.register.last_id;
            return Ok(Vec::new());
        }
        let restored = self.unpack(contents)?;
        let seamless = loss == Loss::Nothing;
        let continues = if seamless { restored.records.game.epochs.clone() } else { Vec::new() };
        let changed = self.install(restored)?;
        let tick = self.present_tick();
        let news = news(tick, loss);
        if is_wanted {
            let (phase, tick) = (self.stage.phase().name(), tick.map(|tick| tick.0));
            info!(%phase, tick, seamless, "resumed: {news}");
        }
        self.resumption = Some(Resumption { continues, news: Text::lossy(&news) });
        Ok(changed)
    }

    /// Opens the lobby that the flags ask for, with nobody in it.
    fn start_afresh(&mut self, entropy: u64) -> Result<(), HostError> {
        if self.stage.phase().takes_orders() {
            info!(
                "the saved match is shelved; `admin saves` lists it, and `admin load` goes on with it"
            );
        }
        self.leave_match();
        self.match_id = self.epoch;
        self.settings = Settings::new(&self.options, entropy)?;
        self.roster.ids(|_| true).into_iter().for_each(|id| self.roster.unseat(id));
        self.roster.register.acting_host = None;
        Ok(())
    }

    /// `--ships` asks for a load, and not for a game. Its bots must never be let loose on people's
    /// match, nor measure a war of another size.
    fn follow_flags(&mut self, changed: &[String], saves: &Saves) -> Result<(), HostError> {
        if changed.is_empty() {
            return Ok(());
        }
        let wants_other_load = self.options.game.ships.is_some()
            && changed.iter().any(|flag| ["--ships", "--brawl"].contains(&flag.as_str()));
        let is_people_s =
            self.simulation().is_some_and(|it| it.setup().scenario == Scenario::Fresh)
                && self.stage.phase() != Phase::Ended
                && self.roster.iter().any(|person| person.played_for.is_some());
        let changed = changed.join(", ");
        if wants_other_load && is_people_s {
            return Err(HostError::MatchInTheWay(saves.folder()));
        }
        if self.stage.war().is_some() && !wants_other_load {
            warn!(
                "the saved match goes on as it began, so the change to {changed} waits for the \
                 next match; --new-match starts that now"
            );
        } else {
            info!("the match is set up afresh, because of the change to {changed}");
            self.return_to_lobby();
        }
        Ok(())
    }

    /// Shelves the present match, and goes on with the save that `name` means.
    pub fn load(&mut self, saves: &Saves, name: &str) -> Result<String, HostError> {
        self.now = (self.clock)();
        let restored = saves.load(name, |contents| match contents.simulation {
            Some(_) => self.unpack(contents),
            None => Err(SaveFlaw::unreadable("it holds a lobby, and no match")),
        })?;
        let at = restored.records.game.tick.unwrap_or_default().clock();
        let shelved =
            if self.stage.phase().takes_orders() { " The match before is shelved." } else { "" };
        self.leave_match();
        self.install(restored).expect("only a journal can fail, and a load has none");
        self.notice(format!("The admin has loaded a saved match, at {at}.{shelved}"));
        for id in self.roster.ids(Person::is_spectating).into_iter().rev() {
            self.find_room_to_watch(id);
        }
        self.show_controls();
        self.with_save_check(Self::settle);
        Ok(format!("Loaded {} at {at}.{shelved}", self.settings.preset()))
    }

    /// Whether an order given in `epoch` still means what its sender meant.
    pub(crate) fn continues(&self, epoch: Epoch) -> bool {
        epoch == self.epoch || self.resumption.iter().any(|r| r.continues.contains(&epoch))
    }

    /// A save may be older than the session of somebody who has not been seen since. It is not, if
    /// nothing has been lost since that session was last here.
    pub(crate) fn knows_session(&self, person: &Person, hello: &Hello) -> bool {
        !person.from_save || hello.resuming.is_some_and(|epoch| self.continues(epoch))
    }

    /// Says what has become of the match, to somebody who was there before a restart.
    pub(crate) fn welcome_back(&mut self, id: PlayerId, hello: &Hello) {
        let person = &mut self.roster[id];
        let has_played = std::mem::take(&mut person.from_save) && person.played_for.is_some();
        let Some(Resumption { continues, news }) = &self.resumption else { return };
        // The latest restart lost nothing, but that is not the whole story for somebody from before.
        let missed = continues
            .first()
            .map(|&first| if first == self.match_id { MISSED_MATCH } else { MISSED_CRASH });
        let news = match hello.resuming {
            None if !has_played => return,
            Some(epoch) if epoch == self.epoch => return,
            Some(epoch) if !continues.contains(&epoch) => missed.unwrap_or(news).to_owned(),
            _ => news.to_string(),
        };
        self.notify(id, news);
    }
}

fn name_of(key: PlayerKey, contents: &Contents) -> String {
    let person = contents.records.people.iter().find(|person| person.key == key);
    person.map(|person| person.name.to_string()).unwrap_or_default()
}

fn news(tick: Option<Tick>, loss: Loss) -> String {
    match (tick.map(Tick::clock), loss) {
        (None, Loss::Nothing) => "The server has restarted.".into(),
        // A match may have begun that a failing disk never took.
        (None, _) => "The server was cut off, and is back in the lobby.".into(),
        (Some(at), Loss::Nothing) => format!("The match goes on from {at}, and nothing was lost."),
        (Some(at), Loss::Moments) => {
            format!("The server was cut off, and the match goes on from {at}.")
        }
        (Some(at), Loss::Unknown) => {
            format!("The server was cut off, and the match went back to {at}.")
        }
    }
}
