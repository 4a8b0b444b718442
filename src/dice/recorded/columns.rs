//! Chooses the cells that hold the rolls: those that the user names, or else
//! those that the rules in docs/recorded-dice.md pick. If another column could
//! be the rolls or their counts, it refuses.

use rustc_hash::FxHashSet;

use super::header::{ORDERED_RUN, TableHead};
use super::names::Role;
use super::{ExpectedDice, Request, Selection, cells};
use crate::dice::limits::ROLLS_PER_SLIP;
use crate::dice::notation::Values;
use crate::files::Row;
use crate::text::{Result, commas, listed};

/// Which cells of a row make rolls. Columns count from 0.
#[derive(Default)]
pub(super) struct RollCells {
    /// One column for each die, or one for the whole roll.
    pub columns: Vec<usize>,
    /// Whether each of those columns, which then ascend, is a roll of its own.
    pub each: bool,
    /// Whether a cell to the right of them all is one more roll.
    pub is_open_ended: bool,
    /// The column of how often the roll came up, in a tally.
    pub counts: Option<usize>,
    /// The columns to the left that number the rows or are a blank margin. A
    /// word in one of them marks a row that may not be a roll.
    pub indexes: Vec<usize>,
}

impl RollCells {
    pub fn of(columns: impl IntoIterator<Item = usize>) -> Self {
        Self { columns: columns.into_iter().collect(), ..Self::default() }
    }

    /// The cells in words, as in ``columns 2 (`red`) and 3 (`white`)``.
    pub fn in_words(&self, head: &TableHead) -> String {
        const NAMED: usize = 4;
        let labels = self.columns.iter().map(|&column| head.label(column));
        let columns = match self.columns.len() {
            1 => format!("column {}", listed(labels, "and")),
            ..=NAMED => format!("columns {}", listed(labels, "and")),
            many => format!("{} columns", commas(many)),
        };
        match self.counts {
            Some(column) => {
                let counts = head.label(column);
                format!("{columns}, as counted in column {counts},")
            }
            None if self.each => format!("each cell of {columns}"),
            None => columns,
        }
    }
}

/// What the first rows have in one column.
#[derive(Default)]
struct ColumnProfile {
    index: usize,
    role: Role,
    /// The column's numbers, with the faces in a cell such as `5-1` added up.
    numbers: Vec<i64>,
    /// How many of its cells are not blank, pass `is_figure`, and are counts.
    filled: usize,
    figures: usize,
    counts: usize,
    has_digits: bool,
}

impl ColumnProfile {
    fn add(&mut self, cell: &str, expected: &ExpectedDice) {
        let faces = || cells::faces(cell, expected.count());
        let sum =
            |faces: Vec<i64>| faces.into_iter().fold(0, i64::saturating_add);
        self.numbers.extend(cells::whole(cell).or_else(|| faces().map(sum)));
        self.has_digits |= cells::has_digit(cell);
        self.filled += 1;
        self.figures += usize::from(expected.is_figure(cell));
        self.counts += usize::from(cells::count(cell).is_ok());
        if cells::is_strokes(cell) {
            self.role = Role::Count;
        }
    }

    fn is_numeric(&self) -> bool {
        self.figures > 0 && 2 * self.figures >= self.filled
    }

    fn has_counts(&self) -> bool {
        self.counts > 0 && 2 * self.counts >= self.filled
    }

    /// Whether the column only numbers the rows: mostly up by one, and down
    /// only to start again. The fewer the rows, the more its name must say so.
    fn is_index(&self) -> bool {
        let numbers = &self.numbers;
        let is_start = |number: i64| number == 0 || number == 1;
        let is_next = |pair: &&[i64]| pair[0].checked_add(1) == Some(pair[1]);
        let steps = numbers.windows(2).filter(is_next).count();
        let counts_up = steps > 0
            && 3 * steps >= 2 * (numbers.len() - 1)
            && (numbers.len() > ORDERED_RUN || is_start(numbers[0]))
            && numbers.is_sorted_by(|a, b| a < b || is_start(*b));
        match self.role {
            Role::Index => {
                counts_up || !numbers.is_empty() && numbers.is_sorted()
            }
            Role::Roll | Role::Count if self.index == 0 => counts_up,
            _ => counts_up && numbers.len() >= ORDERED_RUN,
        }
    }

    /// Whether both its name and its numbers say that the column is an index.
    fn is_named_index(&self) -> bool {
        self.role == Role::Index && self.is_index()
    }

    fn is_distinct(&self) -> bool {
        FxHashSet::from_iter(&self.numbers).len() == self.numbers.len()
    }

    /// Whether the numbers ascend or descend, and are too many for chance.
    fn is_in_order(&self) -> bool {
        let numbers = &self.numbers;
        let fewest =
            if self.is_distinct() { ORDERED_RUN } else { 2 * ORDERED_RUN };
        numbers.len() >= fewest
            && (numbers.is_sorted() || numbers.iter().rev().is_sorted())
    }

    /// Whether the column lists values as tallies do: once each, or in order,
    /// or in order again for each of several tallies.
    fn lists_values(&self) -> bool {
        let runs = self.numbers.chunk_by(|a, b| a < b).count();
        self.is_in_order()
            || self.is_distinct()
                && (runs == 1 || self.numbers.len() >= ORDERED_RUN)
            || runs * ORDERED_RUN <= self.numbers.len()
    }

    /// Whether the column has numbers, and all but 2% of them are `possible`.
    fn holds(&self, possible: impl Fn(i64) -> bool) -> bool {
        let slips = self.numbers.iter().filter(|&&n| !possible(n)).count();
        self.is_numeric()
            && slips as u64 * ROLLS_PER_SLIP <= self.numbers.len() as u64
    }
}

/// Chooses the columns to read, from what the first rows have in each.
pub(super) struct ColumnChooser<'a> {
    head: &'a TableHead,
    expected: &'a ExpectedDice,
    selection: &'a Selection,
    columns: Vec<ColumnProfile>,
}

impl<'a> ColumnChooser<'a> {
    /// Looks over the first `rows` that are to be read. The columns in `labels`
    /// filter or group the rows, and so count as text.
    pub fn new(
        head: &'a TableHead,
        rows: &[&Row],
        labels: &[usize],
        Request { expected, selection, .. }: &'a Request,
    ) -> Self {
        let widest = rows.iter().map(|row| row.width()).max().unwrap_or(0);
        let width =
            if selection.each { widest.max(head.width) } else { head.width };
        let mut columns = Vec::from_iter((0..width).map(|index| {
            let role = match head.name(index) {
                "" if index == 0 && !head.names.is_empty() => Role::Index,
                "" => Role::Unknown,
                name => Role::of(name),
            };
            ColumnProfile { index, role, ..ColumnProfile::default() }
        }));
        for (index, cell) in rows.iter().flat_map(|row| row.filled()) {
            if labels.contains(&index) {
                columns[index].filled += 1;
            } else if let Some(column) = columns.get_mut(index) {
                column.add(cell, expected);
            }
        }
        Self { head, expected, selection, columns }
    }

    /// The cells to read, or an error if the choice is ambiguous or cannot
    /// work.
    pub fn roll_cells(&self) -> Result<RollCells> {
        let chosen =
            self.selection.columns.iter().map(|name| self.head.column(name));
        let chosen = chosen.collect::<Result<Vec<_>>>()?;
        let mut cells = if self.selection.each {
            self.each(chosen)?
        } else if let Some(tally) = self.tally(&chosen)? {
            tally
        } else if chosen.is_empty() {
            RollCells::of(self.one_roll_a_row()?)
        } else {
            RollCells::of(chosen)
        };
        let read =
            FxHashSet::from_iter(cells.columns.iter().chain(&cells.counts));
        let found = cells.columns.len();
        if read.len() < found + cells.counts.iter().len() {
            return Err(self.head.refusal("a column would be read twice."));
        } else if !cells.each && !self.makes_a_roll(found) {
            return Err(self.head.refusal(&self.expected.mismatch(found)));
        }
        let left = self.columns.iter().take_while(|c| !read.contains(&c.index));
        let indexes = left.filter(|column| {
            let is_margin = column.role == Role::Index
                && self.head.name(column.index).is_empty();
            let starts_blank = self.head.body[0].cell(column.index).is_empty();
            column.is_numeric() && column.is_index()
                || is_margin && starts_blank
        });
        cells.indexes = indexes.map(|column| column.index).collect();
        Ok(cells)
    }

    fn makes_a_roll(&self, numbers: usize) -> bool {
        numbers == 1 || numbers > 1 && numbers == self.expected.count()
    }

    fn numeric(&self) -> impl Iterator<Item = &ColumnProfile> + Clone {
        self.columns.iter().filter(|column| column.is_numeric())
    }

    fn refuse<T>(&self, column: &ColumnProfile, cause: &str) -> Result<T> {
        let label = self.head.label(column.index);
        Err(self.head.refusal(&format!("column {label} {cause}.")))
    }

    /// A roll in every cell of the `chosen` columns, or else of all but those
    /// of text.
    fn each(&self, mut chosen: Vec<usize>) -> Result<RollCells> {
        let is_open_ended = chosen.is_empty();
        if is_open_ended {
            let first = self.numeric().next().map(|column| column.index);
            let is_index = |column: &&ColumnProfile| {
                let is_plain =
                    Some(column.index) == first && column.is_distinct();
                column.is_index() && (is_plain || column.role == Role::Index)
            };
            if self.columns.len() > 1
                && let Some(index) = self.numeric().find(is_index)
            {
                return self.refuse(index, "may only number the rows");
            }
            let read = self.columns.iter().filter(|column| column.figures > 0);
            chosen.extend(read.map(|column| column.index));
        }
        chosen.sort_unstable();
        Ok(RollCells { each: true, is_open_ended, ..RollCells::of(chosen) })
    }

    /// The cells of a tally of the `chosen` columns, if one is asked for or the
    /// header names its counts.
    fn tally(&self, chosen: &[usize]) -> Result<Option<RollCells>> {
        let asked =
            self.selection.counts.as_ref().map(|name| self.head.column(name));
        let has_face =
            self.columns.iter().any(|column| column.role == Role::Face);
        let is_named = |column: &&ColumnProfile| {
            let ColumnProfile { role, has_digits, counts, filled, .. } =
                **column;
            (role == Role::Count || role == Role::Total && has_face)
                && !chosen.contains(&column.index)
                && (has_digits || counts > 0 || filled == 0)
        };
        let mut counts = match asked.transpose()? {
            Some(index) => vec![&self.columns[index]],
            None => Vec::from_iter(self.columns.iter().filter(is_named)),
        };
        let values = self.values(chosen, &counts)?;
        if !self.selection.tally {
            counts.retain(|counts| self.are_counts_of(counts, &values, chosen));
        } else if counts.is_empty() {
            counts.extend(self.columns.iter().filter(|column| {
                column.has_counts()
                    && column.role != Role::Index
                    && !values.contains(&column.index)
            }));
        }
        match counts[..] {
            [] if !self.selection.tally => Ok(None),
            [only] if !values.is_empty() => Ok(Some(RollCells {
                counts: Some(only.index),
                ..RollCells::of(values)
            })),
            [] | [_] => {
                Err(self.head.refusal("a tally needs values and their counts."))
            }
            [first, second, ..] => {
                let rival = self.head.label(second.index);
                self.refuse(first, &format!("or {rival} could be the counts"))
            }
        }
    }

    /// The columns of a tally's values: those `chosen` or named, or else the
    /// first column of numbers that is neither the `counts` nor row labels.
    fn values(
        &self,
        chosen: &[usize],
        counts: &[&ColumnProfile],
    ) -> Result<Vec<usize>> {
        let dice = self.die_columns();
        if !chosen.is_empty() {
            return Ok(chosen.to_vec());
        } else if dice.len() > 1 {
            return Ok(dice);
        }
        let first_counts = counts.first().map(|column| column.index);
        let others =
            self.numeric().filter(|column| Some(column.index) != first_counts);
        let others = others.filter(|column| column.role != Role::Count);
        let of_role = |is: fn(Role) -> bool| {
            others.clone().filter(move |column| is(column.role))
        };
        let mut unnamed = of_role(|role| role == Role::Unknown);
        let named =
            of_role(|role| !matches!(role, Role::Unknown | Role::Index)).next();
        let values = named.or_else(|| unnamed.next()).or(others.clone().next());
        let is_rival = |column: &&ColumnProfile| {
            Some(column.index) < first_counts
                && self.has_totals(column)
                && column.is_distinct()
        };
        match unnamed.find(is_rival) {
            Some(rival) if named.is_none() => {
                self.refuse(rival, "could be the values")
            }
            _ => Ok(Vec::from_iter(values.map(|column| column.index))),
        }
    }

    /// Whether a column named as `counts` counts some `values`, and not the
    /// rows or the dice. Values that were `chosen` and repeat are rolls.
    fn are_counts_of(
        &self,
        counts: &ColumnProfile,
        values: &[usize],
        chosen: &[usize],
    ) -> bool {
        let Some(values) = values.first().map(|&index| &self.columns[index])
        else {
            return false;
        };
        let dice = self.expected.count() as i64;
        let counts_dice = counts.numbers.len() == counts.filled
            && counts.numbers.iter().all(|&count| count == dice);
        if counts.is_index() || counts_dice {
            values.is_in_order() && values.is_distinct()
        } else {
            chosen.is_empty() || values.lists_values() || values.is_distinct()
        }
    }

    /// The columns `die_1`, `die_2` and on, which may start from `die_0`.
    fn die_columns(&self) -> Vec<usize> {
        let numbered = |column: &ColumnProfile| match column.role {
            Role::Die(number) => Some((number, column.index)),
            _ => None,
        };
        let mut dice = Vec::from_iter(self.columns.iter().filter_map(numbered));
        dice.sort_unstable();
        let dice = (1..).zip(dice).take_while(|(nth, die)| die.0 <= *nth);
        dice.map(|(_, (_, index))| index).collect()
    }

    fn has_totals(&self, column: &ColumnProfile) -> bool {
        column.holds(|number| self.expected.is_total(number))
    }

    /// The columns of the rolls, in a table that is not a tally.
    fn one_roll_a_row(&self) -> Result<Vec<usize>> {
        let mut picked = self.clearly_named();
        if picked.is_empty() {
            picked = self.likeliest();
            self.refuse_ambiguous(&picked)?;
        }
        if let [only] = picked[..] {
            self.refuse_list_of_values(&self.columns[only])?;
        }
        Ok(picked)
    }

    /// The columns whose names settle the choice: the dice, as `die_1` or
    /// `d20`, or the totals of a trace.
    fn clearly_named(&self) -> Vec<usize> {
        let name = match self.expected.dice {
            Some((1, sides)) => format!("d{sides}"),
            Some((count, sides)) => format!("{count}d{sides}"),
            None => "total".into(),
        };
        let dice = self.die_columns();
        let own = [self.head.named(&name), self.head.named("totals")].concat();
        if dice.is_empty() || self.expected.count() == 0 && !own.is_empty() {
            own
        } else {
            dice
        }
    }

    /// A column with a name such as `roll`, or else all the columns of numbers
    /// but those that number the rows.
    fn likeliest(&self) -> Vec<usize> {
        let is_named = |column: &&ColumnProfile| match column.role {
            Role::Total | Role::Face => true,
            role => role == Role::Roll && !column.is_index(),
        };
        let mut named = self.numeric().filter(is_named);
        let fitting = named.clone().find(|column| self.has_totals(column));
        if let Some(named) = fitting.or(named.next()) {
            return vec![named.index];
        }
        let is_die = |column: &ColumnProfile| {
            !column.is_named_index()
                && column.holds(|face| self.expected.is_face(face))
        };
        let is_roll = match self.numeric().count() {
            1 => {
                self.head.width == 1
                    || !self.numeric().any(ColumnProfile::is_named_index)
            }
            found => {
                found == self.expected.count() && self.numeric().all(is_die)
            }
        };
        let rolls =
            self.numeric().filter(|column| is_roll || !column.is_index());
        rolls.map(|column| column.index).collect()
    }

    /// Fails unless the `picked` columns make a roll, and no others could.
    fn refuse_ambiguous(&self, picked: &[usize]) -> Result<()> {
        if !self.makes_a_roll(picked.len()) {
            let cause = self.expected.mismatch(picked.len());
            return Err(self.head.refusal(&cause));
        }
        let first = &self.columns[picked[0]];
        if picked.len() == 1 {
            return self.refuse_alternatives(first);
        }
        let is_listed = self.head.body.iter().all(|row| {
            row.cell(0).ends_with(['.', ':']) && !row.cell(1).ends_with('.')
        });
        let is_numbered = first.is_index() && first.is_distinct();
        if is_listed || is_numbered && self.head.names.is_empty() {
            return self.refuse(first, "may only number the rows");
        }
        Ok(())
    }

    /// Fails if a column other than the picked one, `first`, could be the
    /// rolls.
    fn refuse_alternatives(&self, first: &ColumnProfile) -> Result<()> {
        let others =
            self.numeric().filter(|column| column.index != first.index);
        let could_be_rolls = |column: &&ColumnProfile| match column.role {
            _ if column.is_named_index() => false,
            // What numbers the rows may be the values of a tally.
            _ if column.is_index() => {
                first.role != Role::Roll && self.has_totals(column)
            }
            _ => {
                self.has_totals(column)
                    && !column.is_in_order()
                    && column.numbers != first.numbers
            }
        };
        if let Some(rival) = others.clone().find(could_be_rolls) {
            let picked = self.head.label(first.index);
            let cause = format!("could be the rolls, as could {picked}");
            return self.refuse(rival, &cause);
        }
        let slips =
            first.numbers.iter().filter(|&&n| !self.expected.is_total(n));
        if !self.has_totals(first) && others.count() > 0 && slips.count() > 1 {
            let cause = "has numbers that these dice cannot total";
            return self.refuse(first, cause);
        }
        Ok(())
    }

    /// Refuses a column of `rolls` that lists values, if another column could
    /// be their counts.
    fn refuse_list_of_values(&self, rolls: &ColumnProfile) -> Result<()> {
        let totals = self.expected.totals.as_ref().map_or(0, Values::count);
        let is_plain_list = rolls.is_in_order()
            && rolls.is_distinct()
            && rolls.numbers.len() as u64 >= totals.min(2 * ORDERED_RUN as u64);
        if !is_plain_list
            && self.columns.iter().any(ColumnProfile::is_named_index)
        {
            return Ok(());
        }
        let could_be_counts = |column: &&ColumnProfile| {
            let has_counts = column.has_counts()
                && !column.is_index()
                && column.role != Role::Total;
            let is_text = column.filled > 0 && column.figures == 0;
            column.index != rolls.index
                && column.role != Role::Index
                && (has_counts || is_plain_list && is_text)
        };
        match self.columns.iter().find(could_be_counts) {
            Some(counts) if rolls.numbers.len() > 1 && rolls.lists_values() => {
                let values = self.head.label(rolls.index);
                self.refuse(counts, &format!("could be the counts of {values}"))
            }
            _ => Ok(()),
        }
    }
}
