//! `dicesim craps bankroll`: the money that a strategy needs to last.

use std::path::{Path, PathBuf};

use clap::Args;

use super::house::HouseArgs;
use super::plan::{DEFAULT_ROLLS, LengthArgs, UnitArgs};
use crate::cli::driver::{Command, Context, Options};
use crate::cli::failure::{Failure, Result, require};
use crate::cli::numbers;
use crate::cli::options::{OutputArgs, SimulationArgs, TraceArgs};
use crate::cli::output::FigureUnit::Dollars;
use crate::cli::output::{Columns, Figure, Report};
use crate::craps::strategy::built_in::load;
use crate::craps::{BankrollAnswer, BankrollLevel, BankrollQuestion, limits};
use crate::plot::style::{DOT, EXACT, INK, SIMULATED, THICK, THIN};
use crate::plot::{Axis, Chart, Panel, Panels, Series, Unit};
use crate::sim::Estimate;
use crate::text::{commas, counted, dollars, money, short_decimal};

/// Find how much money a strategy needs to last
#[derive(Args)]
#[command(after_help = "\
Examples:
  dicesim craps bankroll pass-odds --hours 3
  dicesim craps bankroll iron-cross --survive 99% --plot bankroll.png

More money keeps a player at the table, and does not change the house edge.")]
pub(super) struct BankrollArgs {
    /// A built-in strategy's name, a file, or a list of bets
    strategy: PathBuf,
    #[command(flatten)]
    length: LengthArgs,
    #[command(flatten)]
    unit: UnitArgs,
    /// The share of sessions in which it must make every bet
    #[arg(long, value_name = "P", default_value = "95%")]
    #[arg(value_parser = parse_share)]
    survive: f64,
    /// How many sessions to play
    #[arg(long, value_name = "N", default_value = "10,000")]
    #[arg(value_parser = numbers::count)]
    sessions: u64,
    #[command(flatten)]
    house: HouseArgs,
    #[command(flatten)]
    simulation: SimulationArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    tracing: TraceArgs,
}

impl Command for BankrollArgs {
    type Asked = BankrollQuestion;

    fn options(&self) -> Options<'_> {
        Options::new(&self.output)
            .simulate(self.simulation)
            .trace(&self.tracing)
    }

    fn question(&self) -> Result<BankrollQuestion> {
        let house = self.house.house()?;
        let rolls = self.length.rolls(&house)?.unwrap_or(DEFAULT_ROLLS);
        let limit = commas(limits::SESSION_ROLLS);
        let too_many = format!("--rolls is past the limit of {limit}");
        require(rolls <= limits::SESSION_ROLLS, too_many)?;
        Ok(BankrollQuestion {
            strategy: self.unit.scaled(load(&self.strategy)?, &house),
            house,
            rolls,
            survive: self.survive,
            sessions: self.sessions,
        })
    }

    fn inputs(&self, _: &BankrollQuestion) -> Vec<&Path> {
        self.house.file().into_iter().chain([&*self.strategy]).collect()
    }

    fn report(
        &self,
        question: BankrollQuestion,
        context: &mut Context,
    ) -> Result<Report> {
        let simulation = context.simulation;
        context.show_progress(Some(self.sessions), "sessions");
        let mut trace = context.trace("session,needed")?;
        let observer = &mut |number, need| match &mut trace {
            Some(csv) => Ok(csv.row(&[&number, &need])?),
            None => Ok::<_, Failure>(()),
        };
        require(
            !question.strategy.may_leave() || simulation.is_some(),
            "a strategy with `leave_when` has no exact bankroll. Drop --exact \
             to simulate it.",
        )?;
        let answer = question.answer_observed(simulation.as_ref(), observer)?;
        require(
            answer.bankroll.is_known() || simulation.is_some(),
            "this has too many states or dollars to work out exactly. Drop \
             --exact to simulate it.",
        )?;

        let chart = context.draw(|| chart(&question, &answer));
        Ok(Report { chart, ..report(&question, &answer) })
    }
}

fn report(question: &BankrollQuestion, answer: &BankrollAnswer) -> Report {
    let sessions = answer.simulated.as_ref().map(|needs| needs.sessions);
    let mut report = Report::counting("--sessions", sessions);
    report.page.heading(&headline(question, answer));
    report.json.set("strategy", &question.strategy.name);
    report.json.set("sessions", sessions);
    report.json.set("rolls", question.rolls);
    report.json.set("survive", question.survive);
    report.json.set("bankroll", &answer.bankroll);
    report.table("levels", &columns(), &answer.levels);
    if let Some(sessions) = sessions {
        let sessions = counted(sessions, "session");
        report.page.paragraph(&format!("Simulated {sessions}."));
    }
    let needed = Figure::new("bankroll needed", Dollars, &answer.bankroll);
    report.main_figures = vec![needed];
    report.subject = Some(question.strategy.name.clone());
    report.notes = notes(question, answer);
    report
}

fn headline(question: &BankrollQuestion, answer: &BankrollAnswer) -> String {
    let may_leave = question.strategy.may_leave();
    let until = if may_leave { ", or until it leaves," } else { "" };
    format!(
        "{} needs {} to make all its bets for {}{until} in {} of sessions.",
        question.strategy.name,
        amount_in_words(&answer.bankroll),
        length_in_words(question),
        in_percent(question.survive)
    )
}

fn columns() -> Columns<'static, BankrollLevel> {
    let mut columns = Columns::<BankrollLevel>::new();
    columns.add("survive", |row| row.survive);
    columns.add_to_text(|row| in_percent(row.survive)).label("Of sessions");
    columns
        .add("bankroll", |row| row.bankroll.clone())
        .label("simulated")
        .unit(Dollars)
        .decimals(0);
    columns
}

/// Reads `95%`, `95` or `0.95`.
fn parse_share(text: &str) -> Result<f64, String> {
    const ADVICE: &str = "give a share from 0.0001% to 99.9999%, such as 95%";
    let digits = text.trim().trim_end_matches('%').trim();
    let number: f64 = digits.parse().map_err(|_| ADVICE)?;
    let is_percent = text.contains('%') || number > 1.0;
    // Moving the point in the text keeps 99.9% the same number as 0.999.
    let exponent = if is_percent { "e-2" } else { "" };
    let share = format!("{digits}{exponent}").parse().map_err(|_| ADVICE)?;
    if limits::SURVIVAL.contains(&share) {
        Ok(share)
    } else {
        Err(ADVICE.into())
    }
}

fn in_percent(share: f64) -> String {
    format!("{}%", short_decimal(100.0 * share, 6))
}

fn length_in_words(question: &BankrollQuestion) -> String {
    let BankrollQuestion { rolls, ref house, .. } = *question;
    let hours = short_decimal(house.hours(rolls as f64), 2);
    let noun = if rolls == house.rolls_per_hour { "hour" } else { "hours" };
    format!("{} ({hours} {noun})", counted(rolls, "roll"))
}

fn amount_in_words(bankroll: &Estimate) -> String {
    match (bankroll.exact, bankroll.simulated) {
        (Some(exact), _) => money(exact, 0),
        (None, Some(seen)) => format!("about {}", money(seen, 0)),
        (None, None) => format!("more than {}", dollars(limits::BANKROLL)),
    }
}

fn notes(question: &BankrollQuestion, answer: &BankrollAnswer) -> Vec<String> {
    let strategy = &question.strategy;
    let mut notes = strategy.notes.clone();
    let Some(needs) = &answer.simulated else { return notes };
    notes.extend(needs.stake_notes.notes(&strategy.source));
    let bankroll = &answer.bankroll;
    let is_loose =
        bankroll.simulated.is_some() && bankroll.interval().is_none();
    if is_loose && bankroll.exact.is_none() {
        notes.push(
            "These are too few sessions to bound that share. Raise \
             --sessions."
                .into(),
        );
    }
    notes
}

/// The share of sessions that each bankroll is enough for, with a dot at the
/// share that was asked for.
fn chart(question: &BankrollQuestion, answer: &BankrollAnswer) -> Chart {
    /// How far the axis goes past the largest bankroll of the table.
    const REACH: f64 = 1.2;
    let levels = answer.levels.iter();
    let known = levels.filter_map(|level| level.bankroll.exact_or_simulated());
    let most = REACH * known.fold(0.0, f64::max);
    let x = Axis::new("Bankroll", Unit::Dollars);
    let y = Axis::new("Sessions with every bet made", Unit::Percent);
    let mut panel = Panel::new(x.padded(), y.holding([0.0, 1.0]).padded());
    if let Some(needs) = &answer.simulated {
        let all = needs.sessions as f64;
        let shares = needs.enough().map(|(b, n)| (b, n as f64 / all));
        let line = Series::line(staircase(shares, most), THICK, SIMULATED);
        panel.add(line.labelled("Simulated"));
    }
    if let Some(exact) = &answer.exact {
        let line = Series::line(staircase(exact.chances(), most), THIN, EXACT);
        panel.add(line.labelled("Exact"));
    }

    let BankrollQuestion { strategy, survive, .. } = question;
    let source = answer.bankroll.exact.map_or("simulated", |_| "exact");
    let (needed, share) =
        (amount_in_words(&answer.bankroll), in_percent(*survive));
    let label = format!("{needed} for {share} of sessions ({source})");
    let dot = answer.bankroll.exact_or_simulated().map(|x| (x, *survive));
    panel.add(Series::dots(dot, DOT, INK).labelled(label));
    let title = format!(
        "What {} needs for {}",
        strategy.name,
        length_in_words(question)
    );
    Chart::of_panels(Panels::single(title, panel))
}

/// The corners of a line that steps up at each of the `points`, as far as the
/// `most` bankroll that is drawn.
fn staircase(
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
