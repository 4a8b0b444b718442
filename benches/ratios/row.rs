//! Prints the rows of the table, with each ratio beside its floor.

/// The worst that a ratio may be.
#[derive(Clone, Copy)]
pub enum Floor {
    AtLeast(f64),
    AtMost(f64),
}

/// Prints the heading.
pub fn heading() {
    println!("| Job | dicesim | Beside | Ratio | Floor |");
    println!("|---|--:|--:|--:|---|");
}

/// Prints a figure that stands beside nothing.
pub fn alone(job: &str, own: &str) {
    println!("| {job} | {own} | | | |");
}

/// Prints a figure beside another, and says if their ratio misses its floor.
pub fn beside(
    job: &str,
    own: &str,
    other: &str,
    ratio: f64,
    floor: Option<Floor>,
) {
    let (floor, is_missed) = match floor {
        Some(Floor::AtLeast(least)) => (format!("≥ {least} "), ratio < least),
        Some(Floor::AtMost(most)) => (format!("≤ {most} "), ratio > most),
        None => (String::new(), false),
    };
    let verdict = if is_missed { "(missed) " } else { "" };
    let decimals = if ratio < 2.0 { 2 } else { 1 };
    println!(
        "| {job} | {own} | {other} | {ratio:.decimals$}× | {floor}{verdict}|"
    );
}

/// Prints how many times faster dicesim is, from two rates a second.
pub fn rates(
    job: &str,
    own: f64,
    (other, theirs): (&str, f64),
    floor: Option<Floor>,
) {
    let other = format!("{other}, {}", millions(theirs));
    beside(job, &millions(own), &other, own / theirs, floor);
}

/// A rate in millions a second.
fn millions(rate: f64) -> String {
    let millions = rate / 1e6;
    let decimals = if millions < 1.0 { 3 } else { 0 };
    format!("{millions:.decimals$} M/s")
}
