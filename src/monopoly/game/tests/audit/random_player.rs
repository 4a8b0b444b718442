//! A player who answers at random, and often against the rules.

use crate::monopoly::game::{
    Action, Building, Demand, JailChoice, MOST_OFFERS, Offer, Player, Random,
    Squares, Table, Trade,
};
use crate::monopoly::{Seat, Square};

/// Amounts that no sound player would name.
const ABSURD: [i64; 4] = [i64::MIN, -1, 0, i64::MAX];

pub(super) struct RandomPlayer {
    pub seat: Seat,
    pub random: Random,
}

impl RandomPlayer {
    /// An amount below `bound`, or now and then an absurd one.
    fn amount(&mut self, bound: usize) -> i64 {
        if self.random.one_in(8) {
            return self.random.pick(&ABSURD);
        }
        self.random.below(bound) as i64
    }

    /// Mostly one of the `land`, and else any square, on the board or off it.
    fn square(&mut self, table: &Table, land: Squares) -> Square {
        let land = Vec::from_iter(land.iter());
        if land.is_empty() || self.random.one_in(8) {
            return Square(self.random.below(table.deeds.len() + 2));
        }
        self.random.pick(&land)
    }

    /// Mostly a square that it may build on, if it has any.
    fn site(&mut self, table: &Table) -> Square {
        let seat = self.seat;
        let land = table.seats[seat].land.iter();
        let sites = land.filter(|&s| table.allows(seat, Action::Build(s)));
        self.square(table, sites.collect())
    }

    fn action(&mut self, table: &Table) -> Action {
        let square = self.square(table, table.seats[self.seat].land);
        let kinds =
            [Action::Build, Action::Sell, Action::Mortgage, Action::Lift];
        self.random.pick(&kinds)(square)
    }

    /// Up to two squares, which are mostly a seat's own.
    fn parcel(&mut self, table: &Table, seat: Seat) -> Squares {
        let land =
            table.seats.get(seat).map(|seat| seat.land).unwrap_or_default();
        (0..self.random.below(3)).map(|_| self.square(table, land)).collect()
    }
}

impl Player<'_> for RandomPlayer {
    fn buys(&mut self, _: &Table, _: Square) -> bool {
        !self.random.one_in(3)
    }

    fn bid(&mut self, _: &Table, _: Square) -> i64 {
        self.amount(200)
    }

    fn jail_choice(&mut self, _: &Table) -> JailChoice {
        self.random.pick(&[JailChoice::Stay, JailChoice::Pay, JailChoice::Card])
    }

    fn choose_move(&mut self, _: &Table, distances: &[usize]) -> usize {
        if self.random.one_in(8) {
            usize::MAX
        } else {
            self.random.pick(distances)
        }
    }

    fn next_action(&mut self, table: &Table) -> Option<Action> {
        match self.random.below(8) {
            0 => None,
            1..4 => Some(self.action(table)),
            _ => Some(Action::Build(self.site(table))),
        }
    }

    fn raise_cash(&mut self, table: &Table, _: i64) -> Option<Action> {
        (!self.random.one_in(8)).then(|| self.action(table))
    }

    fn lifts_at_once(&mut self, _: &Table, _: Square) -> bool {
        self.random.one_in(2)
    }

    fn demand(&mut self, table: &Table, _: Building) -> Option<Demand> {
        (!self.random.one_in(4))
            .then(|| Demand { count: self.amount(6), square: self.site(table) })
    }

    fn bid_for_building(&mut self, _: &Table, _: Square, _: Square) -> i64 {
        self.amount(300)
    }

    fn propose(&mut self, table: &Table, offer: &mut Offer) {
        let seat = self.seat;
        for _ in 0..=MOST_OFFERS {
            let partner = Seat(self.random.below(table.seats.len() + 1));
            let anyone = Seat(self.random.below(table.seats.len()));
            let cash = self.amount(400).saturating_sub(200);
            offer(&Trade {
                proposer: self.random.pick(&[seat, seat, seat, anyone]),
                partner,
                gives: self.parcel(table, seat),
                gets: self.parcel(table, partner),
                cash,
                jail_cards: self.random.pick(&[0, 0, 0, 0, 1, -1, 2, i64::MIN]),
            });
        }
    }

    fn accepts(&mut self, _: &Table, _: &Trade) -> bool {
        self.random.one_in(3)
    }
}
