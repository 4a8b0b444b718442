//! Conditions and branches. What cannot be reached is not checked.

use super::{Checked, Checker, Cost, Totals, at, within_limit};
use crate::dice::notation::tree::{Branches, Membership, Node};
use crate::text::filter::{Choice, Filter};
use crate::text::operators::Connective;

impl Checker {
    /// The totals of the branches that can be taken.
    pub(super) fn branches(&mut self, branches: &Branches) -> Checked {
        let condition = self.node(&branches.condition)?.truth();
        let mut parts = Vec::new();
        let mut dearest = Cost::default();
        for answer in condition.values.iter() {
            let branch =
                if answer == 0 { &branches.otherwise } else { &branches.then };
            let (totals, cost) = self.apart(|checker| checker.node(branch))?;
            parts.push(totals);
            dearest = dearest.max(cost);
        }
        self.spend(dearest).map_err(at(branches.place))?;
        let totals = Totals::any_of(&parts).tight_if(condition.values.tight);
        within_limit(branches.place, Ok(totals))
    }

    /// The answers to `and` or `or`.
    pub(super) fn logic(
        &mut self,
        connective: Connective,
        [first, second]: &[Node; 2],
    ) -> Checked {
        let settling = i64::from(matches!(connective, Connective::Or));
        let first = self.node(first)?.truth();
        let mut parts = Vec::new();
        for answer in first.values.iter() {
            parts.push(if answer == settling {
                Totals::just(answer)
            } else {
                self.node(second)?.truth()
            });
        }
        Ok(Totals::any_of(&parts).tight_if(first.values.tight))
    }

    /// The answers to a test against a range or a set.
    pub(super) fn membership(&mut self, test: &Membership) -> Checked {
        let value = self.node(&test.value)?;
        self.filter(&value, &test.filter)
    }

    /// The answers that a filter may give for a `value`.
    pub(super) fn filter(
        &mut self,
        value: &Totals,
        filter: &Filter<Node>,
    ) -> Checked {
        let mut limits = filter.limits.iter();
        let mut must_pass = false;
        let mut may_pass = false;
        for &choice in &filter.choices {
            let comparisons = match choice {
                Choice::One(how) => vec![how],
                Choice::Both(first, second) => vec![first, second],
            };
            let mut must_meet = true;
            let mut may_meet = true;
            for (how, limit) in comparisons.into_iter().zip(&mut limits) {
                let limit = self.node(limit)?;
                self.effort += value.values.span_count();
                let answers = self.compare(value, how, &limit);
                must_meet &= !answers.can_be_zero();
                may_meet &= answers.can_hold();
            }
            must_pass |= must_meet;
            may_pass |= may_meet;
        }
        let answers = Totals::among(must_pass.into()..=may_pass.into());
        Ok(if filter.negated { answers.negation() } else { answers })
    }
}
