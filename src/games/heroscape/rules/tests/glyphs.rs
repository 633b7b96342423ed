use super::*;
use crate::games::heroscape::map::GlyphFace;

const START: At = (0, 0);
const NEXT: At = (1, 0);

/// A long row with a squad of seat 1 on these glyphs, from the first hex on.
fn holding(glyphs: &[Glyph]) -> Arena {
    let hexes: Vec<At> = (0..glyphs.len() as i16).map(|column| (column, 0)).collect();
    let arena =
        hexes.iter().zip(glyphs).fold(Arena::row(&[1; 28]), |arena, (&at, &glyph)| arena.glyph(at, glyph));
    arena.with(1, "Marro", &hexes)
}

fn tripled(glyph: Glyph) -> Arena {
    holding(&[glyph, Glyph::Brandar]).rules(|setup| setup.brandar.multiplier = 3)
}

/// The attack and the defense of seat 1's Syvarris and of seat 2's.
fn dice(arena: Arena) -> [u8; 4] {
    let bout = arena.with(1, "Syvarris", &[(5, 0)]).with(2, "Syvarris", &[(6, 0)]).bout();
    let (own, other) = (bout.dice((5, 0), (6, 0)), bout.dice((6, 0), (5, 0)));
    [own.0, other.1, other.0, own.1]
}

#[test]
fn astrid_gives_the_whole_army_an_attack_die_and_gerda_a_defense_die() {
    assert_eq!(dice(holding(&[Glyph::Astrid])), [4, 2, 3, 2]);
    assert_eq!(dice(holding(&[Glyph::Gerda])), [3, 3, 3, 2]);
}

#[test]
fn a_glyph_is_held_only_while_a_figure_stands_on_it() {
    let bout = holding(&[Glyph::Astrid]).with(2, "Finn", &[(4, 0)]).turn(START).go(NEXT);
    assert_eq!(bout.attack(NEXT, (4, 0)).attacks()[0].1.dice, 2);
    let mut slain = holding(&[Glyph::Astrid]).bout();
    let holder = slain.at(START);
    slain.play(|play| play.destroy(holder, Cause::Storm, None));
    assert_eq!(slain.state.position.holds(Seat::new(0), Glyph::Astrid), 0);
}

fn range(arena: &Arena, name: &str) -> i16 {
    let reaches = |&hexes: &i16| {
        let bout = arena.clone().with(1, name, &[(3, 0)]).with(2, "Finn", &[(3 + hexes, 0)]).turn((3, 0));
        bout.can_attack((3, 0), (3 + hexes, 0))
    };
    (1..24).take_while(reaches).last().unwrap()
}

#[test]
fn ivor_gives_four_range_to_figures_of_range_four_or_more() {
    let arena =
        holding(&[Glyph::Ivor]).alter("Carr", |card| card.range = 4).alter("Krav", |card| card.range = 3);
    assert_eq!(["Syvarris", "Carr", "Krav", "Finn"].map(|name| range(&arena, name)), [13, 8, 3, 1]);
}

#[test]
fn valda_gives_two_move_except_when_stepping_off_it() {
    let arena = holding(&[Glyph::Valda]).with(1, "Finn", &[(10, 0)]);
    assert_eq!(arena.turn((10, 0)).columns().last(), Some(&17));
    assert_eq!(arena.turn(START).columns().last(), Some(&6));
}

fn goes_first(mut bout: TestGame) -> bool {
    bout.play(|play| play.roll_off(RollOff::Initiative));
    bout.state.position.first == Seat::new(0)
}

#[test]
fn dagmar_gives_eight_initiative() {
    // Of 400 pairs of rolls, 66 lose in spite of it and 12 tie.
    holding(&[Glyph::Dagmar]).bout().assert_chance(322.0 / 388.0, goes_first);
}

#[test]
fn in_the_wellspring_brandar_triples_the_holders_other_glyphs() {
    assert_eq!((dice(tripled(Glyph::Astrid)), dice(tripled(Glyph::Gerda))), ([6, 2, 3, 2], [3, 5, 3, 2]));
    assert_eq!(range(&tripled(Glyph::Ivor), "Syvarris"), 21);
    assert!(tripled(Glyph::Dagmar).bout().tries(200).all(goes_first));
    let rival =
        holding(&[Glyph::Astrid]).glyph((9, 0), Glyph::Brandar).rules(|setup| setup.brandar.multiplier = 3);
    assert_eq!(dice(rival.with(2, "Drake", &[(9, 0)])), [4, 2, 3, 2]);
}

fn finn_before(glyph: Glyph) -> Arena {
    Arena::row(&[1; 9]).glyph(NEXT, glyph).with(1, "Finn", &[START])
}

#[test]
fn kelda_heals_all_wounds_once_and_only_a_wounded_figure_may_stop_there() {
    assert!(finn_before(Glyph::Kelda).turn(START).columns().is_empty());
    let healed = finn_before(Glyph::Kelda).turn(START).with_life(START, 1).go(NEXT);
    assert_eq!((healed.life(NEXT), healed.state.position.lying_glyphs().count()), (4, 0));
    let flyer = Arena::row(&[1; 3]).glyph(NEXT, Glyph::Kelda).with(1, "Raelin", &[START]).turn(START);
    assert_eq!(flyer.columns(), [2]);
}

#[test]
fn erland_moves_any_figure_next_to_the_holder_with_no_swipe() {
    let bout = finn_before(Glyph::Erland)
        .with(1, "Drake", &[(7, 0)])
        .with(2, "Syvarris", &[(8, 0)])
        .turn(START)
        .go(NEXT);
    let summons = [(7, 0), (8, 0)].map(|at| Action::Summon { figure: bout.at(at) });
    assert_eq!(bout.legal(), [Action::Pass, summons[0], summons[1]]);
    let places = [START, (2, 0)].map(|at| Action::Place { on: Stance::on(bout.space(at)) });
    for bout in bout.tries(20).map(|bout| bout.act(summons[1])) {
        assert_eq!((bout.deciding(), bout.legal()), (1, places.to_vec()));
        let bout = bout.act(places[1]);
        assert_eq!((bout.life((2, 0)), bout.state.position.lying_glyphs().count()), (4, 0));
        assert!(bout.can_attack(NEXT, (2, 0)));
    }
}

#[test]
fn mitonsoul_destroys_each_figure_on_a_one() {
    let bout = finn_before(Glyph::Mitonsoul).with(2, "Drake", &[(8, 0)]).turn(START);
    bout.assert_chance(1.0 / 20.0, |bout| bout.go(NEXT).is_free(NEXT));
    bout.assert_chance(1.0 - 0.95 * 0.95, |bout| bout.go(NEXT).state.position.standing.len() < 2);
    assert_eq!(bout.go(NEXT).state.position.lying_glyphs().count(), 0);
}

#[test]
fn a_face_down_glyph_is_drawn_at_random_and_turns_up_when_entered() {
    let arena = Arena::row(&[1; 9]).glyph_face(NEXT, GlyphFace::Down).glyph((5, 0), Glyph::Astrid);
    let bout = arena.with(1, "Finn", &[START]).with(2, "Drake", &[(8, 0)]).turn(START);
    assert_eq!((bout.state.position.glyphs[0].glyph, bout.columns()), (None, vec![1]));
    let drawn: Vec<_> = bout.tries(1_400).map(|bout| bout.go(NEXT).state.position.glyphs[0].glyph).collect();
    for glyph in Glyph::ALL {
        let count = drawn.iter().filter(|&&drawn| drawn == Some(glyph)).count();
        assert_rate(
            count,
            drawn.len(),
            if matches!(glyph, Glyph::Astrid | Glyph::Brandar) { 0.0 } else { 1.0 / 7.0 },
        );
    }
}
