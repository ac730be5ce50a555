//! Reads times, rates and percentages from the command line.

use std::time::Duration;

/// It keeps every sum of times far from overflowing.
const LONGEST: Duration = Duration::from_secs(7 * 24 * 3600);

pub(crate) fn span(text: &str) -> Result<Duration, &'static str> {
    match humantime::parse_duration(text) {
        Ok(span) if span <= LONGEST => Ok(span),
        Ok(_) => Err("that is over a week; give a shorter time"),
        Err(_) => Err("a time is a number with a unit, such as 150ms, 30s or 5min"),
    }
}

pub(crate) fn positive_span(text: &str) -> Result<Duration, &'static str> {
    Some(span(text)?).filter(|span| !span.is_zero()).ok_or("the time must be more than zero")
}

/// The time between the events of a rate such as `10/min`.
pub(crate) fn interval(text: &str) -> Result<Duration, &'static str> {
    const FORM: &str = "a rate is a number per s, min or h, such as 10/min";
    let (count, unit) = text.split_once('/').ok_or(FORM)?;
    let count: f64 = count.trim().parse().map_err(|_| FORM)?;
    let unit = humantime::parse_duration(&format!("1{}", unit.trim())).map_err(|_| FORM)?;
    (Duration::try_from_secs_f64(unit.as_secs_f64() / count).ok())
        .filter(|interval| (Duration::from_millis(1)..=LONGEST).contains(interval))
        .ok_or("the rate must be above zero and at most 1000/s")
}

/// A percentage as a share. The sign is required, since 0.5 could mean either.
pub(crate) fn loss(text: &str) -> Result<f64, &'static str> {
    let number = if text == "0" { Some(text) } else { text.strip_suffix('%') };
    match number.and_then(|number| number.trim().parse::<f64>().ok()) {
        Some(percent @ 0.0..=100.0) => Ok(percent / 100.0),
        _ => Err("loss is a percentage from 0% to 100%, such as 2%"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_are_read_and_nonsense_is_refused() {
        assert_eq!(interval("10/min"), Ok(Duration::from_secs(6)));
        assert_eq!(interval("0.5/s"), Ok(Duration::from_secs(2)));
        assert_eq!(loss("2.5%"), Ok(0.025));
        for rate in ["10", "0/min", "-1/s", "NaN/s", "inf/s", "10/", "10/furlong", "1e-30/s"] {
            assert!(interval(rate).is_err(), "{rate}");
        }
        for share in ["2", "101%", "-1%", "NaN%", "%"] {
            assert!(loss(share).is_err(), "{share}");
        }
        for time in ["30", "0s", "-1s", "1000years"] {
            assert!(positive_span(time).is_err(), "{time}");
        }
    }
}
