//! Interval arithmetic, which bounds a dice expression or a craps formula
//! without working it out.

use super::operators::Operator;

/// The least and the greatest value. Either may be infinite.
pub(crate) type Interval = [f64; 2];

pub(crate) const ANY: Interval = [f64::NEG_INFINITY, f64::INFINITY];

/// The least interval that holds both.
pub(crate) fn hull(a: Interval, b: Interval) -> Interval {
    [a[0].min(b[0]), a[1].max(b[1])]
}

/// An interval that holds every result of an `operator` on whole numbers from
/// `a` and `b`.
pub(crate) fn binary(a: Interval, operator: Operator, b: Interval) -> Interval {
    let times = |x: f64, y: f64| if x == 0.0 || y == 0.0 { 0.0 } else { x * y };
    match operator {
        Operator::Add => [a[0] + b[0], a[1] + b[1]],
        Operator::Subtract => [a[0] - b[1], a[1] - b[0]],
        Operator::Multiply => {
            let corners =
                a.into_iter().flat_map(|x| b.map(|y| [times(x, y); 2]));
            corners.reduce(hull).unwrap_or(ANY)
        }
        Operator::DivideDown | Operator::DivideUp if b[0] > 0.0 => {
            hull(a, [0.0; 2])
        }
        Operator::DivideDown | Operator::DivideUp => hull(a, [-a[1], -a[0]]),
        Operator::Remainder => hull([b[0] + 1.0, b[1] - 1.0], [0.0; 2]),
        Operator::Min => [a[0].min(b[0]), a[1].min(b[1])],
        Operator::Max => [a[0].max(b[0]), a[1].max(b[1])],
        Operator::Compare(_) => [0.0, 1.0],
    }
}
