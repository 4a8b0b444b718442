//! The report and the trace of sessions at the table.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::chart::{self, SessionChart};
use super::details::{add_details, add_percentiles};
use super::headline::{difference, negated, runs_short, verdict};
use super::ranking::{FEW, PickEstimate, StrategyRanking};
use super::source::FigureSource;
use super::{endings, lasting};
use crate::cli::craps::loaded;
use crate::cli::failure::Result;
use crate::cli::options::Format;
use crate::cli::output::FigureUnit::{self, Dollars, Percent};
use crate::cli::output::{Columns, Csv, Figure, Page, Report};
use crate::craps::session::summary::PERCENTILES;
use crate::craps::{
    Ending, Plan, Session, SessionAnswer, SessionQuestion, SessionSummary,
};
use crate::plot::Chart;
use crate::sim::{Estimate, MIN_OBSERVATIONS, Simulation};
use crate::text::{counted, dollars, listed};

pub(super) const TRACE_HEADER: &str =
    "session,strategy,profit,rolls,wagered,drawdown,ending";
const EDGE_HOLDS: &str =
    "No strategy changes the house edge of the bets that it makes.";

const TOO_LARGE: &str =
    "its states and bankrolls are too many to follow in about a second";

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
        |s| runs_short(s, FigureSource::of([s])).map(|_| &s.short),
        Percent,
    ),
];

pub(super) struct SessionResults {
    pub question: SessionQuestion,
    pub answer: SessionAnswer,
}

pub(super) fn trace(
    csv: &mut Csv,
    number: u64,
    question: &SessionQuestion,
    sessions: &[Session],
) -> Result<()> {
    for (strategy, session) in question.strategies.iter().zip(sessions) {
        let Session { profit, rolls, wagered, drawdown, ending, .. } = session;
        let (name, ending) = (&strategy.name, &ending.key());
        csv.row(&[&number, name, profit, rolls, wagered, drawdown, ending])?;
    }
    Ok(())
}

fn columns() -> Columns<'static, SessionSummary> {
    use Format::Json;
    let mut columns = Columns::<SessionSummary>::new();
    columns.add("name", |s| s.name.clone());
    columns.add("rolls", |s| s.rolls);
    columns.add("profit", |s| s.profit.clone());
    columns.add("ahead", |s| s.ahead.clone());
    columns.add("ruined", |s| s.ruined.clone());
    columns.add("versus_first", |s| s.versus_first.clone());
    add_by_percent(&mut columns, ["percentiles", "p"], |s, percent| {
        Some(s.percentiles.as_ref()?[&percent])
    });
    columns.add("long_run_profit_per_roll", |s| s.long_run_profit_per_roll);
    columns.add("goal_kept", |s| s.goal_kept.clone());
    columns.add("target", |s| s.target.clone());
    columns.add("standard_deviation", |s| s.standard_deviation);
    columns.add("loss_per_hour", |s| s.loss_per_hour);
    columns.add("loss_per_dollar", |s| s.loss_per_dollar);
    columns.add("short", |s| s.short.clone());
    columns.add("expected_loss", |s| s.expected_loss.clone());
    let keys = ["roll_percentiles", "rolls_p"];
    add_by_percent(&mut columns, keys, |s, percent| {
        Some(s.lengths.percentile(percent)? as i64)
    });
    columns.add("mean_rolls", |s| s.mean_rolls).only(Json);
    columns.add("mean_wagered", |s| s.mean_wagered).only(Json);
    columns.add("mean_drawdown", |s| s.mean_drawdown).only(Json);
    columns.add("worst_drawdown", |s| s.worst_drawdown).only(Json);
    let cash = |s: &SessionSummary| s.cash_when_ruined.exact_or_simulated();
    columns.add("mean_cash_when_ruined", cash).only(Json);
    columns.add_to_json("endings", ending_shares);
    columns.add("stopped", |s| s.stopped.clone());
    columns.add("left", |s| s.left.clone());
    columns.add("hourly_loss", SessionSummary::hourly_loss).only(Json);
    columns
}

/// Adds some percentiles: in JSON under one `key`, and in CSV a column each,
/// whose name has a `prefix`.
fn add_by_percent(
    columns: &mut Columns<'static, SessionSummary>,
    [key, prefix]: [&str; 2],
    pick: fn(&SessionSummary, u64) -> Option<i64>,
) {
    columns.add_to_json(key, move |s| -> Option<BTreeMap<_, _>> {
        PERCENTILES.iter().map(|&at| Some((at, pick(s, at)?))).collect()
    });
    for percent in PERCENTILES {
        let value = move |s: &_| pick(s, percent);
        columns.add(&format!("{prefix}{percent}"), value).only(Format::Csv);
    }
}

fn ending_shares(
    summary: &SessionSummary,
) -> Option<BTreeMap<&'static str, f64>> {
    let share = |end: Ending| Some((end.key(), summary.ending(end).simulated?));
    Ending::ALL.into_iter().map(share).collect()
}

fn main_figures(summary: &SessionSummary) -> impl Iterator<Item = Figure> {
    // The expected loss has less noise than a simulated profit has.
    let mean_profit = match summary.profit.exact {
        Some(_) => summary.profit.clone(),
        None => negated(&summary.expected_loss),
    };
    let figures = [
        ("target", Percent, summary.target.clone()),
        ("mean profit", Dollars, Some(mean_profit)),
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
    pub fn report(&self) -> Report {
        let SessionAnswer { sessions, summaries, .. } = &self.answer;
        let mut report = Report::counting("--sessions", *sessions);
        let page = &mut report.page;
        match self.ranking() {
            Some(ranking) => ranking
                .add_text(page, &self.opening(FigureSource::of(summaries))),
            None if summaries.len() == 1 => self.add_one_strategy(page),
            None => self.add_few_strategies(page),
        }
        self.explain_missing_intervals(page);
        let dice = loaded::description(&self.question.house.dice);
        let closing = dice.as_deref().unwrap_or(EDGE_HOLDS);
        page.paragraph(&match *sessions {
            Some(n) => {
                format!("Simulated {}. {closing}", counted(n, "session"))
            }
            None => closing.into(),
        });
        report.json.set("sessions", sessions);
        report.json.set("bankroll", self.question.bankroll);
        report.json.set("dice", self.question.house.dice);
        report.json.set("plan", self.plan_json());
        report.table("strategies", &columns(), summaries);
        report.remarks = loaded::remarks(&self.question.house.dice);
        for summary @ SessionSummary { name, profit, .. } in summaries {
            report.remarks.extend(profit.exact.is_none().then(|| {
                format!("Where {name} has no exact figures, {TOO_LARGE}.")
            }));
            report.main_figures.extend(main_figures(summary));
            report.notes.extend_from_slice(&summary.notes);
            report.notes.extend(self.note_on_leaving(summary));
        }
        report
    }

    /// The chart of this `kind` or the usual one. A fan chart plays the
    /// sessions of the `simulation` again.
    pub fn chart(
        &self,
        kind: Option<SessionChart>,
        simulation: &Simulation,
    ) -> Result<Chart> {
        let Self { question, answer } = self;
        let sessions = answer.sessions.unwrap_or(question.sessions);
        let title = format!(
            "{} with {}",
            counted(sessions, "session"),
            self.bankroll_and_limits()
        );
        if let (Some(ranking), None) = (self.ranking(), kind) {
            return Ok(ranking.chart(title));
        }
        let kind = kind.unwrap_or(SessionChart::Both);
        let fans = match kind {
            SessionChart::Lasting => {
                return Ok(lasting::chart(title, question, answer));
            }
            SessionChart::Histogram => Vec::new(),
            _ => question.fans(simulation, answer)?,
        };
        Ok(chart::sessions(title, question, answer, &fans, kind))
    }

    /// The target as the total that was asked for, and not as a profit.
    fn target(&self) -> Option<i64> {
        Some(self.question.bankroll + self.question.plan.target_profit?)
    }

    fn plan_json(&self) -> Value {
        let plan = &self.question.plan;
        json!({
            "rolls": plan.rolls,
            "shooters": plan.shooters,
            "stop_loss": plan.stop_loss,
            "win_goal": plan.win_goal,
            "target": self.target(),
        })
    }

    fn note_on_leaving(&self, summary: &SessionSummary) -> Option<String> {
        let rolls = counted(self.question.plan.rolls?, "roll");
        let left = summary.left.as_ref()?;
        (left.exact_or_simulated()? == 0.0).then(|| {
            format!(
                "the `leave_when` of {} never held within the limit of \
                 {rolls}. To play longer, raise --rolls or --hours.",
                summary.name
            )
        })
    }

    fn opening(&self, source: FigureSource) -> String {
        let with = match source {
            FigureSource::Exact => "With",
            FigureSource::ThisRun => "In this run, with",
        };
        format!("{with} {}", self.bankroll_and_limits())
    }

    fn bankroll_and_limits(&self) -> String {
        let Plan { rolls, shooters, stop_loss, win_goal, .. } =
            self.question.plan;
        let terms = [
            Some(dollars(self.question.bankroll)),
            rolls.map(|rolls| counted(rolls, "roll")),
            shooters.map(|shooters| counted(shooters, "shooter")),
            stop_loss.map(|loss| format!("a stop loss of {}", dollars(loss))),
            win_goal.map(|goal| format!("a win goal of {}", dollars(goal))),
            self.target().map(|sum| format!("a target of {}", dollars(sum))),
            self.question.house.dice.is_loaded().then(|| "loaded dice".into()),
        ];
        listed(terms.into_iter().flatten(), "and")
    }

    fn ranking(&self) -> Option<StrategyRanking<'_>> {
        let summaries = &self.answer.summaries;
        (summaries.len() > FEW).then(|| StrategyRanking::of(summaries))
    }

    /// Whether the text has the table of details. The sessions of a lone
    /// strategy leave no room for it on one screen.
    fn has_details(&self) -> bool {
        self.answer.summaries.len() > 1 || self.answer.sessions.is_none()
    }

    fn add_one_strategy(&self, page: &mut Page) {
        let summary = &self.answer.summaries[0];
        let source = FigureSource::of([summary]);
        let verdict = verdict(summary, source, true);
        page.heading(&format!("{}, {verdict}", self.opening(source)));
        let is_mixed = source == FigureSource::Exact && summary.rolls.is_some();
        let exact = is_mixed.then(|| "Those figures are exact.".to_owned());
        let lasting = lasting::sentences(summary);
        let sentences = Vec::from_iter(exact.into_iter().chain(lasting));
        if !sentences.is_empty() {
            page.paragraph(&sentences.join(" "));
        }
        endings::add_alone(page, summary);
        self.add_estimates(page);
        if self.has_details() {
            add_details(page, &self.answer.summaries);
        } else {
            add_percentiles(page, summary);
        }
        self.explain_missing_exact(page);
    }

    fn add_few_strategies(&self, page: &mut Page) {
        let summaries = &self.answer.summaries;
        let source = FigureSource::of(summaries);
        let is_exact = source == FigureSource::Exact;
        let basis =
            if is_exact { "by exact figures" } else { "on the same dice" };
        page.heading(&format!("{}, {basis}:", self.opening(source)));
        for summary in summaries {
            page.hanging("- ", &verdict(summary, source, false));
        }
        endings::add_side_by_side(page, summaries);
        self.add_estimates(page);
        let differences =
            summaries.iter().filter_map(|s| difference(s, &summaries[0]));
        for sentence in differences {
            page.paragraph(&sentence);
        }
        add_details(page, summaries);
        self.explain_missing_exact(page);
    }

    fn add_estimates(&self, page: &mut Page) {
        let versus =
            format!("Profit less that of {}", self.answer.summaries[0].name);
        let versus: (_, PickEstimate, _) =
            (&*versus, |s| s.versus_first.as_ref(), Dollars);
        let mut figures = Vec::new();
        let known = |estimate: &&Estimate| estimate.is_known();
        for (label, measure, unit) in MEASURES.into_iter().chain([versus]) {
            let summaries = self.answer.summaries.iter();
            let rows =
                summaries.filter_map(|s| Some((s, measure(s).filter(known)?)));
            for (index, (summary, estimate)) in rows.enumerate() {
                if self.answer.summaries.len() == 1 {
                    figures.push(Figure::new(label, unit, estimate));
                    continue;
                } else if index == 0 {
                    // A row with no figures heads those of the strategies.
                    let none = Estimate::default();
                    figures.push(Figure::new(label, unit, &none));
                }
                let name = format!("  {}", summary.name);
                figures.push(Figure::new(&name, unit, estimate));
            }
        }
        page.figures("simulated", &figures);
    }

    fn explain_missing_intervals(&self, page: &mut Page) {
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

    fn explain_missing_exact(&self, page: &mut Page) {
        for summary @ SessionSummary { name, .. } in &self.answer.summaries {
            if summary.profit.exact.is_none() {
                page.paragraph(&format!(
                    "No exact session for {name}: {TOO_LARGE}. Its average is \
                     the expected loss, which adds up the edge of each bet \
                     made."
                ));
            }
            if let Some(reason) = &summary.why_no_long_run
                && self.has_details()
            {
                page.paragraph(&format!(
                    "No long-run figure for {name}: {reason}."
                ));
            }
        }
    }
}
