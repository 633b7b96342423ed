use super::blows::{BLOWS, Blows};
use super::weights::Weights;
use super::worth::Worth;
use crate::engine::{Game, Seat};
use crate::games::heroscape::board::{FAR, Space, Stance};
use crate::games::heroscape::content::{CardId, Ending};
use crate::games::heroscape::rules::Heroscape;

/// What the heuristic works out about a setup before any game.
pub struct Precomputed {
    pub weights: Weights,
    pub blows: &'static Blows,
    /// By card.
    traits: Vec<Traits>,
    /// By gait and then by glyph: the move that it takes from each space. The last is to any ice or snow.
    to_goals: Vec<Vec<Vec<u8>>>,
    /// By space, whether a glyph lay on it at the start.
    glyph_spaces: Vec<bool>,
    /// By seat: the move that it takes from each space towards the enemies' start zones and the glyphs.
    pub to_front: Vec<Vec<u8>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Traits {
    pub worth: Worth,
    /// What each wound takes of that worth, and what the last one takes besides.
    pub wound: f32,
    pub death: f32,
    /// The share of a glyph's value that it can be trusted to hold on to.
    pub steadiness: f32,
}

impl Precomputed {
    pub fn new(game: &Heroscape, weights: Weights) -> Self {
        let (atlas, board) = (&game.atlas, &game.atlas.board);
        let kill = weights.kill.clamp(0.0, 1.0);
        let traits = (0..game.setup.cards.len()).map(|card| {
            let unit = game.unit(card as CardId);
            let worth = Worth::of(unit);
            Traits {
                worth,
                wound: worth.figure * (1.0 - kill) / f32::from(unit.life),
                death: worth.figure * kill,
                steadiness: worth.toughness / (worth.toughness + weights.sturdy.abs()),
            }
        });
        let row = |gait: usize, goals: &[Space]| atlas.routes[gait].to_any(board, goals);
        let counts_ice = matches!(game.setup.ending, Ending::IceAndSnow { .. });
        let ice: Vec<Space> = board.spaces().filter(|&space| counts_ice && board.is_frozen(space)).collect();
        let glyphs: Vec<Space> = game.glyphs.iter().map(|glyph| glyph.space).collect();
        let to_goals = (0..atlas.gaits.len())
            .map(|gait| glyphs.chunks(1).chain([&ice[..]]).map(|goals| row(gait, goals)).collect());
        let to_front = Seat::all(game.seats()).map(|seat| {
            let others = Seat::all(game.seats()).filter(|&other| other != seat);
            let enemies: Vec<Space> = others.flat_map(|other| &game.zones[other.index()]).copied().collect();
            let mean = |(enemy, glyph): (u8, u8)| if glyph == FAR { enemy } else { enemy.midpoint(glyph) };
            row(0, &enemies).into_iter().zip(row(0, &glyphs)).map(mean).collect()
        });
        Self {
            weights,
            glyph_spaces: board.spaces().map(|space| glyphs.contains(&space)).collect(),
            blows: &BLOWS,
            traits: traits.collect(),
            to_goals: to_goals.collect(),
            to_front: to_front.collect(),
        }
    }

    #[inline]
    pub fn traits(&self, card: CardId) -> &Traits {
        &self.traits[usize::from(card)]
    }

    #[inline]
    pub fn has_glyph(&self, on: Stance) -> bool {
        self.glyph_spaces[on.0.index()] | self.glyph_spaces[on.1.index()]
    }

    #[inline]
    pub fn to_glyph(&self, gait: usize, glyph: usize) -> &[u8] {
        &self.to_goals[gait][glyph]
    }

    #[inline]
    pub fn to_ice(&self, gait: usize) -> &[u8] {
        &self.to_goals[gait][self.to_goals[gait].len() - 1]
    }
}
