//! The solvers for large sessions, against the one that follows each
//! position and against the gambler's ruin formula.

use super::outcome::{ExactOutcome, SessionSolution};
use super::{Budget, ExactFigures, arrays, positions};
use crate::craps::session::Result;
use crate::craps::{Bettor, Ending, House, Plan, Strategy};

/// Commission, a contract bet, and gains with no common divisor.
const MIXED: &str = "[[bet]]\non = 'buy 4'\namount = 20\n\
                     [[bet]]\non = 'pass'\namount = 6\n";

type Solver =
    for<'a> fn(&'a Bettor, &mut Budget) -> Result<SessionSolution<'a>>;

fn strategy(name: &str) -> Strategy {
    Strategy::built_in(name).or_else(|_| Strategy::from_toml(name)).unwrap()
}

/// Holds a `solver` to the one that follows each position roll by roll.
fn assert_agrees(name: &str, bankroll: i64, plan: Plan, solver: Solver) {
    let (strategy, house) = (&strategy(name), &House::default());
    let player = &Bettor::new(strategy, house, bankroll, plan).unwrap();
    let found = solver(player, &mut Budget::new()).unwrap();
    let expected = positions::forward(player, &mut Budget::new()).unwrap();
    let figures = |o: ExactOutcome| {
        let chances = [o.ahead, o.halted, o.goal_kept];
        let means = [o.profit, o.deviation(), o.rolls, o.wagered];
        [&chances[..], &means, &o.endings].concat()
    };
    for (a, b) in
        figures(found.outcome).into_iter().zip(figures(expected.outcome))
    {
        assert!((a - b).abs() < 1e-10 * (1.0 + b.abs()), "{name}: {a}, {b}");
    }
}

#[test]
#[ignore = "slow"]
fn arrays_agree_with_single_positions() {
    const ROLLS: u64 = 7;
    let limit = Plan::of_rolls(ROLLS);
    let plans = [
        limit,
        Plan { stop_loss: Some(25), win_goal: Some(30), ..limit },
        Plan { target_profit: Some(15), ..limit },
    ];
    for name in ["three-point-molly", "press-6-8", "oscars-grind", MIXED] {
        for plan in plans {
            assert_agrees(name, 65, plan, |player, budget| {
                arrays::solve(player, ROLLS, budget)
            });
        }
    }
}

#[test]
fn equations_agree_with_rolling_on() {
    let plans = [
        Plan { target_profit: Some(20), ..Plan::default() },
        Plan { win_goal: Some(20), shooters: Some(2), ..Plan::default() },
    ];
    for name in ["pass-odds", "martingale", MIXED] {
        for plan in plans {
            assert_agrees(name, 30, plan, positions::whole);
        }
    }
}

#[test]
fn doubling_a_hundred_bets_follows_the_gamblers_ruin_formula() {
    let strategy = &strategy("pass");
    let house = &House::default();
    let plan = Plan { target_profit: Some(1000), ..Plan::default() };
    let player = &Bettor::new(strategy, house, 1000, plan).unwrap();
    let outcome = ExactFigures::of(player).unwrap().session.unwrap();
    let expected = 1.0 / (1.0 + libm::pow(251.0 / 244.0, 100.0));
    assert!((outcome.chance(Ending::Target) - expected).abs() < 1e-12);
    assert!((outcome.profit / outcome.wagered + 7.0 / 495.0).abs() < 1e-12);
}
