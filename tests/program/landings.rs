//! The report and the picture of `dicesim monopoly` tell one story.

use crate::user::{User, list, number, rows};

/// The side of a square in the picture.
const CELL: &str = "148";

/// Each square's shade and bold figure, from Go on.
fn tiles(svg: &str) -> Vec<(u32, String)> {
    let is_tile = |line: &&str| {
        line.contains(&format!("width=\"{CELL}\" height=\"{CELL}\""))
            && line.contains("fill=\"#")
    };
    let brightness = |line: &str| {
        let (_, colour) = line.split_once("fill=\"#").unwrap();
        let channel = |at| u32::from_str_radix(&colour[at..at + 2], 16);
        [0, 2, 4].map(|at| channel(at).unwrap()).iter().sum()
    };
    let lines = Vec::from_iter(svg.lines());
    let is_bold = |pair: &&[&str]| pair[0].contains("bold");
    let figures = lines.windows(2).filter(is_bold).map(|pair| pair[1].into());
    svg.lines().filter(is_tile).map(brightness).zip(figures).collect()
}

/// Asserts that all parts of a report follow the JSON's figure under a `key`,
/// from one `source`.
fn assert_one_story(arguments: &str, key: &str, source: &str) {
    let user = User::new();
    let command = format!("monopoly --laps 200 --sort rank {arguments}");
    let report = user.json(&format!("{command} --plot board.svg"));
    let squares = list(&report["squares"]);
    let share = |square: usize| squares[square][key][source].as_f64().unwrap();
    let shown = |square: usize| format!("{:.2}%", 100.0 * share(square));

    let ranked = rows(&user.text(&format!("{command} --format csv")));
    let ranked = ranked.iter().map(|row| number(&row["square"]) as usize);
    let ranked = Vec::from_iter(ranked);
    assert!(ranked.is_sorted_by(|&a, &b| share(a) >= share(b)), "{command}");

    let tiles = tiles(&user.open("board.svg"));
    assert!(ranked.is_sorted_by(|&a, &b| tiles[a].0 <= tiles[b].0));
    assert!((0..40).all(|square| tiles[square].1 == shown(square)));

    let text = user.text(&command);
    let headline = text.split("Rules:").next().unwrap().replace('\n', " ");
    let first = headline.split(" In the long run it").next().unwrap();
    let top = ranked.iter().filter(|&&it| squares[it]["group"].is_string());
    for (&square, rank) in top.zip(1..=5) {
        let name = squares[square]["name"].as_str().unwrap();
        let start = format!("{rank}. {name} {}", shown(square));
        let words =
            |line: &str| Vec::from_iter(line.split_whitespace()).join(" ");
        assert!(text.lines().any(|it| words(it).starts_with(&start)), "{text}");
        assert!(
            rank > 1 || first.contains(name) && first.contains(&shown(square))
        );
    }
}

#[test]
#[ignore = "slow"]
fn the_headline_the_ranking_the_figures_and_the_shades_agree() {
    for (per, key) in [("roll", "per_roll"), ("trip", "per_lap")] {
        assert_one_story(&format!("--per {per} --exact"), key, "exact");
        for seed in 0..25 {
            let arguments = format!("--per {per} --seed {seed}");
            assert_one_story(&arguments, key, "simulated");
        }
    }
}

#[test]
fn the_long_run_follows_this_run_and_is_named() {
    // Illinois Avenue leads in Truman Collins's tables too.
    let text = User::new().text("monopoly --seed 1").replace('\n', " ");
    assert!(text.starts_with("In 1,000 laps, the most visited property was"));
    assert!(text.contains("In the long run it is Illinois Avenue, with 3.20%"));
    assert!(text.contains("Rules: extended (Go To Jail, 11 cards"));
}
