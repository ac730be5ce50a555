//! Takes screenshots of a real war, and checks what is in them.

use image::RgbImage;
use myriad_local::MatchFlags;
use myriad_protocol::Chart;

use crate::harness::{Account, Client, Desktop};

const MATCH: [&str; 6] = ["--preset", "skirmish", "--teams", "2", "--seed", "7"];

fn chart() -> Chart {
    let mut game = MatchFlags::default();
    (game.preset, game.teams, game.seed) = (Some("skirmish".into()), Some(2), Some(7));
    game.setup().unwrap().chart().unwrap()
}

fn watch(flags: &[&str]) -> (RgbImage, Client, Account) {
    let (desktop, account) = (Desktop::open(), Account::new());
    let mut command = account.myriad(&["watch", "--screenshot", "war.png", "--after", "2"]);
    command.args(MATCH).args(flags).env("RUST_LOG", "error,wgpu_hal=off,myriad::ui::map=debug");
    let mut client = account.run(desktop.show(&mut command));
    assert_eq!(client.exit_code(), Some(0), "{}", client.stderr());
    assert!(!client.stderr().contains("ERROR"), "{}", client.stderr());
    (image::open(account.path("war.png")).unwrap().into_rgb8(), client, account)
}

/// Whether a pixel is plainly of a team's colour, in any light.
fn wears(pixel: [u8; 3], colour: [u8; 3]) -> bool {
    let chroma = |rgb: [u8; 3]| {
        let [r, g, b] = rgb.map(f32::from);
        (r - (g + b) / 2.0, (g - b) * 0.866)
    };
    let ((x, y), (team_x, team_y)) = (chroma(pixel), chroma(colour));
    x.hypot(y) > 45.0 && (x * team_x + y * team_y) / (x.hypot(y) * team_x.hypot(team_y)) > 0.95
}

fn brightness(picture: &RgbImage, x: u32, y: u32) -> u8 {
    picture[(x, y)].0.into_iter().max().unwrap()
}

/// The pixels of a square around a point.
fn around([x, y]: [i32; 2], reach: i32) -> impl Iterator<Item = (u32, u32)> {
    (x - reach..=x + reach)
        .flat_map(move |x| (y - reach..=y + reach).map(move |y| (x as u32, y as u32)))
}

#[test]
fn the_galaxy_shows_every_planet_in_its_place_and_each_home_in_its_teams_colour() {
    let ((picture, client, _account), chart) = (watch(&["--camera", "galaxy"]), chart());
    assert_eq!(picture.dimensions(), (1280, 720));
    let place = |name: &str| client.place_of(name).unwrap();

    let dark = picture.pixels().filter(|pixel| pixel.0.iter().all(|&channel| channel < 60)).count();
    assert!(dark > 1280 * 720 * 3 / 4, "space should be dark, but only {dark} pixels are");
    for planet in &chart.planets {
        let lit = around(place(&planet.name), 5)
            .filter(|&(x, y)| brightness(&picture, x, y) > 60)
            .count();
        assert!(lit > 70, "{} has only {lit} of 121 pixels lit", planet.name);
    }
    for team in &chart.teams {
        let home = place(&chart.planet(team.home).name);
        let worn = around(home, 12).filter(|&at| wears(picture[at].0, team.colour)).count();
        assert!(worn > 100, "{}'s home has only {worn} pixels of its colour", team.name);
    }
}

#[test]
fn a_screenshot_is_drawn_offscreen_without_a_display() {
    let account = Account::new();
    let flags = ["watch", "--screenshot", "war.png", "--offscreen", "1000x600", "--after", "1"];
    let mut client = account.run(account.myriad(&flags).args(MATCH));
    assert_eq!(client.exit_code(), Some(0), "{}", client.stderr());

    let picture = image::open(account.path("war.png")).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (1000, 600));
    for team in chart().teams {
        let worn = picture.pixels().filter(|pixel| wears(pixel.0, team.colour)).count();
        assert!(worn > 100, "only {worn} pixels have the colour of {}", team.name);
    }
}

#[test]
fn a_battle_shows_hundreds_of_separate_ships_of_both_sides() {
    let (picture, ..) = watch(&["--ships", "4000", "--brawl", "--camera", "battle"]);

    for team in chart().teams {
        // A speck is lit where it is dark close by on both sides: not a planet, a glow or a panel.
        let speck = |&(x, y): &(u32, u32)| {
            let stands_out = |dx: i32, dy: i32| {
                let beside =
                    brightness(&picture, x.saturating_add_signed(dx), y.saturating_add_signed(dy));
                beside < brightness(&picture, x, y) / 2
            };
            wears(picture[(x, y)].0, team.colour)
                && [(5, 0), (-5, 0), (0, 5), (0, -5)].iter().all(|&(dx, dy)| stands_out(dx, dy))
        };
        let between_panels = (265..1270).flat_map(|x| (50..630).map(move |y| (x, y)));
        let mut cells: Vec<_> =
            between_panels.filter(speck).map(|(x, y)| (x / 12, y / 12)).collect();
        cells.sort_unstable();
        cells.dedup();
        assert!(cells.len() > 100, "{} has ships in only {} places", team.name, cells.len());
    }
}
