//! The table as a replay page shows it.

use crate::engine::Seat;
use crate::games::valhalla::cards::{Card, Kind};
use crate::games::valhalla::dice::Dice;
use crate::games::valhalla::rules::{Event, Role, SHIELDS, Stage, State, Valhalla};
use crate::games::valhalla::squad::Warriors;
use crate::games::{Panel, Scene, Token};

pub fn scene(game: &Valhalla, state: &State, event: Event) -> Scene {
    let (board, battle) = (&state.board, &state.board.battle);
    let is_setup = matches!(event, Event::Attacked | Event::Supported { .. })
        || board.stage == Stage::Thor && event != Event::Rolled;
    let is_over = matches!(
        event,
        Event::TurnBegan { .. } | Event::Drew { .. } | Event::Scored | Event::EndTriggered { .. }
    );
    let is_rolling = board.stage == Stage::Roll && !is_over;
    let rolled = &Role::BOTH[..if is_rolling && !is_setup { battle.rolling as usize + 1 } else { 0 }];
    // Once warriors have left for Valhalla, the places of those activated mean nothing.
    let has_stopped = |role| role != battle.rolling || matches!(event, Event::Activated | Event::Won { .. });
    let is_decided = matches!(event, Event::Honoured { .. } | Event::TookShield | Event::TookHelpCard { .. });

    let mut scene = Scene::default();
    for &role in rolled {
        let side = &battle[role];
        let fresh = match event {
            Event::Rerolled { kept, .. } if role == battle.rolling => side.dice - kept,
            Event::TurnedDie { to, .. } if role == battle.rolling => Dice::one(to),
            _ => Dice::NONE,
        };
        let tokens = |dice: Dice, lit| dice.faces().map(move |face| Token::new(face.name()).lit(lit));
        let label = match (board.is_ragnarok, has_stopped(role) || is_decided) {
            (true, _) => side.seat.to_string(),
            (_, true) => format!("{}, {}: strength {}", side.seat, role.name(), side.strength),
            (_, false) => format!("{}, {}", side.seat, role.name()),
        };
        scene = scene.dice(label, tokens(side.dice - fresh, false).chain(tokens(fresh, true)));
    }
    for seat in Seat::all(game.players) {
        let role = Role::BOTH.into_iter().find(|&role| (is_rolling || is_setup) && battle[role].seat == seat);
        let shown = role.filter(|role| rolled.contains(role) && has_stopped(*role) && !is_decided);
        let panel = player(game, state, seat, shown.map_or(Warriors::NONE, |role| battle[role].activated));
        let support = battle.support.iter().filter(|support| Some(support.side) == role);
        let tactics = battle.tactics.iter().filter(|tactic| Some(tactic.0) == role).map(|tactic| tactic.1);
        let played: Vec<Token> = support
            .map(|support| support.card)
            .chain(tactics)
            .map(|card| token(game, card).lit(true))
            .collect();
        let is_acting =
            if is_rolling || is_setup { role.is_some() } else { seat == board.turn && board.turns > 0 };
        scene = scene.panel(
            if played.is_empty() { panel } else { panel.row("In this battle", played) }.lit(is_acting),
        );
    }
    scene.panel(middle(game, state))
}

fn player(game: &Valhalla, state: &State, seat: Seat, activated: Warriors) -> Panel {
    let (board, own) = (&state.board, &state.board[seat]);
    let most = Seat::all(game.players).map(|seat| board[seat].glory).max().unwrap_or(0).max(1);
    let squad = own
        .squad
        .cards()
        .iter()
        .enumerate()
        .map(|(place, &card)| token(game, card).lit(activated.has(place)));
    let help = if board.helped == Some(seat) { " Holds the Heimdall help card." } else { "" };
    Panel::of(seat)
        .meter(own.glory.into(), most.into())
        .line(format!(
            "{} glory. {} of {SHIELDS} shields, and {} captured.{help}",
            own.glory, own.shields, own.captured
        ))
        .row("Squad", squad)
        .row("Hand", state.hand(seat).iter().map(|&card| token(game, card).spent(true)))
}

fn middle(game: &Valhalla, state: &State) -> Panel {
    let board = &state.board;
    let rows =
        [("Turned up", &board.offer[..]), ("Drawn", &state.drawn), ("Heimdall", board.heimdall.as_slice())];
    let panel = Panel::new("The table").line(format!("Cards in the deck: {}", state.deck.len()));
    let filled = rows.into_iter().filter(|(_, cards)| !cards.is_empty());
    filled.fold(panel, |panel, (label, cards)| panel.row(label, cards.iter().map(|&card| token(game, card))))
}

fn token(game: &Valhalla, card: Card) -> Token {
    let (cards, design) = (&game.cards, &game.cards[card]);
    let is_warrior = design.kind == Kind::Warrior;
    let parts = [
        is_warrior.then(|| format!("{}, strength {}", design.weapons, design.strength)),
        (!is_warrior || !design.ability.is_none()).then(|| cards.ability(card)),
        (design.kind != Kind::Heimdall).then(|| format!("glory {}", design.glory)),
    ];
    Token::new(cards.name(card)).note(parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}
