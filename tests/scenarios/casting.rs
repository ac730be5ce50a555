//! A spectator offers their camera to the others.

use glam::Vec3;
use myriad_protocol::Camera;
use myriad_protocol::control::Request;

use crate::harness::{SteppedGame, lobby_of};

#[test]
fn a_caster_s_camera_reaches_those_who_follow_it_until_the_caster_sits_down() {
    let (mut game, [ada]) = SteppedGame::new(lobby_of(2)).started_by(["Ada"]);
    let [cy, eve, max] = ["Cy", "Eve", "Max"].map(|who| game.watch(who));
    assert!(game.ask(ada, Request::Cast(true)).is_err(), "a player's camera gives their side away");
    game.ask(cy, Request::Cast(true)).unwrap();
    game[eve].watch_casters(true);

    let camera = Camera { focus: Vec3::new(1.0, 2.0, 3.0), distance: 400.0 };
    game[cy].set_camera(camera);
    game.run(1.0);
    let seen = |guest| Vec::from_iter(game[guest].casters().iter().map(|it| (it.id, it.camera)));
    assert_eq!(seen(eve), [(game.id(cy), Some(camera))]);
    assert_eq!(seen(max), [(game.id(cy), None)]);

    game.ask(cy, Request::Sit(None)).unwrap();
    assert_eq!(game[eve].casters(), []);
}
