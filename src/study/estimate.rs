//! The statistics of many runs.

/// A mean, and half the width of its 95% confidence interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub(crate) struct Estimate {
    pub mean: f64,
    pub margin: f64,
}

impl Estimate {
    pub fn of(values: &[f64]) -> Self {
        let count = values.len() as f64;
        // The sum of none is -0.
        let mean = (values.iter().sum::<f64>() + 0.0) / count.max(1.0);
        let freedom = (count - 1.0).max(1.0);
        let variance = values
            .iter()
            .map(|value| (value - mean).powi(2))
            .sum::<f64>()
            / freedom;
        // Student's t, from its table for few values and from its series beyond.
        let t = [12.706, 4.303, 3.182, 2.776]
            .get(freedom as usize - 1)
            .copied()
            .unwrap_or(1.96 + 2.372 / freedom + 3.4 / (freedom * freedom));
        Self {
            mean,
            margin: t * (variance / count.max(1.0)).sqrt(),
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
