//! Notes on stakes that the table moved to a limit, or short-changes.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::player::Request;
use crate::craps::table::bet::Bet;
use crate::craps::table::house::House;
use crate::craps::table::wager::Wager;
use crate::text::Diagnostic;
use crate::text::words::dollars;

/// What happened to a stake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Moved,
    RoundedDown,
}

/// One example: the amount asked for or the proper unit, then the stake, the
/// bet and its number.
type Example = (i64, i64, Bet, u8);

/// For each line of a strategy, the least example of each fate. That does
/// not depend on the order in which they were heard.
#[derive(Clone, Debug, Default)]
pub(crate) struct StakeNotes {
    examples: BTreeMap<(u64, Fate), Example>,
    /// The unit of each bet on each number, which is slow to find.
    units: FxHashMap<(Bet, u8), i64>,
}

impl StakeNotes {
    /// Looks at what a line asked for.
    pub fn hear(
        &mut self,
        Request { line, asked, wager }: Request,
        house: &House,
    ) {
        let Wager { bet, number, stake, .. } = wager;
        if asked != stake {
            self.keep((line.number, Fate::Moved), (asked, stake, bet, number));
        }
        let unit = *self
            .units
            .entry((bet, number))
            .or_insert_with(|| wager.unit(house));
        if stake % unit != 0 {
            self.keep(
                (line.number, Fate::RoundedDown),
                (unit, stake, bet, number),
            );
        }
    }

    /// Keeps an example if it is the least so far.
    fn keep(&mut self, key: (u64, Fate), example: Example) {
        let kept = self.examples.entry(key).or_insert(example);
        *kept = example.min(*kept);
    }

    /// Takes in the stake_notes of other sessions.
    pub fn absorb(&mut self, others: Self) {
        others.examples.into_iter().for_each(|(key, e)| self.keep(key, e));
    }

    /// The notes, in the order of the file that is called `source`.
    pub fn notes(&self, source: &str) -> Vec<String> {
        let note = |(&(line, fate), &(amount, stake, bet, number))| {
            let wager = Wager::new(bet, number, stake);
            let (amount, stake) = (dollars(amount), dollars(stake));
            let remark = match fate {
                Fate::Moved => format!(
                    "{amount} on {wager} is moved to the table's limit of \
                     {stake}"
                ),
                Fate::RoundedDown => format!(
                    "the payout for {stake} on {wager} is rounded down. Bet in \
                     units of {amount} to be paid in full"
                ),
            };
            Diagnostic::at(source, line, format!("{remark}.")).to_string()
        };
        self.examples.iter().map(note).collect()
    }
}
