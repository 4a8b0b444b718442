//! The report and the chart of the bankroll that a strategy needs.

use serde::Serialize;

use crate::cli::failure::Result;
use crate::cli::output::figures::Unit;
use crate::cli::output::table::Column::Figures;
use crate::cli::output::table::Table;
use crate::cli::output::{Csv, Page, Report};
use crate::craps::limits;
use crate::craps::session::ROLLS_PER_HOUR;
use crate::craps::session::bankroll::{Answer, Level, Question};
use crate::plot::style::{DOT, EXACT, INK, SIMULATED, THICK, THIN};
use crate::plot::{self, Axis, Chart, Panel, Panels, Series};
use crate::text::words::{counted, decimal, dollars, money};

/// The result of `dicesim craps bankroll`.
pub(super) struct BankrollReport {
    pub question: Question,
    pub answer: Answer,
}

/// A share as a percentage, with only the decimals that it has.
fn share(share: f64) -> String {
    const DECIMALS: usize = 6;
    format!("{}%", trimmed(100.0 * share, DECIMALS))
}

/// A number to at most so many decimals.
fn trimmed(number: f64, decimals: usize) -> String {
    let text = decimal(number, decimals);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// The corners of a line that steps up to each point, as far as `most`.
fn steps(
    points: impl Iterator<Item = (i64, f64)>,
    most: f64,
) -> Vec<(f64, f64)> {
    /// A step lower than this would not be seen.
    const LEAST_RISE: f64 = 1e-3;
    let mut corners = vec![(0.0, 0.0)];
    let mut height = 0.0;
    for (bankroll, share) in points.take_while(|&(b, _)| b as f64 <= most) {
        if share - height >= LEAST_RISE {
            let x = bankroll as f64;
            corners.extend([(x, height), (x, share)]);
            height = share;
        }
    }
    corners
}

impl BankrollReport {
    /// The length of a session, in rolls and in hours.
    fn length(&self) -> String {
        let rolls = self.question.rolls;
        let hours = trimmed(rolls as f64 / ROLLS_PER_HOUR as f64, 2);
        let noun = if rolls == ROLLS_PER_HOUR { "hour" } else { "hours" };
        format!("{} ({hours} {noun})", counted(rolls, "roll"))
    }

    /// The bankroll that answers the question, in words.
    fn amount(&self) -> String {
        let bankroll = &self.answer.bankroll;
        match (bankroll.exact, bankroll.simulated) {
            (Some(exact), _) => money(exact, 0),
            (None, Some(seen)) => format!("about {}", money(seen, 0)),
            (None, None) => format!("more than {}", dollars(limits::BANKROLL)),
        }
    }

    /// How many sessions were played, if any.
    fn sessions(&self) -> Option<u64> {
        self.answer.simulated.as_ref().map(|needs| needs.sessions)
    }
}

impl Report for BankrollReport {
    fn text(&self, page: &mut Page) -> Result<()> {
        page.heading(&format!(
            "{} needs {} to make all its bets for {} in {} of sessions.",
            self.question.strategy.name,
            self.amount(),
            self.length(),
            share(self.question.survive)
        ));
        let headers = ["Of sessions", "simulated", "95% interval", "exact"];
        let mut table = Table::new(headers.map(Figures));
        for Level { survive, bankroll } in &self.answer.levels {
            let [seen, interval, _] = Unit::Dollars.cells(bankroll, 0);
            let exact = bankroll.exact.map(|exact| money(exact, 0));
            table.row([
                share(*survive),
                seen,
                interval,
                exact.unwrap_or_default(),
            ]);
        }
        page.table(table);
        let played = self
            .sessions()
            .map(|n| format!("Simulated {}. ", counted(n, "session")));
        page.paragraph(&format!(
            "{}More money keeps a player at the table, and does not change \
             the house edge.",
            played.unwrap_or_default()
        ));
        Ok(())
    }

    fn chart(&self) -> Option<Chart> {
        /// How far the axis goes past the largest bankroll of the table.
        const REACH: f64 = 1.2;
        let levels =
            || self.answer.levels.iter().filter(|l| l.bankroll.is_known());
        let most =
            REACH * levels().map(|l| l.bankroll.best()).fold(0.0, f64::max);
        let x = Axis::new("Bankroll", plot::Unit::Dollars);
        let y = Axis::new("Sessions with every bet made", plot::Unit::Percent);
        let mut panel = Panel::new(x.padded(), y.holding([0.0, 1.0]).padded());
        if let Some(needs) = &self.answer.simulated {
            let all = needs.sessions as f64;
            let shares = needs.enough().map(|(b, n)| (b, n as f64 / all));
            let line = Series::line(steps(shares, most), THICK, SIMULATED);
            panel.add(line.labelled("Simulated"));
        }
        if let Some(exact) = &self.answer.exact {
            let line = Series::line(steps(exact.chances(), most), THIN, EXACT);
            panel.add(line.labelled("Exact"));
        }
        let survive = self.question.survive;
        let asked = levels().filter(|level| level.survive == survive);
        let dot = asked.map(|level| (level.bankroll.best(), survive));
        let label = format!("{} for {}", self.amount(), share(survive));
        panel.add(Series::dots(dot, DOT, INK).labelled(label));
        let name = &self.question.strategy.name;
        let title = format!("What {name} needs for {}", self.length());
        Some(Chart::of_panels(Panels::single(title, panel)))
    }

    fn notes(&self) -> Vec<String> {
        let strategy = &self.question.strategy;
        let mut notes = strategy.notes.clone();
        let Some(needs) = &self.answer.simulated else { return notes };
        notes.extend(needs.stake_notes.notes(&strategy.source));
        let bankroll = &self.answer.bankroll;
        if bankroll.exact.is_none() && bankroll.interval().is_none() {
            notes.push(
                "These are too few sessions to bound that share. Raise \
                 --sessions."
                    .into(),
            );
        }
        notes
    }

    fn count(&self) -> Option<(&'static str, u64)> {
        Some(("--sessions", self.sessions()?))
    }

    fn json(&self) -> impl Serialize {
        serde_json::json!({
            "strategy": self.question.strategy.name,
            "sessions": self.sessions(),
            "rolls": self.question.rolls,
            "survive": self.question.survive,
            "bankroll": self.answer.bankroll,
            "levels": self.answer.levels,
        })
    }

    fn csv(&self, csv: &mut Csv) -> Result<()> {
        csv.header("survive,bankroll*")?;
        for Level { survive, bankroll } in &self.answer.levels {
            csv.row(&[survive, bankroll])?;
        }
        Ok(())
    }
}
