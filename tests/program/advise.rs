//! `dicesim monopoly advise`: positions, the coming turn, choices and deals.

use serde_json::Value;

use crate::user::{
    User, assert_near, assert_plausible, data, find, list, rows,
};

/// A position of Hat and Dog, with these lines under each name.
fn position(hat: &str, dog: &str) -> String {
    let hat = hat.replace("; ", "\n");
    let dog = dog.replace("; ", "\n");
    format!(
        "[[player]]\nname = 'Hat'\n{hat}\n[[player]]\nname = 'Dog'\n{dog}\n"
    )
}

/// A user whose `game.toml` has that position.
fn table(hat: &str, dog: &str) -> User {
    let user = User::new();
    user.save("game.toml", position(hat, dog));
    user
}

/// The JSON of advice on `game.toml`.
fn advice(user: &User, options: &str) -> Value {
    user.json(&format!("monopoly advise game.toml --seed 1 {options}"))
}

/// The simulated figure of an estimate.
fn seen(estimate: &Value) -> f64 {
    estimate["simulated"].as_f64().unwrap()
}

/// Forty squares and no cards. Square 10 is Jail, and 16 has a rent of $14
/// even as a whole group.
fn bare_board() -> String {
    let mut board = "group_rent_times = 1\n".to_owned();
    for square in 0..40 {
        board += &format!("[[square]]\nname = 'Square {square}'\n");
        board += match square {
            10 => "kind = 'jail'\n",
            16 => {
                "kind = 'street'\ngroup = 'red'\nprice = 180\n\
                 house_cost = 100\nrent = [14, 70, 200, 550, 750, 950]\n"
            }
            _ => "",
        };
    }
    board
}

#[test]
fn the_coming_turn_is_as_worked_by_hand() {
    let user = User::new();
    std::fs::create_dir(user.path("night")).unwrap();
    let players = position(
        "cash = 500; at = 'in-jail'",
        "cash = 500; at = 0; owns = [16]",
    );
    user.save("night/bare.toml", bare_board());
    user.save("night/game.toml", format!("rules = 'bare.toml'\n{players}"));
    let report = user.json("monopoly advise night/game.toml --exact");
    // Staying, only 3-3 gets there. Paying, so does any 6, a 4 after 1-1,
    // and 1-1 after 2-2. A third 1-1 goes to Jail instead.
    let paying = 5.0 / 36.0 + (3.0 + 1.0) / 1296.0;
    for (choice, chance) in [("stay", 1.0 / 36.0), ("pay", paying)] {
        let risk = find(&report["next_turn"], "choice", choice);
        assert_near(&risk["pays_rent"]["exact"], chance, 1e-12);
        assert_near(&risk["rent"]["exact"], 14.0 * chance, 1e-12);
    }
}

#[test]
fn the_last_try_in_jail_moves_and_cards_change_the_rent() {
    let user = table(
        "cash = 500; at = 'in-jail'; tries = 2",
        "cash = 500; at = 0; owns = ['electric', 'pennsylvania railroad']",
    );
    let report = advice(&user, "--exact");
    let risk = find(&report["next_turn"], "choice", "stay");
    // A 2 costs 4 × 2, and a 5 costs $25. No card after a 7 or a 12 leads to
    // either square.
    assert_near(&risk["rent"]["exact"], (8.0 + 4.0 * 25.0) / 36.0, 1e-12);
    let user = table(
        "cash = 500; at = 'in-jail'",
        "cash = 500; at = 0; owns = ['water works', 'b&o']",
    );
    let report = advice(&user, "--exact");
    let risk = find(&report["next_turn"], "choice", "stay");
    // After 6-6, one card of 16 costs 10 × 7, and two cost twice $25.
    assert_near(&risk["rent"]["exact"], (70.0 + 100.0) / 576.0, 1e-12);
    assert_near(&risk["pays_rent"]["exact"], 3.0 / 576.0, 1e-12);
}

#[test]
fn simulated_turns_agree_with_the_exact_ones() {
    let user = table(
        "cash = 0; at = 'in-jail'; tries = 2",
        "cash = 900; at = 0; owns = ['utilities', 'railroads', 'orange: 4', \
         'red: hotel', 'pink: hotel', 'yellow: hotel']",
    );
    for risk in list(&advice(&user, "--games 1")["next_turn"]) {
        assert_plausible(&risk["rent"]);
        assert_plausible(&risk["pays_rent"]);
    }
}

#[test]
fn forbidden_positions_are_refused_with_their_line() {
    let owning = |owns: &str| format!("cash = 1; at = 0; owns = [{owns}]");
    for (owns, cause) in [
        ("'boardwalk: 1'", "line 5: building on Boardwalk needs the whole"),
        ("'orange: 3', 'new york: 1'", "line 5: St. James Place has 3 houses"),
        ("'red: 1', 'illinois: mortgaged'", "Illinois Avenue is mortgaged"),
        ("'railroads: 1'", "line 5: Reading Railroad is no street"),
        ("'red: 4', 'green: 4', 'pink: 4'", "the bank has only 32"),
        ("'red: 5', 'green: 5', 'pink: 5', 'orange: 5', 'yellow: 5'", "y 12"),
        ("'baltic'", "line 10: Hat already owns Baltic Avenue, on line 5"),
        ("'reading', 5", "line 5: Reading Railroad is listed twice"),
        ("'free parking'", "line 5: nobody can own Free Parking"),
        ("'red: 6'", "line 5: after the colon comes 0 to 4 houses"),
        ("'red: -1'", "line 5: after the colon"),
        ("'red 3'", "line 5: `red 3` needs a colon"),
        ("'ornage'", "Did you mean `orange`?"),
    ] {
        table(&owning(owns), &owning("'baltic'"))
            .assert_refused("monopoly advise game.toml", cause);
    }
    for (hat, cause) in [
        ("cash = -1; at = 0", "line 3: `cash` is -1"),
        ("cash = 1; at = 40", "line 4: the squares run from 0 to 39"),
        ("cash = 1; at = 30", "line 4: no token rests on Go To Jail"),
        ("cash = 1; at = 10; tries = 1", "line 5: `tries` counts"),
        ("cash = 1; at = 'in-jail'; tries = 3", "line 5: `tries` is 3"),
        ("cash = 1; at = 0; jail_cards = 2", "line 10: this makes 3"),
        ("cash = 1; at = 0; plays = 'tradr'", "line 5: "),
    ] {
        table(hat, "cash = 1; at = 0; jail_cards = 1")
            .assert_refused("monopoly advise game.toml", cause);
    }
}

/// Hat is in Jail, with hotels ahead.
fn late_game() -> User {
    table(
        "cash = 450; at = 'in-jail'; owns = ['green: 3', 'reading: mortgaged']",
        "cash = 500; at = 24; owns = ['orange: hotel', 'pink: hotel']",
    )
}

#[test]
#[ignore = "slow"]
fn staying_in_jail_beats_walking_into_hotels() {
    let report = advice(&late_game(), "--games 300");
    let choices = &report["choices"];
    let best = &choices[0];
    assert!(best["choice"].as_str().unwrap().contains("stay"), "{best}");
    let pay = find(choices, "choice", "pay");
    assert!(pay["versus_best"]["high"].as_f64().unwrap() < 0.0, "{pay}");
    let wins = list(choices).iter().map(|choice| seen(&choice["wins"]));
    let gap = seen(&pay["wins"]) - wins.fold(0.0, f64::max);
    assert_near(&pay["versus_best"]["simulated"], gap, 1e-12);
}

#[test]
#[ignore = "slow"]
fn threads_change_nothing_and_every_form_is_written() {
    let user = late_game();
    let run = "monopoly advise game.toml --seed 1 --games 40";
    let text = user.text(&format!("{run} --threads 1 --plot a.svg"));
    assert_eq!(text, user.text(&format!("{run} --threads 3")));
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    assert!(user.open("a.svg").contains("Advised: "));
    let csv = rows(&user.text(&format!("{run} --format csv")));
    assert_eq!((&*csv[1]["figure"], &*csv[1]["of"]), ("wins", "Dog"));
}

/// Each player has a group, and neither will trade.
fn stand_off() -> User {
    table(
        "cash = 500; at = 0; owns = ['orange: 2']; plays = 'simple'",
        "cash = 500; at = 0; owns = ['red: 2']; plays = 'simple'",
    )
}

#[test]
fn a_gift_of_cash_is_a_gain_only_once_more_comes_back() {
    let report = advice(&stand_off(), "--games 200 --give 350");
    let trade = &report["trade"];
    assert_near(&trade["most_to_add"], -350.0, 60.0);
    // Between two players, the gain of one is the loss of the other.
    assert!(trade["fair_cash"].is_null(), "{trade}");
    assert!(seen(&trade["gain"]) < 0.0 && seen(&trade["their_gain"]) > 0.0);
    let text = stand_off()
        .text("monopoly advise game.toml --seed 1 --give 350 --games 200");
    assert!(text.contains("Hat should not give $350"), "{text}");
    assert!(!text.contains("rent"), "{text}");
}

#[test]
#[ignore = "slow"]
fn the_last_street_of_a_group_is_worth_more_than_its_price() {
    let user = table(
        "cash = 1500; at = 0; owns = [16, 18]",
        "cash = 1500; at = 0; owns = ['light blue']",
    );
    let buy = &advice(&user, "--games 60 --buy 'new york'")["buy"];
    assert_eq!(buy["square"], 19);
    assert!(buy["worth"].as_i64().unwrap() > 200, "{buy}");
}

#[test]
fn impossible_deals_are_refused() {
    let user = late_game();
    for (options, cause) in [
        ("--buy reading", "Hat already owns Reading Railroad"),
        ("--give boardwalk", "Hat does not own Boardwalk"),
        ("--get reading", "Dog does not own Reading Railroad"),
        ("--give pacific", "has buildings"),
        ("--give 451", "Hat has only $450"),
        ("--give 'jail card'", "Hat has 0 jail cards"),
        ("--give reading --with hat", "the advice is for Hat"),
        ("--as cat", "no player is called `cat`"),
        ("--owe 5000", "Hat can raise only $1,810"),
        ("--give reading --with cat", "no player is called `cat`"),
    ] {
        user.assert_refused(
            &format!("monopoly advise game.toml {options}"),
            cause,
        );
    }
}

#[test]
#[ignore = "slow"]
fn the_position_in_the_help_serves_its_examples() {
    let user = User::new();
    let help = user.text("monopoly advise --help");
    let (_, rest) = help.split_once("game.toml:\n").unwrap();
    let (position, examples) = rest.split_once("Examples:\n").unwrap();
    user.save("game.toml", position);
    for line in examples.lines() {
        let arguments = line.trim().strip_prefix("dicesim ").unwrap();
        user.text(&format!("{arguments} --games 4"));
    }
}

#[test]
#[ignore = "slow"]
fn more_cash_does_not_lower_the_chance_against_a_penniless_rival() {
    let chance = |cash: u32| {
        let hat = format!(
            "cash = {cash}; at = 'Go'; owns = ['st james', 'tennessee']"
        );
        let user = table(&hat, "cash = 0; at = 'Go'; owns = ['new york']");
        seen(&advice(&user, "--games 100")["players"][0]["wins"])
    };
    assert!(chance(1500) >= chance(600) - 0.02);
}

#[test]
#[ignore = "slow"]
fn a_trade_that_bankrupts_at_once_says_so() {
    let user = table(
        "cash = 0; at = 'Go'; owns = ['boardwalk: mortgaged']",
        "cash = 0; at = 'Go'; owns = ['new york']",
    );
    let options = "--games 20 --give boardwalk --get 'new york'";
    assert_eq!(advice(&user, options)["trade"]["bankrupts"], "Dog");
}

#[test]
fn a_debt_is_raised_by_mortgaging_or_by_selling() {
    let user = table(
        "cash = 900; at = 0; owns = ['red: 2']",
        "cash = 20; at = 0; owns = ['orange: 3', 'reading']",
    );
    let report = advice(&user, "--games 8 --as dog --owe 120");
    assert_eq!([&report["turn"], &report["player"]], ["Hat", "Dog"]);
    // The railroad's loan is $100, and a house sells for $50.
    for name in ["mortgage Reading Railroad", "sell 2 houses on orange"] {
        assert_eq!(find(&report["choices"], "choice", name)["cost"], 120);
    }
}

#[test]
fn the_last_turn_in_jail_begins_with_a_throw() {
    let user =
        table("cash = 500; at = 'in-jail'; tries = 2", "cash = 9; at = 0");
    let report = advice(&user, "--games 1");
    let choices = list(&report["choices"]);
    assert!(choices.len() == 1 && choices[0]["choice"] == "stay", "{report}");
}

#[test]
fn a_timed_game_goes_to_the_richest_and_is_traced() {
    let user = User::new();
    let players = position("cash = 9000; at = 0", "cash = 900; at = 0");
    user.save("game.toml", format!("rounds_left = 2\n{players}"));
    user.assert_refused("monopoly advise game.toml", "richest-wins");
    let timed = format!("house = ['richest-wins']\nrounds_left = 2\n{players}");
    user.save("game.toml", timed);
    let report = advice(&user, "--games 10 --trace games.csv");
    assert_eq!(seen(&report["players"][0]["wins"]), 1.0);
    let mut ends = rows(&user.open("games.csv"));
    ends.retain(|row| row["event"] == "end");
    assert_eq!(ends.len(), 10);
    assert!(ends.iter().all(|row| row["round"] == "2" && row["player"] == "1"));
}

/// A user whose `game.toml` is a position on which advice is easily wrong.
fn hard_case(name: &str) -> User {
    let user = User::new();
    user.save("game.toml", data(&format!("monopoly/positions/{name}.toml")));
    user
}

#[test]
#[ignore = "slow"]
fn houses_are_held_while_they_are_short() {
    let report = advice(&hard_case("shortage"), "--games 200");
    let hold = find(&report["choices"], "choice", "hold at four houses");
    assert!(hold["versus_best"]["high"].as_f64().unwrap() >= 0.0, "{report}");
    assert!(seen(&hold["wins"]) > 0.6, "{hold}");
}

#[test]
#[ignore = "slow"]
fn mortgaging_to_build_beats_rolling_past_bare_streets() {
    let report = advice(&hard_case("mortgage_to_build"), "--games 150");
    let best = report["choices"][0]["choice"].as_str().unwrap();
    assert!(best.starts_with("mortgage") && best.contains("build"), "{best}");
    let nothing = find(&report["choices"], "choice", "nothing");
    assert!(nothing["versus_best"]["high"].as_f64().unwrap() < 0.0);
}

#[test]
#[ignore = "slow"]
fn a_swap_of_last_streets_helps_both_at_its_fair_price() {
    let user = hard_case("swap");
    let swap = "--games 100 --give illinois --get 'new york'";
    let trade = &advice(&user, swap)["trade"];
    let [least, fair, most] = ["least_to_add", "fair_cash", "most_to_add"]
        .map(|key| trade[key].as_i64().unwrap());
    assert!(least <= fair && fair <= most, "{trade}");
    let distance = |at: &&Value| (at["added"].as_i64().unwrap() - fair).abs();
    let near = list(&trade["prices"]).iter().min_by_key(distance).unwrap();
    assert!(seen(&near["gain"]) > 0.0 && seen(&near["their_gain"]) > 0.0);
}

#[test]
#[ignore = "slow"]
fn a_gift_does_no_harm() {
    for (name, seat, before, after) in [
        ("more_cash", 1, "1422", "1522"),
        ("free_boardwalk", 0, "owns = [", "owns = ['boardwalk', "),
    ] {
        let user = hard_case(name);
        let chance =
            || seen(&advice(&user, "--games 300")["players"][seat]["wins"]);
        let without = chance();
        let position = user.open("game.toml");
        user.save("game.toml", position.replacen(before, after, 1));
        assert!(chance() > without - 0.04, "{name}");
    }
}

#[test]
#[ignore = "slow"]
fn the_plain_answer_is_advised() {
    for (name, key, answer) in [
        ("last_turn", "kind", "nothing"),
        ("early_jail", "jail", "pay"),
        ("all_the_houses", "kind", "hold"),
    ] {
        let report = advice(&hard_case(name), "--games 60");
        assert_eq!(report["choices"][0][key], answer, "{name}");
    }
    let report = advice(&hard_case("four_railroads"), "--games 2");
    let all = find(&report["choices"], "choice", "lift all 4 mortgages");
    // Each loan is $100, with $10 of interest.
    assert_eq!(all["cost"], 440);
}

#[test]
#[ignore = "slow"]
fn a_trade_that_is_worse_than_playing_on_is_not_accepted() {
    let swap = "--give 'new york' --get 'pennsylvania avenue' --get 150";
    let report =
        advice(&hard_case("ruinous_swap"), &format!("{swap} --games 200"));
    assert_eq!(report["trade"]["verdict"], "counter");
    assert!(report["trade"]["counter_cash"].as_i64().unwrap() < -150);
}
