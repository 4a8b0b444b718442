//! Pearson's chi-square test of counts against exact chances.

use serde::Serialize;

use super::bisect;
use super::power::CellTest;
use super::tails::chi_square_tail;

/// The textbook's least expected count in a cell, from which the statistic is
/// close to a chi-square.
pub(crate) const FEWEST_EXPECTED: f64 = 5.0;
/// Past this many times its degrees of freedom, a chi-square has no tail left.
const FAR: f64 = 50.0;

/// A value that comes up too often, at the expense of all others alike.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Bias {
    pub value: i64,
    /// The probability of `value` with the biased dice.
    pub probability: f64,
}

/// How often a value came up, and its chance with fair dice.
#[derive(Clone, Copy)]
pub(crate) struct Seen {
    pub value: i64,
    pub count: u64,
    pub chance: f64,
}

impl Seen {
    /// How many rolls there were of `all` the values.
    pub fn rolls(all: &[Self]) -> f64 {
        all.iter().map(|seen| seen.count).sum::<u64>() as f64
    }
}

/// Neighbouring values that are tested as one.
#[derive(Clone, Copy, Default)]
struct Cell {
    observed: f64,
    expected: f64,
}

/// Counts, pooled into at least two cells.
pub(crate) struct ChiSquare {
    rolls: f64,
    cells: Vec<Cell>,
    /// The likeliest value, and the index of its cell.
    likeliest: (Seen, usize),
}

impl ChiSquare {
    /// The textbook's test of `counts`, which ascend by value, pooled until
    /// five are expected in each cell. `None` if that leaves one cell.
    pub(crate) fn textbook(counts: &[Seen]) -> Option<Self> {
        Self::pooled(counts, FEWEST_EXPECTED)
    }

    /// The test that pools only the rare values of `counts`, so that a small
    /// sample loses nothing.
    pub(crate) fn fine(counts: &[Seen]) -> Option<Self> {
        let most = counts.iter().map(|seen| seen.chance).fold(0.0, f64::max);
        Self::pooled(counts, (Seen::rolls(counts) * most / 2.0).min(1.0))
    }

    /// Pools `counts` until the `fewest` are expected in each cell.
    fn pooled(counts: &[Seen], fewest: f64) -> Option<Self> {
        let rolls = Seen::rolls(counts);
        let mut cells = Vec::new();
        let mut open = Cell::default();
        let mut likeliest = (*counts.first().filter(|_| rolls > 0.0)?, 0);
        for &seen in counts {
            if seen.chance >= likeliest.0.chance {
                likeliest = (seen, cells.len());
            }
            open.observed += seen.count as f64;
            open.expected += rolls * seen.chance;
            if open.expected >= fewest {
                cells.push(std::mem::take(&mut open));
            }
        }
        // What is left over joins the last cell.
        let last = cells.last_mut()?;
        last.observed += open.observed;
        last.expected += open.expected;
        likeliest.1 = likeliest.1.min(cells.len() - 1);
        (cells.len() > 1).then_some(Self { rolls, cells, likeliest })
    }

    pub(crate) fn statistic(&self) -> f64 {
        let misfit = |cell: &Cell| {
            let excess = cell.observed - cell.expected;
            excess * excess / cell.expected
        };
        self.cells.iter().map(misfit).sum()
    }

    pub fn degrees_of_freedom(&self) -> u64 {
        self.cells.len() as u64 - 1
    }

    /// The probability that fair dice fit this badly or worse.
    pub fn p_value(&self) -> f64 {
        self.tail(self.statistic())
    }

    /// The probability that fair dice fit this well or better, rounded up to
    /// the next step that whole counts can make. Only valid for `textbook`.
    pub(crate) fn p_value_of_closeness(&self) -> f64 {
        1.0 - self.tail(self.statistic() + 1.0 / self.least_expected())
    }

    /// The least bias toward the likeliest value that gives a p-value under
    /// `alpha` four times in five.
    pub(crate) fn least_bias(&self, alpha: f64) -> Option<Bias> {
        let (seen, cell) = self.likeliest;
        let rolls = self.rolls;
        let share = self.cells[cell].expected / rolls;
        let freedom = self.degrees_of_freedom() as f64;
        let critical = bisect(0.0, FAR * freedom, |x| self.tail(x) < alpha);
        let caught =
            CellTest { rolls, share, freedom, critical }.least_share()?;
        let others = (1.0 - seen.chance) * (1.0 - caught) / (1.0 - share);
        Some(Bias { value: seen.value, probability: 1.0 - others })
    }

    fn least_expected(&self) -> f64 {
        self.cells.iter().map(|cell| cell.expected).fold(f64::MAX, f64::min)
    }

    /// The probability that fair dice give a `statistic` this large. Where
    /// cells are small, it uses the scaled chi-square that has the statistic's
    /// first three moments.
    fn tail(&self, statistic: f64) -> f64 {
        let mean = self.degrees_of_freedom() as f64;
        let least = self.least_expected();
        if least >= FEWEST_EXPECTED {
            return chi_square_tail(statistic, mean);
        }
        let [variance, third] = self.central_moments();
        if variance <= 0.0 || third <= 0.0 {
            return 1.0;
        }
        // With equal cells the statistic moves in steps, and half of one
        // corrects for that.
        let is_even = self.cells.iter().all(|cell| cell.expected == least);
        let half_step = if is_even { 1.0 / least } else { 0.0 };
        let scale = third / (4.0 * variance);
        let freedom = variance / (2.0 * scale * scale);
        let excess = statistic - half_step - mean;
        chi_square_tail(freedom + excess / scale, freedom)
    }

    /// The statistic's exact variance and third central moment (Haldane,
    /// 1937), for `k` cells and `n` rolls.
    fn central_moments(&self) -> [f64; 2] {
        let n = self.rolls;
        let k = self.cells.len() as f64;
        let inverses = self.cells.iter().map(|cell| n / cell.expected);
        let r: f64 = inverses.clone().sum();
        let s: f64 = inverses.map(|inverse| inverse * inverse).sum();
        let variance = 2.0 * (k - 1.0) + (r - k * k - 2.0 * k + 2.0) / n;
        let first = 22.0 * r - 18.0 * k * k - 36.0 * k + 32.0;
        let cubic = 2.0 * k * k * k + 18.0 * k * k + 28.0 * k - 24.0;
        let second = s - (3.0 * k + 22.0) * r + cubic;
        [variance, 8.0 * (k - 1.0) + first / n + second / (n * n)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seen(counts: &[u64], chances: &[f64]) -> Vec<Seen> {
        let values = counts.iter().zip(chances).zip(1..);
        let seen = |((&count, &chance), value)| Seen { value, count, chance };
        values.map(seen).collect()
    }

    #[test]
    fn a_hand_worked_die_gives_its_statistic() {
        let seen = seen(&[5, 8, 9, 8, 10, 20], &[1.0 / 6.0; 6]);
        let test = ChiSquare::textbook(&seen).unwrap();
        assert!((test.statistic() - 13.4).abs() < 1e-12);
        assert_eq!(test.degrees_of_freedom(), 5);
    }

    #[test]
    fn the_moments_are_those_of_every_sample() {
        const ROLLS: u32 = 6;
        let chances = [0.2, 0.3, 0.5];
        let mut found = [0.0; 2];
        let mut claimed = found;
        for sample in 0..3_usize.pow(ROLLS) {
            let mut counts = [0; 3];
            let mut chance = 1.0;
            for value in (0..ROLLS).map(|n| sample / 3_usize.pow(n) % 3) {
                counts[value] += 1;
                chance *= chances[value];
            }
            let test = ChiSquare::fine(&seen(&counts, &chances)).unwrap();
            found[0] += chance * (test.statistic() - 2.0).powi(2);
            found[1] += chance * (test.statistic() - 2.0).powi(3);
            claimed = test.central_moments();
        }
        assert!((found[0] - claimed[0]).abs() < 1e-9);
        assert!((found[1] - claimed[1]).abs() < 1e-9);
    }
}
