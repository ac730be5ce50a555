//! Keeps a name from passing for another's, or for the server's own voice.

use myriad_protocol::control::Name;
use myriad_protocol::text::is_blank;
use unicode_normalization::UnicodeNormalization;

/// In place of a name that is the server's to use.
const PLAIN: &str = "Player";
/// The server's notices begin with these, or call an AI so.
const OFFICES: [&str; 5] = ["admin", "administrator", "server", "moderator", "autopilot"];
const VOICES: [&str; 6] =
    ["the admin", "the server", "the host", "the match", "the pause", "welcome to"];

/// A name as the eye takes it, whatever its script, case, spacing and invisible characters.
#[derive(Clone)]
pub(crate) struct Look([String; 2]);

impl Look {
    pub(super) fn of(name: &str) -> Self {
        // Cyrillic Н looks like H, and its lower case does not.
        Self([skeleton(name), skeleton(&name.to_lowercase())])
    }

    pub(super) fn resembles(&self, other: &Self) -> bool {
        self.0.iter().any(|own| other.0.contains(own))
    }
}

/// `wanted`, or else the nearest name that forges nothing and is not `taken`.
pub(super) fn choose(wanted: &Name, is_taken: impl Fn(&Look) -> bool) -> Name {
    let name = without_sentences(wanted);
    let name = Name::new(&name).ok().filter(|name| !is_reserved(name));
    let name = name.unwrap_or_else(|| Name::lossy(PLAIN));
    let stem: String = name.chars().take(Name::MAX_CHARS - 6).collect();
    let numbered = (2..).map(|number| Name::lossy(&format!("{stem} {number}")));
    [name].into_iter().chain(numbered).find(|name| !is_taken(&Look::of(name))).expect("endless")
}

/// A name leads a notice or a line of chat. With `Ada: ` or `Ada left. ` in it, it would forge one.
fn without_sentences(name: &str) -> String {
    let looks_like =
        |c: char, marks: &[char]| prototype(&c.to_string()).any(|it| marks.contains(&it));
    let next = name.chars().skip(1).map(Some).chain([None]);
    let forges = |&(c, next): &(char, Option<char>)| {
        looks_like(c, &[':']) && !c.is_alphanumeric()
            || looks_like(c, &['.', '!', '?', ';']) && next.is_some_and(is_blank)
    };
    name.chars().zip(next).filter(|pair| !forges(pair)).map(|(c, _)| c).collect()
}

fn is_reserved(name: &str) -> bool {
    let Look(whole) = Look::of(name);
    let is = |text: &str, word: &str| Look::of(text).resembles(&Look::of(word));
    let words: Vec<_> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    OFFICES.iter().any(|office| is(name, office) || words.iter().any(|word| is(word, office)))
        || VOICES.iter().any(|voice| whole.iter().any(|it| it.starts_with(&skeleton(voice))))
        || matches!(words[..], [_, .., last] if is(last, "AI") && last == last.to_uppercase())
}

/// Unicode's confusable skeleton (UTS 39), of only what catches the eye. That maps I to l, and so
/// i must follow once case is gone.
fn skeleton(text: &str) -> String {
    let visible: String = text.chars().filter(|&c| !is_blank(c)).collect();
    let lower = prototype(&visible).collect::<String>().to_lowercase();
    let marks = prototype(&lower).filter(|&c| !is_blank(c) && !c.is_ascii_punctuation());
    marks.map(|c| if c == 'i' { 'l' } else { c }).collect()
}

fn prototype(text: &str) -> impl Iterator<Item = char> + use<> {
    unicode_security::skeleton(&text.nfkc().collect::<String>()).collect::<Vec<_>>().into_iter()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn beside(taken: &str, wanted: &str) -> String {
        choose(&Name::new(wanted).unwrap(), |look| look.resembles(&Look::of(taken))).to_string()
    }

    #[test]
    fn a_lookalike_is_numbered() {
        let twins = [
            "ADA",
            "Ada\u{200b}",
            "A\u{2060}da",
            "Ada\u{3164}",
            "\u{410}d\u{430}",
            "Ａｄａ",
            "𝐀𝐝𝐚",
            "A da",
            "Ada.",
        ];
        for twin in twins {
            assert_eq!(beside("Ada", twin), format!("{twin} 2"));
        }
        for (taken, twin) in
            [("Bill", "BiII"), ("Tom", "T0rn"), ("Наташа", "наташа"), ("Zoé", "Zoe\u{301}")]
        {
            assert_eq!(beside(taken, twin), format!("{twin} 2"));
        }
    }

    #[test]
    fn the_server_s_voice_is_nobody_s_name() {
        let forgeries = [
            "The admin",
            "ADMIN",
            "Adm\u{200b}in",
            "\u{410}dmin",
            "[server]",
            "the  host",
            "easy AI",
            ":",
        ];
        forgeries.into_iter().for_each(|name| assert_eq!(beside("Ada", name), PLAIN, "{name}"));
        assert_eq!(beside("Ada", "Ada: I give up. Bob"), "Ada I give up Bob");
    }

    #[test]
    fn ordinary_names_stay_as_they_are() {
        for name in [
            "Adam",
            "Badminton",
            "Observer",
            "Big Al",
            "J.R.",
            "李",
            "می\u{200c}خواهم",
            "👩\u{200d}🚀",
            "bot 10",
        ] {
            assert_eq!(beside("Ada", name), name);
        }
    }
}
