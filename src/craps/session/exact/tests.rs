//! The solvers for large sessions, against the one that follows each
//! position and against the gambler's ruin formula.

use super::arrays::ArraySolver;
use super::outcome::{ExactOutcome, SessionSolution};
use super::{Budget, ExactFigures, Plan, positions};
use crate::craps::session::Ending;
use crate::craps::strategy::{Bettor, Strategy};
use crate::craps::table::House;

/// Commission, a contract bet, and gains with no common divisor.
const MIXED: &str = "[[bet]]\non = 'buy 4'\namount = 20\n\
                     [[bet]]\non = 'pass'\namount = 6\n";

fn strategy(name: &str) -> Strategy {
    Strategy::built_in(name).or_else(|_| Strategy::from_toml(name)).unwrap()
}

fn assert_alike(found: SessionSolution, expected: SessionSolution, name: &str) {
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
        let strategy = &strategy(name);
        let house = &House::default();
        for plan in &plans {
            let player =
                &Bettor::new(strategy, house, 65, plan.stop_loss).unwrap();
            let found =
                ArraySolver::new(player, plan, &mut Budget::new()).solve(ROLLS);
            let expected = positions::forward(player, plan, &mut Budget::new());
            assert_alike(found.unwrap(), expected.unwrap(), name);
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
        let strategy = &strategy(name);
        let house = &House::default();
        let player = &Bettor::new(strategy, house, 30, None).unwrap();
        for plan in &plans {
            let found = positions::whole(player, plan, &mut Budget::new());
            let expected = positions::forward(player, plan, &mut Budget::new());
            assert_alike(found.unwrap(), expected.unwrap(), name);
        }
    }
}

#[test]
fn doubling_a_hundred_bets_follows_the_gamblers_ruin_formula() {
    let strategy = &strategy("pass");
    let house = &House::default();
    let player = &Bettor::new(strategy, house, 1000, None).unwrap();
    let plan = Plan { target_profit: Some(1000), ..Plan::default() };
    let outcome = ExactFigures::of(player, &plan).unwrap().session.unwrap();
    let expected = 1.0 / (1.0 + libm::pow(251.0 / 244.0, 100.0));
    assert!((outcome.chance(Ending::Target) - expected).abs() < 1e-12);
    assert!((outcome.profit / outcome.wagered + 7.0 / 495.0).abs() < 1e-12);
}
