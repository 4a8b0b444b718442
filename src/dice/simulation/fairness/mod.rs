//! The verdict on real dice, from every test that their rolls allow.
//!
//! The tests share a 5% chance of a false alarm, each by its weight, as in a
//! weighted Bonferroni correction. docs/statistics.md has the methods.

mod faces;
mod order;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use crate::dice::limits;
use crate::dice::recorded::RecordedRoll;
use crate::sim::tails::{poisson_tail, sidak_corrected};
use crate::sim::{ALPHA, Bias, ChiSquare, FEWEST_EXPECTED, Seen};
use crate::text::printable;
use faces::FaceCounts;
use order::RollOrder;

/// Below this p-value the dice are called unfair, and not just suspicious.
const UNFAIR_BELOW: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FairnessVerdict {
    Fair,
    /// Fair dice do this badly less than one time in 20.
    Suspicious,
    /// Fair dice do this badly less than one time in 100.
    NotFair,
}

/// One test of fairness, and what stood out in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FairnessTest {
    /// Whether each total came up as often as it should.
    Totals { chi_square: f64, degrees_of_freedom: u64 },
    /// A total so rare that the test of the totals pools it with others.
    RareTotal { value: i64, count: u64 },
    /// Whether the faces came up evenly, whichever die showed them.
    AllFaces,
    /// Whether each die showed its faces evenly. The dice count from 1.
    EachDie { worst: usize },
    /// Whether the rolls came in a random order.
    Order,
    /// Whether the counts fit more closely than chance allows.
    TooGood,
}

/// A test, and its p-value: the chance that fair dice do as badly in it.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct TestResult {
    pub test: FairnessTest,
    pub p_value: f64,
}

/// How well rolls fit their dice. The first three fields are of the textbook's
/// chi-square test of the totals, if the rolls are enough for it.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Fit {
    pub chi_square: f64,
    pub degrees_of_freedom: u64,
    pub p_value: f64,
    /// The least bias that would be caught four times in five. There is none
    /// once the dice are found unfair.
    pub could_miss: Option<Bias>,
    pub verdict: FairnessVerdict,
    /// The test of the totals is first.
    pub tests: Vec<TestResult>,
}

#[derive(Clone)]
pub(crate) struct Fairness {
    /// `None` without exact odds, or with too few rolls to tell.
    pub fit: Option<Fit>,
    /// The groups, in the order met.
    pub groups: Vec<FairnessGroup>,
}

/// The rolls that have one value in a column.
#[derive(Clone, Serialize)]
pub(crate) struct FairnessGroup {
    /// The value, as it was first written.
    pub value: String,
    pub rounds: u64,
    pub fit: Option<Fit>,
}

impl FairnessVerdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Fair => "fair",
            Self::Suspicious => "suspicious",
            Self::NotFair => "not fair",
        }
    }
}

impl Serialize for FairnessVerdict {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.name())
    }
}

impl FairnessTest {
    pub fn name(self) -> &'static str {
        match self {
            Self::Totals { .. } => "totals",
            Self::RareTotal { .. } => "rare totals",
            Self::AllFaces => "all faces",
            Self::EachDie { .. } => "each die",
            Self::Order => "order",
            Self::TooGood => "too good",
        }
    }

    /// The test's share of the false alarms, relative to the other weights.
    fn weight(self) -> f64 {
        match self {
            Self::Totals { .. } => 7.0,
            Self::Order => 3.0,
            Self::EachDie { .. } => 2.0,
            Self::RareTotal { .. } | Self::AllFaces | Self::TooGood => 1.0,
        }
    }
}

impl Serialize for FairnessTest {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.name())
    }
}

impl Fit {
    /// The textbook's test alone, which is all that simulated `totals` need.
    pub(super) fn of_simulation(totals: &[Seen]) -> Option<Self> {
        Some(Self::new(&ChiSquare::textbook(totals)?, Vec::new(), 1))
    }

    /// Judges by the test of the `totals` and some `others`, as one of so
    /// many `groups`.
    fn new(totals: &ChiSquare, others: Vec<TestResult>, groups: usize) -> Self {
        let chi_square = totals.statistic();
        let degrees_of_freedom = totals.degrees_of_freedom();
        let p_value = totals.p_value();
        let test = FairnessTest::Totals { chi_square, degrees_of_freedom };
        let tests = [vec![TestResult { test, p_value }], others].concat();
        let weight: f64 = tests.iter().map(|each| each.test.weight()).sum();
        let shares =
            |test: FairnessTest| weight / test.weight() * groups as f64;
        let worst = worst_of(&tests);
        let verdict = match sidak_corrected(worst.p_value, shares(worst.test)) {
            ..UNFAIR_BELOW => FairnessVerdict::NotFair,
            ..ALPHA => FairnessVerdict::Suspicious,
            _ => FairnessVerdict::Fair,
        };
        let could_miss = match verdict {
            FairnessVerdict::NotFair => None,
            _ => totals.least_bias(ALPHA / shares(test)),
        };
        Self {
            chi_square,
            degrees_of_freedom,
            p_value,
            could_miss,
            verdict,
            tests,
        }
    }

    /// The test that counts most against the dice.
    pub fn worst(&self) -> TestResult {
        worst_of(&self.tests)
    }
}

/// The one of some `tests` whose p-value is least for its weight.
fn worst_of(tests: &[TestResult]) -> TestResult {
    let weighted = |each: &TestResult| each.p_value / each.test.weight();
    let worse = |a, b| if weighted(&b) < weighted(&a) { b } else { a };
    tests.iter().copied().fold(tests[0], worse)
}

/// What is kept of some rolls in order to test them.
#[derive(Default)]
struct Evidence {
    counts: FxHashMap<i64, u64>,
    faces: Option<FaceCounts>,
    /// Empty for a tally.
    order: RollOrder,
}

impl Evidence {
    /// Judges the rolls as one of so many `groups`, by the `chances` of the
    /// totals. Rolls too few for the textbook's test can fail, but not pass.
    fn fit(&self, chances: &[(i64, f64)], groups: usize) -> Option<Fit> {
        let totals = Vec::from_iter(chances.iter().map(|&(value, chance)| {
            let count = self.counts.get(&value).copied().unwrap_or_default();
            Seen { value, count, chance }
        }));
        let fine = ChiSquare::fine(&totals)?;
        let textbook = ChiSquare::textbook(&totals);
        let faces = self.faces.as_ref();
        let worst_die = faces.and_then(FaceCounts::worst_die);
        let order = self.order.p_value(totals.iter().map(|total| total.count));
        let closeness = textbook.as_ref().map(ChiSquare::p_value_of_closeness);
        let together = faces.and_then(FaceCounts::together);
        let result = |test, p_value| TestResult { test, p_value };
        let others = [
            worst_die
                .map(|(worst, p)| result(FairnessTest::EachDie { worst }, p)),
            together.map(|p| result(FairnessTest::AllFaces, p)),
            order.map(|p| result(FairnessTest::Order, p)),
            closeness.map(|p| result(FairnessTest::TooGood, p)),
        ];
        let mut others = Vec::from_iter(others.into_iter().flatten());
        // If totals were pooled, a rare one could hide among the others.
        if fine.degrees_of_freedom() + 1 < totals.len() as u64 {
            others.extend(rare_total(&totals));
        }
        let fit = Fit::new(&fine, others, groups);
        let Some(textbook) = textbook else {
            return (fit.verdict != FairnessVerdict::Fair).then_some(fit);
        };
        Some(Fit {
            chi_square: textbook.statistic(),
            degrees_of_freedom: textbook.degrees_of_freedom(),
            p_value: textbook.p_value(),
            ..fit
        })
    }
}

/// Tests the rare total that came up most beyond its chance, by Poisson's tail.
fn rare_total(totals: &[Seen]) -> Option<TestResult> {
    let rolls = Seen::rolls(totals);
    let rare = totals.iter().filter(|t| rolls * t.chance < FEWEST_EXPECTED);
    let tail =
        |seen: &Seen| poisson_tail(seen.count as f64, rolls * seen.chance);
    let worst = rare.clone().min_by(|a, b| tail(a).total_cmp(&tail(b)))?;
    // A total that is rarer still adds only its own chance to a false alarm.
    let alarms = rare.map(|seen| tail(worst).min(rolls * seen.chance));
    let &Seen { value, count, .. } = worst;
    let p_value = alarms.sum::<f64>().max(tail(worst)).min(1.0);
    Some(TestResult { test: FairnessTest::RareTotal { value, count }, p_value })
}

/// Gathers the evidence of recorded rolls, as a whole and by group.
#[derive(Default)]
pub(super) struct FairnessTester {
    /// Each total with its mid-rank: the chance of less, plus half its own.
    /// This is empty if the rolls have no order.
    ranks: Vec<(i64, f64)>,
    /// The sides of the dice, if they are plain ones.
    sides: u32,
    all: Evidence,
    /// Each group's name as first written, in the order met.
    groups: Vec<(String, Evidence)>,
    /// The index of each group, by its name in lower case.
    group_indexes: FxHashMap<String, usize>,
}

impl FairnessTester {
    /// A tester of dice with so many `sides`. It tests the order of the
    /// rolls too, if it is given the `chances` of the totals.
    pub fn new(sides: u32, chances: &[(i64, f64)]) -> Self {
        let mut below = 0.0;
        let ranks = chances.iter().map(|&(total, chance)| {
            below += chance;
            (total, below - chance / 2.0)
        });
        Self { ranks: ranks.collect(), sides, ..Self::default() }
    }

    pub fn add(&mut self, roll: &RecordedRoll) -> Result<(), String> {
        let group =
            roll.group.map(|name| self.group_index(name)).transpose()?;
        let group = group.map(|index| &mut self.groups[index].1);
        let index = self.ranks.partition_point(|rank| rank.0 < roll.total);
        let rank = self.ranks.get(index).or(self.ranks.last());
        for evidence in group.into_iter().chain([&mut self.all]) {
            if evidence.counts.is_empty() {
                evidence.faces = FaceCounts::new(roll.faces.len(), self.sides);
            }
            *evidence.counts.entry(roll.total).or_default() += roll.times;
            if let Some(faces) = &mut evidence.faces {
                faces.add(roll.faces, roll.times);
            }
            if let Some(&(_, rank)) = rank {
                evidence.order.add(roll.total, rank);
            }
        }
        Ok(())
    }

    /// The index of the group with this `name`, which is added if it is new.
    fn group_index(&mut self, name: &str) -> Result<usize, String> {
        let next = self.groups.len();
        let index =
            *self.group_indexes.entry(name.to_lowercase()).or_insert(next);
        if index == limits::GROUPS {
            return Err(format!("this is past the limit of {index} groups."));
        } else if index == next {
            self.groups.push((printable(name), Evidence::default()));
        }
        Ok(index)
    }

    /// The verdicts, by the `chances` of every total that may have come up.
    pub fn judge(&self, chances: &[(i64, f64)]) -> Fairness {
        let groups =
            self.groups.iter().map(|(value, evidence)| FairnessGroup {
                value: value.clone(),
                rounds: evidence.counts.values().sum(),
                fit: evidence.fit(chances, self.groups.len()),
            });
        Fairness { fit: self.all.fit(chances, 1), groups: groups.collect() }
    }
}
