//! Decides what a command comes to, given what the session knows. It sends nothing itself.

use myriad_protocol::control::{Channel, Line, Phase, Request};
use myriad_protocol::{Order, Overture, TeamId, Tick};
use myriad_session::SessionCore;
use myriad_view::orders::confirmation;
use myriad_view::seats::alliance_of_one;

use super::orders;
use super::wait::{self, Wait};
use crate::answers::{self, Message, Observation};
use crate::command::help::{ENTRIES, Entry};
use crate::command::{Command, Mistake, names};
use crate::game::{Game, seat};

/// What a command comes to, for the seat to carry out.
pub(crate) enum Action {
    Answer(Message),
    /// With the words that confirm it, once the server has applied it.
    Order(Order, String),
    Request(Request),
    /// Asks the server for this team's reasoning.
    Why(TeamId),
    /// Asks the server for the rules, or for those under a dotted key.
    Rules(Option<String>),
    Hash,
    Wait(Wait),
    Quit,
}

pub(crate) fn decide(command: Command, game: &Game) -> Result<Action, Mistake> {
    let no_map = || Mistake::new("wrong_phase", "The map has not arrived yet; try again.");
    let (lobby, chart) = game.lobby().zip(game.chart()).ok_or_else(no_map)?;
    let war = || game.war();
    let team = |typed: Option<String>| match typed {
        Some(typed) => names::team(chart, &typed),
        None => seat(game.team()),
    };
    let choice = |what, typed: &str, names: &[Line<32>]| {
        names::find(what, typed, names.iter().map(|name| (name.as_str(), name.clone())))
    };
    let answer = |message| Ok(Action::Answer(message));
    let give = |order: Order| {
        let words = confirmation(war()?, &order);
        Ok(Action::Order(order, words))
    };

    Ok(Action::Request(match command {
        Command::Help { topic: None } => return answer(Message::Help { commands: ENTRIES.into() }),
        Command::Help { topic: Some(topic) } => {
            return answer(Message::Help { commands: vec![Entry::find(&topic)?] });
        }
        Command::Status => return answer(Message::overview(game)),
        Command::Observe => return answer(Message::Observation(Observation::of(game)?.into())),
        Command::Rules { key } => return Ok(Action::Rules(key)),
        Command::Hash => return Ok(Action::Hash),
        Command::Lobby => return answer(Message::Lobby(answers::LobbyOverview::of(game))),
        Command::Players => {
            let (players, rights) = (answers::people(game), answers::Rights::of(game));
            return answer(Message::Players { players, rights });
        }
        Command::Planets { filter } => {
            let planets = answers::planets(game, filter.as_deref())?;
            return answer(Message::Planets { planets });
        }
        Command::Planet { name } => {
            return answer(Message::Planet(answers::planet(game, &name)?.into()));
        }
        Command::Wildlife => return answer(Message::Wildlife(answers::Wildlife::of(war()?))),
        Command::Fleets => {
            return answer(Message::Fleets { fleets: answers::fleets(war()?, game) });
        }
        Command::Why { team: None } if game.team().is_none() => {
            let first = &chart.teams[0].name;
            return Err(Mistake::usage(format!("You are watching, so name a team: why {first}.")));
        }
        Command::Why { team: typed } => return war().and_then(|_| team(typed)).map(Action::Why),
        Command::Graphs => return answer(Message::Graphs(answers::Graphs::of(war()?))),
        Command::Events => return answer(Message::Events { events: answers::events(war()?) }),
        Command::Preview(send) => return answer(orders::preview(war()?, &send)?),

        Command::Send(send) => return give(orders::send(war()?, &send)?),
        Command::Recall { from } => {
            return give(Order::Recall { from: orders::fleets(war()?, &from)? });
        }
        Command::Release { from } => {
            return give(Order::Release { from: orders::fleets(war()?, &from)? });
        }
        Command::Rally { from, to } => return give(orders::rally(war()?, &from, to.as_deref())?),
        Command::Role { planets, role } => {
            return give(Order::Role { planets: orders::planets(war()?, &planets)?, role });
        }
        Command::Build { planet, moon, building } => {
            return give(orders::build(war()?, &planet, moon, building.as_deref())?);
        }
        Command::Mix { mix } => return give(Order::Mix(mix)),
        Command::Autopilot(switches) => return give(orders::autopilot(war()?, switches)?),
        Command::Buy { what, planet } => {
            return give(orders::buy(war()?, &what, planet.as_deref())?);
        }
        Command::Treasury { planet } => {
            return answer(Message::Treasury(answers::Treasury::of(war()?, planet.as_deref())?));
        }
        Command::Truce { team: None, .. } => {
            return answer(Message::Truces(answers::Truces::of(war()?)?));
        }
        Command::Truce { team: Some(team), action } => {
            let overtures = [
                ("offer", Overture::Truce),
                ("accept", Overture::Truce),
                ("refuse", Overture::Refuse),
                ("break", Overture::Break),
            ];
            let overture = names::find("action", action.as_deref().unwrap_or("offer"), overtures)?;
            return give(Order::Treat(names::team(chart, &team)?, overture));
        }
        Command::Tribute { team, what } => {
            return give(orders::gift(war()?, &team, what.as_deref())?);
        }
        Command::Costs => return answer(Message::Costs(answers::Costs::of(war()?))),
        Command::Surrender => return give(Order::Surrender),

        // So that one script serves a lobby and a match that needed none.
        Command::Ready if lobby.phase.takes_orders() && game.team().is_some() => {
            return answer(Message::done("The match is already running."));
        }
        Command::Ready => Request::Ready(true),
        Command::Unready => Request::Ready(false),
        Command::Sit { team } => Request::Sit(team.map(|t| names::team(chart, &t)).transpose()?),
        Command::Spectate => Request::Spectate,
        Command::Accept { player } => {
            Request::Consent(names::applicant(game, player.as_deref())?, true)
        }
        Command::Decline { player } => {
            Request::Consent(names::applicant(game, player.as_deref())?, false)
        }
        Command::Name { name } => Request::Rename(checked("name", &name)?),
        Command::Preset { preset } => {
            Request::SetPreset(choice("preset", &preset, &lobby.presets)?)
        }
        Command::Seed { seed } => Request::SetSeed(seed),
        Command::Teams { teams } => Request::SetTeams(teams),
        Command::Ai { team, ai } => {
            Request::SetAi(names::team(chart, &team)?, choice("AI", &ai, &lobby.ais)?)
        }
        Command::Timelimit { minutes } => Request::SetTimeLimit(minutes),
        Command::Handicap { team, percent } => {
            Request::SetHandicap(names::team(chart, &team)?, percent)
        }
        Command::Ally { team: own, with } => {
            Request::SetAlliance(team(own)?, chart.team(team(Some(with))?).alliance)
        }
        Command::Unally { team: own } => {
            let team = team(own)?;
            Request::SetAlliance(team, alliance_of_one(&lobby.seats, team))
        }
        Command::Start => Request::Start,
        Command::Rematch => Request::Rematch,
        Command::Rewind { at } => {
            let moment = at.map(|it| Tick::from_clock(&it)).transpose();
            Request::Rewind(
                moment.map_err(|why| Mistake::usage(format!("That is no time: {why}.")))?,
            )
        }
        Command::Takeback => Request::TakeBack,
        Command::Kick { player } => Request::Kick(names::player(game, &player)?),
        Command::Ban { player } => Request::Ban(names::player(game, &player)?),

        Command::Say { text } => Request::Say(Channel::All, checked("message", &text)?),
        Command::Tell { text } => Request::Say(Channel::Allies, checked("message", &text)?),
        Command::Ping { planet } => {
            Request::PingMap(chart.planet(names::planet(chart, &planet)?).position.into())
        }
        Command::Pause => Request::Pause,
        Command::Resume => Request::Resume,
        Command::Wait { until, seconds } => {
            return Wait::new(game, until.as_deref(), seconds).map(Action::Wait);
        }
        Command::Quit => return Ok(Action::Quit),
    }))
}

/// What to say once the server has granted `request`, where no notice of its own says it.
pub(crate) fn confirm(request: &Request, session: &SessionCore) -> Message {
    let waiting = matches!(session.phase(), Some(Phase::Lobby | Phase::Ended))
        && session.me().is_some_and(|me| me.ready);
    match request {
        Request::SetPreset(_)
        | Request::SetSeed(_)
        | Request::SetTeams(_)
        | Request::SetAi(..)
        | Request::SetTimeLimit(_)
        | Request::SetHandicap(..)
        | Request::SetAlliance(..) => Message::Lobby(answers::LobbyOverview::of(session)),
        Request::Ready(true) | Request::Rematch if waiting => {
            Message::done("You are ready, and wait for the others.")
        }
        Request::Rewind(Some(_)) => {
            Message::done("This is the replay. Type rewind off to leave it.")
        }
        Request::Ready(false) => Message::done("You are not ready."),
        &Request::Consent(player, agrees) => {
            let name = session.member(player).map_or("them", |member| member.name.as_str());
            let (verb, how) = if agrees { ("let", "in") } else { ("turned", "down") };
            Message::done(format!("You have {verb} {name} {how}."))
        }
        Request::Pause if wait::is_paused_by_us_alone(session) => {
            Message::done("Paused until you type resume. Orders still work.")
        }
        Request::Pause if session.phase() == Some(Phase::HELD) => {
            Message::done("The admin has paused the game already.")
        }
        Request::Rename(name) => {
            Message::done(format!("You are {}.", session.me().map_or(name, |me| &me.name)))
        }
        _ => Message::done(""),
    }
}

fn checked<const MAX: usize>(what: &str, text: &str) -> Result<Line<MAX>, Mistake> {
    Line::new(text).map_err(|why| Mistake::usage(format!("That {what} will not do: {why}.")))
}
