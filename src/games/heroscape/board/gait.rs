use super::{Board, Link, Space};
use crate::games::heroscape::content::MAX_STAT;

/// A climb of one level less than the greatest Height, onto heavy snow.
pub const DEAREST_STEP: u8 = MAX_STAT + 1;

/// A drop this far past a figure's Height is a major fall, and twice as far an extreme one.
const MAJOR_FALL: u8 = 10;

/// What decides where a figure can step and what it pays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Build {
    pub height: u8,
    pub wide: bool,
    /// Whether heavy snow and slippery ice cost it 2.
    pub slowed: bool,
    /// The Height that counts for its climbs and falls.
    pub climb: u8,
    /// Whether it goes on through water.
    pub swims: bool,
    /// Whether lava neither stops nor harms it.
    pub lava_proof: bool,
    /// Whether it can stand on a ladder.
    pub ladders: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fall {
    Minor,
    Major,
    Extreme,
}

/// One step of the leading end.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub to: Space,
    /// What a search tells its arrivals apart by: the space, or for a two-hex figure the step itself.
    pub node: u16,
    pub cost: u8,
    /// Whether water or molten lava ends the move here.
    pub stops: bool,
}

/// The most hops that stand for a space's steps.
const HOPS: usize = 4;

/// Steps as a flood takes them: a word of the set for their cost, and their spaces in that word.
#[derive(Clone, Copy, Debug)]
pub struct Hop {
    pub place: usize,
    pub spaces: u64,
}

/// Sets of spaces, 64 spaces at a time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ground {
    /// Those with room for it under any overhang.
    pub roomy: u64,
    /// Those that count as 2.
    pub slow: u64,
    /// Those that end its move: water and molten lava.
    pub water: u64,
    /// Those with steps that hops cannot stand for: a fall, lava, or too many different costs and words.
    pub uneven: u64,
}

/// Every step that figures of one build can take on an empty board.
#[derive(Debug)]
pub struct Gait {
    pub build: Build,
    pub nodes: usize,
    steps: Vec<Vec<Step>>,
    /// Each space's steps again, padded with hops to no space.
    hops: Vec<[Hop; HOPS]>,
    ground: Vec<Ground>,
}

impl Gait {
    pub fn new(board: &Board, build: Build) -> Self {
        let words = board.len().div_ceil(64);
        let ground = vec![Ground::default(); words];
        let mut gait = Self { build, nodes: board.len(), steps: Vec::new(), hops: Vec::new(), ground };
        for from in board.spaces() {
            let mut steps = Vec::new();
            for link in board.links(from) {
                let Some(cost) = build.cost(board, from, link) else { continue };
                let node = if build.wide { gait.nodes } else { link.to.index() } as u16;
                gait.nodes += usize::from(build.wide);
                let stops =
                    build.is_stopped(board, link.to) && (!build.wide || build.is_stopped(board, from));
                steps.push(Step { to: link.to, node, cost, stops });
            }
            let hops = hops_of(&steps, words);
            let is_risky =
                |step: &Step| build.fall(board, from, step.to).is_some() || build.melts(board, step.to);
            let uneven = hops.len() > HOPS || steps.iter().any(is_risky);
            let (ground, bit) = (&mut gait.ground[from.word()], |wanted| from.bit() * u64::from(wanted));
            ground.roomy |= bit(build.fits(board, from));
            ground.slow |= bit(build.landing(board, from) > 1);
            ground.water |= bit(build.is_stopped(board, from));
            ground.uneven |= bit(uneven);
            // Each pad has a word of its own, so that none waits for the last.
            let pad = |place| Hop { place, spaces: 0 };
            gait.hops.push(std::array::from_fn(|index| hops.get(index).copied().unwrap_or(pad(index))));
            gait.steps.push(steps);
        }
        gait
    }

    #[inline]
    pub fn steps(&self, from: Space) -> &[Step] {
        &self.steps[from.index()]
    }

    #[inline]
    pub fn hops(&self, from: Space) -> [Hop; HOPS] {
        self.hops[from.index()]
    }

    /// The words in a set of spaces.
    #[inline]
    pub fn words(&self) -> usize {
        self.ground.len()
    }

    #[inline]
    pub fn ground(&self, word: usize) -> Ground {
        self.ground[word]
    }
}

fn hops_of(steps: &[Step], words: usize) -> Vec<Hop> {
    let mut hops: Vec<Hop> = Vec::new();
    for step in steps {
        let place = usize::from(step.cost) * words + step.to.word();
        match hops.iter_mut().find(|hop| hop.place == place) {
            Some(hop) => hop.spaces |= step.to.bit(),
            None => hops.push(Hop { place, spaces: step.to.bit() }),
        }
    }
    hops
}

impl Build {
    /// What the step along `link` costs, if it can be taken.
    pub fn cost(self, board: &Board, from: Space, link: &Link) -> Option<u8> {
        let is_open = link.opening >= self.height && self.fits(board, link.to);
        if board.is_rung(link.to) {
            return is_open.then_some(board.rung_cost);
        }
        let rise = link.crest - board.level(from);
        (is_open && rise < self.climb)
            .then(|| self.landing(board, link.to) + rise)
            .filter(|&cost| cost <= DEAREST_STEP)
    }

    #[inline]
    pub fn fits(self, board: &Board, space: Space) -> bool {
        board.headroom(space) >= self.height && (self.ladders || !board.is_rung(space))
    }

    /// Whether entering a space makes it roll for molten lava.
    #[inline]
    pub fn melts(self, board: &Board, space: Space) -> bool {
        board.is_lava(space) && !self.lava_proof
    }

    fn is_stopped(self, board: &Board, space: Space) -> bool {
        board.is_deep(space) && !self.swims || self.melts(board, space)
    }

    /// What a space counts as: 2 if it is heavy snow or slippery ice.
    #[inline]
    pub fn landing(self, board: &Board, space: Space) -> u8 {
        1 + u8::from(self.slowed & board.is_slow(space))
    }

    pub fn fall(self, board: &Board, from: Space, to: Space) -> Option<Fall> {
        let beyond = board.brink(from, to).checked_sub(board.level(to))?.checked_sub(self.climb)?;
        (!board.is_deep(to) && board.floor(from) != board.floor(to)).then_some(match beyond / MAJOR_FALL {
            0 => Fall::Minor,
            1 => Fall::Major,
            _ => Fall::Extreme,
        })
    }
}
