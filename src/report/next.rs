//! The report of where opponents may land in their next turns.

use anyhow::Result;
use serde::Serialize;

use super::csv::Csv;
use super::figures::{Unit, shared_decimals};
use super::monopoly::{colour, label_cells};
use super::table::Column::{Figures, Words};
use super::table::Table;
use super::{Page, Report};
use crate::monopoly::next::{Outlook, Risk};
use crate::monopoly::walk::survey::Label;
use crate::text::words::{counted, listed, percent};

/// The most decimals that the table has room for.
const DECIMALS: usize = 2;

/// The result of `dicesim monopoly next`.
pub(crate) struct NextReport<'a> {
    pub outlook: Outlook<'a>,
    pub trials: Option<u64>,
    pub squares: Vec<Risk>,
    /// Whether squares are listed likeliest first.
    pub ranked: bool,
}

impl NextReport<'_> {
    /// The squares in the order asked for.
    pub fn listed(&self) -> Vec<&Risk> {
        let mut squares = Vec::from_iter(&self.squares);
        if self.ranked {
            squares.sort_by(|a, b| {
                b.probability.best().total_cmp(&a.probability.best())
            });
        }
        squares
    }

    /// Where the tokens stand, in words.
    pub fn starts(&self) -> String {
        let Outlook { rules, tokens, .. } = &self.outlook;
        listed(tokens.iter().map(|&token| rules.place_in_words(token)), "and")
    }

    /// What the chances are of.
    pub fn measure(&self) -> String {
        let turns = counted(self.outlook.turns, "turn");
        match self.outlook.tokens.len() {
            1 => format!("Chance of a landing within {turns}"),
            _ => format!("Chance that at least one lands there within {turns}"),
        }
    }

    /// The answer in a sentence.
    fn answer(&self) -> Option<String> {
        let rank = |risk: &Risk| {
            (risk.label.group.is_some(), risk.probability.best().to_bits())
        };
        let likeliest =
            self.squares.iter().rev().max_by_key(|risk| rank(risk))?;
        Some(format!(
            "From {}, the likeliest {} within {} is {}, at {}.",
            self.starts(),
            if likeliest.label.group.is_some() { "property" } else { "square" },
            counted(self.outlook.turns, "turn"),
            likeliest.label.name,
            percent(likeliest.probability.best(), 2)
        ))
    }
}

impl Report for NextReport<'_> {
    fn text(&self, page: &mut Page) -> Result<()> {
        let rules = self.outlook.rules;
        self.answer().iter().for_each(|answer| page.stress(answer));
        page.say(&format!("Rules: {}. {}:", rules.in_words(), self.measure()));
        let names = [Figures("#"), Words("Square")];
        let figures = ["simulated", "95% interval", "exact"].map(Figures);
        let mut table = Table::new(names.into_iter().chain(figures));
        let decimals = shared_decimals(
            self.squares.iter().map(|r| &r.probability),
            DECIMALS,
        );
        for Risk { label, probability } in self.listed() {
            let [square, name, _] = label_cells(label);
            let cells = Unit::Percent.cells(probability, decimals);
            table.row([square, name].into_iter().chain(cells));
            table.bar(probability.seen(), colour(rules, label));
        }
        page.table(table);
        let trials =
            self.trials.map(|n| format!("Simulated {}. ", counted(n, "trial")));
        page.say(&format!(
            "{}A turn includes its rolls after doubles.",
            trials.unwrap_or_default()
        ));
        Ok(())
    }

    fn json(&self) -> impl Serialize {
        serde_json::json!({
            "rules": self.outlook.rules.name,
            "turns": self.outlook.turns,
            "trials": self.trials,
            "squares": self.squares,
        })
    }

    fn csv(&self, csv: &mut Csv) -> Result<()> {
        csv.header("square,name,group,probability*")?;
        for Risk { label, probability } in self.listed() {
            let Label { square, name, group } = label;
            csv.row(&[square, name, group, probability])?;
        }
        Ok(())
    }
}
