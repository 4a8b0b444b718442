//! Runs a game: asks each player for its decisions, and applies them.

use super::{
    Action, Building, BuildingBids, Demand, Game, GameDice, HOTEL, JailChoice,
    Listener, MOST_OFFERS, MOST_PLAYERS, Move, Phase, Player, Trade,
};
use crate::monopoly::limits::SQUARES;
use crate::monopoly::{BySeat, Seat, Square};

/// Stops a player who would deal forever. Building up the largest board takes
/// fewer actions.
const MOST_ACTIONS: usize = SQUARES * (HOTEL as usize + 2);

pub(crate) type Players<'a> = BySeat<Box<dyn Player<'a> + 'a>>;

/// The points in a turn at which its player acts unprompted, in their order.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TurnStep {
    LeaveJail,
    Trade,
    Build,
}

pub(crate) struct Banker<'a, D, L, P: ?Sized = dyn Player<'a> + 'a> {
    pub game: Game<'a, D, L>,
    pub players: BySeat<Box<P>>,
}

impl<'a, D: GameDice, L: Listener, P: Player<'a> + ?Sized> Banker<'a, D, L, P> {
    /// Plays to the end, and gives the winner if there is one.
    pub fn play(&mut self) -> Option<Seat> {
        while !self.game.is_over() {
            self.take_turn();
        }
        self.game.winner()
    }

    /// Plays the rest of a turn: Jail, the rolls, a trade, and then building.
    #[inline(always)]
    pub fn take_turn(&mut self) {
        self.take_turn_with(|_, _| true);
    }

    /// Plays the rest of a turn, and calls `before` ahead of each step at which
    /// the player has a say. That may make moves of its own, and returns
    /// whether the player is still to be asked.
    #[inline(always)]
    pub fn take_turn_with(
        &mut self,
        mut before: impl FnMut(&mut Self, TurnStep) -> bool,
    ) {
        let seat = self.game.table.turn;
        if self.game.table.seats[seat].token.jailed.is_some()
            && before(self, TurnStep::LeaveJail)
        {
            self.offer_release();
        }
        while self.game.table.turn == seat && self.make(Move::Roll) {}
        if self.is_ending(seat) && before(self, TurnStep::Trade) {
            self.negotiate(seat);
        }
        if self.is_ending(seat)
            && before(self, TurnStep::Build)
            && let Some(action) =
                self.players[seat].next_action(&self.game.table)
        {
            self.deal_with_bank(seat, action);
        }
        self.game.apply(Move::EndTurn);
    }

    /// Whether a seat is still on turn, and has no roll left.
    #[inline(always)]
    fn is_ending(&self, seat: Seat) -> bool {
        self.game.table.turn == seat && self.game.allows(Move::EndTurn)
    }

    /// Makes a move if it is legal, and returns whether it was. The players
    /// then make every decision that it leads to.
    #[inline(always)]
    pub fn make(&mut self, decision: Move) -> bool {
        let is_legal = self.game.apply(decision);
        if self.game.waiting.is_some() {
            self.settle();
        }
        is_legal
    }

    /// Asks the players until the game waits for a roll or the end of a turn,
    /// or is over. An illegal answer is replaced by the first legal move.
    #[inline(never)]
    pub fn settle(&mut self) {
        while let Some(answer) = self.ask() {
            if !self.game.apply(answer) {
                self.game.apply(self.game.moves()[0]);
            }
        }
    }

    /// Asks the player for whom the game waits. `None` if it waits for nobody's
    /// answer.
    #[inline(always)]
    fn ask(&mut self) -> Option<Move<'static>> {
        let table = &self.game.table;
        let turn = table.turn;
        let answer = |yes| if yes { Move::Accept } else { Move::Decline };
        Some(match self.game.phase() {
            Phase::Roll | Phase::End | Phase::Over { .. } => return None,
            Phase::Buy { square } => {
                answer(self.players[turn].buys(table, square))
            }
            Phase::Inherit { seat, square } => {
                answer(self.players[seat].lifts_at_once(table, square))
            }
            Phase::Bid { seat, square } => {
                let limit = self.players[seat].bid(table, square);
                Move::Bid(limit.clamp(0, table.can_raise(seat)))
            }
            Phase::ChooseMove(choice) => {
                let distances = choice.distances(table.deeds.len());
                Move::Advance(self.players[turn].choose_move(table, &distances))
            }
            Phase::Raise(bill) => {
                let (seat, amount) = bill.due();
                let action = self.players[seat].raise_cash(table, amount);
                action.map_or(Move::Decline, |action| Move::Deal(seat, action))
            }
        })
    }

    /// Lets the player on turn choose how to leave Jail.
    #[inline(never)]
    pub fn offer_release(&mut self) {
        let table = &self.game.table;
        let choice = self.players[table.turn].jail_choice(table);
        self.leave_jail(choice);
    }

    pub fn leave_jail(&mut self, choice: JailChoice) {
        match choice {
            JailChoice::Stay => false,
            JailChoice::Pay => self.make(Move::PayFine),
            JailChoice::Card => self.make(Move::UseCard),
        };
    }

    /// Lets a player make offers, until one is accepted or none are left.
    #[inline(always)]
    fn negotiate(&mut self, seat: Seat) {
        let table = &self.game.table;
        let (before, rest) = self.players.raw.split_at_mut(seat.0);
        let Some((proposer, after)) = rest.split_first_mut() else { return };
        let (mut offers, mut agreed) = (0, None);
        proposer.propose(table, &mut |trade| {
            let trade = Trade { proposer: seat, ..*trade };
            offers += 1;
            if offers > MOST_OFFERS
                || agreed.is_some()
                || !table.allows_trade(&trade)
            {
                return false;
            }
            let partner = match trade.partner.0.checked_sub(seat.0 + 1) {
                Some(index) => &mut after[index],
                None => &mut before[trade.partner.0],
            };
            agreed = partner.accepts(table, &trade).then_some(trade);
            agreed.is_some()
        });
        if let Some(trade) = agreed {
            self.make_trade(&trade);
        }
    }

    #[cold]
    fn make_trade(&mut self, trade: &Trade) {
        self.make(Move::Trade(trade));
    }

    /// Carries out a player's actions from the `first` on, until the player
    /// stops or asks for an illegal one.
    #[inline(never)]
    fn deal_with_bank(&mut self, seat: Seat, first: Action) {
        let mut action = first;
        let mut uncontested = None;
        for _ in 0..MOST_ACTIONS {
            if !self.try_action(seat, action, &mut uncontested) {
                return;
            }
            match self.players[seat].next_action(&self.game.table) {
                Some(next) => action = next,
                None => return,
            }
        }
    }

    /// Carries out an action if it is legal, and returns whether it was. A
    /// scarce building goes to auction, which a rival may win.
    ///
    /// `uncontested` starts as `None`. It remembers a kind of building that no
    /// rival wants, so that they are asked only once in a turn.
    #[inline(always)]
    pub fn try_action(
        &mut self,
        seat: Seat,
        action: Action,
        uncontested: &mut Option<Building>,
    ) -> bool {
        if let Action::Build(square) = action
            && self.game.table.allows(seat, action)
            && let Some(bids) = self.building_bids(seat, square, uncontested)
            && self.make(Move::AuctionBuilding(&bids))
        {
            return true;
        }
        self.game.apply(Move::Deal(seat, action))
    }

    /// The bids for the building that a seat has ordered for a `square`, if
    /// the players want more than the bank has.
    fn building_bids(
        &mut self,
        seat: Seat,
        square: Square,
        uncontested: &mut Option<Building>,
    ) -> Option<BuildingBids> {
        let building = Building::after(self.game.table.deeds[square].buildings);
        if *uncontested == Some(building) {
            return None;
        }
        let mut sites = [None; MOST_PLAYERS];
        let mut wanted: i64 = 0;
        for rival in self.players.keys().filter(|&other| other != seat) {
            if let Some(demand) = self.sound_demand(rival, building) {
                sites[rival] = Some(demand.square);
                wanted = wanted.saturating_add(demand.count);
            }
        }
        if wanted == 0 {
            *uncontested = Some(building);
            return None;
        }
        let own = self.sound_demand(seat, building).map_or(1, |own| own.count);
        let stock = self.game.table.stock(building);
        (wanted.saturating_add(own) > stock)
            .then(|| self.take_bids(seat, square, sites))?
    }

    /// Takes the bids of a seat that has ordered a building for a `square`, and
    /// of the rivals with `sites` for one. `None` if no rival bids.
    #[cold]
    fn take_bids(
        &mut self,
        seat: Seat,
        square: Square,
        sites: [Option<Square>; MOST_PLAYERS],
    ) -> Option<BuildingBids> {
        let table = &self.game.table;
        let cost = |site: Square| table.board.land[site].house_cost;
        let mut limit = |seat: Seat, site, other| {
            let limit = self.players[seat].bid_for_building(table, site, other);
            limit.min(table.can_raise(seat))
        };
        let mut bids: BuildingBids = std::array::from_fn(|rival| {
            let site = sites[rival]?;
            let limit = limit(Seat(rival), site, square);
            (limit >= cost(site)).then_some((site, limit))
        });
        let (other, _) = bids.into_iter().flatten().next()?;
        let own_limit = limit(seat, square, other).max(cost(square));
        bids[seat] = Some((square, own_limit));
        Some(bids)
    }

    /// A seat's demand for a kind of building, unless it could not put one
    /// there.
    #[inline(always)]
    fn sound_demand(
        &mut self,
        seat: Seat,
        building: Building,
    ) -> Option<Demand> {
        let table = &self.game.table;
        if table.seats[seat].whole_groups.is_empty() {
            return None;
        }
        let demand = self.players[seat].demand(table, building)?;
        let is_sound = demand.count > 0
            && table.has_room(seat, demand.square)
            && Building::after(table.deeds[demand.square].buildings)
                == building;
        is_sound.then_some(demand)
    }
}
