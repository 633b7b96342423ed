//! Which spaces figures use, and which they fight from.

use crate::games::Diagram;
use crate::games::heroscape::rules::{Event, Heroscape, Position};
use crate::stats::{Metric, MetricId, MetricList, Scorecard};

#[derive(Clone)]
pub(super) struct SpaceWatcher {
    /// By space, whether a figure stood there, and the attacks that were made from it or on it. Empty if unwatched.
    ids: Vec<[MetricId; 2]>,
    seen: Vec<(bool, u16)>,
}

impl SpaceWatcher {
    pub fn new(game: &Heroscape, list: &mut MetricList) -> Self {
        let board = &game.atlas.board;
        let ids = board.spaces().filter(|_| game.setup.map_report).map(|space| {
            let (index, hex) = (space.index(), board.hex(space));
            let used = Metric::rate(format!("used.space{index}"), format!("A figure stands on {hex}"));
            let fought = Metric::mean(
                format!("attacks.space{index}"),
                format!("Attacks from or on {hex}"),
                0.0,
                u16::MAX.into(),
            );
            [used, fought].map(|metric| list.add(metric.chart_only()))
        });
        let ids: Vec<_> = ids.collect();
        Self { seen: vec![(false, 0); ids.len()], ids }
    }

    #[inline]
    pub fn event(&mut self, position: &Position, event: Event) {
        match event {
            _ if self.seen.is_empty() => {}
            Event::Placed { figure, .. } | Event::Moved { figure, .. } => {
                position[figure].stance.spaces().for_each(|space| self.seen[space.index()].0 = true);
            }
            Event::Attacked { figure, target, .. } => {
                for space in [figure, target].into_iter().flat_map(|figure| position[figure].stance.spaces())
                {
                    let attacks = &mut self.seen[space.index()].1;
                    *attacks = attacks.saturating_add(1);
                }
            }
            _ => {}
        }
    }

    pub fn finish(&mut self, card: &mut Scorecard) {
        for (&[used, fought], seen) in self.ids.iter().zip(&mut self.seen) {
            let (was_used, attacks) = std::mem::take(seen);
            card.record(used, was_used);
            card.record(fought, attacks);
        }
    }
}

/// The map, with each space shaded by its metric that starts with `stem`.
pub(super) fn shaded_map(game: &Heroscape, stem: &str, [name, title, figure_axis]: [&str; 3]) -> Diagram {
    let (board, mut diagram) = (&game.atlas.board, game.setup.map.diagram(&game.setup.glyphs, &[]));
    for space in board.spaces().filter(|&space| !board.is_rung(space)) {
        diagram.tiles[board.floor(space)].metric = Some(format!("{stem}.space{}", space.index()));
    }
    Diagram { name: name.into(), title: title.into(), figure_axis: figure_axis.into(), ..diagram }
}
