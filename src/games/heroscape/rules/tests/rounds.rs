//! Armies, deployment, markers, turns and the end.

use std::rc::Rc;

use super::*;
use crate::games::Playable;
use crate::input::Settings;

const START: At = (0, 0);

fn game(settings: &[&str]) -> Rc<Heroscape> {
    Rc::new(Heroscape::from_settings(&Settings::of(settings)).unwrap())
}

/// The seat and the marker of each turn so far.
fn turns(bout: &TestGame) -> Vec<(usize, u8, bool)> {
    let turn = |event: &Event| {
        if let Event::TurnBegan { seat, marker, lost, .. } = *event {
            Some((seat.number(), marker, lost))
        } else {
            None
        }
    };
    bout.events.iter().filter_map(turn).collect()
}

#[test]
fn a_random_army_is_legal_new_each_game_and_has_no_room_for_another_card() {
    let game = game(&["scenario=storm-of-frozen-shards"]);
    let mut armies = std::collections::HashSet::new();
    for bout in (0..200).map(|seed| TestGame::start(&game, seed)) {
        for (seat, limit) in [(Seat::new(0), 450), (Seat::new(1), 650)] {
            let cards: Vec<_> = bout.state.position.cards.iter().filter(|card| card.owner == seat).collect();
            let points: u16 =
                cards.iter().map(|card| game.unit(card.unit).points * u16::from(card.copies)).sum();
            assert!(
                points <= limit && cards.iter().all(|card| card.copies == 1 || !game.unit(card.unit).unique)
            );
            let could_add = |&id: &u16| !game.unit(id).unique || cards.iter().all(|card| card.unit != id);
            assert!(
                game.roster.iter().copied().filter(could_add).all(|id| points + game.unit(id).points > limit)
            );
            assert!(limit == 650 || cards.iter().any(|card| game.unit(card.unit).name == "Dzu-Teh"));
            armies.insert(cards.iter().map(|card| (card.unit, card.copies)).collect::<Vec<_>>());
        }
    }
    assert!(armies.len() > 380);
}

#[test]
fn armies_deploy_whole_in_their_zones_in_order_of_a_d20() {
    let game = game(&["scenario=deadly-frozen-wellspring"]);
    let mut firsts = [0; 3];
    for bout in
        (0..300).map(|seed| TestGame::start(&game, seed).idle_until(|bout| bout.step() != Step::Deploy))
    {
        let position = &bout.state.position;
        let placed = bout.events.iter().filter_map(|e| {
            if let Event::Placed { figure, .. } = e { Some(position[*figure]) } else { None }
        });
        let mut order: Vec<Seat> = placed.clone().map(|figure| figure.owner).collect();
        order.dedup();
        assert_eq!(order, [order[0], order[0].next(3), order[0].next(3).next(3)]);
        assert!(
            placed
                .into_iter()
                .all(|it| it.stance.spaces().all(|space| game.zones[it.owner.index()].contains(&space)))
        );
        firsts[order[0].index()] += 1;
    }
    firsts.iter().for_each(|&count| assert_rate(count, 300, 1.0 / 3.0));
}

#[test]
fn figures_that_do_not_fit_the_start_zone_are_not_used() {
    let mut game = Arena::row(&[1; 9]).with(1, "Marro", &[]).game();
    game.zones[0].truncate(3);
    game.zones[1].drain(..8);
    game.zone_sets = game.zones.iter().map(|zone| zone.iter().copied().collect()).collect();
    let bout = TestGame::start(&game.into(), 1)
        .idle_until(|bout| bout.step() == Step::Attack && bout.deciding() == 1);
    assert_eq!(bout.state.position.army(Seat::new(0)).len(), 3);
    assert!(!bout.legal().contains(&Action::WaterClone), "nor can one be cloned");
}

fn three_seats() -> TestGame {
    let arena = Arena::row(&[1; 9]).with(1, "Finn", &[START]).with(2, "Drake", &[(3, 0)]).with(
        3,
        "Syvarris",
        &[(6, 0)],
    );
    arena.bout()
}

#[test]
fn the_highest_roll_starts_and_play_passes_round_the_table_three_times() {
    for bout in three_seats()
        .tries(60)
        .map(|bout| bout.from(Step::BeginRound).idle_until(|b| b.state.position.round == 3))
    {
        let rolled = bout.events.iter().find_map(|e| {
            if let Event::RolledOff { rolls, first, .. } = *e { Some((rolls, first)) } else { None }
        });
        let (rolls, first) = rolled.unwrap();
        assert_eq!(rolls[first.index()], *rolls.iter().max().unwrap());
        let expected = (0..9).map(|turn| ((first.index() + turn) % 3 + 1, turn as u8 / 3 + 1, false));
        assert_eq!(turns(&bout), expected.collect::<Vec<_>>());
    }
}

#[test]
fn tied_leaders_roll_again_so_no_seat_is_favoured() {
    let starts = |mut bout: TestGame| {
        bout.play(|play| play.roll_off(RollOff::Initiative));
        bout.state.position.first == Seat::new(0)
    };
    assert_rate(three_seats().tries(40_000).map(starts).filter(|&first| first).count(), 40_000, 1.0 / 3.0);
}

/// Seat 1 has Finn and Syvarris under markers 1, 2, 3 and X like this.
fn marked(orders: [u8; 4]) -> TestGame {
    let arena = Arena::row(&[1; 30]).with(1, "Finn", &[START]).with(1, "Syvarris", &[(2, 0)]).with(
        1,
        "Krav",
        &[(4, 0)],
    );
    let mut bout = arena.with(2, "Drake", &[(29, 0)]).bout();
    let krav = bout.at((4, 0));
    bout.play(|play| play.destroy(krav, Cause::Storm, None));
    let bout = bout.from(Step::BeginRound);
    assert_eq!(bout.legal(), [0, 1].map(|card| Action::Mark { card }), "markers go on living cards");
    orders.into_iter().fold(bout, |bout, card| bout.act(Action::Mark { card }))
}

#[test]
fn markers_are_revealed_in_order_several_on_one_card_and_the_decoy_never() {
    let bout = marked([1, 0, 1, 0]).idle_until(|bout| bout.state.position.round == 3);
    let own = |event: &Event| {
        if let Event::TurnBegan { seat, card, .. } = *event {
            card.filter(|_| seat.index() == 0)
        } else {
            None
        }
    };
    assert_eq!(bout.events.iter().filter_map(own).collect::<Vec<_>>(), [1, 0, 1]);
}

#[test]
fn a_marker_on_a_destroyed_card_is_a_lost_turn() {
    let mut bout = marked([0, 1, 0, 0]);
    let syvarris = bout.at((2, 0));
    bout.play(|play| play.destroy(syvarris, Cause::Storm, None));
    let turns = turns(&bout.idle_until(|bout| bout.state.position.round == 3));
    assert_eq!(turns.into_iter().filter(|turn| turn.2).collect::<Vec<_>>(), [(1, 2, true)]);
}

#[test]
fn others_see_where_markers_lie_but_not_their_numbers() {
    let guesses = |bout: &TestGame| -> Vec<Orders> {
        let view = bout.game.view(&bout.state, Seat::new(1));
        (0..40).map(|index| bout.game.resample(&view, Luck::of_game(3, index)).orders[0]).collect()
    };
    assert_eq!(
        guesses(&marked([0, 0, 0, 0])),
        guesses(&marked([1, 1, 1, 1])),
        "nothing is seen until all have placed"
    );
    let [one, other] =
        [[0, 1, 0, 1], [0, 0, 1, 1]].map(|orders| marked(orders).idle_until(|b| turns(b).len() == 2));
    assert_eq!(guesses(&one), guesses(&other));
    assert!(
        guesses(&one).iter().all(|guess| guess[1..].iter().filter(|&&card| card == Some(0)).count() == 1)
    );
    assert!((1..4).all(|marker| guesses(&one).iter().any(|guess| guess[marker] == Some(0))));
}

#[test]
fn one_marker_activates_one_cards_worth_of_any_pooled_figures() {
    let hexes = [START, (1, 0), (2, 0), (3, 0), (4, 0), (5, 0)];
    let arena = Arena::flat(6, 2).with(1, "Dzu-Teh", &hexes).alter("Dzu-Teh", |card| card.range = 9);
    let bout = arena.with(2, "Finn", &[(5, 1)]).turn((5, 0)).act(Action::Pass);
    assert_eq!(bout.legal().len(), 5);
    let bout = bout.stay();
    let attacks = [(5, 0), START, (1, 0)].map(|at| bout.attack_of(at, (5, 1)));
    assert_eq!(bout.legal()[1..], attacks);
}

#[test]
fn the_last_army_wins_and_a_seat_that_is_out_takes_no_turn() {
    let slay = |bout: TestGame, at: At| {
        let (figure, mut bout) = (bout.at(at), bout.with_life(at, 1));
        let position = &mut bout.state.position;
        // As the last seat that a storm strikes.
        (position.seat, position.first) = (position[figure].owner, position[figure].owner.next(3));
        bout.from(Step::Wound { skulls: 1 }).act(Action::Wound { figure })
    };
    let two_left = slay(three_seats(), (3, 0)).idle_until(|bout| bout.state.position.round == 4);
    assert!(two_left.winners().is_empty() && turns(&two_left).iter().all(|turn| turn.0 != 2));
    assert_eq!(slay(two_left, START).winners(), [3]);
}

#[test]
fn armies_that_fall_together_share_the_win() {
    let arena = Arena::row(&[1; 2]).alter("Deathwalker", |card| card.defense = 0);
    let bout = arena.with(1, "Deathwalker", &[START]).with(2, "Deathwalker", &[(1, 0)]).turn(START).stay();
    let explosion = Action::Explosion { figure: bout.at(START), target: bout.at((1, 0)) };
    bout.assert_chance(7.0 / 8.0, |bout| bout.act(explosion).winners() == [1, 2]);
}

fn on_points(own: (&str, &[At]), other: (&str, &[At])) -> Vec<usize> {
    let bout =
        Arena::row(&[1; 12]).with(1, own.0, own.1).with(2, other.0, other.1).bout().with_life(START, 1);
    let bout = bout.from(Step::EndRound).idle_until(|_| false);
    assert_eq!(bout.state.position.round, 20);
    bout.winners()
}

#[test]
fn on_points_a_card_with_any_survivor_counts_in_full_and_a_tie_is_shared() {
    assert_eq!(on_points(("Krav", &[START]), ("Ne-Gok-Sa", &[(11, 0)])), [1]);
    assert_eq!(on_points(("Finn", &[START]), ("Thorgrim", &[(11, 0)])), [1, 2]);
    assert_eq!(on_points(("Dzu-Teh", &[START, (1, 0), (2, 0), (3, 0)]), ("Deathwalker", &[(11, 0)])), [1]);
}

#[test]
fn partial_scoring_counts_the_share_of_figures_or_of_life_that_is_left() {
    let points = |scoring| {
        let arena = Arena::flat(9, 1).rules(|setup| setup.scoring = scoring);
        let bout = arena.with(1, "Finn", &[(0, 0)]).with(2, "Krav", &[(8, 0)]).bout().with_life((0, 0), 3);
        [0, 1].map(|seat| bout.field().points(Seat::new(seat)))
    };
    use crate::games::heroscape::content::Scoring;
    assert_eq!([points(Scoring::Full), points(Scoring::Partial)], [[80, 100], [60, 33]]);
}

#[test]
fn a_random_army_keeps_to_its_hexes_and_first_to_its_style() {
    let mut setup = Arena::flat(1, 1).setup;
    setup.sides.iter_mut().for_each(|side| side.zone = vec![setup.map.floors[0].spot()]);
    setup.army_hexes = Some(6);
    let game = Heroscape::new(setup).unwrap();
    for (seed, style) in (0..30).zip(Style::ALL.into_iter().cycle()) {
        let army: Vec<_> = game
            .random_army(Seat::new(0), Some(style), &mut Luck::of_game(seed, 0).stream([0]))
            .cards()
            .collect();
        let hexes = army
            .iter()
            .map(|&card| crate::games::heroscape::content::footprint(&game.setup.cards[usize::from(card)]));
        assert!(hexes.sum::<usize>() <= 6);
        assert_eq!(Style::of(game.unit(army[0])), style);
    }
}
