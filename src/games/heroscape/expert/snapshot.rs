//! The figures of a position as a compact list, in which a wound is cheap to imagine.

use std::hint::select_unpredictable;
use std::ops::Range;

use arrayvec::ArrayVec;

use super::relief::Relief;
use super::strikes::{StrikeMaps, Strikes};
use crate::engine::{Game, Seat};
use crate::games::heroscape::board::{Space, Table};
use crate::games::heroscape::bots::{Blow, Judge};
use crate::games::heroscape::content::effects::Deed;
use crate::games::heroscape::content::{MAX_CARDS_IN_PLAY, MAX_FIGURES};
use crate::games::heroscape::rules::{Field, FigureId, FigureSet, Orders, Step, TURNS, Unit};

/// The worth of a usual squad figure. Features count worth in these.
pub const USUAL_WORTH: f32 = 25.0;
/// Farther than this, more steps change nothing.
pub const FAR_STEPS: i32 = 40;

/// One figure on the battlefield, with its dice as the rules give them where it stands.
#[derive(Clone, Copy)]
pub struct Fighter<'a> {
    pub id: FigureId,
    pub seat: Seat,
    pub space: Space,
    pub level: u8,
    pub relief: Relief,
    pub height: u8,
    /// 0 once it is imagined destroyed.
    pub life: u8,
    pub attack: u8,
    pub defense: u8,
    pub range: u8,
    pub moves: u8,
    /// Whether ranged attacks cannot target it, and whether one shield blocks them.
    pub needs_adjacency: bool,
    pub dodges: bool,
    /// What each wound on it is worth, and its destruction besides, in usual figures.
    pub wound: f32,
    pub death: f32,
    /// How many normal attacks its turn is worth, with its powers.
    pub attacks: f32,
    /// The hexes from it to each space, and the move that takes it adjacent to each.
    pub hexes: &'a [u8],
    pub approach: &'a [u8],
    /// By space, the least Height that it can see there.
    pub sight: &'a [u8],
    pub strikes: Strikes<'a>,
}

/// The fighters of one card.
#[derive(Clone)]
pub struct Squad {
    pub card: u8,
    pub seat: Seat,
    pub markers: u8,
    /// The turns that it has yet to take in this round, and the chance that it takes its seat's next one. They are
    /// exact where the seat's orders are known, and otherwise what the markers on the card suggest.
    pub turns: f32,
    pub goes_next: f32,
    /// How many of them one marker activates.
    pub activated: u8,
    /// A bit for each squad, by its place, that its markers also give a turn to.
    pub bonds: u64,
    pub fighters: Range<usize>,
}

pub struct Snapshot<'a> {
    pub judge: &'a Judge<'a>,
    /// By space.
    pub relief: &'a [Relief],
    strikes: &'a StrikeMaps,
    /// Seat by seat, and card by card within a seat.
    pub fighters: ArrayVec<Fighter<'a>, MAX_FIGURES>,
    pub squads: ArrayVec<Squad, MAX_CARDS_IN_PLAY>,
    /// By figure, its place among the fighters.
    places: [u8; MAX_FIGURES],
}

impl<'a> Snapshot<'a> {
    #[inline]
    pub fn new(judge: &'a Judge<'a>, relief: &'a [Relief], strikes: &'a StrikeMaps) -> Self {
        Self {
            judge,
            relief,
            strikes,
            fighters: ArrayVec::new(),
            squads: ArrayVec::new(),
            places: [0; MAX_FIGURES],
        }
    }

    /// Lists the figures. It is apart from `new` so that the large lists are never moved.
    pub fn fill(&mut self, orders: impl Fn(Seat) -> Option<Orders>) {
        let (field, position) = (self.judge.field, self.judge.field.position);
        for (card, in_play) in position.numbered_cards() {
            let first = self.fighters.len();
            for figure in position.survivors(card) {
                self.places[figure.index()] = self.fighters.len() as u8;
                self.fighters.push(self.describe(figure));
            }
            if first < self.fighters.len() {
                let (seat, markers, fighters) = (in_play.owner, in_play.markers, first..self.fighters.len());
                let first_hidden = first_hidden_marker(field, seat);
                let (turns, goes_next) = match orders(seat) {
                    Some(orders) => {
                        let own = orders[first_hidden..TURNS.into()]
                            .iter()
                            .map(|&order| f32::from(order == Some(card)));
                        (own.clone().sum(), own.take(1).sum())
                    }
                    None => {
                        let left = (usize::from(TURNS) - first_hidden) as f32;
                        let share = f32::from(markers) / (left + 1.0);
                        (share * left, share * left.min(1.0))
                    }
                };
                self.squads.push(Squad {
                    turns,
                    goes_next,
                    card,
                    seat,
                    markers,
                    bonds: 0,
                    activated: field.game.unit(in_play.unit).figures,
                    fighters,
                });
            }
        }
        if position.powers.triggers != 0 {
            self.add_bonds();
        }
    }

    /// Shares the turns of each card that bonds among the cards that it bonds with.
    fn add_bonds(&mut self) {
        let field = self.judge.field;
        for giver in 0..self.squads.len() {
            let Squad { seat, markers, turns, goes_next, .. } = self.squads[giver];
            let first = |squad: &Squad| self.fighters[squad.fighters.start].id;
            let script = &field.unit(first(&self.squads[giver])).script;
            let mut bonds = 0u64;
            for (power, effect) in script.effects.iter().filter(|(_, effect)| effect.whom.is_none()) {
                let Deed::TakeTurn { with, .. } = effect.steps[0].deed else { continue };
                for (place, other) in self.squads.iter().enumerate() {
                    let is_friend = other.seat == seat && place != giver;
                    bonds |=
                        u64::from(is_friend && script.admits(*power, with, field.figure(first(other)).form))
                            << place;
                }
            }
            self.squads[giver].bonds = bonds;
            let share = 1.0 / bonds.count_ones().max(1) as f32;
            for (_, other) in self.squads.iter_mut().enumerate().filter(|(place, _)| bonds >> place & 1 == 1)
            {
                other.turns += share * turns;
                other.goes_next += share * goes_next;
                other.markers = other.markers.max(markers);
            }
        }
    }

    /// A figure as a fighter. One that is not on the battlefield gets its card's numbers.
    #[inline(always)]
    pub fn describe(&self, id: FigureId) -> Fighter<'a> {
        let (field, traits) = (self.judge.field, self.judge.traits(id));
        let (figure, unit, atlas) = (field.figure(id), field.unit(id), &field.game.atlas);
        let (space, stands) = (figure.stance.0, field.position.standing.contains(id));
        let routes: &'a Table = self.judge.approaches(unit)[0];
        Fighter {
            id,
            seat: figure.owner,
            space,
            level: figure.level,
            relief: self.relief[space.index()],
            height: figure.height,
            life: figure.life,
            attack: if stands { field.base_attack(id) } else { unit.attack },
            defense: if stands { field.base_defense(id) } else { unit.defense },
            range: if stands { self.strikes.range(id) } else { traits.worth.range },
            moves: unit.moves.max(1),
            needs_adjacency: stands && field.is_safe_from_afar(id),
            dodges: unit.powers.stealth_dodge,
            wound: traits.wound / USUAL_WORTH,
            death: traits.death / USUAL_WORTH,
            attacks: traits.worth.punch / traits.worth.blow,
            hexes: atlas.board.range.row(space),
            approach: routes.row(space),
            strikes: self.strikes.of(id),
            sight: atlas.sight.onto(unit.eye, space),
        }
    }

    /// The place among the fighters of a figure that is on the battlefield.
    #[inline]
    pub fn place(&self, figure: FigureId) -> usize {
        self.places[figure.index()].into()
    }

    pub fn places(&self, figures: FigureSet) -> impl Iterator<Item = usize> {
        (figures & self.judge.field.position.standing).iter().map(|figure| self.place(figure))
    }

    /// The exact expectation of one normal attack. `rise` is the attacker's level less the defender's.
    #[inline(always)]
    pub fn blow(&self, attacker: &Fighter<'_>, defender: &Fighter<'_>, rise: i32, from_afar: bool) -> Blow {
        let (attack, defense) = (attacker.attack + u8::from(rise > 0), defender.defense + u8::from(rise < 0));
        self.judge.precomputed.blows.blow(attack, defense, defender.life, from_afar & defender.dodges)
    }
}

/// The first of a seat's markers that has not been revealed, from 0.
#[inline]
fn first_hidden_marker(field: Field<'_>, seat: Seat) -> usize {
    let (position, seats) = (field.position, field.game.seats());
    if matches!(position.step, Step::Mark { .. }) {
        return 0;
    }
    let place = |seat: Seat| (seat.index() + seats - position.first.index()) % seats;
    usize::from((position.marker + u8::from(place(seat) <= place(position.root().0))).min(TURNS))
}

/// Whether a card has an aura, or another power that changes the numbers of others.
#[inline]
pub fn helps(unit: &Unit) -> bool {
    unit.helps_others() || unit.script.gives != 0
}

impl Fighter<'_> {
    #[inline]
    pub fn worth(&self) -> f32 {
        if self.life == 0 { 0.0 } else { self.death + self.wound * f32::from(self.life) }
    }

    #[inline]
    pub fn loss(&self, blow: Blow) -> f32 {
        blow.wounds * self.wound + blow.kills * self.death
    }

    #[inline]
    pub fn shoots(&self) -> bool {
        self.range > 1
    }

    /// Whether it can attack `target` from afar.
    #[inline]
    pub fn can_shoot(&self, target: &Fighter<'_>) -> bool {
        self.shoots() & !target.needs_adjacency
    }

    /// The level that it could attack `target` from after one move, plus 1, or 0 if it cannot.
    #[inline(always)]
    pub fn strike_on(&self, target: &Target) -> u8 {
        select_unpredictable(target.needs_adjacency, self.strikes.by_hand, self.strikes.at_range)
            [target.space.index()]
    }

    /// About the move that it needs to attack `target`, and the hexes to it. One in range but out of sight takes half a move.
    #[inline(always)]
    pub fn steps_and_hexes(&self, target: &Target) -> (i32, i32) {
        let at = target.space.index();
        let (hexes, walk) = (i32::from(self.hexes[at]), i32::from(self.approach[at]));
        let walk = select_unpredictable((hexes == 1) & (walk <= 1), 0, walk);
        if !self.shoots() {
            return (walk, hexes);
        }
        let hidden = i32::from(self.sight[at] > target.height) * i32::from(self.moves / 2);
        (
            select_unpredictable(
                target.needs_adjacency,
                walk,
                (hexes - i32::from(self.range)).max(0) + hidden,
            ),
            hexes,
        )
    }
}

/// The little that it takes to find how far off a fighter is.
pub struct Target {
    /// Its place among the fighters.
    pub place: u8,
    pub level: u8,
    space: Space,
    height: u8,
    needs_adjacency: bool,
}

impl Target {
    #[inline]
    pub fn of(place: u8, &Fighter { space, level, height, needs_adjacency, .. }: &Fighter<'_>) -> Self {
        Self { place, level, space, height, needs_adjacency }
    }
}

/// The sum of the largest few of some numbers: what one marker can do with a card that has more figures than it activates.
pub struct Largest {
    kept: [f32; 8],
    room: usize,
}

impl Largest {
    #[inline]
    pub fn new(room: u8) -> Self {
        Self { kept: [0.0; 8], room: usize::from(room).min(8) }
    }

    #[inline]
    pub fn add(&mut self, mut number: f32) {
        for kept in &mut self.kept[..self.room] {
            (*kept, number) = (greater(*kept, number), lesser(*kept, number));
        }
    }

    #[inline]
    pub fn sum(&self) -> f32 {
        self.kept[..self.room].iter().sum()
    }
}

/// `f32::max` and `f32::min`, without their slow care for numbers that are not numbers.
#[inline(always)]
pub fn greater(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

#[inline(always)]
pub fn lesser(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}

/// 1 at no distance, a half at one move, and less beyond.
#[inline]
pub fn nearness(steps: i32, moves: u8) -> f32 {
    f32::from(moves) / (steps + i32::from(moves)) as f32
}
