//! The dice of single rounds, in the text of a short run and in a trace.

use crate::cli::failure::Result;
use crate::cli::output::csv::{Cells, Csv, CsvRow};
use crate::dice::Expression;
use crate::dice::notation::roller::{DieStatus, RollStep, Thrown};
use crate::dice::simulation::Round;
use crate::text::{commas, joined};

/// The text lists all the dice of a round if there are at most this many, and
/// otherwise just the `FIRST_FEW`.
const LISTED: usize = 30;
const FIRST_FEW: usize = 6;
/// The named rolls and branches of a round that the text lists.
const STEPS: usize = 10;
/// A trace has a column for each of up to this many plain dice.
const COLUMNS: usize = 100;

pub(super) fn listing(dice: &[Thrown]) -> String {
    if dice.len() <= LISTED {
        return pools(dice, in_words, ", ");
    }
    let first = pools(&dice[..FIRST_FEW], in_words, ", ");
    format!("{first} and {} more", commas(dice.len() - FIRST_FEW))
}

/// The named rolls of a round and the branches taken, for the text.
pub(super) fn steps(steps: &[RollStep]) -> String {
    let first = joined(steps.iter().take(STEPS).map(step), "; ");
    match steps.len().saturating_sub(STEPS) {
        0 => first,
        more => format!("{first}; and {} more", commas(more)),
    }
}

/// A name with its value and any few members, or a condition with its answer.
fn step(step: &RollStep) -> String {
    match step {
        RollStep::Named { name, total, members } => {
            let mut words = format!("{name} is {}", commas(total));
            if (2..=LISTED).contains(&members.len()) {
                words += &format!(" ({})", joined(members, ", "));
            }
            words
        }
        RollStep::Branch { condition, holds } => {
            format!("{condition}? {}", if *holds { "yes" } else { "no" })
        }
    }
}

/// The dice of a round, with a bar between one pool and the next.
fn pools(dice: &[Thrown], each: fn(&Thrown) -> String, gap: &str) -> String {
    let pools = dice.chunk_by(|_, next| !next.leads);
    joined(pools.map(|pool| joined(pool.iter().map(each), gap)), " | ")
}

fn in_words(die: &Thrown) -> String {
    let notes = [
        (die.status == DieStatus::Compounded).then(|| "added on".to_owned()),
        die.exploded.then(|| "exploded".to_owned()),
        (die.value != die.face).then(|| format!("counts as {}", die.value)),
        (die.status == DieStatus::Rerolled).then(|| "rerolled".to_owned()),
        (die.status == DieStatus::Dropped).then(|| "dropped".to_owned()),
        (die.successes > 0).then(|| "success".to_owned()),
        (die.successes < 0).then(|| "failure".to_owned()),
    ];
    match joined(notes.into_iter().flatten(), ", ") {
        notes if notes.is_empty() => die.face.to_string(),
        notes => format!("{} ({notes})", die.face),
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

/// The columns of a trace.
pub(super) struct TraceColumns {
    /// How many dice have a column each; `None` if all share one.
    dice: Option<usize>,
    rivals: usize,
}

impl TraceColumns {
    /// The columns for these expressions. A die has no column of its own unless
    /// there are `faces` to put in it.
    pub fn new(expressions: &[Expression], faces: bool) -> Self {
        let count = expressions[0].plain().map(|(count, _)| count);
        let dice = count.filter(|&count| faces && count <= COLUMNS);
        Self { dice, rivals: expressions.len() - 1 }
    }

    pub fn header(&self) -> String {
        let numbered = |name, count| {
            String::from_iter((1..=count).map(|n| format!(",{name}_{n}")))
        };
        let dice = self.dice.map_or(",dice".into(), |n| numbered("die", n));
        format!("round{dice},total{}", numbered("versus", self.rivals))
    }

    pub fn write(&self, csv: &mut Csv, round: &Round) -> Result<()> {
        let Round { number, dice, totals, .. } = round;
        Ok(match self.dice {
            Some(_) => csv.row(&[number, dice, totals]),
            None => csv.row(&[number, &pools(dice, in_marks, " "), totals]),
        }?)
    }
}

impl Cells for Thrown {
    fn write(&self, row: &mut CsvRow) {
        self.face.write(row);
    }
}
