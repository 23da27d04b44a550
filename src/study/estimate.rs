//! The statistics of many runs.

/// A mean, and half the width of its 95% confidence interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub(crate) struct Estimate {
    pub mean: f64,
    pub margin: f64,
}

impl Estimate {
    pub fn of(values: &[f64]) -> Self {
        let mut sample = Sample::default();
        values.iter().for_each(|value| sample.add(*value));
        sample.estimate()
    }
}

/// Takes values one by one, by Welford's method.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sample {
    count: f64,
    sum: f64,
    /// Of the distances from the mean.
    squares: f64,
}

impl Sample {
    fn mean(&self) -> f64 {
        self.sum / self.count.max(1.0)
    }

    pub fn add(&mut self, value: f64) {
        let before = self.mean();
        self.count += 1.0;
        self.sum += value;
        self.squares += ((value - before) * (value - self.mean())).max(0.0);
    }

    pub fn estimate(&self) -> Estimate {
        let freedom = (self.count - 1.0).max(1.0);
        let variance = self.squares / freedom;
        // Student's t, from its table for few values and from its series beyond.
        let t = [12.706, 4.303, 3.182, 2.776]
            .get(freedom as usize - 1)
            .copied()
            .unwrap_or(1.96 + 2.372 / freedom + 3.4 / (freedom * freedom));
        Estimate {
            mean: self.mean(),
            margin: t * (variance / self.count.max(1.0)).sqrt(),
        }
    }
}

/// Wilson's 95% interval for a share.
pub(crate) fn wilson(wins: usize, games: usize) -> [f64; 2] {
    const Z: f64 = 1.96;
    let wins = wins as f64;
    let games = games.max(1) as f64;
    let half = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [-half, half].map(|side| ((wins + Z * Z / 2.0 + side) / (games + Z * Z)).clamp(0.0, 1.0))
}

#[cfg(test)]
#[test]
fn an_estimate_agrees_with_the_t_table() {
    let Estimate { mean, margin } =
        Estimate::of(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0]);
    assert!(mean == 5.5 && (margin - 2.1659).abs() < 0.005, "{margin}");
}

#[cfg(test)]
#[test]
fn wilsons_interval_has_its_known_value() {
    assert_eq!(
        wilson(8, 10).map(|end| (end * 1000.0).round()),
        [490.0, 943.0]
    );
}
