//! Collects any number of measurements in bounded memory.

use std::time::Duration;

use hdrhistogram::Histogram;
use serde::Serialize;

/// The histogram counts in these fractions of the unit: microseconds, where that is milliseconds.
const STEPS_PER_UNIT: f64 = 1000.0;

/// A summary of samples. With no samples, every figure is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Spread {
    pub mean: Option<f64>,
    pub p50: Option<f64>,
    pub p99: Option<f64>,
    pub max: Option<f64>,
    pub min: Option<f64>,
    pub count: u64,
}

/// Percentiles err upwards by at most 0.1%. The mean and the extremes are exact.
pub(crate) struct Samples {
    histogram: Histogram<u64>,
    sum: f64,
    min: f64,
    max: f64,
}

impl Default for Samples {
    fn default() -> Self {
        let histogram = Histogram::new(3).expect("three significant figures are supported");
        Self { histogram, sum: 0.0, min: f64::INFINITY, max: 0.0 }
    }
}

impl Samples {
    pub(crate) fn add(&mut self, value: f64) {
        let steps = ((value * STEPS_PER_UNIT).round() as u64).min(u64::MAX >> 2);
        self.histogram.record(steps).expect("the histogram grows to fit");
        self.sum += value;
        self.min = self.min.min(value);
        self.max = self.max.max(value);
    }

    pub(crate) fn add_ms(&mut self, span: Duration) {
        self.add(span.as_secs_f64() * 1000.0);
    }

    pub(crate) fn summary(&self) -> Spread {
        let count = self.histogram.len();
        let figure = |value| (count > 0).then(|| rounded(value));
        let quantile = |q| self.histogram.value_at_quantile(q) as f64 / STEPS_PER_UNIT;
        Spread {
            mean: figure(self.sum / count as f64),
            p50: figure(quantile(0.5).min(self.max)),
            p99: figure(quantile(0.99).min(self.max)),
            max: figure(self.max),
            min: figure(self.min),
            count,
        }
    }
}

/// To three decimals, which is more than any figure here is good for.
pub(crate) fn rounded(value: f64) -> f64 {
    (value * STEPS_PER_UNIT).round() / STEPS_PER_UNIT
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_close_and_extremes_exact() {
        let mut samples = Samples::default();
        assert_eq!(samples.summary(), Spread::default());

        (1..=1000).for_each(|ms| samples.add_ms(Duration::from_millis(ms)));

        let Spread { mean, p50, p99, max, min, count } = samples.summary();
        assert_eq!((min, mean, max, count), (Some(1.0), Some(500.5), Some(1000.0), 1000));
        assert!((500.0..=500.5).contains(&p50.unwrap()), "{p50:?}");
        assert!((990.0..=991.0).contains(&p99.unwrap()), "{p99:?}");
    }
}
