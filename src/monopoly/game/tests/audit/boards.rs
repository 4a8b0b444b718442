//! Random rule sets, as the text of their files.

use crate::monopoly::game::Random;
use crate::monopoly::limits::{AMOUNT, PRICE};
use crate::monopoly::rules::HouseRules;

/// A rule set with random amounts, house rules, dice, cards and squares.
pub(super) fn rule_set(random: &mut Random) -> String {
    let mut squares = vec![
        "kind = 'jail'".to_owned(),
        "kind = 'go_to_jail'".to_owned(),
        "free_parking = true".to_owned(),
        format!("tax = {}", random.below(300)),
        "kind = 'card'\ndeck = 'a'".to_owned(),
        "kind = 'card'\ndeck = 'b'".to_owned(),
    ];
    // A board of over 64 squares needs more than one word for a set of them.
    let groups = if random.one_in(20) { 28 } else { 2 + random.below(6) };
    for group in 0..groups {
        squares.extend(properties(random, group));
    }
    let size = squares.len() + 1;
    let mut text =
        settings(random) + &deck(random, "a", size) + &deck(random, "b", size);
    text += "[[square]]\nname = 'Go'\n";
    for number in 1..size {
        let keys = squares.swap_remove(random.below(squares.len()));
        text += &format!("[[square]]\nname = 'Square {number}'\n{keys}\n");
    }
    text
}

fn settings(random: &mut Random) -> String {
    let house = HouseRules::names().into_iter().filter(|_| random.one_in(4));
    let mut text = format!("house = {:?}\n", Vec::from_iter(house));
    for (key, choices) in [
        ("amounts.start_cash", [0, 200, 600, 3000]),
        ("amounts.salary", [0, 20, 75, 200]),
        ("amounts.jail_fine", [0, 50, 50, 400]),
        ("amounts.houses", [0, 5, 9, 32]),
        ("amounts.hotels", [0, 1, 3, 12]),
        ("amounts.mortgage_percent", [0, 50, 50, 100]),
        ("amounts.interest_percent", [0, 10, 90, 100]),
        ("amounts.sell_back_percent", [0, 50, 75, 100]),
        ("dice.count", [1, 2, 2, 3]),
        ("dice.sides", [2, 4, 6, 9]),
        ("doubles.jail_after", [0, 1, 2, 3]),
        ("jail.tries", [1, 2, 3, 4]),
    ] {
        text += &format!("{key} = {}\n", random.pick(&choices));
    }
    text + &format!("doubles.roll_again = {}\n", !random.one_in(4))
}

fn properties(random: &mut Random, group: usize) -> Vec<String> {
    let kind =
        random.pick(&["street", "street", "street", "railroad", "utility"]);
    let square = |random: &mut Random| {
        let base = random.below(30);
        let rents = [1, 5, 15, 40, 50, 60].map(|times| base * times);
        let keys = format!(
            "kind = '{kind}'\ngroup = 'g{group}'\nprice = {}\nrent = {rents:?}",
            1 + random.below(300)
        );
        match kind {
            "street" => {
                format!("{keys}\nhouse_cost = {}", 1 + random.below(99))
            }
            _ => keys,
        }
    };
    (0..=random.below(3)).map(|_| square(random)).collect()
}

fn deck(random: &mut Random, name: &str, size: usize) -> String {
    let card = |random: &mut Random| {
        let amount = random.below(200);
        let steps = 1 + random.below(size - 1);
        let cards = [
            format!("advance_to = {steps}, rent_times = 2"),
            format!("back = {steps}"),
            "next = 'g0', dice_times = 10".to_owned(),
            "go_to_jail = true".to_owned(),
            "jail_card = true".to_owned(),
            "jail_card = true, copies = 2".to_owned(),
            format!("collect = {amount}"),
            format!("pay = {amount}"),
            format!("pay_each = {amount}"),
            format!("collect_from_each = {amount}"),
            format!("per_house = {steps}, per_hotel = {amount}"),
        ];
        format!("{{ {} }},", cards[random.below(cards.len())])
    };
    let cards: String = (0..=random.below(8)).map(|_| card(random)).collect();
    format!("[[deck]]\nname = '{name}'\ncards = [{cards}]\n")
}

/// Small rule sets at the edges of what a file may say.
pub(super) fn extremes() -> Vec<String> {
    let land = |kind: &str, price: i64, rent: i64| {
        let houses = format!("house_cost = {price}");
        let houses = if kind == "street" { houses.as_str() } else { "" };
        let square = |number: usize| {
            format!(
                "[[square]]\nname = 'Land {number}'\nkind = '{kind}'\n\
                 group = 'g{}'\nprice = {price}\nrent = {:?}\n{houses}\n",
                number / 2,
                [rent; 6]
            )
        };
        (0..6).map(square).collect::<String>()
    };
    let rich =
        format!("amounts.start_cash = {AMOUNT}\namounts.salary = {AMOUNT}");
    let penniless = "amounts.start_cash = 0\namounts.salary = 0";
    let one_die = "dice.count = 1\nhouse = ['speed-die', 'richest-wins']";
    let boards = [
        ("", land("street", 0, 0)),
        (penniless, land("street", 0, 10)),
        ("", land("railroad", 200, 25)),
        ("", land("utility", 1, PRICE)),
        ("", "[[square]]\nname = 'Nothing'\n".repeat(6)),
        (one_die, land("street", 100, 50)),
        ("", land("street", PRICE, PRICE)),
        (&rich, land("street", PRICE, PRICE)),
        (&rich, land("street", 1, 1)),
    ];
    let corners = "[[square]]\nname = 'Go'\n\
                   [[square]]\nname = 'Jail'\nkind = 'jail'";
    boards.map(|(keys, land)| format!("{keys}\n{corners}\n{land}")).into()
}
