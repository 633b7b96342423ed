use arrayvec::ArrayVec;

use super::{
    BotFailure, Decision, Game, Luck, MAX_SEATS, Observer, Policy, Seat, Status, Stream, Winners, emptied,
};

/// How one game ended.
pub(crate) struct Played<G: Game> {
    pub state: G::State,
    /// Nobody, if the move cap stopped the game.
    pub winners: Winners,
    pub decisions: u32,
}

/// The bots of a game, ready to play again and again without allocating.
pub(crate) struct GameLoop<G: Game> {
    bots: Vec<Box<dyn Policy<G>>>,
    /// By seat, the index of its bot. Seats can share one, and so share what it has worked out.
    seating: ArrayVec<usize, MAX_SEATS>,
    /// A bit for each seat whose bot [`Policy::is_uniform`].
    uniform: u32,
    /// How many seats the bots have moved on from their places in the study.
    shift: usize,
    move_cap: u32,
    legal: Vec<G::Action>,
}

/// The bots' chance in one game.
#[derive(Clone)]
struct BotStreams {
    of_seats: ArrayVec<Stream, MAX_SEATS>,
    coin_source: Stream,
    /// Tosses that are still to be used, below a 1 that marks their end.
    coins: u64,
}

impl BotStreams {
    #[inline]
    fn new(luck: Luck, seats: usize) -> Self {
        let of_seats = (0..seats).map(|seat| luck.stream([seat as u32])).collect();
        Self { of_seats, coin_source: luck.stream([MAX_SEATS as u32]), coins: 1 }
    }

    /// 0 or 1, from one bit and not from a whole random word.
    #[inline]
    fn toss(&mut self) -> usize {
        if self.coins == 1 {
            std::hint::cold_path();
            self.coins = self.coin_source.bits() | 1 << 63;
        }
        let coin = self.coins & 1;
        self.coins >>= 1;
        coin as usize
    }
}

impl<G: Game> GameLoop<G> {
    /// `seating` has an index of `bots` for each seat.
    pub fn new(game: &G, bots: Vec<Box<dyn Policy<G>>>, seating: &[usize], move_cap: u32) -> Self {
        Self {
            uniform: uniform_seats(&bots, seating),
            bots,
            seating: seating.iter().copied().collect(),
            shift: 0,
            move_cap,
            legal: Vec::with_capacity(game.most_actions()),
        }
    }

    /// Seats the study's first bot at seat index `shift`, and the others after it.
    #[inline]
    pub fn rotate_to(&mut self, shift: usize) {
        if shift != self.shift {
            let seats = self.seating.len();
            self.seating.rotate_right((shift + seats - self.shift) % seats);
            (self.shift, self.uniform) = (shift, uniform_seats(&self.bots, &self.seating));
        }
    }

    #[inline]
    pub fn play(
        &mut self,
        game: &G,
        luck: Luck,
        observer: &mut impl Observer<G>,
    ) -> Result<Played<G>, BotFailure> {
        if self.uniform + 1 == 1 << self.seating.len() {
            self.play_whole::<true>(game, luck, observer)
        } else {
            self.play_whole::<false>(game, luck, observer)
        }
    }

    // Apart from its caller, each copy of the loop gets all the registers.
    #[inline(never)]
    fn play_whole<const ALL_UNIFORM: bool>(
        &mut self,
        game: &G,
        luck: Luck,
        observer: &mut impl Observer<G>,
    ) -> Result<Played<G>, BotFailure> {
        let mut streams = BotStreams::new(luck.of_bots(), self.seating.len());
        let mut state = game.start(luck, observer);
        let (winners, decisions) =
            self.play_on::<ALL_UNIFORM, _>(game, &mut state, &mut streams, 0, observer, |_, _| false)?;
        self.tell_bots(winners)?;
        Ok(Played { state, winners, decisions })
    }

    /// Plays a game that the caller has started from `luck`, unobserved.
    pub fn play_from(&mut self, game: &G, state: &mut G::State, luck: Luck) -> Result<Winners, BotFailure> {
        let mut streams = BotStreams::new(luck.of_bots(), self.seating.len());
        let (winners, _) = self.play_on::<false, _>(game, state, &mut streams, 0, &mut (), |_, _| false)?;
        self.tell_bots(winners).map(|()| winners)
    }

    #[inline]
    fn tell_bots(&mut self, winners: Winners) -> Result<(), BotFailure> {
        let mut seats = self.seating.iter().enumerate();
        seats.try_for_each(|(index, &bot)| self.bots[bot].game_over(Seat::new(index), winners))
    }

    /// Plays until the end, the move cap or `enough`. Returns the winners and the decisions made in all.
    ///
    /// With `ALL_UNIFORM` no bot is shown the state, which can therefore stay in registers.
    #[inline]
    fn play_on<const ALL_UNIFORM: bool, O: Observer<G>>(
        &mut self,
        game: &G,
        state: &mut G::State,
        streams: &mut BotStreams,
        mut decisions: u32,
        observer: &mut O,
        enough: impl Fn(&G::State, &O) -> bool,
    ) -> Result<(Winners, u32), BotFailure> {
        let (mut legal, most, move_cap) =
            (std::mem::take(&mut self.legal), game.most_actions(), self.move_cap);
        let winners = loop {
            let seat = match game.status(state) {
                Status::Over(winners) => break winners,
                Status::Deciding(seat) => seat,
            };
            if decisions >= move_cap || enough(state, observer) {
                break Winners::default();
            }
            decisions += 1;
            legal = emptied(legal, most);
            game.legal_actions(state, &mut legal);

            let choice = match legal.len() {
                2 if ALL_UNIFORM || self.uniform >> seat.index() & 1 == 1 => streams.toss(),
                1 => 0,
                count if ALL_UNIFORM => streams.of_seats[seat.index()].below(count),
                _ => {
                    let decision = Decision::new(game, state, seat, &legal);
                    let bot = &mut self.bots[self.seating[seat.index()]];
                    let chosen = bot.choose(&decision, &mut streams.of_seats[seat.index()]);
                    chosen.map_err(|failure| bot_failed(seat, decisions, &failure))?
                }
            };
            let Some(&action) = legal.get(choice) else {
                return Err(bot_failed(
                    seat,
                    decisions,
                    &BotFailure::new("it chose an action that is not legal"),
                ));
            };
            observer.decision(
                &mut Fork { game, game_loop: self, legal: &mut legal, streams, decisions },
                state,
                action,
            )?;
            game.apply(state, action, observer);
        };
        self.legal = legal;
        Ok((winners, decisions))
    }
}

fn uniform_seats<G: Game>(bots: &[Box<dyn Policy<G>>], seating: &[usize]) -> u32 {
    seating.iter().rev().fold(0, |bits, &bot| bits << 1 | u32::from(bots[bot].is_uniform()))
}

#[cold]
fn bot_failed(seat: Seat, decision: u32, failure: &BotFailure) -> BotFailure {
    BotFailure::new(format!("the bot of {seat} failed at decision {decision}: {failure}"))
}

/// Plays side games from the present decision. Each meets the same luck as the real game, the bots'
/// included, and none changes it.
pub struct Fork<'a, G: Game> {
    game: &'a G,
    game_loop: &'a mut GameLoop<G>,
    /// The real game's list, which it has done with.
    legal: &'a mut Vec<G::Action>,
    streams: &'a BotStreams,
    decisions: u32,
}

impl<'a, G: Game> Fork<'a, G> {
    /// The rules.
    pub fn game(&self) -> &'a G {
        self.game
    }

    /// Plays `state`, a changed copy of the real one, to its end.
    pub fn play_out(
        &mut self,
        state: &mut G::State,
        observer: &mut impl Observer<G>,
    ) -> Result<Winners, BotFailure> {
        self.play_until(state, observer, |_, _| false)
    }

    /// The same, but stops with no winners as soon as `enough` holds at a decision.
    pub fn play_until<O: Observer<G>>(
        &mut self,
        state: &mut G::State,
        observer: &mut O,
        enough: impl Fn(&G::State, &O) -> bool,
    ) -> Result<Winners, BotFailure> {
        let mut streams = self.streams.clone();
        self.game_loop.legal = std::mem::take(self.legal);
        let (winners, _) = self.game_loop.play_on::<false, _>(
            self.game,
            state,
            &mut streams,
            self.decisions,
            observer,
            enough,
        )?;
        *self.legal = std::mem::take(&mut self.game_loop.legal);
        Ok(winners)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn coins_are_the_bits_of_the_stream_in_order() {
        let mut streams = BotStreams::new(Luck::of_game(1, 0), 2);
        let mut stream = streams.coin_source.clone();
        for word in std::iter::repeat_with(|| stream.bits()).take(100) {
            (0..63).for_each(|bit| assert_eq!(streams.toss() as u64, word >> bit & 1));
        }
    }
}
