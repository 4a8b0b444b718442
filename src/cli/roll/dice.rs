//! The dice of single rounds: in the text of a short run, and in a trace.

use crate::cli::failure::Result;
use crate::dice::simulation::question::KeptRound;

use crate::cli::output::Csv;
use crate::cli::output::Page;
use crate::cli::output::table::Column::{Figures, Words};
use crate::cli::output::table::Table;
use crate::dice::notation::Expression;
use crate::dice::notation::roller::{DieStatus, Thrown};
use crate::dice::simulation::Round;
use crate::text::words::{commas, joined};

/// A trace has a column for each of up to this many plain dice.
const COLUMNS: usize = 100;
/// A matrix has a row for each of up to this many.
const ROWS: usize = 10;

/// Adds the rounds of the first expression: as a matrix if that suits them,
/// else a line each.
pub(super) fn show(
    page: &mut Page,
    expression: &Expression,
    rounds: &[KeptRound],
) {
    let count = expression.plain().map_or(0, |(count, _)| count);
    let has_faces = rounds.iter().all(|round| round.dice.len() == count);
    if (1..=ROWS).contains(&count) && has_faces && rounds.len() > 1 {
        let matrix = matrix(rounds, count);
        if matrix.fits() {
            return page.table(matrix);
        }
    }
    page.gap();
    for (round, number) in
        rounds.iter().zip(1..).filter(|r| !r.0.dice.is_empty())
    {
        let label = if rounds.len() == 1 {
            "Dice: ".into()
        } else {
            format!("Round {number:>2}: ")
        };
        let dice = pools(&round.dice, in_words, ", ");
        page.hanging(&label, &format!("{dice} → {}", commas(round.totals[0])));
    }
    page.gap();
}

/// A row for each of so many `dice`, and a column for each round.
fn matrix(rounds: &[KeptRound], dice: usize) -> Table<'static> {
    let columns = rounds.iter().map(|_| Figures(""));
    let mut table = Table::new([Words("")].into_iter().chain(columns));
    for die in 0..dice {
        let faces = rounds.iter().map(|round| round.dice[die].face.to_string());
        table.row([format!("Die {}", die + 1)].into_iter().chain(faces));
    }
    let totals = rounds.iter().map(|round| round.totals[0].to_string());
    table.row(["Total".to_owned()].into_iter().chain(totals));
    table
}

/// The dice of a round, with a bar between one pool and the next.
fn pools(dice: &[Thrown], each: fn(&Thrown) -> String, gap: &str) -> String {
    let pools = dice.chunk_by(|_, next| !next.leads);
    joined(pools.map(|pool| joined(pool.iter().map(each), gap)), " | ")
}

/// A die, and in brackets what became of it.
fn in_words(die: &Thrown) -> String {
    let remarks = [
        (die.status == DieStatus::Compounded).then(|| "added on".to_owned()),
        die.exploded.then(|| "exploded".to_owned()),
        (die.value != die.face).then(|| format!("counts as {}", die.value)),
        (die.status == DieStatus::Rerolled).then(|| "rerolled".to_owned()),
        (die.status == DieStatus::Dropped).then(|| "dropped".to_owned()),
        (die.successes > 0).then(|| "success".to_owned()),
        (die.successes < 0).then(|| "failure".to_owned()),
    ];
    match joined(remarks.into_iter().flatten(), ", ") {
        remarks if remarks.is_empty() => die.face.to_string(),
        remarks => format!("{} ({remarks})", die.face),
    }
}

/// A die with marks for what became of it.
fn in_marks(die: &Thrown) -> String {
    let status = match die.status {
        DieStatus::Kept => "",
        DieStatus::Dropped => "d",
        DieStatus::Rerolled => "r",
        DieStatus::Compounded => "c",
    };
    format!("{}{}{status}", die.face, if die.exploded { "!" } else { "" })
}

/// The form of a trace.
pub(super) struct TraceForm {
    /// The dice that have a column each; `None` if all share one.
    columns: Option<usize>,
    rivals: usize,
}

impl TraceForm {
    /// The form for these expressions. Without `faces` there is no die to
    /// give a column.
    pub fn new(expressions: &[Expression], faces: bool) -> Self {
        let count = expressions[0].plain().map(|(count, _)| count);
        let columns = count.filter(|&count| faces && count <= COLUMNS);
        Self { columns, rivals: expressions.len() - 1 }
    }

    /// The header.
    pub fn header(&self) -> String {
        let numbered = |name, count| {
            String::from_iter((1..=count).map(|n| format!(",{name}_{n}")))
        };
        let dice = self.columns.map_or(",dice".into(), |n| numbered("die", n));
        format!("round{dice},total{}", numbered("versus", self.rivals))
    }

    /// Writes one round.
    pub fn write(&self, csv: &mut Csv, round: &Round) -> Result<()> {
        let Round { number, dice, totals } = round;
        Ok(match self.columns {
            Some(_) => csv.row(&[number, dice, totals]),
            None => csv.row(&[number, &pools(dice, in_marks, " "), totals]),
        }?)
    }
}

impl crate::cli::output::csv::Cells for Thrown {
    fn write(&self, line: &mut String) {
        self.face.write(line);
    }
}
