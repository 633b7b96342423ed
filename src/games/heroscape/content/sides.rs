//! Each seat's army, checked against the scenario's rules and Norn's limits.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::scenario::{Keys, texts};
use super::units::{MAX_POINTS, Units, whole};
use super::{
    Army, CLASSIC_CARDS, Card, CardId, MAX_ARMY_CARDS, MAX_CARDS_IN_PLAY, MAX_FIGURES, Origin, Side,
};
use crate::engine::Seat;
use crate::games::heroscape::map::Spot;
use crate::input::{BadInput, Faults, Settings, slug};

/// The sides, one for each of `zones`, and the pool of random armies.
pub(super) fn read(
    settings: &Settings,
    keys: &Keys,
    units: &Units,
    zones: Vec<Vec<Spot>>,
    caveats: &mut Vec<String>,
) -> Result<(Vec<Side>, Vec<CardId>), BadInput> {
    let mut faults = Faults::default();
    let seats = zones.len();
    let [points, armies, requires] =
        [("points", &keys.points), ("armies", &keys.armies), ("requires", &keys.requires)].map(
            |(key, value)| {
                faults.keep(each_seat(key, value, seats).map_err(|error| settings.blame(key, error)))
            },
        );
    let pool = faults.keep(pool(&keys.pool, units).map_err(|error| settings.blame("pool", error)));
    let (Some(points), Some(armies), Some(requires), Some(pool)) = (points, armies, requires, pool) else {
        return faults.or(Default::default());
    };

    let muster = Muster {
        settings,
        units,
        pool: &pool,
        spread: keys.points_spread,
        hexes: if keys.army_hexes == 0 { usize::MAX } else { keys.army_hexes.into() },
        cramped: RefCell::default(),
    };
    let mut sides = Vec::new();
    for (seat, zone) in Seat::all(seats).zip(zones) {
        let blame = |key: &str, error| settings.blame(&format!("{key}.{}", seat.number()), error);
        let points = whole(&format!("points.{}", seat.number()), points[seat.index()], 1..=MAX_POINTS);
        let points = faults.keep(points.map_err(|error| blame("points", error)));
        let requires = muster.listed(seat, "requires", requires[seat.index()]);
        let requires = faults.keep(requires.map_err(|error| blame("requires", error)));
        let army =
            faults.keep(muster.army(seat, armies[seat.index()]).map_err(|error| blame("armies", error)));
        if let (Some(points), Some(requires), Some(army)) = (points, requires, army) {
            let side = Side { points, army, requires, zone };
            faults.keep(match &side.army {
                Army::Typed(cards) => muster.check_typed(seat, &side, cards).map_err(|e| blame("armies", e)),
                Army::Random | Army::Best(_) | Army::Drafted => {
                    muster.check_random(seat, &side).map_err(|error| blame("points", error))
                }
            });
            sides.push(side);
        }
    }
    // Nothing else in a report matters as much as an army that is not all there.
    caveats.splice(..0, muster.cramped.take());
    if sides.len() == seats {
        faults.keep(muster.check_all(&sides));
        faults.keep(check_draft(keys, units, &sides, &pool).map_err(|error| settings.blame("armies", error)));
        faults.keep(check_mirror(keys.mirror, &sides).map_err(|error| settings.blame("mirror", error)));
    }
    faults.or((sides, pool))
}

/// A list with an entry for each seat, or one value for all.
fn each_seat<'a>(key: &str, value: &'a Value, seats: usize) -> Result<Vec<&'a Value>, BadInput> {
    match value.as_array() {
        Some(list) if list.len() == seats => Ok(list.iter().collect()),
        Some(list) => Err(BadInput::new(
            format!("`{key}` has {} for {seats} seats", list.len()),
            "Give it one entry for each seat. There is a seat for each entry of `points`.",
        )),
        None => Ok(vec![value; seats]),
    }
}

fn pool(written: &Value, units: &Units) -> Result<Vec<CardId>, BadInput> {
    let (mut pool, mut faults) = (BTreeSet::new(), Faults::default());
    for text in texts("pool", written)? {
        let name = slug(&text);
        let is_named = |id: CardId, card: &Card| match name.as_str() {
            "all" => card.origin == Origin::Base,
            "classic" => usize::from(id) < CLASSIC_CARDS,
            _ => !name.is_empty() && slug(&card.set) == name,
        };
        let named: Vec<_> = (0..).zip(&units.cards).filter(|&(id, card)| is_named(id, card)).collect();
        if !named.is_empty() {
            pool.extend(named.into_iter().filter(|(_, card)| card.lacks().is_none()).map(|(id, _)| id));
        } else {
            pool.extend(faults.keep(units.army(&text)).into_iter().flat_map(|list| list.cards));
        }
    }
    faults.or(pool.into_iter().collect())
}

/// The cards that the pool gives a count for, as in `Dzu-Teh x3`.
pub(super) fn copies(written: &Value, units: &Units) -> Vec<(CardId, usize)> {
    let mut counted = BTreeMap::new();
    for entry in
        texts("pool", written).unwrap_or_default().iter().flat_map(|text| text.split([',', ';', '\n']))
    {
        let cards = units.army(entry).map(|list| list.cards).unwrap_or_default();
        // A name alone sets no limit, so a count of one must be written out.
        let says_one =
            entry.split_whitespace().any(|word| word.trim_matches(['x', 'X', '×', '(', ')']) == "1");
        for copies in cards.chunk_by(|a, b| a == b).filter(|copies| copies.len() > 1 || says_one) {
            *counted.entry(copies[0]).or_default() += copies.len();
        }
    }
    counted.into_iter().collect()
}

/// Refuses a draft that could leave a seat with no army, or without a card that it must hold.
fn check_draft(keys: &Keys, units: &Units, sides: &[Side], pool: &[CardId]) -> Result<(), BadInput> {
    match sides.iter().filter(|side| side.army == Army::Drafted).count() {
        0 => return Ok(()),
        drafting if drafting == sides.len() => {}
        _ => {
            return Err(BadInput::new(
                "only some seats draft",
                "Write `armies = \"draft\"`, so that all do.",
            ));
        }
    }
    if keys.points_spread > 0 {
        return Err(BadInput::new("`points_spread` is for random armies, not for a draft", "Set it to 0."));
    }
    let counted = copies(&keys.pool, units);
    let stock = |card: CardId| stock(&counted, card, units.card(card));
    let required: Vec<CardId> = sides.iter().flat_map(|side| side.requires.iter().copied()).collect();
    let wanted = |card: CardId| required.iter().filter(|&&other| other == card).count();
    if let Some(&card) = required.iter().find(|&&card| wanted(card) > stock(card)) {
        let (name, wanted) = (&units.card(card).name, wanted(card));
        let problem = format!("the seats require {wanted} {name} cards, and a draft has {}", stock(card));
        return Err(BadInput::new(problem, "Change `requires`, or the count in `pool`."));
    }
    // Every seat picks once before any seat picks twice.
    for (seat, side) in Seat::all(sides.len()).zip(sides).filter(|(_, side)| side.requires.is_empty()) {
        let affordable = pool.iter().filter(|&&card| units.card(card).points <= side.points);
        if affordable.map(|&card| (stock(card) - wanted(card)).min(sides.len())).sum::<usize>() < sides.len()
        {
            let problem =
                format!("the pool could run out of cards that {seat} can afford before its first pick");
            return Err(BadInput::new(problem, "Add cards or copies to `pool`."));
        }
    }
    Ok(())
}

/// The copies of a card that a draft starts with.
pub fn stock(counted: &[(CardId, usize)], id: CardId, card: &Card) -> usize {
    let given = counted.iter().find(|entry| entry.0 == id).map(|entry| entry.1);
    given.unwrap_or(if card.unique { 1 } else { usize::MAX })
}

fn check_mirror(mirror: bool, sides: &[Side]) -> Result<(), BadInput> {
    let alike = |side: &Side| {
        side.army == Army::Random && side.points == sides[0].points && side.requires == sides[0].requires
    };
    let cure = "Make every army \"random\", with the same `points` and `requires`, or turn `mirror` off.";
    // A scenario may mirror its random armies, and a study bring others.
    if !mirror || sides.iter().all(alike) || sides.iter().all(|side| side.army != Army::Random) {
        return Ok(());
    }
    Err(BadInput::new("these seats cannot all have the same random army", cure))
}

struct Muster<'a> {
    settings: &'a Settings,
    units: &'a Units,
    pool: &'a [CardId],
    spread: u16,
    /// The most spaces that an army may take.
    hexes: usize,
    /// A sentence for each army that its start zone cannot hold.
    cramped: RefCell<Vec<String>>,
}

impl Muster<'_> {
    fn card(&self, id: CardId) -> &Card {
        self.units.card(id)
    }

    fn sum(&self, cards: &[CardId], each: impl Fn(&Card) -> usize) -> usize {
        cards.iter().map(|&id| each(self.card(id))).sum()
    }

    /// The cards that a list puts in play. Each copy of an uncommon hero is one.
    fn distinct(&self, cards: &[CardId]) -> usize {
        let pooled: BTreeSet<_> = cards.iter().filter(|&&id| !self.card(id).uncommon).collect();
        pooled.len() + self.sum(cards, |card| card.uncommon.into())
    }

    fn listed(&self, seat: Seat, key: &str, written: &Value) -> Result<Vec<CardId>, BadInput> {
        let text = texts(key, written)?.join("\n");
        if text.trim().is_empty() {
            return Ok(Vec::new());
        }
        let list = self.units.army(&text)?;
        list.warnings.iter().for_each(|warning| self.settings.warn(format!("{seat}'s army: {warning}")));
        Ok(list.cards)
    }

    fn army(&self, seat: Seat, written: &Value) -> Result<Army, BadInput> {
        if written.as_str().is_some_and(|text| text.trim().eq_ignore_ascii_case("random")) {
            return Ok(Army::Random);
        }
        if written.as_str().is_some_and(|text| text.trim().eq_ignore_ascii_case("best")) {
            return Ok(Army::Best(Default::default()));
        }
        if written.as_str().is_some_and(|text| text.trim().eq_ignore_ascii_case("draft")) {
            return Ok(Army::Drafted);
        }
        let cards = self.listed(seat, "armies", written)?;
        if cards.is_empty() {
            let cure = "List its cards, such as \"Dzu-Teh x2, Syvarris\", or write \"random\" or \"best\".";
            return Err(BadInput::new(format!("{seat}'s army has no card"), cure));
        }
        Ok(Army::Typed(cards))
    }

    fn check_typed(&self, seat: Seat, side: &Side, cards: &[CardId]) -> Result<(), BadInput> {
        let mut faults = Faults::default();
        let cost = self.sum(cards, |card| card.points.into());
        if cost > side.points.into() {
            let problem = format!("{seat}'s army costs {cost} points, over its limit of {}", side.points);
            faults.add(BadInput::new(problem, "Leave a card out, or raise the seat's `points`."));
        }
        let copies = |list: &[CardId], id| list.iter().filter(|&&other| other == id).count();
        for &id in side.requires.iter().filter(|&&id| copies(cards, id) < copies(&side.requires, id)) {
            let (wanted, name) = (copies(&side.requires, id), &self.card(id).name);
            let problem = format!("in this scenario {seat}'s army must hold at least {wanted} {name} card");
            faults.add(BadInput::new(
                problem + if wanted > 1 { "s" } else { "" },
                "Add it, or change `requires`.",
            ));
        }
        if self.distinct(cards) > MAX_ARMY_CARDS {
            let problem = format!("{seat}'s army is over the limit of {MAX_ARMY_CARDS} different cards");
            faults.add(BadInput::new(problem, "Leave some out."));
        }
        let hexes = self.sum(cards, footprint);
        if hexes > self.hexes {
            let problem = format!("{seat}'s army takes {hexes} hexes, over the limit of {}", self.hexes);
            faults.add(BadInput::new(problem, "Leave a card out, or raise `army_hexes`."));
        }
        self.check_room(seat, side, hexes);
        faults.or(())
    }

    fn check_room(&self, seat: Seat, side: &Side, needed: usize) {
        let (room, about) =
            (side.zone.len(), if matches!(side.army, Army::Typed(_)) { "" } else { "about " });
        // A zone is empty only when the map has a fault of its own.
        if needed > room && room > 0 && !matches!(side.army, Army::Best(_)) {
            self.cramped.borrow_mut().push(format!(
                "{seat}'s army needs {about}{needed} spaces and its start zone has {room}. Figures that do not \
                 fit are not used."
            ));
        }
    }

    fn check_random(&self, seat: Seat, side: &Side) -> Result<(), BadInput> {
        let cheapest = self.pool.iter().map(|&id| usize::from(self.card(id).points)).min();
        let required = Some(self.sum(&side.requires, |card| card.points.into())).filter(|&cost| cost > 0);
        let Some(least) = required.or(cheapest) else {
            return Err(BadInput::new("random armies have no card to draw", "Name some under `pool`."));
        };
        if self.distinct(&side.requires) > MAX_ARMY_CARDS {
            let problem = format!("{seat} requires more than the limit of {MAX_ARMY_CARDS} different cards");
            return Err(BadInput::new(problem, "Leave some out of `requires`."));
        }
        let (spaces, cost) = (self.sum(self.pool, footprint), self.sum(self.pool, |card| card.points.into()));
        let is_bounded = self.pool.iter().all(|&id| self.card(id).unique);
        let usual = (usize::from(side.points) * spaces).div_ceil(cost.max(1)).min(self.hexes);
        self.check_room(seat, side, if is_bounded { usual.min(spaces) } else { usual });
        let smallest = self.pool.iter().map(|&id| footprint(self.card(id))).min().unwrap_or(0);
        if smallest.max(self.sum(&side.requires, footprint)) > self.hexes {
            let problem = format!("no legal army of {seat}'s fits {} hexes", self.hexes);
            return Err(BadInput::new(problem, "Raise `army_hexes`."));
        }
        let limit = side.points.saturating_sub(self.spread);
        if least > limit.into() {
            let spread = if self.spread > 0 { ", once `points_spread` is taken off" } else { "" };
            let problem = format!("no legal army fits {seat}'s limit of {limit} points{spread}");
            return Err(BadInput::new(
                problem,
                format!("The cheapest costs {least}. Raise the seat's `points`."),
            ));
        }
        Ok(())
    }

    /// Random armies share evenly the room that typed ones leave.
    fn check_all(&self, sides: &[Side]) -> Result<(), BadInput> {
        let (mut typed, mut largest, mut random) = ([0, 0], [0, 0], 0);
        for side in sides {
            if let Army::Typed(list) = &side.army {
                typed =
                    [typed[0] + self.sum(list, |card| card.figures.into()), typed[1] + self.distinct(list)];
            } else {
                // One with no room for the largest card could end up with none.
                let squad = self.pool.iter().map(|&id| usize::from(self.card(id).figures)).max().unwrap_or(1);
                let figures = self.fewest_figures(side).max(squad);
                largest = [largest[0].max(figures), largest[1].max(self.distinct(&side.requires).max(1))];
                random += 1;
            }
        }
        let [figures, cards] = [0, 1].map(|kind| typed[kind] + random * largest[kind]);
        let problem = if figures > MAX_FIGURES {
            format!("these armies need room for {figures} figures, over the limit of {MAX_FIGURES} in a game")
        } else if cards > MAX_CARDS_IN_PLAY {
            format!(
                "these armies need room for {cards} cards, over the limit of {MAX_CARDS_IN_PLAY} in a game"
            )
        } else {
            return Ok(());
        };
        let key = if random > 0 { "points" } else { "armies" };
        Err(self.settings.blame(key, BadInput::new(problem, "Make the armies smaller.")))
    }

    /// The figures of the random army that spends most on each.
    fn fewest_figures(&self, side: &Side) -> usize {
        let mut dearest: Vec<CardId> = self.pool.to_vec();
        dearest.sort_by_key(|&id| u16::MAX - self.card(id).points / u16::from(self.card(id).figures));
        let limit = usize::from(side.points) + usize::from(self.spread);
        let mut left = limit.saturating_sub(self.sum(&side.requires, |card| card.points.into()));
        let mut figures = self.sum(&side.requires, |card| card.figures.into());
        for id in dearest {
            let card = self.card(id);
            let most = if card.unique { usize::from(!side.requires.contains(&id)) } else { usize::MAX };
            let copies = most.min(left / usize::from(card.points));
            left -= copies * usize::from(card.points);
            figures += copies * usize::from(card.figures);
        }
        figures
    }
}

/// The spaces of a start zone that a card takes.
pub fn footprint(card: &Card) -> usize {
    if card.starts_off_board() { 0 } else { usize::from(card.figures * card.hexes) }
}
