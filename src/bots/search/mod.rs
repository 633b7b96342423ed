//! Information-set Monte Carlo tree search, for any game.
//!
//! Each simulation imagines a state that fits the seat's view, walks the tree, plays on by the game's
//! heuristic, and credits each choice with the result of the seat that made it.

mod root;
#[cfg(test)]
mod tests;
mod tree;

use super::Guide;
use crate::engine::{BotFailure, Decision, Game, MAX_SEATS, Policy, Seat, Status, Stream, WHOLE_WIN};
use root::Root;
use tree::Tree;

pub(super) const MAX_SIMULATIONS: u32 = 1_000_000;

/// A rollout that has not ended by now is judged as it stands.
const LONGEST_ROLLOUT: u32 = 10_000;

/// The visits after which a node starts to try other actions than the rollout's own. A heuristic plays
/// far better than a few noisy samples, so it is left alone for longer than chance is.
const GUIDED_PATIENCE: u32 = 64;
const BLIND_PATIENCE: u32 = 2;

/// How many of the heuristic's best actions a node below the root tries.
const NODE_WIDTH: usize = 3;

/// How many standard errors an action must lead the heuristic's choice by, to be played instead.
const EVIDENCE: f32 = 1.0;

/// Each seat's share of the win.
type Shares = [f32; MAX_SEATS];

pub(super) struct Search<G: Game> {
    simulations: u32,
    root: Root,
    player: Player<G>,
}

/// Plays simulations.
struct Player<G: Game> {
    guide: Option<Box<dyn Guide<G>>>,
    tree: Tree<G::Action>,
    legal: Vec<G::Action>,
    scores: Vec<f32>,
    /// The indices of the actions worth trying, best first.
    shortlist: Vec<usize>,
}

impl<G: Game> Search<G> {
    pub fn new(game: &G, guide: Option<Box<dyn Guide<G>>>, simulations: u32) -> Self {
        let most = game.most_actions();
        let tree = match guide {
            Some(_) => Tree::new(simulations, GUIDED_PATIENCE, NODE_WIDTH),
            None => Tree::new(simulations, BLIND_PATIENCE, most),
        };
        let (legal, scores) = (Vec::with_capacity(most), Vec::with_capacity(most));
        let player = Player { guide, tree, legal, scores, shortlist: Vec::with_capacity(most) };
        Self { simulations, root: Root::new(most), player }
    }
}

impl<G: Game> Policy<G> for Search<G> {
    fn choose(&mut self, decision: &Decision<'_, G>, chance: &mut Stream) -> Result<usize, BotFailure> {
        let Self { simulations, root, player } = self;
        let Decision { game, seat, legal, .. } = *decision;
        let (width, evidence) = match player.guide {
            Some(_) => ((simulations.isqrt() as usize / 2).max(2), Some(EVIDENCE)),
            None => (*simulations as usize / 2, None),
        };
        let width = width.min(*simulations as usize).max(1);
        shortlist(&mut player.guide, decision, width, chance, &mut player.scores, &mut player.shortlist);
        if let [only] = player.shortlist[..] {
            return Ok(only);
        }
        root.begin(&player.shortlist, *simulations, evidence);
        player.tree.clear();
        // Within a round every action meets the same hidden cards, the same dice and the same random choices of the bots.
        while root.has_budget() {
            let imagined = game.resample(&decision.view, chance.luck());
            let choices = chance.luck().stream([]);
            root.play_round(|index| {
                Ok(player.simulate(game, &imagined, seat, index, legal[index], choices.clone())?
                    [seat.index()])
            })?;
        }
        Ok(root.choice())
    }
}

impl<G: Game> Player<G> {
    /// Plays `action`, which is number `index` of the root's, then down the tree and on to a result.
    fn simulate(
        &mut self,
        game: &G,
        from: &G::State,
        searcher: Seat,
        index: usize,
        action: G::Action,
        mut chance: Stream,
    ) -> Result<Shares, BotFailure> {
        let mut state = from.clone();
        game.apply(&mut state, action, &mut ());
        self.tree.start_walk(index);
        let (mut in_tree, mut decisions) = (true, 0);
        let shares = loop {
            let seat = match game.status(&state) {
                Status::Deciding(seat) => seat,
                Status::Over(winners) => {
                    break std::array::from_fn(|i| winners.share(Seat::new(i)) as f32 / WHOLE_WIN as f32);
                }
            };
            decisions += 1;
            let endless = decisions > LONGEST_ROLLOUT;
            if endless || self.guide.as_ref().is_some_and(|guide| guide.far_enough(game, from, &state)) {
                let even = [1.0 / game.seats() as f32; MAX_SEATS];
                break self.guide.as_mut().map_or(even, |guide| guide.chances(game, &state));
            }
            self.legal.clear();
            game.legal_actions(&state, &mut self.legal);
            let action = if let [only] = self.legal[..] {
                only
            } else {
                let decision = Decision::new(game, &state, seat, &self.legal);
                in_tree = in_tree && self.tree.arrive(seat, game.score(&state, searcher));
                match &mut self.guide {
                    guide if in_tree => {
                        let (width, list) = (self.tree.width(), &mut self.shortlist);
                        shortlist(guide, &decision, width, &mut chance, &mut self.scores, list);
                        self.tree.select(seat, list.iter().map(|&index| self.legal[index]))
                    }
                    Some(guide) => self.legal[guide.choose(&decision, &mut chance)?],
                    None => self.legal[chance.below(self.legal.len())],
                }
            };
            game.apply(&mut state, action, &mut ());
            if let Some(guide) = self.guide.as_mut().filter(|_| !in_tree) {
                let most = LONGEST_ROLLOUT - std::mem::replace(&mut decisions, LONGEST_ROLLOUT);
                guide.roll_out(game, (from, &mut state), most, &mut self.legal, &mut chance)?;
            }
        };
        self.tree.back_up(&shares);
        Ok(shares)
    }
}

/// Fills `list` with from 1 to `width` indices of actions: the guide's best first, or else any.
fn shortlist<G: Game>(
    guide: &mut Option<Box<dyn Guide<G>>>,
    decision: &Decision<'_, G>,
    width: usize,
    chance: &mut Stream,
    scores: &mut Vec<f32>,
    list: &mut Vec<usize>,
) {
    list.clear();
    list.extend(0..decision.legal.len());
    let Some(guide) = guide else {
        chance.shuffle(list);
        return list.truncate(width);
    };
    scores.clear();
    scores.resize(list.len(), 0.0);
    guide.rate(decision, chance, scores);
    list.sort_unstable_by(|&a, &b| scores[b].total_cmp(&scores[a]).then(a.cmp(&b)));
    let allowed = list.iter().take(width).take_while(|&&index| scores[index] > f32::NEG_INFINITY).count();
    list.truncate(allowed.max(1));
}
