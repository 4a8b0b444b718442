//! Whole-number operators, as dice notation and craps strategies mean them.

use std::cmp::Ordering;

/// A way to compare two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Below,
    AtMost,
    Equal,
    AtLeast,
    Above,
}

impl Comparison {
    /// How each is written, longest first.
    pub const SIGNS: [(&str, Self); 6] = [
        ("<=", Self::AtMost),
        (">=", Self::AtLeast),
        ("==", Self::Equal),
        ("<", Self::Below),
        (">", Self::Above),
        ("=", Self::Equal),
    ];

    /// Whether the left number stands in this way to the right.
    pub fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Below => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Equal => order.is_eq(),
            Self::AtLeast => order.is_ge(),
            Self::Above => order.is_gt(),
        }
    }
}

/// An operator on two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    DivideDown,
    DivideUp,
    Min,
    Max,
    /// Gives 1 or 0.
    Compare(Comparison),
}

impl Operator {
    /// The signs of a sum.
    pub const SUM: [(&str, Self); 2] =
        [("+", Self::Add), ("-", Self::Subtract)];
    /// The signs of a product.
    pub const PRODUCT: [(&str, Self); 2] =
        [("*", Self::Multiply), ("/", Self::DivideDown)];

    /// The result, or `None` on overflow or division by zero.
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::DivideDown | Self::DivideUp => {
                let quotient = left.checked_div(right)?;
                // The side of the truncated quotient that the true one is on.
                let side = (left % right).signum() * right.signum();
                let up = self == Self::DivideUp;
                Some(quotient + if up { side.max(0) } else { side.min(0) })
            }
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            Self::Compare(how) => Some(how.accepts(left.cmp(&right)).into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Operator::{DivideDown, DivideUp};

    #[test]
    fn division_rounds_the_stated_way_for_every_sign() {
        let cases =
            [(7, 2, 3, 4), (-7, 2, -4, -3), (7, -2, -4, -3), (-7, -2, 3, 4)];
        for (left, right, down, up) in cases {
            assert_eq!(DivideDown.apply(left, right), Some(down));
            assert_eq!(DivideUp.apply(left, right), Some(up));
        }
        assert_eq!(DivideDown.apply(i64::MIN, -1), None);
    }
}
