//! The searches for moves, held against one that tries every walk.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::games::heroscape::board::Space;
use crate::games::heroscape::content::Setup;
use crate::games::heroscape::map::Hex;
use crate::input::Settings;
use crate::testing::seeded;

/// Tries every step from a stance, with the lead first, straight from the rules.
fn try_every_walk(
    field: Field<'_>,
    figure: FigureId,
    at: Stance,
    [left, risk]: [u8; 2],
    ends: &mut BTreeMap<[Space; 2], u8>,
) {
    let (board, position, me, unit) =
        (field.board(), field.position, field.figure(figure), field.unit(figure));
    let gait = &field.game.atlas.gaits[unit.gait];
    for link in board.links(at.0) {
        let (to, occupant) =
            (Stance(link.to, if unit.is_wide() { at.0 } else { link.to }), position.occupant(link.to));
        let Some(cost) = gait.build.cost(board, at.0, link).filter(|&cost| cost <= left) else { continue };
        let is_taken = |space| ![FigureId::NOBODY, figure].contains(&position.occupant(space));
        let bars = || position[occupant].owner != me.owner || !field.engaged_with(occupant).is_empty();
        if is_taken(link.to) && !unit.powers.ghost_walk && bars() {
            continue;
        }
        let swipes = (field.contacts(figure, at) - field.contacts(figure, to)).len() as u8;
        let risk = risk + swipes + field.fall_risk(gait, at.0, link.to);
        if !to.spaces().any(is_taken) && board.level(to.0) == board.level(to.1) {
            let known = ends.entry([to.0.min(to.1), to.0.max(to.1)]).or_insert(risk);
            *known = risk.min(*known);
        }
        if !to.spaces().all(|space| board.is_water(space))
            && position.lying_glyphs().all(|g| g.space != link.to)
        {
            try_every_walk(field, figure, to, [left - cost, risk], ends);
        }
    }
}

const MIDDLE: At = (4, 6);

/// The turn of a figure with Move 5, among figures and terrain that `hexes` picks.
fn crowded(hexes: &[(u8, u8)], walker: &str, ghost: bool) -> TestGame {
    let (start, tail) = (MIDDLE, (5, 6));
    let mut arena = Arena::flat(9, 9).rules(|setup| setup.snow = Snow::Heavy);
    let mut crowds = [Vec::new(), Vec::new()];
    for (at, (feature, height)) in
        (0..).map(|i| (i % 9, i / 9)).zip(hexes.iter().copied()).filter(|(at, _)| ![start, tail].contains(at))
    {
        let level = [1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 4, 7, 0][usize::from(height)];
        arena = arena.level(at, level);
        match feature {
            0..=2 => crowds[1].push(at),
            3..=4 => crowds[0].push(at),
            5..=6 => arena = arena.terrain(Terrain::Water, &[at]),
            7..=9 => arena = arena.terrain(Terrain::Snow, &[at]),
            10 => arena = arena.glyph(at, Glyph::Astrid),
            11 => arena = arena.roof(at, level + 1 + height),
            _ => {}
        }
    }
    let arena = arena
        .alter(walker, |card| (card.moves, card.powers.ghost_walk) = (5, card.powers.ghost_walk || ghost));
    let arena = arena.with(1, walker, &[start, tail][..1 + usize::from(walker == "Grimnak")]);
    arena.with(1, "Dzu-Teh", &crowds[0]).with(2, "Dzu-Teh", &crowds[1]).turn(start)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn moves_are_every_end_of_a_walk_with_its_least_risk(
        hexes in prop::collection::vec((0..24u8, 0..14u8), 81),
        walker in prop::sample::select(vec!["Finn", "Krav", "Carr", "Grimnak"]),
        ghost in prop::bool::weighted(0.15),
    ) {
        let (bout, start) = (crowded(&hexes, walker, ghost), MIDDLE);
        let (figure, mut walks) = (bout.at(start), BTreeMap::new());
        let Stance(one, other) = bout.state.position[figure].stance;
        for from in [Stance(one, other), Stance(other, one)] {
            try_every_walk(bout.field(), figure, from, [5, 0], &mut walks);
        }
        walks.remove(&[one, other]);
        let mut moves = BTreeMap::new();
        for action in bout.legal() {
            let Action::Move { to, risk, .. } = action else { continue };
            moves.insert([to.0, to.1], risk);
            // The path that is then walked rolls just those dice, if the figure lives to.
            let events = bout.clone().with_life(start, 99).act(action).events;
            let rolls = events.iter().filter(|event| matches!(event, Event::Swiped { .. } | Event::Fell { .. })).count();
            prop_assert!(rolls == usize::from(risk) || events.iter().any(|e| matches!(e, Event::Fell { fall: Fall::Major, .. })), "{:?}", events);
        }
        prop_assert_eq!(moves, walks);
    }

    #[test]
    fn flights_end_on_every_free_space_whose_landing_the_move_pays_for(
        hexes in prop::collection::vec((0..24u8, 0..14u8), 81),
    ) {
        let bout = crowded(&hexes, "Raelin", false);
        let (field, figure, start) = (bout.field(), bout.at(MIDDLE), bout.space(MIDDLE));
        let board = field.board();
        let cost = |space| board.range.get(start, space) + u8::from(board.is_slow(space));
        let plain = board.spaces().filter(|&space| space != start && cost(space) <= 5 && field.may_stop(figure, space));
        let mut ends: Vec<Space> =
            bout.legal().into_iter().filter_map(|a| if let Action::Move { to, .. } = a { Some(to.0) } else { None }).collect();
        ends.sort();
        prop_assert_eq!(ends, plain.collect::<Vec<_>>());
    }
}

#[test]
fn reach_on_the_empty_frozen_souls_has_its_known_sizes() {
    let known = [
        ("Tarn", (10, 10), "heavy", "normal", 15),
        ("Tarn", (10, 10), "light", "slippery", 29),
        ("Raelin", (10, 10), "heavy", "normal", 102),
        ("Dzu-Teh", (9, 10), "heavy", "normal", 46),
        ("Finn", (9, 17), "light", "normal", 59),
    ];
    for (name, (column, row), snow, ice, spaces) in known {
        let setup =
            Setup::from_settings(&Settings::of(&[&format!("snow={snow}"), &format!("ice={ice}")])).unwrap();
        let card = setup.cards.iter().position(|card| card.name.contains(name)).unwrap() as u16;
        let from = setup.map.floors_at(Hex::new(column, row))[0].spot();
        assert_eq!(reach_alone(setup, card, from).unwrap().len(), spaces, "{name}");
    }
}
