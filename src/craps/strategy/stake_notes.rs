//! Notes on stakes that the table moved to a limit, or pays rounded down.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::player::StakeRequest;
use crate::craps::table::{Bet, House, Wager};
use crate::text::{Diagnostic, dollars, joined, listed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Adjustment {
    Raised,
    Lowered,
    RoundedDown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct AdjustedStake {
    /// The amount asked for if it was moved, or else the proper unit.
    amount: i64,
    stake: i64,
    number: u8,
}

/// For each line and bet of a strategy, the least example of each adjustment,
/// which does not depend on the order in which they were recorded.
#[derive(Clone, Debug, Default)]
pub(crate) struct StakeNotes {
    examples: BTreeMap<(u64, Adjustment, Bet), AdjustedStake>,
    /// The unit of each bet on each number, which is slow to find.
    units: FxHashMap<(Bet, u8), i64>,
}

impl StakeNotes {
    pub(super) fn record(&mut self, request: StakeRequest, house: &House) {
        let StakeRequest { line, asked, wager } = request;
        let Wager { bet, number, stake, .. } = wager;
        let key = |adjustment| (line.number, adjustment, bet);
        let example = |amount| AdjustedStake { amount, stake, number };
        if asked < stake {
            return self.keep(key(Adjustment::Raised), example(asked));
        } else if asked > stake {
            self.keep(key(Adjustment::Lowered), example(asked));
        }
        let known = self.units.entry((bet, number));
        let unit = *known.or_insert_with(|| wager.unit(house));
        if stake % unit != 0 {
            self.keep(key(Adjustment::RoundedDown), example(unit));
        }
    }

    fn keep(&mut self, key: (u64, Adjustment, Bet), example: AdjustedStake) {
        let kept = self.examples.entry(key).or_insert(example);
        *kept = example.min(*kept);
    }

    pub fn merge(&mut self, others: &Self) {
        for (&key, &example) in &others.examples {
            self.keep(key, example);
        }
    }

    fn raised_note(&self, source: &str) -> Option<String> {
        let mut bets: BTreeMap<i64, BTreeSet<Bet>> = BTreeMap::new();
        for (&(_, adjustment, bet), example) in &self.examples {
            if adjustment == Adjustment::Raised {
                bets.entry(example.stake).or_default().insert(bet);
            }
        }
        let stakes = bets.iter().map(|(&stake, bets)| {
            format!("{} on {}", dollars(stake), listed(bets, "and"))
        });
        (!bets.is_empty()).then(|| {
            format!(
                "The table minimum raises the stakes of {source} to {}.",
                joined(stakes, "; ")
            )
        })
    }

    pub fn notes(&self, source: &str) -> Vec<String> {
        let mut notes = Vec::from_iter(self.raised_note(source));
        for (&(line, adjustment, bet), example) in &self.examples {
            let wager = Wager::new(bet, example.number, example.stake);
            let amount = dollars(example.amount);
            let stake = dollars(example.stake);
            let message = match adjustment {
                Adjustment::Raised => continue,
                Adjustment::Lowered => format!(
                    "{amount} on {wager} is moved to the table's limit of \
                     {stake}"
                ),
                Adjustment::RoundedDown => format!(
                    "the payout for {stake} on {wager} is rounded down. Bet in \
                     units of {amount} to be paid in full"
                ),
            };
            let note = Diagnostic::at(source, line, format!("{message}."));
            notes.push(note.to_string());
        }
        notes
    }
}
