//! Planet names that are short, easy to type, and never repeat.

use crate::random::Random;

const STARS: [&str; 64] = [
    "Mira", "Vega", "Rigel", "Deneb", "Altair", "Spica", "Atlas", "Maia", "Sirius", "Castor",
    "Pollux", "Mizar", "Alcor", "Algol", "Hadar", "Naos", "Wezen", "Saiph", "Sabik", "Nunki",
    "Enif", "Caph", "Izar", "Merak", "Dubhe", "Kochab", "Hamal", "Diphda", "Ankaa", "Avior",
    "Suhail", "Gienah", "Acrux", "Shaula", "Sargas", "Markab", "Scheat", "Menkar", "Zaurak",
    "Cursa", "Nihal", "Arneb", "Phact", "Furud", "Tejat", "Wasat", "Subra", "Zosma", "Chara",
    "Syrma", "Kuma", "Sadr", "Okab", "Dabih", "Ancha", "Skat", "Biham", "Homam", "Matar", "Errai",
    "Segin", "Keid", "Beid", "Rana",
];
const ONSETS: [&str; 15] =
    ["B", "D", "F", "G", "H", "J", "K", "L", "M", "N", "P", "R", "T", "V", "Z"];
const VOWELS: [&str; 5] = ["a", "e", "i", "o", "u"];
const MIDDLES: [&str; 9] = ["b", "d", "k", "l", "m", "n", "r", "s", "v"];
const ENDINGS: [&str; 5] = ["ax", "eth", "ia", "os", "un"];

/// The stars, then coined names, then those with a number.
pub(super) fn shuffled(random: &mut Random) -> impl Iterator<Item = String> {
    let mut stars = STARS.map(str::to_owned);
    let mut coined: Vec<String> = ONSETS.map(str::to_owned).into();
    for part in [&VOWELS[..], &MIDDLES, &ENDINGS] {
        coined = coined
            .iter()
            .flat_map(|start| part.iter().map(move |end| start.clone() + end))
            .collect();
    }
    for names in [&mut stars[..], &mut coined] {
        (1..names.len()).rev().for_each(|last| names.swap(last, random.below(last + 1)));
    }
    let numbered = (2..).flat_map(|round| STARS.map(|star| format!("{star}{round}")));
    stars.into_iter().chain(coined).chain(numbered)
}
