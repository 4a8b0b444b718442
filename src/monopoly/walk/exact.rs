//! The exact long-run figures of a rule set, from its Markov chain.

use super::{RollChain, Transition};
use crate::monopoly::rules::{Rent, Token};
use crate::monopoly::{RuleSet, Square, limits};
use crate::sim::chain::Solver;
use crate::text::{Diagnostic, Result, commas};

/// What arrives on one square in an average roll.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Arrivals {
    /// Landings, each weighted by the multiple of the rent that it pays.
    pub rents: f64,
    /// As `rents`, but also weighted by the dice total, for utilities.
    pub dice_totals: f64,
    /// What cards charge in place of the rent.
    pub charges: f64,
}

/// The exact long-run figures of a walk. The lists are by square.
pub(crate) struct LongRun {
    /// The share of rolls that land on each square.
    pub per_roll: Vec<f64>,
    /// The share of laps with a landing on each square.
    pub per_lap: Vec<f64>,
    pub rolls_per_lap: f64,
    pub rolls_per_turn: f64,
    /// The share of rolls that end in Jail, and not Just Visiting.
    pub in_jail: f64,
    /// The landings on each square, weighted for its rent.
    pub arrivals: Vec<Arrivals>,
    /// The share of rolls that end a lap on Go with no doubles pending.
    pub(super) fresh_starts: f64,
}

impl LongRun {
    /// Solves the chain. Refuses rules under which a walk might not end.
    pub fn of(rules: &RuleSet) -> Result<Self> {
        let chain = RollChain::new(rules, &[Token::default()])?;
        let shares = shares(rules, &chain)?;
        let tokens = chain.states.states().iter().zip(&shares);
        let laps: f64 = tokens.map(|(&at, share)| share * chain.laps(at)).sum();
        let rolls_per_lap = 1.0 / laps;
        let mut per_roll = vec![0.0; rules.squares.len()];
        for (state, share) in shares.iter().enumerate() {
            per_roll[chain.token(state).square.0] += share;
        }
        if rolls_per_lap > limits::ROLLS_PER_LAP {
            return Err(slow_lap_error(rules, &per_roll));
        }
        let per_lap = first_landings(rules, &chain, &shares)
            .map(|rate| (rate * rolls_per_lap).min(1.0))
            .collect();
        let share_where = |holds: &dyn Fn(&Transition) -> bool| {
            let chance = |t: &Transition| if holds(t) { t.chance } else { 0.0 };
            let rows = chain.transitions.iter().zip(&shares);
            rows.map(|(row, share)| share * row.iter().map(chance).sum::<f64>())
                .sum::<f64>()
        };
        Ok(Self {
            per_roll,
            per_lap,
            rolls_per_lap,
            rolls_per_turn: 1.0 / share_where(&|roll| roll.ends_turn),
            in_jail: share_where(&|roll| chain.token(roll.to).jailed.is_some()),
            arrivals: arrivals(rules, &chain, &shares),
            fresh_starts: share_where(&|roll| roll.ends_lap && roll.to == 0),
        })
    }
}

/// The error for laps that take too long. It names the busiest square.
fn slow_lap_error(rules: &RuleSet, per_roll: &[f64]) -> Diagnostic {
    let busiest = (0..per_roll.len())
        .max_by(|&a, &b| per_roll[a].total_cmp(&per_roll[b]));
    let limit = commas(limits::ROLLS_PER_LAP);
    let cause = format!(
        "a lap would take over {limit} rolls: the token keeps coming back"
    );
    stuck_error(rules, Square(busiest.unwrap_or(0)), &cause)
}

/// The stationary distribution of the chain. Refuses a board on which laps
/// could stop.
fn shares(rules: &RuleSet, chain: &RollChain) -> Result<Vec<f64>> {
    let rolls = chain.along(|_| true);
    let ends_lap =
        |&at: &usize| chain.transitions[at].iter().any(|l| l.ends_lap);
    let can_lap =
        rolls.leading_to((0..rolls.states()).filter(ends_lap).collect());
    if let Some(stuck) = can_lap.iter().rposition(|&can| !can) {
        let square = chain.token(stuck).square;
        let cause = "no lap can end once a token gets";
        return Err(stuck_error(rules, square, cause));
    }
    let split = "the board splits into circuits that never meet, starting";
    Solver::of(&rolls)
        .long_run()
        .map_err(|_| stuck_error(rules, Square::GO, split))
}

/// An error about a square that a token cannot get past.
fn stuck_error(rules: &RuleSet, square: Square, cause: &str) -> Diagnostic {
    let cause = format!(
        "{cause} here, on square {square}. Change the dice, or the squares \
         and cards ahead that send it back."
    );
    Diagnostic::at(&rules.source, rules.squares[square].line, cause)
}

/// For each square, the share of rolls that are a lap's first landing there.
///
/// A state's visits are its square's first landings times the visits that
/// follow within the lap, which gives an equation for each of the square's
/// states.
fn first_landings(
    rules: &RuleSet,
    chain: &RollChain,
    shares: &[f64],
) -> impl Iterator<Item = f64> {
    let lap = chain.along(|transition| !transition.ends_lap);
    let solver = Solver::of(&lap);
    let states = 0..shares.len();
    let visits = |at| solver.visits(at).expect("`shares` found that laps end");
    let visits = states.clone().map(visits);
    let visits = Vec::from_iter(visits);
    rules.squares.keys().map(move |square| {
        let is_here = |&state: &usize| chain.token(state).square == square;
        let here = Vec::from_iter(states.clone().filter(is_here));
        let equation = |&to: &usize| {
            let later = here.iter().map(|&from| visits[from][to]);
            (later.collect(), shares[to])
        };
        sum_of_unknowns(here.iter().map(equation).collect())
    })
}

/// Solves a few linear `equations`, each as its factors and its total, by
/// Gauss-Jordan elimination, and sums the unknowns. There is no pivoting, which
/// a matrix of mean visits does not need.
fn sum_of_unknowns(mut equations: Vec<(Vec<f64>, f64)>) -> f64 {
    for pivot in 0..equations.len() {
        let (lead, lead_total) = equations[pivot].clone();
        for (row, (factors, total)) in equations.iter_mut().enumerate() {
            let times =
                if row == pivot { 0.0 } else { factors[pivot] / lead[pivot] };
            for (factor, lead) in factors.iter_mut().zip(&lead) {
                *factor -= times * lead;
            }
            *total -= times * lead_total;
        }
    }
    let rows = equations.iter().enumerate();
    rows.map(|(row, (factors, total))| total / factors[row]).sum()
}

fn arrivals(
    rules: &RuleSet,
    chain: &RollChain,
    shares: &[f64],
) -> Vec<Arrivals> {
    let mut all = vec![Arrivals::default(); rules.squares.len()];
    for (state, share) in shares.iter().enumerate() {
        for (throw, landing, chance) in chain.landings(chain.token(state)) {
            let arrivals = &mut all[landing.token.square.0];
            let rate = share * chance;
            let times = match landing.rent {
                Rent::Usual => 1.0,
                Rent::Times(times) => times as f64,
                Rent::DiceTimes(times) => {
                    arrivals.charges +=
                        rate * times as f64 * chain.mean_throw();
                    continue;
                }
            };
            arrivals.rents += rate * times;
            arrivals.dice_totals += rate * times * throw.total as f64;
        }
    }
    all
}
