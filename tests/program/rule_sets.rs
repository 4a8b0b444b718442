//! Rule sets as files.

use crate::user::{User, assert_near, assert_plausible, list};

/// A board of plain squares, after some `rules`. Those that are `special`
/// get more keys.
pub fn board(size: usize, rules: &str, special: &[(usize, &str)]) -> String {
    let square = |number| {
        let keys = special.iter().find(|square| square.0 == number);
        format!(
            "[[square]]\nname = 'S{number}'\n{}\n",
            keys.map_or("", |s| s.1)
        )
    };
    format!("{rules}\n{}", String::from_iter((0..size).map(square)))
}

#[test]
fn each_built_in_set_prints_and_reads_back() {
    let user = User::new();
    for name in ["basic", "extended", "official", "uk-classic"] {
        user.save("mine.toml", user.text(&format!("monopoly rules {name}")));
        for command in ["--seed 1", "returns", "next --from 7 --exact"] {
            let report = |rules| {
                user.text(&format!("monopoly {command} --rules {rules}"))
            };
            assert_eq!(report("mine.toml"), report(name));
        }
    }
}

#[test]
fn a_bare_board_of_any_size_is_landed_on_evenly() {
    let user = User::new();
    for size in [8, 13, 32, 63, 64, 200] {
        user.save("b.toml", board(size, "", &[]));
        let report = user
            .json("monopoly --rules b.toml --laps 20k --seed 1 --plot b.svg");
        assert_eq!(list(&report["squares"]).len(), size);
        assert_near(&report["rolls_per_lap"]["exact"], size as f64 / 7.0, 1e-9);
        for square in list(&report["squares"]) {
            assert_near(&square["per_roll"]["exact"], 1.0 / size as f64, 1e-12);
            assert_plausible(&square["per_roll"]);
            assert_plausible(&square["per_lap"]);
        }
        assert!(
            user.text("monopoly returns --rules b.toml --plot r.svg")
                .starts_with("Nothing")
        );
    }
}

#[test]
#[ignore = "slow"]
fn cards_of_every_kind_keep_the_fast_walk_true() {
    let deck = "[[deck]]\nname = 'd'\nsize = 7\ncards = [{ back = 4 }, \
                { back_to = 0 }, { forward = 20 }, { go_to_jail = true }]";
    let card = "kind = 'card'\ndeck = 'd'";
    let user = User::new();
    user.save(
        "b.toml",
        board(
            21,
            deck,
            &[(0, card), (4, card), (9, "Kind = 'Jail'"), (19, card)],
        ),
    );
    let walk = "monopoly --rules b.toml --jail stay --laps 400k --seed 1";
    let report = user.json(walk);
    assert_eq!(report, user.json(&format!("{walk} --trace t.csv")));
    assert_plausible(&report["rolls_per_lap"]);
    for square in list(&report["squares"]) {
        assert_plausible(&square["per_lap"]);
    }
}

#[test]
fn a_faulty_rule_set_gets_its_file_line_and_cause() {
    let many = "{},".repeat(101);
    let deck = |cards| format!("[[deck]]\nname = 'd'\ncards = [{cards}]");
    let card = [(3, "kind = 'card'\ndeck = 'd'")];
    let trap = [
        (1, "kind = 'jail'"),
        (2, "kind = 'go_to_jail'"),
        (3, "kind = 'go_to_jail'"),
    ];
    let faults = [
        (
            board(8, &deck("{ advance_to = 8 }"), &card),
            "line 3: this card points off the board",
        ),
        (
            board(8, &deck("{ advance_to = 3 }"), &card),
            "line 2: from square 3 these cards send the token round forever",
        ),
        (board(8, "[dice]\ncount = 1\nsides = 2", &trap), "no lap can end"),
        (
            board(8, "[dice]\nsdes = 4", &[]),
            "line 2: unknown key `sdes`. Did you mean `sides`?",
        ),
        (board(8, "", &trap[1..]), "no square has kind = \"jail\""),
        (board(8, "", &card), "there is no deck `d`"),
        (
            board(8, &deck("{}").repeat(201).replace("][", "]\n["), &[]),
            "200 decks",
        ),
        (board(8, &deck(&many), &[]), "100 cards"),
        (board(7, "", &[]), "8 to 200"),
        (board(201, "", &[]), "8 to 200"),
        (board(8, "format = 2", &[]), "reads format 1"),
    ];
    for (text, cause) in faults {
        let user = User::new();
        user.save("b.toml", text)
            .assert_refused("monopoly --rules b.toml", cause);
        user.assert_refused("monopoly returns --rules b.toml", "b.toml, line ");
    }
}

#[test]
fn likely_slips_draw_notes() {
    let street = |group, rents| {
        format!(
            "kind = 'street'\ngroup = '{group}'\nprice = 9\nhouse_cost = \
             9\nrent = [{rents}]"
        )
    };
    let [good, falling, misspelt] = [
        ("Swamp", "1,2,3,4,5,6"),
        ("Swamp", "3,15,45,105,1,100"),
        ("Swmap", "1,2,3,4,5,6"),
    ]
    .map(|(g, r)| street(g, r));
    let text = board(
        8,
        "[colours]\nSwmp = '#00ff00'",
        &[(1, &good), (2, &falling), (3, &misspelt)],
    );
    let report = User::new()
        .save("b.toml", text)
        .json("monopoly returns --rules b.toml");
    let notes = report["notes"].to_string();
    assert!(
        ["rents fall", "`swmap`", "`swmp`"].iter().all(|d| notes.contains(d))
    );
}

#[test]
fn an_outlook_that_is_too_much_work_is_only_simulated() {
    let user = User::new();
    user.save("b.toml", board(200, "[dice]\nsides = 100", &[]));
    let next = "monopoly next --rules b.toml --from 0 --turns 100 --trials 10";
    assert!(user.json(next)["squares"][0]["probability"]["exact"].is_null());
    user.assert_refused(&format!("{next} --exact"), "Lower --turns");
}

#[test]
fn a_choice_is_read_in_any_case_and_only_under_its_own_key() {
    let user = User::new();
    let rules = "names = 'UK'\n[jail]\nleave = 'Stay'\n\
                 [colours]\nkind = '#123456'";
    let ferry = "kind = 'Railroad'\ngroup = 'kind'\nprice = 9\nrent = [1]";
    user.save("b.toml", board(8, rules, &[(1, ferry), (2, "kind = 'Jail'")]));
    let text = user.text("monopoly --rules b.toml --exact --plot b.svg");
    assert!(text.contains("staying in Jail"), "{text}");
    assert!(user.open("b.svg").contains("#123456"));
}

#[test]
fn only_a_strategy_is_pointed_to_the_options_of_a_session() {
    let user = User::new();
    user.save("b.toml", "bankroll = 1500");
    user.assert_refused("craps session b.toml", "Use the option --bankroll");
    user.assert_refused("monopoly --rules b.toml", "`bankroll`. Use `format`");
}

#[test]
fn a_board_without_houses_serves_only_to_count_landings() {
    let user = User::new();
    for (keys, cause) in [
        ("rent = [2]", "no `house_cost`"),
        ("rent = [1, 2, 3, 4, 5, 6]", "no `house_cost`"),
        ("rent = [2]\nhouse_cost = 50", "only one rent"),
    ] {
        let street = format!("kind = 'street'\ngroup = 'a'\nprice = 9\n{keys}");
        user.save("b.toml", board(10, "", &[(1, &street)]));
        let report = user.json("monopoly --rules b.toml --exact");
        assert_near(&report["squares"][1]["per_roll"]["exact"], 0.1, 1e-12);
        user.text("monopoly next --from 3 --rules b.toml --exact");
        for command in ["returns", "play"] {
            let cause = format!("b.toml, line 6: this street has {cause}");
            let command = format!("monopoly {command} --rules b.toml");
            user.assert_refused(&command, &cause);
        }
    }
}

#[test]
fn a_table_given_as_rules_is_told_what_a_rule_set_is() {
    let user = User::new();
    user.save("Board.CSV", "name,price\nGo,0\n");
    for cause in ["A rule set is a TOML file", "monopoly rules official"] {
        user.assert_refused("monopoly --rules Board.CSV", cause);
    }
}

#[test]
fn the_next_turn_from_go_to_jail_is_that_from_jail() {
    let next = "monopoly next --exact --jail stay --from";
    let from = |place| User::new().text(&format!("{next} {place}"));
    assert_eq!(from("30"), from("in-jail"));
}
