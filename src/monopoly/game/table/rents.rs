//! Rents, worked out when land changes: each square's, each seat's highest,
//! and the highest that a seat could owe.

use super::{Deed, Table};
use crate::monopoly::rules::{Kind, Rent};

/// The two highest of the seats' top rents.
#[derive(Clone, Copy, Default)]
pub(super) struct TopRents {
    /// The seat that charges the first.
    leader: usize,
    first: i64,
    second: i64,
}

impl TopRents {
    /// Takes in a seat's top rent, which is no lower than it was.
    #[inline(always)]
    fn raise(&mut self, seat: usize, rent: i64) {
        let beaten = if seat == self.leader { 0 } else { rent.min(self.first) };
        self.second = self.second.max(beaten);
        self.leader = if rent > self.first { seat } else { self.leader };
        self.first = self.first.max(rent);
    }
}

impl Table<'_> {
    /// The highest rent that any rival of a seat charges.
    pub fn highest_rent_for(&self, seat: usize) -> i64 {
        let TopRents { leader, first, second } = self.top_rents;
        if seat == leader { second } else { first }
    }

    /// Works out a property's rent from its deed and its group.
    #[inline(always)]
    pub(super) fn update_rent(&mut self, square: usize) {
        let Deed { owner, buildings, mortgaged, .. } = self.deeds[square];
        let Some(owner) = owner.filter(|_| !mortgaged) else { return };
        let land = &self.board.land[square];
        let rent = if self.seats[owner].building_land.contains(square) {
            land.whole_rents[usize::from(buildings)]
        } else {
            let level = match land.kind {
                Kind::Street => buildings.into(),
                _ => self.held(owner, land.group) - 1,
            };
            self.board.rules.squares[square].rents[level]
        };
        self.set_rent(owner, square, rent);
    }

    /// Stores a rent, and keeps the `top_rent` of its `owner` true.
    #[inline(always)]
    pub(super) fn set_rent(&mut self, owner: usize, square: usize, rent: i64) {
        self.deeds[square].rent = rent;
        let after = self.rent_due(square, Rent::Usual, self.board.usual_throw);
        let deed = &mut self.deeds[square];
        let before = std::mem::replace(&mut deed.usual_rent, after);
        let seat = &mut self.seats[owner];
        seat.land_changes = seat.land_changes.wrapping_add(1);
        if seat.is_out {
            return;
        }
        if after >= before {
            seat.top_rent = seat.top_rent.max(after);
            self.top_rents.raise(owner, seat.top_rent);
        } else if before == seat.top_rent {
            self.find_top_rent(owner);
        }
    }

    /// Looks through a seat's land, after its highest rent has fallen.
    #[inline(never)]
    fn find_top_rent(&mut self, owner: usize) {
        let seat = &self.seats[owner];
        let open = seat.land.without(seat.mortgaged).iter();
        let rents = open.map(|square| self.deeds[square].usual_rent);
        self.set_top_rent(owner, rents.fold(0, i64::max));
    }

    /// Stores a seat's highest rent, and ranks the seats afresh.
    pub(super) fn set_top_rent(&mut self, owner: usize, rent: i64) {
        self.seats[owner].top_rent = rent;
        let mut top_rents = TopRents::default();
        for (seat, place) in self.seats.iter().enumerate() {
            top_rents.raise(seat, place.top_rent);
        }
        self.top_rents = top_rents;
    }
}
