//! Builds small positions. Hexes are `(column, row)`, and figures are named by where they stand.

use std::rc::Rc;

use super::*;
use crate::engine::Winners;
use crate::games::heroscape::board::Space;
use crate::games::heroscape::content::{Army, Card, CardId, Setup, Side};
use crate::games::heroscape::map::{
    Floor, GlyphFace, GlyphSpot, Hex, Ladder, Map, Obstacle, ObstacleKind, Wall, WallKind,
};
use crate::input::Settings;
use crate::stats::Estimate;

pub type At = (i16, i16);

const RUIN_HEIGHT: u8 = 6;

fn hex((column, row): At) -> Hex {
    Hex::new(column, row)
}

/// Asserts that `hits` of `tries` agree with a chance.
#[track_caller]
pub fn assert_rate(hits: usize, tries: usize, exact: f64) {
    crate::testing::assert_agrees(
        Estimate::wilson(hits as f64 / tries as f64, tries as f64, tries as u64),
        exact,
    );
}

#[derive(Clone)]
pub struct Arena {
    pub setup: Setup,
    /// Each card's seat, and the hexes of its living figures.
    cards: Vec<(usize, CardId, Vec<At>)>,
}

impl Arena {
    /// Grass on level 1, with the rules of a skirmish.
    pub fn flat(columns: i16, rows: i16) -> Self {
        thread_local!(static SKIRMISH: Setup = Setup::from_settings(&Settings::of(&[])).unwrap());
        let hexes = (0..rows).flat_map(|row| (0..columns).map(move |column| Hex::new(column, row)));
        let floors = hexes.map(|at| Floor { at, level: 1, base: 0, terrain: Terrain::Grass, obstacle: None });
        let map = Map { floors: floors.collect(), ..Map::default() };
        Self { setup: Setup { map, ..SKIRMISH.with(Setup::clone) }, cards: Vec::new() }
    }

    /// One row of hexes with these levels.
    pub fn row(levels: &[u8]) -> Self {
        (0..).zip(levels).fold(Self::flat(levels.len() as i16, 1), |arena, (column, &level)| {
            arena.level((column, 0), level)
        })
    }

    fn floor(mut self, at: At, change: impl FnOnce(&mut Floor)) -> Self {
        change(self.setup.map.floors.iter_mut().find(|floor| floor.at == hex(at)).unwrap());
        self
    }

    pub fn level(self, at: At, level: u8) -> Self {
        self.floor(at, |floor| floor.level = level)
    }

    pub fn terrain(self, terrain: Terrain, hexes: &[At]) -> Self {
        hexes.iter().fold(self, |arena, &at| arena.floor(at, |floor| floor.terrain = terrain.clone()))
    }

    pub fn glacier(self, at: At, mountain: u16, peak: u8) -> Self {
        self.floor(at, |floor| {
            floor.obstacle = Some(Obstacle { kind: ObstacleKind::Glacier(mountain), peak })
        })
    }

    pub fn gap(mut self, at: At) -> Self {
        self.setup.map.floors.retain(|floor| floor.at != hex(at));
        self
    }

    /// A second floor, one tile thick, whose underside is on `base`.
    pub fn roof(mut self, at: At, base: u8) -> Self {
        let floors = &mut self.setup.map.floors;
        floors.push(Floor { at: hex(at), level: base + 1, base, terrain: Terrain::Rock, obstacle: None });
        floors.sort_by_key(Floor::spot);
        self
    }

    pub fn ruin(mut self, one: At, other: At) -> Self {
        self.setup.map.walls.push(Wall {
            between: [hex(one), hex(other)],
            base: 1,
            height: RUIN_HEIGHT,
            kind: WallKind::Ruin,
        });
        self
    }

    pub fn obstacle(self, at: At, kind: ObstacleKind, peak: u8) -> Self {
        self.floor(at, |floor| floor.obstacle = Some(Obstacle { kind, peak }))
    }

    /// A wall that the first hex holds.
    pub fn wall(mut self, kind: WallKind, inside: At, outside: At) -> Self {
        let base = self.setup.map.floors_at(hex(inside))[0].level;
        self.setup.map.walls.push(Wall {
            between: [hex(inside), hex(outside)],
            base,
            height: kind.height(),
            kind,
        });
        self
    }

    /// A ladder that leans to the east.
    pub fn ladder(mut self, at: At, rungs: u8) -> Self {
        let foot = self.setup.map.floors_at(hex(at))[0].spot();
        self.setup.map.ladders.push(Ladder { foot, side: 0, rungs });
        self
    }

    pub fn glyph(self, at: At, glyph: Glyph) -> Self {
        self.glyph_face(at, GlyphFace::Up(glyph))
    }

    pub fn glyph_face(mut self, at: At, face: GlyphFace) -> Self {
        let spot = self.setup.map.floors.iter().find(|floor| floor.at == hex(at)).unwrap().spot();
        self.setup.glyphs.push(GlyphSpot { spot, face });
        self
    }

    pub fn rules(mut self, change: impl FnOnce(&mut Setup)) -> Self {
        change(&mut self.setup);
        self
    }

    pub fn id(&self, name: &str) -> CardId {
        let find = |test: &dyn Fn(&Card) -> bool| self.setup.cards.iter().position(test);
        find(&|card| card.name == name).or_else(|| find(&|card| card.name.contains(name))).unwrap() as CardId
    }

    pub fn alter(mut self, name: &str, change: impl FnOnce(&mut Card)) -> Self {
        let id = self.id(name);
        change(&mut self.setup.cards[usize::from(id)]);
        self
    }

    /// Gives a seat, counted from 1, a card. A two-hex figure takes two of `hexes`. With none, the card waits.
    pub fn with(mut self, seat: usize, name: &str, hexes: &[At]) -> Self {
        self.cards.push((seat - 1, self.id(name), hexes.to_vec()));
        self
    }

    /// The rules, with each seat's cards as its army and the whole map as its start zone.
    pub fn game(&self) -> Heroscape {
        let mut setup = self.setup.clone();
        let zone: Vec<_> =
            setup.map.floors.iter().filter(|floor| floor.obstacle.is_none()).map(Floor::spot).collect();
        let seats = self.cards.iter().map(|card| card.0 + 1).fold(2, usize::max);
        let side = |seat: usize| {
            let mut cards: Vec<CardId> =
                self.cards.iter().filter(|card| card.0 == seat).map(|card| card.1).collect();
            cards.extend(cards.is_empty().then(|| self.id("Finn")));
            Side { points: 0, army: Army::Typed(cards), requires: Vec::new(), zone: zone.clone() }
        };
        setup.sides = (0..seats).map(side).collect();
        Heroscape::new(setup).unwrap()
    }

    /// The first round, with the figures in place and no turn begun.
    pub fn bout(&self) -> TestGame {
        let game = Rc::new(self.game());
        let mut bout =
            TestGame { state: game.blank(Luck::of_game(1, 0)), game: game.clone(), events: Vec::new() };
        for (index, (seat, id, hexes)) in (0..).zip(&self.cards) {
            let unit = game.unit(*id);
            let copies = (hexes.len() / usize::from(unit.hexes)).div_ceil(unit.figures.into()).max(1);
            bout.play(|play| play.enlist(Seat::new(*seat), *id, copies as u8));
            let mut stances = hexes.chunks(unit.hexes.into());
            for figure in bout.state.position.card(index).figures.iter().filter(|_| !hexes.is_empty()) {
                match stances
                    .next()
                    .map(|ends| Stance::across(bout.space(ends[0]), bout.space(ends[ends.len() - 1])))
                {
                    Some(on) => bout.play(|play| play.arrive(figure, on, Event::RoundBegan)),
                    None => bout.state.position.waiting -= FigureSet::only(figure),
                }
            }
        }
        bout.state.position.round = 1;
        bout.events.clear();
        bout
    }

    /// The turn of the card whose figure stands on `at`, with that figure about to move.
    pub fn turn(&self, at: At) -> TestGame {
        self.bout().turn(at)
    }
}

#[derive(Clone)]
pub struct TestGame {
    pub game: Rc<Heroscape>,
    pub state: State,
    pub events: Vec<Event>,
}

impl Observer<Heroscape> for Vec<Event> {
    fn event(&mut self, _: &Heroscape, _: &State, event: Event) {
        self.push(event);
    }
}

impl TestGame {
    /// A whole game from its start.
    pub fn start(game: &Rc<Heroscape>, seed: u64) -> Self {
        let mut events = Vec::new();
        Self { state: game.start(Luck::of_game(seed, 0), &mut events), game: game.clone(), events }
    }

    pub fn play(&mut self, change: impl FnOnce(&mut Play<'_, Vec<Event>>)) {
        change(&mut Play {
            game: &self.game,
            state: &mut self.state,
            observer: &mut self.events,
            fallen: false,
        });
    }

    pub fn field(&self) -> Field<'_> {
        self.game.field(&self.state.position)
    }

    /// The lowest space of a hex.
    pub fn space(&self, at: At) -> Space {
        self.game.atlas.board.spaces().find(|&space| self.game.atlas.board.hex(space) == hex(at)).unwrap()
    }

    pub fn hex_of(&self, space: Space) -> At {
        let hex = self.game.atlas.board.hex(space);
        (hex.column, hex.row)
    }

    #[track_caller]
    pub fn at(&self, at: At) -> FigureId {
        let figure = self.state.position.occupant(self.space(at));
        assert_ne!(figure, FigureId::NOBODY, "nobody stands on {at:?}");
        figure
    }

    pub fn is_free(&self, at: At) -> bool {
        self.state.position.occupant(self.space(at)) == FigureId::NOBODY
    }

    pub fn life(&self, at: At) -> u8 {
        if self.is_free(at) { 0 } else { self.state.position[self.at(at)].life }
    }

    pub fn with_life(mut self, at: At, life: u8) -> Self {
        let figure = self.at(at);
        self.state.position[figure].life = life;
        self
    }

    /// Plays on from a step, as far as a decision.
    pub fn from(mut self, step: Step) -> Self {
        self.state.position.step = step;
        self.play(|play| play.advance());
        self
    }

    /// Puts every marker on the card whose figure stands on `at`, and reveals the first.
    pub fn reveal(mut self, at: At) -> Self {
        let Figure { card, owner, .. } = self.state.position[self.at(at)];
        self.state.orders[owner.index()] = [Some(card); 4];
        self.state.position.cards[usize::from(card)].markers = 4;
        (self.state.position.seat, self.state.position.marker) = (owner, 0);
        self.from(Step::BeginTurn)
    }

    pub fn turn(self, at: At) -> Self {
        let figure = self.at(at);
        let bout = self.reveal(at);
        if bout.step() == Step::Activate { bout.act(Action::Activate { figure }) } else { bout }
    }

    pub fn step(&self) -> Step {
        self.state.position.step
    }

    pub fn deciding(&self) -> usize {
        let Status::Deciding(seat) = self.game.status(&self.state) else { panic!("the game is over") };
        seat.number()
    }

    /// The numbers of the seats that have won, or none if the game goes on.
    pub fn winners(&self) -> Vec<usize> {
        let winners = if let Status::Over(winners) = self.game.status(&self.state) {
            winners
        } else {
            Winners::default()
        };
        winners.seats().map(Seat::number).collect()
    }

    pub fn legal(&self) -> Vec<Action> {
        let mut legal = Vec::new();
        self.game.legal_actions(&self.state, &mut legal);
        legal
    }

    #[track_caller]
    pub fn act(mut self, action: Action) -> Self {
        assert!(self.legal().contains(&action), "{action:?} is not legal at {:?}", self.step());
        self.game.apply(&mut self.state, action, &mut self.events);
        self
    }

    /// Takes the first legal action, which passes where it can, until `enough` or the end.
    pub fn idle_until(mut self, enough: impl Fn(&Self) -> bool) -> Self {
        while self.winners().is_empty() && !enough(&self) {
            let first = self.legal()[0];
            self = self.act(first);
        }
        self
    }

    /// Leaves the rest of the card's figures where they are.
    pub fn stay(self) -> Self {
        self.idle_until(|bout| !matches!(bout.step(), Step::Activate | Step::Move { .. }))
    }

    /// The move that ends on these hexes.
    pub fn move_over(&self, ends: [At; 2]) -> Option<Action> {
        let wanted = Stance::across(self.space(ends[0]), self.space(ends[1]));
        self.legal().into_iter().find(|action| matches!(*action, Action::Move { to, .. } if to == wanted))
    }

    /// The dice that the move to a hex draws, if it is in reach.
    pub fn risk(&self, to: At) -> Option<u8> {
        self.move_over([to; 2]).map(|action| if let Action::Move { risk, .. } = action { risk } else { 0 })
    }

    #[track_caller]
    pub fn go(self, to: At) -> Self {
        let action = self.move_over([to; 2]).expect("the hex is in reach");
        self.act(action)
    }

    /// The columns in which the moving figure can end, in order.
    pub fn columns(&self) -> Vec<i16> {
        let stances = self
            .legal()
            .into_iter()
            .filter_map(|a| if let Action::Move { to, .. } = a { Some(to) } else { None });
        let mut columns: Vec<i16> =
            stances.flat_map(Stance::spaces).map(|space| self.hex_of(space).0).collect();
        columns.sort_unstable();
        columns.dedup();
        columns
    }

    pub fn attack_of(&self, from: At, to: At) -> Action {
        Action::Attack { figure: self.at(from), target: self.at(to) }
    }

    pub fn can_attack(&self, from: At, to: At) -> bool {
        self.clone().stay().legal().contains(&self.attack_of(from, to))
    }

    #[track_caller]
    pub fn attack(self, from: At, to: At) -> Self {
        let action = self.attack_of(from, to);
        self.stay().idle_until(|bout| bout.step() == Step::Attack).act(action)
    }

    /// The target, the two rolls and the wounds of each attack so far.
    pub fn attacks(&self) -> Vec<(FigureId, Roll, Roll, u8)> {
        let attack = |event: &Event| match *event {
            Event::Attacked { target, attack, defense, wounds, .. } => {
                Some((target, attack, defense, wounds))
            }
            _ => None,
        };
        self.events.iter().filter_map(attack).collect()
    }

    /// The attack dice and the defense dice of a normal attack, on a turn of its own.
    #[track_caller]
    pub fn dice(&self, from: At, to: At) -> (u8, u8) {
        let (_, attack, defense, _) = *self.clone().turn(from).attack(from, to).attacks().last().unwrap();
        (attack.dice, defense.dice)
    }

    /// The same position with other luck, again and again.
    pub fn tries(&self, count: usize) -> impl Iterator<Item = Self> {
        (0..count as u64).map(|index| {
            let (mut bout, luck) = (self.clone(), Luck::of_game(2, index));
            (bout.state.luck, bout.state.dice) = (luck, luck.stream([0]));
            bout
        })
    }

    /// Asserts the chance that `happens` over many tries.
    #[track_caller]
    pub fn assert_chance(&self, exact: f64, happens: impl Fn(Self) -> bool) {
        assert_rate(self.tries(6_000).map(happens).filter(|&happened| happened).count(), 6_000, exact);
    }
}
