//! Two friends play a match from the lobby to the rematch, over real QUIC.

use myriad_protocol::control::{Channel, Phase, Request, Text};
use myriad_protocol::{Autopilot, Ending, Order, Share, Source};
use myriad_server::{Server, ServerOptions};
use myriad_session::{Event, Link};

use crate::harness::live::{self, Client, until};
use crate::harness::{GREEN, RED, home, lobby_of, neutral_beside, rules_file, send};

/// Four of the ten planets win.
const QUICK: &str = "
    galaxy = { planets_per_team = 5, radius = 500 }
    capture.neutral_seconds = 1
    victory = { share = 0.4, lowest_share = 0.4, hold_seconds = 2 }
";

fn sees_war(client: &Client) -> bool {
    client.session.strategic().is_some()
}

#[test]
fn lobby_orders_capture_victory_rematch() {
    let (mut options, rules) = (lobby_of(2), rules_file(QUICK));
    (options.host.game.rules, options.host.speed) = (Some(rules.path().into()), 8.0);
    let server = Server::start(options).unwrap();

    let mut ada = live::join(live::options(server.invite(), "Ada")).unwrap();
    let mut bob = live::join(live::options(server.invite(), "Bob")).unwrap();
    assert_eq!((ada.session.team(), bob.session.team()), (Some(RED), Some(GREEN)));
    let preview = bob.session.chart().unwrap().clone();
    bob.session.request(Request::Say(Channel::All, Text::lossy("glhf")));
    until("chat", [&mut ada, &mut bob], |[ada, _]| {
        ada.events.iter().any(|event| matches!(event, Event::Chat(chat) if &*chat.text == "glhf"))
    });

    ada.session.request(Request::Ready(true));
    bob.session.request(Request::Ready(true));
    until("the war", [&mut ada, &mut bob], |players| players.iter().all(|player| sees_war(player)));
    assert_eq!(ada.session.chart(), Some(&preview));
    let first_match = ada.session.lobby().unwrap().epoch;

    // With both autopilots off, only orders take planets.
    ada.session.order(&Order::Autopilot(Autopilot::OFF)).unwrap();
    bob.session.order(&Order::Autopilot(Autopilot::OFF)).unwrap();
    let mut army_at = home(&ada.session);
    while ada.session.strategic().unwrap().scores[RED.index()].planets < 4 {
        let war = ada.session.strategic().unwrap();
        let mut own = preview.planet_ids().filter(|&planet| war.owner(planet) == Some(RED));
        let beside = |planet| neutral_beside(&ada.session, planet);
        let target = beside(army_at).or_else(|| own.find_map(beside)).unwrap();
        ada.session.order(&send(Source::Planet(army_at), Share::All, target)).unwrap();
        until("a capture", [&mut ada, &mut bob], |players| {
            players
                .iter()
                .all(|player| player.session.strategic().unwrap().owner(target) == Some(RED))
        });
        army_at = target;
    }

    until("the end screen", [&mut ada, &mut bob], |players| {
        players.iter().all(|Client { session, .. }| {
            session.phase() == Some(Phase::Ended)
                && session.strategic().unwrap().standing.outcome.is_some()
        })
    });
    let outcome = bob.session.strategic().unwrap().standing.outcome.clone().unwrap();
    assert_eq!((outcome.winners, outcome.ended_by), (vec![RED], Ending::Domination));

    ada.session.request(Request::Rematch);
    bob.session.request(Request::Rematch);
    until("the rematch", [&mut ada, &mut bob], |players| {
        players
            .iter()
            .all(|player| player.session.lobby().unwrap().epoch != first_match && sees_war(player))
    });
    for (Client { session, events }, team) in [(&ada, RED), (&bob, GREEN)] {
        assert_eq!(session.team(), Some(team));
        assert_eq!(session.strategic().unwrap().standing.outcome, None);
        assert_ne!(session.chart().unwrap().seed, preview.seed);
        let phases = events.iter().filter_map(|event| match event {
            Event::Phase(phase) => Some(phase.name()),
            _ => None,
        });
        assert_eq!(
            Vec::from_iter(phases),
            ["lobby", "countdown", "playing", "ended", "countdown", "playing"]
        );
        assert!(
            !events
                .iter()
                .any(|event| matches!(event, Event::Reply(reply) if reply.result.is_err()))
        );
        assert_eq!(
            (session.traffic().decode_errors, session.replica().stats().checksum_mismatches),
            (0, 0)
        );
    }

    drop(server);
    until("the goodbye", [&mut ada], |[ada]| matches!(ada.session.link(), Link::Closed(_)));
    assert!(matches!(ada.session.link(), Link::Closed(why) if why.code() == "server_stopped"));
}

#[tokio::test]
async fn play_is_in_a_match_against_three_easy_ais_at_once() {
    let server = Server::start(ServerOptions::play(Default::default())).unwrap();
    let mut session = live::network().join(live::options(server.local_invite(), "Ada"));

    assert_eq!(session.next().await, Some(Event::Joined { again: false }));
    assert_eq!((session.phase(), session.team()), (Some(Phase::Playing), Some(RED)));
    let ais: Vec<_> = session.lobby().unwrap().seats[1..].iter().map(|seat| &*seat.ai).collect();
    assert_eq!(ais, ["easy"; 3]);
    assert!(server.invite().socket_address().unwrap().ip().is_loopback());

    session.watch_timings(true);
    while session.timings().is_empty() || session.strategic().is_none() {
        session.next().await.unwrap();
    }
    assert!(session.status().unwrap().ships > 0);
    session.leave().await;
}
