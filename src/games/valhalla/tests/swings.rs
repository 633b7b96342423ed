//! What forks measure, and the other metrics.

use crate::games::Playable;
use crate::games::valhalla::metrics::Metrics;
use crate::stats::{MetricList, Scorecard};
use crate::study::{Figures, Results};
use crate::testing::{assert_agrees, run};

use super::*;

fn study(games: u32, expansions: &str, variants: &[&str]) -> Results {
    let variants: String = variants.iter().map(|keys| format!("[[variant]]\n{keys}\n")).collect();
    run(&format!("game = 'valhalla'\ngames = {games}\nbots = 'heuristic'\nsetup.{expansions}\n{variants}"))
}

fn thor(games: u32, keys: &str) -> Figures {
    study(games, THOR, &[keys]).figures(0)
}

#[test]
fn a_card_with_no_ability_swings_no_battle_but_still_scores_for_its_giver() {
    for bots in ["heuristic:generous", "random"] {
        let placebo = thor(1_000, &format!("setup.thor_bonus = 'none'\nbots = '{bots}'")).metrics;
        assert!(placebo["thor.battle_swing"].n > 500);
        assert_eq!(
            [placebo["thor.battle_swing"].mean, placebo["thor.playable_swing"].mean],
            [0.0; 2],
            "{bots}"
        );
        assert!(placebo["thor.largest_glory_swing"].low > 1.0);
    }
}

#[test]
fn three_strength_swings_more_than_two() {
    let metrics = thor(3_000, "").metrics;
    for swing in ["battle_swing", "playable_swing"] {
        let [two, three] = [2, 3].map(|bonus| metrics[&format!("thor.bonus.strength-{bonus}.{swing}")]);
        assert!(0.0 < two.low && two.high < three.low, "{two:?} {three:?}");
    }
    assert!(metrics["thor.helped_swing"].low > 0.0 && metrics["thor.opponent_swing"].high < 0.0);
}

#[test]
fn the_battle_swing_of_a_known_battle_is_the_exact_one() {
    // Two lone axes, and the helped defender wins the ties that it lost: whenever both find their axe.
    let exact = 0.978_263f64.powi(2);
    let card = "Thor Plus Two (fewer or equal)";
    let start = Position::new(&[THOR]).squad(1, &[AXE]).squad(2, &[AXE]).hand(3, &[card]).attack(2);
    let (game, mut total) = (&start.game, 0);
    let mut heuristic = bot(game, "heuristic").unwrap();
    for index in 0..4_000 {
        let state = game.resample(&game.view(&start.state, seat(3)), Luck::of_game(1, index));
        for (action, sign) in
            [(Action::Support { card: start.card(card), side: Role::Defender }, 1), (Action::Pass, -1)]
        {
            let (mut branch, mut legal) = (state.clone(), Vec::new());
            game.apply(&mut branch, action, &mut ());
            while branch.board.stage == Stage::Roll {
                legal.clear();
                game.legal_actions(&branch, &mut legal);
                let decision = Decision::new(game, &branch, branch.board.deciding, &legal);
                let choice = heuristic.choose(&decision, &mut Luck::of_game(0, 0).stream([])).unwrap();
                game.apply(&mut branch, legal[choice], &mut ());
            }
            total += sign * i32::from(branch.board.battle.winner == Role::Defender);
        }
    }
    assert_agrees(crate::stats::Estimate::wilson(f64::from(total) / 4_000.0, 4_000.0, 4_000), exact);
}

#[test]
fn both_branches_meet_the_same_dice() {
    let card = "Thor Extra Die (fewer or equal)";
    let start = Position::new(&[THOR]).squad(1, &[AXE]).squad(2, &[AXE]).hand(3, &[card]).attack(2);
    let branches =
        [start.clone().support(card, Role::Attacker), start.act(Action::Pass)].map(Position::act_first);
    let [with, without] = branches.map(|branch| branch.state.board.battle.sides.map(|side| side.dice));
    assert!(with[0].contains(without[0]) && with[0] != without[0] && with[1] == without[1]);
}

#[test]
fn forks_never_change_the_game_and_a_setting_turns_them_off() {
    for bots in ["heuristic", "random"] {
        let variants = [true, false].map(|forks| format!("bots = '{bots}'\nsetup.forks = {forks}"));
        let results = study(300, BOTH, &[&variants[0], &variants[1]]);
        let (with, without) = (results.figures(0).metrics, results.figures(1).metrics);
        assert!(without.iter().all(|(name, estimate)| with[name] == *estimate && !name.contains("swing")));
        assert!(
            ["thor.giver_swing", "heimdall.win_swing", "cover.win_swing"]
                .iter()
                .all(|name| with.contains_key(*name))
        );
    }
}

#[test]
fn a_heimdall_bonus_and_a_covering_ability_are_worth_glory_and_a_blank_nothing() {
    let metrics = study(3_000, ASGARD, &[""]).figures(0).metrics;
    for stem in ["heimdall", "heimdall.draw-more", "cover", "cover.free"] {
        assert!(metrics[&format!("{stem}.glory_swing")].low > 0.0, "{stem}");
    }
    // A bonus that its holder may decline does no harm.
    assert!(metrics["heimdall.second-action.glory_swing"].high > 0.0);
    // Without the Warriors of Asgard there is no ability to point anywhere.
    let weapons = ["axe", "sword", "spear", "bow", "shield"];
    let cards = weapons.iter().flat_map(|weapon| {
        ["guide", "seer", "smith", "herald"].map(|role| format!("asgard-{weapon}-{role}"))
    });
    let keys: String = cards.map(|card| format!("setup.card.{card}.copies = 0\n")).collect();
    let blank = study(1_000, ASGARD, &[&keys]).figures(0).metrics["heimdall.choose-symbol.glory_swing"];
    assert!(blank.n > 50 && blank.mean == 0.0, "{blank:?}");
}

#[test]
fn the_course_of_a_game_is_counted_as_it_went() {
    use crate::engine::{Measure, Winners};
    let Position { game, mut state, .. } = Position::new(&["players=3"]).hand(1, &["Charge"]);
    let mut list = MetricList::default();
    let mut metrics: Metrics = game.metrics(&mut list);
    // Player 2 leads, is tied, leads again, and is passed by Player 3, who was last at half-time.
    for glories in [[8, 12, 7], [12, 12, 7], [12, 16, 7], [12, 16, 19]] {
        Seat::all(3).zip(glories).for_each(|(seat, glory)| state.board[seat].glory = glory);
        [Event::TookShield, Event::TurnBegan { seat: seat(1) }]
            .into_iter()
            .for_each(|event| metrics.event(&game, &state, event));
    }
    let card = state.hand(seat(1))[0];
    (0..3).for_each(|_| metrics.event(&game, &state, Event::PlayedTactic { card }));
    state.board.turns = 4;
    let mut card = Scorecard::new(list.metrics.len());
    metrics.finish(&game, &state, Winners::only(seat(3)), &mut card);
    let read = |name: &str| {
        let (entry, metric) =
            card.0.iter().zip(&list.metrics).find(|(_, metric)| metric.name == name).unwrap();
        f64::from(entry.total) / f64::from(entry.trials) / f64::from(metric.parts)
    };
    assert_eq!(
        ["lead_changes", "comeback.rate", "comeback.deficit", "margin", "stuck.tactic"].map(read),
        [1.0, 1.0, 9.0, 3.0, 0.25]
    );
}

#[test]
fn a_player_who_never_plays_thor_cards_gains_nothing_by_them_and_throws_them_away() {
    let never = thor(30, "bots = 'heuristic:play_thor=false'").metrics;
    assert_eq!([never["thor.playing_swing"].mean, never["thor.kingmaking"].mean], [0.0; 2]);
    assert!(never["thrown_away.thor"].mean > 0.7 && never["thrown_away.tactic"].mean < 0.3);
    let rich = ["draw", "reroll", "steal", "plus-two"]
        .map(|name| format!("setup.card.thor-{name}-fewer-or-equal.glory = 20"));
    let eager = thor(150, &format!("bots = 'heuristic'\n{}", rich.join("\n"))).metrics;
    assert!(eager["thor.playing_swing"].low > 0.05 && eager["thor.kingmaking"].mean > 0.0, "{eager:?}");
}

#[test]
fn a_seat_that_a_fork_bars_from_thors_support_is_not_asked() {
    let mut start =
        Position::new(&[THOR]).squad(1, &[AXE]).squad(2, &[AXE]).hand(3, &["Thor Draw (fewer or equal)"]);
    assert_eq!(start.clone().attack(2).asks(), (3, Stage::Thor));
    start.state.board.never_supports = Some(seat(3));
    assert_eq!(start.attack(2).asks(), (1, Stage::Roll));
}

#[test]
fn a_battle_counts_for_the_stage_that_it_is_fought_in() {
    for (deck, turns_left, stage) in [(60, None, "early"), (20, None, "late"), (60, Some(2), "last_round")] {
        let mut start = Position::new(&[]).squad(1, &[AXE]).squad(2, &[AXE]).deck(&vec![FILLER; deck]);
        start.state.board.turns_left = turns_left;
        let fought = start.attack(2).stop_on("axe").stop_on("x");
        let mut list = MetricList::default();
        let mut metrics = Metrics::declare(&fought.game, &mut list);
        metrics.event(&fought.game, &fought.state, Event::Won { winner: Role::Attacker });
        let mut card = Scorecard::new(list.metrics.len());
        crate::engine::Measure::finish(
            &mut metrics,
            &fought.game,
            &fought.state,
            Default::default(),
            &mut card,
        );
        let counted = list
            .metrics
            .iter()
            .zip(&card.0)
            .filter(|(metric, entry)| metric.name.ends_with("attacker_wins") && entry.total == 1);
        let names: Vec<&str> = counted.map(|(metric, _)| metric.name.as_str()).collect();
        assert_eq!(names, ["battle.attacker_wins", &format!("battle.{stage}.attacker_wins")]);
    }
}
