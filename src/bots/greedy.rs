use crate::engine::{BotFailure, Decision, Game, Policy, Stream};

/// How many imagined deals and dice each action is scored under. One alone would mistake luck for merit.
const DRAWS: usize = 4;

/// Looks one decision ahead, by the game's own score. Ties are broken by chance.
pub(super) struct Greedy {
    totals: Vec<f32>,
}

impl Greedy {
    pub fn new(game: &impl Game) -> Self {
        Self { totals: Vec::with_capacity(game.most_actions()) }
    }
}

impl<G: Game> Policy<G> for Greedy {
    fn choose(&mut self, decision: &Decision<'_, G>, chance: &mut Stream) -> Result<usize, BotFailure> {
        let Decision { game, seat, legal, .. } = *decision;
        self.totals.clear();
        self.totals.resize(legal.len(), 0.0);
        for _ in 0..DRAWS {
            let imagined = game.resample(&decision.view, chance.luck());
            for (total, &action) in self.totals.iter_mut().zip(legal) {
                let mut after = imagined.clone();
                game.apply(&mut after, action, &mut ());
                *total += game.score(&after, seat);
            }
        }
        let best = self.totals.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        let mut tied = (0..legal.len()).filter(|&index| self.totals[index] == best);
        let pick = chance.below(tied.clone().count().max(1));
        Ok(tied.nth(pick).unwrap_or(0))
    }
}
