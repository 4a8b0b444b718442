//! Picks the prices at which to play a deal out, and reads off the one at
//! which a gain runs out.

use serde::Serialize;

use crate::monopoly::game::{Table, Trade};
use crate::sim::{Estimate, Observed};

/// The two prices beside the likeliest are at most this fraction of the range
/// away from it.
const NEAR_PARTS: i64 = 8;
/// A gap wider than this fraction of the range gets a price of its own.
const WIDE_PARTS: i64 = 4;

/// A price that people would name is a multiple of this.
const ROUND_SUM: i64 = 10;

/// An `amount` rounded toward 0, to a price that people would name.
pub(super) fn rounded(amount: i64) -> i64 {
    amount - amount % ROUND_SUM
}

/// The price at which a gain falls to nothing, with its 95% interval.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct BreakEven {
    /// The price.
    #[serde(skip)]
    pub amount: i64,
    /// The price at which the low end of the gain's interval falls to nothing.
    pub low: i64,
    /// The price at which the high end does.
    pub high: i64,
    /// Whether the gain keeps its sign up to an end of what could be paid, so
    /// that `amount` is only that end.
    pub out_of_range: bool,
}

impl BreakEven {
    /// Interpolates a gain that falls with the price. The `points` ascend by
    /// price. The search goes outward from the one at `anchor`, so that noise
    /// elsewhere never makes the answer contradict that point.
    pub(super) fn of(points: &[(i64, &Estimate)], anchor: i64) -> Self {
        let cross = |figure: fn(&Estimate) -> Option<f64>| {
            let known = |&(price, gain)| Some((price, figure(gain)?));
            let known = Vec::from_iter(points.iter().filter_map(known));
            zero_crossing(&known, anchor)
        };
        let found = cross(|gain| gain.simulated);
        let (Ok(amount) | Err(amount)) = found;
        let (Ok(low) | Err(low)) = cross(|gain| gain.low);
        let (Ok(high) | Err(high)) = cross(|gain| gain.high);
        Self {
            amount,
            low: low.min(amount),
            high: high.max(amount),
            out_of_range: found.is_err(),
        }
    }

    /// These sums as the other side of a trade sees them.
    pub(super) fn reversed(self) -> Self {
        Self { amount: -self.amount, low: -self.high, high: -self.low, ..self }
    }

    /// The amount with its interval.
    pub fn estimate(&self) -> Estimate {
        let interval = Some((self.low as f64, self.high as f64));
        let observed = Observed { value: self.amount as f64, interval };
        Estimate::new(Some(observed), None::<f64>)
    }
}

/// The last whole price at which the line through the `points` is above 0,
/// going outward from the `anchor`. If it never crosses, the error is the end
/// that was reached.
fn zero_crossing(points: &[(i64, f64)], anchor: i64) -> Result<i64, i64> {
    let start = points.partition_point(|&(price, _)| price < anchor);
    let gains = |&index: &usize| points[index].1 > 0.0;
    let last = points.len() - 1;
    let first_loss = if gains(&start) {
        (start..=last).find(|index| !gains(index)).ok_or(points[last].0)?
    } else {
        (0..start).rfind(gains).ok_or(points[0].0)? + 1
    };
    let (left, above) = points[first_loss - 1];
    let (right, below) = points[first_loss];
    let reach = (right - left) as f64 * (above / (above - below));
    Ok(left + reach.ceil() as i64 - 1)
}

/// The least and the most cash that the proposer could add to a trade.
pub(super) fn payable(table: &Table, trade: &Trade) -> (i64, i64) {
    (-table.most_to_pay(&trade.reversed()), table.most_to_pay(trade))
}

/// The prices to try, ascending: the ends of a range, the `likeliest`, one on
/// each side of it to suit land of this `value`, and one in each wide gap.
pub(super) fn grid(range: (i64, i64), likeliest: i64, value: i64) -> Vec<i64> {
    let (least, most) = range;
    let step = value.min((most - least) / NEAR_PARTS);
    let below = rounded(likeliest - step).max(least);
    let above = rounded(likeliest + step).min(most);
    let mut prices = vec![least, below, likeliest, above, most];
    for (low, high) in [(least, below), (above, most)] {
        if high - low > (most - least) / WIDE_PARTS {
            prices.push(rounded(low.midpoint(high)).clamp(low, high));
        }
    }
    prices.sort_unstable();
    prices.dedup();
    prices
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sums for a gain that falls by one for each dollar, to nothing at
    /// $299.50, give or take 35.
    fn found(prices: &[i64], anchor: i64) -> ([i64; 3], bool) {
        let gain = |&price: &i64| {
            let seen = Observed::within(299.5 - price as f64, Some(35.0));
            Estimate::new(Some(seen), None::<f64>)
        };
        let gains = Vec::from_iter(prices.iter().map(gain));
        let points = Vec::from_iter(prices.iter().copied().zip(&gains));
        let sums = BreakEven::of(&points, anchor);
        ([sums.low, sums.amount, sums.high], sums.out_of_range)
    }

    #[test]
    fn finds_where_a_line_and_its_interval_cross_zero() {
        let prices = [-380, 0, 280, 900];
        for anchor in prices {
            assert_eq!(found(&prices, anchor), ([264, 299, 334], false));
        }
    }

    #[test]
    fn stops_at_the_ends_of_the_range() {
        assert_eq!(found(&[0, 100], 0), ([100; 3], true));
        assert_eq!(found(&[400, 900], 900), ([400; 3], true));
        assert_eq!(found(&[0], 0), ([0; 3], true));
    }

    #[test]
    fn a_loss_at_the_anchor_is_never_within_the_limit() {
        let noisy = [(-100, 1.0), (0, -1.0), (100, 1.0), (200, -1.0)];
        assert_eq!(zero_crossing(&noisy, 0), Ok(-51));
    }
}
