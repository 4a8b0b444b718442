//! The cache against the reference engine, and the conservation of money.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::Strategy as Generator;
use proptest::test_runner::RngSeed;

use super::compare::compare;
use super::exact::ExactFigures;
use super::play::{IDLE_ROLLS, SessionMonitor, play};
use super::{ReferenceEngine, Session, StepCache};
use crate::craps::strategy::built_in;
use crate::craps::table::{Bet, House, Layout, TableDice};
use crate::craps::{
    Bettor, Ending, Plan, SessionError, SessionSummary, StakeNotes, Strategy,
};
use crate::dice::SeededDice;
use crate::sim::run::Run;

fn plans() -> [Plan; 4] {
    [
        Plan::of_rolls(150),
        Plan { shooters: Some(4), stop_loss: Some(90), ..Plan::default() },
        Plan {
            stop_loss: Some(200),
            win_goal: Some(120),
            ..Plan::of_rolls(300)
        },
        Plan { target_profit: Some(45), ..Plan::of_rolls(200) },
    ]
}

/// Hardways tell faces apart, and a face of weight 0 leaves out some rolls.
#[test]
fn both_paths_roll_the_same_loaded_dice() {
    let by_face = TableDice::with_faces(&[0, 1, 2, 1, 3, 1].map(Into::into));
    let by_sevens = TableDice::with_seven_in(&8.into());
    let text = "[[bet]]\non = 'hard 6'\namount = 5\n";
    let hardway = Strategy::from_toml(text).unwrap();
    let molly = Strategy::built_in("three-point-molly").unwrap();
    for dice in [by_face, by_sevens] {
        let house = &House { dice: dice.unwrap(), ..House::default() };
        for strategy in [&hardway, &molly] {
            assert_paths_agree(strategy, house, 300, 5);
        }
    }
}

fn assert_paths_agree(
    strategy: &Strategy,
    house: &House,
    bankroll: i64,
    sessions: u64,
) {
    let cases = plans().map(|plan| [(plan, false), (plan, true)]);
    for &(plan, halts_when_short) in cases.as_flattened() {
        let player = Bettor::new(strategy, house, bankroll, plan).unwrap();
        let player = &Bettor { halts_when_short, ..player };
        let engine = &mut ReferenceEngine::new(player);
        let cache = &mut StepCache::sharing(player, 1, 1);
        let [mut reference, mut cached] = <[StakeNotes; 2]>::default();
        for dice in (0..sessions).map(|n| SeededDice::stream(9, n)) {
            let monitor = &mut SessionMonitor {
                every: IDLE_ROLLS,
                on_profit: &mut |_, _| true,
                stake_notes: &mut reference,
            };
            let session = play(engine, dice.clone(), monitor).unwrap();
            monitor.stake_notes = &mut cached;
            assert_eq!(play(cache, dice, monitor).unwrap(), session);
            let Session { profit, ending, .. } = session.unwrap();
            let won = matches!(ending, Ending::Target | Ending::WinGoal);
            assert_eq!(plan.goal_profit().is_some_and(|n| profit >= n), won);
            assert!(plan.stop_loss.is_none_or(|loss| profit >= -loss));
        }
        assert_eq!(reference.notes(""), cached.notes(""));
    }
}

#[test]
#[ignore = "slow"]
fn every_built_in_strategy_plays_alike_on_both_engines() {
    for (name, _) in built_in::BUILT_IN {
        let strategy = &Strategy::built_in(name).unwrap();
        for bankroll in [35, 200, 5000] {
            assert_paths_agree(strategy, &House::default(), bankroll, 40);
        }
    }
}

/// The pass line reads the cash on the come-out alone.
#[test]
fn reading_cash_in_some_states_plays_alike_on_both_engines() {
    let text = "[[bet]]\non = 'pass'\namount = 'max(5, cash / 20)'\n\
                [[bet]]\non = 'come'\namount = 10\nwhen = 'come_bets < 1'\n";
    let strategy = &Strategy::from_toml(text).unwrap();
    for bankroll in [35, 300] {
        assert_paths_agree(strategy, &House::default(), bankroll, 30);
    }
}

#[test]
fn leaving_plays_alike_on_both_engines() {
    for when in ["profit <= peak_profit - 40", "rolls >= 9 and seven_out"] {
        let text = format!(
            "leave_when = '{when}'\n[[bet]]\non = ['pass', 'place 6']\n\
             amount = 12\n"
        );
        let strategy = Strategy::from_toml(&text);
        let (strategy, house) = (&strategy.unwrap(), &House::default());
        for bankroll in [35, 300] {
            assert_paths_agree(strategy, house, bankroll, 30);
        }
    }
}

fn strategy() -> impl Generator<Value = Strategy> {
    let mut bets = Bet::all();
    bets.retain(|&bet| {
        House::default().offers(bet) && !matches!(bet, Bet::Hop(_))
    });
    let lines = bets[..8].to_vec();
    let bet = prop_oneof![select(bets), select(lines)];
    let amount = select(vec!["0", "1", "7", "25", "60", "cash / 9", "5 + won"]);
    let when = select(vec![
        "1",
        "1",
        "point == 0",
        "point > 5",
        "not lost",
        "point == 4 and profit < 0",
    ]);
    let line = (bet, amount, when).prop_map(|(bet, amount, when)| {
        format!("[[bet]]\non = '{bet}'\namount = '{amount}'\nwhen = '{when}'\n")
    });
    prop::collection::vec(line, 1..7)
        .prop_map(|lines| Strategy::from_toml(&lines.concat()).unwrap())
}

fn house() -> impl Generator<Value = House> {
    let rules = (any::<bool>(), 1..12_i64, prop::option::of(12..50_i64));
    rules.prop_map(|(commission_up_front, min, max)| House {
        commission_up_front,
        min,
        max,
        ..House::default()
    })
}

/// The commission that the standing bets would bring back.
fn refundable(layout: &Layout, house: &House) -> i64 {
    layout.wagers.iter().map(|w| house.cost(w.bet, w.stake) - w.stake).sum()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn money_is_conserved_and_cash_never_negative(
        strategy in strategy(), house in house(), bankroll in 1..400_i64
    ) {
        let plan = Plan::default();
        let player = &Bettor::new(&strategy, &house, bankroll, plan).unwrap();
        let mut state = player.initial_state();
        let mut cash = bankroll;
        let mut dice = SeededDice::new(bankroll as u64);
        for _ in 0..200 {
            let refund = refundable(&state.layout, &house);
            let before = player.profit(&state, cash) + refund;
            player.bet(&mut state, &mut cash, None).unwrap();
            let profit = player.profit(&state, cash);
            prop_assert_eq!(profit + refundable(&state.layout, &house), before);
            prop_assert!(cash >= 0);
            let roll = dice.pair();
            let rolled = player.roll(&mut state, &mut cash, roll).unwrap();
            let net: i64 = rolled.decisions.iter().map(|d| d.net).sum();
            prop_assert_eq!(player.profit(&state, cash), profit + net);
            prop_assert!(cash >= 0);
        }
    }

    #[test]
    #[ignore = "slow"]
    fn any_strategy_plays_alike_on_both_engines(
        strategy in strategy(), house in house(), bankroll in 1..400_i64
    ) {
        assert_paths_agree(&strategy, &house, bankroll, 4);
    }
}

/// A place 6 that is pressed by all that it wins, until a 7.
const FULL_PRESS: &str = "[[bet]]\non = 'place 6'\nwhen = 'won(place 6)'\n\
    amount = '(last_stake(place 6) + won(place 6)) / 6 * 6'\n\
    [[bet]]\non = 'place 6'\namount = 12\nwhen = 'stake(place 6) == 0'\n";

#[test]
fn intervals_cover_a_full_press_and_a_rich_martingale() {
    const SEEDS: u64 = 100;
    let press = Strategy::from_toml(FULL_PRESS);
    let martingale = Strategy::built_in("martingale");
    for (strategy, bankroll) in [(press, 100), (martingale, 100_000)] {
        let house = &House::default();
        let strategy = &strategy.unwrap();
        let plan = Plan::of_rolls(25);
        let players = [Bettor::new(strategy, house, bankroll, plan).unwrap()];
        let exact = ExactFigures::of(&players[0]).unwrap();
        let mut misses = [0; 2];
        for run in (0..SEEDS).map(|seed| Run::unwatched(seed, 100)) {
            let ignore = &mut |_, _: &[_]| Ok::<_, SessionError>(());
            let totals = compare(&players, &run, ignore).unwrap();
            let SessionSummary { profit, expected_loss, .. } =
                SessionSummary::new(&players[0], totals.first(), &exact, None);
            for (misses, mean) in misses.iter_mut().zip([profit, expected_loss])
            {
                *misses +=
                    u32::from(!mean.covers(mean.exact.unwrap()).unwrap());
            }
        }
        assert!(misses.iter().all(|&misses| misses <= 8), "{misses:?}");
    }
}

#[test]
fn a_stake_is_bounded_only_if_no_loss_can_raise_it() {
    let most = |amount: &str| {
        let text = format!("[[bet]]\non = 'field'\namount = '{amount}'");
        let strategy = Strategy::from_toml(&text).unwrap();
        strategy.bets[0].upper_bound(10, &House::default())
    };
    assert_eq!(most("10 - min(profit, 0)"), f64::INFINITY);
    assert_eq!(most("10 + max(0 - profit, 0)"), f64::INFINITY);
    assert_eq!(most("10 + min(cash, 50)"), 60.0);
    assert_eq!(most("10 - max(min(profit, 0), 0 - 90)"), 100.0);
}
