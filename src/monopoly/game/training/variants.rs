//! The rule sets that the expert is trained on: the official one, and others
//! with random dice, rents, amounts and house rules.

use std::path::Path;

use crate::monopoly::RuleSet;
use crate::monopoly::game::Random;
use crate::monopoly::rules::{HouseRules, built_in};
use crate::text::Result;

const COUNT: usize = 120;
/// Each house rule is on in one of so many.
const HOUSE_RULE_ODDS: usize = 6;
/// The percents by which all rents may be scaled, and then those of a group.
const RENT_SCALES: [i64; 6] = [60, 80, 100, 100, 130, 170];
const PERCENT: i64 = 100;

/// The rule sets of games that `are_timed`, or of those that are not. The first
/// two are the official ones, and in timed games the second has no trades.
pub(super) fn rule_sets(
    random: &mut Random,
    are_timed: bool,
) -> Result<Vec<RuleSet>> {
    let mut all = vec![built_in::load(Path::new("official"))?; COUNT];
    for rules in &mut all[2..] {
        for name in HouseRules::names() {
            if random.one_in(HOUSE_RULE_ODDS) {
                rules.house.turn_on(name)?;
            }
        }
        // Most games without trades never end, and teach little.
        rules.house.no_trades &= random.pick(&[false, true]);
        rules.amounts.houses = random.pick(&[12, 18, 24, 32, 32]);
        if random.pick(&[false, true]) {
            change_board(rules, random);
        }
    }
    all[1].house.no_trades = are_timed;
    all.iter_mut().for_each(|rules| rules.house.richest_wins = are_timed);
    Ok(all)
}

fn change_board(rules: &mut RuleSet, random: &mut Random) {
    rules.sides = random.pick(&[4, 6, 6, 8, 10]);
    rules.amounts.salary = random.pick(&[100, 150, 200, 200, 300]);
    rules.amounts.start_cash = random.pick(&[750, 1000, 1500, 1500, 2500]);
    let overall = random.pick(&RENT_SCALES);
    for group in rules.groups.keys() {
        let scale = overall * random.pick(&RENT_SCALES) / PERCENT;
        for square in rules.members(group) {
            for rent in &mut rules.squares[square].rents {
                *rent = *rent * scale / PERCENT;
            }
        }
    }
}
