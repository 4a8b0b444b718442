//! Plays a position to its end, from one of several starts.

use super::Situation;
use crate::monopoly::game::{
    Action, Banker, Bill, Debt, Game, JailChoice, Listener, Move, Reason,
    Refusal, SeatDice, Squares, Trade, TurnStep,
};
use crate::monopoly::ids::{Seat, Square};

/// All that a player does in a turn, but for what the roll brings.
#[derive(Clone, Default, PartialEq)]
pub(super) struct TurnPlan {
    /// Is done before the actions.
    pub jail: Option<JailChoice>,
    pub actions: Vec<Action>,
}

pub(super) type Playout<'a, L> = Banker<'a, SeatDice, L>;

/// How a playout begins. After that, the players decide for themselves.
#[derive(Clone, PartialEq)]
pub(super) enum Scenario {
    /// As the position stands.
    Free,
    /// The advised player follows a plan, and does no more in that turn.
    Plan(TurnPlan),
    /// The bank sells a square.
    Sale {
        buyer: Seat,
        square: Square,
        price: i64,
    },
    Trade(Trade),
    /// The advised player and a partner never trade this land.
    Refusal {
        partner: Seat,
        land: Squares,
    },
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

    /// Sets up the game with this seed and number, as far as its `scenario`
    /// takes it.
    pub(super) fn begin<L: Listener>(
        &self,
        scenario: &Scenario,
        (seed, number): (u64, u64),
        listener: L,
    ) -> Playout<'_, L> {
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
            Scenario::Plan(ref plan) => self.follow(plan, &mut banker),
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

    /// Makes the moves of a plan, up to the roll.
    fn follow(&self, plan: &TurnPlan, banker: &mut Playout<impl Listener>) {
        banker.leave_jail(plan.jail.unwrap_or(JailChoice::Stay));
        for &action in &plan.actions {
            banker.try_action(self.seat, action, &mut None);
        }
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
