//! Finds what a typed name means, or says what might have been meant.

use myriad_protocol::{BuildingTypeId, Chart, PlanetId, PlayerId, Source, Strategic, TeamId};
use myriad_session::SessionCore;

use super::Mistake;

/// An error lists every choice if there are no more than this.
const SHORT_LIST: usize = 8;

/// The choice whose name is `typed` in any letter case, or the only one that begins so.
pub(crate) fn find<T, N: AsRef<str>>(
    what: &str,
    typed: &str,
    choices: impl IntoIterator<Item = (N, T)>,
) -> Result<T, Mistake> {
    let mut choices: Vec<(N, T)> = choices.into_iter().collect();
    let names: Vec<&str> = choices.iter().map(|(name, _)| name.as_ref()).collect();
    let wanted = typed.to_lowercase();
    let begun = |&i: &usize| !wanted.is_empty() && names[i].to_lowercase().starts_with(&wanted);
    let begun: Vec<usize> = (0..names.len()).filter(begun).collect();
    let index = match (begun.iter().find(|&&i| names[i].to_lowercase() == wanted), &begun[..]) {
        (Some(&index), _) | (None, &[index]) => index,
        (None, []) => return Err(unknown(what, typed, &names)),
        (None, several) => {
            let names = either(&several.iter().map(|&i| names[i]).collect::<Vec<_>>());
            return Err(Mistake::new("ambiguous_name", format!("\"{typed}\" could be {names}.")));
        }
    };
    Ok(choices.swap_remove(index).1)
}

pub(crate) fn unknown(what: &str, typed: &str, names: &[&str]) -> Mistake {
    let distance = |name: &str| strsim::osa_distance(&name.to_lowercase(), &typed.to_lowercase());
    let nearest = names.iter().min_by_key(|name| distance(name));
    let hint = match nearest.filter(|name| distance(name) <= name.chars().count().div_ceil(3)) {
        Some(name) => format!("Did you mean {name}?"),
        None if (1..=SHORT_LIST).contains(&names.len()) => format!("Try {}.", either(names)),
        None => {
            let list = ["planet", "fleet", "player", "rule"]
                .into_iter()
                .find(|&kind| what.starts_with(kind));
            let otherwise = match what {
                "command" => "help",
                "purchase" => "treasury",
                _ => "status",
            };
            format!("Type {} for a list.", list.map_or(otherwise.into(), |kind| format!("{kind}s")))
        }
    };
    Mistake::new("unknown_name", format!("There is no {what} called \"{typed}\". {hint}"))
}

fn either(names: &[&str]) -> String {
    match names {
        [] | [_] => names.concat(),
        _ if names.len() > SHORT_LIST => format!("{} and more", names[..SHORT_LIST].join(", ")),
        [others @ .., last] => format!("{} or {last}", others.join(", ")),
    }
}

pub(crate) fn planet(chart: &Chart, typed: &str) -> Result<PlanetId, Mistake> {
    find("planet", typed, chart.planet_ids().map(|id| (&chart.planet(id).name, id)))
}

pub(crate) fn team(chart: &Chart, typed: &str) -> Result<TeamId, Mistake> {
    find("team", typed, chart.team_ids().map(|id| (&chart.team(id).name, id)))
}

pub(crate) fn building(chart: &Chart, typed: &str) -> Result<BuildingTypeId, Mistake> {
    let ids = (0..=u8::MAX).map(BuildingTypeId);
    find("building", typed, chart.building_types.iter().map(|kind| &kind.name).zip(ids))
}

/// A planet, or one of `team`'s fleets. A fleet needs its whole name: once Arrow is dead, "arrow"
/// must not command Arrow2.
pub(crate) fn source(
    chart: &Chart,
    state: &Strategic,
    team: TeamId,
    typed: &str,
) -> Result<Source, Mistake> {
    let fleets = state.fleets.iter().filter(|(_, fleet)| fleet.team == team);
    let fleets: Vec<_> = fleets.map(|(&id, fleet)| (fleet.name(), id)).collect();
    if let Some(&(_, id)) = fleets.iter().find(|(name, _)| name.eq_ignore_ascii_case(typed)) {
        return Ok(Source::Fleet(id));
    }
    planet(chart, typed).map(Source::Planet).map_err(|mistake| {
        let planets = chart.planets.iter().map(|planet| planet.name.as_str());
        let names: Vec<_> = planets.chain(fleets.iter().map(|(name, _)| name.as_str())).collect();
        let unknown = unknown("planet or fleet of yours", typed, &names);
        if mistake.code == unknown.code { unknown } else { mistake }
    })
}

/// By the whole name, since the wrong person would be thrown out, or by number as in `#3`.
pub(crate) fn player(session: &SessionCore, typed: &str) -> Result<PlayerId, Mistake> {
    let number = typed.strip_prefix('#').and_then(|number| number.parse().ok()).map(PlayerId);
    if let Some(member) = number.and_then(|id| session.member(id)) {
        return Ok(member.id);
    }
    let mut named = session.members().filter(|m| m.name.to_lowercase() == typed.to_lowercase());
    match (named.next(), named.next()) {
        (Some(member), None) => Ok(member.id),
        (Some(a), Some(b)) => {
            let message = format!("\"{typed}\" could be #{} or #{}.", a.id.0, b.id.0);
            Err(Mistake::new("ambiguous_name", message))
        }
        (None, _) => {
            let names: Vec<_> = session.members().map(|member| member.name.as_str()).collect();
            Err(unknown("player", typed, &names))
        }
    }
}

/// The player whom `typed` names or, with no name, the only one who waits for our consent.
pub(crate) fn applicant(session: &SessionCore, typed: Option<&str>) -> Result<PlayerId, Mistake> {
    match (typed, &session.rights().applicants[..]) {
        (Some(typed), _) => player(session, typed),
        (None, []) => Err(Mistake::new("invalid", "Nobody is waiting for your answer.")),
        (None, [only]) => Ok(only.player),
        (None, several) => {
            let members = several.iter().filter_map(|applicant| session.member(applicant.player));
            let names = either(&members.map(|member| member.name.as_str()).collect::<Vec<_>>());
            Err(Mistake::new("ambiguous_name", format!("Several have asked; name {names}.")))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_may_be_cut_short_and_a_slip_gets_a_suggestion() {
        let look = |typed| {
            let planets = ["Mira", "Mirach", "Mizar", "Vega"].map(|name| (name, name));
            find("planet", typed, planets).map_or_else(|mistake| mistake.message, String::from)
        };
        assert_eq!([look("MIRA"), look("mirac"), look("v")], ["Mira", "Mirach", "Vega"]);
        assert_eq!(look("mi"), "\"mi\" could be Mira, Mirach or Mizar.");
        assert_eq!(look("vgea"), "There is no planet called \"vgea\". Did you mean Vega?");
        assert!(look("sol").ends_with("Try Mira, Mirach, Mizar or Vega."));
        assert!(look("").starts_with("There is no planet"));
    }
}
