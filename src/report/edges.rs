//! The report of each bet's house edge.

use anyhow::Result;
use serde::Serialize;

use super::csv::Csv;
use super::figures::{Unit, fraction};
use super::table::Column::{Extra, Figures, Words};
use super::table::Table;
use super::{Page, Report};
use crate::craps::table::bet::Bet;
use crate::craps::table::edges::Edge;
use crate::text::words::{commas, listed, percent};

/// The result of `dicesim craps edges`.
#[derive(Serialize)]
pub(crate) struct EdgesReport {
    /// How many of each bet were simulated.
    pub simulated_bets: Option<u64>,
    pub bets: Vec<Edge>,
}

impl EdgesReport {
    /// The answer in a sentence.
    fn answer(&self) -> Option<String> {
        let mut flat =
            self.bets.iter().filter(|e| !matches!(e.kind, Bet::Odds(_)));
        let (best, worst) = (flat.next()?, flat.next_back()?);
        Some(format!(
            "Odds bets have no house edge. The best of the rest is {}, which \
             loses {} of what is bet; the worst is {}, at {}.",
            best.bet,
            percent(best.edge.best(), 2),
            worst.bet,
            percent(worst.edge.best(), 2)
        ))
    }

    /// The note for bets whose intervals cannot be trusted, if any.
    pub fn warnings(&self) -> Option<String> {
        /// More bets than this are not named.
        const NAMED: usize = 5;
        let skewed = self.bets.iter().filter(|edge| edge.skewed);
        let bets = match Vec::from_iter(skewed.map(|edge| &edge.bet)) {
            bets if bets.is_empty() => return None,
            bets if bets.len() > NAMED => format!("{} bets", bets.len()),
            bets => listed(bets, "and"),
        };
        Some(format!(
            "Some results of {bets} were too rare in this run, so the interval \
             may be too narrow. Raise --bets."
        ))
    }
}

impl Report for EdgesReport {
    fn text(&self, page: &mut Page) -> Result<()> {
        self.answer().iter().for_each(|answer| page.stress(answer));
        let figures =
            ["pays", "simulated", "95% interval", "exact"].map(Figures);
        let mut table =
            Table::new([&[Words("Bet")], &figures[..], &[Extra("")]].concat());
        for Edge { bet, pays, edge, .. } in &self.bets {
            let [simulated, interval, exact] = Unit::Percent.cells(edge, 2);
            let fraction =
                Some(fraction(edge)).filter(|f| f.len() <= "373/6930".len());
            table.row([
                bet.clone(),
                pays.clone(),
                simulated,
                interval,
                exact,
                fraction.unwrap_or_default(),
            ]);
        }
        page.table(table);
        page.say(
            "The edge is the mean loss per bet decided or pushed, as a share \
             of what was put up, commission included.",
        );
        if let Some(bets) = self.simulated_bets {
            page.say(&format!("Bets simulated: {} of each.", commas(bets)));
        }
        Ok(())
    }

    fn json(&self) -> impl Serialize {
        self
    }

    fn csv(&self, csv: &mut Csv) -> Result<()> {
        csv.header("bet,edge*")?;
        Ok(self.bets.iter().try_for_each(|e| csv.row(&[&e.bet, &e.edge]))?)
    }
}
