//! The admin sets a match up, seats it by key and starts it, and its result is written down.

use myriad_host::admin::Directive;
use myriad_protocol::control::{Phase, Reason, Request};
use myriad_store::save::access::KeyId;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::recorded::end;
use crate::harness::{GREEN, RED, SteppedGame, identity, lobby_of};

#[test]
fn only_the_keys_with_reservations_play_and_the_result_names_them_and_the_replay() {
    let (folder, mut options) = (TempDir::new().unwrap(), lobby_of(2));
    options.host.data_dir = Some(folder.path().into());
    options.host.replay_folder = Some(folder.path().join("replays"));
    let (mut game, [max]) = SteppedGame::new(options).joined_by(["Max"]);
    let key = |who| KeyId::from(identity(who).key()).to_string();
    let reserve = |team: &str, who| Directive::Reserve { team: team.into(), who: key(who) };
    assert!(game.admin(reserve("puce", "Ada")).unwrap_err().message.contains("red, green"));
    game.admin(reserve("Green", "Ada")).unwrap();
    game.admin(reserve("red", "Bob")).unwrap();

    let ada = game.join("Ada");
    assert_eq!([max, ada].map(|it| game[it].team()), [None, Some(GREEN)]);
    for (who, request) in
        [(max, Request::Sit(None)), (ada, Request::Sit(Some(RED))), (ada, Request::SetSeed(1))]
    {
        assert!(game.ask(who, request).unwrap_err().is(Reason::Reserved));
    }
    let start = || Directive::Start { anyway: false };
    assert!(game.admin(start()).unwrap_err().message.contains(&key("Bob")));
    let bob = game.join("Bob");
    [ada, bob].into_iter().for_each(|it| game[it].request(Request::Ready(true)));
    game.run(10.0);
    assert_eq!(game.phase(ada), Phase::Lobby);

    game.admin(start()).unwrap();
    game.until("the match", |game| {
        game.phase(bob) == Phase::Playing && game[bob].strategic().is_some()
    });
    end(&mut game, bob);

    let results = std::fs::read_to_string(folder.path().join("results.jsonl")).unwrap();
    let result: Value = serde_json::from_str(&results).unwrap();
    let team = |name, won, who| json!({"name": name, "won": won, "players": [{"key": key(who), "name": who}]});
    assert_eq!(result["teams"], json!([team("red", false, "Bob"), team("green", true, "Ada")]));
    assert!(folder.path().join("replays").join(result["replay"].as_str().unwrap()).is_file());
}
