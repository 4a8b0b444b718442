//! A roll: Jail, the Speed Die, the move, the cards, and what each square does
//! to the player on turn.

use super::state::MoveChoice;
use super::{
    Debt, Event, Exit, Game, GameDice, HOTEL, Income, JailCard, Listener,
    Phase, Reason, SpeedDie, Task,
};
use crate::monopoly::limits::BOARD_DICE;
use crate::monopoly::rules::{
    CardMoney, CardMove, JailPolicy, Rent, Throw, Token, TokenMove,
};
use crate::monopoly::{Seat, Square};

/// The most cards that one roll draws. A deck that is cycled, unlike one
/// drawn from at random, could send a token round forever.
const MOST_DRAWS: usize = 100;

impl<D: GameDice, L: Listener> Game<'_, D, L> {
    /// Rolls once, and follows it through as far as the next decision.
    pub(super) fn roll(&mut self) {
        let rules = self.table.board.rules;
        let seat = self.table.turn;
        let mut thrown = [0; BOARD_DICE];
        let faces = &mut thrown[..rules.dice];
        self.dice.throw(seat, rules.sides, faces);
        let throw = Throw::of(faces);
        let from = self.table.seats[seat].token;
        if rules.house.speed_die
            && self.table.seats[seat].has_passed_go
            && from.jailed.is_none()
        {
            return self.roll_speed_die(thrown, throw);
        }
        self.emit(seat, Event::Roll(faces, None));
        let moved = self.plan_move(throw);
        if from.jailed.is_some() {
            return self.try_for_double(moved, throw);
        }
        self.follow(moved, throw);
    }

    /// Where a throw takes the token. Also sets whether it earns another roll.
    #[inline(always)]
    fn plan_move(&mut self, throw: Throw) -> TokenMove {
        let rules = self.table.board.rules;
        let from = self.table.seats[self.table.turn].token;
        // Whoever is still in Jail has chosen to throw for a double.
        let moved = rules.throw(from, throw, JailPolicy::Stay);
        self.may_roll =
            rules.rolls_again(from, throw, moved.token, JailPolicy::Stay);
        moved
    }

    /// Throws the Speed Die beside the ordinary `faces`, and moves by them all.
    #[inline(never)]
    fn roll_speed_die(&mut self, faces: [u32; BOARD_DICE], mut throw: Throw) {
        let seat = self.table.turn;
        let mut third = [0];
        self.dice.throw(seat, SpeedDie::FACES.len() as u32, &mut third);
        let face = SpeedDie::FACES[third[0] as usize - 1];
        let ordinary = &faces[..self.table.board.rules.dice];
        self.emit(seat, Event::Roll(ordinary, Some(face)));
        if let SpeedDie::Number(number) = face {
            throw.total += number as usize;
            if throw.double && number == faces[0] {
                self.may_roll = false;
                self.table.seats[seat].token.doubles = 0;
                let choice = MoveChoice { throw, bus: None };
                self.waiting = Some(Phase::ChooseMove(choice));
                return;
            }
        }
        let moved = self.plan_move(throw);
        if face == SpeedDie::Bus && moved.arrival.is_some() {
            return self.take_bus(faces, throw);
        }
        if face == SpeedDie::MrMonopoly {
            self.tasks.push(Task::MrMonopoly { throw });
        }
        self.follow(moved, throw);
    }

    /// Counts any double, and waits for the player to choose among the `faces`.
    fn take_bus(&mut self, faces: [u32; BOARD_DICE], throw: Throw) {
        let rules = self.table.board.rules;
        let token = &mut self.table.seats[self.table.turn].token;
        let is_counted = throw.double && rules.jail_after > 0;
        token.doubles = if is_counted { token.doubles + 1 } else { 0 };
        self.may_roll = rules.roll_again && throw.double;
        self.waiting =
            Some(Phase::ChooseMove(MoveChoice { throw, bus: Some(faces) }));
    }

    /// Moves the token by so many `steps`. The `throw` still sets a utility's
    /// rent.
    pub(super) fn advance(&mut self, steps: usize, throw: Throw) {
        let token = self.table.seats[self.table.turn].token;
        self.follow(self.table.board.rules.forward(token, steps), throw);
    }

    /// Mr. Monopoly's second move: to the bank's next property or, if it has
    /// none, to the next rent.
    pub(super) fn move_mr_monopoly(&mut self, throw: Throw) {
        let table = &self.table;
        let Token { square, jailed, .. } = table.seats[table.turn].token;
        let size = table.deeds.len();
        let ahead = |steps: &usize| square.ahead(*steps, size);
        let for_sale = (1..=size).find(|steps| table.is_for_sale(ahead(steps)));
        let owes = |steps: &usize| table.landlord(ahead(steps), table.turn);
        let rented = || (1..=size).find(|steps| owes(steps).is_some());
        if jailed.is_none()
            && let Some(steps) = for_sale.or_else(rented)
        {
            self.advance(steps, throw);
        }
    }

    /// Follows a throw from Jail, which frees by a double or as the last try.
    #[inline(never)]
    fn try_for_double(&mut self, moved: TokenMove, throw: Throw) {
        let seat = self.table.turn;
        if moved.arrival.is_none() {
            self.table.seats[seat].token = moved.token;
            return;
        }
        self.tasks.push(Task::Follow { moved, throw });
        if throw.double {
            self.release(seat, Exit::Double);
        } else if self.table.first_jail_card(seat).is_some() {
            self.use_jail_card();
        } else {
            self.charge_fine();
        }
    }

    /// Charges the fine, whose payment frees the player.
    pub(super) fn charge_fine(&mut self) {
        let seat = self.table.turn;
        let amount = self.table.board.rules.amounts.jail_fine;
        if amount == 0 {
            return self.release(seat, Exit::Fine);
        }
        let debt = Debt { creditor: None, amount, reason: Reason::Fine };
        self.charge(seat, debt);
    }

    pub(super) fn use_jail_card(&mut self) {
        self.return_jail_card(self.table.turn);
        self.release(self.table.turn, Exit::Card);
    }

    pub(super) fn release(&mut self, seat: Seat, exit: Exit) {
        self.table.seats[seat].token.jailed = None;
        self.emit(seat, Event::Leave(exit));
    }

    /// Puts a player's first jail card under its deck. Returns false if they
    /// hold none.
    pub(super) fn return_jail_card(&mut self, seat: Seat) -> bool {
        let Some(index) = self.table.first_jail_card(seat) else {
            return false;
        };
        let JailCard { deck, index, .. } = self.table.jail_cards.remove(index);
        self.decks[usize::from(deck)].push_back(index);
        true
    }

    /// Makes a move, and then the move of each card that it leads to.
    #[inline(always)]
    pub(super) fn follow(&mut self, mut moved: TokenMove, throw: Throw) {
        let seat = self.table.turn;
        for _ in 0..MOST_DRAWS {
            self.make_move(seat, &moved);
            if moved.token.jailed.is_some() {
                self.may_roll = false;
                return self.emit(seat, Event::Jail);
            }
            let Some(deck) = moved.draw else {
                return self.land(seat, moved.rent, throw);
            };
            match self.draw_card(seat, deck) {
                Some(onward) => moved = onward,
                None => return,
            }
        }
    }

    /// Moves the token, and pays a salary each time that it reaches Go.
    #[inline(always)]
    fn make_move(&mut self, seat: Seat, moved: &TokenMove) {
        let rules = self.table.board.rules;
        self.table.seats[seat].token = moved.token;
        let Some(square) = moved.arrival else { return };
        let square = Square(square.into());
        self.emit(seat, Event::Move(square));
        for _ in 0..moved.laps {
            self.table.seats[seat].has_passed_go = true;
            self.collect(seat, rules.amounts.salary, Income::Salary);
        }
        if rules.house.double_go && moved.laps > 0 && square == Square::GO {
            self.collect(seat, rules.amounts.salary, Income::DoubleGo);
        }
    }

    /// Does what the square that a token rests on calls for.
    #[inline(always)]
    fn land(&mut self, seat: Seat, terms: Rent, throw: Throw) {
        let board = self.table.board;
        let square = self.table.seats[seat].token.square;
        if self.table.deeds[square].owner().is_some() {
            self.charge_rent(seat, square, terms, throw);
        } else if board.is_property(square) {
            if self.table.may_buy(seat) {
                self.waiting = Some(Phase::Buy { square });
            }
        } else {
            if self.table.jackpot > 0
                && board.rules.free_parking == Some(square)
            {
                let amount = self.table.jackpot;
                self.table.jackpot = board.rules.house.jackpot_seed();
                self.collect(seat, amount, Income::Jackpot);
            }
            let amount = self.table.tax_due(seat, square);
            let debt = Debt { creditor: None, amount, reason: Reason::Tax };
            self.charge(seat, debt);
        }
    }

    #[inline(always)]
    fn charge_rent(
        &mut self,
        seat: Seat,
        square: Square,
        terms: Rent,
        mut throw: Throw,
    ) {
        let Some(owner) = self.table.landlord(square, seat) else { return };
        if let Rent::DiceTimes(_) = terms {
            let rules = self.table.board.rules;
            let mut faces = [0; BOARD_DICE];
            let faces = &mut faces[..rules.dice];
            self.dice.throw(seat, rules.sides, faces);
            self.emit(seat, Event::Throw(faces));
            throw = Throw::of(faces);
        }
        let amount = self.table.rent_due(square, terms, throw.total as i64);
        let reason = Reason::Rent { square };
        self.charge(seat, Debt { creditor: Some(owner), amount, reason });
    }

    /// Draws the top card and settles its money. Returns its move, if it has
    /// one.
    #[inline(never)]
    fn draw_card(&mut self, seat: Seat, deck: u8) -> Option<TokenMove> {
        let rules = self.table.board.rules;
        let index = self.decks[usize::from(deck)].pop_front()?;
        let card = rules.deck(deck).cards[usize::from(index)];
        if card.money == CardMoney::JailCard {
            self.table.jail_cards.push(JailCard { deck, index, holder: seat });
        } else {
            self.decks[usize::from(deck)].push_back(index);
        }
        self.emit(seat, Event::Card { deck, index: index.into() });
        self.settle_card(seat, card.money);
        let token = self.table.seats[seat].token;
        (card.action != CardMove::Stay).then(|| rules.card(token, card))
    }

    fn settle_card(&mut self, seat: Seat, money: CardMoney) {
        let debt =
            |creditor, amount| Debt { creditor, amount, reason: Reason::Card };
        let seats = self.table.seats.len();
        let last_first = (seat.0 + 1..seats).chain(0..seat.0).rev().map(Seat);
        match money {
            CardMoney::None | CardMoney::JailCard => {}
            CardMoney::Collect(amount) => {
                self.collect(seat, amount, Income::Card)
            }
            CardMoney::Pay(amount) => self.charge(seat, debt(None, amount)),
            CardMoney::Repairs { house, hotel } => {
                let cost =
                    |square: Square| match self.table.deeds[square].buildings {
                        HOTEL => hotel,
                        houses => house * i64::from(houses),
                    };
                let amount = self.table.seats[seat].land.iter().map(cost).sum();
                self.charge(seat, debt(None, amount));
            }
            CardMoney::PayEach(amount) => {
                self.tasks.extend(last_first.map(|other| Task::Charge {
                    seat,
                    debt: debt(Some(other), amount),
                }));
            }
            CardMoney::CollectFromEach(amount) => {
                let debt = debt(Some(seat), amount);
                let charge = |other| Task::Charge { seat: other, debt };
                self.tasks.extend(last_first.map(charge));
            }
        }
    }
}
