//! Sets of whole numbers, kept as spans, and arithmetic on them.

use std::ops::RangeInclusive;

use crate::sim::integers::{common_step, extent};
use crate::text::operators::{Comparison, Operator};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Span {
    low: i64,
    high: i64,
}

/// The different `items`, ascending.
pub(super) fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    items.dedup();
    items
}

/// The totals that an expression can make. Never empty.
#[derive(Clone, Debug)]
pub(crate) struct Values {
    spans: Vec<Span>,
    /// False if the set may hold numbers that cannot be made.
    pub tight: bool,
}

impl Values {
    pub fn of(numbers: impl IntoIterator<Item = i64>) -> Self {
        let spans = numbers.into_iter().map(|n| Span { low: n, high: n });
        Self::from_spans(spans.collect(), true)
    }

    pub(super) fn all(range: RangeInclusive<i64>) -> Self {
        Self { tight: true, ..Self::among(range) }
    }

    /// A set known only to lie within a range.
    pub(super) fn among(range: RangeInclusive<i64>) -> Self {
        let (low, high) = range.into_inner();
        Self { spans: vec![Span { low, high }], tight: false }
    }

    pub(super) fn union<'a>(sets: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut spans = Vec::new();
        let mut tight = true;
        for set in sets {
            spans.extend(&set.spans);
            tight &= set.tight;
        }
        Self::from_spans(spans, tight)
    }

    fn from_spans(mut spans: Vec<Span>, tight: bool) -> Self {
        spans.sort_unstable();
        spans.dedup_by(|next, last| {
            let touches = next.low <= last.high.saturating_add(1);
            if touches {
                last.high = last.high.max(next.high);
            }
            touches
        });
        Self { spans, tight }
    }

    pub fn low(&self) -> i64 {
        self.spans[0].low
    }

    pub fn high(&self) -> i64 {
        self.spans[self.spans.len() - 1].high
    }

    fn ends(&self) -> Span {
        Span { low: self.low(), high: self.high() }
    }

    pub fn count(&self) -> u64 {
        let lengths =
            self.spans.iter().map(|span| span.high.abs_diff(span.low));
        lengths.fold(self.spans.len() as u64, u64::saturating_add)
    }

    /// A range that holds the remainder of anything divided by one of these.
    pub(super) fn remainders(&self) -> Self {
        Self::among(self.low().min(-1) + 1..=self.high().max(1) - 1)
    }

    pub fn iter(&self) -> impl Iterator<Item = i64> {
        self.spans.iter().flat_map(|span| span.low..=span.high)
    }

    pub fn contains(&self, number: i64) -> bool {
        let span = self.spans.partition_point(|span| span.high < number);
        self.spans.get(span).is_some_and(|span| span.low <= number)
    }

    /// Every result of the operator; `None` if one overflows. `work` is the
    /// pairs left to try: without enough, the result is not tight.
    pub(super) fn combine(
        &self,
        operator: Operator,
        other: &Self,
        work: &mut u64,
    ) -> Option<Self> {
        // These leave gaps, so they are tried a number at a time.
        let split_left =
            matches!(operator, Operator::Multiply | Operator::Remainder);
        let split_right = split_left || operator.divides();
        let pairs = self.count_pieces(split_left);
        let pairs = pairs.saturating_mul(other.count_pieces(split_right));
        let Some(left) = work.checked_sub(pairs) else {
            return self.hull(operator, other);
        };
        *work = left;
        let rights = other.pieces(split_right);
        let mut spans = Vec::with_capacity(pairs as usize);
        for left in self.pieces(split_left) {
            for &right in &rights {
                spans.push(results(left, operator, right)?);
            }
        }
        Some(Self::from_spans(spans, self.tight && other.tight))
    }

    /// The spans, or each number as a span of its own.
    fn pieces(&self, singly: bool) -> Vec<Span> {
        if singly {
            self.iter().map(|n| Span { low: n, high: n }).collect()
        } else {
            self.spans.clone()
        }
    }

    fn count_pieces(&self, singly: bool) -> u64 {
        if singly { self.count() } else { self.spans.len() as u64 }
    }

    /// One range that holds every result of the operator.
    fn hull(&self, operator: Operator, other: &Self) -> Option<Self> {
        if operator == Operator::Remainder {
            return Some(other.remainders());
        }
        // A quotient is largest where the divisor is nearest to zero.
        let mut right = other.ends();
        if operator.divides() && right.low < 0 && right.high > 0 {
            right = Span { low: -1, high: 1 };
        }
        let Span { low, high } = results(self.ends(), operator, right)?;
        Some(Self::among(low..=high))
    }

    /// Every sum of `n` of these numbers, for each `n` of the ascending
    /// `counts`.
    pub(super) fn sums(&self, counts: &[i64], work: &mut u64) -> Option<Self> {
        let dice = Span { low: counts[0], high: counts[counts.len() - 1] };
        let ends = self.ends();
        let Span { low, high } = results(ends, Operator::Multiply, dice)?;
        // The widths must not overflow either.
        high.checked_sub(low)?;
        ends.high.checked_sub(ends.low)?;
        let (step, steps) = self.in_steps();
        let mut spans = Vec::new();
        let mut tight = self.tight;
        for &count in counts {
            let sums = steps.repeated(count, work)?;
            let Some(left) = work.checked_sub(sums.count_pieces(step > 1))
            else {
                return Some(Self::among(low..=high));
            };
            *work = left;
            tight &= sums.tight;
            let unscaled = |steps: i64| count * ends.low + steps * step;
            let pieces = sums.pieces(step > 1).into_iter();
            spans.extend(pieces.map(|span| Span {
                low: unscaled(span.low),
                high: unscaled(span.high),
            }));
        }
        Some(Self::from_spans(spans, tight))
    }

    /// The greatest common step between the numbers, and each number as steps
    /// above the least. Sums of `{10, 20}` are then as cheap as those of `{0,
    /// 1}`.
    fn in_steps(&self) -> (i64, Self) {
        let least = self.low();
        if self.spans.iter().any(|span| span.low < span.high) {
            let spans = self.spans.iter().map(|span| Span {
                low: span.low - least,
                high: span.high - least,
            });
            return (1, Self { spans: spans.collect(), tight: true });
        }
        let step = common_step(self.iter()) as i64;
        (step, Self::of(self.iter().map(|n| (n - least) / step)))
    }

    /// Every sum of `count` of these numbers, by repeated doubling.
    fn repeated(&self, count: i64, work: &mut u64) -> Option<Self> {
        if count == 0 {
            return Some(Self::of([0]));
        }
        let half = self.repeated(count / 2, work)?;
        let even = half.combine(Operator::Add, &half, work)?;
        if count % 2 == 0 {
            Some(even)
        } else {
            even.combine(Operator::Add, self, work)
        }
    }
}

/// The range of an operator's results on two spans; `None` if one overflows.
fn results(left: Span, operator: Operator, right: Span) -> Option<Span> {
    if operator == Operator::Compare(Comparison::Equal) {
        let must = left == right && left.low == left.high;
        let may = left.low <= right.high && right.low <= left.high;
        return Some(Span { low: must.into(), high: may.into() });
    }
    let corners = [
        operator.apply(left.low, right.low)?,
        operator.apply(left.low, right.high)?,
        operator.apply(left.high, right.low)?,
        operator.apply(left.high, right.high)?,
    ];
    let (low, high) = extent(corners).into_inner();
    Some(Span { low, high })
}
