//! The director and the other cameras, worked by real keys.

use crate::harness::{Account, Client, Desktop};

const LOG: &str = "error,wgpu_hal=off,myriad::camera=debug";

fn modes(client: &Client) -> Vec<String> {
    let log = client.stderr();
    let said = log.lines().filter_map(|line| line.split_once("the camera's mode is "));
    said.map(|(_, mode)| mode.to_owned()).collect()
}

#[test]
fn the_director_films_until_the_camera_is_touched_and_z_goes_through_the_modes() {
    let (desktop, account) = (Desktop::open(), Account::new());
    let mut command = account.myriad(&["watch", "--teams", "2", "--ships", "300"]);
    let mut client = account.run(desktop.show(&mut command).env("RUST_LOG", LOG));
    desktop.focus();

    // The panels' keys leave the director at work; otherwise Z would start it again, not Orbit.
    let steps = [
        ("mousemove 640 560", "Director"),
        ("key l k j j i i h h z", "Orbit"),
        ("key z", "Follow"),
        ("key z", "Free"),
        ("key w z", "Map"),
        ("key z", "Director"),
        ("key w", "Map"),
        ("key z", "Director"),
        ("click 1", "Map"),
        ("key z", "Director"),
        ("key f", "Map"),
    ];
    for (index, (input, mode)) in steps.into_iter().enumerate() {
        desktop.input(input);
        let found = client.wait_for(input, |client| modes(client).get(index).cloned());
        assert_eq!(found, mode, "after {input}");
    }
}

#[test]
fn a_war_is_filmed_behind_the_menu_and_leaves_no_files() {
    let (desktop, account) = (Desktop::open(), Account::new());
    let mut client = account.run(desktop.show(&mut account.myriad(&[])).env("RUST_LOG", LOG));

    assert_eq!(client.wait_for("the menu's war", |client| modes(client).pop()), "Director");
    for entry in std::fs::read_dir(account.path("profile")).unwrap() {
        let path = entry.unwrap().path();
        assert!(path.is_file(), "saves and replays are in folders, such as {}", path.display());
    }
}
