//! Guesses which known word a mistyped one was meant to be.

pub(crate) fn nearest<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let likeness = |word: &str| strsim::jaro_winkler(&typed.to_lowercase(), word);
    let nearest = known.iter().copied().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    nearest.filter(|word| likeness(word) > 0.8)
}

/// Asks whether the nearest of `known` was meant or, if none is near, lists them.
pub fn suggest(typed: &str, known: &[&str]) -> String {
    match nearest(typed, known) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("choose from {}", known.join(", ")),
    }
}
