//! Plays one terrain as another, which is how a study says what a custom tile is.

use super::terrain::{CUSTOM, OBSTACLES};
use super::{Floor, Map, Obstacle, Spot, Terrain};
use crate::input::{BadInput, slug, suggest};

impl Map {
    /// Level grass on the same hexes with nothing on it, and where some zones then lie.
    pub fn flattened(&self, zones: &[Vec<Spot>]) -> (Self, Vec<Vec<Spot>>) {
        let grass = |stack: &[Floor]| Floor {
            at: stack[0].at,
            level: 1,
            base: 0,
            terrain: Terrain::Grass,
            obstacle: None,
        };
        let floors = self.floors.chunk_by(|a, b| a.at == b.at).map(grass).collect();
        let level = |zone: &Vec<Spot>| zone.iter().map(|spot| Spot { at: spot.at, level: 1 }).collect();
        (Self { name: self.name.clone(), floors, ..Self::default() }, zones.iter().map(level).collect())
    }

    /// Makes each tile named `from` into the terrain or the obstacle named `to`. Returns how many hexes changed.
    pub fn recast(&mut self, from: &str, to: &str) -> Result<usize, BadInput> {
        let ruled = Terrain::named(to).filter(|terrain| !matches!(terrain, Terrain::Other(_)));
        let (terrain, obstacle) = match (ruled, Obstacle::named(to)) {
            (Some(terrain), _) => (terrain, None),
            (None, Some(obstacle)) => (Terrain::bare(), Some(obstacle)),
            (None, None) => {
                let names = Terrain::names().chain(OBSTACLES.iter().map(|&(_, name, _)| name));
                return Err(BadInput::new(format!("Norn plays no terrain `{to}`"), suggest(to, names)));
            }
        };
        let names = [Terrain::named(from), Some(Terrain::other(CUSTOM, &slug(from).replace(CUSTOM, "")))];
        let is_named = |floor: &&mut Floor| names.iter().flatten().any(|name| *name == floor.terrain);
        let mut moved = Vec::new();
        for floor in self.floors.iter_mut().filter(is_named) {
            let before = floor.spot();
            // A tile with no height, or an obstacle, lies where the underside of a solid tile was.
            if !terrain.has_height() || obstacle.is_some() {
                floor.level = floor.level.saturating_sub(floor.terrain.has_height().into()).max(floor.base);
            }
            floor.terrain = terrain.clone();
            floor.obstacle = floor.obstacle.take().or(obstacle.clone());
            moved.push((before, floor.is_space().then(|| floor.spot())));
        }
        let follow = |spot: &mut Spot| match moved.iter().find(|(before, _)| before == spot) {
            Some((_, after)) => after.map(|after| *spot = after).is_some(),
            None => true,
        };
        self.glyphs.retain_mut(|glyph| follow(&mut glyph.spot));
        self.ladders.retain_mut(|ladder| follow(&mut ladder.foot));
        self.zones.iter_mut().for_each(|zone| zone.retain_mut(&follow));
        self.zones.retain(|zone| !zone.is_empty());
        Ok(moved.len())
    }
}
