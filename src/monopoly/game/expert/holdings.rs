//! How one player stands: what its land earns, what it could earn, and which
//! groups it could complete. Amounts are in the units of the `BoardStats`.

use super::stats::BoardStats;
use crate::monopoly::game::board::BEST_HOUSES;
use crate::monopoly::game::table::{HOTEL, MOST_PLAYERS, Table};
use crate::monopoly::ids::{GroupId, SeatId};

/// The most whole groups of one player on which building is foreseen.
const MOST_SITES: usize = 6;

/// What a player's land earns from a rival's turn, and what it owes.
#[derive(Clone, Copy, Default)]
pub(super) struct Estate {
    pub income: f32,
    /// The part of that from outside its whole groups.
    pub spare_income: f32,
    /// What its mortgaged land would earn.
    pub idle_income: f32,
    /// What lifting every mortgage would cost.
    pub debts: f32,
    /// Its land and buildings at cost, less its loans.
    pub worth: f32,
    /// Its houses, not counting hotels.
    pub houses: f32,
    /// Its whole groups, those where building pays best first.
    sites: [Site; MOST_SITES],
    site_count: usize,
}

/// A whole group of streets.
#[derive(Clone, Copy, Default)]
struct Site {
    group: GroupId,
    /// The mean buildings on a street.
    level: f32,
    /// What lifting its mortgages would cost.
    debts: f32,
}

impl Estate {
    /// That of a seat.
    #[inline(always)]
    pub fn of(table: &Table, stats: &BoardStats, seat: SeatId) -> Self {
        let player = &table.seats[seat];
        let mut estate = Self::default();
        let mut worth = 0;
        for square in player.land.iter() {
            worth += table.board.land[square].price;
            let rent = table.deeds[square].rent();
            estate.income += rent as f32 * stats.rates[square];
        }
        for square in player.mortgaged.iter() {
            let land = &table.board.land[square];
            worth -= land.loan;
            estate.debts += land.lifting_cost() as f32 * stats.dollar;
            let rent = table.open_rent(seat, square);
            estate.idle_income += rent as f32 * stats.rates[square];
        }
        estate.worth = worth as f32 * stats.dollar;
        estate.spare_income = estate.income;
        if !player.whole_groups.is_empty() {
            let groups = stats.best_first.iter();
            let whole = groups.filter(|&&g| player.whole_groups.contains(g));
            for &group in whole.take(MOST_SITES) {
                estate.add_site(table, stats, group);
            }
        }
        estate
    }

    /// Adds a whole group, with its buildings.
    fn add_site(&mut self, table: &Table, stats: &BoardStats, group: GroupId) {
        let earnings = &stats.groups[group];
        let mut site = Site { group, ..Site::default() };
        for &square in &table.board.groups[group].squares {
            let deed = &table.deeds[square];
            self.spare_income -= deed.rent() as f32 * stats.rates[square];
            self.houses += f32::from(deed.buildings % HOTEL);
            site.level += f32::from(deed.buildings);
            if deed.mortgaged {
                let cost = table.board.land[square].lifting_cost();
                site.debts += cost as f32 * stats.dollar;
            }
        }
        site.level /= earnings.size;
        self.worth += site.level * earnings.level_cost;
        self.sites[self.site_count] = site;
        self.site_count += 1;
    }

    /// Its income after spending a `budget` on building, while the bank has so
    /// many `houses`, and what is left of the budget.
    #[inline(always)]
    pub fn built_up(
        &self,
        stats: &BoardStats,
        mut budget: f32,
        mut houses: f32,
    ) -> (f32, f32) {
        if self.site_count == 0 {
            return (self.spare_income, budget);
        }
        let most_houses = f32::from(HOTEL - 1);
        let mut sites = self.sites;
        let sites = &mut sites[..self.site_count];
        for aim in [BEST_HOUSES, HOTEL].map(f32::from) {
            for site in sites.iter_mut().filter(|site| site.level < aim) {
                let earnings = &stats.groups[site.group];
                budget = (budget - std::mem::take(&mut site.debts)).max(0.0);
                let in_stock = site.level + houses / earnings.size;
                let most = if in_stock < most_houses { in_stock } else { aim };
                let afforded = site.level + budget / earnings.level_cost;
                let level = aim.min(most).min(afforded);
                let new_houses = level.min(most_houses) - site.level;
                houses -= new_houses.max(0.0) * earnings.size;
                budget -= (level - site.level) * earnings.level_cost;
                site.level = level;
            }
        }
        let income = |s: &Site| stats.groups[s.group].income_at(s.level);
        (self.spare_income + sites.iter().map(income).sum::<f32>(), budget)
    }

    /// Its income with a hotel on every street of its whole groups.
    pub fn ceiling(&self, stats: &BoardStats) -> f32 {
        let hotels =
            |site: &Site| stats.groups[site.group].income[usize::from(HOTEL)];
        self.sites[..self.site_count].iter().map(hotels).sum()
    }
}

/// The groups of streets that a player has a share of, each counted by what it
/// would earn if whole and built.
#[derive(Clone, Copy, Default)]
pub(super) struct Prospects {
    /// Groups in which no rival has a share, weighted by its own.
    pub open: f32,
    /// Groups in which rivals have one too, weighted by its own.
    pub shared: f32,
    /// Groups that lack one street, which the bank has.
    pub near_by_luck: f32,
    /// Groups that one rival could complete for it, weighted by its share.
    pub near_by_trade: f32,
    /// Groups of which it holds the one street that a rival lacks.
    pub blocked: f32,
    /// The best two groups that it and a rival could complete by one swap.
    pub swap: f32,
    /// Of the groups that lack one street, that where building pays best.
    pub nearest: Option<GroupId>,
}

impl Prospects {
    /// Those of a seat.
    #[inline(always)]
    pub fn of(table: &Table, stats: &BoardStats, seat: SeatId) -> Self {
        let player = &table.seats[seat];
        let mut prospects = Self::default();
        // By rival: the best group that the two own between them.
        let mut between = [0.0_f32; MOST_PLAYERS];
        for group in player.groups.without(player.whole_groups).iter() {
            let strength = stats.groups[group].strength();
            let rival = prospects.add(table, stats, seat, group);
            if let Some(rival) = rival.filter(|_| strength > 0.0) {
                if between[rival] > 0.0 {
                    let mean = strength.midpoint(between[rival]);
                    prospects.swap = prospects.swap.max(mean);
                }
                between[rival] = between[rival].max(strength);
            }
        }
        prospects
    }

    /// Adds a group that a seat has a share of. Gives the rival who has all
    /// the rest of it, if one does.
    #[inline(always)]
    fn add(
        &mut self,
        table: &Table,
        stats: &BoardStats,
        seat: SeatId,
        group: GroupId,
    ) -> Option<SeatId> {
        let earnings = &stats.groups[group];
        let strength = earnings.strength();
        let held = table.held(seat, group);
        let lacking = table.board.groups[group].squares.len() - held;
        let share = held as f32 / earnings.size;
        let mut rival = None;
        if table.sold(group) > held {
            self.shared += strength * share;
            let has_rest =
                |&rival: &SeatId| table.held(rival, group) == lacking;
            rival = Some(table.rivals(seat).find(has_rest)?);
            self.near_by_trade += strength * share * share;
            self.blocked += if held == 1 { strength } else { 0.0 };
        } else {
            self.open += strength * share;
            self.near_by_luck += if lacking == 1 { strength } else { 0.0 };
        }
        let payback = |g: GroupId| {
            stats.groups[g].level_cost / stats.groups[g].strength()
        };
        let is_best = self.nearest.is_none_or(|g| payback(group) < payback(g));
        if lacking == 1 && strength > 0.0 && is_best {
            self.nearest = Some(group);
        }
        rival
    }
}
