//! Refuses modifiers that are ambiguous when taken together: their order, two
//! keeps in a row, and a `cs` or `cf` that in Roll20 only highlights a die.

use std::ops::Range;

use super::ambiguity::{Ambiguity, COUNT, Edit, Meaning, TOTAL};
use crate::dice::notation::{
    ExplosionKind, FaceTest, KeepOrDrop, Pool, Scoring,
};
use crate::text::Result;
use crate::text::scanner::Scanner;

const UNMARKED: Meaning = ("just roll the dice", "1d20+5");
const COUNT_ONE: Meaning = ("count it as 1 or 0", "{1d20}cs20");
const OUR_ORDER: Meaning = ("reroll and explode first", "4d6ro1!kh2");
const EXPLODE_LAST: Meaning =
    ("go from left to right", "let p = 4d6kh2; join(p, (count(p = 6))d6!)");
const REROLL_LAST: Meaning = (
    "go from left to right",
    "let p = 4d6kh2; p - count(p = 1) + (count(p = 1))d6",
);
const IN_TURN: Meaning = ("make them in turn", "join(4d6kh3)kl1");
const ONE_CHOICE: Meaning =
    ("make one choice", "let p = 4d6; highest(p) + lowest(p)");

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Modifier {
    /// A keep or a drop, whose count is still to be read.
    Select { keeps: bool, highest: bool },
    /// `d`, which drops the lowest.
    BareDrop,
    /// `ro` or `rr`.
    Reroll { once: bool },
    /// `!`, `x` and their like.
    Explode(ExplosionKind),
    /// Avrae's `e`, which must name its faces.
    ExplodeOn,
    /// `min` or `max`.
    Bound { is_min: bool },
    /// `cs` or `cf`.
    Count { is_success: bool },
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

/// A modifier, and where it stands in the text.
pub(super) struct TypedModifier {
    pub modifier: Modifier,
    pub span: Range<usize>,
    pub selection: Option<KeepOrDrop>,
}

impl TypedModifier {
    pub fn stage(&self) -> Stage {
        match self.modifier {
            Modifier::Reroll { .. } => Stage::Reroll,
            Modifier::Explode(_) | Modifier::ExplodeOn => Stage::Explode,
            Modifier::Bound { .. } => Stage::Bound,
            Modifier::Select { .. } | Modifier::BareDrop => Stage::Select,
            Modifier::Count { .. } => Stage::Count,
        }
    }
}

/// The modifiers of one pool, in the order that they were typed.
pub(super) struct Sequence<'a> {
    pub scanner: &'a Scanner,
    pub pool: &'a Pool,
    pub modifiers: &'a [TypedModifier],
}

impl Sequence<'_> {
    /// Refuses an order of modifiers that other tools apply differently.
    pub fn require_order(&self) -> Result<()> {
        let is_late = |&(index, typed): &(usize, &TypedModifier)| {
            let earlier = &self.modifiers[..index];
            earlier.iter().any(|before| self.is_misordered(before, typed))
        };
        let late = self.modifiers.iter().enumerate().find(is_late);
        let Some((_, late)) = late else { return Ok(()) };
        let is_reroll = late.stage() == Stage::Reroll;
        let cause = "Foundry and Avrae apply each modifier once, from left to \
                     right, and Roll20 rerolls and explodes every die first.";
        Ambiguity::new(self.scanner, late.span.start, cause)
            .example(if is_reroll { REROLL_LAST } else { EXPLODE_LAST })
            .offer(OUR_ORDER, self.swapped())
            .refuse()
    }

    /// Whether tools differ on `second` after `first`. In Foundry and Avrae, a
    /// reroll does not apply to the dice that a later explosion adds. An
    /// explosion written `!` is neither tool's, so it is not in doubt.
    fn is_misordered(
        &self,
        first: &TypedModifier,
        second: &TypedModifier,
    ) -> bool {
        match (first.stage(), second.stage()) {
            (Stage::Reroll, Stage::Explode) => {
                !self.text(second).starts_with('!')
            }
            (Stage::Count, Stage::Bound) => true,
            (first, second) => second <= Stage::Explode && second < first,
        }
    }

    /// The edit that swaps the only two modifiers, if that puts them in order.
    fn swapped(&self) -> Option<Edit> {
        let [first, second] = self.modifiers else { return None };
        let text = self.text(second) + &self.text(first);
        (second.stage() < first.stage() && !self.is_misordered(second, first))
            .then_some((first.span.start..second.span.end, text))
    }

    /// Refuses two keeps in a row, or two of Avrae's drops from one end.
    pub fn require_clear_selections(&self) -> Result<()> {
        let is_avraes = |typed| self.text(typed).starts_with(['p', 'P']);
        for pair in self.modifiers.windows(2) {
            if let Some(first) = pair[0].selection
                && let Some(second) = pair[1].selection
                && (first.keeps && second.keeps
                    || pair.iter().all(is_avraes)
                        && first.highest == second.highest)
            {
                let cause = "Avrae makes one choice of these two, and other \
                             tools make one after the other.";
                return Ambiguity::new(self.scanner, pair[1].span.start, cause)
                    .example(IN_TURN)
                    .example(ONE_CHOICE)
                    .refuse();
            }
        }
        Ok(())
    }

    /// Refuses a `cs` or `cf` that no die can meet, and a `cf` with no `cs`.
    pub fn refuse_useless_count(&self) -> Result<()> {
        let Some(first) = self.counts().next() else { return Ok(()) };
        let because =
            |cause| Ambiguity::new(self.scanner, first.span.start, cause);
        let cf = Modifier::Count { is_success: false };
        let typed = self.counts().find(|typed| typed.modifier == cf);
        let Scoring { success, failure } = self.pool.modifiers.scoring;
        let ambiguity = match (success, failure.zip(typed)) {
            (Some(test), _) if !self.is_met(test) => {
                let total = format!(" {}", test.spaced());
                because("`cs` tests each die, and none can pass.")
                    .offer(TOTAL, self.counts_replaced_by(total))
            }
            (_, Some((test, typed))) if !self.is_met(test) => {
                let removal = (typed.span.clone(), String::new());
                because("no die can count as a failure.")
                    .offer(COUNT, success.and(Some(removal)))
            }
            (None, Some((test, typed)))
                if self.text(typed).starts_with(['c', 'C']) =>
            {
                let cause = "without `cs`, Foundry counts failures with `cf`, \
                             and Roll20 only marks them.";
                // On one die, `cs` would be refused as the mark of a critical.
                let edit = (typed.span.clone(), format!("cs{}", test.tight()));
                because(cause)
                    .offer(COUNT, (self.pool.most_kept() > 1).then_some(edit))
            }
            _ => return Ok(()),
        };
        ambiguity
            .offer(UNMARKED, self.counts_replaced_by(String::new()))
            .refuse()
    }

    /// Refuses `1d20cs20+4`, a count of one die.
    pub fn refuse_critical_mark(&self) -> Result<()> {
        let first = self.counts().next();
        let Some(first) = first.filter(|_| self.pool.most_kept() == 1) else {
            return Ok(());
        };
        let removal = self.counts_replaced_by(String::new());
        let die = self.pool.offset..first.span.start;
        let in_braces = format!("{{{}}}", self.scanner.typed(die.clone()));
        let cause = "on one die, Roll20 only marks a critical with `cs`, and \
                     Foundry counts it as 1 or 0.";
        Ambiguity::new(self.scanner, first.span.start, cause)
            .offer(UNMARKED, removal.clone())
            .offer(COUNT_ONE, removal.and(Some((die, in_braces))))
            .refuse()
    }

    /// Whether a die of the pool may pass a `test`.
    fn is_met(&self, test: FaceTest) -> bool {
        let pool = self.pool;
        let faces = pool.face_ranges().into_iter().map(|range| range.low);
        let mut values = faces.flat_map(|face| [face, pool.extra_value(face)]);
        let clamp = pool.modifiers.clamp;
        pool.compounds() || values.any(|value| test.passes(clamp.apply(value)))
    }

    fn counts(&self) -> impl Iterator<Item = &TypedModifier> {
        self.modifiers.iter().filter(|typed| typed.stage() == Stage::Count)
    }

    /// The edit that writes `text` for `cs` and `cf`, if no other modifier
    /// follows.
    fn counts_replaced_by(&self, text: String) -> Option<Edit> {
        let start = self.counts().next()?.span.start;
        let mut later = self.modifiers.iter().filter(|m| m.span.start > start);
        later
            .all(|typed| typed.stage() == Stage::Count)
            .then_some((start..self.scanner.place(), text))
    }

    fn text(&self, typed: &TypedModifier) -> String {
        self.scanner.typed(typed.span.clone())
    }
}
