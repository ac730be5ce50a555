//! Thresholds on a report's figures, such as `order_ack_ms.p99<150`.

use std::fmt;
use std::str::FromStr;

use serde_json::Value;

use crate::figures::AllFigures;

/// Those of two characters come first, so that `<=` is not read as `<`.
const OPERATORS: [(&str, Test); 7] = [
    ("<=", |a, b| a <= b),
    (">=", |a, b| a >= b),
    ("==", |a, b| a == b),
    ("!=", |a, b| a != b),
    ("<", |a, b| a < b),
    (">", |a, b| a > b),
    ("=", |a, b| a == b),
];

type Test = fn(f64, f64) -> bool;

/// A bound that one figure of the JSON report must keep.
#[derive(Clone, Debug)]
pub struct Requirement {
    pub(crate) path: String,
    operator: (&'static str, Test),
    bound: f64,
}

/// Why a string is not a [`Requirement`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RequirementError {
    #[error("it needs one of <, <=, >, >=, == or !=, in quotes, as in 'order_ack_ms.p99<150'")]
    NoOperator,
    #[error("{0:?} is not a number; leave out the unit, as in 'order_ack_ms.p99<150'")]
    Bound(String),
    #[error("{0} is a distribution; name its .mean, .p50, .p99, .max or .min")]
    WholeDistribution(String),
    #[error("the report has no figure called {path:?}; did you mean {nearest}?")]
    UnknownFigure { path: String, nearest: String },
}

impl Requirement {
    /// The figure in `report`, unless it had no samples.
    pub(crate) fn figure(&self, report: &Value) -> Option<f64> {
        self.path.split('.').try_fold(report, |value, key| value.get(key))?.as_f64()
    }

    pub(crate) fn admits(&self, figure: f64) -> bool {
        (self.operator.1)(figure, self.bound)
    }
}

impl FromStr for Requirement {
    type Err = RequirementError;

    /// Checks the figure's name too, so that a typing mistake does not cost a whole run.
    fn from_str(text: &str) -> Result<Self, RequirementError> {
        let split = |operator: (&'static str, Test)| Some((operator, text.split_once(operator.0)?));
        let (operator, (path, bound)) =
            OPERATORS.into_iter().find_map(split).ok_or(RequirementError::NoOperator)?;
        let (path, bound) = (path.trim().to_owned(), bound.trim());
        let number = bound.parse().ok().filter(|bound: &f64| bound.is_finite());
        let bound = number.ok_or_else(|| RequirementError::Bound(bound.into()))?;

        let mut known = Vec::new();
        list_figures(&AllFigures::default().to_value(), "", &mut known);
        if known.contains(&format!("{path}.p99")) {
            return Err(RequirementError::WholeDistribution(path));
        }
        match known.into_iter().min_by_key(|name| strsim::damerau_levenshtein(name, &path)) {
            Some(nearest) if nearest != path => {
                Err(RequirementError::UnknownFigure { path, nearest })
            }
            _ => Ok(Self { path, operator, bound }),
        }
    }
}

fn list_figures(value: &Value, path: &str, out: &mut Vec<String>) {
    match value {
        Value::Object(fields) => {
            fields
                .iter()
                .for_each(|(key, value)| list_figures(value, &format!("{path}.{key}"), out));
        }
        _ => out.push(path.trim_start_matches('.').to_owned()),
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.path, self.operator.0, self.bound)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_operator_means_what_it_says() {
        for (operator, below_at_above) in [
            ("<", [true, false, false]),
            ("<=", [true, true, false]),
            ("==", [false, true, false]),
            ("=", [false, true, false]),
            ("!=", [true, false, true]),
            (">=", [false, true, true]),
            (">", [false, false, true]),
        ] {
            let rule: Requirement = format!("slow.join_ms.p50 {operator} 2").parse().unwrap();
            assert_eq!([1.0, 2.0, 3.0].map(|x| rule.admits(x)), below_at_above, "{rule}");
        }
    }

    #[test]
    fn mistakes_are_named() {
        let error = |text: &str| text.parse::<Requirement>().unwrap_err().to_string();
        assert!(error("order_ack.p99<150").ends_with("did you mean order_ack_ms.p99?"));
        assert!(error("order_ack_ms<150").contains("is a distribution"));
        assert!(error("order_ack_ms.p99<150ms").contains("\"150ms\" is not a number"));
        assert!(error("order_ack_ms.p99<NaN").contains("is not a number"));
        assert!(error("order_ack_ms.p99").contains("needs one of <"));
        assert!(error("verdict==1").contains("no figure called \"verdict\""));
    }
}
