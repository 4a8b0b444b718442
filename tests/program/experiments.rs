//! `--repeat`, `--chart running` and `--chart paths`.

use crate::user::{User, json, list, rows};

#[test]
#[ignore = "slow"]
fn about_95_percent_of_2000_intervals_cover_the_exact_value() {
    for command in ["craps", "roll", "roll 3d6 --at-least 13"] {
        let report = json(&format!("{command} --repeat 2000 --seed 1"));
        let runs = list(&report["repeats"]["runs"]);
        let covering = runs.iter().filter(|run| {
            let figure = |key: &str| run[key].as_f64().unwrap();
            (figure("low")..=figure("high")).contains(&figure("exact"))
        });
        let covered = covering.count();
        assert_eq!(runs.len(), 2000);
        assert_eq!(report["repeats"]["covered"], covered);
        assert!((1860..=1940).contains(&covered), "{command}: {covered}");
    }
}

#[test]
#[ignore = "slow"]
fn the_first_repeat_is_the_plain_run_on_any_number_of_threads() {
    let runs = [
        ("craps --games 9000", "win"),
        ("roll 8d6 --versus d20", "mean"),
        ("roll --at-least 9 --rounds 30k", "at_least"),
    ];
    for (command, key) in runs {
        let plain = json(&format!("{command} --seed 3"));
        let [mut repeated, threaded] = [1, 3].map(|threads| {
            json(&format!("{command} --seed 3 --repeat 9 --threads {threads}"))
        });
        assert_eq!(repeated, threaded);
        let repeats = repeated["repeats"].take();
        assert_eq!(repeats["runs"][0], plain[key]);
        assert_ne!(repeats["runs"][1], plain[key]);
        assert_eq!(repeated, plain);
    }
}

#[test]
#[ignore = "slow"]
fn each_experiment_draws_its_chart() {
    let user = User::new();
    let charts = [
        ("craps --games 2M --chart running", "over 2,000,000 games"),
        ("roll --rounds 1 --chart running", "the mean of 2d6 over 1 round"),
        ("roll d{7} --chart running", "Estimate so far"),
        ("craps --repeat 100", "Misses the exact value"),
        ("craps --repeat 20 --chart paths", "20 runs of 1,000 games"),
    ];
    for (command, words) in charts {
        user.text(&format!("{command} --seed 1 --plot p.svg"));
        assert!(user.open("p.svg").contains(words), "{command}");
    }
    assert_eq!(rows(&user.text("craps --repeat 7 --format csv")).len(), 7);
}

#[test]
fn an_experiment_that_cannot_be_made_says_why() {
    let user = User::new();
    user.assert_refused("craps --chart paths --plot p.svg", "--repeat");
    user.assert_refused("roll --exact --chart running --plot p.svg", "--exact");
    user.assert_refused("craps --repeat 10001", "10,000");
    assert!(user.text("roll --rounds 5 --repeat 3").contains("no intervals"));
}

#[test]
fn a_rare_large_result_of_either_sign_is_covered() {
    for prize in [10_000, -10_000] {
        let report = json(&format!(
            "roll 'if 3d6 = 18 then {prize} else d6' --rounds 100 \
             --repeat 1000 --seed 1"
        ));
        assert!(report["repeats"]["covered"].as_f64() > Some(920.0), "{prize}");
    }
}
