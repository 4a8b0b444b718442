//! How often the verdict doubts fair dice, and how often it catches others.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;

const FILES: usize = 1000;

/// The chance of each total of so many `dice`, counted way by way.
fn chances(dice: u32, sides: i64) -> Vec<(i64, f64)> {
    let ways = sides.pow(dice);
    let mut chances = std::collections::BTreeMap::new();
    for way in 0..ways {
        let total: i64 =
            (0..dice).map(|n| way / sides.pow(n) % sides + 1).sum();
        *chances.entry(total).or_default() += 1.0 / ways as f64;
    }
    chances.into_iter().collect()
}

/// The verdicts on some `rolls`, which take turns among so many `groups`.
fn judge(sides: i64, rolls: &[Vec<i64>], groups: usize) -> Fairness {
    let chances = chances(rolls[0].len() as u32, sides);
    let mut tester = FairnessTester::new(sides as u32, &chances);
    for (index, faces) in rolls.iter().enumerate() {
        let group = index.checked_rem(groups).map(|group| group.to_string());
        let total = faces.iter().sum();
        let roll =
            RecordedRoll { faces, total, times: 1, group: group.as_deref() };
        tester.add(&roll).unwrap();
    }
    tester.judge(&chances)
}

fn doubts(fit: &Option<Fit>) -> bool {
    fit.as_ref().is_some_and(|fit| fit.verdict != FairnessVerdict::Fair)
}

/// The share of files of so many `rolls` that are doubted.
fn doubted(
    sides: i64,
    rolls: usize,
    roll: impl Fn(&mut StdRng) -> Vec<i64>,
) -> f64 {
    let mut random = StdRng::seed_from_u64(1);
    let doubted = (0..FILES).filter(|_| {
        let rolls = Vec::from_iter((0..rolls).map(|_| roll(&mut random)));
        doubts(&judge(sides, &rolls, 0).fit)
    });
    doubted.count() as f64 / FILES as f64
}

/// Rolls a die whose highest face has this `chance`.
fn loaded(sides: i64, chance: f64) -> impl Fn(&mut StdRng) -> Vec<i64> {
    move |random| {
        let other = random.random_range(1..sides);
        vec![if random.random_bool(chance) { sides } else { other }]
    }
}

#[test]
#[ignore = "slow"]
fn about_one_fair_file_in_twenty_is_doubted() {
    for (dice, sides) in [(1, 6), (1, 20), (2, 6), (3, 6), (1, 100)] {
        for rolls in [30, 120] {
            let share = doubted(sides, rolls, |random| {
                (0..dice).map(|_| random.random_range(1..=sides)).collect()
            });
            let case = format!("{rolls} of {dice}d{sides}: {share}");
            assert!((0.015..0.068).contains(&share), "{case}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_class_of_fair_dice_is_doubted_no_more_often() {
    let mut random = StdRng::seed_from_u64(2);
    let doubted = (0..200).filter(|_| {
        let rolls = (0..360).map(|_| vec![random.random_range(1..=6)]);
        let groups = judge(6, &Vec::from_iter(rolls), 6).groups;
        groups.iter().any(|group| doubts(&group.fit))
    });
    assert!((2..=18).contains(&doubted.count()));
}

#[test]
fn a_six_that_is_2_4_times_as_likely_is_caught() {
    assert!(doubted(6, 120, loaded(6, 2.4 / 7.4)) > 0.85);
}

#[test]
fn the_named_bias_is_doubted_four_times_in_five() {
    let mut random = StdRng::seed_from_u64(3);
    for (sides, count) in [(20, 40), (6, 30), (6, 200)] {
        let rolls = (0..count).map(|_| vec![random.random_range(1..=sides)]);
        let fit = judge(sides, &Vec::from_iter(rolls), 0).fit.unwrap();
        let chance = fit.could_miss.unwrap().probability;
        let share = doubted(sides, count, loaded(sides, chance));
        assert!((0.76..0.86).contains(&share), "{count} of d{sides}: {share}");
    }
}

#[test]
fn a_pattern_fails_the_test_of_order() {
    let patterns: [&[i64]; 3] = [
        &[1, 2, 3, 4, 5, 6],
        &[3, 3, 6, 1, 4, 2, 5, 1, 6, 4, 4, 2, 5],
        &[1, 6, 2, 5, 1, 4, 3, 6, 2, 4, 3, 5, 2, 6, 3, 4, 1, 5],
    ];
    for pattern in patterns {
        let rolls = pattern.iter().cycle().take(100).map(|&face| vec![face]);
        let fit = judge(6, &Vec::from_iter(rolls), 0).fit.unwrap();
        assert_eq!(fit.verdict, FairnessVerdict::NotFair);
        assert_eq!(fit.worst().test, FairnessTest::Order);
    }
}
