use serde::{Deserialize, Serialize};

use crate::bots::HeuristicOptions;

/// What the heuristic cares about. Values are in points of worth, of which a common figure has about 25.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Weights {
    /// The share of a figure's worth that only its last wound takes.
    pub kill: f32,
    /// How much more a target is worth while markers lie on its card.
    pub marked: f32,
    /// The share of a glyph's value that goes on its holder's head.
    pub holder: f32,
    /// The steps that a figure goes out of its way for each point of that value.
    pub hunt: f32,
    /// The share of the harm that a marked enemy could do that counts against a space,
    pub threat: f32,
    /// and how much of that counts for an unmarked one,
    pub idle_threat: f32,
    /// or for a shooter who must first move to see.
    pub hidden_threat: f32,
    /// How many times more threats count while two rivals are left, who might fight each other instead.
    pub wary: f32,
    /// For each step towards an enemy, of a figure that has no attack yet,
    pub advance: f32,
    /// and the share of it that is left while the storm is doing the work.
    pub sheltered_advance: f32,
    /// For getting any nearer at all, in each round that has gone by. It ends stand-offs.
    pub impatience: f32,
    /// For each level under a figure that fights hand to hand, and under a shooter.
    pub height: f32,
    pub shooting_height: f32,
    /// For each die that an aura gives.
    pub aura: f32,
    /// For tying a shooter down, and against being tied down as one.
    pub pin: f32,
    pub pinned: f32,
    /// How much swipes and falls are feared.
    pub risk: f32,
    /// For each skull that Brandar would keep off in a round.
    pub shelter: f32,
    /// For a glyph that gives the army a die, and for one that gives it range, move or initiative.
    pub dice_glyph: f32,
    pub lesser_glyph: f32,
    /// The share of a figure's worth that standing on a glyph wastes.
    pub post: f32,
    /// The toughness, in attacks, at which a holder is trusted with half of a glyph's value.
    pub sturdy: f32,
    /// The share of a glyph's value that one move towards it earns.
    pub quest: f32,
    /// For a figure on ice or snow as the last round nears, where that decides the game.
    pub ice: f32,
    /// How fast a marker's value fades with each turn that its card needs to reach a fight,
    pub delay: f32,
    /// with each marker already on the card,
    pub repeat: f32,
    /// and with each turn in which the card may be destroyed first.
    pub frailty: f32,
    /// The steps that enemies are expected to come nearer in each turn.
    pub closing: f32,
    /// How much of a shooter's range is expected to be of use, given sight.
    pub sight: f32,
    /// How much more a marker is worth to an engaged figure, and to a shooter.
    pub engaged: f32,
    pub shooter: f32,
    /// For each friend that a marker might bring into a protective aura.
    pub support: f32,
    /// How much of what an attack is worth is judged by its nearest target, not a usual one.
    pub matchup: f32,
    /// What saving the grenades for later is worth.
    pub grenade: f32,
    /// The share of a returned figure's worth that Water Clone is credited with.
    pub clone: f32,
    /// In deploying: for each step nearer the enemy, each level, and each step nearer a squad mate.
    pub deploy_forward: f32,
    pub deploy_height: f32,
    pub deploy_together: f32,
    /// The share of a glyph's value that starting within one move of it earns a card.
    pub deploy_runner: f32,
    /// Whether it may end a move on Brandar, and on any other glyph.
    pub take_brandar: bool,
    pub take_glyphs: bool,
}

impl Default for Weights {
    fn default() -> Self {
        Self {
            kill: 0.14,
            marked: 0.45,
            holder: 0.6,
            hunt: 0.083,
            threat: 0.2,
            idle_threat: 0.34,
            hidden_threat: 0.63,
            wary: 5.0,
            advance: 1.1,
            sheltered_advance: 0.55,
            height: 0.8,
            shooting_height: 3.0,
            aura: 1.0,
            pin: 1.0,
            pinned: 1.4,
            risk: 1.1,
            shelter: 28.0,
            dice_glyph: 16.0,
            lesser_glyph: 4.8,
            post: 0.1,
            sturdy: 0.42,
            impatience: 1.2,
            deploy_runner: 0.11,
            quest: 0.44,
            ice: 16.0,
            delay: 2.6,
            repeat: 0.24,
            frailty: 1.4,
            closing: 0.77,
            sight: 0.8,
            engaged: 0.12,
            shooter: 0.18,
            support: 1.9,
            matchup: 0.46,
            grenade: 7.0,
            clone: 0.94,
            deploy_forward: 0.76,
            deploy_height: 0.89,
            deploy_together: 0.43,
            take_brandar: true,
            take_glyphs: true,
        }
    }
}

impl HeuristicOptions for Weights {
    const STYLES: &'static [(&'static str, &'static str)] = &[
        ("aggressive", "threat=0,risk=0.5,advance=4,sheltered_advance=1"),
        ("careful", "threat=0.8,risk=2,advance=0.8"),
    ];
}
