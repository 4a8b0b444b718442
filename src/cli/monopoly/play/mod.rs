//! `dicesim monopoly play`: who wins whole games.

mod chart;
mod seating;
mod story;
mod text;
pub(super) mod trace;
mod wins;

use std::path::Path;

use clap::Args;

use super::rules::RulesArgs;
use crate::cli::driver::{Command, Context, Options};
use crate::cli::failure::{Failure, Result, require, with_rule_set_example};
use crate::cli::numbers;
use crate::cli::options::{OutputArgs, SimulationArgs, TraceArgs};
use crate::cli::output::Report;
use crate::cli::sweep::{Setting, Sweep};
use crate::monopoly::rules::Amounts;
use crate::monopoly::{
    HouseRules, PlayQuestion, RuleSet, Story, Style, limits, players,
};
use crate::text::listed;
use chart::PlayChart;
use seating::{SeatingArgs, cash_by_seat, seats};

const NOT_EXACT: &str = "whole games have no exact answer. Drop --exact.";
const GAMES: u64 = 10_000;
/// Fewer, since experts' games take longer.
const EXPERT_GAMES: u64 = 2000;

/// Play whole games: who wins, how long they last, and which groups win
#[derive(Args)]
#[command(
    mut_arg("exact", |exact| exact.hide(true)),
    after_help = "\
Examples:
  dicesim monopoly play --games 50 --plot games.png
  dicesim monopoly play --games 1
  dicesim monopoly play --games 50 --players expert,trader --house jackpot
  dicesim monopoly play --games 20 --house richest-wins --max-rounds 30
  dicesim monopoly play --games 200 --players trader,simple --for bid=0..200:100

--for varies players, any option that takes a number, an amount of the rule set
such as salary, or a number in the first player's file, of which an expert has
none. Extra players are copies of the last. --jail overrules every player's own
choice. `dicesim monopoly players` lists the built-in players."
)]
pub(super) struct PlayArgs {
    /// How many games to play; 1 tells that game as a story [default: 2,000 if
    /// an expert plays, else 10,000]
    #[arg(long, value_name = "N", value_parser = numbers::count)]
    games: Option<u64>,
    /// The rounds after which a game stops, with no winner unless --house
    /// richest-wins is on
    #[arg(long, value_name = "N", default_value = "1,000")]
    #[arg(value_parser = numbers::within(1..=limits::ROUNDS))]
    max_rounds: u64,
    #[command(flatten)]
    seating: SeatingArgs,
    #[command(flatten)]
    rules: RulesArgs,
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    #[arg(help = house_help())]
    house: Vec<String>,
    #[command(flatten)]
    simulation: SimulationArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// What --plot draws [default: wins, groups and games running; worth for
    /// one game]
    #[arg(long, value_enum, requires = "plot")]
    chart: Option<PlayChart>,
    #[command(flatten)]
    tracing: TraceArgs,
}

fn house_help() -> String {
    let names = listed(HouseRules::names(), "or");
    format!("A house rule: {names}; may be repeated")
}

impl Command for PlayArgs {
    type Asked = PlayQuestion;

    fn options(&self) -> Options<'_> {
        Options::new(&self.output)
            .simulate(self.simulation)
            .trace(&self.tracing)
    }

    fn question(&self) -> Result<PlayQuestion> {
        self.check_options()?;
        let styles = self.styles()?;
        self.question_for(self.rules.load("official")?, styles)
    }

    fn inputs<'a>(&'a self, _: &'a PlayQuestion) -> Vec<&'a Path> {
        self.rules.inputs().into_iter().chain(self.seating.inputs()).collect()
    }

    fn report(
        &self,
        question: PlayQuestion,
        context: &mut Context,
    ) -> Result<Report> {
        let simulation =
            context.simulation.ok_or_else(|| Failure::refusal(NOT_EXACT))?;
        context.show_progress(Some(question.games), "games");
        let summary = match context.trace(trace::HEADER)? {
            Some(csv) => trace::play(&question, &simulation, csv)?,
            None => question.answer(&simulation)?,
        };
        let story = (question.games == 1)
            .then(|| Story::of(&question, simulation.seed));
        let story = story.transpose()?;

        let mut report = Report::counting("--games", Some(summary.games));
        match &story {
            Some(game) => story::tell(&mut report.page, &question, game),
            None => text::write(&mut report.page, &question, &summary),
        }
        report.json.set("rules", &question.rules.name);
        report.json.set_all(&summary);
        report.csv = Some(wins::csv(&question, &summary));
        report.main_figures = wins::main_figures(&question, &summary);
        report.chart = context.draw(|| match (&story, self.chart) {
            (Some(game), None | Some(PlayChart::Worth)) => {
                chart::worth(&question, game)
            }
            (_, kind) => chart::games(&question, &summary, kind),
        });
        report.notes.clone_from(&question.rules.notes);
        report.notes.extend(question.rules.lacks().map(with_rule_set_example));
        Ok(report)
    }

    fn is_own(&self, sweep: &Sweep, options: &[String]) -> Result<bool> {
        let key = sweep.key();
        let mut own = Vec::from(players::NUMBERS.map(|(name, _)| name));
        require(
            !(own.contains(&key.as_str()) && self.styles()?[0].is_expert),
            format!(
                "--for {key} varies the first player, but that is an expert, \
                 who has no settings. Name another player first, as in \
                 --players trader,expert."
            ),
        )?;
        require(
            key != "stay_in_jail" || self.rules.leaving().is_none(),
            "--jail overrules the player's stay_in_jail. Drop one of them.",
        )?;
        own.push("players");
        own.extend(Amounts::default().each().map(|(name, ..)| name));
        sweep.is_among(&own, options)
    }

    /// For more players than were listed, the last one is repeated.
    fn question_at(&self, settings: &[Setting]) -> Result<PlayQuestion> {
        self.check_options()?;
        let mut styles = self.styles()?;
        let mut rules = self.rules.load("official")?;
        if let Some((_, count)) =
            settings.iter().find(|(key, _)| key == "players")
        {
            styles.resize(
                seats(count.whole()?)?,
                styles[styles.len() - 1].clone(),
            );
        }
        let mut varies_player = false;
        for (key, value) in settings.iter().filter(|(key, _)| key != "players")
        {
            if !rules.amounts.set(key, value.whole()?)? {
                styles[0].set_number(key, value.whole()?)?;
                varies_player = true;
            }
        }
        let question = self.question_for(rules, styles)?;
        Ok(PlayQuestion {
            rotates: question.rotates || varies_player,
            ..question
        })
    }
}

impl PlayArgs {
    fn check_options(&self) -> Result<()> {
        require(!self.simulation.exact, NOT_EXACT)?;
        require(
            self.chart != Some(PlayChart::Worth) || self.games == Some(1),
            "--chart worth follows one game. Add --games 1.",
        )
    }

    /// `--jail` overrules each player's own choice.
    fn styles(&self) -> Result<Vec<Style>> {
        let mut styles = self.seating.styles()?;
        if let Some(leaving) = self.rules.leaving() {
            for style in &mut styles {
                style.leaves_jail = Some(leaving);
            }
        }
        Ok(styles)
    }

    fn question_for(
        &self,
        mut rules: RuleSet,
        styles: Vec<Style>,
    ) -> Result<PlayQuestion> {
        for name in &self.house {
            rules.house.turn_on(name)?;
        }
        let seats = seats(styles.len() as i64)?;
        let has_expert = styles.iter().any(|style| style.is_expert);
        let usual_games = if has_expert { EXPERT_GAMES } else { GAMES };
        let games = self.games.unwrap_or(usual_games);
        let mut question = PlayQuestion::new(rules, styles, games);
        question.max_rounds = self.max_rounds;
        if !self.seating.cash.is_empty() {
            question.cash = cash_by_seat(&self.seating.cash, seats)?;
        }
        question.check()?;
        Ok(question)
    }
}
