//! Bringing armies, and putting them on the battlefield.

use arrayvec::ArrayVec;

use super::dice::{self, Purpose};
use super::{
    Action, Arrival, CardInPlay, Event, Field, Figure, FigureId, FigureSet, Heroscape, Play, Power, RollOff,
    Step, Style,
};
use crate::engine::{Game, Luck, Observer, Seat, Stream};
use crate::games::heroscape::board::{Space, SpaceSet, Stance};
use crate::games::heroscape::content::effects::Trigger;
use crate::games::heroscape::content::{
    Army, CardId, MAX_ARMY_CARDS, MAX_CARDS, MAX_CARDS_IN_PLAY, MAX_FIGURES, footprint,
};

/// A pool of more cards than this is drawn from as players would.
const LARGE_POOL: usize = 60;

/// An army's different cards, each with its copies.
#[derive(Default)]
pub(super) struct Roster(ArrayVec<(CardId, u8), MAX_ARMY_CARDS>);

impl Roster {
    fn of(game: &Heroscape, cards: impl IntoIterator<Item = CardId>) -> Self {
        let mut roster = Self::default();
        cards.into_iter().for_each(|card| roster.add(game, card));
        roster
    }

    fn add(&mut self, game: &Heroscape, card: CardId) {
        match self.0.iter_mut().find(|entry| entry.0 == card && !game.unit(card).uncommon) {
            Some((_, copies)) => *copies += 1,
            None => self.0.push((card, 1)),
        }
    }

    pub fn cards(self) -> impl Iterator<Item = CardId> {
        self.0.into_iter().flat_map(|(card, copies)| std::iter::repeat_n(card, copies.into()))
    }

    fn total(&self, each: impl Fn(CardId) -> usize) -> usize {
        self.0.iter().map(|&(card, copies)| each(card) * usize::from(copies)).sum()
    }
}

impl Heroscape {
    /// The figures and the different cards that each random army has room for, beside the typed ones.
    pub(super) fn room_for_random_armies(&self) -> [usize; 2] {
        let typed = self.setup.sides.iter().filter_map(|side| match &side.army {
            Army::Typed(cards) => Some(Roster::of(self, cards.iter().copied())),
            Army::Random | Army::Best(_) | Army::Drafted => None,
        });
        let (mut room, mut random) = ([MAX_FIGURES, MAX_CARDS_IN_PLAY], self.seats());
        for roster in typed {
            room[0] -= roster.total(|card| self.unit(card).figures.into());
            room[1] -= roster.0.len();
            random -= 1;
        }
        [room[0] / random.max(1), (room[1] / random.max(1)).min(MAX_ARMY_CARDS)]
    }

    /// The army that the study gives a seat in one game.
    fn own_army(&self, seat: Seat, luck: Luck) -> Roster {
        let drawn_for = if self.setup.mirror { Seat::default() } else { seat };
        let mut stream = Purpose::Army.stream(luck, drawn_for, 0);
        match &self.setup.sides[seat.index()].army {
            Army::Typed(cards) => Roster::of(self, cards.iter().copied()),
            Army::Random | Army::Drafted => self.random_army(seat, None, &mut stream),
            Army::Best(mix) => match mix.draw(&mut stream) {
                Some(army) => Roster::of(self, army.iter().map(|&card| card as CardId)),
                None => self.random_army(seat, None, &mut stream),
            },
        }
    }

    /// In a small pool each card that fits is as likely as another. In a large one that would never give the armies
    /// that players bring, so most draws go to another copy of a common card, or to a card that goes with the last.
    fn draw_card(&self, fitting: &[CardId], roster: &Roster, stream: &mut Stream) -> Option<CardId> {
        let holds = |card: CardId| roster.0.iter().any(|entry| entry.0 == card);
        let mut among = |test: &dyn Fn(CardId) -> bool, odds: Option<[usize; 2]>| {
            let cards = fitting.iter().copied().filter(|&card| test(card));
            let count = cards.clone().count();
            let is_due = count > 0 && odds.is_none_or(|[times, of]| stream.below(of) < times);
            is_due.then(|| { cards }.nth(stream.below(count))).flatten()
        };
        // A card that starts in reserve is of no use without the one that brings it in.
        let can_enter = |card: CardId| {
            let unit = self.unit(card);
            !unit.starts_off_board()
                || unit.powers.the_drop.is_some()
                || unit.partners.iter().any(|&it| holds(it))
        };
        let Some(&(last, copies)) = roster.0.last().filter(|_| self.setup.pool.len() > LARGE_POOL) else {
            return among(&can_enter, None);
        };
        let unit = self.unit(last);
        let is_alone = !unit.partners.iter().any(|&partner| partner != last && holds(partner));
        among(&|card| card == last && !unit.is_unique(), Some([4usize.saturating_sub(copies.into()), 4]))
            .or_else(|| {
                among(
                    &|card| card != last && unit.partners.contains(&card),
                    Some([if is_alone { 9 } else { 3 }, 10]),
                )
            })
            .or_else(|| among(&|card| !self.unit(card).is_unique() && !holds(card), Some([1, 4])))
            .or_else(|| among(&can_enter, None))
    }

    /// The cards that it must hold, then any that fit, until none does.
    ///
    /// Cards of `style` are drawn for as long as any fits.
    pub(super) fn random_army(&self, seat: Seat, style: Option<Style>, stream: &mut Stream) -> Roster {
        let (side, spread) = (&self.setup.sides[seat.index()], usize::from(self.setup.points_spread));
        let mut roster = Roster::of(self, side.requires.iter().copied());
        let limit = (usize::from(side.points) + stream.below(2 * spread + 1)).saturating_sub(spread);
        let cheapest = self.setup.pool.iter().map(|&card| usize::from(self.unit(card).points)).min();
        let mut points =
            limit.max(cheapest.unwrap_or(0)).saturating_sub(roster.total(|c| self.unit(c).points.into()));
        let mut figures =
            self.random_room[0].saturating_sub(roster.total(|card| self.unit(card).figures.into()));
        let hexes = |card: CardId| footprint(&self.setup.cards[usize::from(card)]);
        let mut room =
            self.setup.army_hexes.map_or(usize::MAX, usize::from).saturating_sub(roster.total(hexes));
        let mut fitting: ArrayVec<CardId, MAX_CARDS> = self.setup.pool.iter().copied().collect();
        loop {
            fitting.retain(|&mut card| {
                let unit = self.unit(card);
                let held = roster.0.iter().any(|entry| entry.0 == card || Some(entry.0) == unit.namesake);
                let has_place =
                    if held && !unit.uncommon { !unit.unique } else { roster.0.len() < self.random_room[1] };
                has_place
                    && usize::from(unit.points) <= points
                    && usize::from(unit.figures) <= figures
                    && (self.setup.army_hexes.is_none() || hexes(card) <= room)
            });
            if fitting.is_empty() {
                return roster;
            }
            let is_styled = |&card: &CardId| Some(Style::of(self.unit(card))) == style;
            let styled: ArrayVec<CardId, MAX_CARDS> = fitting.iter().copied().filter(is_styled).collect();
            let card = self
                .draw_card(&styled, &roster, stream)
                .or_else(|| self.draw_card(&fitting, &roster, stream));
            let Some(card) = card else { return roster };
            room -= hexes(card);
            roster.add(self, card);
            points -= usize::from(self.unit(card).points);
            figures -= usize::from(self.unit(card).figures);
        }
    }
}

impl<'a> Field<'a> {
    /// The seat's next figure to deploy. Two-hex figures go first, while there is room for them.
    pub fn next_to_deploy(self) -> Option<FigureId> {
        let seat = self.position.seat;
        let cards = self.position.cards.iter().filter(|card| card.owner == seat);
        let cards = cards.filter(|card| !self.game.unit(card.unit).starts_off_board());
        let waiting = cards.filter_map(|card| (card.figures & self.position.waiting).first());
        waiting.min_by_key(|&figure| !self.unit(figure).is_wide())
    }

    #[inline]
    pub(super) fn deployments(self, figure: FigureId) -> impl Iterator<Item = Stance> + use<'a> {
        let seat = self.position.seat.index();
        let stances = self.game.zones[seat].iter().flat_map(move |&space| self.stances_from(figure, space));
        stances.filter(move |on| self.game.zone_sets[seat].contains(on.1))
    }

    pub(super) fn list_deployments(self, legal: &mut Vec<Action>) {
        let figure = self.next_to_deploy().expect("one waits");
        if self.unit(figure).is_wide() {
            return self.deployments(figure).for_each(|on| legal.push(Action::Place { on }));
        }
        let zone = &self.game.zone_sets[self.position.seat.index()];
        self.list_places(figure, |word| zone.word(word), legal);
    }

    /// Lists a one-hex figure's free places among some spaces, which are given by word.
    #[inline]
    fn list_places(self, figure: FigureId, among: impl Fn(usize) -> u64, legal: &mut Vec<Action>) {
        for word in 0..self.board().len().div_ceil(64) {
            let free = Space::counted_in(word, among(word) & self.free_stops(figure, word));
            legal.extend(free.map(|space| Action::Place { on: Stance::on(space) }));
        }
    }

    /// The card's next figure to drop.
    pub fn next_to_drop(self, card: u8) -> Option<FigureId> {
        let figure = (self.position.card(card).figures & self.position.waiting).first();
        figure.filter(|&figure| self.unit(figure).powers.the_drop.is_some())
    }

    /// Nobody drops on a glyph, or adjacent to any figure.
    fn closed_to_drop(self, figure: FigureId) -> SpaceSet {
        let mut closed: SpaceSet = self.position.lying_glyphs().map(|glyph| glyph.space).collect();
        let height = self.figure(figure).height;
        for other in self.position.standing.iter().map(|other| self.figure(other)) {
            for link in other.stance.spaces().flat_map(|space| self.board().links(space)) {
                closed.insert_if(link.to, (other.height >= link.least[0]) & (height >= link.least[1]));
            }
        }
        closed
    }

    fn drop_zones(self, figure: FigureId) -> impl Iterator<Item = Stance> + use<'a> {
        let closed = self.closed_to_drop(figure);
        let stances = self.board().spaces().flat_map(move |space| self.stances_from(figure, space));
        stances.filter(move |on| !closed.contains(on.0) && !closed.contains(on.1))
    }

    pub(super) fn list_drops(self, card: u8, legal: &mut Vec<Action>) {
        let figure = self.next_to_drop(card).expect("one waits");
        if self.position.survivors(card).is_empty() {
            legal.push(Action::Pass);
        }
        if self.unit(figure).is_wide() {
            return self.drop_zones(figure).for_each(|on| legal.push(Action::Place { on }));
        }
        let closed = self.closed_to_drop(figure);
        self.list_places(figure, |word| !closed.word(word), legal);
    }
}

impl<O: Observer<Heroscape>> Play<'_, O> {
    /// `chosen` gives the cards of any seat whose army a command has chosen.
    pub(super) fn muster<I: Iterator<Item = CardId>>(&mut self, chosen: impl Fn(Seat) -> Option<I>) {
        let game = self.game;
        if game.setup.is_drafted() {
            return self.begin_draft();
        }
        for seat in Seat::all(game.seats()) {
            let roster = chosen(seat)
                .map_or_else(|| game.own_army(seat, self.state.luck), |cards| Roster::of(game, cards));
            roster.0.iter().for_each(|&(unit, copies)| self.enlist(seat, unit, copies));
            self.emit(Event::Mustered { seat });
        }
        self.roll_off(RollOff::Deployment);
    }

    pub(super) fn enlist(&mut self, owner: Seat, id: CardId, copies: u8) {
        self.enlist_in(None, owner, id, copies);
    }

    /// Adds the copies to the card in play at `pooled`, or else as a new one.
    pub(super) fn enlist_in(&mut self, pooled: Option<usize>, owner: Seat, id: CardId, copies: u8) {
        let (unit, position) = (self.game.unit(id), &mut self.state.position);
        // Each copy of an uncommon hero is a card of its own.
        if unit.uncommon && copies > 1 {
            return (0..copies).for_each(|_| self.enlist(owner, id, 1));
        }
        // In a draft, figures that were left out leave gaps among the numbers.
        let first =
            position.cards.iter().flat_map(|card| card.figures).map(|id| id.index() + 1).max().unwrap_or(0);
        let (card, mut figures) = (pooled.unwrap_or(position.cards.len()) as u8, FigureSet::NONE);
        for figure in (first..).take(usize::from(unit.figures) * usize::from(copies)).map(FigureId::new) {
            position[figure] = Figure {
                card,
                unit: id,
                form: id,
                owner,
                life: unit.life,
                height: unit.height,
                ..Figure::default()
            };
            figures |= FigureSet::only(figure);
        }
        position.waiting |= figures;
        if unit.helps_others() {
            position.helpers |= figures;
        }
        let (powers, script) = (&mut position.powers, &unit.script);
        powers.stats |= script.own | script.gives;
        powers.shared |= script.gives;
        powers.triggers |= script.triggers | script.watches;
        powers.givers |= if script.gives != 0 { figures } else { FigureSet::NONE };
        powers.watchers |= if script.watches != 0 { figures } else { FigureSet::NONE };
        if let Some(held) = position.cards.get_mut(usize::from(card)) {
            held.figures |= figures;
            held.copies += copies;
            return;
        }
        position.cards.push(CardInPlay {
            figures,
            unit: id,
            owner,
            copies,
            markers: 0,
            attack: 0,
            defense: 0,
            grenade_spent: false,
            tokens: 0,
            chosen: None,
            spent: [0; 3],
        });
    }

    /// Returns whether there is a figure to place.
    pub(super) fn reach_deployment(&mut self) -> bool {
        let Some(figure) = self.field().next_to_deploy() else {
            if self.state.position.draft_turn.is_some() {
                self.pass_pick();
            } else if !self.pass_on() {
                self.state.position.step = Step::BeginRound;
                self.fallen = true;
                self.fire_for_every_card(Trigger::GameStart);
            }
            return false;
        };
        let fits = self.field().deployments(figure).next().is_some();
        if !fits {
            self.leave_out(figure);
        }
        fits
    }

    fn leave_out(&mut self, figure: FigureId) {
        let position = &mut self.state.position;
        position.waiting -= FigureSet::only(figure);
        position.cards[usize::from(position.figures[figure.index()].card)].figures -= FigureSet::only(figure);
        self.emit(Event::LeftOut { figure });
    }

    pub(super) fn deploy(&mut self, on: Stance) {
        let figure = self.field().next_to_deploy().expect("one waits");
        self.arrive(figure, on, Event::Placed { figure, arrival: Arrival::Deployed });
    }

    /// Rolls for the next card from `first` on that waits to drop, or goes on to the markers.
    pub(super) fn roll_drop(&mut self, first: u8) {
        let position = &self.state.position;
        let mut cards = first..if position.waiting.is_empty() { 0 } else { position.cards.len() as u8 };
        let Some((card, figure)) = cards.find_map(|card| Some((card, self.field().next_to_drop(card)?)))
        else {
            return self.begin_marking();
        };
        let [low, high] = position[figure].unit.to_le_bytes();
        let (seat, moment) =
            (position[figure].owner, u32::from(position.round) << 8 | u32::from(low) | u32::from(high) << 16);
        let roll = dice::d20(&mut Purpose::Drop.stream(self.state.luck, seat, moment));
        let worked = self.unit(figure).powers.the_drop.is_some_and(|power| roll >= power.roll);
        self.state.position.seat = seat;
        self.state.position.step =
            if worked { Step::Drop { card } } else { Step::RollDrop { card: card + 1 } };
        self.emit(Event::Tried { power: Power::TheDrop, figure, target: None, roll, worked });
    }

    /// Returns whether there is a figure to place.
    pub(super) fn reach_drop(&mut self, card: u8) -> bool {
        let mut fits = false;
        if let Some(figure) = self.field().next_to_drop(card) {
            fits = self.field().drop_zones(figure).next().is_some();
            if !fits && !self.state.position.survivors(card).is_empty() {
                self.leave_out(figure);
                return false;
            }
        }
        if !fits {
            self.state.position.step = Step::RollDrop { card: card + 1 };
        }
        fits
    }

    pub(super) fn drop_in(&mut self, card: u8, action: Action) {
        match (self.field().next_to_drop(card), action) {
            (Some(figure), Action::Place { on }) => {
                self.arrive(figure, on, Event::Placed { figure, arrival: Arrival::Dropped });
            }
            _ => self.state.position.step = Step::RollDrop { card: card + 1 },
        }
    }
}
