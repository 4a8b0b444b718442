//! The remembered steps against the live ones, and what no strategy may do
//! to the money.

use std::path::Path;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::compare::{SessionRunner, Way};
use super::*;
use crate::craps::strategy::{Strategy as Betting, built_in};
use crate::craps::table::bet::Bet;
use crate::craps::table::house::House;
use crate::craps::table::layout::Layout;
use crate::files::toml::Document;

const PLANS: [Plan; 3] = [
    Plan { rolls: 150, shooters: u64::MAX, floor: i64::MIN, goal: i64::MAX },
    Plan { rolls: u64::MAX, shooters: 4, floor: -90, goal: i64::MAX },
    Plan { rolls: 300, shooters: u64::MAX, floor: -200, goal: 120 },
];

/// Asserts that some sessions go the same way by both paths.
fn assert_paths_agree(player: Player, sessions: u64) {
    for plan in &PLANS {
        let mut dealer = SessionRunner::new(player, plan, 1);
        let [mut live, mut remembered] =
            [(); 2].map(|()| StakeNotes::default());
        for dice in (0..sessions).map(|n| SeededDice::stream(9, n)) {
            let (every, hear) = (IDLE_ROLLS, &mut |_| true);
            let watch = &mut Watch { every, hear, stake_notes: &mut live };
            let session =
                dealer.deal(dice.clone(), Way::Reference, watch).unwrap();
            watch.stake_notes = &mut remembered;
            let quick = dealer.deal(dice, Way::Cached, watch).unwrap();
            assert_eq!(quick, session);
        }
        assert_eq!(live.notes(""), remembered.notes(""));
    }
}

#[test]
fn every_built_in_strategy_plays_alike_remembered_and_live() {
    for (name, _) in built_in::BUILT_IN {
        let strategy = &built_in::load(Path::new(name)).unwrap();
        for bankroll in [35, 200, 5000] {
            assert_paths_agree(
                Player { strategy, house: &House::default(), bankroll },
                40,
            );
        }
    }
}

/// Any few lines, of any bets that an ordinary table takes.
fn strategy() -> impl Strategy<Value = Betting> {
    let mut bets = Bet::all();
    bets.retain(|&bet| {
        House::default().offers(bet) && !matches!(bet, Bet::Hop(_))
    });
    let lines = bets[..8].to_vec();
    let bet = prop_oneof![select(bets), select(lines)];
    let amount = select(vec!["0", "1", "7", "25", "60", "cash / 9", "5 + won"]);
    let when = select(vec!["1", "1", "point == 0", "point > 5", "not lost"]);
    let line = (bet, amount, when).prop_map(|(bet, amount, when)| {
        format!("[[bet]]\non = '{bet}'\namount = '{amount}'\nwhen = '{when}'\n")
    });
    prop::collection::vec(line, 1..7).prop_map(|lines| {
        Betting::read(&Document::new("test", &lines.concat()), "test").unwrap()
    })
}

/// A table with any commission and limits.
fn house() -> impl Strategy<Value = House> {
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
        let player = Player { strategy: &strategy, house: &house, bankroll };
        let (mut seat, mut cash) = (player.sit(), bankroll);
        let mut dice = SeededDice::new(bankroll as u64);
        for _ in 0..200 {
            let refund = refundable(&seat.layout, &house);
            let before = player.profit(&seat, cash) + refund;
            player.bet(&mut seat, &mut cash, &mut |_| {}).unwrap();
            let profit = player.profit(&seat, cash);
            prop_assert_eq!(profit + refundable(&seat.layout, &house), before);
            prop_assert!(cash >= 0);
            let roll = dice.pair();
            let rolled = player.roll(&mut seat, &mut cash, roll).unwrap();
            let net: i64 = rolled.decisions.iter().map(|d| d.net).sum();
            prop_assert_eq!(player.profit(&seat, cash), profit + net);
            prop_assert!(cash >= 0);
        }
    }

    #[test]
    fn any_strategy_plays_alike_remembered_and_live(
        strategy in strategy(), house in house(), bankroll in 1..400_i64
    ) {
        let player = Player { strategy: &strategy, house: &house, bankroll };
        assert_paths_agree(player, 4);
    }
}
