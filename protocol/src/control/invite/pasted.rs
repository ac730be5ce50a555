//! Finds the invite in whatever a chat program, a mail or its sender put around it.
//!
//! It knows no markup. It looks for the shape of an invite, and ignores what is on either side.

use percent_encoding::percent_decode_str;

use super::{Invite, InviteError, Place, SCHEME, Site, TOKEN_CHARS, Token, parse_token};
use crate::control::Line;

/// After any other web address, a `#` is more likely an anchor than a damaged token.
const FEWEST_TOKEN_CHARS: usize = 12;

type Attempt = Result<Invite, InviteError>;

pub(super) fn find(pasted: &str) -> Attempt {
    let text = unescape(pasted);
    // A link's label may be the address alone, or cut short, so a whole invite outranks the rest.
    // One with a damaged token is a mistake, and never counts as a bare address.
    choose(with_tokens(&text))
        .or_else(|| choose(bare_addresses(&text)))
        .or_else(|| choose(bare_links(&text)))
        .unwrap_or_else(|| Invite::exact(&text.replace(" :", ":").replace(": ", ":")))
}

/// The text in lower case, with one space wherever a word or a wrapped line ended.
fn unescape(pasted: &str) -> String {
    let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    // A link that passes through a mail scanner is encoded a second time.
    let text = decode(&decode(pasted)).replace(is_invisible, "").replace('\\', "");
    // A mail quotes a line with `>`, and may end one that it wrapped with `=`.
    let words = text.split_whitespace().map(|it| it.trim_start_matches('>').trim_end_matches('='));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").to_ascii_lowercase()
}

/// Soft hyphens, zero-width spaces and marks of writing direction.
fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}'
        | '\u{FEFF}'
    )
}

/// The one invite among `attempts`, or else the first mistake.
fn choose(attempts: Vec<Attempt>) -> Option<Attempt> {
    let mut invites = attempts.iter().flatten();
    let Some(first) = invites.next() else { return attempts.into_iter().next() };
    // Of all that one server prints, a hub's link or a proxy's reaches furthest.
    let is_one_server = first.token.is_some() && invites.clone().all(|it| it.token == first.token);
    let is_far = |it: &&Invite| it.site().is_some_and(|site| !site.may_be_direct());
    if let Some(link) = attempts.iter().flatten().rfind(is_far).filter(|_| is_one_server) {
        return Some(Ok(link.clone()));
    }
    let name = |invite: &Invite| Line::lossy(&invite.address());
    // A server prints its invite and its link together.
    let server = |it: &Invite| {
        let site = it.site().filter(|site| !site.may_be_direct());
        (it.host().to_owned(), it.port(), site.cloned(), it.token)
    };
    Some(match invites.find(|other| server(other) != server(first)) {
        Some(other) => Err(InviteError::Ambiguous(name(first), name(other))),
        None => Ok(first.clone()),
    })
}

/// An attempt for each `#` that has an address before it or a token after it.
fn with_tokens(text: &str) -> Vec<Attempt> {
    let parts: Vec<_> = text.split('#').collect();
    let attempt = |pair: &[&str]| match (address_ending(pair[0]), token_starting(pair[1])) {
        (Ok(place), Ok(token)) => Some(Ok(Invite { place, token: Some(token) })),
        (Ok(Place::Web(_)), Err(InviteError::TokenLength(..FEWEST_TOKEN_CHARS))) => None,
        (Ok(_), Err(mistake)) | (Err(mistake), Ok(_)) => Some(Err(mistake)),
        (Err(_), Err(_)) => None,
    };
    parts.windows(2).filter_map(attempt).collect()
}

fn address_ending(text: &str) -> Result<Place, InviteError> {
    // Between the scheme and the `#`, a space can only be a wrapped line.
    let unwrapped = text.replace(' ', "");
    match (unwrapped.rfind(SCHEME), link_start(&unwrapped)) {
        (Some(invite), link) if link < Some(invite) => return Place::exact(&unwrapped[invite..]),
        // A chat program may make a link of what follows our scheme.
        (Some(invite), Some(link)) if link <= invite + SCHEME.len() + 1 => {}
        (_, Some(link)) => match Site::exact(&unwrapped[link..]) {
            Ok(site) => return Ok(Place::Web(site)),
            // It may be some other link, earlier in the text.
            Err(mistake) => return last_word(text).map_err(|_| mistake),
        },
        _ => {}
    }
    last_word(text)
}

fn last_word(text: &str) -> Result<Place, InviteError> {
    let word = text.trim_end_matches([' ', '/']).rsplit(ends_word).next().unwrap_or_default();
    Place::exact(trim_marks(word.split_once("://").map_or(word, |(_, address)| address)))
}

/// Joins the pieces of a wrapped token, if they come to just its length.
fn token_starting(text: &str) -> Result<Token, InviteError> {
    let text = text.trim_start();
    let run = text.split(|c: char| !c.is_ascii_alphanumeric() && c != ' ').next();
    let mut token = String::new();
    for piece in run.unwrap_or_default().split(' ') {
        token += piece;
        if token.len() == TOKEN_CHARS {
            return parse_token(&token);
        }
    }
    parse_token(text.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default())
}

/// An attempt for each word that has the scheme, or is a `HOST:PORT`.
fn bare_addresses(text: &str) -> Vec<Attempt> {
    let attempt = |word: &str| match word.split_once(SCHEME) {
        Some((_, address)) => Some(Invite::exact(trim_marks(address))),
        None if word.contains("://") => None,
        None => {
            let is_time_of_day =
                |invite: &Invite| invite.host().bytes().all(|b| b.is_ascii_digit());
            Invite::exact(trim_marks(word)).ok().filter(|it| !is_time_of_day(it)).map(Ok)
        }
    };
    text.split(ends_word).filter_map(attempt).collect()
}

/// An attempt for each web address, as a listed room's link has no token.
fn bare_links(text: &str) -> Vec<Attempt> {
    let attempt = |word: &str| {
        let url = word[link_start(word)?..].trim_end_matches(['-', '.', '_', ':', ']', '~']);
        Some(Site::exact(url).map(|site| Invite::link(site, None)))
    };
    text.split(|c| ends_word(c) && c != '~').filter_map(attempt).collect()
}

fn link_start(text: &str) -> Option<usize> {
    text.rfind("http://").max(text.rfind("https://"))
}

fn ends_word(c: char) -> bool {
    !c.is_alphanumeric() && !"-._:/[]".contains(c)
}

/// Drops the punctuation that an address may also have inside it.
fn trim_marks(word: &str) -> &str {
    let port_start = word.rfind(':').unwrap_or(word.len());
    let word = word[port_start..].find(['[', ']']).map_or(word, |end| &word[..port_start + end]);
    let word = word.trim_end_matches(['-', '.', '_', ':', '/', ']']);
    let ipv6_start = word.rfind("]:").and_then(|end| word[..end].rfind('['));
    ipv6_start.map_or(word.trim_start_matches(['-', '.', '_', '[']), |start| &word[start..])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::MAX_PASTE_BYTES;

    const TOKEN: &str = "aeaqcaibaeaqcaibaeaqcaibaeaqcaibaibaeaqcaibaeaqc";
    const ADDRESSES: [&str; 4] =
        ["my_pc:7447", "play.example:7447", "192.0.2.1:1", "[2001:db8::1]:65535"];

    /// Each `@` stands for the invite.
    const SURROUNDINGS: &[&str] = &[
        "||@||",
        "**@**",
        "__@__",
        "~~@~~",
        "`@`",
        "```text\n@\n```",
        "> @",
        "- @",
        "[@](@)",
        "[join us](@)",
        "<@|@>",
        "<@|our game>",
        "&lt;@&gt;",
        "<a href=\"@\">@</a>",
        "[url=@]here[/url]",
        "{\"invite\":\"@\"}",
        "@?",
        "@/",
        "(@).",
        "@…",
        "@🚀",
        "\u{2068}@\u{2069}",
        "「@」",
        "@ see you",
        "@ 2 seats left",
        "[20:30] Ada: we are #1, see https://example.org:8080/a#b and join @, it is 100% fun",
        "Hi,\r\n\r\n@\r\n\r\n-- \r\nAda\r\n\r\n> @\r\n",
    ];

    fn found(text: &str) -> Result<String, InviteError> {
        text.parse::<Invite>().map(String::from)
    }

    fn invites() -> [String; 4] {
        ADDRESSES.map(|address| format!("myriad://{address}/#{TOKEN}"))
    }

    fn links() -> [String; 3] {
        ["http://192.0.2.1:7447/", "https://hub.example/mfrggzdfmztwq2lk", "http://[::1]/~a/b/"]
            .map(|site| format!("{site}#{TOKEN}"))
    }

    #[test]
    fn an_invite_is_found_in_any_surroundings_with_or_without_scheme_and_token() {
        for (address, invite) in ADDRESSES.into_iter().zip(invites()) {
            for (typed, meant) in [
                (invite.as_str(), invite.as_str()),
                (&invite.replace(SCHEME, ""), &invite),
                (&format!("{SCHEME}{address}"), address),
                (address, address),
            ] {
                for text in SURROUNDINGS.iter().map(|around| around.replace('@', typed)) {
                    assert_eq!(found(&text).as_deref(), Ok(meant), "{text:?}");
                }
            }
        }
    }

    #[test]
    fn a_link_is_found_in_any_surroundings() {
        for link in links() {
            for text in SURROUNDINGS.iter().map(|around| around.replace('@', &link)) {
                assert_eq!(found(&text).as_ref(), Ok(&link), "{text:?}");
            }
            let tracked = link.replace('#', "?fbclid=Ab_1&x=2#");
            assert_eq!(found(&format!("look: {tracked}")).as_ref(), Ok(&link));
            let scanned = format!("https://scan.example/?url={}&data=05", link.replace('#', "%23"));
            assert_eq!(found(&scanned).as_ref(), Ok(&link));
            let cut = format!("join {} now", &link[..link.len() - 9]);
            assert_eq!(found(&cut), Err(InviteError::TokenLength(39)));
        }
        let listed = "https://hub.example/mfrggzdfmztwq2lk";
        for around in ["join @.", "<@>", "[@](@)", "~~@~~", "\"@\""] {
            assert_eq!(found(&around.replace('@', listed)).as_deref(), Ok(listed));
        }
    }

    #[test]
    fn a_servers_invite_and_link_are_one() {
        let printed = format!("invite: myriad://a:1/#{TOKEN}\nlink: http://a:1/#{TOKEN}\n");
        assert_eq!(found(&printed), Ok(format!("myriad://a:1/#{TOKEN}")));
        let [_, at_hub, _] = links();
        assert_eq!(found(&format!("{printed}hub link: {at_hub}\n")), Ok(at_hub));
    }

    #[test]
    fn an_invite_may_be_wrapped_anywhere() {
        for invite in invites().into_iter().chain(links()) {
            for gap in ["\n", "\r\n  ", " ", "\n> > ", "=\r\n", "\u{200B}", "\u{AD}"] {
                for (start, end) in (1..invite.len()).map(|at| invite.split_at(at)) {
                    let text = format!("come to {start}{gap}{end} at eight");
                    assert_eq!(found(&text).as_ref(), Ok(&invite), "{text:?}");
                }
            }
        }
    }

    #[test]
    fn what_making_a_link_does_to_an_invite_is_undone() {
        let encode = |text: &str| {
            percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC)
                .to_string()
        };
        for (address, invite) in ADDRESSES.into_iter().zip(invites()) {
            let tail = invite.replace(SCHEME, "");
            for text in [
                invite.replace('#', "%23"),
                invite.replace('#', "\\#").replace('_', "\\_"),
                format!("https://scan.example/?url={}&data=05", encode(&invite)),
                format!("https://scan.example/?url={}", encode(&encode(&invite))),
                format!("myriad://<http://{tail}|{tail}>"),
                format!("[{address}]({invite})"),
                format!("[{}…]({invite})", &invite[..invite.len() - 9]),
                format!("请加入{invite}谢谢"),
            ] {
                assert_eq!(found(&text).as_ref(), Ok(&invite), "{text:?}");
            }
        }
    }

    #[test]
    fn a_mistake_is_still_named_among_other_words() {
        let line = Line::lossy;
        for (invite, mistake) in [
            (format!("myriad://a:1/#{}", &TOKEN[..20]), InviteError::TokenLength(20)),
            (format!("myriad://a:1/#{TOKEN}a"), InviteError::TokenLength(49)),
            (format!("myriad://a:1/#0{}", &TOKEN[1..]), InviteError::TokenCharacters),
            (format!("myriad://a/#{TOKEN}"), InviteError::NoPort(line("a"))),
            (format!("myriad://a:70000/#{TOKEN}"), InviteError::Port(line("70000"))),
            (format!("myriad://a$b:1/#{TOKEN}"), InviteError::Host(line("a$b:1"))),
            ("myriad://a:70000".into(), InviteError::Port(line("70000"))),
        ] {
            for text in [format!("join {invite} tonight"), format!("||{invite}||")] {
                assert_eq!(found(&text).as_ref(), Err(&mistake), "{text:?}");
            }
        }
        assert!(found("see you at 20:30").is_err());
    }

    #[test]
    fn two_different_invites_are_not_chosen_between() {
        let [first, second, ..] = invites();
        let both = InviteError::Ambiguous(Line::lossy(ADDRESSES[0]), Line::lossy(ADDRESSES[1]));
        assert_eq!(
            found(&format!("invite: {first}\ninternet invite: {second}")),
            Err(both.clone())
        );
        assert_eq!(found(&format!("[{first}]({second})")), Err(both.clone()));
        assert_eq!(found(&ADDRESSES[..2].join(" or ")), Err(both));
        let renewed = first.replace("#a", "#b");
        assert!(matches!(found(&format!("{first} {renewed}")), Err(InviteError::Ambiguous(..))));
    }

    #[test]
    fn the_search_goes_up_to_its_limit() {
        let [invite, ..] = invites();
        let longest = "#".repeat(MAX_PASTE_BYTES - invite.len()) + &invite;
        assert_eq!(found(&longest), Ok(invite));
        assert_eq!(found(&(longest + " ")), Err(InviteError::TooLong));
    }
}
