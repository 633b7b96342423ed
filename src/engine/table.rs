use arrayvec::ArrayVec;

use super::{BotFailure, Decision, Game, Luck, MAX_SEATS, Observer, Policy, Seat, Status, Stream, Winners};

/// How one game ended.
pub(crate) struct Played<G: Game> {
    pub state: G::State,
    /// Nobody, if the move cap stopped the game.
    pub winners: Winners,
    pub decisions: u32,
}

/// The bots of a game, ready to play again and again without allocating.
pub(crate) struct Table<G: Game> {
    /// In order of seat.
    bots: Vec<Box<dyn Policy<G>>>,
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
    mint: Stream,
    /// Tosses that are still to be used, below a 1 that marks their end.
    coins: u64,
}

impl BotStreams {
    #[inline]
    fn new(luck: Luck, seats: usize) -> Self {
        let of_seats = (0..seats).map(|seat| luck.stream([seat as u32])).collect();
        Self { of_seats, mint: luck.stream([MAX_SEATS as u32]), coins: 1 }
    }

    /// 0 or 1, from one bit and not from a whole random word.
    #[inline]
    fn toss(&mut self) -> usize {
        if self.coins == 1 {
            std::hint::cold_path();
            self.coins = self.mint.bits() | 1 << 63;
        }
        let coin = self.coins & 1;
        self.coins >>= 1;
        coin as usize
    }
}

impl<G: Game> Table<G> {
    pub fn new(game: &G, bots: Vec<Box<dyn Policy<G>>>, move_cap: u32) -> Self {
        Self {
            uniform: uniform_seats(&bots),
            bots,
            shift: 0,
            move_cap,
            legal: Vec::with_capacity(game.most_actions()),
        }
    }

    /// Seats the study's first bot at seat index `shift`, and the others after it.
    #[inline]
    pub fn rotate_to(&mut self, shift: usize) {
        if shift != self.shift {
            let seats = self.bots.len();
            self.bots.rotate_right((shift + seats - self.shift) % seats);
            (self.shift, self.uniform) = (shift, uniform_seats(&self.bots));
        }
    }

    #[inline]
    pub fn play(
        &mut self,
        game: &G,
        luck: Luck,
        observer: &mut impl Observer<G>,
    ) -> Result<Played<G>, BotFailure> {
        let mut streams = BotStreams::new(luck.of_bots(), self.bots.len());
        let mut state = game.start(luck, observer);
        let (winners, decisions) = self.play_on(game, &mut state, &mut streams, 0, observer, |_, _| false)?;
        self.tell_bots(winners)?;
        Ok(Played { state, winners, decisions })
    }

    /// Plays a game that the caller has started from `luck`, unobserved.
    pub fn play_from(&mut self, game: &G, state: &mut G::State, luck: Luck) -> Result<Winners, BotFailure> {
        let mut streams = BotStreams::new(luck.of_bots(), self.bots.len());
        let (winners, _) = self.play_on(game, state, &mut streams, 0, &mut (), |_, _| false)?;
        self.tell_bots(winners).map(|()| winners)
    }

    #[inline]
    fn tell_bots(&mut self, winners: Winners) -> Result<(), BotFailure> {
        self.bots.iter_mut().enumerate().try_for_each(|(index, bot)| bot.game_over(Seat::new(index), winners))
    }

    /// Plays until the end, the move cap or `enough`. Returns the winners and the decisions made in all.
    #[inline]
    fn play_on<O: Observer<G>>(
        &mut self,
        game: &G,
        state: &mut G::State,
        streams: &mut BotStreams,
        mut decisions: u32,
        observer: &mut O,
        enough: impl Fn(&G::State, &O) -> bool,
    ) -> Result<(Winners, u32), BotFailure> {
        loop {
            let seat = match game.status(state) {
                Status::Over(winners) => return Ok((winners, decisions)),
                Status::Deciding(seat) => seat,
            };
            if decisions >= self.move_cap || enough(state, observer) {
                return Ok((Winners::default(), decisions));
            }
            decisions += 1;
            self.legal.clear();
            game.legal_actions(state, &mut self.legal);

            let choice = match self.legal.len() {
                2 if self.uniform >> seat.index() & 1 == 1 => streams.toss(),
                1 => 0,
                _ => {
                    let decision = Decision::new(game, state, seat, &self.legal);
                    let chosen =
                        self.bots[seat.index()].choose(&decision, &mut streams.of_seats[seat.index()]);
                    chosen.map_err(|failure| blame(seat, decisions, &failure))?
                }
            };
            let Some(&action) = self.legal.get(choice) else {
                return Err(blame(seat, decisions, &BotFailure::new("it chose an action that is not legal")));
            };
            observer.decision(&mut Fork { game, table: self, streams, decisions }, state, action)?;
            game.apply(state, action, observer);
        }
    }
}

fn uniform_seats<G: Game>(bots: &[Box<dyn Policy<G>>]) -> u32 {
    bots.iter().rev().fold(0, |bits, bot| bits << 1 | u32::from(bot.is_uniform()))
}

#[cold]
fn blame(seat: Seat, decision: u32, failure: &BotFailure) -> BotFailure {
    BotFailure::new(format!("the bot of {seat} failed at decision {decision}: {failure}"))
}

/// Plays side games from the present decision. Each meets the same luck as the real game, the bots'
/// included, and none changes it.
pub struct Fork<'a, G: Game> {
    game: &'a G,
    table: &'a mut Table<G>,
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
        let (winners, _) =
            self.table.play_on(self.game, state, &mut streams, self.decisions, observer, enough)?;
        Ok(winners)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn coins_are_the_bits_of_the_stream_in_order() {
        let mut streams = BotStreams::new(Luck::of_game(1, 0), 2);
        let mut stream = streams.mint.clone();
        for word in std::iter::repeat_with(|| stream.bits()).take(100) {
            (0..63).for_each(|bit| assert_eq!(streams.toss() as u64, word >> bit & 1));
        }
    }
}
