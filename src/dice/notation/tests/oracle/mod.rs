//! Holds the roller and the solver to a slow `interpreter`, on random texts.

mod games;
mod interpreter;
mod programs;
pub(crate) mod texts;

use crate::dice::notation::reading::Source;
use crate::dice::notation::{Node, Reading};
use interpreter::{Offer, Stop};

/// Every way that a round can go from some point on.
enum GameTree {
    Result(i64),
    Discarded,
    Fault,
    /// The round has thrown too many dice to be followed further.
    Cut,
    Die(Vec<Self>),
    Choice(Offer, Vec<Self>),
}

impl GameTree {
    /// The tree of a text, unless that does not parse or has too many ways.
    fn of(text: &str) -> Option<Self> {
        const WAYS: usize = 3000;
        let tree = Source::read(text, Reading::default()).ok()?.tree;
        Self::after(&tree, &[], &mut { WAYS })
    }

    fn after(tree: &Node, past: &[u32], room: &mut usize) -> Option<Self> {
        const DEEPEST: usize = 14;
        *room = room.checked_sub(1)?;
        if past.len() > DEEPEST {
            return Some(Self::Cut);
        }
        let mut each = |ways: u32| {
            let next = |way| Self::after(tree, &[past, &[way]].concat(), room);
            (1..=ways).map(next).collect::<Option<Vec<_>>>()
        };
        let mut script = past.iter().copied();
        Some(match interpreter::run(tree, &mut |_| script.next()) {
            Ok(result) => Self::Result(result),
            Err(Stop::Discarded) => Self::Discarded,
            Err(Stop::Fault) => Self::Fault,
            Err(Stop::Die(sides)) => Self::Die(each(sides)?),
            Err(Stop::Choice(offer)) => {
                let futures = each(offer.options.len() as u32)?;
                Self::Choice(offer, futures)
            }
        })
    }

    /// This node and all below it, each with the chance of its dice.
    fn all(&self, chance: f64) -> Vec<(&Self, f64)> {
        let (next, share) = match self {
            Self::Die(next) => (&next[..], chance / next.len() as f64),
            Self::Choice(_, next) => (&next[..], chance),
            _ => (&[][..], 0.0),
        };
        let later = next.iter().flat_map(|tree| tree.all(share));
        [(self, chance)].into_iter().chain(later).collect()
    }

    fn has_fault(&self) -> bool {
        self.all(1.0).iter().any(|node| matches!(node.0, Self::Fault))
    }

    /// The chance of the rounds that are cut, if no choice is made.
    fn cut(&self) -> f64 {
        let all = self.all(1.0).into_iter();
        all.filter(|node| matches!(node.0, Self::Cut)).map(|node| node.1).sum()
    }
}

/// Checks the text of each of the `seeds`. A `check` says whether the text
/// was one that it can judge, as two thirds of them must be.
fn check_each(seeds: u64, text: fn(u64) -> String, check: fn(&str) -> bool) {
    let (mut judged, mut failures) = (0, Vec::new());
    for text in (0..seeds).map(text) {
        match std::panic::catch_unwind(|| check(&text)) {
            Ok(is_judged) => judged += u64::from(is_judged),
            Err(_) => failures.push(text),
        }
    }
    failures.sort_by_key(String::len);
    assert!(failures.is_empty(), "shortest first: {failures:#?}");
    assert!(3 * judged >= 2 * seeds, "only {judged} of {seeds} were judged");
}

#[track_caller]
fn assert_close(found: f64, right: f64, text: &str) {
    let is_close = (found - right).abs() <= 1e-9 * right.abs().max(1.0);
    assert!(is_close, "{found} is not {right}: {text}");
}
