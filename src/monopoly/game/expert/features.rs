//! Turns a position into the numbers that the network sees. None is tied to a
//! square or a group, so they suit any board.

use std::mem::replace;

use super::BoardStats;
use super::holdings::{Estate, Prospects};
use super::network::{Inputs, SEAT_INPUTS, TABLE_INPUTS};
use crate::monopoly::game::table::Deed;
use crate::monopoly::game::{HOTEL, MOST_PLAYERS, Table};
use crate::monopoly::{Seat, Square};

/// A rent below the unit divided by this endangers nobody, and is skipped.
const SMALL_RENT: i64 = 4;
/// The money, in units, that a player can expect to add to their funds before
/// long.
const LATER_FUNDS: f32 = 4.0;

/// The rounds over which worth is projected in a game with no clock.
const HORIZON: f32 = 20.0;

/// Where the turn stands in a position.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TurnStage {
    /// The player on turn is about to roll.
    Rolling,
    /// The player on turn has rolled and traded, and may yet build.
    Building,
    /// The turn is over, and the next player is about to roll.
    Done,
}

/// A figure, and its scale: a size that is neither small nor large for it.
type Feature = (f32, f32);

/// The figures of one seat that change only with its land and cash, in the
/// units of `BoardStats`.
#[derive(Clone, Copy, Default)]
struct SeatFigures {
    estate: Estate,
    prospects: Prospects,
    /// Cash, with spare land mortgaged.
    funds: f32,
    /// The income after building with those funds, and what is left of them.
    built: (f32, f32),
    /// The income after building with `LATER_FUNDS` more.
    built_later: f32,
}

/// The high rents that a player can expect, from where the tokens stand.
#[derive(Clone, Copy, Default)]
struct Exposure {
    /// Rent paid in the next turn, and in the turns soon after.
    pays: [f32; 2],
    /// Rent collected from the rivals' next turns, and from those soon after.
    collects: [f32; 2],
    /// Rent in the next turn beyond the player's funds.
    shortfall: f32,
    /// The chance of a rent in the next turn that the player cannot raise.
    ruin: f32,
}

/// Turns positions of one game into inputs. Each position is much like the
/// last, so a seat's figures are cached until its deeds change.
pub(super) struct Encoder<'a> {
    pub stats: &'a BoardStats,
    /// The deeds of the last position, and the bank's houses.
    last: (Vec<Deed>, i64),
    holdings: [SeatFigures; MOST_PLAYERS],
    exposures: [Exposure; MOST_PLAYERS],
    /// Each seat's squares that have a high rent, with that rent.
    high_rents: [Vec<(Square, i64)>; MOST_PLAYERS],
}

/// The figures that all seats share.
struct Totals {
    income: f32,
    built_income: f32,
    worth: f32,
    players: f32,
    /// The share of the land that the bank has.
    for_sale: f32,
    /// The rounds left, or the `HORIZON` in a game with no clock.
    rounds: f32,
    /// Each seat's worth after those rounds, if all build now with what they
    /// have.
    projected: [f32; MOST_PLAYERS],
}

impl<'a> Encoder<'a> {
    pub fn new(stats: &'a BoardStats) -> Self {
        Self {
            stats,
            last: (vec![Deed::default(); stats.rates.len()], -1),
            holdings: Default::default(),
            exposures: Default::default(),
            high_rents: Default::default(),
        }
    }

    /// Fills the `inputs`, with the players left in the order of their turns.
    #[inline(always)]
    pub fn read(
        &mut self,
        table: &Table,
        stage: TurnStage,
        inputs: &mut Inputs,
    ) {
        self.update_holdings(table);
        self.exposures = Default::default();
        for seat in table.players_left() {
            self.add_rents(table, seat);
        }
        let totals = self.totals(table);
        inputs.table =
            Features::new().with(self.of_table(table, &totals)).squashed();
        inputs.seats.clear();
        let mut seat = table.turn;
        if stage != TurnStage::Rolling || table.seats[seat].is_out {
            seat = table.seat_after(seat);
        }
        for order in 0..table.count_left() {
            let builds = stage == TurnStage::Building && seat == table.turn;
            let turn = [(order as f32 / totals.players, 1.0), flag(builds)];
            let features = self.of_seat(table, seat, &totals, turn);
            inputs.seats.push((seat, features));
            seat = table.seat_after(seat);
        }
    }

    #[inline(always)]
    fn update_holdings(&mut self, table: &Table) {
        let stats = self.stats;
        let (changed, was_sold) = self.changed_deeds(&table.deeds.raw);
        let is_restocked =
            replace(&mut self.last.1, table.houses) != table.houses;
        let houses = table.houses as f32;
        for (seat, player) in table.seats.iter_enumerated() {
            let holdings = &mut self.holdings[seat];
            if changed[seat] {
                holdings.estate = Estate::of(table, stats, seat);
                let open = player.land.without(player.mortgaged).iter();
                let rents = open.map(|s| (s, table.deeds[s].rent()));
                self.high_rents[seat].clear();
                self.high_rents[seat].extend(
                    rents.filter(|&(_, rent)| rent * SMALL_RENT >= stats.unit),
                );
            }
            if was_sold {
                holdings.prospects = Prospects::of(table, stats, seat);
            }
            let funds = player.funds() as f32 * stats.dollar;
            if changed[seat] || is_restocked || funds != holdings.funds {
                let estate = &holdings.estate;
                holdings.funds = funds;
                holdings.built = estate.built_up(stats, funds, houses);
                holdings.built_later =
                    estate.built_up(stats, funds + LATER_FUNDS, houses).0;
            }
        }
    }

    /// Stores the `deeds`. Returns which seats' land differs from the last
    /// position's, and whether any land has changed hands.
    #[inline(always)]
    fn changed_deeds(
        &mut self,
        deeds: &[Deed],
    ) -> ([bool; MOST_PLAYERS], bool) {
        let mut changed = [false; MOST_PLAYERS];
        let mut was_sold = false;
        for (last, deed) in self.last.0.iter_mut().zip(deeds) {
            if last != deed {
                for seat in last.owner().into_iter().chain(deed.owner()) {
                    changed[seat] = true;
                }
                was_sold |= last.owner() != deed.owner();
                *last = *deed;
            }
        }
        (changed, was_sold)
    }

    /// Adds the high rents that an `owner` may collect from where the rivals
    /// stand.
    #[inline(always)]
    fn add_rents(&mut self, table: &Table, owner: Seat) {
        let is_barred = table.board.rules.house.no_rent_in_jail
            && table.seats[owner].token.jailed.is_some();
        if !self.high_rents[owner].is_empty() && !is_barred {
            for visitor in table.rivals(owner) {
                self.add_visit(table, owner, visitor);
            }
        }
    }

    /// Adds what the high rents of an `owner` may cost a `visitor`.
    #[inline(always)]
    fn add_visit(&mut self, table: &Table, owner: Seat, visitor: Seat) {
        let reach = self.stats.reach(table.seats[visitor].token);
        let funds = self.holdings[visitor].funds;
        let means = table.can_raise(visitor);
        let exposure = &mut self.exposures[visitor];
        let mut paid = [0.0; 2];
        for &(square, dollars) in &self.high_rents[owner] {
            let rent = dollars as f32 * self.stats.dollar;
            let [next, soon] = reach.landings[square];
            paid = [paid[0] + next * rent, paid[1] + soon * rent];
            exposure.shortfall += next * (rent - funds).max(0.0);
            exposure.ruin += next * f32::from(dollars > means);
        }
        for (when, paid) in paid.into_iter().enumerate() {
            self.exposures[visitor].pays[when] += paid;
            self.exposures[owner].collects[when] += paid;
        }
    }

    #[inline(always)]
    fn totals(&self, table: &Table) -> Totals {
        let sold: usize =
            table.board.groups.keys().map(|g| table.sold(g)).sum();
        let is_timed = table.board.rules.house.richest_wins;
        let later =
            table.players_left().filter(|&seat| seat > table.turn).count();
        let this_round = (later + 1) as f32 / table.count_left() as f32;
        let rounds =
            table.last_round.saturating_sub(table.round) as f32 + this_round;
        let mut totals = Totals {
            income: 0.0,
            built_income: 0.0,
            worth: 0.0,
            players: table.count_left() as f32,
            for_sale: 1.0 - sold as f32 / self.stats.properties.max(1) as f32,
            rounds: if is_timed { rounds } else { HORIZON },
            projected: [f32::NEG_INFINITY; MOST_PLAYERS],
        };
        for seat in table.players_left() {
            totals.income += self.holdings[seat].estate.income;
            totals.built_income += self.holdings[seat].built.0;
            totals.worth += self.worth(table, seat);
        }
        for seat in table.players_left() {
            let flow = self.holdings[seat].built.0 * totals.players
                - totals.built_income;
            totals.projected[seat] =
                self.worth(table, seat) + flow * totals.rounds;
        }
        totals
    }

    fn worth(&self, table: &Table, seat: Seat) -> f32 {
        let cash = table.seats[seat].cash() as f32 * self.stats.dollar;
        cash + self.holdings[seat].estate.worth
    }

    /// The features of the bank and the rules.
    #[inline(always)]
    fn of_table(
        &self,
        table: &Table,
        totals: &Totals,
    ) -> [Feature; TABLE_INPUTS] {
        let house = table.board.rules.house;
        [
            (totals.for_sale, 0.5),
            (totals.players - 2.0, 3.0),
            flag(table.count_left() == 2),
            (table.houses as f32, 8.0),
            (table.hotels as f32, 2.0),
            (self.stats.salary, 0.2),
            (table.jackpot as f32 * self.stats.dollar, 2.0),
            flag(house.has_jackpot()),
            flag(house.no_trades),
            flag(house.no_auctions),
            flag(house.speed_die),
            (totals.rounds.sqrt().recip(), 0.25),
        ]
    }

    /// The inputs of one seat, ending with the features of its `turn`.
    #[inline(always)]
    fn of_seat(
        &self,
        table: &Table,
        seat: Seat,
        totals: &Totals,
        turn: [Feature; 2],
    ) -> [f32; SEAT_INPUTS] {
        Features::new()
            .with(self.of_money(table, seat))
            .with(self.of_rents(table, seat))
            .with(self.of_prospects(seat))
            .with(self.of_token(table, seat, totals))
            .with(self.of_rivals(table, seat, totals))
            .with(turn)
            .squashed()
    }

    /// What a seat has, could raise and owes.
    #[inline(always)]
    fn of_money(&self, table: &Table, seat: Seat) -> [Feature; 6] {
        let holdings = &self.holdings[seat];
        let dollar = self.stats.dollar;
        [
            (table.seats[seat].cash() as f32 * dollar, 3.0),
            (holdings.funds, 2.0),
            (holdings.funds, 12.0),
            (table.can_raise(seat) as f32 * dollar, 6.0),
            (self.worth(table, seat), 15.0),
            (holdings.estate.debts, 3.0),
        ]
    }

    /// What a seat's land earns, now and with more buildings.
    #[inline(always)]
    fn of_rents(&self, table: &Table, seat: Seat) -> [Feature; 11] {
        let SeatFigures { estate, built, built_later, .. } =
            &self.holdings[seat];
        let stats = self.stats;
        let houses = table.houses as f32;
        [
            (estate.income, 0.06),
            (estate.income, 0.5),
            (estate.idle_income, 0.05),
            (built.0, 0.1),
            (built.0, 0.6),
            (built.1, 3.0),
            (*built_later, 0.4),
            (estate.ceiling(stats), 0.6),
            (table.seats[seat].top_rent as f32 * stats.dollar, 3.0),
            flag(!table.seats[seat].whole_groups.is_empty()),
            (estate.houses / (houses + 2.0), 2.0),
        ]
    }

    /// The groups that a seat could complete, or keeps from others.
    #[inline(always)]
    fn of_prospects(&self, seat: Seat) -> [Feature; 7] {
        let SeatFigures { prospects, funds, .. } = &self.holdings[seat];
        let if_completed = prospects.nearest.map_or(0.0, |group| {
            let earnings = &self.stats.groups[group];
            let level = (funds / earnings.level_cost).clamp(0.0, HOTEL.into());
            earnings.income_at(level)
        });
        [
            (prospects.open, 0.3),
            (prospects.shared, 0.5),
            (prospects.near_by_luck, 0.3),
            (prospects.near_by_trade, 0.2),
            (prospects.blocked, 0.4),
            (prospects.swap, 0.3),
            (if_completed, 0.3),
        ]
    }

    /// What the next turns may bring a seat, from where the tokens stand.
    #[inline(always)]
    fn of_token(
        &self,
        table: &Table,
        seat: Seat,
        totals: &Totals,
    ) -> [Feature; 10] {
        let exposure = &self.exposures[seat];
        let token = table.seats[seat].token;
        let tries = table.board.rules.tries;
        let stay = f32::from(token.jailed.map_or(0, |missed| tries - missed));
        [
            (exposure.pays[0], 1.0),
            (exposure.pays[1], 2.0),
            (exposure.collects[0], 1.5),
            (exposure.collects[1], 3.0),
            (exposure.shortfall, 0.5),
            (exposure.ruin, 0.4),
            (self.stats.reach(token).salary, 2.0),
            (stay, 4.0),
            (stay * totals.for_sale, 2.0),
            flag(table.first_jail_card(seat).is_some()),
        ]
    }

    /// How a seat compares with the rest.
    #[inline(always)]
    fn of_rivals(
        &self,
        table: &Table,
        seat: Seat,
        totals: &Totals,
    ) -> [Feature; 4] {
        let SeatFigures { estate, built, .. } = &self.holdings[seat];
        let lead = self.worth(table, seat) - totals.worth / totals.players;
        let flow = estate.income * totals.players - totals.income;
        let rivals = table
            .seats
            .keys()
            .zip(totals.projected)
            .filter(|pair| pair.0 != seat);
        let best_rival =
            rivals.map(|pair| pair.1).fold(-f32::MAX.sqrt(), f32::max);
        // Luck spreads the worths by the root of the time.
        let spread = totals.rounds.sqrt();
        [
            (built.0 * totals.players - totals.built_income, 1.0),
            (flow, 1.0),
            ((lead + flow * totals.rounds) / spread, 1.5),
            ((totals.projected[seat] - best_rival) / spread, 2.0),
        ]
    }
}

fn flag(holds: bool) -> Feature {
    (f32::from(holds), 2.0)
}

/// Collects features into one array.
struct Features<const COUNT: usize> {
    figures: [f32; COUNT],
    scale: [f32; COUNT],
    filled: usize,
}

impl<const COUNT: usize> Features<COUNT> {
    fn new() -> Self {
        Self { figures: [0.0; COUNT], scale: [0.0; COUNT], filled: 0 }
    }

    #[inline(always)]
    fn with<const MORE: usize>(&mut self, more: [Feature; MORE]) -> &mut Self {
        for (figure, scale) in more {
            self.figures[self.filled] = figure;
            self.scale[self.filled] = scale;
            self.filled += 1;
        }
        self
    }

    /// Bounds each feature with the softsign function, so that 0 gives -1 and
    /// its scale gives 1.
    #[inline(always)]
    fn squashed(&mut self) -> [f32; COUNT] {
        const RANGE: f32 = 4.0;
        debug_assert_eq!(self.filled, COUNT);
        for (figure, scale) in self.figures.iter_mut().zip(&self.scale) {
            *figure = RANGE * *figure / (figure.abs() + scale) - 1.0;
        }
        self.figures
    }
}
