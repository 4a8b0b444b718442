//! A way of betting, as read from a TOML file.

mod bet_list;
pub(crate) mod built_in;
mod error;
mod file;
mod form;
mod formula;
mod names;
mod parser;
pub(crate) mod player;
mod selection;
mod spread;
pub(crate) mod stake_notes;

use crate::craps::table::bet::{Bet, SEVEN};
use crate::craps::table::house::House;
use crate::craps::table::layout::{Layout, Rolled};
use crate::craps::table::wager::{Wager, Working};
use crate::dice::pair::TOTALS;
use crate::text::{Diagnostic, Result};
use formula::{Formula, Term};
use names::HistoryVariable;

pub use error::SessionError;
pub(crate) use names::FormulaContext;

/// One of the bets of a `[[bet]]` line.
#[derive(Clone, Debug)]
pub(crate) struct BetLine {
    /// Its line in the file.
    pub number: u64,
    /// The bet that it makes.
    pub bet: Bet,
    /// A number that all lines of one bet share, below `Strategy::KINDS`.
    pub kind: usize,
    /// When that bet works.
    pub working: Working,
    /// The point that it waits for, if it comes of a name like `place point`.
    point: Option<u8>,
    /// The number that its bet has moved to, as in `dont come 6`.
    moved_to: Option<u8>,
    when: Option<Formula>,
    amount: Formula,
}

impl BetLine {
    /// Whether it can never put chips up.
    fn only_takes_down(&self) -> bool {
        matches!(self.amount.term, Term::Number(0)) || self.moved_to.is_some()
    }

    /// The numbers on which it may act just now, as bits.
    fn open_numbers(&self, layout: &Layout) -> u16 {
        match self.moved_to {
            Some(number) => layout.standing_on(self.bet, number),
            None => layout.open_numbers(self.bet),
        }
    }

    /// A bound on the amount that it asks for; infinite if there is none.
    pub fn most(&self, unit: i64, house: &House) -> f64 {
        self.amount.term.most(unit.max(house.min) as f64)
    }
}

/// The least stake that a bet pays in full, on each number that it can be on.
/// No rule of the house changes it.
fn least_payable(bet: Bet, house: &House) -> Vec<i64> {
    let on = |number| match bet {
        Bet::Odds(_) if !TOTALS.contains(&number) || number == SEVEN => 1,
        _ => Wager::new(bet, number, 0).unit(house),
    };
    match bet {
        Bet::Odds(_) => (0..=*TOTALS.end()).map(on).collect(),
        _ => vec![on(0); usize::from(*TOTALS.end()) + 1],
    }
}

/// The value of a counter before the first roll.
#[derive(Clone, Copy, Debug)]
enum CounterStart {
    Number(i64),
    Unit,
}

/// An `[[after]]` line.
#[derive(Clone, Debug)]
struct AfterLine {
    when: Option<Formula>,
    /// Counters, by their index in memory, and their new values.
    set: Vec<(usize, Formula)>,
}

/// A history variable in a strategy's memory.
#[derive(Clone, Copy, Debug)]
struct HistorySlot {
    variable: HistoryVariable,
    /// Whether it is needed once the `[[after]]` lines have run. If not, it
    /// is cleared, which keeps the states few.
    kept: bool,
}

/// A checked strategy. Its memory holds its counters, then the history
/// variables that it reads.
#[derive(Clone, Debug)]
pub struct Strategy {
    /// The name that it gives itself, or else that of its file.
    pub name: String,
    /// What it does, in its author's words.
    pub description: String,
    /// Its file's name, for messages.
    pub source: String,
    /// Lines that probably do not mean what they say.
    pub notes: Vec<String>,
    /// Its `[[bet]]` lines in order, with one entry for each bet.
    pub(crate) bets: Vec<BetLine>,
    /// The dollars that its formulas call `unit`.
    pub unit: i64,
    /// Whether the unit makes any difference to it.
    pub reads_unit: bool,
    /// Whether it makes a side bet, which follows a shooter's whole hand.
    pub(crate) has_side_bets: bool,
    /// Whether any formula reads `cash` or `bankroll`.
    pub reads_bankroll: bool,
    /// Whether a `[[bet]]` or an `[[after]]` reads `cash` or `profit`.
    pub(crate) reads_money: bool,
    /// Whether an `[[after]]` line reads `cash` or `profit`.
    pub(crate) after_reads_money: bool,
    /// Whether `leave_when` reads `cash`, `profit` or `peak_profit`.
    pub(crate) leave_reads_money: bool,
    /// Whether `leave_when` reads `peak_profit`.
    pub(crate) reads_peak: bool,
    leave_when: Option<Formula>,
    afters: Vec<AfterLine>,
    counters: Vec<CounterStart>,
    /// Its counters' names, in lower case.
    pub counter_names: Vec<String>,
    /// The history variables that it reads.
    history: Vec<HistorySlot>,
    /// The value at which each history variable is capped, since no formula
    /// can tell larger ones apart. That keeps the states few.
    ceilings: Vec<i64>,
    /// The terms in all its formulas: a measure of the work in one roll.
    pub(crate) terms: usize,
}

impl Strategy {
    /// An upper bound on the number of different bets.
    pub(crate) const KINDS: usize = 104;
    /// The unit, unless another is asked for or the table's minimum is more.
    pub(crate) const USUAL_UNIT: i64 = 10;

    /// Refuses a strategy with a bet that the table does not take.
    fn check(&self, house: &House) -> Result<(), SessionError> {
        // A bet that waits for a point is offered wherever that point comes.
        let mut lines = self.bets.iter().filter(|line| line.point.is_none());
        let Some(line) = lines.find(|line| !house.offers(line.bet)) else {
            return Ok(());
        };
        let reason = if house.crapless {
            "a crapless table does not take it"
        } else {
            "only a crapless table takes it"
        };
        let message = format!("this bets on `{}`, but {reason}.", line.bet);
        Err(SessionError::BetNotOffered {
            diagnostic: Diagnostic::at(&self.source, line.number, message),
            crapless: house.crapless,
        })
    }

    /// The first of its bets that totals alone cannot settle.
    pub(crate) fn bet_needing_faces(&self) -> Option<Bet> {
        self.bets.iter().map(|line| line.bet).find(|bet| bet.needs_faces())
    }

    /// Scales down a number of `states` for a strategy that is very long.
    pub fn affordable(&self, states: usize) -> usize {
        states / self.length()
    }

    /// How many times longer than an ordinary strategy it is; at least 1.
    fn length(&self) -> usize {
        const ORDINARY_TERMS: usize = 500;
        self.terms.div_ceil(ORDINARY_TERMS).max(1)
    }

    /// About how many times slower than usual its steps are to work out.
    pub fn slowness(&self) -> u64 {
        /// Money that is read after a roll leaves nothing to remember.
        const UNCACHED: u64 = 3;
        let length = self.length() as u64;
        if self.after_reads_money { length * UNCACHED } else { length }
    }

    /// Whether it counts rolls or shooters with no end to its states.
    pub fn counts_without_end(&self) -> bool {
        let mut history = self.history.iter().zip(&self.ceilings);
        history.any(|(slot, &most)| {
            slot.variable.accumulates() && most == i64::MAX
        })
    }

    /// Whether it has a `leave_when`.
    pub fn may_leave(&self) -> bool {
        self.leave_when.is_some()
    }

    /// Whether it has a counter of this name, in lower case.
    pub fn has_counter(&self, name: &str) -> bool {
        self.counter_names.iter().any(|counter| counter == name)
    }

    /// Gives a counter another starting value, if it has one of that name.
    pub fn start_counter(&mut self, name: &str, value: i64) {
        if let Some(place) = self.counter_names.iter().position(|n| n == name) {
            self.counters[place] = CounterStart::Number(value);
        }
    }

    /// Its memory before the first roll.
    pub(super) fn first_memory(&self) -> Vec<i64> {
        let history = self
            .history
            .iter()
            .map(|slot| if slot.kept { slot.variable.at_first() } else { 0 });
        let counters = self.counters.iter().map(|start| match *start {
            CounterStart::Number(number) => number,
            CounterStart::Unit => self.unit,
        });
        counters.chain(history).collect()
    }

    /// The amount that a line asks for, if its `when` holds.
    pub(super) fn amount(
        &self,
        line: &BetLine,
        context: &FormulaContext,
        memory: &[i64],
    ) -> Result<Option<i64>> {
        let is_due = line.point.is_none_or(|p| p == context.layout.point);
        if is_due && self.holds(line.when.as_ref(), context, memory)? {
            self.value(&line.amount, context, memory).map(Some)
        } else {
            Ok(None)
        }
    }

    /// Updates the history after a roll, and then runs the `[[after]]` lines.
    pub(super) fn remember(
        &self,
        rolled: &Rolled,
        context: &FormulaContext,
        memory: &mut [i64],
    ) -> Result<()> {
        let history_start = self.counters.len();
        let history = self.history.iter().zip(&self.ceilings);
        for (value, (slot, &ceiling)) in
            memory[history_start..].iter_mut().zip(history)
        {
            *value = slot.variable.after(*value, rolled).min(ceiling);
        }
        for line in &self.afters {
            if !self.holds(line.when.as_ref(), context, memory)? {
                continue;
            }
            if let [(counter, formula)] = &line.set[..] {
                memory[*counter] = self.value(formula, context, memory)?;
            } else {
                let before = memory.to_vec();
                for (counter, formula) in &line.set {
                    memory[*counter] = self.value(formula, context, &before)?;
                }
            }
        }
        for (value, slot) in
            memory[history_start..].iter_mut().zip(&self.history)
        {
            if !slot.kept {
                *value = 0;
            }
        }
        Ok(())
    }

    /// Whether a condition is absent or other than 0.
    fn holds(
        &self,
        when: Option<&Formula>,
        context: &FormulaContext,
        memory: &[i64],
    ) -> Result<bool> {
        match when {
            Some(when) => Ok(self.value(when, context, memory)? != 0),
            None => Ok(true),
        }
    }

    /// A formula's value, or an error that names its line.
    fn value(
        &self,
        formula: &Formula,
        context: &FormulaContext,
        memory: &[i64],
    ) -> Result<i64> {
        let value = formula.term.value(context, memory);
        value.map_err(|cause| Diagnostic::at(&self.source, formula.line, cause))
    }
}
