//! What the board, a sweep's plot and a PNG tell their readers.

use crate::user::{User, list};

/// The SVG that a command draws.
fn picture(arguments: &str) -> String {
    let user = User::new();
    user.text(&format!("{arguments} --plot p.svg"));
    user.open("p.svg")
}

/// Whether some words stand alone in an SVG.
fn has_text(svg: &str, words: &str) -> bool {
    svg.lines().any(|line| line == words)
}

#[test]
fn squares_that_are_equally_likely_have_one_shade() {
    let user = User::new();
    let squares = (0..11).map(|n| format!("[[square]]\nname = 's{n}'\n"));
    user.save("flat.toml", String::from_iter(squares));
    user.text("monopoly --rules flat.toml --exact --plot p.svg");
    // The coldest shade, which also begins the scale.
    assert_eq!(user.open("p.svg").matches("#FFFBE6").count(), 11 + 1);
}

#[test]
fn a_sweep_has_a_tick_at_its_last_value() {
    for last in [3, 4, 5, 6, 8, 20] {
        let svg = picture(&format!("roll d6+100*n --for n=1..{last} --exact"));
        assert!(has_text(&svg, &last.to_string()), "{last}");
    }
}

#[test]
fn a_sweep_names_just_the_kinds_of_mark_that_it_has() {
    let keys = |arguments: &str| {
        let svg = picture(&format!("roll {arguments} --for n=1,2"));
        ["Exact", "Simulated", "95% interval"].map(|key| has_text(&svg, key))
    };
    assert_eq!(keys("d6+n"), [true, true, true]);
    assert_eq!(keys("d6+n --exact"), [true, false, false]);
    assert_eq!(keys("1000d1000kh500+n --rounds 40"), [false, true, true]);
}

#[test]
fn a_png_says_which_letters_it_lacks() {
    let user = User::new();
    let [_, note] = user.run("roll '剣: d6' --seed 1 --plot p.png", 0);
    assert!(note.contains('剣') && note.contains("SVG"), "{note}");
    let report = user.json("roll d6 --versus '剣: d8' --plot p.png");
    assert_eq!(list(&report["notes"]).len(), 1);
    for fine in ["'剣: d6' --plot p.svg", "'épée, меч: d6' --plot p.png"]
    {
        let [_, note] = user.run(&format!("roll {fine}"), 0);
        assert_eq!(note, "");
    }
}

/// The numbers that an attribute has in the lines of an SVG that hold `words`.
fn numbers(svg: &str, words: &str, attribute: &str) -> Vec<f64> {
    let lines = svg.lines().filter(|line| line.contains(words));
    let number = |line: &str| {
        let (_, rest) = line.split_once(&format!(" {attribute}=\""))?;
        rest.split(['"', ',']).next()?.parse().ok()
    };
    lines.filter_map(number).collect()
}

#[test]
fn the_bars_of_sessions_are_as_tall_as_their_shares() {
    let svg = picture(
        "craps session pass-odds --bankroll 600 --table-min 15 --hours 4 \
         --sessions 2000 --seed 1 --chart histogram",
    );
    let share = svg.lines().rev().find_map(|line| line.strip_suffix('%'));
    let share: f64 = share.unwrap().parse().unwrap();
    let heights = numbers(&svg, "#3B7DC4", "height");
    let drawn = 100.0 * heights[0] / heights.iter().sum::<f64>();
    assert!(share > 20.0 && (drawn - share).abs() < 2.0, "{drawn} {share}");
}

#[test]
fn a_fan_has_its_mean() {
    let svg = picture("craps session martingale --sessions 200 --chart fan");
    assert!(has_text(&svg, "Median") && has_text(&svg, "Mean"));
}

#[test]
fn the_answer_is_in_the_picture() {
    // 20 of the 216 rolls of 3d6 make 15, and 11 of the 20 faces make 10.
    for (command, answer) in [
        ("roll 3d6 --at-least 15", "At least 15: 9.26% exact"),
        ("roll 3d6 --at-most 6", "At most 6: 9.26% exact"),
        ("roll 3d6 --at-least 15 --versus d20", "At least 15: 30.00% exact"),
        ("roll 3d6 --at-least 15 --chart at-least", "15: 9.26% exact"),
        ("roll 'd20+5 >= 15'", "55.00%"),
        ("roll 2d6", "16.7%"),
        ("craps hands --at-least 154", "154 rolls: 1 in 5,590,264,072"),
        // The house keeps 7/495 of each dollar.
        ("craps --games 495", "Expected: -$7.00"),
    ] {
        let svg = picture(&format!("{command} --exact"));
        assert!(svg.contains(answer), "{command}");
    }
}

#[test]
fn the_title_of_a_sweep_has_its_expression() {
    for sweeps in ["--for a=1,2 --for b=1,2", "--for a=1 --for b=1,2"] {
        let svg = picture(&format!("roll d6+a+b {sweeps} --exact"));
        assert!(svg.lines().any(|line| line.starts_with("d6+a+b: Mean")));
    }
    assert!(picture("roll d6+a --for a=1,2").contains("d6+a: Mean"));
}

#[test]
fn an_axis_says_if_totals_share_a_bar_or_are_left_out() {
    let svg = picture("roll 2d100 --exact");
    assert!(svg.contains("2 totals to a bar") && !has_text(&svg, "Chance"));
    // 20d6 has a mean of 70 and a deviation of 7.6, so 110 is far too rare.
    let svg = picture("roll 20d6 --exact");
    assert!(svg.contains("rarest are not shown") && !has_text(&svg, "110"));
}

#[test]
fn stacked_axes_line_up() {
    let run = "craps session pass --for bankroll=50,5000 --sessions 50";
    let svg = picture(&format!("{run} --seed 1"));
    let starts = numbers(&svg, "#D6DADF", "x1");
    assert!(starts.len() > 6 && starts.iter().all(|&x| x == starts[0]));
}

#[test]
fn a_png_is_small() {
    let user = User::new();
    user.text("roll --seed 1 --plot p.png");
    assert!(user.path("p.png").metadata().unwrap().len() < 100_000);
}

#[test]
fn the_grid_is_drawn_over_a_band() {
    let svg = picture("craps --seed 1");
    assert!(svg.find("<polygon").unwrap() < svg.find("#D6DADF").unwrap());
}

#[test]
fn the_best_play_is_also_drawn_against_a_fair_game() {
    let svg = picture("craps goal --bankroll 30 --target 60 --exact");
    assert!(has_text(&svg, "Against a fair game"));
}

#[test]
fn no_axis_of_a_session_passes_the_stop_loss() {
    let run = "craps session pass-odds --stop-loss 190 --sessions 500 --seed 1";
    let svg = picture(&format!("{run} --chart histogram"));
    let losses = svg.lines().filter_map(|line| line.strip_prefix("-$"));
    assert!(losses.map(|loss| loss.parse::<u32>().unwrap()).all(|l| l <= 190));
    let svg = picture(&format!("{run} --chart fan"));
    assert!(has_text(&svg, "$1,000") && !has_text(&svg, "$800"));
}

#[test]
fn the_key_of_bars_has_their_colour() {
    let svg = picture("roll 'd6 > 2' --versus 'd8 > 2' --seed 1");
    let bars = svg.lines().filter(|line| line.starts_with("<rect"));
    let mut coloured = bars.filter(|line| line.contains("opacity=\"1\""));
    assert!(coloured.all(|l| l.contains("#3B7DC4") || l.contains("#FFFFFF")));
}
