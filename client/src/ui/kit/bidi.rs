//! Right-to-left text, which egui does not lay out by itself.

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
    fn only_runs_of_right_to_left_words_are_turned_round() {
        let (shalom, olam) = ("שלום", "עולם");
        assert_eq!(
            for_display(&format!("say {shalom} {olam} to all")),
            format!("say {olam} {shalom} to all")
        );
    }
}
