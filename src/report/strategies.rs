//! The list of built-in strategies.

use anyhow::Result;
use serde::Serialize;
use serde_json::json;

use super::csv::Csv;
use super::table::Column::Words;
use super::table::Table;
use super::{Page, Report};
use crate::craps::strategy::Strategy;

/// The result of `dicesim craps strategies`.
pub(crate) struct StrategyList(pub Vec<Strategy>);

impl Report for StrategyList {
    fn text(&self, page: &mut Page) -> Result<()> {
        page.stress("The built-in strategies");
        let mut table = Table::new([Words(""), Words("")]);
        for strategy in &self.0 {
            table.row([strategy.name.clone(), strategy.description.clone()]);
        }
        page.table(table);
        page.item("Try one:        ", "dicesim craps session iron-cross");
        page.item(
            "Start your own: ",
            "dicesim craps strategies pass-odds > mine.toml",
        );
        Ok(())
    }

    fn json(&self) -> impl Serialize {
        let entry = |strategy: &Strategy| {
            let Strategy { name, description, .. } = strategy;
            json!({ "name": name, "description": description })
        };
        json!({ "strategies": Vec::from_iter(self.0.iter().map(entry)) })
    }

    fn csv(&self, csv: &mut Csv) -> Result<()> {
        csv.header("name,description")?;
        Ok(self
            .0
            .iter()
            .try_for_each(|s| csv.row(&[&s.name, &s.description]))?)
    }
}
