//! Finds the `MYRIAD_*` variables that nothing reads.

use std::{env, fmt};

use clap::Command;

const PREFIX: &str = "MYRIAD_";

/// What any of Myriad's programs reads. They share shells and env files.
pub const VARIABLES: &[&str] = &[
    "MYRIAD_ADMIN_LISTEN",
    "MYRIAD_AGONES",
    "MYRIAD_AI",
    "MYRIAD_AUTOSTART",
    "MYRIAD_BRAWL",
    "MYRIAD_CLIENT_KBIT",
    "MYRIAD_CONFIG",
    "MYRIAD_DATA_DIR",
    "MYRIAD_HUB",
    "MYRIAD_HUB_ACME_DIRECTORY",
    "MYRIAD_HUB_ALLOCATOR",
    "MYRIAD_HUB_ALLOCATOR_TLS",
    "MYRIAD_HUB_ARCHIVE_MB",
    "MYRIAD_HUB_DATA_DIR",
    "MYRIAD_HUB_DOMAIN",
    "MYRIAD_HUB_FLEET",
    "MYRIAD_HUB_GALAXY_TEAMS",
    "MYRIAD_HUB_GUEST_KBIT",
    "MYRIAD_HUB_IDLE_SECONDS",
    "MYRIAD_HUB_LISTED",
    "MYRIAD_HUB_LISTEN",
    "MYRIAD_HUB_LOBBY_SECONDS",
    "MYRIAD_HUB_MAX_BROADCASTS",
    "MYRIAD_HUB_MAX_CREATIONS",
    "MYRIAD_HUB_MAX_GUESTS",
    "MYRIAD_HUB_MAX_GUESTS_PER_ADDRESS",
    "MYRIAD_HUB_MAX_GUESTS_PER_ROOM",
    "MYRIAD_HUB_MAX_MATCHES",
    "MYRIAD_HUB_MAX_MATCHES_PER_ADDRESS",
    "MYRIAD_HUB_MAX_ROOMS",
    "MYRIAD_HUB_MAX_ROOMS_PER_ADDRESS",
    "MYRIAD_HUB_MAX_TEAMS",
    "MYRIAD_HUB_METRICS",
    "MYRIAD_HUB_NAMESPACE",
    "MYRIAD_HUB_NO_LIVE_WAR",
    "MYRIAD_HUB_PRESETS",
    "MYRIAD_HUB_PUBLIC_MATCHES",
    "MYRIAD_HUB_PUBLIC_URL",
    "MYRIAD_HUB_RELAY_LISTEN",
    "MYRIAD_HUB_SERVER",
    "MYRIAD_HUB_TRUSTED_PROXY",
    "MYRIAD_KEY_FILE",
    "MYRIAD_LAN",
    "MYRIAD_LAN_SHARE_INVITE",
    "MYRIAD_LISTEN",
    "MYRIAD_LOBBY_MAX_TEAMS",
    "MYRIAD_LOBBY_PRESETS",
    "MYRIAD_LOG_FORMAT",
    "MYRIAD_LOOP",
    "MYRIAD_MAX_CONNECTIONS",
    "MYRIAD_MAX_PER_ADDRESS",
    "MYRIAD_MAX_SPECTATORS",
    "MYRIAD_METRICS",
    "MYRIAD_MOD",
    "MYRIAD_NAME",
    "MYRIAD_NO_GSO",
    "MYRIAD_NO_WEB",
    "MYRIAD_OPEN",
    "MYRIAD_PAGE_DIR",
    "MYRIAD_PRESET",
    "MYRIAD_PROFILE",
    "MYRIAD_PUBLIC_ADDRESS",
    "MYRIAD_PUBLIC_URL",
    "MYRIAD_REPLAYS_ONLY",
    "MYRIAD_REPLAY_KBIT",
    "MYRIAD_REPLAY_QUOTA_MB",
    "MYRIAD_ROTATION",
    "MYRIAD_RULES",
    "MYRIAD_SAVE_INTERVAL",
    "MYRIAD_SEED",
    "MYRIAD_SHIPS",
    "MYRIAD_SOURCE",
    "MYRIAD_SPECTATOR_DELAY",
    "MYRIAD_START_AFTER",
    "MYRIAD_STOP_WITH_STDIN",
    "MYRIAD_TEAMS",
    "MYRIAD_THREADS",
    "MYRIAD_TRUSTED_PROXY",
    "MYRIAD_UPNP",
];
/// What the compose file and the tests read, beside `MYRIAD_TEST_*`.
const OF_TOOLS: &[&str] = &["MYRIAD_EXTREMES", "MYRIAD_IMAGE", "MYRIAD_SCRIPTS"];

/// A variable that is set, and that none of Myriad's programs reads.
#[derive(Debug)]
pub struct UnknownVariable {
    name: String,
    nearest: Option<&'static str>,
}

impl UnknownVariable {
    /// Whether it is a slip of the keys away from a real name, and so hardly somebody's own.
    pub fn is_typo(&self) -> bool {
        self.nearest.is_some_and(|real| {
            let (typed, real) = (stem(&self.name), stem(real));
            // Two slips turn a short word into another word.
            strsim::damerau_levenshtein(&typed, &real) <= (real.len() / 4).min(2)
        })
    }
}

impl fmt::Display for UnknownVariable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is not a known variable; ", self.name.escape_debug())?;
        match self.nearest {
            Some(real) => write!(f, "did you mean {real}?"),
            None => write!(f, "--help lists those that count"),
        }
    }
}

/// Those of this process's environment.
pub fn unknown_variables(command: &Command) -> Vec<UnknownVariable> {
    let own = variables_of(command);
    let set = env::vars_os().filter_map(|(name, value)| {
        // Windows finds a variable in any letter case.
        let name = if cfg!(windows) { name.to_ascii_uppercase() } else { name };
        unknown(&name.to_string_lossy(), &value.to_string_lossy())
    });
    set.filter(|variable| !own.contains(&variable.name.as_str())).collect()
}

/// What `command` and its subcommands read.
pub fn variables_of(command: &Command) -> Vec<&str> {
    let own = command.get_arguments().filter_map(|arg| arg.get_env()?.to_str());
    own.chain(command.get_subcommands().flat_map(variables_of)).collect()
}

fn unknown(name: &str, value: &str) -> Option<UnknownVariable> {
    let is_known = VARIABLES.contains(&name)
        || OF_TOOLS.contains(&name)
        || name.starts_with("MYRIAD_TEST_")
        || is_service_link(name, value);
    let is_unknown = name.to_ascii_uppercase().starts_with(PREFIX) && !is_known;
    is_unknown.then(|| UnknownVariable { name: name.into(), nearest: nearest(name) })
}

/// Kubernetes sets these in every pod, for each Service called `myriad` or `myriad-something`.
fn is_service_link(name: &str, value: &str) -> bool {
    match name.split('_').collect::<Vec<_>>()[..] {
        [.., "SERVICE", "HOST"] => true,
        [.., "PORT", number, "TCP" | "UDP" | "SCTP"]
        | [.., "PORT", number, "TCP" | "UDP" | "SCTP", "PROTO" | "PORT" | "ADDR"]
            if number.parse::<u16>().is_ok() =>
        {
            true
        }
        // A port's own name may follow.
        _ if name.contains("_SERVICE_PORT") => true,
        // A bare number was typed by somebody who wants the server on that port.
        [.., "PORT"] => matches!(value.split_once("://"), Some(("tcp" | "udp" | "sctp", _))),
        _ => false,
    }
}

fn nearest(name: &str) -> Option<&'static str> {
    let typed = match stem(name) {
        word if ["PORT", "BIND"].contains(&word.as_str()) => "LISTEN".into(),
        word => word,
    };
    let likeness = |real: &str| strsim::jaro_winkler(&typed, &stem(real));
    let nearest = VARIABLES.iter().copied().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    nearest.filter(|real| likeness(real) > 0.8)
}

/// What tells one name from another.
fn stem(name: &str) -> String {
    name.to_ascii_uppercase().trim_start_matches(PREFIX).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_is_told_from_a_name_of_somebody_s_own() {
        for (name, nearest, is_typo) in [
            ("MYRIAD_MAX_SPECTATOR", Some("MYRIAD_MAX_SPECTATORS"), true),
            ("MYRIAD_DATADIR", Some("MYRIAD_DATA_DIR"), true),
            ("MYRIAD_TAEMS", Some("MYRIAD_TEAMS"), true),
            ("MYRIAD_TEAMS ", Some("MYRIAD_TEAMS"), true),
            ("myriad_open", Some("MYRIAD_OPEN"), true),
            ("MYRIAD_DATA", Some("MYRIAD_DATA_DIR"), false),
            ("MYRIAD_PORT", Some("MYRIAD_LISTEN"), false),
            ("MYRIAD_VERSION", None, false),
        ] {
            let unknown = unknown(name, "1").unwrap();
            assert_eq!((unknown.nearest, unknown.is_typo()), (nearest, is_typo), "{name}");
        }
    }

    #[test]
    fn what_kubernetes_sets_for_a_service_is_known() {
        for service in ["MYRIAD", "MYRIAD_METRICS", "MYRIAD_EU_1"] {
            for (ending, value) in [
                ("SERVICE_HOST", "192.0.2.1"),
                ("SERVICE_PORT", "4433"),
                ("SERVICE_PORT_GAME_UDP", "4433"),
                ("PORT", "udp://192.0.2.1:4433"),
                ("PORT_4433_UDP", "udp://192.0.2.1:4433"),
                ("PORT_4433_UDP_PROTO", "udp"),
                ("PORT_9447_TCP_PORT", "9447"),
                ("PORT_4433_UDP_ADDR", "192.0.2.1"),
            ] {
                let name = format!("{service}_{ending}");
                assert!(unknown(&name, value).is_none(), "{name}");
            }
        }
    }
}
