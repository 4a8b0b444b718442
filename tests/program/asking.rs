//! What `roll` can be asked and told: thresholds, bands, labels and names.

use crate::user::{User, assert_near, assert_plausible, json, list, rows};

const BANDS: &str = "--bands 'miss, 7:partial, 10:hit'";

#[test]
fn at_most_counts_the_total_itself() {
    let report = json("roll 2d6 --versus d12 --at-most 4 --seed 1");
    assert_eq!(report["at_most"]["fraction"], "1/6");
    assert_eq!(report["versus"][0]["at_most"]["fraction"], "1/3");
    assert_plausible(&report["at_most"]);
    let text = User::new().text("roll 2d6 --at-most 4 --seed 1");
    assert!(text.starts_with("The chance of at most 4 is 16.67%"), "{text}");
}

#[test]
fn at_most_is_the_figure_that_is_repeated() {
    let report = json("roll 2d6 --at-most 4 --repeat 3 --seed 1");
    assert_eq!(report["repeats"]["runs"][0], report["at_most"]);
}

#[test]
fn each_band_runs_from_its_number_up_to_the_next() {
    let report = json(&format!("roll 2d6+1 {BANDS} --seed 1"));
    let expected = [("miss", "5/18"), ("partial", "4/9"), ("hit", "5/18")];
    assert_eq!(list(&report["bands"]).len(), expected.len());
    for (band, (name, fraction)) in list(&report["bands"]).iter().zip(expected)
    {
        assert_eq!(band["name"], name);
        assert_eq!(band["probability"]["fraction"], fraction);
        assert_plausible(&band["probability"]);
    }
    // A 6, and then a 1, 2 or 3.
    let report = json(&format!("roll d6! {BANDS} --exact"));
    assert_near(&report["bands"][1]["probability"]["exact"], 1. / 12., 1e-12);
}

#[test]
fn wrong_bands_are_refused() {
    for (bands, cause) in [
        ("miss, hit", "where `hit` begins"),
        ("miss", "where each later band"),
        ("10:hit, 7:partial", "must begin above"),
        ("miss, hit:7", "no total"),
        ("miss, 7:", "a name"),
    ] {
        User::new().assert_refused(&format!("roll --bands '{bands}'"), cause);
    }
}

#[test]
fn a_label_names_an_expression_everywhere_and_stays_text() {
    let user = User::new();
    let duel = "roll '=<axe>: d12' --versus 'sword: 2d6' --seed 1";
    let report = user.json(duel);
    assert_eq!(report["label"], "=<axe>");
    assert_eq!(report["expression"], "d12");
    let plain = json("roll d12 --versus 2d6 --seed 1");
    assert_eq!(report["versus"][0]["mean"], plain["versus"][0]["mean"]);
    let text = user.text(&format!("{duel} --plot duel.svg"));
    assert!(text.starts_with("sword beats =<axe>"), "{text}");
    assert!(user.open("duel.svg").contains("=&lt;axe&gt;"));
    let csv = rows(&user.text(&format!("{duel} --format csv")));
    assert_eq!(csv[0]["label"], "'=<axe>");
    assert!(!user.text("roll '\u{1b}c: d6'").contains('\u{1b}'));
}

#[test]
fn other_colons_make_no_label() {
    for expression in ["d{1, 6:3}", "d6 [fire: hot]"] {
        assert!(json(&format!("roll '{expression}'"))["label"].is_null());
    }
    let user = User::new();
    user.assert_refused("roll 'd20 > 10 ? 2d6 : d6'", "then 2d6 else");
    user.assert_refused("roll 'axe:'", "between a label and its dice");
    user.assert_refused("roll 'a: d6' --versus 'a: d8'", "its own");
}

#[test]
fn one_round_shows_its_names_and_branches() {
    // The members of a pool are told only if they are read.
    for (result, a) in [("a", "6"), ("highest(a)", "6 (3, 3)")] {
        let text = User::new().text(&format!(
            "roll 'let a = 2d{{3}}; if a > 6 then 0 else {result}' --rounds 1"
        ));
        assert!(text.contains(&format!("a is {a}; a > 6? no")), "{text}");
    }
}

#[test]
fn long_labels_and_expressions_fit_the_page() {
    let label = "long".repeat(30);
    let sum = ["d4"; 30].join("+");
    let both = format!("roll '{label}: d6+1' --versus {sum}");
    let swept = format!("{both}+n --for n=1,2 --at-most 3 {BANDS}");
    for command in [&both, &swept] {
        for rounds in [1, 3, 50] {
            let text =
                User::new().text(&format!("{command} --rounds {rounds}"));
            let fits = |line: &str| line.chars().count() <= 80;
            assert!(text.lines().all(fits), "{text}");
        }
    }
}
