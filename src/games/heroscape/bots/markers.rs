//! What an order marker is worth on each card.

use arrayvec::ArrayVec;

use super::judge::{Judge, chance_of};
use super::plans::Outlook;
use crate::games::heroscape::content::effects::{Condition, Deed, Trigger, Whom};
use crate::games::heroscape::content::{MAX_CARDS_IN_PLAY, MAX_FIGURES, MAX_SQUAD};
use crate::games::heroscape::rules::{FigureId, FigureSet, Orders};

/// All that a seat's three markers have in common. It is worked out for the first, and kept for the others.
pub struct Briefing {
    /// Of the position that it describes.
    fingerprint: u64,
    figures: [FigureBrief; MAX_FIGURES],
    cards: [CardBrief; MAX_CARDS_IN_PLAY],
}

#[derive(Clone, Copy, Default)]
struct FigureBrief {
    outlook: Outlook,
    /// While no glyph is spoken for.
    errand: Errand,
}

#[derive(Clone, Copy, Default)]
struct Errand {
    value: f32,
    /// The bit of the glyph that it makes for, and the same if one move gets there.
    glyph: u32,
    reached: u32,
}

#[derive(Clone, Copy, Default)]
struct CardBrief {
    toughness: f32,
    /// What Water Clone would return, and what bringing an aura up to the fight is worth.
    clones: f32,
    support: f32,
}

impl Briefing {
    pub fn new() -> Self {
        Self { fingerprint: 0, figures: [FigureBrief::default(); _], cards: [CardBrief::default(); _] }
    }

    /// Gives the worth of the next marker on a card.
    pub fn markers<'a>(&'a mut self, judge: &'a Judge<'_>, orders: &'a Orders) -> impl Fn(u8) -> f32 {
        self.update(judge);
        // The glyphs that the markers already placed are expected to take.
        let taken = orders.iter().flatten().fold(0, |taken, &card| {
            let survivors = judge.field.position.survivors(card).iter();
            survivors.fold(taken, |all, figure| all | self.errand(judge, figure, taken).reached)
        });
        move |card| self.marker_value(judge, card, orders, taken)
    }

    fn update(&mut self, judge: &Judge<'_>) {
        let (position, fingerprint) = (judge.field.position, fingerprint(judge));
        if std::mem::replace(&mut self.fingerprint, fingerprint) == fingerprint {
            return;
        }
        for figure in position.army(judge.seat) {
            self.figures[figure.index()] =
                FigureBrief { outlook: judge.outlook(figure), errand: errand(judge, figure, 0) };
        }
        for (card, _) in position.numbered_cards().filter(|(_, card)| card.owner == judge.seat) {
            self.cards[usize::from(card)] = card_brief(judge, card);
        }
    }

    #[inline]
    fn errand(&self, judge: &Judge<'_>, figure: FigureId, taken: u32) -> Errand {
        let first_choice = self.figures[figure.index()].errand;
        if first_choice.glyph & taken == 0 { first_choice } else { errand(judge, figure, taken) }
    }

    #[inline]
    fn marker_value(&self, judge: &Judge<'_>, card: u8, orders: &Orders, taken: u32) -> f32 {
        let (position, weights, brief) = (judge.field.position, judge.weights, self.cards[usize::from(card)]);
        let activated = judge.field.game.unit(position.card(card).unit).figures;
        let turns = orders.iter().flatten().count() as u8;
        let moves = orders.iter().filter(|&&order| order == Some(card)).count() as u8;
        let (mut best, mut errand) = (ArrayVec::<f32, { MAX_SQUAD as usize }>::new(), 0.0f32);
        for figure in position.survivors(card) {
            let prospect = self.figures[figure.index()].outlook.prospect(weights, moves, turns);
            errand = errand.max(self.errand(judge, figure, taken).value);
            if best.len() < usize::from(activated) {
                best.push(prospect);
            } else if let Some(least) = best.iter_mut().min_by(|a, b| a.total_cmp(b)) {
                *least = least.max(prospect);
            }
        }
        let value =
            (best.iter().sum::<f32>() + errand).max(brief.clones) + brief.support * f32::from(moves == 0);
        let value = self.with_bonds(judge, card, value, [moves, turns]);
        // The card may be gone, or its best chances used, before a later marker is revealed.
        let frailty = weights.frailty * f32::from(turns) / brief.toughness.max(1.0);
        value / (1.0 + weights.repeat * f32::from(moves) + frailty)
    }

    /// The worth of a card's turn together with the turns that it gives to others, or gives way to.
    #[inline]
    fn with_bonds(&self, judge: &Judge<'_>, card: u8, own: f32, [moves, turns]: [u8; 2]) -> f32 {
        let field = judge.field;
        let Some(figure) = field.position.survivors(card).first() else { return own };
        let mut value = own;
        for (place, (_, effect)) in (0..).zip(&field.unit(figure).script.effects) {
            let (with, most) = match effect.steps[0].deed {
                Deed::TakeTurn { with, times, .. } => (with, times),
                Deed::Move { whom: Whom::Each(with), .. } if effect.trigger == Trigger::BeforeTurn => {
                    (with, 1)
                }
                _ => continue,
            };
            if effect
                .conditions
                .iter()
                .any(|it| matches!(*it, Condition::Marker(marker) if marker != turns + 1))
            {
                continue;
            }
            let query = field.query(field.run_of(figure, place, None).scene);
            let mut others =
                (query.figures(with) & field.position.army(judge.seat)) - FigureSet::only(figure);
            let prospect = |other: FigureId| {
                let squad = field
                    .position
                    .survivors(field.figure(other).card)
                    .len()
                    .min(field.unit(other).figures.into());
                self.figures[other.index()].outlook.prospect(judge.weights, moves, turns) * squad as f32
            };
            let mut bonded = 0.0;
            for _ in 0..most {
                let Some(best) = others.iter().max_by(|&a, &b| prospect(a).total_cmp(&prospect(b))) else {
                    break;
                };
                bonded += prospect(best).max(0.0);
                others -= FigureSet::only(best);
            }
            let is_instead = effect.steps.iter().any(|step| step.deed == Deed::EndTurn);
            value = value.max(if is_instead { bonded } else { own + bonded });
        }
        value
    }
}

fn errand(judge: &Judge<'_>, figure: FigureId, taken: u32) -> Errand {
    let Some(goal) = judge.goal(figure, taken) else { return Errand::default() };
    let (glyph, at) = (goal.glyph.map_or(0, |index| 1 << index), judge.field.figure(figure).stance.0);
    let is_near = goal.steps[at.index()] <= judge.field.unit(figure).moves;
    Errand { value: judge.gain(figure, goal), glyph, reached: glyph * u32::from(is_near) }
}

fn card_brief(judge: &Judge<'_>, card: u8) -> CardBrief {
    let (field, position, weights) = (judge.field, judge.field.position, judge.weights);
    let survivors = position.survivors(card);
    let Some(first) = survivors.first() else { return CardBrief::default() };
    let (unit, worth) = (field.unit(first), judge.traits(first).worth);
    let lives: f32 = survivors.iter().map(|figure| f32::from(position[figure].life)).sum();
    let clones = unit.powers.water_clone.map_or(f32::MIN, |power| {
        let rolls = survivors.len().min(2 * position.destroyed(card).len());
        chance_of(power.roll) * rolls as f32 * weights.clone * worth.figure
    });
    let uncovered = unit.powers.protective_aura.map_or(0, |aura| {
        let friends = judge.in_the_fight(position.army(judge.seat));
        friends.those(|friend| field.distance(first, friend) > aura.range).len()
    });
    CardBrief {
        toughness: worth.toughness * lives / f32::from(unit.life),
        clones,
        support: weights.support * uncovered as f32,
    }
}

/// Search and forks ask about positions in any order, so a briefing must tell whether it is still good.
fn fingerprint(judge: &Judge<'_>) -> u64 {
    let position = judge.field.position;
    let figures = (position.standing | position.waiting).iter().map(|figure| {
        let it = position[figure];
        let [lead, tail] = [it.stance.0, it.stance.1].map(|space| space.index() as u64);
        let is_standing = u8::from(position.standing.contains(figure));
        lead << 48
            | tail << 32
            | u64::from(u32::from_le_bytes([figure.index() as u8, it.card, it.life, is_standing]))
    });
    let cards = position.cards.iter().map(|card| {
        u64::from(u32::from_le_bytes([
            card.tokens,
            card.owner.index() as u8,
            card.attack,
            card.figures.len() as u8,
        ])) << 16
            | u64::from(card.unit)
    });
    let glyphs = (position.glyphs.iter())
        .map(|lying| lying.glyph.map_or(0, |glyph| glyph as u64 + 1) << 1 | u64::from(lying.removed));
    let mix = |hash: u64, word: u64| (hash ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    let start = mix(1, u64::from(position.round) << 8 | judge.seat.index() as u64);
    glyphs.fold(cards.fold(figures.fold(start, mix), mix), mix)
}
