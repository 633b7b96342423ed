//! What wounds, attacks and glyphs are worth to one seat in one position.

use arrayvec::ArrayVec;

use super::precomputed::{Precomputed, Traits};
use super::weights::Weights;
use crate::engine::Seat;
use crate::games::heroscape::board::Table;
use crate::games::heroscape::content::{Ending, Glyph, Kind, MAX_GLYPHS};
use crate::games::heroscape::rules::{Field, FigureId, FigureSet, Unit};

/// The rounds ahead over which a glyph's use is counted.
const HORIZON: u8 = 3;
/// The rounds before the end in which figures make for the ice and snow.
const ENDGAME: u8 = 3;
/// What a card that Mind Shackle takes is worth, in cards destroyed: the enemy loses it and the seat gains it.
const SHACKLED: f32 = 2.0;

/// The chance that a d20 shows `roll` or more.
#[inline]
pub fn chance_of(roll: u8) -> f32 {
    f32::from(21u8.saturating_sub(roll.max(1))) / 20.0
}

/// What harming one figure is worth.
#[derive(Clone, Copy)]
pub struct Stake {
    pub wound: f32,
    pub death: f32,
    pub life: u8,
}

impl Stake {
    #[inline]
    pub fn whole(self) -> f32 {
        self.death + self.wound * f32::from(self.life)
    }
}

pub struct Judge<'a> {
    pub field: Field<'a>,
    pub precomputed: &'a Precomputed,
    pub weights: &'a Weights,
    pub seat: Seat,
    pub enemies: FigureSet,
    /// What each glyph in play is worth to its holder, or if it has none to the seat.
    glyphs: ArrayVec<f32, MAX_GLYPHS>,
    pub holders: FigureSet,
    /// A bit for each glyph that nobody holds.
    pub free_glyphs: u32,
    /// What a figure on ice or snow is worth by now.
    pub ice: f32,
}

impl<'a> Judge<'a> {
    #[inline]
    pub fn new(field: Field<'a>, precomputed: &'a Precomputed, seat: Seat) -> Self {
        let (setup, position, weights) = (&field.game.setup, field.position, &precomputed.weights);
        let rounds_left = setup.rounds + 1 - position.round;
        let is_endgame = matches!(setup.ending, Ending::IceAndSnow { .. }) && rounds_left <= ENDGAME;
        let ice = if is_endgame { weights.ice / f32::from(rounds_left) } else { 0.0 };
        let (enemies, glyphs, holders) = (position.enemies(seat), ArrayVec::new(), FigureSet::NONE);
        let mut judge =
            Self { field, precomputed, weights, seat, enemies, glyphs, holders, free_glyphs: 0, ice };
        for (index, lying) in position.glyphs.iter().enumerate() {
            let holder = position.occupant(lying.space);
            let is_held = holder != FigureId::NOBODY && !lying.removed;
            judge.holders |= FigureSet::only_if(holder, is_held);
            judge.free_glyphs |= u32::from(!is_held & !lying.removed) << index;
            judge
                .glyphs
                .push(judge.lasting_value(lying.glyph, if is_held { position[holder].owner } else { seat }));
        }
        judge
    }

    #[inline]
    pub fn traits(&self, figure: FigureId) -> &'a Traits {
        self.precomputed.traits(self.field.figure(figure).unit)
    }

    /// What is left of a figure's worth.
    #[inline]
    pub fn worth(&self, figure: FigureId) -> f32 {
        let traits = self.traits(figure);
        traits.death + traits.wound * f32::from(self.field.figure(figure).life)
    }

    /// A bit for each glyph that a figure holds.
    #[inline]
    pub fn glyphs_under(&self, figure: FigureId) -> u32 {
        if !self.holders.contains(figure) {
            return 0;
        }
        let (stance, glyphs) = (self.field.figure(figure).stance, self.field.position.glyphs.iter().rev());
        glyphs.fold(0, |bits, lying| bits << 1 | u32::from(stance.covers(lying.space) & !lying.removed))
    }

    /// What the glyphs under a figure are worth.
    #[inline]
    pub fn held_by(&self, figure: FigureId) -> f32 {
        if !self.holders.contains(figure) {
            return 0.0;
        }
        let (stance, glyphs) =
            (self.field.figure(figure).stance, self.field.position.glyphs.iter().zip(&self.glyphs));
        glyphs.filter(|(lying, _)| stance.covers(lying.space)).map(|(_, value)| value).sum()
    }

    #[inline(always)]
    pub fn stake(&self, figure: FigureId) -> Stake {
        let (traits, it) = (self.traits(figure), self.field.figure(figure));
        let marked = 1.0 + self.weights.marked * f32::from(self.field.position.card(it.card).markers.min(2));
        let glyph = self.held_by(figure) * self.weights.holder;
        // Each wound on a holder brings the glyph nearer.
        let wound = traits.wound * marked + if glyph > 0.0 { glyph / f32::from(2 * it.life) } else { 0.0 };
        Stake { wound, death: traits.death * marked + glyph / 2.0, life: it.life }
    }

    /// What an attack of so many dice is expected to be worth.
    #[inline]
    pub fn harm(&self, stake: Stake, attack: u8, defense: u8, dodges: bool) -> f32 {
        let blow = self.precomputed.blows.blow(attack, defense, stake.life, dodges);
        blow.wounds * stake.wound + blow.kills * stake.death
    }

    /// What the attacker is expected to lose to Counter Strike.
    pub fn backlash(&self, figure: FigureId, attack: u8, defense: u8) -> f32 {
        let (wounds, stake) = (self.precomputed.blows.counter(attack, defense), self.stake(figure));
        // The wounds come in lumps, so they kill less often than their mean suggests.
        stake.whole() * wounds / (wounds + f32::from(stake.life))
    }

    pub fn chomp_value(&self, figure: FigureId, target: FigureId) -> f32 {
        let prey = self.field.unit(target);
        let Some(chomp) = self.field.unit(figure).powers.chomp.filter(|_| prey.can_be_chomped()) else {
            return 0.0;
        };
        self.stake(target).whole() * if prey.kind == Kind::Hero { chance_of(chomp.roll) } else { 1.0 }
    }

    pub fn shackle_value(&self, figure: FigureId, target: FigureId) -> f32 {
        let power = self.field.unit(figure).powers.mind_shackle.filter(|_| self.field.unit(target).unique);
        power.map_or(0.0, |power| {
            let card = self.field.position.survivors(self.field.figure(target).card);
            chance_of(power.roll) * SHACKLED * card.iter().map(|figure| self.worth(figure)).sum::<f32>()
        })
    }

    /// What it is worth to `seat` to hold a glyph from now on.
    #[inline]
    fn lasting_value(&self, glyph: Option<Glyph>, seat: Seat) -> f32 {
        let (setup, position, weights) = (&self.field.game.setup, self.field.position, self.weights);
        let plain = |glyph: Glyph| match glyph {
            Glyph::Astrid | Glyph::Gerda => weights.dice_glyph,
            Glyph::Ivor | Glyph::Valda | Glyph::Dagmar => weights.lesser_glyph,
            _ => 0.0,
        };
        match glyph {
            None => weights.lesser_glyph,
            Some(Glyph::Brandar) => {
                let rounds = f32::from((setup.rounds + 1 - position.round).min(HORIZON)) / f32::from(HORIZON);
                let skulls = f32::from(setup.storm.roll) / 20.0 * f32::from(setup.storm.dice) / 2.0;
                let shelter = if setup.brandar.shelters { weights.shelter * skulls * rounds } else { 0.0 };
                if setup.brandar.multiplier <= 1 {
                    return shelter;
                }
                let held = Glyph::ALL.into_iter().filter(|&glyph| position.holds(seat, glyph) > 0);
                let multiplied = held.map(plain).fold(weights.lesser_glyph, |sum, value| sum + value);
                shelter + multiplied * f32::from(setup.brandar.multiplier - 1)
            }
            Some(glyph) => plain(glyph) * f32::from(self.field.multiplier(seat)),
        }
    }

    /// What it is worth for a figure to stand on the glyph with this place, or `None` if the bot may not.
    #[inline]
    pub fn glyph_value(&self, figure: FigureId, index: usize) -> Option<f32> {
        let (glyph, weights) = (self.field.position.glyphs[index].glyph, self.weights);
        let allowed = if glyph == Some(Glyph::Brandar) { weights.take_brandar } else { weights.take_glyphs };
        let traits = self.traits(figure);
        allowed.then(|| match glyph {
            Some(glyph) if glyph.is_used_once() => self.single_use_value(figure, glyph),
            _ => (self.glyphs[index] * traits.steadiness - weights.post * traits.worth.figure).max(0.0),
        })
    }

    #[cold]
    fn single_use_value(&self, figure: FigureId, glyph: Glyph) -> f32 {
        let total = |figures: FigureSet| figures.iter().map(|figure| self.worth(figure)).sum::<f32>();
        match glyph {
            Glyph::Kelda => {
                self.traits(figure).wound
                    * f32::from(self.field.unit(figure).life - self.field.figure(figure).life)
            }
            Glyph::Mitonsoul => {
                (total(self.enemies) - total(self.field.position.army(self.seat))) * chance_of(20)
            }
            _ => self.weights.lesser_glyph / 2.0,
        }
    }

    /// The move that it takes a card's figures to come adjacent: by walker and by target, and the other way round.
    #[inline]
    pub fn approaches(&self, unit: &Unit) -> [&'a Table; 2] {
        let atlas = &self.field.game.atlas;
        let routes = &atlas.routes[unit.gait];
        if unit.powers.flying { [atlas.flight(); 2] } else { [&routes.from, &routes.onto] }
    }

    /// The move that it takes a figure to a glyph, from each space.
    #[inline]
    pub fn way_to_glyph(&self, figure: FigureId, glyph: usize) -> &'a [u8] {
        let (game, unit) = (self.field.game, self.field.unit(figure));
        if unit.powers.flying {
            game.atlas.flight().row(game.glyphs[glyph].space)
        } else {
            self.precomputed.to_glyph(unit.gait, glyph)
        }
    }
}
