use serde::{Deserialize, Serialize};

use crate::bots::HeuristicOptions;

/// The heuristic's weights. Worths are roughly in glory. `norn fit configs/slow/valhalla-fit.toml` improves them.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Weights {
    /// The worth of adding a warrior: for each glory,
    pub add_glory: f32,
    /// for each point of strength that the squad gains,
    pub add_strength: f32,
    /// less for each symbol that it shares with one in the squad,
    pub clash: f32,
    /// and more for each symbol that a Warrior of Asgard then covers.
    pub cover: f32,
    /// How fast that fades as the squad's symbols outnumber the dice.
    pub crowding: f32,
    /// The worth of drawing as phase A,
    pub draw: f32,
    /// and of phase B beside a second action.
    pub phase_b: f32,

    /// The part of a warrior's glory that it is worth while it stays in the squad.
    pub in_squad: f32,
    /// What a point of its strength is worth there, to a winning defender who might keep it.
    pub guard: f32,
    /// How keen it is to attack,
    pub attack: f32,
    /// what a lost attack costs,
    pub setback: f32,
    /// and what it costs to leave one's shields behind a weakened squad.
    pub exposure: f32,
    /// The worth of ending the game, for each glory of lead.
    pub ending: f32,
    /// What a rival's glory counts against one's own, shared among the rivals,
    pub spite: f32,
    /// and how that grows with the rival's lead over the table.
    pub envy: f32,
    /// The strength that it reckons for each card in an opponent's hand,
    pub hidden_tactics: f32,
    /// and for each of its own tactics that helps with the dice.
    pub dice_tactics: f32,
    /// The strength that a bystander adds to the attacker's, who chose the battle knowing their own hand.
    pub attacker_knows: f32,
    /// How much it trusts a lesser aim to come off while it rolls for a greater.
    pub fallback: f32,

    /// The worth of a warrior in hand: for any,
    pub keep_warrior: f32,
    /// for each part of the worth of adding it,
    pub keep_fit: f32,
    /// less for each symbol,
    pub keep_symbols: f32,
    /// and fading with the warriors that are there already.
    pub glut: f32,
    /// The worth of a tactic in hand: for each glory,
    pub keep_tactic: f32,
    /// and of a bonus on any card: for each point of strength,
    pub keep_strength: f32,
    pub keep_reroll: f32,
    pub keep_extra_die: f32,
    pub keep_turn_die: f32,
    /// The worth of a Thor card in hand, for each glory,
    pub keep_thor: f32,
    /// and of a Heimdall card.
    pub keep_heimdall: f32,

    /// The part of its worth that it costs to play a tactic early in the game,
    pub hold_tactic: f32,
    /// and a Thor card.
    pub hold_thor: f32,
    /// What it costs to play a Heimdall card.
    pub hold_heimdall: f32,
    /// The turns before its last over which those costs fade.
    pub horizon: f32,
    /// The rounds that it expects each shield of the weakest player to last.
    pub siege: f32,

    pub play_thor: bool,
    pub play_tactics: bool,
    pub play_heimdall: bool,
}

impl Default for Weights {
    fn default() -> Self {
        Self {
            add_glory: 1.8,
            add_strength: 0.24,
            clash: 0.19,
            cover: 0.075,
            crowding: 0.22,
            draw: 0.38,
            phase_b: 4.0,
            in_squad: 0.4,
            guard: 0.27,
            attack: 0.71,
            setback: 0.17,
            exposure: 2.1,
            ending: 0.26,
            spite: 1.2,
            envy: 0.04,
            hidden_tactics: 1.2,
            dice_tactics: 1.6,
            attacker_knows: 0.52,
            fallback: 0.38,
            keep_warrior: 0.38,
            keep_fit: 0.73,
            keep_symbols: 0.65,
            glut: 0.26,
            keep_tactic: 5.7,
            keep_strength: 0.16,
            keep_reroll: 0.26,
            keep_extra_die: 1.1,
            keep_turn_die: 1.6,
            keep_thor: 0.5,
            keep_heimdall: 0.24,
            hold_tactic: 0.77,
            hold_thor: 0.81,
            hold_heimdall: 0.54,
            horizon: 2.4,
            siege: 0.78,
            play_thor: true,
            play_tactics: true,
            play_heimdall: true,
        }
    }
}

impl HeuristicOptions for Weights {
    const STYLES: &'static [(&'static str, &'static str)] = &[
        ("aggressive", "attack=2,setback=0,exposure=0"),
        ("careful", "attack=0.4,setback=3"),
        ("generous", "hold_thor=-1"),
        ("grudging", "hold_thor=1.6"),
    ];
}
