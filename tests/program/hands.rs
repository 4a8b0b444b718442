//! `craps hands`, against published figures and arithmetic.

use crate::user::{User, assert_near, assert_plausible, json, list, rows};

/// The mean and the chance of the record hand are in Ethier and Hoppe, "A
/// world record in Atlantic City and the length of the shooter's hand" (2010).
#[test]
fn hands_have_their_published_lengths() {
    let report = json("craps hands --hands 50k --seed 1 --at-least 30");
    assert_eq!(report["mean"]["fraction"], "1671/196");
    assert_near(&report["at_least"]["exact"], 0.016_597_549_549, 1e-12);
    assert_plausible(&report["mean"]);
    assert_plausible(&report["at_least"]);
    let lengths = list(&report["lengths"]);
    assert_eq!(lengths[0]["value"], 2);
    assert_eq!(lengths[0]["at_least"]["exact"], 1.0);
    assert_near(&lengths[0]["probability"]["exact"], 24.0 / 36.0 / 6.0, 1e-15);
    let counts = lengths.iter().map(|row| row["count"].as_u64().unwrap());
    assert_eq!(counts.sum::<u64>(), 50_000);
    let record = json("craps hands --exact --at-least 154");
    assert_near(&record["at_least"]["exact"], 1.788_824_262e-10, 1e-19);
}

/// Dice of 3s and 4s set a point in 2 rolls, decide it in 4/3, and seven out
/// two times in three: 10/3 rolls, 3/2 times over.
#[test]
fn loaded_dice_change_the_hand() {
    let report = json("craps hands --hands 20k --seed 1 --weights 0,0,1,1,0,0");
    assert_eq!(report["mean"]["fraction"], "5");
    assert_plausible(&report["mean"]);
}

#[test]
fn threads_change_nothing_and_the_trace_has_every_hand() {
    let user = User::new();
    let run = "craps hands --hands 40k --seed 2 --srr 7";
    let report = user.json(&format!("{run} --threads 1"));
    assert_eq!(report, user.json(&format!("{run} --threads 3")));
    let trace = user.text("craps hands --hands 9 --seed 2 --trace -");
    assert_eq!(rows(&trace).len(), 9);
}

#[test]
fn every_hand_has_a_roll() {
    let report = json("craps hands --hands 1 --seed 1 --at-least 1");
    assert_eq!(report["at_least"]["exact"], 1.0);
    User::new().assert_refused("craps hands --at-least 0", "from 1 to 1,000");
}
