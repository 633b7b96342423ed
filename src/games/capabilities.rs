//! What a built-in game may offer beyond [`Playable`](super::Playable).

use std::path::Path;

use super::{ArmyRules, Checked, Chosen, Diagram, Moments, SearchOptions, SideGames, Starter};
use crate::engine::{Deck, Game};
use crate::input::BadInput;
use crate::learn::Learning;

/// Reads a file of a game's content, such as a card sheet, and lists every fault. It returns `None` if the file
/// is of no kind that the game reads, which for a sheet the columns must tell.
pub(crate) type CheckFile = fn(&Path) -> Option<Result<Checked, BadInput>>;

type FindArmyRules<G> = fn(&G, Chosen) -> Option<Result<ArmyRules<G>, BadInput>>;

type FindSideGames<G> = fn(&G) -> Option<Result<SideGames<G>, BadInput>>;

/// The optional parts of a game. The default has none.
pub struct Capabilities<G: Game> {
    /// The board that the pieces of its scenes stand on.
    pub(crate) board: fn(&G) -> Option<Diagram>,
    /// How its armies are bought with points, for `norn price` and the search for the best armies.
    pub(crate) armies: FindArmyRules<G>,
    /// What the `expert` bot, `norn train` and `remove_luck` need.
    pub(crate) learning: Option<Learning<G>>,
    /// How to search for the best armies, if some seat asks for them.
    pub(crate) search: fn(&G) -> Option<SearchOptions>,
    /// Finds the moments of a replay that its report links to.
    pub(crate) moments: fn() -> Option<Box<dyn Moments<G>>>,
    /// The deck that its players draw from, for `norn cards`.
    pub(crate) deck: Option<&'static dyn Deck<G>>,
    /// Games to play beside each of a study's, if its setup asks for them.
    pub(crate) side_games: FindSideGames<G>,
    /// What `norn new` writes for it.
    pub(crate) starter: fn() -> Starter,
    /// What `norn check` does with its files.
    pub(crate) check: CheckFile,
}

impl<G: Game> Default for Capabilities<G> {
    fn default() -> Self {
        Self {
            board: |_| None,
            armies: |_, _| None,
            search: |_| None,
            moments: || None,
            learning: None,
            deck: None,
            side_games: |_| None,
            starter: Starter::default,
            check: |_| None,
        }
    }
}
