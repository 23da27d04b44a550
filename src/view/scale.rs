//! The numbers along a chart's axes.

use crate::text::Text;

/// The first of 1, 2, 5, 10, 20 and so on, or a tenth or hundredth of that, from `least` up.
pub(crate) fn round_step(least: f64) -> f64 {
    let least = least.max(0.01);
    let power = 10f64.powf(least.log10().floor());
    let mut steps = [1.0, 2.0, 5.0].map(|factor| factor * power).into_iter();
    steps.find(|step| *step >= least).unwrap_or(10.0 * power)
}

/// Whole, or with as many decimals as give it three digits.
pub(crate) fn rounded(number: f64) -> Text {
    let scale = match number.abs() {
        100.0.. => 1.0,
        10.0.. => 10.0,
        _ => 100.0,
    };
    // Adding zero turns -0 into 0.
    Text::number((number * scale).round() / scale + 0.0)
}

/// With no decimals where its mean has none.
pub(crate) fn rounded_margin(margin: f64, mean: f64) -> Text {
    match mean.abs() {
        100.0.. => rounded(margin.ceil()),
        _ => rounded(margin),
    }
}
