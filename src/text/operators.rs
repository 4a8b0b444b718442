//! Whole-number operators, as dice notation and craps strategies mean them.

use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Below,
    AtMost,
    Equal,
    AtLeast,
    Above,
}

impl Comparison {
    /// The spellings, longest first so that `<` cannot match the start of `<=`.
    pub(crate) const SIGNS: [(&str, Self); 6] = [
        ("<=", Self::AtMost),
        (">=", Self::AtLeast),
        ("==", Self::Equal),
        ("<", Self::Below),
        (">", Self::Above),
        ("=", Self::Equal),
    ];

    /// Whether the comparison holds, given the `order` of its left side to its
    /// right.
    pub(crate) fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Below => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Equal => order.is_eq(),
            Self::AtLeast => order.is_ge(),
            Self::Above => order.is_gt(),
        }
    }

    pub(crate) fn flipped(self) -> Self {
        match self {
            Self::Below => Self::Above,
            Self::AtMost => Self::AtLeast,
            Self::Equal => Self::Equal,
            Self::AtLeast => Self::AtMost,
            Self::Above => Self::Below,
        }
    }

    /// Whether both comparisons point the same way, as in `a < b <= c`.
    pub(crate) fn points_as(self, other: Self) -> bool {
        let orders = [Ordering::Less, Ordering::Greater];
        orders.iter().any(|&order| self.accepts(order) && other.accepts(order))
    }
}

/// `and` or `or`. A condition holds when it is not 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Connective {
    And,
    Or,
}

impl Connective {
    pub fn word(self) -> &'static str {
        match self {
            Self::And => "and",
            Self::Or => "or",
        }
    }

    /// The result, if the `first` side alone decides it.
    pub fn settled_by(self, first: i64) -> Option<i64> {
        match self {
            Self::And => (first == 0).then_some(0),
            Self::Or => (first != 0).then_some(1),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    DivideDown,
    DivideUp,
    /// What `DivideDown` leaves, so it has the sign of the divisor.
    Remainder,
    Min,
    Max,
    /// Gives 1 or 0.
    Compare(Comparison),
}

impl Operator {
    pub const SUM: [(&str, Self); 2] =
        [("+", Self::Add), ("-", Self::Subtract)];
    pub const PRODUCT: [(&str, Self); 3] = [
        ("*", Self::Multiply),
        ("/", Self::DivideDown),
        ("%", Self::Remainder),
    ];

    pub fn divides(self) -> bool {
        matches!(self, Self::DivideDown | Self::DivideUp | Self::Remainder)
    }

    /// The result, or `None` on overflow or division by zero.
    #[inline]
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
            Self::Remainder => {
                let rest = left.checked_rem(right)?;
                let differs = rest.signum() * right.signum() < 0;
                Some(if differs { rest + right } else { rest })
            }
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            Self::Compare(how) => Some(how.accepts(left.cmp(&right)).into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Operator::{DivideDown, DivideUp, Remainder};

    #[test]
    fn division_rounds_the_stated_way_for_every_sign() {
        let cases =
            [(7, 2, 3, 4), (-7, 2, -4, -3), (7, -2, -4, -3), (-7, -2, 3, 4)];
        for (left, right, down, up) in cases {
            assert_eq!(DivideDown.apply(left, right), Some(down));
            assert_eq!(DivideUp.apply(left, right), Some(up));
            assert_eq!(Remainder.apply(left, right), Some(left - down * right));
        }
        assert_eq!(DivideDown.apply(i64::MIN, -1), None);
    }
}
