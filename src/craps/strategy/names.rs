//! The names that a strategy's formulas can read.

use std::cell::Cell;

use super::Bettor;
use super::formula::Formula;
use super::selection::BetSelection;
use crate::craps::table::{Bet, Layout, Line, Rolled};
use crate::text::{Diagnostic, Result};

/// The table and the money, as a formula sees them.
pub(super) struct FormulaContext<'a> {
    pub player: &'a Bettor<'a>,
    pub layout: &'a Layout,
    pub cash: i64,
    /// For `leave_when`: the highest profit after any roll, and at least 0.
    pub peak_profit: i64,
    /// The least stake that the line's bet pays in full.
    pub least_payable: i64,
    /// For a line of odds: the point, the flat bet on it and the limit.
    pub number: u8,
    pub flat: i64,
    pub max_odds: i64,
    /// Set once a formula has read the cash or the profit.
    pub money_was_read: Cell<bool>,
}

impl FormulaContext<'_> {
    pub fn value(&self, formula: &Formula, memory: &[i64]) -> Result<i64> {
        let source = &self.player.strategy.source;
        let value = formula.term.value(self, memory);
        value.map_err(|cause| Diagnostic::at(source, formula.line, cause))
    }

    /// Whether a condition holds, as one that is left out does.
    pub fn holds(
        &self,
        when: &Option<Formula>,
        memory: &[i64],
    ) -> Result<bool> {
        when.as_ref()
            .map_or(Ok(true), |when| Ok(self.value(when, memory)? != 0))
    }

    fn read_cash(&self) -> i64 {
        self.money_was_read.set(true);
        self.cash
    }
}

/// A variable that is read from the table or the cash as they are now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TableVariable {
    Point,
    Cash,
    Profit,
    PeakProfit,
    Bankroll,
    Unit,
    TableMin,
    Count(Line),
    Stake(BetSelection),
    Number,
    Flat,
    MaxOdds,
}

impl TableVariable {
    pub fn read(self, context: &FormulaContext) -> i64 {
        let FormulaContext { player, layout, .. } = context;
        match self {
            Self::Point => layout.point.into(),
            Self::Cash => context.read_cash(),
            Self::Profit => {
                context.read_cash() + layout.chips() - player.bankroll
            }
            Self::PeakProfit => context.peak_profit,
            Self::Bankroll => player.bankroll,
            Self::Count(line) => {
                layout.wagers_on(Bet::Line(line)).count() as i64
            }
            Self::Unit => player.strategy.unit,
            Self::TableMin => player.house.min,
            Self::Stake(bets) => {
                let wagers = layout.wagers.iter();
                let wagers = wagers.filter(|w| bets.includes(w, layout.point));
                wagers.map(|wager| wager.stake).sum()
            }
            Self::Number => context.number.into(),
            Self::Flat => context.flat,
            Self::MaxOdds => context.max_odds,
        }
    }
}

/// A variable about past rolls, which is kept in the strategy's memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum HistoryVariable {
    Total,
    /// On some bets, or on all.
    Won(Option<BetSelection>),
    Lost(Option<BetSelection>),
    /// The chips on a bet that were won, lost or pushed.
    Decided(BetSelection),
    PointMade,
    SevenOut,
    NewShooter,
    Rolls,
    ShooterRolls,
    Shooters,
}

impl HistoryVariable {
    pub fn at_first(self) -> i64 {
        (self == Self::NewShooter).into()
    }

    /// Whether the next value builds on the last.
    pub fn accumulates(self) -> bool {
        matches!(self, Self::Rolls | Self::ShooterRolls | Self::Shooters)
    }

    pub fn after(self, before: i64, rolled: &Rolled) -> i64 {
        let decided = |bets: Option<BetSelection>| {
            rolled.decisions.iter().filter(move |decision| {
                bets.is_none_or(|bets| bets.includes(&decision.wager, 0))
            })
        };
        let nets = |bets| decided(bets).map(|decision| decision.net);
        match self {
            Self::Total => rolled.total.into(),
            Self::Won(bet) => nets(bet).map(|net| net.max(0)).sum(),
            Self::Lost(bet) => nets(bet).map(|net| -net.min(0)).sum(),
            Self::Decided(bets) => {
                decided(Some(bets)).map(|d| d.wager.stake).sum()
            }
            Self::PointMade => rolled.point_made.into(),
            Self::SevenOut | Self::NewShooter => rolled.seven_out.into(),
            Self::ShooterRolls if rolled.seven_out => 0,
            Self::Rolls | Self::ShooterRolls => before + 1,
            Self::Shooters => before + i64::from(rolled.seven_out),
        }
    }
}

/// The built-in variables. A counter of the same name hides one.
pub(super) const TABLE_NAMES: [(&str, TableVariable); 12] = [
    ("point", TableVariable::Point),
    ("cash", TableVariable::Cash),
    ("profit", TableVariable::Profit),
    ("peak_profit", TableVariable::PeakProfit),
    ("bankroll", TableVariable::Bankroll),
    (UNIT, TableVariable::Unit),
    ("table_min", TableVariable::TableMin),
    ("come_bets", TableVariable::Count(Line::Come)),
    ("dont_come_bets", TableVariable::Count(Line::DontCome)),
    ("number", TableVariable::Number),
    ("flat", TableVariable::Flat),
    ("max_odds", TableVariable::MaxOdds),
];
pub(super) const HISTORY_NAMES: [(&str, HistoryVariable); 9] = [
    ("total", HistoryVariable::Total),
    ("won", HistoryVariable::Won(None)),
    ("lost", HistoryVariable::Lost(None)),
    ("point_made", HistoryVariable::PointMade),
    ("seven_out", HistoryVariable::SevenOut),
    ("new_shooter", HistoryVariable::NewShooter),
    ("rolls", HistoryVariable::Rolls),
    ("shooter_rolls", HistoryVariable::ShooterRolls),
    ("shooters", HistoryVariable::Shooters),
];

pub(super) const UNIT: &str = "unit";
