//! Strong liveness analysis: finds the registers that are live at each
//! instruction, and prunes the instructions whose results never are. The fewer
//! live registers a site has, the fewer states the solver meets there.

use super::{Code, Listing, Op, Register, Site, SiteKind, ThrowOutput};
use crate::dice::notation::distinct;

#[derive(Default)]
struct Effect {
    reads: Vec<Register>,
    writes: Vec<Register>,
    /// Whether the instruction may be pruned if nothing reads what it writes.
    is_optional: bool,
}

impl Effect {
    fn value(to: Register, reads: &[Register]) -> Self {
        Self { reads: reads.to_vec(), writes: vec![to], is_optional: true }
    }

    fn needed(writes: &[Register], reads: &[Register]) -> Self {
        let (reads, writes) = (reads.to_vec(), writes.to_vec());
        Self { reads, writes, is_optional: false }
    }

    fn matters(&self, live: &[Register]) -> bool {
        !self.is_optional || self.writes.iter().any(|to| live.contains(to))
    }
}

impl Code {
    /// Makes the pruned listing from the traced one, and records the live
    /// registers of each site and throw.
    pub(super) fn prune(&mut self) {
        let ops = &self.traced.ops;
        let effects = Vec::from_iter(ops.iter().map(|op| self.effect(op)));
        let before = self.liveness(&effects);
        let mut pruned = Listing::default();
        let mut moved = Vec::new();
        for (at, op) in ops.iter().enumerate() {
            moved.push(pruned.ops.len() as u32);
            if effects[at].matters(&self.live_after(at, &before)) {
                pruned.ops.push(*op);
                pruned.offsets.push(self.traced.offsets[at]);
            }
            if let Op::Throw { throw, .. } = *op {
                self.throws[throw as usize].live = before[at].clone();
            }
        }
        for target in pruned.ops.iter_mut().filter_map(Op::target) {
            *target = moved[*target as usize];
        }
        self.note_live_registers(&effects, &before);
        for site in &mut self.sites {
            site.start = moved[site.start as usize];
            site.resume = moved[site.resume as usize];
        }
        self.pruned = pruned;
    }

    fn note_live_registers(
        &mut self,
        effects: &[Effect],
        before: &[Vec<Register>],
    ) {
        for site in &mut self.sites {
            let is_pause = matches!(site.kind, SiteKind::Pause);
            site.live =
                before[site.start as usize - usize::from(!is_pause)].clone();
            let after = &before[site.resume as usize];
            site.is_used = site.outputs.iter().any(|to| after.contains(to));
            for &tally in &self.tallies {
                if let Ok(index) = site.live.binary_search(&tally.register) {
                    site.live.remove(index);
                    site.tallies.push(tally);
                }
            }
        }
        // Within `let`s that are one roll, a state has only what they touch.
        for first in 0..self.sites.len() {
            let SiteKind::Lets(last) = self.sites[first].kind else { continue };
            let Site { start, resume, .. } = self.sites[first];
            let within = &effects[start as usize..resume as usize];
            let is_read = |register: &Register| {
                within.iter().any(|e| e.reads.contains(register))
            };
            let is_set = |register: &Register| {
                within.iter().any(|e| e.writes.contains(register))
            };
            for site in &mut self.sites[first + 1..=last] {
                site.live.retain(|live| is_read(live) || is_set(live));
                site.tallies.clear();
            }
            self.sites[last].live.retain(is_set);
            let outputs = self.sites[last].live.clone();
            let site = &mut self.sites[first];
            site.inputs = site.live.iter().copied().filter(is_read).collect();
            site.outputs = outputs;
        }
    }

    /// The live registers before each traced instruction, ascending. This is
    /// the usual backward dataflow analysis, repeated until nothing changes.
    fn liveness(&self, effects: &[Effect]) -> Vec<Vec<Register>> {
        let mut before = vec![Vec::new(); effects.len()];
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (at, effect) in effects.iter().enumerate().rev() {
                let mut live = self.live_after(at, &before);
                if effect.matters(&live) {
                    live.retain(|register| !effect.writes.contains(register));
                    live.extend(&effect.reads);
                }
                live.retain(|&register| !self.role(register).is_constant);
                let live = distinct(live);
                has_changed |= live != before[at];
                before[at] = live;
            }
        }
        before
    }

    fn effect(&self, op: &Op) -> Effect {
        match *op {
            // A division by zero is refused even if its result is not used.
            Op::Apply { to, operator, left, right } if operator.divides() => {
                Effect::needed(&[to], &[left, right])
            }
            Op::Add { to, left, right }
            | Op::Apply { to, left, right, .. }
            | Op::Compare { to, left, right, .. }
            | Op::Join { to, left, right }
            | Op::Without { to, left, right }
            | Op::Count { to, pool: left, limit: right, .. }
            | Op::AddScore { sum: to @ left, value: right, .. } => {
                Effect::value(to, &[left, right])
            }
            Op::Copy { to, from }
            | Op::Size { to, pool: from }
            | Op::Total { to, pool: from }
            | Op::Score { to, pool: from, .. } => Effect::value(to, &[from]),
            Op::Query { to, pool: from, query }
            | Op::Test { to, value: from, query } => {
                let (_, arguments) = &self.queries[query as usize];
                Effect::value(to, &[&[from], &arguments[..]].concat())
            }
            Op::TraceName { .. } | Op::TraceBranch { .. } => {
                Effect { is_optional: true, ..Effect::default() }
            }
            _ => self.needed_effect(op),
        }
    }

    fn needed_effect(&self, op: &Op) -> Effect {
        match *op {
            Op::Branch { left, right, .. } => {
                Effect::needed(&[], &[left, right])
            }
            Op::Switch { index: value, .. }
            | Op::Repeats { count: value }
            | Op::Push { value }
            | Op::Spread { pool: value }
            | Op::Result { value } => Effect::needed(&[], &[value]),
            Op::Close { to } => Effect::needed(&[to], &[]),
            Op::Deal { deck, face, count, .. } => {
                Effect::needed(&[deck, face, count], &[deck])
            }
            Op::Throw { to, count, throw } => {
                let throw = &self.throws[throw as usize];
                let to = (throw.output != ThrowOutput::Members).then_some(to);
                let sides = throw.sides.unwrap_or(count);
                Effect::needed(to.as_slice(), &[count, sides])
            }
            Op::Site(site) if !self.sites[site as usize].is_choice() => {
                Effect::needed(&[], &self.sites[site as usize].inputs)
            }
            Op::Offer(site) => {
                let site = &self.sites[site as usize];
                Effect::needed(&site.outputs, &site.inputs)
            }
            _ => Effect::default(),
        }
    }

    /// The live registers after the traced instruction `at`, given those
    /// `before` each. Some may be listed twice.
    fn live_after(&self, at: usize, before: &[Vec<Register>]) -> Vec<Register> {
        match self.traced.ops[at] {
            Op::Jump { target } | Op::Loop { target, .. } => {
                before[target as usize].clone()
            }
            Op::Branch { target, .. } => {
                [&before[at + 1][..], &before[target as usize]].concat()
            }
            Op::Switch { cases, .. } => {
                before[at + 1..][..cases as usize].concat()
            }
            Op::Reject | Op::Discard | Op::Result { .. } => Vec::new(),
            _ => before[at + 1].clone(),
        }
    }
}
