//! A strategy at a table: the betting before a roll, and the roll itself.

use super::{BetLine, FormulaContext, SessionError, StakeNotes, Strategy};
use crate::craps::table::{
    Bet, BetOutcomes, House, Layout, Rolled, SEVEN, ShooterPhase, Wager,
};
use crate::craps::{Ending, Plan, limits};
use crate::dice::pair::{Pair, TOTALS};
use crate::text::Result;

/// All that decides what happens next, other than cash and the dice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PlayerState {
    pub layout: Layout,
    memory: Vec<i64>,
}

/// What came of the betting before one roll.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BettingRound {
    /// The least cash that would have made the same bets.
    pub needed: i64,
    pub short: Option<Wager>,
    /// The first bet that the cash covered, but the stop loss did not allow.
    pub barred: Option<Wager>,
    /// Why a player with nothing on the table can make no bet. It is ruin if
    /// the cash covers no wanted bet, or is less than the least bet. It is the
    /// stop loss if the cash covers a bet, but losing it would pass that.
    pub halt: Option<Ending>,
    /// What the bets that went up are expected to lose, less the same for
    /// those that came down.
    pub expected_loss: f64,
    /// Whether a formula read the cash or the profit.
    pub read_money: bool,
}

impl BettingRound {
    pub fn is_in_full(&self) -> bool {
        self.short.is_none() && self.barred.is_none() && self.halt.is_none()
    }
}

/// An amount that a line asked for, and what the table made of it.
pub(super) struct StakeRequest<'a> {
    pub line: &'a BetLine,
    pub asked: i64,
    pub wager: Wager,
}

/// A strategy with a bankroll and a plan, at a table that offers all its bets.
#[derive(Clone)]
pub(crate) struct Bettor<'a> {
    pub strategy: &'a Strategy,
    pub house: &'a House,
    pub bankroll: i64,
    pub plan: Plan,
    /// The cash that a stop loss keeps from being bet.
    pub reserve: i64,
    /// Whether the player stops, as if ruined, on first falling short of any
    /// bet. That measures the chance to run short, and the bankroll that a
    /// session needs.
    pub halts_when_short: bool,
    pub outcomes: BetOutcomes,
    /// The least stake that is paid in full, by kind of bet and by number.
    pub least_payable: Vec<Vec<i64>>,
}

impl<'a> Bettor<'a> {
    /// Seats a `strategy`, unless it has a bet that the table does not take.
    pub fn new(
        strategy: &'a Strategy,
        house: &'a House,
        bankroll: i64,
        plan: Plan,
    ) -> Result<Self, SessionError> {
        strategy.check(house)?;
        let bets = strategy.bets.iter().map(|line| line.bet);
        let mut least_payable = vec![Vec::new(); Strategy::KINDS];
        for line in &strategy.bets {
            least_payable[line.kind] = least_payable_by_number(line.bet, house);
        }
        Ok(Self {
            least_payable,
            strategy,
            house,
            bankroll,
            plan,
            reserve: plan.stop_loss.map_or(0, |loss| (bankroll - loss).max(0)),
            halts_when_short: false,
            outcomes: BetOutcomes::of(bets.filter(|&b| house.offers(b)), house),
        })
    }

    pub fn initial_state(&self) -> PlayerState {
        let memory = self.strategy.first_memory();
        PlayerState { layout: Layout::default(), memory }
    }

    /// Cash plus chips, less the bankroll.
    pub fn profit(&self, state: &PlayerState, cash: i64) -> i64 {
        cash + state.layout.chips() - self.bankroll
    }

    pub fn cash(&self, state: &PlayerState, profit: i64) -> i64 {
        self.bankroll + profit - state.layout.chips()
    }

    pub fn check_profit(&self, profit: i64) -> Result<(), SessionError> {
        if profit + self.bankroll > limits::DOLLARS {
            return Err(SessionError::Overflow(self.strategy.name.clone()));
        }
        Ok(())
    }

    pub fn leaves(
        &self,
        state: &PlayerState,
        profit: i64,
        peak_profit: i64,
    ) -> Result<bool> {
        let Some(when) = &self.strategy.leave_when else { return Ok(false) };
        let cash = self.cash(state, profit);
        let context =
            FormulaContext { peak_profit, ..self.context(&state.layout, cash) };
        Ok(context.value(when, &state.memory)? != 0)
    }

    /// Makes the bets that the strategy wants, and `notes` any stakes that
    /// the table adjusts.
    pub fn bet(
        &self,
        state: &mut PlayerState,
        cash: &mut i64,
        mut notes: Option<&mut StakeNotes>,
    ) -> Result<BettingRound> {
        let before = *cash;
        let was_empty = state.layout.wagers.is_empty();
        let mut betting = BettingRound::default();
        let mut settled = [0_u16; Strategy::KINDS];
        for line in &self.strategy.bets {
            let mut open =
                line.open_numbers(&state.layout) & !settled[line.kind];
            while open != 0 {
                let number = open.trailing_zeros() as u8;
                open &= open - 1;
                let Some(request) =
                    self.request(line, number, state, *cash, &mut betting)?
                else {
                    continue;
                };
                settled[line.kind] |= 1 << number;
                self.put_up(
                    request.wager,
                    &mut state.layout,
                    cash,
                    &mut betting,
                );
                betting.needed = betting.needed.max(before - *cash);
                if let Some(notes) = &mut notes {
                    notes.record(request, self.house);
                }
            }
        }
        if was_empty && state.layout.wagers.is_empty() {
            self.check_halt(*cash, &mut betting);
        }
        if self.halts_when_short && betting.short.is_some() {
            betting.halt = Some(Ending::Ruined);
        }
        Ok(betting)
    }

    /// Records why a round of `betting` left the table empty, unless the
    /// player is only waiting.
    fn check_halt(&self, cash: i64, betting: &mut BettingRound) {
        let least = self.least_bet();
        betting.needed = betting.needed.max(least);
        let is_barred = betting.barred.is_some();
        if cash < least || betting.short.is_some() && !is_barred {
            betting.halt = Some(Ending::Ruined);
        } else if cash - self.reserve < least || is_barred {
            betting.halt = Some(Ending::StopLoss);
        }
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
        betting: &mut BettingRound,
    ) -> Result<Option<StakeRequest<'l>>> {
        if line.point.is_some_and(|point| point != state.layout.point) {
            return Ok(None);
        }
        let mut context =
            FormulaContext { number, ..self.context(&state.layout, cash) };
        context.least_payable =
            self.least_payable[line.kind][usize::from(number)];
        let (least, most) = if let Bet::Odds(flat) = line.bet {
            context.flat = state.layout.flat(flat, number);
            context.max_odds = self.house.max_odds(flat, number, context.flat);
            (0, context.max_odds)
        } else {
            self.house.limits(line.bet)
        };
        let holds = context.holds(&line.when, &state.memory)?;
        let asked = holds.then(|| context.value(&line.amount, &state.memory));
        betting.read_money |= context.money_was_read.get();
        let Some(asked) = asked else { return Ok(None) };
        let asked = allowed_change(&state.layout, line.bet, number, asked?);
        let stake = if asked <= 0 {
            0
        } else if asked < least {
            Wager::raised_stake(line.bet, self.house)
        } else {
            asked.min(most)
        };
        let mut wager = Wager::new(line.bet, number, stake);
        wager.working = line.working;
        Ok(Some(StakeRequest { line, asked: asked.max(0), wager }))
    }

    /// Puts up a wager, if the cash covers it and the stop loss allows. If
    /// not, a bet that is there already keeps its stake.
    fn put_up(
        &self,
        mut wager: Wager,
        layout: &mut Layout,
        cash: &mut i64,
        betting: &mut BettingRound,
    ) {
        // Most wagers stand already. A line bet may still have odds to lower.
        if layout.wagers.contains(&wager) && !matches!(wager.bet, Bet::Line(_))
        {
            return;
        }
        let standing = layout.stake(wager.bet, wager.number);
        let cost = |stake| self.house.cost(wager.bet, stake);
        let extra = || cost(wager.stake) - cost(standing);
        if wager.stake > limits::DOLLARS || extra() > *cash {
            betting.short.get_or_insert(wager);
            wager.stake = standing;
        } else if extra() > *cash - self.reserve {
            betting.barred.get_or_insert(wager);
            wager.stake = standing;
        }
        let before = self.expected_loss_with(wager, layout);
        *cash -= layout.put(wager, self.house);
        betting.expected_loss +=
            self.expected_loss_with(wager, layout) - before;
    }

    /// The expected loss of the chips that stand on the bet and number of this
    /// `wager`, with any odds behind them.
    fn expected_loss_with(&self, wager: Wager, layout: &Layout) -> f64 {
        let is_linked = |other: &&Wager| {
            let is_odds = matches!((wager.bet, other.bet),
                (Bet::Line(line), Bet::Odds(backed)) if line == backed);
            other.number == wager.number && (other.bet == wager.bet || is_odds)
        };
        self.expected_loss(layout.wagers.iter().filter(is_linked))
    }

    pub fn expected_loss<'w>(
        &self,
        wagers: impl Iterator<Item = &'w Wager>,
    ) -> f64 {
        wagers.map(|&w| self.outcomes.expected_loss(w, self.house)).sum()
    }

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

    pub(super) fn context<'s>(
        &'s self,
        layout: &'s Layout,
        cash: i64,
    ) -> FormulaContext<'s> {
        FormulaContext {
            layout,
            cash,
            player: self,
            peak_profit: 0,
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

/// The least stake that a bet pays in full, by the number that it is on. Only
/// odds depend on that.
fn least_payable_by_number(bet: Bet, house: &House) -> Vec<i64> {
    let on = |number| Wager::new(bet, number, 0).unit(house);
    let can_be_point = |number| TOTALS.contains(&number) && number != SEVEN;
    let numbers = 0..=*TOTALS.end();
    match bet {
        Bet::Odds(_) => {
            numbers.map(|n| if can_be_point(n) { on(n) } else { 1 }).collect()
        }
        _ => vec![on(0); numbers.len()],
    }
}
