//! The report and the trace of sessions at the table.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::json;

use super::chart::{self, SessionChart};
use super::details::{add_details, add_percentiles};
use super::headline::{difference, runs_short, verdict};
use super::ranking::{BestFirst, FEW};
use super::source::Source;
use super::{endings, lasting};
use crate::cli::craps::loaded;
use crate::cli::failure::Result;
use crate::cli::options::Format;
use crate::cli::output::FigureUnit::{self, Dollars, Percent};
use crate::cli::output::columns::IntoDatum;
use crate::cli::output::figures::estimates;
use crate::cli::output::{Columns, Csv, Figure, Page, Report};
use crate::craps::session::question::{SessionAnswer, SessionQuestion};
use crate::craps::session::summary::{PERCENTILES, SessionSummary};
use crate::craps::session::{Ending, Plan, Session};
use crate::plot::Chart;
use crate::sim::{Estimate, MIN_OBSERVATIONS};
use crate::text::words::{counted, dollars, listed};

/// The header of a trace.
pub(super) const TRACE: &str =
    "session,strategy,profit,rolls,wagered,drawdown,ending";
/// What a report on fair dice closes with.
const EDGE_HOLDS: &str =
    "No strategy changes the house edge of the bets that it makes.";

/// Picks one of a strategy's estimates, if it is worth a row.
type PickEstimate = fn(&SessionSummary) -> Option<&Estimate>;

/// The rows of the table of estimates.
const MEASURES: [(&str, PickEstimate, FigureUnit); 4] = [
    ("Mean profit", |s| Some(&s.profit), Dollars),
    (
        "Expected loss",
        |s| s.profit.exact.is_none().then_some(&s.expected_loss),
        Dollars,
    ),
    ("Chance to leave ahead", |s| Some(&s.ahead), Percent),
    (
        "Chance to run short",
        |s| runs_short(s, Source::of([s])).map(|_| &s.short),
        Percent,
    ),
];

/// The result of `dicesim craps session`.
pub(super) struct SessionResults {
    pub question: SessionQuestion,
    pub answer: SessionAnswer,
}

/// Writes one session of a trace: a row for each player.
pub(super) fn trace(
    csv: &mut Csv,
    number: u64,
    question: &SessionQuestion,
    sessions: &[Session],
) -> Result<()> {
    for (strategy, session) in question.strategies.iter().zip(sessions) {
        let Session { profit, rolls, wagered, drawdown, ending, .. } = session;
        let name = &strategy.name;
        csv.row(&[
            &number,
            name,
            profit,
            rolls,
            wagered,
            drawdown,
            &ending.key(),
        ])?;
    }
    Ok(())
}

/// What JSON and CSV give for each strategy.
fn columns() -> Columns<'static, SessionSummary> {
    use Format::Json;
    let mut columns = Columns::<SessionSummary>::new();
    columns.add("name", |s| s.name.clone());
    columns.add("rolls", |s| s.rolls);
    columns.add("profit", |s| s.profit.clone());
    columns.add("ahead", |s| s.ahead.clone());
    columns.add("ruined", |s| s.ruined.clone());
    columns.add("versus_first", |s| s.versus_first.clone());
    add_by_percent(&mut columns, ["percentiles", "p"], |s| &s.percentiles);
    columns.add("long_run_profit_per_roll", |s| s.long_run_profit_per_roll);
    columns.add("goal_kept", |s| s.goal_kept.clone());
    columns.add("target", |s| s.target.clone());
    columns.add("standard_deviation", |s| s.standard_deviation);
    columns.add("loss_per_hour", |s| s.loss_per_hour);
    columns.add("loss_per_dollar", |s| s.loss_per_dollar);
    columns.add("short", |s| s.short.clone());
    columns.add("expected_loss", |s| s.expected_loss.clone());
    let keys = ["roll_percentiles", "rolls_p"];
    add_by_percent(&mut columns, keys, |s| &s.roll_percentiles);
    columns.add("mean_rolls", |s| s.mean_rolls).only(Json);
    columns.add("mean_wagered", |s| s.mean_wagered).only(Json);
    columns.add("mean_drawdown", |s| s.mean_drawdown).only(Json);
    columns.add("worst_drawdown", |s| s.worst_drawdown).only(Json);
    let cash = |s: &SessionSummary| {
        s.cash_when_ruined.exact.or(s.cash_when_ruined.simulated)
    };
    columns.add("mean_cash_when_ruined", cash).only(Json);
    columns.add("endings", |s| json!(ending_shares(s))).only(Json);
    columns.add("stopped", |s| s.stopped.clone());
    columns.add("left", |s| s.left.clone());
    columns.add("hourly_loss", SessionSummary::hourly_loss).only(Json);
    columns
}

/// Adds some percentiles: in JSON under one `key`, and in CSV a column each,
/// whose name has a `prefix`.
fn add_by_percent<T: Copy + IntoDatum + Serialize + 'static>(
    columns: &mut Columns<'static, SessionSummary>,
    [key, prefix]: [&str; 2],
    pick: fn(&SessionSummary) -> &Option<BTreeMap<u64, T>>,
) {
    columns.add(key, move |s| json!(pick(s))).only(Format::Json);
    for percent in PERCENTILES {
        let value = move |s: &_| Some(pick(s).as_ref()?[&percent]);
        columns.add(&format!("{prefix}{percent}"), value).only(Format::Csv);
    }
}

/// The share of a run's sessions with each ending, by its key.
fn ending_shares(summary: &SessionSummary) -> Option<BTreeMap<&str, f64>> {
    let share = |it: Ending| Some((it.key(), summary.ending(it).simulated?));
    Ending::ALL.into_iter().map(share).collect()
}

/// The figures of a strategy that `--for` follows.
fn main_figures(summary: &SessionSummary) -> impl Iterator<Item = Figure> {
    let figures = [
        ("target", Percent, summary.target.clone()),
        ("mean profit", Dollars, Some(summary.mean_profit())),
        ("chance ahead", Percent, Some(summary.ahead.clone())),
        ("chance of ruin", Percent, Some(summary.ruined.clone())),
        ("goal kept", Percent, summary.goal_kept.clone()),
        ("stopped", Percent, summary.stopped.clone()),
        ("left", Percent, summary.left.clone()),
    ];
    figures.into_iter().filter_map(|(label, unit, estimate)| {
        Some(Figure::new(label, unit, &estimate?).of(&summary.name))
    })
}

impl SessionResults {
    /// The report, without its chart.
    pub fn report(&self) -> Report {
        let SessionAnswer { sessions, summaries, .. } = &self.answer;
        let mut report = Report::counting("--sessions", *sessions);
        let page = &mut report.page;
        match self.ranking() {
            Some(ranking) => {
                ranking.text(page, &self.opening(Source::of(summaries)))
            }
            None if summaries.len() == 1 => self.alone(page),
            None => self.in_full(page),
        }
        self.why_no_interval(page);
        let dice = loaded::description(&self.question.house.dice);
        let closing = dice.as_deref().unwrap_or(EDGE_HOLDS);
        page.footnote(*sessions, "session", closing);
        report.json.set("sessions", sessions);
        report.json.set("bankroll", self.question.bankroll);
        report.json.set("dice", self.question.house.dice);
        report.json.set("plan", self.plan_json());
        report.table("strategies", &columns(), summaries);
        for summary in summaries {
            report.main_figures.extend(main_figures(summary));
            report.notes.extend_from_slice(&summary.notes);
            report.notes.extend(self.note_on_leaving(summary));
        }
        report.remarks = self.remarks();
        report
    }

    /// The chart of this `kind` or the usual one, if sessions were played.
    pub fn chart(&self, kind: Option<SessionChart>) -> Option<Chart> {
        let sessions = counted(self.answer.sessions?, "session");
        let title = format!("{sessions} with {}", self.terms());
        Some(match (self.ranking(), kind) {
            (Some(ranking), None) => ranking.chart(title),
            (_, Some(SessionChart::Lasting)) => lasting::chart(
                title,
                &self.answer.summaries,
                &self.question.plan,
                self.rolls_per_hour(),
            ),
            (_, kind) => {
                let kind = kind.unwrap_or(SessionChart::Both);
                chart::sessions(title, &self.question, &self.answer, kind)
            }
        })
    }

    /// What a sweep says of loaded dice, and of missing exact figures.
    fn remarks(&self) -> Vec<String> {
        let each = self.answer.summaries.iter().zip(&self.answer.exact);
        let gaps = each.filter_map(|(summary, exact)| {
            let reason = exact.session.as_ref().err()?;
            let name = &summary.name;
            Some(format!("Where {name} has no exact figures, {reason}."))
        });
        let is_loaded = self.question.house.dice.is_loaded();
        let dice = is_loaded.then(|| loaded::WHAT_IF.to_owned());
        dice.into_iter().chain(gaps).collect()
    }

    /// When the player leaves, with the target as the total that was asked for.
    fn plan_json(&self) -> serde_json::Value {
        let Plan { rolls, shooters, stop_loss, win_goal, target_profit } =
            self.question.plan;
        let target = target_profit.map(|it| self.question.bankroll + it);
        json!({
            "rolls": rolls,
            "shooters": shooters,
            "stop_loss": stop_loss,
            "win_goal": win_goal,
            "target": target,
        })
    }

    /// A note if the limit of rolls always came before a `leave_when`.
    fn note_on_leaving(&self, summary: &SessionSummary) -> Option<String> {
        let rolls = counted(self.question.plan.rolls?, "roll");
        let left = summary.left.as_ref()?;
        (left.is_known() && left.best() == 0.0).then(|| {
            format!(
                "the `leave_when` of {} never held within the limit of \
                 {rolls}. To play longer, raise --rolls or --hours.",
                summary.name
            )
        })
    }

    /// How a headline begins that takes its figures from this `source`.
    fn opening(&self, source: Source) -> String {
        match source {
            Source::Exact => format!("With {}", self.terms()),
            Source::ThisRun => format!("In this run, with {}", self.terms()),
        }
    }

    /// The bankroll and the limits, in a few words.
    fn terms(&self) -> String {
        let Plan { rolls, shooters, stop_loss, win_goal, target_profit } =
            self.question.plan;
        let target =
            target_profit.map(|profit| self.question.bankroll + profit);
        let terms = [
            Some(dollars(self.question.bankroll)),
            rolls.map(|rolls| counted(rolls, "roll")),
            shooters.map(|shooters| counted(shooters, "shooter")),
            stop_loss.map(|loss| format!("a stop loss of {}", dollars(loss))),
            win_goal.map(|goal| format!("a win goal of {}", dollars(goal))),
            target.map(|target| format!("a target of {}", dollars(target))),
            self.question.house.dice.is_loaded().then(|| "loaded dice".into()),
        ];
        listed(terms.into_iter().flatten(), "and")
    }

    /// The strategies in order, if there are too many to give in full.
    fn ranking(&self) -> Option<BestFirst<'_>> {
        let summaries = &self.answer.summaries;
        (summaries.len() > FEW).then(|| BestFirst::of(summaries))
    }

    /// The pace of the table.
    fn rolls_per_hour(&self) -> f64 {
        self.question.house.rolls_per_hour as f64
    }

    /// Whether the text has the table of details. The sessions of a lone
    /// strategy leave no room for it on one screen.
    fn has_details(&self) -> bool {
        self.answer.summaries.len() > 1 || self.answer.sessions.is_none()
    }

    /// Adds the answers for a lone strategy, on one screen.
    fn alone(&self, page: &mut Page) {
        let summary = &self.answer.summaries[0];
        let source = Source::of([summary]);
        let verdict = verdict(summary, source, true);
        page.heading(&format!("{}, {verdict}", self.opening(source)));
        let is_named = source == Source::Exact && summary.rolls.is_some();
        let named = is_named.then(|| "Those figures are exact.".to_owned());
        let lasting = lasting::sentences(summary, self.rolls_per_hour());
        let sentences = Vec::from_iter(named.into_iter().chain(lasting));
        if !sentences.is_empty() {
            page.paragraph(&sentences.join(" "));
        }
        endings::add_alone(page, summary);
        self.estimates(page);
        if self.has_details() {
            add_details(page, &self.answer.summaries);
        } else {
            add_percentiles(page, summary);
        }
        self.why_no_exact(page);
    }

    /// Adds all the figures of a few strategies.
    fn in_full(&self, page: &mut Page) {
        let summaries = &self.answer.summaries;
        self.headline(page);
        endings::add_side_by_side(page, summaries);
        self.estimates(page);
        let differences =
            summaries.iter().filter_map(|s| difference(s, &summaries[0]));
        for sentence in differences {
            page.paragraph(&sentence);
        }
        add_details(page, summaries);
        self.why_no_exact(page);
    }

    /// Adds a sentence on each strategy.
    fn headline(&self, page: &mut Page) {
        let source = Source::of(&self.answer.summaries);
        let named = if source == Source::Exact {
            "by exact figures"
        } else {
            "on the same dice"
        };
        page.heading(&format!("{}, {named}:", self.opening(source)));
        for summary in &self.answer.summaries {
            page.hanging("- ", &verdict(summary, source, false));
        }
    }

    /// Adds the estimates, measure by measure.
    fn estimates(&self, page: &mut Page) {
        let versus =
            format!("Profit less that of {}", self.answer.summaries[0].name);
        let versus: (_, PickEstimate, _) =
            (&*versus, |s| s.versus_first.as_ref(), Dollars);
        let mut table = estimates("", "simulated");
        let known = |estimate: &&Estimate| estimate.is_known();
        for (label, measure, unit) in MEASURES.into_iter().chain([versus]) {
            let rows = self
                .answer
                .summaries
                .iter()
                .filter_map(|s| Some((s, measure(s).filter(known)?)));
            for (place, (summary, estimate)) in rows.enumerate() {
                if self.answer.summaries.len() == 1 {
                    table.estimate(label, estimate, unit);
                    continue;
                } else if place == 0 {
                    table.row([label.to_owned()]);
                }
                table.estimate(&format!("  {}", summary.name), estimate, unit);
            }
        }
        page.table(table);
    }

    /// Says what would give an interval to any mean that has none.
    fn why_no_interval(&self, page: &mut Page) {
        let Some(sessions) = self.answer.sessions else { return };
        let lacking = self.answer.summaries.iter().filter(|summary| {
            summary.profit.interval().is_none() && summary.rolls != Some(0)
        });
        let names = listed(lacking.map(|summary| &summary.name), "and");
        if sessions < MIN_OBSERVATIONS {
            page.paragraph(&format!(
                "A mean needs {MIN_OBSERVATIONS} sessions for an interval. \
                 Raise --sessions."
            ));
        } else if !names.is_empty() {
            page.paragraph(&format!(
                "The bets of {names} have no limit, so a rare session could \
                 outweigh all of these. For an interval, set --table-max."
            ));
        }
    }

    /// Says why any exact figure is missing.
    fn why_no_exact(&self, page: &mut Page) {
        for (SessionSummary { name, .. }, exact_figures) in
            self.answer.summaries.iter().zip(&self.answer.exact)
        {
            if let Err(reason) = exact_figures.session {
                page.paragraph(&format!(
                    "No exact session for {name}: {reason}. Its average is the \
                     expected loss, which adds up the edge of each bet made."
                ));
            }
            if let Err(reason) = &exact_figures.long_run
                && self.has_details()
            {
                page.paragraph(&format!(
                    "No long-run figure for {name}: {reason}."
                ));
            }
        }
    }
}
