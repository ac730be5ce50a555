//! A test that did not put the asked load on a running war of the asked size never passes.

use std::time::Duration;

use myriad_host::Start;
use myriad_protocol::Order;
use myriad_protocol::control::{Phase, Request};
use myriad_server::Server;
use myriad_test_kit::client::poll_until;

use crate::harness::{LOCAL, run, server_with, skirmish, start};
use crate::person;

#[cfg_attr(windows, ignore = "needs signals")]
#[test]
fn a_frozen_server_fails_and_its_speed_shows_it() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    use myriad_test_kit::process::Process;

    // Only a process can be frozen, so this test starts itself again to be the server.
    const ROLE: &str = "BE_THE_SERVER";
    if std::env::var_os(ROLE).is_some() {
        let server = Server::start(skirmish()).unwrap();
        eprintln!("{}", server.local_invite());
        return drop(std::io::stdin().lines().next());
    }
    let mut again = Command::new(std::env::current_exe().unwrap());
    again.args(["a_frozen_server_fails_and_its_speed_shows_it", "--nocapture"]).env(ROLE, "1");
    again.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut server = Process::spawn(&mut again);
    let invite = BufReader::new(server.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let test = start(&format!("{invite} --spectators 2 --duration 12s")).until_measuring();

    server.signal("STOP");
    std::thread::sleep(Duration::from_secs(4));
    server.signal("CONT");

    let test = test.finish().expect(1).because("The server stalled: the war stood still for");
    assert!(test.get("stood_still_s") >= 3.5 && test.get("server_speed") < 0.72);
    assert!(server.wait().unwrap().success());
}

#[test]
fn a_pause_is_not_valid_and_gains_no_game_time() {
    let (server, mut ada) = person::in_a_match(skirmish());
    let bots = "--spectators 2 --duration 10s --require server_speed>=0.98";
    let test = start(&format!("{} {bots}", server.local_invite())).until_measuring();

    ada.request(Request::Pause);

    let test = test.finish().expect(3).because("The match was paused");
    assert!(test.get("server_speed") < 0.9 && test.json["requirements"][0]["met"] == false);
}

#[test]
fn an_end_screen_is_not_valid_and_neither_is_the_match_after_it() {
    let (server, mut ada) = person::in_a_match(skirmish());
    let test = start(&format!("{} --spectators 1 --duration 10s", server.local_invite()));
    let test = test.until_measuring();

    ada.order(&Order::Surrender).unwrap();
    poll_until(&mut ada, |it| it.phase() == Some(Phase::Ended));
    ada.request(Request::Rematch);

    test.finish().expect(3).because("its end screen").because("gave way to another");
}

#[test]
fn a_lobby_is_not_valid_and_ends_a_search() {
    let server = server_with(|options| options.host.start = Start::Lobby);

    let test = run(&format!("{} --find-max --duration 1s", server.local_invite()));

    let search = &test.expect(3).because("in its lobby").json["find_max"];
    assert!(search["limited_by"] == "load" && search["trials"].as_array().unwrap().len() == 1);
}

#[test]
fn delayed_spectators_are_not_valid_and_a_local_server_has_none() {
    let server =
        server_with(|options| options.host.spectator_delay = Some(Duration::from_secs(60)));
    let bots = "--players 1 --spectators 1 --duration 4s";

    run(&format!("{} {bots}", server.local_invite())).expect(3).because("--spectator-delay 0");

    let foggy = run(&format!("{LOCAL} --preset frontier {bots}")).expect(0);
    assert!(foggy.get("ships_min") >= 1800.0, "a player's fog hides none from the count");
}

#[test]
fn mostly_refused_orders_are_not_valid() {
    let test = run(&format!("{LOCAL} --players 1 --order-rate 30/s --duration 12s"));

    test.expect(3).because("orders took effect").because("most often as too_fast");
}

#[test]
fn a_war_of_too_few_ships_is_not_valid_and_no_bot_plays_in_it() {
    let server = server_with(|options| options.host.game.ships = Some(2000));
    let run_with = |flags| run(&format!("{} --duration 3s {flags}", server.local_invite()));

    run_with("--spectators 1 --ships 3000").expect(3).because("--ships asked for 3000");
    let players = run_with("--players 2 --ships 3000").expect(3).because("The war had only");
    assert_eq!((players.get("orders_sent"), players.get("measured_s")), (0.0, 0.0));
    run_with("--players 2 --ships 2000").expect(0);
}

#[test]
fn bots_do_not_play_in_a_saved_match() {
    let (data, mut options) = (tempfile::tempdir().unwrap(), skirmish());
    (options.host.start, options.host.data_dir) = (Start::FirstPlayer, Some(data.path().into()));
    drop(person::in_a_match(options.clone()));
    let server = Server::start(options).unwrap();

    let test = run(&format!("{} --players 4 --spectators 2 --duration 4s", server.local_invite()));

    let test = test.expect(3).because("waits for players who have left");
    assert_eq!(test.get("orders_sent"), 0.0);
    let onlooker = person::join(person::options(&server).spectating());
    assert_eq!(person::crews(&onlooker), [1, 0]);
}
