use crate::engine::BotFailure;

/// Shares a decision's simulations among its actions by sequential halving: all play the same rounds,
/// and at even steps of the budget the worse half drops out.
pub(super) struct Root {
    /// Those still in. Each keeps its results as a lead over the first, which stays in if it is favoured.
    rivals: Vec<Rival>,
    /// The standard errors by which the first must be beaten, if it is the heuristic's choice.
    evidence: Option<f32>,
    rounds: f32,
    budget: u32,
    /// The budget that is left when the next half drops out.
    next_cut: u32,
}

#[derive(Clone, Copy)]
struct Rival {
    index: usize,
    lead: f32,
    lead_squared: f32,
}

impl Root {
    pub fn new(most_actions: usize) -> Self {
        Self { rivals: Vec::with_capacity(most_actions), evidence: None, rounds: 0.0, budget: 0, next_cut: 0 }
    }

    pub fn begin(&mut self, shortlist: &[usize], simulations: u32, evidence: Option<f32>) {
        self.rivals.clear();
        self.rivals.extend(shortlist.iter().map(|&index| Rival { index, lead: 0.0, lead_squared: 0.0 }));
        (self.evidence, self.rounds, self.budget) = (evidence, 0.0, simulations);
        self.plan_cut();
    }

    pub fn has_budget(&self) -> bool {
        self.budget as usize >= self.rivals.len()
    }

    /// Plays each action that is still in once. `simulate` gives the deciding seat's result.
    pub fn play_round(
        &mut self,
        mut simulate: impl FnMut(usize) -> Result<f32, BotFailure>,
    ) -> Result<(), BotFailure> {
        let mut first = None;
        for rival in &mut self.rivals {
            let result = simulate(rival.index)?;
            let lead = result - *first.get_or_insert(result);
            rival.lead += lead;
            rival.lead_squared += lead * lead;
        }
        self.rounds += 1.0;
        self.budget -= self.rivals.len() as u32;
        if self.rivals.len() > 2 && (self.budget <= self.next_cut || !self.has_budget()) {
            let favoured = usize::from(self.evidence.is_some());
            self.rivals[favoured..].sort_unstable_by(|a, b| b.lead.total_cmp(&a.lead));
            self.rivals.truncate(self.rivals.len().div_ceil(2));
            self.plan_cut();
        }
        Ok(())
    }

    /// The index of the action to play.
    pub fn choice(&self) -> usize {
        let merit = |rival: &Rival| {
            let spread = (rival.lead_squared - rival.lead * rival.lead / self.rounds).max(0.0).sqrt();
            rival.lead - self.evidence.unwrap_or(0.0) * spread
        };
        // Of equals, `max_by` takes the last.
        let best = self.rivals.iter().rev().max_by(|a, b| merit(a).total_cmp(&merit(b)));
        best.map_or(0, |rival| rival.index)
    }

    fn plan_cut(&mut self) {
        let stages = self.rivals.len().next_power_of_two().ilog2().max(1);
        self.next_cut = self.budget - self.budget / stages;
    }
}
