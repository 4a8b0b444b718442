//! `dicesim roll`: its arguments, and the questions that they ask.

mod bands;
mod chart;
mod dice;
mod fairness;
mod plan;
mod position;
mod report;
mod results;
mod source;
mod text;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::str::FromStr;

use clap::Args;

use super::driver::{Command, Context, Options};
use super::experiments::{self, RepeatArgs, Subject};
use super::failure::{Failure, Result, require};
use super::options::{OutputArgs, SimulationArgs, TraceArgs};
use super::output::{FigureUnit, ProgressLine, Report};
use super::signals::Terminal;
use super::sweep::{Held, Setting, Sweep};
use super::{input, limits, numbers};
use crate::dice::notation::Reading;
use crate::dice::notation::plan::{Position, PositionAnswer};
use crate::dice::recorded::{ExpectedDice, Recording};
use crate::dice::simulation::{Headline, RollExperiment, Round};
use crate::dice::{
    Expression, ProgramFault, RollAnswer, RollQuestion, RollSummary,
};
use crate::sim::run::Watcher;
use crate::text::{commas, quoted};
use bands::BandList;
use chart::RollChart;
use dice::TraceColumns;
use results::{RollResults, give_aliases, no_exact_answer};
use source::SourceArgs;

/// What else people call the command.
pub(super) const ALIASES: [&str; 4] = ["dice", "die", "throw", "toss"];

/// Roll dice, and see the chance of every total
#[derive(Args)]
#[command(after_help = "\
Notation:
  3d6  d20  d%  4dF  2d{1,2,2}   dice, with + - * / ( ) min(a,b) max(a,b)
  kh3  kl1  dh1  dl1             keep or drop the highest or lowest
  ro1  rr<=2                     reroll once, or until the test fails
  !  !>=9  !!                    explode into a new die, or the same one
  xo  !p                         explode once, or with 1 off each extra die
  min2  max5                     raise or lower each die
  cs>=8  cs>=6cf1                count successes, less failures
  1d20+5>=15                     compare totals: gives one chance
  let a = d20; a + a             roll once, and use the result again
  if a > 9 then 2d6 else 0       choose; also and, or, not, in 7..9, in {6,8}
  {d6,d8}  repeat(6, 3d6)        pools, for count, highest, lowest, nth,
  join(3d6, 2d8)                 matches and straight
  set  while  for  given         programs, with loops and conditions, and
  choose(0..1)  keep(hand)       with choices, for the best play; also
  where  rival  without  pick    legal moves, an opponent, cards and tables
  axe: 1d12+3                    a label, for reports and legends

Examples:
  dicesim roll --rounds 1000 --plot rolls.png
  dicesim roll 4d6kh3 --at-least 15
  dicesim roll '2d6!' --rounds 1
  dicesim roll 2d6 --versus 1d12 --chart at-least --plot duel.png
  dicesim roll 2d6+1 --bands 'miss, 7:partial, 10:hit'
  dicesim roll 'let a = d20; if a = 20 then 4d6 else if a > 9 then 2d6 else 0'
  dicesim roll 'hit: d20+5 >= ac' --for ac=10..20
  dicesim roll 'let a=d6; let b=choose(0..1); if b then d8 else a' --when a=4
  dicesim roll d20 --dice my_rolls.txt")]
pub(super) struct RollArgs {
    #[command(flatten)]
    source: SourceArgs,
    /// How many times to roll it, such as 500, 1e6 or 2B
    #[arg(long, value_name = "N", default_value = "1000")]
    #[arg(conflicts_with = "counts")]
    #[arg(value_parser = numbers::count)]
    rounds: u64,
    /// Lead with the chance of this total or more
    #[arg(long, value_name = "N", value_parser = numbers::signed)]
    at_least: Option<i64>,
    /// Lead with the chance of this total or less
    #[arg(long, value_name = "N", value_parser = numbers::signed)]
    at_most: Option<i64>,
    /// Name ranges of totals, each from its number up to the next:
    /// 'miss, 7:partial, 10:hit'
    #[arg(long, value_name = "LIST", value_parser = BandList::parse)]
    bands: Option<BandList>,
    /// Make a program's choices for the lowest mean, not the highest
    #[arg(long)]
    minimize: bool,
    /// Ask what to choose in one position of a program: 'pot=14, hand={2,5}'
    #[arg(long, value_name = "NAME=VALUE,…", value_parser = Position::from_str)]
    #[arg(conflicts_with_all = [
        "rounds", "at_least", "at_most", "bands", "versus", "versus_file",
        "repeat", "dice", "counts", "plot", "trace",
    ])]
    when: Option<Position>,
    #[command(flatten)]
    repeats: RepeatArgs,
    /// Test real dice: read their rolls from a file, or `-` for stdin
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["seed", "rounds", "exact"])]
    #[arg(conflicts_with_all = ["versus", "versus_file"])]
    #[arg(help_heading = input::RECORDED)]
    dice: Option<PathBuf>,
    /// Give a verdict for each value of this column, such as each student
    #[arg(long, value_name = "NAME|N", requires = "dice")]
    #[arg(conflicts_with = "counts", help_heading = input::RECORDED)]
    by: Option<String>,
    #[command(flatten)]
    recorded: input::RecordedArgs,
    #[command(flatten)]
    simulation: SimulationArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// What --plot draws [default: histogram]
    #[arg(long, value_enum, requires = "plot")]
    chart: Option<RollChart>,
    #[command(flatten)]
    tracing: TraceArgs,
}

/// Puts a space before each word such as `-1d4`, so that it is not taken
/// for an option of `roll`.
pub(super) fn shield_minus_signs(
    mut arguments: Vec<OsString>,
) -> Vec<OsString> {
    let is_dice = |word: &&str| {
        let rest = word.strip_prefix('-').unwrap_or_default();
        let begins =
            |start: char| start.is_ascii_digit() || "(dDmcf{".contains(start);
        rest.starts_with(begins)
            && rest.contains(|c: char| c.is_ascii_digit() || "%F".contains(c))
    };
    let command = arguments.get(1).and_then(|word| word.to_str());
    if command.is_some_and(|name| name == "roll" || ALIASES.contains(&name)) {
        for argument in &mut arguments {
            if let Some(word) = argument.to_str().filter(is_dice) {
                *argument = format!(" {word}").into();
            }
        }
    }
    arguments
}

/// What `roll` is asked.
pub(super) enum RollRequest {
    Totals(RollQuestion),
    /// `--when`, which is answered while its program is read.
    Position(PositionAnswer),
}

impl Command for RollArgs {
    type Asked = RollRequest;

    fn options(&self) -> Options<'_> {
        let simulates = !self.is_recorded() && self.when.is_none();
        let simulation = simulates.then_some(self.simulation);
        Options::new(&self.output).simulate(simulation).trace(&self.tracing)
    }

    fn question(&self) -> Result<RollRequest> {
        let is_single =
            matches!(self.chart, Some(RollChart::Bars | RollChart::Normal));
        require(
            !is_single || self.source.rivals() == 0,
            "--chart bars and --chart normal draw one expression. Drop \
             --versus.",
        )?;
        let is_seeded = !self.simulation.exact && !self.is_recorded();
        require(
            is_seeded || !self.has_experiment(),
            "--repeat and --chart running follow simulated dice. Drop --exact, \
             --dice or --counts.",
        )?;
        self.source.texts()?;
        let _shown = ProgressLine::start(None, "states");
        let progress = |states| Terminal.progress(states);
        let reading =
            Reading { progress: Some(&progress), ..Reading::default() };
        let asked = self.asked(reading);
        Terminal.progress(0);
        asked
    }

    fn inputs(&self, _: &RollRequest) -> Vec<&Path> {
        self.source.files().chain(self.dice.as_deref()).collect()
    }

    fn report(
        &self,
        asked: RollRequest,
        context: &mut Context,
    ) -> Result<Report> {
        let question = match asked {
            RollRequest::Totals(question) => question,
            RollRequest::Position(answer) => {
                return Ok(position::report(&answer));
            }
        };
        let expected = ExpectedDice::of(&question.expressions[0]);
        let path = self.dice.as_deref();
        let mut recording =
            self.recorded.open(path, expected, self.by.clone())?;
        let answer = self.answer(&question, recording.as_mut(), context)?;
        let results = Rc::new(self.results(answer, context)?);
        let mut report = report::of(&results, context);
        input::describe(recording.as_ref(), &mut report);
        if self.has_experiment() {
            self.experiment(&results.summaries, &mut report, context)?;
        }
        if report.chart.is_none() {
            report.chart = context.draw(|| chart::draw(&results, self.chart));
        }
        Ok(report)
    }

    /// A name is the expressions' own if it is no option, or if they use it.
    fn is_own(&self, sweep: &Sweep, options: &[String]) -> Result<bool> {
        require(
            !self.is_recorded(),
            "--for does not test real dice. Drop --dice or --counts.",
        )?;
        let key = sweep.key();
        let first = (key.clone(), sweep.values[0]);
        Ok(!options.contains(&key) || self.question_at(&[first]).is_ok())
    }

    fn question_at(&self, settings: &[Setting]) -> Result<RollRequest> {
        let mut given = Vec::new();
        for (name, value) in settings {
            given.push((name.as_str(), value.whole()?));
        }
        let reading = Reading { given: &given, ..Reading::default() };
        let asked = self.asked(reading)?;
        given.iter().try_for_each(|(name, _)| check_use(&asked, name))?;
        Ok(asked)
    }

    fn held(asked: &RollRequest) -> Vec<Held> {
        let RollRequest::Totals(question) = asked else { return Vec::new() };
        let all = || question.expressions.iter();
        let totals = all().map(|expression| expression.values.count()).sum();
        let faces = all().map(Expression::listed_faces).sum();
        let plays = all().filter_map(Expression::best_play);
        let states = plays.map(|play| play.states() as u64).sum();
        vec![
            Held::new(totals, limits::SWEEP_TOTALS, "totals"),
            Held::new(faces, limits::SWEEP_FACES, "faces in braces"),
            Held::new(states, limits::SWEEP_STATES, "states of best play"),
        ]
    }
}

impl RollArgs {
    fn is_recorded(&self) -> bool {
        self.dice.is_some() || !self.recorded.counts.is_empty()
    }

    fn has_experiment(&self) -> bool {
        self.repeats.repeat.is_some() || self.chart == Some(RollChart::Running)
    }

    /// Prepares an answer for the report. Fails if `--exact` leaves it without
    /// the figures that were asked for; a mean alone is enough if no chance or
    /// chart was.
    fn results(
        &self,
        mut answer: RollAnswer,
        context: &Context,
    ) -> Result<RollResults> {
        let asks_chance =
            self.at_least.or(self.at_most).is_some() || self.bands.is_some();
        let first = &answer.summaries[0].expression;
        let has_mean = answer.summaries.len() == 1
            && first.solved_mean().is_some()
            && !first.is_comparison();
        if self.simulation.exact
            && (asks_chance || !has_mean || context.draws())
            && let Some(lack) =
                answer.summaries.iter().find_map(no_exact_answer)
        {
            let message = format!("{lack} Drop --exact to simulate it.");
            return Err(Failure::refusal(message));
        }
        let texts = self.source.texts()?.iter().zip(&answer.summaries);
        let commands =
            texts.map(|(text, s)| text.command(&s.expression)).collect();
        give_aliases(&mut answer.summaries);
        Ok(RollResults {
            summaries: answer.summaries,
            commands,
            rounds: answer.rounds,
            at_least: self.at_least,
            at_most: self.at_most,
            bands: self.bands.clone().unwrap_or_default(),
            recorded: self.is_recorded(),
        })
    }

    /// Reads the texts, with any names that the `reading` gives, and checks the
    /// options against them.
    fn asked(&self, mut reading: Reading) -> Result<RollRequest> {
        require(
            self.source.rivals() < limits::SIDE_BY_SIDE,
            format!(
                "--versus is past the limit of {} expressions side by side",
                limits::SIDE_BY_SIDE
            ),
        )?;
        reading.minimizes = self.minimize;
        if let Some(position) = &self.when {
            let answer = |text: &str, how: Reading| position.answer(text, how);
            let text = &self.source.texts()?[0];
            return text.read(reading, answer).map(RollRequest::Position);
        }
        let has_bare_tally = self.recorded.tally == Some(None);
        let expressions = self.source.expressions(reading, has_bare_tally)?;
        self.check_conditions(&expressions)?;
        self.check_programs(&expressions)?;
        let rounds = self.rounds;
        Ok(RollRequest::Totals(RollQuestion { expressions, rounds }))
    }

    /// Refuses the options that need choices, or cannot have them.
    fn check_programs(&self, expressions: &[Expression]) -> Result<()> {
        let chooses = expressions.iter().any(|e| e.best_play().is_some());
        require(
            chooses || !self.minimize,
            "--minimize is for a program with `choose` or `keep`, and this has \
             no choice to make. Drop --minimize.",
        )?;
        require(
            !self.is_recorded() || !(chooses || expressions[0].discards()),
            "real results of a program with `given` or choices hang on what \
             was thrown away or chosen, so they cannot test the dice. Test \
             the rolls themselves, as in: dicesim roll d6 --dice FILE",
        )
    }

    /// Refuses an option that asks about the totals of a condition.
    fn check_conditions(&self, expressions: &[Expression]) -> Result<()> {
        let at_least = self.at_least.map(|_| ("--at-least", "3"));
        let at_most = self.at_most.map(|_| ("--at-most", "3"));
        let bands = self.bands.as_ref().map(|_| ("--bands", "'miss, 3:hit'"));
        let asked = at_least.or(at_most).or(bands);
        let condition = expressions.iter().find(|e| e.is_comparison());
        let Some(((option, value), condition)) = asked.zip(condition) else {
            return Ok(());
        };
        Err(Failure::refusal(format!(
            "{} is a condition, so it has no totals for {option}.\n\
             For its chance, drop {option}.\n\
             For a total, drop the comparison: d20+5 {option} {value}\n\
             For how many dice pass: 'count(6d10 >= 8)' {option} {value}\n\
             For how many tries do: 'repeat(4, d20 >= 9)' {option} {value}",
            quoted(condition.name())
        )))
    }

    /// Answers from a `recording` of dice, a tally or a seed, and writes any
    /// trace.
    fn answer(
        &self,
        question: &RollQuestion,
        recording: Option<&mut Recording>,
        context: &mut Context,
    ) -> Result<RollAnswer> {
        let counts = &self.recorded.counts;
        let file = recording.as_deref();
        if !counts.is_empty() || file.is_some_and(Recording::is_tally) {
            require(
                self.tracing.trace.is_none(),
                "a tally has no order, so it has no trace. Drop --trace.",
            )?;
            require(
                self.source.rivals() == 0 && !self.simulation.exact,
                "a tally is tested alone. Drop --versus and --exact.",
            )?;
        }
        if !counts.is_empty() {
            return Ok(question.answer_tally(counts)?);
        }
        let simulation = context.simulation;
        context.show_progress(file.is_none().then_some(self.rounds), "rounds");
        let has_faces = file.is_none_or(Recording::has_faces);
        let form = TraceColumns::new(&question.expressions, has_faces);
        let mut trace = context
            .trace(&form.header())?
            .map(|csv| move |round: &Round| Ok(form.write(csv, round)?));
        let trace = trace.as_mut().map(|trace| trace as _);
        let answer = match recording {
            Some(file) => question.answer_recorded(file, &Terminal, trace),
            None => question.answer_observed(simulation.as_ref(), trace),
        };
        answer.map_err(|stop| match stop {
            RunFailure::Round(fault) => {
                unfinished(fault, &question.expressions)
            }
            RunFailure::Other(failure) => failure,
        })
    }

    fn headline(&self, summary: &RollSummary) -> Headline {
        match (self.at_least, self.at_most) {
            (Some(total), _) => Headline::AtLeast(total),
            (_, Some(total)) => Headline::AtMost(total),
            _ if summary.is_condition() => Headline::AtLeast(1),
            _ => Headline::Mean,
        }
    }

    /// Adds the experiments on the first expression to the plain run's
    /// `report`, with their chart if they have one.
    fn experiment(
        &self,
        summaries: &[RollSummary],
        report: &mut Report,
        context: &mut Context,
    ) -> Result<()> {
        let first = &summaries[0];
        let headline = self.headline(first);
        let Some(rounds) = first.rounds() else { return Ok(()) };
        let is_mean = headline == Headline::Mean;
        let subject = Subject {
            name: in_words(headline, first),
            unit: if is_mean { FigureUnit::Plain } else { FigureUnit::Percent },
            step: "round",
            steps: rounds,
            first: headline.of(first),
        };
        let experiment = RollExperiment::new(summaries, headline, rounds);
        let running = self.chart == Some(RollChart::Running);
        let repeats =
            self.repeats.run(&experiment, subject, running, report, context);
        let expressions = summaries.iter().map(|summary| &summary.expression);
        experiment.finish().map_err(|fault| unfinished(fault, expressions))?;
        let Some(repeats) = repeats else { return Ok(()) };
        match self.chart {
            None => {
                report.chart = context.draw(|| experiments::ladder(&repeats))
            }
            Some(RollChart::Running | RollChart::AtLeast) => {}
            Some(kind) => {
                let with_curve = kind == RollChart::Normal;
                report.chart =
                    Some(experiments::histogram(&repeats, with_curve));
            }
        }
        Ok(())
    }
}

/// Why a run stopped with no answer.
enum RunFailure {
    Round(ProgramFault),
    Other(Failure),
}

impl From<ProgramFault> for RunFailure {
    fn from(fault: ProgramFault) -> Self {
        Self::Round(fault)
    }
}

impl<Cause: Into<Failure>> From<Cause> for RunFailure {
    fn from(cause: Cause) -> Self {
        Self::Other(cause.into())
    }
}

/// The failure for a round's `fault`. It suggests `--exact` if every program
/// among the `expressions` was solved.
fn unfinished<'a>(
    fault: ProgramFault,
    expressions: impl IntoIterator<Item = &'a Expression>,
) -> Failure {
    let mut programs = expressions.into_iter().filter(|e| e.is_program());
    if programs.all(|e| e.kept().is_some() || e.solved_mean().is_some()) {
        Failure::refusal(format!(
            "{fault}\nFor the exact odds alone, use --exact."
        ))
    } else {
        Failure::refusal(fault)
    }
}

/// The figure that an experiment follows, as in `the mean of 2d6`.
fn in_words(headline: Headline, summary: &RollSummary) -> String {
    let name = summary.name();
    match headline {
        Headline::Mean => format!("the mean of {name}"),
        _ if summary.is_condition() => {
            let is_named = name != summary.expression.text;
            let verb = if is_named { " comes out true" } else { "" };
            format!("the chance that {name}{verb}")
        }
        Headline::AtLeast(value) => {
            format!("the chance of at least {} with {name}", commas(value))
        }
        Headline::AtMost(value) => {
            format!("the chance of at most {} with {name}", commas(value))
        }
    }
}

/// Refuses a `name` of `--for` that no expression uses.
fn check_use(asked: &RollRequest, name: &str) -> Result<()> {
    let has_name = |used: &[String]| used.iter().any(|used| used == name);
    let is_used = match asked {
        RollRequest::Totals(question) => {
            question.expressions.iter().any(|e| has_name(&e.given_used))
        }
        RollRequest::Position(answer) => has_name(&answer.given_used),
    };
    require(
        is_used,
        format!(
            "--for varies a name that an expression uses, and none uses {}. \
             Write it in place of a number, as in \
             'd20+5 >= ac' --for ac=10..20",
            quoted(name)
        ),
    )
}
