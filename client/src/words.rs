//! Numbers and names as the interface writes them.

/// "1,240"
pub(crate) fn grouped(count: u32) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// "1 ship", "1,240 ships"
pub(crate) fn counted(count: u32, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// At most four characters below a million, for plates: "940", "1.2k", "38k".
pub(crate) fn brief(count: u32) -> String {
    match count {
        ..1000 => count.to_string(),
        1000..10_000 => format!("{}.{}k", count / 1000, count / 100 % 10),
        _ => format!("{}k", count / 1000),
    }
}

/// "7:05"
pub(crate) fn minutes(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// "just now", "1 hour ago", "12 days ago"
pub(crate) fn ago(age: std::time::Duration) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    match units.into_iter().find(|&(seconds, _)| age.as_secs() >= seconds) {
        Some((seconds, unit)) => counted((age.as_secs() / seconds) as u32, unit) + " ago",
        None => "just now".into(),
    }
}

/// A key of the rules file as a label: `light_turret` becomes "Light turret".
pub(crate) fn title(key: &str) -> String {
    let mut letters = key.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// What somebody typed, ready to draw. egui shapes a Hebrew or Arabic word correctly, but lays
/// words out from the left, so each run of such words is turned round.
pub(crate) fn for_display(text: &str) -> String {
    let runs_leftwards = |word: &&str| {
        let first = word.chars().find(|letter| letter.is_alphabetic());
        matches!(
            first,
            Some('\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
        )
    };
    let mut words: Vec<&str> = text.split(' ').collect();
    words.chunk_by_mut(|a, b| runs_leftwards(a) && runs_leftwards(b)).for_each(<[_]>::reverse);
    words.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_for_a_glance() {
        assert_eq!([999, 1000, 1_204_005].map(grouped), ["999", "1,000", "1,204,005"]);
        assert_eq!([940, 1299, 9999, 38_500].map(brief), ["940", "1.2k", "9.9k", "38k"]);
        assert_eq!(minutes(425), "7:05");
        assert_eq!(title("light_turret"), "Light turret");
    }

    #[test]
    fn only_runs_of_right_to_left_words_are_turned_round() {
        let (shalom, olam) = ("שלום", "עולם");
        assert_eq!(
            for_display(&format!("say {shalom} {olam} to all")),
            format!("say {olam} {shalom} to all")
        );
    }
}
