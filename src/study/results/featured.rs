//! The games whose replays go with a report.

use indexmap::{IndexMap, IndexSet};

use super::{Results, VariantResult};
use crate::bots::BotName;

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
    /// The index of the variant that the study is about: the first of those that bring the most into the game,
    /// such as an expansion. In a sweep it is the cell of the game's own values, if there is one.
    pub fn focus(&self) -> usize {
        if self.is_of_first_release() {
            return 0;
        }
        let weight = |&(_, variant): &(usize, &VariantResult)| {
            let about = &variant.outline.about;
            let defaults = variant.swept.iter().filter(|(key, value)| self.defaults.get(*key) == Some(value));
            (about.topics.iter().filter(|topic| topic.leads).count(), about.expansions, defaults.count())
        };
        self.variants.iter().enumerate().rev().max_by_key(weight).map_or(0, |(index, _)| index)
    }

    /// That release saved replays of the first variants only, and its reports still link to those.
    fn is_of_first_release(&self) -> bool {
        self.variants[0].fingerprint.is_empty()
    }

    /// A typical game of the focus, and then each kind of highlight at its highest. That is looked for in the
    /// focus's family, and in the other variants only if the family has none.
    pub fn featured_games(&self) -> Vec<FeaturedGame<'_>> {
        let focus = self.focus();
        let typical = self.variants[focus].tallies.notable.typical();
        let typical = typical.map(|game| FeaturedGame {
            title: "A typical game",
            id: GameId { variant: focus, game },
            figure: None,
        });
        let mut best: IndexMap<&str, ((bool, f64), FeaturedGame)> = IndexMap::new();
        for (index, variant) in self.variants.iter().enumerate() {
            for (place, highlight) in variant.outline.telling.iter().enumerate() {
                let metric = variant.metrics.iter().find(|metric| metric.name == highlight.metric);
                let Some((peak, metric)) = variant.tallies.notable.peak(place).zip(metric) else { continue };
                let value = f64::from(peak.total) / f64::from(peak.trials) / f64::from(metric.parts);
                let rank = (variant.family == self.variants[focus].family, value);
                if best.get(&*metric.name).is_none_or(|known| rank > known.0 && !self.is_of_first_release()) {
                    let (id, figure) =
                        (GameId { variant: index, game: peak.game }, Some((&*metric.name, value)));
                    best.insert(&metric.name, (rank, FeaturedGame { title: &highlight.title, id, figure }));
                }
            }
        }
        typical.into_iter().chain(best.into_values().map(|(_, featured)| featured)).collect()
    }

    /// The games that get a page. A shard keeps all that the whole run could want.
    pub fn replayed(&self) -> IndexSet<GameId> {
        // Ctrl-C leaves no time for them, and a user's program is started only for the games that were asked for.
        let mut bots = self.variants.iter().flat_map(|variant| &variant.bots);
        if self.partial || bots.any(|bot| matches!(BotName::parse(bot), BotName::Command(_))) {
            return IndexSet::new();
        }
        let variant = self.focus();
        let maybe = self.shard.map_or(Vec::new(), |_| self.variants[variant].tallies.notable.maybe_typical());
        let maybe = maybe.into_iter().map(|game| GameId { variant, game });
        self.featured_games().iter().map(|featured| featured.id).chain(maybe).collect()
    }
}
