//! One figure alone on a map.

use super::{Action, Arrival, Event, FigureId, Heroscape, Play};
use crate::engine::{Luck, Seat};
use crate::games::heroscape::content::{Army, CardId, Setup};
use crate::games::heroscape::map::Spot;
use crate::input::BadInput;

/// The spaces on which a figure that starts on `from` can end one move, with no glyph on the map.
///
/// A two-hex figure may start with its other end on any side, and either end counts.
pub fn reach_alone(mut setup: Setup, card: CardId, from: Spot) -> Result<Vec<Spot>, BadInput> {
    setup.glyphs.clear();
    setup.sides.iter_mut().for_each(|side| side.army = Army::Typed(vec![card]));
    let game = Heroscape::new(setup)?;
    let (board, figure, mut state) = (&game.atlas.board, FigureId::new(0), game.blank(Luck::of_game(0, 0)));
    let mut play = Play { game: &game, state: &mut state, observer: &mut (), fallen: false };
    play.enlist(Seat::default(), card, 1);
    let start = board.find(from);
    let stances: Vec<_> =
        start.into_iter().flat_map(|space| play.field().stances_over(figure, space)).collect();
    if stances.is_empty() {
        let problem = format!("{} cannot stand on {}", game.unit(card).name, from.at);
        return Err(BadInput::new(
            problem,
            "Pick a space with room for it. A two-hex figure needs two of one level.",
        ));
    }
    let mut reach = Vec::new();
    for stance in stances {
        let mut moves = Vec::new();
        play.arrive(figure, stance, Event::Placed { figure, arrival: Arrival::Deployed });
        play.field().list_moves(figure, &mut moves);
        for action in moves {
            if let Action::Move { to, .. } = action {
                reach
                    .extend(to.spaces().filter(|&space| Some(space) != start).map(|space| board.spot(space)));
            }
        }
    }
    reach.sort();
    reach.dedup();
    Ok(reach)
}
