//! Makes the bots that a study names.

use std::sync::Arc;

use super::{ExternalBots, Playable};
use crate::bots::{self, BotName, ExpertOptions, Guide};
use crate::engine::{GameLoop, Lineup, LuckSource, Policy};
use crate::input::{BadInput, suggest};
use crate::learn::{Expert, Learning, LuckMeter, Model};

/// A bot that comes with Norn.
pub(crate) fn bot<G: Playable>(game: &G, name: &str) -> Result<Box<dyn Policy<G>>, BadInput> {
    any_bot(game, name, &ExternalBots::default())
}

/// The bot that plays where a study names none.
pub(super) fn default_bot<G: Playable>() -> &'static str {
    if G::capabilities().learning.is_some_and(|learning| learning.is_default) {
        "expert"
    } else {
        "heuristic"
    }
}

/// The user's bot of that name, or else the game's own, or else one that plays any game.
pub(super) fn any_bot<G: Playable>(
    game: &G,
    name: &str,
    external_bots: &ExternalBots,
) -> Result<Box<dyn Policy<G>>, BadInput> {
    if let Some(external) = external_bots.bot(game, name)? {
        return Ok(external);
    }
    if let Some(own) = game.bot(name)? {
        return Ok(own);
    }
    Ok(match BotName::parse(name) {
        BotName::Random => bots::random(),
        BotName::Greedy => bots::greedy(game),
        BotName::Expert(options) => Box::new(expert(game, options, external_bots)?),
        BotName::Search { simulations, guide } => {
            let guide = if default_bot::<G>() == "expert" || guide != ExpertOptions::default() {
                Some(Box::new(expert(game, guide, external_bots)?) as Box<dyn Guide<G>>)
            } else {
                game.guide()
            };
            bots::search(game, guide, name, simulations)?
        }
        BotName::Command(_) | BotName::Other => {
            let external = external_bots.policies::<G>().map(|external| external.0);
            let known = G::BOTS.iter().chain(bots::NAMES).copied().chain(external);
            return Err(BadInput::new(format!("unknown bot `{name}`"), suggest(name, known)));
        }
    })
}

/// What `G` offers for learning. `wanted` is what needs it, for the error.
pub(super) fn learning<G: Playable>(wanted: &str) -> Result<Learning<G>, BadInput> {
    G::capabilities().learning.ok_or_else(|| {
        let problem = format!("{wanted} needs a game with a learned value, and {} has none", G::NAME);
        BadInput::new(problem, "Leave it out for this game.")
    })
}

fn expert<G: Playable>(
    game: &G,
    options: ExpertOptions<'_>,
    external_bots: &ExternalBots,
) -> Result<Expert<G>, BadInput> {
    learning::<G>("the bot `expert`")?.expert(
        game,
        options.bans,
        options.model.and_then(|file| external_bots.model(file)),
    )
}

/// The first model that the lineup names, or else the shipped one.
pub(super) fn lineup_model<G: Playable>(
    learning: &Learning<G>,
    lineup: &Lineup,
    external_bots: &ExternalBots,
) -> Arc<Model> {
    let mut named = lineup.bots.iter().filter_map(|name| external_bots.model(BotName::parse(name).model()?));
    named.next().unwrap_or_else(learning.shipped)
}

/// The means to measure each game's luck, if the lineup removes it.
pub(super) fn luck_source<G: Playable>(
    game: &G,
    lineup: &Lineup,
    external_bots: &ExternalBots,
) -> Option<Box<dyn LuckSource<G>>> {
    let learning = G::capabilities().learning.filter(|_| lineup.remove_luck)?;
    let features = (learning.features)(game, "").expect("there are no bans to misread");
    Some(Box::new(LuckMeter::new(features, lineup_model(&learning, lineup, external_bots))))
}

pub(super) fn game_loop<G: Playable>(game: &G, lineup: &Lineup, external_bots: &ExternalBots) -> GameLoop<G> {
    let (mut bots, mut seating) = (Vec::new(), Vec::new());
    for (seat, name) in lineup.bots.iter().enumerate() {
        // Users are promised a bot of their own for each seat.
        let external = external_bots.bot(game, name).expect("`with_bots` checked the name");
        match lineup.bots[..seat].iter().position(|earlier| earlier == name) {
            Some(twin) if external.is_none() => seating.push(seating[twin]),
            _ => {
                seating.push(bots.len());
                let own = || any_bot(game, name, external_bots).expect("`with_bots` checked the name");
                bots.push(external.unwrap_or_else(own));
            }
        }
    }
    GameLoop::new(game, bots, &seating, lineup.move_cap)
}
