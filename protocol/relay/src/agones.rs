//! The annotations through which a hub and the servers of an Agones Fleet talk.

/// The sidecar puts this before the key of every annotation that a server sets.
pub const SDK_PREFIX: &str = "agones.dev/sdk-";
/// Set by a server: its link for browsers.
pub const LINK: &str = "link";
/// Set by whoever allocates a server: how its lobby is to start out.
pub const PRESET: &str = "myriad/preset";
pub const TEAMS: &str = "myriad/teams";

/// The status of a failed call with the reason that Agones gives, less any word that has a token.
pub fn failure_reason(status: impl std::fmt::Display, reply: &[u8]) -> String {
    #[derive(serde::Deserialize)]
    struct Failure {
        message: String,
    }

    let Ok(Failure { message }) = serde_json::from_slice(reply) else { return status.to_string() };
    let words = message.split_whitespace().map(|word| if word.contains('#') { "…" } else { word });
    format!("{status}: {}", Vec::from_iter(words).join(" "))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_failure_keeps_its_reason_and_no_invite() {
        let reply = br#"{"code": 3, "message": "value myriad://a:1/#secret is too long"}"#;
        assert_eq!(super::failure_reason(400, reply), "400: value … is too long");
        assert_eq!(super::failure_reason(502, b"<html>"), "502");
    }
}
