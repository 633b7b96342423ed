"""OpenSpiel's rates, with its loops kept in C++. Each function times one short burst."""

import time

import pyspiel


def seconds_to_search(name: str, simulations: int, rollouts: int, searches: int) -> float:
    game = pyspiel.load_game(name)
    bot = pyspiel.MCTSBot(
        game, pyspiel.RandomRolloutEvaluator(rollouts, 1), 2.0, simulations, 1000, False, 1, False
    )
    state = game.new_initial_state()
    # A search cannot start at backgammon's opening roll.
    while state.is_chance_node():
        state.apply_action(state.chance_outcomes()[0][0])
    began = time.perf_counter()
    for _ in range(searches):
        bot.mcts_search(state)
    return time.perf_counter() - began


def playouts(name: str, count: int) -> float:
    """Random games a second. A search of one simulation is `count` playouts and nothing else."""
    return count / seconds_to_search(name, 1, count, 1)


def simulations(name: str, each: int, searches: int) -> float:
    """Simulations a second, in searches from the opening position."""
    return each * searches / seconds_to_search(name, each, 1, searches)
