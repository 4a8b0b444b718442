//! How one player stands: what its land earns, what it could earn, and which
//! groups it could complete. Amounts are in the units of the `BoardStats`.

use super::BoardStats;
use crate::monopoly::game::{BEST_HOUSES, HOTEL, MOST_PLAYERS, Table};
use crate::monopoly::{Group, Seat};

/// Building is projected on at most so many of a player's groups.
const MOST_SITES: usize = 6;

/// What a player's land earns from a rival's turn, and what it owes.
#[derive(Clone, Copy, Default)]
pub(super) struct Estate {
    pub income: f32,
    /// The part of the income from outside whole groups.
    pub spare_income: f32,
    /// What the mortgaged land would earn if it were lifted.
    pub idle_income: f32,
    /// What lifting every mortgage would cost.
    pub debts: f32,
    /// Land and buildings at cost, less loans.
    pub worth: f32,
    /// Not counting hotels.
    pub houses: f32,
    /// Whole groups, those where building pays best first.
    sites: [Site; MOST_SITES],
    site_count: usize,
}

/// A whole group of streets.
#[derive(Clone, Copy, Default)]
struct Site {
    group: Group,
    /// The mean buildings on a street.
    level: f32,
    /// What lifting the group's mortgages would cost.
    debts: f32,
}

impl Estate {
    #[inline(always)]
    pub fn of(table: &Table, stats: &BoardStats, seat: Seat) -> Self {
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

    fn add_site(&mut self, table: &Table, stats: &BoardStats, group: Group) {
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

    /// The income after spending a `budget` on building, with so many `houses`
    /// in the bank, and what is left of the budget. All groups go to three
    /// houses before any goes further.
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

    /// The income with a hotel on every street of the whole groups.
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
    /// Groups in which no rival has a share, weighted by the player's share.
    pub open: f32,
    /// Groups in which rivals have a share too, weighted by the player's.
    pub shared: f32,
    /// Groups that lack one street, which the bank has.
    pub near_by_luck: f32,
    /// Groups that one rival could complete for the player, weighted by the
    /// player's share.
    pub near_by_trade: f32,
    /// Groups in which the player holds the one street that a rival lacks.
    pub blocked: f32,
    /// The best two groups that one swap with a rival could complete.
    pub swap: f32,
    /// Of the groups that lack one street, the one where building pays best.
    pub nearest: Option<Group>,
}

impl Prospects {
    #[inline(always)]
    pub fn of(table: &Table, stats: &BoardStats, seat: Seat) -> Self {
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

    /// Adds a group that a seat has a share of. Returns the rival who has all
    /// the rest of it, if one does.
    #[inline(always)]
    fn add(
        &mut self,
        table: &Table,
        stats: &BoardStats,
        seat: Seat,
        group: Group,
    ) -> Option<Seat> {
        let earnings = &stats.groups[group];
        let strength = earnings.strength();
        let held = table.held(seat, group);
        let lacking = table.board.groups[group].squares.len() - held;
        let share = held as f32 / earnings.size;
        let mut rival = None;
        if table.sold(group) > held {
            self.shared += strength * share;
            let has_rest = |&rival: &Seat| table.held(rival, group) == lacking;
            rival = Some(table.rivals(seat).find(has_rest)?);
            self.near_by_trade += strength * share * share;
            self.blocked += if held == 1 { strength } else { 0.0 };
        } else {
            self.open += strength * share;
            self.near_by_luck += if lacking == 1 { strength } else { 0.0 };
        }
        let payback = |group: Group| stats.groups[group].payback();
        let is_best = self.nearest.is_none_or(|g| payback(group) < payback(g));
        if lacking == 1 && strength > 0.0 && is_best {
            self.nearest = Some(group);
        }
        rival
    }
}
