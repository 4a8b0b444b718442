//! `dicesim craps replay`: what a strategy bets, wins and loses, roll by roll.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};

use super::house::HouseArgs;
use super::loaded::{self, LoadedArgs};
use super::plan::{DEFAULT_ROLLS, MoneyArgs, UnitArgs};
use crate::cli::driver::{Command, Context, Options};
use crate::cli::failure::{Failure, Result};
use crate::cli::options::Format::{Csv, Json, Text};
use crate::cli::options::{OutputArgs, SimulationArgs};
use crate::cli::output::FigureUnit::{Dollars, Plain};
use crate::cli::output::{Columns, Figure, Page, Report};
use crate::cli::signals::{Terminal, interrupted};
use crate::cli::{input, numbers};
use crate::craps::session::replay::{Departure, ReplayedRoll};
use crate::craps::session::stored_replay::StoredReplay;
use crate::craps::strategy::built_in::load;
use crate::craps::table::{Decision, Settlement, Wager};
use crate::craps::{Bettor, Ending, limits};
use crate::dice::SeededDice;
use crate::dice::recorded::Recording;
use crate::plot::{Chart, Panels, profit};
use crate::sim::{Estimate, Simulation, recorded_run};
use crate::text::{counted, dollars, joined, signed_dollars};

/// After Ctrl-C, the list of rolls stops once it is this long.
const LISTED_AFTER_CTRL_C: u64 = 1000;
/// The seeded rolls that the text lists, unless a number is asked for.
const FIRST_ROLLS: u64 = 8;

/// Show what a strategy bets, wins and loses, roll by roll
#[derive(Args)]
#[command(after_help = "\
Profit is cash plus chips on the table, less the bankroll.

Examples:
  dicesim craps replay three-point-molly --rolls 20
  dicesim craps replay martingale --plot night.png
  dicesim craps replay mine.toml --dice my_rolls.txt")]
pub(super) struct ReplayArgs {
    /// A built-in strategy's name, a file, or bets such as 'pass=15, field=5'
    strategy: PathBuf,
    /// The most rolls to play and list [default: 200, or until --target or
    /// --win-goal; listing the first few]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = numbers::within(1..=limits::SESSION_ROLLS))]
    rolls: Option<u64>,
    /// Play recorded dice from a file, or `-` for stdin
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "rolls"])]
    #[arg(conflicts_with_all = ["srr", "weights"])]
    #[arg(help_heading = input::RECORDED)]
    dice: Option<PathBuf>,
    #[command(flatten)]
    recorded: input::RecordedArgs,
    #[command(flatten)]
    money: MoneyArgs,
    #[command(flatten)]
    unit: UnitArgs,
    /// Roll the dice of this seed's first session
    #[arg(long, value_name = "N", value_parser = numbers::seed)]
    seed: Option<u64>,
    #[command(flatten)]
    house: HouseArgs,
    #[command(flatten)]
    loaded: LoadedArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Command for ReplayArgs {
    type Asked = &'static Bettor<'static>;

    fn options(&self) -> Options<'_> {
        let seeded =
            SimulationArgs { seed: self.seed, threads: None, exact: false };
        Options::new(&self.output)
            .simulate(self.dice.is_none().then_some(seeded))
    }

    fn question(&self) -> Result<Self::Asked> {
        let house = leaked(self.loaded.load(self.house.house()?));
        let strategy = leaked(self.unit.scaled(load(&self.strategy)?, house));
        let plan = self.money.plan()?;
        Ok(leaked(Bettor::new(strategy, house, self.money.bankroll, plan)?))
    }

    fn inputs(&self, _: &Self::Asked) -> Vec<&Path> {
        let files = [self.dice.as_deref(), self.house.file()];
        files.into_iter().flatten().chain([&*self.strategy]).collect()
    }

    fn report(
        &self,
        player: Self::Asked,
        context: &mut Context,
    ) -> Result<Report> {
        context.show_progress(self.rolls, "rolls");
        let mut recording = self.recorded.open_pairs(self.dice.as_deref())?;
        let has_faces = recording.as_ref().is_none_or(Recording::has_faces);
        let replay = leaked(match (&mut recording, context.simulation) {
            (Some(recording), _) => replay_recorded(player, recording)?,
            (None, Some(simulation)) => {
                self.replay_seeded(player, &simulation)?
            }
            (None, None) => unreachable!("without --dice there is a seed"),
        });

        let rolls = replay.path.whole().steps;
        let mut report = Report::counting("--rolls", Some(rolls));
        add_headline(&mut report.page, replay);
        report.json.set("strategy", &player.strategy.name);
        report.json.set("bankroll", player.bankroll);
        let dice = recording.is_none().then_some(player.house.dice);
        report.json.set("dice", dice);
        let ending = replay.departure.map(|left| left.ending.key());
        report.json.set("ending", ending);
        let (columns, turns) = (columns(has_faces), turns(replay)?);
        match self.output.format {
            Json => report.json.set_rows("rolls", columns.stream(Json, turns)),
            Csv => report.csv = Some(columns.stream(Csv, turns)),
            Text => {
                report.more_pages = Some(self.pages(turns, rolls, has_faces))
            }
        }
        report.chart = context.draw(|| chart(replay));
        add_main_figures(&mut report, replay);
        report.notes = [&player.strategy.notes[..], &replay.notes].concat();
        report.note_after_ctrl_c = (rolls > LISTED_AFTER_CTRL_C)
            .then(|| "Ctrl-C cut the list of rolls short.".into());
        input::describe(recording.as_ref(), &mut report);
        Ok(report)
    }
}

/// Keeps a value until the program ends, since the rolls are played again while
/// the report is written, after the command has returned.
fn leaked<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

impl ReplayArgs {
    /// The text of the `turns`, of which there are so many `rolls`. It stops
    /// after the first few, unless the user chose the rolls or their number.
    fn pages(
        &self,
        turns: impl Iterator<Item = Result<ReplayedRoll>> + 'static,
        rolls: u64,
        has_faces: bool,
    ) -> Box<dyn Iterator<Item = Result<Page>>> {
        let pages = turns.map(move |turn| Ok(roll_lines(&turn?, has_faces)));
        if self.rolls.is_some() || self.dice.is_some() || rolls <= FIRST_ROLLS {
            return Box::new(pages);
        }
        let mut last = Page::default();
        last.gap();
        last.paragraph(&format!("To list every roll, add --rolls {rolls}."));
        Box::new(pages.take(FIRST_ROLLS as usize).chain([Ok(last)]))
    }

    fn replay_seeded<'a>(
        &self,
        player: &'a Bettor<'a>,
        simulation: &Simulation,
    ) -> Result<StoredReplay<'a>> {
        let mut dice = SeededDice::new(simulation.seed);
        let has_goal = player.plan.goal_profit().is_some();
        let usual =
            if has_goal { limits::SESSION_ROLLS } else { DEFAULT_ROLLS };
        let run = simulation.run(self.rolls.unwrap_or(usual));
        let shooter = || Ok(Some(player.house.dice.roll(&mut dice)));
        Ok(StoredReplay::record(player, true, &run, shooter)?)
    }
}

/// Plays the rolls in a file: all of them, unless the player may leave.
fn replay_recorded<'a>(
    player: &'a Bettor<'a>,
    recording: &mut Recording,
) -> Result<StoredReplay<'a>> {
    if !recording.has_faces()
        && let Some(bet) = player.strategy.bet_needing_faces()
    {
        return Err(Failure::refusal(format!(
            "{} holds totals, but `{bet}` needs the faces. Write both dice of \
             each roll, as in 5,1.",
            recording.name()
        )));
    }
    let may_stop = player.plan.stops_for_money() || player.strategy.may_leave();
    let shooter = || Ok(recording.roll()?.and_then(|roll| roll.pair()));
    let replay = StoredReplay::record(
        player,
        may_stop,
        &recorded_run(&Terminal),
        shooter,
    )?;
    recording.finish()?;
    Ok(replay)
}

fn turns(
    replay: &StoredReplay,
) -> Result<impl Iterator<Item = Result<ReplayedRoll>>> {
    let turns = replay.turns()?.zip(0..);
    let listed = turns.take_while(|&(_, listed)| {
        listed < LISTED_AFTER_CTRL_C || !interrupted()
    });
    Ok(listed.map(|(turn, _)| Ok(turn?)))
}

fn columns(has_faces: bool) -> Columns<'static, ReplayedRoll> {
    let dice = move |turn: &ReplayedRoll| has_faces.then_some(turn.dice.0);
    let mut columns = Columns::<ReplayedRoll>::new();
    columns.add("roll", |turn| turn.number);
    columns.add_to_json("dice", dice);
    columns.add("die_1", move |turn| Some(dice(turn)?[0])).only(Csv);
    columns.add("die_2", move |turn| Some(dice(turn)?[1])).only(Csv);
    columns.add("total", |turn| turn.rolled.total);
    columns.add("point", |turn| turn.point);
    columns.add("profit", |turn| turn.profit);
    columns.add("cash", |turn| turn.cash);
    columns.add("bet", |turn| joined(changes_in_words(turn), ", ")).only(Csv);
    columns
        .add("decided", |turn| joined(decisions_in_words(turn), ", "))
        .only(Csv);
    columns.add_to_json("bets", |turn| {
        Vec::from_iter(turn.standing.iter().map(bet_json))
    });
    columns.add_to_json("decided", |turn| {
        Vec::from_iter(turn.rolled.decisions.iter().map(decision_json))
    });
    columns
}

fn bet_json(wager: &Wager) -> Value {
    let bet = wager.bet.to_string();
    json!({"bet": bet, "number": wager.point(), "amount": wager.stake})
}

fn decision_json(decision: &Decision) -> Value {
    let mut json = bet_json(&decision.wager);
    json["result"] = json!(match decision.settlement {
        Settlement::Wins(_) => "win",
        Settlement::Loses => "lose",
        Settlement::Pushes | Settlement::Stands(_) => "push",
    });
    json["net"] = json!(decision.net);
    json
}

fn changes_in_words(turn: &ReplayedRoll) -> Vec<String> {
    let change = |&(wager, earlier): &(Wager, i64)| match (earlier, wager.stake)
    {
        (0, stake) => format!("{wager} {}", dollars(stake)),
        (_, 0) => format!("{wager} down"),
        (_, stake) => format!("{wager} to {}", dollars(stake)),
    };
    let unmade = [("no cash for", turn.short), ("stop loss bars", turn.barred)];
    let unmade = unmade.into_iter().filter_map(|(why, wager)| {
        Some(format!("{why} {} {}", wager?, dollars(wager?.stake)))
    });
    turn.changes.iter().map(change).chain(unmade).collect()
}

fn decisions_in_words(turn: &ReplayedRoll) -> Vec<String> {
    let decision =
        |Decision { wager, settlement, net }: &Decision| match settlement {
            Settlement::Wins(_) => format!("{wager} wins {}", dollars(*net)),
            Settlement::Loses => format!("{wager} loses {}", dollars(-net)),
            _ => format!("{wager} is handed back"),
        };
    turn.rolled.decisions.iter().map(decision).collect()
}

fn departure_sentence(departure: Departure, bankroll: i64) -> String {
    let why = match departure.ending {
        Ending::Target => "reached the target",
        Ending::WinGoal => "reached the win goal",
        Ending::StopLoss => "could not bet again within the stop loss",
        Ending::Left => "met its `leave_when`",
        _ => "could not cover the next bet",
    };
    format!("It {why}, and left with {}.", dollars(bankroll + departure.profit))
}

fn add_headline(page: &mut Page, replay: &StoredReplay) {
    let player = replay.player;
    let whole = replay.path.whole();
    page.heading(&format!(
        "After {} the profit of {} is {} (lowest {}, highest {}).",
        counted(whole.steps, "roll"),
        player.strategy.name,
        signed_dollars(whole.profit),
        signed_dollars(whole.lowest),
        signed_dollars(whole.highest)
    ));
    if let Some(departure) = replay.departure {
        page.paragraph(&departure_sentence(departure, player.bankroll));
    }
    if let Some(dice) = loaded::description(&player.house.dice) {
        page.paragraph(&dice);
    }
    page.gap();
    page.line(
        "Roll  dice      point   profit  bets made before it, and decided \
         by it",
    );
}

/// Adds what `--for` follows. One session's figures have no interval.
fn add_main_figures(report: &mut Report, replay: &StoredReplay) {
    let (player, whole) = (replay.player, replay.path.whole());
    for (label, unit, figure) in [
        ("profit", Dollars, whole.profit as f64),
        ("lowest", Dollars, whole.lowest as f64),
        ("highest", Dollars, whole.highest as f64),
        ("rolls played", Plain, whole.steps as f64),
    ] {
        let seen = Estimate { simulated: Some(figure), ..Estimate::default() };
        let figure = Figure::new(label, unit, &seen);
        report.main_figures.push(figure.of(&player.strategy.name));
    }
    report.remarks = loaded::remarks(&player.house.dice);
}

fn roll_lines(turn: &ReplayedRoll, has_faces: bool) -> Page {
    let mut page = Page::default();
    let dice =
        has_faces.then_some(turn.dice.0).map(|[a, b]| format!("{a}+{b} = "));
    let roll = format!("{}{}", dice.unwrap_or_default(), turn.rolled.total);
    let point =
        if turn.point == 0 { "off".into() } else { turn.point.to_string() };
    let profit = signed_dollars(turn.profit);
    let mut label =
        format!("{:>4}  {roll:<8}  {point:>5}  {profit:>7}  ", turn.number);
    let lines =
        [("bet: ", changes_in_words(turn)), ("", decisions_in_words(turn))];
    let lines: Vec<_> =
        lines.iter().filter(|line| !line.1.is_empty()).collect();
    if lines.is_empty() {
        page.line(&label);
    }
    for (lead, line) in lines {
        page.list(&format!("{label}{lead}"), line);
        label = " ".repeat(label.len());
    }
    page
}

fn chart(replay: &StoredReplay) -> Chart {
    let rolls = replay.path.whole().steps;
    let name = &replay.player.strategy.name;
    let dice = loaded::mention(&replay.player.house.dice);
    let title =
        format!("Profit of {name} over {}{dice}", counted(rolls, "roll"));
    let mut panel = profit::axes("Rolls", rolls, None);
    panel.add(profit::line(&replay.path));
    Chart::of_panels(Panels::single(title, panel))
}
