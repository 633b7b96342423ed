use std::sync::Arc;

use super::combat::IVOR_RANGE;
use super::effects::{Script, forms};
use super::unit::build;
use super::{Field, GlyphInPlay, Position, Unit};
use crate::games::heroscape::board::{Atlas, Needs, Space, SpaceSet};
use crate::games::heroscape::content::effects::{Deed, Stat, Test, Traits};
use crate::games::heroscape::content::{Army, Card, CardId, Glyph, Ice, Setup, Snow, Tundra};
use crate::games::heroscape::map::{GlyphFace, Spot};
use crate::input::BadInput;

/// Nothing reaches farther than this, whatever the glyphs add up to.
const LONGEST_REACH: u32 = 200;

/// Heroscape's rules for one setup.
#[derive(Debug)]
pub struct Heroscape {
    pub setup: Setup,
    pub atlas: Arc<Atlas>,
    /// The cards that can come into play.
    pub roster: Vec<CardId>,
    /// Each seat's start zone, in order.
    pub zones: Vec<Vec<Space>>,
    pub(super) zone_sets: Vec<SpaceSet>,
    pub glyphs: Vec<GlyphInPlay>,
    pub(super) may_have_kelda: bool,
    /// The figures and the different cards that a random army has room for.
    pub(super) random_room: [usize; 2],
    /// Every card, and then the other forms that powers can give it.
    units: Vec<Unit>,
    pub(super) guises: Vec<Vec<String>>,
}

impl Heroscape {
    pub fn new(setup: Setup) -> Result<Self, BadInput> {
        let roster = roster(&setup);
        let cards: Vec<&Card> = roster.iter().map(|&card| &setup.cards[usize::from(card)]).collect();
        let (forms, guises) = forms(&setup.cards, &roster, false);
        let can_play = |form: usize| roster.binary_search(&((form % setup.cards.len()) as CardId)).is_ok();
        let in_play = || forms.iter().enumerate().filter(|(form, _)| can_play(*form)).map(|(_, card)| card);
        let master = setup.rules.tundra == Tundra::Master;
        let atlas = Atlas::shared(Needs {
            map: setup.map.clone(),
            heavy_snow: master && setup.snow == Snow::Heavy,
            slippery_ice: master && setup.ice == Ice::Slippery,
            fly_over_glaciers: setup.rules.fly_over_glaciers,
            terrain: setup.rules.terrain,
            heights: distinct(cards.iter().map(|card| card.height)),
            builds: distinct(in_play().map(build)),
            reach: longest_reach(&setup, &cards).max(written_reach(&cards)),
        })?;
        let find = |spot: Spot| {
            let problem = || format!("there is no space at {} on level {}", spot.at, spot.level);
            atlas
                .board
                .find(spot)
                .ok_or_else(|| BadInput::new(problem(), "Check the start zones and the glyphs."))
        };
        let mut glyphs = Vec::new();
        for lying in &setup.glyphs {
            let glyph = match lying.face {
                GlyphFace::Up(glyph) => Some(glyph),
                GlyphFace::Down => None,
                GlyphFace::Other(_) => continue,
            };
            glyphs.push(GlyphInPlay { space: find(lying.spot)?, glyph, removed: false });
        }
        let mut zones = Vec::new();
        for side in &setup.sides {
            let mut zone = side.zone.iter().map(|&spot| find(spot)).collect::<Result<Vec<_>, _>>()?;
            // No glyph is turned up or used before the game begins.
            zone.retain(|&space| {
                glyphs.iter().all(|g| g.space != space || g.glyph.is_some_and(|g| !g.is_used_once()))
            });
            zone.retain(|&space| !atlas.board.is_lava(space));
            zone.sort();
            zone.dedup();
            zones.push(zone);
        }
        let needs = &atlas.needs;
        let is_written = cards.iter().any(|card| !card.powers.written.is_empty());
        let traits =
            |(form, card)| if is_written && can_play(form) { Traits::of(card) } else { Traits::default() };
        let traits: Vec<Traits> = forms.iter().enumerate().map(traits).collect();
        let units = forms.iter().enumerate().map(|(form, card)| {
            let (powers, others) =
                if can_play(form) { (&card.powers.written[..], &forms[..]) } else { (&[][..], &[][..]) };
            Unit::new(card, others, &needs.builds, &needs.heights, Script::new(powers, &traits, &atlas.board))
        });
        let mut game = Self {
            units: units.collect(),
            guises,
            may_have_kelda: glyphs.iter().any(|lying| lying.glyph.is_none_or(|glyph| glyph == Glyph::Kelda)),
            random_room: [0; 2],
            zone_sets: zones.iter().map(|zone| zone.iter().copied().collect()).collect(),
            setup,
            atlas,
            roster,
            zones,
            glyphs,
        };
        game.random_room = game.room_for_random_armies();
        game.find_partners();
        Ok(game)
    }

    fn find_partners(&mut self) {
        let names = |one: CardId, other: CardId| {
            self.unit(one).script.goes_with(other) || self.unit(one).enhances[usize::from(other)]
        };
        // A power that names half the cards, as by their size, makes no partners.
        let named = |one| self.roster.iter().filter(|&&other| names(one, other)).count();
        let choosy: Vec<CardId> =
            self.roster.iter().copied().filter(|&one| named(one) * 5 <= self.roster.len().max(20)).collect();
        let picks = |one, other| choosy.binary_search(&one).is_ok() && names(one, other);
        let found = self.roster.iter().map(|&one| {
            let others = self.roster.iter().copied();
            let is_namesake =
                |&other: &CardId| other != one && self.unit(other).person() == self.unit(one).person();
            (
                others.clone().filter(|&other| picks(one, other) || picks(other, one)).collect(),
                { others }.find(is_namesake),
            )
        });
        for (&card, found) in self.roster.iter().zip(found.collect::<Vec<_>>()) {
            let unit = &mut self.units[usize::from(card)];
            (unit.partners, unit.namesake) = found;
        }
    }

    #[inline]
    pub fn unit(&self, card: CardId) -> &Unit {
        &self.units[usize::from(card)]
    }

    #[inline]
    pub fn field<'a>(&'a self, position: &'a Position) -> Field<'a> {
        Field { game: self, position }
    }
}

fn roster(setup: &Setup) -> Vec<CardId> {
    let lists = setup.sides.iter().flat_map(|side| match &side.army {
        Army::Typed(cards) => [cards, cards],
        Army::Random | Army::Best(_) | Army::Drafted => [&side.requires, &setup.pool],
    });
    let mut roster = distinct(lists.flatten().copied());
    roster.sort_unstable();
    roster
}

fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.fold(Vec::new(), |mut kept, item| {
        if !kept.contains(&item) {
            kept.push(item);
        }
        kept
    })
}

/// How far sight must be worked out.
fn longest_reach(setup: &Setup, cards: &[&Card]) -> u8 {
    let may_be_ivor = |face: &GlyphFace| matches!(face, GlyphFace::Down | GlyphFace::Up(Glyph::Ivor));
    let ivors = setup.glyphs.iter().filter(|lying| may_be_ivor(&lying.face)).count() as u32;
    let ivor = ivors * u32::from(setup.brandar.multiplier.max(1)) * u32::from(IVOR_RANGE);
    let reaches = cards.iter().map(|card| {
        let enhancements = cards.iter().filter_map(|giver| {
            let power = giver.powers.enhancement.as_ref().filter(|power| super::unit::is_for(power, card))?;
            // Mind Shackle can gather every seat's unique card, and a figure has at most eight neighbours.
            let givers = if giver.unique { setup.sides.len() as u32 * u32::from(giver.figures) } else { 8 };
            Some(givers * u32::from(power.range))
        });
        let normal = u32::from(card.range) + ivor + enhancements.sum::<u32>();
        let powers = &card.powers;
        let special =
            [powers.explosion, powers.fire_line, powers.protective_aura].map(|p| p.map_or(0, |p| p.range));
        let special = special.into_iter().chain(powers.grenade.map(|power| power.range));
        special.map(u32::from).fold(normal, u32::max)
    });
    // Range is counted between the nearer ends of two-hex figures, and sight between any.
    (reaches.max().unwrap_or(0) + 2).min(LONGEST_REACH) as u8
}

/// The same for written powers. Any that looks for a figure, or adds to a range, may look across the whole map.
fn written_reach(cards: &[&Card]) -> u8 {
    let mut rules = cards.iter().flat_map(|card| &card.powers.written).map(|power| &power.rule);
    let looks = rules.any(|rule| {
        let steps = || rule.effects.iter().flat_map(|effect| &effect.steps);
        rule.filters.iter().flatten().any(|test| matches!(test.1, Test::InSight(_)))
            || rule.passives.iter().any(|passive| passive.stat == Stat::Range)
            || steps().any(|step| {
                matches!(step.deed, Deed::Boost { stat: Stat::Range, .. } | Deed::Place(..) | Deed::Strike)
            })
    });
    if looks { LONGEST_REACH as u8 } else { 0 }
}
