//! Decides which columns of a table hold the rolls, from the user's choice,
//! the header and the first rows. Where that is in doubt it refuses, and
//! offers each reading that the numbers fit.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::cells;
use super::header::{ColumnRole, Top};
use super::request::{Expected, Selection};
use super::rows::FileRow;
use crate::dice::limits;
use crate::sim::sort_by_figure;
use crate::text::{Diagnostic, Offer, Result};

/// So many numbers in order are not chance.
const IN_ORDER: usize = 4;
/// The most readings that a refusal offers.
const OFFERS_SHOWN: usize = 6;

/// Which cells of a row make rolls. Columns count from 0.
#[derive(Clone, Default, PartialEq)]
pub(super) struct RollCells {
    /// One column for each die, or one for the whole roll.
    pub columns: Vec<usize>,
    /// Whether each of those columns holds a roll of its own.
    pub each: bool,
    /// The column of how often the roll came up, in a tally.
    pub counts: Option<usize>,
}

impl RollCells {
    /// One roll a row, in these `columns`.
    pub fn of(columns: impl IntoIterator<Item = usize>) -> Self {
        Self { columns: columns.into_iter().collect(), ..Self::default() }
    }

    /// A roll in each cell of these `columns`.
    fn each_of(columns: Vec<usize>) -> Self {
        Self { columns, each: true, counts: None }
    }

    /// The reading in words.
    pub fn in_words(&self, top: &Top) -> String {
        let labels = self.columns.iter().map(|&column| top.label(column));
        let columns = match self.columns.len() {
            1 | 2 => Vec::from_iter(labels).join(" and "),
            many => format!("{many} columns"),
        };
        match self.counts {
            Some(counts) => {
                let counts = top.label(counts);
                format!("a tally of {columns}, counted in {counts}")
            }
            None if self.each => format!("a roll in each cell of {columns}"),
            None if self.columns.len() == top.width() => {
                "one roll a row".into()
            }
            None => format!("one roll a row, in {columns}"),
        }
    }
}

/// What the first rows have in one column.
struct ColumnSample {
    place: usize,
    meaning: ColumnRole,
    /// Its numbers, with the faces in a cell such as `5-1` added up.
    numbers: Vec<i64>,
    /// Whether most of its cells that are not blank are such numbers.
    is_numeric: bool,
    /// Whether most of them are counts, and none is a figure of another kind.
    has_counts: bool,
    /// Whether it only numbers the rows.
    is_index: bool,
}

impl ColumnSample {
    /// Looks down the column at a `place` of the `rows`.
    fn new(place: usize, top: &Top, rows: &[&FileRow], dice: usize) -> Self {
        let cells = rows.iter().map(|row| row.cell(place));
        let cells = Vec::from_iter(cells.filter(|cell| !cell.is_empty()));
        let total = |cell: &&str| match cells::faces(cell, dice) {
            Some(faces) => Some(faces.into_iter().fold(0, i64::saturating_add)),
            None => cells::whole(cell),
        };
        let numbers = Vec::from_iter(cells.iter().filter_map(total));
        let is_most = |found: usize| found > 0 && 2 * found >= cells.len();
        let counts = cells.iter().filter(|cell| cells::count(cell).is_ok());
        let has_strokes = cells.iter().any(|cell| cells::is_strokes(cell));
        let meaning = match top.name(place) {
            _ if has_strokes => ColumnRole::Count,
            "" if place == 0 && !top.names.is_empty() => ColumnRole::Index,
            name => ColumnRole::of(name),
        };
        let is_index = match meaning {
            ColumnRole::Index => numbers.is_sorted() || counts_up(&numbers),
            ColumnRole::Roll | ColumnRole::Count
                if place == 0 && top.width() > 1 =>
            {
                counts_up(&numbers)
            }
            _ => numbers.len() >= IN_ORDER && counts_up(&numbers),
        };
        Self {
            place,
            meaning,
            is_numeric: is_most(numbers.len()),
            has_counts: is_most(counts.count()),
            is_index,
            numbers,
        }
    }

    /// Whether no number comes twice.
    fn is_distinct(&self) -> bool {
        FxHashSet::from_iter(&self.numbers).len() == self.numbers.len()
    }

    /// Whether its numbers are in order, up or down.
    fn is_sorted(&self) -> bool {
        self.numbers.is_sorted() || self.numbers.iter().rev().is_sorted()
    }

    /// Whether its numbers differ.
    fn varies(&self) -> bool {
        self.numbers.iter().any(|&number| number != self.numbers[0])
    }

    /// Whether it lists values as a tally does: once each, in order, or in
    /// order again for each of several tallies.
    fn lists_values(&self) -> bool {
        let runs = self.numbers.chunk_by(|a, b| a < b).count();
        let is_long = self.numbers.len() >= 2 * IN_ORDER;
        self.is_distinct()
            || is_long && self.numbers.is_sorted()
            || is_long && runs * IN_ORDER <= self.numbers.len()
    }
}

/// Whether numbers mostly go up by one from 0 or 1, and fall only to start
/// again.
fn counts_up(numbers: &[i64]) -> bool {
    let is_next = |pair: &&[i64]| pair[0].checked_add(1) == Some(pair[1]);
    let is_start = |number: i64| number == 0 || number == 1;
    let steps = numbers.windows(2).filter(is_next).count();
    steps > 0
        && 3 * steps >= 2 * (numbers.len() - 1)
        && (numbers.len() > IN_ORDER || is_start(numbers[0]))
        && numbers.is_sorted_by(|a, b| a < b || is_start(*b))
}

/// What is known when a reading is chosen.
pub(super) struct TableSample<'a> {
    top: &'a Top,
    expected: &'a Expected,
    selection: &'a Selection,
    rows: Vec<&'a FileRow>,
    /// The columns, less those that filter or group the rows.
    columns: Vec<ColumnSample>,
}

impl<'a> TableSample<'a> {
    /// Looks over the first `rows` that are to be read.
    pub fn new(
        top: &'a Top,
        rows: Vec<&'a FileRow>,
        expected: &'a Expected,
        selection: &'a Selection,
    ) -> Self {
        let column =
            |place| ColumnSample::new(place, top, &rows, expected.count());
        let mut columns = Vec::from_iter((0..top.width()).map(column));
        let filtered = selection.filters.iter().map(|(name, _)| name);
        let labels = filtered.chain(&selection.group);
        for place in labels.flat_map(|name| top.column(name)) {
            columns[place].is_numeric = false;
            columns[place].has_counts = false;
        }
        Self { top, expected, selection, rows, columns }
    }

    /// The one reading that the user, the header or the numbers point to.
    pub fn reading(&self) -> Result<RollCells> {
        let chosen = self.selection.columns.iter();
        let chosen = chosen.map(|name| self.top.column(name));
        let chosen = chosen.collect::<Result<Vec<_>>>()?;
        let reading = if self.selection.each {
            self.each(chosen)?
        } else if let Some(counts) = self.counts(&chosen)? {
            self.tally(chosen, counts)?
        } else if chosen.is_empty() {
            self.log()?
        } else {
            RollCells::of(chosen)
        };
        let found = reading.columns.len();
        let all = reading.columns.iter().chain(&reading.counts);
        if FxHashSet::from_iter(all.clone()).len() < all.count() {
            Err(self.refusal("a column would be read twice.", Vec::new()))
        } else if reading.each || [1, self.expected.count()].contains(&found) {
            Ok(reading)
        } else {
            let each = RollCells { each: true, ..reading };
            let offers = Vec::from_iter(Some(each).filter(|r| self.fits(r)));
            Err(self.refusal(&self.expected.mismatch(found), offers))
        }
    }

    /// A roll in every cell of the `chosen` columns, or else of all.
    fn each(&self, mut chosen: Vec<usize>) -> Result<RollCells> {
        let mut index = self.columns.iter().filter(|column| column.is_index);
        if chosen.is_empty()
            && let Some(index) = index.next().filter(|_| self.columns.len() > 1)
        {
            let cause =
                format!("{} numbers the rows.", self.top.label(index.place));
            let each = RollCells::each_of(self.plain());
            return Err(self.refusal(&cause, vec![each]));
        } else if chosen.is_empty() {
            let widest = self.rows.iter().map(|row| row.width()).max();
            let has_numbers = |place: &usize| {
                self.columns.get(*place).is_none_or(|column| column.is_numeric)
            };
            chosen.extend((0..widest.unwrap_or(1)).filter(has_numbers));
        }
        Ok(RollCells::each_of(chosen))
    }

    /// The column of counts, if this is a tally of the `chosen` columns.
    fn counts(&self, chosen: &[usize]) -> Result<Option<usize>> {
        if let Some(name) = &self.selection.counts {
            return self.top.column(name).map(Some);
        }
        let has_face =
            self.columns.iter().any(|c| c.meaning == ColumnRole::Face);
        let is_named = |column: &&ColumnSample| {
            let is_counts = column.meaning == ColumnRole::Count
                || column.meaning == ColumnRole::Total && has_face;
            let mut cells = self.rows.iter().map(|row| row.cell(column.place));
            let is_blank = cells.clone().all(str::is_empty);
            is_counts
                && !chosen.contains(&column.place)
                && (column.has_counts
                    || is_blank
                    || cells.any(cells::has_digit))
                && (self.selection.tally || self.is_tally(chosen, column))
        };
        let mut named = Vec::from_iter(self.columns.iter().filter(is_named));
        if named.iter().any(|column| column.varies()) {
            named.retain(|column| column.varies() || column.numbers.is_empty());
        }
        let last = self.columns.iter().rev().find(|column| column.has_counts);
        match named[..] {
            [] if self.selection.tally => Ok(Some(last.map_or(1, |c| c.place))),
            [] => Ok(None),
            [only] => Ok(Some(only.place)),
            _ => Err(self.refusal("it has several counts.", self.tallies())),
        }
    }

    /// Whether `counts` stand beside a list of values, and not beside rolls.
    fn is_tally(&self, chosen: &[usize], counts: &ColumnSample) -> bool {
        let values = self.values(chosen, counts.place);
        let roll = |row: &&'a FileRow| {
            Vec::from_iter(values.iter().map(|&column| row.cell(column)))
        };
        let rolls = FxHashSet::from_iter(self.rows.iter().map(roll));
        match values[..] {
            [] => false,
            [only] => {
                let values = &self.columns[only];
                let dice = self.expected.count() as i64;
                let counts_dice = counts.numbers.iter().all(|&n| n == dice)
                    && !counts.numbers.is_empty();
                let is_log = counts.is_index || counts_dice;
                let is_list =
                    values.numbers.len() >= IN_ORDER && values.is_sorted();
                values.lists_values() && (!is_log || is_list)
            }
            _ => rolls.len() == self.rows.len() && !counts.is_index,
        }
    }

    /// The columns of a tally's values: those `chosen` or named, or else the
    /// first column of numbers that is neither the `counts` nor row labels.
    fn values(&self, chosen: &[usize], counts: usize) -> Vec<usize> {
        let is_values = |column: &&ColumnSample| {
            column.is_numeric
                && column.place != counts
                && column.meaning != ColumnRole::Count
        };
        let mut columns = Vec::from_iter(self.columns.iter().filter(is_values));
        sort_by_figure(&mut columns, |column| match column.meaning {
            ColumnRole::Index => 2.0,
            ColumnRole::Unknown => 1.0,
            _ => 0.0,
        });
        let dice = self.dice();
        if !chosen.is_empty() {
            chosen.to_vec()
        } else if dice.len() > 1 && dice.len() == self.expected.count() {
            dice
        } else {
            Vec::from_iter(columns.first().map(|column| column.place))
        }
    }

    /// A tally with its `counts` in a column, unless two columns may be its
    /// values.
    fn tally(&self, chosen: Vec<usize>, counts: usize) -> Result<RollCells> {
        let columns = self.values(&chosen, counts);
        let mut rivals = self.tallies();
        rivals.retain(|rival| rival.counts == Some(counts));
        let is_unnamed = |reading: &RollCells| {
            let values = &self.columns[reading.columns[0]];
            values.meaning == ColumnRole::Unknown && values.place < counts
        };
        if chosen.is_empty()
            && rivals.len() > 1
            && rivals.iter().all(is_unnamed)
        {
            return Err(self.refusal("two columns list values.", rivals));
        } else if columns.is_empty() {
            let cause = "a tally needs values beside its counts.";
            return Err(self.refusal(cause, Vec::new()));
        }
        Ok(RollCells { counts: Some(counts), ..RollCells::of(columns) })
    }

    /// One roll a row: in the columns that the header names, or else in all
    /// the columns of numbers, unless another reading is as likely.
    fn log(&self) -> Result<RollCells> {
        let mut likely = self.named();
        let is_named = !likely.is_empty();
        if !is_named {
            likely.push(RollCells::of(self.plain()));
        }
        if likely.iter().any(|reading| self.fits(reading)) {
            likely.retain(|reading| self.fits(reading));
        }
        let first = likely[0].clone();
        let found = first.columns.len();
        let mut offers = self.rivals(&first);
        if ![1, self.expected.count()].contains(&found) || found == 0 {
            let cause = self.expected.mismatch(found);
            return Err(self.refusal(&cause, self.fitting()));
        } else if !self.fits(&first) && !self.fitting().is_empty() {
            let cause = format!(
                "read as {}, it has numbers that these dice cannot show.",
                first.in_words(self.top)
            );
            return Err(self.refusal(&cause, self.fitting()));
        } else if likely.len() == 1 && offers.is_empty() {
            return Ok(first);
        }
        likely.retain(|r| !self.is_list(r) && !self.is_numbered_list());
        offers.extend(likely);
        offers.retain(|reading| self.fits(reading));
        Err(self.refusal("it may be read in more than one way.", offers))
    }

    /// The readings that the header names.
    fn named(&self) -> Vec<RollCells> {
        let own = self.expected.dice.map(|(count, sides)| match count {
            1 => format!("d{sides}"),
            _ => format!("{count}d{sides}"),
        });
        let own = self.top.named(&own.unwrap_or_default());
        let dice = self.dice();
        let with = |meanings: &[ColumnRole]| {
            let columns = self.columns.iter().filter(|column| {
                meanings.contains(&column.meaning)
                    && column.is_numeric
                    && !(column.is_index && column.meaning == ColumnRole::Roll)
            });
            Vec::from_iter(columns.map(|column| column.place))
        };
        let totals = with(&[ColumnRole::Total]);
        let mut columns =
            with(&[ColumnRole::Total, ColumnRole::Roll, ColumnRole::Face]);
        if !dice.is_empty() && (self.expected.count() > 0 || totals.is_empty())
        {
            return vec![RollCells::of(dice)];
        } else if !own.is_empty() {
            columns = own;
        } else if self.expected.count() == 0 && !totals.is_empty() {
            columns = totals;
        }
        columns.dedup_by_key(|&mut place| &self.columns[place].numbers);
        columns.into_iter().map(|place| RollCells::of([place])).collect()
    }

    /// The columns `die_1`, `die_2`..., which may start from `die_0`.
    fn dice(&self) -> Vec<usize> {
        let mut dice = BTreeSet::new();
        for column in &self.columns {
            if let ColumnRole::Die(number) = column.meaning {
                dice.insert((number, column.place));
            }
        }
        let dice = (1..).zip(dice).take_while(|(nth, die)| die.0 <= *nth);
        dice.map(|(_, (_, place))| place).collect()
    }

    /// The columns of numbers. One that numbers the rows is left out, unless
    /// it is alone or makes a roll with the others.
    fn plain(&self) -> Vec<usize> {
        let numeric = self.columns.iter().filter(|column| column.is_numeric);
        let all = RollCells::of(numeric.clone().map(|column| column.place));
        let has_label = numeric.clone().any(|c| c.meaning == ColumnRole::Index);
        let is_roll = all.columns.len() == self.expected.count();
        if self.columns.len() == 1 {
            vec![0]
        } else if all.columns.len() == 1
            || is_roll && !has_label && !self.selection.each && self.fits(&all)
        {
            all.columns
        } else {
            numeric.filter(|c| !c.is_index).map(|c| c.place).collect()
        }
    }

    /// The readings that are as likely as a `log`, and so put it in doubt.
    fn rivals(&self, log: &RollCells) -> Vec<RollCells> {
        let column = |place: usize| &self.columns[place];
        let mut rivals = self.tallies();
        rivals.retain(|tally| {
            let values = column(tally.columns[0]);
            let counts = column(tally.counts.unwrap_or_default());
            let is_logs = log.columns == [counts.place]
                && values.is_index
                && values.meaning != ColumnRole::Index
                && !matches!(
                    counts.meaning,
                    ColumnRole::Roll | ColumnRole::Die(_)
                );
            is_logs || log.columns == tally.columns && self.is_list(log)
        });
        if let [first, second] = log.columns[..]
            && self.is_numbering(column(first))
            && !self.is_list(&RollCells::of([second]))
        {
            rivals.push(RollCells::of([second]));
        }
        rivals
    }

    /// Whether a nameless column of faces runs 1, 2, 3, 4 or is written `1.`.
    fn is_numbering(&self, column: &ColumnSample) -> bool {
        let counts_rows = column.is_index && column.is_distinct();
        self.top.names.is_empty() && (counts_rows || self.is_numbered_list())
    }

    /// Whether every row starts as `1. 4` does.
    fn is_numbered_list(&self) -> bool {
        self.rows.iter().all(|row| {
            row.cell(0).ends_with(['.', ':']) && !row.cell(1).ends_with('.')
        })
    }

    /// Whether a column has too many different numbers to be rolls.
    fn is_list(&self, reading: &RollCells) -> bool {
        /// Of `n` rolls with `k` totals, two are likely alike if n² > 6k.
        const BIRTHDAY: u64 = 6;
        let (&[only], None) = (&reading.columns[..], reading.counts) else {
            return false;
        };
        let numbers = &self.columns[only].numbers;
        let rolls = numbers.len();
        let totals = self.expected.totals.as_ref().map(|t| t.count());
        let is_sorted = self.columns[only].is_sorted();
        self.columns[only].is_distinct()
            && (is_sorted && rolls >= IN_ORDER
                || totals
                    .is_some_and(|k| (rolls * rolls) as u64 / BIRTHDAY >= k))
    }

    /// Every tally that fits.
    fn tallies(&self) -> Vec<RollCells> {
        let columns = self.columns.iter().take(OFFERS_SHOWN * 2);
        let values = columns.clone().filter(|column| {
            column.is_numeric && column.lists_values() && column.varies()
        });
        let is_bare = columns.clone().filter(|c| c.has_counts).count() == 2;
        let mut tallies = Vec::new();
        for values in values.filter(|c| c.meaning != ColumnRole::Index) {
            let counts = columns.clone().filter(|column| {
                let is_named = column.meaning == ColumnRole::Count;
                let is_listed = values.numbers.len() >= IN_ORDER
                    && (values.is_sorted() || !values.is_distinct());
                column.has_counts
                    && (is_named || is_bare || is_listed)
                    && !column.is_index
                    && column.place != values.place
                    && (is_named || column.place > values.place)
            });
            tallies.extend(counts.map(|counts| RollCells {
                counts: Some(counts.place),
                ..RollCells::of([values.place])
            }));
        }
        tallies.retain(|tally| self.fits(tally));
        tallies
    }

    /// Every reading that fits and may be meant. A lone column is meant only
    /// if it has a name, or is the only one that fits.
    fn fitting(&self) -> Vec<RollCells> {
        let numeric =
            self.columns.iter().filter(|c| c.is_numeric && !c.is_index);
        let mut lone = Vec::from_iter(numeric.clone().map(|c| c.place));
        lone.retain(|&place| {
            let reading = RollCells::of([place]);
            let is_die = self.holds(&self.columns[place], Expected::is_face);
            self.fits(&reading)
                && !self.is_list(&reading)
                && !(is_die && self.expected.count() > 1)
        });
        let faces = numeric.filter(|c| self.holds(c, Expected::is_face));
        let faces = RollCells::of(faces.map(|column| column.place));
        let mut readings = self.tallies();
        if faces.columns.len() == self.expected.count().max(2) {
            readings.extend(Some(faces).filter(|faces| self.fits(faces)));
        }
        if lone.len() > 1 {
            readings.push(RollCells::each_of(lone.clone()));
        }
        if lone.len() == 1 || !self.top.names.is_empty() {
            readings.extend(lone.into_iter().map(|c| RollCells::of([c])));
        }
        readings
    }

    /// Whether the dice can show the numbers of a reading, but for rare slips.
    fn fits(&self, reading: &RollCells) -> bool {
        let found = reading.columns.len();
        let is_possible = if reading.each || found == 1 {
            Expected::is_total
        } else if found == self.expected.count() {
            Expected::is_face
        } else {
            return false;
        };
        let mut columns = reading.columns.iter().map(|&c| &self.columns[c]);
        if reading.counts.is_some() {
            let mut values = columns.flat_map(|column| &column.numbers);
            return values.all(|&value| is_possible(self.expected, value));
        }
        columns.all(|column| self.holds(column, is_possible))
    }

    /// Whether a column's numbers are possible, but for rare slips.
    fn holds(
        &self,
        column: &ColumnSample,
        is_possible: fn(&Expected, i64) -> bool,
    ) -> bool {
        let numbers = column.numbers.iter();
        let slips =
            numbers.filter(|&&n| !is_possible(self.expected, n)).count();
        slips as u64 <= limits::slips(column.numbers.len() as u64)
    }

    /// A refusal that shows the columns, and how to ask for the `readings`.
    fn refusal(&self, cause: &str, readings: Vec<RollCells>) -> Diagnostic {
        let refusal =
            Diagnostic::new(format!("{cause} {}", self.top.in_words()));
        if readings.is_empty() {
            return refusal.about_setting("column");
        }
        let offers = readings.iter().take(OFFERS_SHOWN);
        refusal.with_offers(offers.map(|reading| self.offer(reading)).collect())
    }

    /// The settings that the user must add to get a reading.
    fn offer(&self, reading: &RollCells) -> Offer {
        let mut offer = Offer::new(reading.in_words(self.top));
        let mut is_implied = !self.selection.columns.is_empty();
        if let Some(counts) = reading.counts {
            let rivals = self.columns.iter().filter(|c| c.has_counts).count();
            let name = self.top.spelling(counts);
            is_implied |= rivals <= 2 && reading.columns[0] < counts;
            offer = offer
                .with("tally", (!is_implied || rivals > 2).then_some(name));
        } else if reading.each && !self.selection.each {
            let numeric = self.columns.iter().filter(|c| c.is_numeric).count();
            is_implied |= numeric == reading.columns.len();
            offer = offer.with("each", None);
        }
        for &column in reading.columns.iter().filter(|_| !is_implied) {
            offer = offer.with("column", Some(self.top.spelling(column)));
        }
        offer
    }
}
