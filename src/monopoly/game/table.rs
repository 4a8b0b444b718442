//! Who holds what, and what can be read off from that. Rents and totals are
//! kept up to date as land changes, since most turns change none.

use std::mem::take;

use super::{Board, GroupFigures, Groups, Squares};
use crate::monopoly::limits::MOST_PLAYERS;
use crate::monopoly::rules::{Rent, SquareKind, Token};
use crate::monopoly::{ByGroup, BySeat, BySquare, Group, Seat, Square};

/// The buildings on a street that has a hotel.
pub(crate) const HOTEL: u8 = 5;
/// The bank's stock under the house rule of unlimited houses.
const UNLIMITED: i64 = 1 << 32;

/// All that the players can see: everything but the order of the decks.
///
/// Cash changes only through `transfer`, and land only through `set_owner`,
/// `set_buildings` and `set_mortgaged`, which keep the running totals true.
pub(crate) struct Table<'a> {
    pub board: &'a Board<'a>,
    pub seats: BySeat<PlayerState>,
    pub deeds: BySquare<Deed>,
    /// The bank's stock of houses.
    pub houses: i64,
    /// The bank's stock of hotels.
    pub hotels: i64,
    pub jackpot: i64,
    pub jail_cards: Vec<JailCard>,
    pub turn: Seat,
    /// Counted from 1.
    pub round: u64,
    /// The round after which the game stops.
    pub last_round: u64,
    /// Set only by advice, to see what a trade is worth against never making
    /// it.
    pub refusal: Option<Refusal>,
    /// The groups of streets that are all sold, but to more than one player.
    pub split_groups: Groups,
    /// How often a split group has arisen or changed, either of which may make
    /// new trades possible.
    pub market_changes: u64,
    groups: ByGroup<GroupState>,
    players_left: usize,
}

impl Clone for Table<'_> {
    fn clone(&self) -> Self {
        Self {
            seats: self.seats.clone(),
            deeds: self.deeds.clone(),
            jail_cards: self.jail_cards.clone(),
            groups: self.groups.clone(),
            ..*self
        }
    }

    /// Copies without allocating, since an expert copies the table for every
    /// move that it tries.
    fn clone_from(&mut self, source: &Self) {
        self.seats.raw.clone_from(&source.seats.raw);
        self.deeds.raw.clone_from(&source.deeds.raw);
        self.jail_cards.clone_from(&source.jail_cards);
        self.groups.raw.clone_from(&source.groups.raw);
        *self = Self {
            seats: take(&mut self.seats),
            deeds: take(&mut self.deeds),
            jail_cards: take(&mut self.jail_cards),
            groups: take(&mut self.groups),
            ..*source
        };
    }
}

/// Two players' lasting refusal to trade some land with each other.
#[derive(Clone, Copy)]
pub(crate) struct Refusal {
    pub seats: [Seat; 2],
    pub land: Squares,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Building {
    House,
    Hotel,
}

impl Building {
    pub fn after(buildings: u8) -> Self {
        if buildings + 1 < HOTEL { Self::House } else { Self::Hotel }
    }
}

/// Running totals over the deeds of one group.
#[derive(Clone, Copy, Default)]
struct GroupState {
    /// How many of its squares each seat owns.
    held: [u8; MOST_PLAYERS],
    sold: u8,
    /// The squares that `least_built` and `most_built` give.
    least_built: u8,
    most_built: u8,
    /// The buildings on the least and the most built street.
    fewest: u8,
    most: u8,
    mortgages: u8,
}

/// One player's token, cash and land.
#[derive(Clone, Copy, Default)]
pub(crate) struct PlayerState {
    cash: i64,
    pub token: Token,
    pub is_out: bool,
    pub has_passed_go: bool,
    /// Whether the player made no bid at the last auction, which everyone saw.
    pub sat_out_auction: bool,
    pub land: Squares,
    pub mortgaged: Squares,
    /// The groups of which the player owns any square.
    pub groups: Groups,
    /// The groups of streets that the player owns whole.
    pub whole_groups: Groups,
    /// The streets of those whole groups.
    pub building_land: Squares,
    /// Rises with every change to the player's land, so that a trader can tell
    /// cheaply that nothing has happened.
    pub land_changes: u32,
    /// What selling and mortgaging everything would raise.
    collateral: i64,
    /// What mortgaging all but the `building_land` would raise.
    pub spare_loans: i64,
    /// Houses, with a hotel as five.
    pub buildings: i64,
    /// The highest rent charged, with utilities at the usual throw.
    pub top_rent: i64,
}

impl PlayerState {
    pub fn cash(&self) -> i64 {
        self.cash
    }

    /// The cash after mortgaging all spare land.
    pub fn funds(&self) -> i64 {
        self.cash + self.spare_loans
    }

    /// Unmortgaged land outside the player's whole groups of streets.
    pub fn spare_land(&self) -> Squares {
        self.land.without(self.mortgaged).without(self.building_land)
    }
}

/// The state of one square.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Deed {
    /// The owner's seat counted from 1, or 0 for the bank, in a byte to keep
    /// copies of the table small.
    owner: u8,
    /// Houses, or `HOTEL`.
    pub buildings: u8,
    pub mortgaged: bool,
    /// For a utility, the rent at the usual throw.
    rent: i64,
}

impl Deed {
    pub fn owner(&self) -> Option<Seat> {
        usize::from(self.owner).checked_sub(1).map(Seat)
    }

    pub fn rent(&self) -> i64 {
        self.rent
    }
}

/// A Get Out of Jail Free card in a player's hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct JailCard {
    /// The deck that it came from.
    pub deck: u8,
    /// In its deck's list, from 0.
    pub index: u8,
    pub holder: Seat,
}

impl<'a> Table<'a> {
    /// The opening position, with a seat for each amount of `cash`.
    pub fn new(board: &'a Board<'a>, cash: &[i64], last_round: u64) -> Self {
        let rules = board.rules;
        let stock = |count| {
            if rules.house.unlimited_houses { UNLIMITED } else { count }
        };
        let group = |GroupFigures { squares, .. }: &GroupFigures| GroupState {
            least_built: squares[squares.len() - 1].0 as u8,
            most_built: squares[0].0 as u8,
            ..GroupState::default()
        };
        let seat = |&cash| PlayerState { cash, ..PlayerState::default() };
        Self {
            board,
            seats: cash.iter().map(seat).collect(),
            deeds: rules.squares.iter().map(|_| Deed::default()).collect(),
            houses: stock(rules.amounts.houses),
            hotels: stock(rules.amounts.hotels),
            jackpot: rules.house.jackpot_seed(),
            turn: Seat(0),
            round: 1,
            last_round,
            refusal: None,
            jail_cards: Vec::new(),
            split_groups: Groups::default(),
            groups: board.groups.iter().map(group).collect(),
            market_changes: 0,
            players_left: cash.len(),
        }
    }

    /// Whether all but one player are bankrupt.
    pub fn is_won(&self) -> bool {
        self.players_left < 2
    }

    pub fn players_left(&self) -> impl Iterator<Item = Seat> {
        self.seats.keys().filter(|&seat| !self.seats[seat].is_out)
    }

    pub fn rivals(&self, seat: Seat) -> impl Iterator<Item = Seat> {
        self.players_left().filter(move |&other| other != seat)
    }

    pub fn count_left(&self) -> usize {
        self.players_left
    }

    /// The next seat in the order of turns that is still in the game.
    pub fn seat_after(&self, seat: Seat) -> Seat {
        let mut next = seat;
        loop {
            next.0 =
                if next.0 + 1 == self.seats.len() { 0 } else { next.0 + 1 };
            if !self.seats[next].is_out {
                return next;
            }
        }
    }

    /// Moves money. `None` is the bank.
    #[inline(always)]
    pub(super) fn transfer(
        &mut self,
        from: Option<Seat>,
        to: Option<Seat>,
        amount: i64,
    ) {
        if let Some(from) = from {
            self.seats[from].cash -= amount;
        }
        if let Some(to) = to {
            self.seats[to].cash += amount;
        }
    }

    pub(super) fn retire(&mut self, seat: Seat) {
        self.seats[seat].is_out = true;
        self.players_left -= 1;
        self.seats[seat].top_rent = 0;
    }

    /// The street of a group with the most buildings: the first, of equals.
    pub fn most_built(&self, group: Group) -> Square {
        Square(self.groups[group].most_built.into())
    }

    /// The street of a group with the fewest buildings: the last, of equals.
    pub fn least_built(&self, group: Group) -> Square {
        Square(self.groups[group].least_built.into())
    }

    pub fn fewest_buildings(&self, group: Group) -> u8 {
        self.groups[group].fewest
    }

    pub fn most_buildings(&self, group: Group) -> u8 {
        self.groups[group].most
    }

    pub fn has_mortgage(&self, group: Group) -> bool {
        self.groups[group].mortgages > 0
    }

    pub fn held(&self, seat: Seat, group: Group) -> usize {
        self.groups[group].held[seat].into()
    }

    pub fn sold(&self, group: Group) -> usize {
        self.groups[group].sold.into()
    }

    pub fn owns_group(&self, seat: Seat, group: Group) -> bool {
        self.held(seat, group) == self.board.groups[group].squares.len()
    }

    pub fn is_built_up(&self, square: Square) -> bool {
        self.most_buildings(self.board.land[square].group) > 0
    }

    pub fn stock(&self, building: Building) -> i64 {
        match building {
            Building::House => self.houses,
            Building::Hotel => self.hotels,
        }
    }

    /// The index in `jail_cards` of the card that a seat gives up first.
    pub fn first_jail_card(&self, seat: Seat) -> Option<usize> {
        let cards = self.jail_cards.iter().enumerate();
        let own = cards.filter(|(_, card)| card.holder == seat);
        own.min_by_key(|(_, card)| card.deck).map(|(index, _)| index)
    }

    /// The player whom a `visitor` must pay on a square, if any.
    pub fn landlord(&self, square: Square, visitor: Seat) -> Option<Seat> {
        let deed = &self.deeds[square];
        let owner = deed
            .owner()
            .filter(|&owner| owner != visitor && !deed.mortgaged)?;
        let is_jailed = self.seats[owner].token.jailed.is_some();
        (!(is_jailed && self.board.rules.house.no_rent_in_jail))
            .then_some(owner)
    }

    /// The rent on an owned square, on any card's `terms`. `throw` is the roll
    /// that led there, or the fresh throw that such a card calls for.
    pub fn rent_due(&self, square: Square, terms: Rent, throw: i64) -> i64 {
        let mut rent = self.deeds[square].rent;
        if self.board.land[square].kind == SquareKind::Utility {
            rent = rent / self.board.usual_throw * throw;
        }
        match terms {
            Rent::Usual => rent,
            Rent::Times(times) => times * rent,
            Rent::DiceTimes(times) => times * throw,
        }
    }

    /// The highest rent that any rival of a seat charges.
    #[inline(always)]
    pub fn highest_rent_for(&self, seat: Seat) -> i64 {
        let mut highest = 0;
        for (other, player) in self.seats.iter_enumerated() {
            let rent = if other == seat { 0 } else { player.top_rent };
            highest = highest.max(rent);
        }
        highest
    }

    #[inline(always)]
    pub fn tax_due(&self, seat: Seat, square: Square) -> i64 {
        const PARTS: i64 = 10;
        let tax = self.board.rules.squares[square].tax;
        if self.board.percent_tax == Some(square) {
            return tax.min(self.worth(seat) / PARTS);
        }
        tax
    }

    pub fn is_for_sale(&self, square: Square) -> bool {
        self.board.is_property(square) && self.deeds[square].owner().is_none()
    }

    /// False on the first lap under the house rule `no-buying-first-lap`.
    pub fn may_buy(&self, seat: Seat) -> bool {
        self.seats[seat].has_passed_go
            || !self.board.rules.house.no_buying_first_lap
    }

    /// Whether a seat in Jail may pay the fine before it rolls. On its last
    /// turn there the throw comes first.
    pub fn may_pay_fine(&self, seat: Seat) -> bool {
        let rules = self.board.rules;
        let is_early = |missed: u8| missed == 0 || missed + 1 < rules.tries;
        self.seats[seat].token.jailed.is_some_and(is_early)
            && self.can_raise(seat) >= rules.amounts.jail_fine
    }

    /// The cash that a seat would have after selling and mortgaging all.
    pub fn can_raise(&self, seat: Seat) -> i64 {
        self.seats[seat].cash + self.seats[seat].collateral
    }

    /// What mortgaging all of some `land` would raise.
    pub fn loans(&self, land: Squares) -> i64 {
        let open = land.iter().filter(|&square| !self.deeds[square].mortgaged);
        open.map(|square| self.board.land[square].loan).sum()
    }

    /// A seat's unmortgaged streets in whole groups that have no building.
    pub fn bare_streets(&self, seat: Seat) -> Squares {
        let player = &self.seats[seat];
        let open = player.building_land.without(player.mortgaged).iter();
        open.filter(|&square| !self.is_built_up(square)).collect()
    }

    /// The players left who have the greatest worth.
    pub fn richest(&self) -> Vec<Seat> {
        let most = self.players_left().map(|seat| self.worth(seat)).max();
        let is_richest = |&seat: &Seat| Some(self.worth(seat)) == most;
        self.players_left().filter(is_richest).collect()
    }

    /// Whether a seat's rivals have room for more houses than the bank has.
    pub fn rivals_lack_houses(&self, seat: Seat) -> bool {
        let rivals = self.rivals(seat).map(|rival| &self.seats[rival]);
        let streets = rivals.flat_map(|rival| rival.building_land.iter());
        let room = streets.map(|street| {
            (HOTEL - 1).saturating_sub(self.deeds[street].buildings)
        });
        room.map(i64::from).sum::<i64>() > self.houses
    }

    /// The street from which a seat could sell the building that earns least
    /// for its cost.
    pub fn least_earning_building(&self, seat: Seat) -> Option<Square> {
        let groups = self.seats[seat].whole_groups.iter();
        let built = groups.filter(|&group| self.most_buildings(group) > 0);
        let loss = |group: Group| {
            let houses = usize::from(self.most_buildings(group));
            self.board.groups[group].building_returns[houses - 1]
        };
        let cheapest = built.min_by(|&a, &b| loss(a).total_cmp(&loss(b)));
        cheapest.map(|group| self.most_built(group))
    }

    /// A seat's cash, and its land and buildings at cost, less its loans.
    pub fn worth(&self, seat: Seat) -> i64 {
        let value = |square: Square| {
            let land = &self.board.land[square];
            let deed = &self.deeds[square];
            let loan = if deed.mortgaged { land.loan } else { 0 };
            land.price - loan + i64::from(deed.buildings) * land.house_cost
        };
        let seat = &self.seats[seat];
        seat.cash + seat.land.iter().map(value).sum::<i64>()
    }
}

/// The three ways in which land changes.
impl Table<'_> {
    /// Gives a property to a seat, or with `None` to the bank. Its group must
    /// have no buildings.
    pub fn set_owner(&mut self, square: Square, owner: Option<Seat>) {
        let group = self.board.land[square].group;
        let figures = &self.board.groups[group];
        let former = self.deeds[square].owner();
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

    fn take_from(&mut self, owner: Seat, square: Square) {
        let land = &self.board.land[square];
        if self.seats[owner].whole_groups.contains(land.group) {
            let streets = self.board.groups[land.group].set;
            let loans = self.loans(streets);
            let seat = &mut self.seats[owner];
            seat.whole_groups.remove(land.group);
            seat.building_land = seat.building_land.without(streets);
            seat.spare_loans += loans;
        }
        self.set_rent(owner, square, 0);
        self.deeds[square].owner = 0;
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

    fn add_to(&mut self, owner: Seat, square: Square) {
        let land = &self.board.land[square];
        let figures = &self.board.groups[land.group];
        self.deeds[square].owner = owner.0 as u8 + 1;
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
            self.seats[owner].spare_loans -= self.loans(figures.set);
        }
    }

    /// Sets the buildings on an owned street, taking them from the bank's stock
    /// or returning them. That stock may go below 0.
    pub fn set_buildings(&mut self, square: Square, buildings: u8) {
        let land = &self.board.land[square];
        let deed = &mut self.deeds[square];
        let before = std::mem::replace(&mut deed.buildings, buildings);
        let Some(owner) = deed.owner().filter(|_| before != buildings) else {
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

    /// Finds the least and the most built street of a group. Each street's
    /// buildings and square are packed into one number, so that `min` and `max`
    /// break ties without a branch.
    fn rank_streets(&mut self, group: Group) {
        let mut least = u16::MAX;
        let mut most = 0;
        for &street in &self.board.groups[group].squares {
            let buildings = self.deeds[street].buildings;
            let rank = u16::from_be_bytes([buildings, !(street.0 as u8)]);
            least = least.min(rank);
            most = most.max(rank);
        }
        let state = &mut self.groups[group];
        state.least_built = !(least as u8);
        state.most_built = !(most as u8);
        state.fewest = (least >> u8::BITS) as u8;
        state.most = (most >> u8::BITS) as u8;
    }

    #[inline(always)]
    pub fn set_mortgaged(&mut self, square: Square, mortgaged: bool) {
        let land = &self.board.land[square];
        let deed = &mut self.deeds[square];
        if std::mem::replace(&mut deed.mortgaged, mortgaged) == mortgaged {
            return;
        } else if mortgaged {
            self.groups[land.group].mortgages += 1;
        } else {
            self.groups[land.group].mortgages -= 1;
        }
        let Some(owner) = deed.owner() else { return };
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

    #[inline(always)]
    fn update_rent(&mut self, square: Square) {
        let deed = self.deeds[square];
        let Some(owner) = deed.owner().filter(|_| !deed.mortgaged) else {
            return;
        };
        self.set_rent(owner, square, self.open_rent(owner, square));
    }

    /// The rent that its `owner` charges on a square that is not mortgaged.
    #[inline(always)]
    pub fn open_rent(&self, owner: Seat, square: Square) -> i64 {
        let land = &self.board.land[square];
        let buildings = usize::from(self.deeds[square].buildings);
        if self.seats[owner].building_land.contains(square) {
            return land.whole_rents[buildings];
        }
        let rents = &self.board.rules.squares[square].rents;
        let by_count = || rents[self.held(owner, land.group) - 1];
        match land.kind {
            SquareKind::Street => rents[buildings],
            SquareKind::Utility => by_count() * self.board.usual_throw,
            _ => by_count(),
        }
    }

    /// Stores a rent, and keeps its owner's `top_rent` true.
    #[inline(always)]
    fn set_rent(&mut self, owner: Seat, square: Square, rent: i64) {
        let before = std::mem::replace(&mut self.deeds[square].rent, rent);
        let seat = &mut self.seats[owner];
        seat.land_changes = seat.land_changes.wrapping_add(1);
        if seat.is_out {
            return;
        }
        if rent >= before {
            seat.top_rent = seat.top_rent.max(rent);
        } else if before == seat.top_rent {
            let open = seat.land.without(seat.mortgaged).iter();
            let rents = open.map(|square| self.deeds[square].rent);
            seat.top_rent = rents.fold(0, i64::max);
        }
    }
}
