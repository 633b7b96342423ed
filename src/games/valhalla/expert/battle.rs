//! One side's half of a battle: what its dice can still come to, and whether to stop, roll on or play a tactic.

use arrayvec::ArrayVec;

use super::choices::{forecast, hidden_strength};
use super::{BoardSummary, Scene};
use crate::games::valhalla::bots::{Opposition, Scout, Sums, nearest, step_toward};
use crate::games::valhalla::cards::{Card, Change, Kind, Moment};
use crate::games::valhalla::dice::Dice;
use crate::games::valhalla::need::Need;
use crate::games::valhalla::odds::{Chances, Shortfall};
use crate::games::valhalla::rules::{Action, Aid, Role};
use crate::games::valhalla::squad::Warriors;
use crate::learn::features;

/// Of more ways to activate warriors than this, which takes several Warriors of Asgard, the rest are not looked at.
const MOST_WAYS: usize = 48;
/// For the first guess and for picking among aims, in glory: what winning is worth besides the warriors that it sends,
/// and what a tactic is worth in hand while there is time.
const PRIZE: f32 = 6.0;
const HELD_TACTIC: f32 = 2.5;

features! {
    /// One step, with the plan that it is part of.
    pub struct RollFeatures {
        guess,
        stops,
        rolls,
        plays,
        /// The chance to win with no further tactic, and with all those in hand.
        odds,
        odds_with_tactics,
        /// The glory of warriors that it expects to send in each case.
        glory,
        glory_with_tactics,
        /// The glory of the tactics on the table that it expects to score.
        tactic_glory,
        /// The odds, by how far ahead the opponent is, by what a win would give the opponent, and by the lead that the
        /// seat would have if the attacker took a last shield.
        odds_against_leader,
        odds_against_glory,
        odds_of_ending,
        /// The chance that the roll comes off.
        chance,
        /// The tactic: its effects, what it adds to the odds, and whether it would leave the win certain.
        card_strength,
        card_dice,
        card_cards,
        card_swing,
        is_safe,
        /// Whether the dice are not yet what it wants, so that a tactic of strength could wait.
        is_early,
        defends,
        /// The odds, by the glory of the tactics that it would still hold, and by the opponent's cards.
        odds_with_hand,
        odds_against_cards,
    }
}

/// Some warriors that the side could activate.
#[derive(Clone, Copy)]
struct Way {
    warriors: Warriors,
    need: Need,
    strength: i32,
    glory: f32,
}

/// What rolling for one way comes to.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    chance: f32,
    /// The chance to win, and the glory that it then sends times that chance.
    pub odds: f32,
    pub glory: f32,
    shortfall: Shortfall,
    spare: u8,
}

impl Outcome {
    #[inline]
    fn worth(&self) -> f32 {
        PRIZE * self.odds + self.glory
    }
}

/// The side that is rolling, and what it is up against.
pub struct Roller {
    ways: ArrayVec<Way, MOST_WAYS>,
    sums: Sums,
    opposition: Opposition,
    chances: &'static Chances,
    /// Whether it wins even with nobody activated.
    is_unopposed: bool,
    /// The glory that the opponent would send.
    foe_glory: f32,
}

impl Roller {
    /// `foe_cards` is the size of the opponent's hand, and `more_dice` the most that tactics could add.
    #[inline]
    pub fn new(table: &BoardSummary<'_>, scout: &mut Scout, foe_cards: usize, more_dice: u8) -> Self {
        let (game, board, role) = (table.game, table.board, table.board.battle.rolling);
        let (own, foe, stance, squad) =
            (&board.battle[role], &board.battle[role.other()], board.stance(role), board.squad(role));
        let sums = Sums::of(squad, &game.cards, |card| {
            let [own, theirs] = game.outward_strength(board, stance, card);
            own - theirs
        });
        let mut ways = ArrayVec::new();
        squad.ways(&game.cards, own.aid.dice() + more_dice, own.aid.chooses_symbol, |warriors, need| {
            let [strength, glory] = sums.0[warriors.index()];
            let _ = ways.try_push(Way { warriors, need, strength: strength.into(), glory: glory.into() });
        });
        let (opposition, foe_glory) = match role {
            _ if board.is_ragnarok => (Opposition::Known(i32::MIN), 0.0),
            Role::Attacker => {
                let (defender, edge) = forecast(table, scout, stance.opposite(), foe.aid);
                let (edge, hidden) = (edge - f32::from(own.aid.strength), hidden_strength(foe_cards));
                (
                    scout.against(&defender, [edge, edge + hidden, edge + 2.0 * hidden].map(nearest)),
                    defender.glory,
                )
            }
            Role::Defender => {
                let needed = i32::from(game.strength_to_hold(foe)) - i32::from(own.aid.strength);
                (Opposition::Known(needed), board[foe.seat].squad.glory(foe.activated, &game.cards).into())
            }
        };
        let is_unopposed = role == Role::Defender && game.strength_to_hold(foe) == 0;
        Self { ways, sums, opposition, chances: scout.chances, is_unopposed, foe_glory }
    }

    /// What stopping comes to, with `boost` more strength.
    #[inline]
    fn on_stopping(&self, warriors: Warriors, boost: i32) -> Outcome {
        let [strength, glory] = self.sums.0[warriors.index()];
        let odds = if warriors == Warriors::NONE {
            self.is_unopposed.into()
        } else {
            self.opposition.odds(i32::from(strength) + boost)
        };
        Outcome { chance: 1.0, odds, glory: odds * f32::from(glory), ..Outcome::default() }
    }

    /// The best way to play on from `dice` under each of `boosts`. With `must_roll`, ways that the dice meet are left out.
    #[inline]
    pub fn best<const N: usize>(
        &self,
        dice: Dice,
        aid: Aid,
        more_dice: u8,
        boosts: [i32; N],
        must_roll: bool,
    ) -> [Outcome; N] {
        let (page, count, mut best) =
            (self.chances.after_rolling(aid), dice.count() + more_dice, [Outcome::default(); N]);
        let ways = self.ways.iter().filter(|way| way.need.dice() <= count);
        let ways: ArrayVec<_, MOST_WAYS> = ways.map(|way| (way, Shortfall::of(way.need, dice))).collect();
        let met: ArrayVec<_, MOST_WAYS> =
            ways.iter().filter(|(_, shortfall)| shortfall.count() == 0).map(|&(way, _)| way).collect();
        for &(way, shortfall) in &ways {
            let (missing, spare) = (shortfall.count(), count - shortfall.keep.count());
            let needs_roll = missing > aid.die_turns;
            let price = u8::from((aid.free_rerolls == 0) & needs_roll);
            if (missing + price > spare) | (needs_roll & aid.cannot_reroll) | (must_roll & (missing == 0)) {
                continue;
            }
            let chance = if needs_roll { page.chance(self.chances.gap(shortfall), spare) } else { 1.0 };
            // The dice that it keeps may activate some of the same warriors whatever the roll brings.
            let kept = met.iter().filter(|met| met.warriors.index() & !way.warriors.index() == 0);
            let fallback = kept.max_by_key(|met| met.strength);
            for (best, boost) in best.iter_mut().zip(boosts) {
                let odds = chance * self.opposition.odds(way.strength + boost);
                let mut outcome = Outcome { chance, odds, glory: odds * way.glory, shortfall, spare };
                if let Some(fallback) = fallback {
                    let odds = (1.0 - chance) * self.opposition.odds(fallback.strength + boost);
                    (outcome.odds, outcome.glory) =
                        (outcome.odds + odds, outcome.glory + odds * fallback.glory);
                }
                if outcome.worth() > best.worth() {
                    *best = outcome;
                }
            }
        }
        best
    }
}

/// A step with what it leads to: with no further tactic, and with all those in hand.
struct Plan {
    plain: Outcome,
    boosted: Outcome,
    card: Option<Card>,
}

impl Scene<'_> {
    /// Offers each step that is worth a look, perhaps more than once.
    #[inline]
    pub fn roll_features(
        &self,
        scout: &mut Scout,
        legal: &[Action],
        mut offer: impl FnMut(Action, RollFeatures),
    ) {
        let (game, board, role) = (self.table.game, self.table.board, self.table.board.battle.rolling);
        let (side, foe) = (&board.battle[role], board.battle[role.other()].seat);
        let roller = Roller::new(
            &self.table,
            scout,
            self.view.hand_size(foe),
            self.hand.aid.extra_dice.clamp(0, 3) as u8,
        );
        let gains = |card| game.gains(board, board.stance(role), card, Moment::Used);
        let strength = |card| {
            let [own, theirs] = gains(card);
            i32::from(own[Change::Strength] - theirs[Change::Strength])
        };
        let tactics = self.view.hand().of(Kind::Tactic);
        let reserve: i32 = tactics.iter().map(|&card| strength(card).max(0)).sum();

        let mut stop = (Warriors::NONE, Outcome { odds: -1.0, ..Outcome::default() });
        let stops = legal.iter().map_while(|&action| {
            if let Action::Activate { warriors } = action { Some(warriors) } else { None }
        });
        for warriors in stops.clone() {
            let (plain, boosted) = (roller.on_stopping(warriors, 0), roller.on_stopping(warriors, reserve));
            stop = if boosted.worth() + plain.worth() > stop.1.worth() + roller.on_stopping(stop.0, 0).worth()
            {
                (warriors, boosted)
            } else {
                stop
            };
        }
        let [aim, boosted_aim] = roller.best(side.dice, side.aid, 0, [0, reserve], true);
        let now = roller.on_stopping(stop.0, 0);
        let describe = |plan: Plan| self.plan_features(&roller, &plan, now.odds.max(aim.odds));
        // It never gives up a battle that it has yet to lose while a roll could still win it.
        let is_hopeless = now.odds == 0.0 && aim.odds > 0.0;
        for warriors in stops.filter(|_| !is_hopeless) {
            let plain = roller.on_stopping(warriors, 0);
            offer(
                Action::Activate { warriors },
                RollFeatures { stops: 1.0, ..describe(Plan { plain, boosted: plain, card: None }) },
            );
        }
        let same_aim = aim.shortfall.keep == boosted_aim.shortfall.keep && aim.chance > 0.0;
        for (aim, plain) in
            [(aim, aim), (boosted_aim, Outcome::default())].into_iter().take(if same_aim { 1 } else { 2 })
        {
            if aim.chance > 0.0 {
                let plan = Plan { plain, boosted: if same_aim { boosted_aim } else { aim }, card: None };
                offer(
                    step_toward(game, side, aim.shortfall, aim.spare),
                    RollFeatures { rolls: 1.0, ..describe(plan) },
                );
            }
        }
        let every_aid = tactics.iter().fold(side.aid, |aid, &card| aid.with(gains(card)[0]));
        let every_die = every_aid.dice().saturating_sub(side.aid.dice());
        let [with_every_tactic] = if self.hand.tactic_dice > 0.0 {
            roller.best(side.dice, every_aid, every_die, [reserve], true)
        } else {
            Default::default()
        };
        for &action in legal {
            let Action::Tactic { card } = action else { continue };
            let (boost, aid) = (strength(card), side.aid.with(gains(card)[0]));
            let (boosts, more_dice) =
                ([boost, reserve + boost.min(0)], aid.dice().saturating_sub(side.aid.dice()));
            let stopping = boosts.map(|boost| roller.on_stopping(stop.0, boost));
            let changes_dice = more_dice > 0
                || aid.free_rerolls > side.aid.free_rerolls
                || aid.die_turns > side.aid.die_turns;
            let rolling = if changes_dice {
                let [plain, boosted] = roller.best(side.dice, aid, more_dice, boosts, true);
                [plain, if with_every_tactic.worth() > boosted.worth() { with_every_tactic } else { boosted }]
            } else {
                Default::default()
            };
            let [plain, boosted] = [0, 1]
                .map(|i| if rolling[i].worth() > stopping[i].worth() { rolling[i] } else { stopping[i] });
            // A card that cannot help to win, and gives nothing else, is only thrown away.
            if boosted.odds > 0.0 || self.traits[card.index()].cards > 0.0 {
                let is_early = f32::from(!changes_dice && boosted_aim.worth() > boosted.worth());
                offer(
                    action,
                    RollFeatures {
                        plays: 1.0,
                        is_early,
                        ..describe(Plan { plain, boosted, card: Some(card) })
                    },
                );
            }
        }
    }

    /// `odds_now` is its chance to win without any tactic.
    #[inline]
    fn plan_features(
        &self,
        roller: &Roller,
        Plan { plain, boosted, card }: &Plan,
        odds_now: f32,
    ) -> RollFeatures {
        let (board, role, clock) = (self.table.board, self.table.board.battle.rolling, self.table.clock);
        let (own, foe) =
            (&self.standings[self.seat.index()], &self.standings[board.battle[role.other()].seat.index()]);
        let played =
            board.battle.tactics.iter().filter(|(side, _)| *side == role).map(|&(_, card)| card).chain(*card);
        let tactic_glory: f32 = played.map(|card| self.traits[card.index()].glory).sum();
        let traits = card.map(|card| self.traits[card.index()]).unwrap_or_default();
        let (odds, defends) = ((plain.odds + boosted.odds) / 2.0, f32::from(role == Role::Defender));
        let is_last_shield =
            board[board.battle[Role::Defender].seat].shields == 1 && board.turns_left.is_none();
        let held = HELD_TACTIC * (clock.rounds_left / 2.0).min(1.0);
        let worth = plain.worth().max(boosted.worth() - 1.5 * held * boosted.odds) + odds * tactic_glory;
        RollFeatures {
            guess: worth - f32::from(card.is_some()) * held - 4.0,
            odds: 4.0 * plain.odds - 2.0,
            odds_with_tactics: 4.0 * boosted.odds - 2.0,
            glory: plain.glory / 1.5,
            glory_with_tactics: boosted.glory / 1.5,
            tactic_glory: odds * tactic_glory,
            odds_against_leader: odds
                * ((foe.glory + foe.prospect - own.glory - own.prospect) / 4.0).clamp(-3.0, 3.0),
            odds_against_glory: odds * roller.foe_glory / 2.0,
            odds_of_ending: f32::from(is_last_shield)
                * (1.0 - 2.0 * defends)
                * odds
                * (self.lead / 3.0).clamp(-3.0, 3.0),
            chance: 2.0 * plain.chance.max(boosted.chance) - 2.0,
            card_strength: traits.strength / 2.0,
            card_dice: traits.dice / 2.0,
            card_cards: traits.cards,
            card_swing: f32::from(card.is_some()) * 4.0 * (plain.odds - odds_now),
            odds_with_hand: f32::from(card.is_some() || plain.chance < 1.0)
                * boosted.odds
                * (self.hand.tactic_glory - traits.glory)
                / 2.0,
            odds_against_cards: odds
                * (self.view.hand_size(board.battle[role.other()].seat).min(12) as f32 / 3.0 - 2.0),
            is_safe: f32::from(card.is_some() && plain.odds > 0.95),
            defends,
            ..Default::default()
        }
    }
}
