//! The craps commands' questions, as a program asks them of the library.

use std::fmt::Debug;

use dicesim::Simulation;
use dicesim::craps::{
    BankrollQuestion, EdgesQuestion, GoalQuestion, HandsQuestion, House,
    PassLineQuestion, Plan, SessionQuestion, Strategy, TableDice, TableError,
    play_session,
};

use crate::user::{User, json};

fn pass() -> Strategy {
    Strategy::built_in("pass").unwrap()
}

fn assert_out_of_range(answer: Result<impl Debug, TableError>, name: &str) {
    match answer {
        Err(TableError::OutOfRange { field, .. }) => assert_eq!(field, name),
        other => panic!("{name}: {other:?}"),
    }
}

#[test]
fn the_library_gives_the_programs_figures_for_a_seed() {
    let simulation = Some(&Simulation::new(3));
    let games = PassLineQuestion::new(9000, &[7, 11], &[2, 3, 12], 7).unwrap();
    let profit = games.answer(simulation).unwrap().profit;
    assert_eq!(json("craps --games 9000 --seed 3")["profit"], profit.unwrap());

    let question = SessionQuestion {
        strategies: vec![pass()],
        house: House { min: 10, ..House::default() },
        bankroll: 100,
        plan: Plan::of_rolls(20),
        sessions: 50,
    };
    let summary = &question.answer(simulation).unwrap().summaries[0];
    let report = json(
        "craps session pass --table-min 10 --bankroll 100 --rolls 20 \
         --sessions 50 --seed 3",
    );
    let profit = &report["strategies"][0]["profit"]["simulated"];
    assert_eq!(*profit, summary.profit.simulated.unwrap());
}

#[test]
fn a_table_from_text_has_its_own_payouts() {
    // Any 7 comes once in six rolls, so 5 to 1 is fair.
    let house = House::from_toml("[pays]\n'any 7' = 5").unwrap();
    let answer = EdgesQuestion { house, bets: 1 }.answer(None).unwrap();
    let seven = answer.edges.iter().find(|edge| edge.bet == "any 7").unwrap();
    assert_eq!(seven.edge.exact, Some(0.0));
}

#[test]
fn a_session_with_nonsense_in_it_is_refused() {
    let (usual, plan) = (House::default(), Plan::of_rolls(10));
    for (name, house, bankroll, plan) in [
        ("rolls", usual, 100, Plan::of_rolls(0)),
        ("shooters", usual, 100, Plan { shooters: Some(0), ..plan }),
        ("win_goal", usual, 100, Plan { win_goal: Some(i64::MAX), ..plan }),
        ("stop_loss", usual, 100, Plan { stop_loss: Some(-1), ..plan }),
        ("bankroll", usual, i64::MAX, plan),
        ("odds", House { odds: Some(-1), ..usual }, 100, plan),
        ("field_12", House { field_12: i64::MAX, ..usual }, 100, plan),
        ("max", House { min: 10, max: Some(5), ..usual }, 100, plan),
    ] {
        let session = play_session(&pass(), &house, bankroll, plan, 1);
        assert_out_of_range(session, name);
        let strategies = vec![pass()];
        let question =
            SessionQuestion { strategies, house, bankroll, plan, sessions: 1 };
        assert_out_of_range(question.answer(None), name);
    }
}

#[test]
fn other_questions_with_nonsense_in_them_are_refused() {
    let (house, sessions) = (House::default(), 10);
    let hands = HandsQuestion { house, hands: 10, at_least: Some(0) };
    assert_out_of_range(hands.answer(None), "at_least");
    assert_out_of_range(EdgesQuestion { house, bets: 0 }.answer(None), "bets");

    let (strategy, survive) = (pass(), f64::NAN);
    let bankroll =
        BankrollQuestion { strategy, house, rolls: 10, survive, sessions };
    assert_out_of_range(bankroll.answer(None), "survive");

    let goal =
        GoalQuestion { bankroll: 50, target: 100, chip: 5, house, sessions };
    let dice = TableDice::weighted([1, 1, 1, 1, 1, 2]).unwrap();
    for (name, question) in [
        ("chip", GoalQuestion { chip: 0, ..goal }),
        ("target", GoalQuestion { target: 50, ..goal }),
        ("dice", GoalQuestion { house: House { dice, ..house }, ..goal }),
    ] {
        assert_out_of_range(question.answer(None), name);
    }
}

/// A player who cannot cover a first bet plays for no time at all.
#[test]
fn a_ranking_draws_no_cost_for_a_strategy_that_never_plays() {
    let user = User::new();
    user.text(
        "craps session pass=50 pass=1 field=1 big-6=1 --bankroll 10 --rolls 5 \
         --sessions 50 --seed 1 --plot ranking.svg",
    );
    assert!(!user.open("ranking.svg").contains("$0.00"));
}
