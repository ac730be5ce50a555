//! Right-to-left text, which egui does not lay out by itself.

use unicode_bidi::{Level, ParagraphBidiInfo};

/// What somebody typed, ready to draw. egui shapes a Hebrew or Arabic word correctly, but lays
/// words out from the left, so they are put in the order in which they are seen.
pub(crate) fn for_display(text: &str) -> String {
    let bidi = ParagraphBidiInfo::new(text, Some(Level::ltr()));
    if !bidi.has_rtl() {
        return text.into();
    }
    let (levels, runs) = bidi.visual_runs(0..text.len());
    let shown = runs.into_iter().map(|run| match levels[run.start].is_rtl() {
        true => Vec::from_iter(text[run].rsplit(' ')).join(" "),
        false => text[run].into(),
    });
    shown.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_runs_of_right_to_left_words_are_turned_round() {
        let (shalom, olam) = ("שלום", "עולם");
        let shown = for_display(&format!("say {shalom} {olam} to all"));
        assert_eq!(shown, format!("say {olam} {shalom} to all"));
        assert_eq!(for_display(&format!("{shalom} 12 {olam}")), format!("{olam} 12 {shalom}"));
        assert_eq!(for_display(""), "");
    }
}
