//! Which moves are legal, and the one function that applies a move.

use super::{Action, Bill, Game, GameDice, Listener, Move, Phase, Task, Trade};
use crate::monopoly::Seat;

impl<D: GameDice, L: Listener> Game<'_, D, L> {
    #[inline(always)]
    pub fn allows(&self, decision: Move) -> bool {
        let table = &self.table;
        let turn = table.turn;
        let is_free = self.waiting.is_none();
        let is_rolling = is_free && self.may_roll;
        match (decision, &self.waiting) {
            (Move::Roll, _) => is_rolling,
            (Move::EndTurn, _) => is_free && !self.may_roll,
            (Move::PayFine, _) => is_rolling && table.may_pay_fine(turn),
            (Move::UseCard, _) => {
                is_rolling
                    && table.seats[turn].token.jailed.is_some()
                    && table.first_jail_card(turn).is_some()
            }
            (Move::Deal(seat, action), None) => table.allows(seat, action),
            (Move::Deal(seat, action), Some(Phase::Raise(bill))) => {
                seat == bill.due().0
                    && action.raises_cash()
                    && table.allows(seat, action)
            }
            (Move::Trade(trade), None) => table.allows_trade(trade),
            (Move::AuctionBuilding(bids), None) => self.allows_bids(bids),
            (Move::Advance(steps), Some(Phase::ChooseMove(choice))) => {
                choice.distances(table.deeds.len()).contains(&steps)
            }
            (Move::Bid(limit), Some(Phase::Bid { seat, .. })) => {
                (0..=table.can_raise(*seat)).contains(&limit)
            }
            (Move::Accept | Move::Decline, Some(phase)) => {
                self.allows_answer(phase, decision == Move::Accept)
            }
            _ => false,
        }
    }

    /// Whether a phase takes this answer: it asks yes or no, and a yes is
    /// affordable.
    fn allows_answer(&self, phase: &Phase, accepts: bool) -> bool {
        let table = &self.table;
        let can_accept = match *phase {
            Phase::Buy { square } => {
                table.can_raise(table.turn) >= table.board.land[square].price
            }
            Phase::Inherit { seat, square } => {
                table.allows(seat, Action::Lift(square))
            }
            _ => return false,
        };
        can_accept || !accepts
    }

    /// Every legal move, except trades, building auctions and bids above 0,
    /// which are too many to list. The list is empty only once the game is
    /// over.
    pub fn moves(&self) -> Vec<Move<'static>> {
        let mut moves = vec![
            Move::Roll,
            Move::EndTurn,
            Move::Decline,
            Move::Bid(0),
            Move::Accept,
            Move::PayFine,
            Move::UseCard,
        ];
        if let Some(Phase::ChooseMove(choice)) = self.waiting {
            let distances = choice.distances(self.table.deeds.len());
            moves.extend(distances.into_iter().map(Move::Advance));
        }
        for (square, deed) in self.table.deeds.iter_enumerated() {
            let Some(seat) = deed.owner() else { continue };
            let kinds =
                [Action::Mortgage, Action::Sell, Action::Lift, Action::Build];
            moves.extend(kinds.map(|kind| Move::Deal(seat, kind(square))));
        }
        moves.retain(|&decision| self.allows(decision));
        moves
    }

    /// Makes a move and plays on to the next decision. Returns false, with
    /// nothing changed, if the move is illegal.
    #[inline(always)]
    pub fn apply(&mut self, decision: Move) -> bool {
        if !self.allows(decision) {
            return false;
        }
        match decision {
            Move::Roll => self.roll(),
            Move::EndTurn => self.end_turn(),
            Move::PayFine => self.charge_fine(),
            Move::UseCard => self.use_jail_card(),
            Move::Deal(seat, action) => self.deal(seat, action),
            Move::Trade(trade) => self.trade(trade),
            Move::AuctionBuilding(bids) => self.auction_building(bids),
            Move::Advance(_) | Move::Bid(_) | Move::Accept | Move::Decline => {
                self.answer(decision);
            }
        }
        self.play_on();
        true
    }

    /// Presents a bill that the play did not lead to, in order to see what
    /// follows. It is ignored if the game is waiting for an answer, or if it is
    /// for a purchase that cannot be paid for.
    pub fn impose(&mut self, bill: Bill) {
        let (seat, amount) = bill.due();
        let is_debt = matches!(bill, Bill::Debt { .. });
        let can_pay = is_debt || self.table.can_raise(seat) >= amount;
        if self.waiting.is_none() && can_pay {
            self.present(bill);
            self.play_on();
        }
    }

    fn answer(&mut self, decision: Move) {
        let accepts = decision == Move::Accept;
        match (self.waiting.take(), decision) {
            (Some(Phase::ChooseMove(choice)), Move::Advance(steps)) => {
                self.advance(steps, choice.throw);
            }
            (Some(Phase::Bid { seat, square }), Move::Bid(limit)) => {
                self.take_bid(seat, square, limit);
            }
            (Some(Phase::Buy { square }), _) if accepts => self.buy(square),
            (Some(Phase::Buy { square }), _) => self.open_auction(square),
            (Some(Phase::Inherit { seat, square }), _) if accepts => {
                self.deal(seat, Action::Lift(square));
            }
            (Some(Phase::Inherit { seat, square }), _) => {
                self.charge_interest(seat, square);
            }
            _ => unreachable!("the move was checked against the phase"),
        }
    }

    /// Deals with the bank, and pays a waiting bill as soon as the cash covers
    /// it.
    #[inline(always)]
    fn deal(&mut self, seat: Seat, action: Action) {
        self.table.deal(seat, action, |table, event| {
            self.listener.on_event(table, seat, event);
        });
        if let Some(Phase::Raise(bill)) = &self.waiting
            && self.table.seats[seat].cash() >= bill.due().1
        {
            self.pay_raised(*bill);
        }
    }

    #[inline(never)]
    fn pay_raised(&mut self, bill: Bill) {
        self.waiting = None;
        self.pay(bill);
    }

    /// Cash is raised after the land has changed hands, so that the new land
    /// can be mortgaged for it, and before any interest is due.
    fn trade(&mut self, trade: &Trade) {
        self.table.exchange(trade, |table, seat, event| {
            self.listener.on_event(table, seat, event);
        });
        self.receive(trade.partner, trade.gives);
        self.receive(trade.proposer, trade.gets);
        let (seat, to, amount) = trade.payment();
        if amount > 0 {
            self.present(Bill::Trade { seat, to, amount });
        }
    }

    #[inline(always)]
    fn play_on(&mut self) {
        let has_bankrupt = self.table.seats[self.table.turn].is_out;
        if !self.tasks.is_empty() || has_bankrupt || self.table.is_won() {
            self.do_tasks();
        }
    }

    /// Does the tasks, and then ends the turn of a bankrupt or a winner.
    #[inline(never)]
    fn do_tasks(&mut self) {
        while self.waiting.is_none() && !self.table.is_won() {
            let Some(task) = self.tasks.pop() else { break };
            self.do_task(task);
        }
        if self.waiting.is_none() && !self.is_playing(self.table.turn) {
            self.end_turn();
        }
    }

    /// Skips a task whose player has gone bankrupt since it was queued.
    fn do_task(&mut self, task: Task) {
        let is_moving = self.is_playing(self.table.turn);
        match task {
            Task::Charge { seat, debt } => {
                let is_owed = debt.creditor.is_none_or(|c| self.is_playing(c));
                if is_owed && self.is_playing(seat) {
                    self.charge(seat, debt);
                }
            }
            Task::Follow { moved, throw } if is_moving => {
                self.follow(moved, throw);
            }
            Task::MrMonopoly { throw } if is_moving => {
                self.move_mr_monopoly(throw)
            }
            Task::Receive { seat, mortgaged } if self.is_playing(seat) => {
                self.check_interest(seat, mortgaged);
            }
            Task::Inherit { seat, square } if self.is_playing(seat) => {
                self.waiting = Some(Phase::Inherit { seat, square });
            }
            Task::Auction { square } => self.open_auction(square),
            _ => {}
        }
    }

    /// Passes the turn on, and ends the round or the game where that is due.
    #[inline(always)]
    fn end_turn(&mut self) {
        let next = self.table.seat_after(self.table.turn);
        let is_won = self.table.is_won();
        if next <= self.table.turn || is_won {
            self.listener.on_round_end(&self.table);
            if is_won || self.table.round >= self.table.last_round {
                return self.end_game();
            }
            self.table.round += 1;
        }
        self.table.turn = next;
        self.may_roll = true;
    }

    /// Names the winner: the last one left, or by a house rule the richest.
    #[cold]
    fn end_game(&mut self) {
        let table = &self.table;
        let mut winner = None;
        if table.is_won() {
            winner = table.players_left().next();
        } else if table.board.rules.house.richest_wins {
            let tied = table.richest();
            winner = Some(tied[self.dice.draw(tied.len())]);
        }
        self.tasks.clear();
        self.waiting = Some(Phase::Over { winner });
        self.listener.on_game_end(&self.table, winner);
    }
}
