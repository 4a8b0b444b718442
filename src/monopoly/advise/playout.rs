//! Plays a position to its end, in one of several scenarios.

use super::Situation;
use crate::monopoly::game::{
    Action, Banker, Bill, Debt, Game, JailChoice, Listener, Move, Reason,
    Refusal, SeatDice, Squares, Trade, TurnStep,
};
use crate::monopoly::{Seat, Square};

/// All that a player does in a turn, but for what the roll brings.
#[derive(Clone, Default, PartialEq)]
pub(super) struct TurnPlan {
    /// Is done before the actions.
    pub jail: Option<JailChoice>,
    pub actions: Vec<Action>,
}

/// How a playout begins. After that, the players decide for themselves.
#[derive(Clone, PartialEq)]
pub(super) enum Scenario {
    /// As the position stands.
    Free,
    /// The advised player follows a plan, and does no more in that turn.
    Plan(TurnPlan),
    /// The bank sells a square.
    Sale { buyer: Seat, square: Square, price: i64 },
    /// The advised player makes a trade, with no say for the partner.
    Trade(Trade),
    /// The advised player and a partner never trade this land.
    Refusal { partner: Seat, land: Squares },
}

impl Situation<'_> {
    /// The scenario in which a trade is refused for good, with every other
    /// trade that its two players could make within its groups.
    pub(super) fn refusal_of(&self, trade: &Trade) -> Scenario {
        let squares = trade.gives.or(trade.gets).iter();
        let groups = squares.map(|s| self.table.board.group_of(s).set);
        let land = groups.fold(Squares::default(), Squares::or);
        Scenario::Refusal { partner: trade.partner, land }
    }

    /// The two scenarios whose difference is what a trade gains.
    pub(super) fn made_and_refused(&self, trade: &Trade) -> [Scenario; 2] {
        [Scenario::Trade(*trade), self.refusal_of(trade)]
    }

    /// Sets up the game with this seed and number, as far as its `scenario`
    /// takes it.
    pub(super) fn begin<L: Listener>(
        &self,
        scenario: &Scenario,
        (seed, number): (u64, u64),
        listener: L,
    ) -> Banker<'_, SeatDice, L> {
        let mut table = self.table.clone();
        if let Scenario::Refusal { partner, land } = *scenario {
            table.refusal = Some(Refusal { seats: [self.seat, partner], land });
        }
        let players = self.players();
        let dice = SeatDice::new(seed, number, self.names.len());
        let game = Game::new(table, dice, listener);
        let mut banker = Banker { game, players };
        if let Some(amount) = self.debt {
            let debt =
                Debt { creditor: self.creditor, amount, reason: Reason::Tax };
            banker.game.impose(Bill::Debt { seat: self.seat, debt });
        }
        match *scenario {
            Scenario::Plan(ref plan) => {
                banker.leave_jail(plan.jail.unwrap_or(JailChoice::Stay));
                for &action in &plan.actions {
                    banker.try_action(self.seat, action, &mut None);
                }
            }
            Scenario::Trade(ref trade) => {
                banker.make(Move::Trade(trade));
            }
            Scenario::Sale { buyer: seat, square, price: amount } => {
                let sale = Bill::Land { seat, square, amount, auctioned: true };
                banker.game.impose(sale);
            }
            Scenario::Free | Scenario::Refusal { .. } => {}
        }
        banker.settle();
        banker
    }

    /// Plays the game with this seed and number, and returns its winner.
    pub(super) fn play_out(
        &self,
        scenario: &Scenario,
        game: (u64, u64),
        listener: impl Listener,
    ) -> Option<Seat> {
        let mut banker = self.begin(scenario, game, listener);
        if let Scenario::Plan(plan) = scenario
            && self.is_on_turn()
        {
            // The plan has already made the turn's other choices.
            banker.take_turn_with(|_, step| {
                step == TurnStep::LeaveJail && plan.jail.is_none()
            });
        }
        banker.play()
    }
}
