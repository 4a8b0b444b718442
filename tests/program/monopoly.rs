//! `dicesim monopoly` under the built-in rules, against outside figures.

use serde_json::Value;

use crate::user::{
    User, assert_near, assert_plausible, data, find, json, list, number, rows,
};

/// The exact share of landings on a square.
fn per_roll<'a>(report: &'a Value, square: &str) -> &'a Value {
    &report["squares"][number(square) as usize]["per_roll"]["exact"]
}

#[test]
#[ignore = "slow"]
fn exact_figures_match_a_separate_solver_and_the_walk_agrees() {
    let squares = rows(&data("monopoly/exact_squares.csv"));
    for set in rows(&data("monopoly/exact_totals.csv")) {
        let rules = &set["rules"];
        let jail = &set["jail"];
        let report = json(&format!(
            "monopoly --rules {rules} --jail {jail} --laps 2M --seed 1"
        ));
        let check = |found: &Value, known: &str| {
            assert_near(&found["exact"], number(known), 1e-9);
            assert_plausible(found);
        };
        check(&report["rolls_per_lap"], &set["rolls_per_lap"]);
        check(&report["in_jail"], &set["in_jail"]);
        for row in squares
            .iter()
            .filter(|r| r["rules"] == *rules && r["jail"] == *jail)
        {
            let found = &report["squares"][number(&row["square"]) as usize];
            check(&found["per_roll"], &row["per_roll"]);
            check(&found["per_lap"], &row["per_lap"]);
        }
    }
}

#[test]
fn landings_match_collins() {
    // His long stay lets a freeing double roll again, and so differs more.
    for (jail, column, within) in [
        ("pay", "short_jail_percent", 1e-6),
        ("stay", "long_jail_percent", 5e-5),
    ] {
        let report =
            json(&format!("monopoly --rules official --jail {jail} --exact"));
        let squares = rows(&data("monopoly/collins_landings.csv"));
        for row in
            squares.iter().filter(|row| row["square"].parse::<u8>().is_ok())
        {
            assert_near(
                per_roll(&report, &row["square"]),
                number(&row[column]) / 100.0,
                within,
            );
        }
    }
}

#[test]
fn rents_match_collins_who_leaves_out_the_utility_card() {
    let user = User::new();
    let official = user.text("monopoly rules official");
    user.save("collins.toml", official.replace(", dice_times = 10", ""));
    let report = user.json("monopoly returns --rules collins.toml");
    for row in rows(&data("monopoly/collins_rent.csv")) {
        let property = find(
            &report["properties"],
            "square",
            number(&row["square"]) as u64,
        );
        let level = find(&property["levels"], "level", &*row["level"]);
        let within =
            if property["group"] == "utility" { 0.0007 } else { 0.0002 };
        assert_near(
            &level["rent_per_roll"],
            number(&row["rent_per_roll"]),
            within,
        );
    }
    let report = json("monopoly returns");
    for (square, rent) in [(12, 0.839_045), (28, 0.8666)] {
        let lone = &find(&report["properties"], "square", square)["levels"][0];
        assert_near(&lone["rent_per_roll"], rent, 5e-5);
    }
}

#[test]
fn the_top_three_are_those_of_project_euler_84() {
    for (sides, top) in [(6, ["10", "24", "0"]), (4, ["10", "15", "24"])] {
        let arguments = format!(
            "monopoly --rules official --sides {sides} --exact --sort rank \
             --format csv"
        );
        let ranked = rows(&User::new().text(&arguments));
        assert!(ranked.iter().map(|row| &row["square"]).take(3).eq(top));
    }
}

#[test]
fn the_board_has_its_known_names_groups_and_prices() {
    let reports =
        ["us", "uk"].map(|n| json(&format!("monopoly --exact --names {n}")));
    let returns = json("monopoly returns");
    for (square, row) in rows(&data("monopoly/board.csv")).iter().enumerate() {
        let [us, uk] =
            reports.each_ref().map(|report| &report["squares"][square]);
        assert!(us["name"] == *row["us_name"] && uk["name"] == *row["uk_name"]);
        assert_eq!(us["group"].as_str().unwrap_or_default(), row["group"]);
        if row["kind"] == "street" {
            let hotel =
                &find(&returns["properties"], "square", square)["levels"][6];
            assert_eq!(
                hotel["cost"],
                number(&row["price"]) + 5.0 * number(&row["house_cost"])
            );
        }
    }
}

#[test]
fn orange_hotels_and_new_yorks_third_house_pay_back_first() {
    let text = User::new().text("monopoly returns").replace('\n', " ");
    assert!(text.starts_with(
        "Buy the orange group: with hotels it pays for itself in 24.16"
    ));
    assert!(text.contains("third house on New York Avenue: 8.53"));
    let report = json("monopoly returns --opponents 3");
    let hotel = &find(&report["groups"], "group", "orange")["levels"][5];
    // A turn is a roll, and about 1/6 + 1/36 more for doubles.
    assert_near(&hotel["payback_rounds"], 24.16 / 3.0 / 1.19, 0.05);
}

#[test]
fn next_gives_the_chance_of_a_landing_by_anyone() {
    let tennessee = |from: &str| {
        let mut report = json(&format!("monopoly next {from} --seed 1"));
        for square in list(&report["squares"]) {
            assert_plausible(&square["probability"]);
        }
        report["squares"][18]["probability"]["exact"].take()
    };
    assert_near(&tennessee("--from 10"), 0.146_260, 5e-7);
    assert_near(
        &tennessee("--from jail --from in-jail"),
        1.0 - 0.853_74 * 0.853_74,
        1e-6,
    );
    // Only double fours get there from a stay in Jail.
    assert_near(&tennessee("--from in-jail --jail stay"), 1.0 / 36.0, 1e-12);
    assert!(
        tennessee("--from boardw --from B&O --turns 4").as_f64() > Some(0.1)
    );
}

#[test]
fn a_square_that_is_unclear_is_refused() {
    let refusals = [
        ("penn", "Pennsylvania Avenue (34)"),
        ("40", "0 to 39"),
        ("bordwalk", "Boardwalk"),
    ];
    for (square, cause) in refusals {
        User::new()
            .assert_refused(&format!("monopoly next --from {square}"), cause);
    }
}

#[test]
fn a_tie_for_the_likeliest_square_names_all_of_it() {
    // Only a double leaves Jail, and each comes once in 36 throws.
    let text =
        User::new().text("monopoly next --from in-jail --jail stay --exact");
    let answer = text.split("Rules:").next().unwrap().replace('\n', " ");
    for name in ["Electric", "Virginia", "St. James", "Tennessee", "2.78% each"]
    {
        assert!(answer.contains(name), "{answer}");
    }
}

#[test]
fn an_edition_is_priced_in_its_own_money() {
    let user = User::new();
    assert!(user.text("monopoly returns --names uk").contains("£2,060"));
    let dollars = user.text("monopoly returns --rules uk-classic --names us");
    assert!(dollars.contains("$2,060"));
}

#[test]
fn a_group_named_for_a_colour_is_drawn_in_it() {
    let user = User::new();
    let rules = user.text("monopoly rules official");
    user.save("b.toml", rules.replace("group = \"pink\"", "group = \"gold\""));
    user.text("monopoly --rules b.toml --exact --plot p.svg");
    assert!(user.open("p.svg").contains("#D4AF37"));
}
