//! The games whose replays go with a report.

use crate::bots::BotName;
use indexmap::IndexSet;

use super::Results;

/// One game of one variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GameId {
    /// Its index among the variants.
    pub variant: usize,
    pub game: u64,
}

impl GameId {
    /// The folder and the name of its page, inside a report's folder.
    pub fn path(self) -> [String; 2] {
        let variant =
            if self.variant == 0 { String::new() } else { format!("variant-{}-", self.variant + 1) };
        ["replays".into(), format!("{variant}game-{}.html", self.game)]
    }

    pub fn file(self) -> String {
        self.path().join("/")
    }
}

/// A game that a report points to.
pub(crate) struct FeaturedGame<'a> {
    pub title: &'a str,
    pub id: GameId,
    /// The metric that makes it telling, and its figure in this game.
    pub figure: Option<(&'a str, f64)>,
}

impl Results {
    /// A typical game, and then each kind of telling game from the first variant that has one.
    pub fn featured_games(&self) -> Vec<FeaturedGame<'_>> {
        let typical = self.variants[0].tallies.notable.typical();
        let typical = typical.map(|game| FeaturedGame {
            title: "A typical game",
            id: GameId { variant: 0, game },
            figure: None,
        });
        let mut featured_games = Vec::from_iter(typical);
        for (index, variant) in self.variants.iter().enumerate() {
            for (place, telling) in variant.outline.telling.iter().enumerate() {
                let metric = variant.metrics.iter().find(|metric| metric.name == telling.metric);
                if let Some((peak, metric)) = variant.tallies.notable.peak(place).zip(metric)
                    && featured_games
                        .iter()
                        .all(|featured| featured.figure.is_none_or(|(name, _)| name != metric.name))
                {
                    let value = f64::from(peak.total) / f64::from(peak.trials) / f64::from(metric.parts);
                    let id = GameId { variant: index, game: peak.game };
                    featured_games.push(FeaturedGame {
                        title: &telling.title,
                        id,
                        figure: Some((&metric.name, value)),
                    });
                }
            }
        }
        featured_games
    }

    /// The games that get a page. A shard keeps all that the whole run could want.
    pub fn replayed(&self) -> IndexSet<GameId> {
        // Ctrl-C leaves no time for them, and a user's program is started only for the games that were asked for.
        let mut bots = self.variants.iter().flat_map(|variant| &variant.bots);
        if self.partial || bots.any(|bot| matches!(BotName::parse(bot), BotName::Command(_))) {
            return IndexSet::new();
        }
        let maybe = self.shard.map_or(Vec::new(), |_| self.variants[0].tallies.notable.maybe_typical());
        let maybe = maybe.into_iter().map(|game| GameId { variant: 0, game });
        self.featured_games().iter().map(|featured| featured.id).chain(maybe).collect()
    }
}
