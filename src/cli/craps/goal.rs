//! `dicesim craps goal`: the betting that is likeliest to reach a target.

use std::path::Path;

use clap::Args;

use super::house::HouseArgs;
use super::plan::profit_for_target;
use crate::cli::driver::{Command, Context, Options};
use crate::cli::failure::Result;
use crate::cli::numbers;
use crate::cli::options::{Format, OutputArgs, SimulationArgs};
use crate::cli::output::FigureUnit::{Dollars, Percent};
use crate::cli::output::{Columns, Figure, Report};
use crate::craps::table::SEVEN;
use crate::craps::{GoalAdvice, GoalAnswer, GoalQuestion};
use crate::plot::style::{
    DOT, EXACT, INK, MUTED, SIMULATED, THICK, THIN, palette,
};
use crate::plot::{Axis, Chart, Panel, Panels, Series, Unit};
use crate::sim::integers::nice_step;
use crate::sim::{Estimate, sort_by_figure};
use crate::text::{dollars, listed, percent};

/// The text has about this many rows of the plan.
const ROWS: i64 = 8;
const DECIMALS: usize = 2;
/// The text's columns of the plan that come before those of odds.
const BEFORE_ODDS: usize = 3;
const NO_SESSIONS: &str = "interrupted before a session ended. The exact \
    chance and the plan are complete.";

/// Find the betting that is likeliest to turn a bankroll into a target
#[derive(Args)]
#[command(after_help = "\
Examples:
  dicesim craps goal --bankroll 300 --target 600 --table-min 15
  dicesim craps goal --bankroll 100 --target 200 --odds 2 --plot goal.png

It makes one pass or don't pass bet at a time, with odds, for as long as it
takes. No betting changes the house edge. --format csv gives the bet for every
amount of cash.")]
pub(super) struct GoalArgs {
    /// The dollars to start with
    #[arg(long, value_name = "D", value_parser = numbers::dollars)]
    bankroll: i64,
    /// The dollars to leave with, in all
    #[arg(long, value_name = "D", value_parser = numbers::dollars)]
    target: i64,
    /// Bet in multiples of this many dollars
    #[arg(long, value_name = "D", default_value_t = GoalQuestion::DEFAULT_CHIP)]
    #[arg(value_parser = numbers::dollars)]
    chip: i64,
    /// How many sessions to play with the plan [default: 10,000, or fewer if
    /// they are long]
    #[arg(long, value_name = "N", value_parser = numbers::count)]
    sessions: Option<u64>,
    #[command(flatten)]
    house: HouseArgs,
    #[command(flatten)]
    simulation: SimulationArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Command for GoalArgs {
    type Asked = GoalQuestion;

    fn options(&self) -> Options<'_> {
        Options::new(&self.output).simulate(self.simulation)
    }

    fn question(&self) -> Result<GoalQuestion> {
        let Self { bankroll, target, chip, .. } = *self;
        profit_for_target(target, bankroll)?;
        let house = self.house.house()?;
        let asked = GoalQuestion { bankroll, target, chip, house, sessions: 0 };
        let sessions = self.sessions.unwrap_or(asked.default_sessions());
        Ok(GoalQuestion { sessions, ..asked })
    }

    fn inputs(&self, _: &GoalQuestion) -> Vec<&Path> {
        Vec::from_iter(self.house.file())
    }

    fn report(
        &self,
        question: GoalQuestion,
        context: &mut Context,
    ) -> Result<Report> {
        context.show_progress(Some(question.sessions), "sessions");
        let answer = question.answer(context.simulation.as_ref())?;
        let first = answer.advice(self.bankroll).expect("an answer has a bet");
        let baselines = baselines(&question, &answer);
        let full_odds = answer.full_odds.as_ref();

        let done = answer.sessions.filter(|&done| done > 0);
        let mut report = Report::counting("--sessions", done);
        let best_play = best_play_clause(&question, first);
        let PlainBetting { name, chance } = &baselines[0];
        let plain = percent(chance(self.bankroll), DECIMALS);
        report
            .page
            .heading(&format!("{best_play}. {name} does so in {plain}."));
        report.page.paragraph(&first_bet(first));
        report.json.set("bankroll", self.bankroll);
        report.json.set("target", self.target);
        report.json.set("chip", self.chip);
        report.json.set("sessions", answer.sessions);
        report.json.set("flat_bet", question.least_bet());
        report.json.set("flat_chance", question.flat_chance()(self.bankroll));
        let chance = full_odds.map(|odds| odds.chance(self.bankroll));
        report.json.set("full_odds_chance", chance);
        add_plan(&mut report, &question, &answer, &baselines[0]);
        let best = Figure::new("Best play", Percent, &answer.chance);
        let others = baselines.iter().map(|PlainBetting { name, chance }| {
            let exact = Estimate::new(None, Some(chance(self.bankroll)));
            Figure::new(name, Percent, &exact)
        });
        report
            .figures([best.key("chance")].into_iter().chain(others).collect());
        report.main_figures[0].label = "chance with the best play".into();
        report.chart =
            context.draw(|| chart(&question, &answer, first, &baselines));
        report.note_if(answer.sessions == Some(0), NO_SESSIONS);
        Ok(report)
    }
}

/// A plain way of betting, to set beside the best.
struct PlainBetting<'a> {
    name: String,
    /// The chance to reach the target from an amount of cash.
    chance: Box<dyn Fn(i64) -> f64 + 'a>,
}

/// The least bet on pass: with full odds, if the table takes any, and flat.
fn baselines<'a>(
    question: &'a GoalQuestion,
    answer: &'a GoalAnswer,
) -> Vec<PlainBetting<'a>> {
    let bet = dollars(question.least_bet());
    let has_odds = question.house.odds != Some(0);
    let full_odds = answer.full_odds.as_ref().filter(|_| has_odds);
    let full_odds = full_odds.map(|full_odds| PlainBetting {
        name: format!("Plain {bet} on pass with full odds"),
        chance: Box::new(|cash| full_odds.chance(cash)),
    });
    let flat = PlainBetting {
        name: format!("Plain {bet} on pass with no odds"),
        chance: Box::new(question.flat_chance()),
    };
    full_odds.into_iter().chain([flat]).collect()
}

fn best_play_clause(question: &GoalQuestion, first: &GoalAdvice) -> String {
    format!(
        "The best play turns {} into {} in {} of sessions",
        dollars(question.bankroll),
        dollars(question.target),
        percent(first.chance, DECIMALS)
    )
}

/// Adds what to bet at each level of cash. The text has only a few levels,
/// beside a `baseline`.
fn add_plan(
    report: &mut Report,
    question: &GoalQuestion,
    answer: &GoalAnswer,
    baseline: &PlainBetting,
) {
    let mut columns = Columns::<GoalAdvice>::new();
    columns.add("cash", |row| row.cash).label("cash").unit(Dollars);
    columns.add("bet", GoalAdvice::bet).words("bet");
    columns.add("amount", |row| row.amount).label("amount").unit(Dollars);
    columns.add_to_json("odds", |row| row.odds.clone());
    let mut odds = BEFORE_ODDS..BEFORE_ODDS;
    for point in question.house.points() {
        let stake = move |row: &GoalAdvice| row.odds.get(&point).copied();
        let column =
            columns.add(&format!("odds_{point}"), stake).only(Format::Csv);
        if point < SEVEN && question.house.odds != Some(0) {
            column.label(&format!("{point}/{}", twin(point))).unit(Dollars);
            odds.end += 1;
        }
    }
    let exact = columns.add("chance", |row| row.chance).only(Format::Json);
    exact.label("chance").unit(Percent).decimals(DECIMALS);
    let plain = columns.add_to_text(|row| (baseline.chance)(row.cash));
    plain.label("if plain").unit(Percent).decimals(DECIMALS);
    let chance = |row: &GoalAdvice| {
        let simulated =
            (row.cash == question.bankroll).then(|| answer.chance.clone());
        simulated.unwrap_or(Estimate::new(None, Some(row.chance)))
    };
    let flat = question.flat_chance();
    let full =
        |row: &GoalAdvice| Some(answer.full_odds.as_ref()?.chance(row.cash));
    columns.add("chance", chance).only(Format::Csv);
    columns.add("flat_chance", move |row| flat(row.cash)).only(Format::Csv);
    columns.add("full_odds_chance", full).only(Format::Csv);

    let mut table = columns.text(sample(question, answer));
    table.group("odds on", odds);
    report.page.table(table);
    report.json.set_rows("plan", columns.json(&answer.plan.advice));
    report.csv = Some(columns.csv(&answer.plan.advice));
}

/// The advice for the bankroll and for some round amounts of cash.
fn sample<'a>(
    question: &GoalQuestion,
    answer: &'a GoalAnswer,
) -> Vec<&'a GoalAdvice> {
    let GoalQuestion { bankroll, target, .. } = *question;
    let stride = nice_step((target / ROWS) as u64) as i64;
    let amounts = (1..=target / stride).map(|row| row * stride);
    let amounts = amounts.filter(|&cash| cash < target).chain([bankroll]);
    let plan = &answer.plan;
    let mut sample = Vec::from_iter(amounts.filter_map(|c| plan.at(c)));
    sort_by_figure(&mut sample, |advice| advice.cash as f64);
    sample.dedup_by_key(|advice| advice.cash);
    sample
}

/// The point that plays like this one: 10 for 4.
fn twin(point: u8) -> u8 {
    2 * SEVEN - point
}

fn first_bet(advice: &GoalAdvice) -> String {
    let flat = format!("Bet {} on {}", dollars(advice.amount), advice.bet());
    let mut odds = Vec::new();
    for (&point, &stake) in advice.odds.range(..SEVEN) {
        if stake > 0 {
            let twin = twin(point);
            odds.push(format!("{} on {point} or {twin}", dollars(stake)));
        }
    }
    if odds.is_empty() {
        return format!("{flat}, with no odds.");
    }
    let verb = if advice.line.is_dont() { "lay" } else { "take" };
    format!("{flat}, and {verb} odds of {}.", listed(odds, "and"))
}

/// Draws the best play and its `baselines`. The best is too near a fair game to
/// be told from it, so a second panel has only the difference.
fn chart(
    question: &GoalQuestion,
    answer: &GoalAnswer,
    first: &GoalAdvice,
    baselines: &[PlainBetting],
) -> Chart {
    let GoalQuestion { bankroll, target, .. } = *question;
    // Between whole bets, plain betting's chance is level, and its difference
    // from a fair game would zigzag.
    let is_drawn =
        |at: &&GoalAdvice| (at.cash - bankroll) % question.least_bet() == 0;
    let panel = |label, base: &dyn Fn(i64) -> f64| {
        let point = |cash: i64, chance: f64| (cash as f64, chance - base(cash));
        let curve = |chance: &dyn Fn(&GoalAdvice) -> f64| {
            let advice = answer.plan.advice.iter().filter(is_drawn);
            let points = advice.map(|row| point(row.cash, chance(row)));
            Vec::from_iter(points.chain([point(target, 1.0)]))
        };
        let x = Axis::new("Bankroll", Unit::Dollars);
        let mut panel = Panel::new(x, Axis::new(label, Unit::Percent).padded());
        let fair = [point(0, 0.0), point(target, 1.0)];
        panel.add(Series::line(fair, THIN, MUTED).labelled("A fair game"));
        for (baseline, colour) in baselines.iter().zip([SIMULATED, palette(2)])
        {
            let points = curve(&|advice| (baseline.chance)(advice.cash));
            panel.add(
                Series::line(points, THIN, colour).labelled(&baseline.name),
            );
        }
        let best = Series::line(curve(&|advice| advice.chance), THICK, EXACT);
        panel.add(best.labelled("Best play"));
        let start = Series::dots([point(bankroll, first.chance)], DOT, INK);
        panel.add(start.labelled(format!("Your {}", dollars(bankroll))));
        panel
    };
    let fair = |cash: i64| cash as f64 / target as f64;
    let panels = vec![
        panel("Exact chance", &|_| 0.0)
            .headed(&format!("Reaching {}", dollars(target))),
        panel("Difference in chance", &fair).headed("Against a fair game"),
    ];
    let title = best_play_clause(question, first);
    Chart::of_panels(Panels { title, panels, columns: 2, row_height: None })
}
