//! Powers that a designer writes.

use serde_json::json;

use super::*;
use crate::games::heroscape::content::effects::Written;

fn giving(layout: &str, name: &str, rule: &str) -> Arena {
    arena(layout).alter(name, |card| card.powers.written.push(Written::read("test", &json!(rule)).unwrap()))
}

#[test]
fn a_wounded_enemy_is_slowed_until_the_round_ends() {
    let frost = giving("1 Finn 0, 2 Krug 1 2", "Finn", "after wounding: give target move -2 this round");
    for bout in frost.bout().tries(12) {
        let (krug, hit) = (bout.at(at(1)), bout.turn(at(0)).attack(at(0), at(1)));
        assert_eq!(hit.field().allowance(krug), if hit.attacks()[0].3 > 0 { 3 } else { 5 });
        assert_eq!(hit.idle_until(|bout| bout.state.position.round == 2).field().allowance(krug), 5);
    }
}

#[test]
fn powers_that_set_each_other_off_for_ever_are_stopped_and_named() {
    for rule in [
        "after its turn: take another turn",
        "before its turn: take a turn with own",
        "before moving: roll, roll again",
        "before moving: wound it 1. when about to be wounded: ignore the wounds, wound it 1",
    ] {
        let arena = giving("1 Tarn 0 1, 2 Finn 13", "Tarn", rule);
        let bout = arena.turn(at(0)).idle_until(|bout| bout.state.position.marker > 0);
        let cut = bout
            .events
            .iter()
            .find_map(|it| if let Event::CutShort { power, .. } = *it { Some(power) } else { None });
        assert_eq!(cut.map(|power| &*bout.game.power(power).name), Some("test"), "{rule}");
    }
}
