//! Sets of whole numbers, kept as runs, and arithmetic on them.

use std::ops::RangeInclusive;

use crate::sim::integers::{common_step, extent};
use crate::text::operators::{Comparison, Operator};

/// The lowest and highest of some consecutive numbers.
type Run = (i64, i64);

/// The totals that an expression can make. Never empty.
#[derive(Clone, Debug)]
pub(crate) struct Values {
    runs: Vec<Run>,
    /// False if it may hold numbers that cannot be made.
    pub tight: bool,
}

impl Values {
    /// Exactly these numbers.
    pub fn of(numbers: impl IntoIterator<Item = i64>) -> Self {
        Self::from_runs(numbers.into_iter().map(|n| (n, n)).collect(), true)
    }

    /// Some of the numbers in a range.
    pub(super) fn among(range: RangeInclusive<i64>) -> Self {
        Self { runs: vec![range.into_inner()], tight: false }
    }

    /// Sorts runs and joins those that touch.
    fn from_runs(mut runs: Vec<Run>, tight: bool) -> Self {
        runs.sort_unstable();
        runs.dedup_by(|next, last| {
            let touches = next.0 <= last.1.saturating_add(1);
            if touches {
                last.1 = last.1.max(next.1);
            }
            touches
        });
        Self { runs, tight }
    }

    /// The least.
    pub fn low(&self) -> i64 {
        self.runs[0].0
    }

    /// The greatest.
    pub fn high(&self) -> i64 {
        self.runs[self.runs.len() - 1].1
    }

    /// How many there are.
    pub fn count(&self) -> u64 {
        let lengths = self.runs.iter().map(|run| run.1.abs_diff(run.0));
        lengths.fold(self.runs.len() as u64, u64::saturating_add)
    }

    /// All of them, ascending.
    pub fn iter(&self) -> impl Iterator<Item = i64> {
        self.runs.iter().flat_map(|&(low, high)| low..=high)
    }

    /// Whether `number` is one of them.
    pub fn contains(&self, number: i64) -> bool {
        let run = self.runs.partition_point(|run| run.1 < number);
        self.runs.get(run).is_some_and(|run| run.0 <= number)
    }

    /// Every result of the operator; `None` if one overflows. `work` is the
    /// pairs left to try: without enough, the result is not tight.
    pub(super) fn combine(
        &self,
        operator: Operator,
        other: &Self,
        work: &mut u64,
    ) -> Option<Self> {
        // A product leaves gaps, so it is tried a number at a time.
        let singly = match operator {
            Operator::Multiply => [true, true],
            Operator::DivideDown | Operator::DivideUp => [false, true],
            _ => [false, false],
        };
        let size = |values: &Self, singly| {
            if singly { values.count() } else { values.runs.len() as u64 }
        };
        let pairs =
            size(self, singly[0]).saturating_mul(size(other, singly[1]));
        let Some(left) = work.checked_sub(pairs) else {
            return self.hull(operator, other);
        };
        *work = left;
        let rights = other.pieces(singly[1]);
        let mut runs = Vec::with_capacity(pairs as usize);
        for left in self.pieces(singly[0]) {
            for &right in &rights {
                runs.push(results(left, operator, right)?);
            }
        }
        Some(Self::from_runs(runs, self.tight && other.tight))
    }

    /// The runs, or each number as a run of its own.
    fn pieces(&self, singly: bool) -> Vec<Run> {
        if singly {
            self.iter().map(|number| (number, number)).collect()
        } else {
            self.runs.clone()
        }
    }

    /// A range that holds every result of the operator.
    fn hull(&self, operator: Operator, other: &Self) -> Option<Self> {
        let divides =
            matches!(operator, Operator::DivideDown | Operator::DivideUp);
        let right = match (other.low(), other.high()) {
            (..0, 1..) if divides => (-1, 1),
            ends => ends,
        };
        let (low, high) = results((self.low(), self.high()), operator, right)?;
        Some(Self::among(low..=high))
    }

    /// Every sum of as many of them as one of `counts`, which ascend.
    pub(super) fn sums(&self, counts: &[i64], work: &mut u64) -> Option<Self> {
        let (fewest, most) = (counts[0], counts[counts.len() - 1]);
        let ends = (self.low(), self.high());
        let (low, high) = results(ends, Operator::Multiply, (fewest, most))?;
        high.checked_sub(low).and(ends.1.checked_sub(ends.0))?;
        let step = common_step(self.iter()) as i64;
        let steps = Self::of(self.iter().map(|n| (n - ends.0) / step));
        let (mut runs, mut tight) = (Vec::new(), self.tight);
        for &count in counts {
            let sums = steps.repeated(count, work)?;
            let size =
                if step > 1 { sums.count() } else { sums.runs.len() as u64 };
            let Some(left) = work.checked_sub(size) else {
                return Some(Self::among(low..=high));
            };
            (*work, tight) = (left, tight && sums.tight);
            let place = |steps: i64| count * ends.0 + steps * step;
            let pieces = sums.pieces(step > 1).into_iter();
            runs.extend(pieces.map(|run| (place(run.0), place(run.1))));
        }
        Some(Self::from_runs(runs, tight))
    }

    /// Every sum of `count` of them, by doubling.
    fn repeated(&self, count: i64, work: &mut u64) -> Option<Self> {
        if count == 0 {
            return Some(Self::of([0]));
        }
        let half = self.repeated(count / 2, work)?;
        let even = half.combine(Operator::Add, &half, work)?;
        match count % 2 {
            0 => Some(even),
            _ => even.combine(Operator::Add, self, work),
        }
    }
}

/// The least and greatest result of an operator on two runs.
fn results(left: Run, operator: Operator, right: Run) -> Option<Run> {
    if operator == Operator::Compare(Comparison::Equal) {
        let must = left == right && left.0 == left.1;
        let may = left.0 <= right.1 && right.0 <= left.1;
        return Some((must.into(), may.into()));
    }
    let corners = [
        operator.apply(left.0, right.0)?,
        operator.apply(left.0, right.1)?,
        operator.apply(left.1, right.0)?,
        operator.apply(left.1, right.1)?,
    ];
    Some(extent(corners).into_inner())
}
