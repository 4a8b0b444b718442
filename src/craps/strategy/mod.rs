//! A way of betting, as read from a TOML file.

mod bet_list;
pub(crate) mod built_in;
mod error;
mod file;
mod form;
mod formula;
mod names;
mod parser;
mod player;
mod selection;
mod stake_notes;

use crate::craps::table::{Bet, House, Layout, Rolled, Working};
use crate::text::{Diagnostic, Result};
use formula::{Formula, Term};
use names::{FormulaContext, HistoryVariable};

pub use error::SessionError;
pub(crate) use player::{BettingRound, Bettor, PlayerState};
pub(crate) use stake_notes::StakeNotes;

/// One of the bets of a `[[bet]]` line.
#[derive(Clone, Debug)]
pub(crate) struct BetLine {
    /// The line number in the file.
    pub number: u64,
    pub bet: Bet,
    /// A number that all lines of one bet share, below `Strategy::KINDS`.
    pub kind: usize,
    pub working: Working,
    /// The point that the line waits for, as one on `place point` does.
    point: Option<u8>,
    /// The number that the bet has moved to, as in `dont come 6`.
    moved_to: Option<u8>,
    when: Option<Formula>,
    amount: Formula,
}

impl BetLine {
    fn only_takes_down(&self) -> bool {
        matches!(self.amount.term, Term::Number(0)) || self.moved_to.is_some()
    }

    /// The numbers on which the line may act just now, as bits.
    fn open_numbers(&self, layout: &Layout) -> u16 {
        match self.moved_to {
            Some(number) => {
                u16::from(layout.stake(self.bet, number) > 0) << number
            }
            None => layout.open_numbers(self.bet),
        }
    }

    /// A bound on the amount that the line asks for; infinite if there is none.
    pub fn upper_bound(&self, unit: i64, house: &House) -> f64 {
        let [_, most] = self.amount.term.bounds(unit.max(house.min) as f64);
        most
    }
}

#[derive(Clone, Copy, Debug)]
enum CounterStart {
    Number(i64),
    Unit,
}

#[derive(Clone, Debug)]
struct AfterLine {
    when: Option<Formula>,
    /// Counters, by their index in memory, and their new values.
    set: Vec<(usize, Formula)>,
}

#[derive(Clone, Copy, Debug)]
struct HistorySlot {
    variable: HistoryVariable,
    /// Whether the value is needed once the `[[after]]` lines have run. If not,
    /// it is cleared, which keeps the states few.
    kept: bool,
    /// The cap on the value, since no formula can tell larger ones apart.
    ceiling: i64,
}

/// What a strategy's formulas read, which decides how it can be solved.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct VariablesRead {
    pub unit: bool,
    /// `cash` or `bankroll`, anywhere.
    pub bankroll: bool,
    /// `cash` or `profit`, in a `[[bet]]` or an `[[after]]`.
    pub money: bool,
    /// `cash` or `profit`, in an `[[after]]`.
    pub money_after_roll: bool,
    /// `cash`, `profit` or `peak_profit`, in `leave_when`.
    pub money_to_leave: bool,
    pub peak: bool,
}

/// A way of betting: [built in](Self::built_in), read
/// [from a file's text](Self::from_toml), or [a list of bets](Self::from_bets).
#[derive(Clone, Debug)]
pub struct Strategy {
    /// The name that the strategy gives itself, or else that of its file.
    pub name: String,
    /// What the strategy does, in its author's words.
    pub description: String,
    /// Warnings about lines that probably do not mean what they say.
    pub notes: Vec<String>,
    /// The dollars that formulas call `unit`: 10 at first. It scales every
    /// built-in strategy.
    pub unit: i64,
    pub(crate) source: String,
    /// The `[[bet]]` lines in order, with one entry for each bet.
    pub(crate) bets: Vec<BetLine>,
    pub(crate) has_side_bets: bool,
    pub(crate) reads: VariablesRead,
    leave_when: Option<Formula>,
    afters: Vec<AfterLine>,
    /// A player's memory holds the counters, and then the `history`.
    counters: Vec<CounterStart>,
    pub(crate) counter_names: Vec<String>,
    history: Vec<HistorySlot>,
    /// The terms in all formulas: a measure of the work in one roll.
    terms: usize,
}

impl Strategy {
    /// An upper bound on the number of different bets.
    pub(crate) const KINDS: usize = 104;
    pub(crate) const DEFAULT_UNIT: i64 = 10;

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

    pub(crate) fn bet_needing_faces(&self) -> Option<Bet> {
        self.bets.iter().map(|line| line.bet).find(|bet| bet.needs_faces())
    }

    /// Scales down a number of `states` for a very long strategy.
    pub(crate) fn affordable(&self, states: usize) -> usize {
        states / self.length()
    }

    /// The length in ordinary strategies; at least 1.
    fn length(&self) -> usize {
        const ORDINARY_TERMS: usize = 500;
        self.terms.div_ceil(ORDINARY_TERMS).max(1)
    }

    /// About how many times slower than usual a step is to work out.
    pub(crate) fn slowness(&self) -> u64 {
        /// Money that is read after a roll leaves nothing to remember.
        const UNCACHED: u64 = 3;
        let length = self.length() as u64;
        if self.reads.money_after_roll { length * UNCACHED } else { length }
    }

    /// Whether an unbounded count of rolls or shooters makes the states
    /// infinite.
    pub(crate) fn counts_without_end(&self) -> bool {
        let mut history = self.history.iter();
        history.any(|s| s.variable.accumulates() && s.ceiling == i64::MAX)
    }

    pub(crate) fn may_leave(&self) -> bool {
        self.leave_when.is_some()
    }

    pub(crate) fn has_counter(&self, name: &str) -> bool {
        self.counter_names.iter().any(|counter| counter == name)
    }

    pub(crate) fn start_counter(&mut self, name: &str, value: i64) {
        if let Some(index) = self.counter_names.iter().position(|n| n == name) {
            self.counters[index] = CounterStart::Number(value);
        }
    }

    fn first_memory(&self) -> Vec<i64> {
        let slots = self.history.iter();
        let history =
            slots.map(|s| if s.kept { s.variable.at_first() } else { 0 });
        let counters = self.counters.iter().map(|start| match *start {
            CounterStart::Number(number) => number,
            CounterStart::Unit => self.unit,
        });
        counters.chain(history).collect()
    }

    /// Updates the history after a roll, and then runs the `[[after]]` lines.
    fn remember(
        &self,
        rolled: &Rolled,
        context: &FormulaContext,
        memory: &mut [i64],
    ) -> Result<()> {
        let first = self.counters.len();
        for (value, slot) in memory[first..].iter_mut().zip(&self.history) {
            *value = slot.variable.after(*value, rolled).min(slot.ceiling);
        }
        for line in &self.afters {
            if !context.holds(&line.when, memory)? {
                continue;
            }
            // All values come from the old memory. A lone value needs no copy
            // of it.
            if let [(counter, formula)] = &line.set[..] {
                memory[*counter] = context.value(formula, memory)?;
            } else {
                let before = memory.to_vec();
                for (counter, formula) in &line.set {
                    memory[*counter] = context.value(formula, &before)?;
                }
            }
        }
        for (value, slot) in memory[first..].iter_mut().zip(&self.history) {
            if !slot.kept {
                *value = 0;
            }
        }
        Ok(())
    }
}
