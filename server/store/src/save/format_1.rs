//! Migrates the records of save format 1, which had no field names in it. The frozen schemas beside
//! this file supply them.

use myriad_protocol::control::{PlayerKey, Reply};
use myriad_schema::Schema;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::SaveFlaw;
use super::format::{HISTORY, MATCH, PEOPLE, REGISTER, SETTINGS, Sections};
use super::records::{Match, Person, Records, Register, Replies, Seniority};

/// What each player began a match with.
const PAUSES: u8 = 2;

/// What a person's record had, and now has no more.
#[derive(Deserialize)]
struct Belongings {
    pauses_left: u8,
    replies: Vec<Reply>,
}

/// The same for the register.
#[derive(Deserialize)]
struct OldBans {
    banned: Vec<PlayerKey>,
}

pub(super) fn migrate(sections: &Sections) -> Result<(Records, Vec<PlayerKey>), SaveFlaw> {
    let [of_match, of_settings, of_register, of_person] = [
        include_str!("format_1/match.schema"),
        include_str!("format_1/settings.schema"),
        include_str!("format_1/register.schema"),
        include_str!("format_1/person.schema"),
    ]
    .map(|text| text.parse::<Schema>().expect("the frozen schemas are tested"));
    let mut game: Match = read(&of_match, sections.required(MATCH)?)?;
    let mut register: Register = read(&of_register, sections.required(REGISTER)?)?;
    let OldBans { banned } = read(&of_register, sections.required(REGISTER)?)?;

    let (mut people, mut all_replies) = (Vec::new(), Replies::new());
    for section in sections.all(PEOPLE) {
        let mut person: Person = read(&of_person, section)?;
        let Belongings { pauses_left, replies } = read(&of_person, section)?;
        if let Some(team) = person.played_for {
            let used = game.pauses_used.entry(team).or_default();
            *used = PAUSES.saturating_sub(pauses_left).max(*used);
        }
        // Rank went by id.
        let seniority = Seniority(people.len() as u64);
        (person.standing.seniority, person.standing.in_team) = (seniority, seniority);
        register.acting_host = register.acting_host.or(person.team.map(|_| person.id));
        all_replies.insert(person.id, replies);
        people.push(person);
    }
    let records = Records {
        game,
        settings: read(&of_settings, sections.required(SETTINGS)?)?,
        register,
        people,
        replies: all_replies,
        history: sections.all(HISTORY).next().unwrap_or_default().to_vec(),
    };
    Ok((records, banned))
}

fn read<T: DeserializeOwned>(schema: &Schema, section: &[u8]) -> Result<T, SaveFlaw> {
    Ok(myriad_schema::decode_with(schema, section)?)
}
