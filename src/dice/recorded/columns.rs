//! Chooses the cells that hold the rolls: those that the user names, or else
//! those that the rules in docs/recorded-dice.md pick. If another column could
//! be the rolls or their counts, it refuses.

use rustc_hash::FxHashSet;

use super::cells;
use super::header::{IN_ORDER, Top};
use super::names::Role;
use super::request::{Expected, Selection};
use crate::dice::limits::ROLLS_PER_SLIP;
use crate::files::row::Row;
use crate::text::Result;
use crate::text::words::{commas, listed};

/// Which cells of a row make rolls. Columns count from 0.
#[derive(Clone, Default)]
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
    /// word there marks a row that is no roll.
    pub indexes: Vec<usize>,
}

impl RollCells {
    /// One roll a row, in these `columns`.
    pub fn of(columns: impl IntoIterator<Item = usize>) -> Self {
        Self { columns: columns.into_iter().collect(), ..Self::default() }
    }

    /// The cells in words, as in ``columns 2 (`red`) and 3 (`white`)``.
    pub fn in_words(&self, top: &Top) -> String {
        const NAMED: usize = 4;
        let labels = self.columns.iter().map(|&column| top.label(column));
        let columns = match self.columns.len() {
            1 => format!("column {}", listed(labels, "and")),
            ..=NAMED => format!("columns {}", listed(labels, "and")),
            many => format!("{} columns", commas(many)),
        };
        match self.counts {
            Some(it) => {
                format!("{columns}, as counted in column {},", top.label(it))
            }
            None if self.each => format!("each cell of {columns}"),
            None => columns,
        }
    }
}

/// What the first rows have in one column.
struct Column {
    index: usize,
    role: Role,
    /// Its numbers, with the faces in a cell such as `5-1` added up.
    numbers: Vec<i64>,
    /// How many of its cells have a value, a figure, and a count.
    filled: usize,
    figures: usize,
    counts: usize,
    has_digits: bool,
}

impl Column {
    fn add(&mut self, cell: &str, expected: &Expected) {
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

    /// Whether it only numbers the rows: mostly up by one, and down only to
    /// start again. The fewer the rows, the more its name must say so.
    fn is_index(&self) -> bool {
        let numbers = &self.numbers;
        let is_start = |number: i64| number == 0 || number == 1;
        let is_next = |pair: &&[i64]| pair[0].checked_add(1) == Some(pair[1]);
        let steps = numbers.windows(2).filter(is_next).count();
        let counts_up = steps > 0
            && 3 * steps >= 2 * (numbers.len() - 1)
            && (numbers.len() > IN_ORDER || is_start(numbers[0]))
            && numbers.is_sorted_by(|a, b| a < b || is_start(*b));
        match self.role {
            Role::Index => {
                counts_up || !numbers.is_empty() && numbers.is_sorted()
            }
            Role::Roll | Role::Count if self.index == 0 => counts_up,
            _ => counts_up && numbers.len() >= IN_ORDER,
        }
    }

    fn is_distinct(&self) -> bool {
        FxHashSet::from_iter(&self.numbers).len() == self.numbers.len()
    }

    /// Whether its numbers go up or down, and are too many for that to be luck.
    fn is_in_order(&self) -> bool {
        let numbers = &self.numbers;
        let fewest = if self.is_distinct() { IN_ORDER } else { 2 * IN_ORDER };
        numbers.len() >= fewest
            && (numbers.is_sorted() || numbers.iter().rev().is_sorted())
    }

    /// Whether it lists values as tallies do: once each, or in order, or in
    /// order again for each of several tallies.
    fn lists_values(&self) -> bool {
        let runs = self.numbers.chunk_by(|a, b| a < b).count();
        self.is_in_order()
            || self.is_distinct()
                && (runs == 1 || self.numbers.len() >= IN_ORDER)
            || runs * IN_ORDER <= self.numbers.len()
    }

    /// Whether it has numbers, and all but 2% of them are `possible`.
    fn holds(&self, possible: impl Fn(i64) -> bool) -> bool {
        let slips = self.numbers.iter().filter(|&&it| !possible(it)).count();
        self.is_numeric()
            && slips as u64 * ROLLS_PER_SLIP <= self.numbers.len() as u64
    }
}

/// The first rows of a table, column by column.
pub(super) struct Sample<'a> {
    top: &'a Top,
    expected: &'a Expected,
    selection: &'a Selection,
    columns: Vec<Column>,
}

impl<'a> Sample<'a> {
    /// Looks over the first `rows` that are to be read. The columns of `labels`
    /// filter or group the rows, and so count as text.
    pub fn new(
        top: &'a Top,
        rows: &[&Row],
        labels: &[usize],
        expected: &'a Expected,
        selection: &'a Selection,
    ) -> Self {
        let widest = rows.iter().map(|row| row.width()).max().unwrap_or(0);
        let width =
            if selection.each { widest.max(top.width) } else { top.width };
        let mut columns = Vec::from_iter((0..width).map(|index| {
            let role = match top.name(index) {
                "" if index == 0 && !top.names.is_empty() => Role::Index,
                "" => Role::Unknown,
                name => Role::of(name),
            };
            let numbers = Vec::new();
            Column {
                index,
                role,
                numbers,
                filled: 0,
                figures: 0,
                counts: 0,
                has_digits: false,
            }
        }));
        for (index, cell) in rows.iter().flat_map(|row| row.filled()) {
            if labels.contains(&index) {
                columns[index].filled += 1;
            } else if let Some(column) = columns.get_mut(index) {
                column.add(cell, expected);
            }
        }
        Self { top, expected, selection, columns }
    }

    /// The cells to read.
    pub fn roll_cells(&self) -> Result<RollCells> {
        let chosen =
            self.selection.columns.iter().map(|it| self.top.column(it));
        let chosen = chosen.collect::<Result<Vec<_>>>()?;
        let mut cells = if self.selection.each {
            self.each(chosen)?
        } else if let Some(tally) = self.tally(&chosen)? {
            tally
        } else if chosen.is_empty() {
            RollCells::of(self.log()?)
        } else {
            RollCells::of(chosen)
        };
        let read =
            FxHashSet::from_iter(cells.columns.iter().chain(&cells.counts));
        let found = cells.columns.len();
        if read.len() < found + cells.counts.iter().len() {
            return Err(self.top.refusal("a column would be read twice."));
        } else if !cells.each && !self.makes_a_roll(found) {
            return Err(self.top.refusal(&self.expected.mismatch(found)));
        }
        let left =
            self.columns.iter().take_while(|it| !read.contains(&it.index));
        let indexes = left.filter(|it| {
            let is_margin =
                it.role == Role::Index && self.top.name(it.index).is_empty();
            let starts_blank = self.top.body[0].cell(it.index).is_empty();
            it.is_numeric() && it.is_index() || is_margin && starts_blank
        });
        cells.indexes = indexes.map(|column| column.index).collect();
        Ok(cells)
    }

    fn makes_a_roll(&self, numbers: usize) -> bool {
        numbers == 1 || numbers > 1 && numbers == self.expected.count()
    }

    fn numeric(&self) -> impl Iterator<Item = &Column> + Clone {
        self.columns.iter().filter(|column| column.is_numeric())
    }

    fn refuse<Never>(&self, column: &Column, doubt: &str) -> Result<Never> {
        let label = self.top.label(column.index);
        Err(self.top.refusal(&format!("column {label} {doubt}.")))
    }

    /// A roll in every cell of the `chosen` columns, or else of all but those
    /// of text.
    fn each(&self, mut chosen: Vec<usize>) -> Result<RollCells> {
        let is_open_ended = chosen.is_empty();
        if is_open_ended {
            let first = self.numeric().next().map(|column| column.index);
            let is_index = |it: &&Column| {
                let is_plain = Some(it.index) == first && it.is_distinct();
                it.is_index() && (is_plain || it.role == Role::Index)
            };
            let mut indexes = self.numeric().filter(is_index);
            if let Some(index) =
                indexes.next().filter(|_| self.columns.len() > 1)
            {
                return self.refuse(index, "may only number the rows");
            }
            let read = self.columns.iter().filter(|it| it.figures > 0);
            chosen.extend(read.map(|column| column.index));
        }
        chosen.sort_unstable();
        Ok(RollCells { each: true, is_open_ended, ..RollCells::of(chosen) })
    }

    /// The cells of a tally of the `chosen` columns, if one is asked for or the
    /// header names its counts.
    fn tally(&self, chosen: &[usize]) -> Result<Option<RollCells>> {
        let asked =
            self.selection.counts.as_ref().map(|it| self.top.column(it));
        let has_face = self.columns.iter().any(|it| it.role == Role::Face);
        let is_named = |it: &&Column| {
            (it.role == Role::Count || it.role == Role::Total && has_face)
                && !chosen.contains(&it.index)
                && (it.has_digits || it.counts > 0 || it.filled == 0)
        };
        let mut counts = match asked.transpose()? {
            Some(index) => vec![&self.columns[index]],
            None => Vec::from_iter(self.columns.iter().filter(is_named)),
        };
        let values = self.values(chosen, &counts)?;
        if !self.selection.tally {
            counts.retain(|counts| self.are_counts_of(counts, &values, chosen));
        } else if counts.is_empty() {
            counts.extend(self.columns.iter().filter(|it| {
                it.has_counts()
                    && it.role != Role::Index
                    && !values.contains(&it.index)
            }));
        }
        match counts[..] {
            [] if !self.selection.tally => Ok(None),
            [only] if !values.is_empty() => Ok(Some(RollCells {
                counts: Some(only.index),
                ..RollCells::of(values)
            })),
            [] | [_] => {
                Err(self.top.refusal("a tally needs values and their counts."))
            }
            [first, second, ..] => {
                let rival = self.top.label(second.index);
                self.refuse(first, &format!("or {rival} could be the counts"))
            }
        }
    }

    /// The columns of a tally's values: those `chosen` or named, or else the
    /// first column of numbers that is neither the `counts` nor row labels.
    fn values(
        &self,
        chosen: &[usize],
        counts: &[&Column],
    ) -> Result<Vec<usize>> {
        let dice = self.dice();
        if !chosen.is_empty() {
            return Ok(chosen.to_vec());
        } else if dice.len() > 1 {
            return Ok(dice);
        }
        let first_counts = counts.first().map(|column| column.index);
        let others = self.numeric().filter(|it| Some(it.index) != first_counts);
        let others = others.filter(|it| it.role != Role::Count);
        let of_role =
            |is: fn(Role) -> bool| others.clone().filter(move |it| is(it.role));
        let mut unnamed = of_role(|role| role == Role::Unknown);
        let named =
            of_role(|it| !matches!(it, Role::Unknown | Role::Index)).next();
        let values = named.or_else(|| unnamed.next()).or(others.clone().next());
        let is_rival = |it: &&Column| {
            Some(it.index) < first_counts
                && self.has_totals(it)
                && it.is_distinct()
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
        counts: &Column,
        values: &[usize],
        chosen: &[usize],
    ) -> bool {
        let Some(values) = values.first().map(|&it| &self.columns[it]) else {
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
    fn dice(&self) -> Vec<usize> {
        let mut dice =
            Vec::from_iter(self.columns.iter().filter_map(
                |it| match it.role {
                    Role::Die(number) => Some((number, it.index)),
                    _ => None,
                },
            ));
        dice.sort_unstable();
        let dice = (1..).zip(dice).take_while(|(nth, die)| die.0 <= *nth);
        dice.map(|(_, (_, index))| index).collect()
    }

    fn has_totals(&self, column: &Column) -> bool {
        column.holds(|number| self.expected.is_total(number))
    }

    fn has_faces(&self, column: &Column) -> bool {
        column.holds(|number| self.expected.is_face(number))
    }

    /// The columns of one roll a row.
    fn log(&self) -> Result<Vec<usize>> {
        let picked = match self.named_beyond_doubt() {
            picked if picked.is_empty() => {
                self.unless_rivalled(self.likeliest())?
            }
            picked => picked,
        };
        if let [only] = picked[..] {
            self.refuse_list_of_values(&self.columns[only])?;
        }
        Ok(picked)
    }

    /// The columns whose names leave no doubt: the dice, as `die_1` or `d20`,
    /// or the totals of a trace.
    fn named_beyond_doubt(&self) -> Vec<usize> {
        let name = match self.expected.dice {
            Some((1, sides)) => format!("d{sides}"),
            Some((count, sides)) => format!("{count}d{sides}"),
            None => "total".into(),
        };
        let dice = self.dice();
        let own = [self.top.named(&name), self.top.named("totals")].concat();
        if dice.is_empty() || self.expected.count() == 0 && !own.is_empty() {
            own
        } else {
            dice
        }
    }

    /// A column with a name such as `roll`, or else all the columns of numbers
    /// but those that number the rows.
    fn likeliest(&self) -> Vec<usize> {
        let is_named = |it: &&Column| match it.role {
            Role::Total | Role::Face => true,
            role => role == Role::Roll && !it.is_index(),
        };
        let mut named = self.numeric().filter(is_named);
        let fitting = named.clone().find(|column| self.has_totals(column));
        if let Some(named) = fitting.or(named.next()) {
            return vec![named.index];
        }
        let is_label = |it: &Column| it.role == Role::Index && it.is_index();
        let is_die = |it: &Column| !is_label(it) && self.has_faces(it);
        let is_roll = match self.numeric().count() {
            1 => self.top.width == 1 || !self.numeric().any(is_label),
            found => {
                found == self.expected.count() && self.numeric().all(is_die)
            }
        };
        let rolls = self.numeric().filter(|it| is_roll || !it.is_index());
        rolls.map(|column| column.index).collect()
    }

    /// The `picked` columns, unless others could be the rolls.
    fn unless_rivalled(&self, picked: Vec<usize>) -> Result<Vec<usize>> {
        if !self.makes_a_roll(picked.len()) {
            return Err(self
                .top
                .refusal(&self.expected.mismatch(picked.len())));
        }
        let first = &self.columns[picked[0]];
        if picked.len() > 1 {
            let is_listed = self.top.body.iter().all(|row| {
                row.cell(0).ends_with(['.', ':']) && !row.cell(1).ends_with('.')
            });
            let is_numbered = first.is_index() && first.is_distinct();
            if is_listed || is_numbered && self.top.names.is_empty() {
                return self.refuse(first, "may only number the rows");
            }
        } else {
            self.refuse_rivals(first)?;
        }
        Ok(picked)
    }

    /// Refuses the one column that was picked `first`, if another could be the
    /// rolls.
    fn refuse_rivals(&self, first: &Column) -> Result<()> {
        let others = self.numeric().filter(|it| it.index != first.index);
        let could_be_rolls = |it: &&Column| match it.role {
            Role::Index if it.is_index() => false,
            // What numbers the rows may be the values of a tally.
            _ if it.is_index() => {
                first.role != Role::Roll && self.has_totals(it)
            }
            _ => {
                self.has_totals(it)
                    && !it.is_in_order()
                    && it.numbers != first.numbers
            }
        };
        if let Some(rival) = others.clone().find(could_be_rolls) {
            let picked = self.top.label(first.index);
            return self.refuse(
                rival,
                &format!("could be the rolls, as could {picked}"),
            );
        } else if !self.has_totals(first) && others.clone().count() > 0 {
            let slips =
                first.numbers.iter().filter(|&&it| !self.expected.is_total(it));
            if slips.count() > 1 {
                return self
                    .refuse(first, "has numbers that these dice cannot total");
            }
        }
        Ok(())
    }

    /// Refuses a column of `rolls` that lists values, if another column could
    /// be their counts.
    fn refuse_list_of_values(&self, rolls: &Column) -> Result<()> {
        let is_numbered = |it: &Column| it.role == Role::Index && it.is_index();
        let totals = self.expected.totals.as_ref().map_or(0, |it| it.count());
        let is_plain_list = rolls.is_in_order()
            && rolls.is_distinct()
            && rolls.numbers.len() as u64 >= totals.min(2 * IN_ORDER as u64);
        if !is_plain_list && self.columns.iter().any(is_numbered) {
            return Ok(());
        }
        let could_be_counts = |it: &&Column| {
            let has_counts =
                it.has_counts() && !it.is_index() && it.role != Role::Total;
            it.index != rolls.index
                && it.role != Role::Index
                && (has_counts
                    || is_plain_list && it.filled > 0 && it.figures == 0)
        };
        match self.columns.iter().find(could_be_counts) {
            Some(counts) if rolls.numbers.len() > 1 && rolls.lists_values() => {
                let values = self.top.label(rolls.index);
                self.refuse(counts, &format!("could be the counts of {values}"))
            }
            _ => Ok(()),
        }
    }
}
