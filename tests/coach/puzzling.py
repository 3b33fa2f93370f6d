"""Doing puzzles, shared by the tests."""

from spadille.coach.puzzles.puzzle import starting_set
from spadille.game.sure import sure_actions


def of_kind(kind):
    return [puzzle for puzzle in starting_set() if puzzle.kind == kind]


def right_moves(attempt):
    return sure_actions(attempt.view) if attempt.moves else attempt.puzzle.answers


def wrong_moves(attempt):
    return [action for action in attempt.view.legal if action not in right_moves(attempt)]


def asked(student, kind, now=0, puzzles=None, **fields):
    return student.granted({"type": kind, "at": student.at, **fields}, puzzles or starting_set(), now)


def finished(student, solve, now=0):
    """After solving the puzzle, or else after one wrong move and giving up."""
    if not solve:
        return asked(asked(student, "move", now, action=wrong_moves(student.attempt)[0]), "give up", now)
    while not student.attempt.over:
        student = asked(student, "move", now, action=right_moves(student.attempt)[0])
    return student
