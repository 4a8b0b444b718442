//! What the histogram of `dicesim roll` draws over its bars.

use crate::user::User;

/// The picture that `roll` draws with these arguments.
fn picture(arguments: &str) -> String {
    let user = User::new();
    user.text(&format!("roll {arguments} --plot p.svg"));
    user.open("p.svg")
}

#[test]
fn intervals_are_drawn_only_where_they_help() {
    assert!(picture("--seed 1").contains("95% interval"));
    for rounds in ["10", "10M"] {
        let svg = picture(&format!("--seed 1 --rounds {rounds}"));
        assert!(svg.contains("Expected") && !svg.contains("95% interval"));
    }
}

#[test]
fn plain_bars_have_no_marks() {
    let svg = picture("--seed 1 --chart bars");
    assert!(!svg.contains("95% interval") && !svg.contains("<circle"));
}

#[test]
fn the_normal_curve_has_the_mean_and_deviation_of_the_dice() {
    // 30 * 3.5, and the root of 30 * 35 / 12.
    let legend = "mean 105, standard deviation 9.35";
    assert!(picture("30d6 --seed 1 --chart normal").contains(legend));
    assert!(picture("30d6 --exact --chart normal").contains(legend));
    assert!(!picture("d1 --exact --chart normal").contains("Normal"));
}

#[test]
fn the_title_is_the_exercises_to_the_letter() {
    let title = "\nHistogram of two-dice rolls (1000 rounds)\n";
    assert!(picture("").contains(title));
    assert!(picture("--rounds 25k").contains("rolls (25000 rounds)"));
}

#[test]
fn repeats_draw_the_figure_of_each_run() {
    // The root of 35 / 12 / 100, and of 1/2 * 1/2 / 100.
    for (roll, curve) in [
        ("d6", "mean 3.5, standard deviation 0.17"),
        ("d6 --at-least 4", "mean 50%, standard deviation 5%"),
    ] {
        let runs = format!("{roll} --rounds 100 --repeat 200 --seed 1");
        let svg = picture(&format!("{runs} --chart normal"));
        assert!(svg.contains("in 200 runs of 100 rounds"), "{roll}");
        assert!(svg.contains(curve), "{roll}");
        let bars = picture(&format!("{runs} --chart bars"));
        assert!(bars.contains("Number of runs") && !bars.contains("Normal"));
    }
    assert!(!picture("3+4 --repeat 1 --chart normal").contains("Normal"));
}
