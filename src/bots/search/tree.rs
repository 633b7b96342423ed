use super::Shares;
use crate::engine::Seat;

/// UCB's weight on trying what is little known, for results from 0 to 1.
const EXPLORATION: f32 = 0.4;
/// What each step down the shortlist costs an action that has been tried once. It fades with more tries.
const RANK_PENALTY: f32 = 0.5;
const MOST_EDGES: usize = 1 << 20;
const DEEPEST: usize = 64;
const NONE: u32 = u32::MAX;

/// The decisions below the root, in arenas that never grow.
///
/// A node stands for the actions that led to it and for what came of them as far as the searcher's score
/// shows, so a hit and a miss are different nodes, while the deals that a seat cannot tell apart share one.
pub(super) struct Tree<A> {
    /// A hash table that is never more than half full, since a simulation adds at most one node.
    nodes: Vec<Node>,
    edges: Vec<Edge<A>>,
    /// The edges of the present walk, each with the seat that chose it.
    walk: Vec<(u32, Seat)>,
    /// The number of the last edge taken. The root's count down from the top.
    came_by: u32,
    at: usize,
    patience: u32,
    width: usize,
}

#[derive(Clone, Copy)]
struct Node {
    key: (u32, u32, Seat),
    /// 0 in an empty slot.
    visits: u32,
    first_edge: u32,
}

const EMPTY: Node = Node { key: (0, 0, Seat::new(0)), visits: 0, first_edge: NONE };

struct Edge<A> {
    action: A,
    next: u32,
    /// How often it could have been chosen: with hidden cards, not at every visit.
    offered: f32,
    tried: f32,
    won: f32,
}

impl<A: Copy + PartialEq> Tree<A> {
    /// A node tries up to `width` actions once it has had `patience` visits.
    pub fn new(simulations: u32, patience: u32, width: usize) -> Self {
        let simulations = simulations as usize;
        Self {
            nodes: vec![EMPTY; (2 * simulations).next_power_of_two()],
            edges: Vec::with_capacity((simulations * width).min(MOST_EDGES)),
            walk: Vec::with_capacity(DEEPEST),
            came_by: NONE,
            at: 0,
            patience,
            width,
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn clear(&mut self) {
        self.nodes.fill(EMPTY);
        self.edges.clear();
    }

    pub fn start_walk(&mut self, root_action: usize) {
        self.walk.clear();
        self.came_by = NONE - root_action as u32;
    }

    /// Visits the node that the walk has come to. Returns whether the tree chooses there.
    pub fn arrive(&mut self, deciding: Seat, score: f32) -> bool {
        let key = (self.came_by, score.to_bits(), deciding);
        let mask = self.nodes.len() - 1;
        // Fibonacci hashing, whose high bits are the well mixed ones.
        let hash = (u64::from(key.0) << 32 | u64::from(key.1)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.at = (hash >> (64 - self.nodes.len().ilog2())) as usize;
        while self.nodes[self.at].visits != 0 && self.nodes[self.at].key != key {
            self.at = (self.at + 1) & mask;
        }
        let node = &mut self.nodes[self.at];
        (node.key, node.visits) = (key, node.visits + 1);
        let has_room = self.walk.len() < DEEPEST && self.edges.len() + self.width <= self.edges.capacity();
        node.visits > self.patience && has_room
    }

    /// Picks one of `shortlist` by UCB, after [`Self::arrive`] has said so.
    pub fn select(&mut self, seat: Seat, shortlist: impl ExactSizeIterator<Item = A>) -> A {
        let penalty = RANK_PENALTY / shortlist.len() as f32;
        let mut best = (f32::NEG_INFINITY, NONE);
        for (rank, action) in shortlist.enumerate() {
            let number = self.edge(action);
            let edge = &mut self.edges[number as usize];
            edge.offered += 1.0;
            // Whole bits of the logarithm are enough, and are the same on every machine.
            let doubt = EXPLORATION * ((edge.offered as u32).ilog2() as f32).sqrt() - penalty * rank as f32;
            let promise =
                if edge.tried == 0.0 { f32::MAX } else { edge.won / edge.tried + doubt / edge.tried.sqrt() };
            if best.1 == NONE || promise > best.0 {
                best = (promise, number);
            }
        }
        self.came_by = best.1;
        self.walk.push((best.1, seat));
        self.edges[best.1 as usize].action
    }

    pub fn back_up(&mut self, shares: &Shares) {
        for &(number, seat) in &self.walk {
            let edge = &mut self.edges[number as usize];
            edge.tried += 1.0;
            edge.won += shares[seat.index()];
        }
    }

    /// The number of the present node's edge for `action`, which is added if it is new.
    fn edge(&mut self, action: A) -> u32 {
        let first = &mut self.nodes[self.at].first_edge;
        let mut number = *first;
        while let Some(edge) = self.edges.get(number as usize) {
            if edge.action == action {
                return number;
            }
            number = edge.next;
        }
        self.edges.push(Edge { action, next: *first, offered: 0.0, tried: 0.0, won: 0.0 });
        *first = self.edges.len() as u32 - 1;
        *first
    }
}
