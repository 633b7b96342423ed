use super::*;

const START: At = (0, 0);

/// Finn has Move 5 and Height 5.
fn finn_on(levels: &[u8]) -> Arena {
    Arena::row(levels).with(1, "Finn", &[START])
}

#[test]
fn a_step_costs_one() {
    assert_eq!(finn_on(&[1; 8]).turn(START).columns(), [1, 2, 3, 4, 5]);
}

#[test]
fn each_level_gained_costs_one_and_is_paid_in_full() {
    assert_eq!(finn_on(&[1, 3, 3, 3, 3]).turn(START).columns(), [1, 2, 3]);
    assert_eq!(finn_on(&[1, 1, 1, 1, 3]).turn(START).columns(), [1, 2, 3]);
}

#[test]
fn one_step_rises_at_most_height_less_one() {
    let climbs =
        |level| finn_on(&[1, level]).alter("Finn", |finn| finn.moves = 9).turn(START).risk((1, 0)).is_some();
    assert!(climbs(5) && !climbs(6));
}

#[test]
fn going_down_costs_nothing_extra() {
    assert_eq!(finn_on(&[9, 5, 1, 1, 1, 1, 1]).turn(START).columns(), [1, 2, 3, 4, 5]);
}

#[test]
fn entering_water_ends_the_move_and_leaving_it_does_not() {
    assert_eq!(finn_on(&[1; 7]).terrain(Terrain::Water, &[(2, 0)]).turn(START).columns(), [1, 2]);
    assert_eq!(
        finn_on(&[0, 1, 1, 1, 1, 1]).terrain(Terrain::Water, &[START]).turn(START).columns(),
        [1, 2, 3, 4]
    );
}

#[test]
fn entering_a_glyph_ends_the_move() {
    assert_eq!(finn_on(&[1; 7]).glyph((2, 0), Glyph::Astrid).turn(START).columns(), [1, 2]);
}

#[test]
fn a_figure_passes_through_a_friend_and_ends_on_a_free_space() {
    assert_eq!(finn_on(&[1; 5]).with(1, "Syvarris", &[(2, 0)]).turn(START).columns(), [1, 3, 4]);
}

#[test]
fn a_figure_never_passes_through_an_enemy() {
    assert_eq!(finn_on(&[1; 5]).with(2, "Syvarris", &[(2, 0)]).turn(START).columns(), [1]);
}

#[test]
fn a_figure_does_not_pass_through_an_engaged_friend() {
    // The friend's only way out is the row, and an enemy stands over it.
    let arena = [0, 1, 3, 4, 5].iter().fold(Arena::flat(6, 2), |arena, &column| arena.gap((column, 1)));
    let arena = arena.with(1, "Finn", &[START]).with(1, "Syvarris", &[(2, 0)]);
    assert!(arena.turn(START).risk((3, 0)).is_some());
    assert!(arena.with(2, "Thorgrim", &[(2, 1)]).turn(START).risk((3, 0)).is_none());
}

fn fall_of(drop: u8) -> Option<Fall> {
    let events = finn_on(&[1 + drop, 1]).turn(START).go((1, 0)).events;
    events.iter().find_map(|event| if let Event::Fell { fall, .. } = event { Some(*fall) } else { None })
}

#[test]
fn a_drop_of_height_is_a_fall_and_ten_and_twenty_more_are_worse() {
    let falls = [4, 5, 14, 15, 24, 25].map(fall_of);
    assert_eq!(
        falls,
        [
            None,
            Some(Fall::Minor),
            Some(Fall::Minor),
            Some(Fall::Major),
            Some(Fall::Major),
            Some(Fall::Extreme)
        ]
    );
}

#[test]
fn a_fall_rolls_one_die_a_major_fall_three_and_an_extreme_one_is_survived_on_nineteen() {
    let unhurt = |bout: TestGame| bout.go((1, 0)).life((1, 0)) == 4;
    finn_on(&[6, 1]).turn(START).assert_chance(1.0 / 2.0, unhurt);
    finn_on(&[16, 1]).turn(START).assert_chance(1.0 / 8.0, unhurt);
    finn_on(&[16, 1])
        .rules(|setup| setup.rules.major_fall_dice = 2)
        .turn(START)
        .assert_chance(1.0 / 4.0, unhurt);
    finn_on(&[26, 1]).turn(START).assert_chance(2.0 / 20.0, unhurt);
    finn_on(&[26, 1]).turn(START).assert_chance(18.0 / 20.0, |bout| bout.go((1, 0)).is_free((1, 0)));
}

#[test]
fn water_cancels_a_fall() {
    assert_eq!(finn_on(&[30, 0]).terrain(Terrain::Water, &[(1, 0)]).turn(START).risk((1, 0)), Some(0));
}

#[test]
fn a_fall_does_not_end_the_move() {
    assert_eq!(finn_on(&[6, 1, 1, 1, 1, 1]).turn(START).risk((5, 0)), Some(1));
}

#[test]
fn a_walk_takes_the_stairs_rather_than_fall() {
    let arena = Arena::flat(3, 2).level(START, 7).level((0, 1), 4).with(1, "Finn", &[START]);
    assert_eq!(arena.turn(START).risk((1, 0)), Some(0));
    assert_eq!(arena.alter("Finn", |finn| finn.moves = 1).turn(START).risk((1, 0)), Some(1));
}

fn grimnak_on(levels: &[u8]) -> Arena {
    Arena::row(levels).with(1, "Grimnak", &[START, (1, 0)])
}

#[test]
fn the_leading_end_of_a_two_hex_figure_pays_and_either_end_may_lead() {
    let bout = Arena::row(&[1; 14]).with(1, "Grimnak", &[(6, 0), (7, 0)]).turn((6, 0));
    assert_eq!(bout.columns(), Vec::from_iter(1..=12));
    assert_eq!(grimnak_on(&[1, 1, 2, 2, 2, 2, 2]).turn(START).columns(), [2, 3, 4, 5]);
}

#[test]
fn a_two_hex_figure_ends_on_two_spaces_of_one_level() {
    let bout = grimnak_on(&[1, 1, 2, 1, 1]).turn(START);
    assert_eq!(bout.legal().len(), 2);
    assert!(bout.move_over([(3, 0), (4, 0)]).is_some());
}

#[test]
fn water_stops_a_two_hex_figure_only_when_both_ends_are_in() {
    assert_eq!(grimnak_on(&[1; 7]).terrain(Terrain::Water, &[(2, 0)]).turn(START).columns().last(), Some(&6));
    assert_eq!(
        grimnak_on(&[1; 7]).terrain(Terrain::Water, &[(2, 0), (3, 0)]).turn(START).columns().last(),
        Some(&3)
    );
}

#[test]
fn a_glyph_stops_a_two_hex_figure_when_the_lead_enters() {
    assert_eq!(grimnak_on(&[1; 7]).glyph((3, 0), Glyph::Gerda).turn(START).columns().last(), Some(&3));
}

#[test]
fn flying_ignores_levels_water_figures_glyphs_and_ruins() {
    let arena =
        Arena::row(&[1, 30, 1, 1, 1, 1, 25, 1]).terrain(Terrain::Water, &[(2, 0)]).ruin((4, 0), (5, 0));
    let bout =
        arena.glyph((4, 0), Glyph::Ivor).with(1, "Raelin", &[START]).with(2, "Finn", &[(3, 0)]).turn(START);
    assert_eq!(bout.columns(), [1, 2, 4, 5, 6]);
    assert_eq!(bout.risk((6, 0)), Some(0));
}

#[test]
fn flying_counts_existing_hexes() {
    assert_eq!(Arena::row(&[1; 5]).gap((2, 0)).with(1, "Raelin", &[START]).turn(START).columns(), [1]);
}

#[test]
fn enemies_engaged_at_take_off_swipe_but_a_flyer_may_walk_around_them() {
    let bout = Arena::flat(9, 5).with(1, "Raelin", &[(2, 2)]).with(2, "Finn", &[(3, 2)]).turn((2, 2));
    assert_eq!((bout.risk((8, 2)), bout.risk((4, 2))), (Some(1), Some(0)));
    let walled = Arena::row(&[1; 4]).with(1, "Raelin", &[START]).with(2, "Finn", &[(1, 0)]).turn(START);
    walled.assert_chance(0.5, |bout| bout.go((2, 0)).life((2, 0)) == 4);
}

#[test]
fn walkers_do_not_cross_a_ruin_but_walk_its_hexes() {
    assert_eq!(finn_on(&[1; 5]).ruin((2, 0), (3, 0)).turn(START).columns(), [1, 2]);
    assert_eq!(grimnak_on(&[1; 5]).ruin((2, 0), (3, 0)).turn(START).columns().last(), Some(&2));
}

#[test]
fn a_space_under_an_overhang_holds_a_figure_whose_height_fits() {
    assert_eq!(finn_on(&[1; 4]).roof((2, 0), 6).turn(START).columns(), [1, 2, 3]);
    assert_eq!(finn_on(&[1; 4]).roof((2, 0), 5).turn(START).columns(), [1]);
    let flyer = Arena::row(&[1; 2]).roof((1, 0), 5).with(1, "Raelin", &[START]).turn(START);
    assert_eq!((flyer.risk((1, 0)), flyer.legal().len()), (None, 2), "she lands only on the roof");
}

#[test]
fn leaving_an_enemy_draws_a_swipe_with_no_defense() {
    let bout = Arena::row(&[1; 4]).with(1, "Deathwalker", &[(1, 0)]).with(2, "Finn", &[START]).turn((1, 0));
    bout.assert_chance(0.5, |bout| bout.go((3, 0)).is_free((3, 0)));
}

#[test]
fn circling_an_enemy_is_free_and_each_enemy_that_is_left_swipes() {
    let arena = Arena::flat(7, 5).with(1, "Finn", &[(2, 2)]).with(2, "Syvarris", &[(3, 2)]);
    assert_eq!((arena.turn((2, 2)).risk((4, 2)), arena.turn((2, 2)).risk((0, 2))), (Some(0), Some(1)));
    let between = arena.with(2, "Thorgrim", &[(1, 2)]).turn((2, 2));
    assert_eq!(between.risk((2, 0)), Some(2));
    between.assert_chance(0.25, |bout| bout.go((2, 0)).life((2, 0)) == 2);
}

#[test]
fn passing_by_an_enemy_draws_a_swipe_too() {
    let arena = [0, 1, 3, 4, 5].iter().fold(Arena::flat(6, 2), |arena, &column| arena.gap((column, 1)));
    let bout = arena.with(1, "Finn", &[START]).with(2, "Thorgrim", &[(2, 1)]).turn(START);
    assert_eq!([1, 2, 3, 4].map(|column| bout.risk((column, 0))), [0, 0, 0, 1].map(Some));
}
