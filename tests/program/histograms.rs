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
