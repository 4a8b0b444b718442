//! The modifiers of a pool as they were typed, and the doubts about them taken
//! together: their order, two keeps in a row, and counts that Roll20 takes for
//! marks.

use std::ops::Range;

use super::doubt::{COUNT, Doubt, Edit, TOTAL, with_p};
use crate::dice::notation::modifiers::{
    ExplosionKind, FaceTest, KeepOrDrop, Scoring,
};
use crate::dice::notation::sugar::SyntaxPool;
use crate::sim::sort_by_figure;
use crate::text::scanner::Scanner;

const UNMARKED: &str = "just roll the dice";

/// What the spelling of a modifier means.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Modifier {
    Select {
        keeps: bool,
        highest: bool,
    },
    BareDrop,
    Reroll {
        once: bool,
    },
    Explode(ExplosionKind),
    /// Avrae's `e`, which must name its faces.
    ExplodeOn,
    Min,
    Max,
    Success,
    Failure,
}

/// The kinds of modifier, in the order that they apply.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Reroll,
    Explode,
    Bound,
    Select,
    Count,
}

/// One modifier, and where it was typed.
pub(super) struct TypedModifier {
    pub modifier: Modifier,
    pub places: Range<usize>,
    /// That of a reroll or an explosion.
    pub test: Option<FaceTest>,
    pub selection: Option<KeepOrDrop>,
}

impl TypedModifier {
    /// When it applies.
    pub fn stage(&self) -> Stage {
        match self.modifier {
            Modifier::Reroll { .. } => Stage::Reroll,
            Modifier::Explode(_) | Modifier::ExplodeOn => Stage::Explode,
            Modifier::Min | Modifier::Max => Stage::Bound,
            Modifier::Select { .. } | Modifier::BareDrop => Stage::Select,
            Modifier::Success | Modifier::Failure => Stage::Count,
        }
    }
}

/// A pool, and its modifiers in the order typed.
pub(super) struct Sequence<'a> {
    pub scanner: &'a Scanner,
    pub pool: &'a SyntaxPool,
    /// The text of one die.
    pub die: &'a str,
    pub modifiers: &'a [TypedModifier],
}

impl Sequence<'_> {
    /// The doubt about a modifier that is typed after one that it would
    /// come before. Foundry and Avrae also reroll no die of a later explosion.
    pub fn order(&self) -> Option<Doubt> {
        let index = (0..self.modifiers.len()).find(|&index| {
            let typed = &self.modifiers[index];
            self.modifiers[..index].iter().any(|before| {
                match (before.stage(), typed.stage()) {
                    (Stage::Reroll, Stage::Explode) => !self.is_ours(typed),
                    (Stage::Count, Stage::Bound) => true,
                    (first, next) => next <= Stage::Explode && next < first,
                }
            })
        })?;
        let cause = "Foundry and Avrae apply each modifier once, from left to \
                     right, and Roll20 rerolls and explodes every die first.";
        let doubt = Doubt::new(self.modifiers[index].places.start, cause)
            .edited("go from left to right", self.as_typed(index))
            .edited("reroll and explode first", self.reordered());
        Some(doubt)
    }

    /// Whether an explosion has `!`, which Foundry and Avrae lack.
    fn is_ours(&self, explosion: &TypedModifier) -> bool {
        self.text(explosion).starts_with('!')
    }

    /// The edit that applies the modifier at `index` to what the earlier ones
    /// leave, if the notation can say that.
    fn as_typed(&self, index: usize) -> Option<Edit> {
        let (before, rest) = self.modifiers.split_at(index);
        let (typed, after) = rest.split_first()?;
        let test = typed.test?.unambiguous();
        let (count, die, on) = (test.count_in_p(), self.die, test.tight());
        let later = String::from_iter(after.iter().map(|m| self.text(m)));
        let body = match typed.modifier {
            _ if before.iter().any(|m| m.stage() == Stage::Count) => None,
            Modifier::Explode(ExplosionKind::Plain) | Modifier::ExplodeOn => {
                Some(format!("join(p, ({count}){die}!{on}){later}"))
            }
            Modifier::Explode(ExplosionKind::Once) => {
                Some(format!("join(p, ({count}){die}){later}"))
            }
            _ if !after.is_empty() => None,
            Modifier::Explode(ExplosionKind::Compounding) => {
                Some(format!("p + ({count}){die}!!{on}"))
            }
            Modifier::Explode(ExplosionKind::Penetrating) => {
                Some(format!("p + repeat({count}, {die}!p{on} - 1)"))
            }
            Modifier::Reroll { once } => {
                let again =
                    if once { String::new() } else { format!("rr{on}") };
                Some(format!("p - {} + ({count}){die}{again}", test.sum_in_p()))
            }
            _ => None,
        };
        let joins = after.iter().all(|later| later.stage() >= Stage::Select);
        let body = body.filter(|_| joins)?;
        Some(with_p(self.scanner, self.whole(), typed.places.start, &body))
    }

    /// The edit that puts the modifiers in our order. `xo` has no spelling
    /// whose extra dice are rerolled.
    fn reordered(&self) -> Option<Edit> {
        let rerolls = self.pool.reroll.is_some();
        if rerolls && self.pool.explodes_as(ExplosionKind::Once) {
            return None;
        }
        let mut sorted = Vec::from_iter(self.modifiers);
        sort_by_figure(&mut sorted, |typed| (typed.stage() as u8).into());
        let texts = sorted.into_iter().map(|typed| match typed.test {
            Some(on)
                if rerolls
                    && typed.stage() == Stage::Explode
                    && !self.is_ours(typed) =>
            {
                format!("!{}", on.unambiguous().tight())
            }
            _ => self.text(typed),
        });
        Some((
            self.modifiers[0].places.start..self.whole().end,
            texts.collect(),
        ))
    }

    /// The doubt about two keeps in a row, or two of Avrae's drops from one
    /// end. Avrae makes one choice of them, and Foundry one after the other.
    pub fn selections(&self) -> Option<Doubt> {
        let pairs = self.modifiers.windows(2);
        pairs.into_iter().find_map(|pair| {
            let (first, second) = (pair[0].selection?, pair[1].selection?);
            let is_avraes = |m| self.text(m).starts_with(['p', 'P']);
            let merges = first.keeps && second.keeps
                || pair.iter().all(is_avraes)
                    && first.highest == second.highest;
            let Range { start, end } = self.whole();
            let between = pair[1].places.start;
            let dice = self.scanner.typed(start..between);
            let together = self.together(pair, [first, second], end);
            let cause = "Avrae makes one choice of these two, and other tools \
                         make one after the other.";
            let doubt = Doubt::new(between, cause)
                .reading(
                    "make them in turn",
                    start..between,
                    format!("join({dice})"),
                )
                .edited("make one choice", together);
            merges.then_some(doubt)
        })
    }

    /// The edit that makes one choice of a `pair` of selections.
    fn together(
        &self,
        pair: &[TypedModifier],
        [first, second]: [KeepOrDrop; 2],
        end: usize,
    ) -> Option<Edit> {
        if first.highest == second.highest {
            let smaller = &pair[usize::from(second.count < first.count)];
            return Some((smaller.places.clone(), String::new()));
        }
        let [high, low] =
            if first.highest { [first, second] } else { [second, first] };
        let (high, low) = (high.count, low.count);
        let rest = format!("min({low}, count(p) - {high})");
        let body = format!("highest(p, {high}) + lowest(p, {rest})");
        let edit =
            with_p(self.scanner, self.whole(), pair[0].places.start, &body);
        (pair[1].places.end == end).then_some(edit)
    }

    /// The doubt about a count that no die can meet, or that has no `cs`.
    pub fn idle_count(&self) -> Option<Doubt> {
        let place = self.counts().next()?.places.start;
        let end = self.whole().end;
        let failure = self.counts().find(|m| m.modifier == Modifier::Failure);
        let Scoring { success, failure: test } = self.pool.scoring;
        let doubt = match (success, test.zip(failure)) {
            (Some(test), _) if !self.is_met(test) => {
                let total = (end..end, format!(" {}", test.spaced()));
                Doubt::new(place, "`cs` tests each die, and none can pass.")
                    .edited(TOTAL, self.without_counts().chain([total]))
            }
            (_, Some((test, typed))) if !self.is_met(test) => {
                Doubt::new(typed.places.start, "no die can count as a failure.")
                    .reading(COUNT, typed.places.clone(), "")
            }
            (None, Some((test, typed)))
                if self.text(typed).starts_with(['c', 'C']) =>
            {
                let cause = "without `cs`, Foundry counts failures with `cf`, \
                             and Roll20 only marks them.";
                let count = format!("cs{}", test.tight());
                Doubt::new(place, cause).reading(
                    COUNT,
                    typed.places.clone(),
                    count,
                )
            }
            _ => return None,
        };
        Some(doubt.edited(UNMARKED, self.without_counts()))
    }

    /// The doubt about `1d20cs20+4`, a count of one die.
    pub fn critical(&self) -> Option<Doubt> {
        let place = self.counts().next()?.places.start;
        let Range { start, end } = self.whole();
        let counts = String::from_iter(self.counts().map(|m| self.text(m)));
        let braces =
            [(start..start, "{".into()), (end..end, format!("}}{counts}"))];
        let cause = "on one die, Roll20 only marks a critical with `cs`, and \
                     Foundry counts it as 1 or 0.";
        let doubt = Doubt::new(place, cause)
            .edited(UNMARKED, self.without_counts())
            .edited(COUNT, self.without_counts().chain(braces));
        (self.pool.most_kept() == 1).then_some(doubt)
    }

    /// Whether some die can pass a test of its value.
    fn is_met(&self, test: FaceTest) -> bool {
        let pool = self.pool;
        let faces = pool.stretches().into_iter().map(|stretch| stretch.low);
        let mut values = faces.flat_map(|face| [face, pool.extra_value(face)]);
        pool.compounds()
            || values.any(|value| test.passes(pool.clamp.apply(value)))
    }

    /// Its `cs` and `cf`.
    fn counts(&self) -> impl Iterator<Item = &TypedModifier> {
        self.modifiers.iter().filter(|typed| typed.stage() == Stage::Count)
    }

    /// The edits that take those out.
    fn without_counts(&self) -> impl Iterator<Item = Edit> {
        self.counts().map(|typed| (typed.places.clone(), String::new()))
    }

    /// The places of the pool with all its modifiers.
    fn whole(&self) -> Range<usize> {
        self.pool.place..self.scanner.place()
    }

    /// A modifier as it was typed.
    fn text(&self, typed: &TypedModifier) -> String {
        self.scanner.typed(typed.places.clone())
    }
}
