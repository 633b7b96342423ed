//! Adjacency, range and sight.

use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

const START: At = (0, 0);

fn engaged(arena: Arena, names: [&str; 2]) -> bool {
    let bout = arena.with(1, names[0], &[START]).with(2, names[1], &[(1, 0)]).bout();
    let (one, other) = (bout.at(START), bout.at((1, 0)));
    assert_eq!(bout.field().are_adjacent(one, other), bout.field().are_adjacent(other, one));
    bout.field().are_adjacent(one, other)
}

#[test]
fn neighbours_are_adjacent_unless_the_gap_is_the_lower_figures_height() {
    assert!(engaged(Arena::row(&[1, 5]), ["Finn", "Krav"]));
    assert!(!engaged(Arena::row(&[1, 6]), ["Finn", "Deathwalker"]));
    assert!(!engaged(Arena::row(&[5, 1]), ["Finn", "Krav"]));
}

#[test]
fn a_ruin_parts_two_figures_if_either_is_no_taller_than_it() {
    let ruin = || Arena::row(&[1, 1]).ruin(START, (1, 0));
    assert!(engaged(ruin(), ["Deathwalker", "Deathwalker"]));
    assert!(!engaged(ruin(), ["Deathwalker", "Dzu-Teh"]));
}

/// Whether a shooter of Height 5 on the first hex can attack a Finn on the last.
fn shoots(arena: Arena) -> bool {
    let end = (arena.setup.map.floors.last().unwrap().at.column, 0);
    arena.with(1, "Syvarris", &[START]).with(2, "Finn", &[end]).turn(START).can_attack(START, end)
}

#[test]
fn range_counts_hexes_and_ignores_levels() {
    assert!(shoots(Arena::row(&[1; 10]).level(START, 8)) && !shoots(Arena::row(&[1; 11])));
}

#[test]
fn range_is_counted_over_existing_hexes() {
    assert!(!shoots(Arena::row(&[1; 4]).gap((1, 0))));
    assert!(shoots(Arena::flat(9, 2).gap((4, 0))) && !shoots(Arena::flat(10, 2).gap((4, 0))));
}

#[test]
fn range_is_counted_to_either_end_of_a_two_hex_figure() {
    let bout = Arena::row(&[1; 11])
        .with(1, "Syvarris", &[(10, 0)])
        .with(2, "Grimnak", &[START, (1, 0)])
        .turn((10, 0));
    assert!(bout.can_attack((10, 0), START));
}

#[test]
fn range_one_needs_adjacency() {
    let arena = Arena::row(&[6, 1]).with(2, "Thorgrim", &[(1, 0)]);
    assert!(!arena.clone().with(1, "Finn", &[START]).turn(START).can_attack(START, (1, 0)));
    assert!(arena.with(1, "Syvarris", &[START]).turn(START).can_attack(START, (1, 0)));
}

#[test]
fn an_engaged_figure_attacks_only_those_that_it_is_engaged_with() {
    let arena = Arena::row(&[1; 6]).with(1, "Syvarris", &[(1, 0)]).with(2, "Finn", &[START]);
    let bout = arena.with(2, "Thorgrim", &[(4, 0)]).turn((1, 0));
    assert!(bout.can_attack((1, 0), START) && !bout.can_attack((1, 0), (4, 0)));
}

#[test]
fn a_column_as_high_as_both_heads_blocks_sight() {
    assert!(shoots(Arena::row(&[1, 1, 5, 1, 1])) && !shoots(Arena::row(&[1, 1, 6, 1, 1])));
}

#[test]
fn a_glacier_blocks_sight_up_to_its_peak() {
    let behind = |level| shoots(Arena::row(&[level, 1, 1, 1, level]).glacier((2, 0), 1, 7));
    assert!(!behind(3) && behind(4));
}

#[test]
fn sight_is_a_straight_line_from_the_eye_to_any_part_of_the_target() {
    // From an eye on 16 to a head on 6, the line leaves the third of five hexes on 9.75.
    assert!(shoots(Arena::row(&[11, 1, 9, 1, 1])) && !shoots(Arena::row(&[11, 1, 10, 1, 1])));
}

#[test]
fn a_ruin_blocks_sight_up_to_six_levels() {
    let arena = || Arena::row(&[1; 5]).ruin((1, 0), (2, 0));
    assert!(!shoots(arena()) && !shoots(arena().alter("Finn", |finn| finn.height = 7)));
    assert!(shoots(arena().alter("Finn", |finn| finn.height = 8)));
}

#[test]
fn figures_do_not_block_sight() {
    assert!(shoots(Arena::row(&[1; 6]).with(2, "Grimnak", &[(2, 0), (3, 0)])));
}

#[test]
fn sight_passes_under_an_overhang() {
    assert!(shoots(Arena::row(&[1; 5]).roof((2, 0), 5)));
    assert!(!shoots(Arena::row(&[1, 1, 5, 1, 1]).roof((2, 0), 5)));
}

#[test]
fn a_line_along_an_edge_is_blocked_only_from_both_sides() {
    let sees = |arena: Arena| {
        arena
            .with(1, "Syvarris", &[(1, 0)])
            .with(2, "Finn", &[(1, 2)])
            .turn((1, 0))
            .can_attack((1, 0), (1, 2))
    };
    assert!(sees(Arena::flat(3, 3).level((0, 1), 9)) && sees(Arena::flat(3, 3).level((1, 1), 9)));
    assert!(!sees(Arena::flat(3, 3).level((0, 1), 9).level((1, 1), 9)));
}

/// Walks the line in small steps, a little to one side, as a ruler would be held over the table.
fn ruler_clears(bout: &TestGame, ends: [At; 2], side: f32, margin: f32) -> bool {
    let board = &bout.game.atlas.board;
    let [from, to] =
        ends.map(|at| (board.hex(bout.space(at)).centre(), f32::from(board.level(bout.space(at))) + 5.0));
    let along = [to.0[0] - from.0[0], to.0[1] - from.0[1]];
    (1..2_000).map(|step| step as f32 / 2_000.0).all(|share| {
        let point =
            [from.0[0] + along[0] * share - along[1] * side, from.0[1] + along[1] * share + along[0] * side];
        let away = |floor: &&crate::games::heroscape::map::Floor| {
            let centre = floor.at.centre();
            (centre[0] - point[0]).hypot(centre[1] - point[1])
        };
        let under = bout.game.setup.map.floors.iter().min_by(|a, b| away(a).total_cmp(&away(b))).unwrap();
        from.1 + (to.1 - from.1) * share > f32::from(under.level) + margin
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn sight_agrees_with_a_ruler(levels in prop::collection::vec(1..12u8, 36), from in (1..5i16, 0..3i16), to in (1..5i16, 3..6i16)) {
        let arena = (0..).zip(levels).fold(Arena::flat(6, 6), |arena, (i, level)| arena.level((i % 6, i / 6), level));
        let bout = arena.with(1, "Syvarris", &[from]).with(2, "Syvarris", &[to]).bout();
        let sees = bout.field().sees(bout.at(from), bout.at(to));
        let clears = |margin| [1e-4, -1e-4].iter().any(|&side| ruler_clears(&bout, [from, to], side, margin));
        prop_assert_eq!(sees, clears(if sees { -0.05 } else { 0.05 }));
    }

    #[test]
    fn like_figures_see_each_other_or_neither_does(levels in prop::collection::vec((1..9u8, 0..24u8), 25)) {
        let arena = (0..).zip(levels).fold(Arena::flat(5, 5), |arena, (i, (level, roof))| {
            let arena = arena.level((i % 5, i / 5), level);
            if (2..8).contains(&roof) { arena.roof((i % 5, i / 5), level + roof) } else { arena }
        });
        let game = arena.with(1, "Syvarris", &[]).game();
        let (sight, spaces) = (&game.atlas.sight, game.atlas.board.spaces());
        for (one, other) in spaces.clone().flat_map(|one| spaces.clone().map(move |other| (one, other))) {
            prop_assert_eq!(sight.sees(0, one, other, 5), sight.sees(0, other, one, 5));
        }
    }
}
