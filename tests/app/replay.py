"""What test_engine.py asks of the engine. Under Pyodide, it is a script that calls one of its functions."""

import json
import os
from pathlib import Path
from zipfile import ZipFile

COACHED = 10
"""The coach takes longest, so it gets one position in so many."""


def answers(views):
    from spadille import get_bot, read_view
    from spadille.bots import expert
    from spadille.coach.advice import advise
    from spadille.coach.odds import chances_held

    def answer(seed, view):
        moves = {name: get_bot(name, seed)(view) for name in ("strong", "expert")}
        if seed % COACHED:
            worths = expert.worths(view, seed, samples=expert.SAMPLES // 8)
            return {"moves": moves, "numbers": {move: worth.chance for move, worth in worths.items()}}
        advice = advise(view)
        numbers = {move: worth.chance for move, worth in advice.worths.items()}
        numbers |= {f"held {card}": chance for card, chance in chances_held(view).items()}
        return {"moves": moves | {"hint": advice.action, "reason": advice.reason}, "numbers": numbers}

    return [answer(seed, read_view(view)) for seed, view in enumerate(views)]


def calls():
    """Straight to the kernels, in ways that the bots seldom take."""
    import ctypes

    import numpy as np

    from spadille.bots.thinking.kernels.features import describe_hands
    from spadille.bots.thinking.kernels.sampling import sample_draws

    def bytes_in_use():
        fields = (ctypes.c_uint32 * 10)()
        ctypes.CDLL(None).mallinfo(fields)
        return fields[7]  # uordblks

    def refusal(function, *arguments):
        try:
            function(*arguments)
        except Exception as error:
            return error
        return None

    def draws(keeps, out, count=39):
        cards, chances = np.arange(count, dtype=np.int64), np.full(64, 0.5)
        sample_draws(cards, 0, 0, keeps, chances, np.full((2, 39), 0.3), out)
        return out.tolist()

    hands = np.array([[0x1FFF, 0x1FFF0000, 5], [0x1FFF0000, 0x1FFF, 7]], np.int64)
    columns, out = hands.T.copy(), np.zeros((2, 2), np.int64)
    for count in (10, 500):
        before = bytes_in_use()
        for _ in range(count):
            describe_hands(*columns), draws(6, out)
    return {
        "bytes in use": [before, bytes_in_use()],
        "narrow and strided": np.array_equal(
            describe_hands(*hands.astype(np.int32).T)[0], describe_hands(*columns)[0]
        ),
        "written through a view": draws(6, np.zeros((2, 4), np.int64)[:, ::2])
        == out.tolist()
        != [[0, 0]] * 2,
        "floats": str(refusal(describe_hands, *columns.astype(float))),
        "too large": type(refusal(draws, 6, out, 1 << 20)).__name__,
        "negative": type(refusal(draws, 99, out)).__name__,
    }


if __name__ == "__main__":
    os.chdir(Path.home())
    for name in ("spadille.zip", "numpy.zip", "engine.zip"):
        with ZipFile(f"/mounted/{name}") as archive:
            archive.extractall()
    function, arguments = json.loads(Path("/mounted/call.json").read_bytes())
    Path("/mounted/out/answer.json").write_text(json.dumps(globals()[function](*arguments)))
