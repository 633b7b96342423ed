//! Chooses among a map's start zones, or proposes some for a map that marks too few.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::symmetry::Symmetry;
use super::{Floor, GlyphSpot, Map, Spot, Terrain};

/// The size of a tournament's start zone.
const ZONE_SPACES: usize = 24;
/// The Height of the usual figure, which must be able to walk from each zone to the others.
const WALKER: u8 = 5;
/// How many of the largest marked zones are chosen among, and how many centres are tried for proposed ones.
const CANDIDATES: usize = 12;
/// What an edge of one level in the mean height of a zone is worth, in steps to the high ground or a glyph.
const STEPS_A_LEVEL: f32 = 3.0;
/// What each step that two zones are nearer each other than they could be is worth, in the same.
const STEPS_FOR_NEARNESS: f32 = 0.5;

/// The ground on which zones may be proposed. A zone is a list of places in the map's floors.
struct Ground<'a> {
    map: &'a Map,
    links: Vec<Vec<usize>>,
    free: Vec<usize>,
    /// The spaces of one zone.
    size: usize,
}

impl Map {
    /// The places in `zones` of those that belong together: the largest that are alike in size, and of
    /// those the farthest apart.
    pub fn matching_zones(&self, seats: usize) -> Vec<usize> {
        let mut largest: Vec<usize> = (0..self.zones.len()).collect();
        largest.sort_by_key(|&zone| Reverse(self.zones[zone].len()));
        largest.truncate(CANDIDATES);
        largest.sort_unstable();
        let subset = |bits: u32| {
            (0..).zip(&largest).filter(move |(bit, _)| bits >> bit & 1 == 1).map(|(_, &zone)| zone)
        };
        let middle = |zone: usize| self.zones[zone][self.zones[zone].len() / 2].at;
        let fault = |&bits: &u32| {
            let sizes = || subset(bits).map(|zone| self.zones[zone].len());
            let pairs = subset(bits).flat_map(|one| {
                subset(bits).filter(move |&other| other > one).map(move |other| [one, other])
            });
            let nearest = pairs.map(|[one, other]| middle(one).distance(middle(other))).min();
            (
                Reverse(sizes().min().map(|size| size.min(ZONE_SPACES))),
                sizes().max().zip(sizes().min()).map(|(most, least)| most - least),
                Reverse(nearest),
            )
        };
        let sets = (0..1u32 << largest.len()).filter(|bits| bits.count_ones() as usize == seats);
        sets.min_by_key(fault).map(|bits| subset(bits).collect()).unwrap_or_default()
    }

    /// Zones of one size that lie far apart, on safe ground that a walker can cross. There are none if
    /// the map is too small.
    pub fn proposed_zones(&self, seats: usize, glyphs: &[GlyphSpot]) -> Vec<Vec<Spot>> {
        self.proposal(seats, glyphs).0
    }

    /// The same, and whether they follow a symmetry of the map.
    pub fn proposal(&self, seats: usize, glyphs: &[GlyphSpot]) -> (Vec<Vec<Spot>>, bool) {
        let Some(ground) = Ground::new(self, seats, glyphs) else { return (Vec::new(), false) };
        let symmetric = ground.symmetric_zones(seats);
        let is_symmetric = symmetric.is_some();
        let zones = symmetric.unwrap_or_else(|| match seats {
            2 => ground.even_pair(glyphs),
            _ => ground.zones_around(ground.far_centres(seats)),
        });
        let spots = |mut zone: Vec<usize>| {
            zone.sort_unstable();
            zone.into_iter().map(|floor| self.floors[floor].spot()).collect()
        };
        let mut zones: Vec<Vec<Spot>> = zones.into_iter().map(spots).collect();
        zones.sort();
        (zones, is_symmetric)
    }

    fn fits_walker(&self, index: usize) -> bool {
        let floor = &self.floors[index];
        let above = self.floors.get(index + 1).filter(|above| above.at == floor.at);
        floor.is_space()
            && floor.terrain != Terrain::Lava
            && above.is_none_or(|above| above.base.saturating_sub(floor.level) >= WALKER)
    }

    /// The floors that a walker can step to from this one, and back again.
    fn links(&self, from: usize) -> Vec<usize> {
        let here = &self.floors[from];
        let linked = |&to: &usize| {
            let there = &self.floors[to];
            let walled = self.walls.iter().any(|wall| {
                let is_climbed =
                    wall.kind.is_low() && wall.base + wall.height < here.level.min(there.level) + WALKER;
                (wall.between == [here.at, there.at] || wall.between == [there.at, here.at])
                    && !is_climbed
                    && wall.base.abs_diff(here.level.max(there.level)) < wall.height
            });
            self.fits_walker(from)
                && self.fits_walker(to)
                && here.level.abs_diff(there.level) < WALKER
                && !walled
        };
        here.at.neighbours().into_iter().flat_map(|at| self.span(at)).filter(linked).collect()
    }
}

impl<'a> Ground<'a> {
    fn new(map: &'a Map, seats: usize, glyphs: &[GlyphSpot]) -> Option<Self> {
        let links: Vec<Vec<usize>> = (0..map.floors.len()).map(|floor| map.links(floor)).collect();
        let mut free = largest_region(&links);
        let on_glyph = |floor: &Floor| glyphs.iter().any(|glyph| glyph.spot == floor.spot());
        free.retain(|&floor| map.fits_walker(floor) && !on_glyph(&map.floors[floor]));
        // Each wish is dropped if the map has too little ground to grant it.
        let mut wish = |least: usize, is_good: &dyn Fn(&Floor) -> bool| {
            if free.iter().filter(|&&floor| is_good(&map.floors[floor])).count() >= least * seats {
                free.retain(|&floor| is_good(&map.floors[floor]));
            }
        };
        wish(1, &|floor| !floor.terrain.burns());
        wish(2, &|floor| floor.terrain.has_height());
        wish(2 * ZONE_SPACES, &|floor| map.is_top(floor.spot()));
        let size = (free.len() / (2 * seats)).clamp(1, ZONE_SPACES);
        (free.len() >= seats).then_some(Self { map, links, free, size })
    }

    /// Each centre is the space farthest from those before it. The first only finds an end of the map.
    fn far_centres(&self, count: usize) -> Vec<usize> {
        let farthest = |from: &[usize]| {
            let steps = steps_from(&self.links, from);
            self.free.iter().copied().min_by_key(|&floor| Reverse(steps[floor])).unwrap_or_default()
        };
        let mut centres = vec![farthest(&[farthest(&self.free[..1])])];
        while centres.len() < count {
            centres.push(farthest(&centres));
        }
        centres
    }

    /// The centres take turns at the nearest space that is left.
    fn zones_around(&self, mut centres: Vec<usize>) -> Vec<Vec<usize>> {
        centres.sort_unstable();
        let steps: Vec<Vec<u32>> = centres.iter().map(|&centre| steps_from(&self.links, &[centre])).collect();
        let (mut zones, mut free) = (vec![Vec::new(); centres.len()], self.free.clone());
        for seat in (0..centres.len()).cycle().take(centres.len() * self.size) {
            let nearest = (0..free.len()).min_by_key(|&place| steps[seat][free[place]]).unwrap_or_default();
            zones[seat].push(free.remove(nearest));
        }
        zones
    }

    /// Two zones far apart, of which neither is much higher, or much nearer the high ground and the glyphs.
    fn even_pair(&self, glyphs: &[GlyphSpot]) -> Vec<Vec<usize>> {
        let level = |floor: usize| self.map.floors[floor].level;
        let mut prizes = self.free.clone();
        prizes.sort_by_key(|&floor| Reverse(level(floor)));
        prizes.truncate(self.size / 2 + 1);
        prizes.extend(glyphs.iter().filter_map(|glyph| self.map.index_of(glyph.spot)));
        let to_prizes: Vec<Vec<u32>> =
            prizes.iter().map(|&prize| steps_from(&self.links, &[prize])).collect();
        let to_prizes: Vec<_> = to_prizes.iter().filter(|steps| steps[self.free[0]] < u32::MAX).collect();
        let advantage = |zone: &[usize]| {
            let steps = |floor: usize| {
                to_prizes.iter().map(|steps| steps[floor] as f32).sum::<f32>() / to_prizes.len() as f32
            };
            let each = zone.iter().map(|&floor| STEPS_A_LEVEL * f32::from(level(floor)) - steps(floor));
            each.sum::<f32>() / zone.len() as f32
        };
        let centres = self.far_centres(CANDIDATES);
        let widest = steps_from(&self.links, &centres[..1])[centres[1]];
        let mut pairs = Vec::new();
        for (place, &one) in centres.iter().enumerate() {
            let steps = steps_from(&self.links, &[one]);
            for &other in centres[place + 1..].iter().filter(|&&other| 4 * steps[other] >= 3 * widest) {
                let zones = self.zones_around(vec![one, other]);
                let nearness = STEPS_FOR_NEARNESS * widest.saturating_sub(steps[other]) as f32;
                pairs.push(((advantage(&zones[0]) - advantage(&zones[1])).abs() + nearness, zones));
            }
        }
        pairs.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, zones)| zones).unwrap_or_default()
    }

    /// The zones of the truest symmetry that keeps them well apart.
    fn symmetric_zones(&self, seats: usize) -> Option<Vec<Vec<usize>>> {
        let found = self.map.symmetries(seats).into_iter().filter_map(|(symmetry, matches)| {
            self.images(symmetry, seats).map(|(apart, zones)| (matches, apart, zones))
        });
        let found: Vec<_> = found.collect();
        let widest = found.iter().map(|&(_, apart, _)| apart).max()?;
        let apart = found.into_iter().filter(|&(_, apart, _)| 4 * apart >= 3 * widest);
        apart.max_by_key(|&(matches, apart, _)| (matches, apart)).map(|(.., zones)| zones)
    }

    /// A zone and its images, as far apart as they can be, and the hexes between their centres.
    fn images(&self, symmetry: Symmetry, seats: usize) -> Option<(u16, Vec<Vec<usize>>)> {
        let next = |&floor: &usize| {
            self.map.twin(symmetry, floor).filter(|twin| self.free.binary_search(twin).is_ok())
        };
        let ring = |floor: usize| std::iter::successors(Some(floor), next).take(seats).collect::<Vec<_>>();
        let mut rings: Vec<Vec<usize>> = self.free.iter().map(|&floor| ring(floor)).collect();
        rings.retain(|ring| ring.len() == seats && ring[0] != ring[1]);
        let apart = |ring: &[usize]| self.map.floors[ring[0]].at.distance(self.map.floors[ring[1]].at);
        let centre = rings.iter().min_by_key(|ring| Reverse(apart(ring)))?.clone();
        let steps = steps_from(&self.links, &centre[..1]);
        rings.sort_by_key(|ring| steps[ring[0]]);
        let mut zones: Vec<Vec<usize>> = vec![Vec::new(); seats];
        for ring in rings {
            if zones[0].len() < self.size && zones.iter().all(|zone| !zone.contains(&ring[0])) {
                zones.iter_mut().zip(ring).for_each(|(zone, floor)| zone.push(floor));
            }
        }
        (zones[0].len() == self.size).then(|| (apart(&centre), zones))
    }
}

/// The steps to each floor from the nearest of `starts`, or `u32::MAX`.
fn steps_from(links: &[Vec<usize>], starts: &[usize]) -> Vec<u32> {
    let mut steps = vec![u32::MAX; links.len()];
    starts.iter().for_each(|&start| steps[start] = 0);
    let mut queue: VecDeque<usize> = starts.iter().copied().collect();
    while let Some(floor) = queue.pop_front() {
        for &next in &links[floor] {
            if steps[next] == u32::MAX {
                steps[next] = steps[floor] + 1;
                queue.push_back(next);
            }
        }
    }
    steps
}

fn largest_region(links: &[Vec<usize>]) -> Vec<usize> {
    let (mut largest, mut seen) = (Vec::new(), vec![false; links.len()]);
    for start in 0..links.len() {
        if !seen[start] {
            let steps = steps_from(links, &[start]);
            let region: Vec<usize> = (0..links.len()).filter(|&floor| steps[floor] < u32::MAX).collect();
            region.iter().for_each(|&floor| seen[floor] = true);
            largest = std::cmp::max_by_key(region, largest, Vec::len);
        }
    }
    largest
}
