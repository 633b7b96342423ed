//! Which card to keep, what to do with a turn, whom to support and whom to send.

use super::Scene;
use super::position::Standing;
use super::traits::{Traits, with_aids};
use crate::engine::Seat;
use crate::games::valhalla::bots::{Prospect, Scout};
use crate::games::valhalla::cards::{Card, Kind, Moment};
use crate::games::valhalla::rules::{Action, Aid, Phase, Role, Stance};
use crate::games::valhalla::squad::{LARGEST_SQUAD, Squad, Warriors};
use crate::learn::features;

/// The strength that each card in a rival's hand is taken to be good for, up to a hand of seven.
const HIDDEN_STRENGTH: f32 = 0.7;

features! {
    /// A card to keep, draft or discard.
    pub struct CardFeatures {
        guess,
        is_warrior,
        is_tactic,
        is_thor,
        is_heimdall,
        /// A warrior's numbers, and what it would add to the present squad.
        warrior_glory,
        warrior_strength,
        symbols,
        ease,
        prospect_gain,
        power_gain,
        /// Whether it beats every warrior in hand, and whether it could be added along with one of them.
        beats_hand,
        pairs,
        /// Any other card's glory, and what its effects give.
        glory,
        strength,
        dice,
        cards,
        helps_equals,
        /// What a warrior would add to a roll with all the hand's tactics, or a tactic to the squad's roll.
        aided_prospect_gain,
    }
}

features! {
    /// Adding a warrior, attacking, drawing or passing.
    pub struct TurnFeatures {
        guess,
        adds,
        attacks,
        draws,
        /// The warrior that is added, and the best that could be added after it.
        glory,
        strength,
        symbols,
        prospect_gain,
        power_gain,
        companion,
        /// The chance to win the battle without its tactics and with them, and the glory that it expects by the latter.
        odds,
        odds_with_tactics,
        gain,
        /// The glory that it expects the defender to send.
        concedes,
        /// The part of the squad that a win would leave.
        remainder,
        /// The defender: its standing against the attacker's and against the best rival's, its cards, shields and turns.
        target_lead,
        target_is_leader,
        target_cards,
        target_shields,
        target_has_turn,
        /// How many more warriors the attacker has, which decides whom Thor may help.
        outnumbers,
        /// The chance that the attack brings on the last round, and that by the lead that it would then have.
        ends_game,
        ends_ahead,
        /// Whether this turn would empty the deck, and how early the seat's last turn is then likely to come.
        empties_deck,
        ends_early,
        ends_first,
        /// With all its tactics played: the glory that a warrior adds to a roll, and an attack's odds and glory.
        aided_prospect_gain,
        aided_odds,
        aided_gain,
        /// The glory of its tactics, by those odds.
        tactic_gain,
    }
}

features! {
    /// One Thor card for one side, or passing.
    pub struct SupportFeatures {
        guess,
        plays,
        for_attacker,
        /// The chance that the side wins with the card, the glory that this is expected to score, and the change in that chance.
        odds,
        gain,
        swing,
        glory,
        cards,
        helps_equals,
        /// The swing, by how far each side is ahead of the giver, and by what each would gain.
        swing_to_leader,
        swing_from_leader,
        swing_of_glory,
        /// The change in the chance that the battle brings on the last round, by the giver's lead.
        swing_of_ending,
        side_cards,
        foe_cards,
    }
}

features! {
    /// The warriors that a winning defender sends.
    pub struct SendFeatures {
        guess,
        glory,
        warriors,
        /// The squad that is left.
        prospect,
        power,
        is_empty,
    }
}

#[inline]
pub fn hidden_strength(cards: usize) -> f32 {
    HIDDEN_STRENGTH * cards.min(7) as f32
}

/// One side's prospect in a battle, and its strength from elsewhere than its hand.
#[inline]
pub fn forecast(
    scene: &super::BoardSummary<'_>,
    scout: &mut Scout,
    stance: Stance,
    aid: Aid,
) -> (Prospect, f32) {
    let prospect = scout.prospect(&scene.board[stance.seat].squad, aid, &scene.game.cards);
    (prospect, f32::from(aid.strength) + prospect.feud(scene.game, scene.board, stance))
}

impl Scene<'_> {
    fn own(&self) -> &Standing {
        &self.standings[self.seat.index()]
    }

    /// The expected glory and strength of a roll with `squad`.
    #[inline]
    fn outlook(&self, scout: &mut Scout, squad: &Squad) -> (f32, f32) {
        let prospect = scout.prospect(squad, Aid::default(), &self.table.game.cards);
        (prospect.glory, scout.mean_strength(&prospect))
    }

    /// What `card` adds to those two, in place of `leaving`.
    #[inline]
    fn gains_of_adding(&self, scout: &mut Scout, card: Card, leaving: Warriors) -> (f32, f32) {
        let (cards, mut squad) = (&self.table.game.cards, self.table.board[self.seat].squad);
        if leaving != Warriors::NONE {
            squad = squad.without(leaving, cards);
        }
        if squad.len() >= LARGEST_SQUAD - usize::from(self.table.board.helped != Some(self.seat)) {
            return (0.0, 0.0);
        }
        squad.add(card, cards);
        let (glory, power) = self.outlook(scout, &squad);
        ((glory - self.own().prospect) / 1.5, (power - self.own().power) / 2.0)
    }

    /// What one more card adds to the glory of a roll in which all the hand's tactics are played.
    #[inline]
    fn aided_prospect_gain(&self, scout: &mut Scout, card: Card) -> f32 {
        let (cards, traits) = (&self.table.game.cards, &self.traits[card.index()]);
        let (before, mut squad) = (self.table.board[self.seat].squad, self.table.board[self.seat].squad);
        let aid = with_aids(self.hand.aid, traits.aids);
        if traits.warrior > 0.0 && squad.len() < LARGEST_SQUAD - 1 {
            squad.add(card, cards);
        } else if aid == self.hand.aid {
            return 0.0;
        }
        (scout.prospect(&squad, aid, cards).glory - scout.prospect(&before, self.hand.aid, cards).glory) / 1.5
    }

    /// The glory of the best other warrior in hand that could be added in the same turn as `card`.
    #[inline]
    fn companion(&self, card: Card) -> f32 {
        let most = f32::from(self.table.game.adding_limits(self.table.board, self.seat).1)
            - self.traits[card.index()].symbols;
        let others = self.view.hand().of(Kind::Warrior).iter().filter(|&&other| other != card);
        let fitting = others.map(|other| &self.traits[other.index()]).filter(|other| other.symbols <= most);
        fitting.fold(0.0, |best, other| other.glory.max(best))
    }

    #[inline]
    pub fn card_features(&self, scout: &mut Scout, card: Card) -> CardFeatures {
        let Traits {
            warrior,
            tactic,
            thor,
            heimdall,
            glory,
            strength,
            dice,
            cards,
            aids: _,
            symbols,
            ease,
            helps_equals,
        } = self.traits[card.index()];
        let plain = CardFeatures {
            is_tactic: tactic,
            aided_prospect_gain: self.aided_prospect_gain(scout, card),
            is_thor: thor,
            is_heimdall: heimdall,
            dice: dice / 2.0,
            cards,
            ..Default::default()
        };
        if warrior == 0.0 {
            return CardFeatures { glory, strength: strength / 2.0, helps_equals, ..plain };
        }
        let (prospect_gain, power_gain) = self.gains_of_adding(scout, card, Warriors::NONE);
        CardFeatures {
            is_warrior: 1.0,
            warrior_glory: glory / 1.5 - 1.5,
            warrior_strength: strength / 2.0 - 2.0,
            symbols: symbols - 2.0,
            ease: 4.0 * ease - 3.0,
            prospect_gain,
            power_gain,
            beats_hand: (ease * glory - self.hand.best_warrior).clamp(-2.0, 2.0) / 1.5,
            pairs: self.companion(card) / 2.0,
            ..plain
        }
    }

    #[inline]
    pub fn turn_features(&self, scout: &mut Scout, action: Action, is_first: bool) -> TurnFeatures {
        let (table, features) = (&self.table, self.action_features(scout, action, is_first));
        if table.board.turns_left.is_some() {
            return features;
        }
        let drawn = if action == Action::Draw { table.game.cards_drawn(Phase::A) } else { 0 };
        let (turns, place) = (table.turns_to_empty_deck(drawn), table.place_in_last_round(self.seat, drawn));
        // The nearer the end, the surer the count.
        let sureness = 3.0 / (3.0 + turns as f32);
        TurnFeatures {
            empties_deck: f32::from(turns == 0),
            ends_early: 2.0 * sureness * (1.0 - 2.0 * place as f32 / (table.game.players - 1) as f32),
            ends_first: 2.0 * sureness * f32::from(place == 0),
            ..features
        }
    }

    #[inline]
    fn action_features(&self, scout: &mut Scout, action: Action, is_first: bool) -> TurnFeatures {
        let (card, leaving) = match action {
            Action::Add { card } => (card, Warriors::NONE),
            Action::Replace { card, leaving } => (card, leaving),
            Action::Attack { defender } => return self.attack_features(scout, defender),
            _ => return TurnFeatures { draws: f32::from(action == Action::Draw), ..Default::default() },
        };
        let (traits, (prospect_gain, power_gain)) =
            (&self.traits[card.index()], self.gains_of_adding(scout, card, leaving));
        TurnFeatures {
            adds: 1.0,
            aided_prospect_gain: self.aided_prospect_gain(scout, card),
            glory: traits.glory / 1.5 - 1.5,
            strength: traits.strength / 2.0 - 2.0,
            symbols: traits.symbols - 2.0,
            prospect_gain,
            power_gain,
            companion: f32::from(is_first && self.own().squad_size < 3.0) * self.companion(card) / 2.0,
            ..Default::default()
        }
    }

    #[inline]
    fn attack_features(&self, scout: &mut Scout, defender: Seat) -> TurnFeatures {
        let (game, board) = (self.table.game, self.table.board);
        let stance = Stance { seat: self.seat, foe: defender, role: Role::Attacker };
        let [(own, own_edge), (theirs, their_edge)] = [stance, stance.opposite()]
            .map(|side| forecast(&self.table, scout, side, game.opening_aid(board, side)));
        let (cards, target) = (self.view.hand_size(defender), &self.standings[defender.index()]);
        let edge = own_edge - their_edge - hidden_strength(cards);
        let [odds, with_tactics] =
            [edge, edge + self.hand.tactic_edge()].map(|edge| scout.odds(&own, &theirs, edge));
        let Aid { extra_dice, free_rerolls, die_turns, .. } = self.hand.aid;
        let aid = with_aids(game.opening_aid(board, stance), [extra_dice as u8, free_rerolls, die_turns]);
        let aided = scout.prospect(&board[self.seat].squad, aid, &game.cards);
        let aided_odds = scout.odds(&aided, &theirs, edge + self.hand.tactic_strength);
        let shield = f32::from(game.rules.captured_shield_glory);
        let ends_game = f32::from(target.shields == 1.0 && board.turns_left.is_none()) * with_tactics;
        let target_lead = target.glory + target.prospect - self.own().glory - self.own().prospect;
        TurnFeatures {
            attacks: 1.0,
            aided_odds: 4.0 * aided_odds - 2.5,
            aided_gain: aided_odds * (aided.glory + shield) / 4.0,
            tactic_gain: aided_odds * self.hand.tactic_glory / 3.0,
            odds: 4.0 * odds - 2.0,
            odds_with_tactics: 4.0 * with_tactics - 2.5,
            gain: with_tactics * (own.glory + shield) / 3.0,
            concedes: (1.0 - with_tactics) * theirs.glory / 1.5,
            remainder: (self.own().squad_glory - own.glory) / 3.0,
            target_lead: target_lead * self.table.clock.sharpness / 3.0,
            target_is_leader: f32::from(target_lead + self.lead > -0.01),
            target_cards: cards.min(9) as f32 / 2.0 - 2.0,
            target_shields: target.shields - 2.5,
            target_has_turn: f32::from(self.has_turn_to_come(defender)),
            outnumbers: f32::from(game.has_thor())
                * (self.own().squad_size - target.squad_size).clamp(-1.0, 1.0),
            ends_game: 2.0 * ends_game,
            ends_ahead: ends_game * ((self.lead + shield) / 4.0).clamp(-3.0, 3.0),
            ..Default::default()
        }
    }

    /// The attacker's chance as a bystander sees it, and the glory that each side would send.
    fn bystanders_odds(&self, scout: &mut Scout, aids: [Aid; 2], cards_ahead: f32) -> (f32, [f32; 2]) {
        let board = self.table.board;
        let [(first, first_edge), (second, second_edge)] =
            Role::BOTH.map(|role| forecast(&self.table, scout, board.stance(role), aids[role as usize]));
        let [own, theirs] = board.battle.sides.map(|side| hidden_strength(self.view.hand_size(side.seat)));
        // The attacker chose this battle knowing its own hand.
        let edge = first_edge - second_edge + own - theirs + cards_ahead + 1.0;
        (scout.odds(&first, &second, edge), [first.glory, second.glory])
    }

    pub fn support_features(&self, scout: &mut Scout, card: Card, side: Role) -> SupportFeatures {
        let (game, board, traits) = (self.table.game, self.table.board, &self.traits[card.index()]);
        let (mut aids, sign) =
            (board.battle.sides.map(|side| side.aid), if side == Role::Attacker { 1.0 } else { -1.0 });
        let (before, glories) = self.bystanders_odds(scout, aids, 0.0);
        for (role, gain) in
            [side, side.other()].into_iter().zip(game.gains(board, board.stance(side), card, Moment::Used))
        {
            aids[role as usize] = aids[role as usize].with(gain);
        }
        let (after, _) = self.bystanders_odds(scout, aids, sign * traits.cards);
        let (odds, swing) = (0.5 + sign * (after - 0.5), 5.0 * sign * (after - before));
        let [helped, foe] = [side, side.other()].map(|role| board.battle[role].seat);
        let ahead = |seat: Seat| {
            let theirs = &self.standings[seat.index()];
            ((theirs.glory + theirs.prospect - self.own().glory - self.own().prospect) / 6.0).clamp(-2.0, 2.0)
        };
        let may_end = board[board.battle[Role::Defender].seat].shields == 1 && board.turns_left.is_none();
        SupportFeatures {
            plays: 1.0,
            for_attacker: sign,
            odds: 4.0 * odds - 2.0,
            gain: odds * traits.glory,
            swing,
            glory: traits.glory / 2.0,
            cards: traits.cards,
            helps_equals: traits.helps_equals,
            swing_to_leader: swing * ahead(helped),
            swing_from_leader: swing * ahead(foe),
            swing_of_glory: swing * (glories[side as usize] - glories[side.other() as usize]) / 3.0,
            swing_of_ending: f32::from(may_end) * sign * swing * (self.lead / 6.0).clamp(-2.0, 2.0),
            side_cards: self.view.hand_size(helped).min(9) as f32 / 2.0 - 2.0,
            foe_cards: self.view.hand_size(foe).min(9) as f32 / 2.0 - 2.0,
            ..Default::default()
        }
    }

    pub fn send_features(&self, scout: &mut Scout, warriors: Warriors) -> SendFeatures {
        let (cards, squad) = (&self.table.game.cards, &self.table.board[self.seat].squad);
        let rest = squad.without(warriors, cards);
        let (prospect, power) = self.outlook(scout, &rest);
        SendFeatures {
            glory: f32::from(squad.glory(warriors, cards)) / 2.0,
            warriors: warriors.places().count() as f32,
            prospect: prospect / 2.0,
            power: power / 3.0,
            is_empty: f32::from(rest.is_empty()),
            ..Default::default()
        }
    }
}
