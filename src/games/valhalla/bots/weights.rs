use serde::{Deserialize, Serialize};

use crate::bots::HeuristicOptions;

/// The heuristic's weights. Worths are in glory. `norn fit configs/slow/valhalla-fit.toml` improves them.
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
            add_glory: 0.5,
            add_strength: 0.25,
            clash: 0.15,
            cover: 0.4,
            crowding: 0.15,
            draw: 0.8,
            phase_b: 1.3,
            in_squad: 0.5,
            guard: 0.2,
            attack: 1.0,
            setback: 0.3,
            exposure: 1.5,
            ending: 0.3,
            spite: 1.0,
            envy: 0.05,
            hidden_tactics: 0.3,
            dice_tactics: 1.5,
            attacker_knows: 1.0,
            fallback: 0.7,
            keep_warrior: 0.53,
            keep_fit: 1.0,
            keep_symbols: 0.76,
            glut: 0.3,
            keep_tactic: 1.7,
            keep_strength: 0.25,
            keep_reroll: 0.4,
            keep_extra_die: 0.6,
            keep_turn_die: 0.8,
            keep_thor: 0.41,
            keep_heimdall: 0.5,
            hold_tactic: 1.0,
            hold_thor: 0.68,
            hold_heimdall: 0.3,
            horizon: 3.0,
            siege: 1.5,
            play_thor: true,
            play_tactics: true,
            play_heimdall: true,
        }
    }
}

impl HeuristicOptions for Weights {
    const STYLES: &'static [(&'static str, &'static str)] = &[
        ("aggressive", "attack=2,setback=0,exposure=0"),
        ("careful", "attack=0.7,setback=3"),
        ("generous", "hold_thor=-1"),
        ("grudging", "hold_thor=1.4"),
    ];
}
