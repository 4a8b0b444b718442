//! Who holds what. Rents and other figures that follow from that are kept up
//! to date here, since most turns change none of them.

use super::board::Board;
use super::player::Building;
use super::set::Set;
use crate::monopoly::rules::step::Token;
use crate::monopoly::rules::{Kind, Rent};

/// The most seats at a table.
pub(crate) const MOST_PLAYERS: usize = 8;
/// The buildings on a street that has a hotel.
pub(crate) const HOTEL: u8 = 5;
/// The bank's stock under the house rule of unlimited houses.
const UNLIMITED: i64 = 1 << 32;

/// A position, apart from the order of the decks. Land is changed only
/// through `set_owner`, `set_buildings` and `set_mortgaged`.
#[derive(Clone)]
pub(crate) struct Table<'a> {
    pub board: &'a Board<'a>,
    pub seats: Vec<Seat>,
    /// By square.
    pub deeds: Vec<Deed>,
    /// The bank's stock.
    pub houses: i64,
    pub hotels: i64,
    /// The money on Free Parking.
    pub jackpot: i64,
    /// Those that players hold.
    pub jail_cards: Vec<JailCard>,
    /// By group, how many of its squares each seat owns.
    held: Vec<[u8; MOST_PLAYERS]>,
    /// How often land has changed hands.
    transfers: u64,
    players_left: usize,
}

/// One player's place at the table.
#[derive(Clone, Default)]
pub(crate) struct Seat {
    pub cash: i64,
    pub token: Token,
    pub is_out: bool,
    pub has_passed_go: bool,
    pub land: Set,
    pub mortgaged: Set,
    /// The groups of streets that it owns whole.
    pub whole_groups: Set,
    /// Its houses, with a hotel as five.
    pub buildings: i64,
    /// The highest rent that it charges, with utilities at the usual throw.
    pub top_rent: i64,
}

/// The state of one square.
#[derive(Clone, Copy, Default)]
pub(crate) struct Deed {
    pub owner: Option<usize>,
    /// Houses, or `HOTEL`.
    pub buildings: u8,
    pub mortgaged: bool,
    /// For a utility, the multiple of the throw.
    rent: i64,
}

/// A Get Out of Jail Free card in a player's hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct JailCard {
    pub deck: u8,
    /// In its deck's list, from 0.
    pub place: u8,
    pub holder: usize,
}

impl<'a> Table<'a> {
    /// The opening position, with a seat for each amount of `cash`.
    pub fn new(board: &'a Board<'a>, cash: &[i64]) -> Self {
        let rules = board.rules;
        let stock = |count| {
            if rules.house.unlimited_houses { UNLIMITED } else { count }
        };
        let seat = |&cash| Seat { cash, ..Seat::default() };
        Self {
            board,
            seats: cash.iter().map(seat).collect(),
            deeds: vec![Deed::default(); rules.squares.len()],
            houses: stock(rules.amounts.houses),
            hotels: stock(rules.amounts.hotels),
            jackpot: 0,
            jail_cards: Vec::new(),
            held: vec![[0; MOST_PLAYERS]; rules.groups.len()],
            transfers: 0,
            players_left: cash.len(),
        }
    }

    /// Whether only one player is left.
    pub fn is_over(&self) -> bool {
        self.players_left < 2
    }

    /// The seats that are still in the game.
    pub fn players_left(&self) -> impl Iterator<Item = usize> {
        (0..self.seats.len()).filter(|&seat| !self.seats[seat].is_out)
    }

    /// The same, without one seat.
    pub fn rivals(&self, seat: usize) -> impl Iterator<Item = usize> {
        self.players_left().filter(move |&other| other != seat)
    }

    /// Takes a seat out of the game.
    pub(super) fn retire(&mut self, seat: usize) {
        self.seats[seat].is_out = true;
        self.players_left -= 1;
    }

    /// How often land has changed hands.
    pub fn transfers(&self) -> u64 {
        self.transfers
    }

    /// How many squares of a group a seat owns.
    pub fn held(&self, seat: usize, group: usize) -> usize {
        self.held[group][seat].into()
    }

    /// Whether a seat owns all of a group.
    pub fn owns_group(&self, seat: usize, group: usize) -> bool {
        self.held(seat, group) == self.board.groups[group].squares.len()
    }

    /// Whether any street in a property's group has a building.
    pub fn is_built_up(&self, square: usize) -> bool {
        let squares = &self.board.group_of(square).squares;
        squares.iter().any(|&member| self.deeds[member].buildings > 0)
    }

    /// The bank's stock of one kind of building.
    pub fn stock(&self, building: Building) -> i64 {
        match building {
            Building::House => self.houses,
            Building::Hotel => self.hotels,
        }
    }

    /// The jail card that a seat would give up first: that of the first deck.
    pub fn first_jail_card(&self, seat: usize) -> Option<usize> {
        let cards = self.jail_cards.iter().enumerate();
        let own = cards.filter(|(_, card)| card.holder == seat);
        own.min_by_key(|(_, card)| card.deck).map(|(index, _)| index)
    }

    /// The player whom a `visitor` must pay on a square, if any.
    pub fn landlord(&self, square: usize, visitor: usize) -> Option<usize> {
        let deed = &self.deeds[square];
        let owner =
            deed.owner.filter(|&owner| owner != visitor && !deed.mortgaged)?;
        let is_jailed = self.seats[owner].token.jailed.is_some();
        (!(is_jailed && self.board.rules.house.no_rent_in_jail))
            .then_some(owner)
    }

    /// The rent on an owned square, after any card's `terms`. `throw` is the
    /// roll that led there, or the fresh throw that such a card calls for.
    pub fn rent_due(&self, square: usize, terms: Rent, throw: i64) -> i64 {
        let mut rent = self.deeds[square].rent;
        if self.board.land[square].kind == Kind::Utility {
            rent *= throw;
        }
        match terms {
            Rent::Usual => rent,
            Rent::Times(times) => times * rent,
            Rent::DiceTimes(times) => times * throw,
        }
    }

    /// The cash that a seat would have after selling and mortgaging all.
    pub fn can_raise(&self, seat: usize) -> i64 {
        let value = |square: usize| {
            let land = &self.board.land[square];
            let deed = &self.deeds[square];
            let loan = if deed.mortgaged { 0 } else { land.loan };
            loan + i64::from(deed.buildings) * land.house_resale
        };
        let seat = &self.seats[seat];
        seat.cash + seat.land.iter().map(value).sum::<i64>()
    }

    /// A seat's cash, and its land and buildings at cost, less its loans.
    pub fn worth(&self, seat: usize) -> i64 {
        let value = |square: usize| {
            let land = &self.board.land[square];
            let deed = &self.deeds[square];
            let loan = if deed.mortgaged { land.loan } else { 0 };
            land.price - loan + i64::from(deed.buildings) * land.house_cost
        };
        let seat = &self.seats[seat];
        seat.cash + seat.land.iter().map(value).sum::<i64>()
    }

    /// Gives a property to a seat or to the bank. Its group has no buildings.
    pub fn set_owner(&mut self, square: usize, owner: Option<usize>) {
        let group = self.board.land[square].group;
        let Deed { owner: former, mortgaged, .. } = self.deeds[square];
        self.set_rent(square, 0);
        if let Some(former) = former {
            self.held[group][former] -= 1;
            let seat = &mut self.seats[former];
            seat.land.remove(square);
            seat.mortgaged.remove(square);
            seat.whole_groups.remove(group);
        }
        self.deeds[square].owner = owner;
        if let Some(owner) = owner {
            self.held[group][owner] += 1;
            self.seats[owner].land.insert(square);
            if mortgaged {
                self.seats[owner].mortgaged.insert(square);
            }
            if self.board.groups[group].has_streets
                && self.owns_group(owner, group)
            {
                self.seats[owner].whole_groups.insert(group);
            }
        }
        self.transfers += 1;
        for &member in &self.board.groups[group].squares {
            self.update_rent(member);
        }
    }

    /// Sets the buildings on an owned street, to or from the bank's stock,
    /// which may be left short.
    pub fn set_buildings(&mut self, square: usize, buildings: u8) {
        let deed = &mut self.deeds[square];
        let before = std::mem::replace(&mut deed.buildings, buildings);
        let houses = |count: u8| i64::from(count % HOTEL);
        let hotels = |count: u8| i64::from(count / HOTEL);
        self.houses += houses(before) - houses(buildings);
        self.hotels += hotels(before) - hotels(buildings);
        if let Some(owner) = deed.owner {
            self.seats[owner].buildings +=
                i64::from(buildings) - i64::from(before);
        }
        self.update_rent(square);
    }

    /// Mortgages a property, or frees it.
    pub fn set_mortgaged(&mut self, square: usize, mortgaged: bool) {
        self.deeds[square].mortgaged = mortgaged;
        match self.deeds[square].owner {
            Some(owner) if mortgaged => {
                self.seats[owner].mortgaged.insert(square)
            }
            Some(owner) => self.seats[owner].mortgaged.remove(square),
            None => {}
        }
        self.update_rent(square);
    }

    /// Works out a property's rent from its deed and its group.
    fn update_rent(&mut self, square: usize) {
        let Deed { owner, buildings, mortgaged, .. } = self.deeds[square];
        let rules = self.board.rules;
        let rents = &rules.squares[square].rents;
        let land = &self.board.land[square];
        let rent = match owner.filter(|_| !mortgaged) {
            None => 0,
            Some(owner) if land.kind != Kind::Street => {
                rents[self.held(owner, land.group) - 1]
            }
            Some(owner)
                if buildings == 0 && self.owns_group(owner, land.group) =>
            {
                rents[0] * rules.group_rent
            }
            Some(_) => rents[usize::from(buildings)],
        };
        self.set_rent(square, rent);
    }

    /// Stores a rent, and keeps its owner's `top_rent` true.
    fn set_rent(&mut self, square: usize, rent: i64) {
        let usual = |table: &Self, square| {
            table.rent_due(square, Rent::Usual, table.board.usual_throw)
        };
        let before = usual(self, square);
        self.deeds[square].rent = rent;
        let Some(owner) = self.deeds[square].owner else { return };
        let after = usual(self, square);
        let seat = &self.seats[owner];
        if after >= seat.top_rent {
            self.seats[owner].top_rent = after;
        } else if before == seat.top_rent {
            let rents = seat.land.iter().map(|square| usual(self, square));
            self.seats[owner].top_rent = rents.max().unwrap_or(0);
        }
    }
}
