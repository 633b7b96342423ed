use super::blows::{BLOWS, Blows};
use super::weights::Weights;
use super::worth::Worth;
use crate::engine::{Game, Seat};
use crate::games::heroscape::board::{FAR, Space};
use crate::games::heroscape::content::{CardId, Ending};
use crate::games::heroscape::rules::Heroscape;

/// What the heuristic works out about a setup before any game.
pub struct Lore {
    pub weights: Weights,
    pub blows: &'static Blows,
    /// By card.
    traits: Vec<Traits>,
    /// By gait and then by glyph: the move that it takes from each space. The last is to any ice or snow.
    to_goals: Vec<Vec<Vec<u8>>>,
    /// By seat: the move that it takes from each space towards the enemies' start zones and the glyphs.
    pub to_front: Vec<Vec<u8>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Traits {
    pub worth: Worth,
    /// What each wound takes of that worth, and what the last one takes besides.
    pub wound: f32,
    pub death: f32,
}

impl Lore {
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
            }
        });
        let row = |gait: usize, goals: &mut dyn Iterator<Item = Space>| {
            let mut row = vec![FAR; board.levels().len()];
            atlas.routes[gait].fill(board, goals, &mut row);
            row
        };
        let counts_ice = matches!(game.setup.ending, Ending::IceAndSnow { .. });
        let to_goals = (0..atlas.gaits.len()).map(|gait| {
            let ice = row(gait, &mut board.spaces().filter(|&space| counts_ice && board.is_frozen(space)));
            game.glyphs.iter().map(|glyph| row(gait, &mut [glyph.space].into_iter())).chain([ice]).collect()
        });
        let to_front = Seat::all(game.seats()).map(|seat| {
            let others = Seat::all(game.seats()).filter(|&other| other != seat);
            let enemies = row(0, &mut others.flat_map(|other| &game.zones[other.index()]).copied());
            let glyphs = row(0, &mut game.glyphs.iter().map(|glyph| glyph.space));
            let mean = |(enemy, glyph): (u8, u8)| if glyph == FAR { enemy } else { enemy.midpoint(glyph) };
            enemies.into_iter().zip(glyphs).map(mean).collect()
        });
        Self {
            weights,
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
    pub fn to_glyph(&self, gait: usize, glyph: usize) -> &[u8] {
        &self.to_goals[gait][glyph]
    }

    #[inline]
    pub fn to_ice(&self, gait: usize) -> &[u8] {
        &self.to_goals[gait][self.to_goals[gait].len() - 1]
    }
}
