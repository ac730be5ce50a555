//! What the window offers follows the player's rights: pauses, consent, and the ways out of a match.

use myriad_local::{MatchFlags, Server, ServerOptions};
use myriad_protocol::TeamId;
use myriad_protocol::control::{Phase, Request};
use myriad_session::{Event, Profile, Session};

use crate::harness::{Account, Arena, Client, Desktop, Peer, wait_for};
use crate::mouse::arena;

/// On the first card under the top bar.
const CLICK_ACCEPT: &str = "mousemove 640 400 sleep 1 mousemove 745 60 click 1 sleep 0.3";
const CLICK_PLAY_AS: &str = "mousemove 170 316 click 1 sleep 1";
/// With four teams, of which one has a player.
const CLICK_THE_SHARED_TEAM: &str = "mousemove 200 471 click 1 sleep 1";
const CLICK_HAND_BACK: &str = "mousemove 640 344 click 1 sleep 1";
const CONFIRM: &str = "mousemove 500 410 click 1 sleep 1";
const CLICK_LEAVE: &str = "mousemove 848 60 click 1 sleep 0.3";
const CLICK_SHELVE: &str = "mousemove 760 60 click 1 sleep 0.3";

fn join(desktop: &Desktop, account: &Account, arena: &Arena) -> Client {
    let mut client = desktop.start(account, &["join", &arena.invite(), "--name", "Ada"]);
    client.wait_for_the_map();
    client
}

fn team_of(seen: &Session, name: &str) -> Option<TeamId> {
    seen.members().find(|member| member.name.as_str() == name)?.team
}

fn is_paused(seen: &Session) -> bool {
    seen.phase().is_some_and(Phase::is_open_ended)
}

/// The first player, whose coming starts the match.
fn bo_plays(arena: &Arena) -> Peer {
    let mut bo = Peer::player(&arena.invite(), "Bo");
    bo.wait_until("the match", |seen| seen.phase() == Some(Phase::Playing));
    bo
}

#[test]
fn the_menu_pauses_a_solo_player_and_resumes_only_its_own_pause() {
    let (desktop, account, mut arena) = (Desktop::open(), Account::new(), arena());
    let _client = join(&desktop, &account, &arena);
    let onlooker = &mut arena.onlooker;
    for _ in 0..3 {
        desktop.input("key Escape");
        onlooker.wait_until("the menu's pause", is_paused);
        desktop.input("key Escape");
        onlooker.wait_until("the game to go on", |seen| seen.phase() == Some(Phase::Playing));
    }

    desktop.input("key p");
    onlooker.wait_until("the key's pause", is_paused);
    // Chat follows any request of the menu's, so it shows that there has been time for one.
    desktop.input("key Escape sleep 1 key Escape sleep 1 key Return sleep 1 key h i Return");
    wait_for("the chat", || onlooker.0.poll().filter(|event| matches!(event, Event::Chat(_))));
    assert!(is_paused(&onlooker.0));
}

#[test]
fn a_click_accepts_an_applicant_and_no_key_does() {
    let (desktop, account, arena) = (Desktop::open(), Account::new(), arena());
    let _client = join(&desktop, &account, &arena);
    let mut bo = Peer::player(&arena.invite(), "Bo");
    let team = bo.wait_for("Ada's team", |seen| team_of(seen, "Ada"));
    bo.0.request(Request::Sit(Some(team)));

    desktop.input("sleep 3 key --delay 300 Tab space Tab Tab space p");
    bo.wait_until("the last key to reach the game", is_paused);
    assert_eq!(bo.0.team(), None);
    desktop.input("key p");

    bo.wait_until("the seat", |seen| {
        desktop.input(CLICK_ACCEPT);
        seen.team() == Some(team)
    });
}

#[test]
fn a_spectator_asks_to_share_a_team_in_mid_match() {
    let (desktop, account, arena) = (Desktop::open(), Account::new(), arena());
    let mut bo = bo_plays(&arena);
    let _client = join(&desktop, &account, &arena);

    let ada = bo.wait_for("the question", |seen| {
        desktop.input(&format!("{CLICK_PLAY_AS} {CLICK_THE_SHARED_TEAM}"));
        Some(seen.rights().applicants.first()?.player)
    });
    bo.0.request(Request::Consent(ada, true));
    bo.wait_until("Ada to sit", |seen| team_of(seen, "Ada") == seen.team());
}

#[test]
fn a_latecomer_hands_the_team_back_undefeated() {
    let (desktop, account, arena) = (Desktop::open(), Account::new(), arena());
    let mut bo = bo_plays(&arena);
    let _client = join(&desktop, &account, &arena);
    desktop.input(&format!("sleep 1 {CLICK_PLAY_AS} mousemove 200 364 click 1"));
    let team = bo.wait_for("Ada to sit", |seen| team_of(seen, "Ada"));

    desktop.input(&format!("sleep 1 key Escape sleep 1 {CLICK_HAND_BACK} {CONFIRM}"));

    bo.wait_until("Ada to get up", |seen| team_of(seen, "Ada").is_none());
    assert!(!bo.0.strategic().unwrap().teams[team.index()].defeated);
}

#[test]
fn the_owner_shelves_a_match_that_waits_for_its_players() {
    let (desktop, account) = (Desktop::open(), Account::new());
    let mut options = ServerOptions::play(MatchFlags::default());
    options.host.owner = Some(Profile::open(account.path("profile")).unwrap().identity().key());
    let mut arena = Arena::new(options);
    let first = bo_plays(&arena).0.lobby().unwrap().epoch;
    arena.onlooker.wait_until("the match to wait", |seen| seen.rights().is_waiting);
    let _client = join(&desktop, &account, &arena);

    arena.onlooker.wait_until("the next match", |seen| {
        desktop.input(CLICK_SHELVE);
        seen.lobby().is_some_and(|lobby| lobby.epoch != first)
    });
}

#[test]
fn the_guest_of_a_server_that_has_stopped_leaves_with_one_click() {
    let (desktop, account) = (Desktop::open(), Account::new());
    let mut options = ServerOptions::play(MatchFlags::default());
    options.host.data_dir = Some(account.path("server"));
    let server = Server::start(options).unwrap();
    let mut client = desktop.start(&account, &["join", &server.local_invite().to_string()]);
    client.wait_for_the_map();

    server.stop().unwrap();

    // Only the menu starts a server, for the war behind it.
    assert!(!client.stderr().contains("listening"));
    client.wait_for("the menu", |client| {
        desktop.input(CLICK_LEAVE);
        client.stderr().contains("listening").then_some(())
    });
    assert!(Profile::open(account.path("profile")).unwrap().last_match().is_some());
}
