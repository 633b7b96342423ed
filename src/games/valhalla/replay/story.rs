//! Events in the rulebook's words.

use super::covering::{Covered, assign};
use crate::engine::Seat;
use crate::games::ReplayEvent;
use crate::games::valhalla::cards::{Card, Change, Design, Kind, What};
use crate::games::valhalla::rules::{Event, Phase, Role, Stage, State, Valhalla};

pub fn tell(game: &Valhalla, state: &State, event: Event) -> Option<ReplayEvent> {
    let (board, cards) = (&state.board, &game.cards);
    let name = |card| cards.name(card);
    let with_bonus = |card| format!("{} ({})", name(card), cards.ability(card));
    let of_card = |kind, seat: Seat, card, text: String| {
        ReplayEvent::new(kind, text).with("seat", seat).with("card", name(card))
    };
    let [attacker, defender] = board.battle.sides.map(|side| side.seat);
    Some(match event {
        Event::TurnedUp => {
            let heimdall =
                board.heimdall.map(|card| format!(" The face-up Heimdall card is {}.", with_bonus(card)));
            let text =
                format!("The draft turns up {}.{}", listed(game, &board.offer), heimdall.unwrap_or_default());
            ReplayEvent::new("setup", text).with("cards", names(game, &board.offer)).heading()
        }
        Event::Drafted { seat, card } => {
            of_card("draft", seat, card, format!("{seat} drafts {}.", name(card)))
        }
        Event::Dealt { seat } => {
            let text = format!("{seat} is dealt {}.", listed(game, state.hand(seat)));
            ReplayEvent::new("deal", text).with("seat", seat).with("cards", names(game, state.hand(seat)))
        }
        Event::ThrewAway { seat } => {
            let text = format!("{seat} throws away {}.", listed(game, &state.drawn));
            ReplayEvent::new("throw-away", text).with("seat", seat).with("cards", names(game, &state.drawn))
        }
        Event::Passed { seat } => {
            let declined = match board.stage {
                Stage::Thor => "gives no Thor's Support",
                Stage::Heimdall => "plays no Heimdall card",
                Stage::SendFromHand => "sends no warrior from hand",
                Stage::SecondAction => "takes phase B as usual",
                _ => "adds no more warriors",
            };
            ReplayEvent::new("pass", format!("{seat} {declined}."))
                .with("seat", seat)
                .with("stage", board.stage)
        }
        Event::Discarded { seat, card } => {
            of_card("discard", seat, card, format!("{seat} discards {}.", name(card)))
        }
        Event::TurnBegan { seat } => ReplayEvent::new("turn", format!("Turn {}: {seat}", board.turns))
            .with("seat", seat)
            .with("turn", board.turns)
            .heading(),
        Event::SecondAction { seat } => ReplayEvent::new(
            "second-action",
            format!("With Heimdall's help, {seat} takes phase A again in place of phase B."),
        )
        .with("seat", seat),
        Event::Added { seat, card } => {
            of_card("add", seat, card, format!("{seat} adds {} to the squad.", name(card)))
        }
        Event::Dismissed { seat, card } => {
            of_card("replace", seat, card, format!("{seat} discards {} to make room.", name(card)))
        }
        Event::Drew { phase: Phase::B, .. } if state.drawn.is_empty() => return None,
        Event::Drew { seat, phase } => {
            let text = format!("In phase {phase:?}, {seat} draws {}.", listed(game, &state.drawn));
            ReplayEvent::new("draw", text)
                .with("seat", seat)
                .with("phase", phase)
                .with("cards", names(game, &state.drawn))
        }
        Event::Kept { seat, card } => of_card("keep", seat, card, format!("{seat} keeps {}.", name(card))),
        Event::Attacked => {
            let [own, theirs] = Role::BOTH.map(|role| board.squad(role).len());
            let helped = board.helped.filter(|seat| [attacker, defender].contains(seat)).zip(board.heimdall);
            let help = helped.map(|(seat, card)| {
                format!(" {seat} holds the Heimdall help card ({}).", cards.ability(card))
            });
            let text = format!(
                "{attacker} attacks {defender}, with a squad of {own} against {theirs}.{}",
                help.unwrap_or_default()
            );
            ReplayEvent::new("attack", text)
                .with("attacker", attacker)
                .with("defender", defender)
                .with("squads", [own, theirs])
        }
        Event::Supported { giver, card, side } => {
            let helped = board.battle[side].seat;
            of_card(
                "thor",
                giver,
                card,
                format!("{giver} gives {helped} Thor's Support: {}.", with_bonus(card)),
            )
            .with("helped", helped)
        }
        Event::Gained { seat, card, from } => {
            let source = from.map_or("the deck".to_owned(), |foe| format!("the hand of {foe}"));
            of_card("gain", seat, card, format!("{seat} draws {} from {source}.", name(card)))
                .with("from", from)
        }
        Event::Triggered { seat, card } => {
            let now = match board.stage == Stage::Roll && changes_dice(&cards[card]) {
                true => format!(" The dice are now {}.", board.battle[board.battle.rolling].dice),
                false => String::new(),
            };
            of_card("effect", seat, card, format!("{} acts for {seat}.{now}", with_bonus(card)))
        }
        Event::GainedGlory { seat, card, glory } => {
            let verb = if glory < 0 { "loses" } else { "gains" };
            let text = format!("{seat} {verb} {} glory by {}.", glory.abs(), name(card));
            of_card("effect-glory", seat, card, text).with("glory", glory)
        }
        Event::Rolled
        | Event::Rerolled { .. }
        | Event::PlayedTactic { .. }
        | Event::TurnedDie { .. }
        | Event::Activated => of_the_dice(game, state, event),
        Event::Won { winner } => {
            let [won, lost] = [winner, winner.other()].map(|role| board.battle[role]);
            let text = format!("{} wins the battle, {} to {}.", won.seat, won.strength, lost.strength);
            ReplayEvent::new("battle", text)
                .with("winner", won.seat)
                .with("loser", lost.seat)
                .with("strengths", [won.strength, lost.strength])
        }
        Event::TookShield => {
            let text =
                format!("{attacker} takes a shield, and {defender} has {} left.", board[defender].shields);
            ReplayEvent::new("shield", text).with("seat", attacker).with("from", defender)
        }
        Event::Honoured { seat, card } => {
            let (glory, place) =
                (cards[card].glory, if cards[card].kind == Kind::Thor { "its giver, " } else { "" });
            let text = format!("{} goes to the Valhalla of {place}{seat}, for {glory} glory.", name(card));
            of_card("valhalla", seat, card, text).with("glory", glory)
        }
        Event::Returned { seat, card, on_top } => {
            let text = format!(
                "{seat} looks at the bottom card, {}, and puts it {} the deck.",
                name(card),
                if on_top { "on" } else { "under" }
            );
            of_card("look", seat, card, text).with("on_top", on_top)
        }
        Event::TookHelpCard { seat } => {
            ReplayEvent::new("help-card", format!("{seat} takes the Heimdall help card.")).with("seat", seat)
        }
        Event::PlayedHeimdall { seat, card } => of_card(
            "heimdall",
            seat,
            card,
            format!("{seat} plays {} and has the help card.", with_bonus(card)),
        ),
        Event::SentFromHand { seat, card } => of_card(
            "send-from-hand",
            seat,
            card,
            format!("With Heimdall's help, {seat} sends {} from hand.", name(card)),
        ),
        Event::BattleEnded => return None,
        Event::EndTriggered { by_shields } => {
            let cause =
                if by_shields { "A player has lost their last shield" } else { "The deck has run out" };
            let rest =
                if game.rules.last_round { "everyone takes one more turn" } else { "that was the last turn" };
            ReplayEvent::new("last-round", format!("{cause}, so {rest}.")).with("by_shields", by_shields)
        }
        Event::Ragnarok => {
            ReplayEvent::new("ragnarok", "Ragnarok: everyone rolls once more, unopposed.").heading()
        }
        Event::Scored => {
            let glories: Vec<i16> = Seat::all(game.players).map(|seat| board[seat].glory).collect();
            let each: Vec<String> =
                Seat::all(game.players).map(|seat| format!("{seat} has {}", board[seat].glory)).collect();
            ReplayEvent::new("glory", format!("Glory, shields included: {}.", each.join(", ")))
                .with("glory", glories)
        }
    })
}

/// An event of the side that is rolling.
fn of_the_dice(game: &Valhalla, state: &State, event: Event) -> ReplayEvent {
    let (board, cards) = (&state.board, &game.cards);
    let side = board.battle[board.battle.rolling];
    let (seat, dice) = (side.seat, side.dice);
    let told = match event {
        Event::Rerolled { kept, free } => {
            let price = if free { "rerolls for free" } else { "gives up a die to reroll" };
            let keeping = if kept.count() == 0 { "none".to_owned() } else { kept.to_string() };
            ReplayEvent::new("reroll", format!("{seat} {price}, keeps {keeping}, and rolls {}.", dice - kept))
                .with("kept", kept)
                .with("free", free)
        }
        Event::PlayedTactic { card } => {
            let now =
                if changes_dice(&cards[card]) { format!(" The dice are now {dice}.") } else { String::new() };
            ReplayEvent::new(
                "tactic",
                format!("{seat} plays {} ({}).{now}", cards.name(card), cards.ability(card)),
            )
            .with("card", cards.name(card))
        }
        Event::TurnedDie { from, to } => {
            ReplayEvent::new("turn-die", format!("{seat} turns a die from {} to {}.", from.name(), to.name()))
        }
        Event::Activated => {
            let warriors: Vec<Card> =
                side.activated.places().map(|place| board[seat].squad.cards()[place]).collect();
            let designs: Vec<&Design> = warriors.iter().map(|&card| &cards[card]).collect();
            let covered = assign(&designs, dice, side.aid.chooses_symbol)
                .expect("the rules let these dice activate them");
            let each: Vec<String> = covered
                .chunk_by(|a, b| a.warrior == b.warrior)
                .map(|own| {
                    format!(
                        "{} on {}",
                        own.iter().map(die_words).collect::<Vec<_>>().join(", "),
                        cards.name(warriors[own[0].warrior - 1])
                    )
                })
                .collect();
            let total = if board.is_ragnarok {
                String::new()
            } else {
                format!(", for a strength of {}", side.strength)
            };
            let told = ReplayEvent::new(
                "activate",
                format!(
                    "{seat} activates {}{total}.{}",
                    if warriors.is_empty() { "nobody".to_owned() } else { listed(game, &warriors) },
                    if warriors.is_empty() { String::new() } else { format!(" Dice: {}.", each.join("; ")) },
                ),
            );
            told.with("warriors", names(game, &warriors))
                .with("covered", covered)
                .with("strength", (!board.is_ragnarok).then_some(side.strength))
        }
        _ => ReplayEvent::new("roll", format!("{seat} rolls {dice}.")),
    };
    told.with("seat", seat).with("dice", dice)
}

fn die_words(covered: &Covered) -> String {
    match covered.die.map(|die| die.name()) {
        Some(die) if [die, "same"].contains(&covered.symbol) => die.to_owned(),
        die => format!("{} for {}", die.unwrap_or("no die"), covered.symbol),
    }
}

fn changes_dice(design: &Design) -> bool {
    design
        .ability
        .effects()
        .iter()
        .any(|effect| effect.what == What::Change(Change::Dice) && !effect.on_opponent)
}

fn names<'a>(game: &'a Valhalla, cards: &[Card]) -> Vec<&'a str> {
    cards.iter().map(|&card| game.cards.name(card)).collect()
}

fn listed(game: &Valhalla, cards: &[Card]) -> String {
    match names(game, cards).split_last() {
        None => "nothing".to_owned(),
        Some((only, [])) => (*only).to_owned(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
    }
}
