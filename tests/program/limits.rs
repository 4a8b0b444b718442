//! Input at and past its limits.

use crate::user::{User, assert_near, json};

#[test]
fn two_uses_of_a_name_do_not_multiply_its_totals() {
    // The mean of the first n squares is (n + 1)(2n + 1) / 6.
    let report = json("roll 'let a = d20000; a * a' --exact");
    assert_near(&report["mean"]["exact"], 20_001.0 * 40_001.0 / 6.0, 1e-3);
    let user = User::new();
    user.assert_refused("roll 'd20000 * d20000'", "may be past");
}

#[test]
#[ignore = "slow"]
fn many_values_are_refused_before_they_fill_the_memory() {
    let user = User::new();
    user.assert_refused("roll d999999+n --for n=1..200", "--for n=6:");
    user.assert_refused(
        "roll 'd{1..999999} > n' --for n=1..200",
        "10,000,000 faces",
    );
}

#[test]
fn an_unknown_name_suggests_many_values_only_where_there_are_none() {
    let user = User::new();
    user.assert_refused("roll d6+bonus", "use --for");
    let [_, error] = user.run("roll d6+bonus --for n=1", 2);
    assert!(error.contains("Only `n`") && !error.contains("use --for"));
}

#[test]
fn large_counts_are_read_or_refused_but_never_ignored() {
    let user = User::new();
    let command = "roll d2 --dice t.csv";
    for mark in [",", " ", "\u{a0}", "'"] {
        user.save("t.csv", format!("face;count\n1;3{mark}000\n2;1{mark}000\n"));
        assert_eq!(user.json(command)["mean"]["simulated"], 1.25);
    }
    for (count, cause) in [
        ("1.400", "may mean thousands"),
        ("18446744073709551615", "not a count"),
        ("50%", "not a count"),
    ] {
        user.save("t.csv", format!("face;count\n1;{count}\n2;{count}\n"));
        user.assert_refused(command, cause);
    }
}

#[test]
fn a_player_skips_no_more_groups_than_a_board_can_have() {
    let user = User::new();
    user.save("p.toml", format!("skip = [{}]", "'red',".repeat(201)));
    user.assert_refused("monopoly play --players p.toml,trader", "200 groups");
}

#[test]
fn a_table_of_too_many_columns_is_refused() {
    let user = User::new();
    user.save("t.csv", "1,".repeat(100_001));
    user.assert_refused("roll d6 --dice t.csv --column 2", "100,000 columns");
}

#[test]
fn a_long_argument_gets_a_short_refusal() {
    let long = "n".repeat(5000);
    for option in [format!("--for {long}=1"), format!("--bands 1:{long}")] {
        let [_, error] = User::new().run(&format!("roll {option}"), 2);
        assert!(error.contains("200 characters") && error.len() < 500);
    }
    User::new().assert_refused("roll d2 --counts 1,x", "a whole number");
}
