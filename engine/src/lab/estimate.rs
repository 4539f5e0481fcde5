//! A measured figure with its interval.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How many standard errors an interval of 95% reaches to each side.
const REACH: f64 = 1.96;

/// A figure, and where the true one lies 19 times in 20. All three are rounded to hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Estimate {
    /// What was measured.
    pub mean: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

fn mean(samples: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = samples.len().max(1) as f64;
    samples.sum::<f64>() / count
}

impl Estimate {
    fn new(mean: f64, low: f64, high: f64) -> Self {
        let [mean, low, high] = [mean, low, high].map(|it| (100.0 * it).round() / 100.0 + 0.0);
        Self { mean, low, high }
    }

    /// A share of so many independent trials, with Wilson's interval.
    pub(crate) fn of_share(share: f64, trials: f64) -> Self {
        let weight = REACH * REACH / trials.max(1.0);
        let (middle, half) = (share + weight / 2.0, (weight * (share * (1.0 - share) + weight / 4.0)).sqrt());
        Self::new(share, (middle - half) / (1.0 + weight), (middle + half) / (1.0 + weight))
    }

    /// The mean of independent samples, none of them below zero.
    pub(super) fn of_mean(samples: &[f64]) -> Self {
        let middle = mean(samples.iter().copied());
        let variance = mean(samples.iter().map(|sample| (sample - middle) * (sample - middle)));
        let half = REACH * (variance / (samples.len().max(2) - 1) as f64).sqrt();
        Self::new(middle, (middle - half).max(0.0), middle + half)
    }

    /// A share from pairs of trials. The more alike the two of a pair are, the less the second adds.
    pub(super) fn of_pairs(pairs: &[[f64; 2]]) -> Self {
        let share = mean(pairs.as_flattened().iter().copied());
        Self::of_share(share, 2.0 * pairs.len() as f64 / (1.0 + Self::likeness(pairs).mean))
    }

    /// How much of the variance the two of a pair share, from 0 to 1: their intraclass correlation.
    pub(super) fn likeness(pairs: &[[f64; 2]]) -> Self {
        let middle = mean(pairs.as_flattened().iter().copied());
        let variance = mean(pairs.as_flattened().iter().map(|sample| (sample - middle) * (sample - middle)));
        let shared = mean(pairs.iter().map(|[one, other]| (one - middle) * (other - middle)));
        let likeness = if variance > 0.0 { (shared / variance).clamp(0.0, 1.0) } else { 0.0 };
        let half = REACH * (1.0 - likeness * likeness) / (pairs.len().max(1) as f64).sqrt();
        Self::new(likeness, (likeness - half).max(0.0), (likeness + half).min(1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_are_those_of_the_textbook() {
        assert_eq!(Estimate::of_share(0.5, 100.0), Estimate { mean: 0.5, low: 0.4, high: 0.6 });
        assert_eq!(Estimate::of_share(0.0, 20.0), Estimate { mean: 0.0, low: 0.0, high: 0.16 });
        assert_eq!(Estimate::of_mean(&[2.0, 4.0, 6.0, 8.0]), Estimate { mean: 5.0, low: 2.47, high: 7.53 });
    }

    #[test]
    fn a_pair_that_always_agrees_counts_as_one_trial() {
        let (alike, unrelated) =
            ([[0.0, 0.0], [1.0, 1.0]].repeat(50), [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]]);
        assert_eq!([Estimate::likeness(&alike).mean, Estimate::likeness(&unrelated).mean], [1.0, 0.0]);
        assert_eq!(Estimate::of_pairs(&alike), Estimate::of_share(0.5, 100.0));
    }
}
