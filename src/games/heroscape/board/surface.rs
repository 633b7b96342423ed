//! What each space is made of, and what stands beside it.

use super::grid::{Grid, Site};
use super::{Board, Space, SpaceSet};
use crate::games::heroscape::map::{Map, ObstacleKind, Terrain};

#[derive(Debug)]
pub(super) struct Surfaces {
    /// By space. A rung has none.
    terrains: Vec<Option<Terrain>>,
    /// By space, how far it lies under the foot of the lowest jungle beside it, and of the lowest tree.
    depths: Vec<[u8; 2]>,
    roads: SpaceSet,
    has_roads: bool,
    /// The spaces of molten lava and lava field.
    burning: Vec<Space>,
    /// The spaces that are shadow or beside jungle.
    covered: Vec<Space>,
}

impl Surfaces {
    pub fn new(map: &Map, grid: &Grid) -> Self {
        let terrain = |site: &Site| site.leans.is_none().then(|| map.floors[site.floor].terrain.clone());
        let terrains: Vec<_> = grid.sites.iter().map(terrain).collect();
        let depth = |site: &Site, wanted: ObstacleKind| {
            let level = u16::from(site.spot.level);
            let beside = site.spot.at.neighbours().into_iter().flat_map(|hex| &grid.column(hex).obstacles);
            let rising = beside.filter(|(kind, [_, top])| *kind == wanted && *top > level);
            rising.map(|(_, [foot, _])| foot.saturating_sub(level) as u8).min().unwrap_or(u8::MAX)
        };
        let depths = |site| [ObstacleKind::Jungle, ObstacleKind::Tree].map(|kind| depth(site, kind));
        let depths: Vec<_> = grid.sites.iter().map(depths).collect();
        let spaces = || (0..terrains.len()).map(Space::new);
        let is =
            |space: &Space, test: fn(&Terrain) -> bool| terrains[space.index()].as_ref().is_some_and(test);
        let is_covered =
            |space: &Space| is(space, |t| *t == Terrain::Shadow) || depths[space.index()][0] < u8::MAX;
        Self {
            roads: spaces().filter(|space| is(space, Terrain::is_road)).collect(),
            has_roads: spaces().any(|space| is(&space, Terrain::is_road)),
            burning: spaces().filter(|space| is(space, Terrain::burns)).collect(),
            covered: spaces().filter(is_covered).collect(),
            terrains,
            depths,
        }
    }
}

impl Board {
    /// A ladder's rung has none.
    #[inline]
    pub fn terrain(&self, space: Space) -> Option<&Terrain> {
        self.surfaces.terrains[space.index()].as_ref()
    }

    #[inline]
    pub fn is_rung(&self, space: Space) -> bool {
        self.terrain(space).is_none()
    }

    /// Whether it counts as water for powers, as swamp water does.
    #[inline]
    pub fn is_water(&self, space: Space) -> bool {
        self.is_deep(space) || matches!(self.terrain(space), Some(Terrain::SwampWater))
    }

    /// Whether it is water that stops a move and breaks a fall.
    #[inline]
    pub fn is_deep(&self, space: Space) -> bool {
        matches!(self.terrain(space), Some(Terrain::Water | Terrain::Wellspring))
    }

    /// Whether it is ice or snow.
    #[inline]
    pub fn is_frozen(&self, space: Space) -> bool {
        matches!(self.terrain(space), Some(Terrain::Ice | Terrain::Snow))
    }

    /// Whether it is molten lava.
    #[inline]
    pub fn is_lava(&self, space: Space) -> bool {
        matches!(self.terrain(space), Some(Terrain::Lava))
    }

    #[inline]
    pub fn is_lava_field(&self, space: Space) -> bool {
        matches!(self.terrain(space), Some(Terrain::LavaField))
    }

    #[inline]
    pub fn is_shadow(&self, space: Space) -> bool {
        matches!(self.terrain(space), Some(Terrain::Shadow))
    }

    /// Whether it is road or wall walk.
    #[inline]
    pub fn is_road(&self, space: Space) -> bool {
        self.surfaces.has_roads && self.surfaces.roads.contains(space)
    }

    #[inline]
    pub fn roads(&self) -> &SpaceSet {
        &self.surfaces.roads
    }

    #[inline]
    pub fn has_roads(&self) -> bool {
        self.surfaces.has_roads
    }

    /// The spaces of molten lava and lava field.
    #[inline]
    pub fn burning(&self) -> &[Space] {
        &self.surfaces.burning
    }

    /// The spaces that may give cover.
    #[inline]
    pub fn covered(&self) -> &[Space] {
        &self.surfaces.covered
    }

    #[inline]
    pub fn is_beside_jungle(&self, space: Space, height: u8) -> bool {
        self.surfaces.depths[space.index()][0] < height
    }

    /// Whether a figure of `height` there is beside an evergreen tree.
    #[inline]
    pub fn is_beside_tree(&self, space: Space, height: u8) -> bool {
        self.surfaces.depths[space.index()][1] < height
    }
}
