//! A strategy at a table: the betting before a roll, and the roll itself.

use super::{BetLine, FormulaContext, SessionError, Strategy};
use crate::craps::limits;
use crate::craps::table::bet::Bet;
use crate::craps::table::house::House;
use crate::craps::table::layout::{Layout, Rolled, ShooterPhase};
use crate::craps::table::wager::Wager;
use crate::dice::pair::Pair;
use crate::text::Result;

/// All that decides what happens next, other than cash and the dice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PlayerState {
    pub layout: Layout,
    /// The strategy's counters, and what it recalls of past rolls.
    memory: Vec<i64>,
}

/// How a round of betting went.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Betting {
    /// The least cash that would have done as well.
    pub needed: i64,
    /// The first bet that the cash fell short of.
    pub short: Option<Wager>,
    /// Whether the table stayed empty, with cash that covers no wanted bet or
    /// is less than the least bet.
    pub ruined: bool,
    /// Whether a formula read the cash or the profit.
    pub read_money: bool,
}

/// An amount that a line asked for, and what the table made of it.
pub(crate) struct Request<'a> {
    pub line: &'a BetLine,
    pub asked: i64,
    /// The wager within the limits.
    pub wager: Wager,
}

/// A strategy with a bankroll, at a table that offers all its bets.
#[derive(Clone, Copy)]
pub(crate) struct Player<'a> {
    pub strategy: &'a Strategy,
    pub house: &'a House,
    pub bankroll: i64,
}

impl Player<'_> {
    /// The state before the first roll.
    pub fn initial_state(&self) -> PlayerState {
        PlayerState {
            layout: Layout::default(),
            memory: self.strategy.first_memory(),
        }
    }

    /// Cash plus chips, less the bankroll.
    pub fn profit(&self, state: &PlayerState, cash: i64) -> i64 {
        cash + state.layout.chips() - self.bankroll
    }

    /// Refuses a profit so large that the next payout could overflow.
    pub fn check_profit(&self, profit: i64) -> Result<(), SessionError> {
        if profit + self.bankroll > limits::DOLLARS {
            return Err(SessionError::Overflow(self.strategy.name.clone()));
        }
        Ok(())
    }

    /// Makes the bets that the strategy wants, and reports each request.
    pub fn bet(
        &self,
        state: &mut PlayerState,
        cash: &mut i64,
        on_request: &mut impl FnMut(Request),
    ) -> Result<Betting> {
        let before = *cash;
        let was_empty = state.layout.wagers.is_empty();
        let mut betting = Betting::default();
        let mut settled = [0_u16; Strategy::KINDS];
        for line in &self.strategy.bets {
            let mut open =
                state.layout.open_numbers(line.bet) & !settled[line.kind];
            while open != 0 {
                let number = open.trailing_zeros() as u8;
                open &= open - 1;
                let Some(request) =
                    self.request(line, number, state, *cash, &mut betting)?
                else {
                    continue;
                };
                settled[line.kind] |= 1 << number;
                if !self.put_up(request.wager, &mut state.layout, cash) {
                    betting.short.get_or_insert(request.wager);
                }
                betting.needed = betting.needed.max(before - *cash);
                on_request(request);
            }
        }
        if was_empty && state.layout.wagers.is_empty() {
            let least = self.least_bet();
            betting.needed = betting.needed.max(least);
            betting.ruined = betting.short.is_some() || *cash < least;
        }
        Ok(betting)
    }

    /// The least cash for which the table takes any of the strategy's bets.
    /// Odds do not count, since they need a flat bet.
    fn least_bet(&self) -> i64 {
        let lines = self.strategy.bets.iter().filter(|line| {
            !matches!(line.bet, Bet::Odds(_))
                && !line.only_takes_down()
                && self.house.offers(line.bet)
        });
        let cost = |line: &BetLine| {
            let (least, _) = self.house.limits(line.bet);
            self.house.cost(line.bet, least)
        };
        lines.map(cost).min().unwrap_or(0)
    }

    /// What a line wants on one `number`, if its `when` holds.
    fn request<'l>(
        &self,
        line: &'l BetLine,
        number: u8,
        state: &PlayerState,
        cash: i64,
        betting: &mut Betting,
    ) -> Result<Option<Request<'l>>> {
        let mut context =
            FormulaContext { number, ..self.context(&state.layout, cash) };
        context.least_payable = line.least_payable[usize::from(number)];
        let (least, most) = if let Bet::Odds(flat) = line.bet {
            context.flat = state.layout.flat(flat, number);
            context.max_odds = self.house.max_odds(flat, number, context.flat);
            (0, context.max_odds)
        } else {
            self.house.limits(line.bet)
        };
        let asked = self.strategy.amount(line, &context, &state.memory)?;
        betting.read_money |= context.money_was_read.get();
        let Some(asked) = asked else { return Ok(None) };
        let asked = allowed_change(&state.layout, line.bet, number, asked);
        let stake = if asked <= 0 {
            0
        } else if asked < least {
            self.house.raised_stake(line.bet)
        } else {
            asked.min(most)
        };
        let mut wager = Wager::new(line.bet, number, stake);
        wager.working = line.working;
        Ok(Some(Request { line, asked: asked.max(0), wager }))
    }

    /// Puts up a wager. False if the cash does not cover it; a bet that is
    /// there already then keeps its stake.
    fn put_up(
        &self,
        mut wager: Wager,
        layout: &mut Layout,
        cash: &mut i64,
    ) -> bool {
        // Most wagers stand already. A line bet may still have odds to lower.
        if layout.wagers.contains(&wager) && !matches!(wager.bet, Bet::Line(_))
        {
            return true;
        }
        let standing = layout.stake(wager.bet, wager.number);

        let cost = |stake| self.house.cost(wager.bet, stake);
        let covered = wager.stake <= limits::DOLLARS
            && cost(wager.stake) - cost(standing) <= *cash;
        if !covered {
            wager.stake = standing;
        }
        *cash -= layout.put(wager, self.house);
        covered
    }

    /// Rolls the dice, pays the player, and updates the strategy's memory.
    pub fn roll(
        &self,
        state: &mut PlayerState,
        cash: &mut i64,
        roll: Pair,
    ) -> Result<Rolled> {
        let rolled = state.layout.roll(roll, self.house);
        *cash +=
            rolled.decisions.iter().map(|d| d.wager.stake + d.net).sum::<i64>();
        if !self.strategy.has_side_bets {
            // Forgetting what cannot matter keeps the states few.
            state.layout.phase = ShooterPhase::default();
        }
        let context = self.context(&state.layout, *cash);
        self.strategy.remember(&rolled, &context, &mut state.memory)?;
        Ok(rolled)
    }

    /// What a formula can see.
    fn context<'s>(&self, layout: &'s Layout, cash: i64) -> FormulaContext<'s> {
        FormulaContext {
            layout,
            cash,
            bankroll: self.bankroll,
            unit: self.strategy.unit,
            table_min: self.house.min,
            least_payable: 1,
            number: 0,
            flat: 0,
            max_odds: 0,
            money_was_read: false.into(),
        }
    }
}

/// The amount nearest to the one `asked` that a standing bet may change to.
/// A don't bet on its point may only be lowered, and a put bet only raised.
fn allowed_change(layout: &Layout, bet: Bet, number: u8, asked: i64) -> i64 {
    match bet {
        Bet::Line(_) if number != 0 => asked.min(layout.stake(bet, number)),
        Bet::Put(_) => asked.max(layout.stake(bet, number)),
        _ => asked,
    }
}
