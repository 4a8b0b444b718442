//! The three ways in which land changes. Each keeps rents and the other
//! figures that follow from it up to date, since most turns change none.

use super::{HOTEL, Table};

impl Table<'_> {
    /// Gives a property to a seat or to the bank. Its group has no buildings.
    pub fn set_owner(&mut self, square: usize, owner: Option<usize>) {
        let group = self.board.land[square].group;
        let figures = &self.board.groups[group];
        let former = self.deeds[square].owner;
        let was_whole = former.is_some_and(|seat| self.owns_group(seat, group));
        if let Some(former) = former {
            self.take_from(former, square);
        }
        if let Some(owner) = owner {
            self.add_to(owner, square);
        }
        let is_whole = owner.is_some_and(|seat| self.owns_group(seat, group));
        let is_sold =
            usize::from(self.groups[group].sold) == figures.squares.len();
        if figures.has_streets && is_sold && !is_whole {
            self.split_groups.insert(group);
            self.market_changes += 1;
        } else {
            self.split_groups.remove(group);
        }
        // A bankrupt's other streets are about to change hands too.
        let is_broken =
            was_whole && former.is_some_and(|s| !self.seats[s].is_out);
        if is_broken || is_whole || !figures.has_streets {
            for &member in &figures.squares {
                self.update_rent(member);
            }
        } else {
            self.update_rent(square);
        }
    }

    /// Takes a property from its owner.
    fn take_from(&mut self, owner: usize, square: usize) {
        let land = &self.board.land[square];
        if self.seats[owner].whole_groups.contains(land.group) {
            let loans = self.loans_on(land.group);
            let streets = self.board.groups[land.group].set;
            let seat = &mut self.seats[owner];
            seat.whole_groups.remove(land.group);
            seat.building_land = seat.building_land.without(streets);
            seat.spare_loans += loans;
        }
        self.set_rent(owner, square, 0);
        self.deeds[square].owner = None;
        self.groups[land.group].held[owner] -= 1;
        self.groups[land.group].sold -= 1;
        let seat = &mut self.seats[owner];
        seat.land.remove(square);
        if self.groups[land.group].held[owner] == 0 {
            seat.groups.remove(land.group);
        }
        seat.mortgaged.remove(square);

        if !self.deeds[square].mortgaged {
            seat.collateral -= land.loan;
            seat.spare_loans -= land.loan;
        }
    }

    /// Gives a seat a property that has no owner.
    fn add_to(&mut self, owner: usize, square: usize) {
        let land = &self.board.land[square];
        let figures = &self.board.groups[land.group];
        self.deeds[square].owner = Some(owner);
        self.groups[land.group].held[owner] += 1;
        self.groups[land.group].sold += 1;
        let can_build =
            figures.has_streets && self.owns_group(owner, land.group);
        let seat = &mut self.seats[owner];
        seat.land.insert(square);
        seat.groups.insert(land.group);
        seat.land_changes = seat.land_changes.wrapping_add(1);
        if self.deeds[square].mortgaged {
            seat.mortgaged.insert(square);
        } else {
            seat.collateral += land.loan;
            seat.spare_loans += land.loan;
        }
        if can_build {
            seat.whole_groups.insert(land.group);
            seat.building_land = seat.building_land.or(figures.set);
            self.seats[owner].spare_loans -= self.loans_on(land.group);
        }
    }

    /// What mortgaging the rest of a group would raise.
    fn loans_on(&self, group: usize) -> i64 {
        let squares = self.board.groups[group].squares.iter();
        let free = squares.filter(|&&square| !self.deeds[square].mortgaged);
        free.map(|&square| self.board.land[square].loan).sum()
    }

    /// Sets the buildings on an owned street, to or from the bank's stock,
    /// which may be left short.
    pub fn set_buildings(&mut self, square: usize, buildings: u8) {
        let land = &self.board.land[square];
        let deed = &mut self.deeds[square];
        let before = std::mem::replace(&mut deed.buildings, buildings);
        let Some(owner) = deed.owner.filter(|_| before != buildings) else {
            return;
        };
        let hotels = |count: u8| i64::from(count == HOTEL);
        let houses = |count: u8| i64::from(count) * (1 - hotels(count));
        self.houses += houses(before) - houses(buildings);
        self.hotels += hotels(before) - hotels(buildings);
        let added = i64::from(buildings) - i64::from(before);
        self.seats[owner].buildings += added;
        self.seats[owner].collateral += added * land.house_resale;
        self.rank_streets(land.group);
        self.update_rent(square);
    }

    /// Finds the least and the most built street of a group. Each is ranked by
    /// its buildings and then by its place, packed into one number.
    fn rank_streets(&mut self, group: usize) {
        let mut least = u16::MAX;
        let mut most = 0;
        for &street in &self.board.groups[group].squares {
            let rank = u16::from_be_bytes([
                self.deeds[street].buildings,
                !(street as u8),
            ]);
            least = least.min(rank);
            most = most.max(rank);
        }
        let state = &mut self.groups[group];
        state.least_built = !(least as u8);
        state.most_built = !(most as u8);
        state.fewest = (least >> u8::BITS) as u8;
        state.most = (most >> u8::BITS) as u8;
    }

    /// Mortgages a property, or frees it.
    #[inline(always)]
    pub fn set_mortgaged(&mut self, square: usize, mortgaged: bool) {
        let land = &self.board.land[square];
        let deed = &mut self.deeds[square];
        if std::mem::replace(&mut deed.mortgaged, mortgaged) == mortgaged {
            return;
        } else if mortgaged {
            self.groups[land.group].mortgages += 1;
        } else {
            self.groups[land.group].mortgages -= 1;
        }
        let Some(owner) = deed.owner else { return };
        let seat = &mut self.seats[owner];
        let change = if mortgaged { -land.loan } else { land.loan };
        seat.collateral += change;
        if !seat.building_land.contains(square) {
            seat.spare_loans += change;
        }
        if mortgaged {
            seat.mortgaged.insert(square);
            self.set_rent(owner, square, 0);
        } else {
            seat.mortgaged.remove(square);
            self.update_rent(square);
        }
    }
}
